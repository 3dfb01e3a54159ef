//! What NOTIFY costs a commit: left out, inside the transaction, and sent afterwards as the server does.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::sync::Notify;
use tokio_postgres::Client;

use crate::percentile;
use crate::postgres::Schema;

const RUN: Duration = Duration::from_secs(3);
const WRITERS: [usize; 3] = [1, 8, 32];
const LISTENERS: usize = 2;
const WRITE: &str = "INSERT INTO moves VALUES ('a move')";
const NOTIFY: &str = "NOTIFY gridhall_bench, 'a match'";

async fn commit_for_a_while(
    client: &Client,
    sql: &str,
    committed: &Notify,
) -> anyhow::Result<Vec<Duration>> {
    let (end, mut times) = (Instant::now() + RUN, Vec::new());
    while Instant::now() < end {
        let started = Instant::now();
        client.batch_execute(sql).await?;
        times.push(started.elapsed());
        committed.notify_one();
    }
    Ok(times)
}

pub(crate) async fn measure(url: &str) -> anyhow::Result<()> {
    let schema = Schema::create(url).await?;
    let (waker, mut listeners) = (schema.connect().await?, Vec::new());
    waker.batch_execute("CREATE TABLE moves (body text)").await?;
    for _ in 0..LISTENERS {
        let listener = schema.connect().await?;
        listener.batch_execute("LISTEN gridhall_bench").await?;
        listeners.push(listener);
    }
    println!("\nCommits a second (median ms), with {LISTENERS} listeners");
    println!("{:>9}{:>18}{:>18}{:>18}", "writers", "no NOTIFY", "inside", "afterwards");
    for writers in WRITERS {
        let clients = try_join_all((0..writers).map(|_| schema.connect())).await?;
        print!("{writers:>9}");
        for (sql, is_sent_after) in
            [(WRITE, false), (&format!("{WRITE}; {NOTIFY}"), false), (WRITE, true)]
        {
            let committed = Notify::new();
            let writing = try_join_all(
                clients.iter().map(|client| commit_for_a_while(client, sql, &committed)),
            );
            let waking = async {
                loop {
                    committed.notified().await;
                    if let Err(error) = waker.batch_execute(NOTIFY).await {
                        return error;
                    }
                }
            };
            let mut times = tokio::select! {
                times = writing => times?.concat(),
                error = waking, if is_sent_after => return Err(error.into()),
            };
            let (rate, median) =
                (times.len() as f64 / RUN.as_secs_f64(), percentile(&mut times, 0.5));
            print!("{:>18}", format!("{rate:.0} ({median:.2})"));
        }
        println!();
    }
    schema.remove().await
}
