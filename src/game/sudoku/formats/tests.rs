//! One puzzle, as different programs and people write it.

use super::read_sudokus;
use crate::game::sudoku::Puzzle;
use crate::game::tests::separated;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn read(text: &str) -> Vec<String> {
    let items = read_sudokus(text.as_bytes()).unwrap();
    items
        .map(|item| item.map_or_else(|error| error.to_string(), |(_, grid)| grid.to_string()))
        .collect()
}

/// The puzzle with a line for each row, which `line` writes from its number and its cells.
fn grid(line: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| line(row + 1, &PUZZLE[9 * row..][..9]) + "\n").collect()
}

fn arrays(blank: &str) -> String {
    let rows = grid(|_, row| format!("[{}]", separated(row, ",").replace('.', blank)));
    format!("[{}]", rows.trim().replace('\n', ","))
}

#[test]
fn every_way_to_write_a_grid_gives_the_same_puzzle() {
    let banded = |row: &str| format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..]);
    let marks = |row: &str| separated(row, " ").replace('.', "124");
    for text in [
        grid(|number, row| format!("row[{number}] = {}", row.replace('.', "0"))),
        grid(|_, row| format!("│ {} │\n├───┼───┤", separated(row, " │ ").replace('.', " "))),
        grid(|_, row| separated(&banded(row), " ").replace('.', " ")),
        ",A,B,C,D,E,F,G,H,I\n".to_owned()
            + &grid(|number, row| format!("{number},{}", separated(row, ",").replace('.', ""))),
        "   1 2 3   4 5 6   7 8 9\n".to_owned()
            + &grid(|number, row| format!("{number}  {}", separated(&banded(row), " "))),
        grid(|_, row| separated(row, " ").replace('.', "-1")),
        grid(|_, row| marks(row)),
        grid(|_, row| marks(row).replacen("124", "u4", 1)),
        PUZZLE.replacen('.', "+4", 1),
        format!(r#"{{"puzzle":{}}}"#, arrays("0")),
        arrays("null"),
        "3x3:5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9".to_owned(),
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), PUZZLE);
    }
    assert_eq!(read(&format!("[{0},{0}]", arrays("0"))), [PUZZLE; 2]);
}

#[test]
fn a_hash_sign_begins_a_comment_only_where_it_is_no_field() {
    assert_eq!(
        read(&format!("id,puzzle\n#N/A,{PUZZLE}\n#2,{PUZZLE}\n#{PUZZLE}\n# {PUZZLE}")),
        [PUZZLE; 2]
    );
    let table = grid(|number, row| {
        separated(row, ",").replacen('.', if number == 3 { "#N/A" } else { "." }, 1)
    });
    assert_eq!(
        read(&format!("1,2,3,4,5,6,7,8,9\n{table}")),
        [r##"line 4: "#N/A" is neither a digit nor a blank"##]
    );
}

#[test]
fn a_paste_is_read_as_a_file_is() {
    let table = grid(|_, row| separated(row, ",").replace('.', ""));
    let wrapped = format!("{}\r{}", &PUZZLE[..50], &PUZZLE[50..]);
    for text in [
        PUZZLE.replace('.', "?"),
        format!("Monday\r{PUZZLE}"),
        format!("\"{PUZZLE}\" 1.2"),
        table,
        wrapped,
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), PUZZLE, "{text}");
    }
    assert!(
        format!("{PUZZLE}\n{PUZZLE}")
            .parse::<Puzzle>()
            .unwrap_err()
            .to_string()
            .contains("several")
    );
}

#[test]
fn labels_that_show_a_missing_or_mirrored_column_are_an_error() {
    let narrow = grid(|number, row| format!("{number},{}", separated(&row[..8], ",")));
    assert!(read(&narrow)[0].contains("only 8 columns"), "{:?}", read(&narrow));
    let mirrored = "I,H,G,F,E,D,C,B,A\n".to_owned() + &grid(|_, row| separated(row, ","));
    assert_eq!(read(&mirrored)[0], "line 1: the columns are labelled from right to left");
}
