//! The law about a whole Annuvin turn as one word.

use super::{
    Check, Law, Verdict,
    fields::cell_name,
    literal::{self, ends_of, is_capture},
    notation::is_spelt,
};
use crate::{
    Cell, Game, Rule, Turn,
    annuvin::{Cells, Position, Reading, Setup, WholeTurn},
    testing::random::Random,
};

laws! {
    WHOLE_TURNS_ARE_AS_SPECIFIED {
        name: "whole-turns-are-as-specified",
        claim: "A whole Annuvin turn is written as its origin, captures and destination, and that text plays exactly \
            the turns that single moves can. A refusal names a broken rule.",
        why: "Those three parts fix the position after a turn.",
        catches: "a capture that is left out of the text, or a turn that is accepted with no route.",
        check: Check::Annuvin(whole_turns_are_as_specified),
    }
}

/// The parts of a turn's text. They need not be legal.
#[derive(Clone, Debug, PartialEq)]
struct Word {
    origin: Cell,
    /// A cell that the stone merely passes, which the notation does not allow.
    passed: Option<Cell>,
    captures: Vec<Cell>,
    end: Cell,
}

impl Word {
    fn of(turn: &Turn<Position>) -> Result<Self, String> {
        let (origin, _) = ends_of(turn.moves()[0]).ok_or("a turn begins with no leg")?;
        let mut word = Self { origin, passed: None, captures: Vec::new(), end: origin };
        for &mv in turn.moves() {
            let Some((_, to)) = ends_of(mv) else { continue };
            word.end = to;
            if is_capture(mv) {
                word.captures.push(to);
            }
        }
        Ok(word)
    }

    /// Each way to write the word, with the usual one first.
    fn texts(&self) -> Vec<String> {
        let mut text = cell_name(self.origin);
        if let Some(cell) = self.passed {
            text += &format!("-{}", cell_name(cell));
        }
        for &cell in &self.captures {
            text += &format!("x{}", cell_name(cell));
        }
        let dashed = format!("{text}-{}", cell_name(self.end));
        if self.captures.last() == Some(&self.end) { vec![text, dashed] } else { vec![dashed] }
    }

    /// Words that differ from this one in one part.
    fn edits(&self, stones: &[Cell], random: &mut Random) -> Vec<Self> {
        let reversed = self.captures.iter().rev().copied().collect();
        let mut edits = vec![Self { captures: reversed, ..self.clone() }];
        let any_cell = Cell { x: random.below(7) as u8, y: random.below(7) as u8 };
        for cell in [any_cell, stones[random.below(stones.len())], self.origin, self.end] {
            edits.push(Self { origin: cell, ..self.clone() });
            edits.push(Self { passed: Some(cell), ..self.clone() });
            edits.push(Self { captures: [&[cell], &self.captures[..]].concat(), ..self.clone() });
            edits.push(Self { end: cell, ..self.clone() });
        }
        edits
    }

    /// The rules that the word breaks, whichever route the stone takes.
    fn broken_rules(&self, setup: &Setup, own: Cells, enemy: Cells) -> Vec<Rule> {
        let mut rules = Vec::new();
        let mut cells = self.captures.iter().chain(&self.passed).chain([&self.origin, &self.end]);
        if !cells.all(|&cell| literal::is_on_hexagon(cell)) {
            rules.push(Rule::Board);
        }
        if !own.contains(self.origin) {
            rules.push(Rule::Budget);
        }
        if self.passed.is_some() {
            rules.push(Rule::QuietLeg);
        }
        let is_published = setup.reading == Reading::Published;
        let victims = enemy.iter().filter(|cell| self.captures.contains(cell));
        let ends_with_capture = self.captures.contains(&self.end);
        let is_end_taken = (own | enemy).contains(self.end) && !ends_with_capture;
        let may_return = !is_published && self.end == self.origin;
        if victims.count() != self.captures.len() || (is_end_taken && !may_return) {
            rules.push(Rule::Capture);
        }
        if is_published && !self.captures.is_empty() && !ends_with_capture {
            rules.push(Rule::CaptureChain);
        }
        rules
    }

    /// The rule that stands in the way if the word breaks no other, and yet no turn fits it.
    fn rule_of_route(&self, budget: u8, full_budget: u8) -> Rule {
        let cells = [&[self.origin], &self.captures[..], &[self.end]].concat();
        let length: u8 = cells.windows(2).map(|pair| literal::distance(pair[0], pair[1])).sum();
        if length <= budget {
            Rule::Leg
        } else if length <= full_budget {
            Rule::StaleBudget
        } else {
            Rule::Budget
        }
    }
}

fn whole_turns_are_as_specified(position: &Position) -> Verdict {
    const TURNS_CHECKED: usize = 3;
    // Just before a limit, the number of legs changes how a turn ends, and the text does not give that number.
    let Setup { white, black, turns, moves, .. } = (*position).into();
    if position.outcome().is_some() || position.moving().is_some() || turns > 2_490 || moves > 9_990
    {
        return Ok(0);
    }
    let mut random = Random::new(position.key());
    let stones = Vec::from_iter((white | black).iter());
    let all = Vec::from_iter(position.turns());
    for _ in 0..TURNS_CHECKED {
        let turn = all[random.below(all.len())];
        let word = Word::of(&turn)?;
        let text = &word.texts()[0];
        let whole = WholeTurn::of(position, &turn);
        is_spelt(whole.clone(), text)?;
        let read = Word {
            origin: whole.origin(),
            passed: None,
            captures: WholeTurn::captures(&whole).collect(),
            end: whole.destination(),
        };
        ensure_eq!(read, word, "the parts of {text}");

        let played = whole.play(position).map_err(|illegal| illegal.to_string())?;
        ensure_eq!(Word::of(&played)?.captures, word.captures, "the order of captures in {text}");
        ensure!(played.moves().len() <= turn.moves().len(), "{played} is longer than {turn}");
        is_played_if_legal(position, &all, &word)?;
        for edit in word.edits(&stones, &mut random) {
            is_played_if_legal(position, &all, &edit)?;
        }
    }
    Ok(1)
}

fn is_played_if_legal(
    position: &Position,
    all: &[Turn<Position>],
    word: &Word,
) -> Result<(), String> {
    let setup = Setup::from(*position);
    let own = position.stones(setup.mover);
    let enemy = position.stones(!setup.mover);
    let own_after = (own - word.origin.into()) | word.end.into();
    let enemy_after = enemy - word.captures.iter().copied().collect();
    let fits = |turn: &Turn<Position>| {
        let after = turn.position();
        after.stones(setup.mover) == own_after && after.stones(!setup.mover) == enemy_after
    };
    let mut broken = word.broken_rules(&setup, own, enemy);
    if broken.is_empty() && !all.iter().any(fits) {
        broken.push(word.rule_of_route(position.budget(setup.mover), 7 - own.len() as u8));
    }
    for text in word.texts() {
        match text.parse::<WholeTurn>().map_err(|error| error.to_string())?.play(position) {
            Ok(turn) => {
                ensure!(broken.is_empty(), "{text} is accepted, and breaks {broken:?}");
                ensure!(fits(&turn), "{text} is played as {turn}");
            }
            Err(illegal) => {
                let rule = illegal.rule();
                ensure!(
                    broken.contains(&rule),
                    "{text} is refused by `{rule}`, and breaks {broken:?}"
                );
            }
        }
    }
    Ok(())
}
