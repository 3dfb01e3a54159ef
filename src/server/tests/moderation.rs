//! Reports, names on hold, guests who have left, and limits that hold across nodes.

use super::*;

on_both_databases!(
    a_guest_who_has_left_another_node_can_be_reported_and_banned,
    wrong_codes_and_new_accounts_count_across_nodes,
);

const DAY: u64 = 24 * 60 * 60;

async fn latest_report(hall: &Hall) -> Value {
    hall.list_key("operators", "boss");
    let mut boss = hall.account("boss").await;
    let id = boss.ask("admin reports", "reports").await["reports"][0]["id"].clone();
    boss.ask(&format!("admin reports {}", text(&id)), "report").await
}

#[tokio::test]
async fn a_report_keeps_what_its_reporter_saw_even_after_leaving_and_blocking() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, mut cy] =
        [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await];
    bo.send("say in the lobby").await;
    ann.next("chat").await;
    cy.ask("tell bo not for ann", "notice").await;
    bo.ask("tell ann in private", "notice").await;
    duel(&mut ann, &mut bo, "tictactoe").await;
    cy.ask("watch ann", "state").await;
    cy.send("say among spectators").await;
    while cy.next("chat").await["text"] != "among spectators" {}
    bo.send("say at the board").await;
    ann.next("chat").await;
    ann.ask("leave", "notice").await;
    ann.ask("block bo", "notice").await;

    ann.refused("report bo", "a reason").await;
    ann.refused("report ann myself", "yourself").await;
    ann.refused("admin reports", "for operators").await;
    assert!(
        text(&ann.ask("report BO rude \x1b[2Jwords", "notice").await["message"])
            .contains("up to 30d.")
    );
    bo.ask("name angel", "hello").await;

    let hall = hall.restart_after(29 * DAY).await;
    let report = latest_report(&hall).await;
    let said = |room, text| json!({"room": room, "from": "bo", "text": text});
    assert_eq!(
        report["talk"],
        json!([
            said("lobby", "in the lobby"),
            said("match", "at the board"),
            said("message", "in private")
        ])
    );
    assert_eq!(report["addresses"], json!([]));
    assert!(hall.admin("reports").await.contains("ann reports bo (now angel): rude [2Jwords"));
    hall.wait(2 * DAY);
    assert!(
        hall.admin(&format!("reports {}", text(&report["id"]))).await.contains("no such report")
    );
}

#[tokio::test]
async fn a_report_is_of_whoever_spoke_under_the_name_and_not_of_who_has_it_now() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, mut cy] =
        [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await];
    bo.ask("say rude", "chat").await;
    bo.ask("name angel", "hello").await;
    cy.ask("name bo", "hello").await;
    ann.ask("report bo rude", "notice").await;
    assert_eq!(latest_report(&hall).await["now_called"], "angel");
}

#[tokio::test]
async fn reports_are_limited_and_can_be_dismissed() {
    let hall = Hall::with("limits.reports = '1/1h'").await;
    let (mut ann, _bo) = (hall.account("ann").await, hall.account("bo").await);
    ann.ask("report bo spam", "notice").await;
    ann.refused("report bo more spam", "many reports").await;
    let id = latest_report(&hall).await["id"].clone();
    assert!(hall.admin(&format!("dismiss {}", text(&id))).await.contains("is deleted"));
    assert!(hall.admin("reports").await.contains("no reports"));
}

#[tokio::test]
async fn nobody_takes_a_name_that_an_operator_took_away_until_its_hold_ends() {
    let hall = Hall::open().await;
    let (mut rude, mut bo) = (hall.account("rude").await, hall.account("bo").await);
    assert!(hall.admin("rename rude bo").await.contains("taken"));
    assert!(!hall.admin("list").await.contains("rude"));
    assert!(hall.admin("rename rude quiet").await.contains("admin unhold rude"));
    rude.refused("name rude", "on hold").await;
    bo.refused("name RUDE", "on hold").await;

    let hall = hall.restart_after(DAY).await;
    hall.guest().await.refused("name rude", "on hold").await;
    assert!(!Bot::with_key(hall.ssh, "rude", "a new key").await.name().contains("rude"));
    assert!(hall.admin("unhold rude").await.contains("Lifted"));
    hall.account("bo").await.ask("name rude", "hello").await;

    hall.admin("rename rude calm").await;
    hall.wait(30 * DAY + 1);
    hall.account("bo").await.ask("name rude", "hello").await;
}

async fn a_guest_who_has_left_another_node_can_be_reported_and_banned(home: Home) {
    let db = home.db.clone();
    let [first, second] = Hall::pair(home, &db).await;
    let (mut ann, mut guest) = (first.account("ann").await, second.guest().await);
    guest.ask("play maze", "state").await;
    let (name, code) = (guest.name().to_owned(), text(&guest.hello["code"]).to_owned());
    drop(guest);
    while ann.ask("who", "who").await["online"] != 1 {}
    ann.ask(&format!("report {name} shouted and ran"), "notice").await;
    assert_eq!(latest_report(&first).await["addresses"], json!(["127.0.0.1"]));
    assert!(first.admin(&format!("ban {name}")).await.contains("admin ban 127.0.0.1"));
    first.guest().await.refused(&format!("resume {code}"), "banned").await;

    // A single command is never listed as online.
    let keyless = clients::log_in(first.ssh, "cy", None).await;
    keyless.channel_open_session().await.unwrap().exec(true, "say boo").await.unwrap();
    let from = ann.next("chat").await["from"].clone();
    assert!(first.admin(&format!("mute {}", text(&from))).await.contains("admin mute 127.0.0.1"));
}

async fn wrong_codes_and_new_accounts_count_across_nodes(home: Home) {
    let (home, clock) = (Arc::new(home), Clock::standing_at(START));
    let config = "[limits]\nexempt = []\naccounts_per_address = '2/1h'\nwrong_codes = '2/10m'";
    let first = Hall::start(Server::builder(), config, home.clone(), clock.clone()).await;
    let second = Hall::start(Server::builder(), config, home, clock).await;
    first.monitor().reaches("gridhall_nodes", 2).await;
    let (mut here, mut there) = (first.account("ann").await, second.account("ann").await);
    let (guest, mut bo) = (first.guest().await, second.account("bo").await);
    assert!(one_shot(first.ssh, "cy", "who").await.0.contains("Wait 1800 s"));

    // Right codes cost nothing.
    let own = text(&here.ask("link", "code").await["code"]).to_owned();
    for _ in 0..3 {
        there.refused(&format!("link {own}"), "already").await;
    }
    let guess = format!("resume {}", text(&guest.hello["code"]));
    here.refused(&guess, "unknown").await;
    there.refused(&guess, "unknown").await;
    here.refused(&guess, "Wait 300 s").await;
    bo.refused(&guess, "unknown").await;
    first.wait(300);
    there.refused(&guess, "unknown").await;
}
