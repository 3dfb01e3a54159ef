//! The operators' commands.

use std::fmt::Display;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use super::lists::next_page;
use super::login::Login;
use super::reports;
use crate::api::{
    AdminCommand, AdminTarget, ConnectedPeer, Error, PEERS_PER_PAGE, Peer, SanctionKind,
    SanctionView, Update, is_same_name,
};
use crate::game::{Refusal, refuse};
use crate::hall::chat;
use crate::hall::cluster::Signal;
use crate::hall::dismissal::Dismissal;
use crate::hall::sanctions::{hold_on, terms};
use crate::store::{Sanction, Target};
use crate::text::{Text, quoted, sentences, text};

pub(super) async fn run(login: &Login, command: AdminCommand) -> Result<Update, Error> {
    if !login.info.is_operator {
        return Err(Error::not_an_operator());
    }
    let (action, target, detail) = described(&command);
    let result = carry_out(login, command).await;
    let (operator, key) = (&*login.me.name, login.info.key.as_deref());
    let refused = result.as_ref().err().map(ToString::to_string);
    tracing::info!(operator, key, action, target, detail, refused, "admin");
    result
}

/// The action, its target and the rest, for the log.
fn described(command: &AdminCommand) -> (String, String, String) {
    let (action, target, detail): (&str, &dyn Display, String) = match command {
        AdminCommand::Who { filter, .. } => ("who", filter, String::new()),
        AdminCommand::List => ("list", &"", String::new()),
        AdminCommand::Kick { target, reason } => ("kick", target, reason.clone()),
        AdminCommand::Impose { kind, target, time, reason } => (
            kind.word(),
            target,
            terms(*time, reason).english().trim_start_matches([':', ' ']).into(),
        ),
        AdminCommand::Lift { kind, target } => {
            (&format!("un{}", kind.word()), target, String::new())
        }
        AdminCommand::Rename { name, new } => ("rename", name, new.clone()),
        AdminCommand::Announce(text) => ("announce", &"", text.clone()),
        AdminCommand::Reports { .. } => ("reports", &"", String::new()),
        AdminCommand::Report(id) => ("reports", id, String::new()),
        AdminCommand::Dismiss(id) => ("dismiss", id, String::new()),
    };
    (action.into(), target.to_string(), detail)
}

async fn carry_out(login: &Login, command: AdminCommand) -> Result<Update, Error> {
    let done = match command {
        AdminCommand::Reports { page } => return reports::list(login, page).await,
        AdminCommand::Report(id) => return Ok(Update::Report(reports::read(login, id).await?)),
        AdminCommand::Dismiss(id) => reports::dismiss(login, id).await?,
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
        AdminCommand::Rename { name, new } => rename(login, &name, &new).await?,
        AdminCommand::Announce(typed) => {
            let text: Arc<str> = chat::clean_chat(&typed)?.into();

            login.hall.signals.send(Signal::Announce(text)).await?;
            text!(announced)
        }
    };
    Ok(Update::notice(done))
}

/// The old name is put on hold first, so that there is no moment in which to take it back.
async fn rename(login: &Login, name: &str, new: &str) -> Result<Text, Error> {
    let (hall, player) = (&login.hall, login.hall.players.find(name).await?);
    let (time, target) = (hall.policy().retention.held_names, hold_on(&player.name));
    let is_taken_away = target != hold_on(new) && !hall.sanctions.is_held(&player.name);
    if is_taken_away {
        let (label, expires) = (player.name.to_string(), Some(login.now() + time.0));
        let hold = Sanction {
            kind: SanctionKind::Hold,
            target: target.clone(),
            label,
            reason: String::new(),
            expires,
        };
        login.store().impose(hold).await?;
        hall.signals.send(Signal::SanctionsChanged).await?;
    }
    let renamed = hall.players.rename(&player, new, true).await;
    if is_taken_away && renamed.is_err() {
        login.store().lift(SanctionKind::Hold, &target).await?;
        hall.signals.send(Signal::SanctionsChanged).await?;
    }
    let held = is_taken_away.then(|| text!(name_is_held, old = player.name, time));
    Ok(sentences([Some(text!(renamed, old = player.name, new = renamed?)), held]))
}

fn clean_reason(typed: &str) -> Result<String, Refusal> {
    if typed.is_empty() { Ok(String::new()) } else { chat::clean_chat(typed) }
}

struct Resolved {
    target: Target,
    /// Its name or range, as that is spelt.
    label: String,
    /// Where a guest is or last was.
    guest_address: Option<IpAddr>,
}

async fn resolve(
    login: &Login,
    kind: Option<SanctionKind>,
    typed: &AdminTarget,
) -> Result<Resolved, Error> {
    let named = |target| Resolved { target, label: typed.to_string(), guest_address: None };
    match typed {
        AdminTarget::Network(network) => Ok(named(Target::Network(*network))),
        AdminTarget::Name(name) if name.is_empty() => refuse!(name_a_target),
        AdminTarget::Name(name) if kind == Some(SanctionKind::Hold) => Ok(named(hold_on(name))),
        AdminTarget::Name(name) => {
            let (id, name) = login.hall.players.find_recent(name).await?;
            let guest_address = login.hall.players.guest_addresses(id, &name).first().copied();
            Ok(Resolved { target: Target::Player(id), label: name.to_string(), guest_address })
        }
    }
}

/// Those online whom a target covers, in the order of their names, with their addresses.
async fn online(login: &Login, target: &Target, after: &str) -> Vec<(Peer, Vec<IpAddr>)> {
    login.hall.cluster.received().await;
    let presence = login.hall.presence.lock();
    let peers = match *target {
        Target::Player(id) => Vec::from_iter(presence.peer_by_id(id)),
        Target::Network(_) | Target::Key(_) | Target::Name(_) => {
            presence.page("", after, usize::MAX)
        }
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
    let (Resolved { target, label, .. }, reason) =
        (resolve(login, None, target).await?, clean_reason(reason)?);
    if online(login, &target, "").await.is_empty() {
        refuse!(target_not_online, label);
    }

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
    let (now, Resolved { target, label, guest_address }) =
        (login.now(), resolve(login, Some(kind), target).await?);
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

    login.hall.signals.send(Signal::SanctionsChanged).await?;
    let caveat =
        guest_address.map(|address| text!(guest_can_return, command = kind.word(), address));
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
    let (typed, resolved) = (
        target.to_string(),
        resolve(login, Some(kind), target).await.ok().map(|found| found.target),
    );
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
        let is_labelled = is_same_name(&sanction.label, &typed);
        is_resolved(sanction)
            || is_labelled && (!is_known || matches!(sanction.target, Target::Key(_)))
    });
    let Some(Sanction { label, .. }) = sanctions.first() else {
        refuse!(no_sanction, kind, typed = quoted(&typed));
    };
    for sanction in &sanctions {
        login.store().lift(kind, &sanction.target).await?;
    }

    login.hall.signals.send(Signal::SanctionsChanged).await?;
    Ok(text!(lifted, kind, label))
}
