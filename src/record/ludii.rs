//! Games as Ludii saves them. spec/notation.md describes the format.

use alloc::{boxed::Box, format, vec::Vec};

use super::{Ending, Problem, Record, RecordError, error::Span, part::Part};
use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, IllegalMove, Outcome, Player, Rule,
    annuvin::{self, Reading},
    dualhex::{self, Size, Stone},
};

/// Lines that say nothing about the moves.
const IGNORED: [&str; 6] = [
    "RNG internal state",
    "LEGAL MOVES LIST SIZE",
    "numInitialPlacementMoves",
    "rankings",
    "SANDBOX",
    "LUDII_VERSION",
];

pub fn is_trial(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        line.starts_with("Move=[") || line == "START GAME OPTIONS" || description(line).is_some()
    })
}

/// The name of the description file, if this is the `game=` line.
fn description(line: &str) -> Option<&str> {
    let path = line.strip_prefix("game=")?;
    let (name, ending) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    if ending.eq_ignore_ascii_case("lud") { Some(name) } else { None }
}

/// Reads the first game of `rest`, and says how much of the text that took.
pub fn read_first(rest: Part<'_>) -> (usize, Result<Record, RecordError>) {
    let mut starts = rest.text.lines().filter(|line| line.trim().starts_with("game="));
    let length = starts.nth(1).map_or(rest.text.len(), |line| rest.offset_of(line));
    (length, read(Part { text: &rest.text[..length], ..rest }))
}

fn read(part: Part<'_>) -> Result<Record, RecordError> {
    let mut trial = Trial { fallback: part.fallback, ..Trial::default() };
    let mut last = Span { line: part.first_line, text: "" };
    for (number, line) in part.lines() {
        let text = line.trim();
        if !text.is_empty() && !text.starts_with('#') {
            last = Span { line: number, text };
            trial.read_line(last).map_err(|problem| last.blame(problem))?;
        }
    }
    let winner = trial.winner;
    let at_limit = trial.at_limit;
    let mut record = trial.finish().map_err(|problem| last.blame(problem))?;
    // Ludii's limits are a setting, so a game may have met them before the rules' own.
    if at_limit && record.result().is_none() {
        let (stated, line) = winner.unwrap_or((Outcome::Draw, last));
        record
            .conclude(Some(Ending::Limit), Some(stated))
            .map_err(|problem| line.blame(problem))?;
    } else if let Some((stated, line)) = winner
        && record.result() != Some(stated)
    {
        return Err(
            line.blame(Problem::WrongResult { stated: Some(stated), actual: record.result() })
        );
    }
    Ok(record)
}

/// What has been read of one game, which Ludii calls a trial.
#[derive(Default)]
struct Trial<'a> {
    fallback: Option<GameName>,
    record: Option<Record>,
    /// The cells, in the order of Ludii's site numbers.
    sites: Vec<Cell>,
    /// Whether an option has given the size.
    sized: bool,
    /// The line that ends the block being read.
    block_end: Option<&'static str>,
    /// The stones that the file sets up, with their `what=`.
    setup: Vec<(Cell, usize)>,
    winner: Option<(Outcome, Span<'a>)>,
    at_limit: bool,
}

const OPTIONS_END: &str = "END GAME OPTIONS";

impl<'a> Trial<'a> {
    fn read_line(&mut self, numbered: Span<'a>) -> Result<(), Problem> {
        let line = numbered.text;
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        match (self.block_end, key.trim_end()) {
            (Some(end), _) if line == end => self.block_end = None,
            (Some(end), "Move") => {
                return Err(Problem::unreadable(&format!("expected {end} before a move")));
            }
            (Some(OPTIONS_END), _) => self.read_option(line)?,
            (Some(_), _) => {}
            (None, "game") if self.record.is_none() => self.start(self.game_named(line)?),
            (None, "endtype") => self.at_limit = matches!(value.trim(), "TurnLimit" | "MoveLimit"),
            (None, "START GAME OPTIONS") => self.block_end = Some(OPTIONS_END),
            (None, "NEW LEGAL MOVES LIST") => self.block_end = Some("END LEGAL MOVES LIST"),
            (None, "Move") => self.read_move(value)?,
            (None, "winner") if self.winner.is_none() => {
                let stated = match value.trim() {
                    "0" => Outcome::Draw,
                    "1" => Outcome::Win(Player::White),
                    "2" => Outcome::Win(Player::Black),
                    _ => return Err(Problem::unreadable("expected a winner of 0, 1 or 2")),
                };
                self.winner = Some((stated, numbered));
            }
            (None, key) if IGNORED.contains(&key) => {}
            (None, _) if self.record.is_none() && !line.contains("Move:") => {} // A title.
            (None, _) => return Err(Problem::unreadable("not a line of a game saved by Ludii")),
        }
        Ok(())
    }

    fn game_named(&self, line: &str) -> Result<GameName, Problem> {
        let name = description(line).map(str::to_ascii_lowercase);
        match (name.as_deref(), self.fallback) {
            (Some("dualhex"), _) => Ok(GameName::DualHex(Size::default())),
            (Some("annuvin"), _) | (_, Some(GameName::Annuvin(_))) => {
                Ok(GameName::Annuvin(Reading::Ludii))
            }
            (_, Some(dualhex)) => Ok(dualhex),
            (_, None) => Err(Problem::unreadable(
                "expected DualHex.lud or Annuvin.lud; if it was renamed, name the game with --game",
            )),
        }
    }

    fn start(&mut self, game: GameName) {
        self.record = Some(Record::new(game));
        if let GameName::DualHex(size) = game {
            self.sites = dualhex::rules::board(size).iter().collect();
            self.sites.sort_by_key(|cell| (cell.x() + cell.y(), cell.x()));
        } else {
            self.sites = annuvin::rules::board().iter().collect();
        }
    }

    fn read_option(&mut self, line: &str) -> Result<(), Problem> {
        let unplayed = self.record.as_ref().filter(|record| record.moves().is_empty());
        match (unplayed.map(Record::game), line.strip_prefix("Board Size/")) {
            (Some(GameName::DualHex(_)), Some(size)) if !self.sized => {
                self.sized = true;
                let size = size.parse::<Size>().map_err(Problem::Syntax)?;
                self.start(GameName::DualHex(size));
                Ok(())
            }
            _ => Err(Problem::unreadable(
                "the only option is DualHex's Board Size, once, between game= and the moves",
            )),
        }
    }

    fn read_move(&mut self, text: &str) -> Result<(), Problem> {
        let Some((own, actions)) = split_move(text) else {
            return Err(Problem::unreadable("expected one whole move, [Move:…actions=[…]]"));
        };
        let Some(record) = &mut self.record else {
            return Err(Problem::unreadable("a move comes before game="));
        };
        let site = |key: &str| {
            let off_board = Problem::Breaks(Rule::Board, "that site is off the board");
            self.sites.get(number(own, key)?).copied().ok_or(off_board)
        };
        let mover = number(own, "mover")?;
        let position = *record.position();
        if position.outcome() == Some(Outcome::Draw) {
            let reason = "the game goes on past Ludii's default limits, so its limit was raised; \
                annuvin-ludii is drawn at 2,500 turns or 10,000 moves";
            return Err(Problem::Breaks(Rule::DrawLimits, reason));
        }
        if let Some(player) = actions.strip_prefix("Forfeit:player=") {
            return self.read_forfeit(player);
        }
        if mover == 0 {
            let is_setup = record.moves().is_empty()
                && self.setup.len() < usual_setup(&position).len()
                && actions.starts_with("Add:");
            if !is_setup {
                return Err(Problem::unreadable(
                    "the board was edited in Ludii's sandbox, which no rule allows for",
                ));
            }
            let placed = (site("to")?, number(actions, "what")?);
            self.setup.push(placed);
            return Ok(());
        }
        let mv: AnyMove = match position {
            _ if actions.starts_with("Pass") => annuvin::Move::Pass.into(),
            AnyPosition::DualHex(_) => {
                let kind =
                    number(actions, "what")?.checked_sub(1).and_then(|what| Stone::ALL.get(what));
                let stone =
                    *kind.ok_or_else(|| Problem::unreadable("expected a what= from 1 to 4"))?;
                dualhex::Move { stone, cell: site("to")? }.into()
            }
            _ => {
                let sign = if actions.contains("Remove:") { 'x' } else { '-' };
                let word = format!("{}{sign}{}", site("from")?, site("to")?);
                position.read_move(&word).map_err(Problem::Syntax)?
            }
        };
        if record.moves().is_empty() {
            check_setup(&self.setup, &position)?;
        }
        let refusal = |illegal| Problem::Illegal(illegal, Box::new(position));
        if let Some(due) = position.mover().filter(|&due| due as usize + 1 != mover) {
            let rule =
                if matches!(position, AnyPosition::DualHex(_)) { Rule::Turn } else { Rule::Budget };
            let reason = match due {
                Player::White => "it is white's move",
                Player::Black => "it is black's move",
            };
            return Err(refusal(IllegalMove { refused: mv, rule, reason }));
        }
        record.push(mv).map_err(refusal)
    }

    /// A forfeit is a resignation, by the player that it names.
    fn read_forfeit(&mut self, player: &str) -> Result<(), Problem> {
        let loser = match player.split(',').next() {
            Some("P1") => Player::White,
            Some("P2") => Player::Black,
            _ => return Err(Problem::unreadable("expected a forfeit by P1 or P2")),
        };
        match &mut self.record {
            Some(record) if record.ending().is_none() => {
                record.conclude(Some(Ending::Resignation), Some(Outcome::Win(!loser)))
            }
            _ => Err(Problem::Breaks(Rule::GameOver, "play was stopped")),
        }
    }

    fn finish(self) -> Result<Record, Problem> {
        if let Some(end) = self.block_end {
            return Err(Problem::unreadable(&format!("the file ends before {end}")));
        }
        let record =
            self.record.ok_or_else(|| Problem::unreadable("the file has no game= line"))?;
        check_setup(&self.setup, &record.game().start())?;
        Ok(record)
    }
}

/// The fields of a move itself, and those of its actions.
fn split_move(text: &str) -> Option<(&str, &str)> {
    let whole = text.strip_prefix("[Move:")?.strip_suffix("]]")?;
    let (own, actions) = whole.split_once("actions=[")?;
    let holds_another_move = actions.contains("mover=");
    if holds_another_move { None } else { Some((own, actions)) }
}

/// A file may leave its setup out, but must not give another.
fn check_setup(setup: &[(Cell, usize)], start: &AnyPosition) -> Result<(), Problem> {
    if setup.is_empty() || usual_setup(start).iter().all(|stone| setup.contains(stone)) {
        return Ok(());
    }
    Err(Problem::Breaks(Rule::Setup, "the stones placed by mover=0 are not the usual ones"))
}

/// The stones that Ludii places before the first move, with their `what=`.
fn usual_setup(start: &AnyPosition) -> Vec<(Cell, usize)> {
    let AnyPosition::Annuvin(start) = start else { return Vec::new() };
    let stones = |(player, what)| start.stones(player).iter().map(move |cell| (cell, what));
    Player::ALL.into_iter().zip(1..).flat_map(stones).collect()
}

/// The number in the first `key=` field of `text`.
fn number(text: &str, key: &str) -> Result<usize, Problem> {
    let mut fields = text.split([',', ':', ']']).filter_map(|field| field.split_once('='));
    let value = fields
        .find(|(name, _)| name.trim() == key)
        .and_then(|(_, value)| value.trim().parse().ok());
    value.ok_or_else(|| Problem::unreadable(&format!("expected a number after {key}=")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_is_named_by_a_path_of_any_system() {
        assert_eq!(description(r"game=C:\games\DualHex.LUD"), Some("DualHex"));
        assert_eq!(description("game=../a.b/Annuvin.lud"), Some("Annuvin"));
        assert_eq!(description("game=annuvin"), None);
    }

    #[test]
    fn a_move_is_one_whole_line_and_its_first_field_counts() {
        let text = "[Move:mover=1,to=7,actions=[Add:to=8,what=2]]";
        let (own, actions) = split_move(text).unwrap();
        assert_eq!(number(own, "to").ok(), Some(7));
        assert_eq!(number(actions, "what").ok(), Some(2));
        assert!(number(own, "what").is_err());
        assert_eq!(split_move(&text[..text.len() - 1]), None);
        assert_eq!(split_move(&text.repeat(2)), None);
    }
}
