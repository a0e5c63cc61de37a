//! Annuvin's whole turns as words.

use hexrules::{
    Rule,
    annuvin::{Position, WholeTurn},
};

/// The moves that a word plays, or the rule that it breaks.
fn read(position: &str, word: &str) -> Result<String, String> {
    let position: Position = position.parse().unwrap();
    match word.parse::<WholeTurn>().unwrap().play(&position) {
        Ok(turn) => Ok(Vec::from_iter(turn.moves().iter().map(|mv| mv.to_string())).join(" ")),
        Err(illegal) => Err(illegal.rule().to_string()),
    }
}

#[test]
fn captures_keep_their_order_if_they_can() {
    let at = "annuvin white=a1,g7 black=b1,b2,c3,e5 mover=white";
    assert_eq!(read(at, "a1xb2xb1xc3").unwrap(), "a1xb2 b2xb1 b1xc3");
    assert_eq!(read(at, "a1xb1xb2xc3").unwrap(), "a1xb1 b1xb2 b2xc3 stop");
    assert_eq!(read(at, "a1xc3xb2xe5").unwrap(), "a1xb2 b2xc3 c3xe5");
    assert_eq!(read(at, "a1xc3xb2-c3").unwrap(), "a1xb2 b2xc3 stop");
}

#[test]
fn each_wrong_link_is_refused() {
    let at = "annuvin white=a1,a2 black=b2,c3,g7 mover=white";
    for (word, rule) in [
        ("a1xb2xb2", Rule::Capture),
        ("a1xb1xb2", Rule::Capture),
        ("a1xa2xb2", Rule::Capture),
        ("a1-b1-a1xb2", Rule::QuietLeg),
        ("a1xb2-b3", Rule::CaptureChain),
        ("a1xb2xg7", Rule::Budget),
        ("z9-z9", Rule::Board),
    ] {
        assert_eq!(read(at, word), Err(rule.to_string()), "{word}");
    }
}

#[test]
fn ludiis_stone_spends_its_whole_budget_and_may_come_home() {
    let at = "annuvin-ludii white=a1,b1,c1,a2,g7 black=d4,d5 mover=white";
    assert_eq!(read(at, "g7-e5").unwrap(), "g7-e5");
    assert_eq!(read(at, "g7-f6").unwrap().split(' ').count(), 2);
    assert!(read(at, "g7-g7").is_ok());
    assert_eq!(read(at, "d4-d4"), Err("budget".into()));
}
