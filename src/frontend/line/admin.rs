//! The `admin` command.

use serde_json::json;

use super::Line;
use super::lists::{PLAYERS_PER_PAGE, columns, page_words};
use crate::game::refuse;
use crate::hall::{Client, Error, Operator};
use crate::store::SanctionKind;
use crate::text::{quoted, split_word};

impl Line {
    pub(super) async fn admin(&mut self, client: &Client, words: &str) -> Result<(), Error> {
        let (operator, (word, rest)) = (client.operator()?, split_word(words));
        let done = match word.as_str() {
            "" | "help" => return self.help(client, "admin"),
            "who" => return self.who_from_where(&operator, rest).await,
            "list" => return self.sanctions(&operator).await,
            "kick" => operator.kick(rest).await?,
            "mute" => operator.impose(SanctionKind::Mute, rest).await?,
            "unmute" => operator.lift(SanctionKind::Mute, rest).await?,
            "ban" => operator.impose(SanctionKind::Ban, rest).await?,
            "unban" => operator.lift(SanctionKind::Ban, rest).await?,
            "rename" => operator.rename(rest).await?,
            "announce" => operator.announce(rest).await?,
            _ => refuse!("There is no admin command {}. Try admin help.", quoted(&word)),
        };
        self.notice(done);
        Ok(())
    }

    async fn who_from_where(&mut self, operator: &Operator<'_>, words: &str) -> Result<(), Error> {
        let (search, after) = page_words(words);
        let peers = operator.who(search, after, PLAYERS_PER_PAGE).await?;
        let listed = peers.iter().map(|(peer, addresses)| {
            json!({ "name": &*peer.name, "addresses": addresses, "activity": peer.activity, "match": peer.in_match })
        });
        let rows = peers.iter().map(|(peer, addresses)| {
            let addresses: Vec<String> = addresses.iter().map(ToString::to_string).collect();
            [peer.label(), addresses.join(" "), peer.activity.to_string()]
        });
        let next = peers
            .get(PLAYERS_PER_PAGE - 1)
            .map(|(last, _)| format!("admin who {search} after {}", last.name).replace("  ", " "));
        let more = next.as_ref().map_or(String::new(), |next| format!("\nFor more: {next}"));
        let json =
            json!({ "type": "connections", "players": listed.collect::<Vec<_>>(), "next": next });
        self.send(json, columns(rows, "Nobody like that is online.") + &more);
        Ok(())
    }

    async fn sanctions(&mut self, operator: &Operator<'_>) -> Result<(), Error> {
        let sanctions = operator.sanctions().await?;
        let listed = sanctions.iter().map(|sanction| {
            json!({ "kind": sanction.kind.word(), "target": sanction.label, "reason": sanction.reason, "expires_ms": sanction.expires })
        });
        let rows = sanctions.iter().map(|sanction| {
            let end =
                sanction.expires.map_or("for good".into(), |time| format!("until {}", time.utc()));
            [sanction.kind.word().into(), sanction.label.clone(), end, sanction.reason.clone()]
        });
        let json = json!({ "type": "sanctions", "sanctions": listed.collect::<Vec<_>>() });
        self.send(json, columns(rows, "Nobody is banned or muted."));
        Ok(())
    }
}
