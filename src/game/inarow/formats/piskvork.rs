//! Piskvork's `.psq`: a heading with the size, then `x,y,milliseconds` counted from 1.

use super::{Record, Stone};
use crate::game::Side;
use crate::game::inarow::Board;
use crate::game::reader::FormatError;
use crate::game::reader::cells::words;
use crate::game::reader::lines::Numbered;
use crate::grid::{Pos, Size};
use crate::text::quoted;

/// `None` if the file has no such heading.
pub(super) fn read(lines: &[Numbered]) -> Option<Result<Record, FormatError>> {
    let size_in = |line: &str| {
        let mut words = words(line);
        words.next().filter(|word| word.to_lowercase().starts_with("piskvork"))?;
        Size::parse(words.next()?)
    };
    let (heading, size) =
        lines.iter().enumerate().find_map(|(index, (_, line))| Some((index, size_in(line)?)))?;
    // The engines' names and the result follow the moves.
    let (mut stones, mut end) = (Vec::new(), None);
    for (number, line) in
        lines[heading + 1..].iter().filter(|(_, line)| words(line).next().is_some())
    {
        let numbers: Vec<usize> = words(line).map_while(|word| word.parse().ok()).collect();
        let is_broken = line.starts_with(|first: char| first.is_ascii_digit())
            && line.matches(',').count() >= 2;
        match (&numbers[..], end) {
            (&[x, y] | &[x, y, _], None) => stones.push(Stone {
                side: Side::of_seat(stones.len() % 2),
                pos: y.checked_sub(1).zip(x.checked_sub(1)).map(|(row, col)| Pos::new(row, col)),
                line: *number,
                text: format!("{x},{y}"),
            }),
            ([] | [_], _) if !is_broken => end = end.or(Some((*number, line))),
            _ => {
                let (number, line) = end.unwrap_or((*number, line));
                let cause = format!("{} is no move, such as 8,8,250", quoted(line));
                return Some(Err(FormatError::at(number, cause)));
            }
        }
    }
    Some(Ok(Record { size, rule: None, stones }))
}

pub(super) fn write(board: &Board) -> String {
    let moves =
        board.moves().into_iter().map(|pos| format!("{},{},0\n", pos.col() + 1, pos.row() + 1));
    format!("Piskvorky {}, 11:11, 0\n{}-1", board.size(), moves.collect::<String>())
}
