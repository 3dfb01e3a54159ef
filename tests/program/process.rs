//! The real program, as a child process.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::clients::Monitor;

const SERVE: &str = "serve --ssh 127.0.0.1:0 --tcp 127.0.0.1:0 --metrics 127.0.0.1:0";

pub(crate) fn gridhall(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    command.args(arguments.split_whitespace()).env_remove("RUST_LOG").stdin(Stdio::null());
    command.env("GRIDHALL_HTTP", "off");
    command
}

pub(crate) fn previous_release() -> Command {
    Command::new(
        std::env::var_os("GRIDHALL_PREVIOUS").expect("GRIDHALL_PREVIOUS, a build of release 0.1.0"),
    )
}

/// A server that is killed, with no chance to tidy up, when this is dropped.
pub(crate) struct Running {
    pub(crate) child: Child,
    pub(crate) ssh: SocketAddr,
    pub(crate) tcp: SocketAddr,
    pub(crate) http: Option<SocketAddr>,
    pub(crate) monitor: Monitor,
    pub(crate) fingerprint: String,
    pub(crate) data: String,
    /// What it said that it has room for.
    pub(crate) room: String,
}

impl Running {
    pub(crate) fn start(folder: &Path) -> Self {
        Self::with(folder, "")
    }

    pub(crate) fn with(folder: &Path, flags: &str) -> Self {
        Self::spawn(folder, gridhall(&format!("{SERVE} {flags}")))
    }

    /// The build of release 0.1.0 that `GRIDHALL_PREVIOUS` names.
    pub(crate) fn previous(folder: &Path, flags: &str) -> Self {
        let mut command = previous_release();
        command.args(format!("{SERVE} {flags}").split_whitespace());
        Self::spawn(folder, command)
    }

    /// After a line of shell, which can set limits and variables.
    pub(crate) fn after(folder: &Path, script: &str) -> Self {
        let mut command = Command::new("/bin/sh");
        command.args([
            "-c",
            &format!("{script}; exec \"$0\" {SERVE}"),
            env!("CARGO_BIN_EXE_gridhall"),
        ]);
        command.env("GRIDHALL_HTTP", "off");
        Self::spawn(folder, command)
    }

    #[cfg(unix)]
    pub(crate) fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }

    fn spawn(folder: &Path, mut command: Command) -> Self {
        let log = std::fs::File::create(folder.join("log")).unwrap();
        // Nothing about the server's own terminal may reach its players.
        command.current_dir(folder).env("NO_COLOR", "1").env_remove("TERM");
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut banner = Vec::new();
        for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
            banner.push(line.clone());
            if line.starts_with("room for: ") {
                break;
            }
        }
        let find = |prefix: &str| banner.iter().find_map(|line| line.strip_prefix(prefix));
        let after = |prefix: &str| find(prefix).unwrap().to_owned();
        let address =
            |kind: &str| find(&format!("{kind} listening on ")).map(|own| own.parse().unwrap());
        let (ssh, tcp, monitor) = (
            address("ssh").unwrap(),
            address("tcp").unwrap(),
            Monitor(address("metrics").unwrap()),
        );
        Self {
            http: address("http"),
            child,
            ssh,
            tcp,
            monitor,
            fingerprint: after("host key: "),
            data: after("data:     "),
            room: after("room for: "),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
