//! Reading whole boards, with their mines: as text, as `generate` writes them, or as `.mbf`.

use std::str::FromStr;

use serde::Deserialize;

use crate::game::mines::mines_around;
use crate::game::reader::FormatError;
use crate::game::reader::cells::{is_layout, is_prose, uncommented};
use crate::game::reader::grid::{EMPTY, GridSyntax, MAX_BYTES, MAX_SIDE, read_grid};
use crate::game::reader::lines::{Lines, Numbered};
use crate::game::{Refusal, refuse};
use crate::grid::{Grid, Pos, Size, text_rows};

const MINES: &str = "*M9💣";
const BLANKS: &str = "._-";
const MAX_LINES: usize = 1 << 18;
const LEGEND: &str =
    "a whole board has * for a mine and . elsewhere. For a game in progress, give --mines N";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) mines: Grid<bool>,
    /// The first cell to open, if the file names one.
    pub(crate) start: Option<Pos>,
}

impl Board {
    /// The option words that play it.
    pub(crate) fn words(&self) -> String {
        let rows =
            text_rows(self.mines.size(), |pos| if self.mines[pos] { '*' } else { '.' }).join("/");
        self.start
            .map_or(rows.clone(), |pos| format!("start={},{} {rows}", pos.row() + 1, pos.col() + 1))
    }

    pub(crate) fn with_start(self, start: Option<Pos>) -> Result<Self, String> {
        match start {
            Some(pos) if !self.mines.size().contains(pos) => {
                Err(format!("the start at {pos} is off the board"))
            }
            Some(pos) if self.mines[pos] => Err(format!("the start at {pos} is a mine")),
            _ if !self.mines.values().contains(&false) => Err("every cell is a mine".into()),
            _ => Ok(Self { start: start.or(self.start), ..self }),
        }
    }
}

/// The one board in a text that a player has pasted or typed.
impl FromStr for Board {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = crate::text::plain(text);
        match read_text(text.as_bytes()).map(<[Self; 1]>::try_from) {
            Ok(Ok([board])) => Ok(board),
            Ok(Err(_)) => refuse!(paste_several),
            Err(error) => {
                refuse!(no_minefield, error = error.to_string().replace(LEGEND, "use * and ."))
            }
        }
    }
}

/// A byte each for the width and the height, two for the number of mines, and a column and a row for each.
pub(crate) fn is_mbf(bytes: &[u8]) -> bool {
    match *bytes {
        [0xfe, 0xff, ..] | [0xff, 0xfe, ..] => false,
        // No text has a control character there.
        [1..=255, 1..=255, 0..9, ..] => true,
        [width, height, high, low, ref cells @ ..] => {
            cells.len() == 2 * usize::from(u16::from_be_bytes([high, low]))
                && cells.chunks(2).all(|cell| cell[0] < width && cell[1] < height)
        }
        _ => false,
    }
}

fn read_mbf(bytes: &[u8]) -> Result<Board, String> {
    let Some((&[width, height, high, low], cells)) = bytes.split_first_chunk() else {
        return Err("the .mbf file is cut short".into());
    };
    let (size, count) =
        (Size::new(width.into(), height.into()), usize::from(u16::from_be_bytes([high, low])));
    if cells.len() != 2 * count {
        return Err(format!(
            "an .mbf file with {count} mines has {} bytes, and this has {}",
            4 + 2 * count,
            bytes.len()
        ));
    }
    let mut mines = Grid::filled(size, false);
    for pos in cells.chunks(2).map(|cell| Pos::new(cell[1].into(), cell[0].into())) {
        if !size.contains(pos) {
            return Err(format!("the mine at {pos} is off the {size} board"));
        }
        if std::mem::replace(&mut mines[pos], true) {
            return Err(format!("the mine at {pos} is listed twice"));
        }
    }
    Board { mines, start: None }.with_start(None)
}

pub(crate) fn read_boards(bytes: &[u8]) -> Result<Vec<Board>, FormatError> {
    match is_mbf(bytes) {
        true => Ok(vec![read_mbf(bytes).map_err(FormatError::overall)?]),
        false => read_text(bytes),
    }
}

/// A line's number, and the cell that it names as the start, counted from 1.
type Start = (usize, [usize; 2]);

#[derive(Default)]
struct Part {
    rows: Vec<Numbered>,
    start: Option<Start>,
    /// It came on one line.
    is_whole: bool,
}

/// `start ROW COL` or `start=ROW,COL`, and the rest of the line.
fn split_start(line: &str) -> Option<([usize; 2], String)> {
    let at = line.to_ascii_lowercase().find("start")?;
    let mut rest = &line[at + "start".len()..];
    let mut number = || {
        let digits = rest.trim_start_matches([' ', '\t', '=', ':', ',', ';']);
        rest = digits.trim_start_matches(|own: char| own.is_ascii_digit());
        digits[..digits.len() - rest.len()].parse().ok()
    };
    Some(([number()?, number()?], format!("{} {rest}", &line[..at])))
}

fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit()
        || MINES.contains(symbol.to_ascii_uppercase())
        || BLANKS.contains(symbol)
}

/// The boards that stand on one line: as JSON, or with their rows joined by `/`.
fn on_one_line(line: &str) -> Vec<(Vec<String>, Option<[usize; 2]>)> {
    #[derive(Deserialize)]
    struct Json {
        board: Vec<String>,
        start: Option<[usize; 2]>,
    }

    if let Ok(Json { board, start }) = serde_json::from_str(line) {
        return vec![(board, start)];
    }
    let is_joined = |word: &&str| word.contains('/') && word.contains(['*', 'M']);
    let joined = line.split([' ', '\t', ',', ';', '"']).filter(is_joined);
    joined.map(|word| (word.split_terminator('/').map(String::from).collect(), None)).collect()
}

/// A blank line, a title or a start parts two boards. A start may come before each, or after each.
fn read_text(bytes: &[u8]) -> Result<Vec<Board>, FormatError> {
    let (mut parts, mut starts, mut is_parted) = (Vec::<Part>::new(), Vec::new(), true);
    for (number, whole) in Lines::new(bytes)?.all(MAX_LINES, 16 * MAX_BYTES)? {
        let line = uncommented(&whole, &["//"]);
        let is_remark = line.trim_start().starts_with('#') && line.contains(char::is_alphabetic);
        if is_remark || (line.trim().is_empty() && line.len() < whole.len()) {
            continue;
        }
        let (start, line) =
            split_start(line).map_or((None, line.to_owned()), |(start, rest)| (Some(start), rest));
        let boards = on_one_line(&line);
        let is_row = boards.is_empty()
            && start.is_none()
            && !line.chars().all(is_layout)
            && !is_prose(&line, is_cell);
        starts.extend(
            start.filter(|_| boards.is_empty()).map(|start| (parts.len(), (number, start))),
        );
        for (rows, own) in boards {
            let rows = rows.into_iter().map(|row| (number, row)).collect();
            parts.push(Part {
                rows,
                start: own.or(start).map(|start| (number, start)),
                is_whole: true,
            });
        }
        // Rows may also be double-spaced.
        let is_spaced = |part: &Part| {
            !part.is_whole
                && part
                    .rows
                    .iter()
                    .rev()
                    .zip((0..number).rev().skip(1).step_by(2))
                    .all(|(row, at)| row.0 == at)
        };
        match parts
            .last_mut()
            .filter(|last| !is_parted || last.rows.len() < MAX_SIDE && is_spaced(last))
        {
            _ if !is_row => {}
            Some(last) => last.rows.push((number, line)),
            None => parts.push(Part { rows: vec![(number, line)], ..Part::default() }),
        }
        is_parted = !is_row;
    }
    let come_first = starts.first().is_some_and(|&(before, _)| before == 0);
    for (before, start) in starts {
        match parts.get_mut(before - usize::from(!come_first)).filter(|part| part.start.is_none()) {
            Some(part) => part.start = Some(start),
            None => return Err(FormatError::at(start.0, "this start belongs to no board")),
        }
    }
    if parts.is_empty() {
        return Err(FormatError::overall("there is no board in the input"));
    }
    parts.iter().map(board).collect()
}

fn board(part: &Part) -> Result<Board, FormatError> {
    let (symbols, lines) = read_grid(
        &part.rows,
        &GridSyntax { comments: &["//", "# "], is_cell: &is_cell, blanks: "0._-", legend: LEGEND },
    )?;
    let (size, all) = (symbols.size(), symbols.values());
    let is_binary = all.iter().all(|symbol| "01".contains(*symbol));
    let mines = Grid::from_fn(size, |pos| {
        if is_binary { symbols[pos] == '1' } else { MINES.contains(symbols[pos]) }
    });
    if !mines.values().contains(&true) {
        return Err(FormatError::overall(format!("there is no mine: {LEGEND}")));
    }
    // Wrong numbers show that this is a game in progress, whose stars are flags.
    let has_numbers = !is_binary && all.iter().any(|symbol| ('1'..='8').contains(symbol));
    let shown = |pos: Pos| {
        if symbols[pos] == EMPTY { 0 } else { symbols[pos].to_digit(10).unwrap_or(0) as u8 }
    };
    if let Some(pos) = size
        .cells()
        .find(|&pos| has_numbers && !mines[pos] && shown(pos) != mines_around(&mines, pos))
    {
        let cause = format!(
            "{pos} shows {}, and touches {}: {LEGEND}",
            shown(pos),
            mines_around(&mines, pos)
        );
        return Err(FormatError::at(lines[pos.row()], cause));
    }
    let (line, start) = match part.start {
        Some((line, [0, _] | [_, 0])) => {
            return Err(FormatError::at(line, "the start is counted from 1"));
        }
        Some((line, [row, col])) => (line, Some(Pos::new(row - 1, col - 1))),
        None => (lines[0], None),
    };
    Board { mines, start: None }.with_start(start).map_err(|cause| FormatError::at(line, cause))
}
