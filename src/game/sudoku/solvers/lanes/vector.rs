//! The few operations that the kernels need, on as many 16-bit lanes as the processor has.

use bytemuck::{cast_slice, must_cast};
use wide::{i16x8, u16x8, u32x4};

use crate::game::{Search, Unsolved};

/// A search that can run on vectors of any width.
pub(super) trait Job: Copy {
    type Answer;

    /// It takes `PARTS` vectors to hold 128 bits for each digit.
    fn run<V: Vector<N>, const N: usize, const PARTS: usize>(
        self,
        search: &mut Search,
    ) -> Result<Self::Answer, Unsolved>;
}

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
    /// Wraps around.
    fn times(self, other: Self) -> Self;
    /// Shifts every lane down by the same number of bits.
    fn halved(self, times: u32) -> Self;
    /// Shifts each lane by its own number of bits, at most 9.
    fn shifted_up(self, bits: Self) -> Self;
    /// Likewise, by at least 1.
    fn shifted_down(self, bits: Self) -> Self;

    // These take the vector as 32-bit words, four for each digit.

    fn words_minus(self, other: Self) -> Self;
    fn words_up(self, bits: u32) -> Self;
    fn words_down(self, bits: u32) -> Self;
    /// Each digit's words in the order 1, 2, 0, 3.
    fn next_band(self) -> Self;
    /// In the order 2, 0, 1, 3.
    fn last_band(self) -> Self;
    /// Swaps each digit with its neighbour at stage 0, and each pair of digits at stage 1.
    fn other_digits(self, stage: u32) -> Self;

    /// The same 128 bits for each digit.
    #[inline(always)]
    fn repeated(bits: u128) -> Self {
        Self::load(&cast_slice(&[bits; 4])[0])
    }

    #[inline(always)]
    fn words(word: u32) -> Self {
        Self::load(&cast_slice(&[word; 16])[0])
    }

    /// The bits of `ones` where this has a one, and those of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        zeros.xor(self.and(ones.xor(zeros)))
    }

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
    operators!(and &, or |, xor ^, plus +, minus -, times *);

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
        must_cast::<u16x8, i16x8>(self.0.simd_eq(u16x8::splat(0))).to_bitmask()
    }

    #[inline(always)]
    fn halved(self, times: u32) -> Self {
        Self(self.0 >> times)
    }

    #[inline(always)]
    fn shifted_up(self, bits: Self) -> Self {
        self.times(power_of_two(bits))
    }

    #[inline(always)]
    fn shifted_down(self, bits: Self) -> Self {
        Self(self.0.mul_keep_high(power_of_two(Self::splat(16).minus(bits)).0))
    }

    #[inline(always)]
    fn words_minus(self, other: Self) -> Self {
        Self(must_cast(self.as_words() - other.as_words()))
    }

    #[inline(always)]
    fn words_up(self, bits: u32) -> Self {
        Self(must_cast(self.as_words() << bits))
    }

    #[inline(always)]
    fn words_down(self, bits: u32) -> Self {
        Self(must_cast(self.as_words() >> bits))
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        let [first, second, third, spare] = self.as_words().to_array();
        Self(must_cast([second, third, first, spare]))
    }

    #[inline(always)]
    fn last_band(self) -> Self {
        self.next_band().next_band()
    }

    /// It holds one digit, so there is no stage.
    #[inline(always)]
    fn other_digits(self, _stage: u32) -> Self {
        self
    }
}

impl Portable {
    #[inline(always)]
    fn as_words(self) -> u32x4 {
        must_cast(self.0)
    }
}

/// For exponents up to 15, where the processor cannot shift each lane by its own amount.
#[inline(always)]
pub(super) fn power_of_two<V: Vector<N>, const N: usize>(exponent: V) -> V {
    let (none, one) = (V::splat(0), V::splat(1));
    let low = exponent.and(one).plus(one).times(exponent.and(V::splat(2)).if_equal(
        none,
        one,
        V::splat(4),
    ));
    let high = exponent.and(V::splat(4)).if_equal(none, one, V::splat(16));
    low.times(high.times(exponent.and(V::splat(8)).if_equal(none, one, V::splat(256))))
}
