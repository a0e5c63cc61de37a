//! Sizes, results, tags, endings and set-up positions, and several games to a file.

use hexrules::{
    Game, Outcome, Player,
    record::{Ending, Record, Tag},
};

use crate::read;

const WON: &str = "1. WX@c2\n2. BX@c1 WX@a1\n3. WD@b2";

#[test]
fn a_size_counts_wherever_it_is_given() {
    for line in ["Board size: 3", "SIZE: 3x3", "size: 3 × 3", "Board size,3,,", "[Size \"3\"]"] {
        let record = read(format!("{line}\ngame: dualhex\n{WON}")).unwrap();
        assert_eq!(record.result(), Some(Outcome::Win(Player::White)), "{line}");
        for other in ["dualhex 9", "annuvin"] {
            let error = read(format!("{line}\ngame: {other}")).unwrap_err();
            assert!(error.to_string().contains("contradicts"), "{line}: {error}");
        }
    }
    assert!(read(format!("game: dualhex\nsize: 3\n{WON} 1-0")).is_ok());
    assert!(read(format!("game: dualhex\n{WON}\nsize: 3")).is_err());
    assert!(read(format!("3x3\ngame: dualhex\n{WON}")).unwrap_err().is_about_game());
    assert!(read("Size: 30\ngame: dualhex").is_err());
}

#[test]
fn a_result_is_checked_however_it_is_written() {
    for (white, black) in [
        ("1-0", "0-1"),
        ("1 – 0", "0 – 1"),
        ("White wins", "Black wins."),
        ("WHITE WON", "black won"),
        ("1-0 (White won)", "0-1 (Black won)"),
        ("White wins by colour", "Black wins by colour"),
        ("Black lost", "White loses"),
        ("1:0", "½-½"),
        ("white", "1/2-1/2"),
        ("white", "*"),
    ] {
        for form in
            ["Result: R\nGAME", "GAME\nresult: R", "Winner: R\nGAME", "[Result \"R\"]\nGAME"]
        {
            let text = |result| {
                form.replace(" R", &format!(" {result}"))
                    .replace("\"R", &format!("\"{result}"))
                    .replace("GAME", &format!("game: dualhex 3\n{WON}"))
            };
            assert!(read(text(white)).is_ok(), "{}", text(white));
            assert!(read(text(black)).is_err_and(|error| error.breaks_rules()), "{}", text(black));
        }
    }
    assert!(read(format!("game: dualhex 3\n{WON} 0-1")).unwrap_err().breaks_rules());
    assert!(read(format!("game: dualhex 3\n{WON}\nWhite wins!")).is_ok());
}

#[test]
fn an_ending_stops_a_game_that_would_go_on() {
    let black = Some(Outcome::Win(Player::Black));
    for (lines, ending, result) in [
        ("ending: resignation\nresult: black", Ending::Resignation, black),
        ("0-1 ending: time", Ending::Time, black),
        ("White resigned", Ending::Resignation, black),
        ("Result: Black won on time", Ending::Time, black),
        ("result: draw by agreement", Ending::Agreement, Some(Outcome::Draw)),
    ] {
        let mut record = read(format!("game: annuvin\ng5-f4 c1-d2\n{lines}")).unwrap();
        assert_eq!((record.ending(), record.result()), (Some(ending), result), "{lines}");
        assert_eq!(record.position().outcome(), None);
        assert!(record.push("f4-e3".parse().unwrap()).is_err());
        assert_eq!([record.prefix(1).ending(), record.prefix(2).ending()], [None, Some(ending)]);
    }
    for (text, breaks_rules) in [
        (format!("game: dualhex 3\n{WON}\nending: time\nresult: white"), true),
        ("game: annuvin\nresult: black".into(), true),
        ("game: annuvin\nending: resignation\nresult: draw".into(), true),
        ("game: annuvin\nending: resignation".into(), false),
        ("game: annuvin\nending: boredom\nresult: draw".into(), false),
        (r#"{"version":2,"game":"annuvin","moves":"","result":"white"}"#.into(), true),
        (
            r#"{"version":1,"game":"annuvin","moves":"","result":"white","ending":"time"}"#.into(),
            false,
        ),
    ] {
        assert_eq!(read(&text).unwrap_err().breaks_rules(), breaks_rules, "{text}");
    }
}

#[test]
fn moves_may_be_spaced_bare_or_numbered_in_any_way() {
    for moves in [
        "1: f7 – e6\n(2) b2c3",
        "1,f7-e6,\n2,b2-c3,",
        "1 f7e6 2 b2 -c3",
        "[1] f7 -> e6; 2.b2→c3",
        "\"1\",\"f7-e6\",\"b2-c3\"",
        "1\tf7 - e6\tb2 - c3",
    ] {
        assert_eq!(read(format!("game: annuvin\n{moves}")).unwrap().moves_text(), "f7-e6 b2-c3");
        let above = read(format!("{moves}\ngame: annuvin")).unwrap_err();
        assert!(above.is_about_game(), "{moves}: {above}");
    }
    assert_eq!(read("game: dualhex 9\nWX @ a1").unwrap().moves_text(), "WX@a1");
}

#[test]
fn tags_are_free_text_but_swallow_no_move() {
    let text = "Event: Night #3  # at the club\ngame: dualhex 3\nWhite: \"Ace\" Müller, Black: O'Neil; Jo,,\nround:\nsite: \"WX@a1\"";
    let expected = [
        (Tag::White, "\"Ace\" Müller"),
        (Tag::Black, "O'Neil; Jo"),
        (Tag::Event, "Night #3"),
        (Tag::Site, "WX@a1"),
    ];
    assert_eq!(read(text).unwrap().tags().collect::<Vec<_>>(), expected);
    for text in [
        "game: dualhex 9\nWhite: WX@a1",
        "game: annuvin\nwhite: Ann 1. g5 - f4",
        "game: annuvin\nround: 1.g5f4",
        "White: f7 - e6\ngame: annuvin",
    ] {
        assert!(!read(text).unwrap_err().breaks_rules(), "{text}");
    }
}

#[test]
fn a_position_names_the_game_and_must_agree_with_it() {
    let line = "position: annuvin white=c3 black=a1,d4 mover=white";
    for text in [
        format!("{line}\nc3xa1xd4"),
        format!("game: annuvin\n{line}\nc3xa1xd4"),
        format!("{line}\ngame: annuvin\nc3xa1xd4"),
    ] {
        let record = read(text).unwrap();
        assert_eq!((record.moves().len(), record.result()), (2, Some(Outcome::Win(Player::White))));
        assert_eq!(record.positions().next(), line[10..].parse().ok());
    }
    assert_eq!(
        read("game: dualhex\nposition: dualhex 3 WX=a1").unwrap().game().to_string(),
        "dualhex 3"
    );
    assert_eq!(read("position: dualhex 3 mover=white"), read("game: dualhex 3"));
    for (text, cause) in [
        (format!("game: annuvin-ludii\n{line}"), "contradicts"),
        (line.replace("a1", "c3"), "two stones stand on c3"),
        ("game: annuvin\nposition: somewhere".into(), "not a valid position"),
    ] {
        assert!(read(&text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

/// Each game of a file as its white tag and count of moves, or as the game and line of its fault.
fn summary(text: &str) -> String {
    let each = Record::read_all(text.as_bytes(), None).unwrap().map(|game| match game {
        Ok(record) => format!("{}{}", record.tag(Tag::White).unwrap_or(""), record.moves().len()),
        Err(error) => format!("{}!{}", error.game_number().unwrap(), error.line().unwrap()),
    });
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_game_of_a_file_gets_its_own_lines() {
    let json = |moves| format!(r#"{{"version":1,"game":"annuvin","moves":"{moves}"}}"#);
    let good = json("g5-f4");
    let bad = json("a1-a2");
    for (text, expected) in [
        ("white: A\nG\ng5-f4\n\nwhite: B\nG *", "A1 B0"),
        ("white: A\nG\ng5-f4\nwhite: B\nG *", "1!4 2!4"),
        ("G\nwhite: A\ng5-f4\nG\nwhite: B\n*", "A1 B0"),
        ("G\ng5-f4\nwhite: A\n\nG\nwhite: B\n*", "1!3 B0"),
        ("G\ng5-f4\n\nRound 2\nwhite: B\nG *", "1 B0"),
        ("G\ng5-f4\n\nResult: 1-0\ngame: dualhex 1\nWX@a1\n\nG *", "1!4 2!4 0"),
        ("G\ng5-f4 *\n\nResult: 1-0\ngame: dualhex 1\nWX@a1\n\nG *", "1 2!4 0"),
        ("game: dualhex 1\nWX@a1\n\nResult: 1-0\n\nG *", "1 0"),
        ("G g5-f4\nG g5-f4 c1-d2\nG", "1 2 3!3"),
        ("G\ng5-f4\nnonsense\n\nG\ng5-f4", "1!3 1"),
        ("G\ng5-f4\n\nc1-dd2\n\nG\nc1-dd2", "1!4 2!7"),
        ("G *\n\ngame: chess\ne2-e4\n\nG\na1-a2\n\nG\ng5-f4", "0 2!3 3!7 1"),
        ("game: chess\ne2-e4\nG *", "1!1 0"),
        (&format!("{good}\n{bad}\n\n{{\"version\n{good}{good}"), "1 2!2 3!4 1 1"),
        (&format!("[\n {good},\n {bad},\n {good}\n]\n"), "1 2!3 1"),
        (&format!("[{good},\n{good}"), "1 2!2"),
    ] {
        assert_eq!(summary(&text.replace('G', "game: annuvin")), expected, "{text}");
    }
}
