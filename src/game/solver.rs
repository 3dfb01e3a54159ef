//! The trait that all solvers share: a name and a summary.

/// What every solver says about itself.
pub trait Solver: Send + Sync + 'static {
    /// The name that players and the command line use: one lower-case word.
    fn name(&self) -> &str;

    /// One short line on how it works.
    fn summary(&self) -> &str;
}

/// Implements [`Solver`] for a type with a fixed name.
macro_rules! impl_solver {
    ($solver:ty, $name:literal, $summary:expr) => {
        impl $crate::game::Solver for $solver {
            fn name(&self) -> &str {
                $name
            }

            fn summary(&self) -> &str {
                static SUMMARY: $crate::text::Text = $summary;
                SUMMARY.as_english()
            }
        }
    };
}
pub(super) use impl_solver;
