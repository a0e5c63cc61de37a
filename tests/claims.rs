//! A function is called proved only if a fault planted in it must fail its harness, and only if the code
//! that ships is the code that the proofs see.

use std::{
    fs::{read_dir, read_to_string},
    path::Path,
};

/// The names in backticks in each cell of each row of a page's tables.
fn rows(page: &str) -> impl Iterator<Item = Vec<Vec<&str>>> {
    let names = |cell| str::split(cell, '`').skip(1).step_by(2).collect();
    page.lines()
        .filter_map(move |line| Some(line.strip_prefix('|')?.split('|').map(names).collect()))
}

/// The functions that have a fault of their own. tests/planted/run.py checks that each lies within it.
fn planted() -> Vec<String> {
    let table = read_to_string("tests/planted/proved.py").unwrap();
    let keys = table.lines().filter_map(|line| line.strip_prefix("    \"")?.split_once("\": "));
    let mut functions: Vec<String> = keys.map(|(function, _)| function.into()).collect();
    functions.sort();
    functions
}

#[test]
fn the_list_of_proved_functions_is_that_of_the_planted_faults() {
    let page = read_to_string("proofs/rust/README.md").unwrap();
    let (_, list) = page.split_once("## What is proved").unwrap();
    let mut listed = Vec::new();
    for row in rows(list.split("\n## ").next().unwrap()) {
        listed.extend(row[1].iter().map(|function| format!("{}::{function}", row[0][0])));
    }
    listed.sort();
    assert_eq!(listed, planted());
}

#[test]
fn the_traceability_table_names_a_proof_only_for_those() {
    let page = read_to_string("docs/maintaining.md").unwrap();
    let planted = planted();
    let mut checked = 0;
    for game in ["dualhex", "annuvin"] {
        for line in page.lines().filter(|line| line.starts_with(&format!("| {game} |"))) {
            let row = rows(line).next().unwrap();
            for function in row[2].iter().filter(|_function| !row[6].is_empty()) {
                let name = match function.strip_prefix("Game::") {
                    Some(method) => format!("{game}::Position::{method}"),
                    None => format!("{game}::rules::{function}"),
                };
                assert!(planted.contains(&name), "{name} has no planted fault");
                checked += 1;
            }
        }
    }
    assert!(checked > 25);
}

/// The lines of a source file that are neither blank nor a comment.
fn code(path: impl AsRef<Path>) -> Vec<String> {
    let source = read_to_string(path).unwrap();
    let lines = source.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with("//")).map(String::from).collect()
}

#[test]
fn the_loop_that_the_proofs_replace_is_a_plain_while() {
    let pinned = r#"pub(crate) trait Loop { fn goes_on(&self) -> bool; fn round(&mut self); }
        #[cfg(not(hexrules_proofs))] #[inline(always)]
        pub(crate) fn repeat<L: Loop>(mut state: L) -> L { while state.goes_on() { state.round(); } state }
        #[cfg(hexrules_proofs)] #[path = "../../proofs/rust/hooks/repeat.rs"] mod hooks;
        #[cfg(hexrules_proofs)] pub(crate) use hooks::repeat;"#;
    let pinned = Vec::from_iter(pinned.lines().map(str::trim));
    assert_eq!(code("src/grid/repeat.rs").join(" "), pinned.join(" "));
}

/// Each `cfg` in the files of a build with no feature: its file, its line, and the line that it governs.
fn conditions(path: &Path, found: &mut Vec<String>) {
    let needs_feature =
        ["bin", "record", "testing", "reference.rs", "serialize.rs", "shown.rs", "spec.rs"];
    let name = path.strip_prefix("src").unwrap().to_str().unwrap().replace('\\', "/");
    if needs_feature.contains(&name.as_str()) {
        return;
    }
    if path.is_dir() {
        for entry in read_dir(path).unwrap() {
            conditions(&entry.unwrap().path(), found);
        }
        return;
    }
    let lines = code(path);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains("cfg")) {
        let governed = lines[index + 1..].iter().find(|line| !line.starts_with('#')).unwrap();
        match (line.as_str(), governed.as_str()) {
            ("#[cfg(test)]", "mod tests {") => {}
            ("#[cfg(hexrules_proofs)]", module) if module.ends_with("mod hooks;") => {}
            _ => found.push(format!("{name} {line} {governed}")),
        }
    }
}

/// Each of these adds a whole item that no proved function calls, but for the loop that is pinned above.
#[test]
fn the_proved_files_have_only_these_conditions() {
    let mut found = Vec::new();
    conditions(Path::new("src"), &mut found);
    found.sort();
    let known = read_to_string("tests/fixtures/conditions.txt").unwrap();
    assert_eq!(found.join("\n"), known.trim_end());
}
