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
    let replay = |game, text: &str| run_with(&["replay", "-", "--json", "--game", game], text);
    assert_eq!(replay("dualhex 7", "WX@a1").json(0)["game"], "dualhex 7");
    replay("dualhex", "WX@a1").assert_fails(2, "no size is given");
    assert_eq!(replay("dualhex", "game: dualhex 7").json(0)["game"], "dualhex 7");
    replay("dualhex 9", "game: dualhex 7").assert_fails(2, "--game says dualhex 9");
    replay("annuvin", &trial("annuvin.trl")).assert_fails(2, "of annuvin-ludii");

    let whole = trial("dualhex-7.trl");
    for left_out in ["game=", "Board Size/"] {
        let lines = whole.split_inclusive('\n').filter(|line| !line.starts_with(left_out));
        let found =
            run_with(&["replay", "-", "--json", "--game", "dualhex 7"], String::from_iter(lines));
        assert_eq!(found.json(0), replay("dualhex", &whole).json(0), "{left_out}");
    }
}

#[test]
fn faults_name_the_file_and_set_the_status() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.txt");
    let name = path.to_str().unwrap();
    fs::write(&path, "game: dualhex 9\n1. WD@a1\n").unwrap();
    run_with(&["replay", name], "").assert_fails(1, "my game.txt: line 2, at `WD@a1`");
    fs::write(&path, "game: dualhex 9\n1. resign\n").unwrap();
    run_with(&["replay", name], "").assert_fails(2, "my game.txt: line 2, at `resign`");
    fs::write(&path, "game: dualhex\n").unwrap();
    run_with(&["replay", name, "--svg", name], "").assert_fails(2, "--svg did not write it");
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
fn files_with_one_reading_are_read_and_converted() {
    let won = || json!([{"outcome": "white", "result": "white", "actions": 4}]);
    let tags = |white, black| json!([{"tags": {"white": white, "black": black}}]);
    let stopped = |result, ending| json!([{"outcome": "none", "result": result, "ending": ending}]);
    let read = [
        ("size-above.txt", json!([{"game": "dualhex 3", "outcome": "white"}])),
        ("spreadsheet.csv", won()),
        ("spaced-and-bare-legs.txt", json!([{"actions": 2}])),
        (
            "tags-and-score.txt",
            json!([{"tags": {"white": "Player 1", "black": "Player 2", "date": "2026-12-01"}}]),
        ),
        ("result-in-words.txt", won()),
        ("resigned.txt", stopped("black", "resignation")),
        ("from-a-position.txt", json!([{"actions": 2, "outcome": "white"}])),
        ("two-games.txt", json!([{"outcome": "white"}, {"game": "annuvin", "number": 2}])),
        ("three-games.jsonl", json!([{"outcome": "black"}, {"actions": 5}, {"actions": 6}])),
        ("ludii-renamed.trl --game dualhex", json!([{"game": "dualhex 9", "outcome": "white"}])),
        ("ludii-turn-limit.trl", stopped("draw", "limit")),
        ("two-games.pgn --game annuvin", json!([{"actions": 2}, {"actions": 2}])),
        ("problem-then-game.txt", json!([{"actions": 0}, {"actions": 1}])),
        ("annotated.txt", won()),
        ("quoted-cells.csv", tags("North, first team", "The \"Old\" Club")),
        ("position-in-brackets.txt", json!([{"actions": 1}])),
        ("from-zero.txt", json!([{"actions": 3}])),
    ];
    for (file, games) in read {
        let found = run(&format!("replay --json tests/fixtures/records/{file}"));
        assert!(found.status == 0 && found.err.is_empty(), "{file}: {found:?}");
        assert_eq!(found.out.lines().count(), games.as_array().unwrap().len(), "{file}");
        for (line, fields) in found.out.lines().zip(games.as_array().unwrap()) {
            let game: Value = line.parse().unwrap();
            assert!(
                fields.as_object().unwrap().iter().all(|(key, value)| game[key] == *value),
                "{file}"
            );
        }
        for form in ["text", "json"] {
            let converted = run(&format!("replay --to {form} tests/fixtures/records/{file}")).out;
            assert_eq!(run_with(&["replay", "-", "--json"], converted).out, found.out, "{file}");
        }
    }
}

#[test]
fn other_files_are_refused_with_their_line_and_cause() {
    for (file, status, line, cause) in [
        ("adjourned.txt", 2, 5, "above the moves"),
        ("bare-resignation.txt", 2, 4, "`White resigns`"),
        ("both-named.txt", 2, 4, "expected a result"),
        ("ending-between-games.txt", 2, 5, "either of two games"),
        ("hash-numbers.txt", 2, 2, "a turn number such as"),
        ("headers-on-one-line.txt", 2, 2, "a line of its own"),
        ("json-then-text.txt", 2, 2, "not a JSON record"),
        ("loser-named.txt", 2, 4, "expected a result"),
        ("loser-with-name.txt", 2, 4, "expected a result"),
        ("moves-above.txt", 2, 1, "no game is named"),
        ("moves-after-the-end.txt", 1, 4, "goes on after it has ended"),
        ("one-header-two-games.txt", 2, 9, "begin another game"),
        ("remark.txt", 2, 4, "put `# ` before"),
        ("result-as-tag.txt", 2, 5, "above the moves"),
        ("result-between-games.txt", 2, 6, "above the moves"),
        ("ruled-apart.txt", 2, 3, "write `game:`"),
        ("score-above.txt", 2, 2, "any bare result"),
        ("size-changes.txt", 2, 5, "begin another game"),
        ("size-in-tag.txt", 2, 2, "no size is given"),
        ("size-in-title.txt", 2, 2, "no size is given"),
        ("tags-between-games.txt", 2, 6, "above the moves"),
        ("titles-between-games.txt", 2, 1, "put `# ` before"),
        ("two-columns.txt", 2, 2, "count up by one"),
        ("wrong-result-above.txt", 1, 1, "wrong result"),
        ("curly-quotes.json", 2, 1, "straight double quotes"),
        ("escape-in-key.json", 2, 1, "\\u{1b}[31m"),
        ("tag-twice.json", 2, 1, "`site` is given twice"),
        ("ludii-edited-board.trl", 2, 21, "sandbox"),
        ("ludii-renamed.trl", 2, 6, "--game"),
    ] {
        let found = run(&format!("replay --json tests/fixtures/records/{file}"));
        let says = [',', ':'].iter().any(|end| found.err.contains(&format!("line {line}{end}")))
            && found.err.contains(cause);
        assert!(found.status == status && says && !found.err.contains('\u{1b}'), "{found:?}");
    }
}

#[test]
fn utf_16_needs_its_mark_and_other_encodings_are_refused() {
    let text = "game: annuvin\nwhite: 対局\nresult: none\n";
    let convert = |bytes: &[u8]| run_with(&["replay", "-", "--to", "text"], bytes);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(unit));
        assert_eq!(convert(&marked).out, text);
        convert(&marked[2..]).assert_fails(2, "save it as UTF-8");
        convert(&marked[..marked.len() - 1]).assert_fails(2, "save it as UTF-8");
    }
    convert(b"game: annuvin\nwhite: \xC8\xE2\xE0\xED").assert_fails(2, "line 2: this is not UTF-8");
}

#[test]
fn json_that_goes_out_cannot_steer_a_terminal_and_keeps_every_tag() {
    let tags = json!({"white": "a\u{7f}\u{9b}\u{202e}\\", "black": "b\u{a0}c\u{200b}d 対😀"});
    let file = json!({"version": 2, "game": "annuvin", "moves": "", "tags": tags}).to_string();
    let converted = run_with(&["replay", "-", "--to", "json"], file).out;
    let standing = run_with(&["replay", "-", "--json"], &converted);
    assert_eq!(standing.json(0)["tags"], tags);
    assert!(!(converted + &standing.out).contains(['\u{7f}', '\u{9b}', '\u{202e}', '\u{200b}']));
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
fn a_picture_replaces_only_an_empty_file_or_one_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a\u{1b}.svg");
    let draw = |target: &str| run_with(&["replay", "-", "--svg", target], "game: annuvin");
    let picture = draw("-").out;
    for old in ["game: annuvin", "<svg></svg>", &format!("<html>{picture}</html>")] {
        fs::write(&path, old).unwrap();
        draw(path.to_str().unwrap()).assert_fails(2, r"a\u{1b}.svg: it exists and --svg did not");
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }
    let other = run_with(&["replay", "-", "--svg", "-"], "game: dualhex 2\nBlack won on time").out;
    assert!(other.contains("<title>dualhex 2: black wins on time</title>"));
    for old in ["", &other] {
        fs::write(&path, old).unwrap();
        assert_eq!(draw(path.to_str().unwrap()).status, 0);
        assert_eq!(fs::read_to_string(&path).unwrap(), picture);
    }
}
