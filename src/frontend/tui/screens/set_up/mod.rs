//! Choosing a game's options. Enter at once takes the defaults.

mod form;

use ratatui_core::layout::Rect;

use super::pictures;
use super::rows::name_ink;
use crate::api::{ClientView, ListedMatch};
use crate::frontend::tui::canvas::{Canvas, ClickTarget, after, below, centred, row};
use crate::frontend::tui::effect::{Effect, Purpose};
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, stepped};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::AnyGame;
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::{Separator, Text, ToText, text};
use form::{Choice, Field, Form, Input};

/// A click's item is its field times this, plus its choice.
const ITEMS_PER_FIELD: usize = 100;

#[derive(Clone)]
pub(in crate::frontend::tui) struct SetUp {
    form: Form,
    focus: usize,
    /// The next digit goes after those just typed into a number.
    is_typing: bool,
    saved: Option<ListedMatch>,
}

impl SetUp {
    pub(in crate::frontend::tui) fn new(game: &'static dyn AnyGame, purpose: Purpose) -> Self {
        Self { form: Form::new(game, purpose), focus: 0, is_typing: false, saved: None }
    }

    /// The choices to start from next time, unless they were for one rival or tournament.
    pub(in crate::frontend::tui) fn worth_remembering(
        mut self,
    ) -> Option<(Option<&'static str>, Self)> {
        self.form.forget_opponent();
        Some((Self::key(self.form.game, &self.form.purpose)?, Self { focus: 0, ..self }))
    }

    /// What its choices are remembered by: their game, or `None` for the table's.
    pub(in crate::frontend::tui) fn key(
        game: &'static dyn AnyGame,
        purpose: &Purpose,
    ) -> Option<Option<&'static str>> {
        match purpose {
            Purpose::Own => Some(Some(game.info().name)),
            Purpose::Table => Some(None),
            _ => None,
        }
    }

    /// Offers to go on with the latest of these that is of this game, and has been begun.
    pub(in crate::frontend::tui) fn offer_to_continue(&mut self, unfinished: Vec<ListedMatch>) {
        let is_this_game = |game: &dyn AnyGame| game.info().name == self.form.game.info().name;
        let fits = |listed: &ListedMatch| {
            listed.game().is_some_and(is_this_game)
                && !listed.is_untouched()
                && listed.stakes().is_none()
        };
        self.saved = unfinished.into_iter().find(fits);
    }

    fn turn(&mut self, field: &Field, way: Direction) {
        let turned = match field.input {
            Input::Choices(ref choices) => stepped(field.value, choices.len(), way),
            Input::Number(number) => {
                let next = if way == Direction::Left {
                    field.value.saturating_sub(number.step)
                } else {
                    field.value + number.step
                };
                next.clamp(*number.range.start(), *number.range.end())
            }
        };
        self.form.set(field, turned);
    }
}

impl Screen for SetUp {
    fn title(&self, _client: &ClientView<'_>) -> Text {
        match &self.form.purpose {
            Purpose::Own => self.form.game.info().title.clone(),
            Purpose::Challenge(rival) => text!(challenge_title, rival),
            Purpose::Table => text!(choose_next_game),
            Purpose::Tournament(kind) => text!(new_tournament, kind),
        }
    }

    fn about(&self, client: &ClientView<'_>) -> Text {
        let explained =
            |choice: &Choice| text!(labelled, label = choice.shown, value = choice.remark);
        match self.form.fields(client).get(self.focus) {
            Some(Field { label, input: Input::Choices(choices), .. }) => {
                let heading = label.in_language(client.language).to_uppercase().into();
                Separator::Line.join([heading].into_iter().chain(choices.iter().map(explained)))
            }
            _ => self.form.game.info().goal.clone(),
        }
    }

    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        let resume = self
            .saved
            .as_ref()
            .map(|_| bind("c", text!(key_continue)).meaning(text!(key_continue_about)));
        let choosing = [
            bind("Enter", self.form.verb()),
            bind("↑↓", text!(key_option)),
            bind("←→", text!(key_change)),
        ];
        choosing.into_iter().chain(resume).chain([bind("q", text!(key_back))]).collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        toast: &mut Option<&Toast>,
    ) {
        let fields = self.form.fields(client);
        let picture = if area.height >= 40 {
            9
        } else {
            6 * usize::from(usize::from(area.height) >= 20 + fields.len().max(7))
        };
        let mut area = canvas.panel(centred(
            below(area, usize::from(area.height >= 18)),
            usize::from(area.width - 2).min(72),
            20 + picture,
        ));
        if picture > 0 {
            pictures::draw(
                canvas,
                centred(Rect { height: picture as u16, ..area }, 26, picture),
                self.form.game,
            );
            area = below(area, picture + 1);
        }
        let (has_room, pitch) = (
            usize::from(area.height) >= fields.len() + 9,
            1 + usize::from(usize::from(area.height) >= 2 * fields.len() + 8),
        );
        let mut rest = area;
        if has_room && self.form.purpose == Purpose::Own {
            rest = below(canvas.paragraph(rest, &self.form.game.info().goal, Ink::Plain), 1);
        }
        // A long form scrolls, and leaves room for a remark.
        let shown = fields.len().min(usize::from(area.height).saturating_sub(4));
        let (first, mut remark) =
            ((self.focus + 2).min(fields.len()).saturating_sub(shown), Text::EMPTY);
        if first + shown < fields.len() {
            canvas.put(rest.right(), rest.y + shown as u16 - 1, '▾', Ink::Strong);
        }
        for (index, field) in fields.iter().enumerate().skip(first).take(shown) {
            let (has_focus, item, value) =
                (index == self.focus, index * ITEMS_PER_FIELD, field.value);
            let line = canvas.item(
                row(rest, (index - first) * pitch),
                item + ITEMS_PER_FIELD - 1,
                has_focus,
            );
            canvas.text(line, &field.label, name_ink(has_focus));
            let (shown, chosen, about) = match &field.input {
                Input::Choices(choices) => (
                    choices.iter().map(|choice| choice.shown.clone()).collect(),
                    value,
                    choices[value].remark.clone(),
                ),
                Input::Number(number) => (
                    vec![Text::fixed("-"), value.to_text(), Text::fixed("+")],
                    1,
                    text!(type_a_number, least = number.range.start()),
                ),
            };
            for (choice, place) in canvas.tabs(after(line, 10), &shown, chosen, has_focus) {
                canvas.clickable(place, ClickTarget::Item(item + choice));
            }
            remark = if has_focus { about } else { remark };
        }
        let rest = below(rest, shown * pitch + 2 - pitch);
        let (text, ink) = toast
            .take()
            .map_or((remark, Ink::Text(Hue::Amber)), |toast| (toast.text.clone(), toast.ink));
        let button = row(
            after(rest, 2),
            1 + usize::from(canvas.paragraph(after(rest, 2), &text, ink).y - rest.y).max(2),
        );
        // The footer names the same keys, so one that finds no room is not missed.
        let rest = canvas.button(button, ("Enter", Key::Enter), &self.form.verb(), Hue::Green);
        if let Some((saved, rest)) = self.saved.as_ref().zip(rest) {
            let text =
                text!(continue_saved, variant = saved.variant(), standing = saved.standing());
            let short = text!(key_continue);
            let mut offer = |text| canvas.button(rest, ("c", Key::Char('c')), text, Hue::Teal);
            _ = offer(&text).or_else(|| offer(&short));
        }
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let fields = self.form.fields(client);
        let field = fields.get(self.focus)?;
        let was_typing = std::mem::replace(
            &mut self.is_typing,
            matches!(key, Key::Char('0'..='9') | Key::Backspace),
        );
        match (key, direction(key), &field.input) {
            (Key::Enter, ..) => return Some(Effect::try_run(self.form.command(client))),
            (Key::Char('c'), ..) => {
                return self.saved.as_ref().map(|saved| Effect::open(saved.id()));
            }
            (Key::Escape | Key::Char('q'), ..) => return Some(Effect::Back),
            (Key::Char(digit @ '0'..='9'), _, Input::Number(_)) => {
                let before = if was_typing { field.value % 1000 } else { 0 };
                self.form.set(field, before * 10 + digit as usize - '0' as usize);
            }
            (Key::Backspace, _, Input::Number(_)) => self.form.set(field, field.value / 10),
            (Key::Char(digit @ '1'..='9'), _, Input::Choices(choices)) => {
                self.form.set(field, (digit as usize - '1' as usize).min(choices.len() - 1))
            }
            (Key::Tab, ..) => self.focus = stepped(self.focus, fields.len(), Direction::Down),
            (Key::Char(' '), ..) => self.turn(field, Direction::Right),
            (_, Some(way @ (Direction::Up | Direction::Down)), _) => {
                self.focus = stepped(self.focus, fields.len(), way)
            }
            (_, Some(way), _) => self.turn(field, way),
            _ => {}
        }
        None
    }

    fn on_item(&mut self, item: usize, client: &ClientView<'_>) -> Option<Effect> {
        let fields = self.form.fields(client);
        let field = fields.get(item / ITEMS_PER_FIELD)?;
        self.focus = item / ITEMS_PER_FIELD;
        match (&field.input, item % ITEMS_PER_FIELD) {
            (Input::Choices(choices), place) if place < choices.len() => {
                self.form.set(field, place)
            }
            (Input::Number(_), 0) => self.turn(field, Direction::Left),
            (Input::Number(_), 2) => self.turn(field, Direction::Right),
            _ => {}
        }
        None
    }
}
