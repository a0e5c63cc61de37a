//! What the targets for records share.

use hexrules::{record::Record, testing::laws};

/// Any bytes give games that can be written and read again, or short and harmless messages.
pub fn read_and_check(bytes: &[u8]) {
    for fallback in [None, "annuvin".parse().ok()] {
        let mut games = Record::read_all(bytes, fallback).unwrap();
        let mut good = Vec::new();
        while let Some(game) = games.next() {
            let mut messages = games.take_warnings();
            match game {
                Ok(record) => good.push(record),
                Err(error) => messages.push(error.to_string()),
            }
            for message in messages {
                assert!(message.len() < 3000 && !message.contains(char::is_control), "{message:?}");
            }
        }
        for record in &good {
            check_round_trips(record);
        }
    }
}

pub fn check_round_trips(record: &Record) {
    let names = ["records-round-trip", "typed-games-stay-apart", "nothing-typed-vanishes"];
    for law in laws::all().filter(|law| names.contains(&law.name())) {
        law.check_game(record).unwrap();
    }
}
