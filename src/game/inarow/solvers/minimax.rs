//! Plain minimax with alpha-beta pruning: the readable reference, and the opponents that can be beaten.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::lines::Lines;
use super::{Choice, InARowSolver, Value, move_note};
use crate::game::inarow::{AXES, Board, Rule};
use crate::game::{Search, Side, Solver, Unsolved, random};
use crate::text::{Text, text};

/// The score of winning now. Each move until the win takes one off, so the quickest win is best.
const WIN: i32 = 100_000_000;
/// Scores beyond this are forced wins, not estimates.
const DECIDED: i32 = WIN - 1000;
/// With more cells free, only the most urgent are tried: so many at the root, and so many below.
const FULL_WIDTH_CELLS: usize = 25;
const ROOT_WIDTH: usize = 20;
const INNER_WIDTH: usize = 10;
/// How often a player who overlooks things misses the lines of each of [`AXES`]. Diagonals are harder to see.
const OVERLOOK_CHANCES: [f64; 4] = [0.3, 0.35, 0.55, 0.55];

pub(super) struct Minimax {
    name: &'static str,
    summary: Text,
    depth: usize,
    /// Moves this close to the best count as equal, which varies the play and blurs its judgement.
    tolerance: i32,
    overlooks_lines: bool,
}

const fn level(name: &'static str, summary: Text, depth: usize, tolerance: i32) -> Minimax {
    Minimax { name, summary, depth, tolerance, overlooks_lines: false }
}

pub(super) const EASY: Minimax = Minimax {
    name: "easy",
    summary: text!(solver_easy),
    depth: 2,
    tolerance: 24,
    overlooks_lines: true,
};
pub(super) const MEDIUM: Minimax = level("medium", text!(solver_medium), 2, 16);
pub(super) const HARD: Minimax = level("hard", text!(solver_hard), 4, 8);

impl Solver for Minimax {
    fn name(&self) -> &str {
        self.name
    }

    fn summary(&self) -> &str {
        self.summary.as_english()
    }
}

impl InARowSolver for Minimax {
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        let (side, size) = (board.turn().ok_or(Unsolved::Impossible)?, board.size());
        if let Some(pos) = board.free_cells().find(|&pos| board.line_through(pos, side).is_some()) {
            search.show(|| move_note(pos, WIN, Some(1), 1, false));
            return Ok(Choice::proved(pos, Value::Win));
        }
        let mut rng = random(search.seed());
        let overlooked: Vec<_> = AXES
            .into_iter()
            .zip(OVERLOOK_CHANCES)
            .filter(|&(_, chance)| self.overlooks_lines && rng.random_bool(chance))
            .map(|(axis, _)| axis)
            .collect();
        let lines = Lines::new(board, |axis, owner| owner != side && overlooked.contains(&axis));
        let mut tree = Tree { is_full_width: lines.free() <= FULL_WIDTH_CELLS, lines, search };

        let mut cells = tree.lines.candidates(usize::MAX);
        // Only here are forbidden points known. Further on, it counts on moves that it may not make.
        cells.retain(|&cell| board.foul(size.pos(cell)).is_none());
        cells.shuffle(&mut rng);
        // A wide opening move is legal, but people expect the middle of a large board.
        let block = tree.lines.winning_cells(side.other()).0;
        cells.sort_by_key(|&cell| {
            (
                Some(cell) != block,
                Reverse(tree.lines.urgency(cell)),
                size.pos(cell).distance(size.centre()),
            )
        });
        if !tree.is_full_width {
            cells.truncate(if tree.lines.free() == size.area() { 5 } else { ROOT_WIDTH });
        }

        // The lowest score that counts as equal to the best. A win is never put off.
        let floor = |best: i32| if best.abs() > DECIDED { best } else { best - self.tolerance };
        let (mut best, mut scored) = (-WIN, Vec::new());
        for &cell in &cells {
            let alpha = if tree.search.is_watched() { -WIN } else { floor(best) - 1 };
            let Ok(score) = tree.after(cell, side, self.depth, 0, alpha, WIN) else { break };
            let plies_left = (score.abs() > DECIDED).then_some(WIN - score.abs());
            tree.search.show(|| {
                move_note(
                    size.pos(cell),
                    score,
                    plies_left,
                    self.depth,
                    self.depth >= tree.lines.free(),
                )
            });
            best = best.max(score);
            scored.push((cell, score));
        }
        scored.retain(|&(_, score)| score >= floor(best));
        Ok(Choice::new(size.pos(scored.choose(&mut rng).map_or(cells[0], |&(cell, _)| cell))))
    }

    fn supports(&self, _: Rule) -> bool {
        true
    }
}

struct Tree<'a> {
    search: &'a mut Search,
    lines: Lines,
    is_full_width: bool,
}

impl Tree<'_> {
    /// The score of a move for the side that makes it, looking `depth` moves ahead with that one.
    fn after(
        &mut self,
        cell: usize,
        side: Side,
        depth: usize,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Unsolved> {
        self.lines.place(cell, side);
        let reply = self.negamax(side.other(), depth - 1, ply + 1, -beta, -alpha);
        self.lines.remove(cell, side);
        Ok(-reply?)
    }

    fn negamax(
        &mut self,
        side: Side,
        depth: usize,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Unsolved> {
        self.search.tick()?;
        if self.lines.is_drawn() {
            return Ok(0);
        }
        if depth == 0 {
            return Ok(self.lines.estimate(side));
        }
        if self.lines.winning_cells(side).0.is_some() {
            return Ok(WIN - ply - 1);
        }
        let moves = match self.lines.winning_cells(side.other()) {
            (Some(_), Some(_)) if depth > 1 => return Ok(ply + 2 - WIN),
            (Some(block), _) => vec![block],
            _ => self.lines.candidates(if self.is_full_width { usize::MAX } else { INNER_WIDTH }),
        };
        let mut best = -WIN;
        for cell in moves {
            best = best.max(self.after(cell, side, depth, ply, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
