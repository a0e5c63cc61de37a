//! Writes scripts that offer moves which are off the board, but which a careless parser reads as legal.
//!
//! An engine that reads one digit of a row takes `WX@a10` for `WX@a1`. One that subtracts 1 from row 0 may
//! land on its last row, or stay on its first. So each move here is a legal move with one row changed.

use std::collections::BTreeMap;

use super::categories::{Categories, Situation, category_of};
use crate::{
    AnyPosition, Game, GameName,
    record::Record,
    testing::{
        conform::{
            referee::Referee,
            script::{Command, MoveText, QUESTIONS, Script},
            unit::Unit,
        },
        random::Random,
    },
};

/// This many positions of each situation are searched for new moves, because the first may have no move that touches
/// the first row or the last.
const MOST_VISITS: usize = 8;

const ANNUVIN_ROWS: u8 = 7;

/// How a row that is off the board may be taken for one that is on it.
#[derive(Clone, Copy, Hash)]
enum Slip {
    ZeroAsFirstRow,
    ZeroAsLastRow,
    FirstDigitLost,
    LastDigitLost,
}

/// One cell of a legal move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// Which of the move's cells it is, counted from 0.
    index: usize,
    row: u8,
    text_captures: bool,
}

/// Plays each game. It offers each kind of misreading in each situation, and each wrong row at least once.
pub fn scripts(games: &[Record], unit: Unit) -> Vec<Script> {
    let mut met = Categories::default();
    let mut visits: BTreeMap<Situation, usize> = BTreeMap::new();
    let mut scripts = Vec::new();
    for game in games {
        let mut referee = Referee::new();
        let mut script = Vec::new();
        let mut useful_length = 0;
        for command in unit.playing(game, &[]) {
            referee.follow(&command);
            script.push(command);
            let visits = visits.entry(Situation::of(referee.position())).or_default();
            *visits += 1;
            if *visits > MOST_VISITS {
                continue;
            }
            let move_texts = new_texts(referee.position(), unit, &mut met);
            if !move_texts.is_empty() {
                // An engine that plays another game or size should fail a question first, because that report
                // explains more.
                script.extend(QUESTIONS);
                script.extend(move_texts.into_iter().map(Command::Play));
                script.extend(QUESTIONS);
                useful_length = script.len();
            }
        }
        script.truncate(useful_length);
        if !script.is_empty() {
            scripts.push(script);
        }
    }
    scripts
}

/// The moves at this position that are of a category not yet `met`.
fn new_texts(position: &AnyPosition, unit: Unit, met: &mut Categories) -> Vec<MoveText> {
    let last_row = last_row(position.game());
    let situation = Situation::of(position);
    let mut move_texts = Vec::new();
    for (place, legal) in text_for_each_place(position, unit) {
        for (slip, row) in misread_as(place.row, last_row) {
            let here = category_of("here", (situation, place.index, place.text_captures, slip));
            let anywhere = category_of("anywhere", (place.index, row, slip));
            let is_new_here = met.insert(here);
            let is_new_row = met.insert(anywhere);
            if is_new_here || is_new_row {
                move_texts.push(MoveText::OffBoard(with_row(&legal, place.index, row)));
            }
        }
    }
    move_texts
}

/// A legal move with one row changed to one that is off the board, and that a parser may take for it.
pub fn misread(legal: &MoveText, game: GameName, random: &mut Random) -> Option<MoveText> {
    let text = legal.to_string();
    let index = random.below(rows_in(&text).count());
    let row = rows_in(&text).nth(index)?.parse().ok()?;
    let mut wrong_rows = misread_as(row, last_row(game));
    // Only the first row and the last can be read from row 0, so they take that chance half of the time.
    if wrong_rows.last().is_some_and(|&(_, row)| row == 0) && random.one_in(2) {
        wrong_rows.retain(|&(_, row)| row == 0);
    }
    let &(_, wrong_row) = wrong_rows.get(random.below(wrong_rows.len()))?;
    Some(MoveText::OffBoard(with_row(&text, index, wrong_row)))
}

fn last_row(game: GameName) -> u8 {
    match game {
        GameName::DualHex(size) => size.get(),
        GameName::Annuvin(_) => ANNUVIN_ROWS,
    }
}

fn text_for_each_place(position: &AnyPosition, unit: Unit) -> BTreeMap<Place, String> {
    let mut move_texts = BTreeMap::new();
    for move_text in unit.legal_texts(position) {
        let text = move_text.to_string();
        let text_captures = position.annuvin().is_some() && text.contains('x');
        for (index, digits) in rows_in(&text).enumerate() {
            let row = digits.parse().expect("a row is a number");
            move_texts.entry(Place { index, row, text_captures }).or_insert_with(|| text.clone());
        }
    }
    move_texts
}

/// The rows off the board that a parser may take for `row`.
fn misread_as(row: u8, last_row: u8) -> Vec<(Slip, u8)> {
    let mut rows = Vec::new();
    if row < 10 {
        rows.extend((0..=9).map(|digit| (Slip::LastDigitLost, 10 * row + digit)));
        rows.extend((1..=9).map(|digit| (Slip::FirstDigitLost, 10 * digit + row)));
        rows.retain(|&(_, wrong_row)| wrong_row > last_row);
    }
    if row == 1 {
        rows.push((Slip::ZeroAsFirstRow, 0));
    }
    if row == last_row {
        rows.push((Slip::ZeroAsLastRow, 0));
    }
    rows
}

/// The digits of the row of each cell in a move text.
fn rows_in(move_text: &str) -> impl Iterator<Item = &str> {
    move_text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The move with another row in one of its cells.
fn with_row(move_text: &str, index: usize, row: u8) -> String {
    let between_rows =
        move_text.split(|letter: char| letter.is_ascii_digit()).filter(|it| !it.is_empty());
    let mut changed = String::new();
    for (other_index, (before, digits)) in between_rows.zip(rows_in(move_text)).enumerate() {
        changed += before;
        if other_index == index {
            changed += &row.to_string();
        } else {
            changed += digits;
        }
    }
    changed
}
