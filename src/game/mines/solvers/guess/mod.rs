//! Choosing a guess: by proof where there is one, and otherwise by a fitted score.

mod coin_toss;
mod endgame;
mod features;
mod network;
mod outlook;
mod regions;

#[cfg(feature = "training")]
pub(crate) use network::{Candidate, HIDDEN, INPUTS, Network};

use super::Guess;
use super::border::Border;
use super::constraints::{Cell, Constraints};
use super::count::{Count, Counter};
use crate::game::{Search, Unsolved};
use crate::grid::Pos;
use regions::Regions;

/// With no more layouts than this, every way to play on is tried, for at most so many nodes.
#[derive(Clone, Copy)]
struct Effort {
    layouts: f64,
    nodes: u64,
}

/// Tried first, since a search that ends can say how likely the win is.
const QUICK: Effort = Effort { layouts: 1_000.0, nodes: 100_000 };
const THOROUGH: Effort = Effort { layouts: 10_000.0, nodes: 2_000_000 };
pub(crate) const MAX_CANDIDATES: usize = 20;
const ROUNDING: f64 = 1e-9;

/// A guess that no other can beat.
#[cfg_attr(not(feature = "training"), expect(dead_code, reason = "training plays these out"))]
pub(crate) enum Proved {
    /// With the chance of winning the game.
    Endgame(Pos, f64),
    /// With the chance of clearing these cells, on which the rest of the board has no bearing.
    Enclosed(Pos, f64, Vec<Pos>),
    /// Either of the two.
    CoinToss(Pos, Pos),
}

/// A position with no safe cell, less its certain mines.
pub(crate) struct Stuck {
    constraints: Constraints,
    border: Border,
    count: Count,
    regions: Regions,
}

impl Stuck {
    pub(super) fn new(
        constraints: &Constraints,
        (border, count): &(Border, Count),
        counter: &mut Counter,
        search: &mut Search,
    ) -> Result<Self, Unsolved> {
        // With the certain mines taken out, there is less to count, and chains show as pairs.
        let mut reduced = constraints.clone();
        constraints
            .all(Cell::Unknown)
            .filter(|&at| count.chance(border, at) == 1.0)
            .try_for_each(|at| reduced.assume(at, Cell::Mine))?;
        let border = Border::of(&reduced)?;
        let count = counter.count(&reduced, &border, search)?;
        Ok(Self { regions: Regions::of(&reduced), constraints: reduced, border, count })
    }

    #[cfg(feature = "training")]
    pub(crate) fn of(view: &crate::game::mines::View, counter: &mut Counter) -> Option<Self> {
        let (constraints, search) = (Constraints::new(view).ok()?, &mut Search::new());
        let counted = super::exact::counted(&constraints, counter, search).ok()??;
        Self::new(&constraints, &counted, counter, search).ok()
    }

    /// `None` if the safest cell will do.
    pub(super) fn guess(&self, counter: &mut Counter, search: &mut Search) -> Option<(Pos, Guess)> {
        let proved = self.proved(counter, search);
        match proved.or_else(|| self.endgame(THOROUGH, search)) {
            Some(Proved::Endgame(pos, chance)) => Some((pos, Guess::Endgame(chance))),
            Some(Proved::Enclosed(pos, chance, _)) => Some((pos, Guess::Enclosed(chance))),
            Some(Proved::CoinToss(pos, _)) => Some((pos, Guess::CoinToss)),
            None => {
                let candidates = self.candidates(MAX_CANDIDATES, counter, search);
                let scored = candidates.iter().map(|own| (own.pos, network::FITTED.score(own)));
                let best = scored.reduce(|best, next| if next.1 > best.1 { next } else { best });
                best.map(|(pos, _)| (pos, Guess::Scored))
            }
        }
    }

    pub(crate) fn proved(&self, counter: &mut Counter, search: &mut Search) -> Option<Proved> {
        let pos = |at| self.constraints.pos(at);
        self.endgame(QUICK, search).or_else(|| {
            let toss = coin_toss::find(&self.constraints);
            let toss = toss.map(|(first, second)| Proved::CoinToss(pos(first), pos(second)));
            toss.or_else(|| {
                self.regions.cells.iter().find_map(|own| self.enclosed(own, counter, search))
            })
        })
    }

    fn endgame(&self, effort: Effort, search: &mut Search) -> Option<Proved> {
        let (at, chance) = solve(&self.constraints, &self.count, effort, search)?;
        Some(Proved::Endgame(self.constraints.pos(at), chance))
    }

    /// A region that has the same number of mines in every layout is a game by itself.
    fn enclosed(
        &self,
        cells: &[usize],
        counter: &mut Counter,
        search: &mut Search,
    ) -> Option<Proved> {
        let whole = &self.constraints;
        let expected: f64 = cells.iter().map(|&at| self.count.chance(&self.border, at)).sum();
        let is_pocket = cells.len() < whole.unknown && cells.len() <= endgame::MAX_CELLS;
        if !is_pocket || (expected - expected.round()).abs() > ROUNDING {
            return None;
        }
        let mines = expected.round() as usize;
        let part = whole.part(mines, |at| cells.contains(&at));
        let rest = whole.part(whole.mines_left - mines, |at| !cells.contains(&at));
        let mut count = |own| counter.count(own, &Border::of(own).ok()?, search).ok();
        let (inside, outside) = (count(&part)?, count(&rest)?);
        if self.count.log_layouts - inside.log_layouts - outside.log_layouts > ROUNDING {
            return None;
        }
        let (at, chance) = solve(&part, &inside, QUICK, search)?;
        Some(Proved::Enclosed(
            whole.pos(at),
            chance,
            cells.iter().map(|&at| whole.pos(at)).collect(),
        ))
    }
}

fn solve(
    constraints: &Constraints,
    count: &Count,
    effort: Effort,
    search: &mut Search,
) -> Option<(usize, f64)> {
    let is_small = (1..=endgame::MAX_CELLS).contains(&constraints.unknown)
        && count.log_layouts <= effort.layouts.ln();
    is_small
        .then(|| {
            search.stage(0.5, effort.nodes, |search| endgame::best_guess(constraints, search))
        })?
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::mines::generate::classic_mines;
    use crate::game::mines::solvers::{Exact, MinesSolver, exact};
    use crate::grid::Size;

    #[test]
    fn a_pocket_by_itself_and_then_the_rest_wins_as_often_as_the_best_play() {
        let (counter, search, mut checked) = (&mut Counter::default(), &mut Search::new(), 0);
        for seed in 0..1_200 {
            let field = classic_mines(Size::new(9, 9), 14, Pos::new(4, 4), seed).unwrap();
            let mut view = field.view([]);
            while let safe @ [_, ..] =
                &Exact.odds(&view, search).unwrap().safe_cells().collect::<Vec<_>>()[..]
            {
                view = field.view(view.numbers().map(|(pos, _)| pos).chain(safe.iter().copied()));
            }
            let constraints = Constraints::new(&view).unwrap();
            let counted = exact::counted(&constraints, counter, search).unwrap().unwrap();
            let stuck = Stuck::new(&constraints, &counted, counter, search).unwrap();
            let Some(Proved::Endgame(_, best)) = stuck.endgame(QUICK, search) else { continue };
            for cells in &stuck.regions.cells {
                let Some(Proved::Enclosed(_, pocket, _)) = stuck.enclosed(cells, counter, search)
                else {
                    continue;
                };
                let whole = &stuck.constraints;
                let mines = cells.iter().filter(|&&at| field.is_mine(whole.pos(at))).count();
                let rest = whole.part(whole.mines_left - mines, |at| !cells.contains(&at));
                assert!(
                    (pocket * endgame::best_guess(&rest, search).unwrap().1 - best).abs()
                        < ROUNDING,
                    "{view:?}"
                );
                checked += 1;
            }
        }
        assert!(checked > 10, "{checked}");
    }
}
