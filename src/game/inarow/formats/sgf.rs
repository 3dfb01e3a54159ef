//! The main line of a gomoku game in the Smart Game Format.

use super::{Details, GOMOKU_SIZE, Record, Stone};
use crate::game::inarow::{Board, Rule};
use crate::game::reader::FormatError;
use crate::game::reader::lines::Numbered;
use crate::game::{Side, Status};
use crate::grid::{Pos, Size};
use crate::text::quoted;

/// One value of a property, with its line.
struct Property {
    line: usize,
    name: String,
    value: String,
}

/// `None` if no line begins a game tree.
pub(super) fn read(lines: &[Numbered]) -> Option<Result<Record, FormatError>> {
    let symbols = |from: usize| {
        lines[from..].iter().flat_map(|(number, line)| line.chars().map(|symbol| (*number, symbol)))
    };
    let start = (0..lines.len()).find(|&index| {
        let start =
            symbols(index).map(|(_, symbol)| symbol).filter(|symbol| !symbol.is_whitespace());
        lines[index].1.trim_start().starts_with('(') && start.take(2).eq("(;".chars())
    })?;
    Some(main_line(symbols(start)).and_then(record))
}

/// The main line takes the first variation at each branch, so it ends at the first `)`.
fn main_line(
    mut symbols: impl Iterator<Item = (usize, char)>,
) -> Result<Vec<Property>, FormatError> {
    let (mut properties, mut name, mut follows_value) = (Vec::new(), String::new(), false);
    let (mut depth, mut is_main_line) = (0_usize, true);
    while let Some((line, symbol)) = symbols.next() {
        match symbol {
            '(' if depth == 0 && !is_main_line => {
                return Err(FormatError::at(line, "a second game begins, and a file holds one"));
            }
            '(' => depth += 1,
            ')' => (depth, is_main_line) = (depth.saturating_sub(1), false),
            '[' => {
                let mut value = String::new();
                while let Some((_, symbol)) = symbols.next().filter(|&(_, symbol)| symbol != ']') {
                    value.extend(if symbol == '\\' {
                        symbols.next().map(|(_, next)| next)
                    } else {
                        Some(symbol)
                    });
                }
                let value = value.trim().to_lowercase();
                properties.extend(is_main_line.then(|| Property {
                    line,
                    name: name.clone(),
                    value,
                }));
                follows_value = true;
            }
            _ if symbol.is_ascii_alphabetic() => {
                if std::mem::take(&mut follows_value) {
                    name.clear();
                }
                // No property that matters here has more letters.
                name.extend((name.len() < 3).then(|| symbol.to_ascii_uppercase()));
            }
            _ => {}
        }
    }
    match depth {
        0 => Ok(properties),
        _ => Err(FormatError::overall("the game is cut short: its last ) is missing")),
    }
}

fn point(text: &str) -> Option<Pos> {
    let &[col @ b'a'..=b'z', row @ b'a'..=b'z'] = text.as_bytes() else { return None };
    Some(Pos::new((row - b'a').into(), (col - b'a').into()))
}

/// Referees write the number that the Gomocup protocol has for it.
fn rule(text: &str) -> Option<Rule> {
    match text {
        "0" | "freestyle" | "gomoku" => Some(Rule::Freestyle),
        "1" | "exact" | "standard" => Some(Rule::Exact),
        _ => (matches!(text, "4" | "5") || text.contains("renju")).then_some(Rule::Renju),
    }
}

fn record(properties: Vec<Property>) -> Result<Record, FormatError> {
    let mut record = Record { size: GOMOKU_SIZE, rule: None, stones: Vec::new() };
    for Property { line, name, value } in properties {
        let fault =
            |cause: &str| FormatError::at(line, format!("{name} is {}, {cause}", quoted(&value)));
        match name.as_str() {
            "GM" if value != "4" => return Err(fault("and gomoku is game 4")),
            "RU" if !value.is_empty() => record.rule = Some((rule(&value), line)),
            "AE" => return Err(fault("and stones cannot be taken off")),
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((&value, &value));
                record.size = Size::parse(&format!("{width}x{height}"))
                    .ok_or_else(|| fault("which is no size"))?;
            }
            "B" | "W" | "AB" | "AW" => record.stones.push(Stone {
                side: if name.ends_with('B') { Side::X } else { Side::O },
                pos: Some(point(&value).ok_or_else(|| fault("which is no point, such as hh"))?),
                line,
                text: format!("{name}[{value}]"),
            }),
            _ => {}
        }
    }
    Ok(record)
}

pub(super) fn write(board: &Board, details: &Details) -> String {
    let (width, height) = (board.size().width(), board.size().height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let escaped = |text: &str| text.replace('\\', "\\\\").replace(']', "\\]");
    let [black, white] = details.names.each_ref().map(|name| escaped(name));
    let result = match details.status {
        Status::Won(Side::X) => "B+",
        Status::Won(Side::O) => "W+",
        Status::Drawn => "0",
        _ => "?",
    };
    let letter = |place: usize| char::from(b'a' + place as u8);
    let stone = |(ply, pos): (usize, Pos)| {
        format!(";{}[{}{}]", ["B", "W"][ply % 2], letter(pos.col()), letter(pos.row()))
    };
    format!(
        "(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]DT[{}]PB[{black}]PW[{white}]RE[{result}]\n{})",
        board.rule().name(),
        details.date,
        board.moves().into_iter().enumerate().map(stone).collect::<String>()
    )
}
