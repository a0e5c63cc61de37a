//! Reads one game from its lines, and warns of whatever in them is not plain.

use alloc::{collections::BTreeMap, format, string::String};

use super::{
    lexer::Tokens,
    lines::{Class, Line, lines},
    play::{self, Words, is_turn_number},
    results,
    split::Block,
    tokens::{Claim, Mark, MoveWord, TagText, Token, Value},
};
use crate::{
    AnyPosition, Game, GameName, Rule, annuvin,
    dualhex::Size,
    record::{
        Record, RecordError, Tag,
        error::{Problem, Span},
        warnings::Warnings,
    },
};

const TITLE: &str = "this is taken as a title, so nothing in it counts; write a game's headers, moves \
    and result below its `game:`, and begin a mere title with #";
const UNSIZED: &str =
    "no size is given, so size 9 is assumed; name the game as in `game: dualhex 9`";
const UNNAMED: &str = "no game is named, so this is taken as the same game as the one before it, at any \
    size given here; put `game:` above it";
const SIZE_APART: &str =
    "this is taken as the board's size; give that in the name, as in `game: dualhex 7`";
const TAG_TEXT: &str =
    "all of this is taken as the tag's text; if that is meant, put it in double quotes";
const TAG_NOT_ALONE: &str =
    "this tag is taken to end where another header begins; give each tag a line of its own";
const TAG_BELOW: &str =
    "this is taken as a tag of the game above it; write a game's tags above its moves";
const TAG_TWICE: &str = "this tag comes twice, and both texts are kept; give each tag once";
const OTHER_TAG: &str = "a record keeps no such tag, so it is passed over; put # before it";
const NUMBER: &str = "this turn number is out of order, and the moves are played as they are written; \
    count turns up by one";
const HASH_NUMBER: &str =
    "`#` starts a comment, so these moves are not played; number turns as `1.`";
const RULE: &str =
    "this line is passed over, and ends no game; leave it out, and begin each game with `game:`";
const RESULT: &str = "this is taken as the result, and any remark in it is passed over; write one \
    phrase, such as `1-0`, `White resigns` or `Black won on time`";
const REST_OF_LINE: &str = "the line is passed over from here on; give a header a line of its own";

/// The game to play if the lines name none.
#[derive(Clone, Copy)]
pub struct Unnamed {
    pub game: GameName,
    /// Whether the caller gave this very game, size and all.
    pub is_given: bool,
}

/// A value, and where it was given.
#[derive(Clone, Copy)]
struct Given<'a, T> {
    value: T,
    at: Span<'a>,
}

pub struct GameReader<'a> {
    text: &'a str,
    words: Words,
    unnamed: Option<Unnamed>,
    warnings: &'a mut Warnings,
    /// Whether the line in hand is above the one that names the game, where titles may stand.
    is_above: bool,
    /// The game, and whether its size was given.
    game: Option<Given<'a, (GameName, bool)>>,
    position: Option<Given<'a, AnyPosition>>,
    size: Option<Given<'a, Size>>,
    tags: BTreeMap<Tag, String>,
    last_number: Option<u32>,
    /// From the first move on.
    record: Option<Record>,
    end: Option<Given<'a, Claim>>,
    /// Whether a result or an ending has followed the moves.
    has_ended: bool,
}

fn refuse(at: Span<'_>, reason: &str) -> Result<(), RecordError> {
    Err(at.blame(Problem::unreadable(reason)))
}

impl<'a> GameReader<'a> {
    pub fn new(
        text: &'a str,
        words: Words,
        unnamed: Option<Unnamed>,
        warnings: &'a mut Warnings,
    ) -> Self {
        Self {
            text,
            words,
            unnamed,
            warnings,
            is_above: true,
            game: None,
            position: None,
            size: None,
            tags: BTreeMap::new(),
            last_number: None,
            record: None,
            end: None,
            has_ended: false,
        }
    }

    /// The game that was read, if its name could be.
    pub fn game(&self) -> Option<GameName> {
        self.start().ok().map(|start| start.game())
    }

    pub fn read(&mut self, block: &Block) -> Result<Record, RecordError> {
        if !block.is_named && self.unnamed.is_none() {
            return Err(Problem::NoGame.into());
        }
        let mut above = Ok(());
        for line in lines(self.text, block.start).take_while(|it| it.start < block.body) {
            let is_title = matches!(line.class, Class::Title | Class::Moves)
                || (line.is_bare_result && block.is_named);
            if is_title {
                above = above.and_then(|()| self.read_title(&line));
            } else {
                self.read_line(&mut Tokens::new(self.text, line.start))?;
            }
        }
        self.is_above = false;
        let mut place = block.body;
        while place.offset < block.end {
            let mut tokens = Tokens::new(self.text, place);
            // Moves above the game make those below it fail too, so that is the fault to name.
            if let Err(error) = self.read_line(&mut tokens) {
                return above.and(Err(error));
            }
            place = tokens.next_line();
        }
        above?;
        self.warn_of_name(block);
        self.finish()
    }

    fn finish(&mut self) -> Result<Record, RecordError> {
        let mut record = match self.record.take() {
            Some(record) => record,
            None => Record::from_position(self.start()?),
        };
        for (&tag, text) in &self.tags {
            record.set_tag(tag, text);
        }
        if let Some(Given { value: claim, at }) = self.end
            && claim != Claim::default()
        {
            record.conclude(claim.ending, claim.result.flatten()).map_err(|it| at.blame(it))?;
        }
        Ok(record)
    }

    fn warn_of_name(&mut self, block: &Block) {
        if let Some(Given { value: (GameName::DualHex(_), false), at }) = self.game
            && self.position.is_none()
            && self.size.is_none()
        {
            self.warnings.add(at, UNSIZED);
        }
        let is_first = block.start.offset == 0;
        if self.unnamed.is_some_and(|it| !it.is_given) && !(is_first && self.size.is_some()) {
            let has_words = |line: &Line| !matches!(line.class, Class::Blank | Class::Comment);
            if let Some(line) = lines(self.text, block.start).find(has_words) {
                self.warnings.add(line.span(self.text), if is_first { UNSIZED } else { UNNAMED });
            }
        }
    }

    /// Fails if a title holds moves. `A1 - B2` may be a pairing, unless it is numbered or could open a game.
    fn read_title(&mut self, line: &Line) -> Result<(), RecordError> {
        let at = line.span(self.text);
        let annuvin_start = AnyPosition::from(annuvin::Position::default());
        let is_pairing = |token: Token<'_>| match token.value {
            Value::Moves(word) => word.is_loose && !annuvin_start.is_legal(word.first),
            Value::Number { .. } | Value::Tag { .. } => false,
            _ => true,
        };
        if line.class == Class::Moves && !Tokens::new(self.text, line.start).all(is_pairing) {
            return refuse(
                at,
                "moves stand above `game:`; put them below it, or begin a title with #",
            );
        }
        self.warnings.add(at, TITLE);
        Ok(())
    }

    fn read_line(&mut self, tokens: &mut Tokens<'a>) -> Result<(), RecordError> {
        let mut words = 0;
        let mut first_tag = None;
        while let Some(token) = tokens.next() {
            let at = token.at;
            words += usize::from(!matches!(token.value, Value::Comment { .. }));
            match token.value {
                Value::Moves(word) if !self.is_above => self.play(at, &word)?,
                Value::Number { number, mark }
                    if mark != Mark::None
                        || is_turn_number(number, self.last_number, words == 1, *tokens) =>
                {
                    self.take_number(at, number, mark)?
                }
                Value::Game { game, has_size } if self.game.is_none() && self.record.is_none() => {
                    self.game = Some(Given { value: (game, has_size), at });
                }
                Value::Position(position) if self.position.is_none() && self.record.is_none() => {
                    let value = position.map_err(|error| at.blame(Problem::Position(error)))?;
                    self.position = Some(Given { value, at });
                }
                Value::Game { .. } | Value::Position(_) => {
                    refuse(at, "this comes once in a game, at the start of a line above its moves")?
                }
                Value::Size(Ok(size)) => self.take_size(at, size)?,
                Value::End { claim, is_plain, .. } => self.take_end(at, claim, is_plain)?,
                Value::Tag { tag, text } => {
                    first_tag.get_or_insert(at);
                    self.take_tag(at, tag, text)?;
                }
                Value::OtherTag => self.warnings.add(at, OTHER_TAG),
                Value::Rule => self.warnings.add(at, RULE),
                Value::Comment { is_numbered_turn: true } => self.warnings.add(at, HASH_NUMBER),
                Value::Comment { .. } => {}
                Value::Size(Err(expected)) | Value::Unfit { expected, is_meant: true, .. } => {
                    return Err(at.blame(Problem::Syntax(expected)));
                }
                _ if self.is_above => {
                    self.warnings.add(at, REST_OF_LINE);
                    break;
                }
                Value::Unfit { expected, .. } => return Err(at.blame(Problem::Syntax(expected))),
                Value::Moves(_) | Value::Number { .. } | Value::Unknown => {
                    let expected = play::expected_move(&self.start()?, at.text);
                    let reason = format!("{expected}, or else {}", results::EXPECTED.0);
                    return Err(at.blame(Problem::Unreadable(reason)));
                }
            }
        }
        if let Some(at) = first_tag
            && words > 1
        {
            self.warnings.add(at, TAG_NOT_ALONE);
        }
        Ok(())
    }

    fn play(&mut self, at: Span<'_>, word: &MoveWord) -> Result<(), RecordError> {
        if self.has_ended {
            let reason =
                "the game goes on after it has ended; to begin another, write `game:` above this";
            return Err(at.blame(Problem::Breaks(Rule::GameOver, reason)));
        }
        let record = match &mut self.record {
            Some(record) => record,
            None => self.record.insert(Record::from_position(self.start()?)),
        };
        play::play_word(record, word, at.text, self.words).map_err(|problem| at.blame(problem))
    }

    fn take_number(&mut self, at: Span<'_>, number: u32, mark: Mark) -> Result<(), RecordError> {
        let Some(last) = self.last_number.replace(number) else { return Ok(()) };
        if number == 1 && mark == Mark::Plain && last > 1 && self.record.is_some() {
            refuse(at, "the turn numbers start again; begin another game on a line of its own")?;
        }
        let is_repeated = number == last && mark == Mark::Continued;
        if last.checked_add(1) != Some(number) && !is_repeated {
            self.warnings.add(at, NUMBER);
        }
        Ok(())
    }

    fn take_size(&mut self, at: Span<'a>, size: Size) -> Result<(), RecordError> {
        let earlier = self.size.map(|earlier| GameName::DualHex(earlier.value));
        let known = self.record.as_ref().map(Record::game).or(earlier);
        if known.is_some_and(|game| game != GameName::DualHex(size)) {
            return refuse(at, "this size contradicts what stands above it");
        }
        self.warnings.add(at, SIZE_APART);
        self.size = Some(Given { value: size, at });
        Ok(())
    }

    fn take_end(&mut self, at: Span<'a>, claim: Claim, is_plain: bool) -> Result<(), RecordError> {
        let earlier = self.end.map_or(Claim::default(), |given| given.value);
        let Some(value) = earlier.and(claim) else {
            return refuse(at, "a second, different result or ending");
        };
        if !is_plain {
            self.warnings.add(at, RESULT);
        }
        self.end = Some(Given { value, at });
        self.has_ended = self.record.is_some();
        Ok(())
    }

    fn take_tag(&mut self, at: Span<'_>, tag: Tag, given: TagText) -> Result<(), RecordError> {
        if given.words_before_move.is_some_and(|count| count == 0 || !self.is_above) {
            let reason = "this tag holds a move; put moves on a line without it, or the tag's text in \
                double quotes";
            return refuse(at, reason);
        }
        if given.needs_quotes {
            self.warnings.add(at, TAG_TEXT);
        }
        if self.record.is_some() {
            self.warnings.add(at, TAG_BELOW);
        }
        let kept = self.tags.entry(tag).or_default();
        if kept.is_empty() {
            *kept = given.text;
        } else if *kept != given.text && !given.text.is_empty() {
            // Format version 1 had no tags, so a title could hold the same key twice.
            kept.extend(["; ", &given.text]);
            self.warnings.add(at, TAG_TWICE);
        }
        Ok(())
    }

    /// The start on which `game:`, `position:` and a size agree.
    fn start(&self) -> Result<AnyPosition, RecordError> {
        let (mut game, mut has_size) = match (self.game, self.position, self.unnamed) {
            (Some(named), _, _) => named.value,
            (None, Some(position), _) => (position.value.game(), true),
            (None, None, Some(unnamed)) => (unnamed.game, false),
            _ => return Err(Problem::NoGame.into()),
        };
        let of_position = self.position.map(|it| (it.value.game(), it.at));
        // Annuvin's hexagon has four cells on a side.
        let is_annuvin = matches!(game, GameName::Annuvin(_));
        let size = self.size.filter(|size| !is_annuvin || size.value.get() != 4);
        let of_size = size.map(|it| (GameName::DualHex(it.value), it.at));
        for (claimed, at) in of_position.into_iter().chain(of_size) {
            let settles_size = !has_size && !is_annuvin && matches!(claimed, GameName::DualHex(_));
            if claimed != game && !settles_size {
                let reason = format!("this contradicts the game, which is {game}");
                return Err(at.blame(Problem::Unreadable(reason)));
            }
            game = claimed;
            has_size = true;
        }
        Ok(self.position.map_or_else(|| game.start(), |position| position.value))
    }
}
