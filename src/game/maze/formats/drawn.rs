//! Mazes drawn with lines, as in `+--+--+` or `o---o---o`.

use super::marks::{self, Mark, is_mark};
use super::{MazeFile, check_size, micromouse, outer_wall};
use crate::game::reader::FormatError;
use crate::game::reader::cells::quoted_char;
use crate::game::reader::lines::Numbered;
use crate::grid::{Grid, Pos, Size};

fn is_post(symbol: char) -> bool {
    matches!(symbol, '+' | 'o' | 'O')
}

pub(super) fn is_top_edge(line: &str) -> bool {
    let line = line.trim();
    let is_edge = line
        .chars()
        .all(|symbol| is_post(symbol) || symbol == ' ' || is_mark(symbol.to_ascii_uppercase()));
    // A row of nothing but `+` is a wall of blocks.
    let has_sides = line.matches(is_post).count() * 2 <= line.len() + 1;
    is_edge && has_sides && line.starts_with(is_post) && line.ends_with(is_post) && line.len() > 2
}

/// Between two lines of posts, a blank line is a row of cells without a wall.
fn drop_spacing(lines: Vec<Numbered>) -> Vec<Numbered> {
    let has_posts = |(_, line): &Numbered| line.trim_start().starts_with(is_post);
    let (mut kept, mut blank): (Vec<Numbered>, _) = (Vec::new(), None);
    for line in lines {
        if line.1.trim().is_empty() {
            blank = Some(line);
        } else {
            kept.extend(
                blank.take().filter(|_| has_posts(&line) && kept.last().is_some_and(has_posts)),
            );
            kept.push(line);
        }
    }
    kept
}

pub(super) fn read(lines: Vec<Numbered>) -> Result<MazeFile, FormatError> {
    let lines = drop_spacing(lines);
    let posts: Vec<usize> = lines[0].1.match_indices(is_post).map(|(place, _)| place).collect();
    if lines.len() < 3 || lines.len().is_multiple_of(2) {
        return Err(FormatError::at(
            lines[lines.len() - 1].0,
            "a maze drawn with lines ends with its bottom edge, and this does not",
        ));
    }
    let whole = Size::new(2 * posts.len() - 1, lines.len());
    let size = Size::new(whole.width() - 2, whole.height() - 2);
    check_size(size)?;
    // The cell at a place in the drawing, or the one just inside it.
    let cell = |pos: Pos| {
        let inside = |place: usize, side: usize| place.saturating_sub(1).min(side - 1) & !1;
        Pos::new(inside(pos.row(), size.height()), inside(pos.col(), size.width()))
    };
    let mut walls = Grid::from_fn(whole, |pos| pos.row() % 2 == 0 && pos.col() % 2 == 0);
    let mut marks = Vec::new();
    for (row, &(line, ref text)) in lines.iter().enumerate() {
        for (place, symbol) in
            text.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace())
        {
            let col = (posts.binary_search(&place))
                .map_or_else(|next| (2 * next).checked_sub(1), |post| Some(2 * post))
                .filter(|&col| col < whole.width())
                .ok_or_else(|| FormatError::at(line, "this row is wider than the top edge"))?;
            let (pos, capital) = (Pos::new(row, col), symbol.to_ascii_uppercase());
            let is_outer = row % (whole.height() - 1) == 0 || col % (whole.width() - 1) == 0;
            match (row % 2, col % 2, symbol) {
                (0, 0, _) if is_post(symbol) || "-|.".contains(symbol) => {}
                (0, 1, '-') | (1, 0, '|') => walls[pos] = true,
                (_, _, '*' | '.') => {}
                (down, across, _)
                    if symbol.is_alphabetic()
                        && is_mark(capital)
                        && (is_outer || down + across == 2) =>
                {
                    marks.push(Mark { symbol: capital, pos: cell(pos), line });
                }
                _ => {
                    let cause = format!(
                        "{} is out of place at character {}",
                        quoted_char(symbol),
                        place + 1
                    );
                    return Err(FormatError::at(line, cause));
                }
            }
        }
    }
    let mut file = MazeFile::of_cells(Size::new(posts.len() - 1, lines.len() / 2));
    file.walls = Grid::from_fn(size, |pos| walls[Pos::new(pos.row() + 1, pos.col() + 1)]);
    let gaps = outer_wall::gaps_in(&walls).unwrap_or_default();
    file.gaps = gaps.into_iter().map(|gap| gap.into_iter().map(cell).collect()).collect();
    marks::place(&marks, &mut file)?;
    micromouse::mark_by_convention(&mut file);
    Ok(file)
}
