//! Stepping through a finished game, with its review.

use ratatui_core::layout::Rect;

use super::layout::BoardLayout;
use crate::api::{AdviceCommand, ClientView, FormatKind, MatchView, PlayerView, Update};
use crate::frontend::tui::boards::{BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::{Canvas, below, left, row};
use crate::frontend::tui::screen::{
    Binding, Effect, Screen, Toast, bind, direction, minor, stepped,
};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::Remark;
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::{Separator, Text, ToText, text};

const LEAP: usize = 10;

enum Review {
    Wanted,
    Asked,
    Done(Vec<Remark>),
}

pub(in crate::frontend::tui) struct ReplayScreen {
    board: Box<dyn BoardWidget>,
    /// Whose board, in a race.
    seat: usize,
    /// The number of moves on show.
    ply: usize,
    review: Review,
}

impl ReplayScreen {
    pub(in crate::frontend::tui) fn new(client: &ClientView<'_>) -> Option<Self> {
        let game = client.game?;
        let seat = game.seat.unwrap_or(0);
        Some(Self {
            board: board_for(&**game.replay(seat).ok()?.position())?,
            seat,
            ply: 0,
            review: Review::Wanted,
        })
    }

    fn remarks(&self) -> &[Remark] {
        if let Review::Done(remarks) = &self.review { remarks } else { &[] }
    }

    fn go_to_next_remark(&mut self) {
        let later = self.remarks().iter().find(|remark| remark.ply >= self.ply);
        self.ply = later.or(self.remarks().first()).map_or(self.ply, |remark| remark.ply + 1);
    }
}

impl Screen for ReplayScreen {
    fn title(&self, client: &ClientView<'_>) -> Text {
        client.game.map_or(Text::EMPTY, |game| text!(replay_title, title = game.game.info().title))
    }

    fn subtitle(&self, client: &ClientView<'_>) -> Text {
        let with_side = |player: &PlayerView| {
            Some(Separator::Space.join([player.side?.to_text(), player.label.clone()]))
        };
        let names =
            |game: &MatchView| match game.players.iter().map(with_side).collect::<Option<Vec<_>>>()
            {
                Some(sides) => Separator::Dot.join(sides),
                None => game.players[self.seat].label.clone(),
            };
        client.game.map_or(Text::EMPTY, |game| names(game))
    }

    fn about(&self, client: &ClientView<'_>) -> Text {
        match client.game.is_some_and(|game| game.has_sides()) {
            true => text!(about_review),
            false => text!(about_replay),
        }
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let mut bindings = vec![
            bind("←→", text!(key_step)),
            bind("↑↓", text!(key_ten_moves)),
            minor("Home End", text!(key_start_and_end)),
        ];
        bindings
            .extend((!self.remarks().is_empty()).then_some(bind("Enter", text!(key_next_mistake))));
        bindings.extend(
            client
                .game
                .is_some_and(|game| game.format == FormatKind::Race)
                .then_some(bind("Tab", text!(key_next_racer))),
        );
        bindings.push(bind("q", text!(key_back)));
        bindings
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let Some((game, history)) =
            client.game.and_then(|game| Some((game, game.replay(self.seat).ok()?)))
        else {
            return;
        };
        let Ok(position) = history.position_at(self.ply) else { return };
        let remark = self
            .remarks()
            .iter()
            .find(|remark| remark.ply + 1 == self.ply)
            .map(|remark| remark.note.clone());
        let overlay = remark.as_ref().map(Overlay::of).unwrap_or_default();
        let mut layout = BoardLayout::set(
            canvas,
            area,
            &mut *self.board,
            &Scene { position: &*position, overlay: &overlay, shows_cursor: false, follows: None },
        );
        canvas.bar(
            left(row(layout.panel, 0), 22),
            self.ply * 100 / history.len().max(1),
            Ink::ACCENT,
        );
        layout.panel = below(layout.panel, 1);
        let played = history
            .move_before(self.ply)
            .map(|text| (text!(played), text.chars().take(12).collect::<String>().into()));
        layout.figures(
            canvas,
            [(text!(move), text!(ply_of, ply = self.ply, moves = history.len()))]
                .into_iter()
                .chain(played),
        );
        if self.ply == history.len() {
            layout.say(canvas, game.situation(), Ink::Strong);
        }
        match (&self.review, remark) {
            (_, Some(note)) => layout.say(canvas, &note.text, Ink::Bold(Hue::Amber)),
            _ if !game.has_sides() => {}
            (Review::Done(remarks), _) if remarks.is_empty() => {
                layout.say(canvas, text!(review_found_nothing), Ink::DIM)
            }
            (Review::Done(remarks), _) => layout.say(
                canvas,
                text!(review_found, mistakes = text!(count_mistake, n = remarks.len())),
                Ink::DIM,
            ),
            _ => layout.say(canvas, text!(reviewing), Ink::DIM),
        }
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game?;
        match (key, direction(key)) {
            (Key::Escape | Key::Char('q'), _) => return Some(Effect::Back),
            (Key::Tab, _) if game.format == FormatKind::Race => {
                (self.seat, self.review) =
                    (stepped(self.seat, game.players.len(), Direction::Down), Review::Wanted)
            }
            (Key::Enter, _) => self.go_to_next_remark(),
            (Key::Home, _) => self.ply = 0,
            (Key::End, _) => self.ply = usize::MAX,
            (Key::Char(' '), _) | (_, Some(Direction::Right)) => self.ply += 1,
            (_, Some(Direction::Left)) => self.ply = self.ply.saturating_sub(1),
            (_, Some(Direction::Down)) => self.ply += LEAP,
            (_, Some(Direction::Up)) => self.ply = self.ply.saturating_sub(LEAP),
            _ => {}
        }
        self.ply = self.ply.min(game.replay(self.seat).ok()?.len());
        None
    }

    fn on_advice(&mut self, advice: Update, client: &ClientView<'_>) {
        if let Update::Review { remarks, .. } = advice {
            self.review = Review::Done(remarks);
            if self.ply == 0 && client.game.is_some_and(|game| game.has_sides()) {
                self.go_to_next_remark();
            }
        }
    }

    fn follow_up(&mut self, _client: &ClientView<'_>) -> Option<Effect> {
        matches!(self.review, Review::Wanted).then(|| {
            self.review = Review::Asked;
            Effect::run(AdviceCommand::Review { seat: self.seat })
        })
    }
}
