//! Things that happen at the same moment. Each has one outcome, and ratings move once.

use super::*;

const ROUNDS: usize = 8;

async fn rating(bot: &mut Bot) -> (i64, i64) {
    let ratings = bot.ask("profile", "profile").await["ratings"].clone();
    (ratings[0]["rating"].as_i64().unwrap(), ratings[0]["games"].as_i64().unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn two_players_who_challenge_each_other_get_one_match() {
    let hall = Hall::open().await;
    for round in 0..ROUNDS {
        let (mut ann, mut bo) =
            (hall.account(&format!("ann{round}")).await, hall.account(&format!("bo{round}")).await);
        let commands =
            [bo.name(), ann.name()].map(|name| format!("challenge {name} tictactoe 1+0 rated"));
        let (first, second) =
            tokio::join!(ann.ask(&commands[0], "state"), bo.ask(&commands[1], "state"));
        assert_eq!(first["match"], second["match"]);
        assert_ne!(first["you"], second["you"]);
        assert_eq!(ann.ask("games", "games").await["games"].as_array().unwrap().len(), 1);
        ann.refused("cancel", "no challenge").await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn of_two_who_accept_one_seek_one_plays() {
    let hall = Hall::open().await;
    for _ in 0..ROUNDS {
        let (mut ann, mut bo, mut cy) =
            (hall.guest().await, hall.guest().await, hall.guest().await);
        let join = format!("join {}", text(&ann.ask("seek gomoku", "waiting").await["match"]));
        let (first, second) =
            tokio::join!(bo.ask(&join, "state|error"), cy.ask(&join, "state|error"));
        assert_ne!(first["type"], second["type"]);
        let seated = if first["type"] == "state" { first } else { second };
        assert_eq!(ann.next("state").await["players"], seated["players"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_winning_move_as_the_flag_falls_either_wins_or_is_too_late() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut reasons = Vec::new();
    for round in 0..ROUNDS {
        let mut players = duel(&mut ann, &mut bo, "tictactoe 1+0 rated").await;
        play_moves(&mut players, &X_WINS[..4]).await;
        hall.clock.advance(Duration::from_millis(59_999));
        // The first round is surely late, the second surely in time, and the rest are a real race.
        if round == 0 {
            hall.clock.advance(Duration::from_millis(1));
        }
        players[0].send(X_WINS[4]).await;
        if round > 1 {
            hall.clock.advance(Duration::from_millis(1));
        }
        let end = players[1].result().await;
        assert_eq!(end["last"] == X_WINS[4], end["status"] == "lost");
        assert_eq!(end["reason"] == "time", end["status"] == "won");
        for _ in 0..1 + usize::from(end["reason"] == "time") {
            players[0].next("state|error").await;
        }
        assert_eq!(rating(players[0]).await.1, round as i64 + 1);
        reasons.push(end["reason"].clone());
    }
    assert_eq!(reasons[..2], ["time", "played"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn when_both_leave_the_clock_decides_and_without_one_nobody_wins() {
    for (words, seconds, reason, rated_games) in
        [("1+0 rated", 60, "time", 1), ("casual", 86_400, "abandoned", 0)]
    {
        let hall = Hall::open().await;
        let (mut ann, mut bo, mut fan) =
            (hall.account("ann").await, hall.account("bo").await, hall.guest().await);
        play_moves(&mut duel(&mut ann, &mut bo, &format!("gomoku {words}")).await, &X_WINS[..2])
            .await;
        fan.ask("watch ann", "state").await;
        drop((ann, bo));
        fan.next("away").await;
        fan.next("away").await;
        hall.wait(seconds);
        assert_eq!(fan.result().await["reason"], reason);
        for name in ["ann", "bo"] {
            let ratings = fan.ask(&format!("profile {name}"), "profile").await["ratings"].clone();
            assert_eq!(ratings[0]["games"].as_i64().unwrap_or(0), rated_games);
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn rated_games_of_one_player_that_end_together_all_count_once() {
    let hall = Hall::open().await;
    let (mut seats, mut rivals) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        seats.push(hall.account("ann").await);
    }
    for round in 0..ROUNDS {
        let mut rival = hall.account(&format!("rival{round}")).await;
        rival.ask("challenge ann tictactoe 9+0 rated", "waiting").await;
        seats[0].next("challenge").await;
        let id = seats[0].ask("accept", "state").await["match"].clone();
        rivals.push((rival, id));
    }
    for (seat, (_, id)) in seats.iter_mut().zip(&rivals) {
        seat.send(&format!("resume {}", text(id))).await;
        seat.ask("name", "hello").await;
    }
    for seat in &mut seats {
        seat.send("resign").await;
    }
    let mut total = 0;
    for seat in &mut seats {
        let end = seat.result().await;
        total += end["players"][end["seat"].as_u64().unwrap() as usize]["rating_change"]
            .as_i64()
            .unwrap();
    }
    assert_eq!(rating(&mut seats[0]).await, (1500 + total, ROUNDS as i64));
}
