//! Gomoku away from play: the engine's view of any position, and the record of a match.

use super::login::Login;
use crate::api::{Error, Job, Update};
use crate::game::inarow::formats::{Details, RecordFormat};
use crate::game::inarow::{Board, Question};
use crate::game::{self, Kind, Side, Status, refuse};
use crate::hall::compute::Work;
use crate::matches::{Listed, Match, Outcome};
use crate::store::Shelf;

/// Refuses a player who has a duel with a person in real time, on any connection or on none.
async fn check_not_in_duel(login: &Login) -> Result<(), Error> {
    let games = login.store().matches_of(login.me.id, Shelf::Open, u32::MAX).await?;
    let is_duel = |game: &Listed| {
        let kind =
            game.known().and_then(|game| game::find(&game.game).ok()).map(|game| game.info().kind);
        game.is_against_people() && !game.is_slow() && kind == Some(Kind::Duel)
    };
    if games.iter().any(is_duel) {
        refuse!(analysis_closed);
    }
    Ok(())
}

pub(super) async fn start(login: &Login, question: Question) -> Result<Job, Error> {
    check_not_in_duel(login).await?;
    let (hall, owners) = (login.hall.clone(), login.limit_keys());
    Ok(Box::pin(async move {
        let analysis = hall
            .compute
            .run(Work::Analysis, owners, move |mut search| question.answer(&mut search));
        Ok(Update::Analysis(analysis.await?.into()))
    }))
}

pub(super) fn export(game: &Match, format: RecordFormat) -> Result<Update, Error> {
    let Some(board) = game.history(0).position().rules::<Board>() else {
        refuse!(no_record_format)
    };
    let [Some(x), Some(o)] = [Side::X, Side::O].map(|side| game.seat_on(side)) else {
        refuse!(not_started)
    };
    let status = match game.outcome(x) {
        Outcome::Won => Status::Won(Side::X),
        Outcome::Lost => Status::Won(Side::O),
        Outcome::Draw => Status::Drawn,
        Outcome::Playing | Outcome::Aborted => Status::Open,
    };
    let names = [x, o].map(|seat| game.name(seat).to_string());
    let text =
        format.write(board, &Details { names, date: game.created.day().to_string(), status })?;
    Ok(Update::Record { r#match: game.id, format, text })
}
