//! `gridhall solve maze`

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::Serialize;

use super::Solve;
use crate::game::Search;
use crate::game::maze::formats::read_maze;
use crate::game::maze::solvers::MazeSolver;
use crate::text::count;

#[derive(Serialize)]
struct JsonAnswer {
    steps: Option<usize>,
    path: Option<String>,
}

pub(super) fn run(options: &Solve, solver: Arc<dyn MazeSolver>) -> anyhow::Result<()> {
    let file = read_maze(options.input()?.source)?;
    let maze = file.maze(options.from, options.to)?;
    let steps = solver.solve(&maze, &mut Search::new())?;
    let path = steps
        .as_ref()
        .map(|steps| file.own_steps(steps).iter().map(|step| step.letter()).collect::<String>());
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        let answer = JsonAnswer { steps: path.as_ref().map(String::len), path };
        writeln!(out, "{}", serde_json::to_string(&answer)?)?;
    } else {
        file.picture(&maze, &steps.unwrap_or_default())
            .iter()
            .try_for_each(|row| writeln!(out, "{row}"))?;
        writeln!(out, "{}", path.map_or("no path".into(), |path| count(path.len(), "step")))?;
    }
    Ok(out.flush()?)
}
