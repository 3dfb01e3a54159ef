//! Maze files: grids of `#`, mazes drawn with lines, and Moving AI maps.

mod blocks;
mod drawn;

use std::io::Read;

use super::Maze;
use super::solvers::nearest;
use crate::game::reader::FormatError;
use crate::game::reader::cells::{is_prose, is_quote, quoted_char};
use crate::game::reader::lines::Lines;
use crate::game::{Refusal, refuse};
use crate::grid::{Direction, Grid, Pos, Size, text_rows};

const MAX_SIDE: usize = 10_001;
const MAX_BYTES: usize = 256 << 20;

type Numbered = (usize, String);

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
    walls: Grid<bool>,
    start: Option<Pos>,
    goals: Vec<Pos>,
    /// 2 if there is a wall or a doorway between each two of the file's cells, and otherwise 1.
    scale: usize,
}

/// Reads a maze. `S`, `-` or `@` marks the start, and `E`, `G` or `+` a goal.
pub fn read_maze(source: impl Read) -> Result<MazeFile, FormatError> {
    let mut lines = Lines::new(source)?.all(4 * MAX_SIDE, MAX_BYTES)?;
    lines.retain(|(_, line)| !line.trim_start().starts_with("//"));
    for (_, line) in &mut lines {
        let quoted = line
            .trim()
            .trim_end_matches(',')
            .strip_prefix(is_quote)
            .and_then(|inner| inner.strip_suffix(is_quote));
        if let Some(inner) = quoted.filter(|inner| !inner.contains(is_quote)) {
            *line = inner.to_owned();
        }
    }
    if let Some(map) =
        lines.iter().take(20).position(|(_, line)| line.trim().eq_ignore_ascii_case("map"))
        && lines[..map].iter().any(|(_, line)| line.trim().to_lowercase().starts_with("height"))
    {
        return moving_ai(&lines[..map], &lines[map + 1..]);
    }
    let is_title = |line: &str| is_prose(line, |letter| "SEGOsego".contains(letter));
    let is_content = |(_, line): &Numbered| !line.trim().is_empty() && !is_title(line);
    let (Some(first), Some(last)) =
        (lines.iter().position(is_content), lines.iter().rposition(is_content))
    else {
        return Err(FormatError::overall("there is no maze in the input"));
    };
    if let Some((number, _)) = lines[first..last]
        .iter()
        .find(|(_, line)| is_title(line) && !line.trim_start().starts_with("# "))
    {
        return Err(FormatError::at(
            *number,
            "there is text between rows, and a file holds one maze",
        ));
    }
    if drawn::is_top_edge(&lines[first].1) {
        return drawn::read(&lines.into_iter().filter(is_content).collect::<Vec<Numbered>>());
    }
    // A row of spaces as wide as the maze is part of it, even at the top or the bottom.
    let is_open_row = |(_, line): &&Numbered| {
        line.len() == lines[first].1.len() && line.bytes().all(|byte| byte == b' ')
    };
    let (above, below) = (
        lines[..first].iter().rev().take_while(is_open_row).count(),
        lines[last + 1..].iter().take_while(is_open_row).count(),
    );
    lines.truncate(last + below + 1);
    lines.drain(..first - above);
    lines.retain(|(_, line)| !is_title(line));
    blocks::read(lines)
}

fn check_size(size: Size, line: usize) -> Result<(), FormatError> {
    match size.sides_within(1..=MAX_SIDE) {
        true => Ok(()),
        false => Err(FormatError::at(
            line,
            format!("a {size} maze is beyond the limits of 1x1 and {MAX_SIDE}x{MAX_SIDE}"),
        )),
    }
}

fn moving_ai(header: &[Numbered], body: &[Numbered]) -> Result<MazeFile, FormatError> {
    let side = |name: &str| {
        let (number, value) = header
            .iter()
            .find_map(|(number, line)| {
                Some((
                    *number,
                    line.trim().to_lowercase().strip_prefix(name)?.trim().parse::<usize>(),
                ))
            })
            .ok_or(FormatError::overall(format!("the map's header gives no {name}")))?;
        value.map_err(|_| FormatError::at(number, format!("the {name} is not a number")))
    };
    let size = Size::new(side("width")?, side("height")?);
    check_size(size, header[0].0)?;
    let rows: Vec<(usize, &str)> = body
        .iter()
        .map(|(number, line)| (*number, line.trim()))
        .filter(|(_, row)| !row.is_empty() && !row.starts_with("# "))
        .collect();
    for &(number, row) in &rows {
        if let Some(stray) =
            row.chars().find(|symbol| !".GS@OTW".contains(symbol.to_ascii_uppercase()))
        {
            return Err(FormatError::at(
                number,
                format!("{} is no terrain of a Moving AI map", quoted_char(stray)),
            ));
        }
        if row.len() != size.width() {
            return Err(FormatError::at(
                number,
                format!("this row has {} cells, and the header says {}", row.len(), size.width()),
            ));
        }
    }
    if rows.len() != size.height() {
        let cause =
            format!("the map has {} rows, and the header says {}", rows.len(), size.height());
        return Err(FormatError::at(rows.last().map_or(header[0].0, |row| row.0), cause));
    }
    let walls =
        Grid::from_fn(size, |pos| !b".GSgs".contains(&rows[pos.row()].1.as_bytes()[pos.col()]));
    Ok(MazeFile { walls, start: None, goals: Vec::new(), scale: 1 })
}

impl MazeFile {
    fn unmarked(walls: Grid<bool>, scale: usize) -> Self {
        Self { walls, start: None, goals: Vec::new(), scale }
    }

    /// Notes a start or a goal, and says whether `symbol` was one.
    fn mark(&mut self, symbol: char, pos: Pos, line: usize) -> Result<bool, FormatError> {
        match symbol.to_ascii_uppercase() {
            'S' | '-' | '@' if self.start.replace(pos).is_some() => {
                return Err(FormatError::at(line, "the maze has a second start"));
            }
            'S' | '-' | '@' => {}
            'E' | 'G' | '+' => self.goals.push(pos),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The maze to solve. Each end is the cell given here, or else the one marked in the file, or
    /// else the first or the last open cell. Of several marked goals it is the nearest.
    pub fn maze(&self, from: Option<Pos>, to: Option<Pos>) -> Result<Maze, Refusal> {
        let size = self.walls.size();
        let own = Size::new(size.width().div_ceil(self.scale), size.height().div_ceil(self.scale));
        if let Some(outside) = from.into_iter().chain(to).find(|&pos| !own.contains(pos)) {
            refuse!("The maze is {own}, and has no {outside}.");
        }
        let [from, to] = [from, to]
            .map(|pos| pos.map(|pos| Pos::new(pos.row() * self.scale, pos.col() * self.scale)));
        let open = |index: Option<usize>| index.map(|index| size.pos(index));
        let start = from
            .or(self.start)
            .or_else(|| open(self.walls.values().iter().position(|&wall| !wall)));
        let goal = to
            .or(self.goals.first().copied())
            .or_else(|| open(self.walls.values().iter().rposition(|&wall| !wall)));
        let (Some(start), Some(goal)) = (start, goal) else {
            refuse!("The maze has no open cell.")
        };
        let maze = Maze::new(self.walls.clone(), start, goal)?;
        match (to.is_none() && self.goals.len() > 1).then(|| nearest(&maze, &self.goals)).flatten()
        {
            Some(nearest) => Maze::new(self.walls.clone(), start, nearest),
            None => Ok(maze),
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
            drawn::picture(&symbols)
        } else {
            text_rows(maze.size(), |pos| symbols[pos])
        }
    }
}
