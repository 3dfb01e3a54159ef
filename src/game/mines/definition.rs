//! Minesweeper's entry in the table of games.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::options::{self, Options};
use super::saved::Saved;
use super::{Field, Layout, Minefield, autoplay, check_board, generate, hints, human, themes};
use crate::game::{
    Export, Game, GameOption, Hint, Info, Kind, Note, PacedMove, Refusal, Remark, Search, Solvers,
    TextLayout, Theme, TimeControl, TrialDefaults, Variant, refuse,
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

    fn generate(
        &self,
        options: Options,
        is_shared: bool,
        search: &mut Search,
    ) -> Result<Saved, Refusal> {
        let Options { size, mines, is_classic } = options;
        if !is_classic {
            return Ok(Saved::started(&generate::no_guess_with_budget(
                size,
                mines,
                search.seed(),
                search,
            )?));
        }
        let layout = generate::classic_layout(size, mines, search.seed())?;
        if is_shared {
            let start =
                size.pos(SmallRng::seed_from_u64(!search.seed()).random_range(0..size.area()));
            return Ok(Saved::started(&layout.around_click(start)));
        }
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
        fields: &[&Field],
        first: usize,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Vec<Remark> {
        let [.., before, last] = fields else { return Vec::new() };
        let (ply, solver) = (first + fields.len() - 2, solvers.mines().preferred());
        last.blast()
            .and_then(|blast| hints::review_loss(before, blast, ply, solver, search))
            .into_iter()
            .collect()
    }
}
