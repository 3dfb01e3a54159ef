//! Minesweeper's entry in the table of games.

use rand::RngExt;
use serde::Serialize;

use super::formats::Board;
use super::options::{self, Options};
use super::saved::Saved;
use super::{
    Field, Layout, Minefield, autoplay, check_board, first_click, generate, hints, human, review,
    themes,
};
use crate::game::{
    Export, Game, GameOption, Hint, Info, Kind, Note, PacedMove, Refusal, Remark, Rules, Search,
    Solvers, TextLayout, Theme, TimeControl, TrialDefaults, Variant, random, refuse,
};
use crate::grid::{Grid, Pos, Size};
use crate::text::{Text, text};

pub(crate) struct Mines;

static INFO: Info = Info {
    name: "mines",
    aliases: &["minesweeper"],
    title: text!(minesweeper),
    tagline: text!(mines_tagline),
    kind: Kind::Puzzle,
    text_layout: TextLayout::Labelled,
    goal: text!(mines_goal),
    moves: &[
        ("3 4", text!(mines_move_open)),
        ("flag 3 4", text!(mines_move_flag)),
        ("chord 3 4", text!(mines_move_chord)),
        ("odds", text!(mines_move_odds)),
    ],
    options: text!(mines_options),
    names: options::NAMES,
    menus: options::MENUS,
    numbers: options::NUMBERS,
    daily: "intermediate",
    quick_clock: TimeControl::new(5, 0),
};

/// A line of `gridhall generate --json`. `start` counts from 1.
#[derive(Serialize)]
struct Exported {
    board: Vec<String>,
    start: [usize; 2],
}

/// A classic board with a random first click made, which leaves something to race for.
fn shared_classic(size: Size, mines: usize, seed: u64) -> Result<Minefield, Refusal> {
    const MOST_BOARDS: u64 = 200;
    for seed in (0..MOST_BOARDS).map(|attempt| seed.wrapping_add(attempt)) {
        let start = size.pos(random(!seed).random_range(0..size.area()));
        let field = generate::classic_layout(size, mines, seed)?.around_click(start);
        if !Field::started(field.clone()).status().is_over() {
            return Ok(field);
        }
    }
    refuse!(start_clears_board)
}

impl Game for Mines {
    type Options = Options;
    type Saved = Saved;
    type Rules = Field;

    fn info(&self) -> &Info {
        &INFO
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Options, Variant), Refusal> {
        options::parse(&INFO, options)
    }

    fn rules_version(&self, options: &Options) -> u32 {
        match *options {
            Options::NoGuess { logic: Some(_), .. } | Options::Own(_) => 4,
            // An earlier release does not know the word for this board.
            Options::Classic { size, mines }
                if (size, mines) == (options::EVIL.1, options::EVIL.2) =>
            {
                4
            }
            _ => 1,
        }
    }

    fn generate(
        &self,
        options: Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Saved, Refusal> {
        let (size, mines) = match options {
            Options::Classic { size, mines } => (size, mines),
            Options::NoGuess { size, mines, logic } => {
                let field =
                    generate::no_guess_with_budget(size, mines, logic, search.seed(), search)?;
                return Ok(Saved::started(&field));
            }
            Options::Own(_) if is_shared => refuse!(own_board_is_solo),
            Options::Own(Board { mines, start }) => {
                let start = start.unwrap_or_else(|| {
                    search.stage(0.5, u64::MAX, |search| first_click(&mines, None, search).0)
                });
                let field = Minefield::new(mines, start);
                if Field::started(field.clone()).status().is_over() {
                    refuse!(start_clears_board);
                }
                return Ok(Saved::started(&field));
            }
        };
        if is_shared {
            return Ok(Saved::started(&shared_classic(size, mines, search.seed())?));
        }
        let layout = generate::classic_layout(size, mines, search.seed())?;
        let order = layout.order.iter().map(|&pos| size.index(pos)).collect();
        Ok(Saved::Classic { width: size.width(), height: size.height(), mines, order })
    }

    fn load(&self, saved: Saved) -> Result<Field, Refusal> {
        match saved {
            Saved::Started { rows, start: [row, col] } => {
                let Some(mines) = Grid::from_rows(&rows, |cell| Some(cell == '*')) else {
                    refuse!(minefield_not_rectangle);
                };
                Ok(Field::started(Minefield::new(mines, Pos::new(row, col))))
            }
            Saved::Classic { width, height, mines, order } => {
                let size = Size::new(width, height);
                check_board(size, mines)?;
                let order = order.into_iter().map(|cell| size.pos(cell % size.area())).collect();
                Ok(Field::classic(Layout { size, mines, order }))
            }
        }
    }

    fn export(&self, saved: Saved) -> Result<Export, Refusal> {
        let Saved::Started { rows, start: [row, col] } = saved else { refuse!(no_start_yet) };
        let text = format!("start {} {}\n{}", row + 1, col + 1, rows.join("\n"));
        Export::new(text, &Exported { board: rows, start: [row + 1, col + 1] })
    }

    fn can_be_shared(&self) -> bool {
        true
    }

    fn themes(&self) -> &'static [Theme] {
        &themes::THEMES
    }

    fn human_solve(
        &self,
        field: &Field,
        _solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<PacedMove>, Refusal> {
        human::solve(field, search)
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, Text)> {
        solvers.mines().listing()
    }

    fn hint(&self, field: &Field, solvers: &Solvers, search: &mut Search) -> Result<Hint, Refusal> {
        hints::hint(field, solvers.mines().preferred(), search)
    }

    fn solves(
        &self,
        field: &Field,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        autoplay::solves(field, &*solvers.mines().select(Some(solver))?, search)
    }

    /// Solvers differ only in how they guess, and a no-guess board would hide that.
    fn trial_defaults(&self) -> TrialDefaults {
        TrialDefaults { options: "classic", default_solver_only: true }
    }

    fn demonstrate(
        &self,
        field: &Field,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        autoplay::demonstrate(field, &*solvers.mines().select(Some(solver))?, search)
    }

    fn odds(&self, field: &Field, solvers: &Solvers, search: &mut Search) -> Result<Note, Refusal> {
        hints::odds_overlay(field, solvers.mines().preferred(), search)
    }

    fn review(
        &self,
        start: &Field,
        moves: &[PacedMove],
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<Remark>, Refusal> {
        review::review(start, moves, solvers.mines().preferred(), search)
    }
}
