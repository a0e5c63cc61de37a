//! The same checks as `parse_record`, on Ludii's files.
//!
//! Left to itself the fuzzer breaks a file's long lines, and then explores the reader of typed text. So
//! other files stay out of its corpus, and half of its mutations change only a number.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    hexrules_fuzz::read_and_check(bytes);
    let has_move = String::from_utf8_lossy(bytes).contains("\nMove=[");
    if has_move { Corpus::Keep } else { Corpus::Reject }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = hexrules::seeded(u64::from(seed));
    let digits = Vec::from_iter((0..size).filter(|&at| data[at].is_ascii_digit()));
    if digits.is_empty() || random().is_multiple_of(2) {
        return fuzzer_mutate(data, size, max_size);
    }
    let at = digits[random() as usize % digits.len()];
    data[at] = b'0' + (random() % 10) as u8;
    size.min(max_size)
});
