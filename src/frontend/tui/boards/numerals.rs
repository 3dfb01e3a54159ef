//! Digits three rows high, for large cells.

use super::{CellContext, digit_text};

const LIGHT: [&str; 9] = [
    "╶╮ \n │ \n╶┴╴",
    "╶─╮\n╭─╯\n╰─╴",
    "╶─╮\n ─┤\n╶─╯",
    "╷ ╷\n╰─┤\n  ╵",
    "╭─╴\n╰─╮\n╶─╯",
    "╭─╴\n├─╮\n╰─╯",
    "╶─╮\n  │\n  ╵",
    "╭─╮\n├─┤\n╰─╯",
    "╭─╮\n╰─┤\n╶─╯",
];
const HEAVY: [&str; 9] = [
    "╺┓ \n ┃ \n╺┻╸",
    "╺━┓\n┏━┛\n┗━╸",
    "╺━┓\n ━┫\n╺━┛",
    "╻ ╻\n┗━┫\n  ╹",
    "┏━╸\n┗━┓\n╺━┛",
    "┏━╸\n┣━┓\n┗━┛",
    "╺━┓\n  ┃\n  ╹",
    "┏━┓\n┣━┫\n┗━┛",
    "┏━┓\n┗━┫\n╺━┛",
];

/// A digit from 1 to 9, as large as the cell and the terminal allow.
#[inline]
pub(super) fn fitting(digit: u8, context: CellContext, is_heavy: bool) -> &'static str {
    match (context.scale.height >= 3 && !context.theme.is_ascii(), is_heavy) {
        (false, _) => digit_text(digit),
        (true, true) => HEAVY[usize::from(digit) - 1],
        (true, false) => LIGHT[usize::from(digit) - 1],
    }
}
