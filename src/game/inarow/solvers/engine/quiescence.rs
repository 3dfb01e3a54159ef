//! What is searched beyond the depth limit: wins by fours alone, each of which builds on the one before.

use super::position::{Cell, Position};
use super::reading::Reading;
use super::score::{WIN, decided};
use super::shape::{Shape, Threat};
use crate::game::{Search, Unsolved};

const MOST_FOURS: usize = 10;
/// How many fours are tried in one position.
const MOST_TRIED: usize = 12;

/// The first move and the score of such a win for the side to move.
pub(super) fn win_by_fours(
    position: &mut Position,
    search: &mut Search,
    ply: usize,
) -> Result<Option<(Cell, i32)>, Unsolved> {
    attack(position, search, ply, MOST_FOURS, None)
}

fn attack(
    position: &mut Position,
    search: &mut Search,
    ply: usize,
    left: usize,
    last: Option<Cell>,
) -> Result<Option<(Cell, i32)>, Unsolved> {
    let (mut fours, mut count) = ([(0, 0); MOST_TRIED], 0);
    let mut consider = |cell: Cell| {
        // A four that builds nothing else leads on only where White can make Black foul.
        let builds = || {
            let shapes = position.shapes(cell, 0);
            shapes.iter().filter(|&&shape| shape >= Shape::Two as Reading).count() > 1
        };
        if count < MOST_TRIED
            && position.makes(cell, Threat::Four)
            && (position.theirs(Threat::MayBeForbidden) > 0 || builds())
        {
            fours[count] = (-position.urgency(cell), cell);
            count += 1;
        }
    };
    match last {
        Some(last) => position.for_each_near(last, |cell, _| consider(cell)),
        None => position.for_each_with(Threat::Four.bit(), 0, consider),
    }
    fours[..count].sort_unstable();
    for &(_, cell) in &fours[..count] {
        if position.is_legal(cell) {
            position.place(cell);
            let found = answer(position, search, ply + 1, left, cell);
            position.take_back();
            if let Some(score) = found? {
                return Ok(Some((cell, score)));
            }
        }
    }
    Ok(None)
}

/// The attacker's score, if they still win after the block.
fn answer(
    position: &mut Position,
    search: &mut Search,
    ply: usize,
    left: usize,
    four: Cell,
) -> Result<Option<i32>, Unsolved> {
    search.tick()?;
    if let Some(score) = decided(position, ply, false) {
        return Ok(Some(-score).filter(|&score| score > 0));
    }
    let Some(block) = position.find(1, Threat::Five) else { return Ok(None) };
    if !position.is_legal(block) {
        return Ok(Some(WIN - ply as i32 - 2));
    }
    position.place(block);
    let found = match decided(position, ply + 1, false) {
        Some(score) => Ok(Some(score).filter(|&score| score > 0)),
        None if left == 0 || position.own(Threat::Four) == 0 => Ok(None),
        // The block made a four, so the attack goes on only if blocking that makes one too.
        None if position.theirs(Threat::Five) > 0 => match position.find(1, Threat::Five) {
            Some(cell) if position.makes(cell, Threat::Four) && position.is_legal(cell) => {
                position.place(cell);
                let found = answer(position, search, ply + 2, left - 1, cell);
                position.take_back();
                found
            }
            _ => Ok(None),
        },
        None => attack(position, search, ply + 1, left - 1, Some(four))
            .map(|win| win.map(|(_, score)| score)),
    };
    position.take_back();
    found
}
