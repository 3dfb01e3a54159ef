//! Making a release's fixtures: `RECORD_RELEASE=1 cargo test released` keeps them.

use std::collections::BTreeSet;

use super::*;
use crate::matches::{Event, Reason};

/// Each line is a player, a command, and after `=>` the kinds of message to wait for. HINT plays the
/// last hint, and WAY walks the last maze. With a `~` before a kind, only the shape of it is recorded.
const HISTORY: &str = "
    bo => ; cy => ; dee =>
    ann challenge bo tictactoe 3+2 rated => waiting; bo => challenge; bo accept => state; ann => state
    ann resign => state; bo => state
    ann challenge bo gomoku exact first => waiting; bo => challenge; bo accept => state; ann => state
    ann 8 8 => state; bo => state; bo 1 1 => state; ann => state
    bo undo; ann => offer; ann accept => state; bo => state; bo 2 2 => state; ann => state
    ann draw; bo => offer; bo decline; ann => declined; ann draw; bo => offer; bo draw => state; ann => state
    ann rematch => waiting; bo => challenge; bo rematch => state; ann => state; ann abort => state; bo => state
    ann challenge bo tictactoe 1+0 first => waiting; bo => challenge; bo accept => state; ann => state
    ann 1 1 => state; bo => state; bo 2 2 => state; ann => state; ann +60 => state; bo => state
    ann challenge bo gomoku 5+5 first => waiting; bo => challenge; bo accept => state; ann => state
    ann 8 8 => state; bo => state; ann undo; bo => offer; bo accept => state; ann => state; ann abort => state; bo => state
    ann challenge bo tictactoe 4x4 k=3 first => waiting; bo => challenge; bo accept => state; ann => state
    ann 1 1 => state; bo => state; bo 2 2 => state; ann => state
    bo leave => notice; ann => away; ann +60; ann claim => state
    ann challenge bo sudoku => waiting; bo => challenge; bo decline => closed
    ann seek mines 5+0 => waiting; ann cancel => closed
    ann challenge bo maze => waiting; ann +120 => closed
    ann challenge bo,cy,dee mines => waiting; bo => challenge; cy => challenge; dee => challenge
    dee decline => closed; cy accept => waiting; cy cancel => closed; bo accept => waiting
    ann start => countdown; bo => countdown; ann +3 => state; bo => state; bo resign => state
    ann seek maze 3+0 rated => waiting; bo quick => countdown; ann => countdown; ann +3 => state; ann +180 => state
    ann play tictactoe hard second => state state; ann hint => hint; ann resign => state
    ann play mines 3x3 mines=8 classic => state; ann 2 2 => state
    ann play mines expert classic => state
    ann play mines seed=1 => state; ann hint => hint; ann HINT => state
    ann play sudoku 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79 => state
    ann 1 3 4 => state; ann note 1 4 2 => state; ann undo => state; ann redo => state; ann candidates => state
    ann play sudoku 1.....569492.561.8.561.924...964.8.1.64.1....218.356.4.4.5...169.5.614.2621.....5 => state
    ann hint => hint; ann HINT => state; ann hint => hint; ann HINT => state
    ann play sudoku blank => state; ann 1 1 5 => state
    ann play maze braided fog => state; ann hint => hint; ann HINT => state
    ann play mines daily => state; ann play sudoku daily => state
    bo play maze => state; bo WAY => state
    ann set theme light => settings; ann block dee => notice; boss admin ban 192.0.2.0/24 spam => notice
    boss admin mute dee => notice
    ~guest name visitor => hello; ~guest play maze => state
    ~guest challenge cy gomoku 10+5 first => waiting; cy => challenge; cy accept => state; ~guest => state
    ~guest 8 8 => state; cy => state; cy 8 9 => state";

const CONVERSATION: &str = "
    ann profile => profile; ann history => history; ann games => games; ann keys => keys; ann set => settings
    ann block => blocked; ann daily => ~daily; bo profile => profile; bo top maze => top; boss admin list => sanctions
    ann who => who; boss admin who => connections; ann help => ~help; ann nonsense => error
    ann play sudoku hard => ~state; ann hint => ~hint; ann solvers => ~solvers; ann solve logic => ~solving
    ann step 2 => ~steps; ann play mines expert => ~state; ann odds => ~odds; ann link => code
    ann challenge bo tictactoe 3+2 first => waiting; bo => challenge; bo accept ann => state; ann => state
    ann 2 2 => state; bo => state; bo 1 2 => state; ann => state; ann say good luck => chat; bo => chat
    bo draw; ann => offer; ann decline; bo => declined; bo leave => notice; ann => away; bo resume => state; ann => back
    ann 1 1 => state; bo => state; bo 3 3 => state; ann => state; ann 3 1 => state; bo => state; bo 2 1 => state
    ann => state; ann 1 3 => state; bo => state; bo replay 2 => replay; bo review => ~review
    ann seek gomoku => waiting; bo seeks => seeks; ann cancel => closed
    boss admin announce closing soon => notice; ann => announcement";

fn script(text: &str) -> impl Iterator<Item = (&str, &str, Vec<&str>)> {
    text.split(['\n', ';']).filter(|line| !line.trim().is_empty()).map(|line| {
        let (said, kinds) = line.split_once("=>").unwrap_or((line, ""));
        let (who, command) = said.trim().split_once(' ').unwrap_or((said.trim(), ""));
        (who, command, kinds.split_whitespace().collect())
    })
}

/// Fills a hall, and returns the steps that use the codes which were given out.
async fn make_history(cast: &mut Cast) -> String {
    let mut last = Value::Null;
    for (who, command, kinds) in script(HISTORY) {
        let command = match command {
            "HINT" => text(&last["move"]).into(),
            "WAY" => Hall::way_through(&last),
            command => command.into(),
        };
        last = cast.step(who, &command, &kinds).await.pop().unwrap_or(last);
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
        ["message", "title"].contains(&key)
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
    let events = column("SELECT body FROM events").concat();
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
    let known = column("SELECT id FROM matches").concat() + &with_codes;
    hall.server.shut_down().await;
    crate::store::back_up(&hall.folder.path().join("gridhall.db"), &release.join("hall.db"))
        .unwrap();

    let (home, now) = (Home::sqlite(), hall.clock.now() + Duration::from_secs(1));
    std::fs::copy(release.join("hall.db"), &home.db).unwrap();
    let mut cast = Cast::on(home, now).await;
    let mut transcript = format!("{}\n", json!({ "clock": now }));
    for (who, command, kinds) in
        script(&format!("{CONVERSATION}\n~fan name fan => hello{watching}\n{with_codes}"))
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
