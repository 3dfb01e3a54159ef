//! Letting a browser into a private hall.

use std::io;
use std::net::IpAddr;

use super::Shared;
use crate::api::{AccountCommand, Connection, Error, InteractiveUpdate, Update};
use crate::game::{refusal, refuse};
use crate::hall::{Client, ConnectionInfo, Visitor};
use crate::net::session::{Input, Link};
use crate::text::{Text, ToText, split_word};

/// Returns once the browser's account has an allowed key. Until then it can only send `link`.
pub(super) async fn admit<L: Link>(
    shared: &Shared,
    address: IpAddr,
    info: &ConnectionInfo,
    link: &mut L,
) -> io::Result<()> {
    let visitor = Visitor { hall: &shared.hall, address };
    let mut error = match visitor.keys_beside(info.key.as_deref().unwrap_or_default()).await {
        Ok(keys) if shared.keys.allow_any(&keys) => return Ok(()),
        Ok(_) => refusal!(private_browser).into(),
        Err(error) => error,
    };
    loop {
        link.send(L::refusal(&error, info.language).into_bytes()).await?;
        let Input::Bytes(line) = link.receive().await else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        match join_account(shared, &visitor, info, &String::from_utf8_lossy(&line)).await {
            Ok(message) => {
                let json = || serde_json::to_vec(&InteractiveUpdate::Linked { message });
                return link.send(info.language.while_serialising(json)?).await;
            }
            Err(refused) => error = refused,
        }
    }
}

/// Runs `link CODE` if the code is of an account with an allowed key, and returns what it says.
async fn join_account(
    shared: &Shared,
    visitor: &Visitor<'_>,
    info: &ConnectionInfo,
    line: &str,
) -> Result<Text, Error> {
    let typed = match split_word(line) {
        (word, typed) if word == "link" => typed,
        _ => refuse!(private_browser),
    };
    let AccountCommand::Link(code) = AccountCommand::link(typed)? else { refuse!(private_browser) };
    if !shared.keys.allow_any(&visitor.keys_behind(&code).await?) {
        refuse!(private_browser);
    }
    let info = ConnectionInfo { is_allowed: true, ..info.clone() };
    let client: &mut dyn Connection = &mut Client::admit(&shared.hall, info, false).await?;
    let notice = |update| match update {
        Update::Notice { message } => Some(message.to_text()),
        _ => None,
    };
    Ok(client.ask(AccountCommand::Link(code)).await?.into_iter().find_map(notice).to_text())
}
