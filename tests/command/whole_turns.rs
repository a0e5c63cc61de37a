//! `--turns` on `engine`, `replay` and `perft`, and the vectors in whole turns.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::run_with;

fn vectors() -> Vec<Value> {
    let text = std::fs::read_to_string("spec/vectors/turns/games.jsonl").unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// A turn's origin, captures and destination. It makes no difference which stone comes home.
fn meaning(word: &str) -> (&str, BTreeSet<&str>, &str) {
    let origin = &word[..2];
    let destination = &word[word.len() - 2..];
    let captures = word.split('x').skip(1).map(|rest| &rest[..2]).collect();
    if origin == destination { ("", captures, "") } else { (origin, captures, destination) }
}

#[test]
fn the_engine_matches_every_vector() {
    let vectors = vectors();
    assert_eq!(vectors.len(), 56);
    for vector in vectors {
        let game = vector["game"].as_str().unwrap();
        let mut script = format!("new_game {game}\nlegal_moves\n");
        for word in vector["moves"].as_str().unwrap().split_whitespace() {
            script += &format!("play {word}\nlegal_moves\n");
        }
        script += "to_move\noutcome\n";
        let output = run_with(&["engine", "--turns"], script).out;
        let mut replies: Vec<&str> = output
            .split_terminator("\n\n")
            .map(|reply| reply.strip_prefix("= ").unwrap())
            .collect();

        let end = &vector["end"];
        assert_eq!(end["outcome"], replies.pop().unwrap());
        assert_eq!(end["to_move"], replies.pop().unwrap());
        let turns = |list| str::split_whitespace(list).map(meaning).collect::<BTreeSet<_>>();
        assert_eq!(turns(replies.pop().unwrap()), turns(end["legal"].as_str().unwrap()));
        let counts: Vec<usize> =
            replies.iter().skip(1).step_by(2).map(|list| turns(list).len()).collect();
        assert_eq!(vector["legal_counts"], Value::from(counts), "{}", vector["moves"]);
    }
}

#[test]
fn replay_and_perft_read_the_vectors_too() {
    for vector in vectors().iter().step_by(3) {
        let game = vector["game"].as_str().unwrap();
        let moves = vector["moves"].as_str().unwrap();
        let record = format!("game: {game}\n{moves}");
        let replayed = run_with(&["replay", "--turns", "--json", "-"], record).json(0);
        assert_eq!(replayed["outcome"], vector["end"]["outcome"]);
        assert_eq!(replayed["to_move"], vector["end"]["to_move"]);

        let counted =
            run_with(&["perft", game, "--turns", "--depth", "1", "--json", "--moves", moves], "");
        let legal = vector["end"]["legal"].as_str().unwrap().split_whitespace();
        assert_eq!(counted.json(0)["nodes"], legal.count(), "{moves}");
    }
}

#[test]
fn perft_takes_turns_as_a_record_writes_them() {
    let perft =
        |moves| run_with(&["perft", "annuvin", "--turns", "--depth", "1", "--moves", moves], "");
    let plain = perft("g5-f4 c1-d2 f4-e3 d2xe3");
    let typed = perft("1. g5-f4, 2. c1-d2, 3. f4-e3, 4. d2xe3");
    assert_eq!((plain.status, typed.status, &typed.out), (0, 0, &plain.out));
    assert_ne!(plain.out, perft("g5-f4").out);
    assert_eq!(perft("g5-f4 c1-d2 f4-e3 d2xe3xe3").status, 1);
}

#[test]
fn every_link_of_a_turn_is_checked() {
    let opening = "g5-f4 c1-d2 f4-e3";
    let plays: String = opening.split(' ').map(|word| format!("play {word}\n")).collect();
    for (word, is_legal) in
        [("d2xe3", true), ("d2xe3xe3", false), ("d2-d3-d2xe3", false), ("d2xd3xe3", false)]
    {
        let script = format!("new_game annuvin\n{plays}play {word}\n");
        let replies = run_with(&["engine", "--turns"], script).out;
        assert_eq!(!replies.contains('?'), is_legal, "{word}: {replies}");
        let record = format!("game: annuvin\n{opening} {word}");
        assert_eq!(run_with(&["replay", "--turns", "-"], record).status == 0, is_legal, "{word}");
    }
}
