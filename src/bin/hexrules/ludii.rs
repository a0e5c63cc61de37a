//! Games as Ludii saves them. spec/notation.md describes the format.

use hexrules::{
    AnyMove, AnyPosition, Cell, Game, GameName, Outcome, Player,
    annuvin::{self, Reading},
    dualhex::{self, Size, Stone},
    record::Record,
};

#[derive(Debug)]
pub struct Fault {
    pub message: String,
    /// Whether the file was understood, but holds an illegal move or a wrong result.
    pub breaks_rules: bool,
}

fn unreadable(reason: impl Into<String>) -> Fault {
    Fault { message: reason.into(), breaks_rules: false }
}

fn broken(message: String) -> Fault {
    Fault { message, breaks_rules: true }
}

/// Lines that say nothing about the moves.
const IGNORED: [&str; 7] = [
    "RNG internal state",
    "LEGAL MOVES LIST SIZE",
    "numInitialPlacementMoves",
    "endtype",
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
    ending.eq_ignore_ascii_case("lud").then_some(name)
}

pub fn read(text: &str) -> Result<Record, Fault> {
    let mut trial = Trial::default();
    let mut last = (0, "");
    let locate = |fault: Fault, (number, line): (usize, &str)| {
        let shown: String = line.chars().take(48).flat_map(char::escape_debug).collect();
        Fault { message: format!("line {number}, at `{shown}`: {}", fault.message), ..fault }
    };
    for numbered @ (_, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            trial.read_line(numbered).map_err(|fault| locate(fault, numbered))?;
            last = numbered;
        }
    }
    let winner = trial.winner.take();
    let record = trial.finish().map_err(|fault| locate(fault, last))?;
    match (winner, record.position().outcome()) {
        (Some((stated, line)), actual) if Some(stated) != actual => {
            let actual = actual.map_or("none".into(), |outcome| outcome.to_string());
            let message =
                format!("wrong result: the file says {stated}, but its moves give {actual}");
            Err(locate(broken(message), line))
        }
        _ => Ok(record),
    }
}

#[derive(Default)]
struct Trial<'a> {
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
}

const OPTIONS_END: &str = "END GAME OPTIONS";

impl<'a> Trial<'a> {
    fn read_line(&mut self, numbered @ (_, line): (usize, &'a str)) -> Result<(), Fault> {
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        match (self.block_end, key.trim_end()) {
            (Some(end), _) if line == end => self.block_end = None,
            (Some(end), "Move") => return Err(unreadable(format!("expected {end} before a move"))),
            (Some(OPTIONS_END), _) => self.read_option(line)?,
            (Some(_), _) => {}
            (None, "game") if self.record.is_none() => {
                self.start(match description(line).map(str::to_ascii_lowercase).as_deref() {
                    Some("dualhex") => GameName::DualHex(Size::default()),
                    Some("annuvin") => GameName::Annuvin(Reading::Ludii),
                    _ => return Err(unreadable("expected DualHex.lud or Annuvin.lud")),
                });
            }
            (None, "START GAME OPTIONS") => self.block_end = Some(OPTIONS_END),
            (None, "NEW LEGAL MOVES LIST") => self.block_end = Some("END LEGAL MOVES LIST"),
            (None, "Move") => self.read_move(value)?,
            (None, "winner") if self.winner.is_none() => {
                let stated = match value.trim() {
                    "0" => Outcome::Draw,
                    "1" => Outcome::Win(Player::White),
                    "2" => Outcome::Win(Player::Black),
                    _ => return Err(unreadable("expected a winner of 0, 1 or 2")),
                };
                self.winner = Some((stated, numbered));
            }
            (None, key) if IGNORED.contains(&key) => {}
            (None, _) if self.record.is_none() && !line.contains("Move:") => {} // A title.
            (None, _) => return Err(unreadable("not a line of a game saved by Ludii")),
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

    fn read_option(&mut self, line: &str) -> Result<(), Fault> {
        let unplayed = self.record.as_ref().filter(|record| record.moves().is_empty());
        match (unplayed.map(Record::game), line.strip_prefix("Board Size/")) {
            (Some(GameName::DualHex(_)), Some(size)) if !self.sized => {
                self.sized = true;
                let size = size.parse::<Size>().map_err(|error| unreadable(error.to_string()))?;
                self.start(GameName::DualHex(size));
                Ok(())
            }
            _ => Err(unreadable(
                "the only option is DualHex's Board Size, once, between game= and the moves",
            )),
        }
    }

    fn read_move(&mut self, text: &str) -> Result<(), Fault> {
        let whole = text.strip_prefix("[Move:").and_then(|text| text.strip_suffix("]]"));
        let (own, actions) = (whole.and_then(|text| text.split_once("actions=[")))
            .filter(|(_, actions)| !actions.contains("mover="))
            .ok_or_else(|| unreadable("expected one whole move, [Move:…actions=[…]]"))?;
        let Some(record) = &self.record else {
            return Err(unreadable("a move comes before game="));
        };
        let site = |key: &str| {
            let site = number(own, key)?;
            let off_board =
                || broken(format!("site {site} breaks the rule `board`: it is off the board"));
            self.sites.get(site).copied().ok_or_else(off_board)
        };
        let (mover, position) = (number(own, "mover")?, *record.position());
        if mover == 0 && record.moves().is_empty() {
            let placed = (site("to")?, number(actions, "what")?);
            self.setup.push(placed);
            return Ok(());
        }
        let mv: AnyMove = match position {
            _ if actions.starts_with("Pass") => annuvin::Move::Pass.into(),
            AnyPosition::DualHex(_) => {
                let kind =
                    number(actions, "what")?.checked_sub(1).and_then(|what| Stone::ALL.get(what));
                let stone = *kind.ok_or_else(|| unreadable("expected a what= from 1 to 4"))?;
                dualhex::Move { stone, cell: site("to")? }.into()
            }
            _ => {
                let sign = if actions.contains("Remove:") { 'x' } else { '-' };
                let word = format!("{}{sign}{}", site("from")?, site("to")?);
                position.read_move(&word).map_err(|error| unreadable(error.to_string()))?
            }
        };
        if record.moves().is_empty() {
            self.check_setup(&position)?;
        }
        if let Some(due) = position.mover().filter(|&due| due as usize + 1 != mover) {
            let rule = if matches!(position, AnyPosition::DualHex(_)) { "turn" } else { "budget" };
            return Err(broken(format!(
                "{mv} breaks the rule `{rule}`: it is {due}'s move, not player {mover}'s"
            )));
        }
        let played = self.record.iter_mut().try_for_each(|record| record.push(mv));
        played.map_err(|illegal| broken(format!("{illegal}\n\n{}", position.diagram())))
    }

    /// A file may leave its setup out, but must not give another.
    fn check_setup(&self, start: &AnyPosition) -> Result<(), Fault> {
        let mut expected = Vec::new();
        if let AnyPosition::Annuvin(start) = start {
            for (player, what) in Player::ALL.into_iter().zip(1..) {
                expected.extend(start.stones(player).iter().map(|cell| (cell, what)));
            }
        }
        let same = self.setup.len() == expected.len()
            && expected.iter().all(|stone| self.setup.contains(stone));
        if same || self.setup.is_empty() {
            return Ok(());
        }
        Err(broken("the stones placed by mover=0 break the rule `setup`".into()))
    }

    fn finish(self) -> Result<Record, Fault> {
        if let Some(end) = self.block_end {
            return Err(unreadable(format!("the file ends before {end}")));
        }
        self.record.iter().try_for_each(|record| self.check_setup(&record.game().start()))?;
        self.record.ok_or_else(|| unreadable("the file has no game= line"))
    }
}

/// The number in the first `key=` field of `text`.
fn number(text: &str, key: &str) -> Result<usize, Fault> {
    let mut fields = text.split([',', ':', ']']).filter_map(|field| field.split_once('='));
    let value = fields
        .find(|(name, _)| name.trim() == key)
        .and_then(|(_, value)| value.trim().parse().ok());
    value.ok_or_else(|| unreadable(format!("expected a number after {key}=")))
}
