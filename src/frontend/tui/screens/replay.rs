//! Stepping through a finished game, with its review.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use super::gallery::{Gallery, Tile};
use super::game::move_text;
use super::layout::BoardLayout;
use crate::api::{AdviceCommand, ClientView, Command, MatchView, OpenCommand, PlayerView, Update};
use crate::frontend::tui::boards::{BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::{Canvas, below, centred, row, top};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, minor};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::inarow::{Board, Question};
use crate::game::{Note, Remark, RemarkKind, Status};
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
    gallery: Gallery,
    /// Whose board, in a race. `None` is all of them.
    seat: Option<usize>,
    /// When each move of those boards was made, in order.
    times: Vec<Duration>,
    /// The number of moves on show.
    ply: usize,
    review: Review,
    /// While it plays: when the position came on show.
    playing_since: Option<Instant>,
    speed: usize,
    seek_bar: Rect,
}

fn move_times(game: &MatchView, seat: Option<usize>) -> Vec<Duration> {
    let seats = (0..game.players.len()).filter(|&own| seat.is_none_or(|seat| seat == own));
    let histories = seats.filter_map(|seat| game.replay(seat).ok());
    let mut times: Vec<Duration> =
        histories.flat_map(|history| (1..=history.len()).map(|ply| history.time_of(ply))).collect();
    times.sort();
    times
}

impl ReplayScreen {
    pub(in crate::frontend::tui) fn new(client: &ClientView<'_>) -> Option<Self> {
        let game = client.game?;
        let seat = (!game.is_race()).then_some(game.seat.unwrap_or(0));
        Some(Self {
            board: board_for(&**game.replay(0).ok()?.position())?,
            gallery: Gallery::default(),
            seat,
            times: move_times(game, seat),
            ply: 0,
            review: Review::Wanted,
            // A duel waits for its review, and opens at its first mistake if it has one.
            playing_since: (!game.has_sides()).then(Instant::now),
            speed: REAL_SPEED,
            seek_bar: Rect::ZERO,
        })
    }

    /// How long this position stands, or `None` at the end.
    fn wait(&self) -> Option<Duration> {
        let taken = self.times.get(self.ply)?.saturating_sub(self.time());
        Some(taken.min(LONGEST_WAIT).div_f64(SPEEDS[self.speed]))
    }

    fn time(&self) -> Duration {
        self.ply.checked_sub(1).map_or(Duration::ZERO, |last| self.times[last])
    }

    /// Goes on to the next racer, or to all of them, at the same moment.
    fn next_racer(&mut self, game: &MatchView) {
        let (time, is_at_start) = (self.time(), self.ply == 0);
        self.seat =
            Some(self.seat.map_or(0, |seat| seat + 1)).filter(|&seat| seat < game.players.len());
        (self.times, self.review) = (move_times(game, self.seat), Review::Wanted);
        self.ply = if is_at_start { 0 } else { self.times.partition_point(|&own| own <= time) };
    }

    fn draw_seek_bar(&mut self, canvas: &mut Canvas<'_>, line: Rect) {
        let moves = self.times.len().max(1);
        self.seek_bar = line;
        canvas.bar(line, self.ply * 100 / moves, Ink::ACCENT);
        let knob = usize::from(line.width.saturating_sub(1)) * self.ply / moves;
        canvas.put(line.x + knob as u16, line.y, '●', Ink::ACCENT);
    }

    fn speed_text(&self) -> Text {
        if self.speed == REAL_SPEED {
            text!(real_time)
        } else {
            format!("{}×", SPEEDS[self.speed]).into()
        }
    }

    fn draw_all(&mut self, canvas: &mut Canvas<'_>, area: Rect, game: &MatchView) {
        let (time, is_at_start) = (self.time(), self.ply == 0);
        let tile = |seat: usize| {
            let history = game.replay(seat).ok()?;
            let ply = if is_at_start { 0 } else { history.moves_by(time) };
            let (position, player) = (history.position_at(ply).ok()?, &game.players[seat]);
            let (standing, hue) = match position.status().is_over() {
                true => (
                    player.racer?.standing(),
                    if position.status() == Status::Solved { Hue::Green } else { Hue::Red },
                ),
                false => (format!("{}%", position.progress().percent()).into(), Hue::Amber),
            };
            Some(Tile { name: player.label.clone(), standing, ink: Ink::Bold(hue), position })
        };
        let area = below(area, usize::from(area.height >= 18));
        let boards = top(area, usize::from(area.height) - 2);
        let free = self.gallery.draw(canvas, boards, game.players.len(), tile);
        let line = centred(
            row(area, usize::from(free.y - area.y) + 1),
            usize::from(area.width - 4).min(72),
            1,
        );
        let line = canvas.text_right(
            line,
            Separator::Dot.join([minutes(time).into(), self.speed_text()]),
            Ink::Strong,
        );
        self.draw_seek_bar(canvas, line);
    }

    fn play_on(&mut self) {
        while let Some(since) = self.playing_since {
            match self.wait() {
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
        let is_mistake = self
            .remarks()
            .iter()
            .any(|remark| remark.ply + 1 == self.ply && remark.kind == RemarkKind::Mistake);
        let ply = self.ply - usize::from(is_mistake);
        (game.allowed.retry && game.seat == self.seat && ply < self.times.len())
            .then_some(OpenCommand::Retry(Some(ply)))
    }

    /// Opens the position on show on the analysis board.
    fn analysis(&self, game: &MatchView) -> Option<Command> {
        let position = game.replay(0).ok()?.position_at(self.ply).ok()?;
        let stones = position.rules::<Board>()?.stones();
        let question = Question::at_the_end(game.for_analysis().ok()?.clone());
        Some(Command::Analyse(Question { stones, ..question }.into()))
    }

    fn go_to_next_remark(&mut self) {
        let stops = self
            .remarks()
            .iter()
            .filter(|remark| remark.kind != RemarkKind::Summary)
            .map(|remark| remark.ply + 1);
        self.ply =
            stops.clone().filter(|&ply| ply > self.ply).min().or(stops.min()).unwrap_or(self.ply);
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
                None if game.is_coop() => Text::EMPTY,
                None => self.seat.map(|seat| &game.players[seat].label).to_text(),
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
        let has = |kind| self.remarks().iter().any(|remark| remark.kind == kind);
        let next =
            if has(RemarkKind::Pause) { text!(key_next_remark) } else { text!(key_next_mistake) };
        bindings.extend(
            (has(RemarkKind::Mistake) || has(RemarkKind::Pause)).then_some(bind("Enter", next)),
        );
        bindings.extend(
            client
                .game
                .is_some_and(|game| game.is_race())
                .then_some(bind("Tab", text!(key_next_racer))),
        );
        bindings.extend(
            client.game.and_then(|game| self.retry(game)).map(|_| bind("g", text!(key_retry_here))),
        );
        bindings.extend(
            client
                .game
                .filter(|game| game.for_analysis().is_ok())
                .map(|_| bind("e", text!(key_analyse))),
        );
        bindings.extend(self.gallery.binding().filter(|_| self.seat.is_none()));
        let history = client.game.and_then(|game| game.replay(self.seat?).ok());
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
        let Some(game) = client.game else { return };
        self.play_on();
        let Some(history) = self.seat.and_then(|seat| game.replay(seat).ok()) else {
            return self.draw_all(canvas, area, game);
        };
        let Ok(position) = history.position_at(self.ply) else { return };
        let (summary, remarks): (Vec<&Remark>, Vec<&Remark>) =
            self.remarks().iter().partition(|remark| remark.kind == RemarkKind::Summary);
        let here = remarks.into_iter().filter(|remark| remark.ply + 1 == self.ply);
        let is_at_mistake = here.clone().any(|remark| remark.kind == RemarkKind::Mistake);
        let remark = here.map(|remark| remark.note.clone()).reduce(Note::with);
        let summary = summary.first().map(|remark| remark.note.text.clone()).unwrap_or_default();
        let overlay = remark.as_ref().map(Overlay::of).unwrap_or_default();

        let scene = Scene::of(&*position, &overlay);
        let mut layout = BoardLayout::set(canvas, area, &mut *self.board, &scene, 1);
        self.draw_seek_bar(canvas, row(layout.panel, 0));
        layout.pass(1);
        let figures = [
            (text!(move), text!(ply_of, ply = self.ply, moves = history.len())),
            (text!(time), minutes(history.time_of(self.ply)).into()),
            (text!(speed), self.speed_text()),
        ];
        let played = history
            .move_before(self.ply)
            .filter(|_| game.has_sides())
            .map(|text| (text!(played), move_text(text)));
        let more_figures = layout.figures(canvas, figures.into_iter().chain(played));
        if self.ply == history.len() {
            layout.say(canvas, game.situation(), Ink::Strong);
        }
        let shows_summary = remark.is_none() || self.ply == history.len();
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
        if shows_summary {
            layout.say(canvas, summary, Ink::Plain);
        }
        if is_at_mistake && self.retry(game).is_some() {
            layout.button(canvas, ("g", Key::Char('g')), &text!(key_retry_here));
        }
        layout.add(canvas, &more_figures, Ink::DIM);
        self.board.side_panel(&scene, canvas, layout.panel);
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let game = client.game?;
        let is_taken = match self.seat {
            Some(seat) => self.board.on_view_key(&**game.replay(seat).ok()?.position(), key),
            None => self.gallery.scroll(direction(key), game.players.len()),
        };
        if is_taken {
            return None;
        }
        let was_playing = self.playing_since.take();
        match (key, direction(key)) {
            (Key::Char(' '), _) => {
                self.ply = if self.ply == self.times.len() { 0 } else { self.ply };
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
                self.next_racer(game);
                self.playing_since = was_playing;
            }
            (Key::Char('e'), _) => return self.analysis(game).map(Effect::Run),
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
        self.ply = self.ply.min(self.times.len());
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

    fn on_drag(&mut self, x: u16, y: u16, _client: &ClientView<'_>) {
        if self.seek_bar.contains((x, y).into()) {
            let (along, length) =
                (usize::from(x - self.seek_bar.x), usize::from(self.seek_bar.width.max(2) - 1));
            self.ply = (along * self.times.len() + length / 2) / length;
            self.playing_since = self.playing_since.map(|_| Instant::now());
        }
    }

    fn next_change(&self, _client: &ClientView<'_>) -> Option<Duration> {
        let wait = self.wait()?.saturating_sub(self.playing_since?.elapsed());
        Some(wait.max(SHORTEST_FRAME))
    }

    fn on_advice(&mut self, advice: Update, client: &ClientView<'_>) {
        if let Update::Review { remarks, .. } = advice {
            self.review = Review::Done(if self.seat.is_some() { remarks } else { Vec::new() });
            if self.ply == 0 && client.game.is_some_and(|game| game.has_sides()) {
                self.go_to_next_remark();
                self.playing_since = self.remarks().is_empty().then(Instant::now);
            }
        }
    }

    fn follow_up(&mut self, _client: &ClientView<'_>) -> Option<Effect> {
        let seat = self.seat?;
        matches!(self.review, Review::Wanted).then(|| {
            self.review = Review::Asked;
            Effect::run(AdviceCommand::Review { seat })
        })
    }
}
