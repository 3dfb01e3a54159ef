//! A table, as those at it know it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::gatherings::PlanJson;
use crate::gatherings::{Availability, Gathering, Plan};
use crate::matches::{GatheringId, MatchId, PlayerId};
use crate::text::{Text, text};

#[derive(PartialEq)]
pub(crate) struct TableView {
    pub(crate) id: GatheringId,
    pub(crate) is_listed: bool,
    /// Whoever chooses the games at present.
    pub(crate) host: Arc<str>,
    pub(crate) is_host: bool,
    pub(crate) plan: Option<Plan>,
    /// The game in play.
    pub(crate) game: Option<MatchId>,
    pub(crate) last_game: Option<MatchId>,
    pub(crate) games_played: u32,
    /// The highest score first.
    pub(crate) players: Vec<TablePlayer>,
}

#[derive(PartialEq, Serialize)]
pub(crate) struct TablePlayer {
    pub(crate) name: Arc<str>,
    pub(crate) score: f64,
    pub(crate) status: TableStatus,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TableStatus {
    Playing,
    /// In the next game.
    Next,
    /// Here, and not in that game.
    Waiting,
    /// In a game elsewhere.
    Busy,
    Offline,
}

impl TableView {
    /// `None` if the gathering is no table.
    pub(crate) fn new(
        gathering: &Gathering,
        viewer: PlayerId,
        name: impl Fn(PlayerId) -> Arc<str>,
        availability: impl Fn(PlayerId) -> Availability,
    ) -> Option<Self> {
        let (table, game) = (gathering.table()?, gathering.games.first_key_value());
        let host = gathering.leader(|player| availability(player) != Availability::Offline);
        let next = table.next_players(&availability).unwrap_or_default();
        let status = |player: PlayerId| match (availability(player), game) {
            (Availability::Offline, _) => TableStatus::Offline,
            (_, Some((_, players))) if players.contains(&player) => TableStatus::Playing,
            (_, None) if next.contains(&player) => TableStatus::Next,
            (Availability::Busy(_), _) => TableStatus::Busy,
            (Availability::Free, _) => TableStatus::Waiting,
        };
        let players = table.members().map(|member| TablePlayer {
            name: name(member.player),
            score: f64::from(member.half_points) / 2.0,
            status: status(member.player),
        });
        let mut players: Vec<TablePlayer> = players.collect();
        players.sort_by(|one, other| {
            other.score.total_cmp(&one.score).then_with(|| one.name.cmp(&other.name))
        });
        Some(Self {
            id: gathering.id,
            is_listed: gathering.is_listed,
            host: name(host),
            is_host: host == viewer,
            plan: table.plan.clone(),
            game: game.map(|(&id, _)| id),
            last_game: table.last_game,
            games_played: gathering.games_scored,
            players,
        })
    }

    pub(crate) fn title(&self) -> Text {
        text!(table_of, host = self.host)
    }

    pub(crate) fn can_start(&self) -> bool {
        self.is_host && self.players.iter().any(|player| player.status == TableStatus::Next)
    }

    pub(crate) fn online(&self) -> usize {
        self.players.iter().filter(|player| player.status != TableStatus::Offline).count()
    }

    /// What is being played, or what comes next.
    pub(crate) fn situation(&self) -> Text {
        match &self.plan {
            Some(plan) if self.game.is_some() => text!(table_is_playing, plan),
            Some(plan) => text!(table_plays_next, plan),
            None if self.is_host => text!(you_choose_game),
            None => text!(host_chooses_game, host = self.host),
        }
    }
}

impl TablePlayer {
    pub(crate) fn doing(&self) -> Text {
        match self.status {
            TableStatus::Playing => text!(outcome_playing),
            TableStatus::Next => text!(plays_next),
            TableStatus::Waiting => Text::EMPTY,
            TableStatus::Busy => text!(in_another_game),
            TableStatus::Offline => text!(offline),
        }
    }
}

impl Serialize for TableView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            code: GatheringId,
            listed: bool,
            host: &'a str,
            #[serde(flatten)]
            plan: PlanJson<'a>,
            r#match: Option<MatchId>,
            games: u32,
            players: &'a [TablePlayer],
            last_match: Option<MatchId>,
            can_start: bool,
            name: Text,
            message: Text,
        }
        Json {
            code: self.id,
            listed: self.is_listed,
            host: &self.host,
            plan: PlanJson::of(self.plan.as_ref()),
            r#match: self.game,
            games: self.games_played,
            players: &self.players,
            last_match: self.last_game,
            can_start: self.can_start(),
            name: self.title(),
            message: self.situation(),
        }
        .serialize(serializer)
    }
}
