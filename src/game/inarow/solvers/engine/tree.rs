//! Principal-variation search, which looks further along the moves that the network likes.

use super::kernel;
use super::network::Network;
use super::position::{CELLS, Cell, Position, pos_of};
use super::quiescence::win_by_fours;
use super::score::{DECIDED, MOST_ESTIMATED, WIN, advanced, decided};
use super::shape::Threat;
use super::table::{Bound, Entry, Table};
use super::weights::Weights;
use crate::game::vectors::Vectors;
use crate::game::{Search, Unsolved};

/// Depths are in fractions of a move, and this is one move.
pub(super) const PLY: i32 = 4;
const MAX_PLY: usize = 96;
const NO_CELL: Cell = Cell::MAX;
/// Pruning margins for each move of depth left: above beta, and below alpha.
const FUTILITY_MARGIN: i32 = 110;
const RAZORING_MARGIN: i32 = 120;
/// Late move reduction: the factor on log(depth) × log(moves tried).
const REDUCTION: f32 = 1.6;
/// A move is reduced by one more move for each this much that it scores below the network's favourite.
const GAP_PER_PLY: i32 = 400;
/// It is not tried if it scores this much below, and this much more for each move of depth left.
const WIDEST_GAP: i32 = 500;
const WIDER_GAP: i32 = 150;
/// How many moves are tried with no depth left.
const FEWEST_MOVES: i32 = 2;
/// History counts for this part of its value in a move's priority.
const HISTORY_DIVISOR: i32 = 6;

pub(super) struct Tree<'a> {
    pub(super) position: &'a mut Position,
    pub(super) search: &'a mut Search,
    table: &'a mut Table,
    /// `None` where every move is tried to the full depth, so that what is found is proved.
    network: Option<Network<'a>>,
    vectors: Vectors,
    /// The moves of every node on the way down, each as `priority << 16 | cell`.
    moves: Vec<i32>,
    /// The history heuristic: for each side and cell, how often it caused a cutoff recently.
    history: Box<[[i16; CELLS]; 2]>,
    logarithms: [f32; 64],
}

impl<'a> Tree<'a> {
    /// Without weights, the search is exhaustive.
    pub(super) fn new(
        position: &'a mut Position,
        search: &'a mut Search,
        table: &'a mut Table,
        weights: Option<&'a Weights>,
    ) -> Self {
        Self {
            network: weights.map(|weights| Network::new(weights, position)),
            vectors: Vectors::chosen(),
            position,
            search,
            table,
            moves: Vec::new(),
            history: Box::new([[0; _]; _]),
            logarithms: std::array::from_fn(|number| (number.max(1) as f32).ln()),
        }
    }

    pub(super) fn is_exhaustive(&self) -> bool {
        self.network.is_none()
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

    /// For a move that comes after `tried` others, and scores `gap` below the network's favourite.
    pub(super) fn reduction(&self, depth: i32, tried: usize, gap: i32) -> i32 {
        if self.is_exhaustive() || depth < 2 * PLY {
            return 0;
        }
        let log = |number: usize| self.logarithms[number.min(self.logarithms.len() - 1)];
        let moves_deep = log(depth as usize) - log(PLY as usize);
        let by_order = (REDUCTION * moves_deep * log(tried + 1)) as i32;
        (by_order + gap * PLY / GAP_PER_PLY).min(depth - PLY)
    }

    pub(super) fn estimate(&mut self) -> i32 {
        let Some(network) = &mut self.network else { return 0 };
        kernel::run(self.vectors, network, self.position, &mut [])
            .clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }

    /// Removes the move with the highest priority from `first` on.
    fn next_move(&mut self, first: usize) -> Option<(Cell, i32)> {
        let best = self.moves[first..].iter().copied().max()?;
        let place = self.moves[first..].iter().position(|&other| other == best)?;
        Some((self.moves.swap_remove(first + place) as Cell, best >> 16))
    }

    /// Adds the moves to try, and returns the highest priority among them.
    fn add_moves(&mut self, takes_every_cell: bool) -> Option<i32> {
        let (position, first) = (&*self.position, self.moves.len());
        let add = |cell: Cell| self.moves.push(cell.into());
        match takes_every_cell || self.network.is_none() {
            true => position.for_each_empty(add),
            false => position.for_each_candidate(add),
        }
        let (moves, history) = (&mut self.moves[first..], &self.history[position.mover]);
        match self.network.as_mut().filter(|_| !takes_every_cell) {
            Some(network) => _ = kernel::run(self.vectors, network, position, moves),
            None => {
                moves.iter_mut().for_each(|cell| *cell |= position.urgency(*cell as Cell) << 16)
            }
        }
        for chosen in &mut *moves {
            *chosen += (i32::from(history[*chosen as usize % CELLS]) / HISTORY_DIVISOR) << 16;
        }
        moves.iter().max().map(|best| best >> 16)
    }

    /// The legal moves that are worth a search, each with its priority, the highest first.
    pub(super) fn root_moves(&mut self) -> Vec<(Cell, i32)> {
        let block = self.position.find(1, Threat::Five).filter(|_| !self.is_exhaustive());
        let unstoppable = self.position.find(0, Threat::OpenFour).filter(|_| !self.is_exhaustive());
        let forced = self.position.find(0, Threat::Five).or(block).or(unstoppable);
        if let Some(cell) = forced.filter(|&cell| self.position.is_legal(cell)) {
            return vec![(cell, 0)];
        }
        let mut moves = Vec::new();
        for takes_every_cell in [false, true] {
            if moves.is_empty() {
                self.add_moves(takes_every_cell);
                moves.extend(std::iter::from_fn(|| self.next_move(0)));
                moves.retain(|&(cell, _)| self.position.is_legal(cell));
            }
        }
        // On an empty board, many cells are as urgent as the middle.
        if self.position.free == self.position.size.area() && !self.is_exhaustive() {
            let centre = self.position.size.centre();
            moves.sort_by_key(|&(cell, priority)| (-priority, pos_of(cell).distance(centre)));
        }
        moves
    }

    /// The play that the search expects, from this move on and for at most `most` moves.
    pub(super) fn line_from(&mut self, cell: Cell, most: usize) -> Vec<Cell> {
        let mut line = vec![cell];
        let is_five = self.position.makes(cell, Threat::Five);
        self.position.place(cell);
        let position = &*self.position;
        let next = (position.find(0, Threat::Five).or(position.find(1, Threat::Five)))
            .or(position.find(0, Threat::OpenFour))
            .or_else(|| self.table.get(position.hash).map(|entry| entry.best))
            .filter(|&next| position.is_candidate(next) && position.is_legal(next));
        if let Some(next) = next.filter(|_| most > 1 && !is_five) {
            line.extend(self.line_from(next, most - 1));
        }
        self.position.take_back();
        line
    }

    fn store(
        &mut self,
        [depth, ply]: [i32; 2],
        [score, estimate]: [i32; 2],
        best: Cell,
        bound: Bound,
    ) {
        self.table.put(Entry {
            hash: self.position.hash,
            score: advanced(score, ply) as i16,
            estimate: estimate as i16,
            best,
            depth: depth.clamp(0, u8::MAX.into()) as u8,
            bound,
        });
    }

    fn score(&mut self, depth: i32, ply: usize, alpha: i32, beta: i32) -> Result<i32, Unsolved> {
        self.search.tick()?;
        let (is_selective, lost) = (!self.is_exhaustive(), ply as i32 - WIN);
        if let Some(score) = decided(self.position, ply, !is_selective) {
            return Ok(score);
        }
        if ply >= MAX_PLY {
            return Ok(self.estimate());
        }
        if self.position.theirs(Threat::Five) > 0
            && let Some(block) = self.position.find(1, Threat::Five)
        {
            return match self.position.is_legal(block) {
                true => self.after(block, depth, ply, alpha, beta),
                false => Ok(lost + 2),
            };
        }
        // No result from here can be quicker than one that is already known.
        if alpha >= -lost - 3 {
            return Ok(alpha);
        }
        if beta <= lost + 2 {
            return Ok(beta);
        }

        let known = self.table.get(self.position.hash);
        if let Some(entry) = known {
            let score = advanced(entry.score.into(), -(ply as i32));
            // A forced result holds at any depth.
            let holds =
                |is_forced: bool| i32::from(entry.depth) >= depth || (is_selective && is_forced);
            let settles = match entry.bound {
                Bound::Exact => {
                    holds(false)
                        || (holds(true)
                            && (score >= beta.max(DECIDED) || score <= alpha.min(-DECIDED)))
                }
                Bound::Lower => score >= beta && holds(score > DECIDED),
                Bound::Upper => score <= alpha && holds(score < -DECIDED),
            };
            if settles {
                return Ok(score);
            }
        }
        let estimate = known.map_or_else(|| self.estimate(), |entry| entry.estimate.into());
        let may_prune = is_selective && beta == alpha + 1 && beta.abs() < DECIDED;
        let is_hopeless = may_prune
            && depth <= 3 * PLY
            && estimate + RAZORING_MARGIN * (depth + PLY) / PLY <= alpha;
        if depth <= 0 || is_hopeless {
            let may_win = is_selective && estimate < beta && self.position.own(Threat::Four) > 0;
            let win = if may_win { win_by_fours(self.position, self.search, ply)? } else { None };
            let (best, score) = win.unwrap_or((NO_CELL, estimate));
            if known.is_none() || win.is_some() {
                let bound =
                    if score >= beta || win.is_some() { Bound::Lower } else { Bound::Exact };
                self.store([0, ply as i32], [score, estimate], best, bound);
            }
            return Ok(score);
        }
        let risk = depth + if self.position.theirs(Threat::OpenFour) > 0 { 2 * PLY } else { 0 };
        if may_prune && depth <= 8 * PLY && estimate - FUTILITY_MARGIN * risk / PLY >= beta {
            if known.is_none() {
                self.store([0, ply as i32], [estimate; 2], NO_CELL, Bound::Lower);
            }
            return Ok(estimate);
        }

        let table_move =
            known.map(|entry| entry.best).filter(|&cell| self.position.is_candidate(cell));
        let first = self.moves.len();
        let searched = self.try_moves(depth, ply, [alpha, beta], table_move);
        self.moves.truncate(first);
        let (score, best) = searched?;
        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score > alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        self.store(
            [depth, ply as i32],
            [score, estimate],
            best.or(table_move).unwrap_or(NO_CELL),
            bound,
        );
        Ok(score)
    }

    /// The best score, and its move if that is above `alpha`. The moves that it has not tried are left on the stack.
    #[inline]
    fn try_moves(
        &mut self,
        depth: i32,
        ply: usize,
        [mut alpha, beta]: [i32; 2],
        table_move: Option<Cell>,
    ) -> Result<(i32, Option<Cell>), Unsolved> {
        let (is_selective, is_threatened) =
            (!self.is_exhaustive(), self.position.theirs(Threat::OpenFour) > 0);
        let next = depth - if is_threatened && is_selective { PLY / 2 } else { PLY };
        let most = (FEWEST_MOVES + depth * (depth + PLY) / (PLY * PLY)) as usize;
        let main_line_bonus = if beta > alpha + 1 { PLY / 2 } else { 0 };
        let (first, mut best, mut best_cell, mut tried) = (self.moves.len(), -WIN, None, 0);
        // The table's move often settles it, and then the others need no scoring.
        let (mut waiting, mut highest) = (table_move, None);
        loop {
            let (cell, gap) = match waiting.take() {
                Some(cell) => (cell, 0),
                None => {
                    let highest =
                        *highest.get_or_insert_with(|| self.add_moves(false).unwrap_or(0));
                    match self.next_move(first) {
                        Some((cell, _)) if Some(cell) == table_move => continue,
                        Some((cell, priority)) => (cell, highest - priority),
                        None => break,
                    }
                }
            };
            // Until a move is found that does not lose, none is passed over.
            let is_late = tried >= most || gap > WIDEST_GAP + WIDER_GAP * depth / PLY;
            if is_selective && is_late && best > -DECIDED {
                break;
            }
            if !self.position.is_legal(cell) {
                continue;
            }
            let score = match tried {
                0 => self.after(cell, next, ply, alpha, beta)?,
                _ => {
                    let reduction = (self.reduction(depth, tried, gap) - main_line_bonus).max(0);
                    self.after_reduced(cell, [next, reduction], ply, alpha, beta)?
                }
            };
            (tried, best) = (tried + 1, best.max(score));
            if score > alpha {
                (best_cell, alpha) = (Some(cell), score);
            }
            let change = (depth.max(PLY) * 8).min(400) * if alpha >= beta { 1 } else { -1 };
            let history = &mut self.history[self.position.mover][usize::from(cell) % CELLS];
            *history += (change - i32::from(*history) * change.abs() / 2048) as i16;
            if alpha >= beta {
                break;
            }
        }
        Ok(match tried {
            // Every defence is forbidden.
            0 if is_threatened => (ply as i32 + 4 - WIN, None),
            // No stone can be part of a line any more.
            0 => (0, None),
            _ => (best, best_cell),
        })
    }
}
