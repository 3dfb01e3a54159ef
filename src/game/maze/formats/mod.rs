//! Maze files: grids of symbols, mazes drawn with lines, pictures, and those of micromouse and Moving AI.

mod blocks;
mod drawn;
mod file;
mod image;
mod marks;
mod micromouse;
mod moving_ai;
mod outer_wall;
mod symbols;

#[cfg(test)]
mod tests;

use std::io::Read;

use super::MAX_SIDE;
use crate::game::reader::FormatError;
use crate::game::reader::cells::{is_layout, is_prose, is_quote};
use crate::game::reader::lines::{Lines, Numbered};
use crate::grid::Size;
pub use file::MazeFile;
pub(crate) use moving_ai::Query;

const MAX_BYTES: usize = 256 << 20;
const NO_MAZE: &str = "there is no maze in the input";

pub(crate) enum Contents {
    Maze(MazeFile),
    /// Ways to find through mazes in other files.
    Queries(Vec<Query>),
}

/// Reads a maze. `S`, `-` or `@` marks the start, and `E`, `G` or `+` a goal.
pub fn read_maze(source: impl Read) -> Result<MazeFile, FormatError> {
    match read_with_wall(source, None)? {
        Contents::Maze(file) => Ok(file),
        Contents::Queries(queries) => Err(FormatError::overall(format!(
            "there is no maze in the input, but {}",
            crate::text::count(queries.len(), "Moving AI scenario")
        ))),
    }
}

/// `wall` is the symbol of a wall, for a grid that does not show it.
pub(crate) fn read_with_wall(
    mut source: impl Read,
    wall: Option<char>,
) -> Result<Contents, FormatError> {
    let wall = wall.map(|symbol| symbol.to_ascii_uppercase());
    let mut start = Vec::new();
    let length = micromouse::MAX_BYTES as u64 + 1;
    source.by_ref().take(length).read_to_end(&mut start).map_err(FormatError::overall)?;
    if let Some(file) = micromouse::read(&start) {
        return file.map(Contents::Maze);
    }
    let source = start.as_slice().chain(source);
    if start.starts_with(image::SIGNATURE) {
        return image::read(source, wall).map(Contents::Maze);
    }
    let mut lines = Lines::new(source)?.all(4 * MAX_SIDE, MAX_BYTES)?;
    lines.retain(|(_, line)| !line.trim_start().starts_with("//"));
    if let Some(queries) = moving_ai::queries(&lines) {
        return queries.map(Contents::Queries);
    }
    let lines: Vec<Numbered> = lines.into_iter().flat_map(bare_rows).collect();
    moving_ai::map(&lines).unwrap_or_else(|| picture(lines, wall)).map(Contents::Maze)
}

/// A line without the quotes or brackets of source code. Nested arrays have many rows in one.
fn bare_rows((number, line): Numbered) -> Vec<Numbered> {
    let unquoted = |row: &str| {
        let inner =
            row.trim().trim_end_matches(',').strip_prefix(is_quote)?.strip_suffix(is_quote)?;
        (!inner.contains(is_quote)).then(|| inner.to_owned())
    };
    if !line.contains(['[', ']']) || line.starts_with(['#', '█']) {
        return vec![(number, unquoted(&line).unwrap_or(line))];
    }
    let rows = line.split(']').map(|row| row.rsplit_once('[').map_or(row, |(_, row)| row));
    let rows = rows.filter(|row| !row.chars().all(is_layout));
    rows.map(|row| (number, unquoted(row).unwrap_or(row.to_owned()))).collect()
}

/// A maze in text, between whatever titles it has.
fn picture(mut lines: Vec<Numbered>, wall: Option<char>) -> Result<MazeFile, FormatError> {
    let wall_letter = wall.or_else(|| border_letter(&lines));
    let is_among = |letters: &str, letter: char| {
        let letter = letter.to_ascii_uppercase();
        letters.contains(letter) || wall_letter == Some(letter)
    };
    let is_title = |line: &str| {
        is_prose(line, |letter| is_among("SEGOXW", letter))
            && line
                .contains(|letter: char| letter.is_alphabetic() && !is_among("SEGOXWABF", letter))
    };
    let is_content = |(_, line): &Numbered| !line.trim().is_empty() && !is_title(line);
    let stated = take_size(&mut lines, is_content);
    let (Some(first), Some(last)) =
        (lines.iter().position(is_content), lines.iter().rposition(is_content))
    else {
        return Err(FormatError::overall(NO_MAZE));
    };
    let is_comment = |line: &str| {
        let is_like_row = line.trim_end().ends_with('#') && line.len() == lines[first].1.len();
        line.trim_start().starts_with("# ") && !is_like_row
    };
    let is_text = |line: &str| is_title(line) && !is_comment(line);
    if let Some((number, _)) = lines[first..last].iter().find(|(_, line)| is_text(line)) {
        return Err(FormatError::at(
            *number,
            "there is text between rows, and a file holds one maze",
        ));
    }
    let is_drawn = wall.is_none() && drawn::is_top_edge(&lines[first].1);
    // A row of spaces as wide as the maze is part of it, even at the top or the bottom.
    let is_open_row = |(_, line): &&Numbered| {
        !is_drawn && line.len() == lines[first].1.len() && line.bytes().all(|byte| byte == b' ')
    };
    let above = lines[..first].iter().rev().take_while(is_open_row).count();
    let below = lines[last + 1..].iter().take_while(is_open_row).count();
    lines.truncate(last + below + 1);
    lines.drain(..first - above);
    lines.retain(|(_, line)| !is_title(line));
    let file = if is_drawn { drawn::read(lines)? } else { blocks::read(lines, wall)? };
    match stated {
        Some((line, sides)) if !has_sides(file.own_size(), sides) => {
            let ([one, other], size) = (sides, file.own_size());
            Err(FormatError::at(
                line,
                format!("this says {one} by {other}, and the maze is {size}"),
            ))
        }
        _ => Ok(file),
    }
}

/// The letter that two lines are made of, as the top and the bottom of a wall are and no title is.
fn border_letter(lines: &[Numbered]) -> Option<char> {
    let mut letters = lines.iter().filter_map(|(_, line)| {
        let letter = line.trim().chars().next().filter(|letter| letter.is_alphabetic())?;
        line.chars().all(|symbol| symbol == letter || is_layout(symbol)).then_some(letter)
    });
    let first = letters.next()?;
    letters.any(|letter| letter == first).then(|| first.to_ascii_uppercase())
}

/// Takes away the lines above the maze that give its sides: `11 9`, `11x9`, or one on each.
fn take_size(
    lines: &mut Vec<Numbered>,
    is_content: impl Fn(&Numbered) -> bool,
) -> Option<(usize, [usize; 2])> {
    // A row of zeros and ones is as long as the last row.
    let last = lines.iter().rfind(|line| is_content(line))?.1.trim().len();
    let (mut sides, mut first) = (Vec::new(), None);
    while let Some(index) = lines.iter().position(&is_content) {
        let text = lines[index].1.trim();
        let words = text.split(|symbol| is_layout(symbol) || "xX×".contains(symbol));
        let side =
            |word: &str| word.parse().ok().filter(|&side| side > 1 && !word.starts_with('0'));
        let found: Option<Vec<usize>> = words.filter(|word| !word.is_empty()).map(side).collect();
        let is_row = text.len() == last && !text.contains(|digit| ('2'..='9').contains(&digit));
        let fits = |found: &Vec<usize>| {
            (1..=2 - sides.len()).contains(&found.len())
                && found.iter().all(|&side| side <= MAX_SIDE)
        };
        let Some(found) = found.filter(|found| !is_row && fits(found)) else { break };
        sides.extend(found);
        first.get_or_insert(lines.remove(index).0);
    }
    Some((first?, [*sides.first()?, *sides.last()?]))
}

/// The sides come in either order, and may count the walls between cells or not.
fn has_sides(size: Size, [one, other]: [usize; 2]) -> bool {
    let own = [size.width(), size.height()];
    let counts = [own, own.map(|side| 2 * side + 1), own.map(|side| side / 2)];
    counts.contains(&[one, other]) || counts.contains(&[other, one])
}

fn check_size(size: Size) -> Result<(), FormatError> {
    match size.sides_within(1..=MAX_SIDE) {
        true => Ok(()),
        false => Err(FormatError::overall(format!(
            "a {size} maze is beyond the limits of 1x1 and {MAX_SIDE}x{MAX_SIDE}"
        ))),
    }
}
