//! End-to-end tests over loopback, against a server whose clock the test moves.

mod accounts;
#[path = "../../../tests/program/clients.rs"]
mod clients;
mod collisions;
mod monkey;
mod people;
mod puzzles;
mod screens;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use clients::{Bot, Terminal, X_WINS, duel, one_shot, play_moves};
use serde_json::{Value, json};

use super::{Builder, Server};
use crate::arcade::Clock;
use crate::play::Time;

/// Noon on 2030-01-01.
const START: Time = Time(1_893_499_200_000);

struct Hall {
    server: Server,
    clock: Clock,
    folder: Arc<tempfile::TempDir>,
    ssh: SocketAddr,
    tcp: SocketAddr,
}

impl Hall {
    async fn open() -> Self {
        Self::on(Arc::new(tempfile::tempdir().unwrap()), Clock::standing_at(START)).await
    }

    async fn on(folder: Arc<tempfile::TempDir>, clock: Clock) -> Self {
        let any_port = "127.0.0.1:0".parse().unwrap();
        let builder = Server::builder().ssh(any_port).tcp(Some(any_port)).data_dir(folder.path());
        let server = Builder { clock: clock.clone(), ..builder }.start().await.unwrap();
        Self {
            ssh: server.ssh_address(),
            tcp: server.tcp_address().unwrap(),
            server,
            clock,
            folder,
        }
    }

    async fn restart_after(self, seconds: u64) -> Self {
        self.server.shut_down().await;
        self.clock.advance(Duration::from_secs(seconds));
        Self::on(self.folder, self.clock).await
    }

    fn wait(&self, seconds: u64) {
        self.clock.advance(Duration::from_secs(seconds));
    }

    async fn account(&self, name: &str) -> Bot {
        Bot::account(self.ssh, name).await
    }

    async fn guest(&self) -> Bot {
        Bot::guest(self.tcp).await
    }

    /// The moves that win a puzzle, found with hints in a game of somebody else's.
    async fn solution(&self, words: &str) -> Vec<String> {
        let mut scout = self.guest().await;
        scout.ask(&format!("play {words}"), "state").await;
        scout.follow_hints().await.1
    }

    /// The steps through the maze in a state, for boards that nobody else can be dealt.
    fn way_through(state: &Value) -> String {
        use crate::solvers::{Search, Solvers};
        let rows: Vec<_> = state["board"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().replace('@', "-"))
            .collect();
        let maze = crate::games::maze::Maze::from_rows(&rows).unwrap();
        let steps = Solvers::standard()
            .maze()
            .preferred()
            .solve(&maze, &mut Search::new())
            .unwrap()
            .unwrap();
        steps.iter().map(|step| step.letter()).collect()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
