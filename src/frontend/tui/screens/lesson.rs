//! A lesson's words beside its marked example.

use ratatui_core::layout::Rect;

use super::layout::{BoardLayout, ROWS_FOR_WORDS};
use crate::api::{ClientView, Lesson};
use crate::frontend::tui::boards::{BoardWidget, Overlay, Scene, board_for};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::terminal::Key;
use crate::text::{Text, text};

pub(in crate::frontend::tui) struct LessonScreen {
    lesson: Lesson,
    board: Box<dyn BoardWidget>,
}

impl LessonScreen {
    pub(in crate::frontend::tui) fn new(lesson: Lesson) -> Option<Self> {
        Some(Self { board: board_for(&*lesson.example)?, lesson })
    }
}

impl Screen for LessonScreen {
    fn title(&self, _client: &ClientView<'_>) -> Text {
        text!(lesson)
    }

    fn subtitle(&self, _client: &ClientView<'_>) -> Text {
        self.lesson.game.info().title.clone()
    }

    fn about(&self, _client: &ClientView<'_>) -> Text {
        text!(about_lesson)
    }

    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        vec![bind("Enter", text!(key_try_it)), bind("q", text!(key_back))]
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let Lesson { theme, example, note, .. } = &self.lesson;
        let overlay = Overlay::of(note);
        let scene = Scene { follows: note.focus(), ..Scene::of(&**example, &overlay) };
        let mut layout = BoardLayout::set(canvas, area, &mut *self.board, &scene, ROWS_FOR_WORDS);
        layout.heading(canvas, &theme.name());
        layout.say(canvas, &theme.lesson, Ink::Plain);
        layout.say(canvas, &note.text, Ink::Text(Hue::Amber));
        layout.button(canvas, ("Enter", Key::Enter), &text!(key_try_it));
    }

    fn page_key(&self) -> Binding {
        bind("Enter", text!(key_read_on))
    }

    fn on_key(&mut self, key: Key, _client: &ClientView<'_>) -> Option<Effect> {
        match key {
            Key::Enter | Key::Char(' ') => Some(Effect::Run(self.lesson.start())),
            Key::Escape | Key::Char('q') => Some(Effect::Back),
            _ => None,
        }
    }
}
