//! Principal-variation search, which looks further along the moves that seem best.

use super::evaluation::Total;
use super::position::{Cell, Position};
use super::shape::Shape;
use super::table::{Bound, Entry, Table};
use super::weights::{SCALE, TEMPO};
use crate::game::{Search, Unsolved};

/// The score of a line made now. Each move until then takes one off, so the quickest win is best.
pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are forced wins, not estimates.
pub(super) const DECIDED: i32 = WIN - 1_000;
/// Depths are in fractions of a move, and this is one move.
pub(super) const PLY: i32 = 4;
const MAX_PLY: usize = 96;
const NO_CELL: Cell = Cell::MAX;
/// Pruning margins for each move of depth left: above beta, and below alpha.
const FUTILITY_MARGIN: i32 = 70;
const RAZORING_MARGIN: i32 = 100;
/// Late move reduction: the factor on log(depth) × log(moves tried).
const REDUCTION: f32 = 2.8;
const TABLE_MOVE_PRIORITY: i32 = 10_000;
const KILLER_PRIORITY: i32 = 100;
/// How many fours are followed beyond the depth limit.
const MAX_FOURS: i32 = 8;

pub(super) struct Tree<'a> {
    pub(super) position: &'a mut Position,
    pub(super) search: &'a mut Search,
    /// Every move is tried to the full depth, so that what is found is proved.
    is_exhaustive: bool,
    table: Table,
    /// The moves of every node on the way down, each as `priority << 16 | cell`.
    moves: Vec<i32>,
    /// For each ply, the move that last refuted another there.
    killers: [Cell; MAX_PLY + 1],
    /// The history heuristic: for each side and cell, how often it caused a cutoff recently.
    history: Box<[[i16; 1024]; 2]>,
    logarithms: [f32; 64],
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        position: &'a mut Position,
        search: &'a mut Search,
        is_exhaustive: bool,
    ) -> Self {
        Self {
            position,
            table: Table::new(search.memory()),
            search,
            is_exhaustive,
            moves: Vec::new(),
            killers: [NO_CELL; _],
            history: Box::new([[0; _]; _]),
            logarithms: std::array::from_fn(|number| (number.max(1) as f32).ln()),
        }
    }

    /// The score of a move for the side that makes it.
    pub(super) fn after(
        &mut self,
        cell: Cell,
        depth: i32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Unsolved> {
        self.position.place(cell);
        let reply = self.score(depth, ply + 1, -beta, -alpha);
        self.position.take_back();
        Ok(-reply?)
    }

    /// As [`Self::after`] for a move that is not expected to be best, and is first tried cheaply.
    pub(super) fn after_reduced(
        &mut self,
        cell: Cell,
        [depth, reduction]: [i32; 2],
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Unsolved> {
        self.position.place(cell);
        let mut reply = self.score(depth - reduction, ply + 1, -alpha - 1, -alpha);
        if reduction > 0 && reply.is_ok_and(|reply| -reply > alpha) {
            reply = self.score(depth, ply + 1, -alpha - 1, -alpha);
        }
        if reply.is_ok_and(|reply| (alpha + 1..beta).contains(&-reply)) {
            reply = self.score(depth, ply + 1, -beta, -alpha);
        }
        self.position.take_back();
        Ok(-reply?)
    }

    pub(super) fn reduction(&self, depth: i32, tried: usize) -> i32 {
        if self.is_exhaustive || depth < 2 * PLY {
            return 0;
        }
        let log = |number: usize| self.logarithms[number.min(self.logarithms.len() - 1)];
        let moves_deep = log(depth as usize) - log(PLY as usize);
        ((REDUCTION * moves_deep * log(tried + 1)) as i32).min(depth - PLY)
    }

    fn estimate(&self) -> i32 {
        let parts =
            self.position.own(Total::ScoreToMove) + self.position.theirs(Total::ScoreWaiting);
        (parts / SCALE + TEMPO).clamp(-DECIDED / 2, DECIDED / 2)
    }

    /// The score, if the counts of threats alone decide it.
    fn decided_score(&self, ply: usize) -> Option<i32> {
        let (position, ply) = (&*self.position, ply as i32);
        match (position.own(Total::Five), position.theirs(Total::Five)) {
            (1.., _) => Some(WIN - ply - 1),
            (_, 2..) => Some(ply + 2 - WIN),
            (_, 1) => None,
            _ if position.own(Total::OpenFour) > 0 => Some(WIN - ply - 3),
            _ if position.free == 0 => Some(0),
            // With no four to answer them with, two threats at once all but always win.
            _ if !self.is_exhaustive
                && position.theirs(Total::Four) == 0
                && position.own(Total::FourAndThree) + position.own(Total::TwoThrees) > 0 =>
            {
                Some(WIN - ply - 5)
            }
            _ => None,
        }
    }

    /// A win for the side to move by fours alone, each of which builds on the one before.
    fn win_by_fours(
        &mut self,
        ply: usize,
        left: i32,
        last: Option<Cell>,
    ) -> Result<Option<i32>, Unsolved> {
        let (first, position) = (self.moves.len(), &*self.position);
        let mut consider = |cell: Cell| {
            let [own, _] = position.value(cell);
            if own.is(Total::Four) && (last.is_some() || own.second >= Shape::Two as u8) {
                self.moves.push(i32::from(own.priority[0]) << 16 | i32::from(cell));
            }
        };
        match last {
            Some(last) => position.for_each_near(last, |cell, _| consider(cell)),
            None => position.for_each_empty(consider),
        }
        let mut found = Ok(None);
        while let Some(cell) = self.next_move(first).filter(|_| found == Ok(None)) {
            self.position.place(cell);
            found = self.answer_four(cell, ply + 1, left);
            self.position.take_back();
        }
        self.moves.truncate(first);
        found
    }

    fn answer_four(&mut self, four: Cell, ply: usize, left: i32) -> Result<Option<i32>, Unsolved> {
        self.search.tick()?;
        if let Some(score) = self.decided_score(ply) {
            return Ok(Some(-score).filter(|&score| score > 0));
        }
        let Some(block) = self.position.find(1, Total::Five) else { return Ok(None) };
        self.position.place(block);
        let found = match self.decided_score(ply + 1) {
            Some(score) => Ok(Some(score).filter(|&score| score > 0)),
            None if left == 0
                || self.position.theirs(Total::Five) > 0
                || self.position.own(Total::Four) == 0 =>
            {
                Ok(None)
            }
            None => self.win_by_fours(ply + 1, left - 1, Some(four)),
        };
        self.position.take_back();
        found
    }

    /// Removes the move with the highest priority from `first` on.
    fn next_move(&mut self, first: usize) -> Option<Cell> {
        let best = self.moves[first..].iter().copied().max()?;
        let place = self.moves[first..].iter().position(|&other| other == best)?;
        Some(self.moves.swap_remove(first + place) as Cell)
    }

    /// Adds the candidate moves, and returns how many.
    fn add_moves(&mut self, table_move: Cell, killer: Cell) -> usize {
        let (position, first, is_exhaustive) =
            (&*self.position, self.moves.len(), self.is_exhaustive);
        let history = &self.history[position.mover];
        let mut add = |cell: Cell| {
            let [own, theirs] = position.value(cell);
            let priority = i32::from(own.priority[0] + theirs.priority[1])
                + i32::from(history[usize::from(cell) % 1024]) / 32;
            let bonus = if cell == table_move {
                TABLE_MOVE_PRIORITY
            } else if cell == killer {
                KILLER_PRIORITY
            } else {
                0
            };
            self.moves.push((priority + bonus) << 16 | i32::from(cell));
        };
        if position.theirs(Total::OpenFour) > 0 && !is_exhaustive {
            position.for_each_defence(add);
        } else {
            position.for_each_empty(|cell| {
                let [own, theirs] = position.value(cell);
                if own.best.max(theirs.best) >= Shape::Two as u8 || is_exhaustive {
                    add(cell);
                }
            });
        }
        self.moves.len() - first
    }

    pub(super) fn root_moves(&mut self) -> Vec<Cell> {
        if self.position.theirs(Total::Five) > 0 && !self.is_exhaustive {
            return self.position.find(1, Total::Five).into_iter().collect();
        }
        if self.add_moves(NO_CELL, NO_CELL) == 0 {
            self.position.for_each_empty(|cell| self.moves.push(cell.into()));
        }
        std::iter::from_fn(|| self.next_move(0)).collect()
    }

    fn score(
        &mut self,
        depth: i32,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Unsolved> {
        self.search.tick()?;
        if let Some(score) = self.decided_score(ply) {
            return Ok(score);
        }
        if ply >= MAX_PLY {
            return Ok(self.estimate());
        }
        if self.position.theirs(Total::Five) > 0
            && let Some(block) = self.position.find(1, Total::Five)
        {
            return self.after(block, depth, ply, alpha, beta);
        }
        // No win from here can be quicker than one that is already known.
        if alpha >= WIN - ply as i32 - 3 {
            return Ok(alpha);
        }
        let (estimate, is_threatened) =
            (self.estimate(), self.position.theirs(Total::OpenFour) > 0);
        let (is_selective, is_main_line) = (!self.is_exhaustive, beta > alpha + 1);
        if depth <= 0 && (!is_threatened || depth <= -PLY) {
            let may_win = is_selective && estimate < beta && self.position.own(Total::Four) > 0;
            return Ok(if may_win { self.win_by_fours(ply, MAX_FOURS, None)? } else { None }
                .unwrap_or(estimate));
        }

        // A position always has the same number of stones, so its distance to a win needs no adjusting.
        let known = self.table.get(self.position.hash);
        if let Some(Entry { score, bound, .. }) =
            known.filter(|entry| i32::from(entry.depth) >= depth)
        {
            match (bound, i32::from(score)) {
                (Bound::Exact, score) => return Ok(score),
                (Bound::Lower, score) if score >= beta => return Ok(score),
                (Bound::Upper, score) if score <= alpha => return Ok(score),
                _ => {}
            }
        }
        if is_selective && !is_main_line && !is_threatened && beta.abs() < DECIDED {
            if estimate - FUTILITY_MARGIN * depth / PLY >= beta && depth <= 6 * PLY {
                return Ok(estimate);
            }
            if estimate + RAZORING_MARGIN * (depth + PLY) / PLY <= alpha && depth <= 3 * PLY {
                return self.score(0, ply, alpha, beta);
            }
        }

        let (first, floor) = (self.moves.len(), alpha);
        if self.add_moves(known.map_or(NO_CELL, |entry| entry.best), self.killers[ply]) == 0 {
            return Ok(estimate);
        }
        let (mut best, mut best_cell, mut tried) = (-WIN, NO_CELL, 0);
        let most = (4 + depth.max(0) * (depth.max(0) + PLY) / (PLY * PLY)) as usize;
        while let Some(cell) = self.next_move(first) {
            // Until a move is found that does not lose, none is passed over.
            if is_selective && best > -DECIDED && tried >= most {
                break;
            }
            let next = depth - if is_threatened && is_selective { PLY / 2 } else { PLY };
            let score = match tried {
                0 => self.after(cell, next, ply, alpha, beta),
                _ => self.after_reduced(
                    cell,
                    [
                        next,
                        (self.reduction(depth, tried) - i32::from(is_main_line) * PLY / 2).max(0),
                    ],
                    ply,
                    alpha,
                    beta,
                ),
            };
            let score = score.inspect_err(|_| self.moves.truncate(first))?;
            tried += 1;
            if score > best {
                (best, best_cell, alpha) = (score, cell, alpha.max(score));
            }
            let change = (depth.max(PLY) * 8).min(400) * if alpha >= beta { 1 } else { -1 };
            let history = &mut self.history[self.position.mover][usize::from(cell) % 1024];
            *history += (change - i32::from(*history) * change.abs() / 2048) as i16;
            if alpha >= beta {
                self.killers[ply] = cell;
                break;
            }
        }
        self.moves.truncate(first);
        let bound = if best >= beta {
            Bound::Lower
        } else if best > floor {
            Bound::Exact
        } else {
            Bound::Upper
        };
        self.table.put(Entry {
            hash: self.position.hash,
            score: best as i16,
            best: best_cell,
            depth: depth as i16,
            bound,
        });
        Ok(best)
    }
}
