//! One line in, one call to the arcade.

use serde_json::json;

use super::{Flow, Line};
use crate::game::refuse;
use crate::hall::{Error, Visit};
use crate::matches::Action;
use crate::text::{quoted, split_word};

impl Line {
    pub(crate) async fn run(&mut self, visit: &mut Visit, text: &str) -> Flow {
        let (mut word, mut rest) = split_word(text);
        if word == "json" {
            self.is_json = true;
            visit.declare_bot();
            if rest.is_empty() {
                self.hello(visit);
                self.repeat_what_stands(visit).await;
                return Flow::Done;
            }
            (word, rest) = split_word(rest);
        }
        if matches!(word.as_str(), "quit" | "exit") {
            return Flow::Quit;
        }
        let identity = visit.me().id;
        let result = self.dispatch(visit, &word, rest).await;
        if visit.me().id != identity && result.is_err() {
            self.hello(visit);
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
            self.ring(visit);
        }
        Flow::Refused
    }

    async fn dispatch(&mut self, visit: &mut Visit, word: &str, rest: &str) -> Result<(), Error> {
        match word {
            "help" | "?" => self.help(visit, rest)?,
            "admin" => self.admin(visit, rest).await?,
            "who" => self.who(visit, rest).await,
            "games" => self.listings(
                visit,
                "games",
                &visit.unfinished().await?,
                "You have no unfinished games.",
            ),
            "live" => self.listings(
                visit,
                "live",
                &visit.live_games().await?,
                "Nobody is playing anybody just now.",
            ),
            "seeks" => {
                self.listings(visit, "seeks", &visit.seeks().await?, "Nobody is seeking a game.")
            }
            "history" => self.history(visit, rest).await?,
            "profile" => self.profile(&visit.profile(rest, 0).await?),
            "top" => self.top(&visit.top(rest).await?),
            "daily" => self.dailies(visit).await?,

            "play" | "resume" | "watch" | "board" => self.open(visit, word, rest).await?,
            "leave" => {
                visit.current()?;
                visit.close();
                self.notice("You are back in the lobby.");
            }
            "challenge" | "seek" | "quick" | "invite" | "join" | "cancel" | "accept"
            | "decline" | "rematch" | "start" => {
                self.arrange(visit, word, rest).await?;
            }
            "undo" => self.act(visit, &Action::Undo).await?,
            "redo" => self.act(visit, &Action::Redo).await?,
            "resign" => self.act(visit, &Action::Resign).await?,
            "abort" => self.act(visit, &Action::Abort).await?,
            "draw" => self.act(visit, &Action::Draw).await?,
            "claim" => self.act(visit, &Action::Claim).await?,

            "hint" => self.hint(visit).await?,
            "odds" => self.odds(visit).await?,
            "solvers" => self.solvers(visit)?,
            "solve" => self.solve(visit, rest).await?,
            "step" => self.step(visit, rest)?,
            "replay" => self.replay(visit, rest)?,
            "review" => self.review(visit, true).await?,

            "say" => visit.say(rest)?,
            "block" | "unblock" if rest.is_empty() => self.blocked(visit).await?,
            "block" | "unblock" => {
                let name = visit.set_block(rest, word == "block").await?;
                self.notice(format_args!("You have {word}ed {name}."));
            }
            "name" | "set" | "link" | "recovery" | "recover" | "keys" | "unlink" | "delete" => {
                self.account(visit, word, rest).await?
            }

            _ if visit.game().is_some() => self.play_move(visit, word, rest).await?,
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => _ = visit.current()?,
            _ => refuse!("There is no command {}, and no game is open. Try help.", quoted(word)),
        }
        Ok(())
    }

    async fn open(&mut self, visit: &mut Visit, word: &str, rest: &str) -> Result<(), Error> {
        let identity = visit.me().id;
        match word {
            "play" => visit.play(rest).await?,
            "resume" => visit.resume(rest).await?,
            "watch" => visit.watch(rest).await?,
            _ => _ = visit.current()?,
        }
        if visit.me().id != identity {
            self.hello(visit);
        }
        self.show(visit).await;
        Ok(())
    }

    async fn act(&mut self, visit: &mut Visit, action: &Action) -> Result<(), Error> {
        let before = visit.current()?.clone();
        visit.act(action).await?;
        self.report_change(visit, &before).await;
        if let Some(honours) = visit.honours().filter(|_| !self.is_json) {
            self.notice(honours);
        }
        Ok(())
    }

    async fn play_move(&mut self, visit: &mut Visit, word: &str, rest: &str) -> Result<(), Error> {
        let (game, text) = (visit.current()?, format!("{word} {rest}").trim_end().to_owned());
        let is_move_word =
            game.game.info().moves.iter().any(|(example, _)| split_word(example).0 == word);
        let board = game
            .board(visit.seat().unwrap_or(0), visit.seat())
            .filter(|_| !is_move_word && word.chars().all(char::is_alphabetic));
        if let Some(Err(usage)) = board.map(|track| track.position().check_spelling(&text)) {
            refuse!("There is no command {}; try help. {usage}", quoted(word));
        }
        self.act(visit, &Action::Move(text)).await
    }

    /// What comes of these arrives as news, since other players can bring the same about.
    async fn arrange(&mut self, visit: &mut Visit, word: &str, rest: &str) -> Result<(), Error> {
        let before = visit.game().cloned();
        match word {
            "challenge" => {
                let (names, words) = split_word(rest);
                visit.challenge(&names, words).await?;
            }
            "seek" => visit.seek(rest).await?,
            "quick" => visit.quick_match(rest).await?,
            "invite" => visit.invite(rest).await?,
            "join" => visit.join(rest).await?,
            "cancel" => visit.cancel().await?,
            "rematch" => visit.rematch().await?,
            "start" => visit.start().await?,
            _ => visit.answer(rest, word == "accept").await?,
        }
        match before.filter(|before| visit.game().is_some_and(|game| game.id == before.id)) {
            Some(before) => self.report_change(visit, &before).await,
            None => self.show_if_new(visit).await,
        }
        Ok(())
    }

    async fn account(&mut self, visit: &mut Visit, word: &str, rest: &str) -> Result<(), Error> {
        match (word, rest) {
            ("name", "") => self.hello(visit),
            ("name", _) => {
                visit.rename(rest).await?;
                self.hello(visit);
            }
            ("set", "") => self.settings(visit),
            ("set", _) => {
                let (name, value) = split_word(rest);
                visit.set(&name, value).await?;
                self.settings(visit);
            }
            ("link", "") => {
                let code = visit.link_code().await?;
                let text =
                    format!("Within ten minutes, connect with the other key and give: link {code}");
                self.send(json!({ "type": "code", "purpose": "link", "code": code }), text);
            }
            ("recovery", _) => {
                let code = visit.recovery_code().await?;
                let text = format!(
                    "Keep this safe. If you lose your key, connect with a new one and give: recover {code}"
                );
                self.send(json!({ "type": "code", "purpose": "recovery", "code": code }), text);
            }
            ("link" | "recover", _) => {
                let linked = visit.link(rest).await?;
                self.notice(linked.sentence());
                self.hello(visit);
            }
            ("delete", _) => visit.delete_account(rest).await?,
            ("unlink", _) => {
                visit.unlink(rest).await?;
                self.keys(visit).await?;
            }
            _ => self.keys(visit).await?,
        }
        Ok(())
    }
}
