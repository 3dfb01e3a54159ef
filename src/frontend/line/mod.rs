//! The line front end: text for people, JSON Lines for programs.

mod admin;
mod analysis;
mod arguments;
mod board;
mod club;
mod club_arguments;
mod columns;
mod grammar;
mod help;
mod interactive;
mod output;
mod playback;
mod reader;
mod state;
mod study;
mod text;

use std::sync::Arc;

pub(crate) use board::{draw as draw_board, ruled as draw_ruled};
pub(crate) use grammar::{FollowUp, follow_up};
pub(crate) use reader::{Reader, Typed};

use crate::api::{
    Ability, AccountCommand, AdviceCommand, ClientView, Command, Connection, Download, Error,
    FriendCommand, ListCommand, MatchView, Message, OpenCommand, Phase, Reply, Room, Setting,
    Update, moves_due,
};
use crate::game::refuse;
use crate::terminal::in_ascii;
use crate::text::{ToText, split_word, text};
use arguments::Request;
use interactive::Interactive;

/// What a command leaves the session to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Done,
    Refused,
    Quit,
}

/// Splits `#N COMMAND` into its tag and its command.
pub(crate) fn split_tag(line: &str) -> (Option<u32>, &str) {
    let (word, rest) = split_word(line);
    let tag = word.strip_prefix('#').and_then(|number| number.parse().ok());
    (tag, if tag.is_some() { rest } else { line })
}

/// Reads a line that the hall itself can run.
pub(crate) fn parse_command(line: &str, client: &ClientView<'_>) -> Result<Command, Error> {
    match grammar::parse(line, client)? {
        Request::Hall(command) => Ok(command),
        _ => refuse!(line_mode_only),
    }
}

#[derive(Default)]
pub(crate) struct Line {
    out: output::Output,
    state: state::StateReport,
    playback: playback::Playback,
    interactive: Option<Box<Interactive>>,
    /// The messages that came with the greeting, which a program may yet ask to have in JSON.
    first_messages: Vec<Message>,
    has_had_command: bool,
    is_downloading: bool,
}

impl Line {
    /// All that has been said since the last call.
    pub(crate) fn take_output(&mut self, client: &ClientView<'_>) -> String {
        let out = self.out.take();
        let is_ascii = client.me.settings.ascii == Some(true) && !client.language.is_east_asian();
        if is_ascii && !self.out.is_json { in_ascii(&out) } else { out }
    }

    pub(crate) fn notice(&mut self, text: impl ToText) {
        self.out.notice(text);
    }

    pub(crate) fn error(&mut self, error: &Error, client: &ClientView<'_>) {
        self.out.send(&Update::error(error), client);
        if error.is_bump() && client.me.settings.rings_bell() {
            self.out.ring();
        }
    }

    pub(crate) async fn greet(&mut self, hall: &mut dyn Connection) {
        let client = hall.view();
        self.out.follow(&client);
        self.notice(text!(welcome));
        client.motd.lines().for_each(|line| self.notice(line));
        self.out.send(&client.hello(), &client);
        if let Some(advice) = client.key_advice {
            self.notice(advice.sentence(text!(link_by_command)));
        }
        self.notice(text!(first_steps, games = crate::game::names()));
        if client.me.settings.language.is_none() && client.me.settings.ascii != Some(true) {
            let other = client.language.next();
            self.notice(text!(to_read_this_language, code = other.code()).in_language(other));
        }
        if let Some(game) = client.game.cloned() {
            self.show(hall, &game).await;
        }
        if let Ok(Some(Update::Games { games })) =
            hall.ask(ListCommand::Games).await.map(|mut updates| updates.pop())
            && let Some(due) = moves_due(&games)
        {
            self.notice(text!(how_to_resume_next, due));
        }
    }

    /// After a single command, a guest has seen no greeting, and so no code to come back with.
    pub(crate) fn give_guest_code(&mut self, client: &ClientView<'_>) {
        if client.code_worth_keeping().is_some()
            && (client.table.is_some() || client.game.is_some_and(|game| game.seat.is_some()))
        {
            self.out.send(&client.hello(), client);
        }
    }

    /// Whether the next command should wait, as it would be too early for a script to give it.
    pub(crate) fn should_wait(&self, client: &ClientView<'_>) -> bool {
        self.interactive.is_none()
            && client.game.is_some_and(|game| {
                game.seat.is_some()
                    && (game.is_computer_to_move() || game.phase == Phase::Countdown)
            })
    }

    pub(crate) async fn run(&mut self, hall: &mut dyn Connection, line: &str) -> Flow {
        let identity = hall.view().me.id;
        self.has_had_command = true;
        self.out.follow(&hall.view());
        self.run_line(hall, line).await.unwrap_or_else(|error| {
            let client = hall.view();
            // A guest's code may have worked, and found no game to open.
            if client.me.id != identity {
                self.out.send(&client.hello(), &client);
            }
            self.error(&error, &client);
            Flow::Refused
        })
    }

    async fn run_line(&mut self, hall: &mut dyn Connection, line: &str) -> Result<Flow, Error> {
        let mut request = grammar::parse(line, &hall.view())?;
        if let Request::Json(_) | Request::Interactive = request {
            self.out.is_json = true;
            hall.run(AccountCommand::DeclareBot.into()).await?;
        }
        if let Request::Json(Some(rest)) = &request {
            request = grammar::parse(rest, &hall.view())?;
        }
        let client = hall.view();
        match request {
            Request::Quit => return Ok(Flow::Quit),
            Request::Json(_) => self.repeat_in_json(hall).await?,
            Request::Interactive => {
                self.out.has_set_language = true;
                self.interactive.insert(Box::default()).send(&mut self.out, hall, Vec::new());
                self.repeat_in_json(hall).await?;
            }
            Request::Download => self.download(hall, AccountCommand::Download).await?,
            Request::Help(topic) => self.out.send(&help::help(&topic, &client)?, &client),
            Request::Step(how_many) => {
                self.playback.step(&mut self.out, client.current()?, how_many)?
            }
            Request::Replay { ply, seat } => {
                self.out.send(&self.playback.replay(client.current()?, ply, seat)?, &client);
            }
            Request::Hall(Command::Advice(AdviceCommand::Hint))
                if self.playback.continue_hint(&mut self.out, client.current()?) => {}
            Request::Hall(command) => self.run_command(hall, command).await?,
        }
        Ok(Flow::Done)
    }

    /// Whether [`Self::go_on_downloading`] must come before the next command.
    pub(crate) fn is_downloading(&self) -> bool {
        self.is_downloading
    }

    pub(crate) async fn go_on_downloading(&mut self, hall: &mut dyn Connection) -> Flow {
        match self.download(hall, AccountCommand::DownloadMore).await {
            Ok(()) => Flow::Done,
            Err(error) => {
                self.error(&error, &hall.view());
                Flow::Refused
            }
        }
    }

    async fn download(
        &mut self,
        hall: &mut dyn Connection,
        command: AccountCommand,
    ) -> Result<(), Error> {
        self.is_downloading = false;
        for part in hall.ask(command).await? {
            self.is_downloading = !matches!(part, Update::Download(Download::End { .. }));
            self.out.send_json(&part);
        }
        Ok(())
    }

    /// Says again what has been said only in text.
    async fn repeat_in_json(&mut self, hall: &mut dyn Connection) -> Result<(), Error> {
        let client = hall.view();
        self.out.send(&client.hello(), &client);
        for message in std::mem::take(&mut self.first_messages) {
            self.out.send(&Update::Tell(message), &client);
        }
        client
            .offers
            .iter()
            .for_each(|offer| self.out.send(&Update::new_offer(offer.clone()), &client));
        client
            .table
            .iter()
            .for_each(|&table| self.out.send(&Update::Table(table.clone()), &client));
        client
            .table_chat
            .iter()
            .for_each(|line| self.out.send(&Update::chat(Room::Table, line), &client));
        if client.game.is_some() {
            self.run_command(hall, OpenCommand::Current.into()).await?;
        }
        Ok(())
    }

    async fn run_command(
        &mut self,
        hall: &mut dyn Connection,
        command: Command,
    ) -> Result<(), Error> {
        if let Some(interactive) = &mut self.interactive {
            return Box::pin(interactive.run(&mut self.out, hall, command)).await;
        }
        let (before, is_action) = (
            hall.view().game.cloned(),
            matches!(command, Command::Act(_) | Command::ActOnce { .. }),
        );
        // A move that somebody else has just made changes nothing, and still needs its answer.
        let asks_for_board = matches!(command, Command::Open(_) | Command::ActOnce { .. })
            || (is_action && before.as_ref().is_some_and(|game| game.is_coop()));
        let sets_language =
            matches!(command, Command::Account(AccountCommand::Set(Setting::Language(_))));
        let updates = hall.ask(command).await?;
        self.out.has_set_language |= sets_language;
        let lesson = updates.iter().find_map(|update| match update {
            Update::Lesson(lesson) => Some(lesson.start()),
            _ => None,
        });
        self.report(hall, updates, before, asks_for_board).await;
        if let Some(first_position) = lesson {
            return Box::pin(self.run_command(hall, first_position)).await;
        }
        if let Some(note) = hall.view().record_note.filter(|_| is_action && !self.out.is_json) {
            self.notice(note);
        }
        Ok(())
    }

    /// Reports all that has happened since the last call.
    pub(crate) async fn catch_up(&mut self, hall: &mut dyn Connection) {
        let before = hall.view().game.cloned();
        let updates = hall.updates().await;
        match &mut self.interactive {
            Some(interactive) => Box::pin(interactive.report(&mut self.out, hall, updates)).await,
            None => self.report(hall, updates, before, false).await,
        }
        if !hall.view().unread.is_empty() {
            Box::pin(self.show_messages(hall)).await;
        }
        if hall.view().talks_in_lobby() {
            hall.watch_lobby();
        }
    }

    /// Returns once an interactive client's solver job is done. It can be dropped at any point.
    pub(crate) async fn finished_job(&mut self) -> Result<Update, Error> {
        match &mut self.interactive {
            Some(interactive) => interactive.finished_job().await,
            None => std::future::pending().await,
        }
    }

    pub(crate) fn take_answer(&mut self, answer: Result<Update, Error>, client: &ClientView<'_>) {
        let update = answer.unwrap_or_else(|error| Update::error(&error));
        self.out.send(&update, client);
        if let Update::Solving(recording) = update {
            self.playback.start_recording(client.game.map(|game| game.id), recording);
        }
    }

    /// Says that the command with this tag has been answered.
    pub(crate) fn done(&mut self, tag: u32, client: &ClientView<'_>) {
        self.out.send(&Update::Done { tag }, client);
    }

    async fn show_messages(&mut self, hall: &mut dyn Connection) {
        let client = hall.view();
        client
            .unread
            .iter()
            .for_each(|message| self.out.send(&Update::Tell(message.clone()), &client));
        if !self.has_had_command && self.first_messages.is_empty() {
            self.first_messages = client.unread.into();
        }
        // If this fails they come again at the next visit.
        _ = hall.run(FriendCommand::MarkRead.into()).await;
    }

    /// `before` is the match that was open. Unless `asks_for_board`, no board is printed twice.
    async fn report(
        &mut self,
        hall: &mut dyn Connection,
        updates: Vec<Update>,
        mut before: Option<Arc<MatchView>>,
        asks_for_board: bool,
    ) {
        self.out.follow(&hall.view());
        for update in updates {
            match update {
                Update::State(game) => {
                    let before = before.replace(game.clone()).filter(|before| before.id == game.id);
                    match before {
                        Some(before) if !asks_for_board => {
                            self.report_change(hall, &game, &before).await
                        }
                        None if !asks_for_board && self.state.is_shown(&game) => {}
                        _ => self.show(hall, &game).await,
                    }
                }
                Update::Hint(hint) => {
                    if let Some(game) = &before {
                        self.playback.start_hint(&mut self.out, game, hint);
                    }
                }
                _ => self.take_answer(Ok(update), &hall.view()),
            }
        }
    }

    async fn report_change(
        &mut self,
        hall: &mut dyn Connection,
        game: &Arc<MatchView>,
        before: &MatchView,
    ) {
        if game.phase == Phase::Countdown {
            return;
        }
        let has_changed =
            !self.state.is_shown(game) || game.ghost_standing() != before.ghost_standing();
        if !self.state.report_rivals(&mut self.out, game, before) && has_changed {
            self.show(hall, game).await;
        }
        for event in self.state.events(game, before) {
            self.out.send(&event, &hall.view());
        }
    }

    /// A problem or a lost puzzle is followed by its review, if that finds anything.
    async fn show(&mut self, hall: &mut dyn Connection, game: &Arc<MatchView>) {
        self.state.show(&mut self.out, game, &hall.view());
        if let Some(seat) = game.seat.filter(|_| game.can(Ability::Review))
            && let Ok(Reply::Later(job)) = hall.run(AdviceCommand::Review { seat }.into()).await
            && let Ok(review) = job.await
            && matches!(&review, Update::Review { remarks, .. } if !remarks.is_empty())
        {
            self.out.send(&review, &hall.view());
        }
    }
}
