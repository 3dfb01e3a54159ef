//! Where a hall's database is.

use std::fmt;
use std::path::{Path, PathBuf};

use super::postgres::Address;

#[derive(Clone)]
pub(crate) enum Location {
    File(PathBuf),
    Server(Box<Address>),
}

impl Location {
    /// Reads the `db` setting. An error never quotes it, since it may hold a password.
    pub(crate) fn parse(text: &str, default: &Path, connections: usize) -> Result<Self, String> {
        let text = text.trim();
        match text.split_once(':').map(|(scheme, rest)| (scheme.to_lowercase(), rest)) {
            _ if text.is_empty() => Ok(Self::File(default.into())),
            Some((scheme, rest)) if scheme == "sqlite" => {
                sqlite_path(rest.strip_prefix("//").unwrap_or(rest)).map(Self::File)
            }
            Some((scheme, rest)) if scheme == "postgres" || scheme == "postgresql" => {
                Ok(Self::Server(Box::new(Address::parse(rest, connections, |name| {
                    std::env::var(name).ok()
                })?)))
            }
            // A mistyped address must not become a file, with the password in its name.
            split
                if split
                    .as_ref()
                    .is_some_and(|(_, rest)| rest.starts_with("//") || rest.contains('@'))
                    || ["password", "host", "dbname"].iter().any(|key| has_setting(text, key)) =>
            {
                Err("it must be a path, sqlite://PATH or postgres://USER@HOST/NAME".into())
            }
            _ => Ok(Self::File(text.into())),
        }
    }
}

fn sqlite_path(text: &str) -> Result<PathBuf, String> {
    // Release 0.1.0 made files with the options in their names.
    let Some((path, options)) = text.split_once('?').filter(|_| !Path::new(text).exists()) else {
        return Ok(text.into());
    };
    match options.split('&').find(|option| !["", "mode=rwc"].contains(option)) {
        Some(option) => {
            let name = option.split('=').next().unwrap_or_default();
            Err(format!("the option {name} is not supported: SQLite takes only mode=rwc"))
        }
        None => Ok(path.into()),
    }
}

fn has_setting(text: &str, key: &str) -> bool {
    text.split(key).skip(1).any(|rest| rest.trim_start().starts_with('='))
}

/// Never with a password.
impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => {
                std::path::absolute(path).as_ref().unwrap_or(path).display().fmt(formatter)
            }
            Self::Server(address) => address.fmt(formatter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Result<String, String> {
        Location::parse(text, Path::new("/default.db"), 1).map(|location| location.to_string())
    }

    #[test]
    fn paths_and_urls_are_told_apart() {
        for (text, expected) in [
            ("", "/default.db"),
            ("/a/b@c.db", "/a/b@c.db"),
            ("sqlite:///a.db", "/a.db"),
            ("sqlite:///a.db?mode=rwc", "/a.db"),
            (" PostgreSQL://ann:x@db:6432/hall?sslmode=require\n", "postgres://ann@db:6432/hall"),
            ("postgres://ann@a,b:7/hall", "postgres://ann@a:5432,b:7/hall"),
            ("postgres://ann@[::1]/hall", "postgres://ann@[::1]:5432/hall"),
        ] {
            assert_eq!(shown(text).unwrap(), expected);
        }
    }

    #[test]
    fn a_sqlite_option_is_refused_unless_a_file_has_it_in_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db?cache=shared").display().to_string();
        assert!(shown(&format!("sqlite://{path}")).unwrap_err().contains("option cache"));
        std::fs::write(&path, "").unwrap();
        assert_eq!(shown(&format!("sqlite://{path}")), Ok(path));
    }

    #[test]
    fn no_part_of_a_password_is_shown_however_the_address_is_mistyped() {
        for text in [
            "postgres://ann:hush@db/hall",
            "postgres://ann:hush@hush@db/hall",
            "postgres://ann:hush/hush@db/hall",
            "postgres://ann:hush?hush@db/hall",
            "postgres://ann:hush#hush%zz@db/hall",
            "postgres://ann:hush/hall",
            "postgres://ann:hush@db:port/hall",
            "postgres://ann:hush@db/hall?sslmode=hush",
            "postgres://db/hall?password=hush",
            "postgres://db/hall?password=hush@hush",
            "postgres://db/hall?password=hush&hush=hush",
            "postgres://db/hall&password=hush",
            "postgres:/ann:hush@db/hall",
            "postgress://ann:hush@db/hall",
            "ann:hush@db/hall",
            "host=db password = hush",
        ] {
            let (Ok(said) | Err(said)) = shown(text);
            assert!(!said.contains("hush"), "{text}: {said}");
        }
    }
}
