//! A set of cells under the symmetries, from a table. The law `twelve-symmetries` holds it to
//! [`Symmetry::map_cell`].

use crate::{
    annuvin::{Cells, Symmetry, step::State},
    grid::hexagon::{cell_of, place_of},
};

const COUNT: usize = Symmetry::ALL.len();

/// For each cell, the bit of its image under each symmetry.
static IMAGES: [[u64; COUNT]; 64] = {
    let mut images = [[0; COUNT]; 64];
    let mut index = 0;
    while index < 64 * COUNT {
        let place = index / COUNT;
        let symmetry = index % COUNT;
        if Cells::BOARD.has(place) {
            images[place][symmetry] = 1 << place_of(Symmetry::ALL[symmetry].moved(cell_of(place)));
        }
        index += 1;
    }
    images
};

#[inline]
pub fn of(cells: Cells, symmetry: Symmetry) -> Cells {
    let mut image = 0;
    for cell in cells {
        image |= IMAGES[place_of(cell)][symmetry.index()];
    }
    Cells::from_bits(image)
}

#[inline(always)]
fn all(cells: Cells) -> [u64; COUNT] {
    let mut sets = [0; COUNT];
    for cell in cells {
        for (set, image) in sets.iter_mut().zip(&IMAGES[place_of(cell)]) {
            *set |= image;
        }
    }
    sets
}

/// The image of `state` that comes first in one fixed order, whichever image it starts from.
#[inline]
pub fn least(state: &State) -> State {
    let own = all(state.own);
    let enemy = all(state.enemy);
    let moving = all(state.moving.map_or(Cells::EMPTY, Cells::only));
    // One number holds an image: `own` in the high word, and `enemy` above the moving stone's place in
    // the low. A set leaves its top byte free, so they fit.
    let packed = |index: usize| {
        let enemy = (enemy[index] << 8) | u64::from(moving[index].trailing_zeros());
        (u128::from(own[index]) << 64) | u128::from(enemy)
    };
    let least = (0..COUNT).map(packed).fold(u128::MAX, u128::min);
    State {
        own: Cells::from_bits((least >> 64) as u64),
        enemy: Cells::from_bits(least as u64 >> 8),
        moving: state.moving.map(|_| cell_of(usize::from(least as u8))),
        ..*state
    }
}
