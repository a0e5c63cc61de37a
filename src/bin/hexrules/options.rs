//! Options that several commands share.

use std::{fmt, str::FromStr};

use hexrules::{AnyPosition, Game, GameName, ParseError, dualhex::Size};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::output::Stop;

/// A game as the command line names it. Plain `dualhex` leaves the size open.
#[derive(Clone, Copy)]
pub struct Choice {
    pub game: GameName,
    pub size_is_open: bool,
}

impl FromStr for Choice {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let game = name.parse()?;
        let size_is_open = matches!(game, GameName::DualHex(_)) && !name.contains(char::is_numeric);
        Ok(Self { game, size_is_open })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size_is_open { out.write_str("dualhex") } else { self.game.fmt(out) }
    }
}

impl Choice {
    /// Applies `--size`.
    pub fn sized(self, size: Option<Size>) -> Result<Self, Stop> {
        match size.map(GameName::DualHex) {
            None => Ok(self),
            Some(game) if self.games().contains(&game) => Ok(Self { game, size_is_open: false }),
            Some(_) => Err(Stop::Unable(format!("that --size does not fit {}", self.game))),
        }
    }

    /// The games that it may mean.
    pub fn games(self) -> Vec<GameName> {
        if self.size_is_open {
            Size::all().map(GameName::DualHex).collect()
        } else {
            vec![self.game]
        }
    }
}

/// A game's start, or any position.
#[derive(clap::Args)]
pub struct StartArgs {
    /// dualhex, annuvin or annuvin-ludii
    #[arg(required_unless_present = "position")]
    game: Option<Choice>,
    /// The side of the DualHex board, from 1 to 26
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Start here, in place of a game: "annuvin white=c3 black=a1,d4 mover=white"
    #[arg(long, value_name = "TEXT")]
    position: Option<AnyPosition>,
}

impl StartArgs {
    pub fn start(&self) -> Result<AnyPosition, Stop> {
        let implied = self.position.map(|at| Choice { game: at.game(), size_is_open: false });
        let choice =
            self.game.or(implied).ok_or(Stop::Unable("name a game, or give --position".into()))?;
        match (choice.sized(self.size)?, self.position) {
            (choice, None) => Ok(choice.game.start()),
            (choice, Some(position)) if choice.games().contains(&position.game()) => Ok(position),
            (choice, Some(_)) => {
                Err(Stop::Unable(format!("that --position is not one of {}", choice.game)))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use; the results are the same for any number
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool, Stop> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.into()).build();
        pool.map_err(|error| {
            Stop::Unable(format!("cannot start {} threads: {error}", self.threads))
        })
    }
}
