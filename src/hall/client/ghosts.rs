//! Finding a recorded solve to race, or having the computer make one.

use std::sync::Arc;

use super::login::Login;
use super::{find_match, new_game};
use crate::api::{Error, GhostRequest};
use crate::game::{self, AnyGame, GameOption, Kind, Refusal, Status, refusal, refuse};
use crate::hall::compute::Work;
use crate::hall::matches::LiveMatch;
use crate::hall::{LimitedAction, tallies};
use crate::matches::{
    GameRequest, Header, Level, Listed, Listing, Match, MatchId, MatchStart, Mode, Origin,
    PlayerId, Rival, TimedMove,
};
use crate::store::{Board, LearnerRow, Shelf, Stage, StoreError};
use crate::text::quoted;

/// How many of the latest games, of the hall or of one player, are looked through.
const RECENT: u32 = 100;
/// How many are opened before giving up, since a list does not say all.
const MOST_TRIED: usize = 6;
/// A solve is near the player's level if it takes from half to twice their time.
const NEAR: f64 = 2.0;
/// The computer guesses where it must, and a board on which it loses makes no race.
const MOST_BOARDS: u64 = 40;

pub(super) async fn start(
    login: &mut Login,
    request: GhostRequest,
) -> Result<Arc<LiveMatch>, Error> {
    match request {
        GhostRequest::Nearby(board) => nearby(login, board.map(|board| *board)).await,
        GhostRequest::Computer(level, board) => {
            let board = board_or_usual(login, board.map(|board| *board)).await?;
            computer(login, &board, level).await
        }
        GhostRequest::Match(id) => of_match(login, id, None).await,
        GhostRequest::Named(name, board) => {
            match (login.hall.players.find(&name).await, MatchId::parse(&name)) {
                (Ok(player), _) => {
                    of_player(login, player.id, &player.name, board.as_deref()).await
                }
                (Err(unknown), Some(id)) if login.store().listing(id).await?.is_none() => {
                    Err(unknown)
                }
                (_, Some(id)) => of_match(login, id, None).await,
                (Err(unknown), None) => Err(unknown),
            }
        }
    }
}

fn is_puzzle(listing: &Listing) -> bool {
    listing.find_game().is_some_and(|game| game.info().kind == Kind::Puzzle)
}

/// With none asked for, the standard board that the player last finished, or the first puzzle's.
async fn board_or_usual(login: &Login, asked: Option<GameRequest>) -> Result<GameRequest, Error> {
    if let Some(board) = asked {
        return Ok(check_board(&board).map(|()| board)?);
    }
    let recent = login.store().matches_of(login.me.id, Shelf::Over, 20).await?;
    let board = |listing: &Listing| {
        let game = listing.find_game()?;
        let variant = game.variant(&GameOption::words(&listing.label)).ok()?;
        variant.is_standard.then(|| GameRequest::new(game, variant))
    };
    match recent.iter().filter_map(Listed::known).filter(|own| is_puzzle(own)).find_map(board) {
        Some(board) => Ok(board),
        None => Ok(GameRequest::standard(game::puzzles().next().ok_or(refusal!(not_a_puzzle))?)?),
    }
}

async fn usual_ms(login: &Login, board: &GameRequest) -> Result<Option<u64>, StoreError> {
    let (tally, _) = tallies::of(&login.hall.services, login.me.id, None).await?;
    Ok(tally.usual_ms(board.game, &board.variant.label))
}

/// How many times as long the one time is as the other.
fn ratio(one_ms: f64, other_ms: u64) -> f64 {
    (one_ms.max(1.0) / other_ms.max(1) as f64).ln().abs().exp()
}

/// Other players' unaided solves that this one has not seen, with their times: the hall's latest,
/// and the best times around `usual`. If `takes_any`, the latest are of any puzzle.
async fn unseen_solves(
    login: &Login,
    board: &GameRequest,
    takes_any: bool,
    usual: Option<u64>,
) -> Result<Vec<(MatchId, u64)>, StoreError> {
    let (store, me, game) = (login.store(), login.me.id, board.game.info().name);
    let is_fit = |listing: &&Listing| {
        let is_same = listing.game == game && listing.label == board.variant.label;
        listing.is_solve()
            && listing.is_aided != Some(true)
            && listing.seats != [Some(me)]
            && (is_same || takes_any)
    };
    let recent = store.at_stage(Stage::Over, RECENT).await?;
    let recent =
        recent.iter().filter_map(Listed::known).filter(is_fit).map(|own| (own.id, own.elapsed_ms));
    let table = Board {
        game: game.into(),
        variant: board.variant.words.clone(),
        day: None,
        is_bot: login.is_bot,
    };
    let bests = store.times_around(&table, usual.unwrap_or(i64::MAX as u64), RECENT / 5).await?;
    let bests = bests
        .iter()
        .filter(|best| best.player != me)
        .map(|best| (best.id, best.time.as_millis() as u64));
    let learners = store.learners(me).await?;
    Ok(recent.chain(bests).filter(|&(id, _)| !has_seen(&learners, id)).collect())
}

fn has_seen(learners: &[LearnerRow], id: MatchId) -> bool {
    learners.iter().any(|row| row.learner.has_seen(id))
}

/// The first of the first few matches whose log shows it to be fit.
async fn first_fit(
    login: &Login,
    ids: Vec<MatchId>,
    is_fit: impl Fn(&Match) -> bool,
) -> Result<Option<MatchId>, Error> {
    for id in ids.into_iter().take(MOST_TRIED) {
        if login
            .hall
            .matches
            .get_if_readable(id)
            .await?
            .is_some_and(|source| is_fit(&source.state()))
        {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

/// An unseen solve near the player's level, or else the computer.
async fn nearby(login: &mut Login, asked: Option<GameRequest>) -> Result<Arc<LiveMatch>, Error> {
    let has_asked = asked.is_some();
    let board = board_or_usual(login, asked).await?;
    let usual = usual_ms(login, &board).await?;
    let mut solves = unseen_solves(login, &board, !has_asked && usual.is_none(), usual).await?;
    // A newcomer gets the slowest.
    let distance = |ms: u64| usual.map_or(-(ms as f64), |usual| ratio(ms as f64, usual));
    solves.retain(|&(_, ms)| login.is_bot || distance(ms) <= NEAR);
    solves.sort_by(|one, other| distance(one.1).total_cmp(&distance(other.1)));
    let is_fit = |source: &Match| {
        let solver = source.seats[0].entrant;
        let is_welcome = solver.player.is_some_and(|player| !login.me.blocked.contains(&player));
        let is_fresh = matches!(source.header.origin, Origin::Random(_)) && !source.is_assisted;
        is_welcome && is_fresh && (login.is_bot || !solver.bot) && solve_in(source, None).is_ok()
    };
    match first_fit(login, solves.into_iter().map(|(id, _)| id).collect(), is_fit).await? {
        Some(id) => of_match(login, id, None).await,
        None => computer(login, &board, None).await,
    }
}

/// The player's latest solve, preferring one that is unseen, and then one that had no help.
async fn of_player(
    login: &mut Login,
    player: PlayerId,
    name: &str,
    board: Option<&GameRequest>,
) -> Result<Arc<LiveMatch>, Error> {
    let (store, now, me) = (login.store(), login.now(), login.me.id);
    let (recent, learners) =
        (store.matches_of(player, Shelf::Over, RECENT).await?, store.learners(me).await?);
    let is_fit = |listing: &&Listing| {
        let place = listing
            .ending
            .as_ref()
            .zip(listing.seat_of(player))
            .and_then(|(ending, seat)| ending.places.get(seat));
        is_puzzle(listing)
            && (listing.is_solve() || place == Some(&1))
            && board.is_none_or(|board| board.game.info().name == listing.game)
            && !listing.day.is_some_and(|day| day.is_open_at(now))
    };
    let mut solves: Vec<&Listing> =
        recent.iter().filter_map(Listed::known).filter(is_fit).collect();
    solves.sort_by_key(|listing| {
        let is_other_board = board.is_some_and(|board| board.variant.label != listing.label);
        let is_seen = listing.seat_of(me).is_some() || has_seen(&learners, listing.id);
        (is_other_board, is_seen, listing.is_aided == Some(true))
    });
    let ids = solves.iter().map(|listing| listing.id).collect();
    match first_fit(login, ids, |source| solve_in(source, Some(player)).is_ok()).await? {
        Some(id) => of_match(login, id, Some(player)).await,
        None => refuse!(no_ghost_of, name = quoted(name)),
    }
}

/// The seat that solved a finished match: this player's, or else the first to finish.
fn solve_in(source: &Match, player: Option<PlayerId>) -> Result<usize, Refusal> {
    if source.game.info().kind != Kind::Puzzle || source.exercise().is_some() {
        refuse!(not_a_puzzle);
    }
    if source.is_coop() {
        refuse!(no_ghost_of_team);
    }
    if !source.is_over() {
        refuse!(ghost_unfinished, id = source.id);
    }
    let is_solve = |&seat: &usize| {
        source.history(seat).position().status() == Status::Solved
            && player.is_none_or(|player| source.seats[seat].entrant.player == Some(player))
    };
    let seat = (0..source.seats.len()).filter(is_solve);
    let seat = seat.min_by_key(|&seat| source.elapsed(seat).at(source.last_change()));
    let seat = seat.ok_or_else(|| refusal!(ghost_unsolved, id = source.id))?;
    new_game::check_copyable(source, source.history(seat).len()).map(|()| seat)
}

async fn of_match(
    login: &mut Login,
    id: MatchId,
    player: Option<PlayerId>,
) -> Result<Arc<LiveMatch>, Error> {
    let source = find_match::visible(login, id).await?.state();
    source.check_not_secret(login.now())?;
    let seat = solve_in(&source, player)?;
    let (history, solver) = (source.history(seat), source.seats[seat].entrant);
    // A classic minefield is fixed by its first click, so both racers start after it.
    let mut start = 0;
    while history.position_at(start)?.is_blank() {
        start += 1;
    }
    if start == history.len() {
        refuse!(ghost_unsolved, id);
    }
    let timed = |ply: usize| {
        let time = history.time_of(ply).saturating_sub(history.time_of(start));
        TimedMove(time.as_millis() as u32, history.move_before(ply).unwrap_or_default().into())
    };
    let player = solver.player.ok_or_else(|| refusal!(ghost_unsolved, id))?;
    let mode = Mode::Ghost(Rival::Recorded { player, bot: solver.bot, source: id });
    let mut race = new_game::copy_of(login, &source, seat, start, mode).await?;
    race.header.ghost = (start + 1..=history.len()).map(timed).collect();
    let live = new_game::store(login, &race, login.entrant(), 0).await?;
    note_seen(login, &source).await;
    Ok(live)
}

/// Keeps a board that the player has been shown from being dealt to them as a ghost's.
pub(super) async fn note_seen(login: &Login, game: &Match) {
    let is_others = game.game.info().kind == Kind::Puzzle && game.seat_of(login.me.id).is_none();
    if is_others
        && login.is_stored
        && let Ok(mut row) = login.store().learner(login.me.id, game.game.info().name).await
        && !row.learner.has_seen(game.id)
    {
        row.learner.see(game.id);
        // At worst they meet the board again, in a race that sets no record.
        _ = login.store().set_learner(&row, login.now()).await;
    }
}

fn check_board(board: &GameRequest) -> Result<(), Refusal> {
    board.check_for_one()?;
    if board.game.info().kind != Kind::Puzzle {
        refuse!(not_a_puzzle);
    }
    if board.is_daily {
        refuse!(daily_is_solo);
    }
    Ok(())
}

/// With no level, the one whose time is nearest to the player's own.
async fn computer(
    login: &mut Login,
    board: &GameRequest,
    level: Option<Level>,
) -> Result<Arc<LiveMatch>, Error> {
    login.count(LimitedAction::NewGame)?;
    let origin = Origin::new(board.seed, rand::random());
    let (game, variant, solvers): (&dyn AnyGame, _, _) =
        (board.game, board.variant.clone(), login.hall.solvers.clone());
    let solve = login.hall.compute.run(Work::Board, login.limit_keys(), move |search| {
        for attempt in 0..MOST_BOARDS {
            let mut search = search.part(u64::MAX).with_seed(origin.seed().wrapping_add(attempt));
            let saved = game.generate(&variant, true, &mut search)?;
            let start = game.load(&saved)?;
            let moves = game.human_solve(&*start, &solvers, &mut search)?;
            let end = start.after_all(&mut moves.iter().map(|paced| paced.chosen.text()))?;
            if end.status() == Status::Solved && !moves.is_empty() {
                return Ok((saved, moves));
            }
        }
        refuse!(solver_stuck)
    });
    let (saved, moves) = solve.await?;
    let (usual, ms) = (
        usual_ms(login, board).await?,
        1000.0 * moves.iter().map(|paced| paced.seconds).sum::<f64>(),
    );
    let distance = |level: &Level| usual.map_or(0.0, |usual| ratio(ms * level.slowness(), usual));
    let nearest =
        Level::ALL.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let level = level.or(nearest).unwrap_or(Level::Easy);
    let mode = Mode::Ghost(Rival::Computer(level));
    let header = Header { ghost: level.timed(&moves), ..board.header(origin, mode, Vec::new()) };
    new_game::store(login, &MatchStart::new(header, saved), login.entrant(), 0).await
}
