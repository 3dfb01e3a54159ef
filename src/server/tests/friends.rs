//! Following players, and telling them things.

use super::*;

#[tokio::test]
async fn friends_are_listed_with_what_they_do_and_filter_the_leaderboards() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.account("cy").await);
    drop(hall.account("dee").await);
    let way = hall.solution("maze daily").await;
    for racer in [&mut bo, &mut cy] {
        racer.ask("play maze daily", "state").await;
        for step in &way {
            racer.ask(step, "state").await;
        }
    }
    let id = bo.ask("play sudoku", "state").await["match"].clone();
    for name in ["dee", "BO", "cy"] {
        ann.ask(&format!("follow {name}"), "notice").await;
    }
    ann.ask("unfollow cy", "notice").await;
    ann.refused("follow ann", "yourself").await;
    ann.refused("follow bob", "bo").await;
    assert_eq!(
        ann.ask("friends", "friends").await["friends"],
        json!([
        {"name": "bo", "online": true, "activity": "sudoku", "match": id},
        {"name": "dee", "online": false, "activity": null, "match": null},
        ])
    );
    for (command, count) in
        [("top maze daily", 2), ("top maze daily friends", 1), ("top friends", 1)]
    {
        let top = ann.ask(command, "top").await;
        assert_eq!(top["tables"][0]["entries"].as_array().unwrap().len(), count, "{top}");
    }
}

#[tokio::test]
async fn a_message_waits_through_a_restart_and_comes_once_after_hello() {
    let hall = Hall::open().await;
    drop(hall.account("bo").await);
    hall.account("ann").await.ask("tell bo Ｓee you, 王", "notice").await;
    let hall = hall.restart_after(60).await;
    // A single command leaves it unread, even one that holds it.
    assert!(!one_shot(hall.ssh, "bo", "games").await.0.contains("you,"));
    assert!(one_shot(hall.ssh, "bo", "download").await.0.contains("Ｓee you, 王"));
    let mut bo = Bot::person(hall.ssh, "bo", "bo").await;
    bo.line_with("<ann to you> Ｓee you, 王").await;
    bo.send("json").await;
    bo.line_with(r#""type":"hello""#).await;
    assert_eq!(bo.next("tell").await["text"], "Ｓee you, 王");
    let mut again = hall.account("bo").await;
    hall.account("ann").await.ask("tell bo second", "notice").await;
    for bo in [&mut bo, &mut again] {
        assert_eq!(bo.next("tell").await["text"], "second");
    }
    assert_eq!(bo.ask("messages", "messages").await["messages"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn blocks_mutes_strangers_and_limits_stop_a_message() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    for (change, is_heard) in [
        ("block ann", false),
        ("unblock ann", true),
        ("set strangers off", false),
        ("follow ann", true),
    ] {
        bo.ask(change, "notice|settings").await;
        assert_eq!(
            ann.ask("tell bo hello", "notice|error").await["type"] == "notice",
            is_heard,
            "{change}"
        );
    }
    ann.ask("tell bo hello", "notice").await;
    ann.refused("tell bo hello", "too fast").await;
    drop(one_shot(hall.ssh, "cy", "who").await);
    for _ in 0..20 {
        hall.wait(10);
        ann.ask("tell cy hello", "notice").await;
    }
    ann.refused("tell cy hello", "too many unread").await;
    hall.admin("mute ann").await;
    ann.refused("tell bo hello", "muted").await;
}

#[tokio::test]
async fn on_screen_it_is_a_mark_that_takes_no_key() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) =
        (hall.account("ann").await, Terminal::ssh(hall.ssh, "bo", "play mines").await);
    bo.sees("flag").await;
    ann.ask("tell bo lunch?", "notice").await;
    bo.sees("1 unread")
        .await
        .press("f")
        .await
        .until("a flag", |screen| screen.contains(" 9\n"))
        .await;
    assert!(!bo.text().contains("lunch"));
    bo.press("m\r")
        .await
        .sees("lunch?")
        .await
        .until("no mark", |screen| !screen.contains("unread"))
        .await;
    bo.press("\ryes\r").await;
    assert_eq!(ann.next("tell").await["text"], "yes");
}

#[tokio::test]
async fn a_guest_who_has_left_is_found_on_a_list_without_their_mark() {
    let hall = Hall::open().await;
    let (mut ann, mut guest) = (hall.account("ann").await, hall.guest().await);
    guest.ask("name cy", "hello").await;
    guest.ask("play sudoku", "state").await;
    ann.ask("follow cy", "notice").await;
    let hall = hall.restart_after(60).await;
    let mut ann = hall.account("ann").await;
    ann.ask("unfollow cy", "notice").await;
    assert_eq!(ann.ask("friends", "friends").await["friends"], json!([]));
}

#[tokio::test]
async fn a_player_menu_knows_who_is_followed_or_blocked_and_who_can_be_removed() {
    let hall = Hall::open().await;
    let mut players = [hall.account("ann").await, hall.account("bo").await];
    players[0].ask("follow bo", "notice").await;
    let join = format!("join {}", tables::seat_all(&mut players).await);
    // The first row is the host's.
    let mut host = Terminal::ssh(hall.ssh, "ann", &join).await;
    host.sees("t talk").await.press("ss\r").await;
    host.sees("Unfollow").await.sees("Block").await.sees("Remove from the table").await;
    players[1].ask("block ann", "notice").await;
    let mut other = Terminal::ssh(hall.ssh, "bo", &join).await;
    other.sees("t talk").await.press("s\r").await.sees("Follow").await.sees("Unblock").await;
    other.sees("Esc close").await;
    assert!(!other.text().contains("Remove from the table"));
}
