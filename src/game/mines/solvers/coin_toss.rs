//! Finding 50/50 guesses that no later move can resolve. Taken early, they may reveal something.

use super::constraints::{Cell, Clue, Constraints};

/// A cell of a chain whose mines can lie two ways round, with nothing that could ever tell which.
pub(super) fn find(constraints: &Constraints) -> Option<usize> {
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
            return Some(first);
        }
    }
    // Two cells that hold at most one mine, and that nothing tells apart: opening one risks nothing more.
    let mut singles = constraints.clues.iter().filter(|clue| clue.lacking == 1);
    singles.find_map(|clue| {
        let cells = constraints.unknown_around(clue.at);
        let mut pairs = cells.clone().flat_map(|first| {
            cells.clone().filter(move |&second| second > first).map(move |second| (first, second))
        });
        pairs
            .find(|&(first, second)| is_undecidable(constraints, &[(first, 1), (second, -1)]))
            .map(|(first, _)| first)
    })
}

/// Whether turning the chain round would change neither the number of mines nor any number outside it.
fn is_undecidable(constraints: &Constraints, chain: &[(usize, i32)]) -> bool {
    chain.iter().map(|link| link.1).sum::<i32>() == 0
        && witnesses(constraints, chain).next().is_none()
}

/// The cells outside a chain whose number, now or later, could tell which way round it lies. Some may come twice.
pub(super) fn witnesses(
    constraints: &Constraints,
    chain: &[(usize, i32)],
) -> impl Iterator<Item = usize> {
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
