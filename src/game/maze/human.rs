//! Walking a maze as a person does: towards the goal, and back out of dead ends.

use super::{Maze, Move, Walk};
use crate::game::{PacedMove, Refusal, Search, refusal};
use crate::grid::{Direction, Grid, Pos};

/// Seconds for a step, and to choose at a junction.
const STEP: f64 = 0.13;
const CHOICE: f64 = 0.5;
/// A dead end of up to so many cells is seen for what it is.
const SIGHT: usize = 60;
const SIGHT_IN_FOG: usize = 3;
const STEPS_PER_MOVE: usize = 6;

fn is_plain_dead_end(maze: &Maze, walked: &Grid<bool>, from: Pos, sight: usize) -> bool {
    let mut seen = vec![from];
    for next in 0..sight {
        let Some(&pos) = seen.get(next) else { return true };
        if pos == maze.goal() {
            break;
        }
        let fresh = maze.exits(pos).filter(|(_, to)| !walked[*to] && !seen.contains(to));
        seen.extend(fresh.map(|(_, to)| to).collect::<Vec<_>>());
    }
    false
}

pub(super) fn solve(walk: &Walk, search: &mut Search) -> Result<Vec<PacedMove>, Refusal> {
    let (maze, sight) = (walk.maze(), if walk.has_fog() { SIGHT_IN_FOG } else { SIGHT });
    let (mut walked, mut here) = (Grid::filled(maze.size(), false), walk.here());
    let (mut trail, mut steps): (Vec<Direction>, Vec<(Direction, f64)>) = Default::default();
    while here != maze.goal() {
        search.tick()?;
        walked[here] = true;
        let fresh: Vec<_> = maze.exits(here).filter(|&(_, to)| !walked[to]).collect();
        let open = fresh.iter().filter(|(_, to)| !is_plain_dead_end(maze, &walked, *to, sight));
        let way = match open.min_by_key(|(_, to)| to.distance(maze.goal())) {
            Some(&(way, _)) => {
                trail.push(way);
                way
            }
            None => trail.pop().ok_or(refusal!(no_way_from_here))?.opposite(),
        };
        here = maze.step(here, way).unwrap_or(here);
        steps.push((way, STEP + if fresh.len() > 1 { CHOICE } else { 0.0 }));
    }
    let paced = |steps: &[(Direction, f64)]| {
        let (ways, seconds): (_, Vec<f64>) = steps.iter().copied().unzip();
        PacedMove::new(Move::Steps(ways), seconds.iter().sum())
    };
    Ok(steps.chunks(STEPS_PER_MOVE).map(paced).collect())
}
