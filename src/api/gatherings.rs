//! Tables and tournaments in lists, and what can be asked of them.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::gatherings::{GatheringStage, Plan, Summary, TournamentKind};
use crate::matches::{GameRequest, GatheringId, Time};
use crate::text::{Text, ToText, long_time, minutes, text};

#[derive(Debug, Clone)]
pub(crate) enum TableCommand {
    /// The player's table, which is opened if they are at none. With a game, that begins if it can.
    Set {
        is_listed: Option<bool>,
        request: Option<Box<GameRequest>>,
    },
    /// The player's table, if they are at one. Its next change then comes as an update.
    Look,
    Join(GatheringId),
    /// The same game again.
    Next,
    /// Ends the game in play, with no result.
    Stop,
    Remove(String),
    Leave,
    List {
        is_live: bool,
    },
}

#[derive(Debug, Clone)]
pub(crate) enum TournamentCommand {
    New(Box<TournamentRequest>),
    /// A page of the standings, from 0. If `is_live`, the next change comes as an update.
    Show {
        id: GatheringId,
        page: usize,
        is_live: bool,
    },
    Join(GatheringId),
    Leave(GatheringId),
    /// Before its time.
    Start(GatheringId),
    Cancel(GatheringId),
    Name(GatheringId, String),
    Export(GatheringId),
    List {
        is_live: bool,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct TournamentRequest {
    pub(crate) kind: TournamentKind,
    pub(crate) game: GameRequest,
    pub(crate) name: Option<String>,
    pub(crate) starts_in: Duration,
    pub(crate) minutes: u32,
    pub(crate) is_listed: bool,
    pub(crate) allows_bots: bool,
}

impl TournamentRequest {
    pub(crate) fn new(kind: TournamentKind, game: GameRequest) -> Self {
        let starts_in = Duration::from_secs(5 * 60);
        Self { kind, game, name: None, starts_in, minutes: 30, is_listed: true, allows_bots: false }
    }
}

/// A table or a tournament in a list.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ListedGathering {
    pub(crate) summary: Summary,
    pub(crate) host: Arc<str>,
    pub(crate) winner: Option<Arc<str>>,
}

/// To the second within an hour, and to the minute beyond.
pub(crate) fn countdown(to: Time, now: Time) -> Text {
    let left = to.since(now);
    if left.as_secs() < 3600 { minutes(left).into() } else { long_time(left) }
}

impl ListedGathering {
    pub(crate) fn id(&self) -> GatheringId {
        self.summary.id
    }

    pub(crate) fn is_table(&self) -> bool {
        self.summary.kind.is_none()
    }

    pub(crate) fn title(&self) -> Text {
        match (&self.summary.name, self.summary.kind) {
            (Some(name), _) => name.to_text(),
            (None, Some(kind)) => text!(tournament_of, host = self.host, kind),
            (None, None) => text!(table_of, host = self.host),
        }
    }

    pub(crate) fn game(&self) -> Text {
        self.summary.plan.as_ref().map(Plan::title).to_text()
    }

    pub(crate) fn players(&self) -> Text {
        text!(count_player, n = self.summary.players)
    }

    /// It names no time from now, since a list is not drawn again as time passes.
    pub(crate) fn standing(&self, now: Time) -> Text {
        match (self.summary.stage, self.summary.starts, &self.winner) {
            (.., Some(name)) => text!(won_by, name),
            (GatheringStage::Waiting, Some(starts), _) if starts.day() == now.day() => {
                text!(starts_at, time = starts.time_of_day())
            }
            (GatheringStage::Waiting, Some(starts), _) => {
                text!(starts_on, day = starts.day(), time = starts.time_of_day())
            }
            (GatheringStage::Waiting, None, _) => Text::EMPTY,
            (GatheringStage::Running, ..) => text!(stage_running),
            (GatheringStage::Finished, ..) => text!(stage_finished),
            (GatheringStage::Cancelled, ..) => text!(stage_cancelled),
        }
    }
}

/// The fields that say what is played.
#[derive(Serialize)]
pub(super) struct PlanJson<'a> {
    game: Option<&'a str>,
    options: Option<&'a str>,
    clock: Option<String>,
    days: Option<u8>,
    rated: bool,
    coop: bool,
}

impl<'a> PlanJson<'a> {
    pub(super) fn of(plan: Option<&'a Plan>) -> Self {
        let stakes = plan.map(Plan::stakes);
        Self {
            game: plan.map(|plan| &*plan.game),
            options: plan.map(|plan| &*plan.variant.label),
            clock: stakes.and_then(|stakes| stakes.clock).map(|clock| clock.to_string()),
            days: stakes.and_then(|stakes| stakes.days),
            rated: stakes.is_some_and(|stakes| stakes.rated),
            coop: stakes.is_some_and(|stakes| stakes.coop),
        }
    }
}

impl Serialize for ListedGathering {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            id: GatheringId,
            name: Text,
            description: Text,
            host: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            kind: Option<TournamentKind>,
            #[serde(flatten)]
            plan: PlanJson<'a>,
            entrants: usize,
            status: GatheringStage,
            #[serde(skip_serializing_if = "Option::is_none")]
            starts_ms: Option<Time>,
            #[serde(skip_serializing_if = "Option::is_none")]
            winner: Option<&'a str>,
        }
        let Summary { id, kind, players, stage, starts, ref plan, .. } = self.summary;
        Json {
            id,
            name: self.title(),
            description: plan.to_text(),
            host: &self.host,
            kind,
            plan: PlanJson::of(plan.as_ref()),
            entrants: players,
            status: stage,
            starts_ms: starts,
            winner: self.winner.as_deref(),
        }
        .serialize(serializer)
    }
}
