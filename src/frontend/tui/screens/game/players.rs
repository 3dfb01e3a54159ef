//! A bar for each player: their side and clock in a duel, or their progress in a race.

use std::time::Duration;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::panel::rounded_up;
use crate::api::{MatchView, PlayerView, Racer, Time};
use crate::frontend::tui::boards::{Badge, CellContent};
use crate::frontend::tui::canvas::{Canvas, after, left, row};
use crate::frontend::tui::screens::layout::BoardLayout;
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::Side;
use crate::text::text;

const LOW_TIME: Duration = Duration::from_secs(10);
/// Rows that the bars leave for what follows them.
const RESERVED: usize = 2;
/// The room for a racer's percentage or time.
const STANDING_WIDTH: usize = 5;

/// How many bars there are. A player who is alone needs none.
pub(super) fn count(game: &MatchView) -> usize {
    if game.seat.is_some() && (game.players.len() == 1 || game.problem.is_some()) {
        0
    } else {
        game.players.len()
    }
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    mark: impl Fn(Side) -> Option<CellContent>,
    now: Time,
) {
    let (area, badges, mut rows) = (layout.panel, badges(game), 0);
    let room = usize::from(area.height).saturating_sub(RESERVED);
    let is_stacked = area.width < 36 && 2 * count(game) + 4 <= room;
    for seat in game.seats_in_order().into_iter().take(count(game).min(room)) {
        let (player, is_own) = (&game.players[seat], Some(seat) == game.seat);
        let (line, labels) = (row(area, rows), labels(canvas, player, is_own, game.is_rated()));
        canvas.paint(line, Ground::Raised);
        let mut rest = match player.racer {
            Some(racer) => {
                rows += usize::from(is_stacked);
                let (width, name_width) = (usize::from(line.width), labels[0].0.width());
                // The bar gives way to a long name.
                let split =
                    (1 + name_width).min(width.saturating_sub(STANDING_WIDTH)).max(width * 3 / 5);
                let places = if is_stacked {
                    (line, row(area, rows))
                } else {
                    (left(line, split), after(line, split))
                };
                progress(canvas, places, name_width, game, seat, racer)
            }
            None => {
                let badge = badges.get(seat).map(|badge| badge.content());
                side_and_clock(canvas, line, game, seat, badge.or_else(|| mark(player.side?)), now)
            }
        };
        for (place, (text, ink)) in labels.into_iter().enumerate() {
            match text.width() > rest.width.into() {
                true if player.racer.is_none() && rows + 3 <= room => {
                    rows += 1;
                    canvas.paint(row(area, rows), Ground::Raised);
                    rest = after(row(area, rows), usize::from(place == 0));
                }
                true if place > 0 => continue,
                _ => {}
            }
            rest = canvas.text(rest, text, ink);
        }
        rows += 1;
    }
    layout.pass(rows);
}

fn labels(
    canvas: &Canvas<'_>,
    player: &PlayerView,
    is_own: bool,
    is_rated: bool,
) -> Vec<(String, Ink)> {
    let change = |change: i32| {
        (format!(" {change:+}"), Ink::Bold(if change < 0 { Hue::Red } else { Hue::Green }))
    };
    let label = canvas.words(&player.label);
    let (name, level) = label.split_at(label.find(" (").unwrap_or(label.len()));
    let labels = [
        Some((name.to_owned(), if is_own { Ink::Strong } else { Ink::Plain })),
        (!level.is_empty()).then(|| (level.to_owned(), Ink::DIM)),
        player.is_bot.then(|| (format!(" {}", canvas.words(&text!(bot_mark))), Ink::DIM)),
        player.rating.filter(|_| is_rated).map(|rating| (format!(" {rating}"), Ink::DIM)),
        player.rating_change.map(change),
    ];
    labels.into_iter().flatten().collect()
}

/// Returns the room for the name.
fn side_and_clock(
    canvas: &mut Canvas<'_>,
    line: Rect,
    game: &MatchView,
    seat: usize,
    mark: Option<CellContent>,
    now: Time,
) -> Rect {
    let (player, is_to_move) = (&game.players[seat], game.turn == Some(seat));
    let Some(mark) = mark else { return after(line, 1) };
    canvas.paint(left(line, 3), mark.ground);
    canvas.text(after(line, 1), &mark.text, mark.ink);
    canvas.text(after(line, 3), if is_to_move { "▸" } else { "" }, Ink::Bold(Hue::Green));
    let line = after(line, 4);
    if let Some(share) = player.share {
        return canvas.text_right(line, format!("{share}% "), Ink::DIM);
    }
    let Some(time) = player.clock.map(|clock| clock.at(now)) else { return line };
    let ink = match (is_to_move, time < LOW_TIME) {
        (true, true) => Ink::Fill(Hue::Red),
        (true, false) => Ink::Fill(Hue::Green),
        (false, true) => Ink::Bold(Hue::Red),
        (false, false) => Ink::DIM,
    };
    let time = format!(" {} ", canvas.words(&game.clock_text(rounded_up(time))));
    canvas.text_right(line, time, ink)
}

/// A racer's bar, and their place once it is settled. Returns the room for the name.
fn progress(
    canvas: &mut Canvas<'_>,
    (line, meter): (Rect, Rect),
    name_width: usize,
    game: &MatchView,
    seat: usize,
    racer: Racer,
) -> Rect {
    let ink = racer_ink(game, seat, racer);
    let rest = canvas.text_right(meter, racer.standing(), Ink::Plain);
    canvas.bar(
        left(rest, usize::from(meter.width).saturating_sub(STANDING_WIDTH)),
        racer.percent,
        ink,
    );
    let is_placed =
        racer.finish.is_some_and(|finish| finish.is_solved) || game.final_place(seat).is_some();
    let place = format!("{} ", canvas.words(&text!(place, n = racer.place)));
    if is_placed && place.width() + name_width <= line.width.into() {
        canvas.text(line, place, ink)
    } else {
        after(line, 1)
    }
}

pub(super) fn racer_ink(game: &MatchView, seat: usize, racer: Racer) -> Ink {
    Ink::Bold(match racer.finish {
        Some(finish) if finish.is_solved => Hue::Green,
        Some(_) => Hue::Red,
        None if Some(seat) == game.seat => Hue::Blue,
        None => Hue::Amber,
    })
}

/// One for each player on a shared board: the first letter of their name that is still free.
pub(super) fn badges(game: &MatchView) -> Vec<Badge> {
    const HUES: [Hue; 7] =
        [Hue::Purple, Hue::Green, Hue::Orange, Hue::Teal, Hue::Amber, Hue::Red, Hue::Grey];
    let (mut badges, mut hues) = (Vec::<Badge>::new(), HUES.into_iter().cycle());
    for (seat, player) in game.players.iter().enumerate().filter(|_| game.is_coop()) {
        let letters = player
            .name
            .chars()
            .filter(char::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_lowercase());
        let letter = letters
            .chain('a'..='z')
            .find(|&letter| badges.iter().all(|badge| badge.letter != letter));
        // The viewer's own cursor is blue.
        let hue = if Some(seat) == game.seat { None } else { hues.next() };
        badges.push(Badge { letter: letter.unwrap_or('?'), hue: hue.unwrap_or(Hue::Blue) });
    }
    badges
}
