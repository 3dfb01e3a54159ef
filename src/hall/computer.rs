//! The computer's turns. It thinks only while somebody is there to see the move.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Hall;
use super::compute::Work;
use super::table::LiveMatch;
use crate::matches::{Action, Actor, Match, PlayAction};

const RETRY: Duration = Duration::from_secs(1);

impl Hall {
    /// Starts, keeps or stops the computer's thinking, as the table now requires.
    pub(super) fn prompt_computer(self: &Arc<Self>, table: &Arc<LiveMatch>) {
        let mut thinking = table.thinking.lock();
        let game = table.state();
        // The opponent's own node thinks. With the opponent away, any node that has a spectator does.
        let is_awaited = game.computer_to_move().is_some()
            && match game.present_players().first() {
                Some(&opponent) => table.is_viewed_by(opponent),
                None => !table.viewers.lock().is_empty(),
            };
        if !is_awaited {
            *thinking = None;
        } else if thinking.as_ref().is_none_or(|(revision, _)| *revision != game.revision) {
            let stop = CancellationToken::new();
            *thinking = Some((game.revision, stop.clone().drop_guard()));
            self.spawn_until_closed(self.clone().take_turn(Arc::downgrade(table), game, stop));
        }
    }

    async fn take_turn(
        self: Arc<Self>,
        table: Weak<LiveMatch>,
        game: Arc<Match>,
        stop: CancellationToken,
    ) {
        loop {
            let (solvers, asked) = (self.solvers.clone(), game.clone());
            let owners = game.host.map(|host| self.doers_online(host)).unwrap_or_default();
            let thought = self.compute.run(Work::ComputerMove, owners, move |search| {
                let mut search = search
                    .with_seed(asked.header.origin.seed().wrapping_add(asked.revision.into()));
                let (level, position) = (
                    asked.computer_to_move().unwrap_or_default(),
                    asked.shown_board(0, None)?.position(),
                );
                asked.game.computer_move(&**position, level, &solvers, &mut search)
            });
            let (Some(thought), Some(table)) =
                (stop.run_until_cancelled(thought).await, table.upgrade())
            else {
                return;
            };
            let played = match thought {
                Ok(text) => {
                    let action = Action::Play(PlayAction::Move(text));
                    let decide = |now: &Match, time| match now.revision == game.revision {
                        true => now.decide(Actor::COMPUTER, &action, time),
                        false => Ok(now.change(time)),
                    };
                    self.commit(&table, decide).await
                }
                Err(refusal) => Err(refusal.into()),
            };
            let Err(error) = played else { return };
            tracing::warn!(id = %game.id, %error, "the computer could not move, and will try again");
            drop(table);
            stop.run_until_cancelled(tokio::time::sleep(RETRY)).await;
        }
    }
}
