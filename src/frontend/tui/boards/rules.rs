//! The symbols for a board's own lines, in which shape alone tells each kind from the others.

use crate::frontend::tui::theme::{Hue, Ink, Theme};
use crate::game::{Line, Ruling};

pub(super) const CAPTION_INK: Ink = Ink::Bold(Hue::Amber);
const DIAGONAL_INK: Ink = Ink::Bold(Hue::Purple);

/// By the weights of the lines above, to the right, below and to the left, as a number in base three.
const JOINTS: &str =
    "·╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// Upright, and level. Only where a line can be faint are the cells of one cage parted.
pub(super) fn symbols(line: Line, theme: Theme) -> [char; 2] {
    match line {
        Line::None if theme.is_painted() && !theme.is_ascii() => ['┊', '┈'],
        Line::None => [' '; 2],
        Line::Thin => ['│', '─'],
        Line::Thick => ['┃', '━'],
        Line::Dotted if theme.is_painted() => ['┋', '┉'],
        Line::Dotted => ['┊', '┈'],
    }
}

/// Thin lines matter only where they are the outlines of cages.
pub(super) fn ink(line: Line, ruling: &Ruling) -> Ink {
    match line {
        Line::Thick => Ink::Plain,
        Line::Thin if ruling.has_cages => Ink::Plain,
        Line::Thin | Line::Dotted | Line::None => Ink::Line,
    }
}

/// At a cell's top left corner.
pub(super) fn joint(ruling: &Ruling, row: usize, column: usize) -> (char, Ink) {
    let lines = ruling.joint(row, column);
    let weight = |line| usize::from(line == Line::Thin) + 2 * usize::from(line == Line::Thick);
    let heaviest = lines.into_iter().max_by_key(|&line| weight(line)).unwrap_or(Line::None);
    match ruling.crossing(row, column) {
        [true, true] => ('╳', DIAGONAL_INK),
        [true, false] => ('╲', DIAGONAL_INK),
        [false, true] => ('╱', DIAGONAL_INK),
        [false, false] => {
            let index = lines.into_iter().fold(0, |index, line| 3 * index + weight(line));
            (JOINTS.chars().nth(index).unwrap_or('·'), ink(heaviest, ruling))
        }
    }
}
