//! Watching a solver work: a recorded search, played back at any speed.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use super::layout::BoardLayout;
use crate::api::{ClientView, Recording};
use crate::frontend::tui::boards::{BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::{Canvas, row};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, minor};
use crate::frontend::tui::theme::Ink;
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::{Text, ToText, sentences, text};

/// Steps a second.
const SPEEDS: [u32; 9] = [1, 2, 5, 10, 25, 60, 200, 600, 2000];
/// The first speed makes a recording last about this many seconds.
const USUAL_LENGTH: usize = 25;
/// Faster playback takes several steps to a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(50);

pub(in crate::frontend::tui) struct SolverScreen {
    recording: Recording,
    board: Box<dyn BoardWidget>,
    overlay: Overlay,
    /// The number of steps on show, at least 1.
    taken: usize,
    speed: usize,
    /// While it plays: when the last step was due.
    last_step: Option<Instant>,
}

impl SolverScreen {
    pub(in crate::frontend::tui) fn new(recording: Recording) -> Option<Self> {
        let speed = SPEEDS
            .iter()
            .position(|&speed| speed as usize * USUAL_LENGTH >= recording.steps.len())
            .unwrap_or(SPEEDS.len() - 1);
        let board = board_for(&*recording.position)?;
        let mut screen = Self {
            recording,
            board,
            overlay: Overlay::default(),
            taken: 0,
            speed,
            last_step: Some(Instant::now()),
        };
        screen.go_to(1);
        Some(screen)
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    fn go_to(&mut self, taken: usize) {
        let taken = taken.clamp(1, self.recording.steps.len());
        if taken < self.taken {
            (self.overlay, self.taken) = (Overlay::default(), 0);
        }
        self.recording.steps[self.taken..taken]
            .iter()
            .for_each(|step| self.overlay.add(&step.note));
        self.taken = taken;
        self.last_step = self.last_step.filter(|_| taken < self.recording.steps.len());
    }

    fn play_on(&mut self) {
        if let Some(last_step) = self.last_step {
            let due = (last_step.elapsed().as_micros() / self.interval().as_micros()) as u32;
            self.last_step = Some(last_step + self.interval() * due);
            self.go_to(self.taken + due as usize);
        }
    }
}

impl Screen for SolverScreen {
    fn title(&self, client: &ClientView<'_>) -> Text {
        text!(
            watching_solver,
            solver = client.game.map(|game| game.game.info().solver_name(&self.recording.solver))
        )
    }

    fn about(&self, client: &ClientView<'_>) -> Text {
        let legend =
            client.game.is_some_and(|game| game.has_sides()).then_some(text!(about_solver_scores));
        sentences([Some(text!(about_solver)), legend, Some(text!(about_solver_time))])
    }

    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        let play = bind(
            "Space",
            if self.last_step.is_some() { text!(key_pause) } else { text!(key_play) },
        );
        vec![
            play,
            bind("←→", text!(key_step)),
            bind("↑↓", text!(key_speed)),
            minor("Home End", text!(key_start_and_end)),
            bind("q", text!(key_back)),
        ]
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        self.play_on();
        let (step, total) = (&self.recording.steps[self.taken - 1], self.recording.steps.len());
        let follows = step.note.marks.last().map(|&(pos, _)| pos);
        let scene = Scene { follows, ..Scene::of(&*self.recording.position, &self.overlay) };
        let mut layout = BoardLayout::set(canvas, area, &mut *self.board, &scene, 1);
        canvas.bar(row(layout.panel, 0), self.taken * 100 / total, Ink::ACCENT);
        layout.pass(1);
        let figures = [
            (text!(step), format!("{}/{total}", self.taken).into()),
            (text!(nodes), step.nodes.to_text()),
            (text!(time), text!(milliseconds, ms = format!("{:.2}", self.recording.ms()))),
            (text!(speed), text!(per_second, n = SPEEDS[self.speed])),
        ];
        let more_figures = layout.figures(canvas, figures);
        layout.say(
            canvas,
            &step.note.text,
            if self.taken == total { Ink::Strong } else { Ink::Plain },
        );
        layout.say(canvas, more_figures, Ink::DIM);
    }

    fn on_key(&mut self, key: Key, _client: &ClientView<'_>) -> Option<Effect> {
        let (total, was_playing) = (self.recording.steps.len(), self.last_step.take().is_some());
        let mut plays = false;
        match (key, direction(key)) {
            (Key::Escape | Key::Char('q'), _) => return Some(Effect::Back),
            (Key::Enter | Key::Char(' '), _) => {
                self.go_to(if self.taken == total { 1 } else { self.taken });
                plays = !was_playing;
            }
            (Key::Home, _) => self.go_to(1),
            (Key::End, _) => self.go_to(total),
            (_, Some(Direction::Left)) => self.go_to(self.taken - 1),
            (_, Some(Direction::Right)) => self.go_to(self.taken + 1),
            (Key::Char('+' | '='), _) | (_, Some(Direction::Up)) => {
                (self.speed, plays) = ((self.speed + 1).min(SPEEDS.len() - 1), was_playing)
            }
            (Key::Char('-'), _) | (_, Some(Direction::Down)) => {
                (self.speed, plays) = (self.speed.saturating_sub(1), was_playing)
            }
            _ => plays = was_playing,
        }
        self.last_step = plays.then(Instant::now);
        None
    }

    fn next_change(&self, _client: &ClientView<'_>) -> Option<Duration> {
        Some(self.interval().saturating_sub(self.last_step?.elapsed()).max(SHORTEST_FRAME))
    }
}
