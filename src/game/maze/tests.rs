//! Tests of the maze's hints, options and files.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::formats::read_maze;
use super::generate::{self, MazeStyle};
use crate::game::tests::{assert_refused, follow_hints, new_board, saved};
use crate::grid::Size;

#[test]
fn hints_alone_finish_every_maze_and_in_the_clear_by_the_shortest_way() {
    for (style, seed) in ["dfs", "kruskal", "wilson", "braided"]
        .into_iter()
        .flat_map(|style| (0..5).map(move |seed| (style, seed)))
    {
        let (game, board) = new_board(&format!("maze {style}"), seed).unwrap();
        let reasons = follow_hints(game, board);
        assert!(reasons[0].ends_with(&format!("The goal is {} steps away.", reasons.len())));
        let (game, board) = new_board(&format!("maze {style} fog"), seed).unwrap();
        assert!(follow_hints(game, board).len() >= reasons.len());
    }
}

#[test]
fn bad_options_are_refused_with_the_reason() {
    assert_refused(&[("maze 10x11", "odd")]);
}

#[test]
fn mazes_survive_every_layout_and_encoding() {
    let mut rng = SmallRng::seed_from_u64(9);
    for seed in 0..700 {
        let size = Size::new(3 + 2 * rng.random_range(1..7), 3 + 2 * rng.random_range(1..7));
        let maze = generate::maze(
            size,
            *[MazeStyle::DepthFirst, MazeStyle::Braided].choose(&mut rng).unwrap(),
            seed,
        )
        .unwrap();
        let each = |change: &dyn Fn(&str) -> String| {
            maze.rows().iter().map(|row| change(row)).collect::<Vec<_>>()
        };
        // A file's picture is drawn in that file's own style.
        let drawn = || read_maze("+-+\n| |\n+-+".as_bytes()).unwrap().picture(&maze, &[]);
        let lines = match seed % 7 {
            0 => maze.rows(),
            1 => each(&|row| row.trim_end().replace('-', "S").replace('+', "E")),
            2 => each(&|row| row.replace([' ', '-', '+'], ".")),
            3 => each(&|row| format!("\"{row}\",")),
            4 => drawn(),
            5 => drawn().iter().map(|row| row.replace('+', "o").replace(['S', 'G'], " ")).collect(),
            _ => {
                let header =
                    format!("type octile,height {},width {},map", size.height(), size.width());
                header
                    .split(',')
                    .map(String::from)
                    .chain(each(&|row| row.replace([' ', '-', '+'], ".").replace('#', "@")))
                    .collect()
            }
        };
        let file = read_maze(&saved(&lines, &mut rng)[..]).map_err(|error| error.to_string());
        assert_eq!(
            file.map(|file| file.maze(None, None).unwrap().rows()),
            Ok(maze.rows()),
            "{}",
            lines.join("\n")
        );
    }
}

#[test]
fn broken_mazes_are_named() {
    for (text, cause) in [
        ("S#\n#S", "line 2: the maze has a second start"),
        ("#.#\n#.\n###", "line 2: this row has 2"),
        ("# #\n#9#", "line 2: '9' is no cell"),
        ("+--+\n|  |", "line 2: a maze drawn"),
    ] {
        assert!(read_maze(text.as_bytes()).unwrap_err().to_string().starts_with(cause), "{text}");
    }
}

#[test]
#[ignore = "needs GRIDHALL_DATA, a folder of public puzzle sets"]
fn published_maze_lengths() {
    use std::fs::{File, read_to_string};
    use std::path::PathBuf;

    use crate::formats::read_maze;
    use crate::grid::Pos;
    use crate::solvers::{Search, Solvers};

    let data = |name| PathBuf::from(std::env::var_os("GRIDHALL_DATA").unwrap()).join(name);
    let file = read_maze(File::open(data("maze/maze512-1-0.map")).unwrap()).unwrap();
    let text = read_to_string(data("maze/maze512-1-0.map.scen")).unwrap();
    let queries: Vec<Vec<usize>> = text
        .lines()
        .skip(1)
        .map(|line| line.split('\t').skip(4).map(|field| field.parse().unwrap()).collect())
        .collect();
    assert_eq!(queries.len(), 11_960);
    std::thread::scope(|scope| {
        for solver in Solvers::standard()
            .maze()
            .iter()
            .filter(|solver| solver.finds_shortest())
            .map(|solver| solver.name().to_owned())
        {
            let (file, queries, solvers) = (&file, &queries, Solvers::standard());
            scope.spawn(move || {
                for query in queries {
                    let maze = file
                        .maze(
                            Some(Pos::new(query[1], query[0])),
                            Some(Pos::new(query[3], query[2])),
                        )
                        .unwrap();
                    let steps = solvers
                        .maze()
                        .get(&solver)
                        .unwrap()
                        .solve(&maze, &mut Search::new())
                        .unwrap()
                        .unwrap();
                    assert_eq!(maze.follow(&steps).last().unwrap_or(maze.start()), maze.goal());
                    assert_eq!(steps.len(), query[4], "{solver} on {query:?}");
                }
            });
        }
    });
}
