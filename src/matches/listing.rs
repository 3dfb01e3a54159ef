//! The summary of a match that lists show, stored beside its log so that a list reads no logs.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Day, Ending, Match, MatchId, Mode, Outcome, PlayerId, Time};
use crate::game::{self, Kind};
use crate::text::{minutes, ordinal};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) id: MatchId,
    pub(crate) game: String,
    pub(crate) label: String,
    pub(crate) mode: Mode,
    pub(crate) day: Option<Day>,
    pub(crate) created: Time,
    /// `None` is the computer.
    pub(crate) seats: Vec<Option<PlayerId>>,
    pub(crate) ending: Option<Ending>,
    pub(crate) rating_changes: Vec<i32>,
    moves: usize,
    percent: usize,
    elapsed_ms: u64,
    /// Each seat's name, looked up when the list is read.
    #[serde(skip)]
    pub(crate) names: Vec<Arc<str>>,
}

impl Match {
    pub(crate) fn listing(&self) -> Listing {
        Listing {
            id: self.id,
            game: self.header.game.clone(),
            label: self.header.variant.label.clone(),
            mode: self.header.mode.clone(),
            day: self.header.origin.day(),
            created: self.created,
            seats: self.seats.iter().map(|seat| seat.entrant.player).collect(),
            ending: self.ending().cloned(),
            rating_changes: self.seats.iter().filter_map(|seat| seat.rating_change).collect(),
            moves: self.histories[0].len(),
            percent: self.progress(0),
            elapsed_ms: self.times.elapsed.as_millis() as u64,
            names: (0..self.seats.len()).map(|seat| self.name(seat)).collect(),
        }
    }
}

impl Listing {
    /// Such as `Sudoku, hard`.
    pub(crate) fn title(&self) -> String {
        let title = game::find(&self.game).map_or(self.game.as_str(), |game| game.info().title);
        format!("{title}, {}", if self.day.is_some() { "daily" } else { &self.label })
    }

    /// Whether nothing is lost, and nobody let down, if it is aborted.
    pub(crate) fn is_untouched(&self) -> bool {
        self.moves == 0 && self.day.is_none() && self.mode.terms().is_none()
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|&seat| seat == Some(player))
    }

    /// Who plays, leaving out `reader`: `ann v bo`, or to ann `v bo`.
    pub(crate) fn players(&self, reader: PlayerId) -> String {
        let own = self.seat_of(reader);
        let others = self.names.iter().enumerate().filter(|&(seat, _)| Some(seat) != own);
        let others: Vec<&str> = others.map(|(_, name)| &**name).collect();
        match own {
            Some(_) if !others.is_empty() => format!("v {}", others.join(", ")),
            _ => others.join(" v "),
        }
    }

    pub(crate) fn outcome(&self, reader: PlayerId) -> Outcome {
        self.ending.as_ref().map_or(Outcome::Playing, |ending| {
            Outcome::of(ending, self.seat_of(reader).unwrap_or(0))
        })
    }

    /// How far it has come, or how it ended for `reader`.
    pub(crate) fn standing(&self, reader: PlayerId) -> String {
        let is_duel = game::find(&self.game).is_ok_and(|game| game.info().kind == Kind::Duel);
        let (seat, time) =
            (self.seat_of(reader).unwrap_or(0), minutes(Duration::from_millis(self.elapsed_ms)));
        let change =
            self.rating_changes.get(seat).map_or(String::new(), |change| format!(" {change:+}"));
        match (&self.ending, self.outcome(reader)) {
            (None, _) if is_duel && self.seats.get(self.moves % 2) == Some(&Some(reader)) => {
                "your move".into()
            }
            (None, _) if is_duel => format!("move {}", self.moves + 1),
            (None, _) if self.mode == Mode::Solo => format!("{time}, {}%", self.percent),
            (None, _) => "racing".into(),
            (Some(_), Outcome::Won) if self.mode == Mode::Solo => format!("won in {time}"),
            (Some(ending), Outcome::Lost) if ending.places.len() > 2 => {
                format!("{}{change}", ordinal(ending.places[seat]))
            }
            (Some(_), outcome) => format!("{}{change}", outcome.word()),
        }
    }
}
