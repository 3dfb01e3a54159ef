//! The named ways to win or hold a position.

use super::solvers::Fours;
use crate::game::{Side, Unsolved};
use crate::grid::Size;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tactic {
    Fork,
    StopFork,
    Five,
    OpenThree,
    BlockThree,
    DoubleFour,
    FourThree,
    DoubleThree,
    ContinuousFours,
}

fn are_in_line(size: Size, cells: [usize; 3]) -> bool {
    let [a, b, c] =
        cells.map(|cell| size.pos(cell)).map(|pos| (pos.row() as isize, pos.col() as isize));
    (b.0 - a.0) * (c.1 - a.1) == (b.1 - a.1) * (c.0 - a.0)
}

impl Fours<'_> {
    /// What kind of win by fours the side to move has, and its length.
    pub(super) fn classify(
        &mut self,
        size: Size,
        side: Side,
    ) -> Result<Option<(Tactic, usize)>, Unsolved> {
        let Some((first, length)) = self.quickest_win(side)? else { return Ok(None) };
        let line = self.winning_line(side)?;
        let tactic = self.after(first, side, |fours| match (fours.fives(side), &line[..]) {
            _ if length == 1 => Tactic::Five,
            ((Some(one), Some(other)), _) if are_in_line(size, [first, one, other]) => {
                Tactic::OpenThree
            }
            ((_, Some(_)), _) => Tactic::DoubleFour,
            (_, &[_, _, last]) => match fours.after(line[1], side.other(), |fours| {
                fours.after(last, side, |fours| fours.fives(side))
            }) {
                (Some(one), Some(other))
                    if [first, last].iter().all(|&cell| are_in_line(size, [cell, one, other])) =>
                {
                    Tactic::FourThree
                }
                _ => Tactic::ContinuousFours,
            },
            _ => Tactic::ContinuousFours,
        });
        Ok(Some((tactic, length)))
    }
}
