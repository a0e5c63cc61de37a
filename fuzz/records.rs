//! What the targets for records share.

use hexrules::{
    record::{Record, RecordError},
    testing::laws,
};

/// Any bytes give games that can be written and read again, or short and harmless messages.
pub fn read_and_check(bytes: &[u8]) {
    for fallback in [None, "annuvin".parse().ok()] {
        let games = match Record::read_all(bytes, fallback) {
            Ok(games) => games,
            Err(error) => return check_message(&error),
        };
        for game in games {
            match game {
                Ok(record) => check_round_trips(&record),
                Err(error) => check_message(&error),
            }
        }
    }
}

fn check_message(error: &RecordError) {
    let message = error.to_string();
    assert!(message.len() < 3000 && !message.contains(char::is_control), "{message:?}");
    assert!(error.line().is_some(), "{message}");
}

pub fn check_round_trips(record: &Record) {
    laws::RECORDS_ROUND_TRIP.check_game(record).unwrap();
}
