//! A plain record draws no warning, and every other draws one or is refused.

use hexrules::{
    Outcome, Player,
    record::{Ending, Record},
};

use crate::read;

/// `G` stands for a game's name, and `M` for its moves.
fn expand(text: &str) -> String {
    text.replace('G', "game: annuvin").replace('M', "1. g5-f4\n2. c1-d2")
}

fn warnings(text: &str, fallback: &str) -> Vec<String> {
    let mut games = Record::read_all(expand(text).as_bytes(), fallback.parse().ok()).unwrap();
    let mut warnings = Vec::new();
    while let Some(game) = games.next() {
        assert!(game.is_ok(), "{text}: {game:?}");
        warnings.extend(games.take_warnings());
    }
    warnings
}

#[test]
fn spelling_draws_no_warning() {
    for text in [
        "G g5-f4 c1-d2",
        "# 2 players\nG\nwhite: Ann # hers\nM # 2. a3-a4 was better\nresult: none",
        "```text\n> G\n> 1. g5 - f4!? {a\nlong one}\n> 1... c1d2\n```",
        "G,,\nTurn,White,Black\n\"1\",\"g5-f4\",\"c1-d2\"",
        "G\n| Turn | White |\n|---|---|\n| 7 | g5-f4 |\n| 8 | c1-d2 |",
        "G\n0. g5-f4\n1. c1-d2\nBlack won on time.\n\n# Next\nG\n0. g5-f4",
        "G\nM\n\nposition: dualhex 3 WX=a1\nBX@b1",
        "game: dualhex 1\nWX@a1\nWhite wins by colour",
        "event: Open\nG\nM\nending: agreement\nresult: draw",
    ] {
        assert_eq!(warnings(text, ""), [""; 0], "{text}");
    }
    let pgn = "[White \"A\"]\n[Result \"*\"]\n\nM *\n\n[White \"B\"]\n\n*\n\n[White \"C\"]\n\nM *";
    assert_eq!(warnings(pgn, "annuvin"), [""; 0]);
}

#[test]
fn anything_else_draws_a_warning_with_its_line() {
    for (text, line, cause) in [
        ("Club night\nG", 1, "as a title"),
        ("\ngame: dualhex", 2, "size 9 is assumed"),
        ("game: dualhex\nsize: 7", 2, "the board's size"),
        ("G\nwhite: A, black: B", 2, "a line of its own"),
        ("G\nwhite: A | black: B", 2, "the tag's text"),
        ("G\nblack: B 1-0", 2, "the tag's text"),
        ("G\nM\nround: 2", 4, "above its moves"),
        ("G\n[Elo \"1\"]", 2, "no such tag"),
        ("G\n1. g5-f4\n3. c1-d2", 3, "out of order"),
        ("G\n1. g5-f4\n1. c1-d2", 3, "out of order"),
        ("G\n#1 g5-f4", 2, "starts a comment"),
        ("G\ng5-f4\n===\nc1-d2", 3, "ends no game"),
        ("G\nM\n1-0 (Black resigned)", 4, "one phrase"),
        ("G\nM\nWhite wins, time", 4, "one phrase"),
        ("G\nM\nG", 4, "another game"),
        ("G\nM\n\nwhite: B\nG", 5, "another game"),
        ("G\nM\n\nM", 5, "the same game as the one before"),
        ("G\n\nposition: annuvin white=c3 black=a1 mover=white", 3, "named above it"),
        ("result: none, really\nG", 1, "from here on"),
    ] {
        let all = warnings(text, "");
        let fits = |it: &String| it.contains(&format!("line {line},")) && it.contains(cause);
        assert!(all.iter().any(fits), "{text}: {all:?}");
    }
}

#[test]
fn each_kind_of_warning_comes_once_with_a_count() {
    let all = warnings("One\nTwo\nThree\nG", "");
    assert!(matches!(&all[..], [only] if only.contains("`One`") && only.contains("3 times")));
}

fn result_of(text: &str) -> Result<(Option<Outcome>, Option<Ending>), String> {
    match read(expand(&format!("G\nM\n{text}"))) {
        Ok(record) => Ok((record.result(), record.ending())),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn each_phrase_gives_the_winner_that_it_means() {
    for text in [
        "White resigns",
        "White, resigned",
        "Black by resignation",
        "Black (by resignation)",
        "Black (White resigned)",
        "Black wins (resignation)",
        "Black wins by white resignation",
        "Black wins, White resigned",
        "a win for Black by resignation",
        "White lost by resignation",
        "0-1 (resigned)",
        "black, ending: resignation",
    ] {
        let meant = (Some(Outcome::Win(Player::Black)), Some(Ending::Resignation));
        assert_eq!(result_of(&format!("result: {text}")), Ok(meant), "{text}");
    }
}

#[test]
fn a_side_that_may_have_lost_is_never_made_the_winner() {
    for text in [
        "resignation by White",
        "resigned, White",
        "White resignation",
        "White (resigned)",
        "White (resignation)",
        "White, time",
        "White. Resigned",
        "White (Team 1) resigned",
        "White (Team 1), time",
        "White (resigned after an hour)",
        "White {Team 1} lost",
        "White, the visiting team, resigned",
        "White forfeits",
        "win by White timeout",
        "win for White (Ann) resigned",
        "White wins, Black wins",
        "1-0 (a bad day for Black)",
    ] {
        for form in ["Result: @", "Result: @\nending: resignation", "[Result \"@\"]", "@"] {
            let error = result_of(&form.replace('@', text)).unwrap_err();
            assert!(
                error.contains("\"Black won on time\"") && !error.contains('#'),
                "{text}: {error}"
            );
        }
    }
    assert!(result_of("Black won (time 12 min)").unwrap_err().contains("needs an ending"));
}
