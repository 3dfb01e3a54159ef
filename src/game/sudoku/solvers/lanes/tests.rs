//! Tests of every vector width against the backtracker.

use rand::rngs::SmallRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::sudoku::Constraints;
use crate::game::sudoku::generate::{self, SudokuKind, SudokuLevel};
use crate::game::sudoku::solvers::{Backtrack, Propagate};

/// A puzzle with its digits, bands and rows shuffled, and then some givens added, dropped or changed.
fn mutated(puzzle: &Sudoku, rng: &mut SmallRng) -> Sudoku {
    let (mut digits, mut bands, mut rows): ([u8; 10], _, _) =
        (std::array::from_fn(|digit| digit as u8), [0, 1, 2], [0, 1, 2]);
    digits[1..].shuffle(rng);
    bands.shuffle(rng);
    rows.shuffle(rng);
    let mut result = Sudoku::BLANK;
    for cell in 0..81 {
        let row = 3 * bands[cell / 27] + rows[cell / 9 % 3];
        result.set(cell % 9 * 9 + row, digits[usize::from(puzzle.cells()[cell])]);
    }
    for _ in 0..rng.random_range(0..6) {
        let (cell, digit) = (rng.random_range(0..81), rng.random_range(1..=9));
        // Most digits would clash, which is the easy way to have no solution.
        let fits =
            Constraints::plain().allowed(&result, cell).contains(digit) || rng.random_bool(0.05);
        result.set(cell, if fits { digit } else { 0 });
    }
    result
}

/// Returns how many had no solution, one and several.
fn compare(seed: u64, count: usize) -> [usize; 3] {
    let mut rng = SmallRng::seed_from_u64(seed);
    let levels = [SudokuLevel::Easy, SudokuLevel::Medium, SudokuLevel::Expert];
    let parents: Vec<Sudoku> =
        (0..count / 100).map(|number| generate::sudoku(levels[number % 3], rng.random())).collect();
    let mut puzzles: Vec<Sudoku> =
        parents.iter().cycle().take(count).map(|parent| mutated(parent, &mut rng)).collect();
    puzzles[0] = Sudoku::BLANK;

    let answers = with_portable(Batch(&puzzles), &mut Search::new()).unwrap();
    for vectors in [Vectors::Avx2, Vectors::Avx512] {
        assert_eq!(run(vectors, Batch(&puzzles), &mut Search::new()).unwrap(), answers);
    }
    let mut kinds = [0; 3];
    for (puzzle, &answer) in puzzles.iter().zip(&answers) {
        let alone =
            Vectors::ALL.map(|vectors| run(vectors, Single(puzzle), &mut Search::new()).unwrap());
        assert_eq!(alone, [alone[0]; 3], "{puzzle}");
        let completes = |found: Sudoku| {
            let mut cells = puzzle.cells().iter().zip(found.cells());
            Constraints::plain().clash(&found).is_none()
                && cells.all(|(&given, &digit)| digit != 0 && [0, digit].contains(&given))
        };
        match (answer, alone[0], Backtrack.solve(puzzle, &mut Search::new()).unwrap()) {
            (Solutions::Many(found), Solutions::Many(alone), Solutions::Many(_)) => {
                assert!(completes(found) && completes(alone), "{puzzle}");
                kinds[2] += 1;
            }
            (answer, alone, reference) => {
                assert_eq!([answer, alone], [reference; 2], "{puzzle}");
                kinds[usize::from(answer != Solutions::None)] += 1;
            }
        }
    }
    kinds
}

#[test]
fn every_path_agrees_with_the_backtracker() {
    assert!(compare(1, 3_000).iter().all(|&count| count > 300));
}

#[test]
#[ignore = "a long run"]
fn every_path_agrees_with_the_backtracker_on_a_million() {
    let threads: Vec<_> =
        (0..10).map(|seed| std::thread::spawn(move || compare(seed, 100_000))).collect();
    let counts: Vec<[usize; 3]> =
        threads.into_iter().map(|thread| thread.join().unwrap()).collect();
    let kinds = [0, 1, 2].map(|kind| counts.iter().map(|counts| counts[kind]).sum::<usize>());
    println!("no solution, one, several: {kinds:?}");
    assert!(kinds.iter().all(|&count| count > 100_000));
}

/// Puzzles with few givens and a deep contradiction are the worst case for the search.
#[test]
fn sparse_puzzles_are_settled_within_a_budget() {
    let mut rng = SmallRng::seed_from_u64(2);
    let mut puzzles = vec![
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
            .parse()
            .unwrap(),
    ];
    puzzles.extend((0..2_000).map(|_| {
        let mut puzzle = Sudoku::BLANK;
        for _ in 0..rng.random_range(8..32) {
            let (cell, digit) = (rng.random_range(0..81), rng.random_range(1..=9));
            puzzle.set(
                cell,
                if Constraints::plain().allowed(&puzzle, cell).contains(digit) { digit } else { 0 },
            );
        }
        puzzle
    }));
    for puzzle in puzzles {
        assert!(Lanes.solve(&puzzle, &mut Search::new().with_nodes(2_000_000)).is_ok(), "{puzzle}");
    }
}

/// With a cage or some givens taken away, or one of them changed.
fn damaged(puzzle: &Puzzle, rng: &mut SmallRng) -> Puzzle {
    let (Puzzle { constraints, mut givens }, mut cages) =
        (puzzle.clone(), puzzle.constraints.cages().to_vec());
    let cell = |rng: &mut SmallRng| constraints.cells().iter().choose(rng).unwrap();
    cages.shuffle(rng);
    for damage in 0..rng.random_range(0..4) {
        givens.set(cell(rng), 0);
        cages.get_mut(damage).into_iter().for_each(|cage| cage.sum = None);
    }
    if rng.random_bool(0.3) {
        givens.set(cell(rng), rng.random_range(1..=constraints.side() as u8));
    }
    let regions = constraints.regions().iter().map(|region| region.cells()).collect();
    let constraints =
        Constraints::checked(constraints.side(), regions, constraints.diagonals(), cages);
    Puzzle { constraints: constraints.unwrap().into(), givens }
}

#[test]
fn every_path_agrees_with_plain_propagation_on_variants() {
    use SudokuKind::{FourByFour, Jigsaw, Killer, SixBySix, X};

    let (mut rng, mut counts) = (SmallRng::seed_from_u64(3), [0; 3]);
    for (seed, kind) in (0..30).zip([Killer, Jigsaw, X, SixBySix, FourByFour].into_iter().cycle()) {
        let level = if kind == FourByFour { SudokuLevel::Easy } else { SudokuLevel::Hard };
        let (whole, _) =
            generate::of_kind(kind, level, &mut Search::new().with_seed(seed)).unwrap();
        for _ in 0..8 {
            let puzzle = damaged(&whole, &mut rng);
            let expected = Propagate.solve_variant(&puzzle, &mut Search::new()).unwrap();
            for vectors in Vectors::ALL {
                match (run(vectors, Variant(&puzzle), &mut Search::new()).unwrap(), expected) {
                    (Solutions::Many(found), Solutions::Many(_)) => {
                        assert!(puzzle.constraints.clash(&found).is_none(), "{puzzle}");
                        assert!(puzzle.constraints.blanks(&found).is_empty(), "{puzzle}");
                        counts[2] += 1;
                    }
                    (found, _) => {
                        assert_eq!(found, expected, "{vectors:?} {puzzle}");
                        counts[usize::from(found != Solutions::None)] += 1;
                    }
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 60), "{counts:?}");
}
