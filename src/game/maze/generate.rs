//! Mazes from the top left to the bottom right.
//!
//! Rooms lie on the cells whose row and column are both even, and doors between them.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::MAX_SIDE;
use super::Maze;
use crate::game::{Random, Refusal, random, refuse};
use crate::grid::{Direction, Grid, Pos, Size};

/// How a maze is carved, which gives it its character.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeStyle {
    /// Long, winding corridors.
    DepthFirst,
    /// Many short dead ends.
    Kruskal,
    /// Drawn evenly from all mazes without loops.
    Wilson,
    /// Loops in place of dead ends, so there are many ways through.
    Braided,
}

/// A maze whose sides are odd, from 3 to 10,001. Every open cell can be reached.
///
/// ```
/// use gridhall::generate::{MazeStyle, maze};
/// use gridhall::grid::{Pos, Size};
///
/// assert_eq!(maze(Size::new(9, 5), MazeStyle::Wilson, 7)?.goal(), Pos::new(4, 8));
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
pub fn maze(size: Size, style: MazeStyle, seed: u64) -> Result<Maze, Refusal> {
    if !size.sides_within(3..=MAX_SIDE) || size.area().is_multiple_of(2) {
        refuse!(maze_not_made, size, max_side = MAX_SIDE);
    }
    let mut carver = Carver { walls: Grid::filled(size, true), rng: random(seed) };
    match style {
        MazeStyle::DepthFirst => carver.depth_first(),
        MazeStyle::Kruskal => carver.kruskal(),
        MazeStyle::Wilson => carver.wilson(),
        MazeStyle::Braided => {
            carver.depth_first();
            carver.braid();
        }
    }
    Maze::new(carver.walls, Pos::new(0, 0), Pos::new(size.height() - 1, size.width() - 1))
}

#[derive(Clone, Copy)]
struct Passage {
    from: Pos,
    door: Pos,
    to: Pos,
}

fn rooms(size: Size) -> impl Iterator<Item = Pos> {
    size.cells().filter(|pos| pos.row().is_multiple_of(2) && pos.col().is_multiple_of(2))
}

fn passage(size: Size, from: Pos, way: Direction) -> Option<Passage> {
    let door = size.step(from, way)?;
    Some(Passage { from, door, to: size.step(door, way)? })
}

fn passages(size: Size, from: Pos) -> impl Iterator<Item = Passage> {
    Direction::ALL.into_iter().filter_map(move |way| passage(size, from, way))
}

struct Carver {
    walls: Grid<bool>,
    rng: Random,
}

impl Carver {
    fn carve(&mut self, Passage { from, door, to }: Passage) {
        [from, door, to].into_iter().for_each(|pos| self.walls[pos] = false);
    }

    fn depth_first(&mut self) {
        let size = self.walls.size();
        let mut stack: Vec<Pos> = rooms(size).choose(&mut self.rng).into_iter().collect();
        while let Some(&room) = stack.last() {
            match passages(size, room)
                .filter(|passage| self.walls[passage.to])
                .choose(&mut self.rng)
            {
                Some(passage) => {
                    self.carve(passage);
                    stack.push(passage.to);
                }
                None => _ = stack.pop(),
            }
        }
    }

    fn kruskal(&mut self) {
        fn root(parents: &mut [u32], mut room: u32) -> u32 {
            while parents[room as usize] != room {
                parents[room as usize] = parents[parents[room as usize] as usize];
                room = parents[room as usize];
            }
            room
        }
        let size = self.walls.size();
        let onward =
            |room| [Direction::Down, Direction::Right].map(|way| (size.index(room) as u32, way));
        let mut doors: Vec<(u32, Direction)> = rooms(size).flat_map(onward).collect();
        doors.shuffle(&mut self.rng);
        let mut parents: Vec<u32> = (0..size.area() as u32).collect();
        for passage in
            doors.into_iter().filter_map(|(room, way)| passage(size, size.pos(room as usize), way))
        {
            let [first, second] =
                [passage.from, passage.to].map(|room| root(&mut parents, size.index(room) as u32));
            if first != second {
                parents[first as usize] = second;
                self.carve(passage);
            }
        }
    }

    fn wilson(&mut self) {
        let size = self.walls.size();
        self.walls[Pos::new(0, 0)] = false;
        // Keeping only the last way out of each room erases the loops of a random walk.
        let mut last_way = Grid::filled(size, Direction::Up);
        for start in rooms(size) {
            let mut room = start;
            while self.walls[room] {
                last_way[room] = Direction::ALL[self.rng.random_range(0..4)];
                room = passage(size, room, last_way[room]).map_or(room, |passage| passage.to);
            }
            let (end, mut room) = (room, start);
            while let Some(passage) = passage(size, room, last_way[room]).filter(|_| room != end) {
                self.carve(passage);
                room = passage.to;
            }
        }
    }

    fn braid(&mut self) {
        let size = self.walls.size();
        for room in rooms(size) {
            if passages(size, room).filter(|passage| !self.walls[passage.door]).count() == 1 {
                let shut = passages(size, room)
                    .filter(|passage| self.walls[passage.door])
                    .choose(&mut self.rng);
                shut.into_iter().for_each(|passage| self.carve(passage));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_style_is_connected_and_only_braids_have_loops() {
        use MazeStyle::*;
        for (style, seed) in [DepthFirst, Kruskal, Wilson, Braided]
            .into_iter()
            .flat_map(|style| (0..25).map(move |seed| (style, seed)))
        {
            let size = Size::new(3 + 2 * (seed % 9), 3 + 2 * (seed % 5));
            let maze = maze(size, style, seed as u64).unwrap();
            let open: Vec<_> = size.cells().filter(|&pos| maze.is_open(pos)).collect();
            let (mut reached, mut waiting) = (HashSet::from([maze.start()]), vec![maze.start()]);
            while let Some(pos) = waiting.pop() {
                waiting.extend(
                    maze.exits(pos).map(|(_, next)| next).filter(|&next| reached.insert(next)),
                );
            }
            assert_eq!(reached.len(), open.len());
            assert!(rooms(size).all(|room| maze.is_open(room)));
            let links = open.iter().map(|&pos| maze.exits(pos).count()).sum::<usize>() / 2;
            assert_eq!(links >= open.len(), style == Braided, "{style:?} {seed}");
            assert!(style != Braided || open.iter().all(|&pos| maze.exits(pos).count() > 1));
        }
    }
}
