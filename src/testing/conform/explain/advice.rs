//! Whether a failing engine plays something close to what was asked, and which option would fit it.
//!
//! Advice is given only if trying it helped: with it, the engine passes the first scripts of a run.

use std::{collections::BTreeSet, mem};

use super::diagnosis::{Advice, Diagnosis};
use crate::testing::conform::{
    options::Options,
    run::{fault::WrongReply, session::Session},
    script::{Command, Ruling},
    write::suite,
};
use crate::{
    Cell, Game, GameName, Player,
    annuvin::{self, Reading, Symmetry},
    dualhex::Size,
};

/// This many seeded games show whether an engine can be tested with some options at all.
const FEW_GAMES: u32 = 3;

/// One game for each of Annuvin's plans. Only after them all have the readings surely differed.
const GAMES_TO_TELL_READINGS: u32 = 17;

/// The sizes that an engine with few sizes is most likely to have.
const USUAL_SIZES: [u8; 5] = [9, 7, 11, 13, 5];

/// Tries the options that might suit the engine, and adds those that do to the diagnosis.
pub fn add(session: &mut Session<'_>, diagnosis: &mut Diagnosis) {
    let options = session.options.clone();
    let fault = &diagnosis.fault;
    let at_start = fault.script.iter().all(|command| !matches!(command, Command::Undo))
        && *fault.record.position() == fault.record.game().start();
    let other_reading = match options.first_game() {
        GameName::Annuvin(Reading::Published) => Some(GameName::Annuvin(Reading::Ludii)),
        GameName::Annuvin(Reading::Ludii) => Some(GameName::Annuvin(Reading::Published)),
        GameName::DualHex(_) => None,
    };
    if let Some(other) = other_reading
        && fault.is_about_rules()
        && diagnosis.game_is_enough
    {
        let matches = passes(
            session,
            GAMES_TO_TELL_READINGS,
            Options { covered: Vec::from([other]), ..options.clone() },
        );
        diagnosis.other_reading = Some((other, matches));
    }

    let advice = &mut diagnosis.advice;
    let accepts_illegal_move = matches!(fault.reply, WrongReply::Accepted);
    let offered_illegal_move = match fault.command() {
        Command::Play(move_text) => {
            !matches!(move_text.ruling(fault.record.position()), Ruling::Legal(_))
        }
        _ => false,
    };
    let trusts = accepts_illegal_move && fault.is_about_rules() && accepts_a_move_twice(session);
    let lists_nothing = match &fault.reply {
        WrongReply::List(list) => list.listed.is_empty(),
        _ => true,
    };
    let cannot_list = *fault.command() == Command::LegalMoves && lists_nothing;
    if at_start && (trusts || cannot_list) {
        let neither = Options { list: false, refusals: false, ..options.clone() };
        if trusts && passes(session, FEW_GAMES, Options { refusals: false, ..options.clone() }) {
            advice.push(Advice::NoRefusals);
        } else if cannot_list
            && passes(session, FEW_GAMES, Options { list: false, ..options.clone() })
        {
            advice.push(Advice::NoList);
        } else if cannot_list && passes(session, FEW_GAMES, neither) {
            advice.push(Advice::NoListOrRefusals);
        }
    }
    match other_reading {
        Some(other) if !passes(session, FEW_GAMES, options.clone()) => {
            diagnosis.notes.extend(other_start(session));
            advice.extend(other_spelling(session, other));
        }
        // An engine that fails on an illegal move has this size, and another size might only hide its fault.
        None if at_start && !accepts_illegal_move && !offered_illegal_move => {
            advice.extend(other_size(session, fault.record.game()))
        }
        _ => {}
    }
}

/// No game allows the same move twice in a row, and any engine that checks moves at all refuses it.
fn accepts_a_move_twice(session: &mut Session<'_>) -> bool {
    let game = session.options.first_game();
    let move_text = session.options.unit().legal_texts(&game.start())[0].clone();
    session.send(&[Command::NewGame(game), Command::Play(move_text.clone())]).is_ok()
        && matches!(session.ask(|engine| engine.play(&move_text.to_string())), Ok(true))
}

/// Whether the engine passes a few games under other options. In Annuvin it is asked for the same game.
fn passes(session: &mut Session<'_>, games: u32, options: Options) -> bool {
    let usual = mem::replace(&mut session.options, options);
    let known = mem::take(&mut session.known);
    if let game @ GameName::Annuvin(_) = usual.first_game() {
        session.announced = Some(game);
    }
    let mut scripts = suite::first_scripts(&session.options, games);
    let passed = session.restart().is_ok() && scripts.all(|script| session.send(&script).is_ok());
    session.options = usual;
    session.known = known;
    session.announced = None;
    passed
}

/// Gives advice if the engine plays whole turns but was tested with single legs, or the reverse.
fn other_spelling(session: &mut Session<'_>, other_reading: GameName) -> Option<Advice> {
    let options = session.options.clone();
    for game in [options.first_game(), other_reading] {
        let changed =
            Options { turns: !options.turns, covered: Vec::from([game]), ..options.clone() };
        if passes(session, FEW_GAMES, changed) {
            return Some(if options.turns { Advice::SingleLegs } else { Advice::WholeTurns });
        }
    }
    None
}

/// Another size at which the engine passes a game, if it has one of the usual sizes.
fn other_size(session: &mut Session<'_>, failed: GameName) -> Option<Advice> {
    for size in USUAL_SIZES.into_iter().filter_map(Size::new) {
        let game = GameName::DualHex(size);
        let changed = Options { covered: Vec::from([game]), ..session.options.clone() };
        if game != failed && passes(session, 1, changed) {
            return Some(Advice::Size(size));
        }
    }
    None
}

/// Gives advice if the engine's Annuvin start is the standard start rotated or mirrored.
fn other_start(session: &mut Session<'_>) -> Option<String> {
    session.send(&[Command::NewGame(session.options.first_game())]).ok()?;
    let mover: Player = session.ask_value("a player", |engine| engine.to_move()).ok()??;
    let mut legs = BTreeSet::new();
    for move_text in session.ask(|engine| engine.legal_moves()).ok()? {
        legs.insert(move_text.parse::<annuvin::Move>().ok()?.leg()?);
    }
    let shows = |symmetry: Symmetry, map: fn(Cell) -> Cell| {
        let image = symmetry.map_position(&annuvin::Position::default());
        let first_legs = image.legal_moves().filter_map(annuvin::Move::leg);
        first_legs.map(|(from, to)| (map(from), map(to))).collect::<BTreeSet<_>>() == legs
    };
    let as_it_is = |cell| cell;
    let other_diagonal = |cell: Cell| Cell { y: 6 - cell.y, ..cell };
    let [identity, _, _, half_turn, ..] = Symmetry::ALL;
    let how = if shows(identity, as_it_is) {
        if mover == Player::White {
            return None;
        }
        "with the colours swapped"
    } else if shows(half_turn, as_it_is) {
        "with the colours swapped, or turned through 180°"
    } else if Symmetry::ALL.into_iter().any(|symmetry| shows(symmetry, as_it_is)) {
        "turned or mirrored"
    } else if Symmetry::ALL.into_iter().any(|symmetry| shows(symmetry, other_diagonal)) {
        "mirrored: its row r is row 8 − r here"
    } else {
        return None;
    };
    Some(format!(
        "The engine's start is this board {how}. White moves first, from the corner g7; translate \
         the cells and colours in your adapter."
    ))
}
