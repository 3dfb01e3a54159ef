//! The rate limits that must not grow with the number of nodes.

use std::time::Duration;

use super::Cluster;
use crate::api::Error;
use crate::game::refuse;
use crate::hall::{LimitKey, LimitedAction};
use crate::store::{Bucket, StoreError};

impl Cluster {
    fn bucket(&self, action: LimitedAction, key: LimitKey) -> Option<Bucket> {
        let (rate, limit) =
            self.services.rate_limits.limit(action, key).filter(|_| self.is_shared())?;
        let owner = match key {
            LimitKey::Player(player) => player.0.to_string(),
            LimitKey::Subnet(subnet) => subnet.0.to_string(),
        };
        Some(Bucket { name: format!("{}:{owner}", limit.config_key()), rate })
    }

    fn buckets(&self, action: LimitedAction, keys: &[LimitKey]) -> Vec<Bucket> {
        keys.iter().filter_map(|&key| self.bucket(action, key)).collect()
    }

    /// Counts an action in the whole hall. This node's own count comes first, so that somebody who
    /// is far over a limit causes no writes.
    pub(in crate::hall) async fn count(
        &self,
        action: LimitedAction,
        keys: &[LimitKey],
    ) -> Result<(), Error> {
        let (services, buckets) = (&self.services, self.buckets(action, keys));
        services.rate_limits.count(action, keys.iter().copied())?;
        if buckets.is_empty() {
            return Ok(());
        }
        match services.store.take_tokens(&buckets, services.clock.now()).await {
            Ok(()) => Ok(()),
            Err(StoreError::Conflict) => Err(self.over_limit(action, keys).await?),
            Err(error) => {
                services.rate_limits.refund(action, keys.iter().copied());
                Err(error.into())
            }
        }
    }

    /// The refusal for the key that has the longest to wait.
    async fn over_limit(
        &self,
        action: LimitedAction,
        keys: &[LimitKey],
    ) -> Result<Error, StoreError> {
        let (services, mut waits) = (&self.services, Vec::new());
        for &key in keys {
            if let Some((bucket, (_, limit))) =
                self.bucket(action, key).zip(services.rate_limits.limit(action, key))
            {
                let next = services.store.next_token(&bucket).await?;
                waits.push((
                    next.map_or(Duration::ZERO, |next| next.since(services.clock.now())),
                    key,
                    limit,
                ));
            }
        }
        let (wait, key, limit) =
            waits.into_iter().max_by_key(|&(wait, ..)| wait).ok_or(StoreError::Conflict)?;
        Ok(services.rate_limits.refusal(action, key, limit, wait).into())
    }

    /// Looks a code up, unless too many wrong ones have come from any of `keys`.
    pub(in crate::hall) async fn try_code<T>(
        &self,
        keys: Vec<LimitKey>,
        look_up: impl Future<Output = Result<Option<T>, impl Into<Error>>>,
    ) -> Result<T, Error> {
        // Counted beforehand, so that guesses made side by side all count.
        self.count(LimitedAction::WrongCode, &keys).await?;
        let Some(found) = look_up.await.map_err(Into::into).transpose() else {
            refuse!(unknown_code)
        };
        let buckets = self.buckets(LimitedAction::WrongCode, &keys);
        self.services.rate_limits.refund(LimitedAction::WrongCode, keys);
        if !buckets.is_empty() {
            // The store has logged any failure, which only leaves one guess fewer.
            _ = self.services.store.return_tokens(&buckets).await;
        }
        found
    }
}
