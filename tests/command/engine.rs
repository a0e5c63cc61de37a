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

#[test]
fn any_position_can_be_set_read_and_gone_back_to() {
    let line = "annuvin white=c3 black=a1,d4 mover=white budgets=6,5";
    for (flags, word) in [(&["engine"][..], "c3xa1"), (&["engine", "--turns"], "c3xa1xd4")] {
        let input = format!(
            "play WX@a1\nset_position {line}\nundo\nset_position annuvin white=a1 black=a1 mover=white\n\
             pl\0ay {word}\x1b\nplay z1-z2\nundo\nposition"
        );
        let expected = "= \n\n= \n\n? cannot undo\n\n? two stones stand on a1\n\n= \n\n";
        let replies = run_with(flags, input).out;
        assert!(
            replies.starts_with(expected) && replies.ends_with(&format!("= \n\n= {line}\n\n")),
            "{replies}"
        );
    }
}
