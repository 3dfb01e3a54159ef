//! End-to-end tests over loopback, against a server whose clock the test moves.

mod accounts;

mod browsers;
#[path = "../../../tests/program/clients.rs"]
mod clients;
mod collisions;
mod controls;
mod every_screen;
mod fair_play;
mod faults;
mod friends;
mod ghosts;
mod gomoku;
mod interactive;
mod languages;
mod limits;
mod links;
mod moderation;
mod monkey;
mod newer;
mod nodes;
mod operators;
mod patches;
mod people;
mod puzzles;
mod released;
mod screens;
mod shared_boards;
mod slow_games;
mod study;
mod tables;
mod terminals;
mod tournaments;
mod upkeep;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use clients::{Bot, Terminal, X_WINS, duel, one_shot, play_moves};
use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Builder, Server};
use crate::databases::{Home, on_both_databases};
use crate::hall::Clock;
use crate::matches::Time;

/// Noon on 2030-01-01.
const START: Time = Time(1_893_499_200_000);

struct Hall {
    server: Server,
    clock: Clock,
    folder: Arc<Home>,
    config: String,
    ssh: SocketAddr,
    tcp: SocketAddr,
}

impl Hall {
    async fn open() -> Self {
        Self::with("").await
    }

    /// With `TEST_HALLS_ON_POSTGRES` set, every test that does not look into the file runs there instead.
    async fn with(config: &str) -> Self {
        let home = match std::env::var_os("TEST_HALLS_ON_POSTGRES") {
            Some(_) => Home::postgres().await,
            None => Home::sqlite(),
        };
        Self::start(Server::builder(), config, Arc::new(home), Clock::standing_at(START)).await
    }

    /// Two nodes that know of each other. The second reaches the database as `db`.
    async fn pair(home: Home, db: &str) -> [Self; 2] {
        let (home, clock) = (Arc::new(home), Clock::standing_at(START));
        let first = Self::start(Server::builder(), "", home.clone(), clock.clone()).await;
        let second = Self::start(Server::builder(), &format!("db = '{db}'"), home, clock).await;
        first.monitor().reaches("gridhall_nodes", 2).await;
        [first, second]
    }

    /// Boxed, or rustc would copy this large future into every codegen unit that awaits it.
    fn start(
        builder: Builder,
        config: &str,
        folder: Arc<Home>,
        clock: Clock,
    ) -> BoxFuture<'_, Self> {
        Box::pin(async move {
            let addresses =
                ["ssh", "tcp", "metrics"].map(|key| format!("{key} = '127.0.0.1:0'\n")).concat();
            let mut builder =
                builder.config(&(addresses + config)).unwrap().data_dir(folder.path());
            if builder.config.db.is_empty() {
                builder.config.db = folder.db.clone();
            }
            let server = Builder { clock: clock.clone(), ..builder }.start().await.unwrap();
            Self {
                ssh: server.ssh_address(),
                tcp: server.tcp_address().unwrap(),
                config: config.into(),
                server,
                clock,
                folder,
            }
        })
    }

    async fn restart_after(self, seconds: u64) -> Self {
        self.server.shut_down().await;
        self.clock.advance(Duration::from_secs(seconds));
        Self::start(Server::builder(), &self.config, self.folder, self.clock).await
    }

    fn list_key(&self, file: &str, name: &str) {
        let key = clients::key(name).public_key().to_openssh().unwrap();
        std::fs::write(self.folder.path().join("keys").join(file), key).unwrap();
    }

    /// What an `admin` command prints.
    async fn admin(&self, words: &str) -> String {
        self.list_key("operators", "boss");
        one_shot(self.ssh, "boss", &format!("admin {words}")).await.0
    }

    /// A guest who comes through a proxy from this address, and has sent `json`.
    async fn guest_from(&self, address: &str) -> Bot {
        let (family, own) = if address.contains(':') { (6, "::1") } else { (4, "127.0.0.1") };
        let mut bot = Bot::raw(self.tcp).await;
        bot.send(&format!("PROXY TCP{family} {address} {own} 1 2\r\njson")).await;
        bot
    }

    fn monitor(&self) -> clients::Monitor {
        clients::Monitor(self.server.metrics_address.unwrap())
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("gridhall.db")).unwrap()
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
        use crate::game::{Search, Solvers};
        let rows: Vec<_> = state["board"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().replace('@', "-"))
            .collect();
        let maze = crate::game::maze::Maze::from_rows(&rows).unwrap();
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
