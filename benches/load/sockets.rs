//! What a browser's connection costs in memory.

use anyhow::Context;
use futures_util::{SinkExt, StreamExt, TryStreamExt, stream};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::client::{SMALL, connect_many};
use crate::echo::GREETING;
use crate::process::{Process, folder};

const AT_ONCE: usize = 64;
/// So that one-time costs are not counted.
const WARM_UP: usize = 32;

/// Connects as the page does, with an account of its own, and runs the commands.
async fn browser(
    server: &Process,
    number: usize,
    commands: &[&str],
) -> anyhow::Result<WebSocketStream<TcpStream>> {
    let address = server.http.context("it serves no HTTP")?;
    let mut request = format!("ws://{address}/ws?interactive").into_client_request()?;
    request.headers_mut().insert("cookie", format!("gridhall={number:032x}").parse()?);
    request.headers_mut().insert("origin", format!("http://{address}").parse()?);
    let config = WebSocketConfig::default().read_buffer_size(4096);
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await?;
    for command in commands {
        socket.send(format!("#1 {command}").into()).await?;
        loop {
            let answer = socket.next().await.context("the server closed a socket")??.into_text()?;
            anyhow::ensure!(!answer.starts_with(r#"{"type":"error""#), "{answer}");
            if answer.starts_with(r#"{"type":"done""#) {
                break;
            }
        }
    }
    Ok(socket)
}

async fn kib_each(count: usize, commands: &[&str]) -> anyhow::Result<f64> {
    let folder = folder()?;
    let server = &Process::gridhall(folder.path())?;
    // Each socket is read, as a page would, so that pings are answered and nothing backs up.
    let connect = |numbers: std::ops::Range<usize>| {
        let player = async |number| {
            let socket = browser(server, number, commands).await?;
            tokio::spawn(socket.count());
            anyhow::Ok(())
        };
        stream::iter(numbers).map(player).buffer_unordered(AT_ONCE).try_collect::<()>()
    };
    connect(0..WARM_UP).await?;
    let before = server.resident_kib()?;
    connect(WARM_UP..WARM_UP + count).await?;
    anyhow::ensure!(server.metric("gridhall_players_online")? >= count as f64, "sockets were lost");
    Ok((server.resident_kib()? - before) / count as f64)
}

pub(crate) async fn measure(count: usize) -> anyhow::Result<()> {
    let echo = {
        let server = Process::echo()?;
        let before = server.resident_kib()?;
        let _clients = connect_many(server.ssh, count, SMALL, "", GREETING).await?;
        (server.resident_kib()? - before) / count as f64
    };
    println!("\n{count} WebSocket players, beside an SSH echo server's {echo:.1} KiB a connection");
    for (place, commands) in [
        ("in the lobby", &["daily", "lobby"][..]),
        ("expert minesweeper", &["daily", "lobby", "play mines expert classic", "8 15"]),
        ("killer sudoku", &["daily", "lobby", "play sudoku killer", "1 1 1"]),
    ] {
        let each = kib_each(count, commands).await?;
        println!("{place:24}{each:>6.1} KiB each{:>7.2}x", each / echo);
    }
    Ok(())
}
