//! One connection in the hall. It hands each command to the part that runs it.

mod account;
mod account_commands;
mod admin;
mod advice;
mod analysis;
mod club;
mod crossing;
mod download;
mod find_match;
mod friends;
mod gathering_commands;
mod ghosts;
mod keys;
mod lists;
mod lobby;
mod login;
mod matchmaking;
mod membership;
mod new_game;
mod numbers;
mod offer_commands;
mod offers;
mod open_match;
mod reports;
mod retry;
mod shared_board;
mod slow_games;
mod study;
mod tables;
mod tournaments;
mod visitor;

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::futures::Notified;

use super::inbox::Inbox;
use super::matches::LiveMatch;
use super::{ConnectionInfo, Hall, Policy};
use crate::api::{
    Ability, ClientView, Code, Command, Connection, Error, FriendCommand, ListCommand, Notice,
    OpenCommand, Reply, SanctionKind, StudyCommand, Update,
};
use crate::game::refuse;
use crate::matches::{Action, PlayAction, PlayerId};
use crate::store::CodeKind;
use crate::text::Text;
use club::Club;
use crossing::Question;
use download::Downloading;
use friends::Unread;
use lobby::LobbyFeed;
use login::Login;
use matchmaking::Matchmaker;
use offers::Offers;
use open_match::OpenMatch;
use reports::{EarlierTalk, ShownTalk};
use slow_games::SlowNews;
pub(crate) use visitor::Visitor;

pub(crate) struct Client {
    login: Login,
    open: Option<OpenMatch>,
    offers: Offers,
    lobby: LobbyFeed,
    slow_news: SlowNews,
    unread: Unread,
    club: Club,
    earlier_talk: EarlierTalk,
    downloading: Option<Box<Downloading>>,
    /// As it was at the last look at the lobby.
    policy: Arc<Policy>,
    /// As the front end has last been told.
    is_storage_down: bool,
}

/// Completes when the connection must end. It can be awaited while the client is in use.
pub(crate) struct Eviction(Arc<Inbox>);

impl Eviction {
    pub(crate) async fn reason(&self) -> Text {
        self.0.eviction().await
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.is_evicted()
    }
}

fn shown_talk<'a>(open: &'a Option<OpenMatch>, club: &'a Club) -> ShownTalk<'a> {
    ShownTalk { in_match: open.as_ref().map_or(&[], |open| &open.chat), at_table: &club.table_chat }
}

impl Client {
    /// Lets a connection in. Unless `is_listed`, others do not see it as online.
    pub(crate) fn admit(
        hall: &Arc<Hall>,
        info: ConnectionInfo,
        is_listed: bool,
    ) -> BoxFuture<'_, Result<Self, Error>> {
        let admission = async move {
            let login = Login::new(hall.clone(), info, is_listed).await?;
            let (offers, lobby) = (Offers::default(), LobbyFeed::new(hall));
            let mut client = Self {
                login,
                open: None,
                offers,
                lobby,
                slow_news: SlowNews::default(),
                unread: Unread::default(),
                club: Club::default(),
                earlier_talk: EarlierTalk::default(),
                downloading: None,
                policy: hall.policy(),
                is_storage_down: false,
            };
            client.login.enter().await?;
            client.login.check_still_admitted().await?;
            Ok(client)
        };
        admission.boxed()
    }

    pub(crate) fn eviction(&self) -> Eviction {
        Eviction(self.login.inbox.clone())
    }

    fn current(&self) -> Result<&OpenMatch, Error> {
        self.open.as_ref().ok_or_else(Error::no_open_match)
    }

    fn matchmaker(&mut self) -> Matchmaker<'_> {
        Matchmaker { login: &mut self.login, offers: &mut self.offers }
    }

    async fn open(&mut self, live: Arc<LiveMatch>) -> Result<Update, Error> {
        if !live.state().has_started() {
            refuse!(match_not_started);
        }
        if !self.open.as_ref().is_some_and(|open| open.is(&live)) {
            self.close();
            self.offers.requested = None;
        }
        let open = self.open.get_or_insert_with(|| OpenMatch::new(&self.login, live));
        Ok(open.arrive(&self.login).await)
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take() {
            self.club.call.take_if(|call| call.id == open.game.id);
            self.slow_news.note(&open.game);
            self.earlier_talk.keep_match(&open.chat);
            open.leave(&self.login);
            self.lobby.forget_unfinished();
        }
    }

    /// Stops being the present player.
    fn leave(&mut self) {
        self.close();
        self.lobby.forget_unfinished();
        (self.unread, self.club, self.downloading) = Default::default();
        self.login.leave(std::mem::take(&mut self.offers).matches());
    }

    async fn switch_to(&mut self, id: PlayerId, guest_code: Option<Code>) -> Result<(), Error> {
        if id != self.login.me.id {
            self.login.check_sanction(SanctionKind::Ban, Some(id))?;
            let player = self.login.hall.players.get(id).await?;
            self.leave();
            self.login.become_player(player, guest_code).await?;
        }
        Ok(())
    }

    async fn run_open(&mut self, command: OpenCommand) -> Result<Reply, Error> {
        let before = self.login.me.id;
        let live = match command {
            OpenCommand::Play(request) => {
                new_game::start(&mut self.login, &request, Vec::new()).await?
            }
            OpenCommand::Current => {
                let open = self.open.as_mut().ok_or_else(Error::no_open_match)?;
                open.rolled_back = None;
                return Ok(open.state(&self.login).into());
            }
            OpenCommand::Latest => find_match::latest(&self.login).await?,
            OpenCommand::Awaited => match find_match::awaited(&self.login).await? {
                Some(live) => live,
                None => return Ok(Reply::NONE),
            },
            OpenCommand::Due => {
                let open = self.open.as_ref().map(|open| open.game.id);
                slow_games::next_due(&self.login, open).await?
            }
            OpenCommand::Own(id) => find_match::own(&self.login, id).await?,
            OpenCommand::Guest(code) => {
                let guest = self.login.owner_of(CodeKind::Guest, &code).await?;
                self.switch_to(guest, Some(code)).await?;
                find_match::latest(&self.login).await?
            }
            OpenCommand::Any(id) => find_match::visible(&self.login, id).await?,
            OpenCommand::Watch(name) => find_match::watched(&self.login, &name).await?,
            OpenCommand::Lesson(game, theme, step) => {
                study::open_lesson(&mut self.login, game, theme, step).boxed().await?
            }
            OpenCommand::Practice(game, theme) => {
                study::open_practice(&mut self.login, game, theme).boxed().await?
            }
            OpenCommand::Ghost(request) => ghosts::start(&mut self.login, request).boxed().await?,
            OpenCommand::Retry(ply) => {
                let game = self.current()?.game.clone();
                retry::start(&mut self.login, &game, ply).boxed().await?
            }
        };
        ghosts::note_seen(&self.login, &live.state()).await;
        let state = self.open(live).await?;
        let hello = (self.login.me.id != before).then(|| self.view().hello());
        Ok(Reply::Now(hello.into_iter().chain([state]).collect()))
    }

    async fn act(&mut self, action: PlayAction, earlier: Option<u32>) -> Result<Reply, Error> {
        let open = self.open.as_mut().ok_or_else(Error::no_open_match)?;
        Ok(open.act(&self.login, &Action::Play(action), earlier).await?.into())
    }

    async fn say(&mut self, text: &str) -> Result<(), Error> {
        let view = self.view();
        match view.table {
            Some(_) if view.talks_in_lobby() || view.table_of_game().is_some() => {
                tables::say(&self.login, text).await
            }
            _ => lobby::say(&self.login, view.game, text),
        }
    }

    async fn run_study(&self, command: StudyCommand) -> Result<Update, Error> {
        let login = &self.login;
        Ok(match command {
            StudyCommand::Lessons => {
                Update::Lessons { lessons: study::listed_lessons(login).await? }
            }
            StudyCommand::Lesson(game, theme) => {
                Update::Lesson(study::lesson(login, game, theme).await?)
            }
            StudyCommand::Practice => {
                Update::Practice { games: study::practice(login, login.me.id).await? }
            }
            StudyCommand::Ladder => Update::Ladder { games: numbers::ladders(login).await? },
            StudyCommand::Stats(name) => {
                Update::Stats(numbers::stats(login, &lists::player(login, name).await?).await?)
            }
            StudyCommand::Share(game) => {
                numbers::share(login, self.open.as_ref().map(|open| &open.game), game).await?
            }
        })
    }

    async fn run_friend(&mut self, command: FriendCommand) -> Result<Reply, Error> {
        let login = &mut self.login;
        Ok(match command {
            FriendCommand::Follow { name, follows } => {
                friends::follow(login, &name, follows).await?.into()
            }
            FriendCommand::List { is_live } => {
                if is_live {
                    self.lobby.watch(login)
                } else {
                    login.hall.cluster.received().await
                }
                friends::list(login).await?.into()
            }
            FriendCommand::Tell { name, text } => friends::tell(login, &name, &text).await?.into(),
            FriendCommand::Messages => self.unread.read_all(login).await?.into(),
            FriendCommand::MarkRead => self.unread.mark_read(login).await.map(|()| Reply::NONE)?,
        })
    }
}

#[async_trait]
impl Connection for Client {
    fn view(&self) -> ClientView<'_> {
        let (Login { hall, info, me, .. }, open) = (&self.login, self.open.as_ref());
        ClientView {
            now: self.login.now(),
            me,
            is_operator: info.is_operator,
            language: me.settings.language.unwrap_or(info.language),
            key_advice: self.login.key_advice,
            guest_code: self.login.guest_code.as_ref(),
            has_key: info.key.is_some(),
            is_stored: self.login.is_stored,
            connect_command: info.connect_command.as_deref(),
            public_url: self.policy.public_url.as_deref(),
            motd: &self.policy.motd,
            is_storage_down: self.is_storage_down,
            solvers: &hall.solvers,
            game: open.map(|open| &open.view),
            audience: open.map(|open| &open.audience),
            match_chat: open.map_or(&[], |open| &open.chat),
            record_note: open.and_then(|open| open.record_note.as_ref()),
            offers: self.offers.views(),
            unread: &self.unread.messages,
            table: self.club.table.as_ref(),
            table_chat: &self.club.table_chat,
            standing: open.and_then(|open| self.club.standing_in(open.view.venue?.id())),
        }
    }

    /// The rarer commands are boxed, so that a move does not pay for the size of their futures.
    async fn run(&mut self, command: Command) -> Result<Reply, Error> {
        match command {
            Command::Act(action) => self.act(action, None).await,
            Command::ActOnce { action, earlier } => self.act(action, Some(earlier)).boxed().await,
            Command::Open(command) => self.run_open(command).boxed().await,
            Command::Point(pos) => {
                Ok(self.current()?.point(&self.login, pos).map(|()| Reply::NONE)?)
            }
            Command::Leave => {
                self.current()?;
                self.close();
                Ok(Update::Notice { message: Notice::BackInLobby }.into())
            }
            Command::Abandon(id) => {
                new_game::abandon(&self.login, id).boxed().await.map(|()| Reply::NONE)
            }
            Command::Rematch => self.rematch().boxed().await,
            Command::Start => self.start().boxed().await,
            Command::Answer { from, accepts } => {
                self.answer(from.as_deref(), accepts).boxed().await
            }
            Command::Say(text) => self.say(&text).boxed().await.map(|()| Reply::NONE),
            Command::SayInLobby(text) => lobby::say(&self.login, None, &text).map(|()| Reply::NONE),
            Command::Table(command) => self.run_table(command).boxed().await,
            Command::Tournament(command) => self.run_tournament(command).boxed().await,
            Command::Offer(command) => self.run_offer(command).boxed().await,
            Command::Advice(command) => {
                advice::start(&self.login, self.current()?, command).map(Reply::Later)
            }
            Command::Analyse(question) => {
                analysis::start(&self.login, *question).boxed().await.map(Reply::Later)
            }
            Command::Export(id, format) => {
                let game = match id {
                    Some(id) => find_match::visible(&self.login, id).boxed().await?.state(),
                    None => self.current()?.game.clone(),
                };
                Ok(analysis::export(&game, format)?.into())
            }
            Command::Study(command) => Ok(self.run_study(command).boxed().await?.into()),
            Command::Lobby => {
                self.policy = self.login.hall.policy();
                Ok(self.lobby.view(&self.login).boxed().await.into())
            }
            Command::List(command) => {
                if let ListCommand::Who { is_live: true, .. } = command {
                    self.watch_lobby();
                }
                let game = self.open.as_ref().map(|open| open.game.game);
                lists::run(&self.login, game, command).boxed().await
            }
            Command::Friend(command) => self.run_friend(command).boxed().await,
            Command::Account(command) => self.run_account(command).boxed().await,
            Command::Report { name, reason } => {
                let shown = shown_talk(&self.open, &self.club);
                Ok(reports::add(&self.login, shown, &self.earlier_talk, &name, &reason)
                    .boxed()
                    .await?
                    .into())
            }
            Command::Admin(command) => Ok(admin::run(&self.login, command).boxed().await?.into()),
        }
    }

    fn changed(&self) -> Notified<'_> {
        self.login.inbox.changed()
    }

    async fn updates(&mut self) -> Vec<Update> {
        let pending = self.login.inbox.take();
        let mut updates =
            Vec::from_iter(pending.announcement.map(|text| Update::Announcement { text }));
        let is_down = self.login.hall.storage.is_down();
        if std::mem::replace(&mut self.is_storage_down, is_down) != is_down {
            updates.push(Update::storage(!is_down));
        }
        if pending.resync {
            // Another break with the database leads here again.
            _ = self.login.check_still_stored().boxed().await;
        }
        if pending.account {
            self.login.reload();
        }
        if pending.messages || (pending.resync && self.login.is_listed) {
            _ = self.unread.reload(&self.login).boxed().await;
        }
        let mut is_stale = pending.account
            || pending.lobby
            || (pending.messages && !self.unread.messages.is_empty());
        for game in pending.matches {
            let is_open = self.open.as_ref().is_some_and(|open| open.game.id == game.id);
            if game.seat_of(self.login.me.id).is_some() && !is_open {
                self.lobby.forget_unfinished();
                is_stale = true;
                updates.extend(self.slow_news.of(&game, &self.login));
            }
            if !is_open || self.offers.has(game.id) {
                self.follow_offer(&game, &mut updates).boxed().await;
            }
        }
        if let Some(open) = &mut self.open {
            let asked = Question::in_match(&open.view);
            open.follow(&self.login, &mut updates).await;
            if asked != Question::in_match(&open.view) && !open.view.is_over() {
                self.offers.follow_question(asked, self.login.now());
            }
        }
        if !pending.gatherings.is_empty() || self.club.call.is_some() {
            self.follow_gatherings(&pending.gatherings, &mut updates).boxed().await;
            is_stale |= !pending.gatherings.is_empty();
        }
        if let Some(next) = self.open.as_mut().and_then(OpenMatch::take_rematch)
            && let Ok(Reply::Now(state)) = self.run_open(OpenCommand::Any(next)).boxed().await
        {
            updates.extend(state);
        }
        if self.open.as_ref().is_none_or(|open| !open.view.can(Ability::Talk)) {
            updates.extend(self.lobby.new_chat(&self.login));
        }
        self.lobby.is_watching &= !pending.lobby;
        updates.extend(is_stale.then_some(Update::Stale));
        updates
    }

    fn watch_lobby(&mut self) {
        self.lobby.watch(&self.login);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.leave();
    }
}
