//! The cheapest way to pair the players in a list, each with one who is near them in it.

/// How many places apart two opponents may be.
const REACH: usize = 4;

/// `cost` is `None` for two who may not meet, and `cost_of_waiting` is for one who is left out.
pub(super) fn cheapest(
    count: usize,
    cost: impl Fn(usize, usize) -> Option<i64>,
    cost_of_waiting: impl Fn(usize) -> i64,
) -> Vec<[usize; 2]> {
    // For each place, and each set of the next few who are taken: the least cost from there on, and
    // how far away the opponent is.
    let mut best = vec![[(0, 0); 1 << REACH]; count + 1];
    for place in (0..count).rev() {
        best[place] = std::array::from_fn(|taken| {
            let rest = |distance: usize| best[place + 1][(taken | 1 << distance) >> 1].0;
            if taken & 1 == 1 {
                return (rest(0), 0);
            }
            let free = (1..=REACH)
                .filter(|distance| place + distance < count && taken >> distance & 1 == 0);
            let paired = free.filter_map(|distance| {
                Some((cost(place, place + distance)? + rest(distance), distance))
            });
            paired.fold((cost_of_waiting(place) + rest(0), 0), Ord::min)
        });
    }
    let (mut pairs, mut taken) = (Vec::new(), 0);
    for (place, choices) in best[..count].iter().enumerate() {
        let distance = choices[taken].1;
        pairs.extend((distance > 0).then_some([place, place + distance]));
        taken = (taken | 1 << distance) >> 1;
    }
    pairs
}
