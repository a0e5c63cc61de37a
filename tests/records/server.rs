//! A record as a game server keeps it: turn by turn, with moves taken back.

use hexrules::{
    Outcome, Player, Rule,
    record::{Ending, Record},
};

use crate::{CHAIN, read};

#[test]
fn a_turn_is_pushed_whole_or_not_at_all() {
    let mut record = read("game: dualhex 3 WX@a1").unwrap();
    let before = record.clone();
    for wrong in [
        "",
        "BX@b1",
        "BX@b1 BX@a1",
        "BX@b1 BD@c1 WD@a2",
        "BX@b1 nonsense",
        "2. BX@b1 BD@c1",
        "BX@b1 BD@c1 *",
    ] {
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
    record.end(Ending::Agreement, Outcome::Draw).unwrap();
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
    assert_eq!(
        read(lines.join("\n").replace("1,actions=[Forfeit", "0,actions=[Forfeit")),
        Ok(record.clone())
    );
    assert_eq!(record.moves().len(), 20);
    assert_eq!(record.ending(), Some(Ending::Resignation));
    assert_eq!(record.result(), Some(Outcome::Win(Player::Black)));
}

#[test]
fn a_turn_that_goes_on_too_long_names_the_rule_that_ended_it() {
    let set_up =
        |line| Record::from_position(format!("annuvin {line} mover=white").parse().unwrap());
    let three_stones = "white=c1,g6,g7 black=a1,d2,f4,d7";
    for (mut record, turn, rule, cause) in [
        (set_up(three_stones), "c1-b1-b2", Rule::QuietLeg, "ends the turn"),
        (set_up(three_stones), "c1xa1xd2", Rule::Budget, "what is left of the budget"),
        (set_up(three_stones), "c1xd2xf4 f4-f5", Rule::CaptureChain, "captures again"),
        (set_up(three_stones), "c1xd2 stop d2xf4", Rule::CaptureChain, "stop"),
        (set_up("white=c3 black=a1,g7"), "c3xg7 stop", Rule::CaptureChain, "the turn was over"),
        (read("game: annuvin g5-f4").unwrap(), "c1-d1-d2", Rule::Budget, "spent"),
        (read("game: annuvin").unwrap(), "g5-f4 g6-g5", Rule::Budget, "spent"),
        (read("game: dualhex 3").unwrap(), "WX@a1 BD@a2", Rule::Opening, "one stone"),
        (read("game: dualhex 3 WX@a1").unwrap(), "BD@a2 BX@a3 WD@c1", Rule::Turn, "two stones"),
    ] {
        let error = record.push_turn(turn).unwrap_err();
        assert!(error.rule() == Some(rule) && error.to_string().contains(cause), "{turn}: {error}");
    }
}

#[test]
fn a_player_is_told_of_no_line_and_no_comment() {
    let mut record = read("game: annuvin").unwrap();
    let error = record.push_turn("resign").unwrap_err();
    assert!(error.to_string().starts_with("at `resign`: expected an Annuvin move"), "{error}");
    assert!(error.line().is_none() && !error.to_string().contains('#'));
}

#[test]
fn a_second_ending_is_refused() {
    let mut record = read("game: annuvin g5-f4\nWhite resigns").unwrap();
    let before = record.clone();
    assert!(record.end(Ending::Resignation, Outcome::Win(Player::White)).is_err());
    assert_eq!(record, before);
}

#[test]
fn a_game_past_ludiis_limits_says_that_they_were_raised() {
    let sites = [(1, 27, 26), (2, 2, 3), (1, 26, 27), (2, 3, 2)];
    let cycle = sites.map(|(mover, from, to)| {
        format!("Move=[Move:mover={mover},from={from},to={to},actions=[Move:from={from}]]\n")
    });
    let error = read(format!("game=Annuvin.lud\n{}", cycle.concat().repeat(626))).unwrap_err();
    assert!(error.line() == Some(2502) && error.to_string().contains("was raised"), "{error}");
}
