//! The methods that change a record. Each leaves it a legal sequence of moves.

use super::{Ending, Problem, Record, RecordError, Stated, Tag, naming::Words, text};
#[cfg(feature = "testing")]
use crate::AnyPosition;
use crate::{AnyMove, Game, GameName, IllegalMove, Outcome, Rule, annuvin, error::Objection};

/// # Changing a record
impl Record {
    /// Sets a tag to any text, which every form of the record keeps exactly. Empty text removes it.
    ///
    /// ```
    /// use hexrules::record::{Record, Tag};
    ///
    /// // A player's name cannot forge a result.
    /// let name = "Ann\nresult: white";
    /// let mut record: Record = "game: annuvin".parse()?;
    /// record.set_tag(Tag::White, name);
    /// let stored: Record = record.to_string().parse()?;
    /// assert_eq!(stored.tag(Tag::White), Some(name));
    /// assert_eq!(stored.result(), None);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn set_tag(&mut self, tag: Tag, text: &str) {
        match text {
            "" => self.tags.remove(&tag),
            _ => self.tags.insert(tag, text.into()),
        };
    }

    /// Adds a move.
    ///
    /// ```
    /// use hexrules::{Game, record::Record};
    ///
    /// // Record a game that a program plays.
    /// let mut record = Record::new("dualhex 3".parse()?);
    /// while let Some(mv) = record.position().legal_moves().next() {
    ///     record.push(mv)?;
    /// }
    /// assert!(record.result().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if the move is illegal, or if the game has an [`ending`](Self::ending). The record is then unchanged.
    pub fn push(&mut self, mv: AnyMove) -> Result<(), IllegalMove<AnyMove>> {
        if self.stopped.is_some() {
            return Err(Objection::new(Rule::GameOver, "play was stopped").to(mv));
        }
        self.position.play_in_place(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Adds a list of moves, which may be written in any way that a text record allows.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let mut record: Record = "game: annuvin".parse()?;
    /// let error = record.push_text("g5-f4 c1-d2 f4-a1").unwrap_err();
    /// assert!(error.breaks_rules());
    /// assert_eq!(record.moves_text(), "g5-f4 c1-d2");
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails at the first text that is not a legal move. The moves before that stay in the record.
    pub fn push_text(&mut self, moves: &str) -> Result<(), RecordError> {
        text::play_text(self, moves, Words::Moves)
    }

    /// Like [`push_text`](Self::push_text), but in Annuvin each item of the list is a
    /// [`WholeTurn`](annuvin::WholeTurn).
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// // The word names only where the turn ends, and the record gets the legs that lead there.
    /// let mut record: Record = "position: annuvin-ludii white=a1,b1,c1,a2,b2 black=g7,g6 mover=white".parse()?;
    /// record.push_whole_turns("b2-d3")?;
    /// assert_eq!(record.moves().len(), 2);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails at the first text that is not a legal turn. The turns before that stay in the record.
    pub fn push_whole_turns(&mut self, turns: &str) -> Result<(), RecordError> {
        text::play_text(self, turns, Words::WholeTurns)
    }

    /// Adds exactly one whole turn of the mover's, or what is left of it. The text is moves alone, such as
    /// `BX@c3 BD@e4` or `a1xc3xe5`, with no turn number or comment. A last `stop` or `pass` may be left out.
    ///
    /// ```
    /// use hexrules::{Rule, record::Record};
    ///
    /// let mut record: Record = "game: dualhex 7 WX@d4".parse()?;
    /// assert_eq!(record.push_turn("BX@c3 BX@e4").unwrap_err().rule(), Some(Rule::Turn));
    /// assert_eq!(record.moves().len(), 1); // Not even the first stone was placed.
    /// record.push_turn("BX@c3 BD@e4")?;
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if a move is not legal, or if the moves are more or less than the turn. The record is then unchanged.
    pub fn push_turn(&mut self, moves: &str) -> Result<(), RecordError> {
        let mut turn = Self { stopped: self.stopped, ..Self::from_position(self.position) };
        if let Err(mut error) = text::play_turn(&mut turn, moves) {
            error.line = None;
            return Err(error);
        } else if turn.moves.is_empty() {
            return Err(Problem::from("a turn has at least one move").into());
        }
        if turn.position.mover() == self.position.mover() {
            let left_out =
                turn.position.annuvin().and_then(|at| annuvin::notation::legal_stop_or_pass(&at));
            if left_out.is_none_or(|mv| turn.push(mv.into()).is_err()) {
                let objection =
                    Objection::new(self.rule_of_turns(), "the turn is not over after these moves");
                return Err(Problem::Breaks(objection).into());
            }
        }
        self.moves.append(&mut turn.moves);
        self.position = turn.position;
        Ok(())
    }

    /// Takes back any [ending](Self::ending), and the last move if there is one.
    ///
    /// It replays the game. A search should keep its positions, which are cheap to copy.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// let mut record: Record = "game: annuvin g5-f4 c1-d2 White resigns".parse()?;
    /// assert_eq!(record.pop().unwrap().to_string(), "c1-d2");
    /// assert_eq!(record, "game: annuvin g5-f4".parse()?);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn pop(&mut self) -> Option<AnyMove> {
        self.stopped = None;
        let last = *self.moves.last()?;
        *self = self.prefix(self.moves.len() - 1);
        Some(last)
    }

    /// Takes back the [ending](Self::ending), such as a resignation, and keeps every move. The game can then go on.
    ///
    /// It gives the ending that it took back. If there is none, the record is unchanged.
    ///
    /// ```
    /// use hexrules::{Player, record::{Ending, Record}};
    ///
    /// let mut record: Record = "game: annuvin g5-f4 Black resigns".parse()?;
    /// assert_eq!(record.clear_ending(), Some(Ending::Resignation));
    /// assert_eq!(record, "game: annuvin g5-f4".parse()?);
    /// assert_eq!(record.mover(), Some(Player::Black));
    /// assert_eq!(record.clear_ending(), None);
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    pub fn clear_ending(&mut self) -> Option<Ending> {
        self.stopped.take().map(|(ending, _)| ending)
    }

    /// Stops a game that the rules would let go on.
    ///
    /// ```
    /// use hexrules::{Outcome, record::{Ending, Record}};
    ///
    /// let mut record: Record = "game: annuvin g5-f4".parse()?;
    /// record.end(Ending::Agreement, Outcome::Draw)?;
    /// assert!(record.to_string().ends_with("ending: agreement\nresult: draw\n"));
    /// assert!(record.push_text("c1-d2").is_err());
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if the game has a result already, or if a resignation is given as a draw. The record is then
    /// unchanged.
    pub fn end(&mut self, ending: Ending, result: Outcome) -> Result<(), RecordError> {
        Ok(self.conclude(Some(ending), Stated::Given(result))?)
    }

    /// Goes back to the first `length` moves, given the position after them.
    #[cfg(feature = "testing")]
    pub(crate) fn rewind(&mut self, length: usize, position: AnyPosition) {
        self.moves.truncate(length);
        self.position = position;
        self.stopped = None;
    }

    /// The rule that says when a turn ends.
    pub(super) fn rule_of_turns(&self) -> Rule {
        if let GameName::DualHex(_) = self.game() { Rule::Turn } else { Rule::Budget }
    }
}
