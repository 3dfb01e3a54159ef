//! A PostgreSQL server of a test's own, which it can stop and secure.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

pub(crate) const PASSWORD: &str = "hush-hush";
/// PostgreSQL does not run as root.
const NOBODY: u32 = 65534;

pub(crate) struct Cluster {
    folder: tempfile::TempDir,
    pub(crate) port: u16,
}

/// For programs that cannot bind port 0.
pub(crate) fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Cluster {
    /// It takes only TLS with a certificate for `localhost`, or only plain connections.
    pub(crate) fn start(is_secure: bool) -> Self {
        let cluster = Self { folder: tempfile::tempdir().unwrap(), port: free_port() };
        if rustix::process::getuid().is_root() {
            std::os::unix::fs::chown(cluster.folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let (port, tls) = (cluster.port, if is_secure { "on" } else { "off" });
        cluster.run(&format!(
            "echo {PASSWORD} > password
            initdb data --username=hall --pwfile=password --encoding=UTF8 --locale=C --no-sync
            echo 'host{} all all 127.0.0.1/32 scram-sha-256' > data/pg_hba.conf
            echo 'local all all scram-sha-256' >> data/pg_hba.conf
            printf '%s\\n' port={port} ssl={tls} \"listen_addresses='127.0.0.1'\" \"unix_socket_directories='$PWD'\" >> data/postgresql.conf
            key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
            for name in root stranger; do openssl req -x509 $key -subj /CN=$name -keyout $name.key -out $name.crt; done
            openssl req -x509 $key -CA root.crt -CAkey root.key -subj /CN=localhost -keyout data/server.key -out data/server.crt \\
                -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
            if is_secure { "ssl" } else { "" }
        ));
        cluster.control("start");
        cluster
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-ec", script]).current_dir(self.folder.path());
        if rustix::process::getuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    /// Returns what the script prints.
    pub(crate) fn run(&self, script: &str) -> String {
        let output = self.shell(script).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    pub(crate) fn ask(&self, query: &str) -> String {
        self.run(&format!("psql {} --tuples-only --command \"{query}\"", self.url()))
    }

    pub(crate) fn control(&self, words: &str) {
        self.run(&format!("pg_ctl --pgdata=data --log=log --wait {words}"));
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://hall:{PASSWORD}@127.0.0.1:{}/postgres", self.port)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        _ = self.shell("pg_ctl --pgdata=data stop --mode=immediate").output();
    }
}
