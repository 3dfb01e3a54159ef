//! What a player may do, and the events that it makes.

use super::{
    Change, Ending, Entrant, Event, Match, Offer, Phase, PlayerId, Reason, Seat, Time, Venue,
};
use crate::game::{AnyMove, Defence, Refusal, refuse};

/// The limit on one seat's share of a log: about 18,000 moves.
const MAX_LOG_BYTES: usize = 512 * 1024;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Actor {
    /// `None` is the computer.
    pub(crate) player: Option<PlayerId>,
    /// Whether the action came through JSON.
    pub(crate) is_bot: bool,
}

impl Actor {
    pub(crate) const COMPUTER: Self = Self { player: None, is_bot: false };

    pub(crate) fn person(player: PlayerId) -> Self {
        Self { player: Some(player), is_bot: false }
    }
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
    /// The player has come to the board, or left it.
    SetPresent(bool),
    /// Marks the game as played with a solver's help, and keeps what a hint has proved.
    Assist {
        proves: Option<AnyMove>,
    },
    /// Ends a game in which nobody else has a part, with no result.
    Abandon,
    /// The computer's answer in a problem.
    Defend(Defence),
    Play(PlayAction),
}

/// What a seated player can ask for in a match that has started.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum PlayAction {
    Move(AnyMove),
    /// In a duel, asks for a takeback or grants one.
    Undo,
    Redo,
    Resign,
    Abort,
    /// Offers a draw, or accepts one.
    Draw,
    /// Accepts or declines the opponent's offer.
    Answer(bool),
    /// Ends the part of whoever has been away for too long.
    Claim,
}

impl Match {
    /// The change that an action makes. Whatever [`Self::overdue`] gives must be stored first.
    pub(crate) fn decide(
        &self,
        actor: Actor,
        action: &Action,
        now: Time,
    ) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        let seat = self.seats.iter().position(|seat| seat.entrant.player == actor.player);
        match (action, seat) {
            (&Action::Join { entrant, lot }, _) => change.emit_all(self.joining(entrant, lot)?)?,
            (Action::Withdraw, _) => change.emit(self.withdrawal(actor.player)?)?,
            (Action::SetPresent(_), None) => {}
            (_, None) => refuse!(only_watching),
            (Action::Abandon, Some(_)) if self.is_against_people() || self.is_over() => {
                refuse!(cannot_abandon)
            }
            (Action::Abandon, Some(_)) => {
                change.emit(Event::End(Ending::without_result(Reason::Abandoned)))?
            }
            (Action::Start, Some(_)) => change.emit(self.early_start(actor.player)?)?,
            (&Action::SetPresent(is_here), Some(seat)) => set_present(&mut change, seat, is_here)?,
            (Action::Assist { proves }, Some(seat)) => {
                admit(&mut change, actor, seat, None)?;
                self.check_assistance_allowed()?;
                change.emit_all((!self.is_assisted).then_some(Event::Assist))?;
                let is_new =
                    self.proved.last().is_none_or(|(revision, _)| *revision != self.revision);
                let proves = proves.as_ref().filter(|_| is_new);
                change.emit_all(
                    proves.map(|proves| Event::Hint { seat, proves: proves.text().into() }),
                )?;
            }
            (Action::Defend(Defence { reply, verdict }), Some(seat)) => {
                if let Some(reply) = reply {
                    play(&mut change, seat, &PlayAction::Move(reply.clone()))?;
                }
                let verdict = verdict.filter(|_| !change.next.is_over());
                let ending = verdict.and_then(|verdict| self.format().verdict(self, seat, verdict));
                change.emit_all(ending.map(Event::End))?;
            }
            (Action::Play(action), Some(seat)) => {
                admit(&mut change, actor, seat, Some(action))?;
                play(&mut change, seat, action)?;
            }
        }
        Ok(change)
    }

    pub(crate) fn check_assistance_allowed(&self) -> Result<(), Refusal> {
        self.format_kind().check_assistance_allowed(self.is_over())
    }

    pub(crate) fn can_undo_loss(&self, seat: usize) -> bool {
        let has_lost = |ending: &Ending| ending.reason == Reason::Played && ending.places[seat] > 1;
        self.format().can_undo_loss() && self.ending().is_some_and(has_lost)
    }

    pub(crate) fn can_abort(&self) -> bool {
        self.phase == Phase::Playing && !self.is_in_tournament() && self.format().can_abort(self)
    }
}

fn set_present(change: &mut Change, seat: usize, is_here: bool) -> Result<(), Refusal> {
    let game = &change.next;
    let is_open = matches!(game.phase, Phase::Playing | Phase::Countdown);
    // Coming and going must not grow a log for ever. Whoever overdoes it stays away.
    let has_room = !is_here || game.seats[seat].bytes < 2 * MAX_LOG_BYTES;
    if is_open && has_room && is_here == game.seats[seat].away_since.is_some() {
        change.emit(if is_here { Event::Back { seat } } else { Event::Away { seat } })?;
    }
    let is_awaited = |seat: &Seat| seat.away_since.is_some() && seat.finish.is_none();
    if change.next.is_paused() && !change.next.seats.iter().any(is_awaited) {
        change.emit(Event::Resume)?;
    }
    Ok(())
}

/// Refuses a seat that may not act now, and marks one that is played through JSON for the first time.
fn admit(
    change: &mut Change,
    actor: Actor,
    seat: usize,
    action: Option<&PlayAction>,
) -> Result<(), Refusal> {
    use PlayAction::{Abort, Claim, Resign, Undo};
    let game = &change.next;
    let is_new_bot = actor.is_bot && !game.seats[seat].entrant.bot;
    match (&game.phase, action) {
        (Phase::Waiting | Phase::Countdown, _) => refuse!(not_started),
        (Phase::Over(_), _) if action != Some(&Undo) || !game.can_undo_loss(seat) => {
            refuse!(game_over)
        }
        _ if game.seats[seat].finish.is_some() && action != Some(&Claim) => {
            refuse!(race_part_over)
        }
        (_, Some(Resign | Abort | Claim)) => Ok(()),
        _ if game.seats[seat].bytes >= MAX_LOG_BYTES => {
            refuse!(too_many_moves)
        }
        // Otherwise a player could move a coming loss onto their rating as a bot.
        _ if is_new_bot && game.is_rated() => {
            refuse!(rated_as_person)
        }
        _ if is_new_bot
            && matches!(game.venue(), Some(Venue::Tournament { allows_bots: false, .. })) =>
        {
            refuse!(no_bots_here)
        }
        _ => change.emit_all(is_new_bot.then_some(Event::Bot { seat })),
    }
}

fn play(change: &mut Change, seat: usize, action: &PlayAction) -> Result<(), Refusal> {
    let (game, format) = (&change.next, change.next.format());
    let (events, reason) = match *action {
        PlayAction::Move(ref chosen) => {
            (vec![move_event(game, seat, chosen)?], Some(Reason::Played))
        }
        PlayAction::Undo => (format.undo(game, seat)?, None),
        PlayAction::Redo => (format.redo(game, seat)?, Some(Reason::Played)),
        PlayAction::Resign => {
            (vec![format.forfeit(game, seat, Reason::Resigned)], Some(Reason::Resigned))
        }
        PlayAction::Abort if game.can_abort() => {
            (vec![Event::End(Ending::without_result(Reason::Aborted))], None)
        }
        PlayAction::Abort if game.is_in_tournament() => refuse!(no_abort_in_tournament),
        PlayAction::Abort => refuse!(too_late_to_abort),
        PlayAction::Draw => (vec![format.offer(game, seat, Offer::Draw)?], None),
        PlayAction::Answer(accepts) => match game.offer.filter(|&(from, _)| from != seat) {
            Some((_, offer)) if accepts => (vec![format.offer(game, seat, offer)?], None),
            Some(_) => (vec![Event::Decline], None),
            None => refuse!(no_offer),
        },
        PlayAction::Claim if game.is_slow() => refuse!(no_claim_in_slow_game),
        PlayAction::Claim => (claim_events(game, seat, change.at)?, Some(Reason::Abandoned)),
    };
    change.emit_all(events)?;
    let reason = reason.filter(|_| !change.next.is_over());
    let ending = reason.and_then(|reason| format.ending(&change.next, seat, reason));
    change.emit_all(ending.map(Event::End))
}

/// The rules refuse an illegal move when the event is applied.
fn move_event(game: &Match, seat: usize, chosen: &AnyMove) -> Result<Event, Refusal> {
    if let Some(side) = game.side_to_move().filter(|&side| game.seats[seat].side != Some(side)) {
        refuse!(not_your_turn, side);
    }
    if chosen.is_assistance() {
        game.check_assistance_allowed()?;
    }
    Ok(Event::Move { seat, text: game.history(seat).position().canonical(chosen).text().into() })
}

fn claim_events(game: &Match, claimant: usize, now: Time) -> Result<Vec<Event>, Refusal> {
    let others = (0..game.seats.len()).filter(|&seat| seat != claimant);
    let absences = others.filter_map(|seat| Some((game.claimable_from(seat)?, seat)));
    match absences.clone().min() {
        None => refuse!(nobody_away),
        Some((from, _)) if from > now => {
            refuse!(claim_too_soon, seconds = from.since(now).as_millis().div_ceil(1000))
        }
        Some(_) => {
            let forfeit = |(_, seat)| game.format().forfeit(game, seat, Reason::Abandoned);
            Ok(absences.filter(|&(from, _)| from <= now).map(forfeit).collect())
        }
    }
}
