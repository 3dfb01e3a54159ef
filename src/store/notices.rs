//! Messages between nodes. Each node numbers its own, so a reader only tracks the last it read.

use super::{NodeId, Row, Store, StoreError, sql};
use crate::matches::{PlayerId, Time};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) number: i64,
    /// If it is about a player, it replaces the last one about them.
    pub(crate) player: Option<PlayerId>,
    /// `None` lasts as long as the node's lease.
    pub(crate) expires: Option<Time>,
    pub(crate) body: String,
}

impl Store {
    /// Idempotent.
    pub(crate) async fn post(&self, notices: &[Notice], now: Time) -> Result<(), StoreError> {
        let mut statements = vec![self.ensure_node(now)];
        for Notice { number, player, expires, body } in notices.iter().cloned() {
            statements.extend(player.map(|player| {
                sql!(
                    "DELETE FROM notices WHERE node = $1 AND player = $2 AND number < $3",
                    self.node,
                    player,
                    number
                )
            }));
            statements.push(sql!(
                "INSERT INTO notices (node, number, player, expires, body)
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
                self.node,
                number,
                player,
                expires,
                body
            ));
        }
        self.transact_repeatable(statements).await
    }

    pub(crate) async fn notices(
        &self,
        node: NodeId,
        after: i64,
    ) -> Result<Vec<Notice>, StoreError> {
        let query = sql!(
            "SELECT number, player, expires, body FROM notices WHERE node = $1 AND number > $2 ORDER BY number",
            node,
            after
        );
        let read = |row: &mut Row| {
            Ok(Notice {
                number: row.next()?,
                player: row.next()?,
                expires: row.next()?,
                body: row.next()?,
            })
        };
        self.all(query, read).await
    }
}
