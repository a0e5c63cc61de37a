//! Chooses the moves of a game, knowing nothing of its rules.
//!
//! Uniformly random games meet rare events late, so only a third of the games are uniform. Another third put off
//! their end. In the rest, each player may lean towards one end of the sorted list of moves. Moves of one kind,
//! such as captures, usually sort together, so such a player favours that kind or avoids it.

use super::{
    Trace,
    inputs::DEFAULT_MAX_MOVES,
    played::{Played, ask},
};
use crate::{Playable, player::PerPlayer, random::Dice, seeded, testing::random::seed_of};

/// How many other moves are tried in place of one that would end the game.
const REDRAWS: usize = 24;

#[derive(Clone, Copy)]
enum Lean {
    Nowhere,
    ToFirst,
    ToLast,
}

/// How both players choose their moves in one game.
#[derive(Clone, Copy)]
pub struct Style {
    puts_off_end: bool,
    leans: PerPlayer<Lean>,
}

impl Style {
    /// The styles, in rotation.
    pub fn nth(index: u64) -> Self {
        const LEANS: [Lean; 3] = [Lean::ToLast, Lean::ToFirst, Lean::Nowhere];
        let even = PerPlayer::new(Lean::Nowhere, Lean::Nowhere);
        let round = (index / 3 % 8) as usize;
        match index % 3 {
            0 => Self { puts_off_end: false, leans: even },
            1 => Self { puts_off_end: true, leans: even },
            _ => Self {
                puts_off_end: false,
                leans: PerPlayer::new(LEANS[round % 3], LEANS[round / 3]),
            },
        }
    }

    /// Adds moves until the game is over, has a problem, or is `max_moves` long.
    pub fn play_on<P: Playable>(self, game: &mut Played<P>, max_moves: usize, seed: u64) {
        let mut random = seeded(seed);
        // Some games could be put off for ever. So the end is put off only until the game has doubled in length.
        let mut patience_ends = if self.puts_off_end { usize::MAX } else { 0 };
        while let Some(mover) = game.mover()
            && game.len() < max_moves
        {
            let length = game.len();
            let count = game.choices().len();
            for redraw in 0..=REDRAWS.min(4 * (count - 1)) {
                if redraw > 0 {
                    patience_ends = patience_ends.min(2 * length + 16);
                    game.truncate(length);
                }
                game.push(game.choices()[self.leans[mover].pick(count, Dice(random()))]);
                if game.outcome().is_none() || length >= patience_ends {
                    break;
                }
            }
        }
    }
}

impl Lean {
    /// An index below `count`. A player who leans does so in half of their moves.
    fn pick(self, count: usize, mut dice: Dice) -> usize {
        let mut index = dice.below(count);
        if matches!(self, Self::Nowhere) || dice.below(2) == 0 {
            return index;
        }
        for _ in 0..3 {
            index = dice.below(index + 1);
        }
        if matches!(self, Self::ToLast) { count - 1 - index } else { index }
    }
}

/// Plays the game that a fuzzer's bytes choose. The first byte picks a style. The others pick one move each from
/// the sorted list, or two bytes do if it is long. When they run out, the game goes on in that style.
pub fn play_bytes<P: Playable>(game: &mut Played<P>, bytes: &[u8], max_moves: usize) {
    let style = Style::nth(bytes.first().map_or(0, |&byte| byte.into()));
    let mut unread = bytes.iter().skip(1).map(|&byte| usize::from(byte));
    while game.len() < max_moves
        && game.mover().is_some()
        && let Some(mut index) = unread.next()
    {
        let count = game.choices().len();
        let mut reach = 256;
        while reach < count {
            index += reach * unread.next().unwrap_or(0);
            reach *= 256;
        }
        game.push(game.choices()[index % count]);
    }
    style.play_on(game, max_moves, seed_of(bytes));
}

impl<P: Playable> Trace<P> {
    /// The game that a fuzzer's bytes choose, played on to its end or to 1,000 moves. Any bytes will do, so a
    /// `Vec<u8>` from quickcheck or arbitrary serves too.
    ///
    /// This only makes a game. [`check`](super::check) with [`Inputs::bytes`](super::Inputs::bytes) plays the same
    /// game, and also shrinks a failure.
    ///
    /// ```
    /// use hexrules::{Game, dualhex::Position, testing::trace::Trace};
    ///
    /// fn somebody_wins(bytes: Vec<u8>) -> bool {
    ///     Trace::from_bytes(&Position::default(), &bytes).end().outcome().is_some()
    /// }
    /// quickcheck::quickcheck(somebody_wins as fn(_) -> _);
    /// ```
    ///
    /// # Panics
    ///
    /// If the rules panic, or fail to do [what every game must](super::check#what-every-game-must-do). The message
    /// gives the cause and the game.
    pub fn from_bytes(start: &P, bytes: &[u8]) -> Self {
        let mut game = Played::new(start.clone(), ask);
        play_bytes(&mut game, bytes, DEFAULT_MAX_MOVES as usize);
        if let Some(problem) = game.problem() {
            panic!("{}, after this game:\n{}", problem.message, game.trace);
        }
        game.trace
    }
}
