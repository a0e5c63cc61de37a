//! A record as a game server keeps it: turn by turn, with moves taken back.

use hexrules::{
    Outcome, Player,
    record::{Ending, Record},
};

use crate::{CHAIN, read};

#[test]
fn a_turn_is_pushed_whole_or_not_at_all() {
    let mut record = read("game: dualhex 3 WX@a1").unwrap();
    let before = record.clone();
    for wrong in ["", "BX@b1", "BX@b1 BX@a1", "BX@b1 BD@c1 WD@a2", "BX@b1 nonsense"] {
        assert!(record.push_turn(wrong).is_err(), "{wrong}");
        assert_eq!(record, before);
    }
    record.push_turn("BX@b1 BD@c1").unwrap();
    assert_eq!(record.mover(), Some(Player::White));
}

#[test]
fn a_turn_that_ends_in_a_chain_gets_its_stop() {
    let mut record = read(format!("game: annuvin {CHAIN}")).unwrap();
    let mover = record.mover().unwrap();
    record.push_turn("c1xa1").unwrap();
    assert!(record.moves_text().ends_with("c1xa1 stop"));
    assert_eq!(record.mover(), Some(!mover));
}

#[test]
fn pop_takes_back_a_move_and_the_ending_after_it() {
    let mut record = read("game: annuvin g5-f4 c1-d2").unwrap();
    record.end(Ending::Time, Outcome::Win(Player::Black)).unwrap();
    assert_eq!(record.mover(), None);
    assert_eq!(record.pop().unwrap().to_string(), "c1-d2");
    assert_eq!(record, read("game: annuvin g5-f4").unwrap());
    record.pop();
    assert_eq!(record.pop(), None);
    assert_eq!(record, Record::new(record.game()));
}

#[test]
fn a_forfeit_in_ludii_is_a_resignation() {
    let saved = std::fs::read_to_string("tests/fixtures/records/ludii-turn-limit.trl").unwrap();
    let mut lines: Vec<&str> = saved.lines().collect();
    let last_move = lines.iter().rposition(|line| line.starts_with("Move=")).unwrap();
    lines.truncate(last_move + 1);
    lines.push("Move=[Move:mover=1,actions=[Forfeit:player=P1,decision=true]]");
    let record = read(lines.join("\n")).unwrap();
    assert_eq!(record.moves().len(), 20);
    assert_eq!(record.ending(), Some(Ending::Resignation));
    assert_eq!(record.result(), Some(Outcome::Win(Player::Black)));
}
