//! A* with the Manhattan distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{MazeSolver, Reached};
use crate::game::maze::Maze;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::{Direction, Grid};
use crate::text::text;

pub(super) struct AStar;

impl_solver!(AStar, "astar", text!(solver_astar));

impl MazeSolver for AStar {
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        let mut reached = Reached::new(maze, maze.start());
        let mut fewest = Grid::filled(maze.size(), usize::MAX);
        fewest[maze.start()] = 0;
        // Among equal estimates the cell farthest along goes first, which crosses open ground directly.
        let mut waiting =
            BinaryHeap::from([(Reverse(maze.start().distance(maze.goal())), 0, maze.start())]);
        while let Some((Reverse(estimate), steps, pos)) = waiting.pop() {
            if pos == maze.goal() {
                return Ok(Some(reached.steps_to(pos)));
            }
            if steps > fewest[pos] {
                continue;
            }
            search.tick()?;
            for (way, next) in maze.exits(pos) {
                if steps + 1 < fewest[next] {
                    fewest[next] = steps + 1;
                    reached.by[next] = Some(way);
                    waiting.push((
                        Reverse(steps + 1 + next.distance(maze.goal())),
                        steps + 1,
                        next,
                    ));
                }
            }
            search.show(|| {
                let added =
                    maze.exits(pos).map(|(_, next)| next).filter(|&next| fewest[next] > steps);
                Note::of(text!(astar_estimate, estimate))
                    .mark(Tone::Seen, [pos])
                    .mark(Tone::Frontier, added)
            });
        }
        Ok(None)
    }
}
