//! The maze's entry in the table of games.

use serde::{Deserialize, Serialize};

use super::generate::{self, MazeStyle};
use super::solvers::{BreadthFirst, MazeSolver};
use super::{Maze, Walk, hints};
use crate::game::{
    CUSTOM, Export, Game, GameOption, Hint, Info, Kind, Menu, MenuNumber, Note, Refusal, Search,
    Solvers, TextLayout, TimeControl, Tone, Variant, refuse,
};
use crate::grid::Size;
use crate::text::count;

pub(crate) struct Mazes;

/// The longest side of a maze in play. `gridhall generate` makes larger ones.
const MAX_SIDE: usize = 151;

const SIZES: [(&str, Size); 3] =
    [("small", Size::new(19, 15)), ("medium", Size::new(29, 15)), ("large", Size::new(59, 39))];

const STYLES: [(&str, MazeStyle); 4] = [
    ("dfs", MazeStyle::DepthFirst),
    ("kruskal", MazeStyle::Kruskal),
    ("wilson", MazeStyle::Wilson),
    ("braided", MazeStyle::Braided),
];

static INFO: Info = Info {
    name: "maze",
    aliases: &[],
    title: "Maze",
    tagline: "race or roam",
    kind: Kind::Puzzle,
    text_layout: TextLayout::Walled,
    goal: "Find the way from the top left to the bottom right.",
    moves: &[
        ("ddss", "steps: w up, a left, s down, d right"),
        ("run d", "follow the corridor to the next junction"),
    ],
    options: "small|medium|large, an odd WxH, dfs|kruskal|wilson|braided, fog",
    menus: &[
        Menu {
            label: "Size",
            choices: &[
                ("small", "19x15."),
                ("medium", "29x15."),
                ("large", "59x39, which scrolls in a small window."),
                (CUSTOM, "Any odd size."),
            ],
        },
        Menu {
            label: "Style",
            choices: &[
                ("dfs", "Depth-first: long, winding corridors."),
                ("kruskal", "Many short dead ends."),
                ("wilson", "Every possible maze is as likely as any other."),
                ("braided", "Loops, and more than one way through."),
            ],
        },
        Menu {
            label: "Sight",
            choices: &[
                ("clear", "You see the whole maze."),
                ("fog", "You see only down the corridors."),
            ],
        },
    ],
    numbers: &[MenuNumber::width(3..=MAX_SIDE, 2, 41), MenuNumber::height(3..=MAX_SIDE, 2, 25)],
    daily: "medium wilson fog",
    quick_clock: TimeControl::new(3, 0),
};

pub(crate) struct Options {
    size: Size,
    style: MazeStyle,
    fog: bool,
}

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
        let (mut size, mut style, mut fog) = (SIZES[0].1, STYLES[0], false);
        for &option in options {
            let word = option.word();
            let named = SIZES.iter().find(|named| named.0 == word).map(|named| named.1);
            match (word, named.or(option.size()), STYLES.iter().find(|style| style.0 == word)) {
                ("fog" | "clear", ..) => fog = word == "fog",
                ("depth-first", ..) => style = STYLES[0],
                (_, Some(chosen), _) => size = chosen,
                (_, _, Some(&chosen)) => style = chosen,
                _ => return Err(INFO.unknown_option(word)),
            }
        }
        let named = SIZES.iter().find(|named| named.1 == size).map(|named| named.0.to_owned());
        let is_standard = named.is_some() && style == STYLES[0];
        let mut words = vec![named.unwrap_or(size.to_string())];
        words.extend((style != STYLES[0]).then(|| style.0.to_owned()));
        words.extend(fog.then(|| "fog".to_owned()));
        Ok((Options { size, style: style.1, fog }, Variant::new(words.join(" "), is_standard)))
    }

    fn check_playable(&self, options: &Options) -> Result<(), Refusal> {
        let size = options.size;
        if !size.sides_within(3..=MAX_SIDE) || size.area().is_multiple_of(2) {
            refuse!("A {size} maze is out of range: both sides must be odd, from 3 to {MAX_SIDE}.");
        }
        Ok(())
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
        Ok(Export::of_rows(saved.rows))
    }

    fn register_solvers(&self, solvers: &mut Solvers) {
        solvers.register(super::solvers::standard());
    }

    fn solvers(&self, solvers: &Solvers) -> Vec<(String, String)> {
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
        Ok(solvers.maze().chosen(Some(solver))?.solve(&walk.as_known(), search)?.is_some())
    }

    fn demonstrate(
        &self,
        walk: &Walk,
        solver: &str,
        solvers: &Solvers,
        search: &mut Search,
    ) -> Result<Note, Refusal> {
        let maze = walk.as_known();
        let Some(steps) = solvers.maze().chosen(Some(solver))?.solve(&maze, search)? else {
            return Ok(Note::new("No way leads to the goal."));
        };
        let proviso = if walk.has_fog() { ", if the fog hides no walls" } else { "" };
        let text = format!("It found a way of {}{proviso}.", count(steps.len(), "step"));
        Ok(Note::new(text).mark(Tone::Good, maze.follow(&steps)))
    }
}
