//! The examples, pictures and tables in the Markdown files, against the code.
//!
//! `UPDATE_PICTURES=1 cargo test --features cli --test command manual` redraws the pictures.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
};

use hexrules::{
    AnyPosition, Game, GameName, Rule,
    record::Record,
    testing::{
        generate,
        laws::{self, Check, Law},
    },
};

use crate::{run, run_with};

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{:?}: {error}", path.as_ref()))
}

fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    all.filter(|path| path.extension().is_some_and(|found| found == ending)).collect()
}

fn pages() -> Vec<PathBuf> {
    let folders = [".", "docs", "proofs", "proofs/rust", "spec", "spec/vectors"];
    folders.map(|folder| files(folder, "md")).concat()
}

/// Each fenced block in `language`, with the line that follows it.
fn blocks(language: &str) -> Vec<(String, String)> {
    let text: String = pages().iter().map(read).collect();
    let fence = format!("```{language}\n");
    let split = text.split(&fence).skip(1).map(|rest| rest.split_once("```\n").unwrap());
    let found: Vec<_> = split
        .map(|(block, after)| (block.into(), after.lines().next().unwrap_or("").into()))
        .collect();
    assert!(!found.is_empty(), "no {language} blocks");
    found
}

fn quoted(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

#[test]
fn example_records_do_what_they_claim() {
    for (text, _) in blocks("record") {
        let claim = |key| text.lines().find_map(|line| line.strip_prefix(key));
        match (text.parse::<Record>(), claim("# breaks: ")) {
            (Ok(record), None) => {
                let diagram = record.position().diagram().to_string();
                assert!(
                    claim("# now: ").is_none_or(|now| diagram.lines().last() == Some(now)),
                    "{text}{diagram}"
                );
            }
            (result, rule) => assert_eq!(
                result.err().and_then(|error| error.rule()).map(Rule::name),
                rule.or(Some("?")),
                "{text}"
            ),
        }
    }
    for line in blocks("position").iter().flat_map(|(text, _)| text.lines()) {
        assert_eq!(line.parse::<AnyPosition>().unwrap().to_string(), line);
    }
}

#[test]
fn pictures_are_what_the_command_draws() {
    let illustrated = blocks("record").into_iter().filter_map(|(record, next)| {
        Some((record, format!("spec/{}", next.split_once("](")?.1.trim_end_matches(')'))))
    });
    let bundled = (read("examples/games/dualhex.txt"), "spec/pictures/dualhex-game.svg".into());
    let folder = tempfile::tempdir().unwrap();
    let mut drawn = BTreeSet::new();
    for (record, committed) in illustrated.chain([bundled]) {
        let fresh = folder.path().join("fresh.svg");
        let replayed = run_with(&["replay", "-", "--svg", fresh.to_str().unwrap()], record);
        assert_eq!(replayed.status, 0, "{replayed:?}");
        if env::var_os("UPDATE_PICTURES").is_some() {
            std::fs::copy(&fresh, &committed).unwrap();
        }
        assert!(read(fresh) == read(&committed), "{committed} is out of date");
        drawn.insert(PathBuf::from(committed));
    }
    assert_eq!(drawn, files("spec/pictures", "svg").into_iter().collect());
}

#[test]
fn rustdoc_carries_each_page_with_its_pictures() {
    let source = read("src/spec.rs");
    for page in files("spec", "md").iter().filter(|page| !page.ends_with("README.md")) {
        let name = page.file_stem().unwrap().to_str().unwrap();
        let listed = source.split("page! {").find(|call| call.trim_start().starts_with(name));
        let text = read(page);
        let shown = text.split("](pictures/").skip(1).map(|rest| rest.split_once('.').unwrap().0);
        assert!(listed.expect(name).split('"').skip(1).step_by(2).eq(shown), "{name}");
    }
}

#[test]
fn example_commands_print_what_is_shown() {
    for (text, _) in blocks("console") {
        let (command, shown) = text.split_once('\n').unwrap();
        let starts = ["$ hexrules ", "$ cargo run -q --features cli -- "];
        let printed = run(starts.iter().find_map(|start| command.strip_prefix(start)).unwrap());
        assert_eq!(printed.out + &printed.err, shown, "{command}");
    }
    for (text, _) in blocks("session") {
        let exchanges =
            text.split_terminator("\n\n").map(|exchange| exchange.split_once('\n').unwrap());
        let (commands, shown): (Vec<_>, Vec<_>) = exchanges.unzip();
        let replies = run_with(&["engine"], commands.join("\n")).out;
        assert_eq!(replies.split_terminator("\n\n").map(str::trim_end).collect::<Vec<_>>(), shown);
    }
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = read(&page);
        let inline = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        let defined = text
            .lines()
            .filter(|line| line.starts_with('['))
            .filter_map(|line| Some(line.split_once("]: ")?.1));
        for target in inline.chain(defined).filter(|target| !target.starts_with("https:")) {
            assert!(page.parent().unwrap().join(target).exists(), "{page:?} links to {target}");
        }
    }
}

#[test]
fn the_page_of_laws_lists_each_as_the_code_states_it() {
    let page = read("spec/laws.md");
    let rows: Vec<Vec<&str>> =
        page.lines().map(|line| line.split('|').map(str::trim).collect()).collect();
    let listed = rows
        .iter()
        .filter(|row| row.len() == 5 && row[1].starts_with('`') && !row[1].contains(['/', ' ']));
    let listed: Vec<_> = listed.map(|row| (row[1].trim_matches('`'), row[2])).collect();
    assert_eq!(listed, laws::all().map(|law| (law.name(), law.statement())).collect::<Vec<_>>());
}

/// Whether a fuzz target feeds a law, going by the checks that its source calls.
fn runs(target: &str, law: &Law) -> bool {
    let source = read(format!("fuzz/fuzz_targets/{target}.rs"));
    let constant = law.name().to_uppercase().replace('-', "_");
    let called = match law.check() {
        _ if source.contains(&format!("laws::{constant}.check_game(")) => return true,
        Check::FullBoard(_) | Check::Board(_) => "laws::check_board(",
        Check::Game(_) => "laws::check_game(",
        _ => "laws::check_position(",
    };
    if !source.contains("play_and_check(") {
        return source.contains(called);
    }
    // Such a target is named after its game, and runs the laws that speak of that game.
    let game = target.replace('_', "-");
    let mut corners = generate::corners();
    corners.retain(|corner| corner.game().to_string().split(' ').next() == Some(&game));
    let short = corners.iter().filter(|corner| corner.moves().len() < 100);
    short.into_iter().any(|corner| law.check_game(corner) != Ok(0))
}

fn assert_targets_run_laws(targets: &[&str], names: &[&str], rule: Rule) {
    let laws = Vec::from_iter(laws::all().filter(|law| names.contains(&law.name())));
    for law in &laws {
        let name = law.name();
        assert!(targets.iter().any(|target| runs(target, law)), "{rule}: no target runs {name}");
    }
    for target in targets {
        assert!(laws.iter().any(|law| runs(target, law)), "{rule}: {target} runs none of the laws");
    }
}

#[test]
fn every_rule_is_traced_to_names_that_exist() {
    let table = read("docs/maintaining.md");
    let theorem_list = read("proofs/README.md");
    for (game, widest, lean) in
        [("dualhex", "dualhex", "DualHex"), ("annuvin", "annuvin-ludii", "Annuvin")]
    {
        let page = read(format!("spec/{game}.md"));
        let functions = read(format!("src/{game}/rules.rs"));
        let model = read(format!("proofs/Model/{lean}.lean"));
        let proof_files = files("proofs/Proofs", "lean")
            .into_iter()
            .filter(|path| path.to_str().unwrap().contains(lean));
        let proofs: String = proof_files.map(read).collect();
        let is_theorem = |name: &str| {
            [' ', '\n'].iter().any(|end| proofs.contains(&format!("theorem {name}{end}")))
        };

        let mut traced = BTreeSet::new();
        for row in table.lines().filter_map(|line| line.strip_prefix(&format!("| {game} |"))) {
            let cells: Vec<Vec<&str>> = row.split_terminator('|').map(quoted).collect();
            assert!(cells.len() == 6 && cells[..5].iter().all(|names| !names.is_empty()), "{row}");
            let sources = files(&format!("proofs/rust/src/{game}"), "rs");
            let harnesses: String = sources.into_iter().map(read).collect();
            assert!(
                cells[5].iter().all(|name| harnesses.contains(&format!("fn {name}()"))),
                "{row}"
            );
            let rule: Rule = cells[0][0].parse().unwrap();
            assert!(page.contains(&format!("\n## {rule}\n")), "{rule} has no section");
            let mut words = rule.name().split('-').map(String::from);
            let camel = words.next().unwrap()
                + &words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>();
            assert!(
                [" ", " Position."]
                    .iter()
                    .any(|owner| model.contains(&format!("def{owner}{camel} "))),
                "{camel}"
            );
            for name in &cells[1] {
                let source = name
                    .strip_prefix("Game::")
                    .map_or((functions.clone(), *name), |name| (read("src/game.rs"), name));
                assert!(source.0.contains(&format!(" fn {}(", source.1)), "{name}");
            }
            assert!(
                cells[2].iter().all(|name| laws::all().any(|law| law.name() == *name)),
                "{row}"
            );
            assert!(
                cells[3]
                    .iter()
                    .all(|name| read("fuzz/Cargo.toml").contains(&format!("/{name}.rs"))),
                "{row}"
            );
            assert_targets_run_laws(&cells[3], &cells[2], rule);
            assert!(
                cells[4].iter().all(|name| is_theorem(name) && theorem_list.contains(name)),
                "{row}"
            );
            traced.insert(rule);
        }
        let name: GameName = widest.parse().unwrap();
        assert_eq!(
            traced,
            Rule::ALL.iter().copied().filter(|rule| rule.applies_to(name)).collect()
        );

        let section =
            theorem_list.split("\n## ").find(|section| section.starts_with(lean)).unwrap();
        for row in section.lines().filter(|line| line.starts_with("| `")) {
            assert!(is_theorem(quoted(row)[0]), "{row}");
        }
    }
}
