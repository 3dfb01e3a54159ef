//! What every solver in the table must do, checked through the public interface alone.

use std::fs::read_to_string;
use std::path::PathBuf;

use gridhall::formats::{read_inarow, read_maze, read_sudokus};
use gridhall::games::inarow::{Board, Rule};
use gridhall::games::maze::Maze;
use gridhall::games::sudoku::Sudoku;
use gridhall::generate::{self, MazeStyle, SudokuLevel};
use gridhall::grid::{Direction, Size};
use gridhall::solvers::inarow::Value;
use gridhall::solvers::sudoku::Solutions;
use gridhall::solvers::{Cancel, Search, Shelf, Solver, Solvers, Unsolved};

/// Each has a proper name, keeps to a budget, obeys a cancel, and repeats itself given a seed.
fn behaves<S: Solver + ?Sized, T: PartialEq + std::fmt::Debug>(
    shelf: &Shelf<S>,
    run: impl Fn(&S, &mut Search) -> Result<T, Unsolved>,
) {
    for solver in shelf.iter() {
        let name = solver.name();
        assert!(
            name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'='))
                && (1..=56).contains(&solver.summary().len()),
            "{name}"
        );
        assert_eq!(shelf.iter().filter(|other| other.name() == name).count(), 1);
        let cancel = Cancel::default();
        cancel.cancel();
        for (mut search, most) in
            [(Search::new().with_nodes(3), 3), (Search::new().with_cancel(cancel), 0)]
        {
            let answer = run(solver, &mut search);
            assert!(
                search.nodes() <= most && matches!(answer, Ok(_) | Err(Unsolved::Stopped)),
                "{name}: {answer:?}"
            );
        }
        let seeded = || run(solver, &mut Search::new().with_seed(5).with_nodes(20_000));
        assert_eq!(seeded(), seeded(), "{name}");
    }
}

fn assert_solves(solution: &Sudoku, puzzle: &Sudoku) {
    let cells = solution.cells();
    assert!(
        puzzle
            .cells()
            .iter()
            .zip(cells)
            .all(|(&given, &digit)| digit != 0 && (given == 0 || given == digit)),
        "{puzzle}"
    );
    for (first, second) in (0..81).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let share_a_unit = first / 9 == second / 9
            || first % 9 == second % 9
            || (first / 27 == second / 27 && first % 9 / 3 == second % 9 / 3);
        assert!(!share_a_unit || cells[first] != cells[second], "{puzzle}");
    }
}

/// Every solver finds that the puzzle has this many solutions, or admits that it only reasons.
fn assert_counts(puzzle: &Sudoku, count: usize, known: Option<Sudoku>) {
    for solver in Solvers::standard().sudoku().iter() {
        match (solver.solve(puzzle, &mut Search::new()), count) {
            (Ok(Solutions::None), 0) => {}
            (Ok(Solutions::One(found)), 1) | (Ok(Solutions::Many(found)), 2..) => {
                assert_solves(&found, puzzle);
                assert!(known.is_none_or(|known| known == found));
            }
            (Err(Unsolved::Stuck), _) if !solver.is_complete() => {}
            (answer, _) => {
                panic!("{} says {answer:?} of {puzzle}, which has {count}", solver.name())
            }
        }
    }
}

#[test]
fn sudoku_solvers() {
    let hard = generate::sudoku(SudokuLevel::Expert, 1);
    behaves(Solvers::standard().sudoku(), |solver, search| solver.solve(&hard, search));
    for seed in 0..20 {
        assert_counts(&generate::sudoku(SudokuLevel::Hard, seed), 1, None);
    }
    let unsolvable =
        "53..7....6..195....98....6.8...6...34..8.3..1..3....26.6....28.....28..5....1...9";
    for (text, count) in
        [(unsolvable.to_owned(), 0), (format!("55{}", ".".repeat(79)), 0), (".".repeat(81), 2)]
    {
        assert_counts(&text.parse().unwrap(), count, None);
    }
}

fn assert_leads_through(maze: &Maze, steps: &[Direction]) {
    assert_eq!(
        steps.iter().try_fold(maze.start(), |pos, &way| maze.step(pos, way)),
        Some(maze.goal())
    );
}

#[test]
fn maze_solvers() {
    let solvers = Solvers::standard();
    let blocked = read_maze("  ##\n# ##\n#  #\n### ".as_bytes()).unwrap().maze(None, None).unwrap();
    for seed in 0..20 {
        let maze = generate::maze(Size::new(41, 21), MazeStyle::Braided, seed).unwrap();
        behaves(solvers.maze(), |solver, search| solver.solve(&maze, search));
        let ways: Vec<_> = solvers
            .maze()
            .iter()
            .map(|solver| solver.solve(&maze, &mut Search::new()).unwrap().unwrap())
            .collect();
        for (solver, steps) in solvers.maze().iter().zip(&ways) {
            assert_leads_through(&maze, steps);
            assert!(
                !solver.finds_shortest() || ways.iter().all(|other| other.len() >= steps.len()),
                "{}",
                solver.name()
            );
            assert_eq!(
                solver.solve(&blocked, &mut Search::new()),
                Ok(None),
                "steps are never diagonal"
            );
        }
    }
}

#[test]
fn minesweeper_solvers() {
    let solvers = Solvers::standard();
    for seed in 0..20 {
        let field = generate::no_guess_mines(Size::new(16, 16), 40, seed).unwrap();
        let view = field.view([]);
        behaves(solvers.mines(), |solver, search| solver.odds(&view, search));
        for solver in solvers.mines().iter() {
            let odds = solver.odds(&view, &mut Search::new()).unwrap();
            for pos in view.size().cells() {
                assert_eq!(
                    odds.chance(pos).is_some_and(|chance| (0.0..=1.0).contains(&chance)),
                    view.number(pos).is_none()
                );
                assert_ne!(
                    odds.chance(pos),
                    Some(f64::from(!field.is_mine(pos))),
                    "{} is certain and wrong",
                    solver.name()
                );
            }
            assert!(!field.is_mine(odds.best().unwrap()));
        }
    }
}

#[test]
fn players_of_k_in_a_row() {
    let solvers = Solvers::standard();
    let gomoku = Board::new(Size::new(15, 15), 5, Rule::Exact).unwrap();
    behaves(solvers.inarow(), |solver, search| solver.choose(&gomoku, search));
    for (text, value) in [
        ("...\n...\n...", Value::Draw),
        ("XO.\n...\n...", Value::Win),
        ("XO.\nX..\n...", Value::Loss),
    ] {
        for solver in solvers.inarow().iter() {
            let mut board = read_inarow(text.as_bytes(), None, Rule::Freestyle).unwrap();
            assert!(
                solver
                    .choose(&board, &mut Search::new())
                    .unwrap()
                    .value()
                    .is_none_or(|claimed| claimed == value),
                "{}",
                solver.name()
            );
            while board.turn().is_some() {
                board
                    .place(solver.choose(&board, &mut Search::new().with_nodes(0)).unwrap().best())
                    .unwrap();
            }
            assert_eq!(solver.choose(&board, &mut Search::new()), Err(Unsolved::Impossible));
        }
    }
}

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRIDHALL_DATA").unwrap()).join(name)
}

#[test]
#[ignore = "needs GRIDHALL_DATA, a folder of public puzzle sets"]
fn published_sudoku_answers() {
    for (name, expected) in
        [("sudoku/solution-counts.txt", 43), ("sudoku/easy-with-solutions.csv", 10_000)]
    {
        let text = read_to_string(data(name)).unwrap();
        let puzzles: Vec<_> =
            read_sudokus(text.as_bytes()).unwrap().map(|item| item.unwrap().1).collect();
        assert_eq!(puzzles.len(), expected);
        for (puzzle, line) in puzzles.iter().zip(text.lines()) {
            let columns: Vec<_> = line.split([':', ',']).skip(1).collect();
            let count = columns[0].parse().ok().filter(|_| columns[0].len() < 81).unwrap_or(1);
            assert_counts(
                puzzle,
                count,
                columns.last().unwrap().parse().ok().filter(|_| count == 1),
            );
        }
    }
}
