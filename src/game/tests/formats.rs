use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::formats::*;
use crate::game::inarow::{Board, Rule};
use crate::game::maze::generate::MazeStyle;
use crate::game::sudoku::Sudoku;
use crate::game::sudoku::generate::SudokuLevel;
use crate::game::{Rules, Side};
use crate::generate;
use crate::grid::{Pos, Size, text_rows};

/// Some lines as one of the many ways in which they might be saved.
fn saved(lines: &[String], rng: &mut SmallRng) -> Vec<u8> {
    let ending = *["\n", "\r\n", "\r"].choose(rng).unwrap();
    let title =
        *["", "", "My puzzle, no. 7", "// made today", "# Café collection"].choose(rng).unwrap();
    let mut text = std::iter::once(title)
        .chain(lines.iter().map(String::as_str))
        .collect::<Vec<_>>()
        .join(ending)
        + &ending.repeat(rng.random_range(0..3));
    if rng.random() {
        text = text.to_lowercase();
    }
    let marked = format!("\u{feff}{text}");
    match rng.random_range(0..5) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into_bytes(),
    }
}

fn separated(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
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
fn endless_input_is_refused_without_being_read_to_its_end() {
    let endless = |byte| std::io::repeat(byte);
    assert!(
        read_sudokus(endless(b'1'))
            .unwrap()
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("1 MiB")
    );
    assert!(read_maze(endless(b'\n')).unwrap_err().to_string().contains("limit"));
    assert!(read_mines(endless(b'\n'), 1).unwrap_err().to_string().contains("limit"));
    assert!(
        read_maze("type octile\nheight 99999\nwidth 99999\nmap\n".as_bytes())
            .unwrap_err()
            .to_string()
            .contains("limits")
    );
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
fn positions_survive_every_layout_and_encoding() {
    let mut rng = SmallRng::seed_from_u64(10);
    for seed in 0..400 {
        let size = Size::new(rng.random_range(3..12), rng.random_range(3..12));
        let separator = *["", " ", ",", ";", "\t", " | "].choose(&mut rng).unwrap();
        let spaced = |rows: Vec<String>| {
            saved(
                &rows.iter().map(|row| separated(row, separator)).collect::<Vec<_>>(),
                &mut rng.clone(),
            )
        };

        let view =
            generate::classic_mines(size, size.area() / 5, Pos::new(0, 0), seed).unwrap().view([]);
        let rows = text_rows(size, |pos| {
            view.number(pos).map_or(['#', 'F'][pos.col() % 2], |number| char::from(b'0' + number))
        });
        assert_eq!(read_mines(&spaced(rows)[..], view.mines()), Ok(view));

        let mut board = Board::new(size, 3, Rule::Freestyle).unwrap();
        (0..seed % 20).for_each(|ply| {
            _ = board.place(size.pos((seed * 31 + ply * ply * 7) as usize % size.area()))
        });
        let read = read_inarow(&spaced(board.rows())[..], Some(3), Rule::Freestyle).unwrap();
        assert_eq!(
            (read.rows(), read.turn(), read.winner()),
            (board.rows(), board.turn(), board.winner())
        );
    }
}

#[test]
fn impossible_and_broken_positions_are_named() {
    let inarow = |text: &str| {
        read_inarow(text.as_bytes(), None, Rule::Freestyle).map_err(|error| error.to_string())
    };
    assert_eq!(inarow("X| |O\n-+-+-\n |X| \n-+-+-\n | | ").unwrap().turn(), Some(Side::O));
    for (text, cause) in [
        ("XX.\n...\n...", "impossible position: X has 2 marks and O has 0"),
        ("O..\n...\n...", "impossible position: X has 0 marks and O has 1"),
        ("XXX\nOOO\n...", "impossible position: play went on after a line was made"),
        ("XXX\nOO.\n..O", "impossible position: play went on after a line was made"),
        ("X,,O,\n,X,,\n,,,", "line 1: the empty fields at this edge"),
        ("X0.\n...\n...", "line 1: '0' is no cell"),
        ("X..\nsecond game\n...", "line 2: there is text between rows"),
    ] {
        assert!(inarow(text).unwrap_err().starts_with(cause), "{text}: {:?}", inarow(text));
    }
    assert_eq!(
        read_mines("11\n2#".as_bytes(), 1).unwrap_err().to_string(),
        "line 2: impossible position: the 2 at row 2, column 1 touches 1 hidden cell"
    );
    for (text, cause) in [
        ("S#\n#S", "line 2: the maze has a second start"),
        ("#.#\n#.\n###", "line 2: this row has 2"),
        ("# #\n#9#", "line 2: '9' is no cell"),
        ("+--+\n|  |", "line 2: a maze drawn"),
    ] {
        assert!(read_maze(text.as_bytes()).unwrap_err().to_string().starts_with(cause), "{text}");
    }
}
