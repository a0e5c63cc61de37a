/// Files that could take too much time or memory: a start, a part that is repeated, and an end.
const SHAPES: [[&str; 3]; 32] = [
    ["", "#\n", "game: annuvin"],
    ["", "\n", "game: annuvin"],
    ["", "x\n", "game: annuvin"],
    ["", "x ", "\ngame: annuvin"],
    ["", "A1 - B2 ", "\ngame: annuvin"],
    ["", "{", "\ngame: annuvin"],
    ["", "> ! ", "\ngame: annuvin"],
    ["", "result: white ", "\ngame: annuvin"],
    ["", "1-0 White (", "\ngame: annuvin"],
    ["", "game:annuvin\n", ""],
    ["", "game:", "\ngame: annuvin"],
    ["game: annuvin\nevent: ", "game:", ""],
    ["game: annuvin\nevent: ", "a1-", ""],
    ["game: annuvin\n", "white: \"a, ", ""],
    ["game: annuvin\n", "site:a\nsite:b\n", ""],
    ["game: annuvin\n1. g5-f4\n", "site:a\nsite:b\n", "2. c1-d2"],
    ["game: annuvin\n", "1.", ""],
    ["game: annuvin\n", "---\n", ""],
    ["game: annuvin\n", "g5f4 c1d2 f4g5 d2c1 ", ""],
    ["game: annuvin\ng5", "f4g5", ""],
    ["{\"version\":1,\"game\":\"annuvin\",\"moves\":[", "\"\",", "\"\"]}"],
    ["game=Annuvin.lud\n", "#\n", ""],
    ["game: annuvin\nevent: \"", "\\u{", ""],
    ["game: annuvin\n", "[A \"\\u{\"] ", ""],
    ["game: annuvin\n", "[A \"b\"] ", ""],
    ["game: annuvin\n", "{a} ", ""],
    ["game: annuvin\n", "{\"a} ", ""],
    ["game: annuvin\n", "{\n", ""],
    ["game: annuvin\n", "\nsite: a\n", "g5-f4"],
    ["game: annuvin\n", "\nresult: none\n", ""],
    ["game: annuvin\n", "\nA title\n", ""],
    ["", "{\"version\":\n", ""],
];

fn file_of([start, part, end]: [&str; 3], bytes: usize) -> String {
    [start, &part.repeat(bytes / part.len()), end].concat()
}
