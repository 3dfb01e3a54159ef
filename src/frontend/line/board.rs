//! A board as plain text.

use unicode_width::UnicodeWidthStr;

use crate::game::{AnyBoard, Info, Line, Mark, Ruling, TextLayout, Tone};
use crate::grid::Pos;

const GAP: usize = 3;

/// As [`draw`], within the board's own lines if it has any.
pub(super) fn of<'a>(
    info: &Info,
    board: &dyn AnyBoard,
    marks: impl IntoIterator<Item = &'a (Pos, Mark)>,
) -> String {
    let rows = &board.rows();
    match board.ruling() {
        Some(ruling) => ruled(ruling, rows, marks),
        None => draw(info.text_layout, rows, marks),
    }
}

/// Each of `marks` takes the place of its cell. A later mark covers an earlier one.
fn marked<'a>(
    rows: &[String],
    marks: impl IntoIterator<Item = &'a (Pos, Mark)>,
) -> Vec<Vec<String>> {
    let plain: Vec<Vec<String>> =
        rows.iter().map(|row| row.chars().map(String::from).collect()).collect();
    let mut cells = plain.clone();
    for (pos, mark) in marks {
        let Some(own) = plain.get(pos.row()).and_then(|row| row.get(pos.col())) else { continue };
        cells[pos.row()][pos.col()] = match (&mark.label, mark.tone) {
            (Some(label), _) => label.to_string(),
            (None, Tone::Seen) if own == " " => ".".into(),
            (None, Tone::Frontier) if own == " " => "o".into(),
            (None, Tone::Good) if own == " " => "*".into(),
            (None, Tone::Target) if own == "." || own == "#" => "?".into(),
            (None, Tone::Bad) => format!("{own}!"),
            (None, _) => own.clone(),
        };
    }
    cells
}

pub(crate) fn draw<'a>(
    text_layout: TextLayout,
    rows: &[String],
    marks: impl IntoIterator<Item = &'a (Pos, Mark)>,
) -> String {
    let cells = marked(rows, marks);
    match text_layout {
        TextLayout::Labelled => labelled(&cells, usize::MAX),
        TextLayout::Lettered => lettered(&cells),
        TextLayout::Boxed => labelled(&cells, 3),
        TextLayout::Walled => {
            let wall = "#".repeat(cells.first().map_or(0, Vec::len) + 2);
            let inner: String = cells.iter().map(|row| format!("#{}#\n", row.concat())).collect();
            format!("{wall}\n{inner}{wall}")
        }
    }
}

/// Blocks of lines, as many side by side as fit.
pub(super) fn side_by_side(blocks: &[String], width: usize) -> String {
    let pitch = blocks
        .iter()
        .flat_map(|block| block.lines())
        .map(UnicodeWidthStr::width)
        .max()
        .unwrap_or(0)
        + GAP;
    let band = |blocks: &[String]| {
        let line = |index: usize| {
            let parts = blocks.iter().map(|block| block.lines().nth(index).unwrap_or_default());
            let padded: String =
                parts.map(|part| part.to_owned() + &" ".repeat(pitch - part.width())).collect();
            padded.trim_end().to_owned()
        };
        (0..blocks[0].lines().count()).map(line).collect::<Vec<_>>().join("\n")
    };
    blocks.chunks(((width + GAP) / pitch).max(1)).map(band).collect::<Vec<_>>().join("\n\n")
}

/// Regions are drawn with `|` and `-`. With cages, those are for the cages, and regions have `#` and `=`, or dots.
pub(crate) fn ruled<'a>(
    ruling: &Ruling,
    rows: &[String],
    marks: impl IntoIterator<Item = &'a (Pos, Mark)>,
) -> String {
    let (cells, side) = (marked(rows, marks), ruling.size().width());
    let width = cells.iter().flatten().map(String::len).fold(3, usize::max);
    let symbols = |line| match (line, ruling.has_cages) {
        (Line::Thick, true) => ['#', '='],
        (Line::Thick, false) | (Line::Thin, true) => ['|', '-'],
        (Line::Dotted, _) => [':', '.'],
        _ => [' ', ' '],
    };
    let rule = |row: usize| {
        let part = |col: usize| {
            let joint = match ruling.crossing(row, col) {
                [true, true] => 'X',
                [true, false] => '\\',
                [false, true] => '/',
                _ if ruling.joint(row, col).map(symbols) == [[' '; 2]; 4] => ' ',
                _ => '+',
            };
            let caption = ruling.captions.iter().find(|own| own.0 == Pos::new(row, col));
            let digits = caption.map_or(String::new(), |own| own.1.to_string());
            let line = digits.chars().chain(std::iter::repeat(symbols(ruling.above(row, col))[1]));
            std::iter::once(joint).chain(line.take(width)).collect::<String>()
        };
        format!("   {}", (0..=side).map(part).collect::<String>().trim_end())
    };
    let mut lines = vec![format!(
        "   {}",
        (1..=side).map(|number| format!(" {number:^width$}")).collect::<String>().trim_end()
    )];
    for (row, cells) in cells.iter().enumerate() {
        let wall = |col| symbols(ruling.left_of(row, col))[0];
        let inner: String = cells
            .iter()
            .enumerate()
            .map(|(col, cell)| format!("{}{cell:^width$}", wall(col)))
            .collect();
        lines.extend([rule(row), format!("{:2} {inner}{}", row + 1, wall(side))]);
    }
    lines.push(rule(side));
    lines.join("\n")
}

/// The numbered board, with the names of its points on the right and below.
fn lettered(cells: &[Vec<String>]) -> String {
    let letters = ('a'..='z').take(cells.first().map_or(0, Vec::len)).map(String::from).collect();
    let drawn = labelled(&[cells, &[letters]].concat(), usize::MAX);
    let line = |(index, line): (usize, &str)| match cells.len() + 1 - index {
        _ if index == 0 => line.to_owned(),
        0 => format!("  {}", &line[2..]),
        row => format!("{line}  {row:2}"),
    };
    drawn.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn labelled(cells: &[Vec<String>], block: usize) -> String {
    let numbers: Vec<String> =
        (1..=cells.first().map_or(0, Vec::len)).map(|number| number.to_string()).collect();
    let width = cells.iter().flatten().chain(&numbers).map(String::len).max().unwrap_or(1);
    let line = |label: &str, row: &[String], rule: &str| {
        let group = |cells: &[String]| {
            cells.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ")
        };
        format!("{label:>2}  {}", row.chunks(block).map(group).collect::<Vec<_>>().join(rule))
    };
    let mut lines = vec![line("", &numbers, "   ")];
    for (index, row) in cells.iter().enumerate() {
        let text = line(&(index + 1).to_string(), row, " | ");
        if index > 0 && index.is_multiple_of(block) {
            let rule: String =
                text.chars().skip(4).map(|above| if above == '|' { '+' } else { '-' }).collect();
            lines.push(format!("    {rule}"));
        }
        lines.push(text);
    }
    lines.join("\n")
}
