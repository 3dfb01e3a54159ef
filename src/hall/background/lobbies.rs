//! Waking the lobbies in turn, so that a change costs the same however many people are in them.

use std::sync::Arc;
use std::time::Duration;

use crate::hall::gatherings::Gatherings;
use crate::hall::lobby::{LISTED, Lists, Lobby};
use crate::hall::matches::Matches;
use crate::hall::players::Players;
use crate::store::{Stage, Store, StoreError};

const TICK: Duration = Duration::from_millis(50);
const LOBBIES_PER_TICK: usize = 20;
/// The lists of seeks and live games are read again at most once in this many ticks.
const TICKS_PER_RELOAD: u32 = 5;

pub(in crate::hall) async fn run(
    store: Store,
    lobby: Arc<Lobby>,
    players: Arc<Players>,
    matches: Arc<Matches>,
    gatherings: Arc<Gatherings>,
) {
    let mut ticks_since_reload = TICKS_PER_RELOAD;
    loop {
        if lobby.are_lists_stale() && ticks_since_reload >= TICKS_PER_RELOAD {
            ticks_since_reload = 0;
            _ = lobby.reload_lists(read_lists(&store, &players, &gatherings)).await;
        }
        matches.wake_audiences();
        let is_behind = lobby.wake_watchers(LOBBIES_PER_TICK);
        tokio::time::sleep(TICK).await;
        ticks_since_reload = ticks_since_reload.saturating_add(1);
        if !is_behind && !lobby.are_lists_stale() {
            lobby.changed().await;
        }
    }
}

async fn read_lists(
    store: &Store,
    players: &Players,
    gatherings: &Gatherings,
) -> Result<Lists, StoreError> {
    let seeks = players.listed(store.at_stage(Stage::Seek, LISTED).await?, None).await?;
    let live = players.listed(store.at_stage(Stage::Live, LISTED).await?, None).await?;
    let gatherings = gatherings.named(gatherings.listed()).await?.into();
    Ok(Lists { seeks: seeks.into(), live: live.into(), gatherings })
}
