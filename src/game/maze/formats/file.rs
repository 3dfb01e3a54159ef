//! A maze that has been read, and the choice of its ends.

use super::outer_wall::Gap;
use crate::game::maze::Maze;
use crate::game::maze::solvers::nearest;
use crate::game::{Refusal, refuse};
use crate::grid::{Direction, Grid, Pos, Size, text_rows};
use crate::text::text;

/// A maze as its file gives it, with whatever start and goals are marked.
///
/// Cells and steps are the file's own: in a maze drawn with lines, walls take up none.
///
/// ```
/// use gridhall::solvers::{Search, Solvers};
///
/// let file = gridhall::formats::read_maze("+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+".as_bytes())?;
/// let steps = Solvers::standard().maze().preferred().solve(&file.maze(None, None)?, &mut Search::new())?;
/// assert_eq!(file.own_steps(&steps.unwrap()).len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MazeFile {
    pub(super) walls: Grid<bool>,
    pub(super) start: Option<Pos>,
    pub(super) goals: Vec<Pos>,
    /// In reading order. A maze without an outer wall has none.
    pub(super) gaps: Vec<Gap>,
    /// 2 if there is a wall or a doorway between each two of the file's cells, and otherwise 1.
    scale: usize,
}

impl MazeFile {
    /// A maze in which a wall takes up a cell.
    pub(super) fn of_blocks(walls: Grid<bool>) -> Self {
        Self { walls, start: None, goals: Vec::new(), gaps: Vec::new(), scale: 1 }
    }

    /// Cells with no walls between them yet. The outer wall is left out, so that no way leads round
    /// the outside through a gap in it.
    pub(super) fn of_cells(cells: Size) -> Self {
        let size = Size::new(2 * cells.width() - 1, 2 * cells.height() - 1);
        let posts = Grid::from_fn(size, |pos| pos.row() % 2 == 1 && pos.col() % 2 == 1);
        Self { scale: 2, ..Self::of_blocks(posts) }
    }

    pub(crate) fn own_size(&self) -> Size {
        let size = self.walls.size();
        Size::new(size.width().div_ceil(self.scale), size.height().div_ceil(self.scale))
    }

    /// The maze to solve. Each end is the cell given here, or else the one marked in the file, or
    /// else a gap in the outer wall, or else the first or the last open cell. Of several marked
    /// goals it is the nearest.
    pub fn maze(&self, from: Option<Pos>, to: Option<Pos>) -> Result<Maze, Refusal> {
        let own = self.own_size();
        if let Some(outside) = from.into_iter().chain(to).find(|&pos| !own.contains(pos)) {
            refuse!(cell_outside_maze, own, outside);
        }
        let [from, to] = [from, to]
            .map(|pos| pos.map(|pos| Pos::new(pos.row() * self.scale, pos.col() * self.scale)));
        let (start, goal) = self.ends(from.or(self.start), to.or(self.goals.first().copied()))?;
        let maze = Maze::new(self.walls.clone(), start, goal)?;
        match (to.is_none() && self.goals.len() > 1).then(|| nearest(&maze, &self.goals)).flatten()
        {
            Some(nearest) => Maze::new(self.walls.clone(), start, nearest),
            None => Ok(maze),
        }
    }

    fn ends(&self, start: Option<Pos>, goal: Option<Pos>) -> Result<(Pos, Pos), Refusal> {
        let (size, walls) = (self.walls.size(), self.walls.values());
        let open = walls.iter().position(|&wall| !wall).zip(walls.iter().rposition(|&wall| !wall));
        let Some((first, last)) = open.map(|(first, last)| (size.pos(first), size.pos(last)))
        else {
            refuse!(maze_all_walls)
        };
        let other_end = |known: Pos, usual: Pos, opposite: Pos| {
            let usual = if usual == known { opposite } else { usual };
            let gaps: Vec<&Gap> = self.gaps.iter().filter(|gap| !gap.contains(&known)).collect();
            match gaps[..] {
                [] => Some(usual),
                _ if self.gaps.len() <= 2 && gaps.iter().any(|gap| gap.contains(&usual)) => {
                    Some(usual)
                }
                [only] => Some(only[0]),
                _ => None,
            }
        };
        let ends = match (start, goal, &self.gaps[..]) {
            (Some(start), Some(goal), _) => Some((start, goal)),
            (Some(start), None, _) => other_end(start, last, first).map(|goal| (start, goal)),
            (None, Some(goal), _) => other_end(goal, first, last).map(|start| (start, goal)),
            (None, None, []) => Some((first, last)),
            (None, None, [only]) => {
                (only.contains(&first) || only.contains(&last)).then_some((first, last))
            }
            (None, None, [one, other]) => other.last().map(|&goal| (one[0], goal)),
            (None, None, _) => None,
        };
        match ends {
            Some(ends) => Ok(ends),
            None => refuse!(unclear_ends, gaps = text!(count_gap, n = self.gaps.len())),
        }
    }

    /// A way through [`Self::maze`], in the file's own steps.
    pub fn own_steps(&self, steps: &[Direction]) -> Vec<Direction> {
        steps.iter().copied().step_by(self.scale).collect()
    }

    /// The maze with a way through it marked by `*`.
    pub(crate) fn picture(&self, maze: &Maze, steps: &[Direction]) -> Vec<String> {
        let mut symbols =
            Grid::from_fn(maze.size(), |pos| if maze.is_open(pos) { ' ' } else { '#' });
        maze.follow(steps).for_each(|pos| symbols[pos] = '*');
        (symbols[maze.goal()], symbols[maze.start()]) = ('G', 'S');
        if self.scale == 2 {
            with_lines(&symbols)
        } else {
            text_rows(maze.size(), |pos| symbols[pos])
        }
    }
}

/// Draws a grid whose odd rows and columns are walls and doorways.
fn with_lines(symbols: &Grid<char>) -> Vec<String> {
    let size = symbols.size();
    let piece = |line: usize, column: usize| {
        let inner =
            line.checked_sub(1).zip(column.checked_sub(1)).map(|(row, col)| Pos::new(row, col));
        match (
            line.is_multiple_of(2),
            column.is_multiple_of(2),
            inner.filter(|&pos| size.contains(pos)).map_or('#', |pos| symbols[pos]),
        ) {
            (true, true, _) => "+".to_owned(),
            (true, false, '#') => "---".to_owned(),
            (false, true, '#') => "|".to_owned(),
            (false, true, symbol) => symbol.to_string(),
            (_, false, symbol) => format!(" {symbol} "),
        }
    };
    (0..size.height() + 2)
        .map(|line| (0..size.width() + 2).map(|column| piece(line, column)).collect())
        .collect()
}
