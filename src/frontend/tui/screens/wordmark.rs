//! The name in large letters.

use ratatui_core::layout::Rect;

use crate::frontend::tui::canvas::{Canvas, after, below, centred, row};
use crate::frontend::tui::theme::{Hue, Ink};

const GRID: [&str; 5] = [
    "#### ###  ### ###  ",
    "#    #  #  #  #  # ",
    "# ## ###   #  #  # ",
    "#  # #  #  #  #  # ",
    "#### #  # ### ###  ",
];
const HALL: [&str; 5] = [
    "#  #  ##  #   #  ",
    "#  # #  # #   #  ",
    "#### #### #   #  ",
    "#  # #  # #   #  ",
    "#  # #  # ### ###",
];

/// Returns the room below it.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let tiles = |pattern: &str| pattern.replace(' ', "  ").replace('#', "██");
    for (index, (grid, hall)) in GRID.into_iter().zip(HALL).enumerate() {
        let line = centred(row(area, index), 2 * (grid.len() + hall.len()), 1);
        canvas.text(line, tiles(grid), Ink::ACCENT);
        canvas.text(after(line, 2 * grid.len()), tiles(hall), Ink::Text(Hue::Amber));
    }
    below(area, GRID.len())
}
