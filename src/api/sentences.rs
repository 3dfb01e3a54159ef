//! A match view in words, the same in every front end.

use super::{MatchView, PlayerView, Racer};
use crate::matches::{Ending, FormatKind, Offer, Outcome, Phase, Reason, Unranked};
use crate::text::{capitalised, hundredths, ordinal};

impl Racer {
    /// Their time, or how far they have come.
    pub(crate) fn standing(self) -> String {
        match self.finish {
            Some(finish) if finish.is_solved => hundredths(finish.time),
            Some(_) => "out".into(),
            None => format!("{}%", self.percent),
        }
    }
}

impl MatchView {
    /// The opponent's offer that the viewer has to answer.
    pub(crate) fn question(&self) -> Option<String> {
        let (from, offer) =
            self.offer.filter(|&(from, _)| self.seat.is_some_and(|own| own != from))?;
        let name = &self.players[from].name;
        Some(match offer {
            Offer::Draw => format!("{name} offers a draw."),
            Offer::Takeback => format!("{name} asks to take back a move."),
        })
    }

    /// What has become of the offer that the viewer had standing in `before`.
    pub(crate) fn answer_since(&self, before: &Self) -> Option<String> {
        let is_answered = self.offer.is_none() && !self.is_over();
        let (own, offer) =
            before.offer.filter(|&(from, _)| Some(from) == self.seat && is_answered)?;
        let moves = |view: &Self| view.board.as_ref().map(|board| board.moves);
        let answer = match offer {
            Offer::Draw => "declined the draw",
            Offer::Takeback if moves(self) < moves(before) => "allowed the takeback",
            Offer::Takeback => "declined the takeback",
        };
        let (_, opponent) = self.players.iter().enumerate().find(|&(seat, _)| seat != own)?;
        Some(format!("{} {answer}.", opponent.name))
    }

    /// The running score of a series, the viewer's first, once it has more than one game.
    pub(crate) fn series_score(&self) -> Option<String> {
        (self.is_rematch && self.players.len() > 1).then(|| {
            let points = |player: &PlayerView| {
                format!("{} {}", player.name, f64::from(player.half_points) / 2.0)
            };
            let mut points: Vec<String> = self.players.iter().map(points).collect();
            points[..=self.seat.unwrap_or(0)].rotate_right(1);
            format!("Score: {}", points.join(", "))
        })
    }

    /// How things stand.
    pub(crate) fn situation(&self) -> String {
        let own = self.seat.and_then(|seat| self.players[seat].racer);
        match (&self.phase, self.turn, own.and_then(|racer| racer.finish.zip(Some(racer.place)))) {
            (Phase::Over(ending), ..) => self.result(ending),
            (Phase::Waiting, ..) => "Waiting for players.".into(),
            _ if self.is_paused => {
                "A server went down. Clocks stand until everyone is back.".into()
            }
            (Phase::Countdown, ..) => "Get ready.".into(),
            (_, Some(turn), _) if Some(turn) == self.seat => "Your move.".into(),
            _ if self.is_computer_to_move() => "The computer is thinking.".into(),
            (_, Some(turn), _) => format!("{} to move.", self.players[turn].name),
            (.., Some((finish, place))) if finish.is_solved => {
                format!("You finished {}, in {}.", ordinal(place), hundredths(finish.time))
            }
            (.., Some(_)) => "You are out. The others race on.".into(),
            _ if self.board.is_none() => "The boards stay hidden until the race is over.".into(),
            _ => String::new(),
        }
    }

    fn result(&self, ending: &Ending) -> String {
        let (players, viewer) = (&self.players, self.seat);
        let common_noun = |seat: usize| match Some(seat) == viewer {
            true => Some("you"),
            false => players[seat].is_computer.then_some("the computer"),
        };
        let who = |seat: usize| common_noun(seat).unwrap_or(&players[seat].name);
        // A name keeps its own case, even at the start of a sentence.
        let subject = |seat: usize| common_noun(seat).map_or(who(seat).into(), capitalised);
        let wins = |seat: usize| {
            format!("{} {}", subject(seat), if Some(seat) == viewer { "win" } else { "wins" })
        };
        let winner = players.iter().position(|player| player.outcome == Outcome::Won);
        let loser = ending.places.iter().position(|&place| place > 1);
        let stop = if winner == viewer { "!" } else { "." };
        match (ending.reason, winner, loser) {
            (Reason::Declined | Reason::Cancelled | Reason::Expired, ..) => {
                "The game never began.".into()
            }
            (Reason::Abandoned, ..) if !self.is_against_people() => {
                "This game was left unfinished.".into()
            }
            (Reason::Abandoned, None, None) => "Everyone left, so there is no result.".into(),
            (Reason::Aborted, ..) => "The game was aborted.".into(),
            (Reason::Agreed, ..) => "Drawn by agreement.".into(),
            (_, Some(seat), None) => {
                format!("Solved in {}{stop}", hundredths(players[seat].elapsed.at(self.as_of)))
            }
            (Reason::Resigned, None, Some(seat)) => format!("{} gave up.", subject(seat)),
            (_, None, Some(seat)) if players.len() == 1 => format!("{} lost.", subject(seat)),
            (_, None, _) => "A draw.".into(),
            (_, Some(winner), _) if players.len() > 2 => {
                let own =
                    viewer.filter(|&seat| seat != winner).and_then(|seat| players[seat].racer);
                let place = own.map(|racer| match racer.finish {
                    Some(finish) if !finish.is_solved => " You were out.".to_owned(),
                    _ => format!(" You came {}.", ordinal(racer.place)),
                });
                format!("{} the race{stop}{}", wins(winner), place.unwrap_or_default())
            }
            (Reason::Resigned, Some(winner), Some(loser)) => {
                format!("{}: {} resigned.", wins(winner), who(loser))
            }
            (Reason::Abandoned, Some(winner), Some(loser)) => {
                format!("{}: {} left.", wins(winner), who(loser))
            }
            (Reason::Time, Some(winner), _) => format!("{} on time{stop}", wins(winner)),
            (_, Some(winner), _) if self.format == FormatKind::Race => {
                format!("{} the race{stop}", wins(winner))
            }
            (_, Some(winner), _) => format!("{}{stop}", wins(winner)),
        }
    }

    /// What a won puzzle counts for, where that needs saying.
    pub(crate) fn ranking_remark(&self) -> Option<String> {
        let reason = match self.record? {
            Ok(time) if time == self.subject().elapsed.at(self.as_of) => return None,
            Ok(time) => {
                return Some(format!("Ranked at {}, with the time away.", hundredths(time)));
            }
            Err(Unranked::Assisted) => "assisted",
            Err(Unranked::Seeded) => "seeded",
            Err(Unranked::CustomBoard) => "custom board",
            Err(Unranked::Guest) => "guest. Connect with an SSH key to be",
            Err(Unranked::Late) => "finished late",
            Err(Unranked::TooEasy) => "too easy a board",
        };
        Some(format!("Not ranked: {reason}."))
    }

    /// All that there is to say under a board that is printed as text.
    pub(crate) fn message(&self) -> String {
        let position = self.board.as_ref().map(|board| &board.position);
        let is_draft =
            position.is_some_and(|position| position.draft().is_some()) && !self.is_over();
        let draft = "Type the puzzle a row at a time, with . for a blank, and then: start";
        let parts = [
            position.and_then(|position| position.warning()),
            is_draft.then(|| draft.to_owned()),
            Some(self.situation()),
            self.ranking_remark(),
        ];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
