//! The grammar of text records: what it reads, and what it refuses.

use std::{collections::BTreeMap, fs};

use hexrules::{
    Outcome, Player,
    record::{Ending, Record, RecordError, Tag},
};
use serde_json::{Value, json};

/// `G` stands for a game's name, and `M` for its moves.
pub fn read_all(text: &str, fallback: &str) -> Result<Vec<Record>, RecordError> {
    let text = text.replace('G', "game: annuvin").replace('M', "1. g5-f4\n2. c1-d2");
    Record::read_all(text.as_bytes(), fallback.parse().ok())?.collect()
}

/// For each labelled file that is refused: its name, the line of the fault, and part of the message.
#[rustfmt::skip]
const CAUSES: [(&str, usize, &str); 29] = [
    ("no size", 2, "no size is given"),
    ("winner, and a verb", 4, "expected a result"),
    ("remark on a result", 4, "expected a result"),
    ("false manner", 3, "`by shape` is false"),
    ("false result after a mark", 2, "says white, but its moves give black"),
    ("result above the game", 1, "expected a result"),
    ("result in a title", 1, "says black, but its moves give none"),
    ("result of either game", 5, "either of two games"),
    ("result in a tag", 2, "this tag holds"),
    ("tag below the moves", 4, "above the moves"),
    ("numbers with #", 2, "a turn number such as"),
    ("numbers start again", 4, "not the next turn's number"),
    ("rule among moves", 3, "no move may follow a rule"),
    ("variation", 2, "holds only moves and turn numbers"),
    ("PGN comment", 3, "`;` may begin a comment"),
    ("FEN", 2, "use `game:` or `position:`"),
    ("brace left open", 2, "not closed"),
    ("a remark, then a result", 5, "a game that has not ended"),
    ("a mistyped last move", 5, "at `f4-e`: expected an Annuvin move"),
    ("a result in prose", 5, "a game that has not ended"),
    ("moves in a tag", 2, "this tag holds"),
    ("two tags as one", 2, "this tag holds"),
    ("a heading that is no game", 1, "this game is empty"),
    ("a turn of one stone", 4, "between the two stones of a turn"),
    ("a mate sign or a comment", 2, "`#` cannot mark it"),
    ("a commented PGN result", 2, "`;` may begin a comment"),
    ("a comment after a semicolon", 4, "`;` may begin a comment"),
    ("moves in brackets", 2, "no PGN tag"),
    ("a variant as a title", 1, "use `game:`"),
];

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
    assert_eq!(lines.lines().count(), 47);
    for line in lines.lines() {
        let case: Value = line.parse().unwrap();
        let games = Record::read_all(case["text"].as_str().unwrap().as_bytes(), None).unwrap();
        match games.collect::<Result<Vec<_>, _>>() {
            Ok(games) => assert_eq!(Value::from_iter(games.iter().map(summary)), case["games"]),
            Err(error) => {
                assert!(case["refused"].is_string(), "{case}: {error}");
                let &(_, line, cause) = CAUSES.iter().find(|row| case["name"] == row.0).unwrap();
                assert_eq!(error.line(), Some(line), "{case}: {error}");
                assert!(error.to_string().contains(cause), "{case}: {error}");
            }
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
        "Club night\n---\nG\n[Elo \"1\"]\n0. g5-f4+\n1. c1-d2\n*",
        "- **game**: annuvin\n* **Result:**\n**moves:**\n+ 1. g5-f4\n  - 2. c1-d2\n* {adjourned}",
        "G\n[Result \"\"]\nWhite,Black\ng5-f4;c1-d2 ;\nwinner:",
        "G\nM\n\nresult: none\n\nA long game.\n3,,\n--\nThe secretary\n\n***",
        "G\n1. g5\u{200b}-f4\u{200d}\n\n2. c1-d2.",
    ] {
        assert_eq!(read_all(text, ""), plain, "{text}");
    }
}

#[test]
fn each_line_goes_to_its_own_game() {
    // Each game is its white tag, its count of moves and its result.
    let summary = |game: &Record| {
        let result = game.result().map_or(String::new(), |result| format!(":{result}"));
        format!("{}{}{result}", game.tag(Tag::White).unwrap_or(""), game.moves().len())
    };
    let position = "position: annuvin white=c3 black=a1,d4 mover=white";
    for (text, fallback, expected) in [
        ("G\nM\n---\nresult: White won on time\n\nG\nM", "", "2:white 2"),
        ("G\nM\n---\nwhite: B\nresult: Black resigns\nG\nM", "", "2 B2:white"),
        ("G\nM\n\nBlack resigns\n\nRound two\n\nG\nM", "", "2:white 2"),
        ("G\n\nP\n\nc3xa1", "", "1"),
        ("G\nM\n\nwhite: B\nP", "", "2 B0"),
        ("P\n\nP\nresult: none\nP\nc3xa1xd4\nP", "", "0 0 2:white 0"),
        ("P\nc3xa1xd4\n[Result \"1-0\"]\n[White \"B\"]\nG\nM", "", "2:white B2"),
        ("[White \"A\"]\n\nM *\n[White \"B\"]\n\nM *\n\nwhite: C\nM", "annuvin", "A2 B2 C2"),
        ("G\n**white:** A, **black:** B\nM", "", "A2"),
    ] {
        let games = read_all(&text.replace('P', position), fallback).expect(text);
        assert_eq!(Vec::from_iter(games.iter().map(summary)).join(" "), expected, "{text}");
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
            let error = read_all(&text, "").expect_err(&text);
            let message = error.to_string();
            // `White, resigned` is also a spreadsheet's row for the tag `white`.
            let causes = ["a result such as", "this follows a header", "this header stands once"];
            assert_eq!(error.line(), Some(4), "{text}");
            assert!(causes.iter().any(|cause| message.contains(cause)), "{text}: {message}");
        }
    }
}

#[test]
fn the_manner_of_a_win_is_checked() {
    let manners = ["by colour", "by shape", "by elimination", "flawlessly"];
    let games = [
        "game: dualhex 2\nWX@a1 WD@b2",
        "game: dualhex 2\nBD@a1 WD@b2",
        "position: annuvin white=a1 black=b2 mover=white\na1xb2",
        "position: annuvin white=g5,f6,g6,e7,f7,g7 black=a1,e5 mover=white\nf6xe5",
        "G\nM\nending: time",
    ];
    for (game_index, game) in games.into_iter().enumerate() {
        for (index, manner) in manners.into_iter().enumerate() {
            match read_all(&format!("{game}\nWhite wins {manner}"), "") {
                Ok(_) => assert_eq!(index, game_index, "{game}: {manner}"),
                Err(error) => {
                    assert!(index != game_index && error.breaks_rules(), "{game}: {error}");
                    assert!(error.to_string().contains(&format!("`{manner}` is false")), "{error}");
                }
            }
        }
    }
}
