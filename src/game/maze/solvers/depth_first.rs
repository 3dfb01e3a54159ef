//! Depth-first search.

use super::{MazeSolver, Reached};
use crate::game::maze::Maze;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::Direction;

pub(super) struct DepthFirst;

impl_solver!(DepthFirst, "dfs", "follows corridors to their end; may take a long way");

impl MazeSolver for DepthFirst {
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        let mut reached = Reached::new(maze, maze.start());
        let mut stack = vec![maze.start()];
        while let Some(&pos) = stack.last() {
            if pos == maze.goal() {
                return Ok(Some(reached.steps_to(pos)));
            }
            search.tick()?;
            let unvisited = maze.exits(pos).find(|&(_, next)| !reached.contains(next));
            if let Some((way, next)) = unvisited {
                reached.by[next] = Some(way);
                stack.push(next);
                search.show(|| Note::new("Going deeper.").mark(Tone::Frontier, [next]));
            } else {
                stack.pop();
                search.show(|| Note::new("A dead end: backing up.").mark(Tone::Seen, [pos]));
            }
        }
        Ok(None)
    }

    fn finds_shortest(&self) -> bool {
        false
    }
}
