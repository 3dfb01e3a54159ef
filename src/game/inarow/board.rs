//! The board and rules of k in a row: tic-tac-toe, gomoku and every size between.

use super::moves::Move;
use super::renju::{self, AXES, Foul};
use super::swap2::Swap2;
use crate::game::{Annotation, Progress, Refusal, Rules, Side, Status, check_on_board, refuse};
use crate::grid::{Grid, Pos, Size, text_rows};
use crate::text::{Text, text};

/// Which lines win, and which moves are forbidden.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// k or more in a row win.
    Freestyle,
    /// Exactly k in a row win.
    Exact,
    /// X wins with exactly five, and may not make an overline, two fours or two threes.
    /// O wins with five or more. The game is drawn if X has no legal move.
    Renju,
}

impl Rule {
    pub(crate) const ALL: [Self; 3] = [Self::Freestyle, Self::Exact, Self::Renju];

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == word)
    }

    /// Its option word.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Exact => "exact",
            Self::Renju => "renju",
        }
    }

    /// Whether a line of `side` that is longer than k fails to win.
    pub(super) fn is_exact_for(self, side: Side) -> bool {
        self == Self::Exact || (self == Self::Renju && side == Side::X)
    }
}

/// The stones in the order of play. Two ways to one position give equal boards.
#[derive(Debug, Clone, Default, Eq)]
struct Order(Vec<u16>);

impl PartialEq for Order {
    fn eq(&self, _: &Self) -> bool {
        true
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
    /// Every empty cell is forbidden to the side to move.
    is_stalemate: bool,
    order: Order,
    /// Until the colours are settled.
    swap2: Option<Swap2>,
    /// The first player has ended up as O.
    is_swapped: bool,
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
        Self::check_rule(k, rule)?;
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
        let cells = Grid::filled(size, None);
        Self {
            cells,
            k,
            rule,
            placed: 0,
            last: None,
            line: Vec::new(),
            is_stalemate: false,
            order: Order::default(),
            swap2: None,
            is_swapped: false,
        }
    }

    /// This empty board, to be opened by Swap2.
    pub(crate) fn with_swap2(self) -> Self {
        Self { swap2: Some(Swap2::FirstThree), ..self }
    }

    pub(crate) fn swap2(&self) -> Option<Swap2> {
        self.swap2
    }

    /// The stones in the order of play. There are none if the position was drawn, not played.
    pub(crate) fn moves(&self) -> Vec<Pos> {
        let cells = self.order.0.iter().filter(|_| self.order.0.len() == self.placed);
        cells.map(|&cell| self.size().pos(cell.into())).collect()
    }

    /// This position, known to have come about by these moves.
    pub(super) fn with_order(mut self, moves: &[Pos]) -> Self {
        self.order = Order(moves.iter().map(|&pos| self.size().index(pos) as u16).collect());
        self
    }

    /// The board of this size and k after these moves, under `rule` and with no opening rule.
    pub(crate) fn replayed(&self, rule: Rule, moves: &[Pos]) -> Result<Self, Refusal> {
        Self::check_rule(self.k, rule)?;
        let mut board = Self::empty(self.size(), self.k, rule);
        moves.iter().try_for_each(|&pos| board.place(pos)).map(|()| board)
    }

    /// The same game under another rule.
    pub(crate) fn under(&self, rule: Rule) -> Result<Self, Refusal> {
        match self.moves() {
            moves if moves.len() == self.placed => self.replayed(rule, &moves),
            _ => self.replayed(rule, &[])?.with_marks(&self.cells),
        }
    }

    fn check_rule(k: usize, rule: Rule) -> Result<(), Refusal> {
        if rule == Rule::Renju && k != 5 {
            refuse!(renju_needs_five);
        }
        Ok(())
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// How many in a row win.
    pub fn k(&self) -> usize {
        self.k
    }

    /// The rule that it is played under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The mark on a cell, if it has one.
    pub fn get(&self, pos: Pos) -> Option<Side> {
        self.size().contains(pos).then(|| self.cells[pos]).flatten()
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Side> {
        let is_open =
            self.line.is_empty() && self.placed < self.size().area() && !self.is_stalemate;
        is_open.then(|| self.mover())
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
        match self.foul(pos) {
            Some(Foul::Overline) => refuse!(forbidden_overline, cell = pos),
            Some(Foul::DoubleFour) => refuse!(forbidden_double_four, cell = pos),
            Some(Foul::DoubleThree) => refuse!(forbidden_double_three, cell = pos),
            None => {}
        }
        self.line = self.line_through(pos, side).unwrap_or_default();
        self.cells[pos] = Some(side);
        self.placed += 1;
        self.last = Some(pos);
        self.order.0.push(self.size().index(pos) as u16);
        self.is_swapped |= self.swap2 == Some(Swap2::LastChoice);
        self.swap2 = self.swap2.and_then(|stage| stage.after_stone(self.placed));
        self.check_for_stalemate();
        Ok(())
    }

    fn has_fouls(&self) -> bool {
        self.rule == Rule::Renju && self.placed.is_multiple_of(2) && self.line.is_empty()
    }

    /// Why the side to move may not play on this empty cell.
    pub(crate) fn foul(&self, pos: Pos) -> Option<Foul> {
        self.has_fouls().then(|| renju::foul(self.size(), |cell| self.cells[cell], pos)).flatten()
    }

    /// The cells that the side to move may play, row by row.
    pub fn legal_moves(&self) -> impl Iterator<Item = Pos> + '_ {
        self.free_cells().filter(|&pos| self.foul(pos).is_none())
    }

    fn check_for_stalemate(&mut self) {
        self.is_stalemate = self.has_fouls() && self.legal_moves().next().is_none();
    }

    /// The side whose turn it is, or would be if the game went on.
    pub(crate) fn mover(&self) -> Side {
        Side::of_seat(self.placed % 2)
    }

    pub(crate) fn stones(&self) -> usize {
        self.placed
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
            self.check_for_stalemate();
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
        self.check_for_stalemate();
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
            let wins = length == self.k || (length > self.k && !self.rule.is_exact_for(side));
            wins.then(|| {
                let mut line: Vec<Pos> = ray(-1).chain([pos]).chain(ray(1)).collect();
                line.sort();
                line
            })
        })
    }
}

impl Rules for Board {
    type Move = Move;

    fn play(&mut self, chosen: &Move) -> Result<(), Refusal> {
        match (self.canonical(*chosen), self.swap2) {
            (Move::Stone(pos), _) => return self.place(pos),
            (Move::Named(point), _) => {
                refuse!(point_off_board, point = point.to_string(), size = self.size())
            }
            (Move::TakeBlack, Some(stage)) if stage.is_choice() => {
                (self.swap2, self.is_swapped) = (None, stage == Swap2::Choice);
            }
            (Move::AddTwo, Some(Swap2::Choice)) => self.swap2 = Some(Swap2::TwoMore),
            (Move::TakeBlack | Move::AddTwo, _) => refuse!(no_such_choice),
        }
        Ok(())
    }

    fn canonical(&self, chosen: Move) -> Move {
        match chosen {
            Move::Named(point) => point.on(self.size()).map_or(chosen, Move::Stone),
            _ => chosen,
        }
    }

    fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    fn prompt(&self) -> Option<Text> {
        self.swap2.map(|stage| stage.prompt(self.placed))
    }

    fn forbidden(&self) -> Option<Vec<Pos>> {
        let fouls = || self.free_cells().filter(|&pos| self.foul(pos).is_some()).collect();
        (self.rule == Rule::Renju).then(fouls)
    }

    fn status(&self) -> Status {
        match (self.turn(), self.winner()) {
            (Some(side), _) => Status::Turn(self.swap2.map_or(side, Swap2::player)),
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
        let choices = match self.swap2 {
            Some(Swap2::Choice) => &[Move::TakeBlack, Move::AddTwo][..],
            Some(Swap2::LastChoice) => &[Move::TakeBlack],
            _ => &[],
        };
        vec![
            Annotation {
                key: "line",
                label: text!(winning_line),
                entries: self.line.iter().map(|pos| pos.words()).collect(),
            },
            Annotation {
                key: "choices",
                label: text!(swap2_choices),
                entries: choices.iter().map(Move::to_string).collect(),
            },
        ]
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
