//! Text records, as people type them.

use alloc::{boxed::Box, format};
use core::iter::Peekable;

use super::{Problem, Record, RecordError, read_result};
use crate::{
    AnyMove, AnyPosition, Game, GameName, ParseError,
    annuvin::{self, notation},
    text,
};

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Word<'_> {
    fn fault(self, problem: Problem) -> RecordError {
        problem.at(self.line, self.text)
    }

    fn unreadable(self, reason: &str) -> RecordError {
        self.fault(Problem::Unreadable(reason.into()))
    }
}

/// The words of `text`, without comments.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    text.lines().zip(1..).flat_map(|(line, number)| words_of_line(line, number))
}

fn words_of_line(text: &str, line: usize) -> impl Iterator<Item = Word<'_>> + Clone {
    let separates = |c: char| c.is_whitespace() || matches!(text::fold(c), ',' | ';' | '、');
    let uncommented = text.split(|c| text::fold(c) == '#').next().unwrap_or("");
    uncommented
        .split(separates)
        .filter(|text| !text.is_empty())
        .map(move |text| Word { line, text })
}

/// What follows `1.`, `1)` or `1...` in a word; the whole word if it has no turn number.
fn after_turn_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c| text::fold(c).is_ascii_digit());
    let after_marks = after_digits.trim_start_matches(|c| matches!(text::fold(c), '.' | ')' | '…'));
    if after_marks.len() < after_digits.len() { after_marks } else { word }
}

/// If `word` begins `key:`, takes the header's value, which may be empty.
fn header<'a>(
    key: &str,
    word: Word<'a>,
    rest: &mut Peekable<impl Iterator<Item = Word<'a>>>,
) -> Option<Word<'a>> {
    let at_colon = |text: &'a str| text.split_once(|c| text::fold(c) == ':');
    let (name, value) = match at_colon(word.text) {
        Some(parts) => parts,
        None if text::spells(word.text, key) => {
            let colon =
                rest.next_if(|next| at_colon(next.text).is_some_and(|at| at.0.is_empty()))?;
            (word.text, at_colon(colon.text)?.1)
        }
        None => return None,
    };
    text::spells(name, key).then(|| {
        let attached = Word { text: value, ..word };
        if value.is_empty() { rest.next().unwrap_or(attached) } else { attached }
    })
}

/// Reads the value of `game:`, and a size if one follows on its line.
fn read_game<'a>(
    name: Word<'a>,
    rest: &mut Peekable<impl Iterator<Item = Word<'a>>>,
) -> Result<GameName, RecordError> {
    // `1.` there is a turn number. Any other number must be a size, or it would be misread.
    let size = rest.next_if(|next| {
        let number = &next.text[..next.text.len() - after_turn_number(next.text).len()];
        let first_turn = text::spells(number.trim_end_matches(|c: char| !c.is_numeric()), "1");
        next.line == name.line && next.text.starts_with(char::is_numeric) && !first_turn
    });
    let whole = format!("{} {}", name.text, size.map_or("", |size| size.text));
    let folded: alloc::string::String = whole.trim_end().chars().map(text::fold).collect();
    folded.parse().map_err(|error| Problem::Syntax(error).at(name.line, whole.trim_end()))
}

/// The first `game:` line that names a game, with its number. Earlier ones belong to the title.
fn find_game(text: &str) -> Result<Option<(usize, GameName)>, RecordError> {
    let mut first_error = None;
    for (line, number) in text.lines().zip(1..) {
        let mut words = words_of_line(line, number).peekable();
        let Some(name) = words.next().and_then(|word| header("game", word, &mut words)) else {
            continue;
        };
        match read_game(name, &mut words) {
            Ok(game) => return Ok(Some((number, game))),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    first_error.map_or(Ok(None), Err)
}

/// Checks a line above `game:`. It is no title if it begins with a move or is half moves. It may
/// state the result.
fn read_title_line(line: &str, number: usize) -> Result<Option<Word<'_>>, RecordError> {
    let mut words = words_of_line(line, number).peekable();
    let all = words.clone().filter(|word| !after_turn_number(word.text).is_empty());
    let is_move = |word: &Word<'_>| {
        let text = after_turn_number(word.text);
        let on_board = |(from, _)| annuvin::rules::board().contains(from);
        let first_leg = notation::chain(text).next().and_then(Result::ok).and_then(|mv| mv.leg());
        matches!(text.parse(), Ok(AnyMove::DualHex(_))) || first_leg.is_some_and(on_board)
    };
    let only_endings =
        all.clone().all(|word| after_turn_number(word.text).parse::<AnyMove>().is_ok());
    let half_moves = 2 * all.clone().filter(is_move).count() >= all.clone().count();
    if let Some(first) = all.clone().next()
        && (is_move(&first) || half_moves || only_endings)
    {
        let reason = "moves stand above `game:`; put them below it, or begin a title with #";
        return Err(all.clone().find(is_move).unwrap_or(first).unreadable(reason));
    }
    let result = words.next().and_then(|word| header("result", word, &mut words));
    Ok(result.filter(|value| read_result(value.text).is_ok() || words.next().is_none()))
}

pub(super) fn read(text: &str, fallback: Option<GameName>) -> Result<Record, RecordError> {
    let (game_line, game) = match (find_game(text)?, fallback) {
        (Some(found), _) => found,
        (None, Some(game)) => (0, game),
        (None, None) => return Err(Problem::NoGame.into()),
    };
    let mut result: Option<Word<'_>> = None;
    let mut state_result = |value| {
        let earlier =
            result.replace(value).filter(|earlier| !text::spells(earlier.text, value.text));
        read_result(value.text).map_err(|problem| value.fault(problem))?;
        earlier.map_or(Ok(()), |_| Err(value.unreadable("a second, different `result:`")))
    };
    for (line, number) in text.lines().zip(1..game_line) {
        read_title_line(line, number)?.map(&mut state_result).transpose()?;
    }

    let mut record = Record::new(game);
    let mut words = words(text).skip_while(|word| word.line < game_line).peekable();
    let mut game_expected = game_line > 0;
    while let Some(word) = words.next() {
        if let Some(name) = header("game", word, &mut words) {
            if !core::mem::take(&mut game_expected) {
                return Err(word.unreadable("`game:` comes once, at the start of a line"));
            }
            read_game(name, &mut words)?;
        } else if let Some(value) = header("result", word, &mut words) {
            state_result(value)?;
        } else {
            record.play_word(word)?;
        }
    }
    if let Some(stated) = result {
        record.check_result(stated.text).map_err(|problem| stated.fault(problem))?;
    }
    Ok(record)
}

impl Record {
    /// Plays a move or a chain, after any turn number.
    pub(super) fn play_word(&mut self, word: Word<'_>) -> Result<(), RecordError> {
        let text = after_turn_number(word.text);
        let played = match self.position {
            _ if text.is_empty() => Ok(()),
            AnyPosition::DualHex(_) => self.play_typed(self.position.read_move(text)),
            AnyPosition::Annuvin(_) => notation::chain(text).try_for_each(|mv| self.play_leg(mv)),
        };
        played.map_err(|problem| word.fault(problem))
    }

    fn play_typed(&mut self, mv: Result<AnyMove, ParseError>) -> Result<(), Problem> {
        self.push(mv.map_err(Problem::Syntax)?)
            .map_err(|illegal| Problem::Illegal(illegal, Box::new(self.position)))
    }

    fn play_leg(&mut self, mv: Result<annuvin::Move, ParseError>) -> Result<(), Problem> {
        let mut mv = mv.map_err(Problem::Syntax)?;
        if let (AnyPosition::Annuvin(position), Some((from, _))) = (self.position, mv.leg())
            && position.mover().is_some_and(|mover| position.stones(!mover).contains(from))
        {
            // The opponent moves next, so a `stop` or `pass` was left out, if one is legal.
            let endings = [annuvin::Move::Stop, annuvin::Move::Pass];
            if let Some(ending) = endings.into_iter().find(|&ending| position.is_legal(ending)) {
                self.play_typed(Ok(ending.into()))?;
            }
        }
        if let AnyPosition::Annuvin(position) = &self.position {
            mv = notation::as_meant(position, mv);
        }
        self.play_typed(Ok(mv.into()))
    }
}
