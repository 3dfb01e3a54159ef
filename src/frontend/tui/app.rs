//! A stack of screens, with the lobby at the bottom: routing events to it, and drawing it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use super::announcement::Announcement;
use super::canvas::{Canvas, ClickTarget};
use super::chrome;
use super::screen::{Advice, Effect, Screen, Toast, bind};
use super::screens::{DialogScreen, GameScreen, Help, List, LobbyScreen, SetUp, SolverScreen};
use super::theme::{Hue, Ink, Theme};
use crate::hall::{Client, Error, Job, News, STORAGE_AWAY};
use crate::matches::{Match, MatchId};
use crate::terminal::{Button, Capabilities, Event, Frame, Key, Look};

/// Keys still on their way to one game must not land in another that has just opened over it.
const SWITCH_GUARD: Duration = Duration::from_millis(400);

pub(crate) struct App {
    capabilities: Capabilities,
    pub(super) screens: Vec<Box<dyn Screen>>,
    click_targets: Vec<(Rect, ClickTarget)>,
    pub(super) toast: Option<Toast>,
    /// A connection has one at a time; a new one cancels the last.
    pub(super) job: Option<Job<Advice>>,
    /// The match and the revision that a hint was last asked for.
    pub(super) hinted: Option<(MatchId, u32)>,
    /// The options last chosen for each game.
    pub(super) set_ups: HashMap<&'static str, SetUp>,
    announcement: Option<Announcement>,
    pub(super) is_leaving: bool,
    pub(super) rings: bool,
    deaf_until: Option<Instant>,
}

impl App {
    /// Opens on what `command` asks for, on a match that is waiting for this player, or on the lobby.
    pub(crate) async fn start(
        client: &mut Client,
        capabilities: Capabilities,
        command: Option<&str>,
    ) -> Result<Self, Error> {
        let mut app = Self {
            capabilities,
            screens: vec![Box::new(LobbyScreen::default())],
            click_targets: Vec::new(),
            toast: None,
            job: None,
            hinted: None,
            set_ups: HashMap::new(),
            announcement: None,
            is_leaving: false,
            rings: false,
            deaf_until: None,
        };
        client.news().await;
        match command {
            Some(command) => app.run_command(command, client).await?,
            None => _ = client.return_to_match().await,
        }
        app.catch_up(client).await;
        app.reload(client).await;
        Ok(app)
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.is_leaving
    }

    pub(crate) fn look(&self, client: &Client) -> Look {
        let settings = client.me().settings;
        // Text to be read or copied needs the terminal's own selection.
        let wants_mouse = settings.mouse != Some(false) && !self.top().takes_text();
        let theme = Theme::new(settings, self.capabilities);
        Look { is_ascii: theme.is_ascii, wants_mouse, palette: theme.styles() }
    }

    pub(crate) fn take_bell(&mut self, client: &Client) -> bool {
        std::mem::take(&mut self.rings) && client.me().settings.rings_bell()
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

    pub(crate) fn next_change(&self, client: &Client) -> Option<Duration> {
        let page_turn = self.announcement.as_ref().map(Announcement::next_change);
        self.screens[self.base()].next_change(client).into_iter().chain(page_turn).min()
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame, client: &Client) {
        let (base, top) = (self.base(), self.screens.len() - 1);
        self.click_targets.clear();
        let mut canvas = Canvas {
            frame,
            theme: Theme::new(client.me().settings, self.capabilities),
            click_targets: &mut self.click_targets,
        };
        let Some(body) = chrome::body(&mut canvas) else { return };
        chrome::header(
            &mut canvas,
            &self.screens[base].title(client),
            &self.screens[base].subtitle(client),
        );
        self.announcement.take_if(|announcement| !announcement.draw(&mut canvas));
        if client.is_storage_away() {
            chrome::alarm(&mut canvas, STORAGE_AWAY);
        }
        let mut toast = self.toast.as_ref();
        if top > base {
            self.screens[base].draw(&mut canvas, body, client, &mut None);
            canvas.click_targets.clear();
        }
        self.screens[top].draw(&mut canvas, body, client, &mut toast);
        let mut bindings = self.screens[top].bindings(client);
        let takes_commands = top == base && !self.screens[top].takes_text();
        if top == base {
            bindings.insert(bindings.len().saturating_sub(1), bind("?", "help"));
        }
        chrome::news_line(&mut canvas, toast, chrome::question(client), takes_commands);
        chrome::footer(&mut canvas, bindings);
    }

    pub(crate) async fn handle(&mut self, event: Event, client: &mut Client) {
        let is_deaf = self.deaf_until.is_some_and(|until| Instant::now() < until);
        if self.is_leaving || (is_deaf && event != Event::Key(Key::Ctrl('c'))) {
            return;
        }
        self.toast = None;
        let effect = match event {
            Event::Key(key) => self.on_key(key, client),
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
            self.perform(effect, client).await;
            self.catch_up(client).await;
        }
        self.follow_up(client).await;
    }

    fn on_key(&mut self, key: Key, client: &Client) -> Option<Effect> {
        let (is_overlay, takes_text) = (self.top().is_overlay(), self.top().takes_text());
        let key = match key {
            Key::Char(letter) if !takes_text => Key::Char(letter.to_ascii_lowercase()),
            key => key,
        };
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

    async fn follow_up(&mut self, client: &mut Client) {
        if let Some(effect) = self.base_mut().follow_up(client)
            && let Err(error) = self.apply(effect, client).await
        {
            self.complain(&error);
        }
    }

    pub(super) fn complain(&mut self, error: &Error) {
        self.rings |= error.is_bump();
        self.toast = Some(Toast { text: error.to_string(), ink: Ink::ERROR });
    }

    pub(super) fn tell(&mut self, text: String) {
        self.toast = Some(Toast { text, ink: Ink::Bold(Hue::Amber) });
    }

    /// Takes in all that has happened since the last call.
    pub(crate) async fn catch_up(&mut self, client: &mut Client) {
        let mut is_stale = false;
        for news in client.news().await {
            match news {
                News::Offer { game, is_new } if is_new => {
                    self.toast = None;
                    self.rings |= game.seat_of(client.me().id).is_none();
                    self.announce_invitation(&game, client);
                }
                News::OfferGone(game) => self.tell(game.offer_fate(client.me().id)),
                News::Started { is_open: true, game } => {
                    let was_busy = self.screens.iter_mut().any(|screen| {
                        screen.as_a::<GameScreen>().is_some_and(|screen| screen.is_in_play())
                    });
                    let was_asked_for = game.host != Some(client.me().id);
                    self.deaf_until =
                        (was_busy && !was_asked_for).then(|| Instant::now() + SWITCH_GUARD);
                    (self.toast, self.rings) = (None, !was_asked_for);
                }
                News::Started { game, .. } => self.tell(format!(
                    "Your game with {} has started: see the lobby.",
                    game.others(client.me().id)
                )),
                News::Changed { before } => self.note_change(&before, client),
                News::Announcement(text) => self.announcement = Some(Announcement::new(&text)),
                News::Lobby | News::Account | News::Chat { is_lobby: true, .. } => is_stale = true,
                News::Storage => {
                    self.toast = self.toast.take().filter(|_| client.is_storage_away())
                }
                News::Offer { .. } | News::Chat { .. } => {}
            }
        }
        self.follow_open_match(client);
        if is_stale {
            self.refresh(client).await;
        }
        self.follow_up(client).await;
    }

    fn note_change(&mut self, before: &Match, client: &Client) {
        let Some(game) = client.game() else { return };
        // What a rival does on a board of their own makes no earlier message stale.
        if game.is_over() || (game.revision != before.revision && !game.is_race()) {
            self.toast = None;
        }
        if let Some(answer) = game.answer_since(before, client.seat()) {
            self.tell(answer);
        }
    }

    /// Puts up the screen of the open match, if it is not up yet.
    fn follow_open_match(&mut self, client: &Client) {
        let shown = self
            .screens
            .iter_mut()
            .enumerate()
            .find_map(|(place, screen)| Some((place, screen.as_a::<GameScreen>()?.id())));
        if shown.map(|(_, id)| id) == client.game().map(|game| game.id) {
            return;
        }
        // A daily, or a game that is only looked at, leads back to the list that it was found in.
        let is_looked_at = client.seat().is_none()
            || client
                .game()
                .is_some_and(|game| game.is_over() || game.header.origin.day().is_some());
        let lists = self
            .screens
            .iter()
            .skip(1)
            .take_while(|screen| is_looked_at && screen.is_a::<List>())
            .count();
        self.screens.truncate(1 + lists);
        self.job = None;
        self.screens
            .extend(GameScreen::new(client).map(|screen| Box::new(screen) as Box<dyn Screen>));
    }

    /// Returns once the solver job is done. It can be dropped at any point.
    pub(crate) async fn finished_job(&mut self) -> Result<Advice, Error> {
        let Some(job) = &mut self.job else { return std::future::pending().await };
        let advice = job.await;
        self.job = None;
        advice
    }

    pub(crate) async fn take_advice(&mut self, advice: Result<Advice, Error>, client: &mut Client) {
        self.toast = None;
        match advice {
            Ok(Advice::Recording(recording)) => {
                self.screens.truncate(
                    self.screens
                        .iter()
                        .position(|screen| screen.is_a::<GameScreen>())
                        .map_or(1, |game| game + 1),
                );
                self.screens.extend(
                    SolverScreen::new(recording).map(|screen| Box::new(screen) as Box<dyn Screen>),
                );
            }
            Ok(advice) => self.base_mut().on_advice(advice, client),
            Err(error) => self.complain(&error),
        }
        self.catch_up(client).await;
    }

    pub(super) fn show_dialog(&mut self, dialog: super::screen::Dialog) {
        self.screens.push(Box::new(DialogScreen::new(dialog)));
    }
}

#[cfg(test)]
impl App {
    /// Takes back a request to leave, and listens again at once.
    pub(crate) fn stay(&mut self) {
        (self.is_leaving, self.deaf_until) = (false, None);
    }
}
