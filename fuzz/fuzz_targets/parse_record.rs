#![no_main]

use hexrules::record::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for fallback in [None, "annuvin".parse().ok()] {
        match Record::read(bytes, fallback) {
            Ok(record) => assert_eq!(record.to_string().parse(), Ok(record)),
            Err(error) => assert!(error.line() != Some(0) && !error.to_string().is_empty()),
        }
    }
});
