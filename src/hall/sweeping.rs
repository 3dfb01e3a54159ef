//! Maps whose entries lapse by themselves.

use std::collections::HashMap;
use std::hash::Hash;

/// Makes room for a player and their address. Sweeping only when the map would grow keeps it no
/// larger than twice the entries in use, at a constant cost for each.
pub(super) fn make_room<K: Eq + Hash, V>(map: &mut HashMap<K, V>, is_in_use: impl Fn(&V) -> bool) {
    if map.len() + 2 > map.capacity() {
        map.retain(|_, value| is_in_use(value));
        map.reserve(map.len() + 2);
    }
}
