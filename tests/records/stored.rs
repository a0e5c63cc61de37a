//! What an earlier release stored still opens. The files in `fixtures/version-1` were written by
//! 5a5fec2 and those in `fixtures/version-2` by 8522276. They must never change.

use std::fs;

use hexrules::{
    AnyPosition, Outcome, Player,
    record::{Ending, Record, Tag},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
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
fn any_tags_come_back_through_the_bytes_of_both_forms() {
    let hard = Vec::from_iter(
        "\u{7f}|\u{a0}|\u{200b}|\u{200d}|\u{202e}|\u{feff}|\u{2028}|\u{85}|\u{1a}|\0|\r|\n|\t| |\"|\\|#|＃|,|;|{|}|]|\
         game: |black: |result: white|1-0|g5-f4|resigns|\\u{41}"
            .split('|'),
    );
    let piece = prop_oneof![any::<char>().prop_map(String::from), select(hard).prop_map_into()];
    let text = vec(piece, 0..6).prop_map(|pieces| pieces.concat());
    let mut runner = TestRunner::new_with_rng(
        Config { cases: 3000, failure_persistence: None, ..Config::default() },
        TestRng::deterministic_rng(RngAlgorithm::ChaCha),
    );
    let checked = runner.run(&[text.clone(), text], |[white, site]| {
        let mut record = read("game: annuvin g5-f4").unwrap();
        record.set_tag(Tag::White, &white);
        record.set_tag(Tag::Site, &site);
        prop_assert_eq!(read(record.to_string()), Ok(record.clone()));
        prop_assert_eq!(read(serde_json::to_vec(&record).unwrap()), Ok(record));
        Ok(())
    });
    checked.unwrap();
}
