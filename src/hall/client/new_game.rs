//! Making a board, and starting a game alone or against the computer.

use std::sync::Arc;

use serde_json::Value;

use super::login::Login;
use crate::api::Error;
use crate::game::{self, AnyGame, Kind, Refusal, refuse};
use crate::hall::matches::LiveMatch;
use crate::hall::rankings::daily_key;
use crate::hall::{Limit, LimitedAction};
use crate::matches::{
    Action, DEFAULT_LEVEL, Day, Entrant, GameRequest, Header, Listed, Listing, Match, MatchId,
    MatchStart, Mode, Origin, Series,
};
use crate::store::{Shelf, StoreError};

const MAX_COPIED_MOVES: usize = 4_000;

/// If `is_shared`, several people will play it.
pub(super) async fn generate_board(
    login: &Login,
    request: &GameRequest,
    is_shared: bool,
) -> Result<(Value, Origin), Error> {
    login.count(LimitedAction::NewGame)?;
    if let Some(id) = request.board_of
        && let Some((_, first)) = login.store().match_start(id).await?
    {
        return Ok((first.board, Origin::Copied(rand::random())));
    }
    let origin = Origin::new(request.seed, rand::random());
    let board = login.hall.compute.generate(
        request.game,
        request.variant.clone(),
        origin,
        is_shared,
        login.limit_keys(),
    );
    Ok((board.await?, origin))
}

/// The first to ask on a day has it drawn at random, so nothing but the database can tell it.
async fn daily_board(login: &Login, request: &GameRequest, day: Day) -> Result<Value, Error> {
    let name = format!("daily:{}:{}", request.game.info().name, day.0);
    let board = match login.store().fact(&name).await? {
        Some(board) => board,
        None => {
            let (board, _) = generate_board(login, request, true).await?;
            login.store().fact_or_insert(&name, &board.to_string()).await?
        }
    };
    Ok(serde_json::from_str(&board).map_err(StoreError::from)?)
}

pub(super) async fn abandon(login: &Login, id: MatchId) -> Result<(), Error> {
    login.act(&login.hall.matches.get(id).await?, &Action::Abandon).await.map(drop)
}

/// The player's unfinished games, the latest first, if they have reached the limit.
async fn unfinished_at_limit(login: &Login) -> Result<Vec<Listed>, Error> {
    let (store, most) = (login.store(), login.hall.policy().limits.unfinished_games.0);
    Ok(match login.is_stored && store.count_of(login.me.id, Shelf::Open).await? >= most {
        true => store.matches_of(login.me.id, Shelf::Open, u32::MAX).await?,
        false => Vec::new(),
    })
}

fn refuse_at_limit(login: &Login) -> Result<(), Error> {
    login.hall.metrics.reached(Limit::UnfinishedGames);
    let most = login.hall.policy().limits.unfinished_games.0;
    refuse!(too_many_unfinished, most)
}

/// Solo games never stand in the way of a game with a person.
pub(super) async fn check_room_for_people(login: &Login) -> Result<(), Error> {
    let games = unfinished_at_limit(login).await?.into_iter().filter(Listed::is_against_people);
    if games.count() < login.hall.policy().limits.unfinished_games.get() {
        Ok(())
    } else {
        refuse_at_limit(login)
    }
}

/// At the limit, the oldest solo game gives way. Dailies go last, and today's never.
async fn make_room(login: &Login) -> Result<(), Error> {
    let unfinished = unfinished_at_limit(login).await?;
    let solo = unfinished.iter().filter(|game| !game.is_against_people()).filter_map(Listed::known);
    let mut solo: Vec<&Listing> = solo.filter(|game| game.day != Some(login.now().day())).collect();
    solo.sort_by_key(|game| (game.day, game.created));
    for game in solo {
        match abandon(login, game.id).await {
            // It has just ended, or cannot be read.
            Err(Error::Refused(_)) => {}
            done => return done,
        }
    }
    if unfinished.is_empty() { Ok(()) } else { refuse_at_limit(login) }
}

/// The player in their seat, and in a duel the computer in the other.
fn entrants(game: &dyn AnyGame, own: Entrant, seat: usize) -> Vec<Entrant> {
    let computer = (game.info().kind == Kind::Duel).then_some(Entrant::COMPUTER);
    let mut entrants: Vec<Entrant> = [own].into_iter().chain(computer).collect();
    entrants.rotate_left(seat);
    entrants
}

/// Starts a match for one, on a board that has been made.
pub(super) async fn store(
    login: &mut Login,
    start: &MatchStart,
    own: Entrant,
    seat: usize,
) -> Result<Arc<LiveMatch>, Error> {
    if !matches!(start.header.mode, Mode::Problem(_)) {
        make_room(login).await?;
    }
    login.ensure_stored().await?;
    let entrants = entrants(game::find(&start.header.game)?, own, seat);
    Ok(login.hall.matches.start(start, None, &entrants).await?.ok_or(StoreError::Conflict)?)
}

/// One command must not store more than this many moves.
pub(super) fn check_copyable(source: &Match, moves: usize) -> Result<(), Refusal> {
    if source.header.setup.len() + moves > MAX_COPIED_MOVES {
        refuse!(too_long_to_copy, most = MAX_COPIED_MOVES);
    }
    Ok(())
}

/// A new match on one seat's board of another, as that stood after `ply` moves.
pub(super) async fn copy_of(
    login: &Login,
    source: &Match,
    seat: usize,
    ply: usize,
    mode: Mode,
) -> Result<MatchStart, Error> {
    login.count(LimitedAction::NewGame)?;
    check_copyable(source, ply)?;
    let Some((_, first)) = login.store().match_start(source.id).await? else {
        refuse!(moves_not_kept, id = source.id)
    };
    let played =
        (1..=ply).filter_map(|ply| source.history(seat).move_before(ply)).map(String::from);
    let request = GameRequest::new(source.game, source.header.variant.clone());
    let header = Header {
        setup: source.header.setup.iter().cloned().chain(played).collect(),
        ..request.header(Origin::Copied(rand::random()), mode, Vec::new())
    };
    Ok(MatchStart::new(header, first.board))
}

pub(super) async fn start(
    login: &mut Login,
    request: &GameRequest,
    series: Series,
) -> Result<Arc<LiveMatch>, Error> {
    request.check_for_one()?;
    let mode = match request.game.info().kind {
        Kind::Puzzle => Mode::Solo,
        Kind::Duel => {
            Mode::Computer { level: request.level.clone().unwrap_or(DEFAULT_LEVEL.into()) }
        }
    };
    let seat = request.seat.unwrap_or(0);
    if !request.is_daily {
        let (board, origin) = generate_board(login, request, false).await?;
        let start = MatchStart::new(request.header(origin, mode, series), board);
        return store(login, &start, login.entrant(), seat).await;
    }
    let day = login.now().day();
    let board = daily_board(login, request, day).await?;
    let start = MatchStart::new(request.header(Origin::Daily(day), mode, series), board);
    let key = daily_key(request.game, day, login.me.id);
    login.ensure_stored().await?;
    let entrants = entrants(request.game, login.entrant(), seat);
    match login.hall.matches.start(&start, Some(&key), &entrants).await? {
        Some(live) => Ok(live),
        // A day has one attempt, so asking again goes back to it.
        None => {
            let attempt = login.store().with_unique_key(&key).await?;
            login.hall.matches.get(attempt.ok_or(StoreError::Conflict)?.id()).await
        }
    }
}
