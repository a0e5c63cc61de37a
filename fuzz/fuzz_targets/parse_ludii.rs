//! The same checks as `parse_record`, from Ludii's files as seeds.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hexrules_fuzz::read_and_check(bytes));
