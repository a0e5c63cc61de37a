#![no_main]

#[path = "../../src/bin/hexrules/protocol.rs"]
mod protocol;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for whole_turns in [false, true] {
        let mut output = Vec::new();
        protocol::serve(whole_turns, input, &mut output).unwrap();
        let replies = String::from_utf8(output).unwrap();
        assert!(replies.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])));
    }
});
