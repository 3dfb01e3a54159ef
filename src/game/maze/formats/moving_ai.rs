//! The Moving AI Lab's maps, and their scenario files.

use super::{MazeFile, check_size};
use crate::game::reader::FormatError;
use crate::game::reader::cells::{is_layout, is_prose, quoted_char, words};
use crate::game::reader::lines::Numbered;
use crate::grid::{Grid, Pos, Size};

/// A line of a scenario file.
pub(crate) struct Query {
    pub(crate) line: usize,
    /// The name of the map's file, perhaps with its author's folders.
    pub(crate) map: String,
    pub(crate) size: Size,
    pub(crate) from: Pos,
    pub(crate) to: Pos,
}

/// `None` unless the first line that is no title is a query.
pub(super) fn queries(lines: &[Numbered]) -> Option<Result<Vec<Query>, FormatError>> {
    let is_meant = |(_, line): &&Numbered| {
        let start = line.trim_start_matches(is_layout);
        start.starts_with(|first: char| first.is_ascii_digit())
            || !(start.is_empty() || is_prose(line, |_| false))
    };
    let mut meant = lines.iter().filter(is_meant).peekable();
    meant
        .peek()
        .filter(|(_, line)| line.to_lowercase().contains(".map") || query(0, line).is_some())?;
    let fields = "a bucket, a map, its width and height, x and y twice, and a length";
    let read = |(number, line): &Numbered| {
        query(*number, line)
            .ok_or_else(|| FormatError::at(*number, format!("a scenario has {fields}")))
    };
    Some(meant.map(read).collect())
}

fn query(line: usize, text: &str) -> Option<Query> {
    let mut words: Vec<&str> = words(text).take(20).collect();
    let name = words.iter().rposition(|word| word.contains(char::is_alphabetic))?;
    let numbers = words.split_off(name + 1);
    let whole =
        numbers.iter().take(6).map(|word| word.parse().ok().filter(|&n| n <= super::MAX_SIDE));
    let [width, height, x, y, to_x, to_y] =
        whole.collect::<Option<Vec<usize>>>()?.try_into().ok()?;
    (name > 0 && numbers.len() > 6).then(|| Query {
        line,
        map: words[1..].join(" "),
        size: Size::new(width, height),
        from: Pos::new(y, x),
        to: Pos::new(to_y, to_x),
    })
}

/// `None` if the file has no map's header.
pub(super) fn map(lines: &[Numbered]) -> Option<Result<MazeFile, FormatError>> {
    let map =
        lines.iter().take(20).position(|(_, line)| line.trim().eq_ignore_ascii_case("map"))?;
    let has_height =
        lines[..map].iter().any(|(_, line)| line.trim().to_lowercase().starts_with("height"));
    has_height.then(|| terrain(&lines[..map], &lines[map + 1..]))
}

fn terrain(header: &[Numbered], body: &[Numbered]) -> Result<MazeFile, FormatError> {
    let side = |name: &str| {
        let (number, value) = header
            .iter()
            .find_map(|(number, line)| {
                Some((
                    *number,
                    line.trim().to_lowercase().strip_prefix(name)?.trim().parse::<usize>(),
                ))
            })
            .ok_or(FormatError::overall(format!("the map's header gives no {name}")))?;
        value.map_err(|_| FormatError::at(number, format!("the {name} is not a number")))
    };
    let size = Size::new(side("width")?, side("height")?);
    check_size(size)?;
    let rows: Vec<(usize, &str)> = body
        .iter()
        .map(|(number, line)| (*number, line.trim()))
        .filter(|(_, row)| !row.is_empty() && !row.starts_with("# "))
        .collect();
    for &(number, row) in &rows {
        if let Some(stray) =
            row.chars().find(|symbol| !".GS@OTW".contains(symbol.to_ascii_uppercase()))
        {
            return Err(FormatError::at(
                number,
                format!("{} is no terrain of a Moving AI map", quoted_char(stray)),
            ));
        }
        if row.len() != size.width() {
            return Err(FormatError::at(
                number,
                format!("this row has {} cells, and the header says {}", row.len(), size.width()),
            ));
        }
    }
    if rows.len() != size.height() {
        let cause =
            format!("the map has {} rows, and the header says {}", rows.len(), size.height());
        return Err(FormatError::at(rows.last().map_or(header[0].0, |row| row.0), cause));
    }
    let walls =
        Grid::from_fn(size, |pos| !b".GSgs".contains(&rows[pos.row()].1.as_bytes()[pos.col()]));
    Ok(MazeFile::of_blocks(walls))
}
