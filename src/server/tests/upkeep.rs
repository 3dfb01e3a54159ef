//! Pruning and packing, long histories, and databases from other releases.

use super::*;

const DAY: u64 = 24 * 60 * 60;

impl Hall {
    async fn comes_to_hold(&self, count: u32, rows: &str) {
        let query = format!("SELECT count(*) FROM {rows}");
        clients::until(rows, async || {
            self.database().query_row(&query, [], |row| row.get(0)) == Ok(count)
        })
        .await;
    }
}

#[tokio::test]
async fn old_guest_games_go_and_old_logs_leave_their_results() {
    let hall = Hall::with("retention.move_logs = '90d'").await;
    let (mut ann, mut rival, mut loner) =
        (hall.account("ann").await, hall.guest().await, hall.guest().await);
    let [won, _] =
        play_moves(&mut duel(&mut ann, &mut rival, "tictactoe first").await, &X_WINS).await;
    let unfinished = ann.ask("play sudoku", "state").await;
    ann.ask("seek maze", "waiting").await;
    ann.ask("cancel", "closed").await;
    for _ in 0..20 {
        loner.ask("play maze", "state").await;
    }
    loner.ask("resign", "state").await;
    let codes = [&rival, &loner].map(|guest| format!("resume {}", text(&guest.hello["code"])));
    let hall = hall.restart_after(29 * DAY).await;
    hall.comes_to_hold(23, "matches").await;

    hall.wait(2 * DAY);
    hall.comes_to_hold(2, "players").await;
    hall.comes_to_hold(
        2,
        "(SELECT match_id FROM events UNION SELECT match_id FROM members UNION SELECT id FROM packs)",
    )
    .await;
    hall.guest().await.refused(&codes[0], "no unfinished game").await;
    hall.guest().await.refused(&codes[1], "unknown").await;
    let (mut ann, watch) = (hall.account("ann").await, format!("watch {}", text(&won["match"])));
    assert_eq!(ann.ask(&watch, "state").await["board"], won["board"]);
    assert_eq!(ann.ask("resume", "state").await["board"], unfinished["board"]);

    hall.wait(60 * DAY);
    hall.comes_to_hold(
        1,
        "(SELECT match_id FROM events UNION SELECT id FROM packs WHERE log IS NOT NULL)",
    )
    .await;
    ann.refused(&watch, "no longer kept").await;
    assert_eq!(ann.ask("history", "history").await["games"][0]["status"], "won");
}

#[tokio::test]
async fn a_later_release_that_only_added_to_the_database_leaves_it_usable() {
    let hall = Hall::open().await;
    let database = hall.database();
    let mut names =
        database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    for table in names.query_map([], |row| row.get::<_, String>(0)).unwrap().collect::<Vec<_>>() {
        database
            .execute_batch(&format!(
                "ALTER TABLE {} ADD COLUMN later INTEGER NOT NULL DEFAULT 0",
                table.unwrap()
            ))
            .unwrap();
    }
    database.execute_batch("CREATE TABLE later (id); PRAGMA user_version = 99").unwrap();
    let hall = hall.restart_after(1).await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 1+0 rated").await, &X_WINS).await;
    hall.guest().await.ask("block ann", "notice").await;
    let mut cy = Bot::person(hall.ssh, "cy", "cy").await;
    let maze = ann.ask("play maze", "state").await;
    assert_eq!(ann.ask(&Hall::way_through(&maze), "state").await["status"], "won");
    hall.admin("ban cy").await;
    cy.is_dismissed("banned").await;
    assert_eq!(database.query_row("PRAGMA user_version", [], |row| row.get(0)), Ok(99));
}

#[tokio::test]
async fn packed_games_are_listed_replayed_resumed_and_downloaded() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let [won, _] = play_moves(&mut duel(&mut ann, &mut bo, "tictactoe first").await, &X_WINS).await;
    let maze = ann.ask("play maze large", "state").await;
    ann.ask("leave", "notice").await;
    hall.comes_to_hold(1, "matches WHERE stage = 'parked'").await;
    let history = ann.ask("history", "history").await;
    hall.wait(60);
    hall.comes_to_hold(0, "events").await;

    let hall = hall.restart_after(1).await;
    let mut ann = hall.account("ann").await;
    assert_eq!(ann.ask("history", "history").await, history);
    assert_eq!(
        ann.ask(&format!("watch {}", text(&won["match"])), "state").await["board"],
        won["board"]
    );
    assert_eq!(ann.ask("resume", "state").await["board"], maze["board"]);
    assert_eq!(ann.ask(&Hall::way_through(&maze), "state").await["status"], "won");
    ann.ask("play mines", "state").await;

    let (data, status) = one_shot(hall.ssh, "ann", "download").await;
    let parts: Vec<Value> = data.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, parts.len(), &parts[3]["end"]["games"]), (0, 4, &json!(2)));
    let answers = parts[0]["account"]["answers"].as_array().unwrap();
    assert_eq!(
        answers.iter().find(|answer| answer["type"] == "games").unwrap()["games"][0]["game"],
        "mines"
    );
    let moves =
        parts[1]["game"]["moves"].as_array().unwrap().iter().map(|made| text(&made["move"]));
    assert_eq!(moves.collect::<Vec<_>>(), X_WINS);
    assert_eq!(parts[2]["game"]["start"]["board"], maze["board"]);
}

#[tokio::test]
async fn a_hall_of_release_0_1_0_is_packed_only_after_its_time_to_roll_back() {
    let home = Home::sqlite();
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/0.1.0/hall.db"), &home.db)
        .unwrap();
    let clock = Clock::standing_at(START + Duration::from_secs(DAY));
    let hall = Hall::start(Server::builder(), "", Arc::new(home), clock).await;
    let hall = hall.restart_after(DAY - 60).await;
    let mut ann = hall.account("ann").await;
    let history = ann.ask("history", "history").await;
    let stats = ann.ask("stats", "stats").await;
    hall.comes_to_hold(0, "packs").await;
    hall.comes_to_hold(1, "facts WHERE name = 'oldest_release' AND value = '0.1.0'").await;

    hall.wait(120);
    hall.comes_to_hold(0, "matches WHERE stage IN ('over', 'void') AND summary <> ''").await;
    hall.comes_to_hold(1, "facts WHERE name = 'oldest_release' AND value = '0.2.0'").await;
    hall.database().execute_batch("DELETE FROM tallies").unwrap();
    assert_eq!(
        [ann.ask("history", "history").await, ann.ask("stats", "stats").await],
        [history, stats]
    );
}

async fn every_page_of_a_long_history_has_the_right_games(home: Home) {
    const GAMES: u64 = 1_300;
    let hall = Hall::start(Server::builder(), "", Arc::new(home), Clock::standing_at(START)).await;
    let mut ann = hall.account("ann").await;
    ann.ask("play maze", "state").await;
    let own = text(&ann.ask("resign", "state").await["match"]).to_owned();
    // Three games share each time.
    let mut games: Vec<_> = (0..GAMES)
        .map(|number| (number / 3, crate::matches::MatchId::from_lot(number).to_string()))
        .collect();
    let rows: Vec<_> = games.iter().map(|(time, id)| format!("({time}, '{id}')")).collect();
    let copies = format!("(VALUES {}) AS copies", rows.join(", "));
    hall.folder
        .ask(&format!(
            "INSERT INTO matches SELECT column2, 0, stage, column1, NULL, NULL, replace(summary, id, column2), 'result' FROM matches, {copies};
             INSERT INTO members SELECT column2, player, shelf, column1 FROM members, {copies}"
        ))
        .await;
    games.sort();
    let expected: Vec<&str> =
        [&*own].into_iter().chain(games.iter().rev().map(|(_, id)| &**id)).collect();
    for (page, expected) in expected.chunks(20).chain([&[][..]]).enumerate() {
        let history = ann.ask(&format!("history page={}", page + 1), "history").await;
        let listed = history["games"].as_array().unwrap().iter().map(|game| text(&game["match"]));
        assert_eq!(listed.collect::<Vec<_>>(), expected, "page {page}");
    }
    assert_ne!(hall.folder.ask("SELECT count(*) FROM bookmarks").await, "0");
}

on_both_databases!(every_page_of_a_long_history_has_the_right_games);
