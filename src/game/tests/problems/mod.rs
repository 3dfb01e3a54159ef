//! Problems are checked by plain solvers that share no code with those that made them, and that see
//! only the rows of a board.

mod inarow;
mod mines;
pub(in crate::game) mod sudoku;

use std::collections::HashSet;
use std::sync::Arc;

use crate::game::*;

#[test]
fn a_few_problems_of_every_theme_are_judged_rightly() {
    assert_eq!(for_each_problem("sudoku", 52, sudoku::check), 52);
    assert_eq!(for_each_problem("mines", 48, mines::check), 48);
    assert_eq!(for_each_problem("gomoku", 21, inarow::check), 21);
    assert!(for_each_problem("tictactoe", 500, inarow::check) > 150);
}

#[test]
#[ignore = "takes minutes unless it is optimised"]
fn a_thousand_problems_of_each_game_are_judged_rightly() {
    assert!(for_each_problem("sudoku", 1_000, sudoku::check) > 990);
    assert!(for_each_problem("mines", 1_000, mines::check) > 990);
    assert!(for_each_problem("gomoku", 1_000, inarow::check) > 990);
}

struct Problem {
    theme: &'static Theme,
    start: Arc<dyn AnyBoard>,
    answers: Vec<String>,
}

impl Problem {
    fn judge(&self, text: &str, is_lesson: bool) -> Option<Verdict> {
        let (before, after) = (&*self.start, &*self.start.after(text).unwrap());
        let attempt = Attempt { before, after, text, answers: &self.answers, is_lesson };
        self.theme.drill.judge(attempt)
    }

    /// The move of its own solution, on a board that play has come to.
    fn solution(&self, board: &dyn AnyBoard) -> String {
        let hint = self.theme.drill.solution(&*self.start, board, &mut Search::new()).unwrap();
        assert_eq!(hint.lesson.unwrap().id, self.theme.id);
        hint.best.text().into()
    }

    fn cells(board: &dyn AnyBoard) -> Vec<Vec<u8>> {
        board.rows().into_iter().map(String::into_bytes).collect()
    }
}

/// Of each theme in turn, from easy to hard. Returns how many different boards there were.
fn for_each_problem(game: &str, count: u64, check: impl Fn(&Problem)) -> usize {
    let (game, mut boards) = (find(game).unwrap(), HashSet::new());
    for (seed, theme) in (0..count).zip(game.themes().iter().cycle()) {
        let rating = theme.rating_at((seed % 11) as f64 / 10.0);
        let (position, rating) =
            theme.pose(rating, &mut Search::new().with_seed(seed).with_nodes(100_000)).unwrap();
        assert!(theme.ratings.contains(&rating));
        game.variant(&GameOption::words(&position.options)).unwrap();
        let setup = &mut position.setup.iter().map(String::as_str);
        let start = game.load(&position.board).unwrap().after_all(setup).unwrap();
        assert!(!start.status().is_over(), "{theme:?} {seed}");
        boards.insert(start.rows());
        check(&Problem { theme, start, answers: position.answers });
    }
    boards.len()
}

#[test]
fn no_two_lessons_share_an_id_and_each_is_found_by_its_names() {
    for (_, theme) in lessons() {
        for name in [theme.id.to_uppercase(), theme.title.english()] {
            assert!(std::ptr::eq(find_theme(&name, None).unwrap().1, theme), "{name}");
        }
    }
}

#[test]
fn a_human_solve_finishes_every_puzzle_at_a_human_pace() {
    for (words, least, most) in [
        ("mines beginner", 4.0, 90.0),
        ("mines expert", 100.0, 500.0),
        ("sudoku easy", 90.0, 300.0),
        ("sudoku expert", 200.0, 3000.0),
        ("maze small", 4.0, 90.0),
        ("maze large braided fog", 10.0, 900.0),
    ] {
        let options = GameOption::words(words);
        let game = find(words.split(' ').next().unwrap()).unwrap();
        for seed in 0..10 {
            let search = &mut Search::new().with_seed(seed);
            let saved = game.generate(&game.variant(&options[1..]).unwrap(), true, search).unwrap();
            let start = game.load(&saved).unwrap();
            let moves = game.human_solve(&*start, &Solvers::standard(), search).unwrap();
            let end = start.after_all(&mut moves.iter().map(|paced| paced.chosen.text())).unwrap();
            let seconds: f64 = moves.iter().map(|paced| paced.seconds).sum();
            assert_eq!(end.status(), Status::Solved, "{words} {seed}");
            assert!((least..most).contains(&seconds), "{words} {seed}: {seconds}");
        }
    }
}
