//! Finding 50/50 guesses that no later move can resolve. Taken early, they may reveal something.

use super::outlook::Counted;
use crate::game::Search;
use crate::game::mines::solvers::border::Border;
use crate::game::mines::solvers::constraints::{Cell, Clue, Constraints};
use crate::game::mines::solvers::count::Counter;

/// A coin toss that needs more mines than this to come about, or is less likely, is not counted.
const TOSS_MINES: usize = 3;
const TOSS_CHANCE: f64 = 0.01;

/// Two opposite cells of a chain whose mines can lie two ways round, with nothing that could ever tell which.
pub(super) fn find(constraints: &Constraints) -> Option<(usize, usize)> {
    let pair = |clue: &Clue| {
        let mut cells = constraints.unknown_around(clue.at);
        cells.next().zip(cells.next()).filter(|_| clue.lacking == 1 && cells.next().is_none())
    };
    let mut links: Vec<(usize, usize)> = constraints.clues.iter().filter_map(pair).collect();
    while let Some((first, second)) = links.pop() {
        // The mines are the cells with one sign, or else those with the other.
        let mut chain = vec![(first, 1), (second, -1)];
        let sign = |chain: &[(usize, i32)], cell: usize| {
            chain.iter().find(|link| link.0 == cell).map(|link| link.1)
        };
        while let Some(place) = links
            .iter()
            .position(|&(first, second)| sign(&chain, first).or(sign(&chain, second)).is_some())
        {
            let (first, second) = links.swap_remove(place);
            match (sign(&chain, first), sign(&chain, second)) {
                (Some(known), None) => chain.push((second, -known)),
                (None, Some(known)) => chain.push((first, -known)),
                _ => {}
            }
        }
        if is_undecidable(constraints, &chain) {
            return Some((first, second));
        }
    }
    // Two cells that hold at most one mine, and that nothing tells apart: opening one risks nothing more.
    let mut singles = constraints.clues.iter().filter(|clue| clue.lacking == 1);
    singles.find_map(|clue| {
        let cells = constraints.unknown_around(clue.at);
        let mut pairs = cells.clone().flat_map(|first| {
            cells.clone().filter(move |&second| second > first).map(move |second| (first, second))
        });
        pairs.find(|&(first, second)| is_undecidable(constraints, &[(first, 1), (second, -1)]))
    })
}

/// Whether turning the chain round would change neither the number of mines nor any number outside it.
fn is_undecidable(constraints: &Constraints, chain: &[(usize, i32)]) -> bool {
    chain.iter().map(|link| link.1).sum::<i32>() == 0
        && witnesses(constraints, chain).next().is_none()
}

/// The cells outside a chain whose number, now or later, could tell which way round it lies. Some may come twice.
fn witnesses(constraints: &Constraints, chain: &[(usize, i32)]) -> impl Iterator<Item = usize> {
    let can_show = |at: usize| match constraints.cells[at] {
        Cell::Mine => false,
        Cell::Open => constraints.clues.iter().any(|clue| clue.at == at),
        _ => chain.iter().all(|link| link.0 != at),
    };
    let change = |at: usize| {
        chain
            .iter()
            .filter(|link| constraints.around(link.0).contains(&at))
            .map(|link| link.1)
            .sum::<i32>()
    };
    chain
        .iter()
        .flat_map(|link| constraints.around(link.0))
        .filter(move |&at| change(at) != 0 && can_show(at))
}

/// The chance that a cell is the mine of a coin toss that is yet to show. That risk must be run anyway.
pub(super) fn unavoidable_risk(
    now: Counted<'_>,
    at: usize,
    counter: &mut Counter,
    search: &mut Search,
) -> f64 {
    let [above_left, above, above_right, left, right, below_left, below, below_right] =
        now.constraints.around(at);
    let pairs = [above, left, right, below].map(|other| vec![(at, 1), (other, -1)]);
    let squares = [
        (above, left, above_left),
        (above, right, above_right),
        (below, left, below_left),
        (below, right, below_right),
    ]
    .map(|(first, second, across)| vec![(at, 1), (across, 1), (first, -1), (second, -1)]);
    let risk = |chain: Vec<(usize, i32)>| {
        chain.iter().all(|link| now.constraints.cells[link.0] == Cell::Unknown).then_some(())?;
        let mut mines: Vec<usize> = witnesses(now.constraints, &chain).collect();
        mines.sort_unstable();
        mines.dedup();
        if mines.len() > TOSS_MINES
            || mines.iter().any(|&mine| now.constraints.cells[mine] != Cell::Unknown)
            || mines.iter().map(|&mine| 1.0 - now.safety(mine)).product::<f64>() < TOSS_CHANCE
        {
            return None;
        }
        let mut tossed = now.constraints.clone();
        let kinds = chain
            .iter()
            .map(|&(cell, sign)| (cell, if sign > 0 { Cell::Mine } else { Cell::Safe }));
        kinds
            .chain(mines.into_iter().map(|mine| (mine, Cell::Mine)))
            .try_for_each(|(cell, kind)| tossed.assume(cell, kind))
            .ok()?;
        let count = counter.count(&tossed, &Border::of(&tossed).ok()?, search).ok()?;
        Some((count.log_layouts - now.count.log_layouts).exp())
    };
    pairs.into_iter().chain(squares).filter_map(risk).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::mines::solvers::tests::position;
    use crate::grid::Pos;

    #[test]
    fn a_pair_is_a_coin_toss_only_once_nothing_can_tell_them_apart() {
        let constraints =
            Constraints::new(&position(&["#10", "#21", "##1", "##2", "###"], 5)).unwrap();
        assert_eq!(find(&constraints), None, "the cells below can still tell");
        let mut constraints =
            Constraints::new(&position(&["#10", "#31", "##1", "##2", "###"], 5)).unwrap();
        constraints.assume(constraints.index(Pos::new(2, 0)), Cell::Mine).unwrap();
        assert_eq!(find(&constraints).map(|(at, _)| constraints.pos(at)), Some(Pos::new(0, 0)));
    }
}
