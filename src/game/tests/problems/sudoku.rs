use super::*;

/// Fills the cell with the fewest choices first, and stops at two solutions.
fn solutions(grid: &mut [Vec<u8>], found: &mut Vec<Vec<Vec<u8>>>) {
    let empty =
        (0..81).map(|cell| (cell / 9, cell % 9)).filter(|&(row, col)| grid[row][col] == b'.');
    let choices = |(row, col): (usize, usize)| {
        let seen =
            |i: usize| [grid[row][i], grid[i][col], grid[row / 3 * 3 + i / 3][col / 3 * 3 + i % 3]];
        let used = (0..9).flat_map(seen).fold(0_u32, |used, digit| used | 1 << (digit & 15));
        (row, col, !used & 0b11_1111_1110)
    };
    let Some((row, col, digits)) = empty.map(choices).min_by_key(|choice| choice.2.count_ones())
    else {
        return found.push(grid.to_vec());
    };
    for digit in (1..=9).filter(|digit| digits >> digit & 1 == 1) {
        if found.len() < 2 {
            grid[row][col] = b'0' + digit;
            solutions(grid, found);
            grid[row][col] = b'.';
        }
    }
}

/// Tries every move that claims anything.
pub(super) fn check(problem: &Problem) {
    let (mut grid, mut found) = (Problem::cells(&*problem.start), Vec::new());
    solutions(&mut grid, &mut found);
    let [solution] = &found[..] else { panic!("{:?}", problem.start.rows()) };
    for (row, col) in
        (0..81).map(|cell| (cell / 9, cell % 9)).filter(|&(row, col)| grid[row][col] == b'.')
    {
        for digit in 1..=9 {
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
