//! Reporting a player, and what operators do with reports.

use std::sync::Arc;

use super::login::Login;
use crate::api::{
    ChatLine, Error, Report, ReportId, ReportedLine, ReportedRoom, Update, is_same_name,
};
use crate::game::refuse;
use crate::hall::{LimitedAction, chat};
use crate::matches::{PlayerId, Time};
use crate::store::StoreError;
use crate::text::{Text, text};

/// In the whole hall.
const MAX_REPORTS: u32 = 5_000;
const REPORTS_PER_PAGE: u32 = 20;
/// Of the messages between the two players, and of talk that is no longer on show.
const LINES_KEPT: usize = 40;

/// The talk that a connection shows besides the lobby's.
pub(super) struct ShownTalk<'a> {
    pub(super) in_match: &'a [ChatLine],
    pub(super) at_table: &'a [ChatLine],
}

/// Talk that a connection has shown and shows no longer, since many leave or block before they report.
#[derive(Default)]
pub(super) struct EarlierTalk(Vec<ReportedLine>);

fn lines_in(room: ReportedRoom, lines: &[ChatLine]) -> impl Iterator<Item = ReportedLine> {
    lines.iter().map(move |line| ReportedLine {
        room,
        speaker: Some(line.from),
        from: line.name.clone(),
        text: line.text.clone(),
    })
}

impl EarlierTalk {
    fn keep(&mut self, lines: impl IntoIterator<Item = ReportedLine>) {
        let new: Vec<_> = lines.into_iter().filter(|line| !self.0.contains(line)).collect();
        self.0.extend(new);
        self.0.drain(..self.0.len().saturating_sub(LINES_KEPT));
    }

    pub(super) fn keep_match(&mut self, chat: &[ChatLine]) {
        self.keep(lines_in(ReportedRoom::Match, chat));
    }

    /// To come before a block, which hides that player's talk and deletes their messages.
    pub(super) async fn keep_from(&mut self, login: &Login, shown: ShownTalk<'_>, name: &str) {
        if let Ok(other) = login.hall.players.find(name).await
            && let Ok(talk) = visible_talk(login, shown, other.id, &other.name).await
        {
            self.keep(talk.into_iter().filter(|line| line.speaker == Some(other.id)));
        }
    }
}

async fn visible_talk(
    login: &Login,
    shown: ShownTalk<'_>,
    other: PlayerId,
    name: &Arc<str>,
) -> Result<Vec<ReportedLine>, StoreError> {
    let (me, mut in_lobby) = (&login.me, login.hall.lobby.chat_after(0));
    in_lobby.retain(|line| line.from == other || !me.blocked.contains(&line.from));
    let mut messages = login.store().messages_to(me.id).await?;
    messages.extend(login.store().messages_to(other).await?);
    messages.retain(|row| [(me.id, other), (other, me.id)].contains(&(row.sender, row.recipient)));
    messages.sort_by_key(|row| row.time);
    let messages =
        messages.drain(messages.len().saturating_sub(LINES_KEPT)..).map(|row| ReportedLine {
            room: ReportedRoom::Message,
            speaker: Some(row.sender),
            from: if row.sender == other { name } else { &me.name }.clone(),
            text: row.text.into(),
        });
    let rooms = lines_in(ReportedRoom::Lobby, &in_lobby)
        .chain(lines_in(ReportedRoom::Table, shown.at_table));
    Ok(rooms.chain(lines_in(ReportedRoom::Match, shown.in_match)).chain(messages).collect())
}

/// The name may since have been given up, or have gone to somebody else, so whoever last spoke under
/// it comes first.
async fn meant(
    login: &Login,
    shown: &ShownTalk<'_>,
    earlier: &EarlierTalk,
    typed: &str,
) -> Result<(PlayerId, Arc<str>), Error> {
    let in_lobby = login.hall.lobby.chat_after(0);
    let now_shown = in_lobby
        .iter()
        .chain(shown.at_table)
        .chain(shown.in_match)
        .map(|line| (line.from, &line.name));
    let speakers: Vec<_> = earlier
        .0
        .iter()
        .filter_map(|line| Some((line.speaker?, &line.from)))
        .chain(now_shown)
        .collect();
    match speakers.into_iter().rfind(|(_, name)| is_same_name(name, typed)) {
        Some((id, name)) => Ok((id, name.clone())),
        None => login.hall.players.find_recent(typed).await,
    }
}

/// Older ones count as gone, though pruning may not have come to them yet.
fn kept_since(login: &Login) -> Time {
    login.now() - login.hall.policy().retention.reports.0
}

pub(super) async fn add(
    login: &Login,
    shown: ShownTalk<'_>,
    earlier: &EarlierTalk,
    name: &str,
    reason: &str,
) -> Result<Update, Error> {
    let reason = chat::clean_chat(reason)?;
    let (other, name) = meant(login, &shown, earlier, name).await?;
    if other == login.me.id {
        refuse!(report_self);
    }
    if login.store().count_reports(kept_since(login)).await? >= MAX_REPORTS {
        refuse!(reports_full);
    }
    login.hall.cluster.count(LimitedAction::Report, &login.limit_keys()).await?;
    let visible = visible_talk(login, shown, other, &name).await?;
    let mut talk: Vec<_> =
        earlier.0.iter().filter(|line| !visible.contains(line)).cloned().collect();
    talk.extend(visible);
    talk.sort_by_key(|line| line.room);
    let addresses = login.hall.players.guest_addresses(other, &name);
    let mut report = Report {
        id: ReportId::from_lot(rand::random()),
        time: login.now(),
        from: login.me.name.clone(),
        name,
        player: Some(other),
        now_called: None,
        addresses,
        reason,
        talk,
    };
    loop {
        match login.store().add_report(&report).await {
            Err(StoreError::Conflict) => report.id = ReportId::from_lot(rand::random()),
            added => break added?,
        }
    }
    tracing::warn!(id = %report.id, from = &*report.from, name = &*report.name, "a player was reported");
    let time = login.hall.policy().retention.reports;
    Ok(Update::notice(text!(reported, name = report.name, time)))
}

/// Puts the player's present name, if that is another, in place of their id.
async fn named(login: &Login, mut report: Report) -> Result<Report, StoreError> {
    if let Some(player) = report.player.take() {
        let online = login.hall.presence.lock().name(player);
        let stored = login.store().player(player).await?.map(|row| row.name.into());
        report.now_called = online.or(stored).filter(|name| *name != report.name);
    }
    Ok(report)
}

pub(super) async fn list(login: &Login, page: u32) -> Result<Update, Error> {
    let skip = page.saturating_mul(REPORTS_PER_PAGE);
    let mut reports = Vec::new();
    for report in login.store().reports(kept_since(login), skip, REPORTS_PER_PAGE).await? {
        reports.push(named(login, Report { talk: Vec::new(), ..report }).await?);
    }
    let next = (reports.len() == REPORTS_PER_PAGE as usize)
        .then(|| format!("admin reports page={}", page + 2));
    Ok(Update::Reports { reports, next })
}

pub(super) async fn read(login: &Login, id: ReportId) -> Result<Report, Error> {
    match login.store().report(id, kept_since(login)).await? {
        Some(report) => Ok(named(login, report).await?),
        None => refuse!(unknown_report),
    }
}

pub(super) async fn dismiss(login: &Login, id: ReportId) -> Result<Text, Error> {
    read(login, id).await?;
    login.store().remove_report(id).await?;
    Ok(text!(report_dismissed, id))
}
