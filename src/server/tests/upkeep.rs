//! Pruning, and databases from other releases.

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
        "(SELECT DISTINCT match_id FROM events UNION SELECT match_id FROM members)",
    )
    .await;
    hall.guest().await.refused(&codes[0], "no unfinished game").await;
    hall.guest().await.refused(&codes[1], "unknown").await;
    let (mut ann, watch) = (hall.account("ann").await, format!("watch {}", text(&won["match"])));
    assert_eq!(ann.ask(&watch, "state").await["board"], won["board"]);
    assert_eq!(ann.ask("resume", "state").await["board"], unfinished["board"]);

    hall.wait(60 * DAY);
    hall.comes_to_hold(1, "events WHERE seq = 0").await;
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
