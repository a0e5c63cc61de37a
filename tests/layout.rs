//! Imports run one way, as CONTRIBUTING.md says.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// A module may use those of its own layer, and of the layers before it.
const LAYERS: [&[&str]; 8] = [
    &["text", "cursor", "error", "rule", "player", "name", "random", "shown", "grid"],
    &["playout", "game"],
    &["dualhex"],
    &["annuvin"],
    &["any"],
    &["record", "serialize"],
    &["reference"],
    &["testing", "spec"],
];

fn is_source(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|ending| ending == "rs")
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
