//! Each player's games added up. Only those since the stored sum are read, whoever stored them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::progress_log::ProgressLog;
use super::services::{BATCH_PAUSE, Services};
use crate::matches::{Listed, Listing, Outcome, PlayerId};
use crate::progress::{Results, Tally};
use crate::quantities::days;
use crate::store::{Cursor, StoreError, TallyRow};

const PAGE: u32 = 400;
/// The latest games stay out of the stored sum: a loss may yet be undone, and a game that ended
/// earlier on another node may yet be stored. Nor are a few games worth a write.
const LATEST_LEFT_OUT: usize = 8;
const SETTLING_TIME: Duration = Duration::from_secs(5);
const LEAST_STORED: usize = 16;
/// A game this old goes in regardless, since a guest's will be pruned.
const OLD: Duration = days(1);
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The fact that marks that the games from before there were tallies have been added up.
const BACKFILLED: &str = "tallied";

/// `None` is from a newer version.
type Game = (Cursor, Option<Listing>);

/// Returns the results against each person.
fn add_all(tally: &mut Tally, player: PlayerId, games: &[Game]) -> BTreeMap<PlayerId, Results> {
    let mut rivalries: BTreeMap<PlayerId, Results> = BTreeMap::new();
    for (_, listing) in games {
        let Some(listing) = listing else {
            tally.incomplete_in = Some(RELEASE.into());
            continue;
        };
        tally.add(player, listing);
        let places = listing
            .ending
            .iter()
            .filter(|ending| !ending.is_team)
            .flat_map(|ending| &ending.places);
        let placed: Vec<_> = listing.seats.iter().zip(places).collect();
        let own = placed.iter().find(|(seat, _)| **seat == Some(player)).map(|&(_, place)| place);
        for (&seat, place) in placed.iter().copied().filter(|_| own.is_some()) {
            let outcome = match own.cmp(&Some(place)) {
                std::cmp::Ordering::Less => Outcome::Won,
                std::cmp::Ordering::Equal => Outcome::Draw,
                std::cmp::Ordering::Greater => Outcome::Lost,
            };
            if let Some(rival) = seat.filter(|&rival| rival != player) {
                rivalries.entry(rival).or_default().add(outcome);
            }
        }
    }
    rivalries
}

async fn page(
    services: &Services,
    player: PlayerId,
    after: &Cursor,
) -> Result<Vec<Game>, StoreError> {
    let read = |most| async move {
        let rows = services.store.finished_after(player, after, most).await?.into_iter();
        let known = |row| if let Listed::Known(listing) = row { Some(listing) } else { None };
        Ok::<Vec<Game>, StoreError>(rows.map(|(cursor, row)| (cursor, known(row))).collect())
    };
    let mut games = read(PAGE).await?;
    let listings = games.iter().filter_map(|(_, listing)| listing.as_ref());
    let unsure: Vec<_> =
        listings.filter(|listing| listing.lacks_aid()).map(|listing| listing.id).collect();
    if !unsure.is_empty() {
        let aided = services.store.aided_among(&unsure).await?;
        // A game that has been packed meanwhile has the answer in its summary instead.
        games = read(games.len() as u32).await?;
        for listing in games
            .iter_mut()
            .filter_map(|(_, listing)| listing.as_mut())
            .filter(|listing| listing.lacks_aid())
        {
            listing.is_aided = Some(aided.contains(&listing.id));
        }
    }
    Ok(games)
}

/// With the results against one rival.
pub(super) async fn of(
    services: &Services,
    player: PlayerId,
    rival: Option<PlayerId>,
) -> Result<(Tally, Results), StoreError> {
    loop {
        match catch_up(services, player, rival).await {
            Err(StoreError::Conflict) => {}
            caught_up => return caught_up,
        }
    }
}

async fn catch_up(
    services: &Services,
    player: PlayerId,
    rival: Option<PlayerId>,
) -> Result<(Tally, Results), StoreError> {
    let (store, now) = (&services.store, services.clock.now());
    let is_whole =
        |row: &TallyRow| row.tally.incomplete_in.as_ref().is_none_or(|own| own == RELEASE);
    let TallyRow { mut through, mut tally, mut rivalry } =
        store.tally(player, rival).await?.filter(is_whole).unwrap_or_else(|| TallyRow {
            through: Cursor::START,
            tally: Tally::default(),
            rivalry: Results::default(),
        });
    let (mut waiting, mut can_store): (Vec<Game>, _) = (Vec::new(), true);
    loop {
        let games =
            page(services, player, waiting.last().map_or(&through, |(last, _)| last)).await?;
        let is_last = games.len() < PAGE as usize;
        waiting.extend(games);
        let older = waiting.len().saturating_sub(LATEST_LEFT_OUT);
        let ended_by = |time| waiting.partition_point(|(cursor, _)| cursor.time <= time);
        let settled =
            Some(ended_by(now - SETTLING_TIME).min(older)).filter(|&games| games >= LEAST_STORED);
        let stored = if can_store { settled.unwrap_or(0).max(ended_by(now - OLD)) } else { 0 };
        let mut add = |tally: &mut Tally, games: &[Game]| {
            let rivalries = add_all(tally, player, games);
            rivalry += rival.and_then(|rival| rivalries.get(&rival).copied()).unwrap_or_default();
            rivalries
        };

        if let Some((last, _)) = waiting[..stored].last() {
            let rivalries = add(&mut tally, &waiting[..stored]);
            store.extend_tally(player, [&through, last], stored as u32, &tally, &rivalries).await?;
            through = last.clone();
        }
        // Once a game has been passed over, nothing after it can be stored.
        let added = if is_last { waiting.len() } else { older.max(stored) };
        can_store &= stored == added;
        add(&mut tally, &waiting[stored..added]);
        waiting.drain(..added);
        if is_last {
            return Ok((tally, rivalry));
        }
    }
}

/// Where to read a player's games backwards from, and how many to pass over there, to leave out the
/// latest `skip`.
pub(super) async fn skipping(
    services: &Services,
    player: PlayerId,
    skip: u32,
) -> Result<(Cursor, u32), StoreError> {
    let mut bookmark = None;
    if skip > PAGE {
        bookmark = services.store.bookmark(player, skip).await?;
        if bookmark.is_none() {
            of(services, player, None).await?;
            bookmark = services.store.bookmark(player, skip).await?;
        }
    }
    Ok(bookmark.map_or((Cursor::END, skip), |(place, later)| (place, skip - later)))
}

/// Adds up the long histories that are older than tallies, once, so that nobody waits for theirs.
pub(super) async fn backfill(services: Arc<Services>) -> Result<(), StoreError> {
    if services.store.fact(BACKFILLED).await?.is_none() {
        let players = services.store.players_to_tally(PAGE).await?;
        let mut progress = ProgressLog::new("adding up the games of an earlier release");
        for (left, &player) in (0..players.len()).rev().zip(&players) {
            of(&services, player, None).await?;
            progress.add(1, || std::future::ready(Ok(left))).await?;
            tokio::time::sleep(BATCH_PAUSE).await;
        }
        progress.finish();
        if !players.is_empty() {
            services.store.fact_or_insert(BACKFILLED, RELEASE).await?;
        }
    }
    Ok(())
}
