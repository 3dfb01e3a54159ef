//! A tournament and its standings, as one viewer sees them.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::gatherings::{ListedGathering, countdown};
use super::stats::in_words;
use crate::gatherings::{FixtureState, Gathering, GatheringStage, Standing, Tournament};
use crate::matches::{GatheringId, MatchId, PlayerId, Time};
use crate::progress::Results;
use crate::text::{Separator, Text, ToText, text};

pub(crate) const STANDINGS_PER_PAGE: usize = 50;

#[derive(Serialize)]
pub(crate) struct TournamentView {
    #[serde(flatten)]
    pub(crate) listed: ListedGathering,
    #[serde(rename = "private")]
    pub(crate) is_private: bool,
    #[serde(rename = "bots")]
    pub(crate) allows_bots: bool,
    /// When an arena ends, and a league takes no more entries.
    #[serde(rename = "ends_ms")]
    pub(crate) ends: Time,
    pub(crate) games: u32,
    /// From 1.
    pub(crate) page: usize,
    pub(crate) pages: usize,
    pub(crate) standings: Vec<StandingView>,
    pub(crate) you: Option<StandingView>,
    /// A league's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) fixtures: Vec<FixtureView>,
    #[serde(skip)]
    pub(crate) is_arena: bool,
    /// Whether the viewer is its host, or an operator.
    pub(crate) can_manage: bool,
}

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct StandingView {
    pub(crate) place: usize,
    pub(crate) name: Arc<str>,
    pub(crate) points: f64,
    pub(crate) tie_break: f64,
    #[serde(flatten)]
    pub(crate) results: Results,
    #[serde(rename = "bot")]
    pub(crate) is_bot: bool,
    /// Their next game counts double.
    #[serde(rename = "streak")]
    pub(crate) is_on_streak: bool,
    #[serde(rename = "withdrawn")]
    pub(crate) has_withdrawn: bool,
    /// The game that they are in.
    pub(crate) r#match: Option<MatchId>,
}

#[derive(Serialize)]
pub(crate) struct FixtureView {
    pub(crate) round: Option<usize>,
    /// The first moves first.
    pub(crate) players: [Arc<str>; 2],
    pub(crate) r#match: Option<MatchId>,
    pub(crate) points: Option<[f64; 2]>,
}

impl StandingView {
    pub(crate) fn new(
        gathering: &Gathering,
        tournament: &Tournament,
        standing: &Standing,
        name: Arc<str>,
    ) -> Self {
        let entry = &tournament.entries[standing.entry];
        Self {
            place: standing.place,
            name,
            points: tournament.score(entry),
            tie_break: standing.tie_break,
            results: entry.results,
            is_bot: entry.entrant.bot,
            is_on_streak: tournament.is_on_streak(entry) && !gathering.is_closed(),
            has_withdrawn: entry.withdrawn.is_some(),
            r#match: entry.playing.filter(|_| !gathering.is_closed()),
        }
    }

    pub(crate) fn label(&self) -> Text {
        if self.is_bot { text!(bot_called, name = self.name) } else { self.name.to_text() }
    }

    pub(crate) fn record(&self) -> Text {
        (self.results.played() > 0).then(|| in_words(self.results)).to_text()
    }

    pub(crate) fn remark(&self) -> Text {
        match self {
            Self { r#match: Some(_), .. } => text!(outcome_playing),
            Self { has_withdrawn: true, .. } => text!(withdrawn),
            Self { is_on_streak: true, .. } => text!(on_a_streak),
            _ => Text::EMPTY,
        }
    }
}

impl FixtureView {
    pub(crate) fn text(&self) -> Text {
        text!(versus, one = self.players[0], other = self.players[1])
    }

    pub(crate) fn result(&self) -> Text {
        match self.points {
            Some([one, other]) => format!("{one}-{other}").into(),
            None => self.r#match.map(|_| text!(outcome_playing)).to_text(),
        }
    }
}

/// A player's own part in a tournament, when that has changed.
#[derive(Clone, Serialize)]
pub(crate) struct OwnStanding {
    pub(crate) tournament: GatheringId,
    pub(crate) entrants: usize,
    #[serde(flatten)]
    pub(crate) standing: StandingView,
}

impl OwnStanding {
    pub(crate) fn sentence(&self) -> Text {
        let StandingView { place, points, .. } = self.standing;
        text!(your_standing, place = text!(place, n = place), entrants = self.entrants, points)
    }
}

impl TournamentView {
    /// `rows` are places in the standings, and `name` must know their players and the viewer.
    pub(crate) fn new(
        gathering: &Gathering,
        listed: ListedGathering,
        rows: Range<usize>,
        viewer: PlayerId,
        name: impl Fn(PlayerId) -> Arc<str>,
    ) -> Option<Self> {
        let tournament = gathering.tournament()?;
        let (standings, player) =
            (tournament.standings(), |entry: usize| tournament.entries[entry].player);
        let view = |standing: &Standing| {
            StandingView::new(gathering, tournament, standing, name(player(standing.entry)))
        };
        let fixtures = tournament.fixtures.iter().map(|fixture| {
            let (id, points) = match fixture.state {
                FixtureState::Waiting => (None, None),
                FixtureState::Playing(id) => (Some(id), None),
                FixtureState::Done { id, half_points } => {
                    (id, Some(half_points.map(|half| f64::from(half) / 2.0)))
                }
            };
            FixtureView {
                round: fixture.round,
                players: fixture.entries.map(|entry| name(player(entry))),
                r#match: id,
                points,
            }
        });
        Some(Self {
            listed,
            is_private: !gathering.is_listed,
            allows_bots: tournament.charter.allows_bots,
            ends: tournament.ends(),
            games: gathering.games_scored,
            page: 1 + rows.start / STANDINGS_PER_PAGE,
            pages: standings.len().div_ceil(STANDINGS_PER_PAGE).max(1),
            standings: standings[rows].iter().map(view).collect(),
            you: standings.iter().find(|own| player(own.entry) == viewer).map(view),
            fixtures: fixtures.collect(),
            is_arena: tournament.is_arena(),
            can_manage: gathering.host == viewer,
        })
    }

    pub(crate) fn id(&self) -> GatheringId {
        self.listed.id()
    }

    pub(crate) fn stage(&self) -> GatheringStage {
        self.listed.summary.stage
    }

    pub(crate) fn is_open(&self) -> bool {
        matches!(self.stage(), GatheringStage::Waiting | GatheringStage::Running)
    }

    pub(crate) fn is_taking_part(&self) -> bool {
        self.is_open() && self.you.as_ref().is_some_and(|own| !own.has_withdrawn)
    }

    /// What a menu should offer. The hall decides again when it is asked.
    pub(crate) fn can_join(&self, now: Time) -> bool {
        self.is_open()
            && now < self.ends
            && self.you.as_ref().is_none_or(|own| own.has_withdrawn && self.is_arena)
    }

    /// Such as `arena · Gomoku, 15x15 freestyle, casual 3+2 · private`.
    pub(crate) fn description(&self) -> Text {
        let summary = &self.listed.summary;
        Separator::Dot.join([
            summary.kind.to_text(),
            summary.plan.to_text(),
            self.is_private.then_some(text!(private)).to_text(),
            self.allows_bots.then_some(text!(bots_welcome)).to_text(),
        ])
    }

    /// The time that its status counts down to.
    pub(crate) fn next_time(&self) -> Option<Time> {
        match self.stage() {
            GatheringStage::Waiting => self.listed.summary.starts,
            GatheringStage::Running if self.is_arena => Some(self.ends),
            _ => None,
        }
    }

    pub(crate) fn status(&self, now: Time) -> Text {
        let (players, games) = (self.listed.players(), text!(count_game, n = self.games));
        Separator::Comma.join(
            match (self.stage(), self.next_time().map(|time| countdown(time, now))) {
                (GatheringStage::Waiting, Some(time)) => {
                    [text!(starts_in, time), players, Text::EMPTY]
                }
                (_, Some(time)) => [text!(ends_in, time), players, games],
                (GatheringStage::Running, None) => [text!(stage_running), players, games],
                (GatheringStage::Cancelled, None) => [text!(stage_cancelled), players, games],
                _ => [text!(stage_finished), players, games],
            },
        )
    }

    /// The first three, once it has finished.
    pub(crate) fn podium(&self) -> &[StandingView] {
        let has_winner = self.listed.winner.is_some() && self.page == 1;
        &self.standings[..if has_winner { self.standings.len().min(3) } else { 0 }]
    }

    /// No name has a comma or a quote, or begins with a sign that a spreadsheet would compute with.
    pub(crate) fn csv(&self) -> String {
        let row = |own: &StandingView| {
            let StandingView {
                place,
                name,
                points,
                tie_break,
                results: Results { won, drawn, lost },
                is_bot,
                ..
            } = own;
            format!(
                "{place},{name},{points},{tie_break},{},{won},{drawn},{lost},{is_bot}\n",
                own.results.played()
            )
        };
        self.standings
            .iter()
            .map(row)
            .fold("place,name,points,tie_break,games,won,drawn,lost,bot\n".into(), |csv, row| {
                csv + &row
            })
    }
}
