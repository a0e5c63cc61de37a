//! Games as Ludii saves them. spec/notation.md describes the format.

use alloc::{boxed::Box, format, vec::Vec};

use super::{
    Ending, Problem, Record, RecordError, Span, Stated,
    naming::{Settings, every_game},
    text::{Line, check_title},
};
use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, Outcome, Player, Rule,
    annuvin::{self, Reading},
    dualhex::{self, Size, Stone},
    error::Objection,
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
    let (name, extension) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    if extension.eq_ignore_ascii_case("lud") { Some(name) } else { None }
}

/// Takes the first game of `rest`.
pub fn take_game(rest: &mut Span<'_>, settings: &Settings) -> Result<Record, RecordError> {
    let mut starts = rest.text.lines().filter(|line| line.trim().starts_with("game="));
    let length = starts.nth(1).map_or(rest.text.len(), |line| rest.offset_of(line));
    let part = Span { text: &rest.text[..length], ..*rest };
    *rest = rest.after(length);

    let mut trial = Trial::default();
    let mut last = part;
    for line in part.lines() {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        last = Span { text, ..line };
        if !trial.read_line(last, settings).map_err(|problem| last.error(problem))? {
            check_title(&mut Line::first_of(last))?;
        }
    }
    let (winner, stated_at) = trial.winner.unzip();
    trial.finish(winner, settings).map_err(|problem| stated_at.unwrap_or(last).error(problem))
}

/// What has been read of one game, which Ludii calls a trial.
#[derive(Default)]
struct Trial<'a> {
    /// The name of its description, from the `game=` line.
    description: Option<&'a str>,
    size: Option<Size>,
    /// The record exists from the first move on.
    record: Option<Record>,
    /// The cells, in the order of Ludii's site numbers.
    sites: Vec<Cell>,
    /// The line that ends the block being read.
    block_end: Option<&'static str>,
    /// The stones that the file sets up, with their `what=`.
    setup: Vec<(Cell, usize)>,
    winner: Option<(Outcome, Span<'a>)>,
    at_limit: bool,
}

const OPTIONS_END: &str = "END GAME OPTIONS";

impl<'a> Trial<'a> {
    /// Reads a line, and says whether it is one of Ludii's. Any other line must be a title.
    fn read_line(&mut self, at: Span<'a>, settings: &Settings) -> Result<bool, Problem> {
        let line = at.text;
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        let has_begun = self.description.is_some() || self.record.is_some();
        match (self.block_end, key.trim_end()) {
            (Some(end), _) if line == end => self.block_end = None,
            (Some(end), "Move") => {
                return Err(Problem::Unreadable(format!("expected {end} before a move")));
            }
            (Some(OPTIONS_END), _) => match line.strip_prefix("Board Size/") {
                Some(size) if self.size.is_none() && self.record.is_none() => {
                    self.size = Some(size.parse()?)
                }
                _ => {
                    return Err(
                        "the only option is DualHex's Board Size, once, above the moves".into()
                    );
                }
            },
            (Some(_), _) => {}
            (None, "game") if !has_begun => {
                self.description = Some(description(line).unwrap_or(value.trim()))
            }
            (None, "endtype") => self.at_limit = matches!(value.trim(), "TurnLimit" | "MoveLimit"),
            (None, "START GAME OPTIONS") => self.block_end = Some(OPTIONS_END),
            (None, "NEW LEGAL MOVES LIST") => self.block_end = Some("END LEGAL MOVES LIST"),
            (None, "Move") => {
                let mut record = self.record.take().map_or_else(|| self.begin(settings), Ok)?;
                self.read_move(value, &mut record)?;
                self.record = Some(record);
            }
            (None, "winner") if self.winner.is_none() => {
                let stated = match value.trim() {
                    "0" => Outcome::Draw,
                    "1" => Outcome::Win(Player::White),
                    "2" => Outcome::Win(Player::Black),
                    _ => return Err("expected a winner of 0, 1 or 2".into()),
                };
                self.winner = Some((stated, at));
            }
            (None, key) if IGNORED.contains(&key) => {}
            (None, _) if !has_begun && !line.contains("Move:") => return Ok(false),
            (None, _) => return Err("not a line of a game saved by Ludii".into()),
        }
        Ok(true)
    }

    /// The record before its first move.
    fn begin(&mut self, settings: &Settings) -> Result<Record, Problem> {
        let described =
            |name: &str| self.description.is_some_and(|it| it.eq_ignore_ascii_case(name));
        let is_named = described("dualhex") || described("annuvin");
        if !is_named && settings.games.is_empty() {
            return Err(Problem::Naming(
                "expected a line game= with DualHex.lud or Annuvin.lud".into(),
            ));
        }
        let fitting = |size: Option<Size>| {
            let mut games = every_game();
            games.retain(|&game| match game {
                GameName::DualHex(its) => {
                    !described("annuvin") && size.is_none_or(|size| size == its)
                }
                GameName::Annuvin(reading) => {
                    reading == Reading::Ludii && !described("dualhex") && self.size.is_none()
                }
            });
            games
        };
        // Ludii writes no option for its default size.
        let game = settings.choose(&fitting(self.size), is_named);
        let game = game.or_else(|_| {
            settings.choose(&fitting(self.size.or(Some(Size::default()))), is_named)
        })?;
        if let GameName::DualHex(size) = game {
            self.sites = dualhex::rules::board(size).iter().collect();
            self.sites.sort_by_key(|cell| (cell.x() + cell.y(), cell.x()));
        } else {
            self.sites = annuvin::rules::board().iter().collect();
        }
        Ok(Record::new(game))
    }

    fn read_move(&mut self, text: &str, record: &mut Record) -> Result<(), Problem> {
        let (own, actions) =
            split_move(text).ok_or("expected one whole move, [Move:…actions=[…]]")?;
        let site = |key: &str| {
            self.sites.get(number(own, key)?).copied().ok_or(Problem::Breaks(Objection::OFF_BOARD))
        };
        let mover = number(own, "mover")?;
        let position = record.position;
        if position.outcome() == Some(Outcome::Draw) {
            let reason = "the game goes on past Ludii's default limits, so its limit was raised; \
                annuvin-ludii is drawn at 2,500 turns or 10,000 moves";
            return Err(Problem::Breaks(Objection::new(Rule::DrawLimits, reason)));
        } else if let Some(player) = actions.strip_prefix("Forfeit:player=") {
            let winner = match player.split(',').next() {
                Some("P1") => Player::Black,
                Some("P2") => Player::White,
                _ => return Err("expected a forfeit by P1 or P2".into()),
            };
            return record.conclude(Some(Ending::Resignation), Stated::Given(Outcome::Win(winner)));
        } else if mover == 0 {
            let is_setup =
                record.moves().is_empty() && self.setup.len() < usual_setup(&position).len();
            if !is_setup || !actions.starts_with("Add:") {
                return Err(
                    "the board was edited in Ludii's sandbox, which no rule allows for".into()
                );
            }
            self.setup.push((site("to")?, number(actions, "what")?));
            return Ok(());
        }
        let mv: AnyMove = match position {
            _ if actions.starts_with("Pass") => annuvin::Move::Pass.into(),
            AnyPosition::DualHex(_) => {
                let kind =
                    number(actions, "what")?.checked_sub(1).and_then(|what| Stone::ALL.get(what));
                let stone = *kind.ok_or("expected a what= from 1 to 4")?;
                dualhex::Move { stone, cell: site("to")? }.into()
            }
            AnyPosition::Annuvin(at) => {
                let leg =
                    annuvin::Move::along(site("from")?, site("to")?, actions.contains("Remove:"));
                annuvin::notation::as_meant(&at, leg).into()
            }
        };
        if record.moves().is_empty() {
            check_setup(&self.setup, &position)?;
        }
        let out_of_turn = |reason| Err(Objection::new(record.rule_of_turns(), reason).to(mv));
        let pushed = match position.mover() {
            Some(Player::White) if mover != 1 => out_of_turn("it is white's move"),
            Some(Player::Black) if mover != 2 => out_of_turn("it is black's move"),
            _ => record.push(mv),
        };
        pushed.map_err(|illegal| Problem::Illegal(illegal, Box::new(position)))
    }

    fn finish(mut self, winner: Option<Outcome>, settings: &Settings) -> Result<Record, Problem> {
        if let Some(end) = self.block_end {
            return Err(Problem::Unreadable(format!("the file ends before {end}")));
        }
        let mut record = self.record.take().map_or_else(|| self.begin(settings), Ok)?;
        check_setup(&self.setup, &record.start())?;
        // Ludii's limits are a setting, so a game may have met them before the rules' own.
        if self.at_limit && record.result().is_none() {
            record.conclude(Some(Ending::Limit), Stated::Given(winner.unwrap_or(Outcome::Draw)))?;
        } else if let Some(winner) = winner {
            record.conclude(None, Stated::Given(winner))?;
        }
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
    Err(Problem::Breaks(Objection::new(Rule::Setup, "mover=0 does not place the usual stones")))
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
    value.ok_or_else(|| Problem::Unreadable(format!("expected a number after {key}=")))
}
