//! `admin`, the message of the day, and a private hall.

use super::*;

#[tokio::test]
async fn only_a_listed_key_is_an_operator() {
    let hall = Hall::open().await;
    assert!(hall.admin("").await.contains("admin ban TARGET"));
    let mut namesake = Bot::with_key(hall.ssh, "boss", "another key").await;
    namesake.refused("admin who", "for operators").await;
    hall.guest().await.refused("admin kick boss", "for operators").await;
    let mut boss = hall.account("boss").await;
    assert_eq!(
        boss.ask("admin who boss2", "connections").await["players"][0]["addresses"],
        json!(["127.0.0.1"])
    );
    for (words, reason) in [
        ("kick nobody", "Nobody is called"),
        ("kick 192.0.2.1", "not online"),
        ("ban 1.2.3", "neither an address"),
        ("ban boss2 2x", "not a time"),
        ("unban boss2", "no ban"),
        ("shell", "no admin command"),
    ] {
        boss.refused(&format!("admin {words}"), reason).await;
    }
    hall.list_key("operators", "somebody else");
    std::fs::remove_file(hall.folder.path().join("keys/operators")).unwrap();
    assert_eq!(one_shot(hall.ssh, "boss", "admin who").await.1, 1);
}

#[tokio::test]
async fn a_ban_outlasts_a_restart_and_ends_with_its_time_or_an_unban() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let code = ann.ask("recovery", "code").await;
    assert_eq!(hall.admin("ban Ann 2h spam").await, "Banned ann for 2h: spam.\n");
    ann.is_dismissed("banned from this hall for 2h: spam.").await;
    bo.refused(&format!("recover {}", text(&code["code"])), "banned").await;
    hall.admin("ban bo").await;
    let hall = hall.restart_after(3_600).await;
    assert_eq!(
        one_shot(hall.ssh, "ann", "who").await,
        ("You are banned from this hall for 1h: spam.\n".into(), 1)
    );
    assert!(hall.admin("list").await.contains("until 2030-01-01T14:00:00Z"));
    hall.wait(3_600);
    assert_eq!(
        [one_shot(hall.ssh, "ann", "who").await.1, one_shot(hall.ssh, "bo", "who").await.1],
        [0, 1]
    );
    hall.admin("unban bo").await;
    hall.account("bo").await;
}

#[tokio::test]
async fn a_ban_of_a_network_takes_everyone_in_it_but_operators() {
    let hall = Hall::open().await;
    let (mut ann, mut guest) = (hall.account("ann").await, hall.guest().await);
    assert!(hall.admin(&format!("ban {}", guest.name())).await.contains("admin ban 127.0.0.1"));
    guest.is_dismissed("banned").await;
    hall.admin("ban 192.0.2.0/24").await;
    ann.ask("who", "who").await;
    hall.admin("ban 127.0.0.0/8").await;
    ann.is_dismissed("banned").await;
    Bot::raw(hall.tcp).await.is_dismissed("banned").await;
    let refused = clients::log_in(hall.ssh, "ann", Some("ann")).await;
    let channel = refused.channel_open_session().await.unwrap();
    channel.exec(true, "who").await.unwrap();
    clients::until("the server hangs up", async || refused.is_closed()).await;
    assert_eq!(hall.admin("ban 2001:db8::/32").await, "Banned 2001:db8::/32.\n");
    assert_eq!(hall.admin("unban 127.0.0.0/8").await, "Lifted the ban on 127.0.0.0/8.\n");
    hall.guest().await;
}

#[tokio::test]
async fn a_muted_player_plays_on_but_neither_talks_nor_undoes_a_rename() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    assert!(hall.admin("rename ann BO").await.contains("taken"));
    hall.admin("mute ann").await;
    assert!(hall.admin("rename ann quiet").await.starts_with("ann is now quiet. "));
    ann.refused("say hello", "muted").await;
    ann.refused("name ann", "muted").await;
    ann.refused(&format!("link {}", text(&bo.ask("link", "code").await["code"])), "muted").await;
    assert_eq!(ann.ask("name", "hello").await["name"], "quiet");
    hall.admin("unmute quiet").await;
    ann.send("say hello").await;
    assert_eq!(bo.next("chat").await["from"], "quiet");
}

#[tokio::test]
async fn the_message_of_the_day_and_announcements_reach_both_front_ends() {
    let hall = Hall::with(r#"motd = "Be kind.\nCup on \u001b[2JFriday.""#).await;
    let (mut ann, mut bo) = (Terminal::ssh(hall.ssh, "ann", "").await, hall.account("bo").await);
    assert_eq!(bo.hello["motd"], "Be kind.\nCup on [2JFriday.");
    Bot::person(hall.ssh, "cy", "cy").await.line_with("Be kind.").await;
    ann.sees("Cup on [2JFriday.")
        .await
        .sees("0 Exit")
        .await
        .press("4\r")
        .await
        .sees("Cells left")
        .await;
    hall.admin("announce Restart at \x1b[31mnoon").await;
    assert_eq!(bo.next("announcement").await["text"], "Restart at [31mnoon");
    ann.sees("Announcement: Restart at")
        .await
        .press("p5")
        .await
        .sees("p pen ")
        .await
        .sees("Announcement")
        .await;
}

#[tokio::test]
async fn a_private_hall_finds_the_listed_one_among_a_clients_keys() {
    let hall = Hall::with("private = true").await;
    Bot::raw(hall.tcp).await.is_dismissed("private").await;
    Terminal::on(clients::log_in(hall.ssh, "cy", None).await, "xterm", "")
        .await
        .is_dismissed("private")
        .await;
    hall.list_key("allowed", "ann");
    let mut ssh =
        russh::client::connect(Arc::default(), hall.ssh, clients::Trusting).await.unwrap();
    for (name, is_listed) in [("work", false), ("ann", true)] {
        let key = russh::keys::PrivateKeyWithHashAlg::new(Arc::new(clients::key(name)), None);
        assert_eq!(ssh.authenticate_publickey("ann", key).await.unwrap().success(), is_listed);
    }
    let mut ann = Terminal::on(ssh, "xterm", "").await;
    ann.sees("Leaderboards").await;
    assert!(hall.admin("who").await.contains("127.0.0.1"));
}
