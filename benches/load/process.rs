//! A server as a child process, and what it uses.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Context;

pub(crate) fn raise_descriptor_limit() -> std::io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    Ok(setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?)
}

/// On the disk that the build is on, since the system's own temporary folder may be in memory.
pub(crate) fn folder() -> std::io::Result<tempfile::TempDir> {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))
}

/// A build of gridhall.
pub(crate) struct Build {
    pub(crate) name: &'static str,
    pub(crate) program: PathBuf,
}

impl Build {
    pub(crate) fn own() -> Self {
        Self { name: "this build", program: env!("CARGO_BIN_EXE_gridhall").into() }
    }
}

pub(crate) struct Process {
    child: Child,
    pub(crate) ssh: SocketAddr,
    pub(crate) http: Option<SocketAddr>,
    metrics: SocketAddr,
}

impl Process {
    pub(crate) fn gridhall(folder: &Path) -> anyhow::Result<Self> {
        Self::node(&Build::own(), folder, "")
    }

    pub(crate) fn node(build: &Build, folder: &Path, db: &str) -> anyhow::Result<Self> {
        let mut command = Command::new(&build.program);
        command.env("GRIDHALL_DB", db);
        command.env("GRIDHALL_HTTP", "127.0.0.1:0");
        command.args(["serve", "--ssh", "127.0.0.1:0", "--tcp", "off", "--metrics", "127.0.0.1:0"]);
        command
            .current_dir(folder)
            .stderr(fs::File::options().create(true).append(true).open(folder.join("log"))?);
        Self::start(command)
    }

    pub(crate) fn echo() -> anyhow::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--echo");
        Self::start(command)
    }

    fn start(mut command: Command) -> anyhow::Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let lines =
            BufReader::new(child.stdout.take().context("no output")?).lines().map_while(Result::ok);
        let addresses: Vec<SocketAddr> =
            lines.map_while(|line| line.split_once(" listening on ")?.1.parse().ok()).collect();
        let (&ssh, &metrics) =
            addresses.first().zip(addresses.last()).context("the server did not start")?;
        Ok(Self { child, ssh, http: addresses.get(1).copied(), metrics })
    }

    pub(crate) fn resident_kib(&self) -> anyhow::Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    /// In the program and in the kernel, on all its threads.
    pub(crate) fn cpu(&self) -> anyhow::Result<Duration> {
        let mut nanos = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanos += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanos))
    }

    /// Waits until it uses under 0.5% of a core for half a second.
    pub(crate) async fn wait_until_idle(&self) -> anyhow::Result<()> {
        const MOMENT: Duration = Duration::from_millis(500);
        for _ in 0..120 {
            let before = self.cpu()?;
            tokio::time::sleep(MOMENT).await;
            if self.cpu()? - before < MOMENT / 200 {
                return Ok(());
            }
        }
        anyhow::bail!("the server never came to rest")
    }

    pub(crate) fn metric(&self, name: &str) -> anyhow::Result<f64> {
        let (mut stream, mut page) = (TcpStream::connect(self.metrics)?, String::new());
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        stream.read_to_string(&mut page)?;
        let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(value.context("no such metric")?.parse()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
