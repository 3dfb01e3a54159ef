//! Runs the network with the chosen vectors.

use super::network::Network;
use super::position::Position;
use super::vector::Portable;
use crate::game::vectors::Vectors;

/// [`Network::run`], in portable code if the processor lacks these vectors.
pub(super) fn run(
    vectors: Vectors,
    network: &mut Network<'_>,
    position: &Position,
    moves: &mut [i32],
) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(score) = super::x86::run(vectors, network, position, moves) {
        return score;
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = vectors;
    portable(network, position, moves)
}

#[inline(never)]
fn portable(network: &mut Network<'_>, position: &Position, moves: &mut [i32]) -> i32 {
    network.run::<Portable>(position, moves)
}
