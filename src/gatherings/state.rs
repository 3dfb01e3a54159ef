//! A gathering as it stands, and how each event changes it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::entry::Availability;
use super::event::{Closing, GatheringEvent};
use super::plan::Plan;
use super::table::Table;
use super::tournament::{Tournament, TournamentKind};
use crate::matches::{Entrant, GatheringId, MatchId, PlayerId, Time, Venue};
use crate::quantities::days;

/// A table closes after so many days in which nothing has happened, or after one if only one is at it.
const TABLE_IDLE_DAYS: u64 = 7;
/// After this, one that nobody has joined gives way if the hall is full.
const UNUSED_AFTER: Duration = Duration::from_secs(60 * 60);
/// For a game that ended just in time to be stored, on whichever node.
const SETTLING_TIME: Duration = Duration::from_secs(2);
/// After so many events, talk aside, nobody joins and no game begins.
const MAX_EVENTS: u32 = 400_000;

#[derive(Debug, Clone)]
pub(crate) enum Body {
    Table(Table),
    Tournament(Tournament),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GatheringStage {
    Waiting,
    Running,
    Finished,
    Cancelled,
}

#[derive(Debug, Clone)]
pub(crate) struct Gathering {
    pub(crate) id: GatheringId,
    /// The number of its last event.
    pub(crate) seq: u32,
    /// The number of events that were not talk.
    pub(crate) revision: u32,
    pub(crate) host: PlayerId,
    pub(crate) is_listed: bool,
    /// The games that have not been scored, with the players in their seats.
    pub(crate) games: BTreeMap<MatchId, Vec<PlayerId>>,
    pub(crate) games_scored: u32,
    pub(crate) body: Body,
    closing: Option<Closing>,
    last_change: Time,
}

/// What lists show. It is stored for a finished tournament, so fields may be added but never changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) id: GatheringId,
    /// `None` for a table.
    pub(crate) kind: Option<TournamentKind>,
    pub(crate) name: Option<String>,
    pub(crate) host: PlayerId,
    pub(crate) plan: Option<Plan>,
    pub(crate) players: usize,
    pub(crate) stage: GatheringStage,
    pub(crate) starts: Option<Time>,
    pub(crate) winner: Option<PlayerId>,
}

impl Gathering {
    /// `None` unless the event is one that opens a gathering.
    pub(crate) fn open(id: GatheringId, at: Time, first: &GatheringEvent) -> Option<Self> {
        let GatheringEvent::Opened { host, is_listed, ref charter } = *first else { return None };
        let body = charter.clone().map_or_else(
            || Body::Table(Table::default()),
            |charter| Body::Tournament(Tournament::new(charter)),
        );
        Some(Self {
            id,
            seq: 0,
            revision: 0,
            host,
            is_listed,
            games: BTreeMap::new(),
            games_scored: 0,
            body,
            closing: None,
            last_change: at,
        })
    }

    /// Returns those who should hear of it, or `None` if it does not fit. The gathering must then be thrown away.
    pub(crate) fn apply(
        &mut self,
        seq: u32,
        at: Time,
        event: &GatheringEvent,
    ) -> Option<Vec<PlayerId>> {
        use GatheringEvent as Event;
        (self.seq, self.last_change) = (seq, at);
        self.revision += u32::from(!matches!(event, Event::Said(_)));
        let mut concerned = match (event, &self.body) {
            (_, Body::Table(_)) | (Event::Started | Event::Closed(_), _) => self.players(),
            _ => Vec::new(),
        };
        match (event, &mut self.body) {
            (&Event::Joined(entrant), body) => {
                let player = entrant.player?;
                match body {
                    Body::Table(table) => table.join(player, entrant, seq),
                    Body::Tournament(tournament) => tournament.join(player, entrant),
                }
                concerned.push(player);
            }
            (&(Event::Left(player) | Event::Removed(player)), Body::Table(table)) => {
                table.leave(player, matches!(event, Event::Removed(_)));
                self.host = table.senior(|_| player == self.host).unwrap_or(self.host);
            }
            (&Event::Left(player), Body::Tournament(tournament)) => {
                tournament.leave(player, at);
                concerned.push(player);
            }
            (&Event::Listed(is_listed), _) => self.is_listed = is_listed,
            (Event::Named(name), Body::Tournament(tournament)) => {
                tournament.name = Some(name.clone())
            }
            (Event::Planned(plan), Body::Table(table)) => table.plan = Some(plan.clone()),
            (Event::Said(said), Body::Table(table)) => table.say(seq, said.clone()),
            (Event::Started, Body::Tournament(tournament)) => tournament.start(at),
            (&Event::Paired { id, ref players }, body) => {
                match body {
                    Body::Table(table) => table.pair(id, players),
                    Body::Tournament(tournament) => tournament.pair(id, players)?,
                }
                self.games.insert(id, players.clone());
                concerned.extend(players);
            }
            (&Event::Scored { id, ref result }, body) => {
                let players = self.games.remove(&id)?;
                match body {
                    Body::Table(table) => {
                        result.iter().for_each(|result| table.score_game(&players, result))
                    }
                    Body::Tournament(tournament) => {
                        tournament.score_game(id, &players, result.as_ref(), at)?
                    }
                }
                self.games_scored += u32::from(
                    result.as_ref().is_some_and(|result| !result.ending.places.is_empty()),
                );
                concerned.extend(players);
            }
            (&Event::Closed(closing), _) => {
                (self.closing, self.games) = (Some(closing), BTreeMap::new())
            }
            _ => return None,
        }
        if let Body::Tournament(tournament) = &mut self.body {
            tournament.forget_standings();
        }
        Some(concerned)
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        if let Body::Table(table) = &self.body { Some(table) } else { None }
    }

    pub(crate) fn tournament(&self) -> Option<&Tournament> {
        if let Body::Tournament(tournament) = &self.body { Some(tournament) } else { None }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.closing.is_some()
    }

    pub(crate) fn is_worn_out(&self) -> bool {
        self.revision >= MAX_EVENTS
    }

    /// Whether its standings outlast it.
    pub(crate) fn is_worth_keeping(&self) -> bool {
        self.tournament().is_some() && self.games_scored > 0
    }

    pub(crate) fn stage(&self) -> GatheringStage {
        match (self.closing, &self.body) {
            (Some(Closing::Finished), _) => GatheringStage::Finished,
            (Some(Closing::Cancelled), _) => GatheringStage::Cancelled,
            (None, Body::Tournament(tournament)) if tournament.started.is_some() => {
                GatheringStage::Running
            }
            (None, Body::Table(_)) if !self.games.is_empty() => GatheringStage::Running,
            (None, _) => GatheringStage::Waiting,
        }
    }

    pub(crate) fn plan(&self) -> Option<&Plan> {
        match &self.body {
            Body::Table(table) => table.plan.as_ref(),
            Body::Tournament(tournament) => Some(&tournament.charter.plan),
        }
    }

    pub(crate) fn venue(&self) -> Venue {
        self.tournament().map_or(Venue::Table(self.id), |tournament| Venue::Tournament {
            id: self.id,
            allows_bots: tournament.charter.allows_bots,
        })
    }

    pub(crate) fn players(&self) -> Vec<PlayerId> {
        match &self.body {
            Body::Table(table) => table.members().map(|member| member.player).collect(),
            Body::Tournament(tournament) => {
                tournament.entries.iter().map(|entry| entry.player).collect()
            }
        }
    }

    /// Set if the player is at the table, or in the standings.
    pub(crate) fn entrant(&self, player: PlayerId) -> Option<Entrant> {
        match &self.body {
            Body::Table(table) => {
                table.members().find(|member| member.player == player).map(|member| member.entrant)
            }
            Body::Tournament(tournament) => tournament.entry(player).map(|entry| entry.entrant),
        }
    }

    /// Whether the player is in it, and wants games.
    pub(crate) fn is_taking_part(&self, player: PlayerId) -> bool {
        let has_withdrawn =
            self.tournament().and_then(|tournament| tournament.entry(player)?.withdrawn).is_some();
        !self.is_closed() && !has_withdrawn && self.entrant(player).is_some()
    }

    /// Whether the player could have its id without guessing.
    pub(crate) fn is_known_to(&self, player: PlayerId) -> bool {
        self.is_listed || self.host == player || self.entrant(player).is_some()
    }

    /// The game in real time that a tournament has for the player.
    pub(crate) fn awaits(&self, player: PlayerId) -> Option<MatchId> {
        self.tournament().filter(|_| self.is_pairing())?.entry(player)?.playing
    }

    /// When it last changed, if it has long been waiting for a second player.
    pub(crate) fn unused_since(&self, now: Time) -> Option<Time> {
        let is_unused = self.stage() == GatheringStage::Waiting
            && now >= self.last_change + UNUSED_AFTER
            && self.players().len() <= 1;
        is_unused.then_some(self.last_change)
    }

    /// The host, or while a table's host is offline, whoever has been at it longest.
    pub(crate) fn leader(&self, is_online: impl Fn(PlayerId) -> bool) -> PlayerId {
        let table = self.table().filter(|_| !is_online(self.host));
        table.and_then(|table| table.senior(is_online)).unwrap_or(self.host)
    }

    /// Whether it pairs players as they come free, and so must be looked at all the time.
    pub(crate) fn is_pairing(&self) -> bool {
        self.stage() == GatheringStage::Running
            && self.tournament().is_some_and(|tournament| !tournament.is_slow())
    }

    /// Whether a game that ended at this time counts.
    pub(crate) fn counts(&self, ended: Time) -> bool {
        self.tournament()
            .is_none_or(|tournament| !tournament.is_arena() || ended <= tournament.ends())
    }

    /// Its next change that no player makes, and when that is due.
    pub(crate) fn next_due(&self) -> Option<(Time, GatheringEvent)> {
        let finish = |time| Some((time, GatheringEvent::Closed(Closing::Finished)));
        match &self.body {
            _ if self.is_closed() => None,
            Body::Table(table) => finish(
                self.last_change
                    + days(match table.members().count() {
                        0 => 0,
                        1 => 1,
                        _ => TABLE_IDLE_DAYS,
                    }),
            ),
            Body::Tournament(tournament) if tournament.started.is_none() => {
                Some((tournament.starts(), GatheringEvent::Started))
            }
            Body::Tournament(league) if league.is_played_out() => finish(self.last_change),
            Body::Tournament(league) if !league.fixtures.is_empty() => None,
            Body::Tournament(tournament) if self.games.is_empty() => finish(tournament.ends()),
            Body::Tournament(arena) => finish(arena.ends() + SETTLING_TIME),
        }
    }

    /// A tournament's games that should begin now. Nobody counts as absent from before `watching_since`.
    pub(crate) fn pairings(
        &self,
        availability: impl Fn(PlayerId) -> Availability,
        [watching_since, now]: [Time; 2],
    ) -> Vec<Vec<PlayerId>> {
        let tournament = self
            .tournament()
            .filter(|own| !(self.is_closed() || (own.is_arena() && self.is_worn_out())));
        let pairs = tournament
            .map(|own| own.pairings(availability, [watching_since.max(own.starts()), now]));
        pairs.into_iter().flatten().map(Vec::from).collect()
    }

    pub(crate) fn summary(&self) -> Summary {
        let tournament = self.tournament();
        let finished = tournament
            .filter(|_| self.stage() == GatheringStage::Finished && self.games_scored > 0);
        Summary {
            id: self.id,
            kind: tournament.map(|own| own.charter.kind),
            name: tournament.and_then(|own| own.name.clone()),
            host: self.host,
            plan: self.plan().cloned(),
            players: tournament.map_or_else(|| self.players().len(), |own| own.entries.len()),
            stage: self.stage(),
            starts: tournament.map(Tournament::starts),
            winner: finished
                .and_then(|own| Some(own.entries[own.standings().first()?.entry].player)),
        }
    }
}
