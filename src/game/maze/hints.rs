//! Hints for mazes. Under fog they use only what the player has seen.

use super::solvers::MazeSolver;
use super::{Maze, Move, Walk};
use crate::game::{Hint, Note, Refusal, Search, Tone, refuse};
use crate::grid::{Direction, Grid, Pos};
use crate::text::{capitalised, count, or_list};

pub(super) fn hint(
    walk: &Walk,
    solver: &dyn MazeSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let maze = walk.as_known();
    let steps = solver.solve(&maze, search)?.unwrap_or_default();
    let Some(&way) = steps.first() else { refuse!("No way leads to the goal from here.") };
    let route: Vec<Pos> = maze.follow(&steps).collect();
    let to_junction = 1 + route.iter().take_while(|&&pos| maze.exits(pos).count() <= 2).count();

    let strayed = walk.facing() == Some(way.opposite());
    let look = match strayed {
        true => "Your last step led away from the goal. Look behind you.".to_owned(),
        false => format!("From here you can go {}.", or_list(walk.ways())),
    };
    let dead_ends: Vec<(Direction, Vec<Pos>)> = walk
        .ways()
        .filter(|&other| other != way)
        .filter_map(|other| Some((other, dead_end_cells(&maze, other)?)))
        .collect();
    let ruled_out = match dead_ends.len() {
        0 => String::new(),
        _ => format!(
            "Going {} leads only to dead ends. ",
            or_list(dead_ends.iter().map(|(way, _)| way))
        ),
    };
    let distance = count(steps.len(), "step");
    let remaining = match walk.has_fog() {
        true => format!("By what you have seen, the goal may be as near as {distance}."),
        false => format!("The goal is {distance} away."),
    };
    let seen_dead_ends =
        dead_ends.into_iter().flat_map(|(_, cells)| cells).filter(|&pos| walk.symbol(pos) != '?');
    Ok(Hint {
        proves: None,
        look: Note::new(look).mark(Tone::Area, maze.exits(walk.here()).map(|(_, next)| next)),
        why: vec![Note::new(ruled_out + &remaining).mark(Tone::Seen, seen_dead_ends)],
        action: Note::new(capitalised(&format!("go {way}.")))
            .mark(Tone::Good, route.into_iter().take(to_junction)),
        best: Move::Steps(vec![way]).into(),
        cell: None,
    })
}

/// The cells reached by going `way` from the start, or `None` if the goal is among them.
fn dead_end_cells(maze: &Maze, way: Direction) -> Option<Vec<Pos>> {
    let mut reached = Grid::filled(maze.size(), false);
    reached[maze.start()] = true;
    let (mut cells, mut waiting) = (Vec::new(), vec![maze.step(maze.start(), way)?]);
    while let Some(pos) = waiting.pop() {
        if !std::mem::replace(&mut reached[pos], true) {
            cells.push(pos);
            waiting.extend(maze.exits(pos).map(|(_, next)| next));
        }
    }
    (!reached[maze.goal()]).then_some(cells)
}
