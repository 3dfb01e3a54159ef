//! Integers used as bit sets.

/// The indices of the bits that are set, the lowest first.
#[inline]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = word.into();
    std::iter::from_fn(move || {
        let place = (rest != 0).then_some(rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        place
    })
}
