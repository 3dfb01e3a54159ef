//! All that a screen can ask for.

use std::fmt::Display;
use std::sync::Arc;

use crate::api::{
    ClientView, Command, GameRequest, GatheringId, MatchId, OpenCommand, TournamentKind,
};
use crate::game::inarow::formats::read_pasted;
use crate::game::inarow::{Question, Rule};
use crate::game::{AnyGame, GAMES, GameOption, Refusal};
use crate::text::{Text, text};

/// A list whose rows come from the hall.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Page {
    Dailies,
    /// The leaderboards of the game at this place in the table, or else of the one last played.
    Top {
        tab: Option<usize>,
        is_among_friends: bool,
    },
    Profile {
        name: Option<String>,
        page: u32,
    },
    Players {
        search: String,
        after: String,
    },
    Settings,
    Lessons,
    Practice,
    Friends,
    Tables,
    Tournaments,
}

#[derive(Clone)]
pub(super) enum Effect {
    Quit,
    Back,
    /// Closes a dialog, and does nothing else.
    Dismiss,
    Refuse(Refusal),
    Show(Page),
    Dialog(Dialog),
    /// What can be done with a player. A list would otherwise hold a whole menu for each row.
    PlayerMenu {
        name: Arc<str>,
        in_match: Option<MatchId>,
        /// They sit at a table that the viewer hosts.
        can_be_removed: bool,
    },
    SetUp {
        game: &'static dyn AnyGame,
        purpose: Purpose,
    },
    /// The screen of the player's table.
    Table,
    Tournament(GatheringId),
    Replay,
    Run(Command),
}

/// What a game is being set up for.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Purpose {
    /// That one game, against whomever the player then chooses.
    Own,
    Challenge(String),
    Table,
    Tournament(TournamentKind),
}

/// A box over the screen, which takes the keys until it is answered.
#[derive(Clone)]
pub(super) enum Dialog {
    /// Some text, and perhaps a line to copy.
    Notice {
        title: Text,
        text: Text,
        copy: String,
    },
    /// A link with its QR code, and the command that does the same.
    Invitation {
        title: Text,
        link: String,
        command: String,
    },
    Confirm {
        question: Text,
        yes: Box<Effect>,
    },
    Prompt {
        title: Text,
        text: Text,
        submit: Arc<dyn Fn(String) -> Effect + Send + Sync>,
    },
    /// Each entry has a name, a remark and an effect.
    Menu {
        title: Text,
        entries: Vec<(Text, Text, Effect)>,
    },
}

pub(super) fn join_command(code: impl Display, client: &ClientView<'_>) -> String {
    format!("{} join {code}", client.connect_command.unwrap_or_default())
}

impl Dialog {
    /// How friends join by a code. `text` is for a hall that has no link to give.
    pub(super) fn invitation(
        title: Text,
        text: Text,
        code: impl Display,
        client: &ClientView<'_>,
    ) -> Self {
        let command = join_command(&code, client);
        match client.join_link(code) {
            Some(link) => Self::Invitation { title, link, command },
            None => Self::Notice { title, text, copy: command },
        }
    }
}

impl Effect {
    pub(super) fn run(command: impl Into<Command>) -> Self {
        Self::Run(command.into())
    }

    /// Runs a command that could be made, or else shows why not.
    pub(super) fn try_run(command: Result<impl Into<Command>, Refusal>) -> Self {
        command.map_or_else(Self::Refuse, Self::run)
    }

    pub(super) fn open(id: MatchId) -> Self {
        Self::run(OpenCommand::Any(id))
    }

    /// Opens a pasted game on the analysis board. No text is an empty board.
    pub(super) fn analyse(record: &str, rule: Rule) -> Self {
        let question = read_pasted(record, rule, None).map(Question::at_the_end);
        Self::try_run(question.map(|question| Command::Analyse(question.into())))
    }

    /// Starts a game of one's own with these option words.
    pub(super) fn play(game: &'static dyn AnyGame, words: &str) -> Self {
        let request =
            game.variant(&GameOption::words(words)).map(|variant| GameRequest::new(game, variant));
        Self::try_run(request.map(|request| OpenCommand::Play(request.into())))
    }

    pub(super) fn profile_of(name: &str) -> Self {
        Self::Show(Page::Profile { name: Some(name.into()), page: 0 })
    }

    pub(super) fn challenge(name: &str) -> Self {
        Self::set_up(Purpose::Challenge(name.into()))
    }

    pub(super) fn set_up(purpose: Purpose) -> Self {
        Self::SetUp { game: GAMES[0], purpose }
    }

    pub(super) fn confirmed(self, question: Text) -> Self {
        Self::Dialog(Dialog::Confirm { question, yes: Box::new(self) })
    }

    pub(super) fn prompt(
        title: Text,
        text: Text,
        submit: impl Fn(String) -> Self + Send + Sync + 'static,
    ) -> Self {
        Self::Dialog(Dialog::Prompt { title, text, submit: Arc::new(submit) })
    }

    pub(super) fn talk(say: fn(String) -> Command) -> Self {
        Self::prompt(text!(say), Text::EMPTY, move |text| Self::Run(say(text)))
    }
}
