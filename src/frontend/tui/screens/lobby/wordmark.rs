//! The name in large letters.

use ratatui_core::layout::Rect;

use crate::frontend::tui::canvas::{Canvas, after, row};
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

/// Draws it in the top left corner, in five rows if `area` has them or else in three. Returns its width.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect) -> usize {
    let (is_large, mut x) = (area.height >= 5, 0);
    for (word, plain, hue) in [(GRID, "G R I D ", Hue::Blue), (HALL, "H A L L", Hue::Amber)] {
        let (place, ink) = (after(area, x), Ink::Bold(hue));
        if canvas.theme.is_ascii() {
            canvas.text(row(place, 1), plain, ink);
            x += plain.len();
            continue;
        }
        let dot = |row: usize, column: usize| {
            usize::from(word.get(row).is_some_and(|row| row.as_bytes()[column] == b'#'))
        };
        for line in 0..if is_large { 5 } else { 3 } {
            let symbol = |column| match is_large {
                true => ["  ", "██"][dot(line, column)],
                false => {
                    [" ", "▀", "▄", "█"][dot(2 * line, column) + 2 * dot(2 * line + 1, column)]
                }
            };
            canvas.text(row(place, line), (0..word[0].len()).map(symbol).collect::<String>(), ink);
        }
        x += word[0].len() << usize::from(is_large);
    }
    x
}
