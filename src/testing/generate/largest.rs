//! DualHex games that take a search for connections as far as it can go. An engine's stack, queue or count
//! of groups may be too small only for these.

use super::{
    Plan,
    designs::{Builder, Design, Site, kinds_for},
    winding::facing,
};
use crate::{
    Cell, Player,
    dualhex::{Axis, Size, Stone, rules},
    record::Record,
    reference::square,
};

/// For each size, a chain from the first column to the last. spec/vectors/README.md describes them.
const CHAINS: &str = include_str!("../../../spec/vectors/designed/chains.txt");

/// Who connects, how, and from which side.
#[derive(Clone, Copy)]
struct Way {
    size: Size,
    player: Player,
    axis: Axis,
    is_turned: bool,
}

/// The largest group and the longest chain, in all eight ways or else in two that share nothing. Then a game
/// with the most groups.
pub(in crate::testing) fn largest_games(size: Size, in_every_way: bool, seed: u64) -> Vec<Record> {
    let chosen = seed as usize % 8;
    let ways = if in_every_way { Vec::from_iter(0..8) } else { vec![chosen, 7 - chosen] };
    let mut builder = Builder::new(size, seed);
    for index in ways {
        builder.build(&Way::nth(size, index).largest_group());
        builder.build(&Way::nth(size, index).longest_chain());
    }
    builder.build(&Way::nth(size, chosen).most_groups());
    for game in &mut builder.games {
        Plan::Hunt.play_on(game, seed);
    }
    builder.games
}

impl Way {
    fn nth(size: Size, index: usize) -> Self {
        let player = Player::ALL[index % 2];
        let axis = Axis::ALL[index / 2 % 2];
        Self { size, player, axis, is_turned: index >= 4 }
    }

    /// Every column but the last, laid in order, and then one stone to win. Nothing larger is legal, and a
    /// depth-first fill goes deepest in it.
    fn largest_group(self) -> Design {
        let last = self.size.get() - 1;
        let both = kinds_for(self.player, self.axis);
        let is_pure = |kind: &Stone| !rules::opening(*kind);
        let (pure, mixed): (Vec<Stone>, Vec<Stone>) = both.iter().copied().partition(is_pure);
        let mut places = Vec::new();
        for x in 0..last {
            // The first row keeps the other player from connecting on the other axis.
            places.push(self.site(Cell { x, y: 0 }, &pure));
            places.extend((1..=last).map(|y| self.site(Cell { x, y }, &both)));
        }
        // A pure stone could win on the other axis too, by a smaller group.
        Design::of(places, Some(self.site(Cell { x: last, y: last }, &mixed)))
    }

    /// No stone of it can be spared, so every kind of fill needs a round for each.
    fn longest_chain(self) -> Design {
        let line = CHAINS.lines().nth(usize::from(self.size.get()) - 1).expect("each size has one");
        let kinds = kinds_for(self.player, self.axis);
        let mut places = Vec::new();
        for name in line.split(' ') {
            places.push(self.site(name.parse().expect("it is a cell"), &kinds));
        }
        let last = places.pop();
        Design::of(places, last)
    }

    /// A third of the cells for each player, and no two stones of one player's side by side.
    fn most_groups(self) -> Design {
        let mut places = Vec::new();
        for cell in square(self.size.get()) {
            if let Some(&owner) = Player::ALL.get(usize::from((cell.x + cell.y) % 3)) {
                places.push(self.site(cell, &kinds_for(owner, self.axis)));
            }
        }
        Design::of(places, None)
    }

    /// `cell` is drawn for White, and for a chain that begins in the first column.
    fn site(self, cell: Cell, kinds: &[Stone]) -> Site {
        let last = self.size.get() - 1;
        let turned = Cell { x: last - cell.x, y: last - cell.y };
        (facing(self.player, if self.is_turned { turned } else { cell }), kinds.into())
    }
}
