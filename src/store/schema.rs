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
];

/// The fact in which a database keeps its latest migration's `oldest_release`. The first pack raises
/// it to 0.2.0, so a migration of a later release must not say less.
pub(super) const OLDEST_RELEASE: &str = "oldest_release";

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
