//! The migrations, and which releases can use a database that has had them.

use semver::Version;

use super::StoreError;

pub(super) struct Migration {
    pub(super) sqlite: &'static str,
    /// Declare text as `COLLATE "C"`. It then sorts by bytes, as in SQLite, and no update of the
    /// system's locales can corrupt an index.
    pub(super) postgres: &'static str,
    /// The oldest release that still works afterwards. A migration that only adds tables, indexes
    /// or columns with defaults keeps the value of the one before, which allows a rolling upgrade.
    pub(super) oldest_release: &'static str,
}

/// Append only. `tests/released` pins each text, even the outdated comment atop the first.
pub(super) const MIGRATIONS: &[Migration] = &[
    Migration {
        sqlite: include_str!("migrations/001_hall.sql"),
        postgres: include_str!("migrations/001_hall.postgres.sql"),
        oldest_release: "0.1.0",
    },
    Migration {
        sqlite: include_str!("migrations/002_progress.sql"),
        postgres: include_str!("migrations/002_progress.postgres.sql"),
        oldest_release: "0.1.0",
    },
    Migration {
        sqlite: include_str!("migrations/003_friends.sql"),
        postgres: include_str!("migrations/003_friends.postgres.sql"),
        oldest_release: "0.1.0",
    },
    Migration {
        sqlite: include_str!("migrations/004_gatherings.sql"),
        postgres: include_str!("migrations/004_gatherings.postgres.sql"),
        oldest_release: "0.1.0",
    },
    Migration {
        sqlite: include_str!("migrations/005_packs.sql"),
        postgres: include_str!("migrations/005_packs.postgres.sql"),
        oldest_release: "0.1.0",
    },
    Migration {
        sqlite: include_str!("migrations/006_moderation.sql"),
        postgres: include_str!("migrations/006_moderation.postgres.sql"),
        oldest_release: "0.1.0",
    },
];

/// The fact in which a database keeps its latest migration's `oldest_release`. The first pack raises
/// it to 0.2.0, so a migration of a later release must not say less.
pub(super) const OLDEST_RELEASE: &str = "oldest_release";

/// How a usable database stands to this release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schema {
    Missing,
    /// By so many migrations.
    Behind(usize),
    Current,
}

impl Schema {
    pub(super) fn after(migrations: usize) -> Self {
        match (migrations, MIGRATIONS.len().saturating_sub(migrations)) {
            (0, _) => Self::Missing,
            (_, 0) => Self::Current,
            (_, left) => Self::Behind(left),
        }
    }
}

/// The migrations from number `done` to `until`, each with its number from 1. Those of a hall that
/// has data are logged as they are taken.
pub(super) fn steps(
    done: usize,
    until: usize,
) -> impl Iterator<Item = (usize, &'static Migration)> {
    (1..=until).zip(MIGRATIONS).skip(done).inspect(move |&(step, _)| {
        if done > 0 {
            tracing::info!(step, of = until, "migrating the database");
        }
    })
}

/// A copy has only the tables that this release knows.
pub(super) fn check_copyable(migrations: usize) -> Result<(), StoreError> {
    match migrations {
        0 => Err(StoreError::Unavailable("it is empty".into())),
        known if known <= MIGRATIONS.len() => Ok(()),
        _ => Err(StoreError::Unavailable(
            "a later release wrote it, and must be the one to copy it".into(),
        )),
    }
}

/// Refuses a database that has had migrations which this release neither knows nor can ignore.
pub(super) fn check_usable(
    migrations: usize,
    oldest_release: Option<&str>,
) -> Result<(), StoreError> {
    const OWN: &str = env!("CARGO_PKG_VERSION");
    let needed = oldest_release.and_then(|text| Version::parse(text).ok());
    match (needed, Version::parse(OWN)) {
        _ if migrations <= MIGRATIONS.len() => Ok(()),
        (Some(needed), Ok(own)) if needed <= own => Ok(()),
        (Some(needed), _) => Err(StoreError::Unavailable(format!(
            "it needs gridhall {needed} or a later release, and this is {OWN}"
        ))),
        (None, _) => {
            Err(StoreError::Unavailable("it was written by a later release of gridhall".into()))
        }
    }
}
