//! Every screen and every kind of hint, in each language: nothing cut off, no row out of line, and no
//! English among the Chinese.

use std::collections::BTreeSet;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::*;
use crate::api::{Connection, Update};
use crate::frontend::line::parse_command;
use crate::frontend::tui::{App, CUT_OFF};
use crate::game::Hint;
use crate::grid::Direction;
use crate::hall::{Client, ConnectionInfo};
use crate::terminal::{Capabilities, Display, Event, Key, window_size};
use crate::text::{Language, Text};

const VIEWS: [(Language, (u16, u16)); 7] = [
    (Language::Chinese, (80, 24)),
    (Language::Chinese, (44, 16)),
    (Language::Chinese, (120, 36)),
    (Language::English, (80, 24)),
    (Language::English, (44, 16)),
    (Language::English, (45, 30)),
    (Language::English, (200, 55)),
];

/// Names of keys, techniques, solvers and players, and words that are typed.
const LATIN: &str = "gridhall English Enter Esc Tab Home End Ctrl Shift WASD hjkl SSH ssh host link join download jsonl UTC ASCII \
    CSV JSON SGF Piskvork export game sgf Wing XYZ SHA tournament standings csv ann dee bfs dfs astar sweep bidirectional logic lanes propagate backtrack exact lookahead patterns";

/// A full-screen player whose every frame is checked.
struct Reader {
    app: App,
    client: Client,
    display: Display,
    emulator: vt100::Parser,
    faults: BTreeSet<String>,
}

impl Reader {
    async fn new(
        hall: &Hall,
        (language, (columns, rows)): (Language, (u16, u16)),
        name: Option<&str>,
    ) -> Self {
        let connection = ConnectionInfo {
            user: name.unwrap_or("dee").into(),
            key: name.map(String::from),
            language,
            connect_command: Some("ssh host".into()),
            ..ConnectionInfo::default()
        };
        let mut client = Client::admit(&hall.server.hall, connection, true).await.unwrap();
        Self {
            app: App::start(&mut client, Capabilities::detect(|_| None), None).await.unwrap(),
            client,
            display: Display::new(window_size(columns.into(), rows.into())),
            emulator: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            faults: BTreeSet::new(),
        }
    }

    async fn run(&mut self, line: &str) -> &mut Self {
        self.client.run(parse_command(line, &self.client.view()).unwrap()).await.unwrap();
        self.app.catch_up(&mut self.client).await;
        self
    }

    /// Returns the hint, if the key asked for one.
    async fn key(&mut self, key: char) -> Option<Hint> {
        let key = match key {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            '↓' => Key::Arrow(Direction::Down),
            '→' => Key::Arrow(Direction::Right),
            '$' => Key::End,
            letter => Key::Char(letter),
        };
        self.app.stay();
        self.app.handle(Event::Key(key), &mut self.client).await;
        let advice = if self.app.has_job() { self.app.finished_job().await } else { return None };
        let hint = if let Ok(Update::Hint(hint)) = &advice { Some(hint.clone()) } else { None };
        self.app.take_advice(advice, &mut self.client).await;
        hint
    }

    async fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.key(key).await;
            self.read().await;
        }
        self
    }

    /// The words are given in Chinese and then in English, with a `|` between.
    async fn sees(&mut self, words: &str) -> &mut Self {
        let deadline = std::time::Instant::now() + clients::TIMEOUT;
        loop {
            self.app.catch_up(&mut self.client).await;
            let pages = self.read().await;
            if words.split('|').any(|words| pages.contains(words)) {
                return self;
            }
            assert!(std::time::Instant::now() < deadline, "no {words} on:\n{pages}");
            tokio::task::yield_now().await;
        }
    }

    /// Waits for the computer. It is false once the game is over.
    async fn is_to_move(&mut self) -> bool {
        loop {
            self.app.catch_up(&mut self.client).await;
            match self.client.view().game.filter(|game| game.is_playing()) {
                Some(game) if game.has_sides() && game.turn != game.seat => {
                    tokio::task::yield_now().await
                }
                game => return game.is_some(),
            }
        }
    }

    /// Every page of the screen.
    async fn read(&mut self) -> String {
        let mut pages = self.look();
        while let Some(key) = self.app.page_key() {
            self.app.handle(Event::Key(key), &mut self.client).await;
            pages += &self.look();
        }
        pages
    }

    fn look(&mut self) -> String {
        let (client, mut drawn) = (self.client.view(), Vec::new());
        self.emulator.process(&self.display.frame(self.app.look(&client), |frame| {
            self.app.draw(frame, &client);
            drawn = (0..frame.area().height.into()).map(|row| frame.row_text(row)).collect();
        }));
        let rows: Vec<String> = self.emulator.screen().rows(0, 400).collect();
        let mut faults: Vec<String> =
            CUT_OFF.take().iter().map(|text| format!("cut off: {text}")).collect();
        faults.extend(self.app.hides_words().then(|| "no room for words".into()));
        let id = client.game.map(|game| game.id.to_string()).unwrap_or_default();
        for (shown, drawn) in rows.iter().zip(&drawn) {
            let is_chinese = client.language == Language::Chinese;
            let is_in_line =
                (!is_chinese || shown.width() == shown.width_cjk()) && wide(shown) == wide(drawn);
            faults.extend((!is_in_line).then(|| format!("out of line: {shown}")));
            faults.extend(
                english(shown)
                    .filter(|word| is_chinese && !id.contains(word))
                    .map(|word| format!("English: {word}")),
            );
            let is_cut =
                shown.trim_start().starts_with(['，', '。', '）', '、', '！', '？', '：', '；']);
            faults.extend(is_cut.then(|| format!("badly wrapped: {shown}")));
        }
        let screen = rows.join("\n");
        for fault in faults {
            if self.faults.insert(fault.clone()) {
                println!("{fault}\n{screen}\n");
            }
        }
        screen
    }
}

/// The wide characters of a row, and the column of each.
fn wide(row: &str) -> Vec<(usize, char)> {
    let wide = row.char_indices().filter(|(_, symbol)| symbol.width() == Some(2));
    wide.map(|(start, symbol)| (row[..start].width(), symbol)).collect()
}

/// Codes and fingerprints have capitals or digits inside, and a guest's name has a `~`.
/// A dialog may hide part of a word.
fn english(row: &str) -> impl Iterator<Item = &str> {
    let words =
        row.split(|symbol: char| !symbol.is_ascii_alphanumeric() && !"~+/-".contains(symbol));
    words
        .filter(|word| {
            word.len() > 2
                && word.starts_with(char::is_alphabetic)
                && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        })
        .filter(|word| !LATIN.split(' ').any(|known| known.contains(word)))
}

#[tokio::test(flavor = "multi_thread")]
async fn the_lobby_its_pages_and_its_dialogs() {
    for view in VIEWS {
        let hall = Hall::open().await;
        let mut ann = Reader::new(&hall, view, Some("ann")).await;
        ann.sees("井字棋|Tic-tac-toe")
            .await
            .press("?\x1b\t\t↓\n\x1b\t/?\x1b王\x1be123\n\x1b")
            .await;
        for game in "12345".chars() {
            ann.press(&format!("{game}?\x1b")).await;
            // Each pass leaves every field on its next value, which brings up other fields.
            for _ in 0..6 {
                ann.press(&"→?\x1b↓".repeat(7)).await;
            }
            ann.sees("Enter: ").await.press("q").await;
        }
        ann.press("6?\x1b").await.sees("今天|TODAY").await.press("q7?\x1b→→→→q9?\x1bq8?\x1b").await;
        ann.press(&"↓".repeat(8)).await.press("\n\x1b↓\n\x1b↓\n").await.sees("download").await;
        ann.press("\n↓\n\x1b↓\n").await.sees("link").await;
        ann.press("\n↓\ny").await.sees("恢复码|Recovery code").await.press("\n↓\nx\n\x1b↓↓q").await;
        let mut guest = Reader::new(&hall, view, None).await;
        guest.press("?\x1b6q8↓↓↓↓↓↓↓↓↓↓").await.sees("游客|guest").await;

        let (mut bo, mut chen) = (hall.account("bo").await, hall.account("王小明_cn").await);
        duel(&mut bo, &mut chen, "gomoku 5+3 rated").await;
        let mut wei = hall.account("陈伟").await;
        wei.ask("seek mines expert 5+0", "waiting").await;
        wei.ask("say 大家好", "chat").await;
        ann.sees("5人在线|5 online").await.press("t你好\n\t\t↓↓↓").await.sees("王小明_cn").await;
        ann.press("\n\x1b↓↓↓↓↓\t/↓↓\x1b")
            .await
            .run("watch bo")
            .await
            .sees("观战|watching")
            .await
            .press("m\x1bq")
            .await;
        ann.run("invite maze large fog 5+0").await.sees("join").await.press("\nn").await;
        ann.run("seek gomoku exact 5+3 rated").await.press("n").await;
        assert_eq!(ann.faults.union(&guest.faults).count(), 0, "{view:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn swap2_and_the_analysis_board() {
    for view in VIEWS.into_iter().filter(|(_, (columns, _))| [44, 80].contains(columns)) {
        let hall = Hall::open().await;
        let mut ann = Reader::new(&hall, view, Some("ann")).await;
        ann.run("play gomoku renju swap2 second level=1").await.is_to_move().await;
        ann.sees("Swap2").await.press("?\x1bii\x1b2").await.sees("Swap2").await;
        ann.run("resign").await.press("m↓↓\n\x1be").await.sees("%").await.press("?\x1b1qq").await;
        ann.press("x").await.sees("轮到|to move").await.press("q").await;
        ann.app.handle(Event::Paste("h8 a1 i8 a3 j8 a5".into()), &mut ann.client).await;
        ann.press("→").await.sees("必胜|wins by").await;
        assert_eq!(ann.faults.len(), 0, "{view:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn boards_solvers_duels_races_and_replays() {
    for view in VIEWS {
        let hall = Hall::open().await;
        let mut ann = Reader::new(&hall, view, Some("ann")).await;
        for (words, keys, solvers) in [
            ("tictactoe", "", 5),
            ("gomoku 19x19 exact", "", 1),
            ("mines expert", "\npfc", 3),
            ("mines 12x12 mines=20 classic", "p\n", 0),
            ("sudoku hard", "9p1o2e→e→eb3\x1bcu", 4),
            ("maze large braided fog", "w", 1),
            ("maze", "r", 5),
        ] {
            ann.run(&format!("play {words} seed=1"))
                .await
                .press(&format!("?\x1b{keys}m\x1b"))
                .await;
            for solver in 0..solvers {
                ann.press(&format!("v{}\n ?\x1b→→$", "↓".repeat(solver)))
                    .await
                    .sees("用时|Time")
                    .await
                    .press("q")
                    .await;
            }
            ann.run("resign").await.press("v?\x1b→$qq").await;
        }
        ann.run("play sudoku blank").await.press("1\nq").await.run("play maze daily").await;
        for step in hall.solution("maze daily").await {
            ann.run(&step).await;
        }
        ann.sees("再来|play again").await.press("q6q7q9↓↓↓↓↓↓↓q\t↓\t").await;

        let mut chen = hall.account("陈伟").await;
        chen.ask("challenge ann tictactoe 3+2 second", "waiting").await;
        ann.sees("挑战|challenges")
            .await
            .press("y")
            .await
            .sees("轮到|Your move")
            .await
            .press("qnm\x1bi")
            .await;
        for (own, other) in [("1 1", "2 1"), ("1 2", "2 2")] {
            ann.run(own).await;
            chen.state_where(|state| state["last"] == own).await;
            chen.ask(other, "state").await;
            ann.sees(other).await;
        }
        chen.send("draw").await;
        ann.sees("和棋|draw")
            .await
            .press("nu")
            .await
            .run("1 3")
            .await
            .sees("赢|win")
            .await
            .press("v\n+ $qr")
            .await;
        ann.press("nq7q9q").await;
        chen.ask("challenge ann maze 5+0", "waiting").await;
        ann.sees("挑战|challenges").await.press("y").await.sees("开始|Starting").await;
        hall.wait(3);
        chen.state_where(|state| state["game"] == "maze" && state["status"] == "playing").await;
        drop(chen);
        ann.sees("步数|Steps").await.press("?\x1b").await.run("resign").await.press("m\x1b").await;
        assert_eq!(ann.faults.len(), 0, "{view:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn lessons_problems_ghosts_and_numbers() {
    for view in VIEWS {
        let hall = Hall::open().await;
        let mut ann = Reader::new(&hall, view, Some("ann")).await;
        ann.press("i?\x1b").await;
        for _ in crate::game::lessons() {
            ann.press("\n?\x1bq↓").await;
        }
        ann.press(&format!("qp?\x1b{}qg↓\x1bb↓\x1b", "↓".repeat(36))).await;
        for (_, theme) in crate::game::lessons().step_by(if view.1.0 <= 80 { 1 } else { 5 }) {
            ann.run(&format!("practice {}", theme.id)).await.press("?\x1b").await;
            let hint = ann.key('i').await.unwrap();
            ann.press(&"i".repeat(hint.stages().len() - 1)).await.run("resign").await;
            ann.key('x').await;
            ann.sees("没答对|Not this").await;
        }
        for (game, wrong) in [("gomoku", "1 1"), ("tictactoe fork", "resign")] {
            ann.run(&format!("practice {game}")).await.run(wrong).await.is_to_move().await;
            ann.key('x').await;
            ann.sees("没答对|Not this").await.press("\ntq").await;
        }
        for seconds in [5, 900, 7, 6] {
            ann.run("ghost maze computer=expert").await.sees("大师|expert").await;
            hall.wait(seconds);
            ann.sees("步数|Steps").await;
            let rows = ann.client.view().game.unwrap().board.as_ref().unwrap().position.rows();
            ann.run(&Hall::way_through(&json!({"board": rows}))).await.press("xv\tq").await;
        }
        ann.run("ghost ann").await.sees("影子|ghost").await.run("resign").await.press("xq").await;
        ann.run("play mines daily")
            .await
            .run("resign")
            .await
            .press("xc")
            .await
            .sees("复制|Copied")
            .await;
        ann.press(&format!("\nq6q9{}q\t↓↓↓↓↓↓\t↓↓↓↓↓\x1b3q", "↓".repeat(14))).await;
        ann.run("quick mines").await.sees("先赛影子|race a ghost").await.press("yq").await;
        assert_eq!(ann.faults.len(), 0, "{view:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn tables_tournaments_friends_and_slow_games() {
    for view in VIEWS {
        let hall = Hall::open().await;
        let mut ann = Reader::new(&hall, view, Some("ann")).await;
        let mut others =
            [hall.account("陈伟").await, hall.account("王小明_cn").await, hall.account("bo").await];
        others[0].ask("challenge ann gomoku days=3 second", "waiting").await;
        others[1].ask("tell ann 晚上一起下棋吗，八点开始，别迟到", "notice").await;
        ann.sees("挑战|challenges")
            .await
            .press("y")
            .await
            .sees("2天|3天|3d")
            .await
            .press("m\x1bq\t")
            .await
            .sees("轮到你|Your move in")
            .await;
        ann.run("follow bo")
            .await
            .press("\x1b>\n>qf?\x1b\n\x1b↓\n\x1bq7fq")
            .await
            .run("challenge bo gomoku days=14 rated")
            .await;

        ann.press("o?\x1b\n?\x1bm\x1b\n\n").await;
        let code = ann.client.view().table.unwrap().id;
        for other in &mut others {
            other.ask(&format!("join {code}"), "table").await;
        }
        others[1].ask("say 大家好", "chat").await;
        ann.sees("大家好").await.press(&format!("↓↓\n\x1bg{}q", "→?\x1b↓".repeat(6))).await;
        ann.run("table sudoku coop")
            .await
            .sees("0%")
            .await
            .press("m\x1b")
            .await
            .run("table stop")
            .await
            .sees("回到棋桌|to the table")
            .await
            .press("\n")
            .await;
        for race in ["mines expert", "sudoku", "maze"] {
            ann.run(&format!("table {race}")).await.sees("开始|Starting").await;
            hall.wait(3);
            ann.sees("用时|Time").await.run("resign").await.press("↓?\x1b").await;
            for other in &mut others[1..] {
                other
                    .state_where(|state| {
                        state["game"] == race.split(' ').next().unwrap() && state["coop"].is_null()
                    })
                    .await;
                other.send("resign").await;
            }
            ann.sees("回到棋桌|to the table").await.press("v↓\t\tq\n").await;
        }
        ann.press("qoq").await.run("table leave").await;

        ann.press(&format!("u?\x1b\n{}q↓\n{}qq", "→→?\x1b↓".repeat(9), "→?\x1b↓".repeat(9))).await;
        let id = text(
            &others[0].ask("tournament new league tictactoe bots name=周五杯", "tournament").await
                ["id"],
        )
        .to_owned();
        for other in others[..2].iter_mut().rev() {
            other.ask(&format!("tournament join {id}"), "tournament").await;
        }
        ann.sees("Enter").await.press("u").await.sees("周五杯").await.press("\n?\x1b\nm\x1b").await;
        hall.wait(300);
        others[0].ask(&format!("tournament show {id}"), "tournament").await;
        ann.sees("").await;
        others[1].ask(&format!("tournament leave {id}"), "tournament").await;
        ann.run(&format!("tournament show {id}")).await;
        while ann.client.view().game.is_none() {
            hall.wait(1);
            tokio::time::sleep(Duration::from_millis(50)).await;
            ann.sees("").await;
        }
        ann.run("resign")
            .await
            .sees("排名|standings")
            .await
            .press("\n")
            .await
            .sees("已结束|Finished")
            .await
            .press("↓↓↓↓m\n\nqq")
            .await;
        ann.press("u\n\n").await;
        assert_eq!(ann.faults.len(), 0, "{view:?}");
    }
}

/// Each is a game, and moves that are made before the hints are followed.
const POSITIONS: &[&str] = &[
    "tictactoe expert",
    "tictactoe 4x4 k=3 expert",
    "tictactoe 4x4 k=3 expert second",
    "gomoku 7x7 random",
    "maze 9x9 fog seed=1",
    "maze 9x9 kruskal seed=2; d; a",
    "mines expert seed=1; flag 1 1; flag 1 2",
    "mines expert classic seed=1",
    "mines expert classic seed=5",
    "mines 8x8 mines=20 classic seed=1",
    "mines 8x8 mines=20 classic seed=2",
    "mines 8x8 mines=20 classic seed=7",
    "sudoku hard seed=1",
    "sudoku hard seed=2",
    "sudoku hard seed=3",
    "sudoku hard seed=7",
    "sudoku hard seed=10",
    "sudoku expert seed=1",
    "sudoku expert seed=2",
    "sudoku expert seed=3",
    "sudoku expert seed=6",
    "sudoku expert seed=14",
    "sudoku killer hard seed=1",
    "sudoku jigsaw medium seed=1",
    "sudoku 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..; 1 2 8; 1 3 4; candidates; note 1 4 7",
];

#[tokio::test(flavor = "multi_thread")]
async fn every_kind_of_hint() {
    for view in VIEWS.into_iter().filter(|(_, (columns, _))| [44, 80].contains(columns)) {
        let (hall, mut seen) = (Hall::open().await, BTreeSet::new());
        let mut ann = Reader::new(&hall, view, Some("ann")).await;
        for position in POSITIONS {
            for line in format!("play {position}").split("; ") {
                ann.is_to_move().await;
                ann.run(line).await;
            }
            while ann.is_to_move().await {
                let hint = ann.key('i').await.expect(position);
                let (tree, known) = (format!("{hint:?}"), seen.clone());
                seen.extend(
                    tree.split("id: \"")
                        .skip(1)
                        .map(|rest| rest.split('"').next().unwrap().to_owned()),
                );
                if seen != known {
                    ann.sees("提示|Hint").await.press(&"i".repeat(hint.stages().len() - 1)).await;
                }
                ann.run(hint.best.text()).await;
            }
        }
        let kinds = include_str!("../../text/en.ftl")
            .lines()
            .filter_map(|line| Some(line.split_once(" =")?.0));
        let is_hint = |id: &&str| {
            ["hint_", "pattern_", "guess_", "mistake_", "technique_"]
                .iter()
                .any(|kind| id.starts_with(kind))
        };
        // The rarest kinds are put into a real hint by hand.
        let rare: Vec<_> = kinds.filter(is_hint).filter(|&id| !seen.contains(id)).collect();
        assert!(rare.len() <= 22, "{rare:?}");
        for id in rare {
            let mut hint = ann.run("play mines expert seed=1").await.key('i').await.unwrap();
            let arguments = [
                "cell", "other", "cells", "first", "safe", "risk", "k", "wins", "clears", "number",
                "cage", "digit",
            ]
            .map(|name| (name, Text::fixed("r16c30")));
            hint.look.text = Text::Message { id, arguments: arguments.into() };
            ann.app.take_advice(Ok(Update::Hint(hint)), &mut ann.client).await;
            ann.sees("提示|Hint").await;
        }
        assert_eq!(ann.faults.len(), 0, "{view:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_size_cuts_a_word_or_loses_a_key_that_play_needs() {
    let hall = Hall::open().await;
    for (language, name) in [(Language::English, "ann"), (Language::Chinese, "dee")] {
        let mut ann = Reader::new(&hall, (language, (80, 24)), Some(name)).await;
        for (command, keys) in [
            ("", &["Enter ", "Tab "][..]),
            ("play tictactoe", &["Enter ", "i "]),
            ("play gomoku", &["Enter ", "i "]),
            ("play mines expert", &["Enter ", "f ", "i "]),
            ("play sudoku", &["1-9 ", "0 ", "p ", "i "]),
            ("play maze large", &["WASD ", "i "]),
        ] {
            if !command.is_empty() {
                ann.run(command).await;
            }
            for (columns, rows) in
                (44..=130).flat_map(|columns| (16..=48).map(move |rows| (columns, rows))).step_by(7)
            {
                ann.display = Display::new(window_size(columns.into(), rows.into()));
                ann.emulator = vt100::Parser::new(
                    u16::try_into(rows).unwrap(),
                    u16::try_into(columns).unwrap(),
                    0,
                );
                let screen = ann.look();
                let footer: String = screen.lines().skip(usize::from(rows) - 2).collect();
                for key in keys.iter().chain(&["? ", "q "]) {
                    assert!(footer.contains(&format!(" {key}")), "no {key}on:\n{screen}");
                }
            }
        }
        assert_eq!(ann.faults.len(), 0, "{language:?}");
    }
}
