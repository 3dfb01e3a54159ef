//! libpq's password file: lines of `HOST:PORT:NAME:USER:PASSWORD`, in which `*` matches anything.

use std::path::Path;

/// `wanted` is the host, the port, the database and the user.
pub(super) fn password(path: &Path, wanted: [&str; 4]) -> Result<Option<String>, String> {
    let unreadable = |error| format!("cannot read {}: {error}", path.display());
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&path.metadata().map_err(unreadable)?) & 0o077 != 0 {
        return Err(format!("{} is not used, since others can read it: chmod 600", path.display()));
    }
    let text = std::fs::read_to_string(path).map_err(unreadable)?;
    Ok(find(text.trim_start_matches('\u{feff}'), wanted))
}

pub(crate) fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    let is_match = |fields: &Vec<String>| {
        fields.iter().zip(wanted).all(|(field, own)| field == "*" || field == own)
    };
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(fields).filter(is_match).find_map(|fields| fields.into_iter().nth(4))
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut symbols) = (Vec::new(), String::new(), line.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(symbols.next().unwrap_or(symbol)),
            _ => field.push(symbol),
        }
    }
    [fields, vec![field]].concat()
}

#[test]
fn the_first_line_that_matches_gives_the_password() {
    let text =
        "# db:*:*:*:no\r\ndb:5433:*:*:no\r\n\r\n\\:\\:1:*:hall:ann:a\\:b\\\\\r\n*:*:*:*:last";
    assert_eq!(find(text, ["::1", "5432", "hall", "ann"]).unwrap(), "a:b\\");
    assert_eq!(find(text, ["db", "5432", "hall", "ann"]).unwrap(), "last");
}
