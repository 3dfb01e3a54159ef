//! Tests of minesweeper's hints, reviews, options and files.

use std::sync::Arc;

use super::formats::{Board, read_boards, read_mines};
use super::solvers::{Exact, Knowledge, MinesSolver};
use super::{Field, Measures, Minefield, first_click, generate, measure};
use crate::game::tests::{assert_refused, follow_hints, for_each_layout, hint, new_board, review};
use crate::game::{AnyBoard, Search, find};
use crate::grid::{Grid, Pos, text_rows};

fn minefield(rows: &[&str], moves: &[&str]) -> Arc<dyn AnyBoard> {
    let mines = Grid::from_rows(rows, |cell| Some(cell == '*')).unwrap();
    Field::started(Minefield::new(mines, Pos::new(0, 0)))
        .after_all(&mut moves.iter().copied())
        .unwrap()
}

fn has_guess(reasons: &[String]) -> bool {
    reasons.iter().any(|reason| reason.contains("chance"))
}

#[test]
fn a_hint_that_guesses_says_so() {
    let board = minefield(&["..*", "..."], &[]);
    assert!(has_guess(&[hint(find("mines").unwrap(), &*board).reason().english()]));
}

#[test]
fn hints_alone_finish_every_no_guess_board_without_a_guess() {
    for (options, boards) in
        [("beginner", 100), ("intermediate", 20), ("expert", 10), ("12x12 mines=43", 20)]
    {
        for seed in 0..boards {
            let (game, board) = new_board(&format!("mines {options}"), seed).unwrap();
            assert!(!has_guess(&follow_hints(game, board)), "{options} {seed}");
        }
    }
}

#[test]
fn a_hint_says_when_it_turns_on_the_mines_left() {
    let board = minefield(&["..*.", "..*.", "..*."], &[]);
    assert!(hint(find("mines").unwrap(), &*board).reason().english().contains("no mines left"));
}

#[test]
fn a_mistake_is_pointed_out_first() {
    let board = minefield(&["...*.", ".....", "...*."], &["flag 1 4", "flag 3 4", "flag 2 4"]);
    let mines = hint(find("mines").unwrap(), &*board);
    assert!(mines.look.text.english().starts_with("One of your flags is wrong"));
    assert_eq!(mines.best.text(), "flag 2 4");
}

#[test]
fn a_loss_is_called_forced_only_when_no_cell_was_safe() {
    let review_loss = |rows: &[&str], fatal: &str| {
        review(find("mines").unwrap(), &*minefield(rows, &[]), &[(fatal, 0.0)])[0]
            .note
            .text
            .english()
    };
    assert_eq!(
        review_loss(&["..*", "..."], "1 3"),
        "A forced guess, and as good as any: the chance of a mine at row 1, column 3 was 50%."
    );
    assert_eq!(
        review_loss(&["..*", "...", "..*"], "1 3"),
        "Row 2, column 3 was safe, and row 1, column 3 had to be a mine."
    );
}

#[test]
fn bad_options_are_refused_with_the_reason() {
    assert_refused(&[
        ("mines 9x9 mines=60", "too dense"),
        ("mines 9x9 mines=81 classic", "room for 1 to 80"),
        ("mines 99999999999x99999999999", "out of range"),
    ]);
}

#[test]
fn positions_survive_every_layout_and_encoding() {
    for_each_layout(|seed, size, spaced| {
        let view =
            generate::classic_mines(size, size.area() / 5, Pos::new(0, 0), seed).unwrap().view([]);
        let rows = text_rows(size, |pos| {
            view.number(pos).map_or(['#', 'F'][pos.col() % 2], |number| char::from(b'0' + number))
        });
        assert_eq!(read_mines(&spaced(rows)[..], view.mines()), Ok(view));
    });
}

#[test]
fn an_impossible_position_is_named() {
    assert_eq!(
        read_mines("11\n2#".as_bytes(), 1).unwrap_err().to_string(),
        "line 2: impossible position: the 2 at row 2, column 1 touches 1 hidden cell"
    );
}

/// Plays by the hints' own reasoning, which shares no code with the generator's. Returns how often
/// it took two numbers, and how often more.
fn demands(mut board: Arc<dyn AnyBoard>) -> [usize; 2] {
    let mut counts = [0; 2];
    while !board.status().is_over() {
        let view = board.rules::<Field>().unwrap().view().clone();
        let (mut knowledge, mut is_pattern) = (Knowledge::new(&view), false);
        let safe: Vec<Pos> = loop {
            let steps = knowledge.deductions(&mut Search::new()).unwrap();
            is_pattern |= steps.iter().any(|step| step.numbers.len() > 1);
            if steps.is_empty() {
                counts[1] += usize::from(knowledge.mines_left().unwrap() > 0);
                break Exact.odds(&view, &mut Search::new()).unwrap().safe_cells().collect();
            }
            if steps.iter().any(|step| !step.safe.is_empty()) {
                break steps.iter().flat_map(|step| step.safe.clone()).collect();
            }
            steps.iter().for_each(|step| knowledge.learn(step));
        };
        assert!(!safe.is_empty(), "{:?} needs a guess", board.rows());
        counts[0] += usize::from(is_pattern);
        for pos in safe {
            board = board.after(&pos.words()).unwrap_or(board);
        }
    }
    counts
}

#[test]
fn a_graded_board_needs_its_logic_and_no_more() {
    for seed in 0..4 {
        let needs = |words: &str| demands(new_board(&format!("mines {words}"), seed).unwrap().1);
        assert_eq!(needs("intermediate logic=basic"), [0, 0]);
        let patterns = needs("intermediate logic=patterns");
        assert!(matches!(patterns, [(3..), 0]), "{patterns:?}");
        for words in ["beginner logic=deep", "evil"] {
            assert!(needs(words)[1] >= 3, "{words} {seed}");
        }
    }
}

#[test]
fn only_the_new_words_ask_for_deep_logic() {
    let words =
        |text| find("mines").unwrap().variant(&crate::game::GameOption::words(text)).unwrap().words;
    assert_eq!(words("evil noguess logic=deep"), "evil");
    assert_eq!(words("30x20 mines=130"), "30x20 mines=130");
    assert_eq!(words("logic=deep expert noguess"), "expert logic=deep");
    assert_eq!(words("evil classic"), "evil classic");
}

#[test]
fn a_review_finds_a_needless_guess_and_where_the_time_went() {
    let start = minefield(&["...*.", ".....", "...*."], &[]);
    let moves = [("1 5", 0.5), ("flag 1 4", 0.25), ("2 4", 4.0)];
    let remarks = review(find("mines").unwrap(), &*start, &moves);
    let said: Vec<_> = remarks.iter().map(|remark| remark.note.text.english()).collect();
    assert_eq!(
        said[0],
        "The time went: 4.0 s on patterns, 0.5 s on deep logic and 0.2 s on flags."
    );
    assert_eq!(said[1], "Move 3 took 4.0 s, on patterns, at row 2, column 4.");

    let start = minefield(&["...*.", ".....", "...**"], &[]);
    let guess = &review(find("mines").unwrap(), &*start, &[("1 5", 0.0)])[0];
    assert_eq!((guess.ply, guess.better.as_deref()), (0, Some("2 4")));
    assert!(guess.note.text.english().starts_with("Move 1 was a guess: row 1, column 5 had a 33%"));
}

const BOARD: &str = "...*./...../...*.";

#[test]
fn every_way_to_write_a_whole_board_gives_the_same_one() {
    let board: Board = BOARD.parse().unwrap();
    assert_eq!(measure(&board.mines, None), Measures { openings: 1, three_bv: 5, zini: 5 });
    assert_eq!(first_click(&board.mines, None, &mut Search::new()), (Pos::new(0, 0), Ok(false)));
    assert_eq!(first_click(&board.mines, Some(Pos::new(0, 4)), &mut Search::new()).1, Ok(true));
    let rows = BOARD.replace('/', "\r\n");
    for text in [
        format!("My board\n\n{rows}\n"),
        format!("# seed 3/4*2\n{}", BOARD.replace('/', "\n\n")),
        rows.replace('.', "0").replace('*', "1"),
        rows.replace('.', "-,").replace('*', "m,"),
        "001*1\n00222\n..1*1".into(),
        format!("5\t3\t2\t{BOARD}"),
        r#"{"board":["...*.",".....","...*."]}"#.into(),
        "\x05\x03\x00\x02\x03\x00\x03\x02".into(),
    ] {
        assert_eq!(read_boards(text.as_bytes()), Ok(vec![board.clone()]), "{text}");
    }
    for text in [format!("{rows}\n\n{}", rows.replace('*', "M")), format!("{BOARD} {BOARD}")] {
        assert_eq!(read_boards(text.as_bytes()), Ok(vec![board.clone(); 2]), "{text}");
    }
    let started = Board { start: Some(Pos::new(1, 0)), ..board };
    assert_eq!(
        read_boards(format!("start 2 1\n{rows}\n\nstart 2 1\n{rows}").as_bytes()),
        Ok(vec![started.clone(); 2])
    );
    let after_each =
        format!("{}\nstart 2 1\n{BOARD} start=2,1", rows.replace('.', "0").replace('*', "1"));
    assert_eq!(read_boards(after_each.as_bytes()), Ok(vec![started.clone(); 2]));
    assert_eq!(started.words().parse(), Ok(started));
}

#[test]
fn a_file_that_is_no_whole_board_says_why() {
    for (text, cause) in [
        ("1##\n1##", "give --mines N"),
        ("01*.\n01..", "row 1, column 4 shows 0, and touches 1"),
        ("start 1 1\n*.\n..", "the start at row 1, column 1 is a mine"),
        ("\x05\x03\x00\x02\x03\x00\x03", "has 8 bytes, and this has 7"),
        ("\x05\x03\x00\x01\x00\x03", "row 4, column 1 is off the 5x3 board"),
        ("\x05\x03\x00\x02\x01\x01\x01\x01", "listed twice"),
    ] {
        let error = read_boards(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert_refused(&[
        ("mines ..../..../...*", "clears that whole board"),
        ("mines ..*/... expert", "expert"),
    ]);
}

#[test]
#[ignore = "needs GRIDHALL_DATA, a folder of public puzzle sets"]
fn published_boards_have_their_measures() {
    let text =
        std::fs::read_to_string(std::env::var("GRIDHALL_DATA").unwrap() + "/mines/boards.tsv")
            .unwrap();
    let boards = read_boards(text.as_bytes()).unwrap();
    assert_eq!(boards.len(), text.lines().count() - 1);
    for (board, line) in boards.iter().zip(text.lines().skip(1)) {
        let known: Vec<usize> = line.split('\t').filter_map(|field| field.parse().ok()).collect();
        let Measures { openings, three_bv, zini } = measure(&board.mines, None);
        assert_eq!([three_bv, openings], known[3..5], "{line}");
        // It depends on how ties are broken.
        assert!(zini.abs_diff(known[5]) <= 2 + known[5] / 10, "{zini}: {line}");
    }
}

#[test]
fn a_shared_classic_board_never_starts_solved() {
    let game = find("mines").unwrap();
    let variant = game.variant(&crate::game::GameOption::words("9x9 mines=2 classic")).unwrap();
    for seed in 0..20 {
        let saved = game.generate(&variant, true, &mut Search::new().with_seed(seed)).unwrap();
        assert!(!game.load(&saved).unwrap().status().is_over(), "{seed}");
    }
}
