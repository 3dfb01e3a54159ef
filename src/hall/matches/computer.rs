//! The computer's turns. It thinks only while somebody is there to see the move.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::{LiveMatch, Matches};
use crate::hall::compute::Work;
use crate::matches::{Action, Actor, Match, PlayAction};

const RETRY: Duration = Duration::from_secs(1);

impl Matches {
    /// Starts, keeps or stops the computer's thinking, as the match now requires.
    pub(in crate::hall) fn update_computer(self: &Arc<Self>, live: &Arc<LiveMatch>) {
        let mut thinking = live.thinking.lock();
        let game = live.state();
        // The opponent's own node thinks. With the opponent away, any node that has a spectator does.
        let is_awaited = game.is_computer_to_move()
            && match game.present_players().first() {
                Some(&opponent) => live.is_viewed_by(opponent),
                None => live.has_viewers(),
            };
        if !is_awaited {
            *thinking = None;
        } else if thinking.as_ref().is_none_or(|(version, _)| *version != game.version()) {
            let stop = CancellationToken::new();
            *thinking = Some((game.version(), stop.clone().drop_guard()));
            self.services.spawn_until_closed(self.clone().take_turn(
                Arc::downgrade(live),
                game,
                stop,
            ));
        }
    }

    async fn take_turn(
        self: Arc<Self>,
        live: Weak<LiveMatch>,
        game: Arc<Match>,
        stop: CancellationToken,
    ) {
        loop {
            let (solvers, asked) = (self.solvers.clone(), game.clone());
            let owners = game.host.map(|host| self.players.limit_keys(host)).unwrap_or_default();
            let is_short = game.exercise().is_none()
                && game
                    .game
                    .is_short_search(&**game.history(0).position(), game.header.mode.level());
            let work = if is_short { Work::Short } else { Work::ComputerMove };
            let thought = self.compute.run(work, owners, move |search| {
                let mut search = search
                    .with_seed(asked.header.origin.seed().wrapping_add(asked.revision.into()));
                let (level, position) =
                    (asked.header.mode.level().unwrap_or_default(), &**asked.history(0).position());
                match asked.exercise() {
                    Some((_, theme)) => {
                        theme.drill.defend(position, &mut search).map(Action::Defend)
                    }
                    None => (asked.game.computer_move(position, level, &solvers, &mut search))
                        .map(|chosen| Action::Play(PlayAction::Move(chosen))),
                }
            });
            let (Some(thought), Some(live)) =
                (stop.run_until_cancelled(thought).await, live.upgrade())
            else {
                return;
            };
            let played = match thought {
                Ok(action) => {
                    let decide = |now: &Match, time| match now.version() == game.version() {
                        true => now.decide(Actor::COMPUTER, &action, time),
                        false => Ok(now.change(time)),
                    };
                    self.commit(&live, &decide).await
                }
                Err(refusal) => Err(refusal.into()),
            };
            let Err(error) = played else { return };
            tracing::warn!(id = %game.id, %error, "the computer could not move, and will try again");
            drop(live);
            stop.run_until_cancelled(tokio::time::sleep(RETRY)).await;
        }
    }
}
