//! One line in, one call to the arcade.

use serde_json::json;

use super::{Flow, Line};
use crate::game::refuse;
use crate::hall::{Client, Error};
use crate::matches::{Action, PlayAction};
use crate::text::{quoted, split_word};

impl Line {
    pub(crate) async fn run(&mut self, client: &mut Client, text: &str) -> Flow {
        let (mut word, mut rest) = split_word(text);
        if word == "json" {
            self.is_json = true;
            client.declare_bot();
            if rest.is_empty() {
                self.hello(client);
                self.repeat_what_stands(client).await;
                return Flow::Done;
            }
            (word, rest) = split_word(rest);
        }
        if matches!(word.as_str(), "quit" | "exit") {
            return Flow::Quit;
        }
        let identity = client.me().id;
        let result = self.dispatch(client, &word, rest).await;
        if client.me().id != identity && result.is_err() {
            self.hello(client);
        }
        let Err(error) = result else { return Flow::Done };
        match error {
            Error::InDoubt => self.send(
                json!({ "type": "error", "message": error.to_string(), "in_doubt": true }),
                format_args!("Error: {error}"),
            ),
            _ => self.error(&error),
        }
        if error.is_bump() {
            self.ring(client);
        }
        Flow::Refused
    }

    async fn dispatch(&mut self, client: &mut Client, word: &str, rest: &str) -> Result<(), Error> {
        match word {
            "help" | "?" => self.help(client, rest)?,
            "admin" => self.admin(client, rest).await?,
            "who" => self.who(client, rest).await,
            "games" => self.listings(
                client,
                "games",
                &client.unfinished().await?,
                "You have no unfinished games.",
            ),
            "live" => self.listings(
                client,
                "live",
                &client.live_games().await?,
                "Nobody is playing anybody just now.",
            ),
            "seeks" => {
                self.listings(client, "seeks", &client.seeks().await?, "Nobody is seeking a game.")
            }
            "history" => self.history(client, rest).await?,
            "profile" => self.profile(&client.profile(rest, 0).await?),
            "top" => self.top(&client.top(rest).await?),
            "daily" => self.dailies(client).await?,

            "play" | "resume" | "watch" | "board" => self.open(client, word, rest).await?,
            "leave" => {
                client.current()?;
                client.close();
                self.notice("You are back in the lobby.");
            }
            "challenge" | "seek" | "quick" | "invite" | "join" | "cancel" | "accept"
            | "decline" | "rematch" | "start" => {
                self.arrange(client, word, rest).await?;
            }
            "undo" => self.act(client, &Action::Play(PlayAction::Undo)).await?,
            "redo" => self.act(client, &Action::Play(PlayAction::Redo)).await?,
            "resign" => self.act(client, &Action::Play(PlayAction::Resign)).await?,
            "abort" => self.act(client, &Action::Play(PlayAction::Abort)).await?,
            "draw" => self.act(client, &Action::Play(PlayAction::Draw)).await?,
            "claim" => self.act(client, &Action::Play(PlayAction::Claim)).await?,

            "hint" => self.hint(client).await?,
            "odds" => self.odds(client).await?,
            "solvers" => self.solvers(client)?,
            "solve" => self.solve(client, rest).await?,
            "step" => self.step(client, rest)?,
            "replay" => self.replay(client, rest)?,
            "review" => self.review(client, true).await?,

            "say" => client.say(rest)?,
            "block" | "unblock" if rest.is_empty() => self.blocked(client).await?,
            "block" | "unblock" => {
                let name = client.set_block(rest, word == "block").await?;
                self.notice(format_args!("You have {word}ed {name}."));
            }
            "name" | "set" | "link" | "recovery" | "recover" | "keys" | "unlink" | "delete" => {
                self.account(client, word, rest).await?
            }

            _ if client.game().is_some() => self.play_move(client, word, rest).await?,
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => _ = client.current()?,
            _ => refuse!("There is no command {}, and no game is open. Try help.", quoted(word)),
        }
        Ok(())
    }

    async fn open(&mut self, client: &mut Client, word: &str, rest: &str) -> Result<(), Error> {
        let identity = client.me().id;
        match word {
            "play" => client.play(rest).await?,
            "resume" => client.resume(rest).await?,
            "watch" => client.watch(rest).await?,
            _ => _ = client.current()?,
        }
        if client.me().id != identity {
            self.hello(client);
        }
        self.show(client).await;
        Ok(())
    }

    async fn act(&mut self, client: &mut Client, action: &Action) -> Result<(), Error> {
        let before = client.current()?.clone();
        client.act(action).await?;
        self.report_change(client, &before).await;
        if let Some(honours) = client.honours().filter(|_| !self.is_json) {
            self.notice(honours);
        }
        Ok(())
    }

    async fn play_move(
        &mut self,
        client: &mut Client,
        word: &str,
        rest: &str,
    ) -> Result<(), Error> {
        let (game, text) = (client.current()?, format!("{word} {rest}").trim_end().to_owned());
        let is_move_word =
            game.game.info().moves.iter().any(|(example, _)| split_word(example).0 == word);
        match game.game.parse_move(&text) {
            Ok(chosen) => self.act(client, &Action::Play(PlayAction::Move(chosen))).await,
            Err(usage) if !is_move_word && word.chars().all(char::is_alphabetic) => {
                refuse!("There is no command {}; try help. {usage}", quoted(word))
            }
            Err(usage) => Err(usage.into()),
        }
    }

    /// What comes of these arrives as news, since other players can bring the same about.
    async fn arrange(&mut self, client: &mut Client, word: &str, rest: &str) -> Result<(), Error> {
        let before = client.game().cloned();
        match word {
            "challenge" => {
                let (names, words) = split_word(rest);
                client.challenge(&names, words).await?;
            }
            "seek" => client.seek(rest).await?,
            "quick" => client.quick_match(rest).await?,
            "invite" => client.invite(rest).await?,
            "join" => client.join(rest).await?,
            "cancel" => client.cancel().await?,
            "rematch" => client.rematch().await?,
            "start" => client.start().await?,
            _ => client.answer(rest, word == "accept").await?,
        }
        match before.filter(|before| client.game().is_some_and(|game| game.id == before.id)) {
            Some(before) => self.report_change(client, &before).await,
            None => self.show_if_new(client).await,
        }
        Ok(())
    }

    async fn account(&mut self, client: &mut Client, word: &str, rest: &str) -> Result<(), Error> {
        match (word, rest) {
            ("name", "") => self.hello(client),
            ("name", _) => {
                client.rename(rest).await?;
                self.hello(client);
            }
            ("set", "") => self.settings(client),
            ("set", _) => {
                let (name, value) = split_word(rest);
                client.set(&name, value).await?;
                self.settings(client);
            }
            ("link", "") => {
                let code = client.link_code().await?;
                let text =
                    format!("Within ten minutes, connect with the other key and give: link {code}");
                self.send(json!({ "type": "code", "purpose": "link", "code": code }), text);
            }
            ("recovery", _) => {
                let code = client.recovery_code().await?;
                let text = format!(
                    "Keep this safe. If you lose your key, connect with a new one and give: recover {code}"
                );
                self.send(json!({ "type": "code", "purpose": "recovery", "code": code }), text);
            }
            ("link" | "recover", _) => {
                let linked = client.link(rest).await?;
                self.notice(linked.sentence());
                self.hello(client);
            }
            ("delete", _) => client.delete_account(rest).await?,
            ("unlink", _) => {
                client.unlink(rest).await?;
                self.keys(client).await?;
            }
            _ => self.keys(client).await?,
        }
        Ok(())
    }
}
