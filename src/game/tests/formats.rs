//! Ways to save a puzzle as a file, and the limits that every reader keeps.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::formats::{read_maze, read_mines, read_sudokus};
use crate::grid::Size;

/// Some lines as one of the many ways in which they might be saved.
pub(in crate::game) fn saved(lines: &[String], rng: &mut SmallRng) -> Vec<u8> {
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

pub(in crate::game) fn separated(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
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

/// Calls `check` with 400 seeds, each with a size and a way to save rows as a file.
pub(in crate::game) fn for_each_layout(check: impl Fn(u64, Size, &dyn Fn(Vec<String>) -> Vec<u8>)) {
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
        check(seed, size, &spaced);
    }
}
