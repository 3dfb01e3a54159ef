//! The value of a position with few cells left, from asking of each side whether it can force a line.
//!
//! A position is only the lines that each side could still make, as the sets of cells that they lack.

use super::Value;
use super::symmetry::Symmetry;
use crate::bits::ones;
use crate::game::inarow::{AXES, Board, Rule};
use crate::game::{Search, Side, Unsolved, splitmix64};
use crate::grid::Pos;

/// A bit for each cell that was free at the start.
type Cells = u64;
const MAX_FREE: usize = 40;
/// Sixteen bytes an entry.
const LARGEST_TABLE_BITS: usize = 18;
/// A line that lacks n cells weighs `WEIGHT_SCALE >> n`.
const WEIGHT_SCALE: u32 = 1 << 20;

/// Whether the attacker wins. `NotWithin(n)`: not with at most n moves that make no threat.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Outcome {
    #[default]
    Unknown,
    Wins,
    NotWithin(u8),
    Never,
}

/// A position: where its lines lie in the prover's stack, the attacker's first, and its hash under each symmetry.
#[derive(Clone, Copy)]
struct Node {
    bounds: [usize; 3],
    hashes: [u64; 8],
}

pub(super) struct Prover<'a> {
    board: &'a Board,
    cells: Vec<Pos>,
    /// For each cell, its key under each symmetry, for the attacker and for the defender.
    keys: Vec<[[u64; 8]; 2]>,
    lines: Vec<Cells>,
    table: Vec<(u64, Outcome)>,
}

impl<'a> Prover<'a> {
    /// `None` if the board is too large, or if a line on it could be too long or forbidden.
    pub(super) fn new(board: &'a Board) -> Option<Self> {
        let cells: Vec<Pos> = board.free_cells().collect();
        let has_overlines = board.rule() == Rule::Exact
            && board.size().width().max(board.size().height()) > board.k();
        if cells.len() > MAX_FREE || has_overlines || board.rule() == Rule::Renju {
            return None;
        }
        let symmetries = Symmetry::all_of(board);
        let key = |pos: Pos, side: usize, symmetry: usize| {
            let image = symmetries[symmetry % symmetries.len()].apply(board, pos);
            splitmix64((2 * board.size().index(image) + side) as u64)
        };
        let keys = cells
            .iter()
            .map(|&pos| [0, 1].map(|side| std::array::from_fn(|symmetry| key(pos, side, symmetry))))
            .collect();
        Some(Self { board, cells, keys, lines: Vec::new(), table: Vec::new() })
    }

    /// The value for the side to move, and the first of `moves` that keeps it. `moves` must be all, up to symmetry.
    pub(super) fn solve(
        &mut self,
        moves: &[Pos],
        search: &mut Search,
    ) -> Result<(Value, Pos), Unsolved> {
        let (side, &first) = self.board.turn().zip(moves.first()).ok_or(Unsolved::Impossible)?;
        let moves: Vec<usize> =
            moves.iter().filter_map(|pos| self.cells.iter().position(|cell| cell == pos)).collect();
        // Iterative deepening finds a short win before the long refutations of other moves.
        let root = self.start(side);
        for quiet in [0, 1, 2, 3, u8::MAX] {
            let mut is_settled = true;
            for &cell in &moves {
                match self.after(root, cell, 0, quiet, search)? {
                    Outcome::Wins => return Ok((Value::Win, self.cells[cell])),
                    outcome => is_settled &= outcome == Outcome::Never,
                }
            }
            if is_settled {
                break;
            }
        }
        let root = self.start(side.other());
        for &cell in &moves {
            if self.after(root, cell, 1, u8::MAX, search)? != Outcome::Wins {
                return Ok((Value::Draw, self.cells[cell]));
            }
        }
        Ok((Value::Loss, first))
    }

    fn start(&mut self, attacker: Side) -> Node {
        let (size, k) = (self.board.size(), self.board.k() as isize);
        self.table =
            vec![Default::default(); 1 << LARGEST_TABLE_BITS.min(self.cells.len() * 2 / 3 + 2)];
        self.lines.clear();
        let mut bounds = [0; 3];
        for (side, end) in [attacker, attacker.other()].into_iter().zip(&mut bounds[1..]) {
            let line = |start: Pos, (down, right): (isize, isize)| {
                (0..k).try_fold(0, |lacking, far| {
                    let pos = size.offset(start, far * down, far * right)?;
                    match self.cells.iter().position(|&cell| cell == pos) {
                        Some(bit) => Some(lacking | 1 << bit),
                        None => (self.board.get(pos) == Some(side)).then_some(lacking),
                    }
                })
            };
            let lines: Vec<Cells> = size
                .cells()
                .flat_map(|start| AXES.map(|axis| line(start, axis)))
                .flatten()
                .collect();
            self.lines.extend(lines);
            *end = self.lines.len();
        }
        Node { bounds, hashes: [1; 8] }
    }

    /// Whether the attacker wins once `mover`, who is 0 for the attacker, has taken a cell.
    fn after(
        &mut self,
        node: Node,
        cell: usize,
        mover: usize,
        quiet: u8,
        search: &mut Search,
    ) -> Result<Outcome, Unsolved> {
        let mut next = Node {
            bounds: [node.bounds[2]; 3],
            hashes: std::array::from_fn(|index| node.hashes[index] ^ self.keys[cell][mover][index]),
        };
        self.lines.truncate(node.bounds[2]);
        for side in 0..2 {
            for index in node.bounds[side]..node.bounds[side + 1] {
                match self.lines[index] {
                    line if line == 1 << cell && side == mover => {
                        return Ok([Outcome::Wins, Outcome::Never][mover]);
                    }
                    line if side == mover || line >> cell & 1 == 0 => {
                        self.lines.push(line & !(1 << cell))
                    }
                    _ => {}
                }
            }
            next.bounds[side + 1] = self.lines.len();
        }
        self.solve_node(next, 1 - mover, quiet, search)
    }

    fn solve_node(
        &mut self,
        node: Node,
        mover: usize,
        quiet: u8,
        search: &mut Search,
    ) -> Result<Outcome, Unsolved> {
        search.tick()?;
        let lines = [0, 1].map(|side| &self.lines[node.bounds[side]..node.bounds[side + 1]]);
        let winning = lines.map(|lines| {
            lines.iter().filter(|line| line.is_power_of_two()).fold(0, |all, line| all | line)
        });
        let win_for = [Outcome::Wins, Outcome::Never];
        match (winning[mover], winning[1 - mover].count_ones()) {
            (1.., _) => return Ok(win_for[mover]),
            (_, 2..) => return Ok(win_for[1 - mover]),
            (_, 1) => {
                return self.after(
                    node,
                    winning[1 - mover].trailing_zeros() as usize,
                    mover,
                    quiet,
                    search,
                );
            }
            _ => {}
        }
        let hash = node.hashes.into_iter().min().unwrap_or_default();
        let slot = hash as usize & (self.table.len() - 1);
        match self.table[slot] {
            (found, outcome @ (Outcome::Wins | Outcome::Never)) if found == hash => {
                return Ok(outcome);
            }
            (found, outcome @ Outcome::NotWithin(most)) if found == hash && most >= quiet => {
                return Ok(outcome);
            }
            _ => {}
        }
        if can_be_blocked(lines[0], mover == 1) {
            return Ok(Outcome::Never);
        }
        let (mut moves, threats) = moves(lines, mover);
        let mut outcome = win_for[1 - mover];
        if moves.is_empty() && mover == 0 {
            outcome = Outcome::Never;
        }
        while let Some((_, cell)) = moves.pop() {
            let is_quiet = mover == 0 && threats >> cell & 1 == 0 && quiet != u8::MAX;
            let found = match quiet.checked_sub(is_quiet.into()) {
                Some(left) => self.after(node, cell, mover, left, search)?,
                None => Outcome::NotWithin(0),
            };
            match (found, mover) {
                (Outcome::NotWithin(_), 0) => outcome = Outcome::NotWithin(quiet),
                (Outcome::Never, 0) | (Outcome::Wins, 1) => {}
                (found, _) => {
                    outcome = if let Outcome::NotWithin(_) = found {
                        Outcome::NotWithin(quiet)
                    } else {
                        found
                    };
                    break;
                }
            }
        }
        self.table[slot] = (hash, outcome);
        Ok(outcome)
    }
}

fn weights(lines: &[Cells]) -> [u32; MAX_FREE] {
    let mut weights = [0; MAX_FREE];
    for &line in lines {
        ones(line).for_each(|cell| weights[cell] += WEIGHT_SCALE >> line.count_ones());
    }
    weights
}

/// Whether blocking alone is sure to stop all of these lines, by the Erdős–Selfridge theorem.
fn can_be_blocked(lines: &[Cells], is_blockers_move: bool) -> bool {
    // A line with two cells of its own is blocked by answering one with the other.
    let (mut lines, mut before) = (lines.to_vec(), 0);
    while std::mem::replace(&mut before, lines.len()) != lines.len() {
        let (_, shared) =
            lines.iter().fold((0, 0), |(once, twice), line| (once | line, twice | once & line));
        lines.retain(|line| (line & !shared).count_ones() < 2);
    }
    let potential: u32 = lines.iter().map(|line| WEIGHT_SCALE >> line.count_ones()).sum();
    let heaviest =
        if is_blockers_move { weights(&lines).into_iter().max().unwrap_or(0) } else { 0 };
    potential - heaviest < WEIGHT_SCALE / 2
}

/// The candidate moves, the best last, and those among them that threaten to win.
fn moves(lines: [&[Cells]; 2], mover: usize) -> (Vec<(u32, usize)>, Cells) {
    let pairs = |side: usize| lines[side].iter().copied().filter(|line| line.count_ones() == 2);
    let threats = pairs(mover).fold(0, |all, line| all | line);
    // For each cell, the cells that lie on every line that it does.
    let (mut cover, mut living, mut partners) = ([Cells::MAX; MAX_FREE], 0, [0; MAX_FREE]);
    for &line in lines.iter().copied().flatten() {
        living |= line;
        ones(line).for_each(|cell| cover[cell] &= line);
    }
    // Where the other side could make two threats at once, only stopping that, or a threat, will do.
    pairs(1 - mover).for_each(|line| ones(line).for_each(|cell| partners[cell] |= line));
    let forks = partners.iter().filter(|cells| cells.count_ones() > 2);
    let needed = forks.fold(living, |needed, cells| needed & cells) | threats;
    let is_dominated = |cell: usize| {
        ones(cover[cell] & !(1 << cell)).any(|other| cover[other] >> cell & 1 == 0 || other < cell)
    };
    let (attack, defence) = (weights(lines[0]), weights(lines[1]));
    let priority = |cell: usize| 4 * attack[cell] + [2, 3][mover] * defence[cell];
    let mut moves: Vec<(u32, usize)> = ones(needed)
        .filter(|&cell| !is_dominated(cell))
        .map(|cell| (priority(cell), cell))
        .collect();
    moves.sort_unstable();
    (moves, threats)
}
