//! What must hold of the parsers that face the network, for `fuzz/` to try. No release has this.

use crate::frontend::line::{Reader, Typed};
use crate::net::tcp::telnet::Telnet;
use crate::terminal::{Decoder, Event, Key, window_size};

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
    static SOLVERS: std::sync::LazyLock<crate::game::Solvers> =
        std::sync::LazyLock::new(crate::game::Solvers::standard);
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
        [telnet, keys, lines].iter().for_each(|check| check(&bytes));
    }
}
