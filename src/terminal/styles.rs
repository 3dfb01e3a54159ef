//! The fewest bytes that take a terminal from one style to another.

use std::io::Write;

use ratatui_core::style::{Color, Modifier, Style};

fn is_reversed(style: Style) -> bool {
    style.add_modifier.contains(Modifier::REVERSED)
}

fn toggled(style: Style) -> Style {
    Style { add_modifier: style.add_modifier ^ Modifier::REVERSED, ..style }
}

/// All that shows of a style on a blank. The `bool` is the terminal's own text colour as a ground.
fn on_a_blank(style: Style) -> (Option<Color>, bool, Option<Option<Color>>) {
    let underline = style.add_modifier.contains(Modifier::UNDERLINED).then_some(style.fg);
    match is_reversed(style) {
        true => (style.fg, style.fg.is_none(), underline),
        false => (style.bg, false, underline),
    }
}

pub(super) fn look_alike(one: Style, other: Style, is_blank: bool) -> bool {
    one == other || (is_blank && on_a_blank(one) == on_a_blank(other))
}

/// The style nearest to `current` that draws a blank as `wanted` does.
pub(super) fn for_blank(current: Style, wanted: Style, keeps_text_colour: bool) -> Style {
    let repainted = Style { bg: wanted.bg, ..current };
    let nearest = [toggled(current)].into_iter().chain(keeps_text_colour.then_some(repainted));
    nearest.into_iter().find(|&near| look_alike(near, wanted, true)).unwrap_or(wanted)
}

pub(super) fn switch(mut from: Style, to: Style, out: &mut Vec<u8>) {
    out.extend(b"\x1b[");
    let drops_colour = |old: Option<Color>, new: Option<Color>| old.is_some() && new.is_none();
    if drops_colour(from.fg, to.fg) || drops_colour(from.bg, to.bg) || (to == Style::new()) {
        out.extend(b"0;");
        from = Style::new();
    }
    // One code turns off both bold and dim.
    for (modifiers, code) in [
        (Modifier::BOLD | Modifier::DIM, b"22;"),
        (Modifier::UNDERLINED, b"24;"),
        (Modifier::REVERSED, b"27;"),
    ] {
        if (from.add_modifier - to.add_modifier).intersects(modifiers) {
            // A terminal without colour may know no other way than a reset.
            if to.bg.is_none() {
                out.extend(b"0;");
                from = Style::new();
            } else {
                out.extend(code);
                from.add_modifier -= modifiers;
            }
        }
    }
    for (modifier, code) in [
        (Modifier::BOLD, b"1;"),
        (Modifier::DIM, b"2;"),
        (Modifier::UNDERLINED, b"4;"),
        (Modifier::REVERSED, b"7;"),
    ] {
        if (to.add_modifier - from.add_modifier).contains(modifier) {
            out.extend(code);
        }
    }
    for (old, new, base) in [(from.fg, to.fg, 30), (from.bg, to.bg, 40)] {
        _ = match new {
            Some(Color::Indexed(index @ 0..8)) if old != new => write!(out, "{};", base + index),
            Some(Color::Indexed(index)) if old != new => write!(out, "{};5;{index};", base + 8),
            _ => Ok(()),
        };
    }
    out.pop_if(|last| *last == b';');
    out.push(b'm');
}
