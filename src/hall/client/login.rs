//! Who a connection is: turning a key, a guest's code or nothing at all into a player online.

use std::sync::Arc;

use crate::api::{Activity, Code, CodePurpose, Error, GUEST_MARK, KeyAdvice, Player, SanctionKind};
use crate::game::{Refusal, refusal, refuse};
use crate::hall::inbox::Inbox;
use crate::hall::matches::{LiveMatch, with_rating};
use crate::hall::presence::{Connection, Presence};
use crate::hall::{ConnectionInfo, Hall, LimitKey, LimitedAction, names, players};
use crate::matches::{Action, Actor, Entrant, Match, Outcome, PlayerId, Time};
use crate::store::{CodeKind, PlayerRow, Shelf, Store, StoreError};
use crate::text::text;

pub(super) struct Login {
    pub(super) hall: Arc<Hall>,
    pub(super) info: ConnectionInfo,
    pub(super) inbox: Arc<Inbox>,
    pub(super) me: Player,
    pub(super) guest_code: Option<Code>,
    pub(super) key_advice: Option<KeyAdvice>,
    /// A guest is only stored once they have something to come back to.
    pub(super) is_stored: bool,
    pub(super) is_bot: bool,
    /// A single command comes and goes without showing as online.
    pub(super) is_listed: bool,
}

impl Login {
    pub(super) async fn new(
        hall: Arc<Hall>,
        info: ConnectionInfo,
        is_listed: bool,
    ) -> Result<Self, Error> {
        if hall.policy().is_private && !info.is_allowed {
            refuse!(private_hall);
        }
        hall.sanctions.check(SanctionKind::Ban, None, &info)?;
        let (me, guest_code, key_advice) = match &info.key {
            Some(key) => {
                let (id, advice) = hall.players.account_for(key, &info).await?;
                hall.sanctions.check(SanctionKind::Ban, Some(id), &info)?;
                (
                    hall.players.get(id).await?,
                    None,
                    advice.filter(|_| info.connect_command.is_some()),
                )
            }
            None => {
                let name = hall.players.suggestions(&info.user).next().unwrap_or_default();
                let guest = Player::guest(players::new_id(), format!("{GUEST_MARK}{name}").into());
                (
                    guest,
                    Some(Code::random(CodePurpose::Guest)),
                    info.is_key_unasked.then_some(KeyAdvice::KeyNotAsked),
                )
            }
        };
        let (inbox, is_stored) = (Arc::default(), guest_code.is_none());
        Ok(Self {
            hall,
            info,
            inbox,
            me,
            guest_code,
            key_advice,
            is_stored,
            is_bot: false,
            is_listed,
        })
    }

    /// A ban, or the removal of this key, found nobody to evict if it came before [`Self::enter`].
    pub(super) async fn check_still_admitted(&self) -> Result<(), Error> {
        self.check_sanction(SanctionKind::Ban, Some(self.me.id))?;
        if let Some(key) = &self.info.key
            && self.store().player_with_key(key).await? != Some(self.me.id)
        {
            refuse!(key_just_left);
        }
        Ok(())
    }

    /// Comes online, and posts the offers that involve the player to the inbox.
    pub(super) async fn enter(&mut self) -> Result<(), Error> {
        let wanted = self.me.name.clone();
        if self.is_listed {
            self.join_presence().await?;
        }
        if self.hall.storage.is_down() {
            self.inbox.wake();
        }
        if !self.is_stored {
            return Ok(());
        }
        self.inbox.post(|pending| pending.messages = self.is_listed);
        for gathering in self.hall.gatherings.of_player(self.me.id) {
            self.inbox.post_gathering(&gathering);
        }
        if self.me.name != wanted {
            self.store().rename(self.me.id, &self.me.name, None).await?;
        }
        // Made and received, slow and in real time.
        let most = self.hall.policy().limits.open_challenges.0.saturating_mul(4);
        for row in self.store().matches_of(self.me.id, Shelf::Offered, most).await? {
            let Some(live) = self.hall.matches.get_if_readable(row.id()).await? else { continue };
            self.inbox.post_match(&live.state());
            if self.is_listed {
                self.hall.matches.take_over(&live, self.me.id).await?;
            }
        }
        Ok(())
    }

    /// Comes onto the lists of every node. A guest whose name is taken gets one like it.
    async fn join_presence(&mut self) -> Result<(), Error> {
        let wanted = self.me.name.clone();
        let alike = self.hall.players.suggestions(wanted.trim_start_matches(GUEST_MARK));
        let mut names =
            std::iter::once(wanted).chain(alike.map(|name| format!("{GUEST_MARK}{name}").into()));
        let mut next_free = |presence: &Presence, me: &Player| {
            let free = names.find(|name| !me.is_guest() || presence.is_free_for(name, me.id));
            free.ok_or_else(|| refusal!(no_guest_name))
        };
        {
            let mut presence = self.hall.presence.lock();
            self.me.name = next_free(&presence, &self.me)?;
            let connection = Connection {
                inbox: self.inbox.clone(),
                key: self.info.key.clone().filter(|_| !self.me.is_guest()),
                address: self.info.address,
                is_operator: self.info.is_operator,
                is_bot: self.is_bot,
                ..Connection::default()
            };
            presence.enter(&self.me, connection);
        }
        if !self.me.is_guest() {
            self.hall.players.announce(self.me.id);
            self.hall.cluster.published().await;
            return Ok(());
        }
        let mut name = self.me.name.clone();
        while !self.hall.players.claim_guest_name(&self.me, &name).await {
            name = next_free(&self.hall.presence.lock(), &self.me)?;
        }
        self.me.name = name;
        Ok(())
    }

    /// Goes offline. With the player's last connection, their challenges and seeks go too.
    pub(super) fn leave(&self, offers: &[Arc<Match>]) {
        let (hall, me) = (&self.hall, self.me.id);
        if !self.is_listed {
            return;
        }
        hall.presence.lock().leave(me, &self.inbox);
        hall.players.announce(me);
        hall.players.note_departure(&self.me, self.info.address);
        let was_last = !hall.presence.lock().is_online(me);
        for offer in offers.iter().filter(|offer| was_last && offer.present_players().contains(&me))
        {
            let (matches, actor, id) = (hall.matches.clone(), self.actor(), offer.id);
            hall.services.spawn(async move {
                // An offer that has been taken up meanwhile stands, and one that cannot be reached expires.
                matches.act(&matches.get(id).await?, actor, &Action::Withdraw).await
            });
        }
    }

    /// To follow [`Self::leave`].
    pub(super) async fn become_player(
        &mut self,
        player: Player,
        guest_code: Option<Code>,
    ) -> Result<(), Error> {
        (self.me, self.guest_code, self.is_stored) = (player, guest_code, true);
        self.key_advice = None;
        self.inbox.post(|pending| pending.account = true);
        self.enter().await
    }

    /// Takes in what another connection has changed about the player.
    pub(super) fn reload(&mut self) {
        if let Some(online) = self.hall.presence.lock().get(self.me.id) {
            self.me = online.player.clone();
        }
    }

    /// For a change that has been stored.
    pub(super) fn update(&mut self, change: impl Fn(&mut Player)) {
        change(&mut self.me);
        self.hall.players.update(self.me.id, change);
    }

    pub(super) async fn ensure_stored(&mut self) -> Result<(), Error> {
        if self.guest_code.is_some() && !self.is_stored {
            self.count(LimitedAction::NewGame)?;
            self.add_to_store().await?;
            self.is_stored = true;
        }
        Ok(())
    }

    async fn add_to_store(&self) -> Result<(), StoreError> {
        let (id, name) = (self.me.id, self.me.name.to_string());
        let likeness = (!self.me.is_guest()).then(|| names::skeleton(&name));
        let settings = serde_json::to_string(&self.me.settings)?;
        let row = PlayerRow { id, name, likeness, settings, created: self.now() };
        match (&self.guest_code, &self.info.key) {
            (Some(code), _) => self.store().add_guest(&row, &code.hash()).await,
            (None, Some(key)) => self.store().add_account(&row, key).await,
            (None, None) => Err(StoreError::Conflict),
        }
    }

    /// Stores the player again if a failover has lost them. If their name or key has gone to
    /// somebody else, the connection ends.
    pub(super) async fn check_still_stored(&self) -> Result<(), StoreError> {
        let (id, store) = (self.me.id, self.store());
        if self.is_stored && store.player(id).await?.is_none() {
            tracing::error!(
                name = &*self.me.name,
                "the database has lost a player whom it had stored"
            );
            self.add_to_store()
                .await
                .or_else(|error| (error == StoreError::Conflict).then_some(()).ok_or(error))?;
        }
        if let Some(key) = self.info.key.as_ref().filter(|_| self.is_stored && !self.me.is_guest())
            && store.player_with_key(key).await? != Some(id)
        {
            self.inbox.evict(text!(key_lost));
        }
        Ok(())
    }

    /// Shows in the lists of players what this connection is doing.
    pub(super) fn show_activity(&self, open: Option<&Match>) {
        let activity =
            open.filter(|game| !game.is_over()).map(|game| match game.seat_of(self.me.id) {
                Some(_) => (Activity::Playing(game.game.info().name.into()), game.id),
                None => (Activity::Watching, game.id),
            });
        let is_awaited = open.is_some_and(|game| {
            game.is_real_time()
                && game
                    .seat_of(self.me.id)
                    .is_some_and(|seat| game.outcome(seat) == Outcome::Playing)
        });
        let is_changed =
            self.hall.presence.lock().change_connection(self.me.id, &self.inbox, |connection| {
                connection.cursor.take_if(|_| connection.activity != activity);
                let is_changed = connection.activity != activity
                    || (connection.is_bot, connection.is_awaited) != (self.is_bot, is_awaited);
                (connection.activity, connection.is_bot, connection.is_awaited) =
                    (activity, self.is_bot, is_awaited);
                is_changed
            });
        if is_changed == Some(true) {
            self.hall.players.announce(self.me.id);
        }
    }

    pub(super) fn show_cursor(&self, cursor: [u8; 2]) {
        self.hall.presence.lock().change_connection(self.me.id, &self.inbox, |connection| {
            connection.cursor = Some(cursor)
        });
        self.hall.lobby.wake_task();
        self.hall.cluster.publish_player(self.me.id);
    }

    pub(super) async fn try_code<T>(
        &self,
        look_up: impl Future<Output = Result<Option<T>, StoreError>>,
    ) -> Result<T, Error> {
        self.hall.cluster.try_code(self.limit_keys(), look_up).await
    }

    pub(super) async fn owner_of(&self, kind: CodeKind, code: &Code) -> Result<PlayerId, Error> {
        self.try_code(self.store().player_with_code(kind, &code.hash(), self.now())).await
    }

    pub(super) fn check_sanction(
        &self,
        kind: SanctionKind,
        player: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        self.hall.sanctions.check(kind, player, &self.info)
    }

    pub(super) fn check_unmuted(&self) -> Result<(), Refusal> {
        self.check_sanction(SanctionKind::Mute, Some(self.me.id))
    }

    pub(super) fn limit_keys(&self) -> Vec<LimitKey> {
        self.hall.rate_limits.keys(self.me.id, self.info.address)
    }

    /// Counts an action against the rate limits, or refuses it.
    pub(super) fn count(&self, action: LimitedAction) -> Result<(), Refusal> {
        self.hall.rate_limits.count(action, self.limit_keys())
    }

    /// For any text of the player's that others will read.
    pub(super) fn count_talk(&self) -> Result<(), Refusal> {
        self.check_unmuted()?;
        self.count(LimitedAction::Chat)
    }

    pub(super) fn actor(&self) -> Actor {
        Actor { player: Some(self.me.id), is_bot: self.is_bot }
    }

    pub(super) fn entrant(&self) -> Entrant {
        Entrant {
            player: Some(self.me.id),
            guest: self.me.is_guest(),
            bot: self.is_bot,
            rating: None,
        }
    }

    /// With their rating in a game, if they have an account.
    pub(super) async fn rated_entrant(&self, game: &str) -> Result<Entrant, StoreError> {
        with_rating(self.store(), self.entrant(), game).await
    }

    pub(super) async fn act(
        &self,
        live: &Arc<LiveMatch>,
        action: &Action,
    ) -> Result<Arc<Match>, Error> {
        self.hall.matches.act(live, self.actor(), action).await
    }

    pub(super) fn store(&self) -> &Store {
        &self.hall.services.store
    }

    pub(super) fn now(&self) -> Time {
        self.hall.services.clock.now()
    }
}
