//! The board and rules of k in a row: tic-tac-toe, gomoku and every size between.

use std::fmt;
use std::str::FromStr;

use crate::game::{
    Annotation, GameMove, Progress, Refusal, Rules, Side, Status, check_on_board, move_words,
    parse_cell, refusal, refuse,
};
use crate::grid::{Grid, Pos, Size, text_rows};
use crate::text::text;

/// The four ways a line can run, as steps down and right.
pub(super) const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Whether a line longer than k wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// k or more in a row win.
    Freestyle,
    /// Exactly k in a row win.
    Exact,
}

impl Rule {
    /// Its option word.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Exact => "exact",
        }
    }
}

/// A position.
///
/// ```
/// use gridhall::games::{Side, inarow::{Board, Rule}};
/// use gridhall::grid::{Pos, Size};
///
/// let mut board = Board::new(Size::new(3, 3), 3, Rule::Freestyle)?;
/// for (row, col) in [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)] {
///     board.place(Pos::new(row, col))?;
/// }
/// assert_eq!(board.winner(), Some(Side::X));
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    cells: Grid<Option<Side>>,
    k: usize,
    rule: Rule,
    placed: usize,
    last: Option<Pos>,
    line: Vec<Pos>,
}

impl Board {
    /// An empty board, 3 to 19 cells a side, on which `k` in a row win.
    pub fn new(size: Size, k: usize, rule: Rule) -> Result<Self, Refusal> {
        if !size.sides_within(3..=19) {
            refuse!(inarow_size, size);
        }
        let longest = size.width().max(size.height());
        if !(2..=longest).contains(&k) {
            refuse!(line_length, k, size, longest);
        }
        Ok(Self::empty(size, k, rule))
    }

    /// Five in a row on up to 22 a side, since tournaments use boards too large for a terminal.
    pub(crate) fn for_tournament(size: Size, rule: Rule) -> Result<Self, Refusal> {
        if !size.sides_within(5..=22) {
            refuse!(tournament_size, size);
        }
        Ok(Self::empty(size, 5, rule))
    }

    fn empty(size: Size, k: usize, rule: Rule) -> Self {
        Self { cells: Grid::filled(size, None), k, rule, placed: 0, last: None, line: Vec::new() }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// How many in a row win.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Whether longer lines win too.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The mark on a cell, if it has one.
    pub fn get(&self, pos: Pos) -> Option<Side> {
        self.size().contains(pos).then(|| self.cells[pos]).flatten()
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Side> {
        let open = self.line.is_empty() && self.placed < self.size().area();
        open.then(|| Side::of_seat(self.placed % 2))
    }

    /// The side that has made a line.
    pub fn winner(&self) -> Option<Side> {
        self.line.first().and_then(|&pos| self.cells[pos])
    }

    /// The empty cells, row by row.
    pub fn free_cells(&self) -> impl Iterator<Item = Pos> + '_ {
        self.cells.iter().filter(|(_, mark)| mark.is_none()).map(|(pos, _)| pos)
    }

    /// Marks a cell for the side to move. A refused move changes nothing.
    pub fn place(&mut self, pos: Pos) -> Result<(), Refusal> {
        let Some(side) = self.turn() else { refuse!(game_over) };
        check_on_board(self.size(), pos)?;
        if let Some(owner) = self.cells[pos] {
            refuse!(cell_taken, cell = pos, owner);
        }
        self.line = self.line_through(pos, side).unwrap_or_default();
        self.cells[pos] = Some(side);
        self.placed += 1;
        self.last = Some(pos);
        Ok(())
    }

    pub(super) fn usual_k(size: Size) -> usize {
        size.width().min(size.height()).min(5)
    }

    /// This empty board with `marks` on it, if some game could have led there.
    pub(crate) fn with_marks(mut self, marks: &Grid<Option<Side>>) -> Result<Self, Refusal> {
        let cells_of =
            |side| marks.iter().filter(move |&(_, &mark)| mark == Some(side)).map(|(pos, _)| pos);
        let [x, o] = [Side::X, Side::O].map(|side| cells_of(side).count());
        if x != o && x != o + 1 {
            refuse!(uneven_marks, marks = text!(count_mark, n = x), o);
        }
        (self.cells, self.placed) = (marks.clone(), x + o);
        if !self.has_line() {
            return Ok(self);
        }
        // A line ends the game, so without the last move there must be none.
        for pos in cells_of(if x > o { Side::X } else { Side::O }) {
            let mut before = Self { placed: x + o - 1, ..self.clone() };
            before.cells[pos] = None;
            if !before.has_line() {
                return before.place(pos).map(|()| before);
            }
        }
        refuse!(play_after_line)
    }

    /// This empty board with any stones on it. `true` is a stone of the side to move.
    pub(crate) fn with_stones(mut self, stones: &Grid<Option<bool>>) -> Result<Self, Refusal> {
        self.placed = stones.values().iter().flatten().count();
        let side = |is_own: bool| Side::of_seat((self.placed + usize::from(!is_own)) % 2);
        self.cells = Grid::from_fn(stones.size(), |pos| stones[pos].map(side));
        if self.has_line() {
            refuse!(game_over);
        }
        Ok(self)
    }

    fn has_line(&self) -> bool {
        self.cells
            .iter()
            .any(|(pos, mark)| mark.is_some_and(|side| self.line_through(pos, side).is_some()))
    }

    pub(crate) fn last_move(&self) -> Option<Pos> {
        self.last
    }

    pub(crate) fn winning_line(&self) -> &[Pos] {
        &self.line
    }

    /// The winning line that a mark of `side` on `pos` would complete.
    pub(super) fn line_through(&self, pos: Pos, side: Side) -> Option<Vec<Pos>> {
        AXES.into_iter().find_map(|(down, right)| {
            let ray = |sign: isize| {
                (1..)
                    .map_while(move |far| {
                        self.size().offset(pos, sign * far * down, sign * far * right)
                    })
                    .take_while(|&next| self.cells[next] == Some(side))
            };
            let length = 1 + ray(1).count() + ray(-1).count();
            let wins = length == self.k || (length > self.k && self.rule == Rule::Freestyle);
            wins.then(|| {
                let mut line: Vec<Pos> = ray(-1).chain([pos]).chain(ray(1)).collect();
                line.sort();
                line
            })
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move(pub(crate) Pos);

impl GameMove for Move {}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        const USAGE: Refusal = refusal!(inarow_move);
        match move_words(text)[..] {
            [row, col] => parse_cell(row, col, USAGE).map(Self),
            _ => Err(USAGE),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.words())
    }
}

impl Rules for Board {
    type Move = Move;

    fn play(&mut self, chosen: &Move) -> Result<(), Refusal> {
        self.place(chosen.0)
    }

    fn status(&self) -> Status {
        match (self.turn(), self.winner()) {
            (Some(side), _) => Status::Turn(side),
            (None, Some(side)) => Status::Won(side),
            (None, None) => Status::Drawn,
        }
    }

    fn rows(&self) -> Vec<String> {
        text_rows(self.size(), |pos| self.cells[pos].map_or('.', Side::letter))
    }

    fn progress(&self) -> Progress {
        Progress { done: self.placed, total: self.size().area() }
    }

    fn annotations(&self) -> Vec<Annotation> {
        vec![Annotation {
            key: "line",
            label: text!(winning_line),
            entries: self.line.iter().map(|pos| pos.words()).collect(),
        }]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn walk(board: &Board, positions: &mut HashSet<Vec<String>>, results: &mut [usize; 3]) {
        positions.insert(board.rows());
        if board.turn().is_none() {
            results[board.winner().map_or(2, Side::index)] += 1;
            return;
        }
        for pos in board.free_cells() {
            let mut next = board.clone();
            next.place(pos).unwrap();
            walk(&next, positions, results);
        }
    }

    #[test]
    fn three_by_three_has_the_known_games_and_positions() {
        let (mut positions, mut results) = (HashSet::new(), [0; 3]);
        walk(
            &Board::new(Size::new(3, 3), 3, Rule::Freestyle).unwrap(),
            &mut positions,
            &mut results,
        );
        assert_eq!(results, [131_184, 77_904, 46_080]);
        assert_eq!(results.iter().sum::<usize>(), 255_168);
        assert_eq!(positions.len(), 5_478);
    }

    #[test]
    fn six_in_a_row_wins_only_under_freestyle() {
        for (rule, winner) in [(Rule::Freestyle, Some(Side::X)), (Rule::Exact, None)] {
            let mut board = Board::new(Size::new(15, 15), 5, rule).unwrap();
            for col in [0, 1, 2, 4, 5] {
                board.place(Pos::new(7, col)).unwrap();
                board.place(Pos::new(0, col * 2)).unwrap();
            }
            board.place(Pos::new(7, 3)).unwrap();
            assert_eq!(board.winner(), winner);
        }
    }

    #[test]
    fn a_refused_move_says_why_and_changes_nothing() {
        let mut board = Board::new(Size::new(4, 3), 3, Rule::Freestyle).unwrap();
        board.place(Pos::new(1, 1)).unwrap();
        let before = board.clone();
        let mut refusal = |row, col| board.place(Pos::new(row, col)).unwrap_err().to_string();
        assert_eq!(refusal(1, 1), "Row 2, column 2 is already taken by X.");
        assert_eq!(refusal(3, 0), "Row 4 is out of range: rows run from 1 to 3.");
        assert_eq!(refusal(0, 4), "Column 5 is out of range: columns run from 1 to 4.");
        assert_eq!(board, before);
    }
}
