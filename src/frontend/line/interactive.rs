//! JSON for a client that draws screens: nothing waits, and what is on show is kept up to date.

use super::output::Output;
use crate::api::{
    Command, Connection, Error, FriendCommand, InteractiveUpdate, Job, ListCommand, MatchId,
    Notice, Panel, Reply, Room, Session, TableCommand, TournamentCommand, Update,
};
use crate::text::ToText;

#[derive(Default)]
pub(super) struct Interactive {
    /// There is one at a time, with the board that it is about.
    job: Option<(Job, Option<(MatchId, u32)>)>,
    /// The command whose answer is sent again when it changes.
    list: Option<Command>,
    session: Option<Session>,
}

/// Whether it asks for a list that changes by itself. It then asks to hear of that, too.
fn make_live(command: &mut Command) -> bool {
    match command {
        Command::List(ListCommand::Who { is_live, .. })
        | Command::Friend(FriendCommand::List { is_live })
        | Command::Table(TableCommand::List { is_live })
        | Command::Tournament(
            TournamentCommand::List { is_live } | TournamentCommand::Show { is_live, .. },
        ) => *is_live = true,
        Command::Lobby => {}
        _ => return false,
    }
    true
}

fn open_board(hall: &dyn Connection) -> Option<(MatchId, u32)> {
    hall.view().game.map(|game| (game.id, game.revision))
}

impl Interactive {
    pub(super) async fn run(
        &mut self,
        out: &mut Output,
        hall: &mut dyn Connection,
        mut command: Command,
    ) -> Result<(), Error> {
        if matches!(command, Command::List(_) | Command::Study(_)) {
            self.list = None;
        }
        let list = make_live(&mut command).then(|| command.clone());
        match hall.run(command).await? {
            Reply::Now(updates) => self.send(out, hall, updates),
            Reply::Later(job) => self.job = Some((job, open_board(hall))),
        }
        self.list = list.or(self.list.take());
        Ok(())
    }

    pub(super) async fn report(
        &mut self,
        out: &mut Output,
        hall: &mut dyn Connection,
        updates: Vec<Update>,
    ) {
        let is_stale = |update: &Update| {
            matches!(update, Update::Stale | Update::Chat { room: Room::Lobby, .. })
        };
        let is_stale = updates.iter().any(is_stale) && hall.view().game.is_none();
        self.send(out, hall, updates);
        let table = hall.view().table.map(|_| TableCommand::Look.into());
        for command in self.list.clone().into_iter().chain(table).filter(|_| is_stale) {
            // If the store is down, the rows that are on show will do.
            if let Ok(updates) = hall.ask(command).await {
                self.send(out, hall, updates);
            }
        }
    }

    pub(super) fn send(&mut self, out: &mut Output, hall: &dyn Connection, updates: Vec<Update>) {
        let client = hall.view();
        out.follow(&client);
        let session = Session::of(&client);
        if self.session.as_ref() != Some(&session) {
            out.send_json(&InteractiveUpdate::Session { session: &session, now_ms: client.now });
            self.session = Some(session);
        }
        self.job.take_if(|(_, board)| *board != open_board(hall));
        for update in &updates {
            match update {
                Update::State(game) => out.send_json(&InteractiveUpdate::State {
                    game,
                    panel: &Panel::new(game, &client),
                }),
                Update::Notice { message: Notice::BackInLobby } => {}
                Update::Notice { message: linked @ Notice::Linked { .. } } => {
                    out.send_json(&InteractiveUpdate::Linked { message: linked.to_text() })
                }
                _ => out.send(update, &client),
            }
        }
    }

    /// Returns once the solver job is done. It can be dropped at any point.
    pub(super) async fn finished_job(&mut self) -> Result<Update, Error> {
        let Some((job, _)) = &mut self.job else { return std::future::pending().await };
        let answer = job.await;
        self.job = None;
        answer
    }
}
