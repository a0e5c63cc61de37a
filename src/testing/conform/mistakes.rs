//! Why a DualHex engine names the wrong outcome.
//!
//! One game seldom tells: a missed win may be by shape, on a diagonal and in mid-turn all at once.
//! So the engine is surveyed over many games, and compared with known ways to go wrong.

use alloc::vec::Vec;
use std::collections::HashSet;

use super::{Options, session::Session};
use crate::{
    Cell, Game, GameName, Outcome,
    Player::{self, Black, White},
    Rule,
    dualhex::{Axis, Board, Size, Stone, rules},
    record::Record,
    reference::{Graph, STEPS},
    testing::{DualHexStep, Step, generate::Plan, steps},
};

/// About how many stones a survey places on each size of board.
const SURVEY_STONES: usize = 2_000;

/// A game that the engine got right counts against a mistake only in its last stones.
const STONES_WEIGHED: usize = 6;

/// A board just after a stone, as a mistaken referee would look at it.
#[derive(Clone, Copy)]
struct Scene {
    board: Board,
    mover: Player,
    mid_turn: bool,
    truth: Option<Outcome>,
}

type Verdict = Option<Outcome>;

const OTHER_DIAGONAL: [(i8, i8); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
const BOTH_DIAGONALS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// A rule, a way to get it wrong, and what a referee who did would say.
type Mistake = (Rule, &'static str, fn(&Scene) -> Verdict);

const MISTAKES: &[Mistake] = &[
    (Rule::Board, "a2 touched b1, and a1 did not touch b2", |s| s.with_steps(&OTHER_DIAGONAL)),
    (Rule::Board, "no cells touched diagonally", |s| s.with_steps(&STEPS[..4])),
    (Rule::Board, "cells touched along both diagonals", |s| s.with_steps(&BOTH_DIAGONALS)),
    (Rule::Sides, "White owned the rows and Black the columns", |s| {
        s.by_axis(|p, a| s.links(p, a, !p, 0))
    }),
    (Rule::Sides, "shapes connected the other player's sides", |s| {
        s.by_axis(|p, a| s.links(p, a, if a == Axis::Shape { !p } else { p }, 0))
    }),
    (Rule::Sides, "either pair of sides would do", |s| {
        s.by_axis(|p, a| s.connects(p, a) || s.links(p, a, !p, 0))
    }),
    (Rule::Sides, "the last side were one line too near", |s| {
        s.by_axis(|p, a| s.links(p, a, p, 1))
    }),
    (Rule::Sides, "corners lay on no side", |s| {
        let last = s.board.size().get() - 1;
        let corner = |cell: Cell| [cell.x(), cell.y()].iter().all(|line| [0, last].contains(line));
        s.by_axis(|p, a| {
            s.crosses(|cell, stone| stone.counts_for(a) == p && !corner(cell), &STEPS, p, 0)
        })
    }),
    (Rule::ColourWin, "colour did not connect", |s| {
        s.by_axis(|p, a| a == Axis::Shape && s.connects(p, a))
    }),
    (Rule::ShapeWin, "shape did not connect", |s| {
        s.by_axis(|p, a| a == Axis::Colour && s.connects(p, a))
    }),
    (Rule::ShapeWin, "crosses were White's and discs Black's", |s| {
        s.by_axis(|p, a| s.links(if a == Axis::Shape { !p } else { p }, a, p, 0))
    }),
    (Rule::ShapeWin, "a chain could mix colour with shape", |s| {
        s.by_axis(|p, _| s.crosses(|_, stone| stone != Stone::counting_for(!p, !p), &STEPS, p, 0))
    }),
    (Rule::ShapeWin, "a chain had to match in both colour and shape", |s| {
        s.by_axis(|p, _| s.crosses(|_, stone| stone == Stone::counting_for(p, p), &STEPS, p, 0))
    }),
    (Rule::ImmediateEnd, "wins were checked only at the end of a turn", |s| {
        s.truth.filter(|_| !s.mid_turn)
    }),
    (Rule::ImmediateEnd, "wins were checked only on a full board", |s| {
        s.truth.filter(|_| rules::stones(&s.board).is_empty())
    }),
    (Rule::ImmediateEnd, "a full board were a draw", |s| {
        if rules::stones(&s.board).is_empty() { Some(Outcome::Draw) } else { s.truth }
    }),
    (Rule::ImmediateEnd, "only the mover could win", |s| {
        s.truth.filter(|&won| won == Outcome::Win(s.mover))
    }),
    (Rule::ImmediateEnd, "whoever completes any chain wins", |s| {
        s.truth.and(Some(Outcome::Win(s.mover)))
    }),
    (Rule::MoverPriority, "a double connection went to White", |s| {
        s.tie(Some(Outcome::Win(White)))
    }),
    (Rule::MoverPriority, "a double connection went to Black", |s| {
        s.tie(Some(Outcome::Win(Black)))
    }),
    (Rule::MoverPriority, "a double connection went against the mover", |s| {
        s.tie(Some(Outcome::Win(!s.mover)))
    }),
    (Rule::MoverPriority, "a double connection were a draw", |s| s.tie(Some(Outcome::Draw))),
    (Rule::MoverPriority, "a double connection counted for nobody", |s| s.tie(None)),
];

impl Scene {
    fn new(Step { before, after, .. }: DualHexStep) -> Self {
        let (board, mover) = (after.board(), before.mover().unwrap_or(White));
        let placed = board.occupied().len();
        let mid_turn = rules::turn_owner(placed) == mover && !rules::stones(&board).is_empty();
        Self { board, mover, mid_turn, truth: after.outcome() }
    }

    /// Whether the chosen stones join the sides of `across`, the last of them `short` lines early.
    fn crosses(
        &self,
        chosen: impl Fn(Cell, Stone) -> bool,
        steps: &[(i8, i8)],
        across: Player,
        short: u8,
    ) -> bool {
        let cells =
            self.board.placements().filter(|mv| chosen(mv.cell, mv.stone)).map(|mv| mv.cell);
        let last = (self.board.size().get() - 1).saturating_sub(short);
        Graph::with_steps(cells, steps).crosses(across, 0, last)
    }

    fn links(&self, owner: Player, axis: Axis, across: Player, short: u8) -> bool {
        self.crosses(|_, stone| stone.counts_for(axis) == owner, &STEPS, across, short)
    }

    fn connects(&self, player: Player, axis: Axis) -> bool {
        self.links(player, axis, player, 0)
    }

    fn by_axis(&self, connects: impl Fn(Player, Axis) -> bool) -> Verdict {
        let connected = |player| Axis::ALL.into_iter().any(|axis| connects(player, axis));
        rules::mover_priority(self.mover, connected).map(Outcome::Win)
    }

    fn with_steps(&self, steps: &[(i8, i8)]) -> Verdict {
        self.by_axis(|by, axis| self.crosses(|_, stone| stone.counts_for(axis) == by, steps, by, 0))
    }

    fn tie(&self, verdict: Verdict) -> Verdict {
        if crate::testing::generate::both_connect(&self.board) { verdict } else { self.truth }
    }
}

/// The known mistake that explains the engine's answer `got` to `record`, and its other answers
/// best; `None` if none fits well.
pub(super) fn likeliest(
    session: &mut Session<'_>,
    options: &Options,
    record: &Record,
    got: Verdict,
) -> Option<(Rule, &'static str)> {
    let reported = Scene::new(steps(record).last()?.dualhex()?);
    let size = reported.board.size();
    let sizes = [size, Size::new(4)?].map(GameName::DualHex);
    let mut evidence = Vec::new();
    for game in sizes.into_iter().filter(|&game| options.covers(game)) {
        survey(session, game, &mut evidence);
    }
    let suspects = MISTAKES.iter().filter(|(.., verdict)| verdict(&reported) == got);
    evidence.push((reported, got));
    // A tiny board repeats its few games, which would outvote all the rest.
    let mut seen = HashSet::new();
    evidence.retain(|(scene, got)| seen.insert((scene.board, *got)));
    let fit = |verdict: fn(&Scene) -> Verdict| {
        // Of the scenes that the engine or the mistake gets wrong, the share on which they agree.
        let answers = evidence.iter().map(|(scene, got)| (scene.truth, *got, verdict(scene)));
        let wrong: Vec<_> =
            answers.filter(|(truth, got, guess)| got != truth || guess != truth).collect();
        100 * wrong.iter().filter(|(_, got, guess)| got == guess).count() / wrong.len()
    };
    let (percent, rule, habit) =
        suspects.map(|&(rule, habit, verdict)| (fit(verdict), rule, habit)).max()?;
    (percent >= 20).then_some((rule, habit))
}

/// Adds what the engine says in seeded games, each as far as its first wrong outcome.
fn survey(
    session: &mut Session<'_>,
    game: GameName,
    evidence: &mut Vec<(Scene, Verdict)>,
) -> Option<()> {
    let mut placed = 0;
    for seed in 0..200 {
        if placed > SURVEY_STONES {
            break;
        }
        let record = Plan::nth(game, seed).play_seeded(game, seed);
        session.new_game(game).ok()?;
        let mut answers = Vec::new();
        for step in steps(&record) {
            session.play(&[step.mv]).ok().filter(|&accepted| accepted)?;
            let got = session.outcome().ok()?;
            answers.push((step.dualhex()?, got));
            if got != step.after.outcome() {
                break;
            }
        }
        placed += answers.len();
        evidence.extend(
            answers
                .into_iter()
                .rev()
                .take(STONES_WEIGHED)
                .map(|(step, got)| (Scene::new(step), got)),
        );
    }
    Some(())
}
