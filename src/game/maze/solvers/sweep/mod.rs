//! The fast way through a maze, in three stages. `docs/kernels.md` explains them.

mod bitmap;
mod dead_ends;
mod detours;
mod queue;

use super::MazeSolver;
use crate::game::maze::Maze;
use crate::game::{Note, Search, Unsolved, impl_solver};
use crate::grid::Direction;
use crate::text::text;
use bitmap::Bitmap;

pub(super) struct Sweep;

impl_solver!(Sweep, "sweep", text!(solver_sweep));

impl MazeSolver for Sweep {
    fn solve(&self, maze: &Maze, search: &mut Search) -> Result<Option<Vec<Direction>>, Unsolved> {
        let (open, ends) = (Bitmap::open_cells(&maze.walls), [maze.start(), maze.goal()]);
        if let Some(steps) = detours::find(&open, maze.start(), maze.goal(), search)? {
            return Ok(Some(steps));
        }
        let open = dead_ends::fill(open, ends, search)?;
        search.show(|| Note::of(text!(waves_search_rest)));
        queue::find(&open, ends, search)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::game::maze::solvers::BreadthFirst;
    use crate::grid::{Grid, Size};

    /// Returns how many had no way, had one that the first stage finds, and were left to the others.
    fn compare(seed: u64, count: usize) -> [usize; 3] {
        let (mut rng, mut kinds) = (SmallRng::seed_from_u64(seed), [0; 3]);
        for _ in 0..count {
            // Widths on both sides of each word's end.
            let width = [1, 64, 128][rng.random_range(0..3)] + rng.random_range(0..4) - 1;
            let size = Size::new(width.max(1), rng.random_range(1..24));
            let [start, goal] = [(); 2].map(|()| size.pos(rng.random_range(0..size.area())));
            let density = rng.random_range(0.15..0.4);
            let walls =
                Grid::from_fn(size, |pos| pos != start && pos != goal && rng.random_bool(density));
            let (open, maze) = (Bitmap::open_cells(&walls), Maze::new(walls, start, goal).unwrap());
            let search = &mut Search::new();
            let expected = BreadthFirst.solve(&maze, search).unwrap().map(|steps| steps.len());
            let direct = detours::find(&open, start, goal, search).unwrap();
            let mut found = vec![Sweep.solve(&maze, search).unwrap()];
            found.extend(
                (start != goal).then(|| queue::find(&open, [start, goal], search).unwrap()),
            );
            for steps in found {
                assert_eq!(steps.as_ref().map(Vec::len), expected, "{maze:?}");
                assert!(steps.is_none_or(|steps| {
                    steps.iter().try_fold(start, |pos, &way| maze.step(pos, way)) == Some(goal)
                }));
            }
            kinds[usize::from(expected.is_some()) * (1 + usize::from(direct.is_none()))] += 1;
        }
        kinds
    }

    #[test]
    fn each_stage_agrees_with_plain_breadth_first_search() {
        assert!(compare(1, 3_000).iter().all(|&count| count > 100));
    }

    #[test]
    #[ignore = "a long run"]
    fn each_stage_agrees_with_plain_breadth_first_search_on_a_million() {
        let threads: Vec<_> =
            (0..4).map(|seed| std::thread::spawn(move || compare(seed, 250_000))).collect();
        assert!(
            threads.into_iter().all(|thread| thread
                .join()
                .unwrap()
                .iter()
                .all(|&count| count > 10_000))
        );
    }
}
