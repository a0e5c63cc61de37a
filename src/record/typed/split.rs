//! Where one game ends and the next begins.
//!
//! The lines since a game's name or last moves are its *gap*. A line that cannot belong to the game in
//! hand begins another (see [`Splitter::begins_another`]), and the gap is then shared out between the two
//! (see [`Splitter::cut`]).

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{mem, ops::Range};

use super::{
    lexer::Lexer,
    tokens::{Class, Key, Line, Mark, Value},
};

/// The lines of one game.
#[derive(Default)]
pub struct Block {
    pub lines: Vec<Line>,
    pub doubts: Vec<Doubt>,
}

/// A line that could belong to either of two games.
pub struct Doubt {
    pub line: usize,
    pub span: Range<usize>,
    pub advice: &'static str,
    /// There is no doubt after all if this block's game has such a header of its own.
    pub unless_given: Option<Key>,
}

const TAKEN_AS_TITLE: &str = "this is taken as the next game's title; put a blank line above it";
const LEFT_BEHIND: &str =
    "this is taken as part of the game above it; write a game's headers directly below its `game:`";
const TAKEN_ALONG: &str =
    "this is taken as part of the game below it; write a game's headers directly below its `game:`";
const TWO_GAMES: &str =
    "this is taken to begin another game; if it does not, remove the blank line above it";
const ONE_GAME: &str = "this is taken as part of the game above it; if it begins another, put `game:` directly above it";
const REPEATED_TAG: &str = "this repeats a tag, and so begins another game; give each tag once";

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Section {
    /// Only titles, comments and headers have come.
    #[default]
    Preamble,
    /// The game or its position has been named.
    Named,
    Playing,
    /// A result or an ending has followed the moves.
    Ended,
}

/// What is known of the game in hand.
#[derive(Default)]
struct Progress {
    section: Section,
    is_named: bool,
    /// Each header that has come, with its place in the block and, for a tag, its text.
    headers: BTreeMap<Key, (usize, String)>,
    last_number: Option<u32>,
    /// Whether a line with only a result has come before any move, as PGN's `*` may.
    has_bare_result: bool,
    /// Where the gap begins in the block.
    gap: usize,
}

pub struct Splitter {
    lexer: Lexer,
    /// The game in hand. Between calls it holds the lines that have been found to begin the next one.
    block: Block,
    progress: Progress,
}

impl Splitter {
    pub fn new() -> Self {
        Self { lexer: Lexer::new(), block: Block::default(), progress: Progress::default() }
    }

    pub fn has_more(&self) -> bool {
        !self.block.lines.is_empty()
    }

    /// `may_be_unnamed` says whether a game that names none can be read.
    pub fn next_block(&mut self, text: &str, may_be_unnamed: bool) -> Block {
        while let Some(line) = self.lexer.next_line(text) {
            let mut doubts = Vec::new();
            if !self.begins_another(&line, may_be_unnamed, &mut doubts) {
                self.block.doubts.append(&mut doubts);
                self.add(line);
                continue;
            }
            let cut = self.cut(&line, &mut doubts);
            let mut finished = mem::replace(&mut self.block, Block { lines: Vec::new(), doubts });
            self.progress = Progress::default();
            for carried in finished.lines.drain(cut..).chain([line]) {
                self.add(carried);
            }
            // No line is shared out twice, which keeps the work linear.
            self.progress.gap = self.block.lines.len();
            return finished;
        }
        mem::take(&mut self.block)
    }

    fn add(&mut self, line: Line) {
        let place = self.block.lines.len();
        let is_misnamed = line.class == Class::Moves && self.gap().iter().any(Line::misnames_game);
        let progress = &mut self.progress;
        if matches!(line.class, Class::Naming | Class::Moves) {
            progress.gap = place + 1;
            progress.is_named |= line.class == Class::Naming || is_misnamed;
            if progress.section == Section::Preamble {
                progress.section =
                    if line.class == Class::Naming { Section::Named } else { Section::Playing };
            }
        }
        progress.has_bare_result |= line.is_bare_result();
        if line.class != Class::Title {
            for value in line.values() {
                match value {
                    Value::Moves(_) if progress.section < Section::Playing => {
                        progress.section = Section::Playing
                    }
                    Value::End { .. } if progress.section == Section::Playing => {
                        progress.section = Section::Ended
                    }
                    Value::Number { number, .. } => progress.last_number = Some(*number),
                    _ => {}
                }
                let text = if let Value::Tag { text, .. } = value { text.as_str() } else { "" };
                if let Some(key) = value.key() {
                    progress.headers.entry(key).or_insert_with(|| (place, text.into()));
                }
            }
        }
        self.block.lines.push(line);
    }

    fn gap(&self) -> &[Line] {
        &self.block.lines[self.progress.gap..]
    }

    fn gap_has_blank(&self) -> bool {
        self.gap().iter().any(|line| line.class == Class::Blank)
    }

    /// Whether the game had this header before the line at `place`.
    fn had(&self, key: Key, place: usize) -> bool {
        self.progress.headers.get(&key).is_some_and(|&(first, _)| first < place)
    }

    fn begins_another(&self, line: &Line, may_be_unnamed: bool, doubts: &mut Vec<Doubt>) -> bool {
        match line.class {
            Class::Naming => self.naming_begins_another(line, may_be_unnamed, doubts),
            Class::Headers => self.tag_begins_another(line, may_be_unnamed, doubts),
            Class::Moves => self.moves_begin_another(line, doubts),
            Class::Blank | Class::Comment | Class::Title => false,
        }
    }

    /// `game:` and `position:` may both name one game, if they stand together above its moves.
    fn naming_begins_another(
        &self,
        line: &Line,
        may_be_unnamed: bool,
        doubts: &mut Vec<Doubt>,
    ) -> bool {
        let Progress { section, is_named, headers, .. } = &self.progress;
        if *section == Section::Preamble {
            return false;
        }
        if !is_named {
            // Otherwise the moves stand above their own `game:`, and that is the fault to name.
            return may_be_unnamed
                && (*section == Section::Ended || self.gap_has_blank() || self.gap().len() > 1);
        }
        let keys = || line.values().filter_map(Value::key);
        let repeats = keys()
            .any(|key| matches!(key, Key::Game | Key::Position) && headers.contains_key(&key));
        if *section > Section::Named || repeats || self.gap().iter().any(states_end) {
            return true;
        }
        if !self.gap_has_blank() {
            return false;
        }
        // A position is a game by itself, and a bare name is not.
        let is_after_position = headers.contains_key(&Key::Position);
        let a_tag = headers.keys().copied().find(|key| matches!(key, Key::Tag(_)));
        doubts.push(if is_after_position {
            doubt(line, TWO_GAMES, a_tag)
        } else {
            doubt(line, ONE_GAME, None)
        });
        is_after_position
    }

    /// A tag that comes again with another text begins another game.
    fn tag_begins_another(
        &self,
        line: &Line,
        may_be_unnamed: bool,
        doubts: &mut Vec<Doubt>,
    ) -> bool {
        let Progress { section, headers, has_bare_result, .. } = &self.progress;
        let differs = |value: &Value| match value {
            Value::Tag { tag, text, .. } if !text.is_empty() => headers
                .get(&Key::Tag(*tag))
                .is_some_and(|(_, first)| first != text && !first.is_empty()),
            _ => false,
        };
        let has_begun = *section > Section::Preamble || (may_be_unnamed && *has_bare_result);
        if !has_begun || !line.values().any(differs) {
            return false;
        }
        let is_parted =
            self.gap().iter().any(|line| line.class == Class::Blank || states_end(line));
        if *section == Section::Named && !is_parted {
            doubts.push(doubt(line, REPEATED_TAG, None));
        }
        true
    }

    /// Moves begin another game if their numbers start again, or if another game's headers precede them.
    fn moves_begin_another(&self, line: &Line, doubts: &mut Vec<Doubt>) -> bool {
        let Progress { section, last_number, gap, .. } = self.progress;
        if section > Section::Preamble && self.gap().iter().any(Line::misnames_game) {
            return true;
        }
        if section < Section::Playing {
            return false;
        }
        let number = leading_number(line).or(self.gap().last().and_then(leading_number));
        let headed = self.gap().iter().any(|line| line.class == Class::Title || has_tag(line));
        match number {
            Some(1) if last_number != Some(1) || headed || section == Section::Ended => true,
            // Each player's half of the first turn may be numbered 1.
            Some(1) => {
                let is_parted = self.gap_has_blank();
                doubts.push(doubt(line, if is_parted { TWO_GAMES } else { ONE_GAME }, None));
                is_parted
            }
            Some(_) if last_number.is_some() => false,
            _ => {
                let repeats_tag = |line: &Line| tags(line).any(|key| self.had(key, gap));
                self.gap().iter().any(repeats_tag) || (section == Section::Ended && headed)
            }
        }
    }

    /// The first line of the block that goes to the game which `next` begins.
    ///
    /// The gap's first paragraph stays, and its last goes. So does all from a title or a repeated header
    /// on. Of the rest, a result stays, and tags stay unless the game has ended. Those are doubts.
    fn cut(&self, next: &Line, doubts: &mut Vec<Doubt>) -> usize {
        let lines = &self.block.lines;
        let gap = self.progress.gap;
        let last_blank = (gap..lines.len()).rev().find(|&place| lines[place].class == Class::Blank);
        let mut paragraph = None;
        let mut cut = last_blank.unwrap_or(lines.len());
        let follows_name = lines[..gap].last().is_some_and(|line| line.class == Class::Naming);
        // A game without moves is written as its name, its headers and its result.
        let is_whole_game = follows_name
            && lines[gap..].iter().all(|line| line.class == Class::Headers)
            && lines.last().is_some_and(states_result);
        for (place, line) in (gap..).zip(&lines[gap..cut]) {
            let is_first_paragraph = last_blank.is_some() && paragraph.is_none();
            let has_ended = self.progress.section == Section::Ended && self.had_end(place);
            if line.class == Class::Blank {
                paragraph = Some(place);
            } else if line.class == Class::Title && (has_ended || !is_first_paragraph) {
                if last_blank.is_none() && !has_ended && !line.misnames_game() {
                    doubts.push(doubt(line, TAKEN_AS_TITLE, None));
                }
                cut = place;
            } else if line.class == Class::Headers
                && self.is_next_games(line, place, is_first_paragraph)
            {
                cut = paragraph.filter(|&start| self.has_no_end(start + 1..place)).unwrap_or(place);
            } else if has_tag(line)
                && paragraph.is_some()
                && (has_ended || next.class == Class::Moves)
            {
                doubts.push(doubt(line, TAKEN_ALONG, None));
                cut = place;
            } else if line.class == Class::Headers
                && (!is_first_paragraph || (has_tag(line) && !follows_name))
                && !line.is_bare_result()
                && !is_whole_game
            {
                doubts.extend(left_behind(line, paragraph.is_some()));
            }
            if cut <= place {
                break;
            }
        }
        doubts.retain(|doubt| {
            doubt.advice != LEFT_BEHIND
                || lines.get(cut).is_none_or(|line| doubt.line < line.number)
        });
        // An ending that goes along is in doubt, unless a title or a tag has begun the next game.
        let mut leading =
            lines[cut..].iter().take_while(|line| line.class != Class::Title && !has_tag(line));
        if let Some(line) = leading.find(|line| states_end(line) && !line.is_bare_result())
            && !self.had_end(cut)
        {
            doubts.push(doubt(line, TAKEN_ALONG, None));
        }
        cut
    }

    fn had_end(&self, place: usize) -> bool {
        self.had(Key::Result, place) || self.had(Key::Ending, place)
    }

    fn has_no_end(&self, places: Range<usize>) -> bool {
        !self.block.lines[places].iter().any(states_end)
    }

    /// Whether a line of the gap holds a header that the game in hand has had, or is too late for.
    fn is_next_games(&self, line: &Line, place: usize, is_first_paragraph: bool) -> bool {
        line.values().any(|value| match (value, value.key()) {
            (Value::End { key: None, .. }, _) => false,
            (Value::End { .. }, Some(key)) => !is_first_paragraph && self.had(key, place),
            (Value::Size(_), _) if self.progress.section > Section::Named => true,
            (_, key) => key.is_some_and(|key| self.had(key, place)),
        })
    }
}

fn doubt(line: &Line, advice: &'static str, unless_given: Option<Key>) -> Doubt {
    Doubt { line: line.number, span: line.span.clone(), advice, unless_given }
}

/// A header that stays behind is in doubt if it would have changed the next game. A result directly below
/// the moves is where it belongs, and without an ending it changes nothing.
fn left_behind(line: &Line, stands_apart: bool) -> Option<Doubt> {
    for value in line.values() {
        match value {
            Value::Tag { .. } | Value::Size(_) => {
                return Some(doubt(line, LEFT_BEHIND, value.key()));
            }
            Value::End { claim, .. } if stands_apart || claim.ending.is_some() => {
                return Some(doubt(line, LEFT_BEHIND, Some(Key::Result)));
            }
            _ => {}
        }
    }
    None
}

fn tags(line: &Line) -> impl Iterator<Item = Key> {
    let is_header = line.class == Class::Headers;
    line.values().filter_map(Value::key).filter(move |key| is_header && matches!(key, Key::Tag(_)))
}

fn has_tag(line: &Line) -> bool {
    tags(line).next().is_some()
}

fn states_end(line: &Line) -> bool {
    line.class == Class::Headers && line.values().any(|value| matches!(value, Value::End { .. }))
}

fn states_result(line: &Line) -> bool {
    line.values().any(|value| value.key() == Some(Key::Result))
}

/// The turn number that a line begins with, unless it goes on with a turn.
fn leading_number(line: &Line) -> Option<u32> {
    match line.values().find(|value| !matches!(value, Value::Comment { .. }))? {
        Value::Number { mark: Mark::Continued, .. } => None,
        Value::Number { number, .. } => Some(*number),
        _ => None,
    }
}
