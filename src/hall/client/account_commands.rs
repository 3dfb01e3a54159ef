//! The commands on a player's own account, of which some reach into the rest of the connection.

use super::download::{self, Downloading};
use super::{Client, account, friends, keys, membership, shown_talk};
use crate::api::{AccountCommand, CodePurpose, Connection, Download, Error, Notice, Reply, Update};
use crate::store::CodeKind;

impl Client {
    pub(super) async fn run_account(&mut self, command: AccountCommand) -> Result<Reply, Error> {
        let login = &mut self.login;
        Ok(match command {
            AccountCommand::Hello => self.view().hello().into(),
            AccountCommand::DeclareBot => {
                login.is_bot = !login.info.is_browser;
                login.show_activity(self.open.as_ref().map(|open| &*open.game));
                Reply::NONE
            }
            AccountCommand::Rename(name) => {
                account::rename(login, &name).await?;
                self.view().hello().into()
            }
            AccountCommand::Settings => Update::Settings(login.me.settings).into(),
            AccountCommand::Set(setting) => account::set(login, setting).await?.into(),
            AccountCommand::Blocked => account::blocked(login).await?.into(),
            AccountCommand::Block { name, is_blocked } => {
                if is_blocked {
                    self.earlier_talk
                        .keep_from(login, shown_talk(&self.open, &self.club), &name)
                        .await;
                }
                let (other, name) = account::set_block(login, &name, is_blocked).await?;
                if is_blocked {
                    self.login.inbox.post(|pending| pending.messages = true);
                    self.matchmaker().decline_all_from(other).await;
                    self.open
                        .iter_mut()
                        .for_each(|open| open.chat.retain(|line| line.from != other));
                }
                Update::Notice { message: Notice::Blocked { name, is_blocked } }.into()
            }
            AccountCommand::NewCode(purpose) => keys::issue_code(login, purpose).await?.into(),
            AccountCommand::Link(code) => {
                // Somebody with a key may have resumed as the guest whom they now want to keep.
                if let Some(key) = login
                    .info
                    .key
                    .as_ref()
                    .filter(|_| login.me.is_guest() && code.purpose() == CodePurpose::Guest)
                    && let Some(account) = login.store().player_with_key(key).await?
                {
                    login.owner_of(CodeKind::Guest, &code).await?;
                    self.switch_to(account, None).await?;
                }
                let moved = keys::move_key(&self.login, &code).await?;
                self.switch_to(moved.owner, None).await?;
                Reply::Now(vec![moved.finish(&mut self.login).await?, self.view().hello()])
            }
            AccountCommand::Keys => Update::Keys { keys: keys::list(login).await? }.into(),
            AccountCommand::Unlink(which) => {
                keys::unlink(login, &which).await?;
                Update::Keys { keys: keys::list(login).await? }.into()
            }
            AccountCommand::Download => {
                let created_ms = login.store().player(login.me.id).await?.map(|row| row.created);
                let (messages, mut answers) = (friends::messages(login).await?, Vec::new());
                for command in download::account_commands(login) {
                    answers.extend((self as &mut dyn Connection).ask(command).await?);
                }
                answers.push(messages);
                self.downloading = Some(Box::new(Downloading::START));
                Update::Download(Download::Account { created_ms, answers }).into()
            }
            AccountCommand::DownloadMore => match &mut self.downloading {
                Some(downloading) => Update::Download(downloading.next_part(login).await?).into(),
                None => Reply::NONE,
            },
            AccountCommand::Delete { name } => {
                account::check_confirmed(login, &name)?;
                _ = self.matchmaker().cancel().await;
                for own in self.login.hall.gatherings.of_player(self.login.me.id) {
                    membership::leave(&self.login, own.id).await?;
                }
                account::delete(&mut self.login).await.map(|()| Reply::NONE)?
            }
        })
    }
}
