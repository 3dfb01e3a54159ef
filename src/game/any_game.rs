//! A [`Kit`] without its types, for code that serves every game.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{
    Export, Hint, Info, Kit, Note, Position, Refusal, Remark, Rules, Search, Solvers, Variant,
};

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
    fn solves(
        &self,
        position: &dyn Position,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal>;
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

    fn solves(
        &self,
        position: &dyn Position,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        self.attempt(typed(position)?, solver, solvers, search)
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
