//! Every mutant at once. The panel answers as the right engine does, and strikes off each mutant that
//! would have answered otherwise. A run's questions depend only on the answers so far, so that is
//! exactly the mutants that a run of their own would fail.

use std::collections::{BTreeMap, BTreeSet};

use hexrules::testing::conform::{Answer, Engine};

use super::{
    Rules, Scope,
    switches::{Fault, Switches},
};

pub type Mutant = (Fault, Scope);

pub struct Panel<R> {
    switches: Switches,
    right: R,
    /// The mutants whose state differs from the right one, though no answer has shown it yet.
    astray: BTreeMap<Mutant, R>,
    /// Those whose fault has changed some value.
    pub known: BTreeSet<Mutant>,
    pub struck_off: BTreeSet<Mutant>,
    /// With this, the panel answers as that mutant alone.
    only: Option<Mutant>,
}

fn scopes(state: &impl Rules) -> impl Iterator<Item = Scope> {
    state.scopes().into_iter().chain([Scope::Everywhere])
}

impl<R: Rules> Panel<R> {
    pub fn new(game: &str, only: Option<Mutant>) -> Self {
        let (astray, known, struck_off) = Default::default();
        Self { switches: Switches::new(), right: R::start(game), astray, known, struck_off, only }
    }

    /// `question` gives an answer, and the next state if there is one.
    fn ask<T: PartialEq>(&mut self, question: impl Fn(&R, &Switches) -> (T, Option<R>)) -> T {
        let switches = &self.switches;
        let ask_mutant = |(fault, scope): Mutant, state: &R| {
            // No fault is on line 0.
            switches.on.set(Some(if scopes(state).any(|it| it == scope) {
                fault
            } else {
                (0, 0, 0)
            }));
            question(state, switches)
        };
        switches.on.set(None);
        let (answer, next) = match self.only {
            Some(mutant) => ask_mutant(mutant, &self.right),
            None => question(&self.right, switches),
        };
        let right = next.as_ref().unwrap_or(&self.right);
        let mut newly_astray = Vec::new();
        let here: Vec<Scope> = scopes(&self.right).collect();
        for fault in switches.take_touched() {
            let mut own = None;
            for mutant in here.iter().map(|&scope| (fault, scope)) {
                if self.struck_off.contains(&mutant) || self.astray.contains_key(&mutant) {
                    continue;
                }
                self.known.insert(mutant);
                match own.get_or_insert_with(|| ask_mutant(mutant, &self.right)) {
                    (its_answer, _) if *its_answer != answer => self.struck_off.extend([mutant]),
                    (_, Some(state)) if state != right => {
                        newly_astray.push((mutant, state.clone()))
                    }
                    _ => {}
                }
            }
        }
        self.astray.retain(|&mutant, state| {
            let (its_answer, its_next) = ask_mutant(mutant, state);
            its_next.into_iter().for_each(|next| *state = next);
            self.struck_off.extend((its_answer != answer).then_some(mutant));
            its_answer == answer && state != right
        });
        self.astray.extend(newly_astray);
        next.into_iter().for_each(|next| self.right = next);
        answer
    }

    fn try_move(&mut self, mv: R::Move) -> bool {
        self.ask(|state, m| state.play(m, mv).map_or((false, None), |next| (true, Some(next))))
    }

    fn list(&mut self) -> Vec<R::Move> {
        self.ask(|state, m| {
            let mut moves = state.list(m);
            moves.sort_unstable();
            (moves, None)
        })
    }

    fn standing(&mut self, part: usize) -> String {
        let answer = self.ask(|state, m| (state.standing(m)[part], None));
        answer.map_or("none", |index| ["white", "black", "draw"][index]).into()
    }

    /// Asks all that can be asked here: every representable move, and what each legal one leads to.
    pub fn ask_everything(&mut self, lists_too: bool) {
        let look = |panel: &mut Self, with_list: bool| {
            (0..2).for_each(|part| drop(panel.standing(part)));
            with_list.then(|| panel.list());
        };
        look(self, true);
        let (right, astray) = (self.right.clone(), self.astray.clone());
        for mv in right.every_move() {
            if self.try_move(mv) {
                look(self, lists_too);
                (self.right, self.astray) = (right.clone(), astray.clone());
                self.astray.retain(|mutant, _| !self.struck_off.contains(mutant));
            }
        }
    }
}

impl<R: Rules> Engine for Panel<R> {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        self.right = R::start(game);
        self.astray.clear();
        Ok(true)
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.list().into_iter().map(R::write).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        Ok(self.try_move(R::read(mv)))
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(self.standing(1))
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(self.standing(0))
    }
}
