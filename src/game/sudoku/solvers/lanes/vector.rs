//! The few operations that the kernel needs, on as many 16-bit lanes as the processor has.

use bytemuck::cast;
use wide::{i16x8, u16x8};

/// `N` numbers that are all worked on at once.
pub(super) trait Vector<const N: usize>: Copy {
    fn load(lanes: &[u16; N]) -> Self;
    fn store(self) -> [u16; N];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Wraps around, as [`Self::minus`] does.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    /// `then` in each lane where the two are equal, and `otherwise` in the rest.
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// How many of the low nine bits are set. No other may be.
    fn count(self) -> Self;
    fn times_4096(self) -> Self;
    /// A bit for each lane that is zero.
    fn zeros(self) -> u32;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::load(&[value; N])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.xor(Self::splat(u16::MAX)))
    }
}

/// Eight lanes in safe code, for any processor. Tests hold the others to its answers.
#[derive(Clone, Copy)]
pub(super) struct Portable(u16x8);

macro_rules! operators {
    ($($name:ident $operator:tt),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0 $operator other.0)
        }
    )*};
}

impl Vector<8> for Portable {
    operators!(and &, or |, xor ^, plus +, minus -);

    #[inline(always)]
    fn load(lanes: &[u16; 8]) -> Self {
        Self(u16x8::new(*lanes))
    }

    #[inline(always)]
    fn store(self) -> [u16; 8] {
        self.0.to_array()
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        let is_equal = Self(self.0.simd_eq(other.0));
        then.and(is_equal).or(otherwise.without(is_equal))
    }

    #[inline(always)]
    fn count(self) -> Self {
        let pairs = self.0 - ((self.0 >> 1_u32) & u16x8::splat(0x55));
        let fours = (pairs & u16x8::splat(0x133)) + ((pairs >> 2_u32) & u16x8::splat(0x33));
        Self((fours + (fours >> 4_u32) + (fours >> 8_u32)) & u16x8::splat(15))
    }

    #[inline(always)]
    fn times_4096(self) -> Self {
        Self(self.0 << 12_u32)
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        cast::<u16x8, i16x8>(self.0.simd_eq(u16x8::splat(0))).to_bitmask()
    }
}
