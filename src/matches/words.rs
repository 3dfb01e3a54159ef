//! A match in words, the same in both front ends.

use std::sync::Arc;

use std::time::Duration;

use super::{
    Ending, FormatKind, Listing, Match, Mode, MoveHistory, Offer, Origin, Outcome, Phase, PlayerId,
    Reason, Time, Unranked,
};
use crate::game::{self, Kind, Refusal};
use crate::text::{and_list, capitalised, hundredths, minutes, ordinal};

impl Mode {
    /// The name of the seat that the computer takes.
    pub(crate) fn computer_name(&self) -> Arc<str> {
        match self {
            Self::Computer { level } => format!("computer ({level})").into(),
            _ => "computer".into(),
        }
    }
}

impl Match {
    pub(crate) fn is_duel(&self) -> bool {
        self.game.info().kind == Kind::Duel
    }

    pub(crate) fn is_race(&self) -> bool {
        self.format_kind() == FormatKind::Race
    }

    pub(crate) fn time_left(&self, seat: usize, now: Time) -> Option<Duration> {
        Some(self.format().clock(self, seat)?.at(now))
    }

    pub(crate) fn race_time_left(&self, now: Time) -> Option<Duration> {
        Some(self.format().time_limit(self)?.at(now))
    }

    pub(crate) fn shown_board(
        &self,
        seat: usize,
        viewer: Option<usize>,
    ) -> Result<&MoveHistory, Refusal> {
        self.board(seat, viewer)
            .ok_or_else(|| Refusal::new("The boards of a race stay hidden until it ends."))
    }

    pub(crate) fn name_of(&self, player: PlayerId) -> Arc<str> {
        self.names
            .iter()
            .find(|(id, _)| *id == player)
            .map_or_else(|| "somebody".into(), |(_, name)| name.clone())
    }

    pub(crate) fn name(&self, seat: usize) -> Arc<str> {
        match self.seats.get(seat).and_then(|seat| seat.entrant.player) {
            Some(player) => self.name_of(player),
            None => self.header.mode.computer_name(),
        }
    }

    pub(crate) fn host_name(&self) -> Arc<str> {
        self.host.map_or_else(|| self.name(0), |host| self.name_of(host))
    }

    /// Everyone in the match but `reader`.
    pub(crate) fn others(&self, reader: PlayerId) -> String {
        and_list(
            self.people()
                .into_iter()
                .filter(|&player| player != reader)
                .map(|player| self.name_of(player)),
        )
    }

    /// The board and what it counts for, such as `3x3, rated 1+2`.
    pub(crate) fn conditions(&self) -> String {
        let mut parts = vec![self.header.variant.label.clone()];
        parts.extend(self.terms().map(|terms| terms.stakes().to_string()));
        match self.header.origin {
            Origin::Daily(day) => parts.push(format!("daily {day}")),
            Origin::Seeded(seed) => parts.push(format!("seed {seed}")),
            Origin::Random(_) => {}
        }
        parts.extend(self.is_assisted.then(|| "assisted".to_owned()));
        parts.join(", ")
    }

    /// What an offer is to play, such as `gomoku (15x15 freestyle, casual)`.
    pub(crate) fn proposal(&self) -> String {
        let game = self.game.info().title.to_lowercase();
        let conditions = self.conditions();
        match self.terms().and_then(|terms| terms.host_seat) {
            _ if self.is_race() => format!("a {game} race ({conditions})"),
            Some(seat) => format!(
                "{game} ({conditions}, {} {})",
                self.host_name(),
                ["first", "second"][seat.min(1)]
            ),
            None => format!("{game} ({conditions})"),
        }
    }

    /// The opponent's offer that `viewer` has to answer.
    pub(crate) fn question_for(&self, viewer: Option<usize>) -> Option<String> {
        let (from, offer) =
            self.offer.filter(|&(from, _)| viewer.is_some_and(|seat| seat != from))?;
        Some(match offer {
            Offer::Draw => format!("{} offers a draw.", self.name(from)),
            Offer::Takeback => format!("{} asks to take back a move.", self.name(from)),
        })
    }

    /// What has become of the offer that `viewer` had standing in `before`.
    pub(crate) fn answer_since(&self, before: &Self, viewer: Option<usize>) -> Option<String> {
        let (seat, offer) = before
            .offer
            .filter(|&(from, _)| Some(from) == viewer && self.offer.is_none() && !self.is_over())?;
        let answer = match offer {
            Offer::Draw => "declined the draw",
            Offer::Takeback if self.history(seat).len() < before.history(seat).len() => {
                "allowed the takeback"
            }
            Offer::Takeback => "declined the takeback",
        };
        Some(format!("{} {answer}.", self.name(1 - seat)))
    }

    /// The seats as a list shows them: by place, once a race has a result.
    pub(crate) fn seats_in_order(&self) -> Vec<usize> {
        let mut seats: Vec<usize> = (0..self.seats.len()).collect();
        seats.sort_by_key(|&seat| {
            self.ending().filter(|_| self.is_race()).and_then(|ending| ending.places.get(seat))
        });
        seats
    }

    /// The running score of a series, `viewer` first, once it has more than one game.
    pub(crate) fn series_score(&self, viewer: Option<usize>) -> Option<String> {
        let mut points: Vec<String> =
            self.score().iter().map(|&(_, halves)| (f64::from(halves) / 2.0).to_string()).collect();
        if let Some(seat) = viewer {
            points[..=seat].rotate_right(1);
        }
        (!self.header.series.is_empty() && self.seats.len() > 1).then(|| points.join(" - "))
    }

    /// A racer's time, or how far they have come.
    pub(crate) fn racer_standing(&self, seat: usize) -> String {
        match self.seats[seat].finish {
            Some(finish) if finish.is_solved => hundredths(finish.time),
            Some(_) => "out".into(),
            None => format!("{}%", self.progress(seat)),
        }
    }

    /// An offer that is still waiting, as `reader` should hear of it.
    pub(crate) fn offer_sentence(&self, reader: PlayerId) -> String {
        let (proposal, is_rematch) = (self.proposal(), !self.header.series.is_empty());
        match self.terms() {
            _ if self.seat_of(reader).is_none() && is_rematch => {
                format!("{} offers a rematch", self.host_name())
            }
            _ if self.seat_of(reader).is_none() => {
                format!("{} challenges you to {proposal}", self.host_name())
            }
            Some(terms) if terms.players > 2 => {
                format!("{} of {} have joined {proposal}", self.seats.len(), terms.players)
            }
            Some(terms) if terms.invited().is_empty() => {
                format!("Waiting for somebody to play {proposal}")
            }
            _ if is_rematch => format!("You have offered {} a rematch", self.others(reader)),
            _ => format!("You have challenged {} to {proposal}", self.others(reader)),
        }
    }

    /// Why an offer no longer waits for `reader`.
    pub(crate) fn offer_fate(&self, reader: PlayerId) -> String {
        let is_own = self.host == Some(reader);
        let whose = if is_own { "Your".to_owned() } else { format!("{}'s", self.host_name()) };
        let noun = if self.terms().is_some_and(|terms| terms.invited().is_empty()) {
            "offer"
        } else {
            "challenge"
        };
        match self.ending().map(|ending| ending.reason) {
            Some(Reason::Declined) if is_own => {
                format!("{} declined your challenge.", self.others(reader))
            }
            Some(Reason::Declined) => format!("You declined {whose} challenge."),
            Some(Reason::Expired) => format!("{whose} {noun} has expired."),
            Some(Reason::Cancelled) => format!("{whose} {noun} was cancelled."),
            _ => format!("{whose} race goes on without you."),
        }
    }

    /// How things stand, for the player in seat `viewer` or for a spectator.
    pub(crate) fn situation(&self, viewer: Option<usize>) -> String {
        let finish = viewer.and_then(|seat| Some((seat, self.seats[seat].finish?)));
        match (&self.phase, self.turn(), finish) {
            (Phase::Over(ending), ..) => self.verdict(ending, viewer),
            (Phase::Waiting, ..) => "Waiting for players.".into(),
            _ if self.is_paused() => {
                "A server went down. Clocks stand until everyone is back.".into()
            }
            (Phase::Countdown, ..) => "Get ready.".into(),
            (_, Some(turn), _) if Some(turn) == viewer => "Your move.".into(),
            _ if self.computer_to_move().is_some() => "The computer is thinking.".into(),
            (_, Some(turn), _) => format!("{} to move.", self.name(turn)),
            (_, _, Some((seat, finish))) if finish.is_solved => {
                format!(
                    "You finished {}, in {}.",
                    ordinal(self.places_by_progress()[seat]),
                    hundredths(finish.time)
                )
            }
            (_, _, Some(_)) => "You are out. The others race on.".into(),
            _ if self.is_race() && viewer.is_none() => {
                "The boards stay hidden until the race is over.".into()
            }
            _ => String::new(),
        }
    }

    fn verdict(&self, ending: &Ending, viewer: Option<usize>) -> String {
        let who = |seat: usize| match self.seats[seat].entrant.player {
            _ if Some(seat) == viewer => "you".to_owned(),
            Some(player) => self.name_of(player).to_string(),
            None => "the computer".to_owned(),
        };
        // A name keeps its own case, even at the start of a sentence.
        let opening =
            |seat: usize| match Some(seat) == viewer || self.seats[seat].entrant.player.is_none() {
                true => capitalised(&who(seat)),
                false => who(seat),
            };
        let winner = (0..self.seats.len()).find(|&seat| Outcome::of(ending, seat) == Outcome::Won);
        let loser = ending.places.iter().position(|&place| place > 1);
        let wins = |seat: usize| {
            format!("{} {}", opening(seat), if Some(seat) == viewer { "win" } else { "wins" })
        };
        let stop = if winner == viewer { "!" } else { "." };
        match (ending.reason, winner, loser) {
            (Reason::Declined | Reason::Cancelled | Reason::Expired, ..) => {
                "The game never began.".into()
            }
            (Reason::Abandoned, None, None) => "Everyone left, so there is no result.".into(),
            (Reason::Aborted, ..) => "The game was aborted.".into(),
            (Reason::Agreed, ..) => "Drawn by agreement.".into(),
            (_, Some(seat), None) => {
                format!(
                    "Solved in {}{stop}",
                    hundredths(self.elapsed(seat).at(self.times.last_event))
                )
            }
            (Reason::Resigned, None, Some(seat)) => format!("{} gave up.", opening(seat)),
            (_, None, Some(seat)) if self.seats.len() == 1 => format!("{} lost.", opening(seat)),
            (_, None, _) => "A draw.".into(),
            (_, Some(winner), _) if self.seats.len() > 2 => {
                let place = viewer.filter(|&seat| seat != winner).map(|seat| {
                    match self.seats[seat].finish {
                        Some(finish) if !finish.is_solved => " You were out.".to_owned(),
                        _ => format!(" You came {}.", ordinal(ending.places[seat])),
                    }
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
            (_, Some(winner), _) => {
                format!("{}{}{stop}", wins(winner), if self.is_race() { " the race" } else { "" })
            }
        }
    }

    /// What a won solo game counts for, where that needs saying.
    pub(crate) fn record_remark(&self) -> Option<String> {
        let reason = match self.format().record(self)? {
            Ok(time) if time == self.times.elapsed => return None,
            Ok(time) => {
                return Some(format!("Ranked at {}, with the time away.", hundredths(time)));
            }
            Err(Unranked::Guest) => "guest. Connect with an SSH key to be",
            Err(Unranked::Assisted) => "assisted",
            Err(Unranked::Seeded) => "seeded",
            Err(Unranked::CustomBoard) => "custom board",
            Err(Unranked::Late) => "finished late",
            Err(Unranked::TooEasy) => "too easy a board",
        };
        Some(format!("Not ranked: {reason}."))
    }
}

impl Listing {
    /// Such as `Sudoku, hard`.
    pub(crate) fn title(&self) -> String {
        let title = game::find(&self.game).map_or(self.game.as_str(), |game| game.info().title);
        format!("{title}, {}", if self.day.is_some() { "daily" } else { &self.label })
    }

    /// Who plays, leaving out `reader`: `ann v bo`, or to ann `v bo`.
    pub(crate) fn players(&self, reader: PlayerId) -> String {
        let own = self.seat_of(reader);
        let others = self.names.iter().enumerate().filter(|&(seat, _)| Some(seat) != own);
        let others: Vec<&str> = others.map(|(_, name)| &**name).collect();
        match own {
            Some(_) if !others.is_empty() => format!("v {}", others.join(", ")),
            _ => others.join(" v "),
        }
    }

    pub(crate) fn outcome(&self, reader: PlayerId) -> Outcome {
        self.ending.as_ref().map_or(Outcome::Playing, |ending| {
            Outcome::of(ending, self.seat_of(reader).unwrap_or(0))
        })
    }

    /// How far it has come, or how it ended for `reader`.
    pub(crate) fn standing(&self, reader: PlayerId) -> String {
        let is_duel = game::find(&self.game).is_ok_and(|game| game.info().kind == Kind::Duel);
        let (seat, time) =
            (self.seat_of(reader).unwrap_or(0), minutes(Duration::from_millis(self.elapsed_ms)));
        let change =
            self.rating_changes.get(seat).map_or(String::new(), |change| format!(" {change:+}"));
        match (&self.ending, self.outcome(reader)) {
            (None, _)
                if is_duel && self.turn().is_some() && self.turn() == self.seat_of(reader) =>
            {
                "your move".into()
            }
            (None, _) if is_duel => format!("move {}", self.moves + 1),
            (None, _) if self.mode == Mode::Solo => format!("{time}, {}%", self.percent),
            (None, _) => "racing".into(),
            (Some(_), Outcome::Won) if self.mode == Mode::Solo => format!("won in {time}"),
            (Some(ending), Outcome::Lost) if ending.places.len() > 2 => {
                format!("{}{change}", ordinal(ending.places[seat]))
            }
            (Some(_), outcome) => format!("{}{change}", outcome.word()),
        }
    }
}
