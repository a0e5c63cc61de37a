//! The `hexrules` command, run as a user runs it.

mod conform;
mod counting;
mod engine;
#[cfg(unix)]
mod files;
mod manual;
mod replay;
#[cfg(unix)]
mod stopping;
mod whole_turns;

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use serde_json::Value;

const HEXRULES: &str = env!("CARGO_BIN_EXE_hexrules");

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run_with(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(HEXRULES);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    // The command may rightly stop reading early.
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs a command line whose arguments hold no spaces.
fn run(line: &str) -> Run {
    run_with(&line.split(' ').collect::<Vec<_>>(), "")
}

impl Run {
    #[track_caller]
    fn json(&self, status: i32) -> Value {
        assert_eq!((self.status, self.err.as_str()), (status, ""), "{self:?}");
        self.out.parse().unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.out.is_empty() && self.err.contains(cause),
            "{cause}: {self:?}"
        );
    }
}

#[test]
fn bad_usage_is_status_2() {
    for (line, cause) in [
        ("dance", "unrecognized subcommand"),
        ("perft chess --depth 1", "expected dualhex"),
        ("perft dualhex --size 27 --depth 1", "board size"),
        ("perft annuvin --size 4 --depth 1", "--size"),
        ("playout dualhex --threads 0", "--threads"),
        ("replay no-such-file", "no-such-file"),
        ("replay src", "src"),
        ("conform dualhex --turns -- true", "--turns"),
        ("conform dualhex --timeout 0 -- true", "seconds"),
    ] {
        run(line).assert_fails(2, cause);
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for line in ["playout dualhex --records --games 1000000000", "perft annuvin --depth 1"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(HEXRULES).args(line.split(' ')).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn verify_reports_every_law() {
    let report = run("verify --seed 3 --cases 2 --json").json(0);
    let laws = report["laws"].as_array().unwrap();
    assert_eq!(laws.len(), hexrules::testing::laws::all().count());
    assert!(
        laws.iter().all(|law| law["ok"] == true && law["cases"].as_u64() > Some(0)),
        "{report}"
    );
}

#[test]
fn verify_checks_only_the_laws_that_are_named() {
    let report = run("verify --cases 1 --json --law no-draw --law turn_pattern").json(0);
    let names: Vec<&Value> =
        report["laws"].as_array().unwrap().iter().map(|law| &law["name"]).collect();
    assert_eq!(names, ["no-draw", "turn-pattern"]);
    run("verify --law nodraw").assert_fails(2, "the nearest are no-draw");
    run("verify --law budget").assert_fails(2, "budget-is-seven-minus-stones");
}
