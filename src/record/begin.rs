//! The methods that make a record, from nothing or from a file.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};

use super::{Games, Problem, Record, RecordError};
use crate::{AnyPosition, Game, GameName};

/// # Beginning or reading a record
impl Record {
    /// A game with no moves yet.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let mut game = Record::new("annuvin".parse()?);
    /// game.push_text("g5-f4")?;
    /// assert_eq!(game.to_string(), "game: annuvin\n1. g5-f4\nresult: none\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(game: GameName) -> Self {
        Self::from_position(game.start())
    }

    /// A game that starts from a [set-up position](crate#glossary), with no moves yet.
    ///
    /// ```
    /// use hexrules::{Outcome, Player, record::Record};
    ///
    /// // A puzzle: White to play and win.
    /// let mut puzzle = Record::from_position("annuvin white=c3 black=a1,d4 mover=white".parse()?);
    /// puzzle.push_turn("c3xd4xa1")?;
    /// assert_eq!(puzzle.result(), Some(Outcome::Win(Player::White)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_position(position: AnyPosition) -> Self {
        let set_up =
            if position == position.game().start() { None } else { Some(Box::new(position)) };
        Self { set_up, moves: Vec::new(), position, tags: BTreeMap::new(), stopped: None }
    }

    /// Reads a file of one game, and checks its moves and its result. The file may be text, Ludii's form or, with the
    /// feature `json`, JSON. It must be UTF-8. `fallback` is the game to play if the file names none, or leaves out
    /// its size.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// // This file does not name its game, so the fallback does.
    /// let record = Record::read(b"1. WX@d4\r\n2. BX@c3 BD@e4\r\n", Some("dualhex 7".parse()?))?;
    /// assert_eq!(record.moves().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if the file cannot be understood, holds several games, or holds an illegal move or a wrong result.
    /// [`RecordError::breaks_rules`] tells the last two from the others.
    pub fn read(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        let mut games = Self::read_all(bytes, fallback)?;
        let first = games.next().expect("every file has a game, or a fault")?;
        match games.next().transpose()? {
            Some(_) => {
                Err(Problem::from("it holds several games; `Record::read_all` reads them").into())
            }
            None => Ok(first),
        }
    }

    /// Reads a file of any number of games, and checks each game as the iterator reaches it. A fault in one game does
    /// not stop the rest.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let file = b"game: dualhex 3\nWD@a1\n\ngame: annuvin\ng5-f4";
    /// let games: Vec<_> = Record::read_all(file, None)?.collect();
    /// assert!(games[0].as_ref().unwrap_err().to_string().starts_with("game 1, line 2"));
    /// assert_eq!(games[1].as_ref().unwrap().moves().len(), 1);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if the file is larger than [`SIZE_LIMIT`](super::SIZE_LIMIT), or is not UTF-8.
    pub fn read_all(bytes: &[u8], fallback: Option<GameName>) -> Result<Games, RecordError> {
        Games::new(bytes, fallback)
    }

    /// Plays a list of moves from the standard start. The moves may be written in any way that a text record allows.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let record = Record::from_moves("annuvin".parse()?, "1. G5-F4, c1-d2 2. f4e3 d2-e3")?;
    /// assert_eq!(record.moves_text(), "g5-f4 c1-d2 f4-e3 d2xe3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails at the first text that is not a legal move.
    pub fn from_moves(game: GameName, moves: &str) -> Result<Self, RecordError> {
        let mut record = Self::new(game);
        record.push_text(moves)?;
        Ok(record)
    }
}
