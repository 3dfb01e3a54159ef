//! Game IDs of Solo, in the Portable Puzzle Collection: `PARAMETERS:GIVENS[,REGIONS][,CAGES,SUMS]`.

use std::fmt::Write;

use crate::game::sudoku::cages::Cage;
use crate::game::sudoku::constraints::{boxes, check_side};
use crate::game::sudoku::{Cells, Constraints, Puzzle};
use crate::game::{Refusal, refuse};
use crate::grid::{Pos, Size};
use crate::text::{Text, quoted, text};

/// Solo's own reader and writer disagree about longer runs of open edges.
const LONGEST_RUN: usize = 24;

#[derive(Default)]
struct Parameters {
    box_rows: usize,
    box_columns: usize,
    is_jigsaw: bool,
    is_x: bool,
    is_killer: bool,
    /// A letter that stands for nothing known.
    stray: Option<char>,
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let (number, rest) =
        text.split_at(text.find(|own: char| !own.is_ascii_digit()).unwrap_or(text.len()));
    Some((number.parse::<u16>().ok()?.into(), rest))
}

fn parameters(text: &str) -> Option<Parameters> {
    let (box_rows, rest) = split_number(text)?;
    let (box_columns, rest) = match rest.strip_prefix('x').and_then(split_number) {
        Some(columns) => columns,
        None => (1, Some(rest).filter(|rest| rest.contains('j'))?),
    };
    let (mut found, mut letters) =
        (Parameters { box_rows, box_columns, ..Parameters::default() }, rest.chars());
    while let Some(letter) = letters.next() {
        match letter {
            'j' => found.is_jigsaw = true,
            'x' => found.is_x = true,
            'k' => found.is_killer = true,
            // The difficulty and the symmetry, which are no part of the rules.
            'd' => _ = letters.next(),
            'a' | 'm' | 'r' | '0'..='9' => {}
            _ => found.stray = found.stray.or(Some(letter)),
        }
    }
    Some(found)
}

/// `None` if the two parts are no attempt at an ID. What follows it, such as other columns, is left alone.
pub(super) fn read(before: &str, after: &str) -> Option<Result<Puzzle, Refusal>> {
    let wanted = parameters(before)?;
    let (side, has_rules) =
        (wanted.box_rows * wanted.box_columns, wanted.is_killer || wanted.is_x || wanted.is_jigsaw);
    // A grid in the usual spelling, after parameters that add rules to it.
    let is_spelled = has_rules
        && after.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count()
            == side * side;
    let is_end = |own: char| {
        !(own.is_ascii_alphanumeric() || "_,".contains(own) || is_spelled && own == '.')
    };
    let mut parts = after.split(is_end).next()?.split(',');
    let givens = parts.next()?;
    let has_digit = givens.contains(|own: char| own.is_ascii_digit());
    // An `x` is also a blank in a puzzle of 81 characters.
    let has_runs = givens
        .contains(|own: char| own == '_' || own.is_ascii_alphabetic() && (own != 'x' || has_rules));
    let is_id = is_spelled
        || has_runs
            && (wanted.is_killer || has_digit && (givens.len() >= 17 || side < 9 || has_rules));
    is_id.then(|| {
        if let Some(letter) = wanted.stray {
            refuse!(unsupported_constraint, name = quoted(&letter.to_string()));
        }
        check_side(side)?;
        let (mut next, givens) =
            (|| parts.next().unwrap_or_default(), numbers(givens, side, false)?);
        let regions = match wanted.is_jigsaw {
            true => pieces(next(), side, text!(solo_regions))?,
            false => boxes(Size::new(wanted.box_columns, wanted.box_rows)),
        };
        let mut cages = Vec::new();
        if wanted.is_killer {
            let (shapes, sums) =
                (pieces(next(), side, text!(solo_cages))?, numbers(next(), side, true)?);
            for cells in shapes {
                let mut own = cells
                    .positions()
                    .map(|pos| sums[pos.row() * side + pos.col()])
                    .filter(|&sum| sum > 0);
                let (sum @ Some(_), None) = (own.next(), own.next()) else {
                    refuse!(cage_needs_one_sum, cell = cells.name())
                };
                cages.push(Cage::read(cells, sum)?);
            }
        }
        let further = next();
        if further.contains('_') && pieces(further, side, Text::EMPTY).is_ok() {
            refuse!(solo_more_walls);
        }
        Puzzle::checked(Constraints::checked(side, regions, [wanted.is_x; 2], cages)?, &givens)
    })
}

/// A number for each cell. `a` to `z` are runs of 1 to 26 blanks, and `_` parts two numbers.
fn numbers(text: &str, side: usize, are_sums: bool) -> Result<Vec<usize>, Refusal> {
    let (mut found, mut is_in_number) = (Vec::<usize>::new(), false);
    for byte in text.bytes() {
        match (byte, found.last_mut()) {
            (b'0'..=b'9', Some(last)) if is_in_number && are_sums => {
                *last = last.saturating_mul(10).saturating_add((byte - b'0').into())
            }
            (b'0'..=b'9', _) => found.push((byte - b'0').into()),
            (b'.', _) => found.push(0),
            (b'a'..=b'z', _) => found.resize(found.len() + usize::from(byte - b'a') + 1, 0),
            _ => {}
        }
        is_in_number = byte.is_ascii_digit();
    }
    if found.len() != side * side {
        refuse!(cell_count, expected = side * side, cells = found.len());
    }
    Ok(found)
}

/// The cells on each side of every inner edge: along the rows, and then down the columns.
fn edges(side: usize) -> impl Iterator<Item = Cells> {
    let starts =
        move || (0..side).flat_map(move |line| (0..side - 1).map(move |step| (line, step)));
    let across = starts().map(|(row, col)| Cells::block(Pos::new(row, col), Size::new(2, 1)));
    across.chain(starts().map(|(col, row)| Cells::block(Pos::new(row, col), Size::new(1, 2))))
}

/// `_` is a wall, and a letter is that many open edges and then a wall. One more wall ends the list.
fn pieces(text: &str, side: usize, what: Text) -> Result<Vec<Cells>, Refusal> {
    let mut are_open = Vec::new();
    for byte in text.bytes() {
        let run = if byte == b'_' { 0 } else { usize::from(byte.wrapping_sub(b'a')) + 1 };
        if run > LONGEST_RUN {
            refuse!(solo_walls, what);
        }
        are_open.extend(std::iter::repeat_n(true, run).chain([false]));
    }
    if are_open.len() != edges(side).count() + 1 {
        refuse!(solo_walls, what);
    }
    let mut found: Vec<Cells> =
        Cells::block(Pos::default(), Size::new(side, side)).iter().map(Cells::only).collect();
    for (pair, _) in edges(side).zip(are_open).filter(|&(_, is_open)| is_open) {
        let joined = found
            .extract_if(.., |piece| !(*piece & pair).is_empty())
            .fold(pair, |all, piece| all | piece);
        found.push(joined);
    }
    found.sort_by_key(|piece| piece.first());
    Ok(found)
}

fn write_numbers(id: &mut String, numbers: impl Iterator<Item = u8>) {
    let mut blanks = 0;
    for number in numbers.map(Some).chain([None]) {
        if number == Some(0) {
            blanks += 1;
            continue;
        }
        while blanks > 0 {
            id.push(char::from(b'a' + blanks.min(26) - 1));
            blanks -= blanks.min(26);
        }
        if let Some(number) = number {
            id.extend(id.ends_with(|last: char| last.is_ascii_digit()).then_some('_'));
            _ = write!(id, "{number}");
        }
    }
}

fn write_walls(id: &mut String, pieces: impl Iterator<Item = Cells>, side: usize) -> Option<()> {
    let (mut piece_of, mut run) = ([Cells::NONE; 81], 0);
    pieces.for_each(|piece| piece.iter().for_each(|cell| piece_of[cell] = piece));
    id.push(',');
    for is_open in edges(side)
        .map(|pair| pair.without(piece_of[pair.first().unwrap_or(0)]).is_empty())
        .chain([false])
    {
        match is_open {
            true => run += 1,
            false => {
                id.push(char::from(*b"_abcdefghijklmnopqrstuvwx".get(std::mem::take(&mut run))?))
            }
        }
    }
    Some(())
}

/// `None` for a puzzle that Solo cannot hold.
pub(super) fn write(Puzzle { constraints, givens }: &Puzzle) -> Option<String> {
    let (side, cages, [falls, rises]) =
        (constraints.side(), constraints.cages(), constraints.diagonals());
    let summed: usize =
        cages.iter().filter(|cage| cage.sum.is_some()).map(|cage| cage.cells.len()).sum();
    let has_givens = constraints.blanks(givens) != constraints.cells();
    let can_hold = if cages.is_empty() { has_givens } else { summed == side * side };
    if falls != rises || !can_hold || constraints.stray_cell().is_some() {
        return None;
    }
    let mut id = match constraints.box_size() {
        Some(size) => format!("{}x{}", size.height(), size.width()),
        None => format!("{side}j"),
    };
    id.extend(
        [(falls, 'x'), (!cages.is_empty(), 'k'), (true, ':')]
            .iter()
            .filter(|own| own.0)
            .map(|own| own.1),
    );
    write_numbers(&mut id, constraints.cells().iter().map(|cell| givens.cells()[cell]));
    if constraints.box_size().is_none() {
        write_walls(&mut id, constraints.regions().iter().map(|region| region.cells()), side)?;
    }
    if !cages.is_empty() {
        write_walls(&mut id, cages.iter().map(|cage| cage.cells), side)?;
        id.push(',');
        let mut sums = [0; 81];
        cages.iter().for_each(|cage| sums[cage.cells.first().unwrap_or(0)] = cage.sum.unwrap_or(0));
        write_numbers(&mut id, constraints.cells().iter().map(|cell| sums[cell]));
    }
    Some(id)
}
