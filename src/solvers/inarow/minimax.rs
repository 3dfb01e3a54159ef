//! Minimax with alpha-beta pruning, at four strengths.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::lines::Lines;
use super::{Choice, InARowSolver, Value};
use crate::games::Side;
use crate::games::inarow::Board;
use crate::grid::Size;
use crate::prose::count;
use crate::solvers::{Note, Search, Solver, Tone, Unsolved};

/// The score of winning now. Each move until the win takes one off, so the quickest win is best.
const WIN: i32 = 100_000_000;
/// Scores beyond this are forced wins, not estimates.
const DECIDED: i32 = WIN - 1000;
/// With this few cells left every move is tried, so that what the search finds is proved.
const FULL_WIDTH_CELLS: usize = 25;
/// On larger boards only the most urgent cells are tried: so many at the root, and so many below.
const ROOT_WIDTH: usize = 20;
const INNER_WIDTH: usize = 10;
/// Ends a search that was given no budget of its own.
const MAX_NODES: u64 = 2_000_000;
const MAX_FORCING_MOVES: usize = 10;

pub(crate) struct Minimax {
    name: &'static str,
    summary: &'static str,
    depth: usize,
    /// Moves this close to the best count as equal, which varies the play and blurs its judgement.
    tolerance: i32,
    /// Whether forced replies are followed past the depth.
    follows_threats: bool,
}

const fn level(name: &'static str, summary: &'static str, depth: usize, tolerance: i32) -> Minimax {
    Minimax { name, summary, depth, tolerance, follows_threats: false }
}

pub(crate) const EASY: Minimax = level("easy", "takes a win, but never looks at your reply", 1, 40);
pub(crate) const MEDIUM: Minimax = level("medium", "sees your reply, but walks into forks", 2, 16);
pub(crate) const HARD: Minimax = level("hard", "looks four moves ahead", 4, 8);
pub(crate) const EXPERT: Minimax = Minimax {
    follows_threats: true,
    ..level("expert", "looks as far as its time allows; perfect on 3x3", FULL_WIDTH_CELLS, 0)
};

impl Solver for Minimax {
    fn name(&self) -> &str {
        self.name
    }

    fn summary(&self) -> &str {
        self.summary
    }
}

impl InARowSolver for Minimax {
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        let side = board.turn().ok_or(Unsolved::Impossible)?;
        let mut rng = SmallRng::seed_from_u64(search.seed());
        let mut tree = Tree::new(board, self, search);
        let size = board.size();
        if let Some(cell) = tree.certain_win(side) {
            let pos = size.pos(cell);
            tree.search.show(|| {
                Note::new(format!("{side} forces a win from {pos}.")).label(Tone::Good, pos, "W")
            });
            return Ok(Choice::proved(pos, Value::Win));
        }

        let mut scored = tree.root_moves(side, &mut rng);
        let mut depth_reached = 0;
        for depth in 1..=self.depth.min(tree.lines.free()) {
            let Ok(deeper) = tree.score_all(&scored, side, depth) else { break };
            (scored, depth_reached) = (deeper, depth);
            if scored[0].score.abs() > DECIDED && WIN - scored[0].score.abs() <= depth as i32 {
                break;
            }
        }

        let best = scored[0].score;
        let equals = scored.iter().filter(|other| other.score >= tree.floor(best));
        let chosen = equals.choose(&mut rng).unwrap_or(&scored[0]);
        let expected = match best {
            score if score > DECIDED => Value::Win,
            score if score < -DECIDED => Value::Loss,
            _ => Value::Draw,
        };
        let saw_the_end = depth_reached >= tree.lines.free() && chosen.score == best;
        let is_proved = tree.is_full_width && (expected != Value::Draw || saw_the_end);
        Ok(Choice { best: size.pos(chosen.cell), expected, is_proved })
    }
}

#[derive(Clone, Copy)]
struct Scored {
    cell: usize,
    score: i32,
}

/// What an earlier visit found out about a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    lower: i32,
    upper: i32,
    depth: u16,
    best: u16,
}

struct Tree<'a> {
    level: &'a Minimax,
    search: &'a mut Search,
    size: Size,
    lines: Lines,
    table: Vec<Entry>,
    is_full_width: bool,
    node_limit: u64,
}

impl<'a> Tree<'a> {
    fn new(board: &Board, level: &'a Minimax, search: &'a mut Search) -> Self {
        let lines = Lines::new(board);
        let table_bits = lines.free().min(level.depth * 2).min(17);
        Self {
            level,
            node_limit: search.nodes() + MAX_NODES,
            search,
            size: board.size(),
            table: vec![Entry::default(); 1 << table_bits],
            is_full_width: lines.free() <= FULL_WIDTH_CELLS,
            lines,
        }
    }

    fn tick(&mut self) -> Result<(), Unsolved> {
        if self.search.nodes() >= self.node_limit {
            Err(Unsolved::Stopped)
        } else {
            self.search.tick()
        }
    }

    /// The lowest score that counts as equal to `best`. A win is never put off.
    fn floor(&self, best: i32) -> i32 {
        if best.abs() > DECIDED { best } else { best - self.level.tolerance }
    }

    /// A move that wins at once, or on a large board by a run of threats that each force the reply.
    fn certain_win(&mut self, side: Side) -> Option<usize> {
        let at_once = self.lines.winning_cells(side).0;
        if at_once.is_some() || self.is_full_width || !self.level.follows_threats {
            return at_once;
        }
        let mut allowance = 5_000;
        (1..=MAX_FORCING_MOVES).find_map(|moves| self.forcing_win(side, moves, &mut allowance))
    }

    fn forcing_win(&mut self, side: Side, moves: usize, allowance: &mut u32) -> Option<usize> {
        let mut threats: Vec<usize> = self.lines.empty_cells_of_windows(side, 2).collect();
        threats.sort_unstable();
        threats.dedup();
        threats.into_iter().find(|&cell| {
            if *allowance == 0 || self.tick().is_err() {
                return false;
            }
            *allowance -= 1;
            self.lines.place(cell, side);
            let wins = match self.lines.winning_cells(side) {
                _ if self.lines.winning_cells(side.other()).0.is_some() => false,
                (Some(_), Some(_)) => true,
                (Some(block), None) if moves > 1 => {
                    self.lines.place(block, side.other());
                    let goes_on = self.forcing_win(side, moves - 1, allowance).is_some();
                    self.lines.remove(block, side.other());
                    goes_on
                }
                _ => false,
            };
            self.lines.remove(cell, side);
            wins
        })
    }

    /// The moves worth a look, scored as well as can be done without looking.
    fn root_moves(&self, side: Side, rng: &mut SmallRng) -> Vec<Scored> {
        let block = self.lines.winning_cells(side.other()).0.filter(|_| self.level.depth > 1);
        let mut cells = self.lines.candidates(usize::MAX);
        cells.shuffle(rng);
        // A wide opening move is legal, but people expect the middle of a large board.
        let off_centre = |cell| self.size.pos(cell).distance(self.size.centre());
        cells.sort_by_key(|&cell| {
            (Some(cell) != block, Reverse(self.lines.urgency(cell)), off_centre(cell))
        });
        if !self.is_full_width {
            let is_opening = self.lines.free() == self.size.area();
            cells.truncate(if block.is_some() {
                1
            } else if is_opening {
                5
            } else {
                ROOT_WIDTH
            });
        }
        let unlooked = |(rank, cell)| Scored { cell, score: if rank == 0 { 0 } else { -DECIDED } };
        cells.into_iter().enumerate().map(unlooked).collect()
    }

    /// Scores each move, the best first. One that is clearly worse gets only an upper bound.
    fn score_all(
        &mut self,
        moves: &[Scored],
        side: Side,
        depth: usize,
    ) -> Result<Vec<Scored>, Unsolved> {
        if moves.len() == 1 && !self.is_full_width && depth > 4 {
            return Err(Unsolved::Stopped);
        }
        let mut best = -WIN;
        let mut scored = Vec::with_capacity(moves.len());
        for &Scored { cell, .. } in moves {
            let alpha = if self.search.is_watched() { -WIN } else { self.floor(best) - 1 };
            self.lines.place(cell, side);
            let reply = self.negamax(side.other(), depth - 1, 1, -WIN, -alpha);
            self.lines.remove(cell, side);
            let score = -reply?;
            best = best.max(score);
            scored.push(Scored { cell, score });
            let sees_the_end = depth >= self.lines.free();
            self.search.show(|| commentary(self.size, Scored { cell, score }, depth, sees_the_end));
        }
        scored.sort_by_key(|scored| Reverse(scored.score));
        Ok(scored)
    }

    fn negamax(
        &mut self,
        side: Side,
        depth: usize,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Unsolved> {
        self.tick()?;
        if self.lines.is_drawn() {
            return Ok(0);
        }
        if depth == 0 && !self.level.follows_threats {
            return Ok(self.lines.estimate(side));
        }
        if self.lines.winning_cells(side).0.is_some() {
            return Ok(WIN - ply - 1);
        }
        let (mut moves, next_depth) = match self.lines.winning_cells(side.other()) {
            (Some(_), Some(_)) if depth > 1 || self.level.follows_threats => {
                return Ok(ply + 2 - WIN);
            }
            (Some(block), _) => (vec![block], depth - usize::from(!self.level.follows_threats)),
            _ if depth == 0 => return Ok(self.lines.estimate(side)),
            _ => (Vec::new(), depth - 1),
        };

        // A position always has the same number of marks, so its distance to a win needs no adjusting.
        let (hash, slot) = (self.lines.hash(), self.lines.hash() as usize & (self.table.len() - 1));
        let known = Some(self.table[slot]).filter(|entry| entry.hash == hash);
        if let Some(entry) = known.filter(|entry| usize::from(entry.depth) >= depth) {
            if entry.lower >= beta || entry.lower == entry.upper {
                return Ok(entry.lower);
            }
            if entry.upper <= alpha {
                return Ok(entry.upper);
            }
        }
        if moves.is_empty() {
            moves =
                self.lines.candidates(if self.is_full_width { usize::MAX } else { INNER_WIDTH });
            if let Some(place) = known
                .and_then(|entry| moves.iter().position(|&cell| cell == usize::from(entry.best)))
            {
                moves[..=place].rotate_right(1);
            }
        }

        let floor = alpha;
        let mut best = Scored { cell: moves[0], score: -WIN };
        for cell in moves {
            self.lines.place(cell, side);
            let reply = self.negamax(side.other(), next_depth, ply + 1, -beta, -alpha);
            self.lines.remove(cell, side);
            let score = -reply?;
            if score > best.score {
                best = Scored { cell, score };
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        self.table[slot] = Entry {
            hash,
            lower: if best.score > floor { best.score } else { -WIN },
            upper: if best.score < beta { best.score } else { WIN },
            depth: depth as u16,
            best: best.cell as u16,
        };
        Ok(best.score)
    }
}

fn commentary(
    size: Size,
    Scored { cell, score }: Scored,
    depth: usize,
    sees_the_end: bool,
) -> Note {
    let moves_left = (WIN - score.abs() + 1) as usize / 2;
    let (tone, label, verdict) = match score {
        _ if score > DECIDED => {
            (Tone::Good, "W".into(), format!("wins in {}", count(moves_left, "move")))
        }
        _ if score < -DECIDED => {
            (Tone::Bad, "L".into(), format!("loses in {}", count(moves_left, "move")))
        }
        _ if sees_the_end => (Tone::Frontier, "=".into(), "draws".into()),
        _ => {
            // Two characters must do, so the label is the score's order of magnitude.
            let magnitude = (score.unsigned_abs() + 1).ilog2().min(9) as i32;
            (
                Tone::Frontier,
                format!("{:+}", magnitude * score.signum()),
                format!("scores {score:+}"),
            )
        }
    };
    let pos = size.pos(cell);
    Note::new(format!("Looking {} ahead: {pos} {verdict}.", count(depth, "move")))
        .label(tone, pos, label)
}
