//! What stands beside the board: players, clocks, figures and how things stand.

use std::time::Duration;
use unicode_width::UnicodeWidthStr;

use ratatui_core::layout::Rect;

use crate::api::{ClientView, MatchView, Outcome, Phase, PlayerView, Racer, Time};
use crate::frontend::tui::boards::side_ink;
use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, row};
use crate::frontend::tui::screens::layout::BoardLayout;
use crate::frontend::tui::theme::{Hue, Ink};
use crate::text::{Text, ToText, hundredths, minutes, sentences, text};

const SECOND: Duration = Duration::from_secs(1);
const LOW_TIME: Duration = Duration::from_secs(10);
/// An absence this short is a player on their way to the board, or a blip.
const SHORT_ABSENCE: Duration = Duration::from_secs(2);

/// A countdown shows 0 only once it is over.
fn rounded_up(left: Duration) -> Duration {
    Duration::from_secs(left.as_millis().div_ceil(1000) as u64)
}

/// The layout for a race whose boards are hidden, with the countdown if there is one.
pub(super) fn without_board(
    canvas: &mut Canvas<'_>,
    area: Rect,
    game: &MatchView,
    now: Time,
) -> BoardLayout {
    let panel = centred(area, usize::from(area.width - 4).min(56), 19);
    if let Some(go) = game.countdown_ends.filter(|_| !game.is_paused) {
        let text = format!(
            " {} ",
            canvas.words(&text!(starting_in, seconds = rounded_up(go.since(now)).as_secs().max(1)))
        );
        canvas.text(panel, &text, Ink::Fill(Hue::Green));
    }
    BoardLayout { panel: below(panel, 2), words: None }
}

pub(super) fn players(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    now: Time,
) {
    if game.players.len() == 1 && game.seat.is_some() {
        return;
    }
    for seat in game.seats_in_order() {
        let player = &game.players[seat];
        let (mut line, mut rows) = match player.racer {
            Some(racer) => progress_bar(canvas, layout.panel, game, seat, racer),
            None => (
                side_and_clock(canvas, row(layout.panel, 0), player, game.turn == Some(seat), now),
                1,
            ),
        };
        let rating = player
            .rating
            .filter(|_| game.is_rated())
            .map_or(String::new(), |rating| format!(" {rating}"));
        let change = player.rating_change.map_or(String::new(), |change| format!(" {change:+}"));
        let change_hue = if player.rating_change.is_some_and(|change| change < 0) {
            Hue::Red
        } else {
            Hue::Green
        };
        let bot = if player.is_bot {
            format!(" {}", canvas.words(&text!(bot_mark)))
        } else {
            String::new()
        };
        let spans = [
            (
                &*canvas.words(&player.label),
                if Some(seat) == game.seat { Ink::Strong } else { Ink::Plain },
            ),
            (&bot, Ink::DIM),
            (&rating, Ink::DIM),
            (&change, Ink::Bold(change_hue)),
        ];
        for (place, (text, ink)) in spans.into_iter().enumerate() {
            match text.width() > line.width.into() {
                true if player.racer.is_none() => {
                    (line, rows) =
                        (after(row(layout.panel, rows), usize::from(place == 0)), rows + 1)
                }
                // A race has too many players to give them another line each.
                true if place > 0 => continue,
                _ => {}
            }
            line = canvas.text(line, text, ink);
        }
        layout.panel = below(layout.panel, rows);
    }
    layout.panel = below(layout.panel, 1);
}

/// Returns the room for the name.
fn side_and_clock(
    canvas: &mut Canvas<'_>,
    line: Rect,
    player: &PlayerView,
    is_to_move: bool,
    now: Time,
) -> Rect {
    let Some(side) = player.side else { return line };
    let pointer = if is_to_move { "▸ " } else { "  " };
    let line = canvas.spans(line, &[(pointer, Ink::Strong), (&format!("{side} "), side_ink(side))]);
    let Some(left) = player.clock.map(|clock| clock.at(now)) else { return line };
    let ink = match is_to_move {
        _ if left < LOW_TIME => Ink::Bold(Hue::Red),
        true => Ink::Strong,
        false => Ink::DIM,
    };
    canvas.text_right(line, minutes(rounded_up(left)), ink)
}

/// Returns the room for the name, and the rows that the racer takes.
fn progress_bar(
    canvas: &mut Canvas<'_>,
    panel: Rect,
    game: &MatchView,
    seat: usize,
    racer: Racer,
) -> (Rect, usize) {
    let is_solved = racer.finish.is_some_and(|finish| finish.is_solved);
    let ink = Ink::Bold(match racer.finish {
        Some(_) if is_solved => Hue::Green,
        Some(_) => Hue::Red,
        None if Some(seat) == game.seat => Hue::Blue,
        None => Hue::Amber,
    });
    let (line, is_narrow) = (row(panel, 0), panel.width < 26);
    let is_stacked = is_narrow || game.players.len() <= 3;
    let split = if is_stacked { 0 } else { usize::from(line.width) * 2 / 5 };
    let meter = after(row(panel, is_stacked.into()), split);
    canvas.text_right(meter, racer.standing(), Ink::Plain);
    let figure_width = if is_narrow && !is_solved { 5 } else { 8 };
    canvas.bar(
        left(meter, usize::from(meter.width).saturating_sub(figure_width)),
        racer.percent,
        ink,
    );
    let mut line = if is_stacked { line } else { left(line, split - 1) };
    if is_solved || game.final_place(seat).is_some() {
        line = canvas.text(line, format!("{} ", canvas.words(&text!(place, n = racer.place))), ink);
    }
    (line, 1 + usize::from(is_stacked))
}

pub(super) fn figures(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    has_board: bool,
    now: Time,
) {
    let (subject, mut figures) = (game.subject(), Vec::new());
    if game.has_sides() {
        figures.extend(game.last_move().map(|text| (text!(last_move), text.to_text())));
    } else if game.phase != Phase::Countdown {
        let format = if subject.outcome == Outcome::Playing { minutes } else { hundredths };
        figures.push((text!(time), format(subject.elapsed.at(now)).into()));
    }
    figures.extend(
        game.time_limit.map(|limit| (text!(time_left), minutes(rounded_up(limit.at(now))).into())),
    );
    if has_board {
        figures.extend(game.stats(now).into_iter().map(|stat| (stat.label, stat.text.into())));
    }
    layout.figures(canvas, figures);
    layout.say(canvas, game.series_score().unwrap_or_default(), Ink::Plain);
}

/// The opponent who has been away longest, with the time from which the game can be claimed.
fn absentee(game: &MatchView) -> Option<(Time, &PlayerView)> {
    let others = game.players.iter().enumerate().filter(|&(seat, _)| Some(seat) != game.seat);
    others
        .filter_map(|(_, player)| Some((player.claimable_from?, player)))
        .min_by_key(|&(from, _)| from)
}

pub(super) fn can_claim(game: &MatchView, now: Time) -> bool {
    game.seat.is_some() && absentee(game).is_some_and(|(from, _)| from <= now)
}

pub(super) fn situation(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    client: &ClientView<'_>,
) {
    let (now, text) = (client.now, game.situation());
    match game.outcome() {
        Some(Outcome::Won) => layout.celebrate(canvas, &text),
        Some(Outcome::Lost) => layout.say(canvas, &text, Ink::Bold(Hue::Red)),
        _ if game.phase == Phase::Countdown && !game.is_paused => {}
        _ => {
            let left = game.first_move_deadline.map(|time| rounded_up(time.since(now)).as_secs());
            let text =
                sentences([Some(text), left.map(|seconds| text!(first_move_within, seconds))]);
            let ink = if game.is_over() || game.turn == game.seat { Ink::Strong } else { Ink::DIM };
            layout.say(canvas, &text, ink);
        }
    }
    layout.say(canvas, client.record_note.unwrap_or(&Text::EMPTY), Ink::Bold(Hue::Amber));
    layout.say(canvas, game.ranking_remark().unwrap_or_default(), Ink::DIM);
    if game.offer.is_some_and(|(from, _)| Some(from) == game.seat) {
        layout.say(canvas, text!(waiting_for_answer), Ink::DIM);
    }
    if let Some((from, player)) = absentee(game)
        && player.away_since.is_some_and(|since| now.since(since) >= SHORT_ABSENCE)
    {
        let claim = match rounded_up(from.since(now)).as_secs() {
            _ if game.seat.is_none() => Text::EMPTY,
            0 => text!(press_to_claim),
            seconds => text!(claim_in, seconds),
        };
        layout.say(
            canvas,
            sentences([text!(has_left, name = player.name), claim]),
            Ink::Bold(Hue::Amber),
        );
    }
}

/// How long until a timer, a clock or a countdown shows another second.
pub(super) fn next_tick(game: &MatchView, now: Time) -> Option<Duration> {
    let part = |time: Duration| Duration::from_millis(time.subsec_millis().into());
    let counting_up = (game.is_ticking && !game.has_sides())
        .then(|| SECOND - part(game.subject().elapsed.at(now)));
    let clock =
        game.players.iter().filter_map(|player| player.clock).find(|clock| clock.is_running());
    let counting_down = [
        clock.map(|clock| clock.at(now)),
        game.first_move_deadline.or(game.countdown_ends).map(|time| time.since(now)),
        absentee(game).map(|(from, _)| from.since(now)),
    ];
    let counting_down = counting_down
        .into_iter()
        .flatten()
        .filter(|left| !left.is_zero())
        .map(|left| part(left - Duration::from_millis(1)) + Duration::from_millis(1));
    counting_down.chain(counting_up).min()
}
