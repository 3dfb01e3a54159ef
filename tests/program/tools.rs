//! `solve`, `arena`, completions and help.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::process::gridhall;

const UNSOLVABLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..1..3....26.6....28.....28..5....1...9";

/// Standard output, standard error and the exit status.
fn run(arguments: &str, input: &str) -> (String, String, i32) {
    let mut child = gridhall(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    (
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
        output.status.code().unwrap(),
    )
}

fn json_of(arguments: &str, input: &str) -> Value {
    let (out, errors, status) = run(&format!("{arguments} --json"), input);
    assert_eq!((errors.as_str(), status), ("", 0));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn no_solution_is_an_answer_and_a_clash_is_named() {
    assert_eq!(run("solve sudoku", UNSOLVABLE), ("none\n".into(), String::new(), 0));
    let clashing = format!("53..75{}", &UNSOLVABLE[6..]);
    assert_eq!(
        run("solve sudoku -", &clashing),
        ("none\n".into(), "gridhall: line 1: row 1 has two 5s\n".into(), 0)
    );
    assert!(run("solve sudoku", &"0".repeat(81)).0.starts_with("multiple "));
    assert_eq!(run("solve sudoku", "just words").2, 2);
}

#[test]
fn answers_keep_their_order_around_a_broken_line() {
    let puzzles = run("generate sudoku --count 1500 --seed 1", "").0;
    let mut lines: Vec<_> = puzzles.lines().collect();
    lines[700] = &lines[700][1..];
    let (out, errors, status) = run("solve sudoku --threads 5", &lines.join("\r\n"));
    assert_eq!(
        (errors.as_str(), status, out.lines().count()),
        ("gridhall: line 701: a puzzle has 81 cells, and this has 80\n", 2, 1500)
    );
    for (index, (puzzle, answer)) in lines.iter().zip(out.lines()).enumerate() {
        let fits = answer.len() == 81
            && puzzle
                .chars()
                .zip(answer.chars())
                .all(|(given, digit)| given == '.' || given == digit);
        assert!(if index == 700 { answer == "error" } else { fits }, "{index}");
    }
}

#[test]
fn a_pipe_is_answered_as_it_goes_and_closing_it_ends_quietly() {
    let mut child = gridhall("solve sudoku")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(stdin, "{UNSOLVABLE}").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "none\n");
    writeln!(stdin, "{UNSOLVABLE}").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn mazes_are_solved_in_their_own_cells() {
    let diagonal = "  ##\n# ##\n#  #\n### ";
    assert_eq!(json_of("solve maze", diagonal), json!({"steps": null, "path": null}));
    assert_eq!(json_of("solve maze --to 3,3", diagonal), json!({"steps": 4, "path": "dssd"}));
    assert_eq!(run("solve maze --to 3,3", diagonal).0, "S*##\n#*##\n#*G#\n### \n4 steps\n");
    assert_eq!(json_of("solve maze", "G...S.G")["path"], "dd");
    assert_eq!(json_of("solve maze", "-#+\n #\n\n###")["path"], "ssddww");
    let drawn = "+  +--+\n|  |  |\n+  +  +\n|     |\n+--+  +";
    assert_eq!(json_of("solve maze --from 1,1 --to 1,2", drawn)["path"], "sdw");
    assert_eq!(run("solve maze --to 3,1", drawn).2, 2);
}

#[test]
fn positions_get_their_odds_and_values() {
    assert_eq!(
        json_of("solve mines --mines 1", "1F#\n1##"),
        json!({"probabilities": [[null, 0.5, 0.0], [null, 0.5, 0.0]], "best": [1, 3], "estimate": false})
    );
    let (_, errors, status) = run("solve minesweeper --mines 4", "1##\n1##");
    assert!(status == 2 && errors.contains("impossible position"));
    assert_eq!(
        json_of("solve tictactoe", "X X .\nO O .\n. . ."),
        json!({"value": "win", "best": [1, 3]})
    );
    assert_eq!(json_of("solve tictactoe", "XXX\nOO.\n..."), json!({"value": "loss", "best": null}));
    assert_eq!(json_of("solve tictactoe --k 3", "....\n....\n....")["value"], "win");
    assert_eq!(json_of("solve gomoku --seconds 0", &".........\n".repeat(9))["value"], "unknown");
}

#[test]
fn the_arena_repeats_with_a_seed_on_any_number_of_threads() {
    let wins = |rule: &str, threads: u8| {
        json_of(
            &format!("arena mines --games 600 --seed 3 --first-click {rule} --threads {threads}"),
            "",
        )["wins"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(wins("safe", 1), wins("safe", 3));
    assert!((500..wins("zero", 2)).contains(&wins("safe", 2)));
    let duel = json_of("arena tictactoe --games 40 --solver random --solver expert", "");
    assert_eq!(
        (&duel["games"], &duel["wins"], &duel["opponent"]),
        (&json!(40), &json!(0), &json!("expert"))
    );
    assert_eq!(run("arena sudoku hard --games 5", "").0.matches("100.0% ").count(), 8);
}

#[test]
fn every_subcommand_has_examples_and_completions() {
    let help = run("--help", "").0;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let subcommands: Vec<_> = listed.filter(|&name| name != "help").collect();
    assert!(subcommands.len() >= 7);
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&format!("completions {shell}"), "").0);
    for name in subcommands {
        assert!(
            run(&format!("{name} --help"), "")
                .0
                .split("Examples:")
                .nth(1)
                .unwrap()
                .contains(&format!("gridhall {name}")),
            "{name}"
        );
        assert!(scripts.iter().all(|script| script.contains(name)));
    }
}

#[test]
fn the_engine_plays_from_any_numbers_of_stones() {
    for (theirs, owner) in [("", 1), ("9,9,2\n", 1), ("", 2)] {
        let row: String = (0..4).map(|x| format!("{x},0,{owner}\n")).collect();
        let script = format!(
            "START 15\nINFO max_memory 1\nINFO timeout_turn 50\nBOARD\n{row}{theirs}DONE\n"
        );
        assert_eq!(run("engine", &script).0, "OK\n4,0\n");
    }
}

#[test]
fn the_engine_answers_each_stage_of_swap2() {
    let answer = |stones: &str| {
        let script =
            format!("START 15\nINFO rule 1\nINFO timeout_turn 200\nSWAP2BOARD\n{stones}DONE\n");
        run("engine", &script).0.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(answer("").split(' ').count(), 3);
    assert_eq!(answer("7,7\n0,0\n8,8\n"), "SWAP");
    assert_eq!(answer("7,7\n0,0\n8,8\n14,0\n8,6\n"), "SWAP");
    assert_eq!(answer("0,0\n7,7\n14,14\n8,8\n0,14\n").matches(',').count(), 1);
    assert!(answer("7,7\n").starts_with("ERROR") && answer("7,7\n7,7\n1,1\n").starts_with("ERROR"));
}

#[test]
fn under_renju_the_engine_and_solve_keep_off_forbidden_points() {
    // Six in a row would win under rule 0.
    let stones = "2,7,1\n0,0,2\n3,7,1\n2,0,2\n4,7,1\n4,0,2\n6,7,1\n6,0,2\n7,7,1\n8,0,2\n";
    for (rule, takes_it) in [(0, true), (4, false)] {
        let script =
            format!("START 15\nINFO rule {rule}\nINFO timeout_turn 50\nBOARD\n{stones}DONE\n");
        let (said, ..) = run("engine", &script);
        assert!(!said.contains("ERROR") && (said == "OK\n5,7\n") == takes_it, "{said}");
    }
    let moves = "f8 a1 g8 a3 h9 a5 h10 a7";
    assert_eq!(
        json_of("solve gomoku --rule renju --seconds 0.05", moves)["forbidden"],
        json!([[8, 8]])
    );
    assert_eq!(json_of("solve gomoku --seconds .05", moves).get("forbidden"), None);
    assert_eq!(run("solve gomoku --seconds=-1", moves).2, 2);
}

#[test]
fn the_engine_speaks_the_gomocup_protocol_under_either_name() {
    let script = "ABOUT\r\nBEGIN\nSTART 99\nSTART 20\nINFO timeout_turn 50\nINFO folder C:\\\nBOARD\n19,0,1\n0,0,2\n19,1,1\n2,0,2\n\
        19,2,1\n4,0,2\n19,3,1\n6,0,2\nDONE\nTAKEBACK 19,4\nTURN 0,0\nrestart\nTURN 20,0\nYXBOARD\nEND\nABOUT\n";
    let (said, ..) = run("engine", script);
    let answers: Vec<&str> =
        said.lines().map(|line| line.split([' ', '=']).next().unwrap()).collect();
    assert_eq!(
        answers,
        ["name", "ERROR", "ERROR", "OK", "19,4", "OK", "ERROR", "OK", "ERROR", "UNKNOWN"]
    );
    #[cfg(unix)]
    {
        let mut brain = std::process::Command::new(env!("CARGO_BIN_EXE_gridhall"));
        std::os::unix::process::CommandExt::arg0(&mut brain, "engines/pbrain-gridhall");
        assert!(brain.stdin(std::process::Stdio::null()).output().unwrap().status.success());
    }
}

#[test]
fn what_is_generated_is_solved() {
    for (kind, cells) in [("killer", 81), ("jigsaw", 81), ("x", 81), ("6x6", 36), ("4x4", 16)] {
        let (puzzles, ..) = run(&format!("generate sudoku {kind} --count 2 --seed 1"), "");
        let (answers, _, status) = run("solve sudoku", &puzzles);
        assert_eq!(
            (answers.lines().map(str::len).collect(), status),
            (vec![cells; 2], 0),
            "{kind}"
        );
    }
    let (board, ..) = run("generate mines expert logic=deep --seed 1", "");
    let found = json_of("solve mines", &board);
    assert_eq!((&found["mines"], &found["needs_guess"]), (&json!(99), &json!(false)));
    assert_eq!(json_of("solve mines --start 1,1", "..*\n...")["needs_guess"], true);
}

#[test]
fn the_parts_of_an_arena_run_add_up_to_the_whole() {
    let wins = |games: u32, skip: u32| {
        let words = format!("arena mines intermediate --seed 3 --games {games} --skip {skip}");
        json_of(&words, "")["wins"].as_u64().unwrap()
    };
    assert_eq!(wins(15, 0) + wins(25, 15), wins(40, 0));
}
