//! What must hold of the parsers that are not public, for `fuzz/` to try. No release has this.

use std::sync::LazyLock;

use axum::http::{HeaderMap, HeaderValue};
use futures_util::FutureExt;

use crate::api::{ClientView, Player};
use crate::frontend::line::{Reader, Typed, parse_command, split_tag};
use crate::frontend::web::Route;
use crate::game::Solvers;
use crate::game::inarow::Rule;
use crate::game::inarow::formats::read_pasted;
use crate::game::mines::formats::{Board, read_boards};
use crate::matches::{PlayerId, Time};
use crate::net::http::site::{self, PublicUrl, Site, Token};
use crate::net::tcp::telnet::Telnet;
use crate::quantities::{Lifetime, Network, Rate, Span};
use crate::server::config::Config;
use crate::store::{Location, pack_format, password_file};
use crate::terminal::{Decoder, Event, Key, window_size};
use crate::text::{Language, ToText};

static SOLVERS: LazyLock<Solvers> = LazyLock::new(Solvers::standard);

/// Negotiation yields no more data than came in, a bounded reply, and a safe window.
pub fn telnet(bytes: &[u8]) {
    let mut telnet = Telnet::default();
    bytes.iter().for_each(|&byte| telnet.feed(byte));
    assert!(telnet.data.len() <= bytes.len() && telnet.replies.len() <= 2 * 256 * 6);
    assert!(bytes.contains(&255) || telnet.data == bytes);
    let largest = window_size(u32::MAX, u32::MAX).area();
    assert!(telnet.new_size.is_none_or(|size| (1..=largest).contains(&size.area())));
}

/// No key is a control character, and after a pause the next key always gets through.
pub fn keys(bytes: &[u8]) {
    let mut decoder = Decoder::default();
    for event in bytes.iter().filter_map(|&byte| decoder.feed(byte)) {
        assert!(!matches!(event, Event::Key(Key::Char(symbol)) if symbol.is_control()));
    }
    decoder.give_up();
    assert_eq!(decoder.feed(b'a'), Some(Event::Key(Key::Char('a'))));
}

/// A line keeps to its limit, and its words parse as an order or a move, or are refused.
pub fn lines(bytes: &[u8]) {
    const LONGEST: usize = 200;

    let (mut reader, mut position) = (Reader::new(LONGEST), None);
    for typed in bytes.iter().filter_map(|&byte| reader.feed(byte, &mut Vec::new())) {
        let Typed::Line(line) = typed else { continue };
        assert!(line.len() <= LONGEST && !line.contains(['\r', '\n', '\0']));
        let refusal = match (crate::matches::GameRequest::parse(&line, &SOLVERS), position.clone())
        {
            (Ok(order), _) => {
                let mut search = crate::game::Search::new().with_nodes(1_000);
                let board = order.game.generate(&order.variant, false, &mut search);
                position = board
                    .and_then(|board| order.game.load(&board))
                    .ok()
                    .map(|board| (order.game, board));
                None
            }
            (Err(refusal), None) => Some(refusal),
            (Err(_), Some((game, before))) => {
                let after = game.parse_move(&line).and_then(|chosen| before.after(chosen.text()));
                after.map(|after| position = Some((game, after))).err()
            }
        };
        assert!(!refusal.is_some_and(|refusal| refusal.to_string().contains(char::is_control)));
    }
}

/// An operator's line is a command, or is refused in words that a terminal would not act on.
pub fn commands(bytes: &[u8]) {
    let me = Player::guest(PlayerId(1), "~ann".into());
    let client = ClientView {
        now: Time(1 << 40),
        me: &me,
        is_operator: true,
        language: Language::English,
        key_advice: None,
        guest_code: None,
        has_key: false,
        is_stored: false,
        connect_command: None,
        public_url: None,
        motd: "",
        is_storage_down: false,
        solvers: &SOLVERS,
        game: None,
        audience: None,
        match_chat: &[],
        record_note: None,
        offers: &[],
        unread: &[],
        table: None,
        table_chat: &[],
        standing: None,
    };
    if let Err(error) = parse_command(split_tag(&String::from_utf8_lossy(bytes)).1, &client) {
        for language in Language::ALL {
            let words = error.to_text().in_language(language).replace('\n', "");
            assert!(!words.contains(char::is_control), "{words:?}");
        }
    }
}

/// A pasted gomoku record, or a file of whole minefields, is read or refused. A minefield's words
/// give the same minefield.
pub fn records(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for rule in [Rule::Freestyle, Rule::Renju] {
        _ = read_pasted(&text, rule, None);
    }
    for board in read_boards(bytes).into_iter().flatten().chain(text.parse::<Board>()) {
        let words = format!("mines {}", board.words());
        if let Ok(request) = crate::matches::GameRequest::parse(&words, &SOLVERS) {
            let again = crate::matches::GameRequest::parse(
                &format!("mines {}", request.variant.words),
                &SOLVERS,
            );
            assert_eq!(again.map(|again| again.variant.words), Ok(request.variant.words));
        }
    }
}

/// The values of a config, a list of keys and a password file. A span is written as it can be read,
/// and it and a rate can be computed with.
pub fn settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(span) = text.parse::<Span>() {
        assert_eq!(span.to_string().parse(), Ok(span));
        assert!(Time(1 << 41) + span.0 >= Time(1 << 41));
    }
    if let Ok(rate) = text.parse::<Rate>() {
        assert!(rate.cost(1) <= rate.period);
    }
    if let Ok(PublicUrl(Some(url))) = text.parse() {
        assert_eq!(url.parse(), Ok(PublicUrl(Some(url))));
    }
    _ = (text.parse::<Lifetime>(), text.parse::<Network>());
    crate::net::key_list::parse(bytes);
    let password = password_file::find(&text, ["db", "5432", "hall", "ann"]);
    assert!(password.is_none_or(|password| !password.contains('\n')));
    _ = Location::parse(&text, "hall.db".as_ref(), 1).map(|location| location.to_string());
}

/// A config, and the variables that follow it after each NUL, are read or refused by line or name.
pub fn config(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    // These keys would have it look up a host's name, and an escape could spell them.
    if ["ssh", "tcp", "http", "metrics", "\\"].iter().any(|key| text.to_lowercase().contains(key)) {
        return;
    }
    let mut parts = text.split('\0');
    let file = parts.next().unwrap_or_default();
    let variables = parts.filter_map(|part| part.split_once('='));
    let variables = variables.map(|(key, value)| (format!("GRIDHALL_{key}"), value.to_owned()));
    if let Err(error) = Config::read(file, variables) {
        assert!(error.starts_with("line ") || error.starts_with("GRIDHALL_"), "{error}");
    }
}

/// A PROXY header, or a path with a line for each HTTP header. Only a listed proxy can name another
/// address.
pub fn requests(bytes: &[u8]) {
    let address = crate::net::proxy::client_address(&mut &bytes[..]).now_or_never();
    assert!(address.is_some(), "it waits at the end of its input");

    let mut lines = bytes.split(|&byte| byte == b'\n');
    _ = Route::of(&String::from_utf8_lossy(lines.next().unwrap_or_default()));
    let mut headers = HeaderMap::new();
    let names = ["host", "origin", "cookie", "x-forwarded-for", "accept-language"];
    for (name, value) in names.into_iter().cycle().zip(lines) {
        if let Ok(value) = HeaderValue::from_bytes(value) {
            headers.append(name, value);
        }
    }
    let site = Site {
        url: PublicUrl(Some("https://a.example".into())),
        proxies: "10.0.0.0/8".parse().into_iter().collect(),
    };
    let (proxy, stranger) = ([10, 0, 0, 1].into(), [192, 0, 2, 1].into());
    site.client_address(proxy, &headers);
    assert_eq!(site.client_address(stranger, &headers), stranger);
    _ = (site.origin(&headers), Token::of(&headers), site::language(&headers));
}

/// Any bytes unpack or are refused, and any lines pack and come back.
pub fn packs(bytes: &[u8]) {
    let (summary, log) =
        bytes.split_at(usize::from(bytes.first().copied().unwrap_or(0)).min(bytes.len()));
    _ = pack_format::unpack_log(summary, log);
    let timed = |line: &str| {
        (Time(line.bytes().fold(0, |time, byte| time << 9 ^ i64::from(byte))), line.to_owned())
    };
    let entries: Vec<_> = String::from_utf8_lossy(log).lines().map(timed).collect();
    let [summary, packed] =
        pack_format::pack(&String::from_utf8_lossy(summary), &entries).expect("it packs");
    assert_eq!(pack_format::unpack_log(&summary, &packed), Ok(entries));
    _ = pack_format::unpack_log(&summary, log);
}

/// A referee gets at most one line for each of its own.
pub fn engine(bytes: &[u8]) {
    let hurried = String::from_utf8_lossy(bytes).to_lowercase().replace("timeout_turn", "other");
    let (input, mut out) = (format!("INFO timeout_turn 0\n{hurried}").into_bytes(), Vec::new());
    crate::cli::engine::answer(&input[..], &mut out).expect("nothing can fail in memory");
    let lines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
    assert!(lines(&out) <= lines(bytes) + 1);
}

#[test]
fn seeded_noise_breaks_none_of_them() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let mut rng = rand::rngs::SmallRng::seed_from_u64(1);
    let pieces = b"\xff \xff\xfa \xff\xf0 \xff\xfb \x1f \x1b \x1b[ < ; M ~ 200 \n \n \t \t 1 3 mines\n maze\n sudoku\n gomoku\n flag x";
    let pieces: Vec<&[u8]> = pieces.split(|&byte| byte == b' ').collect();
    for _ in 0..500 {
        let mut piece = |_| {
            if rng.random_bool(0.1) {
                vec![rng.random()]
            } else {
                pieces.choose(&mut rng).unwrap().to_vec()
            }
        };
        let bytes: Vec<u8> = (0..60).flat_map(&mut piece).collect();
        [telnet, keys, lines, commands, records, settings, config, requests, packs, engine]
            .iter()
            .for_each(|check| check(&bytes));
    }
}
