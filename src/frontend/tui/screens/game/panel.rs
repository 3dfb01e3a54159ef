//! What stands beside the board: players, clocks, figures and how things stand.

use std::time::Duration;

use ratatui_core::layout::Rect;

use crate::frontend::tui::boards::side_ink;
use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, row};
use crate::frontend::tui::screens::layout::BoardLayout;
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::Side;
use crate::hall::Client;
use crate::matches::{Match, Outcome, Phase, Time};
use crate::text::{hundredths, minutes, ordinal};

const SECOND: Duration = Duration::from_secs(1);
const LOW_TIME: Duration = Duration::from_secs(10);
/// An absence this short is a player on their way to the board, or a blip.
const UNREMARKED_ABSENCE: Duration = Duration::from_secs(2);

/// A countdown shows 0 only once it is over.
fn rounded_up(left: Duration) -> Duration {
    Duration::from_secs(left.as_millis().div_ceil(1000) as u64)
}

/// The layout for a race whose boards are hidden, with the countdown if there is one.
pub(super) fn without_board(
    canvas: &mut Canvas<'_>,
    area: Rect,
    game: &Match,
    now: Time,
) -> BoardLayout {
    let panel = centred(area, usize::from(area.width - 4).min(56), 19);
    if let Some(go) =
        game.deadline().filter(|_| game.phase == Phase::Countdown && !game.is_paused())
    {
        let text = format!("  Starting in {}  ", rounded_up(go.since(now)).as_secs().max(1));
        canvas.text(panel, &text, Ink::Fill(Hue::Green));
    }
    BoardLayout { panel: below(panel, 2), words: None }
}

pub(super) fn players(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &Match,
    viewer: Option<usize>,
    now: Time,
) {
    if game.seats.len() == 1 && viewer.is_some() {
        return;
    }
    let (places, is_narrow) = (game.places_by_progress(), layout.panel.width < 26);
    for (index, seat) in game.seats_in_order().into_iter().map(|index| (index, &game.seats[index]))
    {
        let (mut line, is_to_move) = (row(layout.panel, 0), game.turn() == Some(index));
        let name_ink = if Some(index) == viewer { Ink::Strong } else { Ink::Plain };
        let mut rows = 1;
        if game.is_duel() {
            let side = Side::of_seat(index);
            line = canvas.spans(
                line,
                &[
                    (if is_to_move { "▸ " } else { "  " }, Ink::Strong),
                    (&format!("{side} "), side_ink(side)),
                ],
            );
            if let Some(left) = game.time_left(index, now) {
                let ink = if left < LOW_TIME {
                    Ink::Bold(Hue::Red)
                } else if is_to_move {
                    Ink::Strong
                } else {
                    Ink::DIM
                };
                line = canvas.text_right(line, &minutes(rounded_up(left)), ink);
            }
        } else if game.is_race() {
            let is_solved = seat.finish.is_some_and(|finish| finish.is_solved);
            let hue = if is_solved {
                Hue::Green
            } else if seat.finish.is_some() {
                Hue::Red
            } else if Some(index) == viewer {
                Hue::Blue
            } else {
                Hue::Amber
            };
            let is_stacked = is_narrow || game.seats.len() <= 3;
            let split = if is_stacked { 0 } else { usize::from(line.width) * 2 / 5 };
            let meter = after(row(layout.panel, is_stacked.into()), split);
            canvas.text_right(meter, &game.racer_standing(index), Ink::Plain);
            let figure_width = if is_narrow && !is_solved { 5 } else { 8 };
            canvas.bar(
                left(meter, usize::from(meter.width).saturating_sub(figure_width)),
                game.progress(index),
                Ink::Bold(hue),
            );
            line = if is_stacked { line } else { left(line, split - 1) };
            if is_solved || game.ending().is_some_and(|ending| !ending.places.is_empty()) {
                line = canvas.text(line, &format!("{} ", ordinal(places[index])), Ink::Bold(hue));
            }
            rows += usize::from(is_stacked);
        }
        let rating = seat
            .entrant
            .rating
            .filter(|_| game.is_rated())
            .map_or(String::new(), |rating| format!(" {rating}"));
        let change = seat.rating_change.map_or(String::new(), |change| format!(" {change:+}"));
        let change_ink = Ink::Bold(if seat.rating_change.is_some_and(|change| change < 0) {
            Hue::Red
        } else {
            Hue::Green
        });
        let bot = if seat.entrant.bot { " (bot)" } else { "" };
        canvas.spans(
            line,
            &[
                (&game.name(index), name_ink),
                (bot, Ink::DIM),
                (&rating, Ink::DIM),
                (&change, change_ink),
            ],
        );
        layout.panel = below(layout.panel, rows);
    }
    layout.panel = below(layout.panel, 1);
}

pub(super) fn figures(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &Match,
    viewer: Option<usize>,
    now: Time,
) {
    let seat = viewer.unwrap_or(0);
    let (elapsed, history) = (
        game.elapsed(seat).at(now),
        game.board(seat, viewer).filter(|_| viewer.is_some() || !game.is_race()),
    );
    let mut figures = Vec::new();
    if game.is_duel() {
        figures.extend(
            history
                .and_then(|history| history.text(history.len().checked_sub(1)?))
                .map(|text| ("Last move", text.to_owned())),
        );
    } else if game.phase != Phase::Countdown {
        figures.push((
            "Time",
            if game.outcome(seat) == Outcome::Playing {
                minutes(elapsed)
            } else {
                hundredths(elapsed)
            },
        ));
    }
    figures.extend(game.race_time_left(now).map(|left| ("Time left", minutes(rounded_up(left)))));
    figures.extend(
        history
            .into_iter()
            .flat_map(|history| history.position().stats(elapsed))
            .map(|stat| (stat.label, stat.text)),
    );
    figures.extend(game.series_score(viewer).map(|score| ("Score", score)));
    layout.figures(canvas, figures);
}

/// The seat that has been away longest, with the time from which the game can be claimed.
fn absentee(game: &Match, viewer: Option<usize>) -> Option<(Time, usize)> {
    (0..game.seats.len())
        .filter(|&seat| Some(seat) != viewer)
        .filter_map(|seat| Some((game.claimable_from(seat)?, seat)))
        .min()
}

pub(super) fn can_claim(game: &Match, client: &Client) -> bool {
    client.seat().is_some()
        && absentee(game, client.seat()).is_some_and(|(from, _)| from <= client.now())
}

pub(super) fn situation(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &Match,
    client: &Client,
) {
    let (viewer, now) = (client.seat(), client.now());
    let mut text = game.situation(viewer);
    match viewer.map(|seat| game.outcome(seat)) {
        Some(Outcome::Won) => layout.celebrate(canvas, &text),
        Some(Outcome::Lost) => layout.say(canvas, &text, Ink::Bold(Hue::Red)),
        _ if game.phase == Phase::Countdown && !game.is_paused() => {}
        _ => {
            text.extend(game.first_move_deadline().map(|time| {
                format!(" {} s for the first move.", rounded_up(time.since(now)).as_secs())
            }));
            layout.say(
                canvas,
                &text,
                if game.is_over() || game.turn() == viewer { Ink::Strong } else { Ink::DIM },
            );
        }
    }
    layout.say(canvas, client.honours().unwrap_or_default(), Ink::Bold(Hue::Amber));
    layout.say(canvas, &game.record_remark().unwrap_or_default(), Ink::DIM);
    if game.offer.is_some_and(|(from, _)| Some(from) == viewer) {
        layout.say(canvas, "Waiting for an answer to your offer.", Ink::DIM);
    }
    let has_been_missed = |&(_, seat): &(Time, usize)| {
        game.seats[seat].away_since.is_some_and(|since| now.since(since) >= UNREMARKED_ABSENCE)
    };
    if let Some((from, seat)) = absentee(game, viewer).filter(has_been_missed) {
        let claim = match rounded_up(from.since(now)).as_secs() {
            _ if viewer.is_none() => String::new(),
            0 => " Press g to claim the game.".into(),
            seconds => format!(" You can claim the game in {seconds} s."),
        };
        layout.say(canvas, &format!("{} has left.{claim}", game.name(seat)), Ink::Bold(Hue::Amber));
    }
}

/// How long until a timer, a clock or a countdown shows another second.
pub(super) fn next_tick(game: &Match, viewer: Option<usize>, now: Time) -> Option<Duration> {
    let part = |time: Duration| Duration::from_millis(time.subsec_millis().into());
    let counting_up = (game.is_ticking() && !game.is_duel())
        .then(|| SECOND - part(game.elapsed(viewer.unwrap_or(0)).at(now)));
    let counting_down = [
        game.turn()
            .filter(|_| game.is_ticking() && game.is_under_way())
            .and_then(|seat| game.time_left(seat, now)),
        game.first_move_deadline()
            .or(game.deadline().filter(|_| game.phase == Phase::Countdown))
            .map(|time| time.since(now)),
        absentee(game, viewer).map(|(from, _)| from.since(now)),
    ];
    let counting_down = counting_down
        .into_iter()
        .flatten()
        .filter(|left| !left.is_zero())
        .map(|left| part(left - Duration::from_millis(1)) + Duration::from_millis(1));
    counting_down.chain(counting_up).min()
}
