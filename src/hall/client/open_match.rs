//! The match that a connection has open.

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::crossing::CROSSING_TIME;
use super::login::Login;
use super::shared_board::{BoardChange, Crossing, RecentChanges};
use crate::api::{Audience, ChatLine, Error, MatchView, NamedCursor, Room, Update};
use crate::game::{GameOption, Refusal, check_on_board, refuse};
use crate::grid::{Pos, Size};
use crate::hall::matches::LiveMatch;
use crate::matches::{Action, GameRequest, Match, MatchId, PlayAction, Time};
use crate::text::{Text, text};

pub(super) const CHAT_SHOWN: usize = 30;
const GHOST_TICK: Duration = Duration::from_millis(500);

pub(super) struct OpenMatch {
    pub(super) live: Arc<LiveMatch>,
    /// The state that the front end has last been given.
    pub(super) game: Arc<Match>,
    pub(super) view: Arc<MatchView>,
    pub(super) chat: Vec<ChatLine>,
    pub(super) record_note: Option<Text>,
    pub(super) audience: Audience,
    /// The rematch that had begun when this was opened, or that has been followed.
    known_rematch: Option<MatchId>,
    recent: RecentChanges,
    /// The number of the last line of talk that has been read.
    chat_read: u64,
    /// The revision on which the player made a move that may or may not have been stored.
    in_doubt: Option<u32>,
    /// When the player was told that moves have been lost, until they have looked at the board.
    pub(super) rolled_back: Option<Time>,
    /// By the refusal of a move, so that only the board is left to show.
    is_told_of_rollback: bool,
    /// Dropping it stops the wake-ups by which a ghost is seen to move.
    ghost_ticks: Option<DropGuard>,
}

/// A ghost stores no moves, so its viewer is woken to look at the time.
fn tick_for_ghost(login: &Login) -> DropGuard {
    let (services, inbox, stop) =
        (&login.hall.services, login.inbox.clone(), CancellationToken::new());
    let clock = services.clock.clone();
    let ticks = async move {
        loop {
            clock.sleep_until(clock.now() + GHOST_TICK).await;
            inbox.wake();
        }
    };
    services.spawn_until_closed(stop.clone().run_until_cancelled_owned(ticks).map(drop));
    stop.drop_guard()
}

impl OpenMatch {
    pub(super) fn new(login: &Login, live: Arc<LiveMatch>) -> Self {
        live.add_viewer(login.me.id, login.inbox.clone());
        // To pick up the talk so far.
        login.inbox.wake();
        let game = live.state();
        let view = Arc::new(MatchView::new(&game, login.me.id, login.now()));
        Self {
            ghost_ticks: game
                .ghost
                .as_ref()
                .filter(|_| !game.is_over())
                .map(|_| tick_for_ghost(login)),
            known_rematch: live.rematch(),
            audience: Audience::default(),
            recent: RecentChanges::default(),
            live,
            game,
            view,
            chat: Vec::new(),
            record_note: None,
            chat_read: 0,
            in_doubt: None,
            rolled_back: None,
            is_told_of_rollback: false,
        }
    }

    pub(super) fn is(&self, live: &Arc<LiveMatch>) -> bool {
        Arc::ptr_eq(&self.live, live)
    }

    /// Stores that the player is at the board.
    pub(super) async fn arrive(&mut self, login: &Login) -> Update {
        let matches = &login.hall.matches;
        // With the store down the board can still be looked at, and the next change tries again.
        if matches.take_over(&self.live, login.me.id).await.is_ok() {
            _ = matches.store_presence(&self.live, login.me.id).await;
        }
        self.game = self.live.state();
        login.show_activity(Some(&self.game));
        matches.update_computer(&self.live);
        // So that a friend on another node can watch this player as soon as they see the board.
        login.hall.cluster.published().await;
        self.state(login)
    }

    pub(super) fn leave(self, login: &Login) {
        let (matches, live, me) = (login.hall.matches.clone(), self.live, login.me.id);
        live.remove_viewer(&login.inbox);
        matches.update_computer(&live);
        login.show_activity(None);
        if self.game.seat_of(me).is_some() && !self.game.is_over() {
            let inbox = login.inbox.clone();
            login.hall.services.spawn(async move {
                // The list of unfinished games shows the time at the board, which this makes final.
                matches.store_presence(&live, me).await.map(|game| inbox.post_match(&game))
            });
        }
    }

    /// Makes the view anew.
    pub(super) fn state(&mut self, login: &Login) -> Update {
        self.view = Arc::new(MatchView::new(&self.game, login.me.id, login.now()));
        Update::State(self.view.clone())
    }

    /// `earlier` is as in [`crate::api::Command::ActOnce`].
    pub(super) async fn act(
        &mut self,
        login: &Login,
        action: &Action,
        earlier: Option<u32>,
    ) -> Result<Update, Error> {
        let (seen, actor) = (self.game.revision, login.actor());
        let was_in_doubt = self.in_doubt == Some(seen);
        let is_just_told =
            self.rolled_back.take().is_some_and(|at| login.now().since(at) < CROSSING_TIME);
        let chosen =
            if let Action::Play(PlayAction::Move(chosen)) = action { Some(chosen) } else { None };
        let crossed = chosen.map(|chosen| self.recent.crossing(chosen, login.now()));
        let unseen = Mutex::new(None);
        let decide = |game: &Match, now| {
            if is_just_told || game.rollbacks != self.game.rollbacks {
                refuse!(moves_lost);
            }
            match earlier.zip(self.view.seat).map(|(own, seat)| own.cmp(&game.seats[seat].actions))
            {
                Some(Ordering::Less) => return Ok(game.change(now)),
                Some(Ordering::Greater) => refuse!(out_of_step),
                _ => {}
            }
            // A move that is sent again, by somebody who could not know that it was stored, is not a second move.
            if was_in_doubt && game.revision != seen {
                refuse!(changed_while_away);
            }
            let change = BoardChange::between(&self.game, game);
            let crossed = crossed
                .max(change.as_ref().zip(chosen).map(|(change, chosen)| change.crossing(chosen)));
            *unseen.lock() = change;
            match crossed {
                Some(Crossing::AlreadyMade) => Ok(game.change(now)),
                Some(Crossing::Overtaken) if !game.is_over() => refuse!(move_overtaken),
                _ => game.decide(actor, action, now),
            }
        };
        let acted = login.hall.matches.commit(&self.live, &decide).await;
        if let Err(Error::InDoubt) = acted {
            self.in_doubt = Some(seen);
        }
        self.is_told_of_rollback = matches!(acted, Err(Error::Refused(_)))
            && self.live.state().rollbacks != self.game.rollbacks;
        (self.game, self.in_doubt) = (acted?, None);
        self.recent.add(unseen.into_inner(), login.now());
        login.show_activity(Some(&self.game));
        // The win is stored, and stands without this.
        self.record_note = login.hall.rankings.record_note(&self.game).await.unwrap_or_default();
        Ok(self.state(login))
    }

    /// Adds what has happened in the match since the last look.
    pub(super) async fn follow(&mut self, login: &Login, updates: &mut Vec<Update>) {
        let (seat, latest) = (self.view.seat, self.live.state());
        let before = std::mem::replace(&mut self.game, latest);
        if self.game.follows(&before) {
            self.recent.add(BoardChange::between(&before, &self.game), login.now());
            // Another connection of this player has left, or a server has gone down, yet we are here.
            if seat.is_some_and(|seat| self.game.seats[seat].away_since.is_some()) {
                _ = Box::pin(login.hall.matches.store_presence(&self.live, login.me.id)).await;
            }
            login.show_activity(Some(&self.game));
            updates.push(self.state(login));
        } else if self.game.ghost.is_some() {
            let view = MatchView::new(&self.game, login.me.id, login.now());
            if view.ghost_standing() != self.view.ghost_standing() {
                self.view = Arc::new(view);
                updates.push(Update::State(self.view.clone()));
            }
        }
        if self.game.is_over() {
            self.ghost_ticks = None;
        }
        if self.game.rollbacks != before.rollbacks && !std::mem::take(&mut self.is_told_of_rollback)
        {
            self.rolled_back = Some(login.now());
            updates.push(Update::notice(text!(moves_lost)));
        }
        self.follow_audience(login, updates);
        let hears_spectators = seat.is_none() || self.game.is_over();
        for line in self.live.chat_after(self.chat_read) {
            self.chat_read = line.number;
            if !login.me.blocked.contains(&line.from)
                && (hears_spectators || !line.is_from_spectator)
            {
                updates.push(Update::chat(Room::Match, &line));
                self.chat.push(line);
            }
        }
        self.chat.drain(..self.chat.len().saturating_sub(CHAT_SHOWN));
    }

    fn follow_audience(&mut self, login: &Login, updates: &mut Vec<Update>) {
        let (game, presence) = (&self.game, login.hall.presence.lock());
        let cursor = |seat: usize| {
            let player = game.seats[seat].entrant.player.filter(|&player| player != login.me.id)?;
            Some((seat, presence.cursor(player, game.id)?))
        };
        let sharing = if game.is_coop() { game.seats.len() } else { 0 };
        let audience = Audience {
            spectators: presence.spectators(game.id),
            cursors: (0..sharing).filter_map(cursor).collect(),
        };
        if audience.spectators != self.audience.spectators
            && self.view.seat.is_some()
            && !game.is_over()
        {
            updates.push(Update::Spectators { r#match: game.id, count: audience.spectators });
        }
        if audience.cursors != self.audience.cursors {
            let named = |&(seat, pos): &(usize, Pos)| NamedCursor {
                name: game.name(seat),
                cell: pos.counted_from_one(),
            };
            updates.push(Update::Cursors {
                r#match: game.id,
                cursors: audience.cursors.iter().map(named).collect(),
            });
        }
        self.audience = audience;
    }

    pub(super) fn point(&self, login: &Login, pos: Pos) -> Result<(), Refusal> {
        if !self.game.is_coop() || !self.view.is_playing() {
            refuse!(not_sharing);
        }
        let rows = self.game.history(0).position().rows();
        check_on_board(Size::new(rows[0].len(), rows.len()), pos)?;
        login.show_cursor([pos.row() as u8, pos.col() as u8]);
        Ok(())
    }

    /// For a spectator, once: the match that its players have gone on to.
    pub(super) fn take_rematch(&mut self) -> Option<MatchId> {
        let next = self.live.rematch().filter(|_| self.view.seat.is_none())?;
        (self.known_rematch.replace(next) != Some(next)).then_some(next)
    }

    /// If the player is typing in a puzzle of their own: this match, and the request to play that puzzle.
    pub(super) fn draft(&self) -> Option<(Arc<LiveMatch>, Result<GameRequest, Refusal>)> {
        let words =
            self.view.board.as_ref().filter(|_| self.view.is_playing())?.position.draft()?;
        let variant = self.game.game.variant(&GameOption::words(&words));
        Some((self.live.clone(), variant.map(|variant| GameRequest::new(self.game.game, variant))))
    }
}
