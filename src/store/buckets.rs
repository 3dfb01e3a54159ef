//! Rate limits that hold across nodes.

use super::{Store, StoreError, sql};
use crate::matches::Time;
use crate::quantities::Rate;

pub(crate) struct Bucket {
    pub(crate) name: String,
    pub(crate) rate: Rate,
}

impl Bucket {
    /// Of one token, in milliseconds.
    fn cost(&self) -> i64 {
        self.rate.cost(1).as_millis() as i64
    }
}

impl Store {
    /// Takes a token from each bucket. Conflicts, and takes none, if one is empty.
    pub(crate) async fn take_tokens(
        &self,
        buckets: &[Bucket],
        now: Time,
    ) -> Result<(), StoreError> {
        let take = |bucket: &Bucket| {
            let (cost, limit) = (bucket.cost(), now + bucket.rate.period);
            sql!(
                "INSERT INTO buckets (name, full_at) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE
                 SET full_at = CASE WHEN buckets.full_at + $3 > $2 THEN buckets.full_at + $3 ELSE $2 END
                 WHERE buckets.full_at + $3 <= $4",
                bucket.name.as_str(), now.0 + cost, cost, limit
            )
            .or_conflict()
        };
        self.transact(buckets.iter().map(take).collect()).await
    }

    pub(crate) async fn return_tokens(&self, buckets: &[Bucket]) -> Result<(), StoreError> {
        let give = |bucket: &Bucket| {
            sql!(
                "UPDATE buckets SET full_at = full_at - $2 WHERE name = $1",
                bucket.name.as_str(),
                bucket.cost()
            )
        };
        self.transact(buckets.iter().map(give).collect()).await
    }

    /// When a bucket next has a token.
    pub(crate) async fn next_token(&self, bucket: &Bucket) -> Result<Option<Time>, StoreError> {
        let query = sql!("SELECT full_at FROM buckets WHERE name = $1", bucket.name.as_str());
        self.one(query, |row| Ok(Time(row.next::<i64>()? + bucket.cost()) - bucket.rate.period))
            .await
    }
}
