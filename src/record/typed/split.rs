//! Where one game ends and the next begins.
//!
//! The lines since a game's name or last moves are its *gap*. A line that cannot belong to the game in
//! hand begins another, and the gap is then cut in two.

use alloc::{collections::BTreeMap, string::String};

use super::{
    lexer::{Place, Tokens},
    lines::{Class, Line, lines},
    tokens::{Key, Keys, Value},
};
use crate::record::{Tag, warnings::Warnings};

const BEGINS_ANOTHER: &str = "another game is taken to begin here; begin each game with a blank line and \
    then `game:`, and write its tags directly below that";
const JOINS_NAME: &str = "this is taken as part of the game named above it; remove the blank line \
    between them, or put `game:` directly above this";

/// The lines of one game.
pub struct Block {
    pub start: Place,
    /// Titles may stand above this.
    pub body: Place,
    pub end: usize,
    /// Whether a line tries to name the game.
    pub is_named: bool,
}

#[derive(Default)]
pub struct Splitter {
    start: Place,
    /// The line that was found to begin the next game. It and those above it are not split again.
    next_begins: Option<Place>,
    /// The next game's first line, unless it begins plainly.
    odd_start: Option<Line>,
}

impl Splitter {
    pub fn has_more(&self) -> bool {
        self.next_begins.is_some()
    }

    /// `may_be_unnamed` says whether a game that names none can be read.
    pub fn next_block(
        &mut self,
        text: &str,
        may_be_unnamed: bool,
        warnings: &mut Warnings,
    ) -> Block {
        if let Some(line) = self.odd_start.take() {
            warnings.add(line.span(text), BEGINS_ANOTHER);
        }
        let start = self.start;
        let settled = self.next_begins.take();
        let mut game = Progress { text, may_be_unnamed, ..Progress::default() };
        let mut end = text.len();
        for line in lines(text, start) {
            let is_settled = settled.is_some_and(|place| line.start <= place);
            if !is_settled && game.is_left_by(&line, warnings) {
                self.start = game.cut(&line);
                self.next_begins = Some(line.start);
                self.odd_start = game.odd_start(self.start);
                end = self.start.offset;
                break;
            }
            game.add(line, is_settled);
        }
        let naming = game.naming.or(game.misnaming).filter(|place| place.offset < end);
        // A later game that takes its name from the one before may have titles above its moves.
        let moves = game.first_moves.unwrap_or(Place { offset: end, ..start });
        let body = naming.unwrap_or(if settled.is_some() { moves } else { start });
        Block { start, body, end, is_named: naming.is_some() }
    }
}

/// What is known of the game in hand.
#[derive(Default)]
struct Progress<'a> {
    text: &'a str,
    may_be_unnamed: bool,
    naming: Option<Place>,
    misnaming: Option<Place>,
    first_moves: Option<Place>,
    /// Whether a result or an ending has followed the moves, or stood alone as PGN's `*` does.
    has_ended: bool,
    tags: BTreeMap<Tag, String>,
    last_number: Option<u32>,
    /// The headers above the gap.
    keys: Keys,
    gap: Gap,
}

#[derive(Default)]
struct Gap {
    above: Line,
    /// The turn number that begins its last line.
    number: Option<u32>,
    last_blank: Option<Place>,
    keys: Keys,
    has_title: bool,
    misnames_game: bool,
    /// Whether the turn numbers have been seen to run on below it.
    is_adjournment: bool,
}

impl Progress<'_> {
    fn add(&mut self, line: Line, is_settled: bool) {
        if line.class == Class::Naming {
            self.naming.get_or_insert(line.start);
        } else if line.misnames_game {
            self.misnaming.get_or_insert(line.start);
        }
        if line.class != Class::Title {
            if line.class == Class::Moves || line.has_moves {
                self.first_moves.get_or_insert(line.start);
            }
            self.has_ended = line.is_bare_result
                || (line.ends_game && self.first_moves.is_some())
                || (self.has_ended && self.first_moves != Some(line.start));
            self.gap.keys.extend(&line.keys);
            self.last_number = line.last_number.or(self.last_number);
            for (tag, text) in tags_of(self.text, &line) {
                self.tags.entry(tag).or_insert(text);
            }
        }
        if is_settled || matches!(line.class, Class::Naming | Class::Moves) {
            self.keys.append(&mut self.gap.keys);
            self.gap = Gap { above: line, ..Gap::default() };
            return;
        }
        if line.class == Class::Blank {
            self.gap.last_blank = Some(line.start);
        }
        self.gap.has_title |= line.class == Class::Title;
        self.gap.misnames_game |= line.misnames_game;
        self.gap.number = line.first_number;
    }

    /// Whether this line begins another game.
    fn is_left_by(&mut self, line: &Line, warnings: &mut Warnings) -> bool {
        let has_begun = self.naming.is_some() || self.first_moves.is_some();
        match line.class {
            Class::Naming if has_begun => self.is_left_by_naming(line, warnings),
            Class::Moves if has_begun => self.gap.misnames_game || self.is_left_by_moves(line),
            Class::Headers if has_begun || (self.may_be_unnamed && self.has_ended) => {
                self.is_left_by_tag(line)
            }
            _ => false,
        }
    }

    /// `game:` and `position:` may both name one game, if they stand together above its moves.
    fn is_left_by_naming(&self, line: &Line, warnings: &mut Warnings) -> bool {
        let has_blank = self.gap.last_blank.is_some();
        if self.naming.is_none() && self.misnaming.is_none_or(|at| Some(at) > self.first_moves) {
            // Otherwise the moves stand above their own `game:`, and that is the fault to name.
            return self.may_be_unnamed && (self.has_ended || has_blank);
        }
        let is_name = |key: &Key| matches!(key, Key::Game | Key::Position);
        let repeats = self.keys.intersection(&line.keys).any(is_name);
        if self.first_moves.is_some() || repeats || self.gap.keys.iter().any(Key::is_end) {
            return true;
        }
        // A position is a game by itself, and a bare name is not.
        if has_blank && !self.keys.contains(&Key::Position) {
            warnings.add(line.span(self.text), JOINS_NAME);
            return false;
        }
        has_blank
    }

    /// A tag that comes again with another text begins another game, unless the turn numbers run on.
    fn is_left_by_tag(&mut self, line: &Line) -> bool {
        let differs = |(tag, text)| self.tags.get(&tag).is_some_and(|first| *first != text);
        if !tags_of(self.text, line).any(differs) {
            return false;
        }
        if !self.gap.is_adjournment && !self.has_ended && self.last_number.is_some() {
            let mut below = lines(self.text, line.next);
            let next = below.find(|line| matches!(line.class, Class::Naming | Class::Moves));
            self.gap.is_adjournment = next.is_some_and(|next| self.runs_on(next.first_number));
        }
        !self.gap.is_adjournment
    }

    fn runs_on(&self, number: Option<u32>) -> bool {
        number.is_some() && number == self.last_number.map(|last| last.saturating_add(1))
    }

    /// Moves begin another game if their numbers start again, or if another game's headers precede them.
    fn is_left_by_moves(&self, line: &Line) -> bool {
        let gap = &self.gap;
        let number = line.first_number.or(gap.number);
        let is_headed = gap.has_title || gap.keys.iter().any(Key::is_tag);
        match number {
            _ if self.first_moves.is_none() || self.runs_on(number) => false,
            // Each player's half of the first turn may have its number.
            Some(0 | 1) if number == self.last_number => {
                is_headed || self.has_ended || gap.last_blank.is_some()
            }
            Some(0 | 1) => true,
            Some(_) if self.last_number.is_some() => false,
            _ => {
                self.keys.intersection(&gap.keys).any(Key::is_tag) || (self.has_ended && is_headed)
            }
        }
    }

    /// Where the game that `next` belongs to begins.
    ///
    /// The gap's last paragraph goes with it. So does all from a header that this game has had, and from a
    /// title or a tag that stands apart from this game.
    fn cut(&self, next: &Line) -> Place {
        let last = self.gap.last_blank.unwrap_or(next.start);
        let mut had = self.keys.clone();
        let mut is_below_blank = false;
        // The blank line above, unless a result has come since.
        let mut paragraph = None;
        for line in lines(self.text, self.gap.above.next).take_while(|line| line.start < last) {
            let is_first_paragraph = self.gap.last_blank.is_some() && !is_below_blank;
            let has_ended = self.has_ended && had.iter().any(Key::is_end);
            let is_too_late = |key: &Key| match key {
                Key::Size if self.first_moves.is_some() => true,
                _ if key.is_end() && (line.is_bare_result || is_first_paragraph) => false,
                _ => had.contains(key),
            };
            let is_apart = is_below_blank && (has_ended || next.class == Class::Moves);
            match line.class {
                Class::Blank => {
                    is_below_blank = true;
                    paragraph = Some(line.start);
                }
                Class::Title if has_ended || !is_first_paragraph => return line.start,
                Class::Headers if line.keys.iter().any(is_too_late) => {
                    return paragraph.unwrap_or(line.start);
                }
                Class::Headers if is_apart && line.keys.iter().any(Key::is_tag) => {
                    return line.start;
                }
                Class::Headers => {
                    paragraph.take_if(|_start| line.ends_game);
                    had.extend(line.keys);
                }
                _ => {}
            }
        }
        last
    }

    /// The first line of the game that begins at `cut`, unless that is a name below a blank line, or a PGN
    /// tag below a result.
    fn odd_start(&self, cut: Place) -> Option<Line> {
        let mut is_below_blank = false;
        let mut is_below_result = self.gap.above.ends_game;
        for line in lines(self.text, self.gap.above.next) {
            if matches!(line.class, Class::Blank | Class::Comment) {
                is_below_blank |= line.class == Class::Blank;
            } else if line.start < cut {
                is_below_blank = false;
                is_below_result = line.ends_game;
            } else {
                let is_pgn =
                    line.span(self.text).text.trim_start_matches(['>', ' ']).starts_with('[')
                        && matches!(line.class, Class::Headers | Class::Naming);
                let is_plain =
                    (line.class == Class::Naming && is_below_blank) || (is_pgn && is_below_result);
                return if is_plain { None } else { Some(line) };
            }
        }
        None
    }
}

/// The tags of a line that have any text.
fn tags_of<'a>(text: &'a str, line: &Line) -> impl Iterator<Item = (Tag, String)> + use<'a> {
    let has_tag = line.keys.iter().any(Key::is_tag);
    let tokens = if has_tag { Some(Tokens::new(text, line.start)) } else { None };
    tokens.into_iter().flatten().filter_map(|token| match token.value {
        Value::Tag { tag, text } if !text.text.is_empty() => Some((tag, text.text)),
        _ => None,
    })
}
