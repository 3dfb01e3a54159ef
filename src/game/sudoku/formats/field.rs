//! A puzzle that is written as one word, perhaps among other columns.

use super::words::{Cell, cells, symbol};
use crate::game::reader::cells::is_layout;

/// A word this long that is nearly all cells was meant as a puzzle.
pub(super) const PUZZLE_LIKE: usize = 40;

pub(super) type Puzzle = Result<[u8; 81], String>;

/// A puzzle in the usual spelling. There is no early exit, so that it compiles to vector code.
#[inline]
pub(super) fn plain_puzzle(symbols: &[u8; 81]) -> Option<[u8; 81]> {
    let is_plain = symbols
        .iter()
        .fold(true, |so_far, &symbol| so_far & (symbol.is_ascii_digit() | (symbol == b'.')));
    is_plain.then(|| symbols.map(|symbol| symbol.saturating_sub(b'0')))
}

/// HoDoKu puts `+` before a digit that the player placed.
fn puzzle(word: &str) -> Option<[u8; 81]> {
    if let Some(cells) = word.as_bytes().try_into().ok().and_then(plain_puzzle) {
        return Some(cells);
    }
    let (mut symbols, mut cells) = ((word.len() >= 81).then(|| word.chars())?, [0; 81]);
    for cell in &mut cells {
        *cell = match symbols.next()? {
            '+' => matches!(symbol(symbols.next()?)?, Cell::Given(_)).then_some(0)?,
            other => symbol(other)?.digit(),
        };
    }
    symbols.next().is_none().then_some(cells)
}

/// The one puzzle of a line as large collections have them, with nothing that could begin a comment.
pub(super) fn in_plain_columns(line: &str) -> Option<[u8; 81]> {
    let is_plain =
        |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b'.' | b',' | b' ' | b'\t');
    if line.len() < 81 || !line.bytes().fold(true, |so_far, byte| so_far & is_plain(byte)) {
        return None;
    }
    let mut start = 0;
    let word = |end: usize| &line[std::mem::replace(&mut start, end + 1)..end];
    let ends = memchr::memchr3_iter(b',', b' ', b'\t', line.as_bytes()).chain([line.len()]);
    let mut puzzles = ends.map(word).filter_map(puzzle).filter(|grid| grid.contains(&0));
    puzzles.next().filter(|_| puzzles.next().is_none())
}

/// The puzzles among a line's words. Only a list, such as JSON has, may hold several.
pub(super) fn among_words(line: &str) -> Vec<Puzzle> {
    let words: Vec<&str> =
        line.split(|symbol| is_layout(symbol) || ":=()#".contains(symbol)).collect();
    let grids: Vec<[u8; 81]> = words.iter().filter_map(|word| puzzle(word)).collect();
    let is_near_miss = |word: &str| {
        let (length, cells) = (word.chars().count(), word.chars().filter_map(symbol).count());
        length >= PUZZLE_LIKE
            && cells * 10 >= length * 9
            && word.contains(|symbol: char| symbol.is_ascii_digit())
    };
    // A full grid is the solution of the puzzle beside it, even of a damaged one.
    let found = words.iter().filter_map(|word| match puzzle(word) {
        Some(grid) => grid.contains(&0).then_some(Ok(grid)),
        None => is_near_miss(word)
            .then(|| Err(cells(&[word], 81).err().unwrap_or("a '+' is out of place".into()))),
    });
    let found: Vec<Puzzle> = found.collect();
    let mut whole = found.iter().flatten();
    match (whole.next(), found.first()) {
        (_, Some(_)) if line.contains("[\"") || line.contains("['") || line.contains("[{") => found,
        (Some(first), _) if whole.any(|other| other != first) => {
            vec![Err("the line has two different puzzles".into())]
        }
        (Some(first), _) => vec![Ok(*first)],
        (None, Some(damaged)) => vec![damaged.clone()],
        (None, None) => grids.first().copied().map(Ok).into_iter().collect(),
    }
}
