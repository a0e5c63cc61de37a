//! Records as people really write and save them.

mod bounds;
mod grammar;
mod real_games;
mod refusals;
mod server;
mod several;
mod spellings;
mod stored;
mod typed;

use hexrules::{
    Game,
    record::{Record, RecordError, SIZE_LIMIT},
};

const CLEAN: &str = "game: dualhex 7\n1. WX@d4\n2. BX@c3 BD@e4\nresult: none\n";
const CHAIN: &str =
    "g5-g4 b2-c3 f7-e6 b1-c2 e6-d5 c3-c4 d5xc4 c2xc4 g4-f4 a2-c2 e7-c6 c4xc6 f4xc1 c6xf6";
const STUCK: &str = "g5-f4 c1-d2 f4-e3 d2xe3 e7-e5 e3-e4 g7-e7 e4xe5 e7-g7";

fn read(bytes: impl AsRef<[u8]>) -> Result<Record, RecordError> {
    Record::read(bytes.as_ref(), None)
}

#[test]
fn layout_carries_no_meaning() {
    for text in [
        CLEAN,
        "GAME : DualHex 7x7\r\n\r\n1)wx@D4;2...bx@c3,\tBD@E4\r\nResult:NONE",
        "game:dualhex 7 1. WX@d4 2. BX@c3 BD@e4 result: none",
        "game: dualhex 7\r1. WX@d4\r2. ... BX@c3\u{a0}BD@e4 # WD@a1 was better\r",
        "\u{feff}Ann against Bob, 2026\nA long story\n\ngame: dualhex 7\nWX@d4 BX@c3 BD@e4\u{1a}",
        "# Notes on the WX@d4 opening\nPass the time\n{draft}\nresult: none\ngame: dualhex 7\nWX@d4 BX@c3 BD@e4",
        "ｇａｍｅ：ｄｕａｌｈｅｘ　７\n１．ＷＸ＠ｄ４　２．ＢＸ＠ｃ３，ＢＤ＠ｅ４",
        r#"{"version": 1, "game": "dualhex 7", "moves": "WX@d4 BX@c3 BD@e4", "outcome": "none"}"#,
        r#" {"moves": ["wx@d4", "BX@c3 BD@e4"], "result": "none", "game": "dualhex 7", "version": 1}"#,
    ] {
        assert_eq!(read(text).map(|record| record.to_string()), Ok(CLEAN.into()), "{text}");
    }
}

#[test]
fn only_utf_8_is_read() {
    let text = "\u{feff}Café 対局\r\ngame: annuvin\r\n1. g5–f4 c1—d2 f4−e3 d2×e3\r\n";
    assert_eq!(read(text).unwrap().moves_text(), "g5-f4 c1-d2 f4-e3 d2xe3");
    let utf16: Vec<u8> = "game: annuvin".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = b"game: annuvin\nwhite: Ren\xE9e";
    let shift_jis = b"game: annuvin\n\nevent: \x91\xCE\x8B\xC7";
    for (bytes, line) in [(&utf16[..], 1), (windows, 2), (shift_jis, 3)] {
        let error = read(bytes).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains("save it as UTF-8"));
    }
}

#[test]
fn annuvin_forgives_chains_dashes_and_a_missing_stop_or_pass() {
    for (game, start, typed, meant) in [
        ("annuvin", CHAIN, "c1-a1:a3", "c1xa1 a1xa3"),
        ("annuvin", CHAIN, "c1xa1 a3-a4", "c1xa1 stop a3-a4"),
        ("annuvin", CHAIN, "c1xa1 c2-a1", "c1xa1 stop c2xa1"),
        ("annuvin", CHAIN, "c1xa1", "c1xa1"),
        ("annuvin-ludii", STUCK, "b1-c2", "pass b1-c2"),
        ("annuvin-ludii", "g5-f4 c1-d2 f4-e3 d2xe3", "e7-d7--d6", "e7-d7 d7-d6"),
    ] {
        let record = read(format!("game: {game}\n{start} {typed}")).unwrap();
        assert_eq!(record.moves_text(), format!("{start} {meant}"));
    }
    assert_eq!(
        read(format!("game: annuvin {CHAIN} c1xa1")).unwrap().position().legal_moves().len(),
        3
    );
}

#[test]
fn a_broken_rule_gives_its_line_word_and_name() {
    for (text, line, parts) in [
        ("game: dualhex 3\n\n1. wd@a1", 3, ["`wd@a1`", "`opening`"]),
        ("game: dualhex 3\r\nWX@a1\r\n2.WX@d1", 3, ["`WX@d1`", "`board`"]),
        ("game: annuvin\ng5xf4", 2, ["`g5xf4`", "`capture`"]),
        ("game: annuvin\na1-b1", 2, ["a1-b1 breaks", "no stone on the first cell"]),
        ("game: annuvin\ng5-f4-e3", 2, ["f4-e3 breaks", "`budget`"]),
        ("game: annuvin\ng5-f4 stop", 2, ["`stop`", "`capture-chain`"]),
        ("game: dualhex 1\nWX@a1\nresult: black", 3, ["says black", "give white"]),
        ("result: draw\ngame: dualhex 1", 1, ["says draw", "give none"]),
        (
            "{\"version\": 1,\n\"game\": \"dualhex 9\",\n\"moves\": [\"WX@a1\",\n\"WX@a1\"]}",
            4,
            ["`WX@a1`", "`stones`"],
        ),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.breaks_rules() && error.line() == Some(line), "{text}: {error}");
        assert!(parts.iter().all(|part| error.to_string().contains(part)), "{text}: {error}");
        assert_eq!(error.rule().is_some(), error.position().is_some());
    }
}

#[test]
fn nothing_is_skipped_or_guessed() {
    for (text, cause) in [
        ("", "no game is named"),
        ("1. WX@d4", "no game is named"),
        ("game: chess", "expected dualhex"),
        ("game: dualhex 27", "board size"),
        ("game: dualhex 7.\nWX@a1", "board size"),
        ("game: dualhex\nWX@a1", "no size is given"),
        ("game: annuvin 4", "at `4`"),
        ("game: annuvin g5-f4\ngame: annuvin g5-f4", "several games"),
        ("game: dualhex 9\nWX@a1 game: dualhex 9", "a line of its own"),
        ("1. WX@d4\ngame: dualhex 9", "no game is named"),
        ("moves: g5-f4\ngame: annuvin", "no game is named"),
        ("pass\ngame: annuvin", "no game is named"),
        ("game: dualhex 9\nWX@d4 nice", "line 2, at `nice`"),
        ("game: dualhex 9\nWX@d4 2 BX@c3", "at `2`"),
        ("game: dualhex 9\ng5-f4", "a DualHex move"),
        ("game: annuvin\ng5-f4x", "an Annuvin move"),
        ("game: annuvin\n\u{1b}[2J", r"`\u{1b}[2J`"),
        ("game: annuvin\nresult: 2-0", "expected a result"),
        ("game: annuvin\nending: tired", "expected an ending"),
        ("result: whte\ngame: annuvin", "expected a result"),
        ("game: annuvin\nresult: none\nresult: white", "a second"),
        (r#"{"version": 3, "future": true}"#, "version 3"),
        (r#"{"game": "annuvin", "moves": ""}"#, "`version`"),
        (r#"{"version": 1, "game": "annuvin", "moves": "", "outcom": "white"}"#, "`outcom`"),
        (r#"{"version": 1, "game": "annuvin", "moves": [7]}"#, "expected a string"),
        (r#"{"version": 1, "game": "annuvin", "moves": "g5-f4"#, "EOF"),
    ] {
        let error = read(text).unwrap_err();
        assert!(!error.breaks_rules() && error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_fallback_game_is_used_only_when_none_is_named() {
    let annuvin = "annuvin".parse().ok();
    assert_eq!(Record::read(b"1. g5-f4", annuvin).unwrap().moves().len(), 1);
    assert_eq!(Record::read(CLEAN.as_bytes(), annuvin), read(CLEAN));
    assert!(Record::read(b"A title\n1. g5-f4", annuvin).is_err());
    let only = Record::read_all(CLEAN.as_bytes(), None).unwrap().only(annuvin.as_slice()).next();
    assert!(only.unwrap().unwrap_err().is_about_game());
}

#[test]
fn the_stored_form_is_fixed_and_validated() {
    let json = r#"{"version":1,"game":"dualhex 7","moves":"WX@d4 BX@c3 BD@e4","outcome":"none"}"#;
    assert_eq!(serde_json::to_string(&read(CLEAN).unwrap()).unwrap(), json);
    for (good, bad) in [("WX@d4", "WD@d4"), ("none", "white"), (":1,", ":3,")] {
        assert!(serde_json::from_str::<Record>(&json.replace(good, bad)).is_err(), "{bad}");
    }
}

#[test]
fn long_records_are_read_up_to_the_limit() {
    let long = format!("game: annuvin\n{}", "g5-f4 a3-a4 f4-g5 a4-a3 ".repeat(50_000));
    assert_eq!(read(long).unwrap().moves().len(), 200_000);
    assert!(
        read(format!("game: annuvin\n{}", "z".repeat(100_000))).unwrap_err().to_string().len()
            < 400
    );
    assert!(read(vec![b' '; SIZE_LIMIT + 1]).unwrap_err().to_string().contains("64 MiB"));
}
