//! What operators are shown, as plain text.

use std::net::IpAddr;

use super::columns::columns;
use crate::api::{ConnectedPeer, Report, ReportedLine, ReportedRoom, SanctionView};
use crate::text::{Language, Separator, Text, ToText, text};

fn addresses(addresses: &[IpAddr]) -> Text {
    Separator::Space.join(addresses)
}

pub(super) fn connected(peer: &ConnectedPeer) -> [Text; 3] {
    [peer.label.clone(), addresses(&peer.addresses), peer.activity.to_text()]
}

pub(super) fn sanction(sanction: &SanctionView) -> [Text; 4] {
    let end = sanction
        .expires
        .map_or(text!(for_good), |time| text!(until, time = time.utc().to_string()));
    [sanction.kind.to_text(), sanction.target.to_text(), end, sanction.reason.to_text()]
}

pub(super) fn report_row(report: &Report) -> [Text; 3] {
    let renamed = report.now_called.as_ref().map(|name| text!(now_called, name)).to_text();
    let name =
        Separator::Space.join([report.name.to_text(), renamed, addresses(&report.addresses)]);
    [
        report.id.to_text(),
        report.time.utc().to_string().into(),
        text!(report_line, from = report.from, name, reason = report.reason),
    ]
}

pub(super) fn report(report: &Report, language: Language) -> Text {
    let line = |line: &ReportedLine| {
        let room = match line.room {
            ReportedRoom::Lobby => text!(room_lobby),
            ReportedRoom::Table => text!(room_table),
            ReportedRoom::Match => text!(room_match),
            ReportedRoom::Message => text!(room_message),
        };
        [room, format!("<{}> {}", line.from, line.text).into()]
    };
    Separator::Line.join([
        Separator::Space.join(report_row(report)),
        columns(language, report.talk.iter().map(line), text!(no_talk_in_report)),
    ])
}
