//! The operations on rows in AVX2 and AVX-512.
//!
//! The two types are private, and only the functions that enable their instructions name them.
//! Those are called only after run-time feature detection, which each unsafe block relies on.
#![allow(unsafe_code, reason = "a vector kernel")]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::network::Network;
use super::position::Position;
use super::vector::{Vector, for_each_part};
use super::weights::{MOST, Row};
use crate::game::vectors::Vectors;

/// [`Network::run`] with these vectors. `None` if the processor lacks them.
#[inline]
pub(super) fn run(
    vectors: Vectors,
    network: &mut Network<'_>,
    position: &Position,
    moves: &mut [i32],
) -> Option<i32> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn avx2(network: &mut Network<'_>, position: &Position, moves: &mut [i32]) -> i32 {
        network.run::<Avx2>(position, moves)
    }
    #[target_feature(enable = "avx512bw,avx512vl,bmi1,popcnt")]
    fn avx512(network: &mut Network<'_>, position: &Position, moves: &mut [i32]) -> i32 {
        network.run::<Avx512>(position, moves)
    }
    match Some(vectors).filter(|vectors| vectors.is_supported())? {
        // SAFETY: the processor has each feature that `avx512` enables.
        Vectors::Avx512 => Some(unsafe { avx512(network, position, moves) }),
        // SAFETY: the processor has each feature that `avx2` enables.
        Vectors::Avx2 => Some(unsafe { avx2(network, position, moves) }),
        Vectors::Portable => None,
    }
}

macro_rules! lane_by_lane {
    ($parts:tt: $($name:ident $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(a: &Row<i16>, b: &Row<i16>) -> Row<i16> {
            // SAFETY: see the top of this file.
            for_each_part!($parts, a, b, unsafe { $instruction(a, b) })
        }
    )*};
}

struct Avx2;

impl Vector for Avx2 {
    lane_by_lane!([__m256i; 0 1]: add _mm256_add_epi16, sub _mm256_sub_epi16, mul _mm256_mullo_epi16);

    #[inline(always)]
    fn clip(a: &Row<i16>, b: &Row<i16>, shift: i32) -> Row<i16> {
        // SAFETY: see the top of this file.
        for_each_part!([__m256i; 0 1], a, b, unsafe {
            let over = _mm256_sra_epi16(_mm256_subs_epi16(a, b), _mm_cvtsi32_si128(shift));
            _mm256_min_epi16(
                _mm256_max_epi16(over, _mm256_setzero_si256()),
                _mm256_set1_epi16(MOST),
            )
        })
    }

    #[inline(always)]
    fn dot(a: [&Row<i16>; 3], b: &[Row<i16>; 3]) -> i32 {
        // SAFETY: see the top of this file.
        unsafe {
            let mut sum = _mm256_setzero_si256();
            for row in 0..3 {
                let (a, b): ([__m256i; 2], [__m256i; 2]) =
                    (must_cast(a[row].0), must_cast(b[row].0));
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(a[0], b[0]));
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(a[1], b[1]));
            }
            must_cast::<__m256i, wide::i32x8>(sum).reduce_add()
        }
    }

    #[inline(always)]
    fn add_scaled(sum: &Row<f32>, row: &Row<f32>, factor: f32) -> Row<f32> {
        // SAFETY: see the top of this file.
        for_each_part!([__m256; 0 1 2 3], sum, row, unsafe {
            _mm256_add_ps(sum, _mm256_mul_ps(row, _mm256_set1_ps(factor)))
        })
    }
}

struct Avx512;

impl Vector for Avx512 {
    lane_by_lane!([__m512i; 0]: add _mm512_add_epi16, sub _mm512_sub_epi16, mul _mm512_mullo_epi16);

    #[inline(always)]
    fn clip(a: &Row<i16>, b: &Row<i16>, shift: i32) -> Row<i16> {
        // SAFETY: see the top of this file.
        for_each_part!([__m512i; 0], a, b, unsafe {
            let over = _mm512_sra_epi16(_mm512_subs_epi16(a, b), _mm_cvtsi32_si128(shift));
            _mm512_min_epi16(
                _mm512_max_epi16(over, _mm512_setzero_si512()),
                _mm512_set1_epi16(MOST),
            )
        })
    }

    #[inline(always)]
    fn dot(a: [&Row<i16>; 3], b: &[Row<i16>; 3]) -> i32 {
        // SAFETY: see the top of this file.
        unsafe {
            let first = _mm512_madd_epi16(must_cast(a[0].0), must_cast(b[0].0));
            let second = _mm512_madd_epi16(must_cast(a[1].0), must_cast(b[1].0));
            let third = _mm512_madd_epi16(must_cast(a[2].0), must_cast(b[2].0));
            _mm512_reduce_add_epi32(_mm512_add_epi32(_mm512_add_epi32(first, second), third))
        }
    }

    #[inline(always)]
    fn add_scaled(sum: &Row<f32>, row: &Row<f32>, factor: f32) -> Row<f32> {
        // SAFETY: see the top of this file.
        for_each_part!([__m512; 0 1], sum, row, unsafe {
            _mm512_add_ps(sum, _mm512_mul_ps(row, _mm512_set1_ps(factor)))
        })
    }
}
