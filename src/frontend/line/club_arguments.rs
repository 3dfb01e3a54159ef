//! Reading what follows `table` and `tournament`.

use std::time::Duration;

use super::arguments::{Request, hall, request};
use crate::api::{
    ClientView, Error, GatheringId, TableCommand, Time, TournamentCommand, TournamentKind,
    TournamentRequest,
};
use crate::game::{Refusal, refusal, refuse};
use crate::quantities::{Span, days};
use crate::text::{plain, quoted, split_word};

fn id(typed: &str) -> Result<GatheringId, Refusal> {
    GatheringId::parse(typed).ok_or_else(|| refusal!(bad_gathering_id, typed = quoted(typed)))
}

pub(super) fn table(words: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    let (word, rest) = split_word(words);
    hall(match &*word {
        "join" => TableCommand::Join(id(rest)?),
        "leave" => TableCommand::Leave,
        "next" | "start" => TableCommand::Next,
        "stop" => TableCommand::Stop,
        "remove" | "kick" => TableCommand::Remove(rest.into()),
        _ => {
            let (mut is_listed, mut game) = (None, Vec::new());
            for word in words.to_lowercase().split_whitespace() {
                match word {
                    "listed" | "public" | "private" => is_listed = Some(word != "private"),
                    "new" | "play" if game.is_empty() => {}
                    _ => game.push(word.to_owned()),
                }
            }
            let request =
                (!game.is_empty()).then(|| request(&game.join(" "), client)).transpose()?;
            TableCommand::Set { is_listed, request }
        }
    })
}

/// The rest is as it was typed, since it may hold a name.
pub(super) fn tournament(words: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    let (word, rest) = split_word(words);
    let (which, more) = split_word(rest);
    hall(match &*word {
        "" | "list" => TournamentCommand::List { is_live: false },
        "new" => TournamentCommand::New(new_tournament(&which, more, client)?.into()),
        "join" => TournamentCommand::Join(id(&which)?),
        "leave" => TournamentCommand::Leave(id(&which)?),
        "start" => TournamentCommand::Start(id(&which)?),
        "cancel" => TournamentCommand::Cancel(id(&which)?),
        "name" => TournamentCommand::Name(id(&which)?, more.into()),
        "csv" | "export" => TournamentCommand::Export(id(&which)?),
        "show" => match &*plain(more) {
            "csv" => TournamentCommand::Export(id(&which)?),
            more => {
                let page = match more.strip_prefix("page=").map(str::parse::<usize>) {
                    None if more.is_empty() => 0,
                    Some(Ok(number @ 1..)) => number - 1,
                    _ => refuse!(bad_page),
                };
                TournamentCommand::Show { id: id(&which)?, page, is_live: false }
            }
        },
        _ => refuse!(bad_tournament_command),
    })
}

/// Takes out `name=WORD` or `name="SOME WORDS"`.
fn split_name(words: &str) -> Result<(Option<String>, String), Refusal> {
    let begins = |&(place, _): &(usize, char)| {
        let head: String = words[place..].chars().take("name=".len()).collect();
        plain(&head).eq_ignore_ascii_case("name=")
            && words[..place].chars().next_back().is_none_or(char::is_whitespace)
    };
    let Some((place, _)) = words.char_indices().find(begins) else {
        return Ok((None, plain(words)));
    };
    let value: String = words[place..].chars().skip("name=".len()).collect();
    let (name, after) = match value.strip_prefix(['"', '“']) {
        Some(inside) => inside.split_once(['"', '”']).ok_or(refusal!(unclosed_quote))?,
        None => value.split_once(char::is_whitespace).unwrap_or((&value, "")),
    };
    Ok((Some(name.into()), plain(&format!("{} {after}", &words[..place]))))
}

/// `now`, minutes, a span such as `2h`, a time of day in UTC, or a date and time.
fn starts_in(typed: &str, now: Time) -> Option<Duration> {
    let moment = |text: &str| {
        let since_1970 =
            humantime::parse_rfc3339_weak(text).ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
        Some(Time(0) + since_1970)
    };
    let upper = typed.to_uppercase();
    let of_today = moment(&format!("{}T{typed:0>5}:00", now.day()))
        .map(|time| if time < now { time + days(1) } else { time });
    let dated =
        moment(&upper).or_else(|| moment(&format!("{upper}:00"))).filter(|&time| time >= now);
    match typed.parse::<u32>() {
        _ if typed == "now" => Some(Duration::ZERO),
        Ok(minutes) => Some(Duration::from_secs(60) * minutes),
        Err(_) => of_today
            .or(dated)
            .map(|time| time.since(now))
            .or(typed.parse().ok().map(|Span(span)| span)),
    }
}

fn new_tournament(
    kind: &str,
    words: &str,
    client: &ClientView<'_>,
) -> Result<TournamentRequest, Refusal> {
    let kind = match kind {
        "arena" => TournamentKind::Arena,
        "league" => TournamentKind::League,
        _ => refuse!(bad_tournament_command),
    };
    let (name, words) = split_name(words)?;
    let words = words.to_lowercase();
    let is_own = |word: &&str| {
        ["start", "minutes", "private", "public", "bots"]
            .contains(&word.split('=').next().unwrap_or_default())
    };
    let (own, game): (Vec<&str>, Vec<&str>) = words.split_whitespace().partition(is_own);
    let mut new = TournamentRequest {
        name,
        ..TournamentRequest::new(kind, *request(&game.join(" "), client)?)
    };
    for word in own {
        match (word, word.split_once('=')) {
            ("private" | "public", _) => new.is_listed = word == "public",
            ("bots", _) => new.allows_bots = true,
            (_, Some(("minutes", number))) => new.minutes = number.parse().unwrap_or(0),
            (_, Some(("start", time))) => {
                new.starts_in = starts_in(time, client.now)
                    .ok_or_else(|| refusal!(bad_start, typed = quoted(time)))?
            }
            _ => refuse!(bad_tournament_command),
        }
    }
    Ok(new)
}
