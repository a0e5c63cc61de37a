//! How a run of `conform` ends: at `quit`, behind a launcher, and when it is blocked or interrupted.

use std::{
    fs,
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::{
    HEXRULES,
    conform::faulty::{conform, each_line},
};

/// A script for an engine that is right until `quit`, and then runs `last_words`.
fn at_quit(last_words: &str) -> String {
    let until_quit = each_line(r#"[ "$line" = quit ] && break; echo "$line""#);
    format!(r#"{until_quit} | "$0" engine; {last_words}"#)
}

/// The same script, left running by a launcher that exits immediately.
fn launched(script: &str) -> String {
    format!("exec 3<&0; (sleep 0.2; {script}) <&3 &")
}

fn assert_fault(options: &str, script: &str, cause: &str) {
    let report = conform(options, script).json(1);
    assert!(report["got"].as_str().unwrap().contains(cause), "{script}: {report}");
}

#[test]
fn quit_gets_one_reply_or_none() {
    for last_words in ["true", r"printf '= \n\n'", r"printf '=\n'", r"printf '= \n\n\n'"] {
        let report = conform("dualhex --size 1", &at_quit(last_words)).json(0);
        assert!(!report["unchecked"].to_string().contains("exit status"), "{report}");
    }
    for (last_words, cause) in [
        ("echo Goodbye", "printed `Goodbye`"),
        (r"printf '= \n\nGoodbye'", "printed `Goodbye`"),
        (r"printf '= \nGoodbye\n'", "in reply to quit"),
        (r"printf '? unknown command\n\n'", "refused quit"),
        (r"printf '= \n\n'; sleep 0.2; printf '= \n\n'", "more replies"),
        (r"printf '= \n\n= \n'", "more replies"),
    ] {
        assert_fault("dualhex --size 1", &at_quit(last_words), cause);
    }
}

#[test]
fn behind_a_launcher_the_end_is_judged_by_the_output() {
    let report = conform("dualhex --size 1", &launched(&at_quit("exit 3"))).json(0);
    assert!(report["unchecked"].to_string().contains("exit status"), "{report}");
    assert_fault("dualhex --size 1 --timeout 2", &launched(&at_quit("sleep 60")), "ignored quit");
    assert_fault("dualhex --size 1 --timeout 1", &launched("sleep 60"), "timed out");
    let crash = launched(r"read line; printf '= \n\n'; read line; exit 3");
    assert_fault("dualhex --size 1", &crash, "status is unknown");
}

#[test]
fn an_engine_that_closes_its_output_is_run_once() {
    let folder = tempfile::tempdir().unwrap();
    let starts = folder.path().join("starts");
    let script =
        format!("echo >> {}; read line; echo = ; echo; exec >&-; sleep 60", starts.display());
    assert_fault("dualhex --timeout 1", &script, "closed its output");
    assert_eq!(fs::read_to_string(starts).unwrap(), "\n");
}

fn start(options: &[&str], script: &str, out: impl Into<Stdio>) -> Child {
    // SIGQUIT would otherwise leave a core file.
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -c 0; exec "$0" "$@""#, HEXRULES]);
    command.args(["conform", "annuvin"]).args(options).args(["--", "sh", "-c", script, HEXRULES]);
    command.stdout(out).stderr(Stdio::null()).spawn().unwrap()
}

/// Waits for something that must happen. The limit is there only so that a failure does not hang.
fn await_that(mut has_happened: impl FnMut() -> bool) {
    for _ in 0..3_000 {
        if has_happened() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("it did not happen");
}

fn send_signal(signal: &str, command: &Child) {
    let kill = format!("kill -{signal} {}", command.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn assert_stopped_by(signal: &str, mut command: Child) {
    send_signal(signal, &command);
    await_that(|| command.try_wait().unwrap().is_some());
    let number = [("INT", 2), ("QUIT", 3), ("TERM", 15)].into_iter().find(|it| it.0 == signal);
    assert_eq!(command.wait().unwrap().signal(), number.map(|it| it.1), "{signal}");
}

/// The signals that stop the command, but for any that these tests were started with ignoring.
fn signals() -> Vec<&'static str> {
    let is_ignored = |signal: &str| {
        let script = format!("ulimit -c 0; kill -{signal} $$");
        Command::new("sh").args(["-c", &script]).status().unwrap().success()
    };
    ["TERM", "INT", "QUIT"].into_iter().filter(|signal| !is_ignored(signal)).collect()
}

#[test]
fn each_signal_stops_the_engine_too() {
    for signal in signals() {
        let folder = tempfile::tempdir().unwrap();
        let pulse = folder.path().join("pulse");
        let beat =
            format!("for i in $(seq 3000); do echo >> {}; sleep 0.02; done", pulse.display());
        let command = start(&["--timeout", "100"], &beat, Stdio::null());
        await_that(|| pulse.exists());
        assert_stopped_by(signal, command);
        let before = fs::read(&pulse).unwrap();
        thread::sleep(Duration::from_millis(200));
        assert_eq!(fs::read(&pulse).unwrap(), before, "{signal}");
    }
}

fn make_pipe(path: &Path) -> &str {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
    path.to_str().unwrap()
}

#[test]
fn a_blocked_save_gives_way_to_a_signal_and_to_the_time_out() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let pipe = make_pipe(&pipe);
    let log = folder.path().join("log");
    let script = "echo hello";
    for signal in signals() {
        let out = fs::File::create(&log).unwrap();
        let command = start(&["--timeout", "100", "--save", pipe], script, out);
        await_that(|| fs::read_to_string(&log).unwrap().contains("To repeat"));
        assert_stopped_by(signal, command);
    }
    let run = conform(&format!("annuvin --timeout 1 --save {pipe}"), script);
    assert!(run.status == 1 && run.err.contains("--save was given up"), "{run:?}");
}

#[test]
fn a_full_output_pipe_gives_way_to_a_signal() {
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut filler = Command::new("yes").stdout(writer.try_clone().unwrap()).spawn().unwrap();
    let mut command = start(&[], "sleep 0.3; echo hello", writer);
    thread::sleep(Duration::from_secs(2));
    assert_eq!(command.try_wait().unwrap(), None);
    assert_stopped_by("TERM", command);
    filler.kill().unwrap();
    filler.wait().unwrap();
}

#[test]
fn only_the_process_that_showed_the_fault_has_its_standard_error_shown() {
    // The engine lists a move twice, which names no rule. Only later processes are sent a move.
    let complain = each_line(
        r#"case $line in play*) echo "sent $line" >&2;; esac; echo "$line"; [ "$line" = quit ] && break"#,
    );
    let repeat =
        each_line(r#"case $line in '= '*-*-*) line="$line ${line##* }";; esac; echo "$line""#);
    let script = format!(r#"echo "first $$" >&2; {complain} | "$0" engine | {repeat}"#);
    let report = conform("annuvin", &script).json(1);
    let stderr = report["stderr"].as_str().unwrap();
    assert!(stderr.starts_with("first ") && !stderr.contains("sent"), "{report}");

    // Here the later processes, which are tried with other options, crash.
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("mark").display().to_string();
    let later =
        format!("[ -e {mark} ] && echo Traceback >&2 && exit 1; touch {mark}; echo mine >&2");
    let report = conform("annuvin", &format!(r#"{later}; "$0" engine | {repeat}"#)).json(1);
    assert_eq!(report["stderr"], "mine", "{report}");
}

#[test]
fn an_engine_that_ends_with_its_input_passes() {
    for script in [r#"cat | "$0" engine"#, r#""$0" engine; cat >/dev/null"#] {
        assert_eq!(conform("dualhex --size 2 --timeout 5", script).json(0)["ok"], true);
    }
}

#[test]
fn an_inherited_habit_of_ignoring_children_changes_no_verdict() {
    let ignoring = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); \
                    os.execv(sys.argv[1], sys.argv[1:])";
    for (script, status) in [(r#""$0" engine"#, 0), (r#""$0" engine; exit 3"#, 1)] {
        let mut command = Command::new("python3");
        command.args(["-c", ignoring, HEXRULES, "conform", "dualhex 1", "--timeout", "5"]);
        let output = command.args(["--", "sh", "-c", script, HEXRULES]).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(status), "{report}");
        assert_eq!(report.contains("crashed after quit"), status == 1, "{report}");
    }
}

#[test]
fn time_that_the_command_spends_suspended_is_not_the_engines() {
    let folder = tempfile::tempdir().unwrap();
    let asked = folder.path().join("asked");
    let resumed = folder.path().join("resumed");
    // The engine starts to answer only after the command has been suspended and resumed.
    let script = format!(
        r#"touch {}; until [ -e {} ]; do sleep 0.02; done; sleep 0.2; exec "$0" engine"#,
        asked.display(),
        resumed.display()
    );
    let mut command = Command::new(HEXRULES);
    command.args(["conform", "dualhex 1", "--timeout", "3", "--", "sh", "-c", &script, HEXRULES]);
    let mut command = command.stdout(Stdio::null()).spawn().unwrap();
    await_that(|| asked.exists());
    thread::sleep(Duration::from_millis(100));
    send_signal("STOP", &command);
    thread::sleep(Duration::from_secs(4));
    send_signal("CONT", &command);
    fs::write(resumed, "").unwrap();
    assert_eq!(command.wait().unwrap().code(), Some(0));
}

#[test]
fn long_commands_show_progress_on_a_terminal() {
    // This runs the command on a terminal until it has drawn the text, or has ended.
    let on_terminal = "
import os, pty, sys
child, terminal = pty.fork()
if child == 0:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.execve(sys.argv[2], sys.argv[2:], {**os.environ, 'TERM': 'xterm'})
shown = b''
while sys.argv[1].encode() not in shown:
    shown += os.read(terminal, 999)
os.kill(child, 15)
";
    for (text, line) in [
        ("games in", "conform annuvin --timeout 20 -- sleep 20"),
        ("first moves", "perft annuvin --depth 9"),
        ("games,", "playout annuvin --records --games 1000000"),
    ] {
        let mut command = Command::new("python3");
        command.args(["-c", on_terminal, text, HEXRULES]).args(line.split(' '));
        assert!(command.status().unwrap().success(), "{line}");
    }
}
