//! In a file of several games, no header goes to the wrong game and none is lost.

use hexrules::record::Record;

/// Each game as its tags, its position and its moves, or as `refused`. `G` stands for a game's name, and `P` for a position.
fn games(text: &str, fallback: &str) -> Vec<String> {
    let text = text.replace('G', "game: annuvin");
    let text = text.replace('P', "position: annuvin white=c3 black=a1,d4 mover=white");
    let describe = |record: Record| {
        let mut parts = Vec::from_iter(record.tags().map(|(tag, text)| format!("{tag}={text}")));
        if record.start() != record.game().start() {
            parts.push("set-up".into());
        }
        parts.extend(record.moves().iter().map(ToString::to_string));
        parts.extend(record.ending().map(|ending| ending.to_string()));
        parts.join(" ")
    };
    let games = Record::read_all(text.as_bytes(), fallback.parse().ok()).unwrap();
    games.map(|game| game.map_or("refused".into(), describe)).collect()
}

#[test]
fn a_pgn_tag_below_a_move_begins_another_game() {
    let expected = ["white=A black=B g5-f4", "white=C black=D f6-e5"];
    for gap in ["\n", "\n\n", "\n\n# Board two\n", "\n[Result \"*\"]\n\n", "\n---\n"] {
        for tags in [
            "[White \"C\"]\n[Black \"D\"]",
            "[ White \"C\" ] [ Black \"D\" ]",
            "[Annotator \"E\"]\n[Black \"D\"]\n[White \"C\"]",
        ] {
            let file = format!("[White \"A\"]\n[Black \"B\"]\n\n1. g5-f4{gap}{tags}\n\n1. f6-e5\n");
            assert_eq!(games(&file, "annuvin"), expected, "{file}");
        }
    }
    assert_eq!(games("G\ng5-f4\n[White \"A\"]\n\nG\nf6-e5", ""), ["g5-f4", "refused"]);
    // The moves of the second game would be legal in the first, and its tag is one that the first lacks.
    assert_eq!(games("g5-f4\n[Event \"E\"]\nc1-d2", "annuvin"), ["g5-f4", "refused"]);
    assert_eq!(games("g5-f4\n[Opening \"E\"]\nf6-e5", "annuvin"), ["g5-f4", "f6-e5"]);
}

#[test]
fn a_pgn_result_goes_to_no_wrong_game() {
    let resigned = "[Result \"White resigns\"]";
    assert_eq!(games(&format!("g5-f4\n{resigned}"), "annuvin"), ["g5-f4 resignation"]);
    let file = format!("g5-f4\n\n{resigned}\n[White \"C\"]\nf6-e5");
    assert_eq!(games(&file, "annuvin"), ["refused", "refused"]);
    let file = format!("{resigned}\ng5-f4\n{resigned}\n[White \"C\"]\nf6-e5");
    assert_eq!(games(&file, "annuvin"), ["g5-f4 resignation", "refused"]);
    let file = "[Result \"0-1\"]\ng5-f4\n[Ending \"time\"]";
    assert_eq!(games(file, "annuvin"), ["g5-f4 time"]);
}

#[test]
fn the_game_below_a_refused_one_is_whole_or_refused() {
    let faulty_games = [
        "G\ng5-f9",
        "G\ng5-f4 nice",
        "G\ng5-f4 {open",
        "G\ng5-f4\nresult: white",
        "G\ng5-f4\nround: 2",
        "G\nwhite: A\nwhite: A",
        "G\nevent: Spring",
        "game: chess",
        "game: chess\ne2-e4",
        "G\nposition: annuvin white=c3",
        "G\n[Variant \"misere\"]\ng5-f4",
    ];
    let headers = [
        ("white: C\nblack: D", "white=C black=D"),
        ("white: C\n\nblack: D", "white=C black=D"),
        ("[White \"C\"]\n[Black \"D\"]", "white=C black=D"),
        ("Board two\nwhite: C\n# A comment", "white=C"),
        ("white: C\nP", "white=C set-up"),
    ];
    for faulty in faulty_games {
        for (header, whole) in headers {
            for gap in ["\n", "\n\n", "\n---\n"] {
                for gap_below in ["\n", "\n\n"] {
                    // Headers that touch only the game above are plainly its own.
                    if gap == "\n" && (gap_below == "\n\n" || header.contains("\n\n")) {
                        continue;
                    }
                    // A position is plainly the game above's if a blank line follows, or if it completes that game.
                    if header.contains('P') && (gap_below == "\n\n" || faulty.contains("event")) {
                        continue;
                    }
                    let file =
                        format!("{faulty}{gap}{header}{gap_below}G\nresult: none\n\nG\ng5-f4");
                    let read = games(&file, "");
                    let [.., second, third] = &read[..] else { panic!("{file}") };
                    let is_whole = second == whole || read.iter().any(|game| game == whole);
                    assert!(is_whole || second == "refused", "{file}\n{read:?}");
                    assert_eq!(third, "g5-f4", "{file}");
                }
            }
        }
    }
    assert_eq!(games("G\ng5-f9\n\nwhite: C\nG\ng5-f4", ""), ["refused", "white=C g5-f4"]);
    assert_eq!(games("G\ng5-f4\nround: 2\n\nG\ng5-f4", ""), ["refused", "g5-f4"]);
    assert_eq!(games("G\ng5-f4\nP\nG\nresult: none", ""), ["refused", "refused"]);
    let joined = "g5-f4 *[White \"C\"]\n[Black \"D\"]\nf6-e5";
    assert_eq!(games(joined, "annuvin"), ["refused", "refused"]);
}

#[test]
fn a_last_paragraph_of_tags_is_refused_if_a_game_follows() {
    assert_eq!(games("P\n\nwhite: Team 1\n\nG\n1. g5-f4", ""), ["refused", "refused"]);
    assert_eq!(games("P\n\nwhite: Team 1\n\nP", ""), ["refused", "refused"]);
    assert_eq!(games("P\n\nwhite: Team 1\n", ""), ["white=Team 1 set-up"]);
    assert_eq!(games("P\nwhite: Team 1\n\nG\n1. g5-f4", ""), ["white=Team 1 set-up", "g5-f4"]);
    assert_eq!(games("P\n\nwhite: Team 1\nG\n1. g5-f4", ""), ["set-up", "white=Team 1 g5-f4"]);
    let with_move = "P\n\nwhite: Team 1\n\nc3xd4\n\nG\n1. g5-f4";
    assert_eq!(games(with_move, ""), ["white=Team 1 set-up c3xd4", "g5-f4"]);
}
