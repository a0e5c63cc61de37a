//! `--save` and `--svg` lose nothing, and never leave an older file to pass for a new one.

use std::{fs, process::Command};

use crate::{HEXRULES, Run, conform::faulty::conform, run_with};

const GARBAGE: &str = "echo hello";

fn save(path: &str, script: &str) -> Run {
    conform(&format!("dualhex --size 1 --save {path}"), script)
}

fn draw(path: &str, record: &str) -> Run {
    run_with(&["replay", "-", "--svg", path], record)
}

#[test]
fn a_file_that_was_edited_is_not_replaced() {
    let writers: [fn(&str) -> Run; 2] =
        [|path| save(path, GARBAGE), |path| draw(path, "game: annuvin")];
    for write in writers {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let name = path.to_str().unwrap();
        let status = write(name).status;
        let written = fs::read_to_string(&path).unwrap();
        assert_eq!(write(name).status, status);
        let middle = written.len() / 2;
        for edited in [
            format!("{written}\ngame: annuvin\n1. g5-f4\n"),
            format!("{}~{}", &written[..middle], &written[middle + 1..]),
            written[..middle].into(),
        ] {
            fs::write(&path, &edited).unwrap();
            let run = write(name);
            assert!(run.status == 2 && run.err.contains("did not write it"), "{run:?}");
            assert_eq!(fs::read_to_string(&path).unwrap(), edited);
        }
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let started = folder.path().join("started");
    let missing = format!("{}/no/such", folder.path().display());
    let run = save(&missing, &format!("touch {}", started.display()));
    assert!(run.status == 2 && run.err.contains("no/such") && !started.exists(), "{run:?}");
    draw(&missing, "game: annuvin").assert_fails(2, "no/such");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn saving_to_standard_output_never_loses_the_report() {
    let arguments = ["conform", "annuvin", "--save", "/dev/stdout", "--", "sh", "-c", GARBAGE];
    let piped = run_with(&arguments, "");
    assert!(piped.out.contains("To repeat") && piped.out.contains("# Saved by"), "{piped:?}");

    let folder = tempfile::tempdir().unwrap();
    let log = fs::File::create(folder.path().join("log")).unwrap();
    let logged = Command::new(HEXRULES).args(arguments).stdout(log).output().unwrap();
    assert_eq!(logged.status.code(), Some(2));
    assert!(String::from_utf8(logged.stderr).unwrap().contains("own output"));
}

#[test]
fn a_failure_that_writes_nothing_says_that_the_file_is_older() {
    let folder = tempfile::tempdir().unwrap();
    let saved = format!("{}/saved", folder.path().display());
    let picture = format!("{}/picture", folder.path().display());
    let fail = || {
        [
            save(&saved, r#""$0" engine; exit 3"#),
            save(&saved, "exit 1"),
            draw(&picture, "game: annuvin g5-a1"),
            run_with(&["replay", "no-such-file", "--svg", &picture], ""),
        ]
    };
    assert!(fail().iter().all(|run| run.status > 0 && !run.err.contains("older")));
    assert!(!save(&saved, GARBAGE).err.contains("older"));
    assert!(!draw(&picture, "game: annuvin").err.contains("older"));
    for run in fail() {
        assert!(run.status > 0 && run.err.contains("this is an older file"), "{run:?}");
    }
}

#[test]
fn files_that_the_last_release_wrote_can_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let name = path.to_str().unwrap();
    fs::copy("tests/fixtures/sealed/picture.svg", &path).unwrap();
    assert_eq!(draw(name, "game: annuvin").status, 0);
    fs::copy("tests/fixtures/sealed/saved.txt", &path).unwrap();
    assert_eq!(save(name, GARBAGE).status, 1);
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_work() {
    use std::os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    };

    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("hexrules");
    let path = folder.path().join("saved");
    // Another thread's child could inherit a file that this process is writing, and it could then not be run.
    assert!(Command::new("cp").arg(HEXRULES).arg(&program).status().unwrap().success());
    fs::write(&path, "").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o666)).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    let mut command = Command::new(&program);
    // Root may write anywhere.
    if path.metadata().unwrap().uid() == 0 {
        command.uid(65_534);
    }
    let output = command
        .args(["conform", "annuvin", "--save"])
        .arg(&path)
        .args(["--", "true"])
        .output()
        .unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && message.contains("folder cannot be written"),
        "{message}"
    );
}
