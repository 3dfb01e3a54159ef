//! A small network that scores a guess. `docs/engines.md` tells how its weights are fitted.

use std::sync::LazyLock;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::grid::Pos;

pub(crate) const INPUTS: usize = 48;
pub(crate) const HIDDEN: usize = 32;
/// Guesses differ by a few hundredths, and this keeps the weights near 1.
const SCALE: f32 = 0.03;

const WEIGHTS: &[u8; size_of::<Network>()] = include_bytes!("weights.bin");

pub(super) static FITTED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(WEIGHTS));

type Features = [f32; INPUTS];

#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) pos: Pos,
    pub(crate) safety: f32,
    pub(crate) features: Features,
}

#[derive(Clone)]
pub(crate) struct Network {
    /// For each input, and then for the bias: its weight in each hidden unit. Last, each unit's in the output.
    pub(crate) rows: [[f32; HIDDEN]; INPUTS + 2],
}

impl Network {
    /// From little-endian numbers, row by row.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Self { rows: [[0.0; HIDDEN]; INPUTS + 2] };
        let numbers = cast_slice::<u8, [u8; 4]>(bytes).iter().copied().map(f32::from_le_bytes);
        let weights = cast_slice_mut::<_, f32>(&mut network.rows).iter_mut();
        weights.zip(numbers).for_each(|(weight, number)| *weight = number);
        network
    }

    /// Each hidden unit's value, from -1 to 1.
    pub(crate) fn hidden(&self, features: &Features) -> [f32; HIDDEN] {
        let mut sums = self.rows[INPUTS];
        for (row, input) in self.rows.iter().zip(features) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums.map(|sum| sum / (1.0 + sum * sum).sqrt())
    }

    pub(crate) fn output(&self, hidden: &[f32; HIDDEN]) -> f32 {
        SCALE
            * hidden
                .iter()
                .zip(&self.rows[INPUTS + 1])
                .map(|(unit, weight)| unit * weight)
                .sum::<f32>()
    }

    /// The logarithm of the chance of winning after this guess, but for a term that all guesses share.
    pub(crate) fn score(&self, candidate: &Candidate) -> f32 {
        candidate.safety.ln() + self.output(&self.hidden(&candidate.features))
    }
}
