//! Text records, as people type them. This file reads one game, from its tokens.

mod cursor;
mod moves;
mod quoting;
mod results;
mod split;
mod titles;
mod tokens;

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use super::{Problem, Record, RecordError, Tag, games::Part};
use crate::{AnyPosition, Game, GameName, dualhex::Size, text};
pub(super) use moves::play;
pub(super) use quoting::tag_line;
use results::Claim;
#[cfg(feature = "serde")]
pub(super) use results::read_result;
use split::Line;
use tokens::{Key, Token, tokens};

/// A word, and the number of its line.
type Place<'a> = (usize, &'a str);

fn fault((line, word): Place<'_>, reason: &str) -> RecordError {
    Problem::unreadable(reason).at(line, word)
}

pub(super) fn names_a_game(text: &str) -> bool {
    let begins_game = |line| matches!(tokens(line).next(), Some((_, Token::Game { .. })));
    text.lines().filter(|line| line.contains([':', '：'])).any(begins_game)
}

/// Reads the first game of `rest`, and says how much of the text that took.
pub(super) fn read_first(
    rest: Part<'_>,
    warnings: &mut Vec<RecordError>,
) -> (usize, Result<Record, RecordError>) {
    let (length, in_doubt) = split::first_game(rest.text);
    let part = Part { text: &rest.text[..length], ..rest };
    let mut reader = Reader { fallback: rest.fallback, ..Reader::default() };
    let game = reader.read(part);
    if in_doubt
        && let Some(next @ (_, line)) = rest.lines().nth(part.lines().count())
        && split::classify(line) == Line::Text
    {
        reader.warn(next, "this is taken as the next game's title; put a blank line above it");
    }
    warnings.extend(reader.warnings.into_iter().map(|(reason, place)| fault(place, reason)));
    (length, game)
}

#[derive(Default)]
struct Reader<'a> {
    fallback: Option<GameName>,
    /// The game, and whether its size was given.
    game: Option<(GameName, bool)>,
    position: Option<(AnyPosition, Place<'a>)>,
    size: Option<(Size, Place<'a>)>,
    /// Made at the first move, when all that decides the start is known.
    record: Option<Record>,
    numbers: moves::TurnNumbers,
    tags: BTreeMap<Tag, String>,
    end: Option<(Claim, Place<'a>)>,
    /// A `result:` at the end of a line, whose value is the next token.
    awaiting_result: Option<Place<'a>>,
    /// The first place that calls for each warning.
    warnings: BTreeMap<&'static str, Place<'a>>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, part: Part<'a>) -> Result<Record, RecordError> {
        let first_that =
            |is: fn(Line) -> bool| part.lines().find(|(_, line)| is(split::classify(line)));
        let naming = first_that(|line| matches!(line, Line::Names { .. }))
            .or_else(|| first_that(|line| line == Line::Misnames));
        if naming.is_none() && self.fallback.is_none() {
            return Err(Problem::NoGame.into());
        }
        let is_above =
            |&(number, _): &Place<'_>| naming.is_some_and(|(named_at, _)| number < named_at);
        part.lines().take_while(is_above).try_for_each(|line| self.read_above(line))?;
        let below = part.lines().skip_while(is_above).try_for_each(|line| self.read_below(line));
        // Moves above the game make those below it fail too, so that is the fault to name.
        if self.game.is_some() || self.position.is_some() {
            let start = self.start()?;
            part.lines()
                .take_while(is_above)
                .try_for_each(|line| self.check_title(line, &start))?;
        }
        below?;
        if let Some((line, word)) = self.awaiting_result {
            return Err(Problem::Syntax(results::EXPECTED).at(line, word));
        }

        let mut record =
            self.record.take().map_or_else(|| self.start().map(Record::from_position), Ok)?;
        self.tags.iter().for_each(|(&tag, text)| record.set_tag(tag, text));
        if let Some((Claim { result, ending, .. }, (line, word))) = self.end
            && (result.is_some() || ending.is_some())
        {
            record.conclude(ending, result.flatten()).map_err(|problem| problem.at(line, word))?;
        }
        Ok(record)
    }

    fn warn(&mut self, place: Place<'a>, reason: &'static str) {
        self.warnings.entry(reason).or_insert(place);
    }

    /// Above the game, a line is a title unless it begins with a header whose value fits.
    fn read_above(&mut self, (number, line): Place<'a>) -> Result<(), RecordError> {
        if let Some((size, true)) = titles::size_in(line) {
            return self.take(Token::Size(Ok(size)), (number, line));
        }
        let (mut all, is_header) =
            (tokens(line).peekable(), split::classify(line) == Line::Header(Key::Size));
        while let Some((word, token)) = all.next() {
            match token {
                Token::Size(_) if is_header => {}
                // "Ending: time will tell" only begins like a header. After `result:`, words are a remark.
                Token::End(..)
                    if matches!(all.peek(), Some((_, Token::Unknown)))
                        && !is_keyed(word, "result") =>
                {
                    break;
                }
                Token::End(_, Some(_)) | Token::Tag { .. } | Token::Comment(_) => {}
                // One unknown word after `result:` is a slip, and no title.
                Token::Unfit(Key::Result, _)
                    if all.peek().is_none() && is_keyed(word, "result") => {}
                _ => break,
            }
            self.take(token, (number, word))?;
        }
        Ok(())
    }

    /// Nothing in a title may be meant to count.
    fn check_title(
        &mut self,
        place @ (number, line): Place<'a>,
        start: &AnyPosition,
    ) -> Result<(), RecordError> {
        if let Some(word) = titles::moves_in(line) {
            // `A1 - B2` may be a pairing, so a loose spelling must also be numbered, or a first move.
            let is_loose = word.contains(char::is_whitespace)
                || !word.chars().map(text::fold).any(|c| "@-x:".contains(c));
            let numbered = matches!(tokens(line).next(), Some((_, Token::Number { .. })));
            if !is_loose || numbered || tokens::real_move(word).is_none_or(|mv| start.is_legal(mv))
            {
                let reason =
                    "moves stand above `game:`; put them below it, or begin a title with #";
                return Err(fault((number, word), reason));
            }
            self.warn((number, word), "this is taken as a title, and not as a move");
        }
        let size_is_open = self.size.is_none()
            && self.position.is_none()
            && self
                .game
                .is_some_and(|(game, sized)| !sized && matches!(game, GameName::DualHex(_)));
        if size_is_open && titles::size_in(line).is_some_and(|(size, _)| size != Size::default()) {
            self.warn(
                place,
                "this is taken as a title, so the size is 9; give any other after `game: dualhex`",
            );
        }
        if self.end.is_none() && titles::speaks_of_result(line) {
            self.warn(place, "this is taken as a title, so no result is checked");
        }
        Ok(())
    }

    fn read_below(&mut self, (number, line): Place<'a>) -> Result<(), RecordError> {
        let mut cursor = cursor::Cursor(line);
        if self.awaiting_result.is_some()
            && let Some(claim) = results::take(&mut cursor)
        {
            self.awaiting_result = None;
            self.take(Token::End(claim, None), (number, line))?;
        }
        for (index, (word, token)) in tokens(cursor.0).enumerate() {
            let place = (number, word);
            match token {
                Token::Number { value, bare } if self.numbers.admit(value, bare, index, line) => {}
                Token::Unfit(Key::Result, _) if word.ends_with([':', '：']) => {
                    self.awaiting_result = Some(place)
                }
                Token::Tag { ref text, quoted: false, .. }
                    if tokens::first_move(text).is_some() =>
                {
                    let reason = "this tag holds a move; put moves on a line without it, or the tag's text in double quotes";
                    return Err(fault(place, reason));
                }
                _ => self.take(token, place)?,
            }
        }
        Ok(())
    }

    fn take(
        &mut self,
        token: Token<'a>,
        place @ (line, word): Place<'a>,
    ) -> Result<(), RecordError> {
        let here = |problem: Problem| problem.at(line, word);
        match token {
            Token::Game { game, sized } if self.game.is_none() && self.record.is_none() => {
                self.game = Some((game, sized))
            }
            Token::Position(text) if self.position.is_none() && self.record.is_none() => {
                self.position =
                    Some((text.parse().map_err(|error| here(Problem::Position(error)))?, place));
            }
            Token::Game { .. } | Token::Position(_) => {
                return Err(fault(
                    place,
                    "this comes once in a game, at the start of a line above its moves",
                ));
            }
            Token::Size(Ok(size)) => {
                let earlier =
                    self.size.replace((size, place)).map(|(size, _)| GameName::DualHex(size));
                let known = self.record.as_ref().map(Record::game).or(earlier);
                if known.is_some_and(|game| game != GameName::DualHex(size)) {
                    return Err(fault(place, "this size contradicts what stands above it"));
                }
            }
            Token::Size(Err(error)) | Token::Unfit(_, error) => {
                return Err(here(Problem::Syntax(error)));
            }
            Token::End(claim, _) => {
                let claim = self.end.map_or(claim, |(earlier, _)| earlier.and(claim));
                if claim.contradicts_itself {
                    return Err(fault(place, "a second, different result or ending"));
                }
                self.end = Some((claim, place));
            }
            Token::Tag { tag, text, .. } => {
                let kept = self.tags.entry(tag).or_default();
                if *kept != text && !text.is_empty() {
                    kept.extend([if kept.is_empty() { "" } else { "; " }, &text]);
                }
            }
            Token::Comment(text) if titles::is_numbered_turn(text) => {
                self.warn(
                    place,
                    "`#` starts a comment, so these moves are not played; number turns as `1.`",
                );
            }
            Token::Comment(_) => {}
            Token::Move => moves::play_word(self.record()?, word).map_err(here)?,
            Token::Number { .. } | Token::Unknown => {
                return Err(here(moves::no_move(self.record()?, word)));
            }
        }
        Ok(())
    }

    fn record(&mut self) -> Result<&mut Record, RecordError> {
        match self.record {
            Some(ref mut record) => Ok(record),
            None => Ok(self.record.insert(Record::from_position(self.start()?))),
        }
    }

    /// The start on which `game:`, `position:` and a size agree.
    fn start(&self) -> Result<AnyPosition, RecordError> {
        let set_up = self.position.map(|(position, _)| position);
        let stated = self
            .game
            .or(set_up.map(|at| (at.game(), true)))
            .or(self.fallback.map(|game| (game, false)));
        let (mut game, mut sized) = stated.ok_or(Problem::NoGame)?;
        let claims = [
            self.position.map(|(position, place)| (position.game(), place)),
            // Annuvin's hexagon has four cells on a side.
            (self.size.map(|(size, place)| (GameName::DualHex(size), place)))
                .filter(|_| !matches!((game, self.size), (GameName::Annuvin(_), Some((size, _))) if size.get() == 4)),
        ];
        for (claimed, place) in claims.into_iter().flatten() {
            let settles_size =
                !sized && matches!((game, claimed), (GameName::DualHex(_), GameName::DualHex(_)));
            if claimed != game && !settles_size {
                return Err(fault(place, &format!("this contradicts the game, which is {game}")));
            }
            (game, sized) = (claimed, true);
        }
        Ok(set_up.unwrap_or_else(|| game.start()))
    }
}

fn is_keyed(word: &str, key: &str) -> bool {
    let mut cursor = cursor::Cursor(word);
    cursor.take(key).and_then(|()| cursor.take(" : ")).is_some() && !cursor.0.is_empty()
}
