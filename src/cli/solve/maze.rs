//! `gridhall solve maze`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use serde::Serialize;

use super::Solve;
use crate::game::Search;
use crate::game::maze::formats::{Contents, MazeFile, Query, read_maze, read_with_wall};
use crate::game::maze::solvers::MazeSolver;
use crate::grid::Direction;
use crate::text::count;

#[derive(Serialize)]
struct JsonAnswer {
    steps: Option<usize>,
    path: Option<String>,
}

pub(super) fn run(options: &Solve, solver: Arc<dyn MazeSolver>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match read_with_wall(options.input()?.source, options.wall)? {
        Contents::Maze(file) => {
            let maze = file.maze(options.from, options.to)?;
            let steps = solver.solve(&maze, &mut Search::new())?;
            if !options.json {
                let picture = file.picture(&maze, steps.as_deref().unwrap_or_default());
                picture.iter().try_for_each(|row| writeln!(out, "{row}"))?;
            }
            writeln!(out, "{}", answer(options, &file, steps)?)?;
        }
        Contents::Queries(queries) => {
            ensure!(
                options.from.or(options.to).is_none(),
                "a scenario gives its own ends, so it takes no --from or --to"
            );
            let at = |query: &Query| format!("line {}", query.line);
            for same_map in queries.chunk_by(|one, next| one.map == next.map) {
                let file = map_beside(options.file.as_deref(), &same_map[0].map)
                    .with_context(|| at(&same_map[0]))?;
                for query in same_map {
                    let (stated, size) = (query.size, file.own_size());
                    ensure!(
                        stated == size,
                        "{}: this says {stated}, and the map is {size}",
                        at(query)
                    );
                    let maze =
                        file.maze(Some(query.from), Some(query.to)).with_context(|| at(query))?;
                    let steps = solver.solve(&maze, &mut Search::new())?;
                    writeln!(out, "{}", answer(options, &file, steps)?)?;
                }
            }
        }
    }
    Ok(out.flush()?)
}

fn answer(
    options: &Solve,
    file: &MazeFile,
    steps: Option<Vec<Direction>>,
) -> serde_json::Result<String> {
    let path: Option<String> =
        steps.map(|steps| file.own_steps(&steps).iter().map(|step| step.letter()).collect());
    match options.json {
        true => serde_json::to_string(&JsonAnswer { steps: path.as_ref().map(String::len), path }),
        false => Ok(path.map_or("no path".into(), |path| count(path.len(), "step"))),
    }
}

/// Scenarios name their maps with the folders of whoever made them, which are seldom there.
fn map_beside(scenario: Option<&Path>, map: &str) -> anyhow::Result<MazeFile> {
    let folder = scenario.and_then(Path::parent).unwrap_or(Path::new(""));
    let beside = folder.join(map.rsplit(['/', '\\']).next().unwrap_or(map));
    let path = Some(folder.join(map)).filter(|path| path.is_file()).unwrap_or(beside);
    let file =
        File::open(&path).with_context(|| format!("cannot read its map {}", path.display()))?;
    read_maze(file).with_context(|| format!("its map {}", path.display()))
}
