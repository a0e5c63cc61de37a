#![no_main]

#[path = "../../src/bin/hexrules/ludii.rs"]
mod ludii;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match ludii::read(text) {
        Ok(record) => {
            assert!(ludii::is_trial(text));
            assert_eq!(record.to_string().parse(), Ok(record));
        }
        Err(fault) if fault.breaks_rules => {
            assert!(
                ["the rule `", "wrong result"].iter().any(|cause| fault.message.contains(cause))
            );
        }
        Err(fault) => assert!(fault.message.starts_with("line ")),
    }
});
