//! A match view in words, the same in every front end.

use std::time::Duration;

use super::{Audience, MatchView, PlayerView, Racer};
use crate::matches::{Ending, Offer, Outcome, Phase, Reason, Unranked};
use crate::text::{Separator, Text, ToText, hundredths, long_time, minutes, sentences, text};

impl Racer {
    /// Their time, or how far they have come.
    pub(crate) fn standing(self) -> Text {
        match self.finish {
            Some(finish) if finish.is_solved => hundredths(finish.time).into(),
            Some(_) => text!(racer_out),
            None => format!("{}%", self.percent).into(),
        }
    }
}

impl MatchView {
    pub(crate) fn title(&self) -> Text {
        let title = &self.game.info().title;
        let title = if self.is_race() { text!(race_title, title) } else { title.clone() };
        Separator::Comma.join([Some(title), self.seat.is_none().then_some(text!(watching))])
    }

    /// A problem's theme, or else the conditions and how many are watching.
    pub(crate) fn subtitle(&self, audience: Option<&Audience>) -> Text {
        if let Some(problem) = &self.problem {
            return problem.heading();
        }
        let count = audience.map(|audience| audience.spectators).filter(|&count| count > 0);
        let spectators = count.map(|count| text!(spectators, count));
        Separator::Dot.join(self.conditions.parts(self.game).into_iter().chain(spectators))
    }

    /// The opponent's offer that the viewer has to answer.
    pub(crate) fn question(&self) -> Option<Text> {
        let (from, offer) =
            self.offer.filter(|&(from, _)| self.seat.is_some_and(|own| own != from))?;
        let name = &self.players[from].name;
        Some(match offer {
            Offer::Draw => text!(offers_draw, name),
            Offer::Takeback => text!(asks_takeback, name),
        })
    }

    /// Set while the viewer's own offer waits.
    pub(crate) fn own_offer(&self) -> Option<Text> {
        self.offer.filter(|&(from, _)| Some(from) == self.seat).map(|_| text!(waiting_for_answer))
    }

    /// What has become of the offer that the viewer had standing in `before`.
    pub(crate) fn answer_since(&self, before: &Self) -> Option<Text> {
        let is_answered = self.offer.is_none() && !self.is_over();
        let (own, offer) =
            before.offer.filter(|&(from, _)| Some(from) == self.seat && is_answered)?;
        let moves = |view: &Self| view.board.as_ref().map(|board| board.moves);
        let name = &self.players.iter().enumerate().find(|&(seat, _)| seat != own)?.1.name;
        Some(match offer {
            Offer::Draw => text!(declined_draw, name),
            Offer::Takeback if moves(self) < moves(before) => text!(allowed_takeback, name),
            Offer::Takeback => text!(declined_takeback, name),
        })
    }

    /// For a panel. A table may have many players, whose score would crowd out the rest during play.
    pub(crate) fn shown_score(&self) -> Option<Text> {
        self.series_score().filter(|_| self.venue.is_none() || self.is_over())
    }

    /// The running score of a series, the viewer's first, once it has more than one game.
    pub(crate) fn series_score(&self) -> Option<Text> {
        (self.is_rematch && self.players.len() > 1).then(|| {
            let points = |player: &PlayerView| {
                Separator::Space
                    .join([player.label.clone(), (f64::from(player.half_points) / 2.0).to_text()])
            };
            let mut points: Vec<Text> = self.players.iter().map(points).collect();
            points[..=self.seat.unwrap_or(0)].rotate_right(1);
            text!(score, points = Separator::Comma.join(points))
        })
    }

    pub(crate) fn clock_text(&self, left: Duration) -> Text {
        if self.is_slow() { long_time(left) } else { minutes(left).into() }
    }

    /// How things stand.
    pub(crate) fn situation(&self) -> Text {
        let own = self.seat.and_then(|seat| self.players[seat].racer);
        match (&self.phase, self.turn, own.and_then(|racer| racer.finish.zip(Some(racer.place)))) {
            (Phase::Over(ending), ..) => self.result(ending),
            (Phase::Waiting, ..) => text!(waiting_for_players),
            _ if self.is_paused => {
                text!(clocks_stand)
            }
            (Phase::Countdown, ..) => text!(get_ready),
            _ if self.problem.is_some() && !self.is_computer_to_move() => self.task(),
            (_, Some(turn), _) if Some(turn) == self.seat => self
                .board
                .as_ref()
                .and_then(|board| board.position.prompt())
                .unwrap_or(text!(your_move)),
            _ if self.is_computer_to_move() => text!(computer_thinking),
            _ if self.ghost().is_some_and(|ghost| ghost.outcome == Outcome::Won) => {
                text!(ghost_has_finished)
            }
            (_, Some(turn), _) => text!(their_move, name = self.players[turn].name),
            (.., Some((finish, place))) if finish.is_solved => {
                text!(you_finished, place = text!(place, n = place), time = hundredths(finish.time))
            }
            (.., Some(_)) => text!(you_are_out),
            _ if self.outcome() == Some(Outcome::Lost) => text!(you_are_out),
            _ if self.board.is_none() && !self.shows_all_boards() => text!(boards_hidden),
            _ => Text::EMPTY,
        }
    }

    fn ghost(&self) -> Option<&PlayerView> {
        self.players.last().filter(|player| player.is_ghost)
    }

    /// It changes with time alone.
    pub(crate) fn ghost_standing(&self) -> Option<(usize, Outcome)> {
        self.ghost().and_then(|ghost| Some((ghost.racer?.percent, ghost.outcome)))
    }

    fn task(&self) -> Text {
        let has_moved = self.board.as_ref().is_some_and(|board| board.has_viewer_moved);
        match &self.problem {
            Some(_) if self.has_sides() && has_moved => text!(keep_going),
            problem => problem.as_ref().map(|problem| &problem.task).to_text(),
        }
    }

    /// For a problem or a ghost race that has a result.
    fn result_alone(&self) -> Option<Text> {
        let solver = self.players.iter().find(|player| !player.is_computer)?;
        let is_won = Some(solver.outcome).filter(|&own| own != Outcome::Aborted)? == Outcome::Won;
        if let Some(problem) = &self.problem {
            return Some(match is_won {
                true if problem.ends_lesson(true) => text!(result_lesson_done),
                true if self.conditions.is_assisted && !problem.purpose.is_lesson() => {
                    text!(result_right_with_hint)
                }
                true => text!(result_right),
                false => text!(result_wrong),
            });
        }
        let (ghost, own) = (self.ghost()?, solver.racer?.finish?);
        let gap = hundredths(own.time.abs_diff(ghost.racer?.finish?.time));
        Some(match (is_won, own.is_solved) {
            (true, _) => text!(result_ahead, gap),
            (false, true) => text!(result_behind, gap),
            (false, false) => text!(result_ghost_wins, name = ghost.label),
        })
    }

    fn result(&self, ending: &Ending) -> Text {
        if let Some(result) = self.result_alone() {
            return result;
        }
        let (players, viewer) = (&self.players, self.seat);
        // A name keeps its own case, even at the start of a sentence.
        let called = |seat: usize, you: Text, computer: Text| match &players[seat] {
            _ if Some(seat) == viewer => you,
            player if player.is_computer => computer,
            player => player.label.clone(),
        };
        let subject = |seat| called(seat, text!(you_first), text!(the_computer_first));
        let who = |seat| called(seat, text!(you), text!(the_computer));
        let winner = players.iter().position(|player| player.outcome == Outcome::Won);
        let loser = ending.places.iter().position(|&place| place > 1);
        let (wins, stop) = match winner.filter(|&seat| Some(seat) != viewer) {
            Some(seat) => (text!(they_win, name = subject(seat)), text!(full_stop)),
            None => (text!(you_win), text!(exclamation)),
        };
        match (ending.reason, winner, loser) {
            (Reason::Declined | Reason::Cancelled | Reason::Expired, ..) => {
                text!(result_never_began)
            }
            (Reason::Abandoned, ..) if !self.is_against_people() => text!(result_unfinished),
            (Reason::Abandoned, None, None) => text!(result_all_left),
            (Reason::Abandoned, None, Some(_)) if self.is_in_tournament() => {
                text!(result_nobody_came)
            }
            (Reason::Aborted, ..) => text!(result_aborted),
            (_, Some(seat), _) if ending.is_team => {
                text!(result_team_solved, time = hundredths(players[seat].elapsed.at(self.as_of)))
            }
            (Reason::Played, ..) if ending.is_team => {
                let last = players.iter().position(|player| player.moved_last).unwrap_or(0);
                text!(result_team_lost, name = players[last].label)
            }
            _ if ending.is_team => text!(result_team_gave_up),
            (Reason::Agreed, ..) => text!(result_agreed),
            (_, Some(seat), None) => {
                text!(result_solved, time = hundredths(players[seat].elapsed.at(self.as_of)), stop)
            }
            (Reason::Resigned, None, Some(seat)) => text!(result_gave_up, name = subject(seat)),
            (_, None, Some(seat)) if players.len() == 1 => text!(result_lost, name = subject(seat)),
            (_, None, _) => text!(result_draw),
            (_, Some(winner), _) if players.len() > 2 => {
                let own =
                    viewer.filter(|&seat| seat != winner).and_then(|seat| players[seat].racer);
                let place = own.map(|racer| match racer.finish {
                    Some(finish) if !finish.is_solved => text!(you_were_out),
                    _ => text!(you_came, place = text!(place, n = racer.place)),
                });
                sentences([Some(text!(result_race, wins, stop)), place])
            }
            (Reason::Resigned, _, Some(loser)) => text!(result_resigned, wins, name = who(loser)),
            (Reason::Abandoned, _, Some(loser)) => text!(result_left, wins, name = who(loser)),
            (Reason::Time, ..) => text!(result_on_time, wins, stop),
            _ if self.is_race() => text!(result_race, wins, stop),
            _ => Separator::Nothing.join([wins, stop]),
        }
    }

    /// What a won puzzle counts for, where that needs saying.
    pub(crate) fn ranking_remark(&self) -> Option<Text> {
        let reason = match self.record? {
            Ok(time) if time == self.subject().elapsed.at(self.as_of) => return None,
            Ok(time) => {
                return Some(text!(ranked_with_time_away, time = hundredths(time)));
            }
            Err(Unranked::Assisted) => text!(assisted),
            Err(Unranked::Seeded) => text!(unranked_seeded),
            Err(Unranked::CustomBoard) => text!(unranked_custom),
            Err(Unranked::Guest) => text!(unranked_guest),
            Err(Unranked::Late) => text!(unranked_late),
            Err(Unranked::TooEasy) => text!(unranked_too_easy),
            Err(Unranked::Seen) => text!(unranked_seen),
        };
        Some(text!(not_ranked, reason))
    }

    /// How this board is won.
    pub(crate) fn goal(&self) -> Text {
        let own = self.board.as_ref().and_then(|board| board.position.goal());
        own.unwrap_or_else(|| self.game.info().goal.clone())
    }

    /// All that there is to say under a board that is printed as text.
    pub(crate) fn message(&self) -> Text {
        let position = self.board.as_ref().map(|board| &board.position);
        let is_draft =
            position.is_some_and(|position| position.draft().is_some()) && !self.is_over();
        let draft = text!(type_the_puzzle);
        let parts = [
            position.and_then(|position| position.warning()).filter(|_| !self.is_over()),
            is_draft.then_some(draft),
            Some(self.situation()),
            self.ranking_remark(),
        ];
        sentences(parts)
    }
}
