//! What is stored along with a change: the lists that a match is on, ratings and records.

use crate::api::Error;
use crate::matches::rating::{self, Rating};
use crate::matches::{Access, Change, Entrant, Event, Match, Outcome, Phase, PlayerId};
use crate::store::{Append, Board, Index, LearnerRow, RatingRow, Record, Stage, Store, StoreError};

pub(super) fn index(game: &Match) -> Index {
    let is_attended =
        game.seats.iter().any(|seat| seat.entrant.player.is_some() && seat.away_since.is_none());
    let is_problem = game.exercise().is_some();
    let stage = match (&game.phase, game.terms()) {
        (Phase::Waiting, Some(terms)) if terms.access == Access::Open => Stage::Seek,
        (Phase::Waiting, _) => Stage::Offered,
        (Phase::Over(_), _) if game.has_started() && !is_problem => Stage::Over,
        (Phase::Over(_), _) => Stage::Void,
        _ if !is_attended => Stage::Parked,
        (_, Some(_)) => Stage::Live,
        (_, None) => Stage::Practice,
    };
    let has_account =
        game.seats.iter().any(|seat| seat.entrant.player.is_some() && !seat.entrant.guest);
    // A problem is in nobody's lists.
    let members = if is_problem { Vec::new() } else { game.people() };
    Index { stage, members, is_temporary: stage == Stage::Void || is_problem || !has_account }
}

/// The ranked time that a match has set.
pub(in crate::hall) fn record_of(game: &Match) -> Option<Record> {
    let (time, entrant, header) =
        (game.format().record(game)?.ok()?, game.seats.first()?.entrant, &game.header);
    let board = Board {
        game: header.game.clone(),
        variant: header.variant.words.clone(),
        day: header.origin.day(),
        is_bot: entrant.bot,
    };
    Some(Record { player: entrant.player?, board, time, id: game.id })
}

pub(super) fn append<'a>(
    before: &Match,
    change: &'a Change,
    ratings: Vec<RatingRow>,
) -> Append<'a> {
    let next = &change.next;
    // An offer's key is free again once it has closed, unless it is an invitation's code.
    let was_offer = before.seq > 0 && before.phase == Phase::Waiting;
    let has_code = next.terms().is_some_and(|terms| matches!(terms.access, Access::Code(_)));
    let (were, are) = (before.present_players(), next.present_players());
    let without = |these: &[PlayerId], those: &[PlayerId]| {
        these.iter().copied().filter(|player| !those.contains(player)).collect()
    };
    Append {
        come: without(&are, &were),
        gone: without(&were, &are),
        after: before.seq,
        after_time: before.last_change(),
        at: change.at,
        events: &change.events,
        listing: next.listing(),
        deadline: next.deadline(),
        index: Some(index(next)).filter(|now| before.seq == 0 || *now != index(before)),
        releases_unique_key: was_offer && next.phase != Phase::Waiting && !has_code,
        ratings,
        record: record_of(next),
        learner: None,
        reopens: before.is_over() && !next.is_over(),
    }
}

pub(in crate::hall) async fn with_rating(
    store: &Store,
    entrant: Entrant,
    game: &str,
) -> Result<Entrant, StoreError> {
    let Some(player) = entrant.player.filter(|_| !entrant.guest) else { return Ok(entrant) };
    let row = stored_rating(store, player, game, entrant.bot).await?;
    Ok(Entrant { rating: Some(row.map_or(Rating::NEW, |row| row.rating).shown()), ..entrant })
}

async fn stored_rating(
    store: &Store,
    player: PlayerId,
    game: &str,
    is_bot: bool,
) -> Result<Option<RatingRow>, StoreError> {
    Ok(store
        .ratings_of(player)
        .await?
        .into_iter()
        .find(|row| row.game == game && row.is_bot == is_bot))
}

/// If the change ends a rated match, adds the rating changes to it and returns the new ratings.
pub(super) async fn rate(store: &Store, change: &mut Change) -> Result<Vec<RatingRow>, Error> {
    if !change.events.iter().any(|event| matches!(event, Event::End(_))) {
        return Ok(Vec::new());
    }
    let game = change.next.clone();
    let Some(ending) = game
        .ending()
        .filter(|ending| game.is_rated() && !ending.places.is_empty() && !game.is_walkover())
    else {
        return Ok(Vec::new());
    };
    let mut rows = Vec::new();
    for (player, is_bot) in
        game.seats.iter().filter_map(|seat| Some((seat.entrant.player?, seat.entrant.bot)))
    {
        let known = stored_rating(store, player, &game.header.game, is_bot).await?;
        let (rating, games) = known.map_or((Rating::NEW, 0), |row| {
            (row.rating.after_idling(change.at.since(row.updated)), row.games)
        });
        rows.push(RatingRow {
            player,
            game: game.header.game.clone(),
            is_bot,
            rating,
            games: games + 1,
            updated: change.at,
        });
    }
    let before: Vec<Rating> = rows.iter().map(|row| row.rating).collect();
    let after = rating::after_match(&before, &ending.places);
    let changes = before
        .iter()
        .zip(&after)
        .map(|(old, new)| new.shown().points - old.shown().points)
        .collect();
    change.emit(Event::Rated { changes })?;
    Ok(rows.into_iter().zip(after).map(|(row, rating)| RatingRow { rating, ..row }).collect())
}

/// If the change ends a problem, adds the rating change to it and returns what its solver has learnt.
pub(super) async fn learn(store: &Store, change: &mut Change) -> Result<Option<LearnerRow>, Error> {
    let game = &change.next;
    let ends_now = change.events.iter().any(|event| matches!(event, Event::End(_)));
    let solver = game.host.and_then(|host| Some((host, game.seat_of(host)?)));
    let (Some((exercise, _)), Some((player, seat))) =
        (game.exercise().filter(|_| ends_now), solver)
    else {
        return Ok(None);
    };
    if game.outcome(seat) == Outcome::Aborted {
        return Ok(None);
    }
    let mut row = store.learner(player, &game.header.game).await?;
    let before = row.learner.rating().points;
    row.learner.record(exercise, game.outcome(seat) == Outcome::Won, game.is_assisted);
    if !exercise.purpose.is_lesson() {
        let mut changes = vec![0; game.seats.len()];
        changes[seat] = row.learner.rating().points - before;
        change.emit(Event::Rated { changes })?;
    }
    Ok(Some(row))
}
