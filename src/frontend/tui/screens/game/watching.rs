//! A race for those who are not in it, or no longer.

use ratatui_core::layout::{Margin, Rect};

use super::players::racer_ink;
use crate::api::{ClientView, MatchView, PlayerView, Racer};
use crate::frontend::tui::canvas::{Canvas, below, row, top};
use crate::frontend::tui::screens::chat;
use crate::frontend::tui::screens::gallery::{Gallery, Tile};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::text::{Separator, Text, ToText, minutes, text};

/// Below the boards, for how things stand and for talk.
const ROWS_FOR_WORDS: usize = 3;

fn standing(racer: Racer) -> Text {
    let place =
        racer.finish.filter(|finish| finish.is_solved).map(|_| text!(place, n = racer.place));
    Separator::Space.join([place.to_text(), racer.standing()])
}

pub(super) fn draw(
    gallery: &mut Gallery,
    canvas: &mut Canvas<'_>,
    area: Rect,
    game: &MatchView,
    client: &ClientView<'_>,
) {
    let seats = game.seats_in_order();
    let tile = |place: usize| {
        let PlayerView { label, racer, board, .. } = &game.players[seats[place]];
        let ink = racer_ink(game, seats[place], (*racer)?);
        Some(Tile {
            name: label.clone(),
            standing: standing((*racer)?),
            ink,
            position: board.clone()?,
        })
    };
    let area = below(area, usize::from(area.height >= 18));
    let boards = top(area, usize::from(area.height) - ROWS_FOR_WORDS);
    let free = gallery.draw(canvas, boards, seats.len(), tile);
    let words = below(area, usize::from(free.y - area.y)).inner(Margin::new(2, 0));
    let running = game.players.iter().find(|player| player.elapsed.is_running());
    let time = running.map(|player| minutes(player.elapsed.at(client.now))).unwrap_or_default();
    let beside = canvas.text_right(row(words, 0), time, Ink::Strong);
    let rest = canvas.paragraph(
        Rect { width: beside.width, ..words },
        game.situation(),
        Ink::Bold(Hue::Amber),
    );
    chat::draw(canvas, Rect { width: words.width, ..rest }, client.chat());
}
