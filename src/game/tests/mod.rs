mod formats;

use std::sync::Arc;

use super::mines::{Field, Minefield};
use super::{AnyBoard, Hint, Search, Solvers, Status, *};
use crate::grid::{Grid, Pos};

fn deal(text: &str, seed: u64) -> Result<(&'static dyn AnyGame, Arc<dyn AnyBoard>), String> {
    let (name, words) = text.split_once(' ').unwrap_or((text, ""));
    let dealt = find(name).and_then(|game| {
        let board = game.generate(
            &game.variant(&GameOption::words(words))?,
            false,
            &mut Search::new().with_seed(seed),
        )?;
        Ok((game, game.load(&board)?))
    });
    dealt.map_err(|refusal| refusal.to_string())
}

fn hint(game: &dyn AnyGame, position: &dyn AnyBoard) -> Hint {
    game.hint(position, &Solvers::standard(), &mut Search::new()).unwrap()
}

/// Plays only hints to the end, and returns their reasons.
fn follow_hints(game: &dyn AnyGame, mut position: Arc<dyn AnyBoard>) -> Vec<String> {
    let mut reasons = Vec::new();
    while position.status() == Status::Open {
        let hint = hint(game, &*position);
        assert!(hint.stages().iter().all(|stage| stage.text.ends_with('.')), "{hint:?}");
        position = position.after(hint.best.text()).unwrap();
        reasons.push(hint.reason());
        assert!(reasons.len() < 5_000);
    }
    assert_eq!(position.status(), Status::Solved, "{:?}", reasons.last());
    reasons
}

#[test]
fn hints_alone_finish_every_no_guess_board_without_a_guess() {
    for (options, boards) in
        [("beginner", 100), ("intermediate", 20), ("expert", 10), ("12x12 mines=43", 20)]
    {
        for seed in 0..boards {
            let (game, position) = deal(&format!("mines {options}"), seed).unwrap();
            assert!(follow_hints(game, position).iter().all(|reason| !reason.contains("chance")));
        }
    }
}

#[test]
fn hints_alone_finish_every_sudoku_without_trial_and_error() {
    for (level, seed) in ["easy", "medium", "hard", "expert"]
        .into_iter()
        .flat_map(|level| (0..12).map(move |seed| (level, seed)))
    {
        let (game, position) = deal(&format!("sudoku {level}"), seed).unwrap();
        assert!(follow_hints(game, position).iter().all(|reason| !reason.contains("trial")));
    }
}

#[test]
fn hints_alone_finish_every_maze_and_in_the_clear_by_the_shortest_way() {
    for (style, seed) in ["dfs", "kruskal", "wilson", "braided"]
        .into_iter()
        .flat_map(|style| (0..5).map(move |seed| (style, seed)))
    {
        let (game, position) = deal(&format!("maze {style}"), seed).unwrap();
        let reasons = follow_hints(game, position);
        assert!(reasons[0].ends_with(&format!("The goal is {} steps away.", reasons.len())));
        let (game, position) = deal(&format!("maze {style} fog"), seed).unwrap();
        assert!(follow_hints(game, position).len() >= reasons.len());
    }
}

fn minefield(rows: &[&str], moves: &[&str]) -> Arc<dyn AnyBoard> {
    let mines = Grid::from_rows(rows, |cell| Some(cell == '*')).unwrap();
    Field::started(Minefield::new(mines, Pos::new(0, 0)))
        .after_all(&mut moves.iter().copied())
        .unwrap()
}

#[test]
fn a_hint_says_when_it_turns_on_the_mines_left() {
    let position = minefield(&["..*.", "..*.", "..*."], &[]);
    assert!(hint(find("mines").unwrap(), &*position).reason().contains("no mines left"));
}

#[test]
fn a_mistake_is_pointed_out_first() {
    let position = minefield(&["...*.", ".....", "...*."], &["flag 1 4", "flag 3 4", "flag 2 4"]);
    let mines = hint(find("mines").unwrap(), &*position);
    assert!(mines.look.text.starts_with("One of your flags is wrong"));
    assert_eq!(mines.best.text(), "flag 2 4");

    let (game, position) = deal(
        "sudoku 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        0,
    )
    .unwrap();
    assert_eq!(hint(game, &*position.after("1 3 2").unwrap()).best.text(), "1 3 0");
    let struck = position.after_all(&mut ["candidates", "note 1 3 4"].into_iter()).unwrap();
    assert_eq!(hint(game, &*struck).best.text(), "note 1 3 4");
}

#[test]
fn a_loss_is_called_forced_only_when_no_cell_was_safe() {
    let verdict = |rows: &[&str], fatal: &str| {
        let before = minefield(rows, &[]);
        let positions = [before.clone(), before.after(fatal).unwrap()];
        find("mines").unwrap().review(&positions, 0, &Solvers::standard(), &mut Search::new())[0]
            .note
            .text
            .clone()
    };
    assert_eq!(
        verdict(&["..*", "..."], "1 3"),
        "A forced guess, and as good as any: the chance of a mine at row 1, column 3 was 50%."
    );
    assert_eq!(
        verdict(&["..*", "...", "..*"], "1 3"),
        "Row 2, column 3 was safe, and row 1, column 3 had to be a mine."
    );
}

#[test]
fn a_review_proves_the_move_that_lost_a_draw() {
    let (game, start) = deal("tictactoe", 0).unwrap();
    let moves = ["2 2", "1 2", "1 1", "3 3", "3 1", "2 1", "1 3"];
    let positions: Vec<_> =
        (0..=7).map(|ply| start.after_all(&mut moves[..ply].iter().copied()).unwrap()).collect();
    let remarks = game.review(&positions, 0, &Solvers::standard(), &mut Search::new());
    assert_eq!((remarks.len(), remarks[0].ply, remarks[0].is_proved), (1, 1, true));
    assert!(["1 1", "1 3", "3 1", "3 3"].contains(&remarks[0].better.as_deref().unwrap()));
}

#[test]
fn own_puzzles_and_bad_options_are_refused_with_the_reason() {
    let unsolvable =
        "53..7....6..195....98....6.8...6...34..8.3..1..3....26.6....28.....28..5....1...9";
    for (text, reason) in [
        (format!("sudoku {unsolvable}"), "no solution"),
        (format!("sudoku 53..75{}", &unsolvable[6..]), "row 1 has two 5s"),
        (format!("sudoku 1{}", ".".repeat(80)), "several solutions"),
        (format!("sudoku {}", &unsolvable[1..]), "has 80"),
        ("mines 9x9 mines=60".into(), "too dense"),
        ("mines 9x9 mines=81 classic".into(), "room for 1 to 80"),
        ("mines 99999999999x99999999999".into(), "out of range"),
        ("maze 10x11".into(), "odd"),
        ("tictactoe 20x20".into(), "3x3 to 19x19"),
        ("tictactoe k=4".into(), "from 2 to 3"),
        ("tictactoe k=x".into(), "whole number"),
        ("gomoku hardest".into(), "no option"),
        ("chess".into(), "no game called"),
    ] {
        let refusal = deal(&text, 0).err().unwrap();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn every_menu_choice_deals_and_every_solver_can_be_watched() {
    for game in GAMES {
        let info = game.info();
        let custom =
            game.variant(&custom_options(info.numbers, |number| number.default)).unwrap().words;
        for (word, _) in info.menus.iter().flat_map(|pick| pick.choices) {
            let (_, position) =
                deal(&format!("{} {}", info.name, word.replace(CUSTOM, &custom)), 1).unwrap();
            for (solver, _) in game
                .solvers(&Solvers::standard())
                .into_iter()
                .filter(|_| position.draft().is_none())
            {
                let mut search = Search::new().with_nodes(30_000).watched();
                let closing = game
                    .demonstrate(&*position, &solver, &Solvers::standard(), &mut search)
                    .unwrap();
                assert!(
                    !closing.marks.is_empty() || !search.into_steps().is_empty(),
                    "{word} {solver}"
                );
            }
        }
    }
}

#[test]
fn every_game_keeps_the_terms_of_the_table() {
    for game in GAMES {
        let info = game.info();
        let (_, position) = deal(info.name, 1).unwrap();
        assert_eq!(position.rows(), deal(info.name, 1).unwrap().1.rows(), "one seed, one board");
        game.parse_move(info.moves[0].0).unwrap();
        let variant = game.variant(&[]).unwrap();
        assert_eq!(game.variant(&GameOption::words(&variant.words)), Ok(variant));
        assert!(
            game.variant(&GameOption::words("nonsense")).is_err()
                && position.after("nonsense").is_err()
        );
        if info.kind == Kind::Puzzle {
            let (solvers, daily) = (Solvers::standard(), format!("{} {}", info.name, info.daily));
            assert!(
                game.solves(&*position, &game.solvers(&solvers)[0].0, &solvers, &mut Search::new())
                    .unwrap()
            );
            follow_hints(*game, position);
            follow_hints(*game, deal(daily.trim(), 2).unwrap().1);
        }
    }
}
