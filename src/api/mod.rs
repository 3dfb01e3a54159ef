//! All that a front end may know of the hall: it sends [`Command`]s, and gets [`Update`]s and views.

mod ability;
mod advice;
mod analysis;
mod board_json;
mod code;
mod command;
mod connection;
mod error;
mod friends;
mod gatherings;
mod interactive;
mod lists;
mod match_view;
mod offer_view;
mod panel;
mod played_game;
mod player;
mod rankings;
mod reports;
mod sentences;
mod settings;
mod state_json;
mod stats;
mod study;
mod table_view;
mod tournament_view;
mod update;

pub(crate) use ability::Ability;
pub(crate) use advice::Recording;
pub(crate) use code::{Code, CodePurpose};
pub(crate) use command::{
    AccountCommand, AdminCommand, AdminTarget, AdviceCommand, Command, FriendCommand, GhostRequest,
    JoinTarget, ListCommand, OfferCommand, OpenCommand, SanctionKind, StudyCommand, TopFilter,
};
pub(crate) use connection::{ClientView, Connection, Job, KeyAdvice, Reply, without_terminal};
pub(crate) use error::Error;
pub(crate) use friends::{Friend, Message};
pub(crate) use gatherings::{ListedGathering, TableCommand, TournamentCommand, TournamentRequest};
pub(crate) use interactive::{InteractiveUpdate, Session};
pub(crate) use lists::{
    History, Key, ListedMatch, LobbyView, PEERS_PER_PAGE, SanctionView, moves_due,
};
pub(crate) use match_view::{Audience, MatchView, PlayerView, Racer};
pub(crate) use offer_view::OfferView;
pub(crate) use panel::Panel;
pub(crate) use played_game::PlayedGame;
pub(crate) use player::{
    Activity, ChatLine, DELETED, GUEST_MARK, Peer, Player, find_typed, game_name, is_same_name,
    is_typed_as,
};
pub(crate) use rankings::{Daily, Entry, Profile, Provisional, Ranking, Score, Streak};
pub(crate) use reports::{Report, ReportId, ReportedLine, ReportedRoom};
pub(crate) use settings::{Mouse, Setting, SettingChoices, Settings, ThemeName};
pub(crate) use stats::{RatingChart, Stats, StatsLine, chart, chart_between};
pub(crate) use study::{Ladder, Lesson, ListedLesson, Practice, ProblemView};
pub(crate) use table_view::{TableStatus, TableView};
pub(crate) use tournament_view::{OwnStanding, STANDINGS_PER_PAGE, StandingView, TournamentView};
pub(crate) use update::{
    ConnectedPeer, Download, HelpRow, NamedCursor, Notice, Room, STORAGE_DOWN, SolverInfo, Update,
};

// The plain values that commands and views are made of.
pub(crate) use crate::gatherings::{GatheringStage, TournamentKind};
pub(crate) use crate::matches::{
    DEFAULT_LEVEL, GameRequest, GatheringId, Level, MAX_RACERS, MatchId, Offer, Outcome, Phase,
    PlayAction, Time, Venue, Version,
};
