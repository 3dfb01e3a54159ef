//! Forced wins by fours and open threes. Every reply that could matter is tried, so a win here is proved.

use std::collections::HashMap;

use super::evaluation::Total;
use super::position::{Cell, Position};
use crate::game::{Search, Unsolved};

const MAX_THREES: u8 = 8;
/// Bounds the memory, at a few megabytes.
const MAX_KNOWN: usize = 100_000;

struct ThreatSearch<'a> {
    position: &'a mut Position,
    search: &'a mut Search,
    /// For each position with the attacker to move: its win, or the most threes that have failed to give one.
    known: HashMap<u64, Result<Cell, u8>>,
    fours_allowed: usize,
}

/// The first move of a forced win for the side to move, with as few threes as can be.
pub(super) fn forced_win(position: &mut Position, search: &mut Search) -> Option<Cell> {
    let mut threats = ThreatSearch { position, search, known: HashMap::new(), fours_allowed: 0 };
    (0..=MAX_THREES)
        .map_while(|threes| {
            threats.fours_allowed = if threes == 0 { 20 } else { usize::from(threes) + 3 };
            threats.attack(threes, threats.fours_allowed, true).ok()
        })
        .flatten()
        .next()
}

impl ThreatSearch<'_> {
    fn after<T>(&mut self, cell: Cell, then: impl FnOnce(&mut Self) -> T) -> T {
        self.position.place(cell);
        let result = then(self);
        self.position.take_back();
        result
    }

    fn attack(
        &mut self,
        threes: u8,
        fours: usize,
        is_first: bool,
    ) -> Result<Option<Cell>, Unsolved> {
        let position = &*self.position;
        match (position.own(Total::Five), position.theirs(Total::Five)) {
            (1.., _) => return Ok(position.find(0, Total::Five)),
            (_, 2..) => return Ok(None),
            (_, 1) => {
                let Some(block) = position.find(1, Total::Five) else { return Ok(None) };
                let can_defend = self.after(block, |threats| threats.can_defend(threes, fours))?;
                return Ok((!can_defend).then_some(block));
            }
            _ => {}
        }
        self.search.tick()?;
        let hash = position.hash;
        match self.known.get(&hash) {
            Some(&Ok(cell)) => return Ok(Some(cell)),
            Some(&Err(failed)) if failed >= threes => return Ok(None),
            _ => {}
        }
        // A three is too slow against an open three of the other side's.
        let may_make_three = threes > 0 && position.theirs(Total::OpenFour) == 0;
        let mut moves = Vec::new();
        let mut consider = |cell: Cell| {
            let [own, theirs] = position.value(cell);
            if own.is(Total::OpenFour)
                || (fours > 0 && own.is(Total::Four))
                || (may_make_three && own.is(Total::OpenThree))
            {
                moves.push((
                    !own.is(Total::OpenFour),
                    -own.priority[0] - theirs.priority[1] / 2,
                    cell,
                ));
            }
        };
        // Only threats near the last one: an unrelated threat is covered by another move order.
        match position.recent(1).filter(|_| {
            !is_first && position.own(Total::OpenFour) + position.own(Total::FourAndThree) == 0
        }) {
            Some(last) => position.for_each_near(last, |cell, _| consider(cell)),
            None => position.for_each_empty(consider),
        }
        moves.sort_unstable();
        let mut found = Err(threes);
        for (.., cell) in moves {
            let is_four = self.position.value(cell)[0].is(Total::Four);
            if !self.after(cell, |threats| {
                threats
                    .can_defend(threes - u8::from(!is_four), fours.saturating_sub(is_four.into()))
            })? {
                found = Ok(cell);
                break;
            }
        }
        if self.known.len() < MAX_KNOWN {
            self.known.insert(hash, found);
        }
        Ok(found.ok())
    }

    /// Whether the defender, who is to move, can stop the attack.
    fn can_defend(&mut self, threes: u8, fours: usize) -> Result<bool, Unsolved> {
        let (position, mut replies) = (&*self.position, Vec::new());
        match (position.own(Total::Five), position.theirs(Total::Five)) {
            (1.., _) => return Ok(true),
            (_, 2..) => return Ok(false),
            (_, 1) => replies.extend(position.find(1, Total::Five)),
            _ if position.theirs(Total::OpenFour) == 0 => return Ok(true),
            _ => position.for_each_defence(|cell| replies.push(cell)),
        }
        replies.sort_unstable_by_key(|&cell| {
            -position.value(cell)[0].priority[0] - position.value(cell)[1].priority[1]
        });
        for cell in replies {
            if self.after(cell, |threats| threats.attack(threes, fours, false))?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
