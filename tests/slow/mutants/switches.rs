//! Faults made by machine. Each comparison, number and condition of an engine goes through one of
//! these methods, and each wrong value that it could take is a fault that can be switched on.

use std::{
    cell::{Cell, RefCell},
    panic::Location,
};

/// A line, a column and a wrong value.
pub type Fault = (u32, u32, usize);

pub struct Switches {
    pub on: Cell<Option<Fault>>,
    /// With every switch off: the faults that would have changed a value. Only they can matter.
    touched: RefCell<(Vec<Fault>, Vec<u8>)>,
}

fn slot((line, column, _): Fault) -> usize {
    (line * 128 + column) as usize
}

impl Switches {
    pub fn new() -> Self {
        Self { on: Cell::new(None), touched: RefCell::new((Vec::new(), vec![0; 1 << 16])) }
    }

    pub fn take_touched(&self) -> Vec<Fault> {
        let (list, marks) = &mut *self.touched.borrow_mut();
        list.iter().for_each(|&fault| marks[slot(fault)] = 0);
        std::mem::take(list)
    }

    /// The first value is the right one.
    #[track_caller]
    pub fn vary<T: Copy + PartialEq, const N: usize>(&self, values: [T; N]) -> T {
        let here = (Location::caller().line(), Location::caller().column());
        if let Some((line, column, wrong)) = self.on.get() {
            return values[if (line, column) == here { wrong } else { 0 }];
        }
        let (list, marks) = &mut *self.touched.borrow_mut();
        let mark = &mut marks[slot((here.0, here.1, 0))];
        for wrong in (1..N).filter(|&wrong| values[wrong] != values[0]) {
            if *mark & 1 << wrong == 0 {
                *mark |= 1 << wrong;
                list.push((here.0, here.1, wrong));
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
