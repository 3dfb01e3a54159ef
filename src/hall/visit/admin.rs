//! What operators do, and what their bans and mutes mean for everyone else.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use super::Client;
use crate::game::{Refusal, refuse};
use crate::hall::cluster::Signal;
use crate::hall::sanctions::{because, terms};
use crate::hall::{ConnectionInfo, Error, Hall, Network, Peer, Span, names};
use crate::matches::PlayerId;
use crate::store::{Sanction, SanctionKind, Target};
use crate::text::{quoted, split_word};

fn clean_reason(typed: &str) -> Result<String, Refusal> {
    if typed.is_empty() { Ok(String::new()) } else { names::clean_chat(typed) }
}

impl Hall {
    /// An operator cannot be locked out, so that a mistake can always be undone.
    pub(super) fn check_unsanctioned(
        &self,
        kind: SanctionKind,
        player: Option<PlayerId>,
        arrival: &ConnectionInfo,
    ) -> Result<(), Refusal> {
        if arrival.is_operator {
            Ok(())
        } else {
            self.sanctions.check(kind, player, arrival.address)
        }
    }
}

/// The calls that only an operator has.
pub(crate) struct Operator<'a>(&'a Client);

impl Client {
    pub(crate) fn operator(&self) -> Result<Operator<'_>, Error> {
        if !self.arrival.is_operator {
            refuse!(
                "That is for operators, whose keys are listed in keys/operators on the server."
            );
        }
        Ok(Operator(self))
    }
}

impl Operator<'_> {
    fn log(&self, action: &str, target: &str, detail: &str) {
        tracing::info!(operator = &*self.0.me.name, action, target, detail, "admin");
    }

    /// A player by name, or a network. One IPv6 address stands for its /64.
    async fn target(&self, typed: &str) -> Result<(Target, String), Error> {
        if typed.is_empty() {
            refuse!("Name a player, an address or a range such as 192.0.2.0/24.");
        }
        // No name has either sign.
        if !typed.contains(['.', ':']) {
            let player = self.0.arcade.players.find(typed).await?;
            return Ok((Target::Player(player.id), player.name.to_string()));
        }
        let is_single_v6 =
            typed.parse::<IpAddr>().is_ok_and(|address| address.to_canonical().is_ipv6());
        let range = if is_single_v6 { format!("{typed}/64") } else { typed.into() };
        let Network(network) = range.parse().map_err(|error| Refusal::new(format!("{error}.")))?;
        let is_single =
            network.prefix_len() == network.max_prefix_len() && network.addr().is_ipv4();
        Ok((
            Target::Network(network),
            if is_single { network.addr().to_string() } else { network.to_string() },
        ))
    }

    /// A page of those online whose names begin with `search`, or who are in the network that it names.
    pub(crate) async fn who(
        &self,
        search: &str,
        after: &str,
        most: usize,
    ) -> Result<Vec<(Peer, Vec<IpAddr>)>, Error> {
        let network = match search.contains(['.', ':']) {
            true => Some(self.target(search).await?.0),
            false => None,
        };
        self.0.arcade.cluster.received().await;
        let presence = self.0.arcade.presence.lock();
        let peers = if network.is_some() {
            presence.page("", after, usize::MAX)
        } else {
            presence.page(search, after, most)
        };
        let with_addresses = |peer: Peer| {
            let addresses = peer.addresses.iter().copied().collect::<BTreeSet<_>>();
            (peer, addresses.into_iter().collect())
        };
        let is_wanted = |(peer, addresses): &(Peer, Vec<IpAddr>)| {
            network.is_none_or(|network| {
                addresses.iter().any(|&address| network.covers(peer.id, Some(address)))
            })
        };
        Ok(peers.into_iter().map(with_addresses).filter(is_wanted).take(most).collect())
    }

    /// Takes `TARGET [REASON]`.
    pub(crate) async fn kick(&self, words: &str) -> Result<String, Error> {
        let (typed, reason) = split_word(words);
        let ((target, label), reason) = (self.target(&typed).await?, clean_reason(reason)?);
        let is_here =
            |peer: &(Peer, Vec<IpAddr>)| !matches!(target, Target::Player(id) if id != peer.0.id);
        if !self.who(&label, "", 1).await?.iter().any(is_here) {
            refuse!("{label} is not online.");
        }
        self.log("kick", &label, &reason);
        let reason = format!("An operator has disconnected you{}", because(&reason)).into();
        self.0.arcade.signals.send(Signal::Evict { target, reason }).await?;
        Ok(format!("Kicked {label}."))
    }

    /// Takes `TARGET [TIME] [REASON]`.
    pub(crate) async fn impose(&self, kind: SanctionKind, words: &str) -> Result<String, Error> {
        let (arcade, now, (typed, rest)) = (&self.0.arcade, self.0.now(), split_word(words));
        let (expires, reason) = match split_word(rest) {
            (time, reason) if time.starts_with(|first: char| first.is_ascii_digit()) => {
                let Span(time) = time.parse().map_err(|error| Refusal::new(format!("{error}.")))?;
                (Some(now + time), reason)
            }
            _ => (None, rest),
        };
        let (target, label) = self.target(&typed).await?;
        let sanction =
            Sanction { kind, target, label: label.clone(), reason: clean_reason(reason)?, expires };
        let terms = terms(&sanction, now);
        arcade.services.store.impose(sanction).await?;
        self.log(kind.word(), &label, terms.trim_start_matches([':', ' ']));
        arcade.signals.send(Signal::SanctionsChanged).await?;
        let is_guest = label.starts_with(names::GUEST_MARK);
        let addresses = self
            .who(&label, "", 1)
            .await?
            .pop()
            .filter(|_| is_guest)
            .map(|(_, addresses)| addresses);
        let caveat = addresses.iter().flatten().next().map_or(String::new(), |address| {
            format!(
                " A guest can come back as another. To stop that: admin {} {address}",
                kind.word()
            )
        });
        if kind == SanctionKind::Mute {
            return Ok(format!("Muted {label}{terms}{caveat}"));
        }
        let reason = format!("You are banned from this hall{terms}").into();
        arcade.signals.send(Signal::Evict { target, reason }).await?;
        Ok(format!("Banned {label}{terms}{caveat}"))
    }

    pub(crate) async fn lift(&self, kind: SanctionKind, typed: &str) -> Result<String, Error> {
        let (arcade, sanctions) = (&self.0.arcade, self.sanctions().await?);
        // A guest who has left, or a name that has changed, is known only by its label.
        let target = self.target(typed).await.ok().map(|(target, _)| target);
        let of_kind = || sanctions.iter().filter(|sanction| sanction.kind == kind);
        let found = of_kind().find(|sanction| Some(sanction.target) == target);
        let Some(sanction) = found
            .or(of_kind().find(|sanction| sanction.label.to_lowercase() == typed.to_lowercase()))
        else {
            refuse!("There is no {} on {}. See: admin list", kind.word(), quoted(typed));
        };
        arcade.services.store.lift(kind, sanction.target).await?;
        self.log(&format!("un{}", kind.word()), &sanction.label, "");
        arcade.signals.send(Signal::SanctionsChanged).await?;
        Ok(format!("Lifted the {} on {}.", kind.word(), sanction.label))
    }

    pub(crate) async fn sanctions(&self) -> Result<Vec<Sanction>, Error> {
        Ok(self.0.arcade.services.store.sanctions(self.0.now()).await?)
    }

    /// Takes `NAME NEW`.
    pub(crate) async fn rename(&self, words: &str) -> Result<String, Error> {
        let (name, new) = split_word(words);
        let player = self.0.arcade.players.find(&name).await?;
        let new = self.0.arcade.players.rename(&player, new, true).await?;
        self.log("rename", &player.name, &new);
        Ok(format!("{} is now {new}.", player.name))
    }

    pub(crate) async fn announce(&self, typed: &str) -> Result<String, Error> {
        let text: Arc<str> = names::clean_chat(typed)?.into();
        self.log("announce", "", &text);
        self.0.arcade.signals.send(Signal::Announce(text)).await?;
        Ok("Announced.".into())
    }
}
