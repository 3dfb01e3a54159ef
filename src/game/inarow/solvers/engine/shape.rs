//! What a stone would make, along one line and along all four, named as in gomoku whatever k is.

use std::sync::OnceLock;

/// A `Four` lacks one stone, a `Three` two and a `Two` three. An open one can become the next open one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// There is no room for a line.
    Dead,
    Bare,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two cells would each complete it.
    OpenFour,
    Five,
    /// Under renju, Black's overline, or two fours on the one line.
    Foul,
}

impl Shape {
    pub(super) const ALL: [Self; 11] = {
        use Shape::*;
        [Dead, Bare, One, Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five, Foul]
    };
}

/// What a stone would make along its four lines together.
#[derive(Debug, Clone, Copy)]
pub(super) enum Threat {
    Five,
    /// Or two fours: either way it cannot be stopped.
    OpenFour,
    FourAndThree,
    /// Of any kind.
    Four,
    TwoThrees,
    OpenThree,
    /// Only the referee can tell, since a three may be false. It counts as no win.
    MayBeForbidden,
    /// Or anything better. No other cell is worth trying.
    Two,
}

impl Threat {
    pub(super) const fn bit(self) -> Threats {
        1 << self as u8
    }
}

/// A bit for each [`Threat`].
pub(super) type Threats = u8;

/// The threats of every four shapes, which are four bits each.
pub(super) fn threat_table(has_fouls: bool) -> &'static [Threats; 1 << 16] {
    static TABLES: [OnceLock<Box<[Threats; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(has_fouls)].get_or_init(|| {
        let mut table = Box::new([0; 1 << 16]);
        for (packed, threats) in table.iter_mut().enumerate() {
            if let [Some(a), Some(b), Some(c), Some(d)] =
                [0, 4, 8, 12].map(|shift| Shape::ALL.get(packed >> shift & 15))
            {
                *threats = threats_of([*a, *b, *c, *d], has_fouls);
            }
        }
        table
    })
}

fn threats_of(shapes: [Shape; 4], has_fouls: bool) -> Threats {
    let count = |wanted: Shape| shapes.iter().filter(|&&shape| shape == wanted).count();
    let (is_five, threes) = (count(Shape::Five) > 0, count(Shape::OpenThree));
    let fours = count(Shape::Four) + count(Shape::OpenFour);
    let is_foul = has_fouls && (count(Shape::Foul) > 0 || fours > 1);
    let is_doubtful = !is_five && (is_foul || (has_fouls && threes > 1));
    let is_sound = !is_five && !is_doubtful;
    [
        (Threat::Five, is_five),
        (Threat::OpenFour, is_sound && (count(Shape::OpenFour) > 0 || fours > 1)),
        (Threat::FourAndThree, is_sound && fours == 1 && threes > 0),
        (Threat::Four, is_five || (fours > 0 && !is_foul)),
        (Threat::TwoThrees, is_sound && fours == 0 && threes > 1),
        (Threat::OpenThree, !is_foul && threes > 0),
        (Threat::MayBeForbidden, is_doubtful),
        (Threat::Two, shapes.iter().any(|&shape| shape >= Shape::Two)),
    ]
    .map(|(threat, holds)| if holds { threat.bit() } else { 0 })
    .iter()
    .sum()
}
