//! The rows of the settings: the display, and the account with its keys and codes.

use super::rows::Row;
use crate::api::{AccountCommand, ClientView, CodePurpose, Command, Key, without_terminal};
use crate::frontend::tui::effect::{Dialog, Effect};
use crate::text::{ToText, plain, text};

pub(super) fn enter_code() -> Effect {
    Effect::prompt(text!(enter_a_code), text!(which_codes), |code| {
        Effect::try_run(Command::for_code(plain(&code).trim()))
    })
}

pub(super) fn rows(client: &ClientView<'_>) -> Vec<Row> {
    let me = client.me;
    let action = |name, remark, effect: Effect| Row::item([name, remark], effect);
    let mut rows = vec![Row::Heading(text!(heading_display))];
    rows.extend(me.settings.choices().map(Row::Choice));
    rows.extend([Row::Gap, Row::Heading(text!(heading_account))]);
    rows.push(action(
        text!(name),
        me.name.to_text(),
        Effect::prompt(text!(rename), text!(name_rules), |name| {
            Effect::run(AccountCommand::Rename(name))
        }),
    ));
    if client.connect_command.is_none() {
        return rows;
    }
    rows.push(action(text!(enter_a_code), text!(enter_a_code_about), enter_code()));
    rows.push(action(text!(download_data), text!(download_about), download(client)));
    if let Some(code) = client.guest_code.filter(|_| client.has_key) {
        rows.push(action(
            text!(keep_guest),
            text!(keep_guest_about),
            Effect::run(AccountCommand::Link(code.clone())),
        ));
    } else if let Some(code) = client.guest_code {
        rows.extend([Row::Gap, Row::Remark(text!(your_guest_code, code))]);
        rows.push(Row::Remark(text!(key_gives_account)));
    } else {
        rows.push(action(
            text!(keep_guest),
            text!(keep_guest_about),
            Effect::prompt(text!(keep_guest), text!(keep_guest_prompt), |typed| {
                let typed: String = plain(&typed);
                Effect::try_run(AccountCommand::link(typed.trim()))
            }),
        ));
        rows.push(action(
            text!(link_another_key),
            text!(link_about),
            Effect::run(AccountCommand::NewCode(CodePurpose::Link)),
        ));
        rows.push(action(
            text!(recovery_code),
            text!(recovery_about),
            Effect::run(AccountCommand::NewCode(CodePurpose::Recovery))
                .confirmed(text!(confirm_recovery)),
        ));
        let warning = text!(delete_warning, name = me.name);
        rows.push(action(
            text!(delete_account),
            text!(delete_about),
            Effect::prompt(text!(delete_account), warning, |name| {
                Effect::run(AccountCommand::Delete { name: plain(&name) })
            }),
        ));
    }
    rows
}

/// A screen cannot save a file, so this shows the command that does.
fn download(client: &ClientView<'_>) -> Effect {
    let ssh = without_terminal(client.connect_command.unwrap_or_default());
    let (text, copy) = match client.guest_code {
        Some(code) => (
            text!(download_as_guest),
            format!("printf 'resume {code}\\ndownload\\n' | {ssh} | grep ^{{ > gridhall.jsonl"),
        ),
        None => (text!(download_instructions), format!("{ssh} download > gridhall.jsonl")),
    };
    Effect::Dialog(Dialog::Notice { title: text!(download_data), text, copy })
}

pub(super) fn key(key: Key) -> Row {
    let remove = Effect::run(AccountCommand::Unlink(key.fingerprint.clone()))
        .confirmed(text!(confirm_remove_key));
    match key.is_in_use {
        true => Row::item([key.fingerprint.into(), text!(key_in_use)], None),
        false => Row::item([key.fingerprint.into(), text!(key_added, day = key.added)], remove),
    }
}

pub(super) fn blocked(name: &str) -> Row {
    let unblock = AccountCommand::Block { name: name.into(), is_blocked: false };
    Row::item([name.to_text(), text!(enter_unblocks)], Effect::run(unblock))
}
