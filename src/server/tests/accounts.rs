//! Names, keys, codes and settings.

use super::*;

#[tokio::test]
async fn names_cannot_be_imitated() {
    let hall = Hall::open().await;
    let (_bill, mut other) =
        (hall.account("bill").await, Bot::with_key(hall.ssh, "BILL", "another key").await);
    assert_eq!(other.name(), "BILL2");
    for imitation in ["Bill", "biII", "bi11"] {
        other.refused(&format!("name {imitation}"), "taken").await;
    }
    other.refused("name ~bill", "letters and digits").await;
    assert_eq!(other.ask("name 陈伟", "hello").await["name"], "陈伟");
    assert_eq!(Bot::with_key(hall.ssh, "whoever", "another key").await.name(), "陈伟");

    let mut guests = [hall.guest().await, hall.guest().await];
    assert_eq!(guests[0].ask("name bill", "hello").await["name"], "~bill");
    guests[1].refused("name BiII", "taken").await;
}

#[tokio::test]
async fn a_link_code_works_once_and_briefly_even_for_a_key_with_its_own_account() {
    let hall = Hall::open().await;
    let (mut ann, mut laptop) = (hall.account("ann").await, hall.account("laptop").await);
    let played = laptop.ask("play maze", "state").await;
    let stale = ann.ask("link", "code").await;
    hall.wait(600);
    laptop.refused(&format!("link {}", text(&stale["code"])), "expired").await;

    let link = format!("link {}", text(&ann.ask("link", "code").await["code"]));
    hall.guest().await.refused(&link, "takes an account").await;
    let notice = laptop.ask(&link, "notice").await;
    assert_eq!(laptop.next("hello").await["name"], "ann");
    assert_eq!(hall.account("laptop").await.name(), "ann");
    let mut third = hall.account("third").await;
    third.refused(&link, "used").await;

    let way_back = text(&notice["message"]).split(' ').find(|word| word.len() == 23).unwrap();
    assert_eq!(third.ask(&format!("recover {way_back}"), "hello").await["name"], "laptop");
    assert_eq!(third.ask("resume", "state").await["match"], played["match"]);
}

#[tokio::test]
async fn a_lost_key_is_replaced_by_a_recovery_code_and_then_removed() {
    let hall = Hall::open().await;
    let mut thief = hall.account("ann").await;
    let recover = format!("recover {}", text(&thief.ask("recovery", "code").await["code"]));
    hall.wait(86_400 * 365);
    let mut ann = Bot::with_key(hall.ssh, "ann", "new key").await;
    assert_eq!(ann.ask(&recover, "hello").await["name"], "ann");
    assert_eq!(ann.ask("keys", "keys").await["keys"][1]["current"], true);
    ann.refused("unlink 2", "key you are using").await;
    assert_eq!(ann.ask("unlink 1", "keys").await["keys"].as_array().unwrap().len(), 1);
    assert!(text(&thief.next("notice").await["message"]).contains("removed"));
    assert_eq!(thief.line().await, None);
    assert_eq!(hall.account("ann").await.name(), "ann2");
}

#[tokio::test]
async fn guessing_codes_is_cut_short() {
    let hall = Hall::open().await;
    let (mut ann, mut guesser) = (hall.account("ann").await, hall.account("bo").await);
    let link = format!("link {}", text(&ann.ask("link", "code").await["code"]));
    for guess in [
        "join aaaaa-aaaaa",
        "resume aaaa-aaaa-aaaa",
        "link aaaa-aaaa-aaaa-aaaa",
        "join bbbbb-bbbbb",
        "join ccccc-ccccc",
    ] {
        guesser.refused(guess, "unknown").await;
    }
    hall.account("bo").await.refused(&link, "Too many wrong codes").await;
    hall.wait(60);
    assert_eq!(guesser.ask(&link, "hello").await["name"], "ann");
}

#[tokio::test]
async fn deleting_an_account_resigns_its_games_and_frees_its_name() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    duel(&mut ann, &mut bo, "gomoku 5+0 rated").await;
    ann.refused("delete", "confirm with its name").await;
    ann.send("delete ann").await;
    while ann.line().await.is_some() {}
    assert_eq!(bo.result().await["status"], "won");
    let mut successor = hall.account("ann").await;
    assert_eq!(successor.name(), "ann");
    assert_eq!(successor.ask("profile", "profile").await["ratings"], json!([]));
    assert!(
        bo.ask("history", "history").await["games"][0]["players"].to_string().contains("(deleted)")
    );
}

#[tokio::test]
async fn settings_follow_the_account_and_defaults_follow_the_terminal() {
    let hall = Hall::open().await;
    let has_colour =
        |terminal: &Terminal| String::from_utf8_lossy(&terminal.received).contains("38;5;");
    let mut antique =
        Terminal::on(clients::log_in(hall.ssh, "ann", Some("ann")).await, "vt100", "play sudoku")
            .await;
    antique.sees("lobby").await;
    assert!(antique.received.is_ascii() && !has_colour(&antique));
    let mut modern = Terminal::ssh(hall.ssh, "ann", "play maze").await;
    modern.press("w").await.sees("A wall blocks").await.press("?").await.sees("Help").await;
    assert!(!modern.received.is_ascii() && has_colour(&modern) && modern.received.contains(&7));
    assert_ne!(modern.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);

    for setting in ["theme monochrome", "ascii on", "mouse off", "bell off"] {
        assert_eq!(one_shot(hall.ssh, "ann", &format!("set {setting}")).await.1, 0);
    }
    drop((antique, modern));
    let hall = hall.restart_after(1).await;
    let mut later = Terminal::ssh(hall.ssh, "ann", "play maze").await;
    later.press("w").await.sees("A wall blocks").await.press("?").await.sees("Help").await;
    assert!(later.received.is_ascii() && !has_colour(&later) && !later.received.contains(&7));
    assert_eq!(later.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[tokio::test]
async fn a_newcomer_who_may_have_meant_another_account_is_told_how_to_reach_it() {
    let hall = Hall::open().await;
    Bot::person(hall.ssh, "ann", "ann").await.line_with("give the command link there").await;
    let laptop = clients::log_in(hall.ssh, "ann", Some("laptop")).await;
    Terminal::on(laptop, "xterm", "").await.sees("Link keys in Settings.").await;
    let mut guest =
        russh::client::connect(Arc::default(), hall.ssh, clients::Trusting).await.unwrap();
    assert!(guest.authenticate_none("guest").await.unwrap().success());
    Terminal::on(guest, "xterm", "").await.sees("guest@ ignores your key").await;
}
