//! Splitting a line into cells, however they are quoted or separated.

pub(in crate::game) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'')
}

/// What stands between the characters that only lay cells out.
pub(in crate::game) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_layout).filter(|word| !word.is_empty())
}

/// Whether a character only lays cells out.
pub(in crate::game) fn is_layout(symbol: char) -> bool {
    symbol.is_whitespace()
        || is_quote(symbol)
        || ",;|[]{}".contains(symbol)
        || ('─'..='╿').contains(&symbol)
}

/// An upright line between cells.
pub(in crate::game) fn is_bar(symbol: char) -> bool {
    "|¦│┃║╎╏┆┇┊┋".contains(symbol)
}

/// The fields of a row from a spreadsheet or a table, without the layout around each.
pub(in crate::game) fn fields(line: &str) -> Option<Vec<&str>> {
    let delimiters: [fn(char) -> bool; 4] =
        [|symbol| symbol == ',', |symbol| symbol == ';', is_bar, |symbol| symbol == '\t'];
    let delimiter = delimiters.into_iter().find(|&delimiter| line.contains(delimiter))?;
    // With too few bars, those at the ends stand beside empty cells, and are no frame.
    let framed = line
        .trim()
        .strip_prefix(is_bar)
        .and_then(|inner| inner.strip_suffix(is_bar))
        .filter(|inner| inner.matches(is_bar).count() >= 2);
    Some(
        framed
            .unwrap_or(line)
            .split(delimiter)
            .map(|field| field.trim_matches(is_layout))
            .collect(),
    )
}

/// The cells of a table's row, if no field holds more than one. An empty field is `None`.
pub(in crate::game) fn delimited(line: &str) -> Option<Vec<Option<char>>> {
    let cell = |field: &str| {
        let mut symbols = field.chars();
        let cell = symbols.next();
        symbols.next().is_none().then_some(cell)
    };
    fields(line)?.into_iter().map(cell).collect()
}

/// Whether a space follows every cell, so that only every other character is one.
pub(in crate::game) fn is_spaced(line: &str) -> bool {
    line.chars().skip(1).step_by(2).all(|symbol| symbol == ' ')
}

/// A line without a comment at its end, or nothing if it is all comment.
pub(in crate::game) fn uncommented<'a>(line: &'a str, markers: &[&str]) -> &'a str {
    let starts = markers.iter().filter_map(|marker| line.find(marker));
    starts.min().map_or(line, |start| line[..start].trim_end_matches(' '))
}

/// Whether a line is words, such as a title: two letters together that are not both cells.
pub(in crate::game) fn is_prose(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let is_word = |word: &str| {
        word.chars().count() >= 2 && word.chars().filter(|&letter| !is_cell(letter)).count() >= 2
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// A character as an error message names it.
pub(in crate::game) fn quoted_char(symbol: char) -> String {
    format!("'{}'", symbol.escape_debug())
}
