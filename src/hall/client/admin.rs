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
use crate::hall::dismissal::Dismissal;
use crate::hall::names;
use crate::hall::sanctions::terms;
use crate::store::{Sanction, Target};
use crate::text::{Text, quoted, sentences, text};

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
            text!(renamed, old = player.name, new)
        }
        AdminCommand::Announce(typed) => {
            let text: Arc<str> = names::clean_chat(&typed)?.into();
            log(login, "announce", "", &text);
            login.hall.signals.send(Signal::Announce(text)).await?;
            text!(announced)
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
            refuse!(name_a_target)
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

async fn kick(login: &Login, target: &AdminTarget, reason: &str) -> Result<Text, Error> {
    let ((target, label), reason) = (resolve(login, target).await?, clean_reason(reason)?);
    if online(login, &target, "").await.is_empty() {
        refuse!(target_not_online, label);
    }
    log(login, "kick", &label, &reason);
    let farewell = Dismissal::Kicked { reason }.into();
    login.hall.signals.send(Signal::Evict { target, farewell }).await?;
    Ok(text!(kicked_them, label))
}

async fn impose(
    login: &Login,
    kind: SanctionKind,
    target: &AdminTarget,
    time: Option<Duration>,
    reason: &str,
) -> Result<Text, Error> {
    let (now, (target, label)) = (login.now(), resolve(login, target).await?);
    let expires = time.map(|time| now + time);
    let sanction = Sanction {
        kind,
        target: target.clone(),
        label: label.clone(),
        reason: clean_reason(reason)?,
        expires,
    };
    let (terms, reason) = (terms(time, &sanction.reason), sanction.reason.clone());
    login.store().impose(sanction).await?;
    log(login, kind.word(), &label, terms.english().trim_start_matches([':', ' ']));
    login.hall.signals.send(Signal::SanctionsChanged).await?;
    let guest =
        if label.starts_with(GUEST_MARK) { online(login, &target, "").await.pop() } else { None };
    let caveat = guest
        .and_then(|(_, addresses)| addresses.first().copied())
        .map(|address| text!(guest_can_return, command = kind.word(), address));
    if kind == SanctionKind::Mute {
        return Ok(sentences([Some(text!(muted_them, label, terms)), caveat]));
    }
    let farewell = Dismissal::Banned { reason, time }.into();
    login.hall.signals.send(Signal::Evict { target, farewell }).await?;
    Ok(sentences([Some(text!(banned_them, label, terms)), caveat]))
}

async fn lift(login: &Login, kind: SanctionKind, target: &AdminTarget) -> Result<Text, Error> {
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
        refuse!(no_sanction, kind, typed = quoted(&typed));
    };
    for sanction in &sanctions {
        login.store().lift(kind, &sanction.target).await?;
    }
    log(login, &format!("un{}", kind.word()), label, "");
    login.hall.signals.send(Signal::SanctionsChanged).await?;
    Ok(text!(lifted, kind, label))
}
