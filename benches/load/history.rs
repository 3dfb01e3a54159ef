//! Lists and tables, as the number of stored games grows.

use std::path::Path;
use std::time::Instant;

use crate::client::Client;
use crate::percentile;
use crate::process::{Process, folder};

const QUERIES: [(&str, &str); 10] = [
    ("who", "who"),
    ("games", "games"),
    ("live", "live"),
    ("seeks", "seeks"),
    ("history", "history"),
    ("history page=LAST", "history"),
    ("profile", "profile"),
    ("stats", "stats"),
    ("top gomoku", "top"),
    ("top mines", "top"),
];

const PAGE: u32 = 20;

/// Copies the one real game, with a player, a rating and a record for every tenth. Ann plays one in twenty.
fn grow(database: &Path, from: u32, to: u32) -> anyhow::Result<()> {
    let script = format!(
        "PRAGMA cache_size = -1000000; BEGIN;
        CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT {from} UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {to}) SELECT i FROM n;
        CREATE TEMP TABLE model AS SELECT * FROM matches WHERE stage = 'over' AND id NOT LIKE 'copy%';
        INSERT INTO matches SELECT 'copy' || i, seq, stage, staged - i, NULL, NULL, summary, keeping FROM model, n;
        INSERT INTO events SELECT 'copy' || i, events.seq, at, body FROM n CROSS JOIN model CROSS JOIN events ON match_id = model.id;
        INSERT INTO members SELECT 'copy' || i, iif(i % 20, i / 10 + 1, (SELECT id FROM players WHERE name = 'ann')), 'over', i FROM n;
        INSERT INTO players SELECT i / 10 + 1, 'p' || i, 'p' || i, '{{}}', 0, NULL FROM n WHERE i % 10 = 0;
        INSERT INTO ratings SELECT i / 10 + 1, 'gomoku', 0, 1000 + abs(random()) % 1000, 60, 0.06, 50, 0, 1 FROM n WHERE i % 10 = 0;
        INSERT INTO records SELECT i / 10 + 1, 0, 'mines', 'expert', 0, 40000 + abs(random()) % 99999, model.id FROM model, n WHERE i % 10 = 0;
        COMMIT"
    );
    Ok(rusqlite::Connection::open(database)?.execute_batch(&script)?)
}

pub(crate) async fn measure() -> anyhow::Result<()> {
    let folder = folder()?;
    let server = Process::gridhall(folder.path())?;
    let mut ann = Client::connect(server.ssh, "ann", None, "json").await?;
    ann.ask("play gomoku", "state").await?;
    ann.ask("resign", "state").await?;
    drop(server);

    println!(
        "\nMedian ms over SSH\n{:>14}{}",
        "stored games",
        QUERIES.map(|(command, _)| format!("{command:>19}")).concat()
    );
    for (from, to) in [(0, 100_000), (100_000, 1_000_000)] {
        grow(&folder.path().join("gridhall.db"), from, to)?;
        let server = Process::gridhall(folder.path())?;
        let mut ann = Client::connect(server.ssh, "ann", None, "json").await?;
        // It adds up all the games that the copying has put in behind the server's back.
        let started = Instant::now();
        let stats = ann.ask("stats", "stats").await?;
        let first_stats = started.elapsed();
        anyhow::ensure!(stats.contains(&format!(r#""played":{}"#, to / 20 + 1)), "{stats}");
        print!("{to:>14}");
        for (command, kind) in QUERIES {
            let command = &command.replace("LAST", &(to / 20 / PAGE).to_string());
            let mut times = Vec::new();
            for _ in 0..300 {
                let started = Instant::now();
                let answer = ann.ask(command, kind).await?;
                times.push(started.elapsed());
                anyhow::ensure!(
                    kind != "history" || answer.matches(r#""match":"#).count() == PAGE as usize,
                    "a short page: {answer}"
                );
                anyhow::ensure!(
                    kind != "top" || answer.contains(r#""name":"p"#),
                    "an empty table: {answer}"
                );
            }
            print!("{:>19.3}", percentile(&mut times, 0.5));
        }
        println!("   (the first stats: {first_stats:.0?})");
    }
    Ok(())
}
