//! The evaluation weights, fitted by regression to its own games. `docs/players.md` has the method.

/// What having the move is worth. A score of 200 multiplies the odds of winning by e.
pub(super) const TEMPO: i32 = 126;
/// The first two columns below are scores multiplied by this.
pub(super) const SCALE: i32 = 4;

/// For each pair of a best and a second best shape: its score for the side to move and for the
/// other, and then its priority as a move for the side to move and as a block of the other.
#[rustfmt::skip]
pub(super) const WEIGHTS: [[i16; 4]; 55] = [
    [   0,    0,    0,    0], // Dead, Dead
    [   0,    0,    0,    0], // Bare, Dead
    [   0,    0,    0,    0], // Bare, Bare
    [   0,    0,    0,    0], // One, Dead
    [   0,    0,    0,    0], // One, Bare
    [   0,    0,    0,    0], // One, One
    [  15,  -17,   35,   -3], // Two, Dead
    [  -4,   -3,   46,   49], // Two, Bare
    [   7,   -4,   72,   36], // Two, One
    [   5,  -12,   89,   23], // Two, Two
    [  28,  -33,  146,   63], // OpenTwo, Dead
    [ -31,   30,  159,  106], // OpenTwo, Bare
    [  16,  -14,  229,  115], // OpenTwo, One
    [  28,  -21,  227,   88], // OpenTwo, Two
    [  89,  -80,  395,  173], // OpenTwo, OpenTwo
    [  44,  -40,  161,   95], // Three, Dead
    [  21,  -26,  164,  116], // Three, Bare
    [  49,  -45,  210,  131], // Three, One
    [  44,  -46,  227,   97], // Three, Two
    [ 105,  -92,  382,  189], // Three, OpenTwo
    [ 111, -115,  392,  216], // Three, Three
    [  93,  -93,  415,  258], // OpenThree, Dead
    [  40,   10,  373,  279], // OpenThree, Bare
    [ 154, -132,  411,  355], // OpenThree, One
    [ 163, -136,  452,  323], // OpenThree, Two
    [ 274, -217,  655,  429], // OpenThree, OpenTwo
    [ 308, -235,  680,  452], // OpenThree, Three
    [ 442, -165,  967,  584], // OpenThree, OpenThree
    [ 135, -147,  430,  264], // Four, Dead
    [ 114, -127,  389,  284], // Four, Bare
    [ 254, -246,  453,  370], // Four, One
    [ 232, -230,  470,  343], // Four, Two
    [ 456, -384,  714,  485], // Four, OpenTwo
    [ 435, -414,  742,  529], // Four, Three
    [2687, -704, 1350,  781], // Four, OpenThree
    [   0, -658, 1500,  900], // Four, Four
    [   0, -537, 1500,  900], // OpenFour, Dead
    [   0, -477, 1500,  900], // OpenFour, Bare
    [   0, -619, 1500,  900], // OpenFour, One
    [   0, -661, 1500,  900], // OpenFour, Two
    [   0, -785, 1500,  900], // OpenFour, OpenTwo
    [   0, -737, 1500,  900], // OpenFour, Three
    [   0, -520, 1500,  900], // OpenFour, OpenThree
    [   0, -573, 1500,  900], // OpenFour, Four
    [   0, -169, 1500,  900], // OpenFour, OpenFour
    [   0,    0, 3000, 2000], // Five, Dead
    [   0,    0, 3000, 2000], // Five, Bare
    [   0,    0, 3000, 2000], // Five, One
    [   0,    0, 3000, 2000], // Five, Two
    [   0,    0, 3000, 2000], // Five, OpenTwo
    [   0,    0, 3000, 2000], // Five, Three
    [   0,    0, 3000, 2000], // Five, OpenThree
    [   0,    0, 3000, 2000], // Five, Four
    [   0,    0, 3000, 2000], // Five, OpenFour
    [   0,    0, 3000, 2000], // Five, Five
];
