//! Imports run one way, as CONTRIBUTING.md says.

use std::{collections::BTreeMap, fs, path::Path};

/// A module may use those of its own layer, and of the layers before it.
const LAYERS: [&[&str]; 8] = [
    &["text", "error", "rule", "player", "name", "random", "shown", "grid"],
    &["playout", "game"],
    &["dualhex"],
    &["annuvin"],
    &["any"],
    &["record", "serialize"],
    &["reference"],
    &["testing", "spec"],
];

/// The code of a file or folder, without its comments.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => (fs::read_to_string(path).unwrap().lines())
            .map(|line| line.split("//").next().unwrap().to_owned() + " ")
            .collect(),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that follows `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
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
    for path in fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" && module != "bin" {
            for name in imports(&code(&path)) {
                assert!(layer(name) <= layer(module), "{module} uses {name}");
            }
        }
    }
}
