//! One plain puzzle, with its digits in the lanes. `docs/kernels.md` walks through it.
//!
//! A digit is 128 bits: a word for each band of three rows, and a spare one. A row is nine bits
//! of a word, and the bit above them stops carries.
//!
//! Closures are avoided around vectors: they would not inherit the instructions that the caller enables.

use bytemuck::{cast_slice, cast_slice_mut, must_cast};
use wide::i16x8;

use super::vector::Vector;
use crate::bits::ones;
use crate::game::sudoku::solvers::Solutions;
use crate::game::sudoku::{SIZE, Sudoku};
use crate::game::{Note, Search, Tone, Unsolved};
use crate::text::text;

/// The places of each digit. Three spare ones fill the widest vector.
type Places = [u128; 12];

/// The first cell of each row of a band.
const ROWS: u32 = 1 | 1 << 10 | 1 << 20;
const CELLS: u32 = ROWS * 0x1ff;
const GUARDS: u32 = ROWS << 9;
/// The first cell of each triad.
const TRIADS: u32 = ROWS * 0b001_001_001;
const BANDS: u128 = 1 | 1 << 32 | 1 << 64;
const GRID: u128 = BANDS * CELLS as u128;

const fn bit_of(cell: usize) -> usize {
    cell / 27 * 32 + cell / 9 % 3 * 10 + cell % 9
}

/// By a cell's bit.
static PEERS: [u128; 128] = {
    let (mut peers, mut pair) = ([0; 128], 0);
    while pair < 81 * 81 {
        let (one, other) = (pair / 81, pair % 81);
        let shares_box = one / 27 == other / 27 && one % 9 / 3 == other % 9 / 3;
        if shares_box || one / 9 == other / 9 || one % 9 == other % 9 {
            peers[bit_of(one)] |= 1 << bit_of(other);
        }
        pair += 1;
    }
    peers
};

/// All ones in each digit whose number has a bit, for each of the four bits; and then in each digit alone.
static DIGITS: [Places; 13] = {
    let (mut masks, mut place) = ([[0; 12]; 13], 0);
    while place < 13 * 9 {
        let (mask, digit) = (place / 9, place % 9);
        if if mask < 4 { (digit + 1) >> mask & 1 == 1 } else { digit == mask - 4 } {
            masks[mask][digit] = u128::MAX;
        }
        place += 1;
    }
    masks
};

static EVERYWHERE: Places = [GRID, GRID, GRID, GRID, GRID, GRID, GRID, GRID, GRID, 0, 0, 0];

#[inline(always)]
fn part<V: Vector<N>, const N: usize>(places: &Places, index: usize) -> V {
    V::load(&cast_slice(places)[index])
}

/// The cells whose digit has each of the four bits.
#[inline(always)]
fn planes(puzzle: &Sudoku) -> [u128; 4] {
    let mut padded = [0; 96];
    padded[..81].copy_from_slice(puzzle.cells());
    let (pairs, mut planes): ([i16x8; 6], _) = (must_cast(padded), [0; 4]);
    for (bit, plane) in planes.iter_mut().enumerate() {
        let mut cells = 0;
        for (index, &pairs) in pairs.iter().enumerate() {
            let bytes: wide::i8x16 = must_cast(pairs << (7 - bit as u32));
            cells |= u128::from(bytes.to_bitmask()) << (16 * index);
        }
        for band in 0..3 {
            let rows = (cells >> (27 * band)) as u32;
            let word = rows & 0x1ff | (rows & 0x1ff << 9) << 1 | (rows & 0x1ff << 18) << 2;
            *plane |= u128::from(word) << (32 * band);
        }
    }
    planes
}

/// Each cell's digit, where it has only one.
#[inline(always)]
fn grid_of(places: &Places, solved: u128) -> Sudoku {
    const SPREAD: u64 = 0x0101_0101_0101_0101;
    let [one, two, three, four, five, six, seven, eight, nine, ..] = *places;
    let planes = [
        one | three | five | seven | nine,
        two | three | six | seven,
        four | five | six | seven,
        eight | nine,
    ];
    let mut grid = Sudoku::BLANK;
    for (row, cells) in grid.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let (mut first_eight, mut last) = (0, 0);
        for (bit, plane) in planes.into_iter().enumerate() {
            let nine = ((plane & solved) >> bit_of(9 * row)) as u64;
            let bytes = (((nine & 0xff) * SPREAD) & 0x8040_2010_0804_0201) + 0x7f * SPREAD;
            first_eight |= (bytes & (0x80 * SPREAD)) >> (7 - bit);
            last |= (nine >> 8 & 1) << bit;
        }
        cells[..8].copy_from_slice(&first_eight.to_le_bytes());
        cells[8] = last as u8;
    }
    grid
}

/// All nine cells of each row whose guard is set.
#[inline(always)]
fn rows_of<V: Vector<N>, const N: usize>(guarded: V) -> V {
    let guards = guarded.and(V::words(GUARDS));
    guards.words_minus(guards.words_down(9))
}

/// Each row in the place of the one before it. Bits beyond the rows may be set.
#[inline(always)]
fn next_row<V: Vector<N>, const N: usize>(band: V) -> V {
    band.words_down(10).or(band.words_up(20))
}

#[inline(always)]
fn last_row<V: Vector<N>, const N: usize>(band: V) -> V {
    band.words_down(20).or(band.words_up(10))
}

/// A digit takes one triad in each box and each line of a band. This keeps those that can be one of three such.
#[inline(always)]
fn narrow_triads<V: Vector<N>, const N: usize>(digits: V) -> V {
    let triads = digits.or(digits.words_down(1)).or(digits.words_down(2)).and(V::words(TRIADS));
    let (next, last) =
        (next_row(triads).and(V::words(TRIADS)), last_row(triads).and(V::words(TRIADS)));
    let (next_by_one, next_by_two) =
        (next.words_down(3).or(next.words_up(6)), next.words_down(6).or(next.words_up(3)));
    let (last_by_one, last_by_two) =
        (last.words_down(3).or(last.words_up(6)), last.words_down(6).or(last.words_up(3)));
    let kept = next_by_one.and(last_by_two).or(next_by_two.and(last_by_one)).and(triads);

    let columns = digits.or(next_row(digits)).or(last_row(digits));
    let by_one = V::words(TRIADS * 0b011).select(columns.words_down(1), columns.words_up(2));
    let by_two = V::words(TRIADS).select(columns.words_down(2), columns.words_up(1));
    let upright =
        by_one.next_band().and(by_two.last_band()).or(by_two.next_band().and(by_one.last_band()));
    digits.and(upright).and(kept.words_up(3).words_minus(kept))
}

/// Places singles and applies locked candidates until nothing changes. `false` on a contradiction.
#[inline(always)]
fn settle<V: Vector<N>, const N: usize, const PARTS: usize>(digits: &mut [V; PARTS]) -> bool {
    let (none, all_lanes) = (V::splat(0), u32::MAX >> (32 - N));
    loop {
        let (mut once, mut twice, mut claimed, mut hidden) = (none, none, none, *digits);
        for (&own, hidden) in digits.iter().zip(&mut hidden) {
            (twice, once) = (twice.or(once.and(own)), once.or(own));
            // A digit's only place in a box or a column is, after the triads, its only one in a row.
            let spare = own.and(own.words_minus(V::words(ROWS)));
            *hidden = own.and(rows_of(V::words(GUARDS).words_minus(spare)));
            claimed = claimed.or(*hidden);
        }
        for stage in 0..(N / 8).ilog2() {
            let others = once.other_digits(stage);
            twice = twice.or(twice.other_digits(stage)).or(once.and(others));
            (once, claimed) = (once.or(others), claimed.or(claimed.other_digits(stage)));
        }
        let (mut changes, mut smallest) = (none, V::splat(u16::MAX));
        for (index, (own, hidden)) in digits.iter_mut().zip(hidden).enumerate() {
            // A row with a naked single keeps just that cell. Of two, it keeps one and so empties the other.
            let naked = own.without(twice);
            let negated = V::words(GUARDS).words_minus(naked);
            let kept = naked.and(negated).or(rows_of(negated));
            let narrowed = narrow_triads(own.without(claimed).or(hidden).and(kept));
            changes = changes.or(narrowed.xor(*own));
            smallest =
                smallest.least(narrowed.or(
                    part::<V, N>(&EVERYWHERE, index).xor(V::splat(u16::MAX)).and(V::words(CELLS)),
                ));
            *own = narrowed;
        }
        if smallest.zeros() != 0 || V::repeated(GRID).xor(once).zeros() != all_lanes {
            return false;
        }
        if changes.zeros() == all_lanes {
            return true;
        }
    }
}

/// The cells with several candidates, and those of them with the fewest, as far as three.
#[inline(always)]
fn unsolved(places: &Places) -> (u128, u128) {
    let [mut once, mut twice, mut thrice, mut more] = [0; 4];
    for own in &places[..9] {
        (more, thrice) = (more | thrice & own, thrice | twice & own);
        (twice, once) = (twice | once & own, once | own);
    }
    let fewest = [twice & !thrice, thrice & !more].into_iter().find(|&cells| cells != 0);
    (twice, fewest.unwrap_or(twice))
}

/// The bit of the cell with the most unsolved cells around it.
#[inline(always)]
fn most_crowded(cells: u128, unsolved: u128) -> usize {
    let mut best = 0;
    for half in [0, 64] {
        for bit in ones((cells >> half) as u64) {
            best = best.max((PEERS[half + bit] & unsolved).count_ones() << 7 | (half + bit) as u32);
        }
    }
    best as usize % 128
}

#[inline(always)]
pub(super) fn solve<V: Vector<N>, const N: usize, const PARTS: usize>(
    puzzle: &Sudoku,
    search: &mut Search,
) -> Result<Solutions, Unsolved> {
    let (planes, mut digits) = (planes(puzzle), [V::splat(0); PARTS]);
    let given = V::repeated(planes[0] | planes[1] | planes[2] | planes[3]);
    for (index, own) in digits.iter_mut().enumerate() {
        let mut differs = V::splat(0);
        for (bit, plane) in planes.into_iter().enumerate() {
            differs = differs.or(V::repeated(plane).xor(part(&DIGITS[bit], index)));
        }
        *own = part::<V, N>(&EVERYWHERE, index).without(given.and(differs));
    }
    let (mut found, mut alternatives) = (Solutions::None, Vec::<Places>::new());
    loop {
        search.tick()?;
        let (is_possible, mut places) = (settle(&mut digits), [0; 12]);
        for (stored, own) in cast_slice_mut(&mut places).iter_mut().zip(digits) {
            *stored = own.store();
        }
        search.show(|| snapshot(puzzle, places, is_possible));
        if is_possible {
            let (unsolved, fewest) = unsolved(&places);
            if unsolved != 0 {
                let bit = most_crowded(fewest, unsolved);
                let (words, mut candidates): (&[[u32; 4]], u32) = (cast_slice(&places), 0);
                for (digit, words) in words[..9].iter().enumerate() {
                    candidates |= (words[bit / 32] >> (bit % 32) & 1) << digit;
                }
                let (cell, digit) = (V::repeated(1 << bit), candidates.trailing_zeros() as usize);
                for (index, own) in digits.iter_mut().enumerate() {
                    let chosen = part::<V, N>(&DIGITS[4 + digit], index);
                    cast_slice_mut(&mut places)[index] = own.without(cell.and(chosen)).store();
                    *own = own.without(cell.without(chosen));
                }
                alternatives.reserve(if alternatives.is_empty() { 32 } else { 0 });
                alternatives.push(places);
                continue;
            }
            match found {
                Solutions::None => found = Solutions::One(grid_of(&places, GRID)),
                Solutions::One(first) | Solutions::Many(first) => {
                    return Ok(Solutions::Many(first));
                }
            }
        }
        let Some(places) = alternatives.pop() else { return Ok(found) };
        for (index, own) in digits.iter_mut().enumerate() {
            *own = part(&places, index);
        }
    }
}

/// For a player who is watching.
#[cold]
fn snapshot(puzzle: &Sudoku, places: Places, is_possible: bool) -> Note {
    let grid = grid_of(&places, !unsolved(&places).0);
    let (text, tone) = match is_possible {
        true => (text!(singles_placed), Tone::Good),
        false => (text!(singles_contradict), Tone::Bad),
    };
    let blanks = SIZE.cells().filter(|&pos| puzzle.get(pos).is_none());
    blanks.fold(Note::of(text), |note, pos| match grid.get(pos) {
        Some(digit) => note.label(tone, pos, digit),
        None => note.mark(Tone::Clear, [pos]),
    })
}
