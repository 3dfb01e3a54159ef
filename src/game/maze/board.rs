//! Mazes on a grid of walls and open cells.

use crate::game::{Refusal, refuse};
use crate::grid::{Direction, Grid, Pos, Size, text_rows};
use crate::text::text;

/// Walls, a start and a goal. Steps are never diagonal, and the edge of the grid is a wall.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    pub(super) walls: Grid<bool>,
    pub(super) start: Pos,
    pub(super) goal: Pos,
}

impl Maze {
    /// A maze whose walls are the `true` cells. The start and the goal must be open.
    pub fn new(walls: Grid<bool>, start: Pos, goal: Pos) -> Result<Self, Refusal> {
        let maze = Self { walls, start, goal };
        for (name, pos) in [(text!(maze_start), start), (text!(maze_goal), goal)] {
            if !maze.is_open(pos) {
                refuse!(end_in_wall, name, pos);
            }
        }
        Ok(maze)
    }

    /// Reads what [`Self::rows`] writes.
    pub(crate) fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Refusal> {
        let Some(symbols) = Grid::from_rows(rows, Some) else { refuse!(maze_not_rectangle) };
        let find = |mark| symbols.iter().find(|&(_, &symbol)| symbol == mark).map(|(pos, _)| pos);
        let (Some(start), Some(goal)) = (find('-'), find('+')) else {
            refuse!(maze_without_ends);
        };
        Self::new(Grid::from_fn(symbols.size(), |pos| symbols[pos] == '#'), start, goal)
    }

    /// The size of the grid, walls included.
    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// Where the way begins.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where the way ends.
    pub fn goal(&self) -> Pos {
        self.goal
    }

    /// Whether a cell is on the grid and no wall.
    pub fn is_open(&self, pos: Pos) -> bool {
        self.size().contains(pos) && !self.walls[pos]
    }

    /// The cell one step from `pos`, unless a wall is in the way.
    pub fn step(&self, pos: Pos, direction: Direction) -> Option<Pos> {
        self.size().step(pos, direction).filter(|&next| !self.walls[next])
    }

    /// Every step that can be taken from `pos`, with the cell that it reaches.
    pub fn exits(&self, pos: Pos) -> impl Iterator<Item = (Direction, Pos)> + '_ {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.step(pos, way)?)))
    }

    /// The cells that `steps` pass through from the start, as far as the first wall.
    pub(super) fn follow<'a>(&'a self, steps: &'a [Direction]) -> impl Iterator<Item = Pos> + 'a {
        steps.iter().scan(self.start, |pos, &way| {
            *pos = self.step(*pos, way)?;
            Some(*pos)
        })
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        text_rows(self.size(), |pos| self.symbol(pos))
    }

    pub(super) fn symbol(&self, pos: Pos) -> char {
        match pos {
            _ if pos == self.start => '-',
            _ if pos == self.goal => '+',
            _ if self.walls[pos] => '#',
            _ => ' ',
        }
    }
}
