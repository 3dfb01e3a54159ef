//! A stack of screens, with the lobby at the bottom: routing events to it, and drawing it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use super::announcement::Announcement;
use super::canvas::{Canvas, ClickTarget};
use super::chrome;
use super::effect::{Dialog, Effect, Page};
use super::paging::Paging;
use super::screen::{Screen, SmallChange, Toast, bind, direction};
use super::screens::{AnalysisScreen, DialogScreen, GameScreen, Help, LobbyScreen, SetUp};
use super::theme::{Ground, Hue, Ink, Theme};
use crate::api::{
    ClientView, Command, Connection, Error, Job, KeyAdvice, MatchId, Mouse, OpenCommand, Reply,
    STORAGE_DOWN, Update,
};
use crate::terminal::{Button, Capabilities, Display, Event, Frame, Key, Look};
use crate::text::{Text, ToText, text};

/// How much may have changed since the last frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Changed {
    Nothing,
    Only(SmallChange),
    Anything,
}

pub(crate) struct App {
    capabilities: Capabilities,
    pub(super) screens: Vec<Box<dyn Screen>>,
    click_targets: Vec<(Rect, ClickTarget)>,
    paging: Paging,
    changed: Changed,
    /// The last frame was one screen, with nothing drawn over it.
    is_plain: bool,
    /// The window is too small for any screen, so none has anything to change.
    is_cramped: bool,
    pub(super) toast: Option<Toast>,
    /// A connection has one at a time; a new one cancels the last.
    pub(super) job: Option<Job>,
    /// The match and the revision that a hint was last asked for.
    pub(super) hinted: Option<(MatchId, u32)>,
    /// The options last chosen for each game, and for the table.
    pub(super) set_ups: HashMap<Option<&'static str>, SetUp>,
    /// The last game, if it was a solo one that starting again would abandon.
    pub(super) last_solo: Option<(MatchId, &'static str)>,
    pub(super) announcement: Option<Announcement>,
    pub(super) is_leaving: bool,
    pub(super) rings: bool,
    /// A text that is still to be put on the clipboard.
    pub(super) copied: Option<String>,
    pub(super) ignores_keys_until: Option<Instant>,
}

impl App {
    /// Opens on what `command` asks for, on a match that is waiting for this player, or on the lobby.
    pub(crate) async fn start(
        hall: &mut dyn Connection,
        capabilities: Capabilities,
        command: Option<Command>,
    ) -> Result<Self, Error> {
        let mut app = Self {
            capabilities,
            screens: vec![Box::new(LobbyScreen::default())],
            click_targets: Vec::new(),
            paging: Paging::default(),
            changed: Changed::Anything,
            is_plain: false,
            is_cramped: false,
            toast: None,
            job: None,
            hinted: None,
            set_ups: HashMap::new(),
            last_solo: None,
            announcement: None,
            is_leaving: false,
            rings: false,
            copied: None,
            ignores_keys_until: None,
        };
        let (identity, is_asked) = (hall.view().me.id, command.is_some());
        let question = if let Some(Command::Analyse(question)) = &command {
            Some(question.clone())
        } else {
            None
        };
        let reply = match hall.run(command.unwrap_or(OpenCommand::Awaited.into())).await {
            // A guest's code is worth giving even with no game left to open.
            Err(error) if is_asked && hall.view().me.id == identity => return Err(error),
            reply => reply,
        };
        app.catch_up(hall).await;
        let updates = match (reply, question) {
            (Ok(Reply::Now(updates)), _) => updates,
            (Ok(Reply::Later(job)), Some(question)) => {
                app.job = Some(job);
                app.show_analysis(*question);
                Vec::new()
            }
            _ => Vec::new(),
        };
        for update in updates {
            let page = match update {
                Update::Lessons { .. } => Page::Lessons,
                Update::Practice { .. } => Page::Practice,
                Update::Tournaments { .. } => Page::Tournaments,
                Update::Lesson(_)
                | Update::Table(_)
                | Update::Tournament(_)
                | Update::Csv { .. } => {
                    app.show_reply(update, &hall.view());
                    continue;
                }
                _ => continue,
            };
            app.perform(Effect::Show(page), hall).await;
        }
        let has_venue = hall.view().game.is_some_and(|game| game.venue.is_some());
        if !is_asked && !has_venue && hall.view().table.is_some_and(|table| table.online() > 1) {
            app.show_table();
        }
        app.reload(hall).await;
        let client = hall.view();
        // The lobby has it too, until somebody talks.
        let is_free = client.game.is_none() && client.offers.is_empty();
        if let Some(advice) =
            client.key_advice.filter(|&advice| advice != KeyAdvice::NewAccount && is_free)
        {
            app.tell(advice.sentence(text!(link_in_settings)));
        }
        Ok(app)
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.is_leaving
    }

    pub(crate) fn look(&self, client: &ClientView<'_>) -> Look {
        let settings = client.me.settings;
        // A link that drops leaves the mouse on, so by default only a board is worth it.
        let base = &self.screens[self.base()];
        let is_at_board = base.is_a::<AnalysisScreen>()
            || (client.game.is_some_and(|game| game.seat.is_some()) && base.is_a::<GameScreen>());
        // Text to be read or copied needs the terminal's own selection.
        let wants_mouse = !self.top().takes_text()
            && match settings.mouse() {
                Mouse::AtBoard => is_at_board,
                Mouse::Everywhere => true,
                Mouse::Off => false,
            };
        let theme = Theme::new(settings, client.language, self.capabilities);
        Look { charset: theme.charset, wants_mouse, palette: theme.styles() }
    }

    pub(crate) fn take_bell(&mut self, client: &ClientView<'_>) -> bool {
        std::mem::take(&mut self.rings) && client.me.settings.rings_bell()
    }

    pub(crate) fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    pub(super) fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn top_mut(&mut self) -> &mut dyn Screen {
        let last = self.screens.len() - 1;
        &mut *self.screens[last]
    }

    /// The place of the topmost screen that is no overlay.
    fn base(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    pub(super) fn base_mut(&mut self) -> &mut dyn Screen {
        let base = self.base();
        &mut *self.screens[base]
    }

    pub(crate) fn next_change(&self, client: &ClientView<'_>) -> Option<Duration> {
        let page_turn = self.announcement.as_ref().map(Announcement::next_change);
        self.screens[self.base()]
            .next_change(client)
            .into_iter()
            .chain(page_turn)
            .min()
            .filter(|_| !self.is_cramped)
    }

    fn note(&mut self, change: SmallChange) {
        self.changed = match self.changed {
            Changed::Nothing => Changed::Only(change),
            same if same == Changed::Only(change) => same,
            _ => Changed::Anything,
        };
    }

    /// Makes the next frame a whole one.
    pub(super) fn redraw(&mut self) {
        self.changed = Changed::Anything;
    }

    /// The time that [`Self::next_change`] gave has passed.
    pub(crate) fn tick(&mut self) {
        self.note(SmallChange::Time);
    }

    /// The bytes that bring a display up to date.
    pub(crate) fn frame(&mut self, display: &mut Display, client: &ClientView<'_>) -> Vec<u8> {
        self.patch(display, client)
            .unwrap_or_else(|| display.frame(self.look(client), |frame| self.draw(frame, client)))
    }

    /// `None` if a whole frame is needed.
    pub(crate) fn patch(
        &mut self,
        display: &mut Display,
        client: &ClientView<'_>,
    ) -> Option<Vec<u8>> {
        let Changed::Only(change) = std::mem::replace(&mut self.changed, Changed::Nothing) else {
            return None;
        };
        let screen = self.screens.last_mut().filter(|_| self.is_plain)?;
        display.patch(screen.rows_to_patch(change)?, |frame| {
            let mut canvas = Canvas::new(
                frame,
                self.capabilities,
                client,
                &mut self.click_targets,
                &mut self.paging,
            );
            screen.patch(&mut canvas, change, client)
        })
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame, client: &ClientView<'_>) {
        let (base, top) = (self.base(), self.screens.len() - 1);
        (self.changed, self.is_plain) = (Changed::Nothing, false);
        self.click_targets.clear();
        self.paging.begin_frame();
        let next_page = self.top().page_key();
        let mut canvas = Canvas::new(
            frame,
            self.capabilities,
            client,
            &mut self.click_targets,
            &mut self.paging,
        );
        let body = chrome::body(&mut canvas);
        self.is_cramped = body.is_none();
        let Some(body) = body else { return };
        chrome::header(
            &mut canvas,
            &self.screens[base].title(client),
            &self.screens[base].subtitle(client),
            client.unread.len(),
        );
        self.announcement.take_if(|announcement| !announcement.draw(&mut canvas));
        if client.is_storage_down {
            chrome::alarm(&mut canvas, STORAGE_DOWN);
        }
        let mut toast = self.toast.as_ref();
        if top > base {
            self.screens[base].draw(&mut canvas, body, client, &mut None);
            canvas.click_targets.clear();
        }
        self.screens[top].draw(&mut canvas, body, client, &mut toast);
        if canvas.paging.is_past_end() {
            canvas.paint(canvas.area(), Ground::Page);
            self.paging = Paging::default();
            return self.draw(frame, client);
        }
        let next_page = (top == base && canvas.paging.can_turn()).then_some(next_page);
        let mut bindings = self.screens[top].bindings(client);
        let takes_commands = top == base && !self.screens[top].takes_text();
        if top == base {
            bindings.insert(bindings.len().saturating_sub(1), bind("?", text!(key_help)));
        }
        chrome::footer(&mut canvas, &bindings, next_page.as_ref());
        let question = chrome::question(client);
        self.is_plain = top == base
            && self.toast.is_none()
            && question.is_none()
            && self.announcement.is_none()
            && canvas.paging.is_on_first_page();
        chrome::news_line(&mut canvas, toast, question, takes_commands);
    }

    /// The key that turns the page, if the last frame had another.
    pub(crate) fn page_key(&self) -> Option<Key> {
        self.top().page_key().key().filter(|_| self.paging.can_turn() && !self.top().is_overlay())
    }

    pub(crate) async fn handle(&mut self, event: Event, hall: &mut dyn Connection) {
        match event {
            Event::Key(key) if direction(key).is_some() => self.note(SmallChange::Cursor),
            _ => self.redraw(),
        }
        let is_ignored = self.ignores_keys_until.is_some_and(|until| Instant::now() < until);
        self.capabilities.has_narrow_lines |= event == Event::NarrowLines;
        if self.is_leaving
            || event == Event::NarrowLines
            || (is_ignored && event != Event::Key(Key::Ctrl('c')))
        {
            return;
        }
        let client = &hall.view();
        if let Event::Drag { x, y } = event {
            return self.top_mut().on_drag(x, y, client);
        }
        self.toast = None;
        let effect = match event {
            Event::Key(key) => self.on_key(key, client),
            Event::NarrowLines | Event::Drag { .. } => None,
            Event::Wheel(_) if self.top().is_a::<GameScreen>() => None,
            Event::Wheel(direction) => self.on_key(Key::Arrow(direction), client),
            Event::Paste(text) => self.top_mut().on_paste(&text, client),
            Event::Click { button, x, y } => {
                match self.click_targets.iter().rev().find(|(area, _)| area.contains((x, y).into()))
                {
                    Some(&(_, ClickTarget::Key(key))) if button == Button::Left => {
                        self.on_key(key, client)
                    }
                    Some(&(_, ClickTarget::Item(item))) if button == Button::Left => {
                        self.top_mut().on_item(item, client)
                    }
                    _ => self.top_mut().on_click(button, x, y, client),
                }
            }
        };
        if let Some(effect) = effect {
            self.perform(effect, hall).await;
            self.catch_up(hall).await;
        }
        self.follow_up(hall).await;
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let (is_overlay, takes_text) = (self.top().is_overlay(), self.top().takes_text());
        let key = if takes_text { key } else { key.as_command() };
        if self.page_key() == Some(key) {
            self.paging.turn();
            return None;
        }
        self.paging = Paging::default();
        let question = || chrome::question(client).filter(|_| !is_overlay && !takes_text);
        match key {
            Key::Ctrl('c') => Some(Effect::Quit),
            Key::Char('?') if !is_overlay => {
                let help = Help::new(self.top().about(client), self.top().bindings(client));
                self.screens.push(Box::new(help));
                None
            }
            Key::Char('y') if question().is_some() => question()?.yes.map(|(_, effect)| effect),
            Key::Char('n') if question().is_some() => Some(question()?.no.1),
            key => self.top_mut().on_key(key, client),
        }
    }

    pub(super) async fn follow_up(&mut self, hall: &mut dyn Connection) {
        if let Some(effect) = self.base_mut().follow_up(&hall.view())
            && let Err(error) = self.apply(effect, hall).await
        {
            self.show_error(&error);
        }
    }

    pub(super) fn show_error(&mut self, error: &Error) {
        self.redraw();
        self.rings |= error.is_bump();
        self.toast = Some(Toast { text: error.to_text(), ink: Ink::ERROR });
    }

    pub(super) fn tell(&mut self, text: Text) {
        self.toast = Some(Toast { text, ink: Ink::Bold(Hue::Amber) });
    }

    pub(super) fn show_dialog(&mut self, dialog: Dialog) {
        self.screens.push(Box::new(DialogScreen::new(dialog)));
    }
}

#[cfg(test)]
impl App {
    /// Takes back a request to leave, and listens again at once.
    pub(crate) fn stay(&mut self) {
        (self.is_leaving, self.ignores_keys_until) = (false, None);
    }

    pub(crate) fn has_job(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn hides_words(&self) -> bool {
        self.paging.has_more() && !self.paging.can_turn()
    }
}
