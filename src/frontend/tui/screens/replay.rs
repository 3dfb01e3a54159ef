//! Stepping through a finished game, with its review.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use super::game::move_text;
use super::layout::BoardLayout;
use crate::api::{AdviceCommand, ClientView, MatchView, OpenCommand, PlayerView, Update};
use crate::frontend::tui::boards::{BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::{Canvas, row};
use crate::frontend::tui::screen::{
    Binding, Effect, Screen, Toast, bind, direction, minor, stepped,
};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::Remark;
use crate::grid::Direction;
use crate::terminal::{Button, Key};
use crate::text::{Separator, Text, ToText, minutes, text};

const LEAP: usize = 10;

/// Against the time that the game took.
const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 32.0];
const REAL_SPEED: usize = 2;
/// Nobody wants to watch a long think.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const SHORTEST_FRAME: Duration = Duration::from_millis(33);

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
    /// While it plays: when the position came on show.
    playing_since: Option<Instant>,
    speed: usize,
    seek_bar: Rect,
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
            // A duel waits for its review, and opens at its first mistake if it has one.
            playing_since: (!game.has_sides()).then(Instant::now),
            speed: REAL_SPEED,
            seek_bar: Rect::ZERO,
        })
    }

    /// How long this position stands, or `None` at the end.
    fn wait(&self, game: &MatchView) -> Option<Duration> {
        let history = game.replay(self.seat).ok().filter(|history| self.ply < history.len())?;
        let taken = history.time_of(self.ply + 1).saturating_sub(history.time_of(self.ply));
        Some(taken.min(LONGEST_WAIT).div_f64(SPEEDS[self.speed]))
    }

    fn play_on(&mut self, game: &MatchView) {
        while let Some(since) = self.playing_since {
            match self.wait(game) {
                Some(wait) if wait > since.elapsed() => return,
                wait => {
                    (self.ply, self.playing_since) =
                        (self.ply + usize::from(wait.is_some()), wait.map(|wait| since + wait))
                }
            }
        }
    }

    fn remarks(&self) -> &[Remark] {
        if let Review::Done(remarks) = &self.review { remarks } else { &[] }
    }

    /// Plays on from here or, where a mistake is on show, from before it.
    fn retry(&self, game: &MatchView) -> Option<OpenCommand> {
        let is_mistake = self.remarks().iter().any(|remark| remark.ply + 1 == self.ply);
        let ply = self.ply - usize::from(is_mistake);
        let has_move_left = ply < game.replay(self.seat).ok()?.len();
        (game.allowed.retry && game.seat == Some(self.seat) && has_move_left)
            .then_some(OpenCommand::Retry(Some(ply)))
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
            bind(
                "Space",
                if self.playing_since.is_some() { text!(key_pause) } else { text!(key_play) },
            ),
            bind("←→", text!(key_step)),
            bind("+ -", text!(key_speed)),
            minor("↑↓", text!(key_ten_moves)),
            minor("Home End", text!(key_start_and_end)),
        ];
        bindings
            .extend((!self.remarks().is_empty()).then_some(bind("Enter", text!(key_next_mistake))));
        bindings.extend(
            client
                .game
                .is_some_and(|game| game.is_race())
                .then_some(bind("Tab", text!(key_next_racer))),
        );
        bindings.extend(
            client.game.and_then(|game| self.retry(game)).map(|_| bind("g", text!(key_retry_here))),
        );
        let history = client.game.and_then(|game| game.replay(self.seat).ok());
        bindings.extend(history.and_then(|history| self.board.view_binding(&**history.position())));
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
        self.play_on(game);
        let Ok(position) = history.position_at(self.ply) else { return };
        let remark = self
            .remarks()
            .iter()
            .find(|remark| remark.ply + 1 == self.ply)
            .map(|remark| remark.note.clone());
        let is_at_mistake = remark.is_some();
        let overlay = remark.as_ref().map(Overlay::of).unwrap_or_default();
        let moves = game.moves();
        let scene =
            Scene { moves: &moves[..self.ply.min(moves.len())], ..Scene::of(&*position, &overlay) };
        let mut layout = BoardLayout::set(canvas, area, &mut *self.board, &scene, 1);
        self.seek_bar = row(layout.panel, 0);
        canvas.bar(self.seek_bar, self.ply * 100 / history.len().max(1), Ink::ACCENT);
        let knob =
            usize::from(self.seek_bar.width.saturating_sub(1)) * self.ply / history.len().max(1);
        canvas.put(self.seek_bar.x + knob as u16, self.seek_bar.y, '●', Ink::ACCENT);
        layout.pass(1);
        let speed = if self.speed == REAL_SPEED {
            text!(real_time)
        } else {
            format!("{}×", SPEEDS[self.speed]).into()
        };
        let figures = [
            (text!(move), text!(ply_of, ply = self.ply, moves = history.len())),
            (text!(time), minutes(history.time_of(self.ply)).into()),
            (text!(speed), speed),
        ];
        let played = history
            .move_before(self.ply)
            .filter(|_| game.has_sides())
            .map(|text| (text!(played), move_text(text)));
        let more_figures = layout.figures(canvas, figures.into_iter().chain(played));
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
        if is_at_mistake && self.retry(game).is_some() {
            layout.button(canvas, ("g", Key::Char('g')), &text!(key_retry_here));
        }
        layout.add(canvas, &more_figures, Ink::DIM);
        self.board.side_panel(&scene, canvas, layout.panel);
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game?;
        let history = game.replay(self.seat).ok()?;
        if self.board.on_view_key(&**history.position(), key) {
            return None;
        }
        let was_playing = self.playing_since.take();
        match (key, direction(key)) {
            (Key::Char(' '), _) => {
                self.ply = if self.ply == history.len() { 0 } else { self.ply };
                self.playing_since = was_playing.is_none().then(Instant::now);
            }
            (Key::Char('+' | '='), _) => {
                (self.speed, self.playing_since) =
                    ((self.speed + 1).min(SPEEDS.len() - 1), was_playing.map(|_| Instant::now()))
            }
            (Key::Char('-'), _) => {
                (self.speed, self.playing_since) = (self.speed.saturating_sub(1), was_playing)
            }
            (Key::Escape | Key::Char('q'), _) => return Some(Effect::Back),
            (Key::Tab, _) if game.is_race() => {
                (self.seat, self.review) =
                    (stepped(self.seat, game.players.len(), Direction::Down), Review::Wanted)
            }
            (Key::Char('g'), _) => return self.retry(game).map(Effect::run),
            (Key::Enter, _) => self.go_to_next_remark(),
            (Key::Home, _) => self.ply = 0,
            (Key::End, _) => self.ply = usize::MAX,
            (_, Some(Direction::Right)) => self.ply += 1,
            (_, Some(Direction::Left)) => self.ply = self.ply.saturating_sub(1),
            (_, Some(Direction::Down)) => self.ply += LEAP,
            (_, Some(Direction::Up)) => self.ply = self.ply.saturating_sub(LEAP),
            _ => {}
        }
        self.ply = self.ply.min(game.replay(self.seat).ok()?.len());
        None
    }

    fn on_click(
        &mut self,
        _button: Button,
        x: u16,
        y: u16,
        client: &ClientView<'_>,
    ) -> Option<Effect> {
        self.on_drag(x, y, client);
        None
    }

    fn on_drag(&mut self, x: u16, y: u16, client: &ClientView<'_>) {
        let history = client.game.and_then(|game| game.replay(self.seat).ok());
        if let Some(history) = history.filter(|_| self.seek_bar.contains((x, y).into())) {
            let (along, length) =
                (usize::from(x - self.seek_bar.x), usize::from(self.seek_bar.width.max(2) - 1));
            self.ply = (along * history.len() + length / 2) / length;
            self.playing_since = self.playing_since.map(|_| Instant::now());
        }
    }

    fn next_change(&self, client: &ClientView<'_>) -> Option<Duration> {
        let wait = self.wait(client.game?)?.saturating_sub(self.playing_since?.elapsed());
        Some(wait.max(SHORTEST_FRAME))
    }

    fn on_advice(&mut self, advice: Update, client: &ClientView<'_>) {
        if let Update::Review { remarks, .. } = advice {
            self.review = Review::Done(remarks);
            if self.ply == 0 && client.game.is_some_and(|game| game.has_sides()) {
                self.go_to_next_remark();
                self.playing_since = self.remarks().is_empty().then(Instant::now);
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
