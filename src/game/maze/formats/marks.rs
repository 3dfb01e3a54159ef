//! The letters and signs that mark a maze's start and goals.

use super::MazeFile;
use crate::game::reader::FormatError;
use crate::game::reader::cells::quoted_char;
use crate::grid::Pos;

/// These mean nothing sure by themselves, so each counts only with its partner.
const PAIRS: [(char, char); 3] = [('A', 'B'), ('S', 'F'), ('B', 'E')];
const STARTS: &str = "S-@";
const GOALS: &str = "EG+";

pub(super) struct Mark {
    /// A capital.
    pub(super) symbol: char,
    pub(super) pos: Pos,
    pub(super) line: usize,
}

pub(super) fn is_mark(symbol: char) -> bool {
    STARTS.contains(symbol)
        || GOALS.contains(symbol)
        || PAIRS.iter().any(|&(start, goal)| symbol == start || symbol == goal)
}

pub(super) fn place(marks: &[Mark], file: &mut MazeFile) -> Result<(), FormatError> {
    let has = |symbol: char| marks.iter().any(|mark| mark.symbol == symbol);
    let pair = PAIRS.into_iter().find(|&(start, goal)| {
        has(start) && has(goal) && marks.iter().all(|mark| [start, goal].contains(&mark.symbol))
    });
    for &Mark { symbol, pos, line } in marks {
        let is_start = pair.map_or(STARTS.contains(symbol), |(start, _)| symbol == start);
        if is_start && file.start.replace(pos).is_some() {
            return Err(FormatError::at(line, "the maze has a second start"));
        }
        if !is_start && pair.is_none() && !GOALS.contains(symbol) {
            let cause =
                format!("{} is no cell: S marks the start, and G a goal", quoted_char(symbol));
            return Err(FormatError::at(line, cause));
        }
        file.goals.extend((!is_start).then_some(pos));
    }
    Ok(())
}
