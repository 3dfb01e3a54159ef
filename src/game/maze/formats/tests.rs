//! Small mazes, as different programs and people write them.

use super::{Contents, read_maze, read_with_wall};
use crate::game::{Search, Solvers};

const GAPS: &str = "#######\n#   # #\n# #    \n  #####\n#######";
const MARKED: &str = "#####\n#S#G#\n# # #\n#   #\n#####";

/// The shortest way, or the error.
fn way(file: impl AsRef<[u8]>) -> String {
    let found = || -> Result<String, Box<dyn std::error::Error>> {
        let file = read_maze(file.as_ref())?;
        let steps = Solvers::standard()
            .maze()
            .preferred()
            .solve(&file.maze(None, None)?, &mut Search::new())?;
        Ok(file.own_steps(&steps.ok_or("no way")?).iter().map(|step| step.letter()).collect())
    };
    found().unwrap_or_else(|error| error.to_string())
}

#[test]
fn other_marks_and_symbols_give_the_same_way() {
    for text in [
        MARKED.replace('S', "A").replace('G', "B"),
        MARKED.replace('G', "F"),
        MARKED.replace(' ', "-"),
        MARKED.replace('#', "1").replace(' ', "0"),
        MARKED.replace('#', "X"),
        MARKED.replace('#', "H"),
        format!("A maze\n{}", MARKED.replace('#', "墙")),
        format!("5 5\n{MARKED}"),
    ] {
        assert_eq!(way(&text), "ssddww", "{text}");
    }
    assert_eq!(way(format!("5 7\n{MARKED}")), "line 1: this says 5 by 7, and the maze is 5x5");
    assert_eq!(way("S#G\n # \n   \n###"), "ssddww");
}

#[test]
fn unmarked_ends_are_the_gaps_in_the_outer_wall() {
    assert_eq!(way(GAPS), "aaawaassa");
    assert_eq!(way("+--+--+\n|      \n+  +--+\n      |\n+--+--+"), "as");
    assert!(way(GAPS.replacen("#######", "# #####", 1)).contains("3 gaps"));
}

#[test]
fn digits_without_a_border_need_the_wall_named() {
    let text = "0010\n1000\n0110";
    assert!(way(text).contains("--wall"));
    let Ok(Contents::Maze(file)) = read_with_wall(text.as_bytes(), Some('1')) else { panic!() };
    assert_eq!(file, read_maze("..#.\n#...\n.##.".as_bytes()).unwrap());
}

/// A picture in which `black` is black, and every other symbol white.
fn png(maze: &str, black: u8, scale: usize) -> Vec<u8> {
    let line = |row: &str| -> Vec<u8> {
        row.bytes().flat_map(|cell| vec![if cell == black { 0 } else { 255 }; scale]).collect()
    };
    let pixels: Vec<u8> = maze.lines().flat_map(|row| line(row).repeat(scale)).collect();
    let (mut file, height) = (Vec::new(), maze.lines().count() * scale);
    let encoder = png::Encoder::new(&mut file, (pixels.len() / height) as u32, height as u32);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

#[test]
fn a_picture_may_have_any_number_of_pixels_to_a_cell() {
    for scale in [1, 4] {
        assert_eq!(way(png(GAPS, b'#', scale)), way(GAPS));
        assert_eq!(way(png(".#...#.\n.#.#.#.\n...#...", b'#', scale)), "ssddwwddssdd");
        assert!(way(&png(GAPS, b'#', scale)[..50]).contains("PNG"));
    }
}

#[test]
fn a_picture_has_white_walls_only_if_that_is_clear_or_said() {
    assert_eq!(way(png("# ###\n#   #\n### #", b' ', 2)), "sdds");
    let open_edge = ".......\n##.###.\n.....#.\n.#####.\n.....#.";
    let file = png(open_edge, b'#', 2);
    assert!(way(&file).contains("which colour is the wall"));
    let Ok(Contents::Maze(read)) = read_with_wall(&file[..], Some('b')) else { panic!() };
    assert_eq!(read, read_maze(open_edge.as_bytes()).unwrap());
    assert!(read_with_wall(&file[..], Some('#')).is_err());
}

#[test]
fn a_micromouse_runs_from_the_bottom_left_to_the_centre() {
    // Only the outer wall.
    let cell = |index: usize| {
        let (col, from_bottom) = (index / 16, index % 16);
        [from_bottom == 15, col == 15, from_bottom == 0, col == 0]
            .iter()
            .rev()
            .fold(0, |bits, &wall| bits << 1 | u8::from(wall))
    };
    let bytes: Vec<u8> = (0..256).map(cell).collect();
    let (edge, posts) = ("o---".repeat(16) + "o\n", "o   ".repeat(16) + "o\n");
    let cells = format!("|{}|\n", " ".repeat(63));
    let drawn = format!("{edge}{}{edge}", vec![cells; 16].join(&posts));
    for found in [way(&bytes), way(drawn)] {
        assert_eq!((found.len(), found.matches('w').count()), (14, 7));
    }
}

#[test]
fn a_scenario_counts_from_zero_with_the_column_first() {
    let text = "version 1\n0\tmaps/a.map\t5\t4\t1\t2\t3\t0\t4.8\n";
    let Ok(Contents::Queries(queries)) = read_with_wall(text.as_bytes(), None) else { panic!() };
    let [query] = &queries[..] else { panic!() };
    assert_eq!(
        (query.from.words(), query.to.words(), query.size.to_string()),
        ("3 2".into(), "1 4".into(), "5x4".into())
    );
}

#[test]
fn a_table_of_empty_fields_is_no_maze() {
    for file in [",\t\n\n,\t\n\n\t,\t\n\t\t", ",,\n,,\n"] {
        let error = super::read_maze(file.as_bytes()).map(drop).unwrap_err();
        assert_eq!(error.to_string(), super::NO_MAZE);
    }
}

#[test]
fn one_marked_end_is_not_also_the_other() {
    assert_eq!(way("#####\n#  S#\n#####"), "aa");
    assert_eq!(way("#####\n#G  #\n#####"), "aa");
}

#[test]
fn a_row_with_unknown_letters_is_not_dropped_as_a_comment() {
    assert!(way("#######\n#S    #\n# TTT #\n#G    #\n#######").starts_with("line 3: "));
    assert_eq!(way(MARKED.replace("# # #", "# a note\n# # #")), "ssddww");
}
