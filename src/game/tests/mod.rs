//! Tests that every game must pass, and helpers for each game's own tests.

mod formats;
mod problems;

use std::sync::Arc;

use super::*;
pub(super) use formats::{for_each_layout, saved, separated};
pub(super) use problems::sudoku::solutions as sudoku_solutions;

pub(super) fn new_board(
    text: &str,
    seed: u64,
) -> Result<(&'static dyn AnyGame, Arc<dyn AnyBoard>), String> {
    let (name, words) = text.split_once(' ').unwrap_or((text, ""));
    let started = find(name).and_then(|game| {
        let stored = game.generate(
            &game.variant(&GameOption::words(words))?,
            false,
            &mut Search::new().with_seed(seed),
        )?;
        Ok((game, game.load(&stored)?))
    });
    started.map_err(|refusal| refusal.to_string())
}

pub(super) fn hint(game: &dyn AnyGame, board: &dyn AnyBoard) -> Hint {
    game.hint(board, &Solvers::standard(), &mut Search::new()).unwrap()
}

/// Of some moves, each with its seconds.
pub(super) fn review(
    game: &dyn AnyGame,
    start: &dyn AnyBoard,
    moves: &[(&str, f64)],
) -> Vec<Remark> {
    let paced = |&(text, seconds)| PacedMove { chosen: game.parse_move(text).unwrap(), seconds };
    let moves: Vec<_> = moves.iter().map(paced).collect();
    game.review(start, &moves, &Solvers::standard(), &mut Search::new()).unwrap()
}

/// Plays only hints to the end, and returns their reasons.
pub(super) fn follow_hints(game: &dyn AnyGame, mut board: Arc<dyn AnyBoard>) -> Vec<String> {
    let mut reasons = Vec::new();
    while board.status() == Status::Open {
        let hint = hint(game, &*board);
        assert!(hint.stages().iter().all(|stage| stage.text.english().ends_with('.')), "{hint:?}");
        board = board.after(hint.best.text()).unwrap();
        reasons.push(hint.reason().english());
        assert!(reasons.len() < 5_000);
    }
    assert_eq!(board.status(), Status::Solved, "{:?}", reasons.last());
    assert!(!reasons.is_empty() && reasons.iter().all(|reason| !reason.is_empty()), "{reasons:?}");
    reasons
}

/// Each text, a game with its options, is refused in a sentence that contains its reason.
pub(super) fn assert_refused(cases: &[(&str, &str)]) {
    for (text, reason) in cases {
        let refusal = new_board(text, 0).err().unwrap();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn an_unknown_game_is_refused() {
    assert_refused(&[("chess", "no game called")]);
}

#[test]
fn every_menu_choice_gives_a_board_and_every_solver_can_be_watched() {
    for game in GAMES {
        let info = game.info();
        let custom =
            game.variant(&custom_options(info.numbers, |number| number.default)).unwrap().words;
        for (word, _) in info.menus.iter().flat_map(|menu| menu.choices) {
            let (_, board) =
                new_board(&format!("{} {}", info.name, word.replace(CUSTOM, &custom)), 1).unwrap();
            for (solver, _) in
                game.solvers(&Solvers::standard()).into_iter().filter(|_| board.draft().is_none())
            {
                let mut search = Search::new().with_nodes(30_000).watched();
                let closing = game.demonstrate(&*board, &solver, &Solvers::standard(), &mut search);
                if solver == "backtrack" && board.ruling().is_some() {
                    assert_eq!(closing, Err(Unsolved::Stuck.into()), "it is for plain sudoku");
                    continue;
                }
                let closing = closing.unwrap();
                assert!(
                    !closing.marks.is_empty() || !search.into_steps().is_empty(),
                    "{word} {solver}"
                );
            }
        }
    }
}

#[test]
fn every_game_is_repeatable_parses_its_own_words_and_can_be_solved() {
    for game in GAMES {
        let info = game.info();
        let (_, board) = new_board(info.name, 1).unwrap();
        assert_eq!(board.rows(), new_board(info.name, 1).unwrap().1.rows(), "one seed, one board");
        game.parse_move(info.moves[0].0).unwrap();
        let variant = game.variant(&[]).unwrap();
        assert_eq!(game.variant(&GameOption::words(&variant.words)), Ok(variant));
        assert!(
            game.variant(&GameOption::words("nonsense")).is_err()
                && board.after("nonsense").is_err()
        );
        if info.kind == Kind::Puzzle {
            let (solvers, daily) = (Solvers::standard(), format!("{} {}", info.name, info.daily));
            assert!(
                game.solves(&*board, &game.solvers(&solvers)[0].0, &solvers, &mut Search::new())
                    .unwrap()
            );
            follow_hints(*game, board);
            follow_hints(*game, new_board(daily.trim(), 2).unwrap().1);
        }
    }
}
