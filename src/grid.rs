//! Sizes, cells and rectangular grids, shared by every game.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::text::{CellForm, Text, ToText, shown_as_is, text};

/// The width and height of a board, in cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// Reads `WIDTHxHEIGHT`.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let (width, height) = word.split_once(['x', 'X', '×'])?;
        Some(Self::new(width.parse().ok()?, height.parse().ok()?))
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// Whether `pos` lies on a board of this size.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.height && pos.col < self.width
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Pos::new(row, col)))
    }

    /// The up to eight cells that touch `pos`, diagonals included.
    pub fn around(self, pos: Pos) -> impl Iterator<Item = Pos> {
        const OFFSETS: [(isize, isize); 8] =
            [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        OFFSETS.into_iter().filter_map(move |(down, right)| self.offset(pos, down, right))
    }

    /// The cell one step from `pos`, if it is on the board.
    pub fn step(self, pos: Pos, direction: Direction) -> Option<Pos> {
        let (down, right) = direction.offset();
        self.offset(pos, down, right)
    }

    pub(crate) fn offset(self, pos: Pos, down: isize, right: isize) -> Option<Pos> {
        let moved = Pos::new(pos.row.checked_add_signed(down)?, pos.col.checked_add_signed(right)?);
        self.contains(moved).then_some(moved)
    }

    pub(crate) const fn index(self, pos: Pos) -> usize {
        pos.row * self.width + pos.col
    }

    pub(crate) const fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.width, index % self.width)
    }

    pub(crate) const fn centre(self) -> Pos {
        Pos::new(self.height / 2, self.width / 2)
    }

    /// Whether both sides lie within `sides`.
    pub(crate) fn sides_within(self, sides: std::ops::RangeInclusive<usize>) -> bool {
        sides.contains(&self.width) && sides.contains(&self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A cell. Rows and columns count from 0 here, and from 1 wherever people see them.
///
/// ```
/// assert_eq!(gridhall::grid::Pos::new(0, 2).to_string(), "row 1, column 3");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Pos {
    row: usize,
    col: usize,
}

impl Pos {
    /// The cell in `row` and `col`, counted from 0.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn col(self) -> usize {
        self.col
    }

    /// The row and the column from 1, as JSON has them.
    pub(crate) const fn counted_from_one(self) -> [usize; 2] {
        [self.row + 1, self.col + 1]
    }

    /// The number of straight steps to `other` on an empty board.
    pub const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// Whether `other` is this cell or one of the eight around it.
    pub(crate) const fn is_near(self, other: Self) -> bool {
        self.row.abs_diff(other.row) <= 1 && self.col.abs_diff(other.col) <= 1
    }

    /// `ROW COL`, as a command names this cell.
    pub(crate) fn words(self) -> String {
        format!("{} {}", self.row + 1, self.col + 1)
    }

    /// `r3c4`, for sentences that name many cells.
    pub(crate) fn short(self) -> Text {
        self.named(CellForm::Short)
    }

    pub(crate) fn named(self, form: CellForm) -> Text {
        Text::Cell { row: self.row(), column: self.col(), form }
    }

    #[cfg(feature = "server")]
    pub(crate) fn of_text(text: &Text) -> Option<Self> {
        if let Text::Cell { row, column, .. } = *text { Some(Self::new(row, column)) } else { None }
    }

    #[cfg(feature = "server")]
    pub(crate) fn named_in(text: &Text) -> Vec<Self> {
        let mut cells = Vec::new();
        text.rewritten(&mut |part| {
            cells.extend(Self::of_text(part));
            None
        });
        cells
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text().english())
    }
}

/// One of the four straight steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards column 0.
    Left,
    /// Away from row 0.
    Down,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four, in WASD order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The step that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The WASD letter.
    pub const fn letter(self) -> char {
        ['w', 'a', 's', 'd'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }

    const fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text().english())
    }
}

/// One value for each cell of a board. Indexing with a cell off the board panics.
///
/// ```
/// use gridhall::grid::{Direction, Grid, Pos, Size};
///
/// let grid = Grid::from_fn(Size::new(4, 3), |pos| pos.row() * 10 + pos.col());
/// let below = grid.size().step(Pos::new(1, 3), Direction::Down).unwrap();
/// assert_eq!(grid[below], 23);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid that holds `value` everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid that holds `value(pos)` in each cell.
    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: size.cells().map(value).collect() }
    }

    /// Reads one string a row. `None` if the rows are ragged or `cell` refuses a character.
    pub(crate) fn from_rows(
        rows: &[impl AsRef<str>],
        cell: impl FnMut(char) -> Option<T>,
    ) -> Option<Self> {
        let width = rows.first()?.as_ref().chars().count();
        if rows.iter().any(|row| row.as_ref().chars().count() != width) {
            return None;
        }
        let cells = rows.iter().flat_map(|row| row.as_ref().chars()).map(cell);
        Some(Self { size: Size::new(width, rows.len()), cells: cells.collect::<Option<_>>()? })
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.cells().zip(&self.cells)
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.cells
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        assert!(pos.col < self.size.width, "column off the board");
        &self.cells[self.size.index(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        assert!(pos.col < self.size.width, "column off the board");
        &mut self.cells[self.size.index(pos)]
    }
}

/// A board as text, one string a row.
pub(crate) fn text_rows(size: Size, symbol: impl Fn(Pos) -> char) -> Vec<String> {
    let row = |row| (0..size.width).map(|col| symbol(Pos::new(row, col))).collect();
    (0..size.height).map(row).collect()
}

shown_as_is!(Size);

impl ToText for Pos {
    fn to_text(&self) -> Text {
        self.named(CellForm::Words)
    }
}

impl ToText for Direction {
    fn to_text(&self) -> Text {
        match self {
            Self::Up => text!(up),
            Self::Left => text!(left),
            Self::Down => text!(down),
            Self::Right => text!(right),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_stop_at_the_edges() {
        let size = Size::new(4, 3);
        assert_eq!(size.around(Pos::new(0, 0)).count(), 3);
        assert_eq!(size.around(Pos::new(1, 3)).count(), 5);
        assert_eq!(size.around(Pos::new(1, 1)).count(), 8);
        assert_eq!(size.step(Pos::new(0, 3), Direction::Right), None);
    }

    #[test]
    fn a_size_is_width_first() {
        assert_eq!(Size::parse("30X16"), Some(Size::new(30, 16)));
        assert_eq!(Size::parse("30x"), None);
        assert_eq!(Size::parse("-3x3"), None);
    }
}
