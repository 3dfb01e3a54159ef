//! Slow games: news of those that are not open, and finding the next in which to move.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::lists;
use super::login::Login;
use crate::api::{Error, MatchView, Update};
use crate::game::refuse;
use crate::hall::matches::LiveMatch;
use crate::matches::{Match, MatchId, Version};
use crate::text::{sentences, text};

/// A match also reaches its players when somebody only loads it, long after it changed.
const NEWS_LIFE: Duration = Duration::from_secs(60);
const STATES_REMEMBERED: usize = 16;

/// The states that a connection has last seen or been told of.
#[derive(Default)]
pub(super) struct SlowNews(VecDeque<(MatchId, Version)>);

impl SlowNews {
    /// Returns whether this state is new.
    pub(super) fn note(&mut self, game: &Match) -> bool {
        let is_new = game.is_slow() && !self.0.contains(&(game.id, game.version()));
        if is_new {
            self.0.truncate(STATES_REMEMBERED);
            self.0.push_front((game.id, game.version()));
        }
        is_new
    }

    pub(super) fn of(&mut self, game: &Arc<Match>, login: &Login) -> Option<Update> {
        let seat = game.seat_of(login.me.id).filter(|_| game.has_started() && game.revision > 0)?;
        let is_news = (game.is_over() || game.turn() == Some(seat))
            && login.now().since(game.last_change()) < NEWS_LIFE
            && self.note(game);
        is_news.then(|| {
            let (info, name) = (game.game.info(), game.name(1 - seat));
            let situation = MatchView::new(game, login.me.id, login.now()).situation();
            let message = sentences([text!(slow_game_with, title = info.title, name), situation]);
            Update::SlowGame {
                r#match: game.id,
                game: info.name,
                status: game.outcome(seat),
                message,
            }
        })
    }
}

pub(super) async fn next_due(
    login: &Login,
    open: Option<MatchId>,
) -> Result<Arc<LiveMatch>, Error> {
    let games = lists::unfinished(login).await?;
    match games.iter().find(|game| game.due().is_some() && Some(game.id()) != open) {
        Some(game) => login.hall.matches.get(game.id()).await,
        None => refuse!(no_move_due),
    }
}
