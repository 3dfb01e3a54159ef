//! The trait that every game implements.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::solvers::unknown_solver;
use super::{
    AnyMove, GameOption, Hint, Info, Note, PacedMove, Refusal, Remark, Rules, Search, Solvers,
    Status, Theme, Tone, Variant, refusal, refuse,
};
use crate::text::{Text, text};

/// The one solver of a game that has none of its own: it plays the hints.
const HINT_SOLVER: &str = "hints";

/// How long a person takes over a move that a hint would give, if the game does not know better.
const HINT_SECONDS: f64 = 2.0;

/// A board as `gridhall generate` prints it.
pub(crate) struct Export {
    pub(crate) text: String,
    pub(crate) json: String,
}

impl Export {
    pub(super) fn new(text: String, json: &impl Serialize) -> Result<Self, Refusal> {
        let json = serde_json::to_string(json)
            .map_err(|error| refusal!(unwritable_board, error = error.to_string()))?;
        Ok(Self { text, json })
    }

    pub(super) fn of_rows(board: Vec<String>) -> Result<Self, Refusal> {
        #[derive(Serialize)]
        struct Json {
            board: Vec<String>,
        }
        Self::new(board.join("\n"), &Json { board })
    }
}

/// How `gridhall arena` plays a game unless it is told otherwise.
#[derive(Default)]
pub(crate) struct TrialDefaults {
    /// Option words that come before the user's.
    pub(crate) options: &'static str,
    pub(crate) default_solver_only: bool,
}

/// A game's options, boards, hints and solvers. It joins the table by a line in `each_game!`.
pub(crate) trait Game: Sync + 'static {
    type Options;
    /// A board as the database keeps it. Every later release must go on reading it.
    type Saved: Serialize + DeserializeOwned;
    type Rules: Rules;

    fn info(&self) -> &Info;

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Self::Options, Variant), Refusal>;

    /// Refuses a board that can be generated, but is too large to play.
    fn check_playable(&self, _options: &Self::Options) -> Result<(), Refusal> {
        Ok(())
    }

    /// The option words that the screens propose for a rated game.
    fn rated_options(&self) -> &'static [&'static str] {
        &[]
    }

    /// The oldest version of the rules that can replay a match with these options.
    fn rules_version(&self, _options: &Self::Options) -> u32 {
        1
    }

    /// Whether a duel's board is drawn at random, so that each player should have each side of it.
    fn is_played_in_pairs(&self, _options: &Self::Options) -> bool {
        false
    }

    /// Makes a board. If `is_shared`, several people will play it and must start alike.
    fn generate(
        &self,
        options: Self::Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Self::Saved, Refusal>;

    fn load(&self, saved: Self::Saved) -> Result<Self::Rules, Refusal>;

    fn export(&self, saved: Self::Saved) -> Result<Export, Refusal> {
        Export::of_rows(self.load(saved)?.rows())
    }

    fn hint(
        &self,
        board: &Self::Rules,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Hint, Refusal>;

    /// Adds its standard solvers to the table, with [`Solvers::register`].
    fn register_solvers(&self, _solvers: &mut Solvers) {}

    /// The name and summary of each of its solvers. By default there is one, which plays the hints.
    fn solvers(&self, _solvers: &Solvers) -> Vec<(String, Text)> {
        vec![(HINT_SOLVER.into(), text!(solver_hints))]
    }

    /// Refuses a solver that does not exist, or cannot play with these options.
    fn check_solver(
        &self,
        _options: &Self::Options,
        solver: &str,
        solvers: &Solvers,
    ) -> Result<(), Refusal> {
        let names: Vec<String> = self.solvers(solvers).into_iter().map(|(name, _)| name).collect();
        if !names.iter().any(|name| name == solver) {
            return Err(unknown_solver(solver, names));
        }
        Ok(())
    }

    /// Whether the screens offer this solver to be watched, and the arena enters it unasked.
    fn is_featured(&self, _solver: &str) -> bool {
        true
    }

    /// Runs a solver for a player to watch, and returns the closing note.
    fn demonstrate(
        &self,
        board: &Self::Rules,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let is_solved = follow_hints(self, board.clone(), solver, solvers, search)?;
        Ok(Note::of(if is_solved { text!(moves_solve_it) } else { text!(moves_do_not_solve_it) }))
    }

    /// Whether a solver finishes a puzzle, for the arena.
    fn solves(
        &self,
        board: &Self::Rules,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        follow_hints(self, board.clone(), solver, solvers, search)
    }

    fn trial_defaults(&self) -> TrialDefaults {
        TrialDefaults::default()
    }

    /// Whether several people can play one board at once. Its rules must then give footprints.
    fn can_be_shared(&self) -> bool {
        false
    }

    /// Ranks an unfinished board when a race's time runs out. Higher is better.
    fn race_score(&self, board: &Self::Rules) -> i64 {
        board.progress().done as i64
    }

    /// An overlay with the odds of every cell.
    fn odds(
        &self,
        _board: &Self::Rules,
        _solvers: &Solvers,
        _search: &mut Search,
    ) -> Result<Note, Refusal> {
        refuse!(no_odds, game = self.info().title)
    }

    /// Whether the computer's move at this level, or with no level a hint, surely takes only a few
    /// milliseconds. Such a search never waits for others.
    fn is_short_search(&self, _board: &Self::Rules, _level: Option<&str>) -> bool {
        false
    }

    /// The computer's move in a duel.
    fn computer_move(
        &self,
        _board: &Self::Rules,
        _level: &str,
        _solvers: &Solvers,
        _search: &mut Search,
    ) -> Result<AnyMove, Refusal> {
        refuse!(computer_does_not_play, game = self.info().name)
    }

    /// Its lessons, easiest first. Practice draws on them too.
    fn themes(&self) -> &'static [Theme] {
        &[]
    }

    /// How a practised person would play a puzzle, for the computer's races. By default, the hints.
    fn human_solve(
        &self,
        board: &Self::Rules,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<PacedMove>, Refusal> {
        let (mut board, mut moves) = (board.clone(), Vec::new());
        while !board.status().is_over() {
            search.tick_slowly()?;
            let chosen = self.hint(&board, solvers, search)?.best;
            board.play(&chosen.typed()?)?;
            moves.push(PacedMove { chosen, seconds: HINT_SECONDS });
        }
        Ok(moves)
    }

    /// Whether the computer never loses on the standard board at this level, so that a draw is enough.
    fn is_unbeatable(&self, _level: &str) -> bool {
        false
    }

    /// Reviews a finished game.
    fn review(
        &self,
        _start: &Self::Rules,
        _moves: &[PacedMove],
        _solvers: &Solvers,
        _search: &mut Search,
    ) -> Result<Vec<Remark>, Refusal> {
        Ok(Vec::new())
    }
}

/// Plays hints to the end, and returns whether they solve the board. Each step shows its move's number.
fn follow_hints<G: Game + ?Sized>(
    game: &G,
    mut board: G::Rules,
    solver: &str,
    solvers: &Solvers,
    search: &mut Search,
) -> Result<bool, Refusal> {
    if solver != HINT_SOLVER {
        return Err(unknown_solver(solver, [HINT_SOLVER]));
    }
    let mut played = 0;
    while !board.status().is_over() {
        search.tick()?;
        let Hint { best, action, cell, .. } =
            game.hint(&board, solvers, &mut search.part(u64::MAX))?;
        board.play(&best.typed()?)?;
        played += 1;
        search.show(|| {
            cell.into_iter()
                .fold(Note::of(action.text), |note, pos| note.label(Tone::Good, pos, played))
        });
    }
    Ok(board.status() == Status::Solved)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::sudoku::Sudokus;

    #[test]
    fn hints_can_stand_in_for_a_solver() {
        let (solvers, mut search) = (Solvers::standard(), Search::new().watched());
        let puzzle =
            Sudokus.generate(Sudokus.options(&[]).unwrap().0, false, &mut Search::new()).unwrap();
        let sheet = Sudokus.load(puzzle).unwrap();
        assert!(follow_hints(&Sudokus, sheet.clone(), "nonsense", &solvers, &mut search).is_err());
        assert_eq!(
            follow_hints(&Sudokus, sheet.clone(), HINT_SOLVER, &solvers, &mut search),
            Ok(true)
        );
        assert_eq!(search.into_steps().len(), sheet.grid().holding(0).positions().count());
    }
}
