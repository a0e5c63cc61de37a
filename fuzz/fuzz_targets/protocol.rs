#![no_main]

use hexrules::testing::conform::Referee;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for mut referee in [Referee::new(), Referee::with_whole_turns()] {
        let mut output = Vec::new();
        referee.serve(input, &mut output).unwrap();
        let replies = String::from_utf8(output).unwrap();
        assert!(replies.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])));
        assert!(!replies.contains(|letter: char| letter.is_control() && letter != '\n'));
    }
});
