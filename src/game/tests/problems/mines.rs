use super::*;

type Cell = (usize, usize);

/// Tries every layout of the border, and weighs each by the ways to place the other mines.
struct Layouts {
    border: Vec<Cell>,
    inside: usize,
    /// For each number: the mines that it lacks, and its cells that are undecided.
    clues: Vec<(i32, i32)>,
    clues_of: Vec<Vec<usize>>,
    mined: Vec<usize>,
    weights: Vec<f64>,
    inside_weight: f64,
    total: f64,
}

impl Layouts {
    fn count(&mut self, next: usize, left: usize) {
        if next == self.border.len() {
            let ways: f64 = (0..left)
                .map(|i| (self.inside as f64 - i as f64).max(0.0) / (i + 1) as f64)
                .product();
            self.mined.iter().for_each(|&cell| self.weights[cell] += ways);
            self.inside_weight += ways * left as f64 / self.inside.max(1) as f64;
            return self.total += ways;
        }
        for mines in 0..=left.min(1) {
            let change = |layouts: &mut Self, sign: i32| {
                for &clue in &layouts.clues_of[next] {
                    layouts.clues[clue].0 -= sign * mines as i32;
                    layouts.clues[clue].1 -= sign;
                }
            };
            change(self, 1);
            if self.clues_of[next]
                .iter()
                .all(|&clue| (0..=self.clues[clue].1).contains(&self.clues[clue].0))
            {
                self.mined.extend((mines == 1).then_some(next));
                self.count(next + 1, left - mines);
                self.mined.truncate(self.mined.len() - mines);
            }
            change(self, -1);
        }
    }
}

fn risks(grid: &[Vec<u8>], mines: usize) -> Vec<(Cell, f64)> {
    let cells = (0..grid[0].len()).flat_map(|col| (0..grid.len()).map(move |row| (row, col)));
    let (numbers, hidden): (Vec<Cell>, Vec<Cell>) =
        cells.partition(|&(row, col)| grid[row][col].is_ascii_digit());
    let touch =
        |one: &Cell, other: &Cell| one.0.abs_diff(other.0) <= 1 && one.1.abs_diff(other.1) <= 1;
    let (border, inside): (Vec<Cell>, Vec<Cell>) =
        hidden.iter().partition(|cell| numbers.iter().any(|number| touch(cell, number)));
    let clue = |number: &Cell| {
        let around = border.iter().filter(|cell| touch(cell, number)).count();
        (i32::from(grid[number.0][number.1] - b'0'), around as i32)
    };
    let clues_of =
        |cell: &Cell| (0..numbers.len()).filter(|&clue| touch(cell, &numbers[clue])).collect();
    let mut layouts = Layouts {
        inside: inside.len(),
        clues: numbers.iter().map(clue).collect(),
        clues_of: border.iter().map(clues_of).collect(),
        mined: Vec::new(),
        weights: vec![0.0; border.len()],
        inside_weight: 0.0,
        total: 0.0,
        border: border.clone(),
    };
    layouts.count(0, mines);
    let weights = layouts.weights.into_iter().chain(std::iter::repeat(layouts.inside_weight));
    border.into_iter().chain(inside).zip(weights.map(|weight| weight / layouts.total)).collect()
}

/// Tries every move that claims anything.
pub(super) fn check(problem: &Problem) {
    let grid = Problem::cells(&*problem.start);
    let flags = grid.concat().iter().filter(|&&cell| cell == b'F').count();
    let risks = risks(&grid, flags + problem.start.stats(Default::default())[0].value as usize);
    let least = risks.iter().map(|&(_, risk)| risk).fold(1.0, f64::min);
    assert_eq!(least > 0.0, problem.theme.id == "best-guess");
    for ((row, col), risk) in risks {
        let text = format!("{} {}", row + 1, col + 1);
        if grid[row][col] == b'F' {
            assert!(risk > 1.0 - 1e-9, "{text} on {:?}", problem.start.rows());
            continue;
        }
        let is_right = risk <= least * (1.0 + 1e-9);
        assert_eq!(
            problem.judge(&text, false),
            Some(Verdict::of(is_right)),
            "{text} on {:?}",
            problem.start.rows()
        );
        assert!(!is_right || problem.start.after(&text).unwrap().status() != Status::Failed);
        assert_eq!(problem.judge(&format!("flag {text}"), false), None);
    }
    assert_eq!(problem.judge(&problem.solution(&*problem.start), true), Some(Verdict::Right));
}
