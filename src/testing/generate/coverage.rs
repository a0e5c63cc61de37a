//! Which rules a game puts to the test.

use std::collections::BTreeSet;

use crate::{
    Game, Outcome, Player, Rule,
    annuvin::{self, Cells, Reading},
    dualhex::{self, Board},
    record::Record,
    testing::{AnnuvinStep, DualHexStep, Step, steps},
};

/// The rules that decide something in this game, so that getting one wrong could show.
///
/// ```
/// use hexrules::{Rule, record::Record, testing::generate};
///
/// // A test suite that holds only this game says nothing of wins by colour.
/// let game: Record = "game: dualhex 3 BD@a1 BD@c1 WD@c3 BD@b2".parse()?;
/// let met = generate::rules_met(&game);
/// assert!(met.contains(&Rule::ShapeWin) && !met.contains(&Rule::ColourWin));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rules_met(record: &Record) -> BTreeSet<Rule> {
    let mut rules: BTreeSet<Rule> = steps(record).flat_map(rules_met_by).collect();
    rules.insert(Rule::Board);
    if record.position().outcome().is_some() {
        rules.insert(Rule::GameOver);
    }
    rules
}

/// The rules that decide something in one move, from the most general to the most particular.
pub(in crate::testing) fn rules_met_by(step: Step) -> impl Iterator<Item = Rule> {
    let by_stone = step.dualhex().into_iter().flat_map(|step| by_stone(&step));
    let by_leg = step.annuvin().into_iter().flat_map(|step| by_leg(&step));
    by_stone.chain(by_leg).filter(|&(_, is_met)| is_met).map(|(rule, _)| rule)
}

pub(in crate::testing) fn both_connect(board: &Board) -> bool {
    use dualhex::rules::{colour_win, shape_win};
    Player::ALL.into_iter().all(|player| colour_win(board, player) || shape_win(board, player))
}

fn by_stone(Step { before, after, .. }: &DualHexStep) -> [(Rule, bool); 8] {
    let win = after.win();
    let early_or_gifted =
        |win: dualhex::Win| before.first_stone().is_none() || before.mover() != Some(win.player);
    [
        (Rule::Stones, true),
        (Rule::Opening, true),
        (Rule::Turn, before.first_stone().is_some()),
        (Rule::Sides, win.is_some()),
        (Rule::ColourWin, win.is_some_and(|win| win.by_colour)),
        (Rule::ShapeWin, win.is_some_and(|win| win.by_shape)),
        (Rule::ImmediateEnd, win.is_some_and(early_or_gifted)),
        (Rule::MoverPriority, win.is_some() && both_connect(&after.board())),
    ]
}

fn by_leg(Step { before, mv, after }: &AnnuvinStep) -> [(Rule, bool); 12] {
    let mover = before.mover().unwrap_or(Player::White);
    let own = after.stones(mover);
    let enemy = after.stones(!mover);
    let left = before.budget(mover);
    let length = mv.length();
    let spare = length < left;
    let won = after.outcome() == Some(Outcome::Win(mover));
    let stale = before.moving().is_none() && left < annuvin::rules::budget(own);
    let chains = before.reading() == Reading::Ludii || after.moving().is_some();
    [
        (Rule::Setup, true),
        (Rule::Budget, left > 1),
        (Rule::Leg, length > 1),
        (Rule::Capture, mv.captures()),
        (Rule::QuietLeg, length > 0 && spare && !mv.captures()),
        (Rule::CaptureChain, mv.captures() && spare && chains),
        (Rule::Elimination, won && enemy == Cells::EMPTY),
        (Rule::FlawlessWin, won && enemy != Cells::EMPTY),
        (Rule::WinTiming, mv.captures() && spare && enemy == Cells::EMPTY),
        (Rule::Pass, *mv == annuvin::Move::Pass),
        (Rule::StaleBudget, stale),
        (Rule::DrawLimits, after.outcome() == Some(Outcome::Draw)),
    ]
}
