//! Tests of sudoku's hints, options and files.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::Sudoku;
use super::formats::read_sudokus;
use super::generate::{self, SudokuLevel};
use super::solvers::Solutions;
use crate::game::tests::{assert_refused, follow_hints, hint, new_board, saved, separated};
use crate::game::{Search, Solvers};

fn has_trial_and_error(reasons: &[String]) -> bool {
    reasons.iter().any(|reason| reason.contains("trial"))
}

#[test]
fn a_hint_by_trial_and_error_says_so() {
    let beyond_every_technique =
        "sudoku 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let (game, board) = new_board(beyond_every_technique, 0).unwrap();
    assert!(has_trial_and_error(&[hint(game, &*board).reason().english()]));
}

#[test]
fn hints_alone_finish_every_sudoku_without_trial_and_error() {
    for (level, seed) in ["easy", "medium", "hard", "expert"]
        .into_iter()
        .flat_map(|level| (0..12).map(move |seed| (level, seed)))
    {
        let (game, board) = new_board(&format!("sudoku {level}"), seed).unwrap();
        assert!(!has_trial_and_error(&follow_hints(game, board)), "{level} {seed}");
    }
}

#[test]
fn a_mistake_is_pointed_out_first() {
    let (game, board) = new_board(
        "sudoku 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        0,
    )
    .unwrap();
    assert_eq!(hint(game, &*board.after("1 3 2").unwrap()).best.text(), "1 3 0");
    let struck = board.after_all(&mut ["candidates", "note 1 3 4"].into_iter()).unwrap();
    assert_eq!(hint(game, &*struck).best.text(), "note 1 3 4");
}

#[test]
fn own_puzzles_and_bad_options_are_refused_with_the_reason() {
    let unsolvable =
        "53..7....6..195....98....6.8...6...34..8.3..1..3....26.6....28.....28..5....1...9";
    assert_refused(&[
        (&format!("sudoku {unsolvable}"), "no solution"),
        (&format!("sudoku 53..75{}", &unsolvable[6..]), "row 1 has two 5s"),
        (&format!("sudoku 1{}", ".".repeat(80)), "several solutions"),
        (&format!("sudoku {}", &unsolvable[1..]), "has 80"),
    ]);
}

fn sudoku_lines(puzzle: &Sudoku, style: usize, blank: &str) -> Vec<String> {
    let text = puzzle.to_string().replace('.', blank);
    let rows = || (0..9).map(|row| &text[row * 9..][..9]);
    let banded = |row: &dyn Fn(&str) -> String, rule: &str| {
        rows()
            .enumerate()
            .flat_map(|(index, cells)| {
                (index % 3 == 0 && index > 0)
                    .then(|| rule.to_owned())
                    .into_iter()
                    .chain([row(cells)])
            })
            .collect()
    };
    let thirds = |row: &str, gap: &str, bar: &str| {
        [0, 3, 6].map(|from| separated(&row[from..from + 3], gap)).join(bar)
    };
    let mut lines: Vec<String> = match style {
        0 => return vec![text],
        1 => return vec![format!("00015097c6c3 {text}  7.2")],
        2 => return vec![format!("\"{}\";\"{text}\";24", "123456789".repeat(9))],
        3 => return vec![separated(&text, ",")],
        4 => {
            return std::iter::once("Grid 01".to_owned()).chain(rows().map(String::from)).collect();
        }
        5 => banded(&|row| thirds(row, "", "|"), "-----------"),
        6 => banded(&|row| format!("| {} |", thirds(row, " ", " | ")), "+-------+-------+-------+"),
        7 => banded(&|row| thirds(row, " ", " \t"), ""),
        8 => rows().map(|row| separated(row, ",").replace(blank, "")).collect(),
        9 => rows().map(|row| separated(row, "\t").replace(blank, "")).collect(),
        10 => rows().map(|row| format!("[{}], # a row", separated(row, ", "))).collect(),
        11 => ["#A somebody", "[Puzzle]"]
            .into_iter()
            .chain(rows())
            .chain(["[State]"])
            .chain(rows())
            .map(String::from)
            .collect(),
        13 => {
            rows().map(|row| format!("{}.0", separated(&row.replace(blank, "0"), ".0,"))).collect()
        }
        12 => return text.chars().map(String::from).collect(),
        _ => (0..81)
            .filter(|&cell| puzzle.cells()[cell] != 0)
            .map(|cell| format!("{} {} {}", cell / 9 + 1, cell % 9 + 1, puzzle.cells()[cell]))
            .collect(),
    };
    lines.push(String::new());
    lines
}

#[test]
fn sudokus_survive_every_layout_and_encoding() {
    let mut rng = SmallRng::seed_from_u64(8);
    let mut pool: Vec<_> =
        (0..12).map(|seed| generate::sudoku(SudokuLevel::Medium, seed)).collect();
    // An empty row is the hard case: in some layouts it looks like a rule or a blank line.
    for (index, puzzle) in pool.iter_mut().take(9).enumerate() {
        (0..9).for_each(|col| puzzle.set(index * 9 + col, 0));
    }
    for round in 0..1_400 {
        let (style, blank) =
            (round % 15, *[".", "0", "_", "*", "-", "X"].choose(&mut rng).unwrap());
        let puzzles: Vec<Sudoku> = pool.sample(&mut rng, 3).copied().collect();
        let lines: Vec<_> =
            puzzles.iter().flat_map(|puzzle| sudoku_lines(puzzle, style, blank)).collect();
        let bytes = saved(&lines, &mut rng);
        let read: Result<Vec<_>, _> =
            read_sudokus(&bytes[..]).unwrap().map(|item| item.map(|(_, puzzle)| puzzle)).collect();
        assert_eq!(read, Ok(puzzles), "{}", lines.join("\n"));
    }
}

#[test]
fn a_broken_sudoku_is_one_error_between_its_neighbours() {
    let puzzle = generate::sudoku(SudokuLevel::Easy, 0);
    let (line, grid) = (puzzle.to_string(), sudoku_lines(&puzzle, 4, ".")[1..].join("\n"));
    for (good, broken, message) in [
        (&line, line[1..].to_owned(), "line 3: a puzzle has 81 cells, and this has 80"),
        (&line, format!("{line}1"), "line 3: a puzzle has 81 cells, and this has 82"),
        (&line, line[..30].to_owned(), "line 3: a puzzle has 81 cells, and this has 30"),
        (
            &line,
            format!("{},{}", &line[1..], "1".repeat(81)),
            "line 3: a puzzle has 81 cells, and this has 80",
        ),
        (&line, format!("q{}", &line[1..]), "line 3: 'q' is neither a digit nor a blank"),
        (&line, format!("{line} {}", ".".repeat(81)), "line 3: the line has two different puzzles"),
        (&line, "1 1 5\n1 1 6".into(), "line 4: row 1, column 1 has already been given as 5"),
        (&line, "0 1 5".into(), "line 3: an entry is a row and a column from 1 to 9, and a digit"),
        (
            &grid,
            grid[10..].to_owned(),
            "line 11: a grid has 9 rows, and the one that begins here has 8",
        ),
        (
            &grid,
            format!("{grid}\n........."),
            "line 11: a grid has 9 rows, and the one that begins here has 10",
        ),
        (
            &grid,
            format!("1,2,3,4,5,#N/A,7,8,9{}", &grid[9..]),
            "line 11: \"#N/A\" is neither a digit nor a blank",
        ),
        (&grid, grid[1..].to_owned(), "line 11: a row has 9 cells, and this has 8"),
        (
            &grid,
            format!("{}é{}", &grid[..22], &grid[23..]),
            "line 13: 'é' is neither a digit nor a blank",
        ),
    ] {
        let text = format!("{good}\n\n{broken}\n\n{good}");
        let read: Vec<_> = read_sudokus(text.as_bytes())
            .unwrap()
            .map(|item| item.map(|(_, puzzle)| puzzle).map_err(|error| error.to_string()))
            .collect();
        assert_eq!(read, [Ok(puzzle), Err(message.into()), Ok(puzzle)], "{text}");
    }
}

#[test]
fn every_solver_soon_sees_that_a_digit_has_no_place_in_a_row() {
    let rows = ["5........", "...5.....", "......7..", "", "........5", "", "", ".......5.", ""];
    let puzzle = rows.map(|row| format!("{row:.<9}")).concat().parse().unwrap();
    let solvers = Solvers::standard();
    for (name, _) in solvers.sudoku().listing() {
        let solver = solvers.sudoku().select(Some(&name)).unwrap();
        assert_eq!(
            solver.solve(&puzzle, &mut Search::new().with_nodes(1_000)),
            Ok(Solutions::None),
            "{name}"
        );
    }
}
