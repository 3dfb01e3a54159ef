//! What a screen is.

use std::any::Any;
use std::time::Duration;

use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use super::effect::Effect;
use super::theme::Ink;
use crate::api::{ClientView, Update};
use crate::grid::Direction;
use crate::terminal::{Button, Key, Rows};
use crate::text::{Text, ToText, text};

/// One of a screen's commands. The footer and the help both read these.
#[derive(Debug, Clone)]
pub(super) struct Binding {
    pub(super) keys: &'static str,
    pub(super) does: Text,
    /// What the help says, at greater length.
    pub(super) meaning: Option<Text>,
    /// Only the help lists it.
    pub(super) is_minor: bool,
}

pub(super) fn bind(keys: &'static str, does: Text) -> Binding {
    Binding { keys, does, meaning: None, is_minor: false }
}

pub(super) fn minor(keys: &'static str, does: Text) -> Binding {
    Binding { is_minor: true, ..bind(keys, does) }
}

impl Binding {
    pub(super) fn meaning(self, meaning: Text) -> Self {
        Self { meaning: Some(meaning), ..self }
    }

    /// Its keys, as the reader calls them.
    pub(super) fn label(&self) -> Text {
        match self.keys {
            "Space" => text!(space_bar),
            "Mouse" => text!(setting_mouse),
            "Shift+arrow" => text!(shift_arrow),
            keys => Text::fixed(keys),
        }
    }

    /// The key that a click on it stands for.
    pub(super) fn key(&self) -> Option<Key> {
        match self.keys {
            "Enter" => Some(Key::Enter),
            "Esc" => Some(Key::Escape),
            "Tab" => Some(Key::Tab),
            "Space" => Some(Key::Char(' ')),
            letter => letter.parse().ok().filter(char::is_ascii).map(Key::Char),
        }
    }
}

/// A message to the player, until their next key.
#[derive(Debug, Clone)]
pub(super) struct Toast {
    pub(super) text: Text,
    pub(super) ink: Ink,
}

/// The direction of an arrow, of WASD or of hjkl.
pub(super) fn direction(key: Key) -> Option<Direction> {
    match key {
        Key::Arrow(direction) | Key::ShiftArrow(direction) => Some(direction),
        Key::Char(letter) => Direction::from_letter(letter)
            .or("khjl".find(letter).map(|place| Direction::ALL[place])),
        _ => None,
    }
}

/// The place one step up or down a list of `length`, going round at its ends.
pub(super) fn stepped(place: usize, length: usize, direction: Direction) -> usize {
    let step = if matches!(direction, Direction::Up | Direction::Left) {
        length.saturating_sub(1)
    } else {
        1
    };
    (place + step).checked_rem(length).unwrap_or(0)
}

/// A change since the last frame that may leave most of a screen as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SmallChange {
    /// Direction keys, which have had no effect beyond the screen itself.
    Cursor,
    Time,
}

pub(super) trait Screen: Any + Send {
    fn title(&self, _client: &ClientView<'_>) -> Text {
        Text::EMPTY
    }

    /// The right end of the header.
    fn subtitle(&self, client: &ClientView<'_>) -> Text {
        client.me.name.to_text()
    }

    /// What the help says above the keys.
    fn about(&self, _client: &ClientView<'_>) -> Text {
        Text::EMPTY
    }

    /// The last is the way out.
    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding>;

    /// A screen that shows the toast itself takes it out.
    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        toast: &mut Option<&Toast>,
    );

    /// The rows that [`Self::patch`] would draw on, if that can take the place of [`Self::draw`].
    fn rows_to_patch(&self, _change: SmallChange) -> Option<Rows> {
        None
    }

    /// Draws over its last frame. Returns `false` if it needs a whole one after all.
    fn patch(
        &mut self,
        _canvas: &mut Canvas<'_>,
        _change: SmallChange,
        _client: &ClientView<'_>,
    ) -> bool {
        false
    }

    /// Letters come in lower case, unless the screen takes text.
    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect>;

    /// A click on one of the items that it drew.
    fn on_item(&mut self, _item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        None
    }

    /// A click anywhere else.
    fn on_click(
        &mut self,
        _button: Button,
        _x: u16,
        _y: u16,
        _client: &ClientView<'_>,
    ) -> Option<Effect> {
        None
    }

    fn on_drag(&mut self, _x: u16, _y: u16, _client: &ClientView<'_>) {}

    fn on_paste(&mut self, _text: &str, _client: &ClientView<'_>) -> Option<Effect> {
        None
    }

    /// The answer to a command for the solvers.
    fn on_advice(&mut self, _advice: Update, _client: &ClientView<'_>) {}

    /// What it needs next, now that something has changed.
    fn follow_up(&mut self, _client: &ClientView<'_>) -> Option<Effect> {
        None
    }

    /// How long until it would draw something else by itself.
    fn next_change(&self, _client: &ClientView<'_>) -> Option<Duration> {
        None
    }

    /// Whether letters are typing, not commands.
    fn takes_text(&self) -> bool {
        false
    }

    /// The key that shows the next page of its words, where they do not fit.
    fn page_key(&self) -> Binding {
        bind("Tab", text!(key_read_on))
    }

    /// Whether it is drawn over the screen beneath.
    fn is_overlay(&self) -> bool {
        false
    }
}

impl dyn Screen {
    pub(super) fn as_a<S: Screen>(&mut self) -> Option<&mut S> {
        (self as &mut dyn Any).downcast_mut()
    }

    pub(super) fn is_a<S: Screen>(&self) -> bool {
        (self as &dyn Any).is::<S>()
    }
}
