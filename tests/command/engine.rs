use crate::run_with;

#[test]
fn framing_follows_gtp() {
    let input = b"7 new_game dualhex 1\r\n\n# a comment\n\tPLAY  wx@a1 # wins\n8 play WX@a1\n\xFF\n9\nquit\noutcome\n";
    let expected = "=7 \n\n= \n\n?8 WX@a1 breaks the rule `game-over`: the game is over\n\n\
                    ? unknown command\n\n?9 unknown command\n\n= \n\n";
    assert_eq!(run_with(&["engine"], input).out, expected);
}

#[test]
fn a_refused_command_changes_nothing() {
    let endless = "x".repeat(200_000);
    let input = format!(
        "new_game dualhex 2\nplay WX@a1\nnew_game chess\nplay\nplay WX@a1\n{endless}\nto_move"
    );
    let replies = run_with(&["engine"], input).out;
    let signs: String = replies.split_terminator("\n\n").map(|reply| &reply[..1]).collect();
    assert!(signs == "==????=" && replies.ends_with("= black\n\n"), "{replies}");
}

#[test]
fn every_listed_command_is_known() {
    let listed = run_with(&["engine"], "list_commands").out;
    for name in listed[2..].split_whitespace() {
        let replies = run_with(&["engine"], format!("known_command {name}\n{name}")).out;
        assert!(replies.starts_with("= true") && !replies.contains("unknown command"), "{replies}");
        assert_eq!(replies.matches("\n\n").count(), 2, "{replies}");
    }
}
