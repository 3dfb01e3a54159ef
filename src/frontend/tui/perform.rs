//! Carrying out what the screens ask for.

use super::App;
use super::effect::{Dialog, Effect, Purpose};
use super::screens::{
    AnalysisScreen, GameScreen, LessonScreen, List, LobbyScreen, ReplayScreen, SetUp, TableScreen,
    TournamentScreen, friends, pages,
};
use crate::api::{
    Ability, AccountCommand, AdviceCommand, ClientView, CodePurpose, Command, Connection, Error,
    FriendCommand, GatheringId, ListCommand, Notice, OfferCommand, OfferView, OpenCommand, Reply,
    StudyCommand, TableCommand, TournamentCommand, Update, without_terminal,
};
use crate::game::inarow::Question;
use crate::text::{Text, ToText, sentences, text};

/// Profiles lead to games and leaderboards to profiles, but never deeper than this.
const MAX_SCREENS: usize = 8;

impl App {
    /// Carries out an effect of the top screen. A dialog closes, unless its text was refused.
    pub(super) async fn perform(&mut self, effect: Effect, hall: &mut dyn Connection) {
        let dialog = self.screens.pop_if(|screen| screen.is_overlay());
        let needs_reload = !matches!(
            effect,
            Effect::Run(Command::Act(_))
                | Effect::Dialog(_)
                | Effect::PlayerMenu { .. }
                | Effect::Dismiss
                | Effect::Show(_)
        );
        if let Err(error) = self.apply(effect, hall).await {
            self.show_error(&error);
            self.screens.extend(dialog.filter(|dialog| dialog.takes_text()));
        }
        if needs_reload {
            self.reload(hall).await;
        }
    }

    pub(super) async fn apply(
        &mut self,
        effect: Effect,
        hall: &mut dyn Connection,
    ) -> Result<(), Error> {
        match effect {
            Effect::Quit => self.is_leaving = true,
            Effect::Dismiss => {}
            Effect::Refuse(refusal) => return Err(refusal.into()),
            Effect::Back => {
                self.job = None;
                if self.screens.len() > 1
                    && self.screens.pop().is_some_and(|screen| screen.is_a::<GameScreen>())
                {
                    hall.run(Command::Leave).await?;
                }
            }
            Effect::Dialog(dialog) => self.show_dialog(dialog),
            Effect::PlayerMenu { name, in_match, can_be_removed } => {
                let mut lists = Vec::new();
                // The menu opens even while the store is down.
                lists.extend(
                    hall.ask(FriendCommand::List { is_live: true }).await.unwrap_or_default(),
                );
                lists.extend(hall.ask(AccountCommand::Blocked).await.unwrap_or_default());
                self.show_dialog(friends::menu_of(&name, in_match, can_be_removed, &lists));
            }
            Effect::Show(page) => {
                let list = pages::load(page, hall).await?;
                match self.base_mut().as_a::<List>().filter(|shown| shown.is_same_kind(&list)) {
                    Some(shown) => *shown = list,
                    None => {
                        self.screens.truncate(MAX_SCREENS);
                        self.screens.push(Box::new(list));
                    }
                }
            }
            Effect::SetUp { game, purpose } => {
                let remembered =
                    SetUp::key(game, &purpose).and_then(|key| self.set_ups.get(&key)).cloned();
                let is_own = purpose == Purpose::Own;
                let mut set_up = remembered.unwrap_or_else(|| SetUp::new(game, purpose));
                if is_own
                    && let Ok(Some(Update::Games { games })) =
                        hall.ask(ListCommand::Games).await.map(|mut updates| updates.pop())
                {
                    set_up.offer_to_continue(games);
                }
                self.screens.push(Box::new(set_up));
            }
            Effect::Table => self.show_table(),
            Effect::Tournament(id) => _ = self.show_tournament(id),
            Effect::Replay => self
                .screens
                .extend(ReplayScreen::new(&hall.view()).map(|screen| Box::new(screen) as _)),
            Effect::Run(Command::Advice(AdviceCommand::Hint)) => self.ask_for_hint(hall).await?,
            Effect::Run(command) => self.run(command, hall).await?,
        }
        Ok(())
    }

    async fn run(&mut self, command: Command, hall: &mut dyn Connection) -> Result<(), Error> {
        let ends_set_up = matches!(
            command,
            Command::Open(OpenCommand::Play(_))
                | Command::Offer(
                    OfferCommand::Challenge { .. }
                        | OfferCommand::Seek(_)
                        | OfferCommand::Invite(_)
                )
                | Command::Table(TableCommand::Set { .. })
                | Command::Tournament(TournamentCommand::New(_))
        );
        let starts_again = matches!(
            command,
            Command::Open(OpenCommand::Play(_) | OpenCommand::Ghost(_)) | Command::Rematch
        );
        let running = match &command {
            Command::Advice(AdviceCommand::Solve(Some(solver))) => hall
                .view()
                .game
                .map(|game| text!(running_solver, solver = game.game.info().solver_name(solver))),
            _ => None,
        };
        let question =
            if let Command::Analyse(question) = &command { Some(question.clone()) } else { None };
        let reply = hall.run(command).await?;
        if let Some(question) = question {
            self.show_analysis(*question);
        }
        if ends_set_up {
            self.leave_set_up();
        }
        match reply {
            Reply::Later(job) => self.job = Some(job),
            Reply::Now(updates) => {
                updates.into_iter().for_each(|update| self.show_reply(update, &hall.view()))
            }
        }
        if let Some(text) = running {
            self.tell(text);
        }
        if starts_again {
            self.abandon_last(hall).await;
        }
        Ok(())
    }

    /// A new board of the same game takes the place of the one that was left.
    async fn abandon_last(&mut self, hall: &mut dyn Connection) {
        let new = hall
            .view()
            .game
            .filter(|game| game.can(Ability::Restart))
            .map(|game| game.game.info().name);
        if let Some((id, _)) = self.last_solo.filter(|&(_, name)| Some(name) == new) {
            // It may be over already.
            _ = hall.run(Command::Abandon(id)).await;
        }
    }

    /// Most replies need nothing here, since the screens draw the client's view.
    pub(super) fn show_reply(&mut self, update: Update, client: &ClientView<'_>) {
        match update {
            Update::Notice { message: linked @ Notice::Linked { .. } } => {
                self.show_notice(text!(key_linked), linked.to_text(), String::new())
            }
            Update::Notice { message } => self.tell(message.to_text()),
            Update::Lesson(lesson) => {
                self.screens.truncate(MAX_SCREENS);
                self.screens.extend(LessonScreen::new(lesson).map(|screen| Box::new(screen) as _));
            }
            Update::Table(_) => self.show_table(),
            Update::LeftTable { message, .. } => self.leave_table(message),
            Update::Tournament(view) => {
                if let Some(screen) = self.show_tournament(view.id()) {
                    screen.update(view);
                }
            }
            Update::Csv { tournament, text } => {
                self.copied = Some(text);
                let command = without_terminal(client.connect_command.unwrap_or_default());
                self.show_notice(
                    text!(export_csv),
                    text!(csv_copied),
                    format!("{command} tournament csv {tournament} > standings.csv"),
                );
            }
            Update::Record { r#match: id, text, .. } => {
                self.copied = Some(text);
                let save = |command: &str| {
                    format!("{} export {id} sgf > game.sgf", without_terminal(command))
                };
                let command = client.connect_command.map(save);
                let text =
                    if command.is_some() { text!(record_copied) } else { text!(share_copied) };
                self.show_notice(text!(export_record), text, command.unwrap_or_default());
            }
            Update::Share { text } => {
                let text = text.in_language(client.language).into_owned();
                self.copied = Some(text.clone());
                self.show_notice(text!(share_title), text!(share_copied), text);
            }
            Update::Code { purpose: CodePurpose::Link, code } => {
                let browser = client.public_url.map(|url| text!(link_in_browser, url));
                let text = sentences([Some(text!(link_instructions)), browser]);
                let command = format!("{} link {code}", client.connect_command.unwrap_or_default());
                self.show_notice(text!(link_another_key), text, command);
            }
            Update::Code { code, .. } => {
                let text = text!(recovery_instructions);
                self.show_notice(text!(recovery_code), text, code.to_string());
            }
            _ => {}
        }
    }

    /// Asking again for the same board must not start the search afresh.
    async fn ask_for_hint(&mut self, hall: &mut dyn Connection) -> Result<(), Error> {
        let game = hall.view().current()?.clone();
        let board = Some((game.id, game.revision));
        if (std::mem::replace(&mut self.hinted, board) != board || self.job.is_none())
            && let Reply::Later(job) = hall.run(AdviceCommand::Hint.into()).await?
        {
            self.job = Some(job);
        }
        // A puzzle's hint comes at once, and a message before it would only flicker.
        if game.has_sides() {
            self.tell(text!(looking_for_hint));
        }
        Ok(())
    }

    /// Keeps the choices for next time. While an offer waits, the lobby is the place to be.
    fn leave_set_up(&mut self) {
        if let Some(set_up) = self.base_mut().as_a::<SetUp>().cloned() {
            self.screens.pop();
            self.set_ups.extend(set_up.worth_remembering());
        }
    }

    /// Its answer is on its way.
    pub(super) fn show_analysis(&mut self, question: Question) {
        match self.base_mut().as_a::<AnalysisScreen>() {
            Some(screen) => screen.show(question),
            None => self
                .screens
                .extend(AnalysisScreen::new(question).map(|screen| Box::new(screen) as _)),
        }
    }

    /// Under the game, if one is open.
    pub(super) fn show_table(&mut self) {
        if !self.screens.iter().any(|screen| screen.is_a::<TableScreen>()) {
            self.screens
                .retain(|screen| screen.is_a::<LobbyScreen>() || screen.is_a::<GameScreen>());
            self.screens.insert(1, Box::new(TableScreen::default()));
        }
    }

    pub(super) fn leave_table(&mut self, message: Text) {
        self.screens.retain(|screen| !screen.is_a::<TableScreen>());
        self.tell(message);
    }

    pub(super) fn show_tournament(&mut self, id: GatheringId) -> Option<&mut TournamentScreen> {
        if self.base_mut().as_a::<TournamentScreen>().is_none_or(|screen| screen.id != id) {
            self.screens.truncate(MAX_SCREENS);
            let game = self.screens.iter().position(|screen| screen.is_a::<GameScreen>());
            self.screens
                .insert(game.unwrap_or(self.screens.len()), Box::new(TournamentScreen::new(id)));
        }
        self.base_mut().as_a()
    }

    fn show_notice(&mut self, title: Text, text: Text, copy: String) {
        self.show_dialog(Dialog::Notice { title, text, copy });
    }

    pub(super) fn show_invitation(&mut self, offer: &OfferView, client: &ClientView<'_>) {
        if let Some(code) =
            offer.code.as_ref().filter(|_| offer.is_host && !client.is_playing_people())
        {
            let text = text!(invitation_instructions, proposal = offer.proposal());
            self.screens.pop_if(|screen| screen.is_overlay());
            self.show_dialog(Dialog::invitation(text!(invite_a_friend), text, code, client));
        }
    }

    /// Reads again what changes by itself.
    pub(super) async fn refresh(&mut self, hall: &mut dyn Connection) {
        if self.base_mut().as_a::<List>().is_none_or(|list| list.is_live()) {
            self.load(hall).await;
        }
    }

    /// Reads again whatever the screen lists.
    pub(super) async fn reload(&mut self, hall: &mut dyn Connection) {
        // Only the player's own doings change these, so others' comings and goings cost no query.
        if let Some(lobby) = self.base_mut().as_a::<LobbyScreen>() {
            let commands: [Command; 2] = [ListCommand::Daily.into(), StudyCommand::Ladder.into()];
            for command in commands {
                hall.ask(command)
                    .await
                    .into_iter()
                    .flatten()
                    .for_each(|update| lobby.take_in(update));
            }
        }
        self.load(hall).await;
    }

    async fn load(&mut self, hall: &mut dyn Connection) {
        if let Some(lobby) = self.base_mut().as_a::<LobbyScreen>() {
            if let Ok(Some(Update::Lobby(fresh))) =
                hall.ask(Command::Lobby).await.map(|mut updates| updates.pop())
            {
                lobby.update(fresh, &hall.view());
            }
        } else if self.base_mut().is_a::<TableScreen>() {
            _ = hall.run(TableCommand::Look.into()).await;
        } else if let Some(screen) = self.base_mut().as_a::<TournamentScreen>() {
            if let Ok(Some(Update::Tournament(view))) =
                hall.ask(screen.command()).await.map(|mut updates| updates.pop())
            {
                screen.update(view);
            }
        } else if let Some(list) = self.base_mut().as_a::<List>() {
            // If the store is down, the rows that are on show will do.
            if let Ok(fresh) = pages::load(list.page().clone(), hall).await {
                list.replace_rows(fresh);
            }
        }
    }
}
