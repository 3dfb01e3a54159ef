//! Updates as plain text.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::board;
use crate::api::{
    ClientView, CodePurpose, ConnectedPeer, Daily, Entry, HelpRow, History, Key, ListedMatch,
    Offer, OfferView, Peer, Profile, Provisional, Ranking, SanctionView, SettingChoices, Streak,
    Update,
};
use crate::text::count;

const HELP_WIDTH: usize = 79;

/// `None` for an update that has no text, or whose text its sender makes.
pub(super) fn of(update: &Update, client: &ClientView<'_>) -> Option<String> {
    Some(match update {
        Update::Hello { name, code: None, .. } => format!("You are {name}."),
        Update::Hello { name, code: Some(code), .. } => {
            format!("You are {name}, a guest. To come back to your games: resume {code}")
        }
        Update::Notice { message } => message.to_string(),
        Update::Error { message, .. } => format!("Error: {message}"),
        Update::Help { message, commands } => help(message, commands),
        Update::Chat { from, text, .. } => format!("<{from}> {text}"),
        Update::Announcement { text } => format!("Announcement: {text}"),
        Update::Storage { message, .. } => (*message).into(),

        Update::Challenge(offer) | Update::Waiting { offer, .. } => {
            format!("{}. {}", offer.sentence(), next_step(offer, client))
        }
        Update::Closed { message, .. } => message.clone(),
        Update::Started { r#match: id, opponents, .. } => {
            format!("Your game with {opponents} has started. To go there: resume {id}")
        }

        Update::Countdown { .. } => "The race is about to start.".into(),
        Update::Offer { from, offer, .. } => match (client.game?.question(), offer) {
            (Some(question), _) => format!("{question} Answer: accept, or decline"),
            (None, Offer::Draw) => format!("{from} has offered a draw."),
            (None, Offer::Takeback) => format!("{from} has asked for a takeback."),
        },
        Update::Declined { .. } => "The offer was declined.".into(),
        Update::Away { name, claim_in_ms, .. } => match claim_in_ms.zip(client.game?.seat) {
            Some((wait, _)) => {
                format!(
                    "{name} has left. In {:.0} s you can: claim",
                    Duration::from_millis(wait).as_secs_f64()
                )
            }
            None => format!("{name} has left."),
        },
        Update::Back { name, .. } => format!("{name} is back."),

        Update::Odds(note) => {
            let game = client.game?;
            let rows = game.board.as_ref()?.position.rows();
            format!(
                "{}\n{}",
                board::draw(game.game.info().text_layout, &rows, &note.marks),
                note.text
            )
        }
        Update::Solvers { solvers } => {
            solvers.iter().map(|solver| format!("{:15}{}\n", solver.name, solver.summary)).collect()
        }
        Update::Solving(recording) => format!(
            "{} searched {} in {:.2} ms. To see its {}: step, step 10, or step end",
            recording.solver,
            count(recording.nodes() as usize, "node"),
            recording.ms(),
            count(recording.steps.len(), "step")
        ),
        Update::Replay { r#move: ply, moves, last, board: rows, .. } => {
            let drawn = board::draw(client.game?.game.info().text_layout, rows, []);
            let last = last.as_ref().map_or(String::new(), |text| format!(": {text}"));
            format!("{drawn}\nMove {ply} of {moves}{last}")
        }
        Update::Review { remarks, .. } if remarks.is_empty() => {
            "The review found no move that threw anything away.".into()
        }
        Update::Review { remarks, .. } => {
            remarks.iter().map(|remark| format!("{}\n", remark.note.text)).collect()
        }

        Update::Who { online, players, next } => {
            format!(
                "{online} online\n{}{}",
                columns(players.iter().map(peer), ""),
                more(next.as_deref())
            )
        }
        Update::Games { games } => {
            columns(games.iter().map(listed), "You have no unfinished games.")
        }
        Update::Live { games } => {
            columns(games.iter().map(listed), "Nobody is playing anybody just now.")
        }
        Update::Seeks { games } => {
            let rows = games
                .iter()
                .map(listed)
                .map(|[id, title, stakes, players, _]| [id, title, stakes, players]);
            columns(rows, "Nobody is seeking a game.")
        }
        Update::History(page) => history(page),
        Update::Profile(shown) => profile(shown),
        Update::Top { tables, provisional } if tables.is_empty() && provisional.is_empty() => {
            "Nobody is on these tables yet.".into()
        }
        Update::Top { tables, provisional } => {
            tables.iter().map(ranking).chain(provisional.iter().map(own_rating)).collect()
        }
        Update::Daily { puzzles } => columns(puzzles.iter().map(daily), ""),
        Update::Settings(settings) => columns(settings.choices().map(setting), ""),
        Update::Keys { keys } => columns((1..).zip(keys).map(key), ""),
        Update::Blocked { names } => {
            columns(names.iter().map(|name| [name.to_string()]), "You have blocked nobody.")
        }
        Update::Code { purpose: CodePurpose::Link, code } => {
            format!("Within ten minutes, connect with the other key and give: link {code}")
        }
        Update::Code { code, .. } => {
            format!(
                "Keep this safe. If you lose your key, connect with a new one and give: recover {code}"
            )
        }
        Update::Connections { players, next } => {
            columns(players.iter().map(connected), "Nobody like that is online.")
                + &more(next.as_deref())
        }
        Update::Sanctions { sanctions } => {
            columns(sanctions.iter().map(sanction), "Nobody is banned or muted.")
        }

        Update::State(_) | Update::Hint(_) | Update::Steps { .. } => return None,
        Update::Lobby(_) | Update::Stale | Update::Opened { .. } => return None,
    })
}

fn help(intro: &str, commands: &[HelpRow]) -> String {
    let width = commands.iter().map(|row| row.usage.len()).max().unwrap_or(0);
    let rows = commands.iter().map(|row| format!("\n  {:width$}  {}", row.usage, row.meaning));
    textwrap::fill(intro, HELP_WIDTH) + &rows.collect::<String>()
}

fn next_step(offer: &OfferView, client: &ClientView<'_>) -> String {
    match &offer.code {
        _ if !offer.is_seated => format!("Answer: accept {0}, or decline {0}", offer.host),
        _ if offer.can_start() => "To begin with these: start".into(),
        Some(code) => format!(
            "Send a friend this: {} join {code}",
            client.connect_command.unwrap_or_default()
        ),
        None => "To withdraw: cancel".into(),
    }
}

fn more(command: Option<&str>) -> String {
    command.map_or(String::new(), |command| format!("\nFor more: {command}"))
}

fn peer(peer: &Peer) -> [String; 3] {
    [
        peer.label(),
        peer.rating.map_or(String::new(), |rating| rating.to_string()),
        peer.activity.to_string(),
    ]
}

fn connected(peer: &ConnectedPeer) -> [String; 3] {
    let addresses: Vec<String> = peer.addresses.iter().map(ToString::to_string).collect();
    [peer.label.clone(), addresses.join(" "), peer.activity.to_string()]
}

fn listed(game: &ListedMatch) -> [String; 5] {
    let stakes = game.stakes().map_or(String::new(), |stakes| stakes.to_string());
    [game.id().to_string(), game.title(), stakes, game.players(), game.standing()]
}

fn history(page: &History) -> String {
    let rows = page.games.iter().map(listed);
    if page.follows_profile {
        return columns(rows, "  No finished games yet.");
    }
    let next = page.next_page.map(|next| format!("history {} page={}", page.name, next + 1));
    columns(rows, "No finished games yet.") + &more(next.as_deref())
}

fn profile(profile: &Profile) -> String {
    let entries = profile
        .ratings
        .iter()
        .chain(&profile.records)
        .map(|entry| [entry.name.clone(), entry.text()]);
    let streak = |streak: &Streak| [format!("{} daily", streak.game), streak.text()];
    let rows = entries.chain(profile.streaks.iter().map(streak));
    format!("{}\n{}", profile.name, columns(rows, "  No ratings or records yet."))
}

fn ranking(ranking: &Ranking) -> String {
    let row =
        |(place, entry): (usize, &Entry)| [format!("{place:2}."), entry.name.clone(), entry.text()];
    format!("{}\n{}\n", ranking.title, columns((1..).zip(&ranking.entries).map(row), ""))
}

fn own_rating(own: &Provisional) -> String {
    format!(
        "{}: your own\n     {}  {}\n     {}\n",
        own.title,
        own.entry.name,
        own.entry.text(),
        own.advice()
    )
}

fn daily(daily: &Daily) -> [String; 3] {
    [format!("play {} daily", daily.game.info().name), daily.standing(), daily.streak.text()]
}

fn setting(setting: SettingChoices) -> [String; 3] {
    [setting.name.into(), setting.chosen_word().into(), format!("({})", setting.words().join(", "))]
}

fn key((number, key): (usize, &Key)) -> [String; 4] {
    let remark = if key.is_in_use { "in use" } else { "" };
    [number.to_string(), key.fingerprint.clone(), key.added.to_string(), remark.into()]
}

fn sanction(sanction: &SanctionView) -> [String; 4] {
    let end = sanction.expires.map_or("for good".into(), |time| format!("until {}", time.utc()));
    [sanction.kind.word().into(), sanction.target.clone(), end, sanction.reason.clone()]
}

/// Rows in aligned columns, or `empty` if there are none.
fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>, empty: &str) -> String {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let padded: String = cells
            .map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width())))
            .collect();
        padded.trim_end().to_owned()
    };
    if rows.is_empty() {
        empty.to_owned()
    } else {
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
