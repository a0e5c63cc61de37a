//! The grammar of text records: what it reads, and what it refuses.

use std::{collections::BTreeMap, fs};

use hexrules::{
    Outcome, Player,
    record::{Ending, Record, RecordError},
};
use serde_json::{Value, json};

/// `G` stands for a game's name, and `M` for its moves.
fn read_all(text: &str, fallback: &str) -> Result<Vec<Record>, RecordError> {
    let text = text.replace('G', "game: annuvin").replace('M', "1. g5-f4\n2. c1-d2");
    Record::read_all(text.as_bytes(), fallback.parse().ok())?.collect()
}

/// The answers in the file are model-labelled.
#[test]
fn each_labelled_file_is_read_or_refused() {
    let word = |value: Option<String>| value.unwrap_or("none".into());
    let summary = |game: &Record| {
        json!({
            "game": game.game(),
            "actions": game.moves().len(),
            "result": word(game.result().map(|result| result.to_string())),
            "ending": word(game.ending().map(|ending| ending.to_string())),
            "tags": BTreeMap::from_iter(game.tags()),
        })
    };
    let lines = fs::read_to_string("tests/fixtures/records/labelled.jsonl").unwrap();
    assert_eq!(lines.lines().count(), 27);
    for line in lines.lines() {
        let case: Value = line.parse().unwrap();
        let games = Record::read_all(case["text"].as_str().unwrap().as_bytes(), None).unwrap();
        match games.collect::<Result<Vec<_>, _>>() {
            Ok(games) => assert_eq!(Value::from_iter(games.iter().map(summary)), case["games"]),
            Err(error) => assert!(case["refused"].is_string() && error.line().is_some(), "{case}"),
        }
    }
}

#[test]
fn spelling_changes_nothing() {
    let plain = read_all("G\nM", "");
    for text in [
        "G g5-f4 c1-d2",
        "# 2 players\nG # the default\nM # 2. a3-a4 was better\nresult: none",
        "```text\n> G\n> 1. g5 - f4!? {a\n\nlong one}\n> 1... c1d2\n```",
        "sep=,\nG,,\nTurn,White,Black\n\"1\",\"g5-f4\",\"c1-d2\"",
        "G\n| Turn | White |\n|---|---|\n| 7 | g5-f4 |\n| 8 | c1-d2 |",
        "Club night\n---\nG\n[Elo \"1\"]\n0. g5-f4+\n1. c1-d2#\n*",
        "G\n1. g5\u{200b}-f4\u{200d}\n\n2. c1-d2.",
    ] {
        assert_eq!(read_all(text, ""), plain, "{text}");
    }
    let pgn = "[White \"A\"]\n[Result \"*\"]\n\nM *\n\n[White \"B\"]\n\n*\n\n[White \"C\"]\n\nM *";
    assert_eq!(read_all(pgn, "annuvin").unwrap().len(), 3);
}

#[test]
fn what_has_two_readings_is_refused_with_its_line_and_what_to_write() {
    for (text, line, advice) in [
        ("\ngame: dualhex", 2, "`game: dualhex 9`"),
        ("White to play\nG", 1, "put # before"),
        ("Final 1-0\nG", 1, "put # before"),
        ("G\nwhite: A | black: B", 2, "double quotes"),
        ("G\nblack: B 1-0", 2, "double quotes"),
        ("G\nblack: B resigned", 2, "double quotes"),
        ("G\nwhite: A\nwhite: B", 3, "stands once"),
        ("G\nM\nround: 2", 4, "above the moves"),
        ("G\n[FEN \"8/8\"]", 2, "`position:`"),
        ("G\n[White \"A\"]\ng5-f4 ; c1-d2", 3, "{braces}"),
        ("G\n1. g5-f4\n3. c1-d2", 3, "count up by one"),
        ("G\n1. g5-f4\n1. c1-d2", 3, "count up by one"),
        ("G\n#1 g5-f4", 2, "a turn number such as"),
        ("G\ng5-f4 {a {b} c}", 2, "end it with }"),
        ("G\ng5-f4\n===\nc1-d2", 3, "write `game:`"),
        ("G\nM\n\nM", 5, "begin a game with `game:`"),
        ("G\nM\n\nwhite: B\n\nG", 5, "either of two games"),
        ("G\nM\n\nWhite resigns\nG", 5, "either of two games"),
        ("G\nM\nWhite resigns\nf4-e3", 5, "write `game:`"),
        ("result: none, really\nG", 1, "such as 1-0"),
    ] {
        let error = read_all(text, "").unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(advice),
            "{text}: {error}"
        );
    }
}

#[test]
fn each_phrase_gives_the_winner_that_it_means() {
    for text in [
        "White resigns",
        "Black by resignation",
        "Black wins (resignation)",
        "Black wins, White resigned",
        "White lost by resignation",
        "0-1 (White resigned)",
        "black, ending: resignation",
    ] {
        let game = &read_all(&format!("G\nM\nresult: {text}"), "").expect(text)[0];
        assert_eq!(game.result(), Some(Outcome::Win(Player::Black)), "{text}");
        assert_eq!(game.ending(), Some(Ending::Resignation), "{text}");
    }
}

#[test]
fn a_side_that_may_have_lost_is_never_made_the_winner() {
    for text in [
        "resignation by White",
        "resigned, White",
        "White, resigned",
        "White resignation",
        "White (resigned)",
        "White (resignation)",
        "White, time",
        "White (Team 1) resigned",
        "White {Team 1} lost",
        "White, the visiting team, resigned",
        "White forfeits",
        "win by White timeout",
        "White wins, Black wins",
        "1-0 (resigned)",
        "1-0 (a bad day for Black)",
        "Black won (time 12 min)",
    ] {
        for form in ["Winner: @", "Result: @\nending: resignation", "[Result \"@\"]", "@"] {
            let text = format!("G\nM\n{}", form.replace('@', text));
            assert_eq!(read_all(&text, "").expect_err(&text).line(), Some(4), "{text}");
        }
    }
}

#[test]
fn the_manner_of_a_win_is_checked() {
    let won = |how| read_all(&format!("game: dualhex 1\nWX@a1\nWhite wins {how}"), "");
    assert!(won("by colour").is_ok());
    for how in ["by shape", "by elimination", "flawlessly"] {
        assert!(won(how).unwrap_err().breaks_rules(), "{how}");
    }
}
