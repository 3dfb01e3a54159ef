//! Carrying out what the screens ask for.

use super::App;
use super::screen::{Advice, Dialog, Effect};
use super::screens::{GameScreen, List, LobbyScreen, ReplayScreen, SetUp, pages};
use crate::hall::{Client, Error, Job};
use crate::matches::{Access, Match};
use crate::text::split_word;

/// Profiles lead to games and leaderboards to profiles, but never deeper than this.
const MAX_SCREENS: usize = 8;

/// Whether a command that begins with this word opens the full screen on a terminal.
pub(crate) fn starts_with(word: &str) -> bool {
    ["play", "resume", "watch", "join", "challenge", "accept", "seek", "quick", "invite"]
        .contains(&word)
}

fn advice<T: 'static>(job: Job<T>, wrap: fn(T) -> Advice) -> Option<Job<Advice>> {
    Some(Box::pin(async move { job.await.map(wrap) }))
}

impl App {
    pub(super) async fn run_command(
        &mut self,
        command: &str,
        client: &mut Client,
    ) -> Result<(), Error> {
        let (word, rest) = split_word(command);
        match word.as_str() {
            "play" => client.play(rest).await,
            "resume" => {
                // A guest's code is worth giving even with no game left to open.
                let before = client.me().id;
                client
                    .resume(rest)
                    .await
                    .or_else(|error| if client.me().id == before { Err(error) } else { Ok(()) })
            }
            "watch" => client.watch(rest).await,
            "join" => client.join(rest).await,
            "accept" => client.answer(rest, true).await,
            "seek" => client.seek(rest).await,
            "quick" => client.quick_match(rest).await,
            "invite" => client.invite(rest).await,
            _ => client.challenge(&split_word(rest).0, split_word(rest).1).await,
        }
    }

    /// Carries out an effect of the top screen. A dialog closes, unless its text was refused.
    pub(super) async fn perform(&mut self, effect: Effect, client: &mut Client) {
        let dialog = self.screens.pop_if(|screen| screen.is_overlay());
        let needs_reload = !matches!(
            effect,
            Effect::Act(_) | Effect::Dialog(_) | Effect::Dismiss | Effect::Show(_)
        );
        if let Err(error) = self.apply(effect, client).await {
            self.complain(&error);
            self.screens.extend(dialog.filter(|dialog| dialog.takes_text()));
        }
        if needs_reload {
            self.reload(client).await;
        }
    }

    pub(super) async fn apply(&mut self, effect: Effect, client: &mut Client) -> Result<(), Error> {
        match effect {
            Effect::Quit => self.is_leaving = true,
            Effect::Dismiss => {}
            Effect::Refuse(refusal) => return Err(refusal.into()),
            Effect::Back => self.go_back(client),
            Effect::Dialog(dialog) => self.show_dialog(dialog),
            Effect::Show(page) => {
                let list = pages::load(page, client).await?;
                match self.base_mut().as_a::<List>().filter(|shown| shown.is_same_kind(&list)) {
                    Some(shown) => *shown = list,
                    None => {
                        self.screens.truncate(MAX_SCREENS);
                        self.screens.push(Box::new(list));
                    }
                }
            }
            Effect::SetUp { game, rival } => {
                let remembered =
                    self.set_ups.get(game.info().name).filter(|_| rival.is_none()).cloned();
                let unfinished = if rival.is_none() {
                    client.unfinished().await.unwrap_or_default()
                } else {
                    Vec::new()
                };
                let mut set_up = remembered.unwrap_or_else(|| SetUp::new(game, rival));
                set_up.offer_to_continue(unfinished);
                self.screens.push(Box::new(set_up));
            }
            Effect::Replay => {
                self.screens.extend(ReplayScreen::new(client).map(|screen| Box::new(screen) as _))
            }

            Effect::Play(words) => client.play(&words).await.map(|()| self.leave_set_up())?,
            Effect::Challenge { name, words } => {
                client.challenge(&name, &words).await.map(|()| self.leave_set_up())?
            }
            Effect::Seek(words) => client.seek(&words).await.map(|()| self.leave_set_up())?,
            Effect::Invite(words) => client.invite(&words).await.map(|()| self.leave_set_up())?,
            Effect::QuickMatch(game) => client.quick_match(game).await?,
            Effect::Open(id) => client.open_match(id).await?,
            Effect::Join(id) => client.join(&id.to_string()).await?,
            Effect::Redeem(code) => {
                if let Some(linked) = client.redeem(code.trim()).await? {
                    self.show_notice("Key linked", linked.sentence(), String::new());
                }
            }
            Effect::Answer { offer, accepts } => client.answer_offer(offer, accepts).await?,
            Effect::StartRace(id) => client.start_race(id).await?,
            Effect::StartDraft => client.start().await?,
            Effect::Rematch => client.rematch().await?,
            Effect::Act(action) => client.act(&action).await?,

            Effect::Hint => self.ask_for_hint(client)?,
            Effect::Odds => self.job = advice(client.odds()?, Advice::Odds),
            Effect::Review(seat) => self.job = advice(client.review(seat)?, Advice::Review),
            Effect::Solve(solver) => {
                self.job = advice(client.record_solver(&solver)?, Advice::Recording);
                self.tell(format!("Running {solver}…"));
            }

            Effect::Say(text) => client.say(&text)?,
            Effect::Block { name, is_blocked } => {
                let name = client.set_block(&name, is_blocked).await?;
                self.tell(format!(
                    "You have {} {name}.",
                    if is_blocked { "blocked" } else { "unblocked" }
                ));
            }
            Effect::Rename(name) => client.rename(&name).await?,
            Effect::Set { name, value } => client.set(name, value).await?,
            Effect::LinkCode => {
                let command = format!(
                    "{} link {}",
                    client.connect_command().unwrap_or_default(),
                    client.link_code().await?
                );
                self.show_notice(
                    "Link another key",
                    "Run this where the other key is. It works once, within ten minutes.",
                    command,
                );
            }
            Effect::RecoveryCode => {
                let text = "Keep this safe. If you lose your key, connect with a new one and enter it. It works once, and replaces any earlier code.";
                self.show_notice("Recovery code", text, client.recovery_code().await?);
            }
            Effect::Unlink(key) => client.unlink(&key).await?,
            Effect::DeleteAccount(name) => client.delete_account(&name).await?,
        }
        Ok(())
    }

    /// Asking again for the same board must not start the search afresh.
    fn ask_for_hint(&mut self, client: &Client) -> Result<(), Error> {
        let game = client.current()?;
        let board = Some((game.id, game.revision));
        if std::mem::replace(&mut self.hinted, board) != board || self.job.is_none() {
            self.job = advice(client.hint()?, Advice::Hint);
        }
        // A puzzle's hint comes at once, and a word before it would only flicker.
        if game.is_duel() {
            self.tell("Looking for a hint…".into());
        }
        Ok(())
    }

    fn go_back(&mut self, client: &mut Client) {
        if self.screens.len() > 1
            && self.screens.pop().is_some_and(|screen| screen.is_a::<GameScreen>())
        {
            client.close();
        }
        self.job = None;
    }

    /// Keeps the choices for next time. While an offer waits, the lobby is the place to be.
    fn leave_set_up(&mut self) {
        if let Some(set_up) = self.base_mut().as_a::<SetUp>().cloned() {
            self.screens.pop();
            self.set_ups.extend(set_up.worth_remembering());
        }
    }

    fn show_notice(&mut self, title: &str, text: impl Into<String>, copy: String) {
        self.show_dialog(Dialog::Notice { title: title.into(), text: text.into(), copy });
    }

    pub(super) fn announce_invitation(&mut self, game: &Match, client: &Client) {
        if let Some(Access::Code(code)) = game
            .terms()
            .map(|terms| &terms.access)
            .filter(|_| game.host == Some(client.me().id) && !client.is_playing_people())
        {
            let text = format!(
                "Send your friend this command. It opens {} with you, and needs no sign-up.",
                game.proposal()
            );
            self.screens.pop_if(|screen| screen.is_overlay());
            self.show_notice(
                "Invite a friend",
                text,
                format!("{} join {code}", client.connect_command().unwrap_or_default()),
            );
        }
    }

    /// Reads again what changes by itself.
    pub(super) async fn refresh(&mut self, client: &mut Client) {
        if self.base_mut().as_a::<List>().is_none_or(|list| list.is_live()) {
            self.reload(client).await;
        }
    }

    /// Reads again whatever the screen lists.
    pub(super) async fn reload(&mut self, client: &mut Client) {
        if let Some(lobby) = self.base_mut().as_a::<LobbyScreen>() {
            lobby.update(client.lobby().await, client);
        } else if let Some(list) = self.base_mut().as_a::<List>() {
            // If the store is away, the rows that are on show will do.
            if let Ok(fresh) = pages::load(list.page().clone(), client).await {
                list.replace_rows(fresh);
            }
        }
    }
}
