//! The example's tree search, against random moves.

#[path = "../../examples/support/mcts.rs"]
mod mcts;

use hexrules::{Game, GameName, Outcome, Player, seeded};

/// Plays 100 games against uniformly random moves, 50 on each side.
fn assert_beats_random(game: &str, nodes: u32) {
    let mut random = seeded(1);
    let mut wins = 0;
    for index in 0..100 {
        let side = Player::ALL[index % 2];
        let mut position = game.parse::<GameName>().unwrap().start();
        for _ in 0..1000 {
            let mv = match position.mover() {
                None => break,
                Some(mover) if mover == side => mcts::best_move(&position, nodes, &mut random),
                _ => position.legal_moves().nth(random() as usize % position.legal_moves().len()),
            };
            position.play_in_place(mv.unwrap()).unwrap();
        }
        if position.outcome() == Some(Outcome::Win(side)) {
            wins += 1;
        }
    }
    assert!(wins >= 95, "{game}: {wins} wins in 100, with {nodes} nodes a move");
}

#[test]
fn the_search_wins_dualhex() {
    assert_beats_random("dualhex 9", 400);
}

#[test]
fn the_search_wins_annuvin() {
    assert_beats_random("annuvin", 200);
}

#[test]
fn the_search_wins_annuvin_ludii() {
    assert_beats_random("annuvin-ludii", 200);
}
