use crate::{HEXRULES, run_with};

#[test]
fn our_own_engine_passes() {
    for (game, engine) in [
        ("dualhex", "engine"),
        ("annuvin", "engine"),
        ("annuvin-ludii --games 11", "engine"),
        ("annuvin --turns --games 11", "engine --turns"),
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
fn a_missing_program_does_not_start() {
    run_with(&["conform", "annuvin", "--", "no-such-engine; true"], "")
        .assert_fails(2, "did not start");
}

/// Misbehaving engines, made from ours by a shell.
#[cfg(unix)]
mod faulty {
    use std::{fs, process::Command, thread, time::Duration};

    use crate::{HEXRULES, Run, run_with};

    fn conform(options: &str, script: &str) -> Run {
        let own = ["conform", "--games", "3", "--json"].into_iter().chain(options.split(' '));
        run_with(&own.chain(["--", "sh", "-c", script, HEXRULES]).collect::<Vec<_>>(), "")
    }

    /// A filter that, unlike `sed`, passes each line on at once on every system.
    fn each_line(action: &str) -> String {
        format!("while IFS= read -r line; do {action}; done")
    }

    #[test]
    fn each_fault_gets_a_clear_report() {
        let crash = each_line(r#"case $line in play*) echo boom >&2; exit 3;; esac; echo "$line""#);
        for (timeout, script, cause) in [
            ("0.3", "sleep 60", "timed out: no reply"),
            ("1", "echo '= '; sleep 60", "no empty line ended"),
            ("10", "echo hello; cat", "it printed `hello`"),
            ("10", r"printf '= \377\n\n'; cat", "invalid UTF-8"),
            ("10", "yes ''", "flooded"),
            ("10", "yes = | tr -d '\n'", "flooded"),
            ("10", &each_line("printf '= maybe\n\n'"), "maybe"),
            ("10", &format!(r#"{crash} | "$0" engine"#), "exited before replying"),
            ("2", r#""$0" engine; sleep 60"#, "ignored quit"),
        ] {
            let report = conform(&format!("annuvin --timeout {timeout}"), script).json(1);
            assert!(
                report["rule"] == "protocol" && report["got"].as_str().unwrap().contains(cause),
                "{script}: {report}"
            );
            assert_eq!(report["stderr"] == "boom", script.contains("boom"), "{report}");
        }
        conform("annuvin", "echo no such file >&2; exit 1").assert_fails(2, "no such file");
    }

    #[test]
    fn harmless_habits_pass() {
        let noisy = r#"head -c 3000000 /dev/zero >&2; "$0" engine | "#;
        let crlf_lower_case = each_line(r#"printf '%s\r\n' "$line" | tr A-Z a-z"#);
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
