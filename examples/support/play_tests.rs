//! Tests of the `play` example.

use super::*;

fn session(game: &str, typed: &[u8]) -> (String, Record) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let args =
        Args::parse_from(["play", game, "--playouts", "50", "--save", path.to_str().unwrap()]);
    let mut out = Vec::new();
    play(&args, typed, &mut out).unwrap();
    assert!(play(&args, typed, &mut Vec::new()).is_err(), "a saved game is never replaced");
    (String::from_utf8(out).unwrap(), fs::read_to_string(path).unwrap().parse().unwrap())
}

#[test]
fn mistakes_are_explained_and_the_game_is_saved_when_input_ends() {
    let (screen, record) = session("dualhex 5", b"undo\nwd@c3\n\xFF\nwx@a1 bx@a2\nhint\nwx@c3");
    for message in ["nothing to undo", "`opening`", "such as WX@e5", "ends before BX@a2", "Try "] {
        assert!(screen.contains(message), "{message}: {screen}");
    }
    assert_eq!((record.moves().len(), record.moves()[0].to_string()), (3, "WX@c3".into()));
}

#[test]
fn undo_takes_back_the_last_own_move_and_the_reply() {
    let (_, record) = session("annuvin", b"g5-f4\nundo\ne7-d6\nquit\nf6-e5\n");
    assert_eq!((record.moves().len(), record.moves()[0].to_string()), (2, "e7-d6".into()));
}
