//! Looking after an account: its name, settings, blocks and deletion.

use std::sync::Arc;

use super::login::Login;
use crate::api::{Error, Setting, Update, is_same_name};
use crate::game::refuse;
use crate::hall::cluster::Signal;
use crate::hall::dismissal::Dismissal;
use crate::hall::{LimitKey, LimitedAction};
use crate::matches::{Action, PlayAction, PlayerId};
use crate::store::{Shelf, StoreError, Target};
use crate::text::text;

const MAX_BLOCKED: usize = 500;

pub(super) async fn rename(login: &mut Login, typed: &str) -> Result<(), Error> {
    login.check_unmuted()?;
    // Or one client could push every guest who has left out of memory, and so out of a ban's reach.
    let (limits, mut address) = (&login.hall.rate_limits, login.limit_keys());
    address.retain(|key| matches!(key, LimitKey::Subnet(_)));
    limits.count(LimitedAction::Chat, address.clone())?;
    let renamed = login.hall.players.rename(&login.me, typed, login.is_stored).await;
    // Nobody has seen a name that was refused.
    login.me.name = renamed.inspect_err(|_| limits.refund(LimitedAction::Chat, address))?;
    Ok(())
}

pub(super) async fn set(login: &mut Login, setting: Setting) -> Result<Update, Error> {
    let settings = login.me.settings.with(setting);
    // Other nodes know a guest's settings only from the store.
    if settings.refuses_strangers {
        login.ensure_stored().await?;
    }
    if login.is_stored {
        let json = serde_json::to_string(&settings).map_err(StoreError::from)?;
        login.store().set_settings(login.me.id, &json).await?;
    }
    login.update(|player| player.settings = settings);
    Ok(Update::Settings(settings))
}

async fn blocked_players(login: &Login) -> Result<Vec<(PlayerId, Arc<str>)>, Error> {
    let names =
        login.hall.players.names(login.me.blocked.iter().copied().collect::<Vec<_>>()).await?;
    let mut blocked: Vec<_> = login.me.blocked.iter().map(|&id| (id, names.of(id))).collect();
    blocked.sort_by(|first, second| first.1.cmp(&second.1));
    Ok(blocked)
}

pub(super) async fn blocked(login: &Login) -> Result<Update, Error> {
    Ok(Update::Blocked {
        names: blocked_players(login).await?.into_iter().map(|(_, name)| name).collect(),
    })
}

/// Returns the player, with their name as it is spelt.
pub(super) async fn set_block(
    login: &mut Login,
    name: &str,
    is_blocked: bool,
) -> Result<(PlayerId, Arc<str>), Error> {
    let (other, name) = login.hall.players.find_listed(name, blocked_players(login).await?).await?;
    if other == login.me.id {
        refuse!(block_self);
    }
    if is_blocked && login.me.blocked.len() >= MAX_BLOCKED {
        refuse!(too_many_blocked, max_blocked = MAX_BLOCKED);
    }
    login.ensure_stored().await?;
    login.store().set_block(login.me.id, other, is_blocked).await?;
    login.update(|player| {
        let blocked = Arc::make_mut(&mut player.blocked);
        _ = if is_blocked { blocked.insert(other) } else { blocked.remove(&other) };
    });
    Ok((other, name))
}

pub(super) fn check_confirmed(login: &Login, typed: &str) -> Result<(), Error> {
    let name = &login.me.name;
    if !is_same_name(typed, name) {
        refuse!(confirm_with_name, name);
    }
    Ok(())
}

/// The account's games against people count as resigned.
pub(super) async fn delete(login: &mut Login) -> Result<(), Error> {
    let me = login.me.id;
    for row in login.store().matches_of(me, Shelf::Open, u32::MAX).await? {
        if row.is_against_people()
            && let Some(live) = login.hall.matches.get_if_readable(row.id()).await?
            && let Err(error @ (Error::Storage(_) | Error::InDoubt)) =
                login.act(&live, &Action::Play(PlayAction::Resign)).await
        {
            return Err(error);
        }
    }

    login.store().erase_player(me).await?;
    login.is_stored = false;
    login.hall.signals.send(Signal::SanctionsChanged).await?;
    login.inbox.evict(text!(account_deleted));
    let farewell = Dismissal::Deleted.into();
    Ok(login.hall.signals.send(Signal::Evict { target: Target::Player(me), farewell }).await?)
}
