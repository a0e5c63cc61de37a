//! Spellings that have one meaning are read with that meaning, and a size is never guessed.

use hexrules::{
    Outcome, Player,
    record::{Ending, Record, Tag},
};

use crate::{grammar::read_all, read};

#[test]
fn no_form_of_record_has_a_default_size() {
    let json = |fields: &str| format!(r#"{{"version": 2, {fields}}}"#);
    for text in [
        "game: dualhex\nWX@b2 BX@a1".into(),
        "position: dualhex WX=b2\nBX@a1".into(),
        "position: DualHex WX=b2\ngame: dualhex\nBX@a1".into(),
        "[Position \"dualhex WX=b2\"]\nBX@a1".into(),
        json(r#""game": "dualhex", "moves": "WX@b2 BX@a1""#),
        json(r#""position": "dualhex WX=b2", "moves": "BX@a1""#),
        json(r#""game": " DUALHEX ", "position": "dualhex WX=b2", "moves": "BX@a1""#),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.is_about_game() && error.to_string().contains("no size"), "{text}: {error}");
        assert!(serde_json::from_str::<Record>(&text).is_err(), "{text}");
        let record = Record::read(text.as_bytes(), "dualhex 2".parse().ok()).unwrap();
        assert_eq!(record.position().to_string(), "dualhex 2 WX=b2 BX=a1");
    }
}

#[test]
fn any_header_can_give_a_position_its_size() {
    for text in [
        "position: dualhex WX=j10\nsize: 11",
        "size: 11\nposition: dualhex WX=j10",
        "position: dualhex WX=j10\ngame: dualhex 11",
        "game: dualhex\nposition: dualhex 11 WX=j10",
        r#"{"version": 2, "game": "dualhex 11", "position": "dualhex WX=j10", "moves": ""}"#,
        r#"{"version": 2, "game": "dualhex", "position": "dualhex 11 WX=j10", "moves": ""}"#,
    ] {
        for fallback in [None, "dualhex 2".parse().ok()] {
            let start = Record::read(text.as_bytes(), fallback).unwrap().start();
            assert_eq!(start.to_string(), "dualhex 11 WX=j10 mover=black", "{text}");
        }
    }
    let error = read("size: 3\n\nposition: dualhex WX=j10").unwrap_err();
    assert!(error.line() == Some(3) && error.to_string().contains("j10"), "{error}");
}

#[test]
fn spaces_inside_a_pgn_tag_change_nothing() {
    let tags = [
        ("Variant", "misere"),
        ("FEN", "8/8"),
        ("White", "Ann"),
        ("Opening", "Corner"),
        ("Game", "annuvin"),
        ("Game", "annuvin-ludii"),
        ("Size", "7"),
        ("Position", "annuvin white=g5 black=a1,d4 mover=white"),
        ("Result", "White resigns"),
        ("Result", ""),
        ("Ending", ""),
        ("1", "A"),
    ];
    for (name, value) in tags {
        for file in
            ["T\ngame: annuvin\ng5-f4", "game: annuvin\nT\ng5-f4", "game: annuvin\ng5-f4 *\nT"]
        {
            let read = |tag: String| read(file.replace('T', &tag)).map_err(|error| error.line());
            let tight = read(format!("[{name} \"{value}\"]"));
            assert_eq!(read(format!("[ {name} \"{value}\" ]")), tight, "{name} in {file}");
            assert_eq!(read(format!("[\t{name}  \"{value}\"]")), tight, "{name} in {file}");
        }
    }
    assert!(read("[ Variant \"misere\" ]\ngame: annuvin").is_err());
    assert_eq!(read("[ White \"Ann\" ]\ngame: annuvin").unwrap().tag(Tag::White), Some("Ann"));
}

#[test]
fn ordinary_ways_to_state_an_end() {
    let white_by_resignation = (Some(Outcome::Win(Player::White)), Some(Ending::Resignation));
    for (lines, expected) in [
        ("result: white\nending: resign", white_by_resignation),
        ("ending: Resigned\nresult: 1-0", white_by_resignation),
        ("result: white (black resigned)", white_by_resignation),
        ("winner: White, Black resigns", white_by_resignation),
        ("result: white (black resigned)\nending:", white_by_resignation),
        ("ending:", (None, None)),
        ("result:\nending:  # to be filled in", (None, None)),
        ("ending:, result:", (None, None)),
    ] {
        for file in [format!("G\nM\n{lines}"), format!("G\n{lines}\nM")] {
            let record = &read_all(&file, "").unwrap()[0];
            assert_eq!((record.result(), record.ending()), expected, "{file}");
        }
    }
    for lines in [
        "result: white (white resigned)",
        "result: black (black resigned)",
        "result: white (0-1)",
        "result: white (resigned)",
        "result: white (resignation)",
        "result: white black resigned",
        "result: draw\nending: resign",
        "ending: resign",
    ] {
        assert!(read_all(&format!("G\nM\n{lines}"), "").is_err(), "{lines}");
    }
}

#[test]
fn moves_may_follow_their_label() {
    for text in [
        "game: annuvin\nmoves: g5-f4, c1-d2",
        "game: annuvin\n**Moves:** 1. g5-f4 2. c1-d2",
        "game: annuvin\nMoves: g5-f4\nMoves: c1-d2",
        "game: annuvin, moves: g5-f4 c1-d2",
        "Moves: 24\ngame: annuvin\ng5-f4 c1-d2",
    ] {
        assert_eq!(read(text).unwrap().moves_text(), "g5-f4 c1-d2", "{text}");
    }
    for text in ["game: annuvin\nmoves: 24", "game: annuvin\nmoves: best was g5-f4"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_ludii_trial_may_name_its_game_in_any_encoding_or_with_no_path() {
    let moves = b"\r\nMove=[Move:mover=1,from=0,to=0,actions=[Add:to=0,what=2,decision=true]]\r\n";
    for line in [
        &b"game=C:\\Users\\Ren\xE9e\\DualHex.lud"[..],
        b"game=/\x91\xCE\x8B\xC7/DualHex.lud",
        b"game=DualHex",
    ] {
        let record = read([line, moves].concat()).unwrap();
        assert_eq!(record.to_string(), "game: dualhex 9\n1. WX@a1\nresult: none\n");
    }
    let bare = "game=Annuvin\nSTART GAME OPTIONS\nEND GAME OPTIONS\n";
    assert_eq!(read(bare).unwrap().game().to_string(), "annuvin-ludii");
    assert!(read("game=annuvin").is_err());
    assert_eq!(read(b"game=\xE9/DualHex.lud\nRen\xE9e").unwrap_err().line(), Some(2));
    assert_eq!(read(b"game=\xE9\ngame: annuvin").unwrap_err().line(), Some(1));
}
