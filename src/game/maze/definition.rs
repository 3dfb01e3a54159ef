//! The maze's entry in the table of games.

use serde::{Deserialize, Serialize};

use super::options::{self, Options};
use super::solvers::{BreadthFirst, MazeSolver};
use super::{Maze, Walk, generate, hints, human};
use crate::game::{
    Export, Game, GameOption, Hint, Info, Kind, Note, PacedMove, Refusal, Search, Solvers,
    TextLayout, TimeControl, Tone, Variant,
};
use crate::text::{Text, text};

pub(crate) struct Mazes;

static INFO: Info = Info {
    name: "maze",
    aliases: &[],
    title: text!(maze),
    tagline: text!(maze_tagline),
    kind: Kind::Puzzle,
    text_layout: TextLayout::Walled,
    goal: text!(maze_aim),
    moves: &[("ddss", text!(maze_move_steps)), ("run d", text!(maze_move_run))],
    options: text!(maze_options),
    names: options::NAMES,
    menus: options::MENUS,
    numbers: options::NUMBERS,
    daily: "medium wilson fog",
    quick_clock: TimeControl::new(3, 0),
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    rows: Vec<String>,
    shortest: usize,
    fog: bool,
}

impl Game for Mazes {
    type Options = Options;
    type Saved = Saved;
    type Rules = Walk;

    fn info(&self) -> &Info {
        &INFO
    }

    fn options(&self, options: &[GameOption<'_>]) -> Result<(Options, Variant), Refusal> {
        options::parse(&INFO, options)
    }

    fn check_playable(&self, options: &Options) -> Result<(), Refusal> {
        options.check_playable()
    }

    fn generate(
        &self,
        options: Options,
        _is_shared: bool,
        search: &mut Search,
    ) -> Result<Saved, Refusal> {
        let maze = generate::maze(options.size, options.style, search.seed())?;
        let shortest = BreadthFirst.solve(&maze, search)?.map_or(0, |steps| steps.len());
        Ok(Saved { rows: maze.rows(), shortest, fog: options.fog })
    }

    fn load(&self, saved: Saved) -> Result<Walk, Refusal> {
        Ok(Walk::new(Maze::from_rows(&saved.rows)?, saved.shortest, saved.fog))
    }

    fn export(&self, saved: Saved) -> Result<Export, Refusal> {
        Export::of_rows(saved.rows)
    }

    fn human_solve(
        &self,
        walk: &Walk,
        _solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Vec<PacedMove>, Refusal> {
        human::solve(walk, search)
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, Text)> {
        solvers.maze().listing()
    }

    fn hint(&self, walk: &Walk, solvers: &Solvers, search: &mut Search) -> Result<Hint, Refusal> {
        hints::hint(walk, solvers.maze().preferred(), search)
    }

    fn solves(
        &self,
        walk: &Walk,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<bool, Refusal> {
        Ok(solvers.maze().select(Some(solver))?.solve(&walk.as_known(), search)?.is_some())
    }

    fn demonstrate(
        &self,
        walk: &Walk,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let maze = walk.as_known();
        let Some(steps) = solvers.maze().select(Some(solver))?.solve(&maze, search)? else {
            return Ok(Note::of(text!(no_way)));
        };
        let steps_taken = text!(count_step, n = steps.len());
        let text = if walk.has_fog() {
            text!(way_found_in_fog, steps_taken)
        } else {
            text!(way_found, steps_taken)
        };
        Ok(Note::of(text).mark(Tone::Good, maze.follow(&steps)))
    }
}
