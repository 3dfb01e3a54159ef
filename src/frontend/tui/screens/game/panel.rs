//! What stands beside the board: players, clocks, figures and how things stand.

use std::time::Duration;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::api::{ClientView, MatchView, Outcome, OwnStanding, Phase, Time};
use crate::frontend::tui::canvas::{Canvas, below, centred, row};
use crate::frontend::tui::screens::layout::BoardLayout;
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::text::{Separator, Text, ToText, hundredths, minutes, sentences, text};

const SECOND: Duration = Duration::from_secs(1);
/// An absence this short is a player on their way to the board, or a blip.
const SHORT_ABSENCE: Duration = Duration::from_secs(2);

/// A countdown shows 0 only once it is over.
pub(super) fn rounded_up(left: Duration) -> Duration {
    Duration::from_secs(left.as_millis().div_ceil(1000) as u64)
}

/// Before a race, and for its spectators.
pub(super) fn without_board(
    canvas: &mut Canvas<'_>,
    area: Rect,
    game: &MatchView,
    now: Time,
) -> BoardLayout {
    let rows = game.players.len() + 5;
    let Some(go) = game.countdown_ends.filter(|_| !game.is_paused) else {
        return BoardLayout::without_board(
            canvas,
            centred(area, usize::from(area.width - 4).min(56), rows + 12),
        );
    };
    let seconds = rounded_up(go.since(now)).as_secs().max(1);
    let digit = (usize::from(area.height).saturating_sub(rows.min(8) + 5) / 5).clamp(1, 4) * 5;
    let block = centred(area, usize::from(area.width - 4).min(56), digit + 3 + rows);
    canvas.large_digit(
        Rect { height: digit as u16, ..block },
        seconds as usize,
        Ground::Fill(Hue::Green),
    );
    let words = format!(" {} ", canvas.words(&text!(starting_in, seconds)));
    let line = row(block, digit + usize::from(area.height >= 16));
    canvas.text(centred(line, words.width(), 1), words, Ink::Strong);
    BoardLayout::without_board(canvas, below(block, digit + 1 + 2 * usize::from(area.height >= 16)))
}

/// Returns those that found no room.
pub(super) fn figures(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    has_board: bool,
    now: Time,
) -> Text {
    let (subject, mut figures) = (game.subject(), Vec::new());
    if game.problem.is_some() {
        let change = subject.rating_change.map(|change| format!("{change:+}"));
        figures.extend(subject.rating.map(|rating| {
            let points = rating.points + subject.rating_change.unwrap_or(0);
            (text!(your_rating), Separator::Space.join([points.to_text(), change.to_text()]))
        }));
    } else if game.has_sides() {
        figures.extend(game.last_move().map(|text| (text!(last_move), super::move_text(text))));
    } else if game.phase != Phase::Countdown {
        let format = if subject.outcome == Outcome::Playing { minutes } else { hundredths };
        figures.push((text!(time), format(subject.elapsed.at(now)).into()));
    }
    figures.extend(
        game.time_limit.map(|limit| (text!(time_left), minutes(rounded_up(limit.at(now))).into())),
    );
    let stats = game.stats(now).into_iter().filter(|stat| has_board && !stat.text.is_empty());
    figures.extend(stats.map(|stat| (stat.label, stat.text.into())));
    layout.figures(canvas, figures)
}

pub(super) fn can_claim(game: &MatchView, now: Time) -> bool {
    game.seat.is_some() && game.absentee().is_some_and(|(from, _)| from <= now)
}

pub(super) fn situation(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    client: &ClientView<'_>,
) {
    let (now, text) = (client.now, game.situation());
    match game.outcome() {
        Some(Outcome::Won) => {
            layout.banner(canvas, &format!("★ {} ★", canvas.words(&text)), Hue::Green)
        }
        Some(Outcome::Lost) => layout.banner(canvas, &canvas.words(&text), Hue::Red),
        _ if game.is_over() => layout.banner(canvas, &canvas.words(&text), Hue::Grey),
        _ if game.phase == Phase::Countdown && !game.is_paused => {}
        _ => {
            let left = game.first_move_deadline.map(|time| rounded_up(time.since(now)).as_secs());
            let text =
                sentences([Some(text), left.map(|seconds| text!(first_move_within, seconds))]);
            let ink = if game.turn == game.seat || game.problem.is_some() {
                Ink::Bold(Hue::Green)
            } else {
                Ink::DIM
            };
            layout.say(canvas, &text, ink);
        }
    }
    layout.say(canvas, client.record_note.unwrap_or(&Text::EMPTY), Ink::Bold(Hue::Amber));

    layout.say(canvas, game.shown_score().unwrap_or_default(), Ink::Plain);
    layout.say(
        canvas,
        client.standing.filter(|_| game.is_over()).map(OwnStanding::sentence).unwrap_or_default(),
        Ink::Plain,
    );
    layout.say(canvas, game.ranking_remark().unwrap_or_default(), Ink::DIM);
    layout.say(canvas, game.own_offer().unwrap_or_default(), Ink::DIM);
    if let Some((from, player)) = game.absentee()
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

/// Whether [`situation`] or [`without_board`] counts seconds.
pub(super) fn has_countdown(game: &MatchView) -> bool {
    game.first_move_deadline.or(game.countdown_ends).is_some() || game.absentee().is_some()
}

/// How long until a timer, a clock or a countdown shows another second.
pub(super) fn next_tick(game: &MatchView, now: Time) -> Option<Duration> {
    let part = |time: Duration| Duration::from_millis(time.subsec_millis().into());
    let timer = game.players.iter().map(|player| player.elapsed).find(|timer| timer.is_running());
    let counting_up = timer
        .filter(|_| !game.has_sides() && game.problem.is_none())
        .map(|timer| SECOND - part(timer.at(now)));
    let clock =
        game.players.iter().filter_map(|player| player.clock).find(|clock| clock.is_running());
    if game.is_slow() {
        return clock.map(|clock| SECOND * (1 + clock.at(now).as_secs() as u32 % 60));
    }
    let counting_down = [
        clock.map(|clock| clock.at(now)),
        game.first_move_deadline.or(game.countdown_ends).map(|time| time.since(now)),
        game.absentee().map(|(from, _)| from.since(now)),
    ];
    let counting_down = counting_down
        .into_iter()
        .flatten()
        .filter(|left| !left.is_zero())
        .map(|left| part(left - Duration::from_millis(1)) + Duration::from_millis(1));
    counting_down.chain(counting_up).min()
}
