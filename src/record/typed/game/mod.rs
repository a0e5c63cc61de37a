//! Reads one game from its lines.

mod titles;

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use super::{
    play::{self, TurnNumbers, Words},
    split::Block,
    tokens::{Claim, Class, Line, Mark, MoveWord, TagDoubt, Token, Value},
};
use crate::{
    AnyPosition, Game, GameName, Rule,
    dualhex::Size,
    record::{Record, RecordError, Tag, error::Problem},
};

/// How far a game has got.
enum Reached {
    /// Above the line that names the game, where titles may stand.
    Above,
    Headers,
    Playing(Record),
    /// A result or an ending has followed the moves.
    Ended(Record),
}

/// A value, and the token that gave it.
#[derive(Clone, Copy)]
struct Given<'a, T> {
    value: T,
    token: &'a Token,
}

pub struct GameReader<'a> {
    text: &'a str,
    words: Words,
    warnings: &'a mut Vec<RecordError>,
    stage: Reached,
    /// The game to play if the lines name none.
    unnamed_game: Option<GameName>,
    /// Whether a line has tried to name the game.
    is_named: bool,
    /// The game, and whether its size was given.
    game: Option<(GameName, bool)>,
    position: Option<Given<'a, AnyPosition>>,
    size: Option<Given<'a, Size>>,
    tags: BTreeMap<Tag, String>,
    end: Option<Given<'a, Claim>>,
    numbers: TurnNumbers,
    has_warned_of_numbers: bool,
}

impl<'a> GameReader<'a> {
    pub fn new(
        text: &'a str,
        words: Words,
        unnamed_game: Option<GameName>,
        warnings: &'a mut Vec<RecordError>,
    ) -> Self {
        Self {
            text,
            words,
            warnings,
            stage: Reached::Above,
            unnamed_game,
            is_named: false,
            game: None,
            position: None,
            size: None,
            tags: BTreeMap::new(),
            end: None,
            numbers: TurnNumbers::default(),
            has_warned_of_numbers: false,
        }
    }

    /// If the lines name a game: that game, or `None` if the name cannot be read.
    pub fn named_game(&self) -> Option<Option<GameName>> {
        if self.is_named { Some(self.start().ok().map(|start| start.game())) } else { None }
    }

    pub fn read(&mut self, block: &'a Block, is_first: bool) -> Result<Record, RecordError> {
        let lines = &block.lines;
        let first_that = |is: fn(&Line) -> bool| lines.iter().position(is);
        let naming =
            first_that(|line| line.class == Class::Naming).or(first_that(Line::misnames_game));
        self.is_named = naming.is_some();
        let is_given = |key| {
            lines.iter().any(|line| {
                line.class != Class::Title && line.values().any(|value| value.key() == Some(key))
            })
        };
        let mut given = BTreeMap::new();
        for doubt in &block.doubts {
            if !doubt
                .unless_given
                .is_some_and(|key| *given.entry(key).or_insert_with(|| is_given(key)))
            {
                self.warnings.push(
                    Problem::unreadable(doubt.advice)
                        .at(doubt.line, &self.text[doubt.span.clone()]),
                );
            }
        }
        if naming.is_none() && self.unnamed_game.is_none() {
            return Err(Problem::NoGame.into());
        }
        // A later game that takes its name from the one before may have titles above its moves.
        let first_moves = first_that(|line| line.class == Class::Moves).unwrap_or(lines.len());
        let (above, below) =
            lines.split_at(naming.unwrap_or(if is_first { 0 } else { first_moves }));

        let mut titles = Vec::new();
        for line in above {
            match line.class {
                Class::Headers if naming.is_some() && line.is_bare_result() => titles.push(line),
                Class::Title | Class::Moves => titles.push(line),
                _ => self.read_line(line)?,
            }
        }
        self.stage = Reached::Headers;
        let played = below.iter().try_for_each(|line| self.read_line(line));
        // Moves above the game make those below it fail too, so that is the fault to name.
        if let Ok(start) = self.start() {
            for title in titles {
                self.check_title(title, &start)?;
            }
        }
        played?;
        self.finish()
    }

    fn finish(&mut self) -> Result<Record, RecordError> {
        let mut record = match core::mem::replace(&mut self.stage, Reached::Headers) {
            Reached::Playing(record) | Reached::Ended(record) => record,
            Reached::Above | Reached::Headers => Record::from_position(self.start()?),
        };
        for (&tag, text) in &self.tags {
            record.set_tag(tag, text);
        }
        if let Some(Given { value: claim, token }) = self.end
            && claim != Claim::default()
        {
            record
                .conclude(claim.ending, claim.result.flatten())
                .map_err(|problem| self.at(token, problem))?;
        }
        Ok(record)
    }

    fn at(&self, token: &Token, problem: Problem) -> RecordError {
        problem.at(token.line, &self.text[token.span.clone()])
    }

    fn refuse(&self, token: &Token, reason: &str) -> Result<(), RecordError> {
        Err(self.at(token, Problem::unreadable(reason)))
    }

    fn warn(&mut self, token: &Token, reason: &str) {
        self.warnings.push(self.at(token, Problem::unreadable(reason)));
    }

    fn read_line(&mut self, line: &'a Line) -> Result<(), RecordError> {
        for (index, token) in line.tokens.iter().enumerate() {
            match &token.value {
                Value::Moves(word) if !matches!(self.stage, Reached::Above) => {
                    self.play(token, word)?
                }
                Value::Number { number: 1, mark: Mark::Plain }
                    if self.numbers.last > 1 && self.has_moves() =>
                {
                    self.refuse(
                        token,
                        "the turn numbers start again; begin another game on a line of its own",
                    )?;
                }
                Value::Number { .. } if self.numbers.admit(line, index) => {}
                Value::Game { game, has_size } if self.game.is_none() && !self.has_moves() => {
                    self.game = Some((*game, *has_size));
                }
                Value::Position(position) if self.position.is_none() && !self.has_moves() => {
                    let value =
                        position.map_err(|error| self.at(token, Problem::Position(error)))?;
                    self.position = Some(Given { value, token });
                }
                Value::Game { .. } | Value::Position(_) => {
                    self.refuse(
                        token,
                        "this comes once in a game, at the start of a line above its moves",
                    )?;
                }
                Value::Size(Ok(size)) => self.take_size(token, *size)?,
                Value::End { claim, .. } => self.take_end(token, *claim)?,
                Value::Tag { tag, text, doubt } => self.take_tag(token, *tag, text, *doubt)?,
                Value::OtherTag => self.warn(
                    token,
                    "a record keeps no such tag, so it is passed over; put # before it",
                ),
                Value::Json => self.refuse(
                    token,
                    "a JSON record stands among text; keep each form in a file of its own",
                )?,
                Value::Comment { is_numbered_turn: true } if !self.has_warned_of_numbers => {
                    self.has_warned_of_numbers = true;
                    self.warn(
                        token,
                        "`#` starts a comment, so these moves are not played; number turns as `1.`",
                    );
                }
                Value::Comment { .. } => {}
                Value::Size(Err(expected)) | Value::Unfit { expected, is_meant: true, .. } => {
                    return Err(self.at(token, Problem::Syntax(*expected)));
                }
                _ if matches!(self.stage, Reached::Above) => {
                    self.warn(token, "the line is passed over from here on; put # before a remark");
                    break;
                }
                Value::Unfit { expected, .. } => {
                    return Err(self.at(token, Problem::Syntax(*expected)));
                }
                Value::Moves(_) | Value::Number { .. } | Value::Unknown(_) => {
                    let problem =
                        play::unknown_word(&self.start()?, &self.text[token.span.clone()]);
                    return Err(self.at(token, problem));
                }
            }
        }
        Ok(())
    }

    fn has_moves(&self) -> bool {
        matches!(self.stage, Reached::Playing(_) | Reached::Ended(_))
    }

    fn play(&mut self, token: &Token, word: &MoveWord) -> Result<(), RecordError> {
        if !self.has_moves() {
            self.stage = Reached::Playing(Record::from_position(self.start()?));
        }
        let played = match &mut self.stage {
            Reached::Playing(record) => {
                play::play_word(record, word, &self.text[token.span.clone()], self.words)
            }
            _ => Err(Problem::Breaks(
                Rule::GameOver,
                "the game goes on after it has ended; to begin another, write `game:` above this",
            )),
        };
        played.map_err(|problem| self.at(token, problem))
    }

    fn take_size(&mut self, token: &'a Token, size: Size) -> Result<(), RecordError> {
        let known = match &self.stage {
            Reached::Playing(record) | Reached::Ended(record) => Some(record.game()),
            _ => self.size.map(|earlier| GameName::DualHex(earlier.value)),
        };
        if known.is_some_and(|game| game != GameName::DualHex(size)) {
            return self.refuse(token, "this size contradicts what stands above it");
        }
        self.size = Some(Given { value: size, token });
        Ok(())
    }

    fn take_end(&mut self, token: &'a Token, claim: Claim) -> Result<(), RecordError> {
        let earlier = self.end.map_or(Claim::default(), |given| given.value);
        let Some(value) = earlier.and(claim) else {
            return self.refuse(token, "a second, different result or ending");
        };
        self.end = Some(Given { value, token });
        self.stage = match core::mem::replace(&mut self.stage, Reached::Headers) {
            Reached::Playing(record) => Reached::Ended(record),
            stage => stage,
        };
        Ok(())
    }

    fn take_tag(
        &mut self,
        token: &Token,
        tag: Tag,
        text: &str,
        doubt: Option<TagDoubt>,
    ) -> Result<(), RecordError> {
        const QUOTE_IT: &str =
            "all of this is taken as the tag's text; if that is meant, put it in double quotes";
        match doubt {
            None => {}
            Some(TagDoubt::KeptWhole) => self.warn(token, QUOTE_IT),
            Some(TagDoubt::HoldsMove) if matches!(self.stage, Reached::Above) => {
                self.warn(token, QUOTE_IT)
            }
            Some(TagDoubt::CutShort) => {
                self.warn(
                    token,
                    "the tag is taken to end where another header begins; give each its own line",
                );
            }
            Some(TagDoubt::HoldsMove | TagDoubt::BeginsWithMove) => {
                return self.refuse(token, "this tag holds a move; put moves on a line without it, or the tag's text in double quotes");
            }
        }
        let kept = self.tags.entry(tag).or_default();
        if kept.is_empty() {
            *kept = text.into();
        } else if kept != text && !text.is_empty() {
            // Format version 1 had no tags, so a title could hold the same key twice.
            kept.extend(["; ", text]);
            self.warn(token, "this tag comes twice, and both texts are kept; give each tag once");
        }
        Ok(())
    }

    /// The start on which `game:`, `position:` and a size agree.
    fn start(&self) -> Result<AnyPosition, RecordError> {
        let (mut game, mut has_size) = match (self.game, self.position, self.unnamed_game) {
            (Some(named), _, _) => named,
            (None, Some(position), _) => (position.value.game(), true),
            (None, None, Some(game)) if !self.is_named => (game, false),
            _ => return Err(Problem::NoGame.into()),
        };
        let mut claims = Vec::new();
        if let Some(Given { value, token }) = self.position {
            claims.push((value.game(), token));
        }
        // Annuvin's hexagon has four cells on a side.
        if let Some(Given { value, token }) = self.size
            && !(matches!(game, GameName::Annuvin(_)) && value.get() == 4)
        {
            claims.push((GameName::DualHex(value), token));
        }
        for (claimed, token) in claims {
            let settles_size = !has_size
                && matches!((game, claimed), (GameName::DualHex(_), GameName::DualHex(_)));
            if claimed != game && !settles_size {
                return Err(self.at(
                    token,
                    Problem::Unreadable(format!("this contradicts the game, which is {game}")),
                ));
            }
            game = claimed;
            has_size = true;
        }
        Ok(self.position.map_or_else(|| game.start(), |position| position.value))
    }
}
