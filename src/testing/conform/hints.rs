//! Whether a failing engine plays something close to what was asked, and which option would fit it.
//!
//! Each hint is tried before it is given: the engine must pass a few games with the other options.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use super::{
    Options,
    investigate::Finding,
    session::{Session, Symptom, Trial},
    suite::short_games,
};
use crate::{
    AnyMove, Cell, Game, GameName, Player,
    annuvin::{self, Reading, Symmetry},
    dualhex::Size,
    testing::leg_of,
};

/// Whether the engine passes a few games under other options, when asked for the same game.
fn passes(session: &mut Session<'_>, games: u32, change: impl FnOnce(&mut Options)) -> bool {
    let (usual, known) = (session.options.clone(), core::mem::take(&mut session.known));
    change(&mut session.options);
    session.announced = matches!(usual.game, GameName::Annuvin(_)).then_some(usual.game);
    let mut trials = short_games(&session.options, games).map(Trial::watched);
    let passed = trials.all(|trial| session.compare(&trial).is_ok());
    (session.options, session.known, session.announced) = (usual, known, None);
    passed
}

/// For an Annuvin engine that breaks a rule: the other reading, and whether it plays that instead.
pub(super) fn other_reading(session: &mut Session<'_>) -> Option<(GameName, bool)> {
    let GameName::Annuvin(reading) = session.options.game else { return None };
    let other = GameName::Annuvin(*Reading::ALL.iter().find(|&&other| other != reading)?);
    // Only the long games tell the readings' limits apart.
    Some((other, passes(session, 17, |options| options.game = other)))
}

pub(super) fn hints(session: &mut Session<'_>, finding: &Finding) -> Vec<String> {
    let (symptom, record) = (&finding.mismatch.symptom, &finding.mismatch.record);
    let (at_start, options) = (record.moves().is_empty(), session.options.clone());
    let offered = matches!(symptom, Symptom::Accepted(_));
    let mut hints = Vec::new();
    if offered && at_start {
        hints.push("If the engine trusts every move, use --no-refusals.".into());
    }
    if offered || passes(session, 3, |_| {}) && !at_start {
        return hints;
    }
    if at_start
        && options.list
        && finding.rule.is_none()
        && passes(session, 3, |it| it.list = false)
    {
        hints.push("If the engine cannot list its moves, use --no-list.".into());
    }
    if let GameName::Annuvin(_) = options.game {
        hints.extend(other_start(session).filter(|_| at_start));
        let mut games = Reading::ALL.iter().copied().map(GameName::Annuvin);
        if games.any(|game| passes(session, 3, |it| (it.turns, it.game) = (!it.turns, game))) {
            hints.push(match options.turns {
                true => "The engine plays one leg at a time: leave out --turns.".into(),
                false => "The engine treats a whole turn as one move: use --turns.".into(),
            });
        }
    } else if at_start {
        let mut sizes = [9, 7, 11, 13, 5].into_iter().filter_map(Size::new);
        let plays = |&size: &Size| {
            let game = GameName::DualHex(size);
            game != record.game()
                && passes(session, 1, |it| (it.game, it.many_sizes) = (game, false))
        };
        let fits = sizes.find(plays).map(|size| format!("It plays size {size}. "));
        if fits.is_some() || matches!(symptom, Symptom::GameRefused) {
            let fits = fits.unwrap_or_default();
            hints.push(format!("{fits}If the engine lacks some sizes, check one with --size N."));
        }
    }
    hints
}

/// Says so if the engine starts Annuvin from the usual position, seen another way.
fn other_start(session: &mut Session<'_>) -> Option<String> {
    session.new_game(session.options.game).ok()?;
    let mover = session.mover().ok()??;
    let words = session.words().ok()?;
    let legs = words.iter().map(|word| word.parse::<AnyMove>().ok().and_then(leg_of));
    let legs: BTreeSet<(Cell, Cell)> = legs.collect::<Option<_>>()?;
    let start = annuvin::Position::default();
    let shows = |symmetry: Symmetry, other_diagonal: bool| {
        let flip = |cell: Cell| if other_diagonal { Cell { y: 6 - cell.y, ..cell } } else { cell };
        let images = symmetry.map_position(&start).legal_moves().filter_map(annuvin::Move::leg);
        images.map(|(from, to)| (flip(from), flip(to))).collect::<BTreeSet<_>>() == legs
    };
    let [identity, _, _, half_turn, ..] = Symmetry::ALL;
    let any = |other_diagonal| Symmetry::ALL.into_iter().any(|it| shows(it, other_diagonal));
    let how = if shows(identity, false) {
        (mover == Player::Black).then_some("with the colours swapped")?
    } else if shows(half_turn, false) {
        "with the colours swapped, or turned through 180°"
    } else if any(false) {
        "turned or mirrored"
    } else {
        any(true).then_some("mirrored: its row r is row 8 − r here")?
    };
    Some(format!(
        "The engine's start is this board {how}. White moves first, from the corner g7; translate \
         the cells and colours in your adapter."
    ))
}
