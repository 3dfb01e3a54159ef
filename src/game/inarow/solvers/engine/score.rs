//! Scores, and the positions that the counts of threats alone decide.

use super::position::Position;
use super::shape::Threat;
use crate::game::inarow::Rule;

/// The score of a line made now. Each move until then takes one off, so the quickest win is best.
pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are forced wins, not estimates.
pub(super) const DECIDED: i32 = WIN - 1_000;
/// No estimate is beyond this.
pub(super) const MOST_ESTIMATED: i32 = 3_000;

/// The score for the side to move, `ply` moves into a search. `is_sure` leaves out what only nearly always holds.
#[inline]
pub(super) fn decided(position: &Position, ply: usize, is_sure: bool) -> Option<i32> {
    let ply = ply as i32;
    // Under renju, a three of Black's may be false.
    let has_real_threes = position.rule != Rule::Renju || position.mover == 1;
    match (position.own(Threat::Five), position.theirs(Threat::Five)) {
        (1.., _) => Some(WIN - ply - 1),
        (_, 2..) => Some(ply + 2 - WIN),
        (_, 1) => None,
        _ if position.own(Threat::OpenFour) > 0 => Some(WIN - ply - 3),
        _ if position.free == 0 => Some(0),
        // With no four to answer them with, two threats at once all but always win.
        _ if !is_sure
            && has_real_threes
            && position.theirs(Threat::Four) == 0
            && position.own(Threat::FourAndThree) + position.own(Threat::TwoThrees) > 0 =>
        {
            Some(WIN - ply - 5)
        }
        _ => None,
    }
}

/// Counts a forced result from `plies` moves later, or with a negative number earlier.
#[inline]
pub(super) fn advanced(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + plies * score.signum() } else { score }
}
