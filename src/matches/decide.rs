//! What a player may do, and the events that it makes.

use super::clock::Due;
use super::{Ending, Entrant, Event, Match, Mode, Offer, Phase, PlayerId, Reason, Time};
use crate::game::{AnyMove, Refusal, Side, Status, refuse};

/// The limit on one seat's share of a log: about 18,000 moves.
const MAX_LOG_BYTES: usize = 512 * 1024;
/// The limit on joining and leaving before a match starts.
const MAX_WAITING_EVENTS: u32 = 200;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Actor {
    /// `None` is the computer.
    pub(crate) player: Option<PlayerId>,
    /// Whether the action came through JSON.
    pub(crate) is_bot: bool,
}

impl Actor {
    pub(crate) const COMPUTER: Self = Self { player: None, is_bot: false };
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Action {
    /// Takes a seat. If that fills the match, `lot` draws the sides.
    Join {
        entrant: Entrant,
        lot: u64,
    },
    /// Cancels, declines or leaves a match that has not started.
    Withdraw,
    /// Starts a race before every seat is taken.
    Start,
    Move(AnyMove),
    /// In a duel with a person, asks for a takeback or grants one.
    Undo,
    Redo,
    Assist,
    Resign,
    Abort,
    /// Offers a draw, or accepts one.
    Draw,
    /// Accepts or declines the opponent's offer.
    Answer(bool),
    Claim,
    /// The player has come to the board, or left it.
    Attend(bool),
}

/// Some new events, and the match as it will be once they are stored.
pub(crate) struct Change {
    pub(crate) at: Time,
    pub(crate) events: Vec<Event>,
    pub(crate) next: Match,
}

impl Match {
    pub(crate) fn change(&self, now: Time) -> Change {
        Change { at: now.max(self.times.last_event), events: Vec::new(), next: self.clone() }
    }

    /// The events that an action makes. Whatever [`Self::overdue`] gives must be stored first.
    pub(crate) fn decide(
        &self,
        actor: Actor,
        action: &Action,
        now: Time,
    ) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        let seat = self.seats.iter().position(|seat| seat.entrant.player == actor.player);
        match (action, seat) {
            (&Action::Join { entrant, lot }, _) => change.join(entrant, lot)?,
            (Action::Withdraw, _) => change.withdraw(actor, seat)?,
            (Action::Attend(_), None) => {}
            (_, None) => refuse!("You are only watching this game."),
            (Action::Start, Some(_)) => change.start_early(actor)?,
            (&Action::Attend(is_here), Some(seat)) => change.attend(seat, is_here)?,
            (_, Some(seat)) => change.act(actor, seat, action)?,
        }
        Ok(change)
    }

    /// The events that time alone has brought about by `now`.
    pub(crate) fn overdue(&self, now: Time) -> Result<Option<Change>, Refusal> {
        let Some((_, due)) = self.next_due().filter(|&(time, _)| time <= now) else {
            return Ok(None);
        };
        let mut change = self.change(now);
        match due {
            Due::Expiry => change.end(Reason::Expired, Vec::new()),
            Due::Go => change.emit(Event::Go),
            Due::Resume => change.emit(Event::Resume),
            Due::NoFirstMove => change.end(Reason::Aborted, Vec::new()),
            Due::Flag(seat) => change.lose(seat, Reason::Time),
            Due::RaceLimit => {
                change.end(Reason::Time, self.places_by(|position| self.game.race_score(position)))
            }
            Due::Desertion => change.end(Reason::Abandoned, Vec::new()),
        }?;
        Ok(Some(change))
    }

    /// What becomes of the match when a server has been down from `since`, and has cut these players off.
    pub(crate) fn after_outage(
        &self,
        since: Time,
        cut_off: &[PlayerId],
        now: Time,
    ) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        if self.phase == Phase::Waiting {
            for player in
                self.present_players().into_iter().filter(|player| cut_off.contains(player))
            {
                if !change.next.is_over() {
                    let actor = Actor { player: Some(player), is_bot: false };
                    change.withdraw(actor, change.next.seat_of(player))?;
                }
            }
            return Ok(change);
        }
        let seats: Vec<usize> = cut_off.iter().filter_map(|&player| self.seat_of(player)).collect();
        if !self.is_over() && !seats.is_empty() {
            change.emit(Event::Outage { since, seats })?;
        }
        Ok(change)
    }

    /// Gives back the time in which no move could be stored, unless that has been done.
    pub(crate) fn after_stall(
        &self,
        since: Time,
        until: Time,
        now: Time,
    ) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        if self.terms().is_some() && self.is_ticking() && self.times.last_event < until.min(now) {
            change.emit(Event::Outage { since, seats: Vec::new() })?;
        }
        Ok(change)
    }
}

impl Change {
    pub(crate) fn emit(&mut self, event: Event) -> Result<(), Refusal> {
        self.next.apply(self.at, &event)?;
        self.events.push(event);
        Ok(())
    }

    fn end(&mut self, reason: Reason, places: Vec<u8>) -> Result<(), Refusal> {
        self.emit(Event::End(Ending { reason, places }))
    }

    fn lose(&mut self, seat: usize, reason: Reason) -> Result<(), Refusal> {
        self.end(
            reason,
            (0..self.next.seats.len()).map(|other| 1 + u8::from(other == seat)).collect(),
        )
    }

    fn check_waiting(&self) -> Result<(), Refusal> {
        match self.next.ending().map(|ending| ending.reason) {
            _ if self.next.phase == Phase::Waiting => Ok(()),
            Some(Reason::Expired) => refuse!("That offer has expired."),
            Some(reason) if reason.is_void() => refuse!("That offer has been withdrawn."),
            _ => refuse!("That game has already started."),
        }
    }

    fn join(&mut self, entrant: Entrant, lot: u64) -> Result<(), Refusal> {
        self.check_waiting()?;
        let (Some(terms), Some(player)) = (self.next.terms().cloned(), entrant.player) else {
            refuse!("That game has no seat to take.");
        };
        if self.next.seat_of(player).is_some() {
            refuse!("You already have a seat in that game.");
        }
        if !self.next.seats.is_empty()
            && !terms.invited().is_empty()
            && !terms.invited().contains(&player)
        {
            refuse!("That challenge is for somebody else.");
        }
        if self.next.seq >= MAX_WAITING_EVENTS {
            refuse!("Too many have joined and left that offer.");
        }
        if terms.rated && entrant.guest {
            refuse!("Guests cannot play rated games. Connect with an SSH key to have an account.");
        }
        self.emit(Event::Join(entrant))?;
        if self.next.seats.len() < terms.players {
            return Ok(());
        }
        let mut order: Vec<usize> = (0..terms.players).collect();
        if self.next.is_duel() && terms.host_seat.unwrap_or(lot as usize % 2) == 1 {
            order.reverse();
        }
        self.emit(Event::Start { order })
    }

    fn withdraw(&mut self, actor: Actor, seat: Option<usize>) -> Result<(), Refusal> {
        self.check_waiting()?;
        let is_pair = self.next.terms().is_some_and(|terms| terms.players == 2);
        match (seat, actor.player.filter(|player| self.next.people().contains(player))) {
            (_, None) => refuse!("That offer is not for you."),
            _ if actor.player == self.next.host => self.end(Reason::Cancelled, Vec::new()),
            (Some(seat), _) => self.emit(Event::Quit { seat }),
            (None, _) if is_pair => self.end(Reason::Declined, Vec::new()),
            (None, Some(player)) => self.emit(Event::Pass { player }),
        }
    }

    fn start_early(&mut self, actor: Actor) -> Result<(), Refusal> {
        self.check_waiting()?;
        if actor.player != self.next.host {
            refuse!("Only the player who opened the race can start it.");
        }
        if self.next.seats.len() < 2 {
            refuse!("Nobody has joined yet.");
        }
        self.emit(Event::Start { order: (0..self.next.seats.len()).collect() })
    }

    fn attend(&mut self, seat: usize, is_here: bool) -> Result<(), Refusal> {
        let is_open = matches!(self.next.phase, Phase::Playing | Phase::Countdown);
        // Coming and going must not grow a log for ever. Whoever overdoes it stays away.
        let has_room = !is_here || self.next.seats[seat].bytes < 2 * MAX_LOG_BYTES;
        if is_open && has_room && is_here == self.next.seats[seat].away_since.is_some() {
            self.emit(if is_here { Event::Back { seat } } else { Event::Away { seat } })?;
        }
        let is_missed = |seat: &super::Seat| seat.away_since.is_some() && seat.finish.is_none();
        if self.next.is_paused() && !self.next.seats.iter().any(is_missed) {
            self.emit(Event::Resume)?;
        }
        Ok(())
    }

    fn act(&mut self, actor: Actor, seat: usize, action: &Action) -> Result<(), Refusal> {
        let game = &self.next;
        let takes_back_a_loss = *action == Action::Undo && game.can_take_back_loss(Some(seat));
        match game.phase {
            Phase::Waiting | Phase::Countdown => refuse!("The game has not started yet."),
            Phase::Over(_) if !takes_back_a_loss => refuse!("The game is over."),
            _ if game.seats[seat].finish.is_some() && *action != Action::Claim => {
                refuse!("Your part in this race is over.")
            }
            _ if matches!(action, Action::Resign | Action::Abort | Action::Claim) => {}
            _ if game.seats[seat].bytes >= MAX_LOG_BYTES => {
                refuse!("You have reached the limit on moves in one game. Resign to end it.")
            }
            // Otherwise a player could move a coming loss onto their rating as a bot.
            _ if actor.is_bot && !game.seats[seat].entrant.bot && game.is_rated() => {
                refuse!(
                    "You began this rated game as a person, so it cannot be played through JSON."
                )
            }
            _ if actor.is_bot && !game.seats[seat].entrant.bot => self.emit(Event::Bot { seat })?,
            _ => {}
        }
        match action {
            Action::Move(chosen) => self.play(seat, chosen),
            Action::Undo => self.undo(seat),
            Action::Redo => self.redo(seat),
            Action::Assist => self.assist(),
            Action::Resign => self.resign(seat),
            Action::Abort => self.abort(),
            Action::Draw => self.offer(seat, Offer::Draw),
            Action::Claim => self.claim(seat),
            Action::Answer(accepts) => match self.next.offer.filter(|&(from, _)| from != seat) {
                Some((_, offer)) if *accepts => self.offer(seat, offer),
                Some(_) => self.emit(Event::Decline),
                None => refuse!("There is no offer to answer."),
            },
            Action::Join { .. } | Action::Withdraw | Action::Start | Action::Attend(_) => Ok(()),
        }
    }

    fn play(&mut self, seat: usize, chosen: &AnyMove) -> Result<(), Refusal> {
        if let Some(turn) = self.next.turn().filter(|&turn| turn != seat) {
            refuse!("It is not your turn: {} is to move.", Side::of_seat(turn));
        }
        if chosen.is_assistance() {
            self.next.check_assistance_allowed()?;
        }
        self.emit(Event::Move { seat, text: chosen.text().into() })?;
        self.settle(seat)
    }

    /// Ends the match if the move just made has decided it.
    fn settle(&mut self, seat: usize) -> Result<(), Refusal> {
        match self.next.history(seat).position().status() {
            _ if self.next.is_race() => self.settle_race(Reason::Played),
            Status::Open | Status::Turn(_) => Ok(()),
            Status::Failed => self.lose(seat, Reason::Played),
            Status::Won(side) => self.lose(side.other().index(), Reason::Played),
            Status::Solved | Status::Drawn => {
                self.end(Reason::Played, vec![1; self.next.seats.len()])
            }
        }
    }

    /// A race is over once the places are certain, with at most one racer still going.
    fn settle_race(&mut self, reason: Reason) -> Result<(), Refusal> {
        let still_going = self.next.seats.iter().filter(|seat| seat.finish.is_none()).count();
        if still_going <= 1 { self.end(reason, self.next.race_places()) } else { Ok(()) }
    }

    fn assist(&mut self) -> Result<(), Refusal> {
        self.next.check_assistance_allowed()?;
        if self.next.is_assisted { Ok(()) } else { self.emit(Event::Assist) }
    }

    /// How many moves go back to reach the turn that `seat` last had.
    fn moves_to_take_back(&self, seat: usize) -> Result<usize, Refusal> {
        let made = self.next.history(seat).len();
        let moves = if self.next.is_duel() && made % 2 == seat { 2 } else { 1 };
        if moves > made {
            refuse!("There is nothing to undo.");
        }
        Ok(moves)
    }

    fn undo(&mut self, seat: usize) -> Result<(), Refusal> {
        if self.next.is_duel() && self.next.terms().is_some() {
            return self.offer(seat, Offer::Takeback);
        }
        let moves = self.moves_to_take_back(seat)?;
        if self.next.is_over() || self.next.is_duel() {
            self.assist()?;
        }
        self.emit(Event::Undo { seat, moves })
    }

    fn redo(&mut self, seat: usize) -> Result<(), Refusal> {
        if self.next.is_duel() && (self.next.terms().is_some() || self.next.turn() != Some(seat)) {
            refuse!("There is nothing to redo.");
        }
        self.emit(Event::Redo { seat })?;
        if let Some(computer) =
            self.next.turn().filter(|_| self.next.history(seat).next_redo().is_some())
        {
            self.emit(Event::Redo { seat: computer })?;
        }
        self.settle(seat)
    }

    /// Makes an offer, or accepts it if the opponent has made the same.
    fn offer(&mut self, seat: usize, offer: Offer) -> Result<(), Refusal> {
        match (&self.next.header.mode, self.next.offer) {
            (Mode::Computer { .. }, _) => refuse!("The computer plays on: it takes no draws."),
            _ if !self.next.is_duel() => refuse!("Only a duel can be drawn."),
            _ if offer == Offer::Takeback && self.next.is_rated() => {
                refuse!("A rated game has no takebacks.")
            }
            _ if offer == Offer::Draw && !self.next.is_under_way() => {
                refuse!("It is too early for a draw, but you can abort.")
            }
            (_, Some(standing)) if standing == (seat, offer) => {
                refuse!("Your offer already stands.")
            }
            (_, Some((_, Offer::Draw))) if offer == Offer::Draw => {
                self.end(Reason::Agreed, vec![1, 1])
            }
            (_, Some((asker, Offer::Takeback))) if offer == Offer::Takeback => {
                self.emit(Event::Undo { seat: asker, moves: self.moves_to_take_back(asker)? })
            }
            _ if offer == Offer::Takeback => {
                self.moves_to_take_back(seat).and_then(|_| self.emit(Event::Offer { seat, offer }))
            }
            _ => self.emit(Event::Offer { seat, offer }),
        }
    }

    fn resign(&mut self, seat: usize) -> Result<(), Refusal> {
        if !self.next.is_race() {
            return self.lose(seat, Reason::Resigned);
        }
        self.emit(Event::Out { seat })?;
        self.settle_race(Reason::Resigned)
    }

    fn abort(&mut self) -> Result<(), Refusal> {
        if !self.next.can_abort() {
            refuse!("It is too late to abort, but you can resign.");
        }
        self.end(Reason::Aborted, Vec::new())
    }

    fn claim(&mut self, with_unique_key: usize) -> Result<(), Refusal> {
        let absences = (0..self.next.seats.len()).filter(|&seat| seat != with_unique_key);
        let absences: Vec<(usize, Time)> =
            absences.filter_map(|seat| Some((seat, self.next.claimable_from(seat)?))).collect();
        let Some(&(first, from)) = absences.iter().min_by_key(|(_, from)| from) else {
            refuse!("There is nothing to claim: nobody is away.");
        };
        if from > self.at {
            refuse!(
                "You can claim the game in {} s.",
                from.since(self.at).as_millis().div_ceil(1000)
            );
        }
        if self.next.is_duel() {
            return match self.next.is_under_way() {
                true => self.lose(first, Reason::Abandoned),
                false => self.end(Reason::Aborted, Vec::new()),
            };
        }
        for (seat, from) in absences {
            if from <= self.at {
                self.emit(Event::Out { seat })?;
            }
        }
        self.settle_race(Reason::Abandoned)
    }
}

impl Match {
    pub(crate) fn check_assistance_allowed(&self) -> Result<(), Refusal> {
        if self.terms().is_some() && !self.is_over() {
            refuse!("There is no assistance in a game against people.");
        }
        Ok(())
    }

    /// Where no person is on the other side, a losing move can be undone.
    pub(crate) fn can_take_back_loss(&self, seat: Option<usize>) -> bool {
        let has_lost = |ending: &Ending| {
            ending.reason == Reason::Played && seat.is_some_and(|seat| ending.places[seat] > 1)
        };
        self.terms().is_none() && self.ending().is_some_and(has_lost)
    }

    /// Before the first moves a game can end with no result, unless seeing its board already counts.
    pub(crate) fn can_abort(&self) -> bool {
        let is_untouched =
            self.histories.iter().all(|history| history.len() == 0) && !self.is_rated();
        let is_draft = self.histories[0].position().draft().is_some();
        let is_early = if self.is_duel() { !self.is_under_way() } else { is_untouched || is_draft };
        self.phase == Phase::Playing && is_early && self.header.origin.day().is_none()
    }
}
