//! Cells a second, path included, beside `pathfinding::bfs`.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use gridhall::formats::read_maze;
use gridhall::games::maze::Maze;
use gridhall::generate::{self, MazeStyle};
use gridhall::grid::{Grid, Pos, Size};
use gridhall::solvers::{Search, Solvers};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

/// The second has ten times the cells.
const SIDES: [(usize, usize); 2] = [(1_001, 4), (3_165, 1)];

/// A maze in the form that suits the peer best: flat, with small numbers for nodes.
struct Flat {
    is_open: Vec<bool>,
    width: u32,
    ends: [u32; 2],
}

impl Flat {
    fn of(maze: &Maze) -> Self {
        let width = maze.size().width();
        let ends = [maze.start(), maze.goal()].map(|pos| (pos.row() * width + pos.col()) as u32);
        Self {
            is_open: maze.size().cells().map(|pos| maze.is_open(pos)).collect(),
            width: width as u32,
            ends,
        }
    }

    fn solve(&self) -> Option<Vec<u32>> {
        let exits = |&cell: &u32| {
            let (width, column) = (self.width, cell % self.width);
            let beside = [
                cell.checked_sub(width),
                (column > 0).then(|| cell - 1),
                Some(cell + width),
                (column + 1 < width).then_some(cell + 1),
            ];
            beside
                .into_iter()
                .flatten()
                .filter(|&next| self.is_open.get(next as usize) == Some(&true))
        };
        pathfinding::prelude::bfs(&self.ends[0], exits, |&cell| cell == self.ends[1])
    }
}

/// Without a style, an open grid with one cell in five a wall. `None` if that has no way through.
fn generated(side: usize, style: Option<MazeStyle>, seed: u64) -> Option<Maze> {
    let (size, mut rng) = (Size::new(side, side), SmallRng::seed_from_u64(seed));
    let Some(style) = style else {
        let maze = Maze::new(
            Grid::from_fn(size, |_| rng.random_bool(0.2)),
            Pos::new(0, 0),
            Pos::new(side - 1, side - 1),
        );
        return maze.ok().filter(|maze| Flat::of(maze).solve().is_some());
    };
    generate::maze(size, style, seed).ok()
}

/// The mazes are only made if one of the group's benchmarks is run.
fn run(
    criterion: &mut Criterion,
    solvers: &Solvers,
    name: &str,
    cells: usize,
    mazes: impl FnOnce() -> Vec<Maze>,
) {
    let (mut group, mazes) =
        (criterion.benchmark_group(format!("maze/{name}")), LazyCell::new(mazes));
    group.throughput(Throughput::Elements(cells as u64)).sampling_mode(SamplingMode::Flat);
    for solver in solvers.maze().iter() {
        group.bench_function(solver.name(), |bencher| {
            let mazes = &*mazes;
            bencher.iter(|| {
                mazes.iter().for_each(|maze| _ = black_box(solver.solve(maze, &mut Search::new())))
            });
        });
    }
    group.bench_function("pathfinding", |bencher| {
        let flat: Vec<Flat> = mazes.iter().map(Flat::of).collect();
        bencher.iter(|| flat.iter().for_each(|maze| _ = black_box(maze.solve())));
    });
}

pub(crate) fn compare(criterion: &mut Criterion, solvers: &Solvers, files: &[(String, Vec<u8>)]) {
    let styles = [
        ("dfs", Some(MazeStyle::DepthFirst)),
        ("kruskal", Some(MazeStyle::Kruskal)),
        ("braided", Some(MazeStyle::Braided)),
        ("open", None),
    ];
    for (side, count) in SIDES {
        for (name, style) in styles {
            let mazes =
                || (0..).filter_map(|seed| generated(side, style, seed)).take(count).collect();
            run(criterion, solvers, &format!("{name}-{side}"), side * side * count, mazes);
        }
    }
    for (name, bytes) in files {
        if let Some(maze) = read_maze(&bytes[..]).ok().and_then(|file| file.maze(None, None).ok()) {
            run(criterion, solvers, name, maze.size().area(), || vec![maze]);
        }
    }
}
