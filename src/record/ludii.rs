//! Games as Ludii saves them. spec/notation.md describes the format.

use alloc::{boxed::Box, format, vec::Vec};

use super::{Ending, Problem, Record, RecordError, part::Part};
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
    let mut last = (part.first_line, "");
    for (number, line) in part.lines().map(|(number, line)| (number, line.trim())) {
        if !line.is_empty() && !line.starts_with('#') {
            last = (number, line);
            trial.read_line(last).map_err(|problem| problem.at(number, line))?;
        }
    }
    let winner = trial.winner;
    let at_limit = trial.at_limit;
    let mut record = trial.finish().map_err(|problem| problem.at(last.0, last.1))?;
    // Ludii's limits are a setting, so a game may have met them before the rules' own.
    let meets_limit = at_limit && record.result().is_none();
    let (stated, (number, line)) = match winner {
        Some(winner) => winner,
        None if meets_limit => (Outcome::Draw, last),
        None => return Ok(record),
    };
    if meets_limit {
        record
            .conclude(Some(Ending::Limit), Some(stated))
            .map_err(|problem| problem.at(number, line))?;
    } else if record.result() != Some(stated) {
        return Err(
            Problem::WrongResult { stated: Some(stated), actual: record.result() }.at(number, line)
        );
    }
    Ok(record)
}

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
    winner: Option<(Outcome, (usize, &'a str))>,
    at_limit: bool,
}

const OPTIONS_END: &str = "END GAME OPTIONS";

impl<'a> Trial<'a> {
    fn read_line(&mut self, numbered @ (_, line): (usize, &'a str)) -> Result<(), Problem> {
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        match (self.block_end, key.trim_end()) {
            (Some(end), _) if line == end => self.block_end = None,
            (Some(end), "Move") => {
                return Err(Problem::unreadable(&format!("expected {end} before a move")));
            }
            (Some(OPTIONS_END), _) => self.read_option(line)?,
            (Some(_), _) => {}
            (None, "game") if self.record.is_none() => {
                let name = description(line).map(str::to_ascii_lowercase);
                self.start(match (name.as_deref(), self.fallback) {
                    (Some("dualhex"), _) => GameName::DualHex(Size::default()),
                    (Some("annuvin"), _) | (_, Some(GameName::Annuvin(_))) => GameName::Annuvin(Reading::Ludii),
                    (_, Some(dualhex)) => dualhex,
                    (_, None) => {
                        let reason = "expected DualHex.lud or Annuvin.lud; if it was renamed, name the game with --game";
                        return Err(Problem::unreadable(reason));
                    }
                });
            }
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
        let whole = text.strip_prefix("[Move:").and_then(|text| text.strip_suffix("]]"));
        let (own, actions) = (whole.and_then(|text| text.split_once("actions=[")))
            .filter(|(_, actions)| !actions.contains("mover="))
            .ok_or_else(|| Problem::unreadable("expected one whole move, [Move:…actions=[…]]"))?;
        let Some(record) = &self.record else {
            return Err(Problem::unreadable("a move comes before game="));
        };
        let site = |key: &str| {
            let off_board = Problem::Breaks(Rule::Board, "that site is off the board");
            self.sites.get(number(own, key)?).copied().ok_or(off_board)
        };
        let mover = number(own, "mover")?;
        let position = *record.position();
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
        if let Some(player) = actions.strip_prefix("Forfeit:player=") {
            return self.read_forfeit(player);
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
            self.check_setup(&position)?;
        }
        let refusal = |illegal| Problem::Illegal(illegal, Box::new(position));
        if let Some(due) = position.mover().filter(|&due| due as usize + 1 != mover) {
            let rule =
                if matches!(position, AnyPosition::DualHex(_)) { Rule::Turn } else { Rule::Budget };
            let reason = ["it is white's move", "it is black's move"][due as usize];
            return Err(refusal(IllegalMove { refused: mv, rule, reason }));
        }
        self.record.iter_mut().try_for_each(|record| record.push(mv)).map_err(refusal)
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

    /// A file may leave its setup out, but must not give another.
    fn check_setup(&self, start: &AnyPosition) -> Result<(), Problem> {
        if self.setup.is_empty()
            || usual_setup(start).iter().all(|stone| self.setup.contains(stone))
        {
            return Ok(());
        }
        Err(Problem::Breaks(Rule::Setup, "the stones placed by mover=0 are not the usual ones"))
    }

    fn finish(self) -> Result<Record, Problem> {
        if let Some(end) = self.block_end {
            return Err(Problem::unreadable(&format!("the file ends before {end}")));
        }
        self.record.iter().try_for_each(|record| self.check_setup(&record.game().start()))?;
        self.record.ok_or_else(|| Problem::unreadable("the file has no game= line"))
    }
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
