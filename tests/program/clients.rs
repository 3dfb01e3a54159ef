//! Real clients for tests: SSH, telnet and plain TCP, read as JSON or through a terminal emulator.
//!
//! Large futures are boxed, or rustc would copy each into every codegen unit that awaits it.
#![allow(dead_code, reason = "the library's own tests share this file, and each uses a part")]

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use russh::client::{self, Handle};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;

/// Only a test that is failing ever waits this long.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(40);

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

pub(crate) struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        _: &russh::keys::PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// The same key for the same name.
pub(crate) fn key(name: &str) -> PrivateKey {
    let seed = std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0));
    Ed25519Keypair::from_seed(&seed).into()
}

/// Polls until a condition holds.
pub(crate) async fn until(what: &str, holds: impl AsyncFn() -> bool) {
    let deadline = std::time::Instant::now() + TIMEOUT;
    while !holds().await {
        assert!(std::time::Instant::now() < deadline, "never came about: {what}");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

/// A server's `--metrics` port.
#[derive(Clone, Copy)]
pub(crate) struct Monitor(pub(crate) SocketAddr);

impl Monitor {
    pub(crate) fn get(self, path: &str) -> BoxFuture<'_, String> {
        Box::pin(async move {
            let (mut stream, mut page) = (TcpStream::connect(self.0).await.unwrap(), String::new());
            stream
                .write_all(format!("GET {path} HTTP/1.1\r\nHost: x\r\n\r\n").as_bytes())
                .await
                .unwrap();
            stream.read_to_string(&mut page).await.unwrap();
            page
        })
    }

    pub(crate) async fn metric(self, name: &str) -> u64 {
        let page = self.get("/metrics").await;
        let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {page}")).parse().unwrap()
    }

    pub(crate) async fn reaches(self, name: &str, value: u64) {
        until(&format!("{name} {value}"), async || self.metric(name).await == value).await;
    }
}

/// Logs in as `user`, with the key that `key` names, or with none.
#[expect(clippy::async_yields_async, reason = "a handle is also a future of the connection's end")]
pub(crate) fn log_in<'a>(
    address: SocketAddr,
    user: &'a str,
    key: Option<&'a str>,
) -> BoxFuture<'a, Handle<Trusting>> {
    Box::pin(async move {
        let config = Arc::new(client::Config { nodelay: true, ..Default::default() });
        let mut ssh = client::connect(config, address, Trusting).await.unwrap();
        if let Some(name) = key {
            let key = PrivateKeyWithHashAlg::new(Arc::new(self::key(name)), None);
            assert!(ssh.authenticate_publickey(user, key).await.unwrap().success());
        } else {
            let answer = ssh.authenticate_keyboard_interactive_start(user, None).await.unwrap();
            assert!(matches!(answer, client::KeyboardInteractiveAuthResponse::Success));
        }
        ssh
    })
}

/// The output and exit status of one command.
pub(crate) fn one_shot<'a>(
    address: SocketAddr,
    user: &'a str,
    command: &'a str,
) -> BoxFuture<'a, (String, u32)> {
    Box::pin(async move {
        let ssh = log_in(address, user, Some(user)).await;
        let mut channel = ssh.channel_open_session().await.unwrap();
        channel.exec(true, command).await.unwrap();
        let (mut output, mut status) = (Vec::new(), None);
        while let Some(message) = timeout(TIMEOUT, channel.wait()).await.unwrap() {
            match message {
                russh::ChannelMsg::Data { data } => output.extend(data),
                russh::ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
                _ => {}
            }
        }
        (String::from_utf8(output).unwrap(), status.unwrap())
    })
}

/// A line-mode client.
pub(crate) struct Bot {
    stream: BufReader<Box<dyn Stream>>,
    _ssh: Option<Handle<Trusting>>,
    pub(crate) hello: Value,
}

impl Bot {
    /// In JSON, with the key named after the user.
    pub(crate) async fn account(address: SocketAddr, user: &str) -> Self {
        Self::with_key(address, user, user).await
    }

    pub(crate) async fn with_key(address: SocketAddr, user: &str, key: &str) -> Self {
        Self::person(address, user, key).await.in_json().await
    }

    /// In text, as a person would be.
    pub(crate) fn person<'a>(
        address: SocketAddr,
        user: &'a str,
        key: &'a str,
    ) -> BoxFuture<'a, Self> {
        Box::pin(async move {
            let ssh = log_in(address, user, Some(key)).await;
            let channel = ssh.channel_open_session().await.unwrap();
            channel.request_shell(true).await.unwrap();
            Self {
                stream: BufReader::new(Box::new(channel.into_stream())),
                _ssh: Some(ssh),
                hello: Value::Null,
            }
        })
    }

    /// In JSON, through a program that relays its standard input and output, and ends with them.
    pub(crate) async fn through(
        command: &mut std::process::Command,
    ) -> (Self, std::process::Child) {
        let (own, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
        let [input, output] = [theirs.try_clone().unwrap(), theirs].map(std::os::fd::OwnedFd::from);
        let child = command.stdin(input).stdout(output).spawn().unwrap();
        own.set_nonblocking(true).unwrap();
        let stream = Box::new(tokio::net::UnixStream::from_std(own).unwrap());
        (
            Self { stream: BufReader::new(stream), _ssh: None, hello: Value::Null }.in_json().await,
            child,
        )
    }

    /// Over a WebSocket, with nothing read yet. The error is the status of a refusal.
    pub(crate) fn socket<'a>(
        address: SocketAddr,
        path: &'a str,
        headers: &'a [(&'static str, &'a str)],
    ) -> BoxFuture<'a, Result<Self, u16>> {
        use futures_util::{SinkExt, StreamExt};
        use tokio_tungstenite::tungstenite::{Error, client::IntoClientRequest};
        Box::pin(async move {
            let mut request = format!("ws://{address}{path}").into_client_request().unwrap();
            for &(name, value) in headers {
                request.headers_mut().insert(name, value.parse().unwrap());
            }
            let mut socket = match tokio_tungstenite::connect_async(request).await {
                Err(Error::Http(refusal)) => return Err(refusal.status().as_u16()),
                opened => opened.unwrap().0,
            };
            let (own, relayed) = tokio::io::duplex(1 << 20);
            let (reading, mut writing) = tokio::io::split(relayed);
            let mut lines = BufReader::new(reading).lines();
            let relay = async move {
                loop {
                    tokio::select! {
                        line = lines.next_line() => socket.send(line.ok()??.into()).await.ok()?,
                        message = socket.next() => {
                            let line = match message?.ok()? {
                                tokio_tungstenite::tungstenite::Message::Close(frame) => format!("closed {}\n", frame?.code),
                                message if message.is_text() => format!("{message}\n"),
                                _ => continue,
                            };
                            writing.write_all(line.as_bytes()).await.ok()?
                        }
                    }
                }
            };
            let _relaying: tokio::task::JoinHandle<Option<()>> = tokio::spawn(relay);
            Ok(Self { stream: BufReader::new(Box::new(own)), _ssh: None, hello: Value::Null })
        })
    }

    /// In JSON over plain TCP.
    pub(crate) async fn guest(address: SocketAddr) -> Self {
        Self::raw(address).await.in_json().await
    }

    /// Over plain TCP, with nothing sent yet.
    pub(crate) fn raw(address: SocketAddr) -> BoxFuture<'static, Self> {
        Box::pin(async move {
            let stream = TcpStream::connect(address).await.unwrap();
            stream.set_nodelay(true).unwrap();
            Self { stream: BufReader::new(Box::new(stream)), _ssh: None, hello: Value::Null }
        })
    }

    /// Reads to the end of the connection, which must have said this.
    pub(crate) async fn is_dismissed(&mut self, reason: &str) {
        self.line_with(reason).await;
        while self.line().await.is_some() {}
    }

    pub(crate) async fn write(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.stream.write_all(bytes).await
    }

    async fn in_json(mut self) -> Self {
        self.send("json").await;
        self.hello = serde_json::from_str(&self.line_with(r#""type":"hello""#).await).unwrap();
        self
    }

    pub(crate) fn name(&self) -> String {
        self.hello["name"].as_str().unwrap().to_owned()
    }

    pub(crate) async fn send(&mut self, line: &str) {
        self.stream.write_all(format!("{line}\n").as_bytes()).await.unwrap();
    }

    /// `None` once the server has closed the connection.
    pub(crate) fn line(&mut self) -> BoxFuture<'_, Option<String>> {
        Box::pin(async move {
            let mut line = Vec::new();
            let read = timeout(TIMEOUT, self.stream.read_until(b'\n', &mut line))
                .await
                .expect("the server is silent");
            read.is_ok_and(|length| length > 0)
                .then(|| String::from_utf8_lossy(&line).trim_end().to_owned())
        })
    }

    pub(crate) async fn line_with(&mut self, text: &str) -> String {
        loop {
            let line = self.line().await.unwrap_or_else(|| panic!("closed before {text:?}"));
            assert!(line.contains(text) || !line.starts_with("Error"), "{line}");
            if line.contains(text) {
                return line;
            }
        }
    }

    /// The next message of one of the kinds, written as `state|error`. Any other error fails the test.
    pub(crate) fn next<'a>(&'a mut self, kinds: &'a str) -> BoxFuture<'a, Value> {
        Box::pin(async move {
            loop {
                let line = self.line().await.unwrap_or_else(|| panic!("closed before {kinds}"));
                let message: Value = serde_json::from_str(&line).unwrap();
                if kinds.split('|').any(|kind| message["type"] == kind) {
                    return message;
                }
                assert_ne!(message["type"], "error", "while waiting for {kinds}: {message}");
            }
        })
    }

    pub(crate) async fn ask(&mut self, command: &str, kinds: &str) -> Value {
        self.send(command).await;
        self.next(kinds).await
    }

    pub(crate) async fn state_where(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let state = self.next("state").await;
            if is_wanted(&state) {
                return state;
            }
        }
    }

    pub(crate) async fn result(&mut self) -> Value {
        self.state_where(|state| state["status"] != "playing").await
    }

    pub(crate) async fn refused(&mut self, command: &str, reason: &str) {
        let error = self.ask(command, "error").await;
        assert!(error["message"].as_str().unwrap().contains(reason), "{command}: {error}");
    }

    /// Plays hints to the end, and returns the last state and the moves.
    pub(crate) async fn follow_hints(&mut self) -> (Value, Vec<String>) {
        let mut moves = Vec::new();
        loop {
            moves.push(self.ask("hint", "hint").await["move"].as_str().unwrap().to_owned());
            let state = self.ask(moves.last().unwrap(), "state").await;
            if state["status"] != "playing" {
                return (state, moves);
            }
        }
    }
}

/// Starts a duel by a challenge, and returns the players with X first.
pub(crate) async fn duel<'a>(
    host: &'a mut Bot,
    guest: &'a mut Bot,
    words: &str,
) -> [&'a mut Bot; 2] {
    host.ask(&format!("challenge {} {words}", guest.name()), "waiting").await;
    guest.next("challenge").await;
    guest.ask(&format!("accept {}", host.name()), "state").await;
    if host.next("state").await["you"] == "X" { [host, guest] } else { [guest, host] }
}

/// Plays moves in turn from the start of a duel, with both players seeing each.
pub(crate) async fn play_moves(players: &mut [&mut Bot; 2], moves: &[&str]) -> [Value; 2] {
    let mut states = [Value::Null, Value::Null];
    for (ply, text) in moves.iter().enumerate() {
        players[ply % 2].send(text).await;
        for (player, state) in players.iter_mut().zip(&mut states) {
            *state = player.state_where(|state| state["last"] == *text).await;
        }
    }
    states
}

pub(crate) const X_WINS: [&str; 5] = ["1 1", "2 1", "1 2", "2 2", "1 3"];

/// A full-screen client at 80x24.
pub(crate) struct Terminal {
    stream: Box<dyn Stream>,
    _ssh: Option<Handle<Trusting>>,
    emulator: vt100::Parser,
    pub(crate) received: Vec<u8>,
}

fn rows(screen: &vt100::Screen) -> String {
    screen.rows(0, 400).map(|row| row.trim_end().to_owned() + "\n").collect()
}

impl Terminal {
    fn new(stream: impl Stream + 'static, ssh: Option<Handle<Trusting>>) -> Self {
        let emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { stream: Box::new(stream), _ssh: ssh, emulator, received: Vec::new() }
    }

    /// With an account, and straight into `command` unless that is empty.
    pub(crate) async fn ssh(address: SocketAddr, user: &str, command: &str) -> Self {
        Self::on(log_in(address, user, Some(user)).await, "xterm-256color", command).await
    }

    pub(crate) fn on<'a>(
        ssh: Handle<Trusting>,
        term: &'a str,
        command: &'a str,
    ) -> BoxFuture<'a, Self> {
        Self::with_variables(ssh, term, command, &[])
    }

    pub(crate) fn with_variables<'a>(
        ssh: Handle<Trusting>,
        term: &'a str,
        command: &'a str,
        variables: &'a [(&str, &str)],
    ) -> BoxFuture<'a, Self> {
        Box::pin(async move {
            let channel = ssh.channel_open_session().await.unwrap();
            for &(name, value) in variables {
                channel.set_env(false, name, value).await.unwrap();
            }
            channel.request_pty(true, term, 0, 0, 0, 0, &[]).await.unwrap();
            if command.is_empty() {
                channel.request_shell(true).await
            } else {
                channel.exec(true, command).await
            }
            .unwrap();
            Self::new(channel.into_stream(), Some(ssh))
        })
    }

    pub(crate) async fn telnet(address: SocketAddr) -> Self {
        let mut stream = TcpStream::connect(address).await.unwrap();
        stream.write_all(&[255, 251, 31, 255, 252, 24]).await.unwrap();
        stream.read_exact(&mut [0; 12]).await.unwrap();
        Self::new(stream, None)
    }

    /// Only for telnet. The emulator keeps to a size that a screen could have.
    pub(crate) async fn resize(&mut self, columns: u16, rows: u16) {
        let size = [columns.to_be_bytes(), rows.to_be_bytes()]
            .concat()
            .into_iter()
            .flat_map(|byte| vec![byte; 1 + usize::from(byte == 255)]);
        self.stream
            .write_all(&[vec![255, 250, 31], size.collect(), vec![255, 240]].concat())
            .await
            .unwrap();
        self.emulator
            .screen_mut()
            .set_size(rows.min(200).try_into().unwrap(), columns.min(400).try_into().unwrap());
    }

    pub(crate) async fn press(&mut self, keys: &str) -> &mut Self {
        self.stream.write_all(keys.as_bytes()).await.unwrap();
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub(crate) fn text(&self) -> String {
        rows(self.screen())
    }

    async fn read(&mut self, wanted: &str) -> bool {
        let mut buffer = vec![0; 1 << 16];
        let read = timeout(TIMEOUT, self.stream.read(&mut buffer)).await;
        let length =
            read.unwrap_or_else(|_| panic!("no {wanted:?} on:\n{}", self.text())).unwrap_or(0);
        self.emulator.process(&buffer[..length]);
        self.received.extend(&buffer[..length]);
        length > 0
    }

    /// Whether a synchronized update has begun and not ended.
    fn is_within_frame(&self) -> bool {
        let marker = self.received.windows(8).rfind(|bytes| bytes.starts_with(b"\x1b[?2026"));
        marker.is_some_and(|marker| marker.ends_with(b"h"))
    }

    pub(crate) async fn until(&mut self, what: &str, holds: impl Fn(&str) -> bool) -> &mut Self {
        self.until_screen(what, |screen| holds(&rows(screen))).await
    }

    pub(crate) async fn until_screen(
        &mut self,
        what: &str,
        holds: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Self {
        while self.is_within_frame() || !holds(self.screen()) {
            assert!(self.read(what).await, "closed without {what:?} on:\n{}", self.text());
        }
        self
    }

    pub(crate) async fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contains(text)).await
    }

    /// Reads to the end, and checks that the terminal is restored and shows `reason`.
    pub(crate) async fn is_dismissed(&mut self, reason: &str) {
        let screen = self.closes().await.screen();
        assert!(screen.contents().contains(reason), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }

    pub(crate) async fn closes(&mut self) -> &mut Self {
        while self.read("the end").await {}
        self
    }

    /// Clicks the first cell of `text`, or one further right. Buttons count from 0, left to right.
    pub(crate) async fn click(&mut self, text: &str, further: usize, button: u8) -> &mut Self {
        let screen = self.sees(text).await.text();
        let (row, column) = screen
            .lines()
            .enumerate()
            .find_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count())))
            .unwrap();
        self.press(&format!("\x1b[<{button};{};{}M", column + further + 1, row + 1)).await
    }
}
