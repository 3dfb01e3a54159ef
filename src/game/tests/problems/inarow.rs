use super::*;

/// The cells row by row, and every line of k among them.
struct Plain {
    cells: Vec<u8>,
    lines: Vec<Vec<usize>>,
    failed: HashSet<(Vec<u8>, u8)>,
}

fn other(side: u8) -> u8 {
    b'X' + b'O' - side
}

impl Plain {
    fn new(side: i32, k: i32) -> Self {
        let line = |start: i32, (down, right): (i32, i32)| {
            let cells = (0..k).map(|far| (start / side + far * down, start % side + far * right));
            let on_board = |(row, col)| {
                (row < side && (0..side).contains(&col)).then_some((row * side + col) as usize)
            };
            cells.map(on_board).collect::<Option<Vec<usize>>>()
        };
        let lines = (0..side * side)
            .flat_map(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| line(start, way)));
        Self { cells: Vec::new(), lines: lines.flatten().collect(), failed: HashSet::new() }
    }

    fn free(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == b'.').collect()
    }

    /// The empty cells of the lines in which `side` lacks so many marks, and the other side has none.
    fn lacking(&self, side: u8, marks: usize) -> Vec<usize> {
        let mut found = Vec::new();
        for line in &self.lines {
            let empty = || line.iter().copied().filter(|&cell| self.cells[cell] != side);
            let mut strays = empty();
            let has_enough = strays.nth(marks).is_none();
            if has_enough
                && empty().count() == marks
                && empty().all(|cell| self.cells[cell] == b'.')
            {
                found.extend(empty());
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn with(&mut self, cell: usize, side: u8, then: impl FnOnce(&mut Self) -> bool) -> bool {
        self.cells[cell] = side;
        let result = then(self);
        self.cells[cell] = b'.';
        result
    }

    fn wins_by_fours(&mut self, side: u8) -> bool {
        !self.lacking(side, 1).is_empty()
            || self.failed.insert((self.cells.clone(), side)) && {
                let wins = self
                    .lacking(side, 2)
                    .into_iter()
                    .any(|cell| self.with(cell, side, |plain| plain.has_won(side)));
                if wins {
                    self.failed.remove(&(self.cells.clone(), side));
                }
                wins
            }
    }

    /// Whether fours win for `side`, who has just moved, against every reply.
    fn has_won(&mut self, side: u8) -> bool {
        let threats = self.lacking(side, 1);
        let replies = if threats.is_empty() { self.free() } else { threats };
        self.lacking(other(side), 1).is_empty()
            && replies
                .into_iter()
                .all(|cell| self.with(cell, other(side), |plain| plain.wins_by_fours(side)))
    }

    /// Whether `side`, who is to move, wins with best play. Only for a small board.
    fn wins(&mut self, side: u8) -> bool {
        let is_lost = |plain: &mut Self| {
            let replies = plain.free();
            plain.lacking(other(side), 1).is_empty()
                && !replies.is_empty()
                && replies
                    .into_iter()
                    .all(|cell| plain.with(cell, other(side), |plain| plain.wins(side)))
        };
        !self.lacking(side, 1).is_empty()
            || self.free().into_iter().any(|cell| self.with(cell, side, is_lost))
    }
}

/// Tries every four and every cell beside a stone, and plays the problem's own solution to the end.
pub(super) fn check(problem: &Problem) {
    let (size, drill) = (problem.start.rows().len(), problem.theme.drill);
    let (mut plain, mut board) =
        (Plain::new(size as i32, size.min(5) as i32), problem.start.clone());
    let Status::Turn(side) = board.status() else { panic!() };
    let (own, is_defence) = (side.letter() as u8, !problem.theme.is_mixed_in);
    let index = |text: &str| {
        text.split(' ').fold(0, |cell, number| cell * size + number.parse::<usize>().unwrap() - 1)
    };
    for round in 0..30 {
        plain.cells = Problem::cells(&*board).concat();
        let touches = |one: usize, other: usize| {
            (one / size).abs_diff(other / size).max((one % size).abs_diff(other % size)) <= 1
        };
        let is_near = |&cell: &usize| {
            size == 3
                || round == 0
                    && (0..size * size).any(|near| plain.cells[near] != b'.' && touches(cell, near))
        };
        let solution = problem.solution(&*board);
        let mut tried: Vec<usize> = plain.free().into_iter().filter(is_near).collect();
        tried.extend(plain.lacking(own, 2).into_iter().chain([index(&solution)]));
        for cell in tried {
            let after = board.after(&format!("{} {}", cell / size + 1, cell % size + 1)).unwrap();
            if after.status().is_over() {
                continue;
            }
            let Defence { reply, verdict } = drill.defend(&*after, &mut Search::new()).unwrap();
            let is_confirmed = plain.with(cell, own, |plain| match (is_defence, verdict, reply) {
                (true, verdict, _) if size == 3 => {
                    verdict == Some(Verdict::of(!plain.wins(other(own))))
                }
                (true, verdict, _) => {
                    verdict == Some(Verdict::of(!plain.wins_by_fours(other(own))))
                }
                (false, None, Some(_)) => plain.has_won(own),
                (false, Some(Verdict::Wrong), Some(reply)) => {
                    let reply = index(reply.text());
                    plain.lacking(other(own), 1).contains(&reply)
                        || !plain.with(reply, other(own), |plain| {
                            if size == 3 { plain.wins(own) } else { plain.wins_by_fours(own) }
                        })
                }
                _ => false,
            });
            assert!(is_confirmed, "{:?}: {:#?} {verdict:?}", problem.theme, after.rows());
        }
        board = board.after(&solution).unwrap();
        if board.status() == Status::Won(side) {
            return;
        }
        match drill.defend(&*board, &mut Search::new()).unwrap() {
            Defence { reply: Some(reply), verdict: None } => {
                board = board.after(reply.text()).unwrap()
            }
            defence => {
                return assert_eq!((is_defence, defence.verdict), (true, Some(Verdict::Right)));
            }
        }
    }
    panic!("no end to {:?}", problem.start.rows());
}
