//! What a screen should show, in four bytes a cell.
//!
//! ratatui's own buffer takes 48, and clearing and comparing it was most of the cost of a key.

use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::text::Span;
use unicode_width::UnicodeWidthStr;

/// An ink and a ground, each below 32, which together index the palette. Pen 0 is the blank page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Pen(pub(super) u16);

impl Pen {
    pub(crate) const COUNT: usize = 1 << 10;
    const INK: u16 = 31;
    const SAME_GROUND: u8 = 31;

    pub(crate) const fn new(ink: u8, ground: u8) -> Self {
        Self((ground as u16) << 5 | ink as u16)
    }

    /// A pen that leaves the ground as it finds it.
    pub(crate) const fn over(ink: u8) -> Self {
        Self::new(ink, Self::SAME_GROUND)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn has_plain_ink(self) -> bool {
        self.0 & Self::INK == 0
    }

    fn ground(self) -> u8 {
        (self.0 >> 5) as u8
    }

    #[inline]
    fn on(self, cell: Cell) -> Self {
        if self.ground() == Self::SAME_GROUND {
            Self(cell.pen().0 & !Self::INK | self.0 & Self::INK)
        } else {
            self
        }
    }
}

/// A pen, whether the symbol is wide, and a character or else the hash of a longer cluster.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(u32);

impl Cell {
    pub(super) const BLANK: Self = Self(b' ' as u32);
    /// Unlike any that is drawn.
    pub(super) const UNKNOWN: Self = Self(1);
    /// The hidden half of a wide symbol.
    const TAIL: u32 = 0;
    const WIDE: u32 = 1 << 21;
    const FIRST_CLUSTER: u32 = char::MAX as u32 + 1;

    fn new(symbol: u32, pen: Pen) -> Self {
        Self(symbol | u32::from(pen.0) << 22)
    }

    pub(super) fn pen(self) -> Pen {
        Pen((self.0 >> 22) as u16)
    }

    pub(super) fn is_tail(self) -> bool {
        self.symbol() == Self::TAIL
    }

    pub(super) fn is_blank(self) -> bool {
        self.symbol() == Self::BLANK.symbol()
    }

    pub(super) fn is_wide(self) -> bool {
        self.0 & Self::WIDE != 0
    }

    /// Whether it is several characters, such as an emoji with a skin tone.
    pub(super) fn is_cluster(self) -> bool {
        self.symbol() >= Self::FIRST_CLUSTER
    }

    fn symbol(self) -> u32 {
        self.0 & (Self::WIDE - 1)
    }

    /// With no early exit, so that it compiles to vector code.
    pub(super) fn are_same(first: &[Self], second: &[Self]) -> bool {
        first.iter().zip(second).fold(0, |bits, (first, second)| bits | (first.0 ^ second.0)) == 0
    }
}

#[derive(Default)]
pub(crate) struct Frame {
    area: Rect,
    cells: Vec<Cell>,
    clusters: Vec<(u32, String)>,
    has_wide_symbols: bool,
}

impl Frame {
    pub(super) fn clear(&mut self, area: Rect) {
        self.cells.clear();
        self.resize(area);
    }

    pub(super) fn resize(&mut self, area: Rect) {
        (self.area, self.has_wide_symbols) = (area, false);
        self.cells.resize(area.area() as usize, Cell::BLANK);
        self.clusters.clear();
    }

    /// Puts back one row of an earlier frame. The rows that are not put back hold anything.
    pub(super) fn restore_row(&mut self, row: usize, start: usize, cells: &[Cell]) {
        let line = self.cells_mut(0, row as u16, u16::MAX);
        line.fill(Cell::BLANK);
        line[start..][..cells.len()].copy_from_slice(cells);
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    /// As much of `width` cells from a position as is on the screen.
    #[inline]
    fn cells_mut(&mut self, x: u16, y: u16, width: u16) -> &mut [Cell] {
        let start = usize::from(y) * usize::from(self.area.width) + usize::from(x);
        let width = width.min(self.area.width.saturating_sub(x));
        self.cells.get_mut(start..start + usize::from(width)).unwrap_or_default()
    }

    /// Puts a character that is one column wide.
    #[inline]
    pub(crate) fn put(&mut self, x: u16, y: u16, symbol: char, pen: Pen) {
        if let [cell] = self.cells_mut(x, y, 1) {
            *cell = Cell::new(symbol.into(), pen.on(*cell));
        }
    }

    #[inline]
    pub(crate) fn fill(&mut self, area: Rect, symbol: char, pen: Pen) {
        for y in area.top()..area.bottom() {
            let cells = self.cells_mut(area.x, y, area.width);
            match pen.ground() {
                Pen::SAME_GROUND => cells
                    .iter_mut()
                    .for_each(|cell| *cell = Cell::new(symbol.into(), pen.on(*cell))),
                _ => cells.fill(Cell::new(symbol.into(), pen)),
            }
        }
    }

    /// Writes any text in at most `room` columns, and returns the column after it.
    pub(crate) fn write(&mut self, x: u16, y: u16, text: &str, room: u16, pen: Pen) -> u16 {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let cells = self.cells_mut(x, y, room).iter_mut().zip(text.bytes());
            return x + cells
                .map(|(cell, byte)| *cell = Cell::new(byte.into(), pen.on(*cell)))
                .count() as u16;
        }
        let mut end = x;
        // This leaves out control characters.
        for cluster in Span::raw(text).styled_graphemes(Style::new()) {
            let width = cluster.symbol.width().min(2) as u16;
            if end + width > x + room {
                break;
            }
            let symbol = self.symbol_for(cluster.symbol);
            match self.cells_mut(end, y, width) {
                [head, tail] => {
                    let pen = pen.on(*head);
                    (*head, *tail) =
                        (Cell::new(symbol | Cell::WIDE, pen), Cell::new(Cell::TAIL, pen));
                }
                [only] if width == 1 => *only = Cell::new(symbol, pen.on(*only)),
                _ => {}
            }
            self.has_wide_symbols |= width == 2;
            end += width;
        }
        end
    }

    fn symbol_for(&mut self, cluster: &str) -> u32 {
        if let Ok(symbol) = cluster.parse::<char>() {
            return symbol.into();
        }
        let mut hasher = DefaultHasher::new();
        cluster.hash(&mut hasher);
        let symbol =
            Cell::FIRST_CLUSTER + hasher.finish() as u32 % (Cell::WIDE - Cell::FIRST_CLUSTER);
        self.clusters.push((symbol, cluster.into()));
        symbol
    }

    /// Gives the pen's ink to every symbol in an area whose ground comes no later than the pen's.
    pub(crate) fn fade(&mut self, area: Rect, pen: Pen) {
        for y in area.top()..area.bottom() {
            for cell in self.cells_mut(area.x, y, area.width) {
                if cell.pen().ground() <= pen.ground() && !cell.is_blank() {
                    let pen = Pen::over((pen.0 & Pen::INK) as u8).on(*cell);
                    *cell = Cell::new(cell.0 & (2 * Cell::WIDE - 1), pen);
                }
            }
        }
    }

    /// Blanks what is left of each wide symbol that has been half drawn over.
    pub(super) fn repair_wide_symbols(&mut self) {
        for index in 0..if self.has_wide_symbols { self.cells.len() } else { 0 } {
            let (cell, next) = (self.cells[index], self.cells.get(index + 1));
            let follows_head = index > 0 && self.cells[index - 1].is_wide();
            if (cell.is_wide() && !next.is_some_and(|next| next.is_tail()))
                || (cell.is_tail() && !follows_head)
            {
                self.cells[index] = Cell::new(' '.into(), cell.pen());
            }
        }
    }

    pub(super) fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * usize::from(self.area.width)..][..self.area.width.into()]
    }

    pub(super) fn text<'a>(&'a self, cell: Cell, room: &'a mut [u8; 4]) -> &'a str {
        match char::from_u32(cell.symbol()) {
            Some(symbol) => symbol.encode_utf8(room),
            None => self
                .clusters
                .iter()
                .find(|(symbol, _)| *symbol == cell.symbol())
                .map_or("?", |(_, text)| text),
        }
    }
}

#[cfg(test)]
impl Frame {
    pub(crate) fn row_text(&mut self, row: usize) -> String {
        self.repair_wide_symbols();
        let cells = self.row(row).iter().filter(|cell| !cell.is_tail());
        cells.map(|&cell| self.text(cell, &mut [0; 4]).to_owned()).collect()
    }
}
