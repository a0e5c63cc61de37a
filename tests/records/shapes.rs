/// Files that could take too much time or memory. The pieces of each stand once and are repeated, in turn.
const SHAPES: &[&[&str]] = &[
    &["", "#\n", "game: annuvin"],
    &["", "\n", "game: annuvin"],
    &["", "x\n", "game: annuvin"],
    &["", "x ", "\ngame: annuvin"],
    &["", "A1 - B2 ", "\ngame: annuvin"],
    &["", "{", "\ngame: annuvin"],
    &["", "> ! ", "\ngame: annuvin"],
    &["", "result: white ", "\ngame: annuvin"],
    &["", "1-0 White (", "\ngame: annuvin"],
    &["", "game:annuvin\n", ""],
    &["", "game:", "\ngame: annuvin"],
    &["game: annuvin\nevent: ", "game:", ""],
    &["game: annuvin\nevent: ", "a1-", ""],
    &["game: annuvin\n", "white: \"a, ", ""],
    &["game: annuvin\n", "site:a\nsite:b\n", ""],
    &["game: annuvin\n1. g5-f4\n", "site:a\nsite:b\n", "2. c1-d2"],
    &["game: annuvin\n", "1.", ""],
    &["game: annuvin\n", "---\n", ""],
    &["game: annuvin\n", "g5f4 c1d2 f4g5 d2c1 ", ""],
    &["game: annuvin\ng5", "f4g5", ""],
    &["{\"version\":1,\"game\":\"annuvin\",\"moves\":[", "\"\",", "\"\"]}"],
    &["game=Annuvin.lud\n", "#\n", ""],
    &["game: annuvin\nevent: \"", "\\u{", ""],
    &["game: annuvin\n", "[A \"\\u{\"] ", ""],
    &["game: annuvin\n", "[A \"b\"] ", ""],
    &["game: annuvin\n", "{a} ", ""],
    &["game: annuvin\n", "{\"a} ", ""],
    &["game: annuvin\n", "{\n", ""],
    &["game: annuvin\n", "\nsite: a\n", "g5-f4"],
    &["game: annuvin\n", "\nresult: none\n", ""],
    &["game: annuvin\n", "\nA title\n", ""],
    &["", "{\"version\":\n", ""],
    &["", "\n", "", "{\"version\":1,\"game\":\"annuvin\",\"moves\":\"\"}\n"],
    &["", " ", "[", "{\"version\":1},", "]"],
    &["", "Title\nwhite: Ann\nremark\n\n", "game: annuvin"],
    &["game: annuvin g5-f4 *\n", "\nTitle\nwhite: Ann\nremark\n", "game: annuvin"],
    &["game: annuvin g5-f4 *\n\n", "result: none\n", "game: annuvin"],
    &["game: annuvin g5-f4 *\n\n", "Thanks\n--\n"],
    &["", "[Site \"a\"]\ng5-f4 *\n"],
    &["", "position: dualhex 1\nresult: none\n"],
    &["game: annuvin\n", "; "],
    &["game: annuvin\n**white:** ", "a, **"],
    &["", "#\n", "", "game=Annuvin.lud\n"],
];

fn file_of(shape: &[&str], bytes: usize) -> String {
    let mut file = String::new();
    for (index, piece) in shape.iter().enumerate() {
        let is_repeated = index % 2 == 1;
        let times = if is_repeated { bytes / (shape.len() / 2) / piece.len() } else { 1 };
        file += &piece.repeat(times);
    }
    file
}
