//! An invitation's link and command, with a QR code where there is room for one.

use qrcode::{Color, EcLevel, QrCode};
use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, top};
use crate::frontend::tui::theme::{Ground, Ink};
use crate::terminal::wrapped;
use crate::text::{Text, text};

/// The light modules on each side, by which a camera finds the code.
const MARGIN: usize = 2;
/// The border and the padding, on both sides together.
const FRAME: (usize, usize) = (6, 2);
/// The room for the words beside the code.
const WORDS_WIDTH: usize = 30;

/// Two modules to a cell, one above the other.
fn draw_code(canvas: &mut Canvas<'_>, area: Rect, code: &QrCode) {
    let is_dark = |x: u16, y: u16| {
        let inside =
            |place: u16| usize::from(place).checked_sub(MARGIN).filter(|&own| own < code.width());
        inside(x).zip(inside(y)).is_some_and(|module| code[module] == Color::Dark)
    };
    canvas.paint(area, Ground::White);
    for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
        let symbol = match (is_dark(x, 2 * y), is_dark(x, 2 * y + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        canvas.put(area.x + x, area.y + y, symbol, Ink::Black);
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, title: &Text, link: &str, command: &str) {
    let room = usize::from(area.width) - FRAME.0;
    let lines = |text: &str, width: usize| wrapped(text, width as u16).len();
    let side = |code: &QrCode| code.width() + 2 * MARGIN;
    let to_copy = lines(link, room) + lines(command, room);
    let fits = |code: &QrCode| {
        side(code) + 2 + WORDS_WIDTH <= room
            && side(code).div_ceil(2) + to_copy + FRAME.1 <= area.height.into()
    };
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok();
    let code = code.filter(|code| !canvas.theme.is_ascii() && fits(code));
    let beside = code.as_ref().map_or(0, |code| side(code) + 2);
    let width = link.width().max(command.width()).max(beside + WORDS_WIDTH).min(room);
    let words = if code.is_some() { text!(send_or_scan) } else { text!(send_link_or_command) };
    let words_height = lines(&canvas.words(&words), width - beside);
    let height = code.as_ref().map_or(words_height, |code| side(code).div_ceil(2));
    let gap = usize::from(height + to_copy + FRAME.1 + 3 <= area.height.into());
    let window = centred(area, width + FRAME.0, height + to_copy + FRAME.1 + 3 * gap);
    let inside = below(canvas.window(window, title), gap);
    if let Some(code) = &code {
        draw_code(canvas, top(left(inside, side(code)), height), code);
    }
    canvas.paragraph(below(after(inside, beside), (height - words_height) / 2), &words, Ink::Plain);
    let rest = canvas.paragraph(below(inside, height + gap), link, Ink::ACCENT);
    canvas.paragraph(rest, command, Ink::Strong);
}
