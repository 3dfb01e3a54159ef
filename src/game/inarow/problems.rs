//! Problems of k in a row, from games between two hasty players.
//!
//! An attacking move is right if, whatever the reply, fours alone then win. A defending move is
//! right if it leaves the other side no such move.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::options::Options;
use super::solvers::{ANY_LENGTH, Fours};
use super::tactics::Tactic;
use super::{Board, Move, Rule};
use crate::game::{
    AnyBoard, Attempt, Defence, Drill, Hint, Note, Position, Random, Refusal, Search, Side, Tone,
    Unsolved, Verdict, nearest, random, refuse, typed,
};
use crate::grid::Size;
use crate::text::{Separator, Text, and_list, text};

/// A game whose positions take more is dropped, so every problem can be judged at once.
const NODES_PER_GAME: u64 = 6_000;
const LONGEST_GAME: usize = 60;
/// A game that is decided goes back two moves, but only so often.
const MOST_TAKEBACKS: usize = 12;
/// With more fours to choose from, a wrong move could take long to refute.
const MOST_FOUR_MOVES: usize = 14;
/// How many of the most urgent cells a player looks at.
const CHOICES: usize = 10;
/// The length of the hardest run of fours.
const LONGEST_RUN: f64 = 9.0;

/// It stops a four or an open three, but looks no further. `None` if it cannot.
fn hasty_move(
    fours: &mut Fours<'_>,
    side: Side,
    spends_fours: bool,
    rng: &mut Random,
) -> Result<Option<usize>, Unsolved> {
    if let (Some(block), more) = fours.fives(side.other()) {
        return Ok(more.is_none().then_some(block));
    }
    let (four_moves, mut moves) = (fours.four_moves(side), fours.moves(CHOICES));
    if fours.win(side.other(), 2)?.is_some() {
        for cell in moves.into_iter().filter(|cell| !four_moves.contains(cell)) {
            if fours.after(cell, side, |fours| fours.win(side.other(), 2))?.is_none() {
                return Ok(Some(cell));
            }
        }
        return Ok(None);
    }
    moves.retain(|cell| spends_fours || !four_moves.contains(cell));
    Ok(moves[..moves.len().min(CHOICES / 2)].choose(rng).copied())
}

impl Tactic {
    fn board(self) -> (Size, usize) {
        if self.is_for_tictactoe() { (Size::new(3, 3), 3) } else { (Size::new(15, 15), 5) }
    }

    /// Whether its positions are won by fours, in a race with the other side's threat.
    fn is_race(self) -> bool {
        !self.is_for_tictactoe() && !self.is_defensive() && self != Self::DoubleThree
    }

    /// Whether `side`, who is to move, wins by force.
    fn attacks(self, fours: &mut Fours<'_>, side: Side) -> Result<Option<usize>, Unsolved> {
        match fours.quickest_win(side)? {
            None if matches!(self, Self::StopFork | Self::DoubleThree) => fours.quiet_win(side),
            win => Ok(win.map(|(first, _)| first)),
        }
    }

    fn saving_moves(self, fours: &mut Fours<'_>, side: Side) -> Result<Vec<usize>, Unsolved> {
        let mut saving = Vec::new();
        for cell in fours.moves(9) {
            if fours.after(cell, side, |fours| self.attacks(fours, side.other()))?.is_none() {
                saving.push(cell);
            }
        }
        Ok(saving)
    }

    /// How hard the position is for `side`, if it is one of this tactic.
    fn hardness(
        self,
        fours: &mut Fours<'_>,
        side: Side,
        played: usize,
    ) -> Result<Option<f64>, Unsolved> {
        let (size, other, crowd) =
            (self.board().0, side.other(), played as f64 / LONGEST_GAME as f64);
        let (own_fours, is_checked) =
            (fours.four_moves(side).len(), fours.fives(other).0.is_some());
        if is_checked || own_fours > MOST_FOUR_MOVES {
            return Ok(None);
        }
        let (fits, hardness) = match self {
            Self::Fork => (fours.quickest_win(side)?.is_some_and(|(_, length)| length == 2), 0.5),
            Self::StopFork => {
                let is_threatened =
                    fours.win(other, 2)?.is_some() && self.attacks(fours, side)?.is_none();
                let saving = if is_threatened { self.saving_moves(fours, side)?.len() } else { 0 };
                (saving > 0 && saving < size.area() - played, 1.0 / saving.max(1) as f64)
            }
            Self::BlockThree => {
                let is_threatened = own_fours == 0 && fours.win(other, 2)?.is_some();
                (is_threatened && !self.saving_moves(fours, side)?.is_empty(), crowd)
            }
            Self::DoubleThree => {
                let is_quiet =
                    fours.four_moves(other).is_empty() && fours.win(side, ANY_LENGTH)?.is_none();
                (is_quiet && played >= 8 && fours.quiet_win(side)?.is_some(), crowd)
            }
            // The other side threatens too, so a move that is not forcing really throws the win away.
            _ if fours.win(other, ANY_LENGTH)?.is_none() => return Ok(None),
            _ => match fours.classify(size, side)? {
                Some((Self::ContinuousFours, length)) => {
                    (self == Self::ContinuousFours, (length as f64 - 3.0) / (LONGEST_RUN - 3.0))
                }
                found => (found.is_some_and(|(tactic, _)| tactic == self), crowd),
            },
        };
        Ok(fits.then_some(hardness))
    }

    /// If the other side has this tactic in hand: a move by which `side` overlooks it, and attacks.
    fn oversight(
        self,
        fours: &mut Fours<'_>,
        side: Side,
        played: usize,
    ) -> Result<Option<(f64, usize)>, Unsolved> {
        let in_hand = fours.classify(self.board().0, side.other())?;
        if in_hand.is_some_and(|(tactic, _)| tactic == self) {
            for cell in fours.moves(2 * CHOICES) {
                let hardness =
                    |fours: &mut Fours<'_>| self.hardness(fours, side.other(), played + 1);
                if let Some(hardness) = fours.after(cell, side, hardness)? {
                    return Ok(Some((hardness, cell)));
                }
            }
        }
        Ok(None)
    }

    /// Plays one game, and adds the moves up to each position that fits.
    fn play(
        self,
        fours: &mut Fours<'_>,
        found: &mut Vec<(f64, Vec<usize>)>,
        rng: &mut Random,
    ) -> Result<(), Unsolved> {
        let (size, mut moves, mut takebacks) = (self.board().0, Vec::new(), 0);
        while moves.len() < LONGEST_GAME && takebacks <= MOST_TAKEBACKS {
            let (side, played) = (Side::of_seat(moves.len() % 2), moves.len());
            found.extend(match self.is_race() {
                true => (self.oversight(fours, side, played)?)
                    .map(|(hardness, cell)| (hardness, [&moves[..], &[cell]].concat())),
                false => {
                    self.hardness(fours, side, played)?.map(|hardness| (hardness, moves.clone()))
                }
            });
            let cell = if played < 2 + usize::from(!self.is_for_tictactoe()) {
                let middle = size.cells().filter(|pos| pos.is_near(size.centre()));
                middle.map(|pos| size.index(pos)).filter(|cell| !moves.contains(cell)).choose(rng)
            } else if self == Self::Fork {
                // A player who saw forks coming would allow none.
                let (is_open, any) =
                    (fours.fives(side).0.is_none(), fours.moves(size.area()).choose(rng).copied());
                fours.fives(side.other()).0.or(any).filter(|_| is_open)
            } else if fours.win(side, 2)?.is_none() {
                let spends_fours = self == Self::Five && rng.random_bool(0.6);
                hasty_move(fours, side, spends_fours, rng)?
            } else {
                None
            };
            match cell {
                Some(cell) => {
                    fours.place(cell, side);
                    moves.push(cell);
                }
                None if self.is_for_tictactoe() => break,
                None => {
                    takebacks += 1;
                    for ply in (played.saturating_sub(2)..played).rev() {
                        fours.remove(moves.remove(ply), Side::of_seat(ply % 2));
                    }
                }
            }
        }
        Ok(())
    }
}

fn numbered(note: Note, size: Size, line: &[usize]) -> Note {
    (1..).zip(line).fold(note, |note, (number, &cell)| {
        note.label(if number % 2 == 1 { Tone::Good } else { Tone::Cause }, size.pos(cell), number)
    })
}

fn explained(
    fours: &mut Fours<'_>,
    size: Size,
    side: Side,
    first: usize,
) -> Result<Note, Unsolved> {
    let (line, other, name) =
        (fours.winning_line(side)?, side.other(), |cell| size.pos(cell).short());
    let (cell, threats) = (name(first), fours.after(first, side, |fours| fours.fives(side)));
    let note = match (&line[..], threats) {
        _ if fours.fives(side).0.is_some() => Note::of(text!(solution_five, cell)),
        ([], _) => {
            let threats = fours.after(first, side, |fours| fours.double_threats(side));
            let cells = and_list(threats.iter().map(|&cell| name(cell)));
            Note::of(text!(solution_quiet, cell, side, cells, other))
                .mark(Tone::Cause, threats.into_iter().map(|cell| size.pos(cell)))
        }
        ([_], (Some(one), Some(second))) => {
            Note::of(text!(solution_double, cell, one = name(one), second = name(second), other))
        }
        _ => {
            let moves = Separator::Comma.join(line.iter().map(|&cell| name(cell)));
            return Ok(numbered(Note::of(text!(solution_fours, moves, side, other)), size, &line));
        }
    };
    Ok(note.mark(Tone::Target, [size.pos(first)]))
}

impl Drill for Tactic {
    fn pose(&self, hardness: f64, search: &mut Search) -> Result<Position, Refusal> {
        let ((size, k), mut rng) = (self.board(), random(search.seed()));
        let (empty, mut found) = (Board::new(size, k, Rule::Freestyle)?, Vec::new());
        // Runs of fours differ most in hardness, so there are more to choose from.
        let enough = if *self == Self::ContinuousFours { 3 } else { 1 };
        while found.len() < enough {
            search.tick_slowly()?;
            let mut budget = search.part(NODES_PER_GAME);
            // What was found before the budget ran out still stands.
            _ = self.play(&mut Fours::new(&empty, &mut budget), &mut found, &mut rng);
        }
        let Some((hardness, moves)) = nearest(found, hardness) else { refuse!(solver_stuck) };
        let setup = moves.into_iter().map(|cell| Move::Stone(size.pos(cell))).collect();
        Position::new(size.to_string(), &Options::freestyle(size, k), [setup, Vec::new()], hardness)
    }

    fn task(&self, start: &dyn AnyBoard, _is_lesson: bool) -> Text {
        let side = start.rules().and_then(Board::turn).unwrap_or(Side::X);
        match self {
            Self::Fork => text!(task_fork, side),
            Self::StopFork | Self::BlockThree => text!(task_defend, side, other = side.other()),
            Self::DoubleThree => text!(task_double_three, side),
            _ => text!(task_fours, side, other = side.other()),
        }
    }

    fn defend(&self, board: &dyn AnyBoard, search: &mut Search) -> Result<Defence, Refusal> {
        let board: &Board = typed(board)?;
        let Some(own) = board.turn() else { refuse!(game_over) };
        let fours = &mut Fours::new(board, search);
        let refutation = match self.is_defensive() {
            true => self.attacks(fours, own)?,
            false => fours.defence(own.other())?,
        };
        let (reply, verdict) = match refutation {
            Some(cell) => (Some(cell), Some(Verdict::Wrong)),
            None if self.is_defensive() => (None, Some(Verdict::Right)),
            None => (fours.longest_defence(own.other())?, None),
        };
        Ok(Defence { reply: reply.map(|cell| Move::Stone(board.size().pos(cell)).into()), verdict })
    }

    fn solution(
        &self,
        _start: &dyn AnyBoard,
        board: &dyn AnyBoard,
        search: &mut Search,
    ) -> Result<Hint, Refusal> {
        let board: &Board = typed(board)?;
        let (Some(side), size) = (board.turn(), board.size()) else { refuse!(game_over) };
        let fours = &mut Fours::new(board, search);
        let first = match self.is_defensive() {
            true => self.saving_moves(fours, side)?.first().copied(),
            false => self.attacks(fours, side)?,
        };
        let Some(first) = first else { refuse!(solver_stuck) };
        let pos = size.pos(first);
        let why = match fours.win(side.other(), 2)?.filter(|_| self.is_defensive()) {
            Some(threat) => {
                let (threat, other) = (size.pos(threat), side.other());
                Note::of(text!(
                    solution_defence,
                    other,
                    threat = threat.short(),
                    cell = pos.short()
                ))
                .mark(Tone::Cause, [threat])
                .mark(Tone::Target, [pos])
            }
            None => explained(fours, size, side, first)?,
        };
        Ok(Hint { lesson: Some(self.theme().link()), ..super::hints::hint_at(board, pos, why) })
    }

    fn fault(&self, attempt: Attempt<'_>, _search: &mut Search) -> Result<Note, Refusal> {
        let after: &Board = typed(attempt.after)?;
        let Move::Stone(played) = attempt.text.parse()? else { refuse!(inarow_move) };
        let (Some(side), Some(reply)) = (after.get(played), after.last_move()) else {
            refuse!(solver_stuck)
        };
        let (cell, reply, other) = (played.short(), reply.short(), side.other());
        let text = match self.is_defensive() || after.winner().is_some() {
            true => text!(fault_loses, cell, other, reply),
            false => text!(fault_no_win, cell, other, reply),
        };
        Ok(Note::of(text).mark(Tone::Bad, [played]))
    }
}
