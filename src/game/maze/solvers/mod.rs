//! Finding a way through a maze.

mod astar;
mod bidirectional;
mod breadth_first;
mod depth_first;
mod sweep;

use std::collections::HashSet;
use std::sync::Arc;

use astar::AStar;
use bidirectional::Bidirectional;
pub(super) use breadth_first::BreadthFirst;
use depth_first::DepthFirst;
use sweep::Sweep;

use super::Maze;
use crate::game::{Search, Shelf, Solver, Solvers, Unsolved};
use crate::grid::{Direction, Grid, Pos};

/// Finds a way from a maze's start to its goal.
///
/// ```
/// use gridhall::games::maze::Maze;
/// use gridhall::grid::{Direction, Grid, Pos, Size};
/// use gridhall::solvers::{Search, Solvers};
///
/// let corridor = Maze::new(Grid::filled(Size::new(3, 1), false), Pos::new(0, 0), Pos::new(0, 2))?;
/// let steps = Solvers::standard().maze().preferred().solve(&corridor, &mut Search::new())?;
/// assert_eq!(steps, Some(vec![Direction::Right; 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait MazeSolver: Solver {
    /// The steps of a way, or `None` if there is none.
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved>;

    /// Whether the way that it finds is always a shortest one.
    fn finds_shortest(&self) -> bool {
        true
    }
}

/// The standard solvers, the default first.
pub(super) fn standard() -> Vec<Arc<dyn MazeSolver>> {
    vec![
        Arc::new(Sweep),
        Arc::new(BreadthFirst),
        Arc::new(AStar),
        Arc::new(Bidirectional),
        Arc::new(DepthFirst),
    ]
}

impl Solvers {
    /// The maze solvers.
    pub fn maze(&self) -> &Shelf<dyn MazeSolver> {
        self.shelf()
    }

    /// The maze solvers, to add to.
    pub fn maze_mut(&mut self) -> &mut Shelf<dyn MazeSolver> {
        self.shelf_mut()
    }
}

/// Of several goals, the one that is fewest steps from the start.
pub(super) fn nearest(maze: &Maze, goals: &[Pos]) -> Option<Pos> {
    let goals: HashSet<Pos> = goals.iter().copied().collect();
    let (mut reached, mut wave) = (Reached::new(maze, maze.start()), vec![maze.start()]);
    while !wave.is_empty() {
        if let Some(&goal) = wave.iter().find(|pos| goals.contains(pos)) {
            return Some(goal);
        }
        wave = reached.spread(maze, &wave, &mut Search::new()).ok()?;
    }
    None
}

/// The cells that a search has reached from its origin, each with the step that led there.
struct Reached {
    origin: Pos,
    by: Grid<Option<Direction>>,
}

impl Reached {
    fn new(maze: &Maze, origin: Pos) -> Self {
        Self { origin, by: Grid::filled(maze.size(), None) }
    }

    fn contains(&self, pos: Pos) -> bool {
        pos == self.origin || self.by[pos].is_some()
    }

    /// Moves every cell of `wave` one step on, into cells not reached before.
    fn spread(
        &mut self,
        maze: &Maze,
        wave: &[Pos],
        search: &mut Search,
    ) -> Result<Vec<Pos>, Unsolved> {
        let mut next_wave = Vec::new();
        for &pos in wave {
            search.tick()?;
            for (way, next) in maze.exits(pos) {
                if !self.contains(next) {
                    self.by[next] = Some(way);
                    next_wave.push(next);
                }
            }
        }
        Ok(next_wave)
    }

    /// The steps from the origin to `end`.
    fn steps_to(&self, end: Pos) -> Vec<Direction> {
        let back = |&pos: &Pos| self.by.size().step(pos, self.by[pos]?.opposite());
        let mut steps: Vec<Direction> =
            std::iter::successors(Some(end), back).filter_map(|pos| self.by[pos]).collect();
        steps.reverse();
        steps
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::grid::Size;

    /// Relaxes every cell until nothing changes, which shares no idea with the solvers.
    fn distance(maze: &Maze) -> Option<usize> {
        let mut far = Grid::filled(maze.size(), usize::MAX - 1);
        far[maze.start()] = 0;
        for _ in 0..maze.size().area() {
            for pos in maze.size().cells().filter(|&pos| maze.is_open(pos)) {
                far[pos] =
                    maze.exits(pos).map(|(_, next)| far[next] + 1).fold(far[pos], usize::min);
            }
        }
        Some(far[maze.goal()]).filter(|&steps| steps < usize::MAX - 1)
    }

    #[test]
    fn every_solver_agrees_with_relaxation_on_random_grids() {
        let mut rng = SmallRng::seed_from_u64(1);
        let (mut open, mut blocked) = (0, 0);
        for _ in 0..400 {
            let size = Size::new(rng.random_range(1..12), rng.random_range(1..12));
            let [start, goal] = [(); 2].map(|()| size.pos(rng.random_range(0..size.area())));
            let walls =
                Grid::from_fn(size, |pos| pos != start && pos != goal && rng.random_bool(0.3));
            let maze = Maze::new(walls, start, goal).unwrap();
            let expected = distance(&maze);
            *if expected.is_some() { &mut open } else { &mut blocked } += 1;
            for solver in Solvers::standard().maze().iter() {
                let steps = solver.solve(&maze, &mut Search::new()).unwrap();
                assert_eq!(steps.is_some(), expected.is_some(), "{}", solver.name());
                let Some(steps) = steps else { continue };
                assert_eq!(maze.follow(&steps).count(), steps.len());
                assert_eq!(maze.follow(&steps).last().unwrap_or(start), goal);
                assert!(
                    !solver.finds_shortest() || Some(steps.len()) == expected,
                    "{}",
                    solver.name()
                );
            }
        }
        assert!(open > 50 && blocked > 50);
    }
}
