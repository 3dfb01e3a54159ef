//! Hints for mazes. Under fog they use only what the player has seen.

use super::solvers::MazeSolver;
use super::{Maze, Move, Walk};
use crate::game::{Hint, Note, Refusal, Search, Tone, refuse};
use crate::grid::{Direction, Grid, Pos};
use crate::text::{Text, or_list, sentences, text};

pub(super) fn hint(
    walk: &Walk,
    solver: &dyn MazeSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let maze = walk.as_known();
    let steps = solver.solve(&maze, search)?.unwrap_or_default();
    let Some(&way) = steps.first() else { refuse!(no_way_from_here) };
    let route: Vec<Pos> = maze.follow(&steps).collect();
    let to_junction = 1 + route.iter().take_while(|&&pos| maze.exits(pos).count() <= 2).count();

    let strayed = walk.facing() == Some(way.opposite());
    let look = match strayed {
        true => text!(hint_strayed),
        false => text!(hint_ways, ways = or_list(walk.ways())),
    };
    let dead_ends: Vec<(Direction, Vec<Pos>)> = walk
        .ways()
        .filter(|&other| other != way)
        .filter_map(|other| Some((other, dead_end_cells(&maze, other)?)))
        .collect();
    let ruled_out = match dead_ends.len() {
        0 => Text::EMPTY,
        _ => text!(hint_dead_ends, ways = or_list(dead_ends.iter().map(|(way, _)| way))),
    };
    let distance = text!(count_step, n = steps.len());
    let remaining = match walk.has_fog() {
        true => text!(hint_distance_in_fog, distance),
        false => text!(hint_distance, distance),
    };
    let seen_dead_ends =
        dead_ends.into_iter().flat_map(|(_, cells)| cells).filter(|&pos| walk.symbol(pos) != '?');
    Ok(Hint {
        proves: None,
        lesson: None,
        look: Note::of(look).mark(Tone::Area, maze.exits(walk.here()).map(|(_, next)| next)),
        why: vec![Note::of(sentences([ruled_out, remaining])).mark(Tone::Seen, seen_dead_ends)],
        action: Note::of(text!(hint_go, way)).mark(Tone::Good, route.into_iter().take(to_junction)),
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
