//! Depth-first search.

use super::{MazeSolver, Reached};
use crate::game::maze::Maze;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::Direction;
use crate::text::text;

pub(super) struct DepthFirst;

impl_solver!(DepthFirst, "dfs", text!(solver_dfs));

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
                search.show(|| Note::of(text!(going_deeper)).mark(Tone::Frontier, [next]));
            } else {
                stack.pop();
                search.show(|| Note::of(text!(backing_up)).mark(Tone::Seen, [pos]));
            }
        }
        Ok(None)
    }

    fn finds_shortest(&self) -> bool {
        false
    }
}
