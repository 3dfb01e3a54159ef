//! Any bytes give puzzles or errors, in the order of their lines.
#![no_main]

use gridhall::formats::read_sudokus;
use gridhall::games::sudoku::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(puzzle) = String::from_utf8_lossy(bytes).parse::<Puzzle>() {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
    let mut last_line = 0;
    for (line, puzzle) in read_sudokus(bytes).into_iter().flatten().flatten() {
        assert!(line >= last_line);
        assert_eq!(
            read_sudokus(puzzle.to_string().as_bytes()).unwrap().next(),
            Some(Ok((1, puzzle)))
        );
        last_line = line;
    }
});
