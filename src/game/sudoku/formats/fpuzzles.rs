//! The JSON of f-puzzles, and its links. Whatever could be a further rule is refused by name.

use serde_json::{Map, Value, json};

use crate::game::sudoku::cages::Cage;
use crate::game::sudoku::constraints::{boxes, check_side, usual_box};
use crate::game::sudoku::{Cells, Constraints, Puzzle, SIZE};
use crate::game::{Refusal, refusal, refuse};
use crate::grid::{Pos, Size};
use crate::text::quoted;

const DIAGONALS: [&str; 2] = ["diagonal-", "diagonal+"];
/// An extra region is a cage with no sum.
const CAGES: [&str; 2] = ["killercage", "extraregion"];
const OTHER_KEYS: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightconflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
const CELL_KEYS: [&str; 9] = [
    "value",
    "given",
    "region",
    "c",
    "carray",
    "highlight",
    "centerpencilmarks",
    "cornerpencilmarks",
    "candidates",
];
const CAGE_KEYS: [&str; 4] = ["cells", "value", "outlinec", "fontc"];

/// Unpacking takes memory by the square of the length.
const LONGEST_LINK: usize = 4_000;
const LONGEST_UNPACKED: usize = 1 << 16;

/// Whether JSON in lower case, whole or not, has cells as f-puzzles writes them, or else cages.
pub(super) fn is_meant(text: &str) -> bool {
    let bare: String = text.split_whitespace().collect();
    bare.contains(r#""grid":[[{"#) || bare.contains(r#""killercage":[{"#)
}

/// The JSON in a link, if there is a link.
pub(super) fn unpack(line: &str) -> Option<Result<String, Refusal>> {
    // Packed JSON begins with these two characters.
    let on_sudokupad = || {
        line.split_once("/fpuzzles")
            .filter(|(_, rest)| rest.starts_with("N4") || rest.starts_with("n4"))
    };
    let (_, packed) = line.split_once("f-puzzles.com/?load=").or_else(on_sudokupad)?;
    let packed = packed.split(|own: char| own.is_whitespace() || "\"'&?)>".contains(own)).next()?;
    let packed = packed.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=");
    let units =
        (packed.len() <= LONGEST_LINK).then(|| lz_str::decompress_from_base64(&packed)).flatten();
    let text = units
        .filter(|units| units.len() <= LONGEST_UNPACKED)
        .map(|units| String::from_utf16_lossy(&units).to_lowercase());
    Some(text.filter(|text| is_meant(text)).ok_or(refusal!(fpuzzles_link)))
}

/// From JSON in lower case: each object in it, which may be part of a list.
pub(super) fn read(mut text: &str) -> Vec<Result<Puzzle, Refusal>> {
    let mut found = Vec::new();
    while let Some(start) = text.find('{') {
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        match values.next() {
            Some(Ok(value)) => found.push(puzzle(&value)),
            broken => {
                found.extend(
                    broken
                        .and_then(Result::err)
                        .map(|error| Err(refusal!(broken_json, error = error.to_string()))),
                );
                break;
            }
        }
        text = &text[start + values.byte_offset()..];
    }
    found
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::String(text) => !text.trim().is_empty(),
        _ => true,
    }
}

fn object<'a>(
    value: &'a Value,
    name: &str,
    known: &[&[&str]],
) -> Result<&'a Map<String, Value>, Refusal> {
    let fields = value.as_object().ok_or_else(|| refusal!(fpuzzles_field, name))?;
    let is_unknown = |(key, value): &(&String, &Value)| {
        is_set(value) && !known.iter().any(|keys| keys.contains(&key.as_str()))
    };
    let unknown: Vec<String> =
        fields.iter().filter(is_unknown).take(5).map(|(key, _)| quoted(key)).collect();
    if !unknown.is_empty() {
        refuse!(unsupported_constraint, name = unknown.join(", "));
    }
    Ok(fields)
}

fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value], Refusal> {
    match value {
        Value::Array(items) => Ok(items),
        _ if is_set(value) => refuse!(fpuzzles_field, name),
        _ => Ok(&[]),
    }
}

fn flag(value: &Value, name: &str) -> Result<bool, Refusal> {
    value
        .as_bool()
        .or(value.is_null().then_some(false))
        .ok_or_else(|| refusal!(fpuzzles_field, name))
}

/// A whole number, perhaps in quotes.
fn number(value: &Value, cells: Cells) -> Result<Option<usize>, Refusal> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let broken = |_| refusal!(cell_value, cell = cells.name(), value = quoted(&text));
    is_set(value)
        .then(|| text.strip_suffix(".0").unwrap_or(&text).parse().map_err(broken))
        .transpose()
}

fn cage(value: &Value, size: Size) -> Result<Cage, Refusal> {
    object(value, CAGES[0], &[&CAGE_KEYS])?;
    let mut cells = Cells::NONE;
    for name in list(&value["cells"], "cells")? {
        let name = name.as_str().map_or_else(|| name.to_string(), str::to_owned);
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let place = name.trim().strip_prefix('r').and_then(|rest| rest.split_once('c'));
        let pos = place.and_then(|(row, col)| Some(Pos::new(index(row)?, index(col)?)));
        let Some(pos) = pos.filter(|&pos| size.contains(pos)) else {
            refuse!(cage_off_grid, name = quoted(&name), size)
        };
        if cells.contains(SIZE.index(pos)) {
            refuse!(cage_repeats_cell, cell = pos.short());
        }
        cells = cells | Cells::only(SIZE.index(pos));
    }
    if cells.is_empty() {
        refuse!(fpuzzles_field, name = "cells");
    }
    Cage::read(cells, number(&value["value"], cells)?)
}

fn puzzle(value: &Value) -> Result<Puzzle, Refusal> {
    object(value, "grid", &[&OTHER_KEYS, &DIAGONALS, &CAGES])?;
    let rows = list(&value["grid"], "grid")?;
    let side =
        number(&value["size"], Cells::NONE).map_err(|_| refusal!(fpuzzles_field, name = "size"))?;
    let side = side.unwrap_or(rows.len());
    check_side(side)?;
    if rows.len() != side
        || rows.iter().any(|row| row.as_array().is_none_or(|row| row.len() != side))
    {
        refuse!(fpuzzles_grid, side);
    }
    let (size, usual) = (Size::new(side, side), boxes(usual_box(side)));
    let (mut regions, mut givens, mut has_digits) = (vec![Cells::NONE; side], Vec::new(), false);
    for pos in size.cells() {
        let (own, cell) = (&rows[pos.row()][pos.col()], Cells::only(SIZE.index(pos)));
        let region = match object(own, "grid", &[&CELL_KEYS])?.get("region") {
            None => usual.iter().position(|&block| !(block & cell).is_empty()),
            Some(region) => number(region, cell)?,
        };
        let Some(region) = region.and_then(|region| regions.get_mut(region)) else {
            refuse!(no_region, cell = pos.short(), last = side - 1)
        };
        let digit = number(&own["value"], cell)?.unwrap_or(0);
        (*region, has_digits) = (*region | cell, has_digits || digit > 0);
        givens.push(if flag(&own["given"], "given")? { digit } else { 0 });
    }
    regions.retain(|region| !region.is_empty());
    let mut cages = Vec::new();
    for name in CAGES {
        list(&value[name], name)?
            .iter()
            .try_for_each(|own| cage(own, size).map(|cage| cages.push(cage)))?;
    }
    if has_digits && cages.is_empty() && givens.iter().all(|&digit| digit == 0) {
        refuse!(fpuzzles_no_givens);
    }
    let diagonals =
        [flag(&value[DIAGONALS[0]], DIAGONALS[0])?, flag(&value[DIAGONALS[1]], DIAGONALS[1])?];
    Puzzle::checked(Constraints::checked(side, regions, diagonals, cages)?, &givens)
}

pub(super) fn write(Puzzle { constraints, givens }: &Puzzle) -> String {
    let (side, usual) = (constraints.side(), boxes(usual_box(constraints.side())));
    let cell = |pos: Pos| {
        let (mut own, region) = (json!({}), constraints.region_of(SIZE.index(pos)));
        if let Some(digit) = givens.get(pos) {
            own = json!({ "value": digit, "given": true });
        }
        if !usual[region].contains(SIZE.index(pos)) {
            own["region"] = region.into();
        }
        own
    };
    let cage = |cage: &Cage| {
        let names =
            cage.cells.positions().map(|pos| format!("R{}C{}", pos.row() + 1, pos.col() + 1));
        json!({ "cells": names.collect::<Value>(), "value": cage.sum.map_or(String::new(), |sum| sum.to_string()) })
    };
    let row = |row| (0..side).map(|col| cell(Pos::new(row, col))).collect::<Value>();
    let [falls, rises] = constraints.diagonals();
    let (grid, cages): (Value, Value) =
        ((0..side).map(row).collect(), constraints.cages().iter().map(cage).collect());
    json!({ "size": side, "grid": grid, DIAGONALS[0]: falls, DIAGONALS[1]: rises, CAGES[0]: cages })
        .to_string()
}
