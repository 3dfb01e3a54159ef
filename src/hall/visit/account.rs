//! Looking after an account: its name, settings, keys and end.

use std::sync::Arc;
use std::time::Duration;

use super::Client;
use crate::game::refuse;
use crate::hall::cluster::Signal;
use crate::hall::codes::{Code, Purpose};
use crate::hall::names;
use crate::hall::{Error, Player};
use crate::matches::{Action, PlayAction, PlayerId, Time};
use crate::store::{CodeKind, SanctionKind, Stage, StoreError, Target};
use crate::text::quoted;

const LINK_LIFE: Duration = Duration::from_secs(10 * 60);

/// What became of the account that a key had before it was linked to another.
pub(crate) struct Linked {
    /// If that account had games and now has no key: its name, and a recovery code for it.
    left_behind: Option<(Arc<str>, String)>,
    name: Arc<str>,
}

impl Linked {
    pub(crate) fn sentence(&self) -> String {
        let rest = self.left_behind.as_ref().map(|(name, code)| {
            format!(" Its old account, {name}, keeps its games; the recovery code {code} opens it from any key.")
        });
        format!("This key now signs in as {}.{}", self.name, rest.unwrap_or_default())
    }
}

impl Client {
    pub(super) fn change_me(&mut self, change: impl Fn(&mut Player)) {
        change(&mut self.me);
        self.arcade.players.update(self.me.id, change);
    }

    pub(crate) async fn rename(&mut self, typed: &str) -> Result<(), Error> {
        self.check_unmuted()?;
        self.me.name = self.arcade.players.rename(&self.me, typed, self.is_stored).await?;
        Ok(())
    }

    pub(crate) async fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let settings = self.me.settings.with(name, value)?;
        if self.is_stored {
            self.arcade
                .services
                .store
                .set_settings(
                    self.me.id,
                    &serde_json::to_string(&settings).map_err(StoreError::from)?,
                )
                .await?;
        }
        self.change_me(|player| player.settings = settings);
        Ok(())
    }

    fn own_key(&self) -> Result<String, Error> {
        match &self.arrival.key {
            Some(key) if !self.me.is_guest() => Ok(key.clone()),
            _ => refuse!("That takes an account. Connect with an SSH key, and you have one."),
        }
    }

    /// A code that lets one more key into this account, once, within ten minutes.
    pub(crate) async fn link_code(&self) -> Result<String, Error> {
        self.own_key()?;
        let code = Code::draw(Purpose::Link);
        self.arcade
            .services
            .store
            .set_code(self.me.id, CodeKind::Link, &code.hash(), Some(self.now() + LINK_LIFE))
            .await?;
        Ok(code.text)
    }

    /// A code that lets a key in at any later time, once. It replaces the last one.
    pub(crate) async fn recovery_code(&self) -> Result<String, Error> {
        self.own_key()?;
        self.recovery_code_for(self.me.id).await
    }

    async fn recovery_code_for(&self, player: PlayerId) -> Result<String, Error> {
        let code = Code::draw(Purpose::Recovery);
        self.arcade.services.store.set_code(player, CodeKind::Recovery, &code.hash(), None).await?;
        Ok(code.text)
    }

    /// Moves this connection's key to the account that a link or recovery code belongs to.
    pub(crate) async fn link(&mut self, typed: &str) -> Result<Linked, Error> {
        self.check_unmuted()?;
        let (key, old) = (self.own_key()?, self.me.clone());
        let (code, kind) = match Code::parse(typed) {
            Some(code) if code.purpose == Purpose::Link => (code, CodeKind::Link),
            Some(code) if code.purpose == Purpose::Recovery => (code, CodeKind::Recovery),
            _ => refuse!("{} is neither a link code nor a recovery code.", quoted(typed)),
        };
        let (owner, store) =
            (self.owner_of(kind, &code).await?, self.arcade.services.store.clone());
        if owner == old.id {
            refuse!("This key already signs in as {}. Give the code from the other key.", old.name);
        }
        self.arcade.check_unsanctioned(SanctionKind::Ban, Some(owner), &self.arrival)?;
        let is_last_key = store.keys_of(old.id).await?.len() == 1;
        let mut has_games = false;
        for stage in [Stage::Parked, Stage::Over] {
            has_games |= !store.matches_of(old.id, stage, 0, 1).await?.is_empty();
        }
        // The way back is made first, so that no failure can strand the old account.
        let left_behind = match is_last_key && has_games {
            true => Some((old.name.clone(), self.recovery_code_for(old.id).await?)),
            false => None,
        };
        match store.move_key(&key, owner, &code.hash(), self.now()).await {
            Err(StoreError::Conflict) => refuse!("That code has just been used."),
            moved => moved?,
        }
        self.switch_to(owner, None).await?;
        let reason = "This key now belongs to another account. Connect again.".into();
        self.arcade.signals.send(Signal::EvictKey { player: old.id, key, reason }).await?;
        if is_last_key && !has_games {
            store.erase_player(old.id, names::DELETED).await?;
        }
        Ok(Linked { left_behind, name: self.me.name.clone() })
    }

    /// Acts on any code, by its kind. Returns what a link or recovery code did.
    pub(crate) async fn redeem(&mut self, typed: &str) -> Result<Option<Linked>, Error> {
        match Code::parse(typed).map(|code| code.purpose) {
            Some(Purpose::Invitation) => self.join(typed).await.map(|()| None),
            Some(Purpose::Guest) => self.resume(typed).await.map(|()| None),
            Some(Purpose::Link | Purpose::Recovery) => self.link(typed).await.map(Some),
            None if crate::matches::MatchId::parse(typed).is_some() => {
                self.watch(typed).await.map(|()| None)
            }
            None => refuse!("{} is not a code. Check it for a missing character.", quoted(typed)),
        }
    }

    /// Each key's fingerprint, when it was added, and whether it is this connection's.
    pub(crate) async fn keys(&self) -> Result<Vec<(String, Time, bool)>, Error> {
        let own = self.own_key()?;
        let keys = self.arcade.services.store.keys_of(self.me.id).await?;
        Ok(keys.into_iter().map(|(key, added)| (key.clone(), added, key == own)).collect())
    }

    /// Removes a key, by its fingerprint or its number in the list.
    pub(crate) async fn unlink(&self, which: &str) -> Result<(), Error> {
        let keys = self.keys().await?;
        let numbered =
            which.parse::<usize>().ok().and_then(|number| keys.get(number.checked_sub(1)?));
        let Some((key, _, is_own)) = numbered.or(keys.iter().find(|(key, ..)| key == which)) else {
            refuse!("You have no key {}. Give its number in the list of keys.", quoted(which));
        };
        if *is_own {
            refuse!(
                "That is the key you are using. Remove it from another, or delete the account."
            );
        }
        self.arcade.services.store.remove_key(self.me.id, key).await?;
        let reason = "This key was removed from the account.".into();
        Ok(self
            .arcade
            .signals
            .send(Signal::EvictKey { player: self.me.id, key: key.clone(), reason })
            .await?)
    }

    /// Deletes the account, if `name` is its name. Its games against people count as resigned.
    pub(crate) async fn delete_account(&mut self, name: &str) -> Result<(), Error> {
        if name.to_lowercase() != self.me.name.to_lowercase() {
            refuse!(
                "This cannot be undone. To delete your account, confirm with its name, {}.",
                self.me.name
            );
        }
        _ = self.cancel().await;
        let unfinished =
            self.arcade.services.store.matches_of(self.me.id, Stage::Parked, 0, u32::MAX).await?;
        for listing in unfinished.iter().filter(|listing| listing.mode.terms().is_some()) {
            let table = self.arcade.matches.get(listing.id).await?;
            if let Err(error @ (Error::Store(_) | Error::InDoubt)) =
                self.act_on(&table, &Action::Play(PlayAction::Resign)).await
            {
                return Err(error);
            }
        }
        self.arcade.services.store.erase_player(self.me.id, names::DELETED).await?;
        self.is_stored = false;
        let reason: Arc<str> = "Your account has been deleted.".into();
        self.inbox.evict(reason.clone());
        Ok(self
            .arcade
            .signals
            .send(Signal::Evict { target: Target::Player(self.me.id), reason })
            .await?)
    }
}
