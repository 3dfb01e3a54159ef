//! The rows of each list: daily puzzles, leaderboards, profiles, players and settings.

use super::list::{List, Row, Rows};
use crate::api::{
    AccountCommand, ClientView, CodePurpose, Command, Connection, Daily, Entry, Error, GameRequest,
    History, Key, ListCommand, OfferCommand, OpenCommand, PEERS_PER_PAGE, Peer, Profile,
    Provisional, Ranking, Streak, TopFilter, Update,
};
use crate::frontend::tui::screen::{Dialog, Effect, Page};
use crate::game::{AnyGame, GAMES, Kind};
use crate::text::minutes;

pub(in crate::frontend::tui) async fn load(
    page: Page,
    hall: &mut dyn Connection,
) -> Result<List, Error> {
    let (mut tabs, mut rows) = (None, Vec::new());
    let (title, about, commands): (_, _, Vec<Command>) = match page.clone() {
        Page::Dailies => (
            "Daily puzzles",
            "One of each a day, the same for everyone, changing at midnight UTC. You have one attempt; it is ranked unless you take help.",
            vec![ListCommand::Daily.into()],
        ),
        Page::Top(tab) => {
            let tab = match tab {
                Some(tab) => tab,
                None => last_played(hall).await?,
            };
            tabs = Some((GAMES.iter().map(|game| game.info().title).collect(), tab));
            let about = "Ratings come from rated games, once they have settled. Times come from standard boards played without help. Bots have tables of their own.";
            ("Leaderboards", about, vec![ListCommand::Top(TopFilter::Game(GAMES[tab])).into()])
        }
        Page::Profile { name, page } => (
            "",
            "Ratings, best times and finished games. A ? marks a rating that is still provisional. Open a game to step through it.",
            vec![
                if page == 0 {
                    ListCommand::Profile { name }
                } else {
                    ListCommand::History { name, page }
                }
                .into(),
            ],
        ),
        Page::Players { search, after } => (
            "Players",
            "Everyone online. Type the start of a name to find it.",
            vec![ListCommand::Who { prefix: search, after, is_live: true }.into()],
        ),
        Page::Settings => {
            let client = hall.view();
            rows = settings(&client);
            let keys = client.guest_code.is_none().then_some(AccountCommand::Keys);
            let lists = keys
                .into_iter()
                .chain([AccountCommand::Blocked])
                .filter(|_| client.connect_command.is_some());
            let about = "Settings follow your account to every device. Those left on auto follow the terminal that you connect from.";
            ("Settings", about, lists.map(Command::from).collect())
        }
    };
    let mut title = title.to_owned();
    for command in commands {
        for update in hall.ask(command).await? {
            let client = &hall.view();
            rows.extend(match (update, &page) {
                (Update::Daily { puzzles }, _) => dailies(&puzzles, client),
                (Update::Top { tables, provisional }, _) => {
                    top(&tables, &provisional, GAMES[tabs.as_ref().map_or(0, |&(_, tab)| tab)])
                }
                (Update::Profile(shown), _) => profile(&shown),
                (Update::History(shown), Page::Profile { name, .. }) => {
                    title = shown.name.to_string();
                    history(&shown, name.clone())
                }
                (Update::Who { online, players: peers, .. }, Page::Players { search, .. }) => {
                    players(online, &peers, search, client)
                }
                (Update::Keys { keys }, _) => section("KEYS", keys.into_iter().map(key)),
                (Update::Blocked { names }, _) => {
                    section("BLOCKED", names.iter().map(|name| blocked(name)))
                }
                _ => Vec::new(),
            });
        }
    }
    Ok(List { page, title, about, tabs, rows: Rows::new(rows) })
}

/// Rows under a heading, after a gap. Nothing if there are none.
fn section(heading: &str, rows: impl ExactSizeIterator<Item = Row>) -> Vec<Row> {
    if rows.len() == 0 {
        Vec::new()
    } else {
        [Row::Gap, Row::Heading(heading.into())].into_iter().chain(rows).collect()
    }
}

fn dailies(dailies: &[Daily], client: &ClientView<'_>) -> Vec<Row> {
    let today = client.now.day();
    let mut rows = vec![Row::Heading(format!("TODAY, {today}"))];
    for daily in dailies {
        let info = daily.game.info();
        let play = GameRequest::daily(daily.game).map(|request| OpenCommand::Play(request.into()));
        rows.push(Row::item(
            [info.title.into(), info.daily.into(), daily.standing(), daily.streak.text()],
            Effect::try_run(play),
        ));
    }
    let left = minutes(today.end().since(client.now) / 60).replace(':', " h ");
    rows.extend([Row::Gap, Row::Remark(format!("One attempt each. New puzzles in {left} min."))]);
    rows.extend(client.me.is_guest().then(|| {
        Row::Remark("Guests play unranked. Connect with an SSH key to keep a streak.".into())
    }));
    rows
}

fn profile_of(name: &str) -> Effect {
    Effect::Show(Page::Profile { name: Some(name.into()), page: 0 })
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
            Row::Heading(format!("{}: your own", own.title)),
            Row::item(
                [format!("    {}", own.entry.name), own.entry.text()],
                profile_of(&own.entry.name),
            ),
            Row::Remark(own.advice()),
            Row::Gap,
        ]);
    }
    for ranking in rankings {
        let row = |(place, entry): (usize, &Entry)| {
            Row::item(
                [format!("{place:2}  {}", entry.name), entry.text()],
                entry.replay().map_or(profile_of(&entry.name), Effect::open),
            )
        };
        rows.push(Row::Heading(ranking.title.clone()));
        rows.extend((1..).zip(&ranking.entries).map(row).chain([Row::Gap]));
    }
    if rows.is_empty() {
        let advice = match game.info().kind {
            Kind::Puzzle => "Win without help, at one of the named levels, to be the first.",
            Kind::Duel => "For a rated game, challenge somebody and choose a clock.",
        };
        rows.extend(
            ["Nobody is on these tables yet.", advice].map(|text| Row::Remark(text.into())),
        );
    }
    rows
}

fn profile(profile: &Profile) -> Vec<Row> {
    let entry = |entry: &Entry| {
        Row::item([entry.name.clone(), entry.text()], entry.replay().map(Effect::open))
    };
    let streak = |streak: &Streak| Row::item([streak.game.into(), streak.text()], None);
    let sections = [
        section("RATINGS", profile.ratings.iter().map(entry)),
        section("BEST TIMES", profile.records.iter().map(entry)),
        section("DAILY STREAKS", profile.streaks.iter().map(streak)),
    ];
    // The first gap goes to the end, before the games.
    let mut rows = sections.concat();
    rows.rotate_left(usize::from(!sections.iter().all(Vec::is_empty)));
    rows
}

fn history(history: &History, name: Option<String>) -> Vec<Row> {
    let mut rows = vec![Row::Heading("GAMES".into())];
    for game in &history.games {
        let columns = [game.title(), game.players(), game.standing(), game.date().to_string()];
        rows.push(Row::item(columns, Effect::open(game.id())));
    }
    rows.extend(history.games.is_empty().then(|| Row::Remark("No finished games yet.".into())));
    let older = history.next_page.map(|page| Effect::Show(Page::Profile { name, page }));
    rows.extend(older.map(|older| Row::item(["Older games".into()], older)));
    rows
}

/// A player online, with the menu of what can be done with them.
pub(super) fn peer_row(peer: &Peer, client: &ClientView<'_>) -> Row {
    let (name, is_blocked) = (peer.name.to_string(), client.me.blocked.contains(&peer.id));
    let entries = [
        Some(("Challenge", challenge(&name))),
        peer.in_match.map(|id| ("Watch", Effect::open(id))),
        Some(("Profile", profile_of(&name))),
        Some((
            if is_blocked { "Unblock" } else { "Block" },
            Effect::run(AccountCommand::Block { name: name.clone(), is_blocked: !is_blocked }),
        )),
    ];
    let entries = entries
        .into_iter()
        .flatten()
        .map(|(entry, effect)| (entry.into(), String::new(), effect))
        .collect();
    let columns = [
        peer.label(),
        peer.rating.map_or(String::new(), |rating| rating.to_string()),
        peer.activity.to_string(),
    ];
    Row::item(columns, Effect::Dialog(Dialog::Menu { title: name, entries }))
}

pub(super) fn invitation_row() -> Row {
    let entry = |&game: &&'static dyn AnyGame| {
        let invite =
            GameRequest::standard(game).map(|request| OfferCommand::Invite(request.into()));
        (game.info().title.into(), String::new(), Effect::try_run(invite))
    };
    let menu = Dialog::Menu {
        title: "Invite a friend to".into(),
        entries: GAMES.iter().map(entry).collect(),
    };
    Row::item(["Invite a friend".into()], Effect::Dialog(menu))
}

pub(super) fn challenge(name: &str) -> Effect {
    Effect::SetUp { game: GAMES[0], rival: Some(name.into()) }
}

fn players(online: usize, peers: &[Peer], search: &str, client: &ClientView<'_>) -> Vec<Row> {
    let mut rows = vec![Row::Heading(format!("{online} ONLINE"))];
    rows.extend(
        peers.iter().filter(|peer| peer.id != client.me.id).map(|peer| peer_row(peer, client)),
    );
    match (rows.len(), search) {
        (1, "") => {
            rows.extend([Row::Remark("Nobody else is here just now.".into()), invitation_row()])
        }
        (1, _) => rows.push(Row::Remark("Nobody else by that name.".into())),
        _ => {}
    }
    let next = peers
        .get(PEERS_PER_PAGE - 1)
        .map(|last| Page::Players { search: search.into(), after: last.name.to_string() });
    rows.extend(next.map(|next| Row::item(["Next page".into()], Effect::Show(next))));
    rows
}

pub(super) fn enter_code() -> Effect {
    Effect::prompt(
        "Enter a code",
        "A friend's invitation, a guest's code, or a link or recovery code.",
        |code| Effect::try_run(Command::for_code(code.trim())),
    )
}

fn settings(client: &ClientView<'_>) -> Vec<Row> {
    let me = client.me;
    let action =
        |name: &str, remark: &str, effect: Effect| Row::item([name.into(), remark.into()], effect);
    let mut rows = vec![Row::Heading("DISPLAY".into())];
    rows.extend(me.settings.choices().map(Row::Choice));
    rows.extend([Row::Gap, Row::Heading("ACCOUNT".into())]);
    rows.push(action(
        "Name",
        &me.name,
        Effect::prompt("Rename", "Up to 16 letters and digits, with - or _.", |name| {
            Effect::run(AccountCommand::Rename(name))
        }),
    ));
    if client.connect_command.is_none() {
        return rows;
    }
    rows.push(action(
        "Enter a code",
        "to resume as a guest, link this key or recover",
        enter_code(),
    ));
    if let Some(code) = client.guest_code {
        rows.extend([
            Row::Gap,
            Row::Remark(format!("You are a guest. Your code to come back with is {code}.")),
        ]);
        rows.push(Row::Remark(
            "Connect with an SSH key to have an account, ratings and records.".into(),
        ));
    } else {
        rows.push(action(
            "Link another key",
            "to play from a second device",
            Effect::run(AccountCommand::NewCode(CodePurpose::Link)),
        ));
        rows.push(action(
            "Recovery code",
            "for the day you lose your key",
            Effect::run(AccountCommand::NewCode(CodePurpose::Recovery))
                .confirmed("Make a new recovery code? Any earlier one stops working."),
        ));
        let warning = format!("This cannot be undone. To go on, type your name, {}.", me.name);
        rows.push(action(
            "Delete account",
            "with its ratings and records",
            Effect::prompt("Delete account", warning, |name| {
                Effect::run(AccountCommand::Delete { name })
            }),
        ));
    }
    rows
}

fn key(key: Key) -> Row {
    let remove = Effect::run(AccountCommand::Unlink(key.fingerprint.clone()))
        .confirmed("Remove this key from your account?");
    match key.is_in_use {
        true => Row::item([key.fingerprint, "in use".into()], None),
        false => Row::item([key.fingerprint, format!("added {}", key.added)], remove),
    }
}

fn blocked(name: &str) -> Row {
    let unblock = AccountCommand::Block { name: name.into(), is_blocked: false };
    Row::item([name.into(), "Enter unblocks".into()], Effect::run(unblock))
}
