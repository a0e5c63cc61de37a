//! Imports run one way, as CONTRIBUTING.md says, and an oracle borrows nothing from what it judges.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// A module may use those of its own layer, and of the layers before it.
const LAYERS: [&[&str]; 8] = [
    &["text", "cursor", "error", "rule", "player", "name", "random", "shown", "grid"],
    &["playout", "game", "playable"],
    &["dualhex"],
    &["annuvin"],
    &["any"],
    &["record", "serialize"],
    &["reference"],
    &["testing", "spec"],
];

fn is_source(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|extension| extension == "rs")
}

/// The folders and Rust files in a folder, without what editors and file managers leave there.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| {
        is_source(path) && !path.file_name().unwrap().to_string_lossy().starts_with('.')
    });
    paths
}

/// The code of a file or folder, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return sources(path).iter().map(|inner| code(inner)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| line.split("//").next().unwrap().to_owned() + " ").collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that follows the prefix.
fn imports<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.extend(words(rest).next());
        let mut depth = 0;
        for (index, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, ',') if !rest[index + 1..].trim_start().starts_with('}') => {
                    names.extend(words(&rest[index..]).next())
                }
                _ => {}
            }
        }
    }
    names
}

#[test]
fn no_module_uses_a_later_layer() {
    let root = code(Path::new("src/lib.rs"));
    let mut home = BTreeMap::new();
    for export in root.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        home.extend(words(export).map(|name| (name, words(export).next().unwrap())));
    }
    let layer = |name: &str| {
        let module = home.get(name).unwrap_or(&name);
        LAYERS.iter().position(|layer| layer.contains(module)).expect(name)
    };
    for path in sources(Path::new("src")) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" && module != "bin" {
            for name in imports(&code(&path), "crate::") {
                assert!(layer(name) <= layer(module), "{module} uses {name}");
            }
        }
    }
}

/// The name of each function and constant that the games and their grid define.
fn names_of_the_rules() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for part in ["grid", "dualhex", "annuvin", "any", "game.rs", "player.rs"] {
        let code = code(&Path::new("src").join(part));
        let words = Vec::from_iter(words(&code));
        for pair in words.windows(2) {
            if matches!(pair[0], "fn" | "const" | "static") {
                names.insert(pair[1].to_owned());
            }
        }
    }
    names
}

#[test]
fn the_reference_only_reads_cells_and_stones() {
    const BORROWED: [&str; 6] = ["Cell", "get", "new", "size", "x", "y"];
    // The reference calls these only on its own graph, or on types of `core` and petgraph.
    const NAMESAKES: [&str; 9] = [
        "any",
        "contains",
        "default",
        "empty",
        "extend",
        "into_iter",
        "iter",
        "next",
        "reachable_from",
    ];
    let code = code(Path::new("src/reference.rs"));
    let mut used = names_of_the_rules();
    // A method follows a dot, and any other item of a type follows two colons.
    used.retain(|name| {
        let after_dot = code.contains(&format!(".{name}("));
        after_dot || code.split("::").skip(1).any(|rest| words(rest).next() == Some(name))
    });
    used.retain(|name| !BORROWED.contains(&name.as_str()) && !NAMESAKES.contains(&name.as_str()));
    assert!(used.is_empty(), "the reference uses {used:?}");
    assert!(!code.contains("super"));
    assert_eq!(imports(&code, "crate::"), ["Cell", "Player", "dualhex"]);
    assert_eq!(imports(&code, "dualhex::"), ["Axis", "Board", "Stone"]);
}

#[test]
fn the_laws_work_out_their_own_answers() {
    // Each of these holds a rule, or the geometry that the rules stand on.
    #[rustfmt::skip]
    const JUDGED: [&str; 16] = [
        "rules::", "step::", "generate::", "counts_for(", "counting_for(", "sides(board", "along(", ".leg()",
        ".captures()", ".length()", ".distance(", ".neighbours(", "within(", "in_sight(", ".chain(player",
        ".placed()",
    ];
    for part in [
        "annuvin",
        "dualhex.rs",
        "literal.rs",
        "fields",
        "notation.rs",
        "values.rs",
        "whole_turns.rs",
    ] {
        let code = code(&Path::new("src/testing/laws").join(part));
        for name in JUDGED {
            assert!(!code.contains(name), "laws/{part} uses `{name}`");
        }
    }
}

/// Each module of a folder may use only those before it in `order`.
fn assert_imports_run_one_way(folder: &str, order: &[&str], prefixes: &[&str]) {
    for path in sources(Path::new(folder)) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "mod" {
            continue;
        }
        let place = order.iter().position(|&name| name == module).expect(module);
        let code = code(&path);
        for name in prefixes.iter().flat_map(|prefix| imports(&code, prefix)) {
            assert!(!order[place + 1..].contains(&name), "{module} uses {name}");
        }
    }
}

#[test]
fn the_conformance_kit_has_no_cycle() {
    let kit = [
        "engine", "script", "unit", "options", "referee", "protocol", "write", "summary", "run",
        "explain",
    ];
    assert_imports_run_one_way("src/testing/conform", &kit, &["conform::", "super::"]);
    let explain = ["diagnosis", "mix_up", "shrink", "diagnose", "advice", "report", "failure"];
    assert_imports_run_one_way("src/testing/conform/explain", &explain, &["explain::", "super::"]);
}

#[test]
fn the_record_reader_has_no_cycle() {
    let record = [
        "tags",
        "error",
        "naming",
        "conclusion",
        "text",
        "changes",
        "serde_form",
        "json",
        "ludii",
        "svg",
        "games",
        "begin",
    ];
    assert_imports_run_one_way("src/record", &record, &["record::", "super::"]);
    let text = [
        "words",
        "search",
        "messages",
        "headers",
        "phrases",
        "line",
        "kind",
        "free_text",
        "tag_text",
        "numbers",
        "play",
        "start",
        "draft",
        "boundary",
        "trailing",
        "write",
    ];
    assert_imports_run_one_way("src/record/text", &text, &["super::"]);
}
