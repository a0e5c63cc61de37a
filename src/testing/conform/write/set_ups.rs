//! Writes scripts that set up a position, and then each variation of its line that changes one field.
//!
//! A valid variation is set up directly after the position, which finds a cache whose key lacks that field. The
//! engine must refuse an invalid variation and change nothing.

use super::onward;
use crate::testing::conform::{
    options::Options,
    referee::position_after,
    script::{Command, QUESTIONS, Script},
    unit::Unit,
};
use crate::{
    AnyPosition, Cell, Game, GameName, Player,
    annuvin::{self, Reading, Setup},
    dualhex::{self, Axis, Stone},
    random::Dice,
    testing::random::Random,
};

/// A position's line, split into its fields.
#[derive(Clone)]
struct Line {
    game: GameName,
    fields: Vec<(String, String)>,
}

impl Line {
    fn of(position: &AnyPosition) -> Self {
        let text = position.to_string();
        let fields = text.split(' ').filter_map(|field| field.split_once('='));
        let fields = fields.map(|(key, value)| (key.into(), value.into())).collect();
        Self { game: position.game(), fields }
    }

    fn text(&self) -> String {
        let mut text = self.game.to_string();
        for (key, value) in &self.fields {
            text += &format!(" {key}={value}");
        }
        text
    }

    fn without(&self, key: &str) -> Self {
        let mut line = self.clone();
        line.fields.retain(|(other, _)| other != key);
        line
    }

    fn with(&self, key: &str, value: impl ToString) -> Self {
        let mut line = self.without(key);
        line.fields.push((key.into(), value.to_string()));
        line
    }

    /// The line with one more cell in one of its lists of cells.
    fn adding(&self, key: &str, cell: Cell) -> Self {
        match self.fields.iter().find(|(other, cells)| other == key && !cells.is_empty()) {
            Some((_, cells)) => self.with(key, format!("{cells},{cell}")),
            None => self.with(key, cell),
        }
    }
}

/// The script for one position.
pub fn script(position: &AnyPosition, options: &Options, seed: u64) -> Script {
    let mut random = Random::new(seed);
    let lines = match position {
        AnyPosition::DualHex(at) => dualhex_edits(at, options, Dice(random.number())),
        AnyPosition::Annuvin(at) => annuvin_edits(at, options, Dice(random.number())),
    };
    let first_game = options.first_game();
    let mut script = Vec::from([Command::NewGame(first_game)]);
    let first_text = |at: &AnyPosition| options.unit().legal_texts(at).into_iter().next();
    // With `malformed` the fields come in any order, and some or all are left to their defaults.
    let mut set_up = |at: &AnyPosition, is_shortest: bool| {
        let mut line = Line::of(at);
        if options.malformed {
            random.shuffle(&mut line.fields);
            for (key, _) in line.fields.clone() {
                let shorter = line.without(&key);
                let is_chosen = is_shortest || random.number().is_multiple_of(2);
                if is_chosen && shorter.text().parse() == Ok(*at) {
                    line = shorter;
                }
            }
        }
        Command::SetPosition(line.text())
    };
    let mut openings = seed % 2;
    for line in lines {
        match line.text().parse::<AnyPosition>() {
            Ok(other) if other != *position => {
                for (at, is_shortest) in [(position, false), (&other, true), (position, true)] {
                    script.push(set_up(at, is_shortest));
                    script.extend(QUESTIONS);
                    script.extend(QUESTIONS);
                }
                // Some fields show only in which moves are refused, or only after a move.
                script.push(set_up(&other, false));
                if options.refusals {
                    let moves_before = options.unit().legal_texts(position).into_iter().rev();
                    let now_illegal =
                        moves_before.filter(|move_text| move_text.is_illegal_at(&other));
                    script.extend(now_illegal.take(2).map(Command::Play));
                }
                script.extend(first_text(&other).map(Command::Play));
                script.extend(QUESTIONS);
                // A field that the line leaves out must not keep its value from an unrelated game.
                if options.malformed {
                    openings += 1;
                    script.push(Command::NewGame(first_game));
                    if openings.is_multiple_of(2) {
                        script.extend(first_text(&first_game.start()).map(Command::Play));
                    }
                    script.push(set_up(&other, true));
                    script.extend(QUESTIONS);
                }
            }
            Err(_) if options.malformed => {
                let game_begins = script.len();
                script.push(Command::NewGame(first_game));
                script.extend(first_text(&first_game.start()).map(Command::Play));
                script.push(Command::SetPosition(line.text()));
                script.extend(QUESTIONS);
                if options.undo {
                    script.push(Command::Undo);
                    script.extend(QUESTIONS);
                }
                let here = position_after(&script[game_begins..]);
                let seed = seed ^ script.len() as u64;
                script.extend(onward::commands(&here, options.unit(), seed));
            }
            _ => {}
        }
    }
    script
}

/// Lines that differ from the position's in one field. Some are valid, and some are not.
fn dualhex_edits(position: &dualhex::Position, options: &Options, mut dice: Dice) -> Vec<Line> {
    // The mover follows from the stones, so it is given only where it is the field that is changed.
    let line = Line::of(&(*position).into()).without("mover");
    let mut lines = Vec::from([line.without("first")]);
    lines.extend(Stone::ALL.map(|stone| line.with("first", stone)));
    lines.extend(position.mover().map(|mover| line.with("mover", !mover)));
    let side = position.size().get();
    let mut games = options.covered.clone();
    games.sort_by_key(|game| game.start().move_index_count().abs_diff(position.move_index_count()));
    lines.extend(games.into_iter().take(3).map(|game| Line { game, ..line.clone() }));

    // The stone to change is one that the win needs, if there is one, because changing that stone changes the
    // answers.
    let board = position.board();
    let chain = Axis::ALL.into_iter().find_map(|axis| position.winning_chain(axis));
    let stones = chain.unwrap_or(board.occupied());
    let Some(cell) = stones.iter().nth(dice.below(stones.len())) else { return lines };
    let Some(kind) = board.get(cell) else { return lines };
    let others = board.stones(kind) - cell.into();
    let lifted = line.without(&kind.to_string());
    let lifted = if others.is_empty() { lifted } else { lifted.with(&kind.to_string(), others) };
    lines.extend(Stone::ALL.map(|other| lifted.adding(&other.to_string(), cell)));

    let empty = dualhex::rules::empty_cells(&board);
    let places = [
        empty.iter().nth(dice.below(empty.len())),
        (board.occupied() - board.stones(kind)).iter().next(),
        Cell::new(side, 0),
        Cell::new(0, side),
    ];
    lines.extend(places.into_iter().flatten().map(|to| lifted.adding(&kind.to_string(), to)));
    lines
}

/// Like [`dualhex_edits`], for Annuvin.
fn annuvin_edits(position: &annuvin::Position, options: &Options, mut dice: Dice) -> Vec<Line> {
    let Setup { white, black, mover, white_budget, black_budget, .. } = (*position).into();
    let line = Line::of(&(*position).into());
    // The free cell is within the mover's reach if possible, so that a stone there changes the list of moves.
    let empty = !(white | black);
    let quiet = position.legal_moves().filter(|mv| !mv.captures()).find_map(|mv| mv.leg());
    let free = quiet.map(|(_, to)| to).or(empty.iter().next()).expect("the board has 37 cells");
    let mut lines = Vec::from([line.with("mover", !mover)]);
    lines.extend(["white", "black", "mover"].map(|key| line.without(key)));
    for budget in 0..=8 {
        lines.push(line.with("budgets", format!("{budget},{black_budget}")));
        lines.push(line.with("budgets", format!("{white_budget},{budget}")));
    }
    for player in Player::ALL {
        let key = player.to_string();
        let stones = position.stones(player);
        for recounted in [line.with(&key, ""), line.adding(&key, free)] {
            lines.extend([recounted.without("budgets"), recounted]);
        }
        let Some(cell) = stones.iter().nth(dice.below(stones.len())) else { continue };
        let lifted = line.with(&key, stones - cell.into());
        lines.push(lifted.without("budgets"));
        let taken = position.stones(!player).iter().next();
        for to in [Some(free), taken, Cell::new(4, 0), Cell::new(7, 6)].into_iter().flatten() {
            lines.push(lifted.adding(&key, to));
        }
    }
    // An engine that plays whole turns is never in mid-turn, and so cannot meet Ludii's limits exactly.
    if options.unit() == Unit::WholeTurn {
        return lines;
    }
    lines.push(line.without("moving"));
    // In `annuvin` the budgets must fit the other fields, so few of those can change alone.
    if position.reading() == Reading::Published {
        let afresh = line.without("moving").without("budgets");
        let start = Line::of(&line.game.start());
        for player in Player::ALL {
            lines.extend([afresh.with("mover", player), start.with("mover", player)]);
            lines.push(afresh.with(&player.to_string(), "").with("mover", player));
        }
    }
    lines.extend((white | black | free.into()).iter().map(|cell| line.with("moving", cell)));
    for turns in [0, 1, 2_499, 2_500, 2_501] {
        lines.push(line.with("turns", turns));
    }
    for moves in [0, 1, 9_999, 10_000, 10_001] {
        lines.push(line.with("moves", moves));
    }
    lines
}
