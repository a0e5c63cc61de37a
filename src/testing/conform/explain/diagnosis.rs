//! Everything that has been found out about one fault.

use crate::{
    GameName, Rule,
    dualhex::Size,
    testing::conform::run::{fault::Fault, guess::Guess},
};

pub struct Diagnosis {
    pub fault: Fault,
    pub rule: Option<Rule>,
    /// Whether the game and the last command have been seen to show the fault by themselves.
    pub game_is_enough: bool,
    /// The faults to skip from now on. This is empty if the engine cannot be tested any further.
    pub to_pass_over: Vec<Guess>,
    pub notes: Vec<String>,
    pub advice: Vec<Advice>,
    /// Annuvin's other reading, and whether the engine plays that instead.
    pub other_reading: Option<(GameName, bool)>,
}

/// A change of options under which a failing engine passed the first games of a run.
#[derive(Clone, Copy)]
pub enum Advice {
    NoRefusals,
    NoList,
    NoListOrRefusals,
    WholeTurns,
    SingleLegs,
    /// Test only the sizes that the engine has, such as this one.
    Size(Size),
}

impl Diagnosis {
    /// The fault as it stands, with nothing known of its cause. `note` may be empty.
    pub fn as_found(fault: Fault, note: &str) -> Self {
        Self {
            game_is_enough: false,
            fault,
            rule: None,
            to_pass_over: Vec::new(),
            notes: if note.is_empty() { Vec::new() } else { Vec::from([note.into()]) },
            advice: Vec::new(),
            other_reading: None,
        }
    }
}
