//! How each event changes a match. Replaying a stored log runs nothing else.

use std::sync::Arc;
use std::time::Duration;

use super::ghost::Ghost;
use super::header::RULES_VERSION;
use super::state::{Finish, Times};
use super::{Entrant, Event, Match, MatchId, MatchStart, Mode, MoveHistory, Phase, Seat, Time};
use crate::game::{self, Refusal, Status, refusal, refuse};

/// What an event adds to the size of its log, besides the text of a move.
const EVENT_BYTES: usize = 24;

/// Some new events, and the match as it will be once they are stored.
pub(crate) struct Change {
    pub(crate) at: Time,
    pub(crate) events: Vec<Event>,
    pub(crate) next: Match,
}

impl Change {
    pub(crate) fn emit(&mut self, event: Event) -> Result<(), Refusal> {
        self.next.apply(self.at, &event)?;
        self.events.push(event);
        Ok(())
    }

    pub(crate) fn emit_all(
        &mut self,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<(), Refusal> {
        events.into_iter().try_for_each(|event| self.emit(event))
    }
}

impl Match {
    /// A change with no events yet.
    pub(crate) fn change(&self, now: Time) -> Change {
        Change { at: now.max(self.times.last_event), events: Vec::new(), next: self.clone() }
    }

    /// The match before its first event.
    pub(crate) fn open(id: MatchId, start: &MatchStart, created: Time) -> Result<Self, Refusal> {
        if start.rules > RULES_VERSION {
            refuse!(later_rules, id);
        }
        let (header, game) = (&start.header, game::find(&start.header.game)?);
        if matches!(&header.mode, Mode::Problem(exercise) if exercise.theme_in(game).is_none()) {
            refuse!(later_rules, id);
        }
        let mut position = game.load(&start.board)?;
        if !header.setup.is_empty() {
            position = position.after_all(&mut header.setup.iter().map(String::as_str))?;
        }
        let ghost = header.mode.rival().map(|_| Ghost::new(position.clone(), &header.ghost));
        Ok(Self {
            id,
            header: Arc::new(start.header.clone()),
            game,
            created,
            seq: 0,
            revision: 0,
            rollbacks: 0,
            phase: Phase::Waiting,
            seats: Vec::new(),
            host: None,
            withdrawn: Vec::new(),
            is_assisted: false,
            offer: None,
            names: Arc::default(),
            histories: vec![MoveHistory::new(position).into()],
            proved: Arc::default(),
            times: Times::new(created, Duration::from_millis(header.setup_ms)),
            ghost: ghost.transpose()?.map(Arc::new),
        })
    }

    /// After an error the match is half changed, and must be thrown away.
    pub(crate) fn apply(&mut self, at: Time, event: &Event) -> Result<(), Refusal> {
        self.advance(if let Event::Outage { since, .. } = *event { since.min(at) } else { at });
        let credited = at.since(self.times.last_event);
        self.times.last_event = self.times.last_event.max(at);
        self.seq += 1;
        self.count_bytes(event);
        if let Event::Move { seat, .. } | Event::Undo { seat, .. } | Event::Redo { seat } = *event {
            self.seat_mut(seat)?.actions += 1;
        }
        let at = self.times.last_event;
        match *event {
            Event::Join(entrant) => self.join(entrant),
            Event::Pass { player } => self.withdrawn.push(player),
            Event::Quit { seat } => {
                let player = self.seat_mut(seat)?.entrant.player;
                self.withdrawn.extend(player);
                self.seats.remove(seat);
            }
            Event::Start { ref order } => self.start(order, at)?,
            Event::Go => (self.phase, self.times.began) = (Phase::Playing, Some(at)),
            Event::Move { seat, ref text } => {
                self.change_board(seat, |history| history.play(seat, text))?;
                self.after_move(seat, at);
            }
            Event::Redo { seat } => {
                self.change_board(seat, MoveHistory::redo)?;
                self.after_move(seat, at);
            }
            Event::Undo { seat, moves } | Event::Takeback { seat, moves } => {
                self.change_board(seat, |history| history.undo(moves))?;
                if let Event::Takeback { .. } = event {
                    self.take_back_increments(moves);
                }
                if self.is_slow() {
                    self.times.waited = Duration::ZERO;
                }
                self.answer_offers(None);
                (self.phase, self.times.ended, self.offer) = (Phase::Playing, None, None);
            }
            Event::Assist => self.is_assisted = true,
            Event::Hint { ref proves, .. } => {
                Arc::make_mut(&mut self.proved).push((self.revision, proves.clone()))
            }
            Event::Bot { seat } => self.seat_mut(seat)?.entrant.bot = true,
            Event::Away { seat } => self.seat_mut(seat)?.away_since = Some(at),
            Event::Back { seat } => self.seat_mut(seat)?.away_since = None,
            Event::Offer { seat, offer } => {
                self.answer_offers(Some(seat));
                self.offer = Some((seat, offer));
                self.seat_mut(seat)?.unanswered = Some(offer);
                self.seats[seat].offers_made.push(offer);
            }
            Event::Decline => {
                self.answer_offers(None);
                self.offer = None;
            }
            Event::Out { seat } => {
                self.finish(seat, false)?;
                self.revision += 1;
            }
            Event::Outage { ref seats, .. } => {
                // Whoever was away could not have come back meanwhile.
                self.seats
                    .iter_mut()
                    .for_each(|seat| seat.away_since = seat.away_since.map(|left| left + credited));
                for &seat in seats {
                    self.seat_mut(seat)?.away_since = Some(at);
                    if self.is_real_time() && self.seats[seat].finish.is_none() {
                        self.times.paused_since = Some(at);
                    }
                }
            }
            Event::Resume => {
                self.times.paused_since = None;
                self.seats
                    .iter_mut()
                    .for_each(|seat| seat.away_since = seat.away_since.map(|_| at));
            }
            Event::End(ref ending) => {
                // In a problem the computer may give its verdict with no move.
                let follows_a_move =
                    ending.reason == super::Reason::Played && self.exercise().is_none();
                self.revision += u32::from(!follows_a_move);
                (self.phase, self.times.ended, self.offer) =
                    (Phase::Over(ending.clone()), Some(at), None);
            }
            Event::Rated { ref changes } => {
                self.seats
                    .iter_mut()
                    .zip(changes)
                    .for_each(|(seat, &change)| seat.rating_change = Some(change));
            }
        }
        Ok(())
    }

    fn count_bytes(&mut self, event: &Event) {
        let (seat, text) = match *event {
            Event::Move { seat, ref text } | Event::Hint { seat, proves: ref text } => {
                (seat, text.len())
            }
            Event::Redo { seat } => (seat, self.history(seat).next_redo().map_or(0, str::len)),
            Event::Undo { seat, .. }
            | Event::Takeback { seat, .. }
            | Event::Away { seat }
            | Event::Back { seat }
            | Event::Offer { seat, .. } => (seat, 0),
            _ => return,
        };
        if let Some(seat) = self.seats.get_mut(seat) {
            seat.bytes += EVENT_BYTES + text;
        }
    }

    fn seat_mut(&mut self, seat: usize) -> Result<&mut Seat, Refusal> {
        self.seats.get_mut(seat).ok_or_else(|| refusal!(no_such_seat, seat))
    }

    fn join(&mut self, entrant: Entrant) {
        let time_left = self.time_control().map_or(Duration::ZERO, |clock| clock.initial());
        self.host = self.host.or(entrant.player);
        self.seats.push(Seat {
            entrant,
            side: None,
            rating_change: None,
            away_since: None,
            finish: None,
            actions: 0,
            time_left,
            increments: 0,
            credit: 0,
            bytes: 0,
            unanswered: None,
            offers_made: Vec::new(),
        });
    }

    fn start(&mut self, order: &[usize], at: Time) -> Result<(), Refusal> {
        let format = self.format();
        self.seats =
            order.iter().map(|&joined| self.seat_mut(joined).cloned()).collect::<Result<_, _>>()?;
        if self.seats.len() < format.sides().len().max(1) {
            refuse!(too_few_players);
        }
        self.give_sides();
        self.times.began = (!self.history(0).position().is_blank()).then_some(at);
        self.phase = format.first_phase();
        if format.has_own_boards() {
            self.histories = vec![self.histories[0].clone(); self.seats.len()];
        }
        // A player may not be connected, so each must show up to count as present.
        if self.is_against_people() {
            self.seats.iter_mut().for_each(|seat| seat.away_since = Some(at));
        }
        Ok(())
    }

    fn give_sides(&mut self) {
        let (sides, is_swapped) = (self.format().sides(), self.history(0).position().is_swapped());
        for (seat, &side) in self.seats.iter_mut().zip(sides) {
            seat.side = Some(if is_swapped { side.other() } else { side });
        }
    }

    fn change_board(
        &mut self,
        seat: usize,
        change: impl FnOnce(&mut MoveHistory) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.seat_mut(seat)?;
        self.revision += 1;
        self.seats.iter_mut().for_each(|seat| seat.offers_made.clear());
        let index = self.history_index(seat);
        let done = |game: &Self| {
            if game.is_coop() { game.history(seat).position().progress().done as i64 } else { 0 }
        };
        let before = done(self);
        change(Arc::make_mut(&mut self.histories[index]))?;
        self.seats[seat].credit += done(self) - before;
        self.give_sides();
        Ok(())
    }

    fn after_move(&mut self, seat: usize, at: Time) {
        self.times.began.get_or_insert(at);
        let index = self.history_index(seat);
        Arc::make_mut(&mut self.histories[index]).time_last_move(self.times.elapsed);
        self.times.waited = Duration::ZERO;
        self.add_increment(seat);
        let has_moved = |seat: usize| {
            self.seats[seat].side.is_some() && self.history(seat).moves_back_to(seat).is_some()
        };
        self.times.is_under_way = self.times.is_under_way || (0..self.seats.len()).all(has_moved);
        self.answer_offers(Some(seat));
        // A draw offer stands while its maker moves; anything else is answered by the move.
        self.offer = self.offer.filter(|&offer| offer == (seat, super::Offer::Draw));
        let status = self.history(seat).position().status();
        if self.format().has_own_boards() && status.is_over() {
            _ = self.finish(seat, status == Status::Solved);
        }
    }

    fn answer_offers(&mut self, except: Option<usize>) {
        let others = self.seats.iter_mut().enumerate().filter(|&(seat, _)| Some(seat) != except);
        others.for_each(|(_, seat)| seat.unanswered = None);
    }

    fn finish(&mut self, seat: usize, is_solved: bool) -> Result<(), Refusal> {
        self.seat_mut(seat)?.finish =
            Some(Finish { is_solved, time: self.times.elapsed, seq: self.seq });
        Ok(())
    }
}
