//! A [`Game`] without its types, for code that serves every game.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{
    AnyBoard, AnyMove, Export, Game, GameOption, Hint, Info, Note, PacedMove, Refusal, Remark,
    Rules, Search, Solvers, Theme, TrialDefaults, Variant, refusal,
};
use crate::text::Text;

pub(crate) trait AnyGame: Sync {
    fn info(&self) -> &Info;
    fn variant(&self, options: &[GameOption<'_>]) -> Result<Variant, Refusal>;
    fn rated_options(&self) -> &'static [&'static str];
    fn rules_version(&self, variant: &Variant) -> u32;
    fn is_played_in_pairs(&self, variant: &Variant) -> bool;
    /// Makes a board from the seed of `search`.
    fn generate(
        &self,
        variant: &Variant,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Value, Refusal>;
    fn load(&self, saved: &Value) -> Result<Arc<dyn AnyBoard>, Refusal>;
    /// Reads a typed move, legal or not.
    fn parse_move(&self, text: &str) -> Result<AnyMove, Refusal>;
    /// Makes a board for `gridhall generate`.
    fn export(&self, options: &[GameOption<'_>], search: &mut Search) -> Result<Export, Refusal>;
    fn register_solvers(&self, solvers: &mut Solvers);
    fn solvers(&self, solvers: &Solvers) -> Vec<(String, Text)>;
    fn check_solver(
        &self,
        variant: &Variant,
        solver: &str,
        solvers: &Solvers,
    ) -> Result<(), Refusal>;
    fn trial_defaults(&self) -> TrialDefaults;
    fn themes(&self) -> &'static [Theme];
    fn human_solve(
        &self,
        board: &dyn AnyBoard,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<PacedMove>, Refusal>;
    fn is_unbeatable(&self, level: &str) -> bool;
    fn is_featured(&self, solver: &str) -> bool;
    fn can_be_shared(&self) -> bool;
    fn race_score(&self, board: &dyn AnyBoard) -> i64;
    fn hint(
        &self,
        board: &dyn AnyBoard,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Hint, Refusal>;
    fn demonstrate(
        &self,
        board: &dyn AnyBoard,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal>;
    fn solves(
        &self,
        board: &dyn AnyBoard,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal>;
    fn odds(
        &self,
        board: &dyn AnyBoard,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal>;
    fn is_short_search(&self, board: &dyn AnyBoard, level: Option<&str>) -> bool;
    fn computer_move(
        &self,
        board: &dyn AnyBoard,
        level: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<AnyMove, Refusal>;
    fn review(
        &self,
        start: &dyn AnyBoard,
        moves: &[PacedMove],
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<Remark>, Refusal>;
}

impl std::fmt::Debug for dyn AnyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.info().name)
    }
}

pub(super) fn typed<R: Rules>(board: &dyn AnyBoard) -> Result<&R, Refusal> {
    board.rules().ok_or_else(|| refusal!(board_of_another_game))
}

fn unreadable(error: serde_json::Error) -> Refusal {
    refusal!(unreadable_board, error = error.to_string())
}

impl<G: Game> AnyGame for G {
    fn info(&self) -> &Info {
        Game::info(self)
    }

    fn variant(&self, options: &[GameOption<'_>]) -> Result<Variant, Refusal> {
        let (options, variant) = self.options(options)?;
        self.check_playable(&options).map(|()| variant)
    }

    fn rated_options(&self) -> &'static [&'static str] {
        Game::rated_options(self)
    }

    fn rules_version(&self, variant: &Variant) -> u32 {
        let options = self.options(&GameOption::words(&variant.words));
        options.map_or(1, |(options, _)| Game::rules_version(self, &options))
    }

    fn is_played_in_pairs(&self, variant: &Variant) -> bool {
        let options = self.options(&GameOption::words(&variant.words));
        options.is_ok_and(|(options, _)| Game::is_played_in_pairs(self, &options))
    }

    fn generate(
        &self,
        variant: &Variant,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Value, Refusal> {
        let (options, _) = self.options(&GameOption::words(&variant.words))?;
        serde_json::to_value(Game::generate(self, options, is_shared, search)?).map_err(unreadable)
    }

    fn load(&self, saved: &Value) -> Result<Arc<dyn AnyBoard>, Refusal> {
        Ok(Arc::new(Game::load(self, G::Saved::deserialize(saved).map_err(unreadable)?)?))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, Refusal> {
        Ok(text.to_lowercase().parse::<<G::Rules as Rules>::Move>()?.into())
    }

    fn export(&self, options: &[GameOption<'_>], search: &mut Search) -> Result<Export, Refusal> {
        Game::export(self, Game::generate(self, self.options(options)?.0, true, search)?)
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        Game::register_solvers(self, solvers);
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, Text)> {
        Game::solvers(self, solvers)
    }

    fn check_solver(
        &self,
        variant: &Variant,
        solver: &str,
        solvers: &Solvers,
    ) -> Result<(), Refusal> {
        let (options, _) = self.options(&GameOption::words(&variant.words))?;
        Game::check_solver(self, &options, solver, solvers)
    }

    fn trial_defaults(&self) -> TrialDefaults {
        Game::trial_defaults(self)
    }

    fn themes(&self) -> &'static [Theme] {
        Game::themes(self)
    }

    fn human_solve(
        &self,
        board: &dyn AnyBoard,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<PacedMove>, Refusal> {
        Game::human_solve(self, typed(board)?, solvers, search)
    }

    fn is_unbeatable(&self, level: &str) -> bool {
        Game::is_unbeatable(self, level)
    }

    fn is_featured(&self, solver: &str) -> bool {
        Game::is_featured(self, solver)
    }

    fn can_be_shared(&self) -> bool {
        Game::can_be_shared(self)
    }

    fn race_score(&self, board: &dyn AnyBoard) -> i64 {
        board.rules().map_or(0, |board| Game::race_score(self, board))
    }

    fn hint(
        &self,
        board: &dyn AnyBoard,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Hint, Refusal> {
        Game::hint(self, typed(board)?, solvers, search)
    }

    fn demonstrate(
        &self,
        board: &dyn AnyBoard,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        Game::demonstrate(self, typed(board)?, solver, solvers, search)
    }

    fn solves(
        &self,
        board: &dyn AnyBoard,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        Game::solves(self, typed(board)?, solver, solvers, search)
    }

    fn odds(
        &self,
        board: &dyn AnyBoard,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        Game::odds(self, typed(board)?, solvers, search)
    }

    fn is_short_search(&self, board: &dyn AnyBoard, level: Option<&str>) -> bool {
        typed(board).is_ok_and(|board| Game::is_short_search(self, board, level))
    }

    fn computer_move(
        &self,
        board: &dyn AnyBoard,
        level: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<AnyMove, Refusal> {
        Game::computer_move(self, typed(board)?, level, solvers, search)
    }

    fn review(
        &self,
        start: &dyn AnyBoard,
        moves: &[PacedMove],
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<Remark>, Refusal> {
        Game::review(self, typed(start)?, moves, solvers, search)
    }
}
