//! The vector operations in AVX2 and AVX-512.
//!
//! The two types are private, and only the functions that enable their instructions name them.
//! Those are called only after run-time feature detection, which each unsafe block relies on.
#![allow(unsafe_code, reason = "a vector kernel")]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::vector::{Job, Vector, power_of_two};
use crate::game::vectors::Vectors;
use crate::game::{Search, Unsolved};

const BITS_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// `None` on a processor without AVX2.
pub(super) fn with_avx2<J: Job>(
    job: J,
    search: &mut Search,
) -> Option<Result<J::Answer, Unsolved>> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn solve<J: Job>(job: J, search: &mut Search) -> Result<J::Answer, Unsolved> {
        job.run::<Avx2, 16, 5>(search)
    }
    // SAFETY: the processor has each feature that `solve` enables.
    Vectors::Avx2.is_supported().then(|| unsafe { solve(job, search) })
}

/// `None` on a processor without AVX-512.
pub(super) fn with_avx512<J: Job>(
    job: J,
    search: &mut Search,
) -> Option<Result<J::Answer, Unsolved>> {
    #[target_feature(enable = "avx512bw,avx512vl,bmi1,popcnt")]
    fn solve<J: Job>(job: J, search: &mut Search) -> Result<J::Answer, Unsolved> {
        job.run::<Avx512, 32, 3>(search)
    }
    // SAFETY: the processor has each feature that `solve` enables.
    Vectors::Avx512.is_supported().then(|| unsafe { solve(job, search) })
}

macro_rules! shared_operations {
    ($lanes:literal: $($name:ident $instruction:ident),*; $($shift:ident $by:ident),*; $shuffle:ident) => {
        #[inline(always)]
        fn load(lanes: &[u16; $lanes]) -> Self {
            Self(must_cast(*lanes))
        }

        #[inline(always)]
        fn store(self) -> [u16; $lanes] {
            must_cast(self.0)
        }

        $(#[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: a value of this type exists only where the processor has its instructions.
            Self(unsafe { $instruction(self.0, other.0) })
        })*

        $(#[inline(always)]
        fn $shift(self, bits: u32) -> Self {
            // SAFETY: a value of this type exists only where the processor has its instructions.
            Self(unsafe { $by(self.0, _mm_cvtsi32_si128(bits as i32)) })
        })*

        #[inline(always)]
        fn next_band(self) -> Self {
            // SAFETY: a value of this type exists only where the processor has its instructions.
            Self(unsafe { $shuffle::<0b11_00_10_01>(self.0) })
        }

        #[inline(always)]
        fn last_band(self) -> Self {
            // SAFETY: a value of this type exists only where the processor has its instructions.
            Self(unsafe { $shuffle::<0b11_01_00_10>(self.0) })
        }
    };
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector<16> for Avx2 {
    shared_operations!(16: and _mm256_and_si256, or _mm256_or_si256, xor _mm256_xor_si256,
        plus _mm256_add_epi16, minus _mm256_sub_epi16, least _mm256_min_epu16,
        times _mm256_mullo_epi16, words_minus _mm256_sub_epi32;
        halved _mm256_srl_epi16, words_up _mm256_sll_epi32, words_down _mm256_srl_epi32;
        _mm256_shuffle_epi32);

    #[inline(always)]
    fn shifted_up(self, bits: Self) -> Self {
        self.times(power_of_two(bits))
    }

    #[inline(always)]
    fn shifted_down(self, bits: Self) -> Self {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        Self(unsafe { _mm256_mulhi_epu16(self.0, power_of_two(Self::splat(16).minus(bits)).0) })
    }

    #[inline(always)]
    fn other_digits(self, _stage: u32) -> Self {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        Self(unsafe { _mm256_permute2x128_si256::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        Self(unsafe {
            _mm256_blendv_epi8(otherwise.0, then.0, _mm256_cmpeq_epi16(self.0, other.0))
        })
    }

    #[inline(always)]
    fn count(self) -> Self {
        let table = must_cast([BITS_IN_NIBBLE; 2]);
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        Self(unsafe {
            let low = _mm256_shuffle_epi8(table, self.and(Self::splat(0x10f)).0);
            let high = _mm256_shuffle_epi8(
                table,
                Self(_mm256_srli_epi16::<4>(self.0)).and(Self::splat(15)).0,
            );
            _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
        })
    }

    #[inline(always)]
    fn times_4096(self) -> Self {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        Self(unsafe { _mm256_slli_epi16::<12>(self.0) })
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: an `Avx2` exists only where the processor has AVX2.
        unsafe {
            let is_zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let bytes = _mm_packs_epi16(
                _mm256_castsi256_si128(is_zero),
                _mm256_extracti128_si256::<1>(is_zero),
            );
            _mm_movemask_epi8(bytes) as u32
        }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector<32> for Avx512 {
    shared_operations!(32: and _mm512_and_si512, or _mm512_or_si512, xor _mm512_xor_si512,
        plus _mm512_add_epi16, minus _mm512_sub_epi16, least _mm512_min_epu16,
        times _mm512_mullo_epi16, words_minus _mm512_sub_epi32,
        shifted_up _mm512_sllv_epi16, shifted_down _mm512_srlv_epi16;
        halved _mm512_srl_epi16, words_up _mm512_sll_epi32, words_down _mm512_srl_epi32;
        _mm512_shuffle_epi32);

    #[inline(always)]
    fn other_digits(self, stage: u32) -> Self {
        // SAFETY: an `Avx512` exists only where the processor has AVX-512BW.
        Self(unsafe {
            match stage {
                0 => _mm512_shuffle_i32x4::<0b10_11_00_01>(self.0, self.0),
                _ => _mm512_shuffle_i32x4::<0b01_00_11_10>(self.0, self.0),
            }
        })
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        // SAFETY: an `Avx512` exists only where the processor has AVX-512BW.
        Self(unsafe {
            _mm512_mask_blend_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0), otherwise.0, then.0)
        })
    }

    #[inline(always)]
    fn count(self) -> Self {
        let table = must_cast([BITS_IN_NIBBLE; 4]);
        // SAFETY: an `Avx512` exists only where the processor has AVX-512BW.
        Self(unsafe {
            let low = _mm512_shuffle_epi8(table, self.and(Self::splat(0x10f)).0);
            let high = _mm512_shuffle_epi8(
                table,
                Self(_mm512_srli_epi16::<4>(self.0)).and(Self::splat(15)).0,
            );
            _mm512_maddubs_epi16(_mm512_add_epi8(low, high), _mm512_set1_epi8(1))
        })
    }

    #[inline(always)]
    fn times_4096(self) -> Self {
        // SAFETY: an `Avx512` exists only where the processor has AVX-512BW.
        Self(unsafe { _mm512_slli_epi16::<12>(self.0) })
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: an `Avx512` exists only where the processor has AVX-512BW.
        unsafe { _mm512_testn_epi16_mask(self.0, self.0) }
    }
}
