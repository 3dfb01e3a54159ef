//! Tests of the variants: their generators, hints, rules and files.

use std::collections::BTreeSet;

use super::formats::read_sudokus;
use super::generate::{self, SudokuKind, SudokuLevel};
use super::solvers::logic::{Technique, next_step};
use super::solvers::{Candidates, Lanes, Solutions, SudokuSolver};
use super::{Constraints, Puzzle, Sheet};
use crate::game::tests::{assert_refused, follow_hints, hint, new_board, sudoku_solutions};
use crate::game::{Rules, Search};

const KINDS: [SudokuKind; 5] = [
    SudokuKind::Killer,
    SudokuKind::Jigsaw,
    SudokuKind::X,
    SudokuKind::SixBySix,
    SudokuKind::FourByFour,
];
const LEVELS: [SudokuLevel; 4] =
    [SudokuLevel::Easy, SudokuLevel::Medium, SudokuLevel::Hard, SudokuLevel::Expert];

/// Its solution is 1234, 3412, 2143 and 4321. The cages are dominoes, lying in the top half and standing in the bottom.
const KILLER: &str = "2x2k:1b4a4b2_1f,aba_______a_a_a_a,3a7a7a3a6_4_6_4d";

fn generated(kind: SudokuKind, level: SudokuLevel, seed: u64) -> (Puzzle, super::Sudoku) {
    generate::of_kind(kind, level, &mut Search::new().with_seed(seed)).unwrap()
}

/// Follows the steps that hints are made of, and no harder ones than the level names. Returns their techniques.
fn check_every_step(count: u64) -> BTreeSet<Technique> {
    let mut used = BTreeSet::new();
    for kind in KINDS {
        let levels = LEVELS.into_iter().filter(|&level| kind.has_level(level));
        for (seed, level) in (0..count).zip(levels.cycle()) {
            let (puzzle, solution) = generated(kind, level, seed);
            assert_eq!(
                Lanes.solve_variant(&puzzle, &mut Search::new()),
                Ok(Solutions::One(solution)),
                "{puzzle}"
            );
            assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
            let (mut grid, mut hardest) = (
                Candidates::new(&puzzle.constraints, &puzzle.givens).unwrap(),
                Technique::HiddenSingle,
            );
            while let Some(step) = next_step(&grid, *level.techniques().end()) {
                let loses =
                    |cell: usize| step.removes.digits_in(cell).contains(solution.cells()[cell]);
                let misplaces =
                    step.places.is_some_and(|(cell, digit)| solution.cells()[cell] != digit);
                assert!(!(0..81).any(loses) && !misplaces, "{puzzle}: {}", step.reason.english());
                hardest = hardest.max(step.technique);
                used.insert(step.technique);
                step.apply(&mut grid);
            }
            assert_eq!(*grid.grid(), solution, "{level:?} {puzzle}");
            let least =
                if kind == SudokuKind::Killer { level.min(SudokuLevel::Hard) } else { level };
            assert!(hardest >= *least.techniques().start(), "{level:?} {puzzle}");
        }
    }
    used
}

#[test]
fn every_step_agrees_with_the_solution_and_the_level_is_enough() {
    let used = check_every_step(8);
    for technique in [
        Technique::Combination,
        Technique::RuleOf45,
        Technique::CageDigit,
        Technique::Leftovers,
        Technique::InniesAndOuties,
    ] {
        assert!(used.contains(&technique), "{technique:?}");
    }
}

#[test]
#[ignore = "a long run"]
fn every_step_agrees_with_the_solution_in_a_thousand_of_each_variant() {
    assert!(check_every_step(1_000).len() >= 20);
}

#[test]
fn hints_alone_finish_every_variant_without_trial_and_error() {
    for words in ["killer easy", "killer hard", "jigsaw medium", "x expert", "6x6 hard", "4x4"] {
        let (game, mut board) = new_board(&format!("sudoku {words}"), 1).unwrap();
        let reasons = follow_hints(game, board.clone());
        assert!(!reasons.iter().any(|reason| reason.contains("trial")), "{words}");
        // A plain search would take long over a hard killer with no digit in it.
        while board.progress().percent() < 20 {
            board = board.after(hint(game, &*board).best.text()).unwrap();
        }
        assert_eq!(sudoku_solutions(&*board).len(), 1, "{words}");
    }
}

#[test]
fn a_jigsaw_does_not_fit_the_boxes_too() {
    let fits = |&seed: &u64| {
        Constraints::plain()
            .clash(&generated(SudokuKind::Jigsaw, SudokuLevel::Easy, seed).1)
            .is_none()
    };
    assert_eq!((0..50).filter(fits).count(), 0);
}

#[test]
fn a_cage_that_misses_its_sum_is_a_clash_and_a_small_grid_has_few_digits() {
    let (game, board) = new_board(&format!("sudoku {KILLER}"), 0).unwrap();
    let wrong = board.after("2 4 3").unwrap();
    assert_eq!(wrong.warning().unwrap().english(), "Clash: the 3 cage at r2c3 has 3 so far.");
    assert_eq!(hint(game, &*wrong).best.text(), "2 4 0");
    for (text, reason) in
        [("1 2 5", "from 1 to 4"), ("5 1 1", "out of range"), ("corner 1 1 5", "out of range")]
    {
        assert!(board.after(text).err().unwrap().to_string().contains(reason), "{text}");
    }
    let sets = board.annotations().into_iter().find(|list| list.key == "combinations").unwrap();
    assert_eq!(sets.entries[..2], ["1 1 12", "1 3 34"]);
}

#[test]
fn options_that_make_no_puzzle_are_refused() {
    assert_refused(&[
        ("sudoku 4x4 hard", "Choose easy."),
        ("sudoku killer x", "Choose killer or x"),
        ("sudoku killer blank", "Only a classic"),
        (
            &format!(
                "sudoku {}",
                fpuzzles(r#""killercage":[{"cells":["r1c1","r2c3"],"value":3}]"#)
            ),
            "r2c3 is cut off",
        ),
    ]);
    assert_eq!(
        new_board("sudoku easy classic 9x9 6x6 medium noguess", 0)
            .err()
            .map(|text| text.contains("noguess")),
        Some(true)
    );
}

/// A 4×4 grid with two givens, and more fields.
fn fpuzzles(fields: &str) -> String {
    let given = |digit| format!(r#"{{"value":{digit},"given":true}}"#);
    let (one, four) = (given(1), given(4));
    format!(
        r#"{{"size":4,"grid":[[{one},{{}},{{}},{{}}],[{{}},{four},{{}},{{"value":2}}],[{{}},{{}},{{}},{{}}],[{{}},{{}},{{}},{{}}]],{fields}}}"#
    )
}

/// Each puzzle as it would be written, or the error in its place.
fn read(text: &str) -> Vec<String> {
    let mut reader = read_sudokus(text.as_bytes()).unwrap();
    let spell = |item: Result<_, crate::game::reader::FormatError>| match item {
        Ok((_, super::formats::AnyPuzzle::Plain(plain))) => plain.to_string(),
        Ok((_, super::formats::AnyPuzzle::Variant(puzzle))) => puzzle.to_string(),
        Err(error) => error.to_string(),
    };
    std::iter::from_fn(|| reader.next_any()).map(spell).collect()
}

#[test]
fn every_format_gives_the_same_killer_however_it_is_laid_out() {
    let (puzzle, _) = generated(SudokuKind::Killer, SudokuLevel::Easy, 1);
    let (id, cages) = (puzzle.to_string(), puzzle.constraints.cages());
    let number = |cell| {
        let index = cages.iter().position(|cage| cage.cells.contains(cell)).unwrap();
        format!("{}:", 256 * usize::from(cages[index].sum.unwrap()) + index)
    };
    let jsudoku = format!("3x3::k:{}", (0..81).map(number).collect::<String>());
    let names = |cells: super::Cells| {
        cells
            .positions()
            .map(|pos| format!("R{}C{}", pos.row() + 1, pos.col() + 1))
            .collect::<Vec<_>>()
    };
    let cages: Vec<_> = cages.iter().map(|cage| serde_json::json!({"cells": names(cage.cells), "value": cage.sum.unwrap().to_string()})).collect();
    let json = serde_json::json!({"size": 9, "title": "A {killer}: \"one\"", "antiknight": false, "grid": vec![vec![serde_json::json!({}); 9]; 9], "killercage": cages});
    let wrapped = jsudoku
        .as_bytes()
        .chunks(70)
        .map(|line| str::from_utf8(line).unwrap())
        .collect::<Vec<_>>()
        .join("\r\n");
    let link = format!(
        "https://www.f-puzzles.com/?load={}",
        lz_str::compress_to_base64(&json.to_string())
    );
    let plain = generate::sudoku(SudokuLevel::Easy, 0).to_string();
    for text in [
        id.to_uppercase(),
        format!("7,\"{id}\",easy"),
        format!("Monday\n{jsudoku}"),
        wrapped,
        json.to_string(),
        format!("{json:#}"),
        format!("{:#}", serde_json::json!([json])),
        link,
    ] {
        assert_eq!(
            read(&format!("{plain}\n{text}\n{plain}\n{text}")),
            [&*plain, &id, &plain, &id],
            "{text}"
        );
        assert_eq!(text.parse().as_ref(), Ok(&puzzle));
    }
    let (pretty, encoded) = (format!("{json:#}"), id.replace(':', "%3A").replace(',', "%2C"));
    for text in [
        format!("[{json},\n{json}]"),
        format!("[{pretty}, {pretty}]"),
        format!("{json}{json}"),
        format!("{}\nhttps://example.org/solo.html#{encoded}", &jsudoku[..jsudoku.len() - 1]),
    ] {
        assert_eq!(
            read(&format!("{text}\n{} # data/fpuzzles.txt", plain.replace('.', "0"))),
            [&*id, &id, &plain],
            "{text}"
        );
    }
    assert!(read(&format!("3x3x:{plain}"))[0].starts_with("3x3x:"));
    assert!(
        read_sudokus(id.as_bytes()).unwrap().next().unwrap().is_err(),
        "the plain reader refuses it"
    );
}

#[test]
fn what_solo_cannot_hold_is_written_as_json_and_read_back() {
    let puzzle: Puzzle =
        fpuzzles(r#""diagonal+":true,"killercage":[{"cells":["R3C1","R4C1"]}]"#).parse().unwrap();
    assert_eq!(puzzle.units().last().unwrap()[0], crate::grid::Pos::new(0, 3));
    assert_eq!(super::word_of(&puzzle).parse().as_ref(), Ok(&puzzle));
    assert_eq!(Sheet::new(puzzle).rows(), ["1...", ".4..", "....", "...."]);
}

#[test]
fn an_unsupported_constraint_or_an_impossible_shape_is_named() {
    let cages = |cages: &str| fpuzzles(&format!(r#""killercage":[{cages}]"#));
    for (text, cause) in [
        (fpuzzles(r#""thermometer":[{"lines":[]}],"arrow":[]"#), r#"not supported: "thermometer""#),
        (fpuzzles(r#""antiknight":true"#), r#"not supported: "antiknight""#),
        (
            fpuzzles(r#""title":"""#).replacen("{}", r#"{"givenPencilMarks":[1]}"#, 1),
            "givenpencilmarks",
        ),
        (
            fpuzzles(r#""title":"""#).replacen("{}", r#"{"region":1}"#, 1),
            "region with r1c1 needs 4 cells, and has 3",
        ),
        (fpuzzles(r#""title":"""#).replacen("{}", r#"{"region":null}"#, 1), "r1c2 is in none"),
        (fpuzzles(r#""title":"""#).replace(",\"given\":true", ""), "none is marked as given"),
        (fpuzzles(r#""title":"#), "JSON is broken"),
        (cages(r#"{"cells":["R3C1","R3C2"],"value":"8"}"#), "cage at r3c1 is impossible"),
        (cages(r#"{"cells":["R3C1"],"value":"300"}"#), "cage at r3c1 is impossible"),
        (cages(r#"{"cells":["R3C1"],"value":">2"}"#), r#"">2" at r3c1"#),
        (cages(r#"{"cells":["R3C1","R3C2"]},{"cells":["R3C2"]}"#), "r3c2 is in two cages"),
        (cages(r#"{"cells":["R5C1"]}"#), r#""r5c1", which is no cell"#),
        (KILLER.replace("6_4d", "6e"), "cage at r3c4 needs exactly one sum"),
        (KILLER.replace("f,a", "f,"), "walls of the cages"),
        (KILLER.replace(":1b", ":5b"), "given 5 at r1c1"),
        (KILLER.replace("2x2k", "2x2"), "no j or k"),
        (
            format!(r#"{{"puzzle":"1{}","antiknight":true}}"#, ".".repeat(80)),
            r#"sets "antiknight""#,
        ),
        (
            format!(
                "f-puzzles.com/?load={}",
                lz_str::compress_to_base64(&cages(&" ".repeat(1 << 16)))
            ),
            "too long",
        ),
        (KILLER.replace("2x2k", "2x2kq"), r#"not supported: "q""#),
        (KILLER.replace("2x2k", "4x4k"), "16 a side"),
        (format!("2x2::k:{}1025:", "769:".repeat(15)), "r4c4 gives its cage the sum 4"),
        (format!("3x3:w:k:{}", "0:".repeat(81)), r#"not supported: "w""#),
        (format!("3x3::k:{}", "0:".repeat(80)), "81 cells, and this has 80"),
    ] {
        let found = read(&text);
        assert!(
            found.len() == 1 && found[0].starts_with("line 1: ") && found[0].contains(cause),
            "{text}: {found:?}"
        );
    }
    let mistyped: Puzzle = KILLER.replace(",3a7", ",4a7").parse().unwrap();
    assert_eq!(mistyped.fault().unwrap().english(), "the cages in row 1 add up to 11, not 10");
}

#[test]
#[ignore = "needs GRIDHALL_DATA, a folder of public puzzle sets"]
fn published_variants_have_their_solutions() {
    let text =
        std::fs::read_to_string(std::env::var("GRIDHALL_DATA").unwrap() + "/sudoku/variants.jsonl")
            .unwrap();
    assert!(!text.is_empty());
    for line in text.lines() {
        let known: serde_json::Value = serde_json::from_str(line).unwrap();
        let forms: Vec<&str> =
            ["tatham", "jsudoku"].iter().filter_map(|key| known[key].as_str()).collect();
        assert!(!forms.is_empty());
        for form in forms {
            let puzzle: Puzzle = form.parse().unwrap();
            let Ok(Solutions::One(found)) = Lanes.solve_variant(&puzzle, &mut Search::new()) else {
                panic!("{form}")
            };
            assert_eq!(puzzle.constraints.rows_of(&found).concat(), known["solution"], "{form}");
        }
    }
}
