//! Moves as players write them: `h8 i9`, a column from `a` and a row counted from the bottom.

use super::{GOMOKU_SIZE, Record, Stone};
use crate::game::Side;
use crate::game::inarow::{Board, Point};
use crate::game::reader::FormatError;
use crate::game::reader::cells::{is_layout, is_prose, uncommented};
use crate::game::reader::lines::Numbered;
use crate::grid::Size;
use crate::text::quoted;

/// `None` if the file is no list of moves.
pub(super) fn read(
    lines: &[Numbered],
    k: Option<usize>,
    size: Option<Size>,
) -> Option<Result<Record, FormatError>> {
    let (mut points, mut title_after) = (Vec::new(), None);
    for (number, line) in lines {
        let line = uncommented(line, &["#", "//"]);
        let is_title = is_prose(line, |_| false);
        // `Moves: h8 i9`
        let labelled = line.split_once([':', '=']).filter(|(label, _)| points_in(label) == 0);
        let rest = labelled.map_or(line, |(_, rest)| rest);
        let starts_with_move = words(line).next().and_then(Point::all_in).is_some();
        let fault = match (
            moves_in(line).or_else(|stray| moves_in(rest).map_err(|_| stray)),
            title_after,
        ) {
            (Ok(found), _) if found.is_empty() && !is_title => continue,
            (Ok(found), None) if !found.is_empty() => {
                points.extend(found.into_iter().map(|point| (*number, point)));
                continue;
            }
            (Ok(found), Some(title)) if !found.is_empty() => {
                FormatError::at(title, "there is text between moves, and a file holds one game")
            }
            (Err(stray), _)
                if points_in(line) >= 2
                    || (starts_with_move || !is_title) && !points.is_empty() =>
            {
                FormatError::at(*number, format!("{} is no move, such as h8", quoted(stray)))
            }
            _ if is_title => {
                title_after = title_after.or((!points.is_empty()).then_some(*number));
                continue;
            }
            _ => return None,
        };
        return Some(Err(fault));
    }
    let reach = points.iter().map(|(_, point)| point.reach()).max()?;
    let is_small = k.is_none_or(|k| k <= 3) && reach <= 3;
    let Some(size) =
        size.or((reach <= 15).then_some(if is_small { Size::new(3, 3) } else { GOMOKU_SIZE }))
    else {
        return Some(Err(FormatError::overall(
            "the moves do not fit 15x15: name the board's size, such as 19x19",
        )));
    };
    let stones = points.into_iter().enumerate().map(|(ply, (line, point))| Stone {
        side: Side::of_seat(ply % 2),
        pos: point.on(size),
        line,
        text: point.to_string(),
    });
    Some(Ok(Record { size, rule: None, stones: stones.collect() }))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol| is_layout(symbol) || "-.()".contains(symbol))
        .filter(|word| !word.is_empty())
}

fn points_in(line: &str) -> usize {
    words(line).filter_map(Point::all_in).flatten().count()
}

/// The moves among their numbers, or the first word that is neither.
fn moves_in(line: &str) -> Result<Vec<Point>, &str> {
    let is_move_number = |word: &str| {
        word.parse::<u16>().is_ok()
            && [".", ")"].iter().any(|end| line.contains(&format!("{word}{end}")))
    };
    let moves = words(line)
        .filter(|word| !is_move_number(word))
        .map(|word| Point::all_in(word).ok_or(word));
    Ok(moves.collect::<Result<Vec<_>, _>>()?.concat())
}

pub(super) fn write(board: &Board) -> String {
    let points = board.moves().into_iter().map(|pos| Point::of(pos, board.size()).to_string());
    points.collect::<Vec<_>>().join(" ")
}
