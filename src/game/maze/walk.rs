//! A player's walk through a maze, in the clear or in fog.

use std::fmt;
use std::iter::successors;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::Maze;
use crate::game::{GameMove, Progress, Refusal, Rules, Stat, Status, move_words, refusal, refuse};
use crate::grid::{Direction, Grid, Pos, Size, text_rows};
use crate::text::text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Move {
    Steps(Vec<Direction>),
    /// Follows the corridor, round its bends, to the next junction or dead end.
    Run(Direction),
}

impl GameMove for Move {}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let words = move_words(text);
        let (runs, letters) = match words.split_first() {
            Some((&"run", rest)) => (true, rest.concat()),
            _ => (false, words.concat()),
        };
        let steps: Option<Vec<Direction>> = letters.chars().map(Direction::from_letter).collect();
        match steps {
            Some(steps) if runs && steps.len() == 1 => Ok(Self::Run(steps[0])),
            Some(steps) if !runs && !steps.is_empty() => Ok(Self::Steps(steps)),
            _ => refuse!(maze_move),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => steps.iter().try_for_each(|step| write!(f, "{}", step.letter())),
            Self::Run(way) => write!(f, "run {}", way.letter()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Knowledge {
    Fog,
    Seen,
    Trodden,
}

#[derive(Debug, Clone)]
pub(crate) struct Walk {
    maze: Arc<Maze>,
    shortest: usize,
    known: Grid<Knowledge>,
    fog: bool,
    here: Pos,
    facing: Option<Direction>,
    steps: usize,
}

impl Walk {
    pub(crate) fn new(maze: Maze, shortest: usize, fog: bool) -> Self {
        let known = Grid::filled(maze.size(), if fog { Knowledge::Fog } else { Knowledge::Seen });
        let here = maze.start();
        let mut walk =
            Self { maze: Arc::new(maze), shortest, known, fog, here, facing: None, steps: 0 };
        walk.look_around();
        walk
    }

    pub(crate) fn here(&self) -> Pos {
        self.here
    }

    pub(crate) fn facing(&self) -> Option<Direction> {
        self.facing
    }

    pub(super) fn maze(&self) -> &Maze {
        &self.maze
    }

    pub(super) fn has_fog(&self) -> bool {
        self.fog
    }

    pub(crate) fn size(&self) -> Size {
        self.maze.size()
    }

    pub(crate) fn is_trodden(&self, pos: Pos) -> bool {
        self.known[pos] == Knowledge::Trodden
    }

    /// The ways out of the player's cell, which fog never hides.
    pub(crate) fn ways(&self) -> impl Iterator<Item = Direction> + '_ {
        self.maze.exits(self.here).map(|(way, _)| way)
    }

    /// The character that the player sees on a cell.
    pub(crate) fn symbol(&self, pos: Pos) -> char {
        match pos {
            _ if pos == self.here => '@',
            _ if self.is_fogged(pos) => '?',
            _ => self.maze.symbol(pos),
        }
    }

    /// The maze as the player knows it, from where they stand. Whatever fog hides counts as open.
    pub(super) fn as_known(&self) -> Maze {
        let walls = Grid::from_fn(self.size(), |pos| !self.is_fogged(pos) && self.maze.walls[pos]);
        Maze { walls, start: self.here, goal: self.maze.goal() }
    }

    fn is_fogged(&self, pos: Pos) -> bool {
        self.known[pos] == Knowledge::Fog
            && pos != self.maze.goal()
            && self.here != self.maze.goal()
    }

    /// The player sees down each straight corridor, and the cells that line it.
    fn look_around(&mut self) {
        self.known[self.here] = Knowledge::Trodden;
        if !self.fog {
            return;
        }
        for way in Direction::ALL {
            for pos in successors(Some(self.here), |&pos| self.maze.step(pos, way)) {
                for near in self.maze.size().around(pos) {
                    self.known[near] = self.known[near].max(Knowledge::Seen);
                }
            }
        }
    }

    fn step(&mut self, way: Direction) -> Option<()> {
        self.here = self.maze.step(self.here, way)?;
        self.facing = Some(way);
        self.steps += 1;
        self.look_around();
        Some(())
    }

    /// Each step along a corridor and the cell that it reaches, up to the next junction or dead end.
    fn corridor(&self, first: Direction) -> Vec<(Direction, Pos)> {
        let onward = |&(way, pos): &(Direction, Pos)| {
            let mut exits = self.maze.exits(pos).filter(|&(next, _)| next != way.opposite());
            let is_end = pos == self.maze.goal() || pos == self.here;
            exits.next().filter(|_| !is_end && exits.next().is_none())
        };
        successors(self.maze.step(self.here, first).map(|pos| (first, pos)), onward).collect()
    }

    fn run(&mut self, way: Direction) -> Option<()> {
        let steps = Some(self.corridor(way)).filter(|steps| !steps.is_empty())?;
        steps.into_iter().try_for_each(|(way, _)| self.step(way))
    }

    /// Straight to a cell if it is in line, and otherwise along the corridor that leads towards it.
    /// Neither goes past it.
    pub(crate) fn move_towards(&self, target: Pos) -> Option<Move> {
        let gain = |own: usize, other: usize| other as isize - own as isize;
        let (down, right) =
            (gain(self.here.row(), target.row()), gain(self.here.col(), target.col()));
        // In the order of `Direction::ALL`.
        let pulls = [-down, -right, down, right];
        let way = self
            .ways()
            .filter(|&way| pulls[way as usize] > 0)
            .max_by_key(|&way| pulls[way as usize])?;
        if down == 0 || right == 0 {
            let line = successors(Some(self.here), |&pos| self.maze.step(pos, way)).skip(1);
            return Some(Move::Steps(line.take(self.here.distance(target)).map(|_| way).collect()));
        }
        let corridor = self.corridor(way);
        Some(match corridor.iter().position(|&(_, pos)| pos == target) {
            Some(last) => Move::Steps(corridor[..=last].iter().map(|&(way, _)| way).collect()),
            None => Move::Run(way),
        })
    }
}

impl Rules for Walk {
    type Move = Move;

    fn play(&mut self, chosen: &Move) -> Result<(), Refusal> {
        let wall = |way: Direction| refusal!(wall, way).into_bump();
        match chosen {
            Move::Run(way) => self.run(*way).ok_or_else(|| wall(*way)),
            Move::Steps(steps) if steps.len() == 1 => {
                self.step(steps[0]).ok_or_else(|| wall(steps[0]))
            }
            Move::Steps(steps) => {
                for (place, &way) in (1..).zip(steps) {
                    if self.status().is_over() {
                        break;
                    }
                    self.step(way).ok_or_else(|| refusal!(wall_at_step, place, way).into_bump())?;
                }
                Ok(())
            }
        }
    }

    fn status(&self) -> Status {
        if self.here == self.maze.goal() { Status::Solved } else { Status::Open }
    }

    fn rows(&self) -> Vec<String> {
        text_rows(self.size(), |pos| self.symbol(pos))
    }

    fn trail(&self) -> Vec<String> {
        text_rows(self.size(), |pos| if self.is_trodden(pos) { '.' } else { ' ' })
    }

    /// The Manhattan distance: the true distance would tell a racer which turn was right.
    fn progress(&self) -> Progress {
        let total = self.maze.start().distance(self.maze.goal());
        Progress { done: total.saturating_sub(self.here.distance(self.maze.goal())), total }
    }

    fn stats(&self, _elapsed: Duration) -> Vec<Stat> {
        let mut stats = vec![Stat::count("steps", text!(steps), self.steps)];
        if self.status().is_over() {
            stats.push(Stat::count("shortest", text!(shortest), self.shortest));
        }
        stats
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(fog: bool) -> Walk {
        Walk::new(Maze::from_rows(&["-  # ", "## # ", "     ", " ####", "    +"]).unwrap(), 12, fog)
    }

    #[test]
    fn a_wall_refuses_the_whole_move() {
        let refusal = walk(false).play(&"ddd".parse().unwrap()).unwrap_err();
        assert_eq!(refusal.to_string(), "Step 3 goes right into a wall, so none was taken.");
        assert!(refusal.is_bump());
        assert!(walk(false).play(&"w".parse().unwrap()).unwrap_err().is_bump());
    }

    #[test]
    fn a_run_rounds_bends_and_stops_at_a_junction() {
        let mut walk = walk(false);
        walk.play(&Move::Run(Direction::Right)).unwrap();
        assert_eq!((walk.here, walk.steps), (Pos::new(2, 2), 4));
        walk.play(&Move::Run(Direction::Left)).unwrap();
        assert_eq!((walk.status(), walk.steps), (Status::Solved, 12));
    }

    #[test]
    fn a_move_towards_a_cell_never_passes_it() {
        let towards =
            |row, col| walk(false).move_towards(Pos::new(row, col)).map(|to| to.to_string());
        assert_eq!(towards(0, 1).unwrap(), "d");
        assert_eq!(towards(0, 4).unwrap(), "dd");
        assert_eq!(towards(1, 2).unwrap(), "dds");
        assert_eq!(towards(4, 4).unwrap(), "run d");
        assert_eq!((towards(0, 0), towards(2, 0)), (None, None));
    }

    #[test]
    fn fog_lifts_along_the_line_of_sight() {
        assert_eq!(walk(true).rows(), ["@  #?", "## #?", "?????", "?????", "????+"]);
    }
}
