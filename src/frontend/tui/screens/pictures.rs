//! A small picture of each game. One that has none gets plain tiles.

use ratatui_core::layout::Rect;

use crate::frontend::tui::boards::mark;
use crate::frontend::tui::canvas::{Canvas, centred, row};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::{AnyGame, Side};

type Picture = [&'static str; 9];

const STONES: Picture = [
    "+++++++++++++++",
    "+++++++++o+++++",
    "++++++++x++++++",
    "+++++oox+++++++",
    "+++++ox+xo+++++",
    "+++++xo++x+++++",
    "++++++++o++++++",
    "+++++++++++++++",
    "+++++++++++++++",
];
const MINES: Picture = [
    "        1F#####",
    "       12######",
    "      12F######",
    "     12F#######",
    "    12F########",
    "   12F#########",
    "   1F##########",
    "  12###########",
    "  1F###########",
];
const SUDOKU: Picture = [
    "..453..7....6..",
    "7..6..195...1.4",
    ".1..98....6...5",
    "..18...6...3.9.",
    "6..4..8.3..1..2",
    ".9.7...2...64..",
    "3...6....28...9",
    "..7...419..5.6.",
    ".8.....8..792..",
];
const MAZE: Picture = [
    "###############",
    "#   #     #   #",
    "# # # ### # # #",
    "# #.@   #   # #",
    "# #.### ##### #",
    "#...#    *#   #",
    "#.### ##### ###",
    "#.#           #",
    "###############",
];

/// Fills the area with the middle of the picture.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, game: &dyn AnyGame) {
    type Legend = fn(u8, usize, usize, bool) -> (char, Ink, Ground);
    let (picture, legend): (Picture, Legend) = match game.info().name {
        "tictactoe" => return draw_marks(canvas, area),
        "gomoku" => (STONES, stone),
        "mines" => (MINES, tile),
        "sudoku" => (SUDOKU, square),
        "maze" => (MAZE, corridor),
        _ => (["###############"; 9], tile),
    };
    let (is_painted, has_lines) = (canvas.theme.is_painted(), !canvas.theme.is_ascii());
    let (top, left) = (
        9_usize.saturating_sub(area.height.into()).div_ceil(2),
        15_usize.saturating_sub(usize::from(area.width) / 2) / 2,
    );
    for place in area.positions() {
        let (row, along) = (top + usize::from(place.y - area.y), usize::from(place.x - area.x));
        let column = left + along / 2;
        let (symbol, ink, ground) = legend(
            picture[row.min(8)].as_bytes()[column.min(14)],
            row,
            column,
            is_painted && (has_lines || picture != STONES),
        );
        let symbol = match (along % 2, symbol) {
            (0, _) | (_, '█') => symbol,
            (_, '┼' | '●') => '─',
            _ => ' ',
        };
        canvas.frame.put(
            place.x,
            place.y,
            symbol,
            if symbol == '─' { Ink::Line } else { ink }.on(ground),
        );
    }
}

fn stone(symbol: u8, _row: usize, _column: usize, is_painted: bool) -> (char, Ink, Ground) {
    let (symbol, ink) = match (symbol, is_painted) {
        (b'x', true) => ('●', Ink::Black),
        (b'o', true) => ('●', Ink::White),
        (_, true) => ('┼', Ink::Line),
        (b'x', false) => ('X', Ink::Bold(Hue::Orange)),
        (b'o', false) => ('O', Ink::Bold(Hue::Blue)),
        (_, false) => ('·', Ink::DIM),
    };
    (symbol, ink, Ground::Wood)
}

fn tile(symbol: u8, row: usize, column: usize, is_painted: bool) -> (char, Ink, Ground) {
    let hidden = Ground::Hidden((row + column) % 2 == 1);
    match symbol {
        b'#' => (if is_painted { ' ' } else { '■' }, Ink::Line, hidden),
        b'F' => ('⚑', Ink::Bold(Hue::Amber), hidden),
        _ => (
            symbol.into(),
            Ink::Bold(if symbol == b'2' { Hue::Green } else { Hue::Blue }),
            Ground::Paper(false),
        ),
    }
}

fn square(symbol: u8, row: usize, column: usize, is_painted: bool) -> (char, Ink, Ground) {
    let ground =
        if (row / 3 + column / 3) % 2 == 1 { Ground::Peer(false) } else { Ground::Paper(false) };
    match symbol {
        b'.' => (if is_painted { ' ' } else { '·' }, Ink::DIM, ground),
        _ => (symbol.into(), Ink::Strong, ground),
    }
}

fn corridor(symbol: u8, _row: usize, _column: usize, is_painted: bool) -> (char, Ink, Ground) {
    match symbol {
        b'#' => (if is_painted { ' ' } else { '█' }, Ink::Text(Hue::Teal), Ground::Wall),
        b'@' => ('@', Ink::Strong, Ground::Tint(Hue::Amber)),
        b'*' => ('★', Ink::Bold(Hue::Red), Ground::Panel),
        _ => (if symbol == b'.' { '·' } else { ' ' }, Ink::Text(Hue::Amber), Ground::Panel),
    }
}

fn draw_marks(canvas: &mut Canvas<'_>, area: Rect) {
    canvas.paint(area, Ground::Raised);
    // Where there is no room for three rows of large marks, it shows a part of the board.
    let (columns, rows) = ((area.width / 7).clamp(1, 3), (area.height / 3).clamp(1, 3));
    let (width, height) = (area.width / columns, area.height / rows);
    for (line, column) in (0..rows).flat_map(|line| (0..columns).map(move |column| (line, column)))
    {
        let cell = Rect::new(area.x + column * width, area.y + line * height, width, height);
        if (line + column) % 2 == 1 {
            canvas.paint(cell, Ground::Panel);
        }
        let Some(side) = [
            [Some(Side::X), Some(Side::O), None],
            [None, Some(Side::X), Some(Side::O)],
            [Some(Side::O), None, Some(Side::X)],
        ][usize::from(line)][usize::from(column)] else {
            continue;
        };
        let (text, ink) = mark(side, 3, canvas.theme);
        let place = centred(cell, 5, 3);
        text.lines()
            .enumerate()
            .for_each(|(index, text)| _ = canvas.text(row(place, index), text, ink));
    }
}
