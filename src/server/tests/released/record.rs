//! Making a release's fixtures: `RECORD_RELEASE=1 cargo test released` keeps them.

use std::collections::BTreeSet;

use super::*;
use crate::matches::{Event, MatchId, Reason};
use crate::server::tests::tournaments::finished;
use crate::store::Store;

/// Their rows mean something only while nodes are running.
const PASSING_TABLES: [&str; 4] = ["attendance", "buckets", "notices", "receipts"];

/// Each step is a player, a command, and after `=>` the kinds of message to wait for. With a `~`
/// before a kind, only the shape of it is recorded.
///
/// In `history.txt`, HINT plays the last hint, WAY walks the last maze, ID is the last table or
/// tournament, and FINISHED waits for its end. `conversation.txt` is what is asked afterwards.
fn read_script(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/server/tests/released");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn script(text: &str) -> impl Iterator<Item = (&str, &str, Vec<&str>)> {
    text.split(['\n', ';']).filter(|line| !line.trim().is_empty()).map(|line| {
        let (said, kinds) = line.split_once("=>").unwrap_or((line, ""));
        let (who, command) = said.trim().split_once(' ').unwrap_or((said.trim(), ""));
        (who, command, kinds.split_whitespace().collect())
    })
}

/// Fills a hall, and returns the steps that use the codes which were given out.
async fn make_history(cast: &mut Cast) -> String {
    let (mut last, mut gathering) = (Value::Null, String::new());
    for (who, command, kinds) in script(&read_script("history.txt")) {
        let command = match command {
            "HINT" => text(&last["move"]).into(),
            "WAY" => Hall::way_through(&last),
            "FINISHED" => {
                finished(cast.bots.get_mut(who).unwrap(), &gathering).await;
                continue;
            }
            command => command.replace("ID", &gathering),
        };
        println!("{who} {command}");
        last = cast.step(who, &command, &kinds).await.pop().unwrap_or(last);
        match last["type"].as_str().unwrap_or_default() {
            "table" => gathering = text(&last["code"]).into(),
            "tournament" => gathering = text(&last["id"]).into(),
            _ => {}
        }
    }
    let mut person = Bot::person(cast.hall.ssh, "eve", "eve").await;
    person.send("play sudoku\njson\ncandidates").await;
    person.line_with(r#""seq":1"#).await;
    let code = async |cast: &mut Cast, who, command, kind| {
        text(&cast.step(who, command, &[kind]).await[0]["code"]).to_owned()
    };
    format!(
        "~back resume {} => hello state; fay recover {} => hello; cy => state; ~back 7 7 => state; cy => state; ann live => live
        ~racer name racer => hello; ~racer join {} => countdown",
        code(cast, "~guest", "name", "hello").await,
        code(cast, "bo", "recovery", "code").await,
        code(cast, "dee", "invite maze", "waiting").await,
    )
}

/// The names that serde knows for a type's variants.
fn variants<T: serde::de::DeserializeOwned>() -> Vec<String> {
    let listed = serde_json::from_str::<T>("\"?\"").err().unwrap().to_string();
    listed.split('`').skip(3).step_by(2).map(String::from).collect()
}

/// Leaves out what a later release may word, draw or work out differently.
fn blurred(value: &Value, key: &str, is_shape: bool, known: &str) -> Value {
    let is_free = |text: &str| {
        ["message", "title", "description", "versus", "stakes", "standing"].contains(&key)
            || (key == "name" && text.contains("'s "))
            || (["match", "code"].contains(&key) && !known.contains(text))
    };
    match value {
        Value::Object(fields) => {
            let fields = fields.iter().filter(|(_, value)| !(is_shape && value.is_null()));
            fields.map(|(key, value)| (key.clone(), blurred(value, key, is_shape, known))).collect()
        }
        Value::Array(items) if is_shape => {
            let first = items.iter().take(usize::from(key != "marks" && key != "remarks"));
            first.map(|item| blurred(item, key, true, known)).chain([MORE.into()]).collect()
        }
        Value::Array(items) => items.iter().map(|item| blurred(item, key, false, known)).collect(),
        Value::String(text) if key != "type" && (is_shape || is_free(text)) => TEXT.into(),
        Value::Number(_) if is_shape => NUMBER.into(),
        value => value.clone(),
    }
}

async fn record(release: &Path) {
    let mut cast = Cast::on(Home::sqlite(), START).await;
    let with_codes = make_history(&mut cast).await;
    let Cast { hall, bots: _still_playing } = cast;
    let hall = hall.restart_after(1).await;
    hall.wait(120);
    let column = |sql: &str| -> Vec<String> {
        let database = hall.database();
        let mut query = database.prepare(sql).unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    clients::until("clocks to run again", async || {
        column("SELECT body FROM events").contains(&"\"resume\"".into())
    })
    .await;
    clients::until("packs", async || !column("SELECT id FROM packs").is_empty()).await;
    let store = Store::open(&Location::File(hall.folder.db.clone().into())).await.unwrap();
    let mut events = String::new();
    for id in column("SELECT id FROM matches") {
        let log = store.events_after(MatchId::parse(&id).unwrap(), 0).await.unwrap();
        events += &serde_json::to_string(&log).unwrap();
    }
    drop(store);
    let mut empty = column("SELECT name FROM sqlite_schema WHERE type = 'table'");
    empty.retain(|table| {
        column(&format!("SELECT '' FROM {table}")).is_empty() && !PASSING_TABLES.contains(&&**table)
    });
    assert_eq!(empty, [""; 0], "the history leaves these empty");
    let missing: BTreeSet<_> = [variants::<Event>(), variants::<Reason>()]
        .concat()
        .into_iter()
        .filter(|kind| !events.contains(&format!("\"{kind}\"")))
        .collect();
    assert_eq!(missing, BTreeSet::new(), "the history needs these too");
    // An unfinished daily puzzle is shown only to its player.
    let watching = column(
        "SELECT iif(claim LIKE 'daily:%', ';ann resume ', ';~fan watch ') || id || ' => state' FROM matches
         WHERE stage NOT IN ('void', 'offered') ORDER BY staged, id",
    ).concat();
    let known =
        column("SELECT id FROM matches UNION SELECT id FROM gatherings").concat() + &with_codes;
    let routes = column(
        "SELECT '/game/' || min(id) FROM matches WHERE stage = 'over' UNION SELECT '/replay/' || min(id) FROM matches WHERE stage = 'over'
         UNION SELECT '/tournament/' || id FROM gatherings WHERE keeping = 'listed' UNION SELECT '/join/' || id FROM gatherings WHERE closed IS NULL
         UNION VALUES ('/'), ('/daily'), ('/watch/ann')",
    );
    hall.server.shut_down().await;
    crate::store::back_up(&hall.folder.path().join("gridhall.db"), &release.join("hall.db"))
        .unwrap();

    let (home, now) = (Home::sqlite(), hall.clock.now() + Duration::from_secs(1));
    std::fs::copy(release.join("hall.db"), &home.db).unwrap();
    let mut cast = Cast::on(home, now).await;
    let conversation = read_script("conversation.txt");
    let mut transcript = format!("{}\n", json!({ "clock": now }));
    for (who, command, kinds) in
        script(&format!("{conversation}\n~fan name fan => hello{watching}\n{with_codes}"))
    {
        let bare: Vec<&str> = kinds.iter().map(|kind| kind.trim_start_matches('~')).collect();
        let answers = cast.step(who, command, &bare).await;
        let gets: Vec<Value> = answers
            .iter()
            .zip(&kinds)
            .map(|(answer, kind)| blurred(answer, "", kind.starts_with('~'), &known))
            .collect();
        transcript += &format!("{}\n", json!({ "as": who, "send": command, "gets": gets }));
    }
    for (name, text) in [
        ("transcript.jsonl", transcript),
        ("routes.txt", routes.join("\n") + "\n"),
        ("gridhall.toml", include_str!("../../../../dist/gridhall.toml").into()),
        ("migrations.sql", crate::store::all_migrations()),
        ("command_line.txt", crate::cli::interface()),
    ] {
        std::fs::write(release.join(name), text).unwrap();
    }
}

#[tokio::test]
async fn this_release_can_be_recorded_with_every_kind_of_event() {
    let scratch = tempfile::tempdir().unwrap();
    let release = match std::env::var_os("RECORD_RELEASE") {
        Some(_) => folder_of_releases().join(env!("CARGO_PKG_VERSION")),
        None => scratch.path().join("release"),
    };
    std::fs::create_dir(&release).expect("a release is recorded once");
    record(&release).await;
    check(&release, Home::sqlite()).await;
}
