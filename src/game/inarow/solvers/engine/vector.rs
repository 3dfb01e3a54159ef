//! The operations on rows that the network is written in, and their safe form.

use bytemuck::must_cast;
use wide::{f32x4, i16x8, i32x4};

use super::weights::{MOST, Row};

/// Integer arithmetic wraps. Every form gives the same results, to the bit.
pub(super) trait Vector {
    fn add(a: &Row<i16>, b: &Row<i16>) -> Row<i16>;
    fn sub(a: &Row<i16>, b: &Row<i16>) -> Row<i16>;
    fn mul(a: &Row<i16>, b: &Row<i16>) -> Row<i16>;
    /// What `a` has over `threshold`, shifted right and kept from 0 to [`MOST`].
    fn clip(a: &Row<i16>, threshold: &Row<i16>, shift: i32) -> Row<i16>;
    fn dot(a: [&Row<i16>; 3], b: &[Row<i16>; 3]) -> i32;
    fn add_scaled(sum: &Row<f32>, row: &Row<f32>, factor: f32) -> Row<f32>;
}

/// Cuts two rows into vectors with these numbers, and makes a row of what the expression gives for each pair.
///
/// It has no loop, since a build with debug assertions would not unroll one.
macro_rules! for_each_part {
    ([$vector:ty; $($part:literal)*], $a:ident, $b:ident, $result:expr) => {{
        type Parts = [$vector; [$($part),*].len()];
        let (left, right): (Parts, Parts) = (must_cast($a.0), must_cast($b.0));
        Row(must_cast([$({
            let ($a, $b) = (left[$part], right[$part]);
            $result
        }),*]))
    }};
}
#[cfg(target_arch = "x86_64")]
pub(super) use for_each_part;

pub(super) struct Portable;

impl Vector for Portable {
    #[inline(always)]
    fn add(a: &Row<i16>, b: &Row<i16>) -> Row<i16> {
        for_each_part!([i16x8; 0 1 2 3], a, b, a + b)
    }

    #[inline(always)]
    fn sub(a: &Row<i16>, b: &Row<i16>) -> Row<i16> {
        for_each_part!([i16x8; 0 1 2 3], a, b, a - b)
    }

    #[inline(always)]
    fn mul(a: &Row<i16>, b: &Row<i16>) -> Row<i16> {
        for_each_part!([i16x8; 0 1 2 3], a, b, a * b)
    }

    #[inline(always)]
    fn clip(a: &Row<i16>, b: &Row<i16>, shift: i32) -> Row<i16> {
        let (least, most) = (i16x8::ZERO, i16x8::splat(MOST));
        for_each_part!([i16x8; 0 1 2 3], a, b, (a.saturating_sub(b) >> shift).max(least).min(most))
    }

    #[inline(always)]
    fn dot(a: [&Row<i16>; 3], b: &[Row<i16>; 3]) -> i32 {
        let mut sum = i32x4::ZERO;
        for row in 0..3 {
            let (a, b): ([i16x8; 4], [i16x8; 4]) = (must_cast(a[row].0), must_cast(b[row].0));
            sum += a[0].dot(b[0]) + a[1].dot(b[1]) + a[2].dot(b[2]) + a[3].dot(b[3]);
        }
        sum.reduce_add()
    }

    #[inline(always)]
    fn add_scaled(sum: &Row<f32>, row: &Row<f32>, factor: f32) -> Row<f32> {
        for_each_part!([f32x4; 0 1 2 3 4 5 6 7], sum, row, sum + row * f32x4::splat(factor))
    }
}
