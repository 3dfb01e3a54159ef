//! The operators' commands.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use super::lists::next_page;
use super::login::Login;
use crate::api::{
    AdminCommand, AdminTarget, ConnectedPeer, Error, GUEST_MARK, PEERS_PER_PAGE, Peer,
    SanctionKind, SanctionView, Update,
};
use crate::game::{Refusal, refuse};
use crate::hall::cluster::Signal;
use crate::hall::names;
use crate::hall::sanctions::{because, terms};
use crate::store::{Sanction, Target};
use crate::text::quoted;

pub(super) async fn run(login: &Login, command: AdminCommand) -> Result<Update, Error> {
    if !login.info.is_operator {
        return Err(Error::not_an_operator());
    }
    let done = match command {
        AdminCommand::Who { filter, after } => return Ok(who(login, &filter, &after).await),
        AdminCommand::List => {
            let sanctions = login.store().sanctions(login.now()).await?.into_iter();
            let view = |Sanction { kind, label, reason, expires, .. }| SanctionView {
                kind,
                target: label,
                reason,
                expires,
            };
            return Ok(Update::Sanctions { sanctions: sanctions.map(view).collect() });
        }
        AdminCommand::Kick { target, reason } => kick(login, &target, &reason).await?,
        AdminCommand::Impose { kind, target, time, reason } => {
            impose(login, kind, &target, time, &reason).await?
        }
        AdminCommand::Lift { kind, target } => lift(login, kind, &target).await?,
        AdminCommand::Rename { name, new } => {
            let player = login.hall.players.find(&name).await?;
            let new = login.hall.players.rename(&player, &new, true).await?;
            log(login, "rename", &player.name, &new);
            format!("{} is now {new}.", player.name)
        }
        AdminCommand::Announce(typed) => {
            let text: Arc<str> = names::clean_chat(&typed)?.into();
            log(login, "announce", "", &text);
            login.hall.signals.send(Signal::Announce(text)).await?;
            "Announced.".into()
        }
    };
    Ok(Update::notice(done))
}

fn log(login: &Login, action: &str, target: &str, detail: &str) {
    tracing::info!(operator = &*login.me.name, action, target, detail, "admin");
}

fn clean_reason(typed: &str) -> Result<String, Refusal> {
    if typed.is_empty() { Ok(String::new()) } else { names::clean_chat(typed) }
}

/// The target, and its name or range as it is spelt.
async fn resolve(login: &Login, target: &AdminTarget) -> Result<(Target, String), Error> {
    match target {
        AdminTarget::Network(network) => Ok((Target::Network(*network), target.to_string())),
        AdminTarget::Name(name) if name.is_empty() => {
            refuse!("Name a player, an address or a range such as 192.0.2.0/24.")
        }
        AdminTarget::Name(name) => {
            let player = login.hall.players.find(name).await?;
            Ok((Target::Player(player.id), player.name.to_string()))
        }
    }
}

/// Those online whom a target covers, in the order of their names, with their addresses.
async fn online(login: &Login, target: &Target, after: &str) -> Vec<(Peer, Vec<IpAddr>)> {
    login.hall.cluster.received().await;
    let presence = login.hall.presence.lock();
    let peers = match *target {
        Target::Player(id) => Vec::from_iter(presence.peer_by_id(id)),
        Target::Network(_) | Target::Key(_) => presence.page("", after, usize::MAX),
    };
    let is_covered = |(peer, addresses): &(Peer, Vec<IpAddr>)| {
        target.covers(peer.id, None, None)
            || addresses.iter().any(|&address| target.covers(peer.id, Some(address), None))
    };
    peers
        .into_iter()
        .map(|peer| (peer.clone(), presence.addresses(peer.id)))
        .filter(is_covered)
        .collect()
}

async fn who(login: &Login, filter: &AdminTarget, after: &str) -> Update {
    let peers: Vec<Peer> = match filter {
        AdminTarget::Name(prefix) => {
            login.hall.cluster.received().await;
            login.hall.players.page(prefix, after, PEERS_PER_PAGE).0
        }
        AdminTarget::Network(network) => {
            let covered = online(login, &Target::Network(*network), after).await;
            covered.into_iter().map(|(peer, _)| peer).take(PEERS_PER_PAGE).collect()
        }
    };
    let (next, presence) =
        (next_page("admin who", &filter.to_string(), &peers), login.hall.presence.lock());
    let players = peers.into_iter().map(|peer| ConnectedPeer {
        label: peer.label(),
        addresses: presence.addresses(peer.id),
        name: peer.name,
        activity: peer.activity,
        r#match: peer.in_match,
    });
    Update::Connections { players: players.collect(), next }
}

async fn kick(login: &Login, target: &AdminTarget, reason: &str) -> Result<String, Error> {
    let ((target, label), reason) = (resolve(login, target).await?, clean_reason(reason)?);
    if online(login, &target, "").await.is_empty() {
        refuse!("{label} is not online.");
    }
    log(login, "kick", &label, &reason);
    let reason = format!("An operator has disconnected you{}", because(&reason)).into();
    login.hall.signals.send(Signal::Evict { target, reason }).await?;
    Ok(format!("Kicked {label}."))
}

async fn impose(
    login: &Login,
    kind: SanctionKind,
    target: &AdminTarget,
    time: Option<Duration>,
    reason: &str,
) -> Result<String, Error> {
    let (now, (target, label)) = (login.now(), resolve(login, target).await?);
    let expires = time.map(|time| now + time);
    let sanction = Sanction {
        kind,
        target: target.clone(),
        label: label.clone(),
        reason: clean_reason(reason)?,
        expires,
    };
    let terms = terms(&sanction, now);
    login.store().impose(sanction).await?;
    log(login, kind.word(), &label, terms.trim_start_matches([':', ' ']));
    login.hall.signals.send(Signal::SanctionsChanged).await?;
    let guest =
        if label.starts_with(GUEST_MARK) { online(login, &target, "").await.pop() } else { None };
    let caveat = guest.and_then(|(_, addresses)| addresses.first().copied()).map_or(
        String::new(),
        |address| {
            format!(
                " A guest can come back as another. To stop that: admin {} {address}",
                kind.word()
            )
        },
    );
    if kind == SanctionKind::Mute {
        return Ok(format!("Muted {label}{terms}{caveat}"));
    }
    let reason = format!("You are banned from this hall{terms}").into();
    login.hall.signals.send(Signal::Evict { target, reason }).await?;
    Ok(format!("Banned {label}{terms}{caveat}"))
}

async fn lift(login: &Login, kind: SanctionKind, target: &AdminTarget) -> Result<String, Error> {
    let mut sanctions = login.store().sanctions(login.now()).await?;
    sanctions.retain(|sanction| sanction.kind == kind);
    let (typed, resolved) =
        (target.to_string(), resolve(login, target).await.ok().map(|(target, _)| target));
    let keys = match resolved {
        Some(Target::Player(id)) => login.store().keys_of(id).await?,
        _ => Vec::new(),
    };
    let is_resolved = |sanction: &Sanction| match &sanction.target {
        Target::Key(key) => keys.iter().any(|(own, _)| own == key),
        target => Some(target) == resolved.as_ref(),
    };
    // A guest who has left, a name that has changed and a key without its account have only a label.
    let is_known = sanctions.iter().any(is_resolved);
    sanctions.retain(|sanction| {
        let is_labelled = sanction.label.to_lowercase() == typed.to_lowercase();
        is_resolved(sanction)
            || is_labelled && (!is_known || matches!(sanction.target, Target::Key(_)))
    });
    let Some(Sanction { label, .. }) = sanctions.first() else {
        refuse!("There is no {} on {}. See: admin list", kind.word(), quoted(&typed));
    };
    for sanction in &sanctions {
        login.store().lift(kind, &sanction.target).await?;
    }
    log(login, &format!("un{}", kind.word()), label, "");
    login.hall.signals.send(Signal::SanctionsChanged).await?;
    Ok(format!("Lifted the {} on {label}.", kind.word()))
}
