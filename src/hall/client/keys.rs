//! An account's keys, and the codes by which a key moves to another account.

use std::sync::Arc;
use std::time::Duration;

use super::login::Login;
use crate::api::{Code, CodePurpose, Error, Key, Notice, SanctionKind, Update};
use crate::game::refuse;
use crate::hall::cluster::Signal;
use crate::hall::dismissal::Dismissal;
use crate::matches::PlayerId;
use crate::store::{CodeKind, Shelf, StoreError, Target};
use crate::text::quoted;

const LINK_CODE_LIFE: Duration = Duration::from_secs(10 * 60);

fn own_key(login: &Login) -> Result<&str, Error> {
    match &login.info.key {
        Some(key) if !login.me.is_guest() => Ok(key),
        _ => refuse!(needs_account),
    }
}

async fn new_code(login: &Login, purpose: CodePurpose) -> Result<Code, Error> {
    own_key(login)?;
    let expires = (purpose == CodePurpose::Link).then(|| login.now() + LINK_CODE_LIFE);
    let code = Code::random(purpose);
    login.store().set_code(login.me.id, stored_kind(&code), &code.hash(), expires).await?;
    Ok(code)
}

pub(super) fn stored_kind(code: &Code) -> CodeKind {
    match code.purpose() {
        CodePurpose::Link => CodeKind::Link,
        CodePurpose::Guest => CodeKind::Guest,
        CodePurpose::Recovery | CodePurpose::Invitation => CodeKind::Recovery,
    }
}

pub(super) async fn issue_code(login: &Login, purpose: CodePurpose) -> Result<Update, Error> {
    Ok(Update::Code { purpose, code: new_code(login, purpose).await? })
}

/// A key that now belongs to `owner`, whom the connection has yet to become.
pub(super) struct MovedKey {
    pub(super) owner: PlayerId,
    key: String,
    old_owner: PlayerId,
    is_old_account_empty: bool,
    old_account: Option<(Arc<str>, Code)>,
    /// The name of an empty account that a guest takes the place of.
    freed_name: Option<Arc<str>>,
}

pub(super) async fn move_key(login: &Login, code: &Code) -> Result<MovedKey, Error> {
    login.check_unmuted()?;
    let (key, old, store) = (own_key(login)?, &login.me, login.store());
    let owner = login.owner_of(stored_kind(code), code).await?;
    if owner == old.id {
        refuse!(key_already_linked, name = old.name);
    }
    login.check_sanction(SanctionKind::Ban, Some(owner))?;
    let is_last_key = store.keys_of(old.id).await?.len() == 1;
    let (learners, keeps_guest) =
        (store.learners(old.id).await?, code.purpose() == CodePurpose::Guest);
    let mut has_history = !keeps_guest && learners.iter().any(|row| !row.learner.is_untouched());
    has_history |= !login.hall.gatherings.of_player(old.id).is_empty()
        || !store.followed_by(old.id).await?.is_empty()
        || !store.messages_to(old.id).await?.is_empty();
    for shelf in [Shelf::Offered, Shelf::Open, Shelf::Over] {
        has_history |= !store.matches_of(old.id, shelf, 1).await?.is_empty();
    }
    let old_account = (is_last_key && has_history)
        .then(|| (old.name.clone(), Code::random(CodePurpose::Recovery)));
    let recovery = old_account.as_ref().map(|(_, code)| code.hash());
    let name =
        if keeps_guest { Some(login.hall.players.free_name(&old.name).await?) } else { None };
    let named = name.as_ref().map(|(name, skeleton)| (&**name, &**skeleton));
    match store
        .move_key(
            key,
            owner,
            &code.hash(),
            named,
            recovery.as_deref().map(|hash| (old.id, hash)),
            login.now(),
        )
        .await
    {
        Err(StoreError::Conflict) => refuse!(code_just_used),
        moved => moved?,
    }
    if let Some((name, _)) = &name {
        // The guest's code has been spent, and opens this account no more.
        let farewell = Dismissal::GuestKept.into();
        login.hall.signals.send(Signal::Evict { target: Target::Player(owner), farewell }).await?;
        tracing::info!(player = &*old.name, name, "kept a guest as an account");
        login.hall.players.show_rename(owner, &name.as_str().into());
    }
    let is_old_account_empty = is_last_key && !has_history;
    for studied in learners.into_iter().filter(|_| keeps_guest && is_old_account_empty) {
        let mut row = store.learner(owner, &studied.game).await?;
        row.learner = row.learner.merged(studied.learner);
        store.set_learner(&row, login.now()).await?;
    }
    let freed_name = name.filter(|_| is_old_account_empty).map(|_| old.name.clone());
    Ok(MovedKey {
        owner,
        key: key.into(),
        old_owner: old.id,
        is_old_account_empty,
        old_account,
        freed_name,
    })
}

impl MovedKey {
    /// Ends the key's other connections, and deletes an old account that has nothing left.
    pub(super) async fn finish(self, login: &mut Login) -> Result<Update, Error> {
        let farewell = Dismissal::KeyMoved.into();
        login
            .hall
            .signals
            .send(Signal::EvictKey { player: self.old_owner, key: self.key, farewell })
            .await?;
        if self.is_old_account_empty {
            login.store().erase_player(self.old_owner).await?;
        }
        if let Some(name) = &self.freed_name {
            // Somebody may have been quicker, and then the name that was made up stays.
            if let Ok(name) = login.hall.players.rename(&login.me, name, login.is_stored).await {
                login.me.name = name;
            }
        }
        Ok(Update::Notice {
            message: Notice::Linked { name: login.me.name.clone(), old_account: self.old_account },
        })
    }
}

pub(super) async fn list(login: &Login) -> Result<Vec<Key>, Error> {
    let own = own_key(login)?;
    let keys = login.store().keys_of(login.me.id).await?.into_iter();
    Ok(keys
        .map(|(key, added)| Key { is_in_use: key == own, fingerprint: key, added: added.day() })
        .collect())
}

/// `which` is a fingerprint, or a number in the list of keys.
pub(super) async fn unlink(login: &Login, which: &str) -> Result<(), Error> {
    let keys = list(login).await?;
    let numbered = which.parse::<usize>().ok().and_then(|number| keys.get(number.checked_sub(1)?));
    let Some(key) = numbered.or(keys.iter().find(|key| key.fingerprint == which)) else {
        refuse!(unknown_key, typed = quoted(which));
    };
    if key.is_in_use {
        refuse!(key_in_use);
    }
    let (player, key) = (login.me.id, key.fingerprint.clone());
    login.store().remove_key(player, &key).await?;
    login.hall.signals.send(Signal::SanctionsChanged).await?;
    let farewell = Dismissal::KeyRemoved.into();
    Ok(login.hall.signals.send(Signal::EvictKey { player, key, farewell }).await?)
}
