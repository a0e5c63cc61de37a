//! Every position of every file in spec/vectors.

use std::fs;

use hexrules::{AnyPosition, Game, GameName, perft};
use serde_json::{Value, json};

use crate::{after, read};

fn vectors(counting: bool) -> Vec<Value> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/spec/vectors")).unwrap();
    let files = folder.map(|entry| entry.unwrap().path());
    let lines = files.filter(|path| path.extension().is_some_and(|ending| ending == "jsonl"));
    let all: String = lines.map(|path| fs::read_to_string(path).unwrap() + "\n").collect();
    let vectors = all.lines().filter(|line| !line.is_empty()).map(read::<Value>);
    vectors.filter(|vector| vector.get("nodes").is_some() == counting).collect()
}

fn start(vector: &Value) -> AnyPosition {
    read::<GameName>(vector["game"].as_str().unwrap()).start()
}

fn sorted_moves(position: &AnyPosition) -> String {
    let mut words: Vec<String> = position.legal_moves().map(|mv| mv.to_string()).collect();
    words.sort();
    words.join(" ")
}

#[test]
fn every_position_of_every_game_matches() {
    let vectors = vectors(false);
    assert!(vectors.len() >= 148);
    for vector in vectors {
        let name = format!("{} {}", vector["game"], vector["name"]);
        let mut position = start(&vector);
        let mut movers = String::new();
        for (index, word) in vector["moves"].as_str().unwrap().split_whitespace().enumerate() {
            movers.push_str(&position.mover().unwrap().to_string()[..1]);
            let checksum = crc32fast::hash(sorted_moves(&position).as_bytes());
            assert_eq!(
                vector["legal_counts"][index],
                position.legal_moves().len(),
                "{name} {index}"
            );
            assert_eq!(vector["legal_crc32"][index], checksum, "{name} {index}");
            position = after(position, word);
        }
        let end = json!({
            "to_move": position.mover().map_or("none".into(), |mover| mover.to_string()),
            "outcome": position.outcome().map_or("none".into(), |outcome| outcome.to_string()),
            "legal": sorted_moves(&position),
        });
        assert_eq!((&vector["movers"], &vector["end"]), (&json!(movers), &end), "{name}");
    }
}

#[test]
fn every_perft_count_matches() {
    let vectors = vectors(true);
    assert!(vectors.len() >= 18);
    for vector in vectors {
        let position = after(start(&vector), vector["moves"].as_str().unwrap());
        assert_eq!(perft(&position, 0), 1);
        for (nodes, depth) in vector["nodes"].as_array().unwrap().iter().zip(1..) {
            assert_eq!(*nodes, perft(&position, depth), "{position} at depth {depth}");
        }
    }
}
