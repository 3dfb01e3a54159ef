//! Giving players their names: new accounts, guests and renames.

use std::sync::Arc;

use super::{Players, new_id};
use crate::api::{Error, GUEST_MARK, KeyAdvice, Player};
use crate::game::refuse;
use crate::hall::cluster::Signal;
use crate::hall::services::Services;
use crate::hall::{ConnectionInfo, LimitedAction, names};
use crate::matches::PlayerId;
use crate::store::{PlayerRow, StoreError};

impl Players {
    /// Names to try in turn for a newcomer. A wish that an operator has taken away counts as none.
    pub(in crate::hall) fn suggestions(&self, wish: &str) -> impl Iterator<Item = String> + use<> {
        let (sanctions, wish) =
            (self.sanctions.clone(), if self.sanctions.is_held(wish) { "" } else { wish });
        names::suggestions(wish).filter(move |name| !sanctions.is_held(name))
    }

    /// The account of a key. A new key gets a new one, and advice with it.
    pub(in crate::hall) async fn account_for(
        &self,
        key: &str,
        info: &ConnectionInfo,
    ) -> Result<(PlayerId, Option<KeyAdvice>), Error> {
        let Services { store, clock, rate_limits, .. } = &*self.services;
        for (tried, name) in self.suggestions(&info.user).enumerate() {
            if let Some(id) = store.player_with_key(key).await? {
                return Ok((id, None));
            }
            if tried == 0 && !info.is_operator {
                self.cluster
                    .count(LimitedAction::NewAccount, &rate_limits.keys(new_id(), info.address))
                    .await?;
            }
            let skeleton = names::skeleton(&name);
            // A read is far cheaper than a write that conflicts, and common names often would.
            if store.player_like(&skeleton).await?.is_some() {
                continue;
            }
            let (settings, created) = ("{}".into(), clock.now());
            let row = PlayerRow { id: new_id(), name, likeness: Some(skeleton), settings, created };
            let advice = if tried == 0 { KeyAdvice::NewAccount } else { KeyAdvice::NameTaken };
            match store.add_account(&row, key).await {
                Err(StoreError::Conflict) => {}
                added => return Ok(added.map(|()| (row.id, Some(advice)))?),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// A name like this one that no account has, with its likeness.
    pub(in crate::hall) async fn free_name(
        &self,
        wish: &str,
    ) -> Result<(String, String), StoreError> {
        for name in self.suggestions(wish) {
            let skeleton = names::skeleton(&name);
            if self.services.store.player_like(&skeleton).await?.is_none() {
                return Ok((name, skeleton));
            }
        }
        Err(StoreError::Conflict)
    }

    /// Returns the new name as it is spelt.
    pub(in crate::hall) async fn rename(
        &self,
        player: &Player,
        typed: &str,
        is_stored: bool,
    ) -> Result<Arc<str>, Error> {
        let is_guest = player.is_guest();
        let bare =
            names::check(if is_guest { typed.trim_start_matches(GUEST_MARK) } else { typed })?;
        let name: Arc<str> =
            if is_guest { format!("{GUEST_MARK}{bare}").into() } else { bare.into() };
        let taken = || refuse!(name_taken, name);
        if self.sanctions.is_held(&name) {
            refuse!(name_held, name);
        }
        if is_guest && !self.claim_guest_name(player, &name).await {
            return taken();
        }
        if is_stored {
            let skeleton = (!is_guest).then(|| names::skeleton(&name));
            match self.services.store.rename(player.id, &name, skeleton.as_deref()).await {
                Err(StoreError::Conflict) => return taken(),
                renamed => renamed?,
            }
        }
        tracing::info!(player = &*player.name, name = &*name, "renamed");
        let address = self.presence.lock().address(player.id);
        self.note_departure(player, address);
        self.presence.lock().rename_elsewhere(player.id, &name);
        self.show_rename(player.id, &name);
        self.cluster.publish_signal(Signal::Renamed { player: player.id, name: name.clone() });
        self.cluster.published().await;
        Ok(name)
    }

    /// Guests reserve no name in the store. Each node publishes its claim before it reads the others',
    /// so of two that claim one name together, at least one gives way.
    pub(in crate::hall) async fn claim_guest_name(&self, guest: &Player, name: &Arc<str>) -> bool {
        {
            let mut presence = self.presence.lock();
            if !presence.is_free_for(name, guest.id) {
                return false;
            }
            if guest.name != *name {
                presence.update(guest.id, |player| player.name = name.clone());
            }
        }
        self.announce(guest.id);
        self.cluster.published().await;
        self.cluster.received().await;
        let is_held = self.presence.lock().is_free_for(name, guest.id);
        if !is_held {
            self.update_here(guest.id, |player| player.name = guest.name.clone());
        }
        is_held
    }

    pub(in crate::hall) fn show_rename(&self, id: PlayerId, name: &Arc<str>) {
        self.update_here(id, |player| player.name = name.clone());
        self.lobby.mark_lists_stale();
    }
}
