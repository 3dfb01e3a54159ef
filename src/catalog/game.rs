//! What a game supplies to be in the hall ([`Kit`]), and the same without its types ([`Game`]).

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Dial, Pick};
use crate::games::{Position, Refusal, Rules, refuse};
use crate::hints::{Hint, Remark};
use crate::prose::quoted;
use crate::solvers::{Note, Search, Solvers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One player a board: alone, or racing others.
    Puzzle,
    /// Two sides take turns.
    Duel,
}

/// How line mode prints a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Print {
    /// With row and column numbers.
    Labelled,
    /// The same, ruled into boxes of this many cells a side.
    Boxed(usize),
    /// Inside a wall, with no numbers, since no move names a cell.
    Walled,
}

pub(crate) struct Info {
    /// The word in commands and in the database, so it may never change.
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) title: &'static str,
    pub(crate) tagline: &'static str,
    pub(crate) kind: Kind,
    pub(crate) print: Print,
    pub(crate) goal: &'static str,
    /// Examples of moves in line mode, each with its meaning.
    pub(crate) moves: &'static [(&'static str, &'static str)],
    /// The options, as help and errors list them.
    pub(crate) options: &'static str,
    pub(crate) picks: &'static [Pick],
    pub(crate) dials: &'static [Dial],
    /// The options of the daily puzzle.
    pub(crate) daily: &'static str,
    /// The clock of a quick match.
    pub(crate) quick_clock: &'static str,
}

impl Info {
    pub(super) fn unknown_option(&self, word: &str) -> Refusal {
        Refusal::new(format!(
            "{} has no option {}. It takes: {}.",
            self.name,
            quoted(word),
            self.options
        ))
    }
}

/// A game's options, checked and spelt one way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Variant {
    /// Option words that give this variant again.
    pub(crate) words: String,
    /// The same for people.
    pub(crate) label: String,
    /// Whether it can be rated or set a record.
    pub(crate) is_standard: bool,
}

impl Variant {
    pub(super) fn new(words: String, is_standard: bool) -> Self {
        Self { label: words.clone(), words, is_standard }
    }
}

/// A board as `gridhall generate` prints it.
pub(crate) struct Export {
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl Export {
    pub(super) fn of_rows(rows: Vec<String>) -> Self {
        Self { text: rows.join("\n"), json: serde_json::json!({ "board": rows }) }
    }
}

/// The number in an option such as `k=5`, if `word` is that option.
pub(super) fn numbered(word: &str, key: &str) -> Option<Result<usize, Refusal>> {
    let value = word.strip_prefix(key)?.strip_prefix('=')?;
    Some(
        value.parse().map_err(|_| {
            Refusal::new(format!("{key}= takes a whole number, not {}.", quoted(value)))
        }),
    )
}

pub(crate) trait Kit: Sync + 'static {
    type Options;
    /// A board as the database keeps it. Every later release must go on reading it.
    type Saved: Serialize + DeserializeOwned;
    type Rules: Rules;

    fn about(&self) -> &Info;

    /// Reads option words, which are in lower case.
    fn options(&self, words: &[&str]) -> Result<(Self::Options, Variant), Refusal>;

    /// Refuses a board that can be generated, but is too large to play.
    fn check_playable(&self, _options: &Self::Options) -> Result<(), Refusal> {
        Ok(())
    }

    /// Makes a board. If `is_shared`, several people will play it and must start alike.
    fn generate(
        &self,
        options: Self::Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Self::Saved, Refusal>;

    fn set_up(&self, saved: Self::Saved) -> Result<Self::Rules, Refusal>;

    fn export(&self, saved: Self::Saved) -> Result<Export, Refusal> {
        Ok(Export::of_rows(self.set_up(saved)?.rows()))
    }

    /// The name and summary of each of its solvers.
    fn shelf(&self, solvers: &Solvers) -> Vec<(String, String)>;

    fn advise(
        &self,
        board: &Self::Rules,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Hint, Refusal>;

    /// Runs a solver for a player to watch, and returns the closing note.
    fn demonstrate(
        &self,
        board: &Self::Rules,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal>;

    /// How well an unfinished board stands when a race's time runs out.
    fn judge(&self, board: &Self::Rules) -> i64 {
        board.progress().done as i64
    }

    /// An overlay with the odds of every cell.
    fn weigh(
        &self,
        _board: &Self::Rules,
        _solvers: &Solvers,
        _search: &mut Search,
    ) -> Result<Note, Refusal> {
        refuse!("{} has no odds to show.", self.about().title)
    }

    /// The computer's move in a duel.
    fn answer(
        &self,
        _board: &Self::Rules,
        _level: &str,
        _solvers: &Solvers,
        _search: &mut Search,
    ) -> Result<String, Refusal> {
        refuse!("The computer does not play {}.", self.about().name)
    }

    /// Hindsight on a finished game, given its last boards. `first` is the number of the first.
    fn look_back(
        &self,
        _boards: &[&Self::Rules],
        _first: usize,
        _solvers: &Solvers,
        _search: &mut Search,
    ) -> Vec<Remark> {
        Vec::new()
    }
}

pub(crate) trait Game: Sync {
    fn info(&self) -> &Info;
    fn variant(&self, words: &[&str]) -> Result<Variant, Refusal>;
    /// Makes a board from the seed of `search`.
    fn deal(
        &self,
        variant: &Variant,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Value, Refusal>;
    fn load(&self, board: &Value) -> Result<Arc<dyn Position>, Refusal>;
    /// Makes a board for use outside the hall.
    fn printable(&self, words: &[&str], search: &mut Search) -> Result<Export, Refusal>;
    fn solvers(&self, solvers: &Solvers) -> Vec<(String, String)>;
    fn merit(&self, position: &dyn Position) -> i64;
    fn hint(
        &self,
        position: &dyn Position,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Hint, Refusal>;
    fn show(
        &self,
        position: &dyn Position,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal>;
    fn odds(
        &self,
        position: &dyn Position,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal>;
    fn reply(
        &self,
        position: &dyn Position,
        level: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<String, Refusal>;
    fn review(
        &self,
        positions: &[Arc<dyn Position>],
        first: usize,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Vec<Remark>;
}

impl std::fmt::Debug for dyn Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.info().name)
    }
}

fn typed<R: Rules>(position: &dyn Position) -> Result<&R, Refusal> {
    position.rules().ok_or_else(|| Refusal::new("That board belongs to another game."))
}

fn unreadable(error: serde_json::Error) -> Refusal {
    Refusal::new(format!("The stored board is unreadable: {error}."))
}

impl<K: Kit> Game for K {
    fn info(&self) -> &Info {
        self.about()
    }

    fn variant(&self, words: &[&str]) -> Result<Variant, Refusal> {
        let (options, variant) = self.options(words)?;
        self.check_playable(&options).map(|()| variant)
    }

    fn deal(
        &self,
        variant: &Variant,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Value, Refusal> {
        let (options, _) = self.options(&variant.words.split_whitespace().collect::<Vec<_>>())?;
        serde_json::to_value(self.generate(options, is_shared, search)?).map_err(unreadable)
    }

    fn load(&self, board: &Value) -> Result<Arc<dyn Position>, Refusal> {
        Ok(Arc::new(self.set_up(K::Saved::deserialize(board).map_err(unreadable)?)?))
    }

    fn printable(&self, words: &[&str], search: &mut Search) -> Result<Export, Refusal> {
        self.export(self.generate(self.options(words)?.0, true, search)?)
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, String)> {
        self.shelf(solvers)
    }

    fn merit(&self, position: &dyn Position) -> i64 {
        position.rules().map_or(0, |board| self.judge(board))
    }

    fn hint(
        &self,
        position: &dyn Position,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Hint, Refusal> {
        self.advise(typed(position)?, solvers, search)
    }

    fn show(
        &self,
        position: &dyn Position,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        self.demonstrate(typed(position)?, solver, solvers, search)
    }

    fn odds(
        &self,
        position: &dyn Position,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        self.weigh(typed(position)?, solvers, search)
    }

    fn reply(
        &self,
        position: &dyn Position,
        level: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<String, Refusal> {
        self.answer(typed(position)?, level, solvers, search)
    }

    fn review(
        &self,
        positions: &[Arc<dyn Position>],
        first: usize,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Vec<Remark> {
        let boards: Vec<&K::Rules> =
            positions.iter().filter_map(|position| position.rules()).collect();
        self.look_back(&boards, first, solvers, search)
    }
}
