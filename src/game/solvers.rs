//! The table of solvers, by the kind of problem and by name.

use std::any::Any;
use std::sync::Arc;

use super::{Refusal, Solver, refusal, refuse};
use crate::text::{Text, ToText, or_list, quoted};

/// The solvers for one kind of problem. The first is the default.
pub struct Shelf<S: ?Sized>(Vec<Arc<S>>);

impl<S: Solver + ?Sized> Shelf<S> {
    /// The solver with this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&S> {
        self.iter().find(|solver| solver.name().eq_ignore_ascii_case(name))
    }

    /// The solver that is used when none is named.
    pub fn preferred(&self) -> &S {
        &self.0[0]
    }

    /// Every solver, the default first.
    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.0.iter().map(Arc::as_ref)
    }

    /// Adds a solver after the others, if its name is one unused word of letters, digits and `-`.
    pub fn add(&mut self, solver: Box<S>) -> Result<(), Refusal> {
        let name = solver.name();
        let is_allowed =
            |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
        if !name.starts_with(|first: char| first.is_ascii_lowercase())
            || !name.chars().all(is_allowed)
        {
            refuse!(bad_solver_name, name = quoted(name));
        }
        if self.get(name).is_some() {
            refuse!(solver_exists, name);
        }
        self.0.push(solver.into());
        Ok(())
    }

    /// The solver with this name, or with no name the default.
    pub(crate) fn select(&self, name: Option<&str>) -> Result<Arc<S>, Refusal> {
        let is_wanted =
            |solver: &&Arc<S>| name.is_none_or(|name| solver.name().eq_ignore_ascii_case(name));
        let found = self.0.iter().find(is_wanted).cloned();
        found.ok_or_else(|| unknown_solver(name.unwrap_or_default(), self.iter().map(Solver::name)))
    }

    /// Each solver's name and summary.
    pub(super) fn listing(&self) -> Vec<(String, Text)> {
        self.iter()
            .map(|solver| (solver.name().to_owned(), Text::of_summary(solver.summary())))
            .collect()
    }
}

pub(super) fn unknown_solver(name: &str, known: impl IntoIterator<Item = impl ToText>) -> Refusal {
    refusal!(unknown_solver, name = quoted(name), known = or_list(known))
}

impl<S: ?Sized> Clone for Shelf<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Every solver that the command line, the screens and the benchmarks can name.
///
/// ```
/// use gridhall::games::inarow::Board;
/// use gridhall::solvers::inarow::{Choice, InARowSolver};
/// use gridhall::solvers::{Search, Solver, Solvers, Unsolved};
///
/// struct Tidy;
///
/// impl Solver for Tidy {
///     fn name(&self) -> &str { "tidy" }
///     fn summary(&self) -> &str { "fills the board from the top" }
/// }
///
/// impl InARowSolver for Tidy {
///     fn choose(&self, board: &Board, _: &mut Search) -> Result<Choice, Unsolved> {
///         board.free_cells().next().map(Choice::new).ok_or(Unsolved::Impossible)
///     }
/// }
///
/// let mut solvers = Solvers::standard();
/// solvers.inarow_mut().add(Box::new(Tidy))?;
/// assert!(solvers.inarow().get("tidy").is_some());
/// assert!(solvers.inarow_mut().add(Box::new(Tidy)).is_err());
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
#[derive(Clone)]
pub struct Solvers(Vec<Arc<dyn Any + Send + Sync>>);

const UNREGISTERED: &str = "the game should have registered its solvers";

impl Solvers {
    pub(super) fn empty() -> Self {
        Self(Vec::new())
    }

    /// Adds the shelf for the solver trait `S`, unless a game that shares it has done so.
    pub(super) fn register<S: Solver + ?Sized>(&mut self, solvers: Vec<Arc<S>>) {
        if !self.0.iter().any(|shelf| shelf.is::<Shelf<S>>()) {
            self.0.push(Arc::new(Shelf(solvers)));
        }
    }

    pub(super) fn shelf<S: Solver + ?Sized>(&self) -> &Shelf<S> {
        self.0.iter().find_map(|shelf| shelf.downcast_ref()).expect(UNREGISTERED)
    }

    pub(super) fn shelf_mut<S: Solver + ?Sized>(&mut self) -> &mut Shelf<S> {
        let copy = self.shelf::<S>().clone();
        let slot = self.0.iter_mut().find(|shelf| shelf.is::<Shelf<S>>()).expect(UNREGISTERED);
        // Clones of this table share the shelf, and must not see the change.
        *slot = Arc::new(copy);
        Arc::get_mut(slot).and_then(|shelf| shelf.downcast_mut()).expect("the copy is not shared")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::impl_solver;

    struct Extra;

    impl_solver!(Extra, "extra", crate::text::Text::fixed("does nothing"));

    #[test]
    fn adding_a_solver_leaves_clones_of_the_table_alone() {
        let mut solvers = Solvers::empty();
        solvers.register::<dyn Solver>(Vec::new());
        let before = solvers.clone();
        solvers.shelf_mut::<dyn Solver>().add(Box::new(Extra)).unwrap();
        let count = |solvers: &Solvers| solvers.shelf::<dyn Solver>().iter().count();
        assert_eq!((count(&before), count(&solvers)), (0, 1));
    }
}
