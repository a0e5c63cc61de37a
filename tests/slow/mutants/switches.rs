//! Faults made by machine. Each comparison, number and condition of an engine goes through one of
//! these methods, and each wrong value that it could take is a fault that can be switched on.

use std::{cell::RefCell, panic::Location};

/// A place in an engine's source, and which wrong value it takes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fault {
    pub place: Place,
    pub wrong: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The last letter of the file's stem, which tells the engines' files apart cheaply.
    file: char,
    line: u32,
    column: u32,
}

impl Place {
    fn of(location: &Location<'_>) -> Self {
        let file = location.file().as_bytes();
        Self {
            file: file[file.len() - "x.rs".len()].into(),
            line: location.line(),
            column: location.column(),
        }
    }

    pub fn is_in_server(self) -> bool {
        self.file == 'r'
    }
}

pub enum Switches {
    Off,
    On(Fault),
    /// Every switch is off, and notes the faults that would have changed a value. Only they can matter.
    Recording(RefCell<Touched>),
}

#[derive(Default)]
pub struct Touched {
    faults: Vec<Fault>,
    /// For each place, a bit for each of its faults that is in the list.
    marks: rustc_hash::FxHashMap<Place, u8>,
}

impl Switches {
    pub fn take_touched(&self) -> Vec<Fault> {
        let Self::Recording(touched) = self else { return Vec::new() };
        let touched = &mut *touched.borrow_mut();
        touched.marks.clear();
        std::mem::take(&mut touched.faults)
    }

    /// The first value is the right one.
    #[track_caller]
    pub fn vary<T: Copy + PartialEq, const N: usize>(&self, values: [T; N]) -> T {
        let place = Place::of(Location::caller());
        match self {
            Self::On(fault) if fault.place == place => return values[fault.wrong],
            Self::On(_) | Self::Off => {}
            Self::Recording(touched) => {
                let Touched { faults, marks } = &mut *touched.borrow_mut();
                let marks = marks.entry(place).or_default();
                for wrong in 1..N {
                    if values[wrong] != values[0] && *marks & (1 << wrong) == 0 {
                        *marks |= 1 << wrong;
                        faults.push(Fault { place, wrong });
                    }
                }
            }
        }
        values[0]
    }

    #[track_caller]
    pub fn is(&self, holds: bool) -> bool {
        self.vary([holds, true, false, !holds])
    }

    #[track_caller]
    pub fn le(&self, a: i32, b: i32) -> bool {
        self.vary([a <= b, a < b, a <= b + 1, a == b, true, false])
    }

    #[track_caller]
    pub fn eq(&self, a: i32, b: i32) -> bool {
        self.vary([a == b, a <= b, a >= b, a == b + 1, a == b - 1, true, false])
    }

    #[track_caller]
    pub fn int(&self, value: i32) -> i32 {
        self.vary([value, value + 1, value - 1, 0])
    }

    #[track_caller]
    pub fn player(&self, player: usize) -> usize {
        self.vary([player, 1 - player, 0, 1])
    }
}
