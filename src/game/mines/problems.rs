//! Minesweeper problems: a game at the point where nothing simpler than one pattern goes on.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::generate::classic_mines;
use super::hints::{by_counting, hint_at, look_at, needs_mine_count, numbers_around};
use super::pattern::{Pattern, other_one};
use super::saved::Saved;
use super::solvers::{Deduction, Exact, Knowledge, MinesSolver, Odds};
use super::{Field, Minefield, Move, View, flood};
use crate::game::{
    AnyBoard, Attempt, Drill, Hint, Note, Position, Random, Refusal, Search, Tone, Unsolved,
    Verdict, nearest, random, refuse, typed,
};
use crate::grid::{Pos, Size};
use crate::text::{Text, percent, text};

/// A position whose layouts take more to count is passed over.
const COUNTING_NODES: u64 = 20_000;
/// The best guess must be this much safer than any other cell.
const CLEAR_LEAD: f64 = 0.04;
const MOST_BEST_GUESSES: usize = 4;

/// The simplest way to a safe cell, and what was known of the mines before it.
struct Outlook<'a> {
    knowledge: Knowledge<'a>,
    /// Those that give a safe cell. If there are none, the patterns are stuck.
    steps: Vec<Deduction>,
    /// Whether a pair of numbers was needed only to find a mine.
    took_detour: bool,
}

impl<'a> Outlook<'a> {
    fn of(view: &'a View, search: &mut Search) -> Result<Self, Unsolved> {
        let (mut knowledge, mut took_detour) = (Knowledge::new(view), false);
        loop {
            let (steps, mines): (Vec<_>, Vec<_>) =
                knowledge.deductions(search)?.into_iter().partition(|step| !step.safe.is_empty());
            if !steps.is_empty() || mines.is_empty() {
                return Ok(Self { knowledge, steps, took_detour });
            }
            took_detour |= mines[0].numbers.len() > 1;
            mines.iter().for_each(|step| knowledge.learn(step));
        }
    }

    /// The patterns with names are learnt as neighbours in a line.
    fn step(&self, view: &View, pattern: Pattern) -> Option<&Deduction> {
        let is_textbook = |step: &&Deduction| match step.numbers[..] {
            [first, second] => pattern == Pattern::Reduction || first.distance(second) == 1,
            _ => true,
        };
        self.steps.iter().filter(is_textbook).find(|step| Pattern::of(view, step) == pattern)
    }
}

fn exact_odds(view: &View, search: &Search) -> Option<Odds> {
    Exact.odds(view, &mut search.part(COUNTING_NODES)).ok().filter(|odds| !odds.is_estimate())
}

/// The cells with the least risk.
fn safest(view: &View, odds: &Odds) -> (Vec<Pos>, f64) {
    let risk = |pos: &Pos| odds.chance(*pos).unwrap_or(1.0);
    let least = view.hidden().map(|pos| risk(&pos)).fold(1.0, f64::min);
    let margin = if least == 0.0 { 0.0 } else { CLEAR_LEAD };
    (view.hidden().filter(|pos| risk(pos) <= least + margin).collect(), least)
}

/// A moment in a game.
struct Moment {
    view: View,
    opened: Vec<Pos>,
    flags: Vec<Pos>,
}

impl Pattern {
    /// Dense small boards come to an endgame sooner.
    fn board(self) -> (Size, usize) {
        match self {
            Self::Counting => (Size::new(9, 9), 10),
            Self::MineCount | Self::BestGuess => (Size::new(9, 9), 15),
            _ => (Size::new(12, 9), 20),
        }
    }

    fn fits(self, field: &Minefield, view: &View, outlook: &Outlook<'_>, search: &Search) -> bool {
        if !outlook.steps.is_empty() {
            // No way on may be much simpler than the one that the problem is named for.
            let is_simpler = self != Self::Counting && outlook.steps[0].numbers.len() == 1;
            let has_plain_pair = outlook.step(view, Self::OneOne).is_some();
            return outlook.step(view, self).is_some()
                && !(is_simpler
                    || outlook.took_detour
                    || self == Self::Reduction && has_plain_pair);
        }
        let is_for_counting = matches!(self, Self::ManyNumbers | Self::MineCount | Self::BestGuess);
        let Some(odds) = is_for_counting.then(|| exact_odds(view, search)).flatten() else {
            return false;
        };
        let (cells, risk) = safest(view, &odds);
        match self {
            Self::BestGuess => {
                let is_tie = |pos: &Pos| odds.chance(*pos).is_some_and(|own| own - risk < 1e-9);
                (0.01..0.3).contains(&risk)
                    && cells.len() <= MOST_BEST_GUESSES
                    && cells.iter().all(|pos| is_tie(pos) && !field.is_mine(*pos))
            }
            _ if risk > 0.0 => false,
            _ => (self == Self::MineCount) == cells.iter().all(|&pos| needs_mine_count(view, pos)),
        }
    }

    /// Plays a board as a careful and lucky player would, and returns the moments that fit.
    fn moments_in(
        self,
        field: &Minefield,
        rng: &mut Random,
        search: &mut Search,
    ) -> Result<Vec<(f64, Moment)>, Unsolved> {
        let (mut view, mut opened, mut found) = (field.view([]), Vec::new(), Vec::new());
        while view.hidden().count() > view.mines() + 1 {
            let outlook = Outlook::of(&view, search)?;
            let is_border = |pos: &Pos| !numbers_around(&view, *pos).is_empty();
            if !opened.is_empty() && self.fits(field, &view, &outlook, search) {
                let is_mine = |pos: &Pos| outlook.knowledge.is_mine(*pos) == Some(true);
                let flags: Vec<Pos> = view.hidden().filter(is_mine).collect();
                // A long border hides the place, and several ways on make one easier to find.
                let border = (view.hidden().filter(is_border).count() - flags.len()) as f64;
                let hardness = match outlook.steps.len() {
                    0 => border / 30.0,
                    ways => border / 18.0 / (ways as f64).sqrt(),
                };
                found
                    .push((hardness, Moment { view: view.clone(), opened: opened.clone(), flags }));
            }
            let safe = || view.hidden().filter(|&pos| !field.is_mine(pos));
            let cells = match &outlook.steps[..] {
                [] => Vec::from_iter(safe().filter(is_border).choose(rng).or(safe().choose(rng))),
                steps if self == Self::Counting => {
                    steps.choose(rng).map_or(Vec::new(), |step| step.safe.clone())
                }
                steps => steps.iter().flat_map(|step| step.safe.clone()).collect(),
            };
            for pos in cells {
                if view.number(pos).is_none() {
                    flood(&field.mines, &mut view.numbers, pos, drop);
                    opened.push(pos);
                }
            }
        }
        Ok(found)
    }
}

/// What a 1-2-1 adds to the 1-2 at one end of it.
fn other_half(view: &View, step: &Deduction) -> Note {
    let half = || {
        let [two, one] = step.numbers[..] else { return None };
        let far =
            other_one(view, two, one).filter(|_| Pattern::of(view, step) == Pattern::OneTwoOne)?;
        let mine = view.hidden_around(two).find(|pos| !pos.is_near(far))?;
        let middle = view.hidden_around(two).find(|pos| pos.is_near(far) && pos.is_near(one))?;
        let text =
            text!(other_half, one = far.short(), mine = mine.short(), middle = middle.short());
        Some(Note::of(text).mark(Tone::Cause, [far]).label(Tone::Bad, mine, "M").label(
            Tone::Good,
            middle,
            "ok",
        ))
    };
    half().unwrap_or_default()
}

/// The cells that a move has tried to open.
fn claims(attempt: Attempt<'_>) -> Vec<Pos> {
    match (attempt.text.parse(), attempt.before.rules::<Field>()) {
        (Ok(Move::Open(pos)), _) => vec![pos],
        (Ok(Move::Chord(pos)), Some(field)) => {
            field.view().hidden_around(pos).filter(|&next| !field.is_flagged(next)).collect()
        }
        _ => Vec::new(),
    }
}

fn first_wrong(attempt: Attempt<'_>) -> Option<Pos> {
    claims(attempt).into_iter().find(|&pos| !attempt.answers.contains(&Move::Open(pos).to_string()))
}

impl Drill for Pattern {
    fn pose(&self, hardness: f64, search: &mut Search) -> Result<Position, Refusal> {
        let (mut rng, (size, mines)) = (random(search.seed()), self.board());
        loop {
            search.tick_slowly()?;
            let start = size.pos(rng.random_range(0..size.area()));
            let field = classic_mines(size, mines, start, rng.random())?;
            let moments = self.moments_in(&field, &mut rng, search)?;
            let Some((hardness, moment)) = nearest(moments, hardness) else { continue };
            let Some(odds) = exact_odds(&moment.view, search) else { continue };
            let flags = moment.flags.into_iter().map(Move::Flag);
            let setup = moment.opened.into_iter().map(Move::Open).chain(flags).collect();
            let answers = safest(&moment.view, &odds).0.into_iter().map(Move::Open).collect();
            let options = format!("{size} mines={mines}");
            return Position::new(options, &Saved::started(&field), [setup, answers], hardness);
        }
    }

    fn task(&self, _start: &dyn AnyBoard, _is_lesson: bool) -> Text {
        if *self == Self::BestGuess { text!(task_best_guess) } else { text!(task_safe_cell) }
    }

    fn judge(&self, attempt: Attempt<'_>) -> Option<Verdict> {
        (!claims(attempt).is_empty()).then(|| Verdict::of(first_wrong(attempt).is_none()))
    }

    fn solution(
        &self,
        start: &dyn AnyBoard,
        board: &dyn AnyBoard,
        search: &mut Search,
    ) -> Result<Hint, Refusal> {
        let start: &Field = typed(start)?;
        let (view, outlook) = (start.view(), Outlook::of(start.view(), search)?);
        let (pos, look, why) = match outlook.step(view, *self) {
            Some(step) => (
                step.safe[0],
                look_at(view, &step.numbers),
                vec![step.explained(view).with(other_half(view, step))],
            ),
            None => {
                let odds = Exact.odds(view, search)?;
                let is_fit = |&pos: &Pos| needs_mine_count(view, pos) == (*self == Self::MineCount);
                let wanted = odds.safe_cells().find(is_fit);
                let (pos, look, why, _) = by_counting(start, &outlook.knowledge, &odds, wanted)?;
                (pos, look, why)
            }
        };
        Ok(Hint { lesson: Some(self.theme().link()), ..hint_at(typed(board)?, pos, look, why) })
    }

    fn fault(&self, attempt: Attempt<'_>, search: &mut Search) -> Result<Note, Refusal> {
        let (before, after): (&Field, &Field) = (typed(attempt.before)?, typed(attempt.after)?);
        let Some(pos) = after.blast().or(first_wrong(attempt)) else { refuse!(solver_stuck) };
        let chance = Exact.odds(before.view(), search)?.chance(pos).map_or(0, percent);
        let text = match (chance, after.blast()) {
            (100, _) => text!(was_certain_mine, blast = pos),
            (_, Some(_)) => text!(was_risk, blast = pos, risk = chance),
            (_, None) => text!(was_luck, cell = pos.short(), chance),
        };
        Ok(Note::of(text!(as_sentence, words = text)).mark(Tone::Bad, [pos]))
    }
}
