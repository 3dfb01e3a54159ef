//! What each release left in `tests/released` must still open, and be answered as it was.

mod record;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::*;
use crate::store::Location;

on_both_databases!(every_released_hall_opens_and_answers_as_it_did);

/// In an expected answer: any text, any number, and at the end of a list any further items.
const TEXT: &str = "<text>";
const NUMBER: &str = "<number>";
const MORE: &str = "<more>";

fn folder_of_releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

/// An answer may have more fields than are expected.
fn fits(answer: &Value, expected: &Value) -> bool {
    match (answer, expected) {
        (Value::Object(answer), Value::Object(expected)) => expected
            .iter()
            .all(|(key, expected)| answer.get(key).is_some_and(|answer| fits(answer, expected))),
        (Value::Array(answer), Value::Array(expected)) => {
            let fixed = expected.strip_suffix(&[json!(MORE)]);
            fixed.map_or(answer.len() == expected.len(), |fixed| answer.len() >= fixed.len())
                && answer
                    .iter()
                    .zip(fixed.unwrap_or(expected))
                    .all(|(answer, expected)| fits(answer, expected))
        }
        (Value::String(_), _) if expected == TEXT => true,
        (Value::Number(_), _) if expected == NUMBER => true,
        _ => answer == expected,
    }
}

/// A hall, and a connection for each name. A name with a `~` is a guest's.
struct Cast {
    hall: Hall,
    bots: HashMap<String, Bot>,
}

impl Cast {
    async fn on(home: Home, now: Time) -> Self {
        let hall = Hall::start(
            Server::builder(),
            "http = '127.0.0.1:0'\nlimits.challenges = '99/1s'",
            Arc::new(home),
            Clock::standing_at(now),
        )
        .await;
        hall.list_key("operators", "boss");
        Self { hall, bots: HashMap::new() }
    }

    /// Sends a command unless it is empty, and returns the next message of each kind in turn.
    /// `+N` moves the clock on by so many seconds instead.
    async fn step(&mut self, who: &str, command: &str, kinds: &[&str]) -> Vec<Value> {
        if !self.bots.contains_key(who) {
            let bot = if who.starts_with('~') {
                self.hall.guest().await
            } else {
                self.hall.account(who).await
            };
            self.bots.insert(who.into(), bot);
        }
        let bot = self.bots.get_mut(who).unwrap();
        // No two matches of one player are then equally recent.
        self.hall.clock.advance(Duration::from_millis(10 * u64::from(!command.is_empty())));
        match command.strip_prefix('+') {
            Some(seconds) => self.hall.wait(seconds.parse().unwrap()),
            None if command.is_empty() => {}
            None => {
                // Whatever came before must not pass for the answer.
                bot.ask("help study", "help").await;
                bot.ask("help study", "help").await;
                bot.send(command).await;
            }
        }
        let mut answers = Vec::new();
        for kind in kinds {
            answers.push(bot.next(kind).await);
        }
        answers
    }
}

async fn check(release: &Path, home: Home) {
    match Location::parse(&home.db, "".as_ref(), 1).unwrap() {
        Location::File(path) => _ = std::fs::copy(release.join("hall.db"), path).unwrap(),
        Location::Server(address) => {
            let copy = home.path().join("hall.db");
            std::fs::copy(release.join("hall.db"), &copy).unwrap();
            crate::store::import(&copy, home.path(), &address).await.unwrap();
        }
    }
    let transcript = std::fs::read_to_string(release.join("transcript.jsonl")).unwrap();
    let mut steps = transcript.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut cast = Cast::on(home, Time(steps.next().unwrap()["clock"].as_i64().unwrap())).await;
    for step in steps {
        let expected = step["gets"].as_array().unwrap();
        let kinds: Vec<&str> = expected.iter().map(|answer| text(&answer["type"])).collect();
        for (answer, expected) in
            cast.step(text(&step["as"]), text(&step["send"]), &kinds).await.iter().zip(expected)
        {
            assert!(
                fits(answer, expected),
                "{}: {}\n  is {answer}\n was {expected}",
                release.display(),
                step["send"]
            );
        }
    }
    // Release 0.1.0 served no HTTP.
    if let Ok(routes) = std::fs::read_to_string(release.join("routes.txt")) {
        for route in routes.lines() {
            assert!(cast.hall.fetch(route, "").await.starts_with("HTTP/1.1 200"), "{route}");
        }
        assert!(cast.hall.fetch("/no/such/route", "").await.starts_with("HTTP/1.1 404"));
        Bot::socket(cast.hall.http(), "/ws", &[]).await.unwrap().next("hello").await;
    }
    // Every game with a result counts, though that release kept no sums.
    let history = cast.step("ann", "history", &["history"]).await.remove(0);
    let mut games = history["games"].as_array().unwrap().clone();
    for page in 2..=3 {
        games.extend(
            cast.step("ann", &format!("history page={page}"), &["history"]).await[0]["games"]
                .as_array()
                .unwrap()
                .clone(),
        );
    }
    games.retain(|game| game["status"] != "aborted");
    assert!(games.len() > 5);
    assert_eq!(cast.step("ann", "stats", &["stats"]).await[0]["played"], games.len());
}

fn releases() -> Vec<PathBuf> {
    let releases: Vec<_> = std::fs::read_dir(folder_of_releases())
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!releases.is_empty());
    releases
}

async fn every_released_hall_opens_and_answers_as_it_did(like: Home) {
    for release in releases() {
        check(
            &release,
            if like.db.starts_with("postgres") { Home::postgres().await } else { Home::sqlite() },
        )
        .await;
    }
}

#[test]
fn every_released_config_command_line_and_migration_still_stands() {
    for release in releases() {
        let read = |name: &str| std::fs::read_to_string(release.join(name)).unwrap();
        _ = Server::builder().config(&read("gridhall.toml")).unwrap();
        assert!(crate::store::all_migrations().starts_with(&read("migrations.sql")));
        let interface = crate::cli::interface();
        for line in read("command_line.txt").lines() {
            assert!(interface.lines().any(|now| now == line), "{line}");
        }
    }
}

#[test]
fn an_answer_fits_only_if_nothing_in_it_has_changed() {
    let expected = json!({"a": [1, MORE], "b": TEXT, "c": [NUMBER]});
    assert!(fits(&json!({"a": [1, 2], "b": "x", "c": [5], "new": 0}), &expected));
    for (key, changed) in [
        ("a", json!([2])),
        ("a", json!([])),
        ("b", json!(1)),
        ("c", json!([5, 5])),
        ("c", json!(["5"])),
    ] {
        let mut answer = json!({"a": [1], "b": "x", "c": [5]});
        answer[key] = changed;
        assert!(!fits(&answer, &expected), "{answer}");
    }
    assert!(!fits(&json!({"a": [1], "b": "x"}), &expected));
}
