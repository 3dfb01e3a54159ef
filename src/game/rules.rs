//! The traits for boards and moves, against which undo, saving and racing are written once.

use std::any::Any;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::{Refusal, Ruling, Side};
use crate::grid::Pos;
use crate::text::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// A puzzle in progress.
    Open,
    Solved,
    Failed,
    /// A duel in progress.
    Turn(Side),
    Won(Side),
    Drawn,
}

impl Status {
    pub(crate) fn is_over(self) -> bool {
        !matches!(self, Self::Open | Self::Turn(_))
    }
}

/// How much of a board is filled in. Rivals see it, so it must not say what is correct.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) done: usize,
    pub(crate) total: usize,
}

impl Progress {
    pub(crate) fn percent(self) -> usize {
        self.done * 100 / self.total.max(1)
    }
}

/// A figure shown beside the board.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stat {
    /// The name of its JSON field.
    pub(crate) key: &'static str,
    pub(crate) label: Text,
    pub(crate) value: f64,
    /// JSON gives it as a whole number.
    pub(crate) is_count: bool,
    /// Empty for one that only JSON gives.
    pub(crate) text: String,
}

/// A list of things that are written on a board.
pub(crate) struct Annotation {
    /// The name of its JSON field.
    pub(crate) key: &'static str,
    /// Empty for one that only JSON gives.
    pub(crate) label: Text,
    pub(crate) entries: Vec<String>,
}

impl Stat {
    pub(crate) fn count(key: &'static str, label: Text, value: impl TryInto<i32>) -> Self {
        let value = value.try_into().unwrap_or(i32::MAX);
        Self { key, label, value: value.into(), is_count: true, text: value.to_string() }
    }
}

/// One game's move. Its text is both the line command and what the log stores, so it may never change.
pub(crate) trait GameMove: FromStr<Err = Refusal> + Display {
    /// Whether it lets the server think for the player, which races forbid.
    fn is_assistance(&self) -> bool {
        false
    }
}

/// A well-formed move of any game, in the one spelling that the log stores.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct AnyMove {
    text: String,
    is_assistance: bool,
}

impl AnyMove {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_assistance(&self) -> bool {
        self.is_assistance
    }

    pub(crate) fn typed<M: GameMove>(&self) -> Result<M, Refusal> {
        self.text.parse()
    }
}

impl<M: GameMove> From<M> for AnyMove {
    fn from(chosen: M) -> Self {
        Self { text: chosen.to_string(), is_assistance: chosen.is_assistance() }
    }
}

/// One board in play.
pub(crate) trait Rules: Clone + Send + Sync + 'static {
    type Move: GameMove;

    /// Plays a move. After a refusal the board is thrown away, so it may be half changed.
    fn play(&mut self, chosen: &Self::Move) -> Result<(), Refusal>;

    fn status(&self) -> Status;

    /// The board as its player sees it, one string a row.
    fn rows(&self) -> Vec<String>;

    fn progress(&self) -> Progress;

    /// The figures to show after `elapsed` of play.
    fn stats(&self, _elapsed: Duration) -> Vec<Stat> {
        Vec::new()
    }

    /// What else the player has written on the board, as named lists of lines.
    fn annotations(&self) -> Vec<Annotation> {
        Vec::new()
    }

    /// Named grids in the shape of [`Self::rows`], with more that a program needs to draw the board.
    fn layers(&self) -> Vec<(&'static str, Vec<String>)> {
        Vec::new()
    }

    /// In the same shape, a `.` wherever the player has been.
    fn trail(&self) -> Vec<String> {
        Vec::new()
    }

    /// How it is won, if not as all its game's boards are.
    fn goal(&self) -> Option<Text> {
        None
    }

    /// The lines between its cells, if they are not those of all its game's boards.
    fn ruling(&self) -> Option<&Ruling> {
        None
    }

    /// The spelling of a move that is stored, where this board allows several.
    fn canonical(&self, chosen: Self::Move) -> Self::Move {
        chosen
    }

    /// Whether the players of a duel have changed sides since the start.
    fn is_swapped(&self) -> bool {
        false
    }

    /// What the player to move is asked to do, where that is more than to make a move.
    fn prompt(&self) -> Option<Text> {
        None
    }

    /// The empty cells that may not be played now, under rules that have such cells.
    fn forbidden(&self) -> Option<Vec<Pos>> {
        None
    }

    /// Something wrong that the player should hear of at once.
    fn warning(&self) -> Option<Text> {
        None
    }

    /// Whether there is nothing to study yet, so that the timer waits for the first move.
    fn is_blank(&self) -> bool {
        false
    }

    /// Whether this board was hard enough for a win to count as a record.
    fn counts_for_record(&self) -> bool {
        true
    }

    /// While a player types in a board of their own: the option word that would play it.
    fn draft(&self) -> Option<String> {
        None
    }

    /// All that a player relies on in making a move. On a shared board, a move is not applied if
    /// somebody else has just changed this.
    fn footprint(&self, _chosen: &Self::Move) -> Vec<u8> {
        Vec::new()
    }
}

/// [`Rules`] without the types, for code that serves every game.
pub(crate) trait AnyBoard: Any + Send + Sync {
    /// The board after some moves, each as the log stores it.
    fn after_all(
        &self,
        texts: &mut dyn Iterator<Item = &str>,
    ) -> Result<Arc<dyn AnyBoard>, Refusal>;
    fn status(&self) -> Status;
    fn rows(&self) -> Vec<String>;
    fn progress(&self) -> Progress;
    fn stats(&self, elapsed: Duration) -> Vec<Stat>;
    fn annotations(&self) -> Vec<Annotation>;
    fn layers(&self) -> Vec<(&'static str, Vec<String>)>;
    fn trail(&self) -> Vec<String>;
    fn goal(&self) -> Option<Text>;
    fn ruling(&self) -> Option<&Ruling>;
    fn canonical(&self, chosen: &AnyMove) -> AnyMove;
    fn is_swapped(&self) -> bool;
    fn prompt(&self) -> Option<Text>;
    fn forbidden(&self) -> Option<Vec<Pos>>;
    fn warning(&self) -> Option<Text>;
    fn is_blank(&self) -> bool;
    fn counts_for_record(&self) -> bool;
    fn draft(&self) -> Option<String>;
    fn footprint(&self, chosen: &AnyMove) -> Vec<u8>;
}

impl dyn AnyBoard {
    /// The board after one move, as the log stores it.
    pub(crate) fn after(&self, text: &str) -> Result<Arc<dyn AnyBoard>, Refusal> {
        self.after_all(&mut std::iter::once(text))
    }

    pub(crate) fn rules<R: Rules>(&self) -> Option<&R> {
        (self as &dyn Any).downcast_ref()
    }
}

impl<R: Rules> AnyBoard for R {
    fn after_all(
        &self,
        texts: &mut dyn Iterator<Item = &str>,
    ) -> Result<Arc<dyn AnyBoard>, Refusal> {
        let mut next = self.clone();
        for text in texts {
            next.play(&text.parse()?)?;
        }
        Ok(Arc::new(next))
    }

    fn status(&self) -> Status {
        Rules::status(self)
    }

    fn rows(&self) -> Vec<String> {
        Rules::rows(self)
    }

    fn progress(&self) -> Progress {
        Rules::progress(self)
    }

    fn stats(&self, elapsed: Duration) -> Vec<Stat> {
        Rules::stats(self, elapsed)
    }

    fn annotations(&self) -> Vec<Annotation> {
        Rules::annotations(self)
    }

    fn layers(&self) -> Vec<(&'static str, Vec<String>)> {
        Rules::layers(self)
    }

    fn trail(&self) -> Vec<String> {
        Rules::trail(self)
    }

    fn goal(&self) -> Option<Text> {
        Rules::goal(self)
    }

    fn ruling(&self) -> Option<&Ruling> {
        Rules::ruling(self)
    }

    fn canonical(&self, chosen: &AnyMove) -> AnyMove {
        chosen.typed().map_or_else(|_| chosen.clone(), |typed| Rules::canonical(self, typed).into())
    }

    fn is_swapped(&self) -> bool {
        Rules::is_swapped(self)
    }

    fn prompt(&self) -> Option<Text> {
        Rules::prompt(self)
    }

    fn forbidden(&self) -> Option<Vec<Pos>> {
        Rules::forbidden(self)
    }

    fn warning(&self) -> Option<Text> {
        Rules::warning(self)
    }

    fn is_blank(&self) -> bool {
        Rules::is_blank(self)
    }

    fn counts_for_record(&self) -> bool {
        Rules::counts_for_record(self)
    }

    fn draft(&self) -> Option<String> {
        Rules::draft(self)
    }

    fn footprint(&self, chosen: &AnyMove) -> Vec<u8> {
        chosen.typed().map_or(Vec::new(), |chosen| Rules::footprint(self, &chosen))
    }
}
