//! Handing a player their own data: the account, and then one finished game at a time.

use super::login::Login;
use crate::api::{
    AccountCommand, Command, Download, Error, FriendCommand, ListCommand, MatchView, PlayedGame,
    StudyCommand, TournamentCommand,
};
use crate::store::Cursor;

/// The commands whose answers together show all that is kept of a player, but for finished games
/// and messages, whose command would mark them as read.
pub(super) fn account_commands(login: &Login) -> impl Iterator<Item = Command> + use<> {
    let commands: [Command; 10] = [
        ListCommand::Profile { name: None }.into(),
        AccountCommand::Settings.into(),
        AccountCommand::Blocked.into(),
        FriendCommand::List { is_live: false }.into(),
        StudyCommand::Stats(None).into(),
        StudyCommand::Lessons.into(),
        StudyCommand::Practice.into(),
        StudyCommand::Ladder.into(),
        TournamentCommand::List { is_live: false }.into(),
        ListCommand::Games.into(),
    ];
    commands.into_iter().chain((!login.me.is_guest()).then(|| AccountCommand::Keys.into()))
}

/// How far a download has come.
pub(super) struct Downloading {
    last: Cursor,
    games: u32,
}

impl Downloading {
    pub(super) const START: Self = Self { last: Cursor::START, games: 0 };

    pub(super) async fn next_part(&mut self, login: &Login) -> Result<Download, Error> {
        let (hall, me) = (&login.hall, login.me.id);
        let Some((place, row)) = login.store().finished_after(me, &self.last, 1).await?.pop()
        else {
            return Ok(Download::End { games: self.games });
        };
        let play = match hall.matches.read(row.id()).await {
            Err(Error::Refused(_)) => None,
            game => PlayedGame::of(MatchView::new(&game?.into(), me, login.now())),
        };
        let result = hall.players.listed(vec![row], Some(me)).await?.swap_remove(0).into();
        (self.last, self.games) = (place, self.games + 1);
        Ok(Download::Game { result, play })
    }
}
