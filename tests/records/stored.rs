//! What an earlier release stored still opens. The files in `fixtures/version-1` were written by
//! 5a5fec2 and those in `fixtures/version-2` by 8522276. They must never change.

use std::fs;

use hexrules::{
    AnyPosition, Outcome, Player,
    record::{Ending, Record, Tag},
};

use crate::read;

const NAMES: [&str; 4] = ["dualhex", "annuvin", "annuvin-ludii", "empty"];

fn frozen(name: &str) -> Vec<u8> {
    fs::read(format!("tests/fixtures/version-1/{name}")).unwrap()
}

#[test]
fn version_1_opens_and_is_written_again_byte_for_byte() {
    let binary = frozen("records-with-positions.postcard");
    let all: Vec<(Record, AnyPosition)> = postcard::from_bytes(&binary).unwrap();
    assert_eq!(postcard::to_allocvec(&all).unwrap(), binary);
    assert_eq!(all.len(), NAMES.len());
    for ((record, position), name) in all.iter().zip(NAMES) {
        let text = frozen(&format!("{name}.txt"));
        let json = frozen(&format!("{name}.json"));
        assert_eq!(record.position(), position);
        assert_eq!([read(&text), read(&json)], [Ok(record.clone()), Ok(record.clone())]);
        assert_eq!(serde_json::from_slice::<Record>(&json).unwrap(), *record);
        assert_eq!((record.to_string().into(), serde_json::to_vec(record).unwrap()), (text, json));
    }
}

#[test]
fn version_2_opens_and_is_written_again_byte_for_byte() {
    let frozen = |form| fs::read(format!("tests/fixtures/version-2/records.{form}")).unwrap();
    let all: Vec<Record> = postcard::from_bytes(&frozen("postcard")).unwrap();
    assert_eq!(all.len(), 23);
    assert_eq!(postcard::to_allocvec(&all).unwrap(), frozen("postcard"));
    assert_eq!(ron::de::from_bytes::<Vec<Record>>(&frozen("ron")).unwrap(), all);
    assert_eq!(ron::from_str::<Vec<Record>>(&ron::to_string(&all).unwrap()).unwrap(), all);
    for form in ["txt", "jsonl"] {
        let games = Record::read_all(&frozen(form), None).unwrap();
        assert_eq!(games.collect::<Result<Vec<_>, _>>().unwrap(), all, "{form}");
    }
}

#[test]
fn a_tag_that_version_2_left_unquoted_is_whole() {
    let record = read(fs::read("tests/fixtures/version-2/full-width-hash.txt").unwrap()).unwrap();
    assert_eq!(record.tag(Tag::Event), Some("Cup ＃ 3"));
    for text in ["a - date: b", "Ann | Black: B", "WX@a1!", "\"a\"\"b\"", "Final 1-0"] {
        let record = read(format!("game: annuvin\nevent: {text}\nresult: none\n")).unwrap();
        assert_eq!(record.tag(Tag::Event), Some(text));
    }
}

#[test]
fn each_new_part_makes_version_2_and_survives_among_version_1() {
    let plain = read("game: annuvin g5-f4").unwrap();
    let mut tagged = plain.clone();
    let mut resigned = plain.clone();
    tagged.set_tag(Tag::Site, "Oslo");
    resigned.end(Ending::Resignation, Outcome::Win(Player::White)).unwrap();
    let set_up = read("position: annuvin white=c3 black=a1,d4 mover=white\nc3xa1").unwrap();
    assert_eq!(
        serde_json::to_string(&resigned).unwrap(),
        r#"{"version":2,"game":"annuvin","moves":"g5-f4","outcome":"none","position":null,"tags":{},"ending":"resignation","result":"white"}"#
    );
    let all = vec![tagged, plain.clone(), resigned, set_up, plain];
    let versions =
        all.iter().map(|record| serde_json::to_value(record).unwrap()["version"].clone());
    assert!(versions.eq([2, 1, 2, 2, 1]));
    let binary = postcard::to_allocvec(&all).unwrap();
    assert_eq!(postcard::from_bytes::<Vec<Record>>(&binary).unwrap(), all);
    assert!(postcard::from_bytes::<Record>(&[3, 0, 0, 0]).is_err());
}

#[test]
fn a_title_that_only_looks_like_a_header_still_opens() {
    for title in [
        "Result: pending review",
        "Size matters",
        "Size: to be agreed",
        "Size: 12 players",
        "Board 3",
        "Position: unclear",
        "Position: annuvin endgame",
        "Game: 2",
        "Game: Ann v Bob\n1. Runde",
        "Ending: a study",
        "Winner: Ann",
        "Winner: Black Knights club",
        "Ending: time will tell",
        "White wins",
        "White to play and win",
        "Round 2",
        "2026",
        "White: the g5-f4 opening",
        "Date: May\nDate: June",
        "Semi-final: A1 - B2",
        "{draft}",
        "Event: The game: a study",
        "[draft]",
        "game=x.lud",
        "Result: a long story",
        "Outcome: unclear",
    ] {
        let record = read(format!("{title}\ngame: annuvin\ng5-f4"));
        assert_eq!(record.map(|record| record.moves_text()), Ok("g5-f4".into()), "{title}");
    }
    assert_eq!(read("game: dualhex 1\nWX@a1\nresult:\nwhite").unwrap().moves().len(), 1);
}
