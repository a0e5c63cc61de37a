use std::fs;

use hexrules::{Game, record::Record};
use serde_json::{Value, json};

use crate::{run, run_with};

fn trial(name: &str) -> String {
    fs::read_to_string(format!("tests/fixtures/ludii/{name}")).unwrap()
}

#[test]
fn every_ludii_trial_gives_its_expected_result() {
    let expected: Value = trial("expected.json").parse().unwrap();
    assert_eq!(expected.as_object().unwrap().len(), 6);
    for (name, fields) in expected.as_object().unwrap() {
        let found = run(&format!("replay --json tests/fixtures/ludii/{name}")).json(0);
        assert!(
            fields.as_object().unwrap().iter().all(|(key, value)| found[key] == *value),
            "{name}"
        );

        let text = trial(name);
        let from_windows = format!("\u{feff}A title\n{text}")
            .replace('\n', "\r\n")
            .replace("game=", r"game=C:\Games\");
        let utf16: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(run_with(&["replay", "-", "--json"], utf16).json(0), found);

        // Ludii's own counts of legal moves, where the file has them.
        let record: Record = run_with(&["replay", "-", "--to", "text"], &text).out.parse().unwrap();
        let counts = text.lines().filter_map(|line| line.strip_prefix("LEGAL MOVES LIST SIZE = "));
        for (count, position) in counts.zip(record.positions()) {
            assert_eq!(count, position.legal_moves().len().to_string(), "{name}");
        }
    }
}

#[test]
fn a_damaged_trial_is_refused_with_its_line() {
    for (name, good, bad, status, cause) in [
        ("dualhex-7.trl", "winner=2", "winner=1", 1, "line 36, at `winner=1`: wrong result"),
        ("dualhex-7.trl", "winner=2", "winner=3", 2, "0, 1 or 2"),
        ("dualhex-7.trl", "to=44,what=3", "to=44,what=1", 1, "`opening`"),
        ("dualhex-7.trl", "to=44,what=3", "to=44,what=5", 2, "what="),
        ("dualhex-7.trl", "from=44,to=44", "from=49,to=49", 1, "`board`"),
        ("dualhex-7.trl", "mover=1,from=44", "mover=2,from=44", 1, "white's move"),
        ("dualhex-7.trl", "Size/7", "Size/70", 2, "board size"),
        ("dualhex-7.trl", "Size/7", "Size/7\nBoard Size/9", 2, "once"),
        ("dualhex-7.trl", "Board Size/7", "Swap/On", 2, "only option"),
        ("dualhex-7.trl", "DualHex.lud", "Hex.lud", 2, "DualHex.lud or Annuvin.lud"),
        ("dualhex-7.trl", "END GAME OPTIONS\n", "", 2, "line 4"),
        ("dualhex-7.trl", "true]]\nMove=", "true]]Move=", 2, "one whole move"),
        ("dualhex-7.trl", "what=3,decision=true]]", "what=3,deci", 2, "one whole move"),
        ("dualhex-7.trl", "Move=[Move:mover=1,from=17", "Mve=[Move:mover=1,from=17", 2, "line 34"),
        ("annuvin.trl", "mover=0,from=27,to=27", "mover=0,from=26,to=26", 1, "`setup`"),
        (
            "annuvin-with-pass.trl",
            "Move=[Move:mover=1,actions=[Pass:decision=true,forced=true]]\n",
            "",
            1,
            "white's move",
        ),
    ] {
        assert!(trial(name).contains(good));
        run_with(&["replay", "-"], trial(name).replacen(good, bad, 1)).assert_fails(status, cause);
    }
}

#[test]
fn json_says_how_the_game_stands() {
    let expected = json!({
        "game": "dualhex 2", "actions": 2, "to_move": "black", "outcome": "none",
        "legal": ["BD@a1", "BD@b2", "BX@a1", "BX@b2", "WX@a1", "WX@b2"],
        "position": "dualhex 2 WD=b1 WX=a2 mover=black first=WD",
        "number": 1, "result": "none", "ending": "none", "tags": {},
    });
    let stored = run_with(&["replay", "-", "--to", "json"], "game: dualhex 2\nwx@a2 wd@b1").out;
    assert_eq!(run_with(&["replay", "-", "--json"], stored).json(0), expected);
}

#[test]
fn the_game_option_supplies_or_must_match_the_game() {
    let replay = |game, text| run_with(&["replay", "-", "--json", "--game", game], text);
    assert_eq!(replay("dualhex 7", "WX@a1").json(0)["game"], "dualhex 7");
    let assumed = replay("dualhex", "WX@a1");
    assert!(assumed.out.contains("dualhex 9") && assumed.err.contains("size 9 is assumed"));
    assert_eq!(replay("dualhex", "game: dualhex 7").json(0)["game"], "dualhex 7");
    replay("dualhex 9", "game: dualhex 7").assert_fails(2, "--game says dualhex 9");
    replay("annuvin", &trial("annuvin.trl")).assert_fails(2, "of annuvin-ludii");
}

#[test]
fn faults_name_the_file_and_set_the_status() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.txt");
    let name = path.to_str().unwrap();
    fs::write(&path, "game: dualhex\n1. WD@a1\n").unwrap();
    run_with(&["replay", name], "").assert_fails(1, "my game.txt: line 2, at `WD@a1`");
    fs::write(&path, "game: dualhex\n1. resign\n").unwrap();
    run_with(&["replay", name], "").assert_fails(2, "my game.txt: line 2, at `resign`");
    fs::write(&path, "game: dualhex\n").unwrap();
    run_with(&["replay", name, "--svg", name], "").assert_fails(2, "not an SVG picture");
    fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    run_with(&["replay", name], "").assert_fails(2, "64 MiB");
}

#[test]
fn pictures_are_well_formed_whatever_the_record_says() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    for (game, stones) in [("dualhex 1", 0), ("dualhex 26", 0), ("annuvin", 12)] {
        let record = format!("game: {game}\nwhite: <script>alert(1)</script> & ]]> \u{1b}\u{ffff}");
        assert_eq!(run_with(&["replay", "-", "--svg", path.to_str().unwrap()], record).status, 0);
        let svg = fs::read_to_string(&path).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let count = |tag| document.descendants().filter(|node| node.has_tag_name(tag)).count();
        assert_eq!((count("script"), count("circle")), (0, stones));
        assert!(
            document
                .descendants()
                .any(|node| node.text().is_some_and(|text| text.contains("<script>")))
        );
    }
}

#[test]
fn each_kind_of_file_that_people_bring_gets_its_answer() {
    let won = || json!([{"outcome": "white", "result": "white", "actions": 4}]);
    let table = [
        (
            "size-above.txt",
            0,
            "the board's size",
            json!([{"game": "dualhex 3", "outcome": "white"}]),
        ),
        ("wrong-result-above.txt", 1, "wrong result", json!([])),
        ("moves-above.txt", 2, "above `game:`", json!([])),
        ("hash-numbers.txt", 0, "starts a comment", json!([{"actions": 0}])),
        ("spreadsheet.csv", 0, "", won()),
        ("spaced-and-bare-legs.txt", 0, "", json!([{"actions": 2}])),
        (
            "tags-and-score.txt",
            0,
            "",
            json!([{"tags": {"white": "Player 1", "black": "Player 2", "date": "2026-12-01"}}]),
        ),
        ("result-in-words.txt", 0, "", won()),
        (
            "resigned.txt",
            0,
            "",
            json!([{"outcome": "none", "result": "black", "ending": "resignation"}]),
        ),
        ("from-a-position.txt", 0, "", json!([{"actions": 2, "outcome": "white"}])),
        (
            "two-games.txt",
            0,
            "(2 times in all)",
            json!([{"outcome": "white"}, {"game": "annuvin", "number": 2}]),
        ),
        ("three-games.jsonl", 0, "", json!([{"outcome": "black"}, {"actions": 5}, {"actions": 6}])),
        ("curly-quotes.json", 2, "straight double quotes", json!([])),
        ("escape-in-key.json", 2, r"\u{1b}[31m", json!([])),
        ("ludii-renamed.trl", 2, "--game", json!([])),
        (
            "ludii-renamed.trl --game dualhex",
            0,
            "",
            json!([{"game": "dualhex 9", "outcome": "white"}]),
        ),
        (
            "ludii-turn-limit.trl",
            0,
            "",
            json!([{"outcome": "none", "result": "draw", "ending": "limit"}]),
        ),
        ("ludii-edited-board.trl", 2, "sandbox", json!([])),
        (
            "one-header-two-games.txt",
            0,
            "another game is taken to begin",
            json!([
             {"result": "white", "ending": "resignation", "tags": {"white": "Club A", "black": "Club B"}},
             {"game": "dualhex 7", "result": "none", "tags": {"white": "Club C", "black": "Club D"}},
            ]),
        ),
        ("two-games.pgn --game annuvin", 0, "WhiteElo", json!([{"actions": 2}, {"actions": 2}])),
        ("problem-then-game.txt", 0, "", json!([{"actions": 0}, {"actions": 1}])),
        ("moves-after-the-end.txt", 1, "goes on after it has ended", json!([])),
        ("loser-named.txt", 2, "expected a result", json!([])),
        (
            "both-named.txt",
            0,
            "write one phrase",
            json!([{"result": "black", "ending": "resignation"}]),
        ),
        (
            "ending-between-games.txt",
            0,
            "line 5, at `White resigns`",
            json!([{}, {"result": "none"}]),
        ),
        ("tags-between-games.txt", 0, "line 6, at `white: Club C`", json!([{}, {}])),
        ("titles-between-games.txt", 0, "as a title", json!([{"actions": 4}, {"actions": 3}])),
        ("headers-on-one-line.txt", 0, "as the tag's text", json!([{"outcome": "white"}])),
        ("size-in-title.txt", 0, "size 9 is assumed", json!([{"actions": 4}])),
        ("score-above.txt", 0, "nothing in it counts", json!([{"outcome": "white"}])),
        ("json-then-text.txt", 0, "nothing in it counts", json!([{"actions": 4}])),
        ("annotated.txt", 0, "", json!([{"outcome": "white", "actions": 4}])),
        (
            "quoted-cells.csv",
            0,
            "",
            json!([{"tags": {"white": "North, first team", "black": "The \"Old\" Club"}}]),
        ),
        ("position-in-brackets.txt", 0, "", json!([{"actions": 1}])),
        ("from-zero.txt", 0, "", json!([{"actions": 3}])),
        ("adjourned.txt", 0, "line 5", json!([{"actions": 5}])),
        ("loser-with-name.txt", 2, "expected a result", json!([])),
        ("remark.txt", 1, "needs an ending", json!([])),
        ("result-as-tag.txt", 0, "line 5", json!([{"actions": 3}, {"actions": 0}])),
        ("result-between-games.txt", 0, "line 5", json!([{"actions": 1}, {"actions": 1}])),
        ("size-in-tag.txt", 0, "size 9 is assumed", json!([{"game": "dualhex 9"}])),
        (
            "size-changes.txt",
            0,
            "no game is named",
            json!([{"game": "dualhex 7"}, {"game": "dualhex 11"}, {"game": "dualhex 11"}]),
        ),
        ("two-columns.txt", 0, "out of order", json!([{"actions": 5}])),
        ("ruled-apart.txt", 0, "line 3, at `-----`", json!([{"actions": 2}])),
        ("bare-resignation.txt", 2, "\"White resigns\"", json!([])),
        ("tag-twice.json", 2, "`site` is given twice", json!([])),
    ];
    for (file, status, cause, games) in table {
        let found = run(&format!("replay --json tests/fixtures/records/{file}"));
        assert!(found.status == status && found.err.contains(cause), "{file}: {found:?}");
        assert!(
            found.err.is_empty() == cause.is_empty() && !found.err.contains('\u{1b}'),
            "{found:?}"
        );
        assert_eq!(found.out.lines().count(), games.as_array().unwrap().len(), "{file}");
        for (line, fields) in found.out.lines().zip(games.as_array().unwrap()) {
            let game: Value = line.parse().unwrap();
            assert!(
                fields.as_object().unwrap().iter().all(|(key, value)| game[key] == *value),
                "{file}"
            );
        }
        if status != 0 {
            continue;
        }
        for form in ["text", "json"] {
            let converted = run(&format!("replay --to {form} tests/fixtures/records/{file}")).out;
            assert_eq!(run_with(&["replay", "-", "--json"], converted).out, found.out, "{file}");
        }
    }
}

#[test]
fn a_fault_stops_only_its_own_game_and_the_worst_sets_the_status() {
    let good = "game: annuvin\ng5-f4\n";
    let illegal = "game: annuvin\na1-a2\n";
    for (file, status) in
        [([illegal, good, good], 1), (["game: annuvin\n1. g5-f4 x\n", illegal, good], 2)]
    {
        let found = run_with(&["replay", "-", "--json"], file.concat());
        assert!(found.status == status && found.err.contains("game 1, line 2"), "{found:?}");
        assert!(found.out.lines().last().unwrap().contains(r#""number":3"#));
    }
    let records = run("playout annuvin --games 300 --max-moves 20 --records").out;
    assert_eq!(run_with(&["replay", "-", "--to", "json"], &records).out, records);
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a\u{1b}.svg");
    let draw = |target: &str| run_with(&["replay", "-", "--svg", target], "game: annuvin");
    let picture = draw("-").out;
    for old in ["game: annuvin", "<svg>\ngame: annuvin", "<html><svg></svg></html>"] {
        fs::write(&path, old).unwrap();
        draw(path.to_str().unwrap()).assert_fails(2, r"a\u{1b}.svg: it exists and is not an SVG");
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }
    fs::write(&path, "<?xml version=\"1.0\"?>\n<svg></svg>\n").unwrap();
    assert_eq!(draw(path.to_str().unwrap()).status, 0);
    assert!(picture.starts_with("<svg") && fs::read_to_string(&path).unwrap() == picture);
}
