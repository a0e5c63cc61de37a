//! Each refusal gives its line and its cause, and its advice works when it is followed.

use std::fs;

use hexrules::record::Record;

use crate::grammar::read_all;

/// A file that is refused, the line of its fault, a piece of the advice, and the file once that is followed.
/// `G` stands for a game's name, and `M` for two lines of moves.
#[rustfmt::skip]
const ADVICE: &[(&str, usize, &str, &str)] = &[
    // The game.
    ("M", 1, "a line such as `game: dualhex 9`", "game: dualhex 9"),
    ("\ngame: dualhex", 2, "as in `game: dualhex 9`", "\ngame: dualhex 9"),
    ("G\nsize: 7", 2, "make them agree", "game: dualhex\nsize: 7"),
    ("G\nevent: Spring\n\nG\nM", 1, "`# ` before each", "# G\n# event: Spring\n\nG\nM"),
    ("G\nevent: Spring\n\nG\nM", 1, "`result: none`", "G\nevent: Spring\nresult: none\n\nG\nM"),
    ("G\nM\n{\"version\": 1}", 4, "different files", "G\nM"),
    // Free text.
    ("White to play\nG", 1, "put `# ` before", "# White to play\nG"),
    ("Final 1-0\nG", 1, "put `# ` before", "# Final 1-0\nG"),
    ("Final g5-f4\nG", 1, "lines of their own", "Final\nG\ng5-f4"),
    ("2024 final\nG", 1, "put `# ` before", "# 2024 final\nG"),
    ("G\n#2024 final\nM", 2, "with the space", "G\n# 2024 final\nM"),
    ("G\nM\n\n3. f4-e\nG\nM", 5, "correct the move", "G\nM\n\n3. f4-e3\nG\nM"),
    ("G\nM\n\nTeam 2 won on time\n\nG\nM", 5, "`White resigns`", "G\nM\n\nWhite resigns\n\nG\nM"),
    ("G\nA short one.\nM", 2, "put `# ` before", "G\n# A short one.\nM"),
    ("G\nresult: none\nA short one.\nM", 3, "put `# ` before", "G\nresult: none\n# A short one.\nM"),
    ("G\nM\nDone.\nG\nM", 4, "put `# ` before", "G\nM\n# Done.\nG\nM"),
    ("G\nplayer 1: A\nM", 2, "the keys are game, position, size, white", "G\nwhite: A\nM"),
    ("G\n**Opponent:** B\nM", 2, "put `# ` before", "G\n# **Opponent:** B\nM"),
    ("Variant: annuvin-ludii\nG", 1, "use `game:`", "game: annuvin-ludii"),
    // Comments.
    ("G\ng5-f4 {a {b} c}", 2, "end it with }", "G\ng5-f4 {a} {b}"),
    ("G\n[White \"A\"]\ng5-f4; nice", 3, "in {braces}", "G\n[White \"A\"]\ng5-f4 {nice}"),
    ("G\n[White \"A\"] ;[Result \"*\"]", 2, "in {braces}", "G\n[White \"A\"] {[Result \"*\"]}"),
    ("G\ng5-f4 ; c1-d2", 2, "delete the `;`", "G\ng5-f4  c1-d2"),
    ("; A remark\nG", 1, "in {braces}", "{A remark}\nG"),
    ("G\ng5-f4 nice", 2, "in {braces}", "G\ng5-f4 {nice}"),
    ("G\ng5-f4# nice", 2, "a space before it", "G\ng5-f4 # nice"),
    ("G\ng5-f4# c1-d2", 2, "delete the `#`", "G\ng5-f4 c1-d2"),
    // Headers.
    ("G\nwhite: A | black: B", 2, "a line of its own", "G\nwhite: A\nblack: B"),
    ("G\nblack: B 1-0", 2, "in double quotes", "G\nblack: \"B 1-0\""),
    ("G\nblack: B resigned", 2, "in double quotes", "G\nblack: \"B resigned\""),
    ("G\nBlack: B 1-0\nresult: none", 2, "in double quotes", "G\nBlack: \"B 1-0\"\nresult: none"),
    ("G\nblack: B 1-0\n> result: none", 2, "in double quotes", "G\nblack: \"B 1-0\"\n> result: none"),
    ("G\nblack: B g5-f4\nresult: none", 2, "a line of its own", "G\nblack: B\ng5-f4\nresult: none"),
    ("G\nwhite: A\nwhite: B", 3, "stands once", "G\nwhite: B"),
    ("G\nM\nround: 2", 4, "move it there", "G\nround: 2\nM"),
    ("G\nM\n\nwhite: B\n\nG\nM", 5, "a blank line and `game:`", "G\nM\n\nwhite: B\nG\nM"),
    ("G\nresult: none\n\nwhite: B\n\nG\nM", 4, "directly below the `game:`", "G\nresult: none\n\nG\nwhite: B\nM"),
    ("white: A, G", 1, "a line of its own", "white: A\nG"),
    ("G\nwhite: \"A\", g5-f4", 2, "a line of its own", "G\nwhite: \"A\"\ng5-f4"),
    ("G\n[FEN \"annuvin white=c3 black=a1 mover=white\"]", 2, "`position:`", "G\nposition: annuvin white=c3 black=a1 mover=white"),
    ("G\n[\"g5-f4\"]", 2, "without brackets", "G\ng5-f4"),
    ("[1 \"A\"]\nG", 1, "begins with a letter", "[A1 \"A\"]\nG"),
    ("G\n[Site \"C:\\new\"]", 2, "for a backslash", "G\n[Site \"C:\\\\new\"]"),
    // Turn numbers and rules.
    ("G\n1. g5-f4\n3. c1-d2", 3, "count up by one", "G\nM"),
    ("G\nM\n\nM", 5, "begin a game with `game:`", "G\nM\n\nG\nM"),
    ("G\ng5-f4\n1. c1-d2", 3, "number the moves above it", "G\nM"),
    ("G\ng5-f4 2 c1-d2", 2, "as in `2.`", "G\ng5-f4 2. c1-d2"),
    ("G\nmove 1: g5-f4", 2, "as in `1. g5-f4`", "G\n1. g5-f4"),
    ("G\n#1 g5-f4", 2, "a turn number such as `2.`", "G\n1. g5-f4"),
    ("game: dualhex 7\n1. WX@d4 BX@c3\n2. BD@e4", 3, "number each turn", "game: dualhex 7\n1. WX@d4\n2. BX@c3 BD@e4"),
    ("game: dualhex 7\n1. WX@d4 BX@c3\n2. BD@e4", 3, "number every stone", "game: dualhex 7\n1. WX@d4 2. BX@c3\n3. BD@e4"),
    ("G\ng5-f4\n===\nc1-d2", 3, "delete the rule", "G\ng5-f4\nc1-d2"),
    ("G\nM\n-- \ng5-f4", 4, "`game:` below it", "G\nM\n-- \nG\ng5-f4"),
    // Results.
    ("G\nM\nresult: agreement", 4, "`draw by agreement`", "G\nM\nresult: draw by agreement"),
    ("G\nM\nresult: pending", 4, "`unfinished`", "G\nM\nresult: unfinished"),
    ("G\nM\nresult: B", 4, "`Black won on time`", "G\nM\nresult: Black won on time"),
    ("G\nM\nresult: draw\nending: tired", 5, "`agreement`", "G\nM\nresult: draw\nending: agreement"),
    ("G\n[Termination \"time\"]\nM 1-0", 4, "add `ending:` with resignation", "G\nM 1-0\nending: resignation"),
    ("G\nM\ndraw", 4, "add `ending:` with agreement", "G\nM\ndraw\nending: agreement"),
    ("G\nM\nending: time", 4, "add `result:` with white", "G\nM\nending: time\nresult: white"),
    ("G\nM\nWhite resigns\nresult: white", 5, "give one", "G\nM\nWhite resigns"),
    ("G\nM\n\nWhite resigns\nG\nM", 5, "a blank line below it", "G\nM\n\nWhite resigns\n\nG\nM"),
    ("G\nM\n\nresult: White resigns\nG\nM", 5, "below its own `game:`", "G\nM\n\nG\nresult: White resigns\nM"),
    ("G\nM\nWhite resigns\ng5-f4", 5, "write `game:` above", "G\nM\nWhite resigns\nG\ng5-f4"),
    ("G\nM\nresult: none\n3. f4-e3", 5, "delete that line", "G\nM\n3. f4-e3"),
];

/// The same, for a caller who names the game.
#[rustfmt::skip]
const ADVICE_WITH_FALLBACK: &[(&str, usize, &str, &str)] = &[
    ("Club night\nM", 1, "write `game:` there", "Club night\nG\nM"),
    ("Club night\nresult: none\nM", 1, "put `# ` before", "# Club night\nresult: none\nM"),
    ("Players: A and B\nM", 1, "the keys are", "white: A\nblack: B\nM"),
    ("M *\n\nwhite: B\nresult: none", 4, "give it one", "M *\n\nG\nwhite: B\nresult: none"),
    ("", 1, "give it one", "g5-f4"),
];

fn check(rows: &[(&str, usize, &str, &str)], fallback: &str) -> String {
    let mut messages = String::new();
    for &(text, line, advice, followed) in rows {
        let error = read_all(text, fallback).expect_err(text);
        assert_eq!(error.line(), Some(line), "{text}: {error}");
        assert!(error.to_string().contains(advice), "{text}: {error}");
        read_all(followed, fallback).unwrap_or_else(|error| panic!("{followed}: {error}"));
        messages += &error.to_string();
    }
    messages
}

#[test]
fn the_advice_of_every_message_works() {
    let messages = check(ADVICE, "") + &check(ADVICE_WITH_FALLBACK, "annuvin");
    let source = fs::read_to_string("src/record/text/messages.rs").unwrap();
    for constant in source.split("pub const ").skip(1) {
        let (_, text) = constant.split_once('"').unwrap();
        let start: String = text.chars().take(30).collect();
        assert!(messages.contains(&start), "no file gets the message {constant}");
    }
}

#[test]
fn no_advice_would_hide_a_move() {
    let lines = [
        "#1 g5-f4",
        "Move 1: g5-f4",
        "1. W: g5-f4",
        "1. W:g5-f4",
        "White: g5-f4",
        "White plays g5-f4!",
        "Turn one (g5-f4)",
        "Move 3: pass",
        "Move 1: WX@a1",
        "; g5-f4",
        "f6-e5 ; c1-d2",
        "f6-e5# c1-d2",
    ];
    let mut refusals = 0;
    for line in lines {
        for file in ["L\nG", "G\nL", "G\nM\nL", "G\nM *\nL", "G\nL\nresult: none", "L\nM"] {
            let file =
                file.replace('G', "game: annuvin").replace('M', "g5-f4 a3-a4").replace('L', line);
            let Err(error) = Record::read(file.as_bytes(), "annuvin".parse().ok()) else {
                continue;
            };
            refusals += 1;
            let message = error.to_string();
            for advice in ["`# `", "{braces}", "quotes", "to begin a comment"] {
                assert!(!message.contains(advice), "{file:?}: {message}");
            }
        }
    }
    assert!(refusals > 60, "{refusals}");
}
