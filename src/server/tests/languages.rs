//! Choosing a language, typing with an input method, and what programs still read.

use super::*;

#[tokio::test]
async fn the_locale_that_ssh_sends_chooses_the_language_until_the_player_does() {
    let hall = Hall::open().await;
    let open = async |variables: &[(&str, &str)]| {
        let ssh = clients::log_in(hall.ssh, "ann", Some("ann")).await;
        Terminal::with_variables(ssh, "xterm", "", variables).await
    };
    for (variables, word) in [
        (&[("LANG", "zh_CN.UTF-8")][..], "扫雷"),
        (&[("LANG", "en_GB.UTF-8"), ("LC_MESSAGES", "zh_CN.UTF-8")], "扫雷"),
        (&[("LANG", "zh_CN.UTF-8"), ("LC_ALL", "en_GB.UTF-8")], "Minesweeper"),
        (&[("LANG", "zh_CN.UTF-8"), ("LC_ALL", "")], "扫雷"),
        (&[("LANG", "de_DE.UTF-8")], "z 中文"),
    ] {
        open(variables).await.sees(word).await;
    }
    open(&[]).await.press("z").await.sees("z English").await;
    open(&[("LANG", "en_GB.UTF-8")]).await.sees("扫雷").await;
    one_shot(hall.ssh, "ann", "set language auto").await;
    open(&[]).await.sees("Minesweeper").await;
}

#[tokio::test]
async fn each_player_of_a_match_reads_their_own_language() {
    let hall = Hall::open().await;
    let mut chen = Bot::person(hall.ssh, "陈伟", "chen").await;
    chen.send("set language zh\nwho").await;
    chen.line_with("在线").await;
    let mut ann = Bot::person(hall.ssh, "ann", "ann").await;
    ann.send("challenge 陈伟 gomoku first").await;
    chen.line_with("五子棋").await;
    chen.send("accept\nresign").await;
    ann.line_with("resigned").await;
    chen.line_with("认输").await;
}

#[tokio::test]
async fn json_is_english_unless_that_connection_asks_and_its_values_never_change() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let mut answers = Vec::new();
    for language in ["en", "zh"] {
        ann.ask(&format!("set language {language}"), "settings").await;
        let mut state = ann.ask("play mines expert seed=1", "state").await;
        ["match", "message"].iter().for_each(|key| state[key] = Value::Null);
        let error = ann.ask("99 99", "error").await;
        assert_eq!(text(&error["message"]).is_ascii(), language == "en");
        answers.push((state, text(&error["code"]).to_owned()));
    }
    assert_eq!(answers[0], answers[1]);
    hall.account("ann").await.refused("play chess", "There is no game").await;
}

#[tokio::test]
async fn full_width_keys_are_their_plain_twins_except_in_talk() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    ann.ask("ｐｌａｙ　ｓｕｄｏｋｕ　ｂｌａｎｋ", "state").await;
    assert!(text(&ann.ask("１　２　３", "state").await["board"][0]).starts_with(".3"));
    ann.ask("？", "help").await;
    for language in ["zh-CN", "中文", "ｚｈ"] {
        assert_eq!(
            ann.ask(&format!("set language {language}"), "settings").await["language"],
            "zh"
        );
    }
    ann.ask("play 井字棋", "state").await;
    assert_eq!(ann.ask("３、３", "state").await["last"], "3 3");

    assert_eq!(ann.ask("ｓａｙ　ＯＫ，１２３？", "chat").await["text"], "ＯＫ，１２３？");
    let mut bo = Terminal::ssh(hall.ssh, "bo", "").await;
    bo.press("ｔＯＫ？\r")
        .await
        .sees("bo: ＯＫ？")
        .await
        .press("４\rｐ５")
        .await
        .sees("p pen ")
        .await;
    bo.press("？").await.sees("─ Help ─").await;
}

#[tokio::test]
async fn a_name_may_mix_chinese_with_latin_but_may_not_look_like_another() {
    let hall = Hall::open().await;
    let (_paypal, mut ann) = (hall.account("paypal").await, hall.account("ann").await);
    for name in ["王小明_cn", "小明2026", "さくら桜", "José"] {
        assert_eq!(ann.ask(&format!("name {name}"), "hello").await["name"], name);
    }
    for name in ["pаypal", "PayPaI", "ｐａｙｐａｌ", "王小明а", "王\u{200b}小明"] {
        assert_eq!(
            ann.ask(&format!("name {name}"), "hello|error").await["type"],
            "error",
            "{name}"
        );
    }
}

#[tokio::test]
async fn lines_are_drawn_only_once_the_terminal_has_shown_that_they_are_narrow() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    assert!(
        ann.press("z")
            .await
            .sees("扫雷")
            .await
            .received
            .windows(4)
            .any(|bytes| bytes == b"\x1b[6n")
    );
    assert!(!ann.press("\x1b[2;3R4\r").await.sees("剩余").await.text().contains('─'));
    ann.press("\x1b[2;2R").await.sees("┼").await;
}
