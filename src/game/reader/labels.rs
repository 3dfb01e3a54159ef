//! The numbers and letters that name a board's rows and columns.

use super::cells::words;

/// Whether three or more words count up from 0, 1 or A, or down to it. Go's letters leave out I.
pub(in crate::game) fn are_labels(words: &[&str]) -> bool {
    let mut words: Vec<String> = words
        .iter()
        .map(|word| word.trim_end_matches(".0").trim_end_matches(['.', ':', ')']).to_lowercase())
        .collect();
    let count_up = |words: &[String]| {
        let numbers =
            |from| words.iter().zip(from..).all(|(word, n): (_, usize)| word.parse() == Ok(n));
        let letters = |skipped| {
            let letters = ('a'..='z').filter(|&letter| Some(letter) != skipped).map(String::from);
            letters.take(words.len()).eq(words.iter().cloned())
        };
        numbers(0) || numbers(1) || letters(None) || letters(Some('i'))
    };
    let is_upward = count_up(&words);
    words.reverse();
    words.len() >= 3 && (is_upward || count_up(&words))
}

/// Takes the labels from around a board. Where digits are cells, they are labels only if both the
/// columns and the rows have them.
pub(super) fn remove(rows: &mut Vec<(usize, &str)>, are_digits_cells: bool) {
    let is_heading = |row: Option<&(usize, &str)>| {
        row.is_some_and(|(_, line)| are_labels(&Vec::from_iter(words(line))))
    };
    let mut body = rows.clone();
    let heading = is_heading(body.first()).then(|| words(body.remove(0).1).count());
    if heading.is_some()
        && is_heading(body.last())
        && words(body[body.len() - 1].1).eq(words(rows[0].1))
    {
        body.pop();
    }
    let has_left = remove_column(&mut body, |line| {
        let label = words(line).next()?;
        let rest = line.split_once(label)?.1;
        let delimited = rest.trim_start_matches([' ', '"']).strip_prefix([',', ';', '\t']);
        Some((label, delimited.unwrap_or(rest)))
    });
    if has_left {
        remove_column(&mut body, |line| {
            let label = words(line).last()?;
            let rest = line.rsplit_once(label)?.0;
            let delimited = rest.trim_end_matches([' ', '"']).strip_suffix([',', ';', '\t']);
            Some((label, delimited.unwrap_or(rest))).filter(|_| {
                !are_digits_cells || heading.is_some_and(|columns| words(line).count() > columns)
            })
        });
    }
    // A heading over the labels too would be a row of cells.
    let is_narrower = |columns| {
        rows.get(1).is_some_and(|(_, line)| {
            columns < words(line).count()
                || line.contains([',', ';', '\t']) && rows[0].1.starts_with([',', ';', '\t'])
        })
    };
    if !are_digits_cells || (has_left && heading.is_some_and(is_narrower)) {
        *rows = body;
    }
}

/// Removes what `split` takes from every row, if that is their labels.
fn remove_column<'a>(
    rows: &mut [(usize, &'a str)],
    split: impl Fn(&'a str) -> Option<(&'a str, &'a str)>,
) -> bool {
    let parts: Option<(Vec<&str>, Vec<&str>)> = rows.iter().map(|(_, line)| split(line)).collect();
    let Some((_, rests)) = parts.filter(|(labels, _)| are_labels(labels)) else { return false };
    rows.iter_mut().zip(rests).for_each(|((_, line), rest)| *line = rest);
    true
}
