//! A schema for one run, on a PostgreSQL server that takes plain connections.

use std::fs;
use std::time::Duration;

use tokio_postgres::{Client, NoTls};

pub(crate) struct Schema {
    name: String,
    pub(crate) url: String,
}

impl Schema {
    pub(crate) async fn create(url: &str) -> anyhow::Result<Self> {
        let name = format!("gridhall_bench_{}", rand::random::<u32>());
        let separator = if url.contains('?') { '&' } else { '?' };
        let schema = Self { url: format!("{url}{separator}options=-csearch_path%3D{name}"), name };
        schema.connect().await?.batch_execute(&format!("CREATE SCHEMA {}", schema.name)).await?;
        Ok(schema)
    }

    pub(crate) async fn connect(&self) -> anyhow::Result<Client> {
        let (client, connection) = tokio_postgres::connect(&self.url, NoTls).await?;
        tokio::spawn(connection);
        Ok(client)
    }

    pub(crate) async fn remove(self) -> anyhow::Result<()> {
        Ok(self
            .connect()
            .await?
            .batch_execute(&format!("DROP SCHEMA {} CASCADE", self.name))
            .await?)
    }
}

/// Of all the PostgreSQL processes that are running on this machine.
pub(crate) fn cpu() -> anyhow::Result<Duration> {
    let of_process = |entry: fs::DirEntry| {
        let read = |name: &str| fs::read_to_string(entry.path().join(name)).ok();
        read("comm").filter(|name| name == "postgres\n")?;
        read("schedstat")?.split(' ').next()?.parse::<u64>().ok()
    };
    Ok(Duration::from_nanos(fs::read_dir("/proc")?.flatten().filter_map(of_process).sum()))
}
