//! Playing on from a position of a finished game, alone or against the computer.

use std::sync::Arc;

use super::login::Login;
use super::{advice, new_game};
use crate::api::{Error, Update};
use crate::game::{Kind, Status, refuse};
use crate::hall::matches::LiveMatch;
use crate::matches::{Level, Match, Mode};
use crate::text::text;

/// The position before the player's last mistake, or failing that before their last move.
async fn where_it_went_wrong(
    login: &Login,
    game: &Arc<Match>,
    seat: usize,
) -> Result<usize, Error> {
    let history = game.history(seat);
    let before_last = history.len() - history.moves_back_to(seat).unwrap_or(0);
    let Some(side) = game.seats[seat].side else {
        return Ok(if history.position().status().is_over() { before_last } else { history.len() });
    };
    let Update::Review { remarks, .. } = advice::review(login, game.clone(), seat)?.await? else {
        return Ok(before_last);
    };
    let is_own = |&ply: &usize| {
        history.position_at(ply).is_ok_and(|board| board.status() == Status::Turn(side))
    };
    Ok(remarks.iter().map(|remark| remark.ply).rfind(is_own).unwrap_or(before_last))
}

/// `ply` is the number of moves that stand.
pub(super) async fn start(
    login: &mut Login,
    game: &Arc<Match>,
    ply: Option<usize>,
) -> Result<Arc<LiveMatch>, Error> {
    let Some(seat) = game.seat_of(login.me.id) else { refuse!(only_watching) };
    game.check_can_retry(login.now())?;
    let history = game.history(seat);
    let ply = match ply {
        Some(ply) => ply,
        None => where_it_went_wrong(login, game, seat).await?,
    };
    if ply > history.len() || history.position_at(ply)?.status().is_over() {
        refuse!(bad_retry, moves = text!(count_move, n = history.len()));
    }
    let mode = match (&game.header.mode, game.game.info().kind) {
        (_, Kind::Puzzle) => Mode::Solo,
        (Mode::Computer { .. }, _) => game.header.mode.clone(),
        _ => Mode::Computer { level: Level::Hard.word().into() },
    };
    let mut start = new_game::copy_of(login, game, seat, ply, mode).await?;
    if game.can_play_on(seat) && ply == history.len() {
        start.header.setup_ms = game.elapsed(seat).at(game.last_change()).as_millis() as u64;
    }
    let seat = game.seats[seat].side.map_or(0, |_| seat);
    new_game::store(login, &start, login.entrant(), seat).await
}
