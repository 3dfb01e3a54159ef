//! Each limit, with its message, and clients that behave badly.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;

const PROXIED: &str = "proxies = ['127.0.0.1']\n";

#[tokio::test]
async fn a_full_hall_says_so_on_both_ports_until_somebody_leaves() {
    let hall = Hall::with("limits.connections = 2").await;
    let (ann, _guest) = (hall.account("ann").await, hall.guest().await);
    for address in [hall.ssh, hall.tcp] {
        Bot::raw(address).await.is_dismissed("The hall is full").await;
    }
    assert_eq!(
        hall.monitor().metric(r#"gridhall_limits_reached_total{limit="connections"}"#).await,
        2
    );
    drop(ann);
    hall.monitor().reaches("gridhall_connections", 1).await;
    hall.account("bo").await;
}

#[tokio::test]
async fn an_address_or_a_64_has_its_share_and_loopback_is_exempt_unless_configured() {
    let limits = "limits.connections_per_address = 1\nlimits.connects_per_address = '3/1m'\n";
    let hall = Hall::with(&format!("{PROXIED}{limits}")).await;
    let mut admitted = Vec::new();
    for address in
        ["192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:0:1::1", "127.0.0.1", "127.0.0.1"]
    {
        admitted.push(hall.guest_from(address).await);
        admitted.last_mut().unwrap().line_with("hello").await;
    }
    for address in ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::2"] {
        hall.guest_from(address).await.is_dismissed("Your address has 1 connection").await;
    }
    hall.guest_from("192.0.2.1").await.is_dismissed("connecting too often. Wait 20 s").await;
    drop(admitted);
    hall.monitor().reaches("gridhall_connections", 0).await;
    hall.wait(20);
    hall.guest_from("192.0.2.1").await.line_with("hello").await;

    let hall = Hall::with(&format!("limits.exempt = []\n{limits}")).await;
    let _first = hall.guest().await;
    Bot::raw(hall.tcp).await.is_dismissed("Your address has 1 connection").await;
}

#[tokio::test]
async fn only_a_configured_proxy_is_believed_and_it_must_send_its_header() {
    let hall = Hall::with("proxies = ['192.0.2.0/24']").await;
    let mut liar = hall.guest_from("198.51.100.1").await;
    liar.line_with("There is no command").await;
    assert!(hall.admin("who").await.contains("127.0.0.1"));

    let hall = Hall::with(PROXIED).await;
    let mut bare = Bot::raw(hall.tcp).await;
    bare.send("json who").await;
    assert_eq!(bare.line().await, None);
}

#[tokio::test]
async fn silent_and_junk_sockets_time_out_while_games_go_on_and_players_get_in() {
    let hall = Hall::with("limits.login_time = '3s'").await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.guest().await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe").await;
    let mut strays = Vec::new();
    for number in 0..200 {
        let junk: &[u8] =
            [&b""[..], b"GET / HTTP/1.1\r\n\r\n", b"SSH-2.0-x\r\n", b"\x16\x03\x01\xfe"]
                [number / 2 % 4];
        strays.push(Bot::raw([hall.ssh, hall.tcp][number % 2]).await);
        strays[number].write(junk).await.unwrap();
    }
    let no_session = clients::log_in(hall.ssh, "cy", Some("cy")).await;
    play_moves(&mut players, &X_WINS[..4]).await;
    drop(hall.account("dee").await);
    strays[1].is_dismissed("No command came within 3s").await;
    hall.monitor().reaches("gridhall_connections", 2).await;
    clients::until("the close", async || no_session.is_closed()).await;
    assert_eq!(players[0].ask(X_WINS[4], "state").await["status"], "won");
}

#[tokio::test]
async fn a_stale_login_gives_way_to_a_newcomer() {
    let hall = Hall::with("limits.logins = 1").await;
    let mut silent = Bot::raw(hall.tcp).await;
    hall.monitor().reaches("gridhall_logins", 1).await;
    hall.account("ann").await;
    silent.is_dismissed("not being used").await;
}

#[tokio::test]
async fn channels_are_counted_and_nothing_is_forwarded() {
    let hall = Hall::with("limits.channels = 2").await;
    let ssh = clients::log_in(hall.ssh, "ann", Some("ann")).await;
    let target = u32::from(hall.tcp.port());
    assert!(ssh.channel_open_direct_tcpip("127.0.0.1", target, "127.0.0.1", 1).await.is_err());
    assert!(ssh.channel_open_x11("127.0.0.1", 1).await.is_err());
    assert!(ssh.tcpip_forward("127.0.0.1", 0).await.is_err());
    let (mut first, _second) =
        (ssh.channel_open_session().await.unwrap(), ssh.channel_open_session().await.unwrap());
    assert!(ssh.channel_open_session().await.is_err());
    first.request_subsystem(true, "sftp").await.unwrap();
    first.agent_forward(true).await.unwrap();
    first.request_x11(true, false, "x", "y", 0).await.unwrap();
    for _ in 0..3 {
        let answer = tokio::time::timeout(clients::TIMEOUT, first.wait()).await.unwrap();
        assert!(matches!(answer, Some(russh::ChannelMsg::Failure)), "{answer:?}");
    }
}

#[tokio::test]
async fn further_sessions_count_as_connects() {
    let hall = Hall::with("limits.exempt = []\nlimits.connects_per_address = '2/1h'").await;
    let ssh = clients::log_in(hall.ssh, "ann", Some("ann")).await;
    let _open =
        [ssh.channel_open_session().await.unwrap(), ssh.channel_open_session().await.unwrap()];
    assert!(ssh.channel_open_session().await.is_err());
}

#[tokio::test]
async fn accounts_games_talk_and_offers_are_limited_by_address() {
    let rates = ["accounts", "games", "chat", "challenges"]
        .map(|what| format!("{what}_per_address = '2/1h'\n"));
    let hall = Hall::with(&format!("[limits]\nexempt = []\n{}", rates.concat())).await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let (said, status) = one_shot(hall.ssh, "cy", "who").await;
    assert!(said.contains("Too many new accounts") && status == 1, "{said}");
    assert_eq!(one_shot(hall.ssh, "ann", "who").await.1, 0);
    for (player, game) in [(&mut ann, "maze"), (&mut bo, "mines")] {
        player.send("say hello").await;
        player.ask(&format!("seek {game}"), "waiting").await;
    }
    let mut guest = hall.guest().await;
    guest.refused("say hello", "Too much talk").await;
    guest.refused("seek sudoku", "Too many offers").await;
    guest.refused("play sudoku", "Too many new games").await;
}

#[tokio::test]
async fn at_the_limit_of_unfinished_games_the_oldest_solo_game_gives_way() {
    let hall = Hall::with("limits.unfinished_games = 3").await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut ids = Vec::new();
    for words in ["sudoku daily", "sudoku", "sudoku", "sudoku"] {
        ids.push(ann.ask(&format!("play {words}"), "state").await["match"].clone());
        hall.wait(1);
        ann.ask("candidates", "state").await;
    }
    for _ in 0..3 {
        duel(&mut ann, &mut bo, "gomoku").await;
    }
    ann.refused("seek maze", "3 unfinished games").await;
    for (id, status) in ids.iter().zip(["playing", "aborted", "playing", "playing"]) {
        assert_eq!(ann.ask(&format!("resume {}", text(id)), "state").await["status"], status);
    }
}

#[tokio::test]
async fn on_screen_starting_again_abandons_the_board_that_was_left_unless_it_is_a_daily() {
    let hall = Hall::open().await;
    let mut screen = Terminal::ssh(hall.ssh, "ann", "play maze daily").await;
    screen.sees("Steps").await;
    for remark in ["the daily stays saved", "in place of this one", "in place of this one"] {
        screen.press("m").await.sees(remark).await;
        screen.press("\r").await.until("a new board", |screen| !screen.contains(remark)).await;
    }
    let mut ann = hall.account("ann").await;
    assert_eq!(ann.ask("games", "games").await["games"].as_array().unwrap().len(), 2);
    assert_eq!(ann.ask("history", "history").await["games"][1]["status"], "aborted");
}

#[tokio::test]
async fn a_long_line_is_one_error_and_a_fast_script_is_slowed_not_refused() {
    let hall =
        Hall::with("[limits]\nline_length = 20\ncommands = '2/20ms'\ninput_bytes = '50/10ms'")
            .await;
    let mut guest = hall.guest().await;
    guest.refused(&"x".repeat(21), "longer than 20 bytes").await;
    assert!(one_shot(hall.ssh, "ann", &"x".repeat(21)).await.0.contains("longer than 20 bytes"));
    guest.send(&"who\n".repeat(50)).await;
    for _ in 0..50 {
        guest.next("who").await;
    }
}

#[tokio::test]
async fn a_spectator_who_stops_reading_holds_nobody_up_and_can_be_kicked() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe").await;
    // Each asks for far more than the buffers hold, and reads none of it.
    let script = |name: &str| format!("name {name}\nwatch ann\n{}", "help\n".repeat(3_000));
    let mut over_tcp = TcpStream::connect(hall.tcp).await.unwrap();
    over_tcp.write_all(script("cy").as_bytes()).await.unwrap();
    let mut over_ssh = Bot::person(hall.ssh, "dee", "dee").await;
    over_ssh.send(&script("dee")).await;
    clients::until("both watch", async || hall.admin("who").await.matches("watching").count() == 2)
        .await;
    assert_eq!(play_moves(&mut players, &X_WINS).await[0]["status"], "won");
    for name in ["cy", "dee"] {
        assert!(hall.admin(&format!("kick {name}")).await.starts_with("Kicked"));
    }
    hall.monitor().reaches("gridhall_connections", 2).await;
    let mut unread = Vec::new();
    _ = over_tcp.read_to_end(&mut unread).await;
    assert!(
        String::from_utf8_lossy(&unread).matches("leaderboards").count() < 3_000,
        "it never stalled"
    );
}

#[tokio::test]
async fn renames_count_as_an_address_s_talk_so_they_cannot_flush_the_names_of_guests_who_left() {
    let hall = Hall::with(&format!("{PROXIED}limits.chat_per_address = '8/1m'")).await;
    let mut guest = hall.guest_from("192.0.2.1").await;
    guest.line_with(r#""type":"hello""#).await;
    for number in 0..8 {
        guest.refused("name a b", "name").await;
        guest.ask(&format!("name cy{number}"), "hello").await;
    }
    guest.refused("name dee", "Wait").await;
}
