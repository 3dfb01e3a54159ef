use super::*;

/// A board's rules, from what it tells a program.
struct Model {
    side: usize,
    /// For each cell, those that may not have its digit.
    peers: Vec<Vec<usize>>,
    /// Each with its sum.
    cages: Vec<(usize, Vec<usize>)>,
}

impl Model {
    fn of(board: &dyn AnyBoard) -> Self {
        let (side, layers) = (board.rows().len(), board.layers());
        let layer = |name| {
            layers.iter().find(|layer| layer.0 == name).map(|layer| layer.1.concat().into_bytes())
        };
        let regions =
            layer("regions").unwrap_or((0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect());
        let cages =
            board.annotations().into_iter().find(|list| list.key == "cages").unwrap().entries;
        let cage = |text: &String| {
            let numbers: Vec<usize> = text.split(' ').map(|word| word.parse().unwrap()).collect();
            (numbers[0], numbers[1..].chunks(2).map(|at| (at[0] - 1) * side + at[1] - 1).collect())
        };
        let (cages, is_x): (Vec<(usize, Vec<usize>)>, _) =
            (cages.iter().map(cage).collect(), layer("diagonals").is_some());
        let sees = |one: usize, other: usize| {
            let both = |test: &dyn Fn(usize) -> bool| test(one) && test(other);
            one / side == other / side
                || one % side == other % side
                || regions[one] == regions[other]
                || cages.iter().any(|(_, cells)| both(&|cell| cells.contains(&cell)))
                || is_x
                    && (both(&|cell| cell / side == cell % side)
                        || both(&|cell| cell / side + cell % side == side - 1))
        };
        let cells = || 0..side * side;
        Self {
            side,
            peers: cells().map(|one| cells().filter(|&other| sees(one, other)).collect()).collect(),
            cages,
        }
    }

    fn choices(&self, grid: &[u8], cell: usize) -> u32 {
        let used = self.peers[cell].iter().fold(0_u32, |used, &peer| used | 1 << grid[peer]);
        let mut digits = !used & ((2 << self.side) - 2);
        for (sum, cells) in self.cages.iter().filter(|(_, cells)| cells.contains(&cell)) {
            let left = *sum as i32 - cells.iter().map(|&own| i32::from(grid[own])).sum::<i32>();
            let others = cells.iter().filter(|&&own| grid[own] == 0).count() as i32 - 1;
            let rest = others * (others + 1) / 2..=others * (19 - others) / 2;
            digits &= (1..=9)
                .filter(|digit| rest.contains(&(left - digit)))
                .map(|digit| 1 << digit)
                .sum::<u32>();
        }
        digits
    }

    /// Fills the cell with the fewest choices first, and stops at two solutions.
    fn solutions(&self, grid: &mut [u8], found: &mut Vec<Vec<u8>>) {
        let empty = (0..grid.len())
            .filter(|&cell| grid[cell] == 0)
            .map(|cell| (cell, self.choices(grid, cell)));
        let Some((cell, digits)) = empty.min_by_key(|choice| choice.1.count_ones()) else {
            return found.push(grid.to_vec());
        };
        for digit in (1..=9).filter(|digit| digits >> digit & 1 == 1) {
            if found.len() < 2 {
                grid[cell] = digit;
                self.solutions(grid, found);
                grid[cell] = 0;
            }
        }
    }
}

/// Up to two, each as its rows of symbols.
pub(in crate::game) fn solutions(board: &dyn AnyBoard) -> Vec<Vec<Vec<u8>>> {
    let (model, mut found) = (Model::of(board), Vec::new());
    let mut grid: Vec<u8> =
        board.rows().concat().bytes().map(|symbol| symbol.saturating_sub(b'0')).collect();
    model.solutions(&mut grid, &mut found);
    let rows = |grid: &Vec<u8>| {
        grid.chunks(model.side).map(|row| row.iter().map(|digit| digit + b'0').collect()).collect()
    };
    found.iter().map(rows).collect()
}

/// Tries every move that claims anything.
pub(super) fn check(problem: &Problem) {
    let (grid, found) = (Problem::cells(&*problem.start), solutions(&*problem.start));
    let ([solution], side) = (&found[..], grid.len()) else { panic!("{:?}", problem.start.rows()) };
    for (row, col) in (0..side * side)
        .map(|cell| (cell / side, cell % side))
        .filter(|&(row, col)| grid[row][col] == b'.')
    {
        for digit in 1..=side as u8 {
            let text = format!("{} {} {digit}", row + 1, col + 1);
            let expected = Verdict::of(solution[row][col] == b'0' + digit);
            assert_eq!(problem.judge(&text, false), Some(expected), "{text}");
        }
    }
    for cell in &problem.start.annotations()[0].entries {
        let [row, col] = [0, 2].map(|place| usize::from(cell.as_bytes()[place] - b'1'));
        assert!(cell.as_bytes()[4..].contains(&solution[row][col]), "{cell}");
        for digit in cell[4..].bytes() {
            let text = format!("note {}{}", &cell[..4], char::from(digit));
            assert_eq!(problem.judge(&text, true), Some(Verdict::of(solution[row][col] != digit)));
        }
    }
    let solution = problem.solution(&*problem.start);
    assert_eq!(problem.judge(&solution, true), Some(Verdict::Right));
    assert_eq!(problem.judge(&format!("strike {solution}"), false), None);
}
