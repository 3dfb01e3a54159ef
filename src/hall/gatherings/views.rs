//! Gatherings with their players' names looked up.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Gatherings;
use crate::api::{Error, ListedGathering, STANDINGS_PER_PAGE, TableView, TournamentView};
use crate::game::refusal;
use crate::gatherings::{Gathering, Summary};
use crate::hall::lobby::LISTED;
use crate::matches::PlayerId;
use crate::store::StoreError;

impl Gatherings {
    /// Of those that are open and listed, the fullest tournaments and then the fullest tables.
    pub(in crate::hall) fn listed(&self) -> Vec<Summary> {
        let open: Vec<Arc<Gathering>> =
            self.state.registry.lock().open().map(|live| live.state()).collect();
        let mut listed: Vec<Summary> =
            open.iter().filter(|own| own.is_listed).map(|own| own.summary()).collect();
        listed.sort_by_key(|own| (own.kind.is_none(), Reverse(own.players), own.starts, own.id));
        let kinds = listed.chunk_by(|one, other| one.kind.is_none() == other.kind.is_none());
        kinds.flat_map(|kind| kind.iter().take(LISTED as usize)).cloned().collect()
    }

    pub(in crate::hall) async fn named(
        &self,
        summaries: Vec<Summary>,
    ) -> Result<Vec<ListedGathering>, StoreError> {
        let players: Vec<PlayerId> =
            summaries.iter().flat_map(|own| own.winner.into_iter().chain([own.host])).collect();
        let names = self.players.names(players).await?;
        let named = |summary: Summary| ListedGathering {
            host: names.of(summary.host),
            winner: summary.winner.map(|player| names.of(player)),
            summary,
        };
        Ok(summaries.into_iter().map(named).collect())
    }

    pub(in crate::hall) async fn table_view(
        &self,
        gathering: &Gathering,
        viewer: PlayerId,
    ) -> Result<TableView, Error> {
        let names = self.players.names(gathering.players()).await?;
        Ok(TableView::new(gathering, viewer, |player| names.of(player), self.availability())
            .ok_or(refusal!(no_such_table))?)
    }

    /// With a page of the standings, from 0, or else with all of them.
    pub(in crate::hall) async fn tournament_view(
        &self,
        gathering: &Gathering,
        viewer: PlayerId,
        page: Option<usize>,
    ) -> Result<TournamentView, Error> {
        let tournament = gathering.tournament().ok_or(refusal!(no_such_tournament))?;
        let all = tournament.entries.len();
        let first =
            page.unwrap_or(0).min(all.saturating_sub(1) / STANDINGS_PER_PAGE) * STANDINGS_PER_PAGE;
        let rows = first..page.map_or(all, |_| all.min(first + STANDINGS_PER_PAGE));
        let shown = tournament.standings()[rows.clone()]
            .iter()
            .map(|own| tournament.entries[own.entry].player);
        let names = self.players.names(shown.chain([viewer]).collect::<Vec<_>>()).await?;
        let listed = self.named(vec![gathering.summary()]).await?.remove(0);
        Ok(TournamentView::new(gathering, listed, rows, viewer, |player| names.of(player))
            .ok_or(refusal!(no_such_tournament))?)
    }
}
