//! The one way in which a match changes: decide, store, and only then show.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::table::{LiveMatch, concerned};
use super::{Error, Hall};
use crate::game::Refusal;
use crate::matches::rating::{self, Rating};
use crate::matches::{Access, Change, Event, Match, MatchId, MatchStart, Phase, PlayerId, Time};
use crate::store::{Append, Attendance, Board, Index, RatingRow, Record, Stage, StoreError};

/// Each conflict means that somebody else made progress, so this many in a row is a fault.
const MAX_ATTEMPTS: usize = 100;
const SLOW_COMMIT: Duration = Duration::from_secs(1);

fn index(game: &Match) -> Index {
    let is_attended =
        game.seats.iter().any(|seat| seat.entrant.player.is_some() && seat.away_since.is_none());
    let stage = match (&game.phase, game.terms()) {
        (Phase::Waiting, Some(terms)) if terms.access == Access::Open => Stage::Seek,
        (Phase::Waiting, _) => Stage::Offered,
        (Phase::Over(_), _) if game.has_started() => Stage::Over,
        (Phase::Over(_), _) => Stage::Void,
        _ if !is_attended => Stage::Parked,
        (_, Some(_)) => Stage::Live,
        (_, None) => Stage::Practice,
    };
    let has_account =
        game.seats.iter().any(|seat| seat.entrant.player.is_some() && !seat.entrant.guest);
    Index { stage, members: game.people(), is_temporary: stage == Stage::Void || !has_account }
}

/// The ranked time that a match has set.
pub(super) fn record_of(game: &Match) -> Option<Record> {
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

fn append<'a>(before: &Match, change: &'a Change, ratings: Vec<RatingRow>) -> Append<'a> {
    let next = &change.next;
    let keeps_claim = next.terms().is_none_or(|terms| matches!(terms.access, Access::Code(_)));
    let (were, are) = (before.present_players(), next.present_players());
    let without = |these: &[PlayerId], those: &[PlayerId]| {
        these.iter().copied().filter(|player| !those.contains(player)).collect()
    };
    Append {
        come: without(&are, &were),
        gone: without(&were, &are),
        after: before.seq,
        at: change.at,
        events: &change.events,
        listing: next.listing(),
        deadline: next.deadline(),
        index: Some(index(next)).filter(|now| before.seq == 0 || *now != index(before)),
        releases_unique_key: before.phase == Phase::Waiting
            && next.phase != Phase::Waiting
            && !keeps_claim,
        ratings,
        record: record_of(next),
    }
}

impl Hall {
    /// Stores a new match with its first events. `None` if another match holds the claim.
    pub(super) async fn create(
        self: &Arc<Self>,
        opening: &MatchStart,
        claim: Option<&str>,
        begin: impl Fn(&Match, Time) -> Result<Change, Refusal>,
    ) -> Result<Option<Arc<LiveMatch>>, Error> {
        for _ in 0..MAX_ATTEMPTS {
            let now = self.clock.now();
            let empty = Match::open(MatchId::from_lot(rand::random()), opening, now)?;
            let mut change = begin(&empty, now)?;
            self.name_people(&mut change.next).await?;
            match self
                .write(self.store.create(opening, claim, append(&empty, &change, Vec::new())))
                .await
            {
                Ok(()) => {
                    let table = self.lay_table(empty);
                    let writing = table.writer.lock().await;
                    // Somebody may have found it by its claim, and even joined, since it was stored.
                    if table.state().seq == 0 {
                        self.announce(&table, change.next);
                    }
                    drop(writing);
                    return Ok(Some(table));
                }
                Err(StoreError::Conflict) => match claim {
                    Some(claim) if self.store.with_unique_key(claim).await?.is_some() => {
                        return Ok(None);
                    }
                    _ => {}
                },
                Err(error) => return Err(error.into()),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Stores whatever is overdue, and then what `decide` makes of the match.
    pub(super) async fn commit(
        self: &Arc<Self>,
        table: &Arc<LiveMatch>,
        decide: impl Fn(&Match, Time) -> Result<Change, Refusal>,
    ) -> Result<Arc<Match>, Error> {
        let _writing = table.writer.lock().await;
        let mut is_credited = false;
        for _ in 0..MAX_ATTEMPTS {
            let (before, now) = (table.state(), self.clock.now());
            if !is_credited && let Some(credit) = self.time_owed(&before, now).await? {
                is_credited = self.try_change(table, &before, credit).await?.is_some();
                continue;
            }
            if let Some(overdue) = before.overdue(now)? {
                self.try_change(table, &before, overdue).await?;
                continue;
            }
            match decide(&before, now) {
                Ok(change) if change.events.is_empty() => return Ok(before),
                Ok(change) => {
                    if let Some(next) = self.try_change(table, &before, change).await? {
                        return Ok(next);
                    }
                }
                // What looks out of turn here may follow a move that another server has stored.
                Err(_) if self.catch_up(table).await? => {}
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Stores what `decide` makes of the match ahead of anything overdue, since it gives time back.
    pub(super) async fn amend(
        self: &Arc<Self>,
        table: &Arc<LiveMatch>,
        decide: impl Fn(&Match, &[Attendance], Time) -> Result<Change, Refusal>,
    ) -> Result<(), Error> {
        let _writing = table.writer.lock().await;
        for _ in 0..MAX_ATTEMPTS {
            let before = table.state();
            let change =
                decide(&before, &self.store.attendance(before.id).await?, self.clock.now())?;
            if change.events.is_empty() || self.try_change(table, &before, change).await?.is_some()
            {
                return Ok(());
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// `None` after a conflict, with the table brought up to date. The writer lock must be held.
    async fn try_change(
        self: &Arc<Self>,
        table: &Arc<LiveMatch>,
        before: &Match,
        mut change: Change,
    ) -> Result<Option<Arc<Match>>, Error> {
        self.name_people(&mut change.next).await?;
        let ratings = self.rate(&mut change).await?;
        let started = Instant::now();
        match self.write(self.store.append(append(before, &change, ratings.clone()))).await {
            Ok(()) => {
                let moves =
                    change.events.iter().filter(|event| matches!(event, Event::Move { .. }));
                self.metrics.moves.inc_by(moves.count() as u64);
                self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
                for row in ratings {
                    self.change_player(row.player, |player| {
                        player.rating = Some(row.rating.shown())
                    });
                }
                let is_slow = started.elapsed() > SLOW_COMMIT;
                let next = if is_slow { self.credit_wait(change.next).await } else { change.next };
                Ok(Some(self.announce(table, next)))
            }
            Err(StoreError::Conflict) => self.catch_up(table).await.map(|_| None),
            Err(error) => Err(error.into()),
        }
    }

    /// A clock should not run on a move that its player could not yet see.
    async fn credit_wait(&self, game: Match) -> Match {
        let now = self.clock.now();
        match game.after_stall(game.last_change(), now, now) {
            Ok(credit)
                if !credit.events.is_empty()
                    && self
                        .write(self.store.append(append(&game, &credit, Vec::new())))
                        .await
                        .is_ok() =>
            {
                credit.next
            }
            _ => game,
        }
    }

    /// Publishes what this server has just stored, and does what follows from it.
    fn announce(self: &Arc<Self>, table: &Arc<LiveMatch>, next: Match) -> Arc<Match> {
        let before = table.state();
        let next = self.publish(table, next);
        let is_in_lobby = |game: &Match| matches!(index(game).stage, Stage::Seek | Stage::Live);
        let changes_lists =
            (is_in_lobby(&before) || is_in_lobby(&next)) && index(&before) != index(&next);
        if changes_lists {
            self.touch_lobby(true);
        }
        self.wake_others_to_read(next.id, next.seq, concerned(&before, &next), changes_lists);
        if let Some(ending) = next.ending().filter(|_| !before.is_over() && next.has_started()) {
            let players: Vec<String> = (0..next.seats.len())
                .map(|seat| format!("{} {}", next.name(seat), next.outcome(seat).word()))
                .collect();
            self.metrics.matches_finished.get_or_create(&[("game", next.game.info().name)]).inc();
            let (id, game, reason) = (next.id, &next.header.game, ending.reason);
            tracing::info!(%id, game, conditions = next.conditions(), ?reason, result = players.join(", "), "match over");
        }
        next
    }

    pub(super) async fn rating(
        &self,
        player: PlayerId,
        game: &str,
        is_bot: bool,
    ) -> Result<Option<RatingRow>, StoreError> {
        Ok(self
            .store
            .ratings_of(player)
            .await?
            .into_iter()
            .find(|row| row.game == game && row.is_bot == is_bot))
    }

    /// If the change ends a rated match, adds the rating changes to it and returns the new ratings.
    async fn rate(&self, change: &mut Change) -> Result<Vec<RatingRow>, Error> {
        let game = change.next.clone();
        let ends_now = change.events.iter().any(|event| matches!(event, Event::End(_)));
        let Some(ending) =
            game.ending().filter(|ending| ends_now && game.is_rated() && !ending.places.is_empty())
        else {
            return Ok(Vec::new());
        };
        let mut rows = Vec::new();
        for (player, is_bot) in
            game.seats.iter().filter_map(|seat| Some((seat.entrant.player?, seat.entrant.bot)))
        {
            let known = self.rating(player, &game.header.game, is_bot).await?;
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
}
