//! Matches that a later release has written: each is refused by itself, and all else goes on.

use super::*;

const NEWER: &str = "from a newer version";

impl Hall {
    /// Rewrites a match's log and its summary, as a later release might have written them.
    fn rewrite(&self, state: &Value, known: &str, unknown: &str) {
        let changed = [
            "UPDATE events SET body = replace(body, ?2, ?3) WHERE match_id = ?1 AND instr(body, ?2)",
            "UPDATE matches SET summary = replace(summary, ?2, ?3) WHERE id = ?1 AND instr(summary, ?2)",
        ]
        .map(|sql| self.database().execute(sql, [text(&state["match"]), known, unknown]).unwrap());
        assert!(changed[0] > 0, "{known}");
    }
}

fn games(list: &Value) -> Vec<&str> {
    let mut games: Vec<&str> =
        list["games"].as_array().unwrap().iter().map(|game| text(&game["game"])).collect();
    games.sort_unstable();
    games
}

#[tokio::test]
async fn an_unknown_game_format_event_or_ending_spoils_only_its_own_match() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    ann.ask("play maze", "state").await;
    let ending = ann.ask("resign", "state").await;
    let game = ann.ask("play sudoku daily", "state").await;
    let format = ann.ask("play mines", "state").await;
    let known = ann.ask("play maze", "state").await;
    let offer = ann.ask("invite tictactoe", "waiting").await;
    duel(&mut ann, &mut bo, "gomoku 5+0 first").await;
    let event = ann.ask("8 8", "state").await;

    let hall = hall.restart_after(1).await;
    hall.rewrite(&ending, "resigned", "adjudicated");
    hall.rewrite(&game, r#""game":"sudoku""#, r#""game":"kakuro""#);
    hall.rewrite(&format, r#""solo""#, r#"{"coop":{}}"#);
    hall.rewrite(&offer, r#""code""#, r#""table""#);
    hall.rewrite(&event, r#"{"move""#, r#"{"swap""#);
    let hall = hall.restart_after(1).await;

    let mut ann = hall.account("ann").await;
    assert_eq!(games(&ann.ask("games", "games").await), ["gomoku", "maze", "unknown", "unknown"]);
    assert_eq!(games(&ann.ask("history", "history").await), ["unknown"]);
    assert_eq!(
        ann.ask("daily", "daily").await["puzzles"].as_array().unwrap().len(),
        crate::game::puzzles().count()
    );
    for state in [&ending, &game, &format, &offer, &event] {
        ann.refused(&format!("watch {}", text(&state["match"])), NEWER).await;
    }
    ann.refused("play sudoku daily", NEWER).await;
    assert_eq!(
        ann.ask(&format!("resume {}", text(&known["match"])), "state").await["board"],
        known["board"]
    );
    assert!(one_shot(hall.ssh, "ann", "games").await.0.contains("From a newer version"));
    let mut screen = Terminal::ssh(hall.ssh, "ann", "").await;
    screen.press("\tsssss").await.click("From a newer", 0, 0).await.sees(NEWER).await;
}

#[tokio::test]
async fn overdue_matches_from_a_newer_version_hold_up_no_other_deadline() {
    let hall = Hall::open().await;
    hall.database()
        .execute_batch(
            "WITH RECURSIVE digit(d) AS (SELECT 2 UNION ALL SELECT d + 1 FROM digit WHERE d < 9)
             INSERT INTO matches (id, seq, stage, staged, deadline, summary, keeping)
             SELECT 'zzz' || a.d || b.d || c.d, 0, 'seek', 0, 1, '{}', 'log' FROM digit a, digit b, digit c;
             INSERT INTO events (match_id, seq, at, body) SELECT id, 0, 0, '{}' FROM matches",
        )
        .unwrap();
    let mut ann = hall.account("ann").await;
    ann.ask("seek maze", "waiting").await;
    assert!(games(&ann.ask("seeks", "seeks").await).starts_with(&["maze", "unknown"]));
    hall.wait(15 * 60);
    assert_eq!(ann.next("closed").await["reason"], "expired");
}
