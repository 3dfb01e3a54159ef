//! The rows of each list: daily puzzles, leaderboards, profiles, players and settings.

use super::list::{List, Row, Rows};
use crate::frontend::tui::screen::{Dialog, Effect, Page};
use crate::game::{AnyGame, GAMES, Info, Kind};
use crate::hall::{Client, Entry, Error, Peer};
use crate::text::{count, minutes};

const PLAYERS_PER_PAGE: usize = 50;

pub(in crate::frontend::tui) async fn load(page: Page, client: &mut Client) -> Result<List, Error> {
    let mut tabs = None;
    let (title, about, rows) = match &page {
        Page::Dailies => (
            "Daily puzzles".into(),
            "One of each a day, the same for everyone, changing at midnight UTC. You have one attempt; it is ranked unless you take help.",
            dailies(client).await?,
        ),
        Page::Top(game) => {
            let game = match game {
                Some(game) => *game,
                None => last_played(client).await?,
            };
            tabs = Some((GAMES.iter().map(|game| game.info().title).collect(), game));
            let about = "Ratings come from rated games, once they have settled. Times come from standard boards played without help. Bots have tables of their own.";
            ("Leaderboards".into(), about, top(GAMES[game].info(), client).await?)
        }
        Page::Profile { name, page } => {
            let (title, rows) = profile(name, *page, client).await?;
            (
                title,
                "Ratings, best times and finished games. A ? marks a rating that is still provisional. Open a game to step through it.",
                rows,
            )
        }
        Page::Players { search, after } => (
            "Players".into(),
            "Everyone online. Type the start of a name to find it.",
            players(search, after, client),
        ),
        Page::Settings => (
            "Settings".into(),
            "Settings follow your account to every device. Those left on auto follow the terminal that you connect from.",
            settings(client).await?,
        ),
    };
    Ok(List { page, title, about, tabs, rows: Rows::new(rows) })
}

async fn dailies(client: &Client) -> Result<Vec<Row>, Error> {
    let (me, today) = (client.me().id, client.now().day());
    let mut rows = vec![Row::Heading(format!("TODAY, {today}"))];
    for daily in client.dailies().await? {
        let info = daily.game.info();
        rows.push(Row::item(
            [info.title.into(), info.daily.into(), daily.standing(me), daily.streak_text()],
            Effect::Play(format!("{} daily", info.name)),
        ));
    }
    let left = minutes(today.end().since(client.now()) / 60).replace(':', " h ");
    rows.extend([Row::Gap, Row::Remark(format!("One attempt each. New puzzles in {left} min."))]);
    rows.extend(client.me().is_guest().then(|| {
        Row::Remark("Guests play unranked. Connect with an SSH key to keep a streak.".into())
    }));
    Ok(rows)
}

fn profile_of(name: &str) -> Effect {
    Effect::Show(Page::Profile { name: name.into(), page: 0 })
}

async fn last_played(client: &Client) -> Result<usize, Error> {
    let history = client.profile("", 0).await?.history;
    Ok(history
        .first()
        .and_then(|last| GAMES.iter().position(|game| game.info().name == last.game))
        .unwrap_or(0))
}

async fn top(game: &Info, client: &Client) -> Result<Vec<Row>, Error> {
    let mut rows = Vec::new();
    for ranking in client.top(game.name).await? {
        let row = |(place, entry): (usize, &Entry)| {
            Row::item(
                [format!("{place:2}  {}", entry.name), entry.text.clone()],
                entry.replay().map_or(profile_of(&entry.name), Effect::Open),
            )
        };
        rows.push(Row::Heading(ranking.title.clone()));
        rows.extend((1..).zip(&ranking.entries).map(row).chain([Row::Gap]));
    }
    if rows.is_empty() {
        let advice = match game.kind {
            Kind::Puzzle => "Win without help, at one of the named levels, to be the first.",
            Kind::Duel => "For a rated game, challenge somebody and choose a clock.",
        };
        rows.extend(
            ["Nobody is on these tables yet.", advice].map(|text| Row::Remark(text.into())),
        );
    }
    Ok(rows)
}

async fn profile(name: &str, page: u32, client: &Client) -> Result<(String, Vec<Row>), Error> {
    let profile = client.profile(name, page).await?;
    let entry = |entry: &Entry| {
        Row::item([entry.name.clone(), entry.text.clone()], entry.replay().map(Effect::Open))
    };
    let streak = |&(game, days): &(&str, usize)| {
        Row::item([game.into(), format!("{} running", count(days, "day"))], None)
    };
    let sections: [(&str, Vec<Row>); 3] = [
        ("RATINGS", profile.ratings.iter().map(entry).collect()),
        ("BEST TIMES", profile.records.iter().map(entry).collect()),
        ("DAILY STREAKS", profile.streaks.iter().map(streak).collect()),
    ];
    let mut rows = Vec::new();
    for (heading, entries) in
        sections.into_iter().filter(|(_, entries)| page == 0 && !entries.is_empty())
    {
        rows.extend([Row::Heading(heading.into())].into_iter().chain(entries).chain([Row::Gap]));
    }
    rows.push(Row::Heading("GAMES".into()));
    for game in &profile.history {
        let columns = [
            game.title(),
            game.players(profile.id),
            game.standing(profile.id),
            game.created.day().to_string(),
        ];
        rows.push(Row::item(columns, Effect::Open(game.id)));
    }
    rows.extend(profile.history.is_empty().then(|| Row::Remark("No finished games yet.".into())));
    let older = Effect::Show(Page::Profile { name: name.into(), page: page + 1 });
    rows.extend(profile.has_more().then(|| Row::item(["Older games".into()], older)));
    Ok((profile.name.to_string(), rows))
}

/// A player online, with the menu of what can be done with them.
pub(super) fn peer_row(peer: &Peer, client: &Client) -> Row {
    let (name, is_blocked) = (peer.name.to_string(), client.has_blocked(peer.id));
    let entries = [
        Some(("Challenge", challenge(&name))),
        peer.in_match.map(|id| ("Watch", Effect::Open(id))),
        Some(("Profile", profile_of(&name))),
        Some((
            if is_blocked { "Unblock" } else { "Block" },
            Effect::Block { name: name.clone(), is_blocked: !is_blocked },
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
    let entry = |game: &&dyn AnyGame| {
        (game.info().title.into(), String::new(), Effect::Invite(game.info().name.into()))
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

fn players(search: &str, after: &str, client: &mut Client) -> Vec<Row> {
    client.watch_lobby();
    let (peers, online) = client.who(search, after, PLAYERS_PER_PAGE);
    let mut rows = vec![Row::Heading(format!("{online} ONLINE"))];
    rows.extend(
        peers.iter().filter(|peer| peer.id != client.me().id).map(|peer| peer_row(peer, client)),
    );
    match (rows.len(), search) {
        (1, "") => {
            rows.extend([Row::Remark("Nobody else is here just now.".into()), invitation_row()])
        }
        (1, _) => rows.push(Row::Remark("Nobody else by that name.".into())),
        _ => {}
    }
    let next = peers
        .get(PLAYERS_PER_PAGE - 1)
        .map(|last| Page::Players { search: search.into(), after: last.name.to_string() });
    rows.extend(next.map(|next| Row::item(["Next page".into()], Effect::Show(next))));
    rows
}

pub(super) fn enter_code() -> Effect {
    Effect::prompt(
        "Enter a code",
        "A friend's invitation, a guest's code, or a link or recovery code.",
        Effect::Redeem,
    )
}

async fn settings(client: &Client) -> Result<Vec<Row>, Error> {
    let me = client.me();
    let action =
        |name: &str, remark: &str, effect: Effect| Row::item([name.into(), remark.into()], effect);
    let mut rows = vec![Row::Heading("DISPLAY".into())];
    rows.extend(me.settings.listed().map(|setting| Row::Choice {
        name: setting.name,
        values: setting.values,
        chosen: setting.chosen,
    }));
    rows.extend([Row::Gap, Row::Heading("ACCOUNT".into())]);
    rows.push(action(
        "Name",
        &me.name,
        Effect::prompt("Rename", "Up to 16 letters and digits, with - or _.", Effect::Rename),
    ));
    if client.connect_command().is_none() {
        return Ok(rows);
    }
    rows.push(action(
        "Enter a code",
        "to resume as a guest, link this key or recover",
        enter_code(),
    ));
    if let Some(code) = client.guest_code() {
        rows.extend([
            Row::Gap,
            Row::Remark(format!("You are a guest. Your code to come back with is {code}.")),
        ]);
        rows.push(Row::Remark(
            "Connect with an SSH key to have an account, ratings and records.".into(),
        ));
    } else {
        rows.push(action("Link another key", "to play from a second device", Effect::LinkCode));
        rows.push(action(
            "Recovery code",
            "for the day you lose your key",
            Effect::RecoveryCode
                .confirmed("Make a new recovery code? Any earlier one stops working."),
        ));
        let warning = format!("This cannot be undone. To go on, type your name, {}.", me.name);
        rows.push(action(
            "Delete account",
            "with its ratings and records",
            Effect::prompt("Delete account", warning, Effect::DeleteAccount),
        ));
        rows.extend([Row::Gap, Row::Heading("KEYS".into())]);
        for (key, added, is_own) in client.keys().await? {
            let remove = (!is_own).then(|| {
                Effect::Unlink(key.clone()).confirmed("Remove this key from your account?")
            });
            rows.push(Row::item(
                [key, if is_own { "in use".into() } else { format!("added {}", added.day()) }],
                remove,
            ));
        }
    }
    let blocked = client.blocked().await?;
    rows.extend(
        [Row::Gap, Row::Heading("BLOCKED".into())].into_iter().filter(|_| !blocked.is_empty()),
    );
    rows.extend(blocked.iter().map(|(_, name)| {
        action(name, "Enter unblocks", Effect::Block { name: name.to_string(), is_blocked: false })
    }));
    Ok(rows)
}
