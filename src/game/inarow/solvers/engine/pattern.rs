//! What the network sees of one side along one line through an empty cell: the room for five there,
//! and the side's stones in it. A pattern and its mirror image have one number.

use std::sync::LazyLock;

use super::shape::Shape;

pub(super) const PATTERNS: usize = 472;
const DEAD: u16 = 0;
const FOUL: u16 = 1;
/// The bit of the cell itself, among nine.
const MIDDLE: u16 = 1 << 4;

/// The room and the stones of each pattern after [`FOUL`], in order.
static LISTED: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let rooms = (0..=4).flat_map(|low| (low + 5..=9).map(move |high| (1 << high) - (1 << low)));
    let mut listed: Vec<[u16; 2]> =
        rooms.flat_map(|room| (0..1 << 9).map(move |stones| canonical(room, stones))).collect();
    listed.sort_unstable();
    listed.dedup();
    listed
});

fn canonical(room: u16, stones: u16) -> [u16; 2] {
    let plain = [room, stones & room & !MIDDLE];
    plain.min(plain.map(|bits| bits.reverse_bits() >> 7))
}

/// `room` is an unbroken run of five to nine bits through the middle.
pub(super) fn of(room: u64, stones: u64) -> u16 {
    LISTED
        .binary_search(&canonical(room as u16, stones as u16))
        .map_or(DEAD, |at| FOUL + 1 + at as u16)
}

/// A pattern that makes this shape, which stands in for it when k is not five.
pub(super) fn typical(shape: Shape) -> u16 {
    let (room, stones) = match shape {
        Shape::Dead => return DEAD,
        Shape::Foul => return FOUL,
        Shape::Bare => (0b1_1111_0000, 0),
        Shape::One => (0b1_1111_1111, 0),
        Shape::Two => (0b1_1111_1000, 0b1000),
        Shape::OpenTwo => (0b1_1111_1111, 0b1000),
        Shape::Three => (0b1_1111_1100, 0b1100),
        Shape::OpenThree => (0b1_1111_1111, 0b1100),
        Shape::Four => (0b1_1111_1110, 0b1110),
        Shape::OpenFour => (0b1_1111_1111, 0b1110),
        Shape::Five => (0b1_1111_1111, 0b1111),
    };
    of(room, stones)
}

#[test]
fn the_weights_have_a_row_for_each_pattern() {
    assert_eq!(LISTED.len() + 2, PATTERNS);
}
