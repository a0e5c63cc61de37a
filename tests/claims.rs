//! A function is called proved only if a fault planted in it must fail its harness.

use std::fs::read_to_string;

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
    let page = read_to_string("spec/README.md").unwrap();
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
