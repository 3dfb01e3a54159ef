//! Breadth-first search: the readable reference for mazes.

use super::{MazeSolver, Reached};
use crate::game::maze::Maze;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::Direction;
use crate::text::text;

pub(crate) struct BreadthFirst;

impl_solver!(BreadthFirst, "bfs", text!(solver_bfs));

impl MazeSolver for BreadthFirst {
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        let mut reached = Reached::new(maze, maze.start());
        let mut wave = vec![maze.start()];
        let mut distance = 0;
        while !reached.contains(maze.goal()) {
            let next_wave = reached.spread(maze, &wave, search)?;
            if next_wave.is_empty() {
                return Ok(None);
            }
            distance += 1;
            search.show(|| {
                Note::of(text!(wave_distance, steps = text!(count_step, n = distance)))
                    .mark(Tone::Seen, wave)
                    .mark(Tone::Frontier, next_wave.clone())
            });
            wave = next_wave;
        }
        Ok(Some(reached.steps_to(maze.goal())))
    }
}
