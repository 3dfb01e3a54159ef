//! Tests of minesweeper's hints, reviews, options and files.

use std::sync::Arc;

use super::formats::read_mines;
use super::{Field, Minefield, generate};
use crate::game::tests::{assert_refused, follow_hints, for_each_layout, hint, new_board};
use crate::game::{AnyBoard, Search, Solvers, find};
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
        let before = minefield(rows, &[]);
        let boards = [before.clone(), before.after(fatal).unwrap()];
        find("mines").unwrap().review(&boards, 0, &Solvers::standard(), &mut Search::new())[0]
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
