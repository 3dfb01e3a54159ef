//! OpenSSH, telnet and nc against the real server, with tmux as their terminal.

use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use crate::clients::TIMEOUT;
use crate::process::Running;

const SSH_OPTIONS: &str =
    "-F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR";

pub(crate) fn shell(command: &str) -> Output {
    Command::new("/bin/sh").args(["-c", command]).output().unwrap()
}

/// An `ssh` command line that uses a new key of this user's, or no key.
pub(crate) fn ssh(server: &Running, folder: &Path, user: &str, has_key: bool) -> String {
    let key = folder.join(user).display().to_string();
    assert!(
        shell(&format!("test -f {key} || ssh-keygen -q -t ed25519 -N '' -f {key}"))
            .status
            .success()
    );
    let identity = if has_key {
        format!("-o IdentitiesOnly=yes -i {key}")
    } else {
        "-o PubkeyAuthentication=no".into()
    };

    format!("ssh {SSH_OPTIONS} {identity} -p {} -l {user} 127.0.0.1", server.ssh.port())
}

/// One command in a tmux server of its own.
pub(crate) struct Pane(tempfile::TempDir);

impl Pane {
    pub(crate) fn run(command: &str) -> Self {
        let pane = Self(tempfile::tempdir().unwrap());
        pane.tmux(&[
            "new",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            &format!("{command}; echo status $?; sleep 60"),
        ]);
        pane
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let output = tmux
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path().join("socket"))
            .args(arguments)
            .output();
        String::from_utf8(output.expect("tmux is not installed").stdout).unwrap()
    }

    pub(crate) fn press(&self, keys: &str) -> &Self {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
        self
    }

    fn until(&self, holds: impl Fn(&str) -> bool) -> String {
        let started = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if holds(&screen) {
                return screen;
            }
            assert!(started.elapsed() < TIMEOUT, "stuck on:\n{screen}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub(crate) fn sees(&self, text: &str) -> &Self {
        self.until(|screen| screen.contains(text));
        self
    }

    pub(crate) fn assert_restored(&self) {
        self.sees("Thanks for playing");
        assert_eq!(
            self.tmux(&[
                "display",
                "-p",
                "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}"
            ]),
            "0 0 1 1\n"
        );
    }

    /// Presses the hint key until the puzzle is solved.
    pub(crate) fn finish_by_hints(&self) {
        while !self
            .until(|screen| screen.contains("i hint") || screen.contains("play again"))
            .contains("play again")
        {
            let screen = self.press("i").until(|screen| screen.contains("Hint 1/"));
            let stages =
                screen.split("Hint 1/").nth(1).unwrap().split('.').next().unwrap().parse().unwrap();
            self.press(&vec!["i"; stages].join(" "));
        }
        self.sees("Solved in");
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs ssh, telnet and tmux"]
fn openssh_challenges_telnet_and_both_get_their_terminals_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let guest = Pane::run(&format!("telnet 127.0.0.1 {}", server.tcp.port()));
    let ann = Pane::run(&ssh(&server, folder.path(), "ann", true));
    ann.sees("in the lobby").press("c Enter");
    guest.sees("ann challenges you").press("y").sees("Enter place");
    let ann_starts = ann.sees("Enter place").until(|_| true).contains("Your move");
    let players = if ann_starts { [&ann, &guest] } else { [&guest, &ann] };
    for (ply, keys) in ["Up Left Enter", "Enter", "Right Enter", "Down Enter", "Right Enter"]
        .into_iter()
        .enumerate()
    {
        players[ply % 2]
            .sees("Your move")
            .press(keys)
            .until(|screen| !screen.contains("Your move"));
    }
    players[0].sees("You win!");
    players[1].sees(" wins.");
    for pane in players {
        pane.tmux(&["resize-window", "-x", "120", "-y", "40"]);
        pane.until(|screen| {
            screen.lines().nth(39).is_some_and(|footer| footer.contains("rematch"))
        });
        pane.press("Escape").sees("Leaderboards").press("0").assert_restored();
    }
    ann.sees("status 0");
}

#[test]
#[ignore = "needs ssh, telnet and tmux"]
fn each_client_plays_each_game_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    for (command, name) in [
        (ssh(&server, folder.path(), "ann", true), " ann"),
        (ssh(&server, folder.path(), "dara", false), " ~dara"),
        (format!("telnet 127.0.0.1 {}", server.tcp.port()), " ~"),
        (
            format!(
                "USER=eli {} play --data-dir {}/local",
                env!("CARGO_BIN_EXE_gridhall"),
                folder.path().display()
            ),
            " eli",
        ),
    ] {
        let pane = Pane::run(&command);
        for choice in ["3 Enter", "4 Enter", "5 Left Down 5 Down 5 Enter"] {
            pane.sees("Leaderboards").sees(name).press(choice).finish_by_hints();
            pane.press("q");
        }
        pane.sees("Leaderboards").press("1 Enter");
        while !pane
            .until(|screen| screen.contains("Your move") || screen.contains("play again"))
            .contains("play again")
        {
            pane.press("i").sees("Hint 1/").press("i i i").until(|screen| !screen.contains("Hint"));
        }
        pane.press("C-c").assert_restored();
    }
}

#[test]
#[ignore = "needs ssh and nc"]
fn pipes_get_plain_lines_and_an_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let ssh = ssh(&server, folder.path(), "ann", true);
    let script = r"printf 'play tictactoe\n2 2\nresign\n'";
    for (command, status, expected) in [
        (format!("{ssh} who"), 0, "online"),
        (format!("{ssh} sh -c id"), 1, "There is no command"),
        (format!("{script} | {ssh} -T"), 0, "you resigned"),
        (format!("{script} | nc -N 127.0.0.1 {}", server.tcp.port()), 0, "you resigned"),
        (format!("({script}; echo quit) | TERM=dumb {ssh} -tt"), 0, "resign\r\n"),
    ] {
        let output = shell(&command);
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.code() == Some(status)
                && printed.contains(expected)
                && !printed.contains('\x1b'),
            "{command}: {output:?}"
        );
    }
}

#[test]
#[ignore = "needs ssh, and `cargo build --example bot` first"]
fn the_example_bot_plays_rated_games() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let bot = Path::new(env!("CARGO_BIN_EXE_gridhall")).with_file_name("examples/bot");
    let [ann, bo] = ["ann", "bo"].map(|name| ssh(&server, folder.path(), name, true));
    let play =
        |ssh: &str| format!("timeout 60 {} 3 {}", bot.display(), ssh.trim_start_matches("ssh "));
    let output = shell(&format!("{} & {} && wait $!", play(&ann), play(&bo)));
    assert!(output.status.success(), "{output:?}");
    let profile = String::from_utf8(shell(&format!("{ann} profile bo")).stdout).unwrap();
    assert!(profile.contains("tictactoe (as a bot)") && profile.contains("3 games"), "{profile}");
}

#[test]
#[ignore = "needs ssh and tmux, and `cargo build --examples` first"]
fn the_example_solver_is_offered_by_a_running_server() {
    let example =
        Path::new(env!("CARGO_BIN_EXE_gridhall")).with_file_name("examples/wall_follower");
    let server = Pane::run(&example.display().to_string());
    let printed = server.until(|screen| screen.contains("localhost"));
    let port = printed.split(' ').nth(2).unwrap();
    let pane = Pane::run(&format!("ssh {SSH_OPTIONS} -t -p {port} guest@127.0.0.1 play maze"));
    pane.sees("Steps").press("v").sees("left-hand").press("Up Enter").sees("Watching left-hand");
    pane.press("End").sees("It found a way");
    server.press("C-c").sees("status");
}

#[test]
#[ignore = "needs tmux"]
fn on_a_terminal_one_sudoku_is_a_grid_and_many_have_a_progress_bar() {
    let program = env!("CARGO_BIN_EXE_gridhall");
    Pane::run(&format!("{program} generate sudoku | {program} solve sudoku"))
        .sees("------+-------+------");
    Pane::run(&format!(
        "{program} generate sudoku --count 9999999 | {program} solve sudoku >/dev/null"
    ))
    .sees("puzzles in");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_certificate_and_each_key_exchange_lead_to_the_keys_account() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let (ssh, key) = (ssh(&server, folder.path(), "ann", true), folder.path().join("ann"));
    let name = |options: &str| {
        let command = ssh.replacen("ssh", &format!("ssh {options}"), 1);
        String::from_utf8(shell(&format!("{command} name")).stdout).unwrap()
    };
    for curve in [256, 384, 521] {
        assert_eq!(name(&format!("-o KexAlgorithms=ecdh-sha2-nistp{curve}")), "You are ann.\n");
    }
    assert!(
        shell(&format!("ssh-keygen -q -s {0} -I id -n ann {0}.pub", key.display()))
            .status
            .success()
    );
    assert_eq!(
        name("-o PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"),
        "You are ann.\n"
    );
}
