//! Forced wins by fours and open threes. Every reply that could matter is tried, so a win here is proved.

use std::collections::HashMap;

use super::position::{Cell, Position};
use super::shape::Threat;
use crate::game::{Search, Unsolved};

const MAX_THREES: u8 = 8;
const MOST_FOURS: usize = 20;
/// Bounds the memory, at a few megabytes.
const MAX_KNOWN: usize = 100_000;

struct ThreatSearch<'a> {
    position: &'a mut Position,
    search: &'a mut Search,
    /// For each position with the attacker to move: its win, or the most threes that have failed to give one.
    known: HashMap<u64, Result<Cell, u8>>,
}

/// The first move of a forced win for the side to move, with as few threes as can be.
pub(super) fn forced_win(position: &mut Position, search: &mut Search) -> Option<Cell> {
    ThreatSearch::new(position, search).first_move()
}

/// Both sides' moves in a forced win for the side to move, up to the line that wins.
pub(super) fn winning_line(position: &mut Position, search: &mut Search) -> Vec<Cell> {
    let (mut threats, mut line) = (ThreatSearch::new(position, search), Vec::new());
    let mut next = threats.first_move();
    while let Some(cell) = next {
        line.push(cell);
        if threats.position.makes(cell, Threat::Five) {
            break;
        }
        threats.position.place(cell);
        let Some(reply) = threats.natural_reply() else { break };
        line.push(reply);
        threats.position.place(reply);
        // Each position of the proof is known by now.
        next = threats.attack(MAX_THREES, MOST_FOURS, true).ok().flatten();
    }
    (0..threats.position.placed.len()).for_each(|_| threats.position.take_back());
    line
}

impl<'a> ThreatSearch<'a> {
    fn new(position: &'a mut Position, search: &'a mut Search) -> Self {
        Self { position, search, known: HashMap::new() }
    }

    fn first_move(&mut self) -> Option<Cell> {
        let fours = |threes: u8| if threes == 0 { MOST_FOURS } else { usize::from(threes) + 3 };
        (0..=MAX_THREES)
            .map_while(|threes| self.attack(threes, fours(threes), true).ok())
            .flatten()
            .next()
    }

    /// A block sooner than a four that only puts off the end, and any cell if every block is forbidden.
    fn natural_reply(&self) -> Option<Cell> {
        let (position, mut replies) = (&*self.position, self.replies()?);
        replies.sort_by_key(|&cell| position.makes(cell, Threat::Four));
        replies.extend(position.find(1, Threat::Five).or(position.find(1, Threat::OpenFour)));
        position.for_each_empty(|cell| replies.push(cell));
        replies.into_iter().find(|&cell| position.is_legal(cell))
    }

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
        match (position.own(Threat::Five), position.theirs(Threat::Five)) {
            (1.., _) => return Ok(position.find(0, Threat::Five)),
            (_, 2..) => return Ok(None),
            (_, 1) => {
                let block = position.find(1, Threat::Five).filter(|&cell| position.is_legal(cell));
                let Some(block) = block else { return Ok(None) };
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
        let may_make_three = threes > 0 && position.theirs(Threat::OpenFour) == 0;
        let mut moves = Vec::new();
        let mut consider = |cell: Cell| {
            let makes = |threat| position.makes(cell, threat);
            if (makes(Threat::OpenFour)
                || (fours > 0 && makes(Threat::Four))
                || (may_make_three && makes(Threat::OpenThree) && !makes(Threat::Four)))
                && position.is_legal(cell)
            {
                moves.push((!makes(Threat::OpenFour), -position.urgency(cell), cell));
            }
        };
        // Only threats near the last one: an unrelated threat is covered by another move order.
        match position.recent(1).filter(|_| {
            !is_first && position.own(Threat::OpenFour) + position.own(Threat::FourAndThree) == 0
        }) {
            Some(last) => position.for_each_near(last, |cell, _| consider(cell)),
            None => {
                position.for_each_with(Threat::Four.bit() | Threat::OpenThree.bit(), 0, consider)
            }
        }
        moves.sort_unstable();
        let mut found = Err(threes);
        for (.., cell) in moves {
            let is_four = self.position.makes(cell, Threat::Four);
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

    /// The replies that could stop the attack, the likeliest first. `None` if there is nothing to stop.
    fn replies(&self) -> Option<Vec<Cell>> {
        let (position, mut replies) = (&*self.position, Vec::new());
        match (position.own(Threat::Five), position.theirs(Threat::Five)) {
            (1.., _) => return None,
            (_, 2..) => {}
            (_, 1) => replies.extend(position.find(1, Threat::Five)),
            _ if position.theirs(Threat::OpenFour) == 0 => return None,
            _ => position.for_each_defence(|cell| replies.push(cell)),
        }
        replies.retain(|&cell| position.is_legal(cell));
        replies.sort_unstable_by_key(|&cell| (-position.urgency(cell), cell));
        // With no legal move at all, the game is drawn.
        (!replies.is_empty() || position.has_legal_move()).then_some(replies)
    }

    /// Whether the defender, who is to move, can stop the attack.
    fn can_defend(&mut self, threes: u8, fours: usize) -> Result<bool, Unsolved> {
        let Some(replies) = self.replies() else { return Ok(true) };
        for cell in replies {
            if self.after(cell, |threats| threats.attack(threes, fours, false))?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
