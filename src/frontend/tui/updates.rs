//! Taking in what the hall has to tell, and the solvers' answers.

use std::time::{Duration, Instant};

use super::App;
use super::announcement::Announcement;
use super::screen::Screen;
use super::screens::{GameScreen, List, LobbyScreen, SolverScreen, TableScreen, TournamentScreen};
use crate::api::{Ability, ClientView, Connection, Error, MatchView, Room, Update, Venue};
use crate::text::{ToText, text};

/// Keys still on their way to one game must not land in another that has just opened over it.
const SWITCH_GUARD: Duration = Duration::from_millis(400);

/// A tournament's next game comes unasked, while the player may be about to leave the last.
const PAIRING_GUARD: Duration = Duration::from_millis(1500);

impl App {
    /// Takes in all that has happened since the last call.
    pub(crate) async fn catch_up(&mut self, hall: &mut dyn Connection) {
        self.redraw();
        let (before, mut is_stale) = (hall.view().game.cloned(), false);
        let updates = hall.updates().await;
        let client = hall.view();
        for update in updates {
            match update {
                Update::Challenge(_) => (self.toast, self.rings) = (None, true),
                Update::Waiting { offer, is_new: true } => {
                    self.toast = None;
                    if offer.is_slow() {
                        self.tell(text!(slow_offer_made, offer = offer.sentence()));
                        is_stale = true;
                    }
                    self.show_invitation(&offer, &client);
                }
                Update::Closed { message, .. } => self.tell(message),
                Update::SlowGame { message, .. } if !client.is_playing_people() => {
                    self.tell(message)
                }
                Update::Notice { message } => self.tell(message.to_text()),
                Update::Opened { is_host } => {
                    let was_busy = self.screens.iter_mut().any(|screen| {
                        screen.as_a::<GameScreen>().is_some_and(|screen| screen.is_in_play())
                    });
                    self.ignores_keys_until =
                        (was_busy && is_host).then(|| Instant::now() + SWITCH_GUARD);
                    (self.toast, self.rings) = (None, is_host);
                    let is_paired = client
                        .game
                        .is_some_and(|game| matches!(game.venue, Some(Venue::Tournament { .. })));
                    if let Some(last) = before
                        .as_ref()
                        .filter(|last| is_paired && last.is_over() && last.seat.is_some())
                    {
                        self.ignores_keys_until = Some(Instant::now() + PAIRING_GUARD);
                        self.tell(text!(next_game_is_here, last = last.situation()));
                    }
                }
                Update::Started { opponents, .. } => {
                    self.tell(text!(started_see_lobby, opponents));
                }
                Update::State(game) => {
                    if let Some(before) = before.as_ref().filter(|before| before.id == game.id) {
                        self.note_change(&game, before);
                    }
                }
                Update::LeftTable { message, .. } => self.leave_table(message),
                Update::Tournament(view) if client.game.is_none_or(|game| game.is_over()) => self
                    .tell(text!(
                        labelled,
                        label = view.listed.title(),
                        value = view.status(client.now)
                    )),
                Update::Announcement { text } => self.announcement = Some(Announcement::new(&text)),
                Update::Stale | Update::Chat { room: Room::Lobby, .. } => is_stale = true,
                Update::Storage { available: true, .. } => self.toast = None,
                _ => {}
            }
        }
        let was_at_board = self.screens.iter().any(|screen| screen.is_a::<GameScreen>());
        self.follow_open_match(&client);
        if was_at_board && client.game.is_none() {
            self.reload(hall).await;
        } else if is_stale {
            self.refresh(hall).await;
        }
        self.follow_up(hall).await;
    }

    fn note_change(&mut self, game: &MatchView, before: &MatchView) {
        // What a rival does on a board of their own makes no earlier message stale.
        if game.is_over() || (game.revision != before.revision && !game.is_race()) {
            self.toast = None;
        }
        if let Some(answer) = game.answer_since(before) {
            self.tell(answer);
        }
    }

    /// Puts up the screen of the open match, if it is not up yet.
    fn follow_open_match(&mut self, client: &ClientView<'_>) {
        let shown = self
            .screens
            .iter_mut()
            .enumerate()
            .find_map(|(place, screen)| Some((place, screen.as_a::<GameScreen>()?.id())));
        if shown.map(|(_, id)| id) == client.game.map(|game| game.id) {
            return;
        }
        if let Some(game) = client.game {
            self.last_solo = game.can(Ability::Restart).then_some((game.id, game.game.info().name));
        }
        // A daily, a problem, or a game that is only looked at, leads back to the list that it was found in.
        let is_looked_at = client.game.is_none_or(|game| {
            game.seat.is_none()
                || game.is_over()
                || game.conditions.day.is_some()
                || game.problem.is_some()
        });
        let is_gathering =
            |screen: &dyn Screen| screen.is_a::<TableScreen>() || screen.is_a::<TournamentScreen>();
        let is_kept =
            |screen: &dyn Screen| is_looked_at && (screen.is_a::<List>() || is_gathering(screen));
        let lists = self.screens.iter().skip(1).take_while(|screen| is_kept(&***screen)).count();
        self.screens.truncate(1 + lists);
        // A table's or a tournament's game leads back there.
        match client.game.and_then(|game| Some((game.venue?, game.seat))) {
            Some((Venue::Table(_), _)) if client.table_of_game().is_some() => self.show_table(),
            Some((Venue::Tournament { id, .. }, Some(_)))
                if client.game.is_some_and(|game| !game.is_slow()) =>
            {
                _ = self.show_tournament(id)
            }
            _ => {}
        }
        self.job = None;
        self.screens[0].as_a::<LobbyScreen>().into_iter().for_each(LobbyScreen::forget);
        self.screens
            .extend(GameScreen::new(client).map(|screen| Box::new(screen) as Box<dyn Screen>));
    }

    /// Returns once the solver job is done. It can be dropped at any point.
    pub(crate) async fn finished_job(&mut self) -> Result<Update, Error> {
        let Some(job) = &mut self.job else { return std::future::pending().await };
        let advice = job.await;
        self.job = None;
        advice
    }

    pub(crate) async fn take_advice(
        &mut self,
        advice: Result<Update, Error>,
        hall: &mut dyn Connection,
    ) {
        self.toast = None;
        match advice {
            Ok(Update::Solving(recording)) => {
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
            Ok(advice) => self.base_mut().on_advice(advice, &hall.view()),
            Err(error) => self.show_error(&error),
        }
        self.catch_up(hall).await;
    }
}
