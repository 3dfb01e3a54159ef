//! Which of a grid's symbols is a wall, and which is open.

use std::collections::BTreeMap;

use super::marks::is_mark;
use super::outer_wall;
use crate::game::reader::FormatError;
use crate::game::reader::cells::quoted_char;
use crate::game::reader::lines::Numbered;
use crate::grid::{Pos, Size};
use crate::text::and_list;

const USUAL_WALLS: [char; 2] = ['#', '█'];
/// `*` is a way that has been drawn in.
const USUAL_OPEN: [char; 3] = [' ', '.', '*'];

pub(super) struct Symbols {
    walls: Vec<char>,
    /// What the file writes in an open cell, unless that is a space.
    pub(super) open: Option<char>,
}

impl Symbols {
    /// The rows are in capitals.
    pub(super) fn of(rows: &[Numbered], wall: Option<char>) -> Result<Self, FormatError> {
        let (mut ascii, mut counts) = ([0_usize; 128], BTreeMap::new());
        for symbol in rows.iter().flat_map(|(_, row)| row.trim().chars()) {
            match ascii.get_mut(symbol as usize) {
                Some(count) => *count += 1,
                None => *counts.entry(symbol).or_default() += 1,
            }
        }
        counts.extend(('\0'..).zip(ascii).filter(|&(_, count)| count > 0));
        let has = |symbol: &char| counts.contains_key(symbol);
        let unknown: Vec<char> = (counts.keys().copied())
            .filter(|&symbol| !is_mark(symbol) && symbol != ' ' && symbol != '.')
            .collect();
        let walls = match wall {
            Some(wall) if !has(&wall) => {
                return Err(FormatError::overall(format!("the maze has no {}", quoted_char(wall))));
            }
            Some(wall) => vec![wall],
            None if USUAL_WALLS.iter().any(has) => USUAL_WALLS.to_vec(),
            None => match in_outer_wall(rows, unknown.iter().copied().chain(['@', '+'])) {
                Some(wall) => vec![wall],
                None if unknown.iter().all(|symbol| USUAL_OPEN.contains(symbol)) => Vec::new(),
                None => {
                    let symbols = and_list(unknown.into_iter().take(4).map(quoted_char)).english();
                    return Err(FormatError::overall(format!(
                        "the maze has {symbols}, and no border shows what is a wall: give its symbol with --wall"
                    )));
                }
            },
        };
        let has_start = has(&'S') || has(&'@');
        let may_be_open = |&(&symbol, &count): &(&char, &usize)| match symbol {
            '-' => count > 1 || has_start,
            _ => !is_mark(symbol) && !walls.contains(&symbol) && symbol != '*',
        };
        let commonest = counts.iter().filter(may_be_open).max_by_key(|&(_, count)| count);
        let open = match commonest.map(|(&symbol, _)| symbol) {
            _ if has(&'.') && !walls.contains(&'.') => Some('.'),
            _ if has(&' ') => None,
            symbol => symbol,
        };
        Ok(Self { walls, open })
    }

    pub(super) fn is_wall(&self, symbol: char) -> bool {
        self.walls.contains(&symbol)
    }

    pub(super) fn is_open(&self, symbol: char) -> bool {
        self.open == Some(symbol) || USUAL_OPEN.contains(&symbol)
    }
}

/// The symbol that surrounds the grid, with two gaps at most.
fn in_outer_wall(rows: &[Numbered], symbols: impl Iterator<Item = char>) -> Option<char> {
    let rows: Vec<Vec<char>> = (rows.iter().map(|(_, row)| row.trim_end().chars().collect()))
        .filter(|row: &Vec<char>| !row.is_empty())
        .collect();
    let size = Size::new(rows.iter().map(Vec::len).max()?, rows.len());
    let at = |pos: Pos| rows[pos.row()].get(pos.col()).copied();
    let in_top_row = symbols.filter(|symbol| rows[0].contains(symbol));
    let mut walls = in_top_row.take(8).filter(|&symbol| {
        outer_wall::gaps(size, |pos| at(pos) == Some(symbol)).is_some_and(|gaps| gaps.len() <= 2)
    });
    // Zeros round the edge are as often open ground, or a margin round the real wall.
    walls.find(|&symbol| {
        let inner = Size::new(size.width() - 2, size.height() - 2);
        let is_other = |pos: Pos| at(Pos::new(pos.row() + 1, pos.col() + 1)) != Some(symbol);
        let is_margin = || outer_wall::gaps(inner, is_other).is_some_and(|gaps| gaps.len() <= 2);
        symbol != '0' || (outer_wall::is_thin(size, |pos| at(pos) == Some(symbol)) && !is_margin())
    })
}
