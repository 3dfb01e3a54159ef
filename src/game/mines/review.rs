//! The review of a finished game: the move that lost, needless guesses, and where the time went.

use super::solvers::{Exact, Knowledge, MinesSolver};
use super::{Field, Move, View};
use crate::game::{Note, PacedMove, Refusal, Remark, RemarkKind, Rules, Search, Tone, Unsolved};
use crate::grid::Pos;
use crate::text::{Text, and_list, percent, text};

const MAX_GUESSES: usize = 10;
const MAX_PAUSES: usize = 3;
/// A shorter wait is no pause.
const LEAST_PAUSE: f64 = 1.0;

/// What it took to know that a move was right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    Flag,
    SingleNumber,
    Pattern,
    Deep,
    Guess,
}

impl Demand {
    const ALL: [Self; 5] = [Self::SingleNumber, Self::Pattern, Self::Deep, Self::Guess, Self::Flag];

    fn name(self) -> Text {
        match self {
            Self::Flag => text!(spent_on_flags),
            Self::SingleNumber => text!(spent_on_single_numbers),
            Self::Pattern => text!(spent_on_patterns),
            Self::Deep => text!(spent_on_deep_logic),
            Self::Guess => text!(spent_on_guesses),
        }
    }
}

/// `None` if one or two numbers at a time do not show that all these cells are safe.
fn by_patterns(
    view: &View,
    cells: &[Pos],
    search: &mut Search,
) -> Result<Option<Demand>, Unsolved> {
    let (mut knowledge, mut left, mut demand) =
        (Knowledge::new(view), cells.to_vec(), Demand::SingleNumber);
    while !left.is_empty() {
        let steps = knowledge.deductions(search)?;
        let Some(first) = steps.first() else { return Ok(None) };
        demand = if first.numbers.len() > 1 { Demand::Pattern } else { demand };
        left.retain(|pos| !steps.iter().any(|step| step.safe.contains(pos)));
        steps.iter().for_each(|step| knowledge.learn(step));
    }
    Ok(Some(demand))
}

/// With a remark, if it was a guess while a safe cell was known.
fn judge(
    field: &Field,
    chosen: Move,
    ply: usize,
    search: &mut Search,
) -> Result<(Demand, Option<Remark>), Unsolved> {
    let view = field.view();
    let cells: Vec<Pos> = match chosen {
        Move::Flag(_) => return Ok((Demand::Flag, None)),
        _ if field.is_blank() => return Ok((Demand::SingleNumber, None)),
        Move::Open(pos) => vec![pos],
        Move::Chord(pos) => {
            view.hidden_around(pos).filter(|&next| !field.is_flagged(next)).collect()
        }
    };
    if let Some(demand) = by_patterns(view, &cells, search)? {
        return Ok((demand, None));
    }
    let odds = Some(Exact.odds(view, search)?)
        .filter(|odds| !odds.is_estimate())
        .ok_or(Unsolved::Stopped)?;
    let Some((cell, chance)) =
        cells.iter().find_map(|&pos| Some((pos, odds.chance(pos).filter(|&chance| chance > 0.0)?)))
    else {
        return Ok((Demand::Deep, None));
    };
    let remark = odds.safe_cells().min_by_key(|pos| pos.distance(cell)).map(|safe| {
        let text = text!(guess_was_needless, number = ply + 1, cell, risk = percent(chance), safe);
        let note = Note::of(text).label(Tone::Good, safe, "ok").mark(Tone::Target, [cell]);
        Remark {
            ply,
            note,
            better: Some(Move::Open(safe).to_string()),
            is_proved: true,
            kind: RemarkKind::Mistake,
        }
    });
    Ok((Demand::Guess, remark))
}

/// Each move that was judged.
struct Timed {
    ply: usize,
    seconds: f64,
    demand: Demand,
    cell: Pos,
}

fn tenths(seconds: f64) -> String {
    format!("{seconds:.1}")
}

fn on_time(mut moves: Vec<Timed>) -> Vec<Remark> {
    let remark = |kind, ply, note| Remark { ply, note, better: None, is_proved: true, kind };
    let spent = Demand::ALL.into_iter().filter_map(|demand| {
        let own = moves.iter().filter(|timed| timed.demand == demand);
        let seconds = own.map(|timed| timed.seconds).reduce(|sum, next| sum + next)?;
        Some(text!(seconds_spent, seconds = tenths(seconds), what = demand.name()))
    });
    let summary = Note::of(text!(time_went, spent = and_list(spent)));
    let summary = moves.last().map(|last| remark(RemarkKind::Summary, last.ply, summary));
    moves.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
    let pauses =
        moves.iter().take(MAX_PAUSES).filter(|timed| timed.seconds >= LEAST_PAUSE).map(|timed| {
            let text = text!(
                long_pause,
                number = timed.ply + 1,
                seconds = tenths(timed.seconds),
                what = timed.demand.name(),
                cell = timed.cell
            );
            remark(RemarkKind::Pause, timed.ply, Note::of(text).mark(Tone::Target, [timed.cell]))
        });
    summary.into_iter().chain(pauses).collect()
}

/// The move that lost comes first. If the budget ends before the last move, nothing is said of the time.
pub(super) fn review(
    start: &Field,
    moves: &[PacedMove],
    solver: &dyn MinesSolver,
    search: &mut Search,
) -> Result<Vec<Remark>, Refusal> {
    let chosen: Vec<Move> =
        moves.iter().map(|paced| paced.chosen.typed()).collect::<Result<_, _>>()?;
    let (mut field, mut remarks) = (start.clone(), Vec::new());
    let Some((last, earlier)) = chosen.split_last() else { return Ok(remarks) };
    earlier.iter().try_for_each(|chosen| field.play(chosen))?;
    let before = field.clone();
    field.play(last)?;
    remarks.extend(
        field.blast().and_then(|blast| loss(&before, blast, earlier.len(), solver, search)),
    );

    let (mut replayed, mut timed) = (start.clone(), Vec::new());
    for (ply, (&chosen, paced)) in chosen.iter().zip(moves).enumerate() {
        let Ok((demand, remark)) = judge(&replayed, chosen, ply, search) else {
            return Ok(remarks);
        };
        replayed.play(&chosen)?;
        remarks
            .extend(remark.filter(|_| replayed.blast().is_none() && remarks.len() < MAX_GUESSES));
        timed.push(Timed { ply, seconds: paced.seconds, demand, cell: replayed.focus() });
    }
    remarks.extend(on_time(timed));
    Ok(remarks)
}

/// Whether the move from `before` that hit the mine at `blast` could have been avoided.
fn loss(
    before: &Field,
    blast: Pos,
    ply: usize,
    solver: &dyn MinesSolver,
    search: &mut Search,
) -> Option<Remark> {
    let odds = solver.odds(before.view(), search).ok().filter(|odds| !odds.is_estimate())?;
    let (risk, safest) = (percent(odds.chance(blast)?), odds.safest()?);
    let risked = match risk {
        100 => text!(was_certain_mine, blast),
        _ => text!(was_risk, blast, risk),
    };
    let safe = odds.safe_cells().min_by_key(|pos| pos.distance(blast));
    let note = match (safe, percent(odds.chance(safest)?)) {
        (Some(safe), _) => {
            Note::of(text!(loss_was_avoidable, safe, risked)).label(Tone::Good, safe, "ok")
        }
        (None, least) if least == risk || odds.best() == Some(blast) => {
            Note::of(text!(loss_was_luck, risked))
        }
        (None, least) => {
            let text = text!(loss_was_poor_guess, risked, safest, least);
            Note::of(text).mark(Tone::Target, [safest])
        }
    };
    let better = safe.or(Some(safest).filter(|_| !note.marks.is_empty()));
    Some(Remark {
        ply,
        note,
        better: better.map(|pos| Move::Open(pos).to_string()),
        is_proved: true,
        kind: RemarkKind::Mistake,
    })
}
