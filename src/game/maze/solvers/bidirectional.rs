//! Breadth-first search from both ends at once.

use super::{MazeSolver, Reached};
use crate::game::maze::Maze;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::Direction;
use crate::text::text;

pub(super) struct Bidirectional;

impl_solver!(Bidirectional, "bidirectional", text!(solver_bidirectional));

impl MazeSolver for Bidirectional {
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        let mut reached = [maze.start(), maze.goal()].map(|end| Reached::new(maze, end));
        let mut waves = [vec![maze.start()], vec![maze.goal()]];
        let mut side = 0;
        // Whole waves move at a time, so the first cell that both have reached is on a shortest way.
        let meeting = loop {
            if let Some(&pos) = waves[side].iter().find(|&&pos| reached[1 - side].contains(pos)) {
                break pos;
            }
            side = 1 - side;
            let next_wave = reached[side].spread(maze, &waves[side], search)?;
            if next_wave.is_empty() {
                return Ok(None);
            }
            let passed = std::mem::replace(&mut waves[side], next_wave);
            search.show(|| {
                Note::of(text!(two_waves))
                    .mark(Tone::Seen, passed)
                    .mark(Tone::Frontier, waves[side].clone())
            });
        };
        let mut steps = reached[0].steps_to(meeting);
        steps.extend(reached[1].steps_to(meeting).into_iter().rev().map(Direction::opposite));
        Ok(Some(steps))
    }
}
