//! Lists of players, games, ratings and settings.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::Line;
use crate::game::refuse;
use crate::hall::{Client, Entry, Error, Profile, Ranking, Score};
use crate::matches::{Listing, PlayerId};
use crate::text::count;

pub(super) const PLAYERS_PER_PAGE: usize = 50;

/// Rows in aligned columns, or `empty` if there are none.
pub(super) fn columns<const N: usize>(
    rows: impl IntoIterator<Item = [String; N]>,
    empty: &str,
) -> String {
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

/// Splits `[PREFIX] [after NAME]`.
pub(super) fn page_words(words: &str) -> (&str, &str) {
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["after", after] => ("", after),
        [search, "after", after] => (search, after),
        _ => (words, ""),
    }
}

fn entry_json(entry: &Entry) -> Value {
    match entry.score {
        Score::Rating { points, is_provisional, games } => {
            json!({ "name": entry.name, "rating": points, "provisional": is_provisional, "games": games })
        }
        Score::Time { millis, id } => json!({ "name": entry.name, "ms": millis, "match": id }),
    }
}

impl Line {
    pub(super) async fn who(&mut self, client: &Client, words: &str) {
        client.look_around().await;
        let (search, after) = page_words(words);
        let (peers, online) = client.who(search, after, PLAYERS_PER_PAGE);
        let listed = peers.iter().map(|peer| {
            let rating = peer.rating.map(|rating| rating.points);
            json!({ "name": &*peer.name, "bot": peer.is_bot, "rating": rating, "activity": peer.activity, "match": peer.in_match })
        });
        let rows = peers.iter().map(|peer| {
            [
                peer.label(),
                peer.rating.map_or(String::new(), |rating| rating.to_string()),
                peer.activity.to_string(),
            ]
        });
        let next = peers
            .get(PLAYERS_PER_PAGE - 1)
            .map(|last| format!("who {search} after {}", last.name).replace("  ", " "));
        let more = next.as_ref().map_or(String::new(), |next| format!("\nFor more: {next}"));
        let text = format!("{online} online\n{}{more}", columns(rows, ""));
        self.send(json!({ "type": "who", "online": online, "players": listed.collect::<Vec<_>>(), "next": next }), text);
    }

    pub(super) fn listings(
        &mut self,
        client: &Client,
        kind: &str,
        listings: &[Listing],
        empty: &str,
    ) {
        self.listings_for(client.me().id, kind, listings, empty);
    }

    fn listings_for(&mut self, reader: PlayerId, kind: &str, listings: &[Listing], empty: &str) {
        let listed = listings.iter().map(|listing| {
            let (players, terms) = (
                listing.names.iter().map(|name| &**name).collect::<Vec<_>>(),
                listing.mode.terms(),
            );
            json!({
                "match": listing.id,
                "game": listing.game,
                "options": listing.label,
                "players": players,
                "status": listing.outcome(reader).word(),
                "rated": terms.is_some_and(|terms| terms.rated),
                "clock": terms.and_then(|terms| terms.clock).map(|clock| clock.to_string()),
                "date": listing.created.day().to_string(),
            })
        });
        let rows = listings.iter().map(|listing| {
            let terms =
                listing.mode.terms().map_or(String::new(), |terms| terms.stakes().to_string());
            let standing = if kind == "seeks" { String::new() } else { listing.standing(reader) };
            [listing.id.to_string(), listing.title(), terms, listing.players(reader), standing]
        });
        self.send(
            json!({ "type": kind, "games": listed.collect::<Vec<_>>() }),
            columns(rows, empty),
        );
    }

    pub(super) async fn history(&mut self, client: &Client, words: &str) -> Result<(), Error> {
        let (mut name, mut page) = ("", 1);
        for word in words.split_whitespace() {
            match word.strip_prefix("page=").map(str::parse::<u32>) {
                Some(Ok(number @ 1..)) => page = number,
                Some(_) => refuse!("page= takes a number from 1."),
                None => name = word,
            }
        }
        let profile = client.profile(name, page - 1).await?;
        self.listings_for(profile.id, "history", &profile.history, "No finished games yet.");
        if profile.has_more() && !self.is_json {
            self.notice(format_args!("For more: history {} page={}", profile.name, page + 1));
        }
        Ok(())
    }

    pub(super) fn profile(&mut self, profile: &Profile) {
        let entries = profile
            .ratings
            .iter()
            .chain(&profile.records)
            .map(|entry| [entry.name.clone(), entry.text.clone()]);
        let streaks = profile.streaks.iter().map(|&(game, days)| {
            [format!("{game} daily"), format!("{} running", count(days, "day"))]
        });
        let json = json!({
            "type": "profile",
            "name": &*profile.name,
            "ratings": profile.ratings.iter().map(entry_json).collect::<Vec<_>>(),
            "records": profile.records.iter().map(entry_json).collect::<Vec<_>>(),
            "streaks": profile.streaks.iter().map(|(game, days)| json!({ "game": game, "days": days })).collect::<Vec<_>>(),
        });
        self.send(
            json,
            format_args!(
                "{}\n{}",
                profile.name,
                columns(entries.chain(streaks), "  No ratings or records yet.")
            ),
        );
        self.listings_for(profile.id, "history", &profile.history, "  No finished games yet.");
    }

    pub(super) fn top(&mut self, rankings: &[Ranking]) {
        let tables = rankings.iter().map(|ranking| {
            let entries: Vec<Value> = ranking.entries.iter().map(entry_json).collect();
            json!({ "title": ranking.title, "game": ranking.game, "bots": ranking.is_bots, "entries": entries })
        });
        let text = rankings.iter().map(|ranking| {
            let rows = (1..).zip(&ranking.entries).map(|(place, entry)| {
                [format!("{place:2}."), entry.name.clone(), entry.text.clone()]
            });
            format!("{}\n{}\n", ranking.title, columns(rows, ""))
        });
        let text: String = if rankings.is_empty() {
            "Nobody is on these tables yet.".into()
        } else {
            text.collect()
        };
        self.send(json!({ "type": "top", "tables": tables.collect::<Vec<_>>() }), text);
    }

    pub(super) async fn dailies(&mut self, client: &Client) -> Result<(), Error> {
        let (dailies, me) = (client.dailies().await?, client.me().id);
        let listed = dailies.iter().map(|daily| {
            let status = daily.attempt.as_ref().map(|attempt| attempt.outcome(me).word());
            json!({ "game": daily.game.info().name, "date": daily.day.to_string(), "status": status, "streak": daily.streak })
        });
        let rows = dailies.iter().map(|daily| {
            [
                format!("play {} daily", daily.game.info().name),
                daily.standing(me),
                daily.streak_text(),
            ]
        });
        self.send(
            json!({ "type": "daily", "puzzles": listed.collect::<Vec<_>>() }),
            columns(rows, ""),
        );
        Ok(())
    }

    pub(super) fn settings(&mut self, client: &Client) {
        let (settings, mut json) = (client.me().settings.listed(), json!({ "type": "settings" }));
        settings
            .iter()
            .for_each(|setting| json[setting.name] = setting.values[setting.chosen].into());
        let rows = settings.iter().map(|setting| {
            [
                setting.name.into(),
                setting.values[setting.chosen].into(),
                format!("({})", setting.values.join(", ")),
            ]
        });
        self.send(json, columns(rows, ""));
    }

    pub(super) async fn keys(&mut self, client: &Client) -> Result<(), Error> {
        let keys = client.keys().await?;
        let listed = keys.iter().map(|(key, added, is_own)| json!({ "fingerprint": key, "added": added.day().to_string(), "current": is_own }));
        let rows = (1..).zip(&keys).map(|(number, (key, added, is_own)): (usize, _)| {
            [
                number.to_string(),
                key.clone(),
                added.day().to_string(),
                if *is_own { "in use" } else { "" }.into(),
            ]
        });
        self.send(json!({ "type": "keys", "keys": listed.collect::<Vec<_>>() }), columns(rows, ""));
        Ok(())
    }

    pub(super) async fn blocked(&mut self, client: &Client) -> Result<(), Error> {
        let names: Vec<String> =
            client.blocked().await?.into_iter().map(|(_, name)| name.to_string()).collect();
        self.send(
            json!({ "type": "blocked", "names": names }),
            columns(names.iter().map(|name| [name.clone()]), "You have blocked nobody."),
        );
        Ok(())
    }
}
