//! PuTTY, Dropbear and paramiko, and what OpenSSH can ask for besides a game.

use crate::process::Running;
use crate::real_clients::{Pane, shell, ssh};

#[test]
#[ignore = "needs plink, puttygen, dbclient, dropbearkey and tmux"]
fn putty_and_dropbear_play_with_a_key_and_without() {
    let folder = tempfile::tempdir().unwrap();
    let (server, home) = (Running::start(folder.path()), folder.path().display());
    let keys = format!(
        "puttygen -q -t ed25519 --new-passphrase /dev/null -o {home}/putty && dropbearkey -t ed25519 -f {home}/dropbear"
    );
    assert!(shell(&keys).status.success());
    let plink = format!(
        "HOME={home} plink -no-antispoof -noagent -hostkey {} -P {}",
        server.fingerprint,
        server.ssh.port()
    );
    let dbclient = format!("HOME={home} SSH_AUTH_SOCK= dbclient -y -y -p {}", server.ssh.port());
    for (client, name) in [
        (format!("{plink} -i {home}/putty ann@127.0.0.1"), "ann"),
        (format!("{plink} bo@127.0.0.1"), "~bo"),
        (format!("{dbclient} -i {home}/dropbear cy@127.0.0.1"), "cy"),
        (format!("{dbclient} dee@127.0.0.1"), "~dee"),
    ] {
        let pane = Pane::run(&client);
        pane.sees(&format!(" {name} ")).press("3 Enter").finish_by_hints();
        pane.press("C-c").sees("status 0").assert_restored();
        assert_eq!(shell(&format!("{client} nonsense </dev/null")).status.code(), Some(1));
    }
}

#[test]
#[ignore = "needs Python with paramiko, as /usr/bin/python3"]
fn paramiko_plays_with_each_kind_of_key_and_as_a_guest() {
    const SCRIPT: &str = r#"
import json, sys, paramiko
for user, key in [("ann", paramiko.RSAKey.generate(2048)), ("bo", paramiko.ECDSAKey.generate()), ("guest", None)]:
    transport = paramiko.Transport(("127.0.0.1", int(sys.argv[1])))
    transport.start_client()
    transport.auth_publickey(user, key) if key else transport.auth_none(user)
    channel = transport.open_session()
    channel.settimeout(40)
    channel.exec_command("json")
    lines = map(json.loads, channel.makefile())
    def ask(command, kind):
        channel.sendall(command + "\n")
        return next(line for line in lines if line["type"] == kind)
    hello, state = next(lines), ask("play mines", "state")
    while state["status"] == "playing":
        state = ask(ask("hint", "hint")["move"], "state")
    channel.sendall("quit\n")
    print(hello["guest"], state["status"], channel.recv_exit_status())
    transport.close()
"#;
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let mut python = std::process::Command::new("/usr/bin/python3");
    let output = python.args(["-c", SCRIPT, &server.ssh.port().to_string()]).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "False won 0\nFalse won 0\nTrue won 0\n",
        "{output:?}"
    );
}

#[test]
#[ignore = "needs ssh and ssh-agent"]
fn openssh_is_told_what_it_cannot_have() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::after(
        folder.path(),
        "export GRIDHALL_LIMITS_EXEMPT= GRIDHALL_LIMITS_CONNECTS_PER_ADDRESS=7/1h",
    );
    let (ssh, marker) = (
        ssh(&server, folder.path(), "ann", true).replace("ERROR", "INFO"),
        folder.path().join("marker"),
    );
    for (command, status, expected) in [
        (format!("{ssh} -W {}", server.tcp), 255, "open failed"),
        (
            format!("{ssh} -o ExitOnForwardFailure=yes -R 0:{} who", server.tcp),
            255,
            "remote port forwarding failed",
        ),
        (format!("{ssh} -s sftp"), 255, "subsystem request failed"),
        (format!("DISPLAY=:9 {ssh} -Y who"), 0, "X11 forwarding request failed"),
        (format!("ssh-agent {ssh} -A who"), 0, "online"),
        (format!("{ssh} scp -t ."), 1, "There is no command"),
        (
            format!("{ssh} 'who; touch {0} $(touch {0})'", marker.display()),
            1,
            "There is no command",
        ),
        (format!("{ssh} who"), 255, "Your address is connecting too often"),
    ] {
        let output = shell(&format!("timeout 40 env {command} 2>&1 </dev/null"));
        let is_told = String::from_utf8_lossy(&output.stdout).contains(expected);
        assert!(is_told && output.status.code() == Some(status), "{command}: {output:?}");
    }
    assert!(!marker.exists());
}
