//! Tests of the techniques, the generator and the solvers against an independent oracle.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::*;
use crate::game::Solvers;
use crate::game::sudoku::Constraints;
use crate::game::sudoku::generate::{self, SudokuLevel};

/// Up to two solutions, by a search on plain arrays that shares no code with the solvers.
///
/// `used` has the digits of each row, then of each column, then of each box, as bits.
fn oracle(cells: &mut [u8; 81], used: [u16; 27], found: &mut Vec<[u8; 81]>) {
    let (mut cell, mut options, mut fewest) = (0, 0, u32::MAX);
    for (blank, &digit) in cells.iter().enumerate() {
        if digit == 0 && fewest > 1 {
            let [row, col, block] = units(blank);
            let free = !(used[row] | used[col] | used[block]) & 0x3fe;
            if free.count_ones() < fewest {
                (cell, options, fewest) = (blank, free, free.count_ones());
            }
        }
    }
    if fewest == u32::MAX {
        return found.push(*cells);
    }
    for digit in (1..=9).filter(|digit| options >> digit & 1 == 1) {
        if found.len() < 2 {
            cells[cell] = digit;
            oracle(cells, with_digit(used, cell, digit), found);
        }
    }
    cells[cell] = 0;
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn with_digit(mut used: [u16; 27], cell: usize, digit: u8) -> [u16; 27] {
    units(cell).into_iter().for_each(|unit| used[unit] |= 1 << digit);
    used
}

fn solutions(puzzle: &Sudoku) -> Vec<[u8; 81]> {
    let (mut cells, mut found) = (*puzzle.cells(), Vec::new());
    let used = (0..81).fold([0; 27], |used, cell| with_digit(used, cell, cells[cell]));
    oracle(&mut cells, used, &mut found);
    found
}

/// Generating is slow, so the tests share their puzzles.
fn generated(level: SudokuLevel, seed: u64) -> Sudoku {
    static PUZZLES: [[OnceLock<Sudoku>; 100]; 4] = [const { [const { OnceLock::new() }; _] }; _];
    *PUZZLES[level as usize][seed as usize].get_or_init(|| generate::sudoku(level, seed))
}

fn assert_sound(step: &Deduction, solution: &[u8; 81], puzzle: &Sudoku) {
    let removes_truth = (0..81).any(|cell| step.removes.cells_of(solution[cell]).contains(cell));
    let misplaces = step.places.is_some_and(|(cell, digit)| solution[cell] != digit);
    assert!(!removes_truth && !misplaces, "{puzzle}: {}", step.reason.english());
}

const LEVELS: [SudokuLevel; 4] =
    [SudokuLevel::Easy, SudokuLevel::Medium, SudokuLevel::Hard, SudokuLevel::Expert];

#[test]
fn generated_puzzles_have_one_solution_and_need_their_level() {
    for (level, seed) in
        LEVELS.into_iter().flat_map(|level| (0..100).map(move |seed| (level, seed)))
    {
        let puzzle = generated(level, seed);
        assert_eq!(solutions(&puzzle).len(), 1, "{puzzle}");
        assert!(
            level
                .techniques()
                .contains(&generate::needs(&puzzle.into(), Technique::ForcingChain).unwrap()),
            "{puzzle}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_thousand_puzzles_of_each_level_have_one_solution() {
    for (level, seed) in
        LEVELS.into_iter().flat_map(|level| (1000..2000).map(move |seed| (level, seed)))
    {
        assert_eq!(solutions(&generate::sudoku(level, seed)).len(), 1, "{level:?} {seed}");
    }
}

#[test]
fn no_technique_removes_a_true_candidate() {
    let mut uses = BTreeMap::new();
    for seed in 0..60 {
        let puzzle = generated(LEVELS[2 + seed as usize % 2], seed);
        let (solution, mut grid) =
            (solutions(&puzzle)[0], Candidates::new(Constraints::plain(), &puzzle).unwrap());
        // Every technique is tried on every position, also where an easier one would go first.
        while let Some(easiest) = next_step(&grid, Technique::Chain) {
            let worth_trying = |(technique, _): &&(Technique, Finder)| {
                *technique < Technique::Chain || easiest.places.is_none()
            };
            for step in TECHNIQUES.iter().filter(worth_trying).filter_map(|(_, find)| find(&grid)) {
                assert_sound(&step, &solution, &puzzle);
                *uses.entry(step.technique).or_insert(0) += 1;
            }
            easiest.apply(&mut grid);
        }
        assert_eq!(grid.grid().cells(), &solution);
    }
    assert_eq!(uses.len(), TECHNIQUES.len() - 5, "all but those of variants: {uses:?}");
}

#[test]
fn every_solver_agrees_with_the_oracle_on_damaged_puzzles() {
    let mut kinds = [0; 3];
    for seed in 0..150 {
        let mut puzzle = generated(SudokuLevel::Medium, seed / 3);
        let cell = seed as usize * 7 % 81;
        puzzle.set(
            cell,
            Constraints::plain()
                .allowed(&puzzle, cell)
                .iter()
                .last()
                .filter(|_| puzzle.cells()[cell] == 0)
                .unwrap_or(0),
        );
        let expected = solutions(&puzzle);
        kinds[expected.len()] += 1;
        for solver in Solvers::standard().sudoku().iter() {
            match solver.solve(&puzzle, &mut Search::new()) {
                Ok(Solutions::None) => assert!(expected.is_empty()),
                Ok(Solutions::One(found)) => assert_eq!(expected, [*found.cells()]),
                Ok(Solutions::Many(found)) => {
                    assert!(expected.len() == 2 && Constraints::plain().clash(&found).is_none())
                }
                Err(unsolved) => assert!(unsolved == Unsolved::Stuck && !solver.is_complete()),
            }
        }
    }
    assert!(kinds.iter().all(|&kind| kind > 10), "{kinds:?}");
}

/// Ranks from 0, with ties sharing their mean.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value)
            + sorted.partition_point(|other| other <= value)
    };
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

fn spearman(first: &[f64], second: &[f64]) -> f64 {
    let (first, second, mean) = (ranks(first), ranks(second), first.len() as f64 / 2.0);
    let dot =
        |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>();
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}

#[test]
#[ignore = "needs GRIDHALL_DATA, a folder of public puzzle sets"]
fn published_ratings_follow_sound_reasoning() {
    let text = std::fs::read_to_string(
        std::env::var("GRIDHALL_DATA").unwrap() + "/sudoku/diabolical-rated.txt",
    )
    .unwrap();
    let (mut ratings, mut grades, mut efforts, mut hardest_counts) =
        (vec![], vec![], vec![], BTreeMap::new());
    for line in text.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let puzzle: Sudoku = words[1].parse().unwrap();
        let (solution, mut grid) =
            (solutions(&puzzle)[0], Candidates::new(Constraints::plain(), &puzzle).unwrap());
        let mut hardest = (Technique::HiddenSingle, 0);
        while let Some(step) = next_step(&grid, Technique::ForcingChain) {
            assert_sound(&step, &solution, &puzzle);
            hardest = hardest.max((step.technique, step.pattern.len()));
            step.apply(&mut grid);
        }
        let finished = grid.empty().is_empty().then_some(hardest.0);
        *hardest_counts.entry(finished).or_insert(0) += 1;
        let grade = finished.map_or(99.0, |technique| f64::from(technique as u8));
        ratings.push(words[2].parse::<f64>().unwrap());
        grades.push(grade);
        efforts.push(grade + hardest.1 as f64 / 100.0);
    }
    assert!(!ratings.is_empty());
    println!(
        "{} puzzles by hardest technique (None: unfinished): {hardest_counts:?}",
        ratings.len()
    );
    println!(
        "Spearman with the rating: {:.2} by technique, {:.2} with its size",
        spearman(&grades, &ratings),
        spearman(&efforts, &ratings)
    );
}
