//! Tests of the reviews, choice of solver, options and files of k in a row.

use super::formats::read_inarow;
use super::solvers::{Choice, InARowSolver};
use super::{Board, Rule};
use crate::game::tests::{assert_refused, for_each_layout, new_board, review};
use crate::game::{GameOption, Rules, Search, Side, Solvers, Unsolved, impl_solver};
use crate::grid::Pos;

#[test]
fn a_review_proves_the_move_that_lost_a_draw() {
    let (game, start) = new_board("tictactoe", 0).unwrap();
    let moves = ["2 2", "1 2", "1 1", "3 3", "3 1", "2 1", "1 3"];
    let remarks = review(game, &*start, &moves.map(|text| (text, 0.0)));
    assert_eq!((remarks.len(), remarks[0].ply, remarks[0].is_proved), (1, 1, true));
    assert!(["1 1", "1 3", "3 1", "3 3"].contains(&remarks[0].better.as_deref().unwrap()));
}

#[test]
fn bad_options_are_refused_with_the_reason() {
    assert_refused(&[
        ("tictactoe 20x20", "3x3 to 19x19"),
        ("tictactoe k=4", "from 2 to 3"),
        ("tictactoe k=x", "whole number"),
        ("gomoku hardest", "no option"),
    ]);
}

#[test]
fn positions_survive_every_layout_and_encoding() {
    for_each_layout(|seed, size, spaced| {
        let mut board = Board::new(size, 3, Rule::Freestyle).unwrap();
        (0..seed % 20).for_each(|ply| {
            _ = board.place(size.pos((seed * 31 + ply * ply * 7) as usize % size.area()))
        });
        let read = read_inarow(&spaced(board.rows())[..], Some(3), Rule::Freestyle).unwrap();
        assert_eq!(
            (read.rows(), read.turn(), read.winner()),
            (board.rows(), board.turn(), board.winner())
        );
    });
}

#[test]
fn impossible_and_broken_positions_are_named() {
    let inarow = |text: &str| {
        read_inarow(text.as_bytes(), None, Rule::Freestyle).map_err(|error| error.to_string())
    };
    assert_eq!(inarow("X| |O\n-+-+-\n |X| \n-+-+-\n | | ").unwrap().turn(), Some(Side::O));
    for (text, cause) in [
        ("XX.\n...\n...", "impossible position: X has 2 marks and O has 0"),
        ("O..\n...\n...", "impossible position: X has 0 marks and O has 1"),
        ("XXX\nOOO\n...", "impossible position: play went on after a line was made"),
        ("XXX\nOO.\n..O", "impossible position: play went on after a line was made"),
        ("X,,O,\n,X,,\n,,,", "line 1: the empty fields at this edge"),
        ("X0.\n...\n...", "line 1: '0' is no cell"),
        ("X..\nsecond game\n...", "line 2: there is text between rows"),
    ] {
        assert!(inarow(text).unwrap_err().starts_with(cause), "{text}: {:?}", inarow(text));
    }
}

struct FreestyleOnly;

impl_solver!(FreestyleOnly, "corner", crate::text::Text::fixed("plays the top left cell"));

impl InARowSolver for FreestyleOnly {
    fn choose(&self, board: &Board, _: &mut Search) -> Result<Choice, Unsolved> {
        assert_eq!(board.rule(), Rule::Freestyle);
        Ok(Choice::new(Pos::new(0, 0)))
    }

    fn supports(&self, rule: Rule) -> bool {
        rule == Rule::Freestyle
    }
}

#[test]
fn a_solver_plays_only_the_rules_that_it_supports() {
    let mut solvers = Solvers::standard();
    assert!(
        solvers
            .inarow()
            .iter()
            .all(|solver| solver.supports(Rule::Freestyle) && solver.supports(Rule::Exact))
    );
    solvers.inarow_mut().add(Box::new(FreestyleOnly)).unwrap();
    let unsupported = "The solver corner does not play the exact rule.";
    for (rule, player, refusal) in
        [("freestyle", "corner", None), ("exact", "expert", Some(unsupported))]
    {
        let (game, board) = new_board(&format!("gomoku {rule}"), 0).unwrap();
        let play =
            |level| game.computer_move(&*board, level, &solvers, &mut Search::new()).unwrap();
        assert_eq!(play("corner"), play(player));
        assert_eq!(play("corner").text() == "1 1", refusal.is_none());

        let watched = game.demonstrate(&*board, "corner", &solvers, &mut Search::new());
        let variant = game.variant(&GameOption::words(rule)).unwrap();
        for error in [watched.err(), game.check_solver(&variant, "corner", &solvers).err()] {
            assert_eq!(error.map(|error| error.to_string()).as_deref(), refusal);
        }
    }
}
