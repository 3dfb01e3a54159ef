//! A map that drops its dead entries when it would otherwise grow.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

pub(in crate::hall) struct ExpiringMap<K, V>(HashMap<K, V>);

impl<K: Eq + Hash, V> ExpiringMap<K, V> {
    /// Makes room for a player and their address. Sweeping only when the map would grow keeps it no
    /// larger than twice the live entries, at a constant cost for each.
    pub(in crate::hall) fn make_room(&mut self, is_live: impl Fn(&V) -> bool) {
        if self.len() + 2 > self.capacity() {
            self.retain(|_, value| is_live(value));
            self.0.reserve(self.0.len() + 2);
        }
    }
}

impl<K, V> Default for ExpiringMap<K, V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K, V> Deref for ExpiringMap<K, V> {
    type Target = HashMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> DerefMut for ExpiringMap<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
