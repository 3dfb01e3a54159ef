//! What real terminals do, and how they are left.

use super::*;

#[tokio::test]
async fn every_ending_gives_the_terminal_back_and_says_why() {
    let hall = Hall::open().await;
    let playing = async |hall: &Hall| {
        let mut ann = Terminal::ssh(hall.ssh, "ann", "play mines").await;
        assert_ne!(
            ann.sees("flag").await.screen().mouse_protocol_mode(),
            vt100::MouseProtocolMode::None
        );
        ann
    };
    for keys in ["qq", "\x03"] {
        playing(&hall).await.press(keys).await.is_dismissed("Thanks for playing").await;
    }
    let mut ann = playing(&hall).await;
    hall.admin("kick ann too loud").await;
    ann.is_dismissed("An operator has disconnected you: too loud.").await;
    let mut ann = playing(&hall).await;
    tokio::join!(hall.server.shut_down(), ann.is_dismissed("shutting down"));

    let hall = Hall::with("limits.idle_time = '1s'").await;
    playing(&hall).await.is_dismissed("idle for 1s").await;
    hall.guest().await.is_dismissed("idle for 1s").await;
}

#[tokio::test]
async fn job_control_and_flow_control_keys_stop_nothing() {
    let hall = Hall::open().await;
    for mut client in [Terminal::ssh(hall.ssh, "ann", "").await, Terminal::telnet(hall.tcp).await] {
        client.press("\x1a\x13\x1c4\r").await.sees("Cells left").await;
        client.press("\x13\x1b").await.sees("Leaderboards").await.press("0").await.closes().await;
        let mut line_ends = client.received.windows(2).filter(|pair| pair[1] == b'\n');
        assert!(line_ends.clone().count() > 0 && line_ends.all(|pair| pair[0] == b'\r'));
    }
}

#[tokio::test]
async fn ascii_mode_sends_no_high_byte_on_a_screen_or_in_lines() {
    let hall = Hall::open().await;
    let mut other = hall.account("陈伟").await;
    one_shot(hall.ssh, "ann", "set ascii on").await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.sees("Leaderboards").await;
    other.send("say héllo 🎉").await;
    ann.sees("hello ??").await.press("4\r").await.sees("Cells left").await;
    assert!(ann.press("\x03").await.closes().await.received.is_ascii());
    assert!(one_shot(hall.ssh, "ann", "who").await.0.is_ascii());
}

#[tokio::test]
async fn wide_names_and_emoji_keep_the_columns_aligned() {
    let hall = Hall::open().await;
    let (mut wide, _narrow) = (hall.account("陈伟").await, hall.account("bo").await);
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.sees("陈伟").await;
    wide.send("say 🎉🎉 hi").await;
    let screen = ann.sees("🎉🎉 hi").await.text();
    let column = |line: &str| {
        Some(unicode_width::UnicodeWidthStr::width(&line[..line.find("in the lobby")?]))
    };
    let columns: Vec<_> = screen.lines().filter_map(column).collect();
    assert!(columns.len() == 2 && columns[0] == columns[1], "{screen}");
}

#[tokio::test]
async fn two_linked_keys_give_one_account_in_either_order() {
    let hall = Hall::open().await;
    let code = hall.account("ann").await.ask("link", "code").await;
    Bot::with_key(hall.ssh, "ann", "laptop")
        .await
        .ask(&format!("link {}", text(&code["code"])), "hello")
        .await;
    // A client stops at the first key that is accepted.
    for first in ["ann", "laptop"] {
        assert_eq!(Bot::with_key(hall.ssh, "other", first).await.name(), "ann");
    }
}

#[tokio::test]
async fn the_mouse_is_reported_at_a_board_and_not_in_the_lobby() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "play maze").await;
    let is_reported =
        |ann: &Terminal| ann.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    assert!(is_reported(ann.sees("Steps").await));
    assert!(!is_reported(ann.press("й").await.sees("Leaderboards").await));
}

#[tokio::test]
async fn a_long_challenge_is_shown_to_its_last_term() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.sees("Leaderboards").await;
    let mut rival = hall.account("a-very-long-name").await;
    rival.ask("challenge ann mines intermediate rated 10+5", "waiting").await;
    ann.sees("10+5").await.sees("rated").await.sees("y accept").await;
}
