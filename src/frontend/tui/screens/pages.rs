//! The rows of each list: daily puzzles, leaderboards, profiles and players.

use super::list::List;
use super::rows::{Row, Rows};
use super::settings::{self, enter_code};
use super::{club, friends, training};
use crate::api::{
    AccountCommand, ClientView, Command, Connection, Daily, Entry, Error, FriendCommand,
    GameRequest, History, ListCommand, OfferCommand, OpenCommand, PEERS_PER_PAGE, Peer, Profile,
    Provisional, Ranking, Streak, StudyCommand, TableCommand, TopFilter, TournamentCommand, Update,
    game_name,
};
use crate::frontend::tui::effect::{Dialog, Effect, Page};
use crate::game::{AnyGame, GAMES, Kind};
use crate::text::{Text, ToText, sentences, text};

pub(in crate::frontend::tui) async fn load(
    page: Page,
    hall: &mut dyn Connection,
) -> Result<List, Error> {
    let (mut tabs, mut rows, mut first) = (None, Vec::new(), None);
    let (mut title, about, commands): (_, _, Vec<Command>) = match page.clone() {
        Page::Dailies => {
            (text!(daily_puzzles), text!(about_dailies), vec![ListCommand::Daily.into()])
        }
        Page::Top { tab, is_among_friends } => {
            let tab = match tab {
                Some(tab) => tab,
                None => last_played(hall).await?,
            };
            tabs = Some((GAMES.iter().map(|game| game.info().title.clone()).collect(), tab));
            let about = text!(about_leaderboards);
            let title =
                if is_among_friends { text!(leaderboards_of_friends) } else { text!(leaderboards) };
            (
                title,
                about,
                vec![
                    ListCommand::Top { filter: TopFilter::Game(GAMES[tab]), is_among_friends }
                        .into(),
                ],
            )
        }
        Page::Profile { name, page } => (
            Text::EMPTY,
            text!(about_profile),
            match page {
                0 => vec![
                    ListCommand::Profile { name: name.clone() }.into(),
                    StudyCommand::Stats(name).into(),
                ],
                _ => vec![ListCommand::History { name, page }.into()],
            },
        ),
        Page::Players { search, after } => (
            text!(players),
            text!(about_players),
            vec![ListCommand::Who { prefix: search, after, is_live: true }.into()],
        ),
        Page::Lessons => (text!(lessons), text!(about_lessons), vec![StudyCommand::Lessons.into()]),
        Page::Practice => {
            (text!(practice), text!(about_practice), vec![StudyCommand::Practice.into()])
        }
        Page::Tables => {
            (text!(tables), text!(about_table), vec![TableCommand::List { is_live: true }.into()])
        }
        Page::Tournaments => (
            text!(tournaments),
            sentences([text!(about_arena), text!(about_league)]),
            vec![TournamentCommand::List { is_live: true }.into()],
        ),
        Page::Friends => (
            text!(friends),
            text!(about_friends),
            vec![FriendCommand::List { is_live: true }.into(), FriendCommand::Messages.into()],
        ),
        Page::Settings => {
            let client = hall.view();
            rows = settings::rows(&client);
            let keys = client.guest_code.is_none().then_some(AccountCommand::Keys);
            let lists = keys
                .into_iter()
                .chain([AccountCommand::Blocked])
                .filter(|_| client.connect_command.is_some());
            let about = text!(about_settings);
            (text!(settings), about, lists.map(Command::from).collect())
        }
    };

    for command in commands {
        for update in hall.ask(command).await? {
            let client = &hall.view();
            if let Update::Stats(stats) = &update {
                // The list of games is long, and stays last.
                let games =
                    rows.iter().rposition(|row| matches!(row, Row::Heading(_))).unwrap_or(0);
                let has_solves = stats
                    .games
                    .iter()
                    .any(|own| own.game.info().kind == Kind::Puzzle && own.line.results.won > 0);
                let ghost = [
                    Row::item([text!(race_this_ghost)], training::ghost_of(&stats.name)),
                    Row::Gap,
                ];
                rows.splice(
                    games..games,
                    training::stats(stats)
                        .into_iter()
                        .chain(ghost.into_iter().filter(|_| has_solves)),
                );
            }
            rows.extend(match (update, &page) {
                (Update::Lessons { lessons }, _) => {
                    first = training::next_lesson(&lessons);
                    training::lessons(&lessons)
                }
                (Update::Tables { tables }, _) => club::tables(&tables, enter_code(), client),
                (Update::Tournaments { tournaments }, _) => {
                    club::tournaments(&tournaments, enter_code(), client)
                }
                (Update::Friends { friends }, _) => friends::friends(&friends),
                (Update::Messages { messages }, _) => {
                    first = messages
                        .last()
                        .filter(|latest| latest.is_unread)
                        .map(|latest| latest.from.to_text());
                    friends::messages(&messages, client)
                }
                (Update::Practice { games }, _) => training::practice(&games),
                (Update::Daily { puzzles }, _) => dailies(&puzzles, client),
                (Update::Top { tables, provisional }, _) => {
                    top(&tables, &provisional, GAMES[tabs.as_ref().map_or(0, |&(_, tab)| tab)])
                }
                (Update::Profile(shown), _) => profile(&shown),
                (Update::History(shown), Page::Profile { name, .. }) => {
                    title = shown.name.to_text();
                    history(&shown, name.clone())
                }
                (Update::Who { online, players: peers, .. }, Page::Players { search, .. }) => {
                    players(online, &peers, search, client)
                }
                (Update::Keys { keys }, _) => {
                    Row::section(text!(heading_keys), keys.into_iter().map(settings::key))
                }
                (Update::Blocked { names }, _) => Row::section(
                    text!(heading_blocked),
                    names.iter().map(|name| settings::blocked(name)),
                ),
                _ => Vec::new(),
            });
        }
    }
    let mut rows = Rows::new(rows);
    first.iter().for_each(|name| rows.point_at(name));
    Ok(List { page, title, about, tabs, rows })
}

fn dailies(dailies: &[Daily], client: &ClientView<'_>) -> Vec<Row> {
    let today = client.now.day();
    let mut rows = vec![Row::Heading(text!(heading_today, today))];
    for daily in dailies {
        let info = daily.game.info();
        let play = GameRequest::daily(daily.game).map(|request| OpenCommand::Play(request.into()));
        rows.push(Row::item(
            [info.title.clone(), info.name_of(info.daily), daily.standing(), daily.streak.text()],
            Effect::try_run(play),
        ));
    }
    if dailies.iter().any(Daily::is_finished) {
        rows.push(Row::item([text!(share_results)], Effect::run(StudyCommand::Share(None))));
    }
    let left = today.end().since(client.now).as_secs() / 60;
    let remark = text!(new_puzzles_in, hours = left / 60, minutes = format!("{:02}", left % 60));
    rows.extend([Row::Gap, Row::Remark(remark)]);
    rows.extend(client.me.is_guest().then(|| Row::Remark(text!(guests_keep_no_streak))));
    rows
}

/// The game's place in the table.
async fn last_played(hall: &mut dyn Connection) -> Result<usize, Error> {
    let last = match hall.ask(ListCommand::History { name: None, page: 0 }).await?.pop() {
        Some(Update::History(history)) => history.games.first().and_then(|last| last.game()),
        _ => None,
    };
    Ok(last
        .and_then(|last| GAMES.iter().position(|game| game.info().name == last.info().name))
        .unwrap_or(0))
}

fn top(rankings: &[Ranking], provisional: &[Provisional], game: &dyn AnyGame) -> Vec<Row> {
    let mut rows = Vec::new();
    for own in provisional {
        rows.extend([
            Row::Heading(text!(your_own, title = own.title)),
            Row::item(
                [format!("    {}", own.entry.name).into(), own.entry.text()],
                Effect::profile_of(&own.entry.name),
            ),
            Row::Remark(own.advice()),
            Row::Gap,
        ]);
    }
    for ranking in rankings {
        let row = |(place, entry): (usize, &Entry)| {
            Row::item(
                [format!("{place:2}  {}", entry.name).into(), entry.text()],
                entry.replay().map_or(Effect::profile_of(&entry.name), Effect::open),
            )
        };
        rows.push(Row::Heading(ranking.title.clone()));
        rows.extend((1..).zip(&ranking.entries).map(row).chain([Row::Gap]));
    }
    if rows.is_empty() {
        let advice = match game.info().kind {
            Kind::Puzzle => text!(be_first_in_puzzle),
            Kind::Duel => text!(be_first_in_duel),
        };
        rows.extend([text!(tables_empty), advice].map(Row::Remark));
    }
    rows
}

fn profile(profile: &Profile) -> Vec<Row> {
    let entry = |entry: &Entry| {
        Row::item([entry.label.clone(), entry.text()], entry.replay().map(Effect::open))
    };
    let streak = |streak: &Streak| Row::item([game_name(streak.game), streak.text()], None);
    let sections = [
        Row::section(text!(heading_ratings), profile.ratings.iter().map(entry)),
        Row::section(text!(heading_best_times), profile.records.iter().map(entry)),
        Row::section(text!(heading_streaks), profile.streaks.iter().map(streak)),
    ];
    // The first gap goes to the end, before the games.
    let mut rows = sections.concat();
    rows.rotate_left(usize::from(!sections.iter().all(Vec::is_empty)));
    rows
}

fn history(history: &History, name: Option<String>) -> Vec<Row> {
    let mut rows = vec![Row::Heading(text!(heading_games))];
    for game in &history.games {
        let columns = [game.title(), game.players(), game.standing(), game.date().to_text()];
        rows.push(Row::item(columns, Effect::open(game.id())));
    }
    rows.extend(history.games.is_empty().then(|| Row::Remark(text!(no_finished_games))));
    let older = history.next_page.map(|page| Effect::Show(Page::Profile { name, page }));
    rows.extend(older.map(|older| Row::item([text!(older_games)], older)));
    rows
}

/// A player online, with the menu of what can be done with them.
pub(super) fn peer_row(peer: &Peer) -> Row {
    let columns = [peer.label(), peer.rating.to_text(), peer.activity.to_text()];
    Row::item(columns, friends::player_menu(&peer.name, Some(peer)))
}

pub(super) fn invitation_row() -> Row {
    let entry = |&game: &&'static dyn AnyGame| {
        let invite =
            GameRequest::standard(game).map(|request| OfferCommand::Invite(request.into()));
        (game.info().title.clone(), Text::EMPTY, Effect::try_run(invite))
    };
    let menu = Dialog::Menu {
        title: text!(invite_a_friend_to),
        entries: GAMES.iter().map(entry).collect(),
    };
    Row::item([text!(invite_a_friend)], Effect::Dialog(menu))
}

fn players(online: usize, peers: &[Peer], search: &str, client: &ClientView<'_>) -> Vec<Row> {
    let mut rows = vec![Row::Heading(text!(heading_count_online, online))];
    rows.extend(peers.iter().filter(|peer| peer.id != client.me.id).map(peer_row));
    match (rows.len(), search) {
        (1, "") => rows.extend([Row::Remark(text!(nobody_else_here)), invitation_row()]),
        (1, _) => rows.push(Row::Remark(text!(nobody_by_that_name))),
        _ => {}
    }
    let next = peers
        .get(PEERS_PER_PAGE - 1)
        .map(|last| Page::Players { search: search.into(), after: last.name.to_string() });
    rows.extend(next.map(|next| Row::item([text!(next_page)], Effect::Show(next))));
    rows
}
