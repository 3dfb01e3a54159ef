//! Arriving and leaving: turning a key, a guest's code or nothing at all into a player.

use std::sync::Arc;

use super::Client;
use crate::game::{Refusal, refuse};
use crate::hall::ConnectionInfo;
use crate::hall::codes::{Code, Purpose};
use crate::hall::names::{self, GUEST_MARK};
use crate::hall::presence::{Connection, Presence};
use crate::hall::{Error, Hall, LimitedAction, Player};
use crate::matches::{Action, PlayerId};
use crate::store::{CodeKind, PlayerRow, SanctionKind, Stage, StoreError};

impl Hall {
    /// Lets a connection in. Unless `is_listed`, others do not see it as online.
    pub(crate) async fn admit(
        self: &Arc<Self>,
        arrival: ConnectionInfo,
        is_listed: bool,
    ) -> Result<Client, Error> {
        if self.is_private && !arrival.is_allowed {
            refuse!("This hall is private. To get in, send its operator your public SSH key.");
        }
        self.check_unsanctioned(SanctionKind::Ban, None, &arrival)?;
        let (me, guest_code) = match &arrival.key {
            Some(key) => {
                let id = self.players.account_for(key, &arrival).await?;
                self.check_unsanctioned(SanctionKind::Ban, Some(id), &arrival)?;
                (self.players.get(id).await?, None)
            }
            None => {
                let name = format!(
                    "{GUEST_MARK}{}",
                    names::suggestions(&arrival.user).next().unwrap_or_default()
                );
                let guest = Player::guest(crate::hall::players::new_id(), name.into());
                (guest, Some(Code::draw(Purpose::Guest)))
            }
        };
        let mut visit = Client {
            arcade: self.clone(),
            arrival,
            inbox: Arc::default(),
            me,
            is_stored: guest_code.is_none(),
            guest_code,
            is_bot: false,
            is_listed,
            open: None,
            offers: Vec::new(),
            joined: None,
            unfinished: None,
            is_watching_lobby: false,
            is_storage_away: false,
            heard_in_lobby: self.lobby.latest_chat(),
        };
        visit.enter().await?;
        // A ban, or the removal of this key, found nobody to evict if it came before the entry above.
        self.check_unsanctioned(SanctionKind::Ban, Some(visit.me.id), &visit.arrival)?;
        if let Some(key) = &visit.arrival.key
            && self.services.store.player_with_key(key).await? != Some(visit.me.id)
        {
            refuse!("This key has just left its account. Connect again.");
        }
        Ok(visit)
    }
}

impl Client {
    /// Comes onto the lists of every node. A guest whose name is taken gets one like it.
    async fn show_up(&mut self) -> Result<(), Error> {
        let wish = self.me.name.clone();
        let alike = names::suggestions(wish.trim_start_matches(GUEST_MARK));
        let mut names =
            std::iter::once(wish).chain(alike.map(|name| format!("{GUEST_MARK}{name}").into()));
        let mut next_free = |presence: &Presence, me: &Player| {
            let free = names.find(|name| !me.is_guest() || presence.is_free_for(name, me.id));
            free.ok_or_else(|| Refusal::new("The hall is full."))
        };
        {
            let mut presence = self.arcade.presence.lock();
            self.me.name = next_free(&presence, &self.me)?;
            let connection = Connection {
                inbox: self.inbox.clone(),
                key: self.arrival.key.clone().filter(|_| !self.me.is_guest()),
                address: self.arrival.address,
                is_operator: self.arrival.is_operator,
                is_bot: self.is_bot,
                activity: None,
            };
            presence.enter(&self.me, connection);
        }
        if !self.me.is_guest() {
            self.arcade.players.announce(self.me.id);
            self.arcade.cluster.published().await;
            return Ok(());
        }
        let mut name = self.me.name.clone();
        while !self.arcade.players.hold_guest_name(&self.me, &name).await {
            name = next_free(&self.arcade.presence.lock(), &self.me)?;
        }
        self.me.name = name;
        Ok(())
    }

    /// Shows up as `self.me`, and finds the offers that involve them.
    async fn enter(&mut self) -> Result<(), Error> {
        let wish = self.me.name.clone();
        if self.is_listed {
            self.show_up().await?;
        }
        if self.arcade.storage.is_down() {
            self.inbox.wake();
        }
        if !self.is_stored {
            return Ok(());
        }
        if self.me.name != wish {
            self.arcade.services.store.rename(self.me.id, &self.me.name, None).await?;
        }
        for listing in self
            .arcade
            .services
            .store
            .matches_of(
                self.me.id,
                Stage::Offered,
                0,
                self.arcade.limits.open_challenges.0.saturating_mul(2),
            )
            .await?
        {
            let table = self.arcade.matches.get(listing.id).await?;
            self.inbox.post_match(&table.state());
            if self.is_listed {
                self.arcade.matches.take_over(&table, self.me.id).await?;
            }
        }
        Ok(())
    }

    /// Stops being `self.me`. With their last connection, their challenges and seeks go too.
    pub(super) fn depart(&mut self) {
        self.close();
        self.unfinished = None;
        let offers = std::mem::take(&mut self.offers);
        if !self.is_listed {
            return;
        }
        self.arcade.presence.lock().leave(self.me.id, &self.inbox);
        self.arcade.players.announce(self.me.id);
        let was_last = !self.arcade.presence.lock().is_online(self.me.id);
        for offer in
            offers.iter().filter(|offer| was_last && offer.present_players().contains(&self.me.id))
        {
            let (arcade, actor, id) = (self.arcade.clone(), self.actor(), offer.id);
            self.arcade.services.tasks.spawn(async move {
                // An offer that has been taken up meanwhile stands, and one that cannot be reached expires.
                let table = arcade.matches.get(id).await?;
                arcade
                    .matches
                    .commit(&table, &|game, now| game.decide(actor, &Action::Withdraw, now))
                    .await
            });
        }
    }

    pub(super) async fn switch_to(
        &mut self,
        id: PlayerId,
        guest_code: Option<Code>,
    ) -> Result<(), Error> {
        if id != self.me.id {
            self.arcade.check_unsanctioned(SanctionKind::Ban, Some(id), &self.arrival)?;
            let player = self.arcade.players.get(id).await?;
            self.depart();
            (self.me, self.guest_code, self.is_stored) = (player, guest_code, true);
            self.inbox.post(|pending| pending.account = true);
            self.enter().await?;
        }
        Ok(())
    }

    pub(super) async fn ensure_stored(&mut self) -> Result<(), Error> {
        if let Some(code) = self.guest_code.as_ref().filter(|_| !self.is_stored) {
            self.arcade.rate_limits.count(LimitedAction::NewGame, self.doers())?;
            let settings = serde_json::to_string(&self.me.settings).map_err(StoreError::from)?;
            let row = PlayerRow {
                id: self.me.id,
                name: self.me.name.to_string(),
                likeness: None,
                settings,
                created: self.now(),
            };
            self.arcade.services.store.add_guest(&row, &code.hash()).await?;
            self.is_stored = true;
        }
        Ok(())
    }

    /// Looks a code up, unless too many wrong ones have come from this player or address.
    pub(super) async fn try_code<T>(
        &self,
        look_up: impl Future<Output = Result<Option<T>, StoreError>>,
    ) -> Result<T, Error> {
        // Counted beforehand, so that guesses made side by side all count.
        self.arcade.rate_limits.count(LimitedAction::WrongCode, self.doers())?;
        let Some(found) = look_up.await.transpose() else {
            refuse!("That code is unknown, used or expired.")
        };
        self.arcade.rate_limits.refund(LimitedAction::WrongCode, self.doers());
        Ok(found?)
    }

    pub(super) async fn owner_of(&self, kind: CodeKind, code: &Code) -> Result<PlayerId, Error> {
        self.try_code(self.arcade.services.store.player_with_code(kind, &code.hash(), self.now()))
            .await
    }
}
