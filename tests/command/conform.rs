use crate::{HEXRULES, run_with};

#[test]
fn our_own_engine_passes() {
    for (game, engine) in [
        ("dualhex --size 5 --keep-going", "engine"),
        ("annuvin --no-refusals --no-long-games", "engine"),
    ] {
        let words = |text: &'static str| text.split(' ');
        let args: Vec<&str> = words("conform --json")
            .chain(words(game))
            .chain(["--", HEXRULES])
            .chain(words(engine))
            .collect();
        let report = run_with(&args, "").json(0);
        assert!(
            report["ok"] == true && report["rules_not_met"] == serde_json::json!([]),
            "{report}"
        );
    }
}

#[test]
fn several_sizes_and_further_checks_are_taken() {
    let line = "conform dualhex --size 2,4 --games 6 --also undo,set_position,malformed --json --";
    let args: Vec<&str> = line.split(' ').chain([HEXRULES, "engine"]).collect();
    let full = run_with(&args, "").json(0);
    assert!(full["ok"] == true && !full["unchecked"].to_string().contains("undo"), "{full}");

    let args =
        ["conform", "dualhex", "--size", "2", "--games", "6", "--json", "--", HEXRULES, "engine"];
    let plain = run_with(&args, "").json(0);
    assert!(plain["unchecked"].to_string().contains("undo"), "{plain}");
}

#[test]
fn a_missing_program_does_not_start() {
    run_with(&["conform", "annuvin", "--", "no-such-engine; true"], "")
        .assert_fails(2, "did not start");
    crate::run("conform dualhex --size 20 --games 0 -- /nonexistent")
        .assert_fails(2, "did not start");
}

#[test]
fn saving_to_standard_output_is_refused() {
    run_with(&["conform", "annuvin", "--save", "-", "--", HEXRULES, "engine", "--turns"], "")
        .assert_fails(2, "the report goes to standard output");
    assert!(!std::path::Path::new("-").exists());
}

/// Misbehaving engines, made from ours by a shell.
#[cfg(unix)]
pub mod faulty {
    use std::{fs, process::Command, thread, time::Duration};

    use crate::{HEXRULES, Run, run_with};

    pub fn conform(options: &str, script: &str) -> Run {
        let own = ["conform", "--games", "3", "--json"].into_iter().chain(options.split(' '));
        run_with(&own.chain(["--", "sh", "-c", script, HEXRULES]).collect::<Vec<_>>(), "")
    }

    /// A filter that, unlike `sed`, passes each line on immediately on every system.
    pub fn each_line(action: &str) -> String {
        format!("while IFS= read -r line; do {action}; done")
    }

    #[test]
    fn each_fault_gets_a_clear_report() {
        let crash = each_line(r#"case $line in play*) echo boom >&2; exit 3;; esac; echo "$line""#);
        for (timeout, script, cause) in [
            ("0.3", "sleep 60", "timed out: no reply"),
            ("0.3", "sleep 60", "raise --timeout"),
            ("1", "echo '= '; sleep 60", "no empty line ended"),
            ("10", "echo hello; cat", "it printed `hello`"),
            ("10", r"printf '= \377\n\n'; cat", "invalid UTF-8"),
            ("10", "yes ''", "flooded"),
            ("10", "yes = | tr -d '\n'", "flooded"),
            ("10", &each_line("printf '= maybe\n\n'"), "maybe"),
            ("10", &format!(r#"{crash} | "$0" engine"#), "exited before replying"),
            ("2", r#""$0" engine; sleep 60"#, "ignored quit"),
            ("10", r#""$0" engine; exit 3"#, "crashed after quit"),
            ("10", r#""$0" engine; kill -SEGV $$"#, "crashed after quit (signal"),
            ("1", "exec >&-; sleep 60", "closed its output"),
            ("10", r"sleep 60 & read line; printf '= \n\n'; exit 3", "exited"),
            ("10", r"printf 'a\342\200\256b\n'; cat", "u{202e}"),
        ] {
            let report = conform(&format!("dualhex --size 2 --timeout {timeout}"), script).json(1);
            assert!(
                report["rule"] == "protocol" && report["got"].as_str().unwrap().contains(cause),
                "{script}: {report}"
            );
            assert_eq!(report["stderr"] == "boom", script.contains("boom"), "{report}");
        }
    }

    #[test]
    fn a_report_fits_a_hundred_lines_and_names_the_flags_that_give_the_whole() {
        let crash =
            each_line(r#"n=$((n + 1)); [ $n -gt 400 ] && seq 500 >&2 && exit 3; echo "$line""#);
        let script = format!(r#"{crash} | "$0" engine"#);
        let run = run_with(
            &["conform", "dualhex 26", "--games", "1", "--", "sh", "-c", &script, HEXRULES],
            "",
        );
        assert!(run.status == 1 && run.out.lines().count() <= 100, "{}", run.out);
        assert!(run.out.contains("--save or --json") && run.out.contains("#   500"), "{}", run.out);
    }

    #[test]
    fn an_engine_may_be_left_running_by_its_launcher() {
        conform("dualhex --size 1", r#"exec 3<&0; (sleep 0.5; exec "$0" engine) <&3 &"#).json(0);
    }

    #[test]
    fn with_json_there_is_always_json() {
        for (options, script, cause) in [
            ("annuvin", "echo no such file >&2; exit 1", "no such file"),
            ("dualhex --turns", "true", "--turns"),
            ("chess", "true", "chess"),
        ] {
            let run = conform(options, script);
            let report: serde_json::Value = run.out.parse().unwrap();
            assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
            assert!(report["ok"] == false && report["error"].as_str().unwrap().contains(cause));
        }
    }

    #[test]
    fn a_reply_sent_twice_is_a_fault_of_protocol() {
        // The repeat comes late, so that it is taken for the next reply.
        for reply in ["'= none'", "'= '*@*", "'? '*"] {
            let repeat = format!(r#"case $line in {reply}) echo; sleep 0.02; echo "$line";; esac"#);
            let script =
                format!(r#""$0" engine | {}"#, each_line(&format!(r#"echo "$line"; {repeat}"#)));
            let report = conform("dualhex --size 2", &script).json(1);
            assert!(
                report["rule"] == "protocol"
                    && report["got"].as_str().unwrap().contains("more replies"),
                "{report}"
            );
        }
    }

    #[test]
    fn state_that_outlives_a_game_is_a_fault_of_protocol() {
        let once = "case $line in new_game*) line=${begun:-$line}; begun=name;; esac";
        let script = format!(r#"{} | "$0" engine"#, each_line(&format!(r#"{once}; echo "$line""#)));
        let report = conform("dualhex", &script).json(1);
        assert!(
            report["rule"] == "protocol" && report["report"].as_str().unwrap().contains("reset"),
            "{report}"
        );
    }

    #[test]
    fn the_first_disagreement_outlives_the_engine() {
        let folder = tempfile::tempdir().unwrap();
        for (name, fate) in [("dies", "exit 1"), ("hangs", "sleep 60")] {
            let mark = folder.path().join(name).display().to_string();
            let lie = each_line(r#"[ "$line" = '= white' ] && line='= black'; echo "$line""#);
            let script = format!(r#"[ -e {mark} ] && {fate}; touch {mark}; "$0" engine | {lie}"#);
            let report = conform("dualhex --timeout 1", &script).json(1);
            assert!(report["asked"] == "to_move" && report["got"] == "black", "{report}");
        }
    }

    #[test]
    fn a_wrong_undo_is_found_only_when_asked_for_and_its_script_is_given() {
        let ignore_undo = each_line(
            r#"[ "$line" = undo ] && line=to_move; echo "$line"; [ "$line" = quit ] && break"#,
        );
        let script = format!(r#"{ignore_undo} | "$0" engine"#);
        conform("dualhex --size 2", &script).json(0);
        let report = conform("dualhex --size 2 --also undo", &script).json(1);
        assert!(report["script"].to_string().contains("undo"), "{report}");
    }

    #[test]
    fn saving_replaces_only_an_empty_file_or_one_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        let save =
            || conform(&format!("annuvin --save {}", path.display()), r#""$0" engine --turns"#);
        for old in ["print('my engine')", "game: annuvin\nresult: none\n"] {
            fs::write(&path, old).unwrap();
            assert_eq!((save().status, fs::read_to_string(&path).unwrap()), (2, old.into()));
        }
        fs::write(&path, "").unwrap();
        save().json(1);
        let report = save().json(1);
        let saved = fs::read_to_string(&path).unwrap();
        let (record, script) = saved.split_once("# The engine was sent:\n").unwrap();
        assert_eq!(report["record"], record.split_once('\n').unwrap().1);
        assert_eq!(
            report["script"],
            serde_json::json!(Vec::from_iter(script.lines().map(|line| &line[4..])))
        );
        assert_eq!(run_with(&["replay", "-", "--json"], saved).json(0)["game"], "annuvin");
        assert!(report["report"].as_str().unwrap().contains("use --turns"), "{report}");
    }

    #[test]
    fn a_hang_up_is_ignored_only_under_nohup() {
        let hang_up = r#"kill -HUP $PPID; sleep 0.3; exec "$0" engine"#;
        for (launcher, status) in [("nohup", Some(0)), ("env", None)] {
            let line = [
                HEXRULES, "conform", "dualhex", "--size", "1", "--", "sh", "-c", hang_up, HEXRULES,
            ];
            let inherited = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
            let expected = if inherited.success() { Some(0) } else { status };
            assert_eq!(Command::new(launcher).args(line).output().unwrap().status.code(), expected);
        }
    }

    #[test]
    fn harmless_habits_pass() {
        let noisy = r#"head -c 3000000 /dev/zero >&2; "$0" engine | "#;
        let crlf_lower_case = each_line(r#"printf '\a%s\r\n' "$line" | tr A-Z a-z"#);
        assert_eq!(
            conform("dualhex --size 1", &format!("{noisy}{crlf_lower_case}")).json(0)["ok"],
            true
        );
    }

    #[test]
    fn a_disagreement_can_be_replayed_and_repeated() {
        let swap = each_line(
            r#"case $line in new_game*) line='new_game annuvin-ludii';; esac; echo "$line""#,
        );
        let report = conform("annuvin", &format!(r#"{swap} | "$0" engine"#)).json(1);
        assert!(report["rule"] == "leg" && report["matches_other_reading"] == true, "{report}");
        let replayed = run_with(&["replay", "-", "--json"], report["record"].as_str().unwrap());
        assert_eq!(replayed.json(0)["actions"], 4);
        let again = Command::new("sh").args(["-c", report["command"].as_str().unwrap()]).output();
        let again: serde_json::Value = serde_json::from_slice(&again.unwrap().stdout).unwrap();
        assert_eq!(again, report);
    }

    #[test]
    fn nothing_is_left_running() {
        let folder = tempfile::tempdir().unwrap();
        let pulse = folder.path().join("pulse");
        let beat = format!(
            "for i in $(seq 600); do echo >> '{}'; sleep 0.02; done & wait",
            pulse.display()
        );
        assert_eq!(conform("annuvin --timeout 1", &beat).status, 1);
        let beats = || fs::read(&pulse).unwrap().len();
        let before = beats();
        thread::sleep(Duration::from_millis(200));
        assert_eq!(beats(), before);
    }
}
