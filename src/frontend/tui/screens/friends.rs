//! The rows of the page of friends and messages, and what can be done with a player.

use super::rows::Row;
use crate::api::{
    AccountCommand, ClientView, Command, Friend, FriendCommand, MatchId, Message, Peer,
    TableCommand, Update,
};
use crate::frontend::tui::effect::{Dialog, Effect};
use crate::text::{Text, ToText, plain, text};

fn tell(name: &str) -> Effect {
    let name = name.to_owned();
    Effect::prompt(text!(tell_title, name), Text::EMPTY, move |text| {
        Effect::run(FriendCommand::Tell { name: name.clone(), text })
    })
}

pub(super) fn report(name: &str) -> Effect {
    let name = name.to_owned();
    Effect::prompt(text!(report_title, name), text!(report_about), move |reason| {
        Effect::Run(Command::Report { name: name.clone(), reason })
    })
}

/// `peer` is set if they are online.
pub(super) fn player_menu(name: &str, peer: Option<&Peer>) -> Effect {
    let in_match = peer.and_then(|peer| peer.in_match);
    Effect::PlayerMenu { name: name.into(), in_match, can_be_removed: false }
}

/// `lists` has whom the viewer follows and blocks.
pub(in crate::frontend::tui) fn menu_of(
    name: &str,
    in_match: Option<MatchId>,
    can_be_removed: bool,
    lists: &[Update],
) -> Dialog {
    let (mut is_followed, mut is_blocked) = (false, false);
    for list in lists {
        match list {
            Update::Friends { friends } => {
                is_followed = friends.iter().any(|friend| &*friend.name == name)
            }
            Update::Blocked { names } => is_blocked = names.iter().any(|own| &**own == name),
            _ => {}
        }
    }
    let entries = [
        Some((text!(challenge), Effect::challenge(name))),
        in_match.map(|id| (text!(watch), Effect::open(id))),
        Some((text!(profile), Effect::profile_of(name))),
        Some((text!(send_message), tell(name))),
        Some((
            if is_followed { text!(unfollow) } else { text!(follow) },
            Effect::run(FriendCommand::Follow { name: name.into(), follows: !is_followed }),
        )),
        Some((
            if is_blocked { text!(unblock) } else { text!(block) },
            Effect::run(AccountCommand::Block { name: name.into(), is_blocked: !is_blocked }),
        )),
        Some((text!(report), report(name))),
        can_be_removed
            .then(|| (text!(remove_from_table), Effect::run(TableCommand::Remove(name.into())))),
    ];
    let entries = entries.into_iter().flatten().map(|(entry, effect)| (entry, Text::EMPTY, effect));
    Dialog::Menu { title: name.to_text(), entries: entries.collect() }
}

fn typed_name(typed: &str) -> String {
    plain(typed.trim())
}

pub(super) fn friends(friends: &[Friend]) -> Vec<Row> {
    let row = |friend: &Friend| {
        Row::item(
            [friend.name.to_text(), friend.whereabouts()],
            player_menu(&friend.name, friend.online.as_ref()),
        )
    };
    let follow = Effect::prompt(text!(follow_somebody), text!(which_name), |name| {
        Effect::run(FriendCommand::Follow { name: typed_name(&name), follows: true })
    });
    let write =
        Effect::prompt(text!(send_message), text!(which_name), |name| tell(&typed_name(&name)));
    let actions =
        [Row::item([text!(follow_somebody)], follow), Row::item([text!(send_message)], write)];
    [Row::Heading(text!(heading_friends))]
        .into_iter()
        .chain(friends.iter().map(row))
        .chain(actions)
        .collect()
}

/// The latest first. Choosing one answers it.
pub(super) fn messages(messages: &[Message], client: &ClientView<'_>) -> Vec<Row> {
    let row = |message: &Message| {
        let (who, other) = match message.from == client.me.name {
            true => (text!(message_to, name = message.to), &message.to),
            false => (message.from.to_text(), &message.from),
        };
        Row::item([who, message.text.to_text(), message.age(client.now)], tell(other))
    };
    let rows = messages.iter().rev().map(row);
    Row::section(text!(heading_messages), rows)
}
