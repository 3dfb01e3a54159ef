//! Tic-tac-toe and gomoku: one game under two names, with different defaults.

use super::options::{self, Opening, Options};
use super::solvers::{
    Value, balanced_opening, is_perfect_on_3x3, is_short_search, rating_of, swap2_move,
};
use super::themes::{THEMES, TICTACTOE_THEMES};
use super::{Board, Move, Rule, hints};
use crate::game::{
    AnyMove, Game, GameOption, Hint, Info, Kind, Note, PacedMove, Refusal, Remark, Rules, Search,
    Solvers, TextLayout, Theme, TimeControl, Tone, Variant,
};
use crate::grid::{Pos, Size};
use crate::text::{Text, text};

pub(crate) struct InARow {
    info: Info,
    standard: Size,
    /// Whether a variant names its rule even where it is the default.
    names_rule: bool,
}

const MOVES: &[(&str, Text)] = &[("2 2", text!(inarow_move))];
const GOMOKU_MOVES: &[(&str, Text)] = &[("2 2", text!(inarow_move)), ("h8", text!(gomoku_move))];

pub(crate) static TICTACTOE: InARow = InARow {
    standard: Size::new(3, 3),
    names_rule: false,
    info: Info {
        name: "tictactoe",
        aliases: &["tic-tac-toe", "ttt"],
        title: text!(tictactoe),
        tagline: text!(tictactoe_tagline),
        kind: Kind::Duel,
        text_layout: TextLayout::Labelled,
        goal: text!(tictactoe_goal),
        moves: MOVES,
        options: text!(tictactoe_options),
        names: options::NAMES,
        menus: options::TICTACTOE_MENUS,
        numbers: options::TICTACTOE_NUMBERS,
        daily: "",
        quick_clock: TimeControl::new(1, 2),
    },
};

pub(crate) static GOMOKU: InARow = InARow {
    standard: Size::new(15, 15),
    names_rule: true,
    info: Info {
        name: "gomoku",
        aliases: &[],
        title: text!(gomoku),
        tagline: text!(gomoku_tagline),
        kind: Kind::Duel,
        text_layout: TextLayout::Lettered,
        goal: text!(gomoku_goal),
        moves: GOMOKU_MOVES,
        options: text!(gomoku_options),
        names: options::NAMES,
        menus: options::GOMOKU_MENUS,
        numbers: &[],
        daily: "",
        quick_clock: TimeControl::new(5, 3),
    },
};

impl InARow {
    fn is_tictactoe(&self) -> bool {
        self.standard == TICTACTOE.standard
    }
}

impl Game for InARow {
    type Options = Options;
    type Saved = Options;
    type Rules = Board;

    fn info(&self) -> &Info {
        &self.info
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Options, Variant), Refusal> {
        options::parse(&self.info, self.standard, self.names_rule, options)
    }

    fn rated_options(&self) -> &'static [&'static str] {
        &["swap2"]
    }

    fn rules_version(&self, options: &Options) -> u32 {
        if options.rule() == Rule::Renju || options.opening.is_some() { 3 } else { 1 }
    }

    fn is_played_in_pairs(&self, options: &Options) -> bool {
        options.opening == Some(Opening::Balanced)
    }

    fn generate(
        &self,
        mut options: Options,
        _is_shared: bool,
        search: &mut Search,
    ) -> Result<Options, Refusal> {
        if options.opening == Some(Opening::Balanced) {
            let stones = balanced_opening(&options.empty_board()?, search);
            options.stones = stones.into_iter().map(|pos| [pos.row(), pos.col()]).collect();
        }
        Ok(options)
    }

    fn load(&self, saved: Options) -> Result<Board, Refusal> {
        let mut board = saved.empty_board()?;
        saved.stones.iter().try_for_each(|&[row, col]| board.place(Pos::new(row, col)))?;
        Ok(if saved.opening == Some(Opening::Swap2) { board.with_swap2() } else { board })
    }

    fn themes(&self) -> &'static [Theme] {
        let (tictactoe, gomoku) = THEMES.split_at(TICTACTOE_THEMES);
        if self.is_tictactoe() { tictactoe } else { gomoku }
    }

    fn is_unbeatable(&self, level: &str) -> bool {
        self.is_tictactoe() && is_perfect_on_3x3(level)
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, Text)> {
        // The numbered levels are measured on gomoku, and on a small board most play alike.
        let listed = |(name, summary): (String, Text)| match rating_of(&name) {
            Some(_) if self.is_tictactoe() => None,
            Some(rating) => Some((name, text!(solver_rated, rating, summary))),
            None => Some((name, summary)),
        };
        solvers.inarow().listing().into_iter().filter_map(listed).collect()
    }

    fn check_solver(
        &self,
        options: &Options,
        solver: &str,
        solvers: &Solvers,
    ) -> Result<(), Refusal> {
        solvers.inarow().for_rule(Some(solver), options.rule()).map(drop)
    }

    fn hint(&self, board: &Board, solvers: &Solvers, search: &mut Search) -> Result<Hint, Refusal> {
        hints::hint(board, &*solvers.inarow().for_rule(None, board.rule())?, search)
    }

    /// The numbered levels are only `expert` held back.
    fn is_featured(&self, solver: &str) -> bool {
        rating_of(solver).is_none()
    }

    fn demonstrate(
        &self,
        board: &Board,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let choice =
            solvers.inarow().for_rule(Some(solver), board.rule())?.choose(board, search)?;
        let cell = choice.best();
        let text = match choice.value() {
            Some(Value::Win) => text!(it_plays_and_wins, cell),
            Some(Value::Draw) => text!(it_plays_and_draws, cell),
            Some(Value::Loss) => text!(it_plays_and_loses, cell),
            None => text!(it_plays, cell),
        };
        Ok(Note::of(text).label(Tone::Target, choice.best(), "!"))
    }

    fn is_short_search(&self, board: &Board, level: Option<&str>) -> bool {
        is_short_search(board, level)
    }

    fn computer_move(
        &self,
        board: &Board,
        level: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<AnyMove, Refusal> {
        if let Some(stage) = board.swap2() {
            return Ok(swap2_move(board, stage, search).into());
        }
        // A stored game may name a level that this server lacks, or that cannot play the rule.
        let find = |name| solvers.inarow().for_rule(name, board.rule());
        let solver = find(Some(level)).or_else(|_| find(None))?;
        Ok(Move::Stone(solver.choose(board, search)?.best()).into())
    }

    fn review(
        &self,
        start: &Board,
        moves: &[PacedMove],
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<Remark>, Refusal> {
        let (mut board, mut boards) = (start.clone(), vec![start.clone()]);
        for paced in moves {
            Rules::play(&mut board, &paced.chosen.typed()?)?;
            boards.push(board.clone());
        }
        Ok(hints::review(&boards, &*solvers.inarow().for_rule(None, start.rule())?, search))
    }
}
