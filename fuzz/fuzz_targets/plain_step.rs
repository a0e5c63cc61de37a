//! A position and the plain step must play the same game. docs/variants.md shows how to put rules of your own in
//! the plain step's place.
#![no_main]

use hexrules::{
    annuvin::{self, Reading},
    dualhex::{self, Size},
    testing::trace::{self, Inputs},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let inputs = Inputs::bytes(bytes);
    if let Some(size) = Size::new(choice % 10).filter(|size| size.get() <= 7) {
        let position = dualhex::Position::new(size);
        trace::agree(&position, &dualhex::step::State::from(position), inputs).unwrap();
    } else {
        let position = annuvin::Position::new(Reading::ALL[usize::from(choice % 2)]);
        trace::agree(&position, &annuvin::step::State::from(position), inputs).unwrap();
    }
});
