//! Keeping every lane busy: with the next puzzle, or else with a branch of another lane's.

use super::kernel::{ALL_DIGITS, Kernel};
use super::vector::Vector;
use crate::bits::ones;
use crate::game::sudoku::solvers::Solutions;
use crate::game::sudoku::{SIZE, Sudoku};
use crate::game::{Note, Search, Tone, Unsolved};
use crate::text::text;

/// A branch's place in its puzzle's tree, as a binary fraction: each guess adds a 0, and its alternative a 1.
///
/// Of several solutions the first in this order is given, whichever lanes happened to find them.
#[derive(Clone, Copy)]
struct Path {
    puzzle: usize,
    /// That of the last guess.
    cell: usize,
    turns: u128,
    next_turn: u128,
}

/// The alternative to a guess, saved for later.
struct Branch {
    cells: [u16; 81],
    path: Path,
    /// The branch that the same lane put aside before it.
    below: usize,
}

struct Schedule<K, const N: usize> {
    grids: K,
    paths: [Path; N],
    /// Each lane's latest branch, if its bit is set in `has_branches`.
    tops: [usize; N],
    has_branches: u32,
    busy: u32,
    branches: Vec<Branch>,
    vacant: usize,
    answers: Vec<Solutions>,
    /// For each puzzle, the turns that led to the solution in its answer.
    first_found: Vec<u128>,
}

const NO_BRANCH: usize = usize::MAX;

#[inline(always)]
pub(super) fn solve<V: Vector<N>, const N: usize>(
    grids: impl Kernel<N>,
    puzzles: &[Sudoku],
    search: &mut Search,
) -> Result<Vec<Solutions>, Unsolved> {
    let mut schedule = Schedule {
        grids,
        paths: [Path { puzzle: 0, cell: 0, turns: 0, next_turn: 0 }; N],
        tops: [NO_BRANCH; N],
        has_branches: 0,
        busy: 0,
        branches: Vec::new(),
        vacant: NO_BRANCH,
        answers: vec![Solutions::None; puzzles.len()],
        first_found: vec![0; puzzles.len()],
    };
    let (every_lane, mut next, mut dead_ends, mut rounds_waited) = (u32::MAX >> (32 - N), 0, 0, 0);
    loop {
        for lane in ones(every_lane & !schedule.busy) {
            if schedule.resume(lane, lane) {
                continue;
            }
            if let Some(puzzle) = puzzles.get(next) {
                schedule.begin(lane, next, puzzle);
                next += 1;
            // Where guesses seldom fail there are many solutions, and more lanes would be wasted.
            } else if schedule.has_branches != 0 && schedule.busy.count_ones() <= 1 + 4 * dead_ends
            {
                ones(schedule.has_branches).any(|owner| schedule.resume(lane, owner));
            } else if schedule.has_branches >> lane == 0 {
                break;
            }
        }
        if schedule.busy == 0 {
            return Ok(schedule.answers);
        }
        search.tick()?;
        let status = schedule.grids.round::<V>();
        search.show(|| schedule.snapshot(puzzles));
        dead_ends = (dead_ends + (schedule.busy & status.broken).count_ones()).min(N as u32);
        schedule
            .grids
            .blame(ones(schedule.busy & status.broken).map(|lane| schedule.paths[lane].cell));
        schedule.busy &= !status.broken;
        let settled = schedule.busy & status.settled;
        for lane in ones(settled & status.full) {
            schedule.record(lane);
        }
        // Choosing cells costs a third of a round for all lanes, so it waits until that much has been lost.
        let stuck = settled & !status.full;
        rounds_waited += stuck.count_ones();
        if stuck != 0 && 3 * rounds_waited >= schedule.busy.count_ones() {
            let cells = schedule.grids.cells_to_guess::<V>();
            for lane in ones(stuck) {
                schedule.guess(lane, cells[lane].into());
            }
            rounds_waited = 0;
        }
    }
}

impl<K: Kernel<N>, const N: usize> Schedule<K, N> {
    /// The first busy lane, for a player who is watching.
    #[cold]
    fn snapshot(&mut self, puzzles: &[Sudoku]) -> Note {
        let (lane, lanes) = (self.busy.trailing_zeros() as usize, self.busy.count_ones() as usize);
        let note = Note::of(text!(lanes_round, lanes = text!(count_lane, n = lanes)));
        let puzzle = &puzzles[self.paths[lane].puzzle];
        SIZE.cells().zip(self.grids.cells().iter()).fold(note, |note, (pos, cell)| {
            match cell[lane] {
                single if single.is_power_of_two() && puzzle.get(pos).is_none() => {
                    note.label(Tone::Good, pos, single.ilog2() + 1)
                }
                _ => note.mark(Tone::Clear, [pos]),
            }
        })
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, path: Path) {
        self.paths[lane] = path;
        self.grids.forget(lane);
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    fn begin(&mut self, lane: usize, puzzle: usize, givens: &Sudoku) {
        const CANDIDATES: [u16; 256] = {
            let (mut table, mut digit) = ([ALL_DIGITS; 256], 1);
            while digit <= 9 {
                table[digit] = 1 << (digit - 1);
                digit += 1;
            }
            table
        };
        for (cell, &digit) in self.grids.cells().iter_mut().zip(givens.cells()) {
            cell[lane % N] = CANDIDATES[usize::from(digit)];
        }
        self.load(lane, Path { puzzle, cell: 0, turns: 0, next_turn: 1 << 127 });
    }

    /// Whether a branch can no longer change its puzzle's answer.
    #[inline(always)]
    fn is_redundant(&self, path: Path) -> bool {
        matches!(self.answers[path.puzzle], Solutions::Many(_))
            && path.turns >= self.first_found[path.puzzle]
    }

    /// Gives a lane the latest branch of `owner` that still matters, if there is one.
    #[inline(always)]
    fn resume(&mut self, lane: usize, owner: usize) -> bool {
        while let Some(branch) = self.branches.get_mut(self.tops[owner]) {
            let (place, path) = (self.tops[owner], branch.path);
            self.tops[owner] =
                std::mem::replace(&mut branch.below, std::mem::replace(&mut self.vacant, place));
            self.has_branches &= !(u32::from(self.tops[owner] == NO_BRANCH) << owner);
            if !self.is_redundant(path) {
                for (cell, &candidates) in
                    self.grids.cells().iter_mut().zip(&self.branches[place].cells)
                {
                    cell[lane % N] = candidates;
                }
                self.load(lane, path);
                return true;
            }
        }
        false
    }

    /// Tries the lowest candidate of a cell, and puts the others aside.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        let path = self.paths[lane];
        if self.is_redundant(path) {
            self.busy &= !(1 << lane);
            return;
        }
        if self.vacant == NO_BRANCH {
            self.vacant = self.branches.len();
            self.branches.push(Branch { cells: [0; 81], path, below: NO_BRANCH });
        }
        let (place, next_turn) = (self.vacant, path.next_turn >> 1);
        let branch = &mut self.branches[place];
        self.vacant =
            std::mem::replace(&mut branch.below, std::mem::replace(&mut self.tops[lane], place));
        self.has_branches |= 1 << lane;
        branch.path = Path { turns: path.turns | path.next_turn, next_turn, cell, ..path };
        (self.paths[lane].next_turn, self.paths[lane].cell) = (next_turn, cell);
        for (saved, cell) in branch.cells.iter_mut().zip(self.grids.cells().iter()) {
            *saved = cell[lane % N];
        }
        branch.cells[cell] &= branch.cells[cell] - 1;
        self.grids.cells()[cell][lane] ^= branch.cells[cell];
    }

    #[inline(always)]
    fn record(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
        let (Path { puzzle, turns, .. }, mut solution) = (self.paths[lane], Sudoku::BLANK);
        for (cell, candidates) in self.grids.cells().iter().enumerate() {
            solution.set(cell, candidates[lane % N].trailing_zeros() as u8 + 1);
        }
        self.answers[puzzle] = match self.answers[puzzle] {
            Solutions::None => Solutions::One(solution),
            Solutions::One(first) | Solutions::Many(first) if self.first_found[puzzle] <= turns => {
                return self.answers[puzzle] = Solutions::Many(first);
            }
            _ => Solutions::Many(solution),
        };
        self.first_found[puzzle] = turns;
    }
}
