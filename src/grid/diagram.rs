//! Boards as text.

use core::fmt::{self, Formatter};

use crate::Cell;

/// Draws the cells for which `mark` has two characters, with row 1 at the bottom.
///
/// Each row starts half a cell to the left of the one below, so cells that look adjacent are.
/// A column's letter stands where one more cell would be at its lower end.
pub(crate) fn draw(
    out: &mut Formatter<'_>,
    size: u8,
    mark: impl Fn(Cell) -> Option<&'static str>,
) -> fmt::Result {
    let mark = |x: i32, y: i32| mark(Cell::new(x.try_into().ok()?, y.try_into().ok()?)?);
    let size = i32::from(size);
    let place = |x: i32, y: i32| 4 * x - 2 * y;
    let first_column = |y: i32| (0..size).find(|&x| mark(x, y).is_some());
    let margin = (0..size).filter_map(|y| Some(place(first_column(y)? - 1, y))).min().unwrap_or(0);
    for y in (-1..size).rev() {
        let mut written = margin;
        let mut put = |x: i32, label: &dyn fmt::Display| {
            let width = (place(x, y) + 2 - written) as usize;
            written = place(x, y) + 2;
            write!(out, "{label:>width$}")
        };
        if let Some(x) = first_column(y) {
            put(x - 1, &(y + 1))?;
        }
        for x in 0..size {
            match (mark(x, y), mark(x, y + 1)) {
                (Some(stone), _) => put(x, &stone)?,
                (None, Some(_)) => put(x, &char::from(b'a' + x as u8))?,
                (None, None) => {}
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
