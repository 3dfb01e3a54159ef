//! Wins by continuous fours, searched in full. A four is a line that lacks one mark, whatever k is.
//!
//! The engine prunes, so it can prove a win but not that there is none. A problem needs both.

use std::collections::HashMap;

use super::lines::Lines;
use crate::game::inarow::Board;
use crate::game::{Search, Side, Unsolved, splitmix64};

/// Longer than any run of fours on a board that fits a terminal.
pub(crate) const ANY_LENGTH: usize = 200;
/// How many of the most urgent cells are tried for a win that begins with no four.
const QUIET_MOVES: usize = 12;
/// Bounds the memory, at a few megabytes.
const MAX_KNOWN: usize = 100_000;

/// Cells are numbered row by row.
pub(crate) struct Fours<'a> {
    lines: Lines,
    search: &'a mut Search,
    hash: u64,
    /// For a position and an attacker, the most moves within which there is no win.
    failed: HashMap<(u64, Side), usize>,
    /// The reply that last stopped an attack, which is tried first.
    last_defence: Option<usize>,
}

impl<'a> Fours<'a> {
    pub(crate) fn new(board: &Board, search: &'a mut Search) -> Self {
        let lines = Lines::new(board, |_, _| false);
        Self { lines, search, hash: 0, failed: HashMap::new(), last_defence: None }
    }

    pub(crate) fn place(&mut self, cell: usize, side: Side) {
        self.lines.place(cell, side);
        self.hash ^= splitmix64((2 * cell + side.index()) as u64);
    }

    pub(crate) fn remove(&mut self, cell: usize, side: Side) {
        self.lines.remove(cell, side);
        self.hash ^= splitmix64((2 * cell + side.index()) as u64);
    }

    pub(crate) fn after<T>(
        &mut self,
        cell: usize,
        side: Side,
        then: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.place(cell, side);
        let result = then(self);
        self.remove(cell, side);
        result
    }

    /// Up to two cells on which `side` would win at once.
    pub(crate) fn fives(&self, side: Side) -> (Option<usize>, Option<usize>) {
        self.lines.winning_cells(side)
    }

    pub(crate) fn four_moves(&self, side: Side) -> Vec<usize> {
        self.lines.threatening_cells(side)
    }

    /// The cells on which `side` would threaten to win in two places.
    pub(crate) fn double_threats(&mut self, side: Side) -> Vec<usize> {
        let moves = self.four_moves(side).into_iter();
        moves
            .filter(|&cell| self.after(cell, side, |fours| fours.fives(side).1.is_some()))
            .collect()
    }

    /// The empty cells, the most urgent first.
    pub(crate) fn moves(&self, most: usize) -> Vec<usize> {
        self.lines.candidates(most)
    }

    /// The first move of a win by fours for `side`, who is to move, within so many of their moves.
    pub(crate) fn win(&mut self, side: Side, within: usize) -> Result<Option<usize>, Unsolved> {
        if let (Some(five), _) = self.fives(side) {
            return Ok(Some(five));
        }
        let key = (self.hash, side);
        if within < 2 || self.failed.get(&key).is_some_and(|&failed| failed >= within) {
            return Ok(None);
        }
        self.search.tick()?;
        let moves = match self.fives(side.other()) {
            (_, Some(_)) => return Ok(None),
            (Some(block), None) => vec![block],
            (None, None) => self.four_moves(side),
        };
        for cell in moves {
            let wins = self.after(cell, side, |fours| match fours.fives(side) {
                (None, _) => Ok(false),
                (_, Some(_)) => Ok(true),
                (Some(block), None) => fours
                    .after(block, side.other(), |fours| fours.win(side, within - 1))
                    .map(|first| first.is_some()),
            })?;
            if wins {
                return Ok(Some(cell));
            }
        }
        if self.failed.len() < MAX_KNOWN {
            self.failed.insert(key, within);
        }
        Ok(None)
    }

    /// The first move of the shortest win by fours, and how many moves that takes.
    pub(crate) fn quickest_win(&mut self, side: Side) -> Result<Option<(usize, usize)>, Unsolved> {
        if self.win(side, ANY_LENGTH)?.is_some() {
            for length in 1..=ANY_LENGTH {
                if let Some(first) = self.win(side, length)? {
                    return Ok(Some((first, length)));
                }
            }
        }
        Ok(None)
    }

    /// Both sides' moves, up to the attacker's unstoppable one.
    pub(crate) fn winning_line(&mut self, side: Side) -> Result<Vec<usize>, Unsolved> {
        let Some((first, length)) = self.quickest_win(side)? else { return Ok(Vec::new()) };
        let rest = self.after(first, side, |fours| match fours.fives(side) {
            (Some(block), None) if length > 1 => fours
                .after(block, side.other(), |fours| fours.winning_line(side))
                .map(|rest| [vec![block], rest].concat()),
            _ => Ok(Vec::new()),
        })?;
        Ok([vec![first], rest].concat())
    }

    /// A reply to `side`'s move after which they have no win by fours. `None` if the move wins.
    pub(crate) fn defence(&mut self, side: Side) -> Result<Option<usize>, Unsolved> {
        let other = side.other();
        let replies = match (self.fives(other), self.fives(side)) {
            ((Some(five), _), _) => return Ok(Some(five)),
            (_, (_, Some(_))) => return Ok(None),
            (_, (Some(block), None)) => vec![block],
            _ => {
                let (own_win, mut replies) = (self.win(other, 2)?, self.moves(usize::MAX));
                replies
                    .sort_by_key(|&cell| (Some(cell) != own_win, Some(cell) != self.last_defence));
                replies
            }
        };
        for cell in replies {
            if self.after(cell, other, |fours| fours.win(side, ANY_LENGTH))?.is_none() {
                self.last_defence = Some(cell);
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// The reply to `side`'s winning move that holds out longest.
    pub(crate) fn longest_defence(&mut self, side: Side) -> Result<Option<usize>, Unsolved> {
        if let (Some(block), _) = self.fives(side) {
            return Ok(Some(block));
        }
        let mut best = (0, None);
        for cell in self.moves(usize::MAX) {
            let win = self.after(cell, side.other(), |fours| fours.quickest_win(side))?;
            let length = win.map_or(ANY_LENGTH, |(_, length)| length);
            best = if length > best.0 { (length, Some(cell)) } else { best };
        }
        Ok(best.1)
    }

    /// A move that threatens to win next move but one, and that no reply can meet.
    pub(crate) fn quiet_win(&mut self, side: Side) -> Result<Option<usize>, Unsolved> {
        for cell in self.moves(QUIET_MOVES) {
            let wins = self.after(cell, side, |fours| {
                Ok(fours.win(side, 2)?.is_some() && fours.defence(side)?.is_none())
            })?;
            if wins {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
