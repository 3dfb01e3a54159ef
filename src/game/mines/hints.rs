//! Hints for minesweeper. They do not know where the mines are.

use super::pattern::Pattern;
use super::solvers::{Deduction, Guess, Knowledge, MinesSolver, Odds, numbers_allow_mine};
use super::{Field, Move, View};
use crate::game::{Hint, Note, Refusal, Rules, Search, Tone, Unsolved, refuse};
use crate::grid::Pos;
use crate::text::{Text, and_list, percent, sentences, text};

/// A hint proves at most this many of the unflagged mines that it counts on.
const MAX_SUPPORTING_STEPS: usize = 4;

pub(super) fn hint(
    field: &Field,
    solver: &dyn MinesSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let view = field.view();
    if field.is_blank() {
        let pos = view.size().centre();
        let why = Note::of(text!(hint_first_click));
        return Ok(hint_at(field, pos, Note::of(text!(hint_nothing_open)), vec![why]));
    }
    let odds = solver.odds(view, search);
    let wrong_flag =
        odds.as_ref().ok().and_then(|odds| odds.safe_cells().find(|&pos| field.is_flagged(pos)));
    let mut knowledge = Knowledge::new(view);
    let (pos, look, why, pattern) = match by_patterns(field, &mut knowledge, wrong_flag, search)? {
        Some(found) => found,
        None => by_counting(field, &knowledge, &odds?, wrong_flag)?,
    };
    let look = match wrong_flag {
        Some(_) => Note { text: sentences([text!(hint_wrong_flag), look.text]), ..look },
        None => look,
    };
    Ok(Hint { lesson: Some(pattern.theme().link()), ..hint_at(field, pos, look, why) })
}

pub(super) fn hint_at(field: &Field, pos: Pos, look: Note, mut why: Vec<Note>) -> Hint {
    let (text, chosen) = match field.is_flagged(pos) {
        true => (text!(hint_unflag, pos), Move::Flag(pos)),
        false => (text!(hint_open, pos), Move::Open(pos)),
    };
    if let Some(last) = why.last_mut().filter(|_| field.is_flagged(pos)) {
        *last = std::mem::take(last).and(text!(hint_flag_must_go, cell = pos.short()));
    }
    Hint {
        proves: None,
        lesson: None,
        look,
        why,
        action: Note::of(text).mark(Tone::Target, [pos]),
        best: chosen.into(),
        cell: Some(pos),
    }
}

type Explained = (Pos, Note, Vec<Note>, Pattern);

/// A safe cell (`wanted`, if given) that one or two numbers at a time lead to.
fn by_patterns(
    field: &Field,
    knowledge: &mut Knowledge<'_>,
    wanted: Option<Pos>,
    search: &mut Search,
) -> Result<Option<Explained>, Unsolved> {
    let view = field.view();
    let mut earlier: Vec<Deduction> = Vec::new();
    loop {
        let found = knowledge.deductions(search)?;
        if found.is_empty() {
            return Ok(None);
        }
        let unproved = |step: &Deduction| {
            step.known_mines.iter().filter(|&&pos| !field.is_flagged(pos)).count()
        };
        let target = |step: &Deduction| {
            step.safe.iter().copied().find(|&pos| wanted.is_none_or(|wanted| wanted == pos))
        };
        let useful = found.iter().filter_map(|step| Some((target(step)?, step)));
        if let Some((pos, step)) =
            useful.min_by_key(|(pos, step)| (unproved(step), pos.distance(field.focus())))
        {
            let steps: Vec<&Deduction> = supporting(field, &earlier, step).chain([step]).collect();
            let why = steps.iter().map(|step| step.explained(view)).collect();
            let hardest = steps.iter().map(|step| Pattern::of(view, step)).max();
            let look = look_at(view, &step.numbers);
            return Ok(Some((pos, look, why, hardest.unwrap_or(Pattern::Counting))));
        }
        found.iter().for_each(|step| knowledge.learn(step));
        earlier.extend(found);
    }
}

/// The steps that prove the mines which `last` counts on and the player has not flagged.
fn supporting<'a>(
    field: &Field,
    earlier: &'a [Deduction],
    last: &Deduction,
) -> impl Iterator<Item = &'a Deduction> {
    let mut needed: Vec<usize> = Vec::new();
    let mut mines = last.known_mines.clone();
    while let Some(mine) = mines.pop().filter(|_| needed.len() < MAX_SUPPORTING_STEPS) {
        let proof = earlier.iter().position(|step| step.mines.contains(&mine));
        if let Some(proof) =
            proof.filter(|proof| !field.is_flagged(mine) && !needed.contains(proof))
        {
            needed.push(proof);
            mines.splice(0..0, earlier[proof].known_mines.iter().copied());
        }
    }
    needed.sort_unstable();
    needed.into_iter().map(|proof| &earlier[proof])
}

pub(super) fn look_at(view: &View, numbers: &[Pos]) -> Note {
    let names = numbers
        .iter()
        .map(|&pos| text!(number_at, number = view.number(pos).unwrap_or(0), cell = pos.short()));
    Note::of(text!(look_at, place = and_list(names))).mark(Tone::Cause, numbers.iter().copied())
}

pub(super) fn numbers_around(view: &View, pos: Pos) -> Vec<Pos> {
    view.size().around(pos).filter(|&next| view.number(next).is_some()).collect()
}

/// What only counting whole layouts shows: a safe cell if there is one, or else the best guess.
pub(super) fn by_counting(
    field: &Field,
    knowledge: &Knowledge<'_>,
    odds: &Odds,
    wanted: Option<Pos>,
) -> Result<Explained, Refusal> {
    let view = field.view();
    let Some(pos) = wanted.or(odds.best()) else { refuse!(only_mines_left) };
    let (chance, cell) = (odds.chance(pos).unwrap_or(0.0), pos.short());
    let border = || view.hidden().filter(|&pos| !numbers_around(view, pos).is_empty());
    if chance > 0.0 {
        let why = odds
            .label_cells(Note::of(why_guess(odds, &cell, chance)), border())
            .mark(Tone::Target, [pos]);
        return Ok((
            pos,
            Note::of(match odds.is_estimate() {
                true => text!(hint_too_many_layouts),
                false => text!(hint_must_guess),
            }),
            vec![why],
            Pattern::BestGuess,
        ));
    }
    let settled = || border().filter(|&pos| matches!(odds.chance(pos).map(percent), Some(0 | 100)));
    if !needs_mine_count(view, pos) {
        let text = text!(hint_by_all_numbers, cell);
        let why =
            odds.label_cells(Note::of(text), settled().filter(|near| near.distance(pos) <= 4));
        return Ok((
            pos,
            look_at(view, &numbers_around(view, pos)),
            vec![why],
            Pattern::ManyNumbers,
        ));
    }
    let total = text!(count_mine, n = view.mines());
    let text = match knowledge.mines_left()? {
        0 => text!(hint_no_mines_left, total, cell),
        left => text!(
            hint_by_mine_count,
            total,
            placed = view.mines() - left,
            left = text!(count_mine, n = left),
            cell
        ),
    };
    let why = odds.label_cells(Note::of(text), settled().chain([pos]));
    Ok((
        pos,
        Note::of(text!(hint_look_at_count)).mark(Tone::Area, knowledge.unknown()),
        vec![why],
        Pattern::MineCount,
    ))
}

fn why_guess(odds: &Odds, cell: &Text, chance: f64) -> Text {
    let risk = text!(risk, chance = percent(chance));
    match odds.reason() {
        _ if odds.is_estimate() => text!(guess_estimated, cell, risk),
        Guess::Safest => text!(guess_safest, cell, risk),
        Guess::CoinToss => text!(guess_coin_toss, cell, risk),
        Guess::Scored => text!(guess_scored, cell, risk),
        Guess::Enclosed(clears) => text!(guess_enclosed, cell, clears = percent(clears), risk),
        Guess::Endgame(wins) => text!(guess_endgame, cell, wins = percent(wins), risk),
    }
}

/// Whether the numbers alone, with any total of mines, would allow one at `pos`.
pub(super) fn needs_mine_count(view: &View, pos: Pos) -> bool {
    numbers_allow_mine(view, pos, &mut Search::new().with_nodes(200_000)).unwrap_or(false)
}

/// The odds on every hidden cell.
pub(super) fn odds_overlay(
    field: &Field,
    solver: &dyn MinesSolver,
    search: &mut Search,
) -> Result<Note, Refusal> {
    if field.is_blank() {
        refuse!(no_odds_yet);
    }
    let odds = solver.odds(field.view(), search)?;
    let text = match odds.safest().and_then(|pos| Some((pos, percent(odds.chance(pos)?)))) {
        Some((_, 0)) => text!(odds_safe, cells = text!(count_cell, n = odds.safe_cells().count())),
        Some((pos, chance)) if odds.is_estimate() => {
            text!(odds_estimated, cell = pos.short(), chance)
        }
        Some((pos, chance)) => {
            text!(odds_safest, cell = pos.short(), chance)
        }
        None => Text::EMPTY,
    };
    let (interior, border): (Vec<Pos>, Vec<Pos>) =
        field.view().hidden().partition(|&pos| numbers_around(field.view(), pos).is_empty());
    let Some(chance @ 1..100) = interior.first().and_then(|&pos| odds.chance(pos)).map(percent)
    else {
        return Ok(odds.label_cells(Note::of(text), field.view().hidden()));
    };
    let note = Note::of(text).and(text!(odds_elsewhere, chance));
    let note = interior
        .into_iter()
        .fold(note, |note, pos| note.label(Tone::Seen, pos, format!("{chance}%")));
    Ok(odds.label_cells(note, border.into_iter()))
}
