//! What the hall tells somebody who has not come in.

use std::net::IpAddr;

use super::keys::stored_kind;
use super::matchmaking::invitation_key;
use crate::api::{Code, Error, OfferView};
use crate::game::refuse;
use crate::hall::{Hall, LimitKey, LimitedAction};
use crate::matches::{GatheringId, MatchId, Phase, PlayerId};
use crate::text::{Separator, Text, text};

pub(crate) struct Visitor<'a> {
    pub(crate) hall: &'a Hall,
    pub(crate) address: IpAddr,
}

impl Visitor<'_> {
    fn limit_key(&self) -> Option<LimitKey> {
        self.hall.policy().limits.subnet(self.address).map(LimitKey::Subnet)
    }

    fn check_may_look(&self) -> Result<(), Error> {
        if self.hall.policy().is_private {
            refuse!(private_hall);
        }
        Ok(self.hall.rate_limits.count(LimitedAction::Preview, self.limit_key())?)
    }

    /// A guess counts as it does from inside.
    async fn try_code<T>(
        &self,
        look_up: impl Future<Output = Result<Option<T>, Error>>,
    ) -> Result<T, Error> {
        self.hall.cluster.try_code(Vec::from_iter(self.limit_key()), look_up).await
    }

    /// The game and its players, or the offer that it still is.
    pub(crate) async fn match_title(&self, id: MatchId) -> Result<Text, Error> {
        self.check_may_look()?;
        self.title_of(id).await
    }

    async fn title_of(&self, id: MatchId) -> Result<Text, Error> {
        let game = self.hall.matches.get(id).await?.state();
        if game.phase == Phase::Waiting {
            let offer = OfferView::new(&game, PlayerId(0));
            return Ok(text!(invites_you, host = offer.host, proposal = offer.proposal()));
        }
        if !game.has_started() {
            refuse!(match_not_started);
        }
        let names = (0..game.seats.len()).map(|seat| game.name(seat));
        Ok(text!(labelled, label = game.game.info().title, value = Separator::Comma.join(names)))
    }

    /// For the code of an invitation, a table or a tournament.
    pub(crate) async fn code_title(&self, code: &Code) -> Result<Text, Error> {
        self.check_may_look()?;
        let (store, gatherings) = (&self.hall.services.store, &self.hall.gatherings);
        let look_up = async {
            if let Some(id) = GatheringId::parse(&code.to_string())
                && let Some(live) = gatherings.get(id).await?
            {
                let listed = gatherings.named(vec![live.state().summary()]).await?.pop();
                return Ok(listed.map(|own| Separator::Dot.join([own.title(), own.game()])));
            }
            match store.with_unique_key(&invitation_key(code)).await? {
                Some(offer) => self.title_of(offer.id()).await.map(Some),
                None => Ok(None),
            }
        };
        self.try_code(look_up).await
    }

    /// The keys of the account that this key belongs to.
    pub(crate) async fn keys_beside(&self, key: &str) -> Result<Vec<String>, Error> {
        match self.hall.services.store.player_with_key(key).await? {
            Some(player) => self.keys_of(player).await,
            None => Ok(Vec::new()),
        }
    }

    /// The keys of the account that a link or recovery code leads to. The code is not spent.
    pub(crate) async fn keys_behind(&self, code: &Code) -> Result<Vec<String>, Error> {
        let kind = stored_kind(code);
        let (services, hash) = (&self.hall.services, code.hash());
        let owner =
            async { Ok(services.store.player_with_code(kind, &hash, services.clock.now()).await?) };
        self.keys_of(self.try_code(owner).await?).await
    }

    async fn keys_of(&self, player: PlayerId) -> Result<Vec<String>, Error> {
        Ok(self
            .hall
            .services
            .store
            .keys_of(player)
            .await?
            .into_iter()
            .map(|(key, _)| key)
            .collect())
    }
}
