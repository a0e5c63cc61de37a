//! Every mutant in one run. The panel answers as the right engine does, and strikes off each mutant that
//! would have answered otherwise. A run's questions depend only on the answers so far, so that is
//! exactly the mutants that a run of their own would fail.

use std::collections::{BTreeMap, HashSet};

use hexrules::testing::conform::{Answer, Engine};

use super::{
    Rules, Scope,
    cache::{Cache, Hits},
    misread,
    server::{Question, Server},
    switches::{Fault, Switches},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mutant {
    pub fault: Fault,
    pub scope: Scope,
}

pub struct Panel<R: Eq> {
    switches: Switches,
    right: Server<R>,
    /// The mutants whose state differs from the right one, though no answer has shown it yet.
    astray: BTreeMap<Mutant, Server<R>>,
    /// Those whose fault has changed some value.
    pub known: HashSet<Mutant, rustc_hash::FxBuildHasher>,
    pub struck_off: HashSet<Mutant, rustc_hash::FxBuildHasher>,
    /// One cache is kept for the whole run, and `new_game` clears the other.
    kept: Cache<R>,
    cleared: Cache<R>,
    /// With this, the panel answers as that mutant alone.
    only: Option<Mutant>,
}

fn scopes(state: &Server<impl Rules>) -> Vec<Scope> {
    let mut scopes = state.game.scopes();
    scopes.push(Scope::Everywhere);
    scopes
}

impl<R: Rules> Panel<R> {
    pub fn new(game: &str, only: Option<Mutant>) -> Self {
        Self {
            switches: Switches::Recording(Default::default()),
            right: Server::new(game),
            astray: BTreeMap::new(),
            known: HashSet::default(),
            struck_off: HashSet::default(),
            kept: Cache::new(),
            cleared: Cache::new(),
            only,
        }
    }

    /// The right engine alone, which keeps no mutants and no caches.
    pub fn unchanged(game: &str) -> Self {
        Self { switches: Switches::Off, ..Self::new(game, None) }
    }

    /// Makes every engine as new, as a fuzz target does for each input.
    pub fn start_afresh(&mut self, game: &str) {
        self.right = Server::new(game);
        self.astray.clear();
        self.kept = Cache::new();
    }

    /// `command` gives an answer and the next state.
    fn send<T: PartialEq>(
        &mut self,
        command: impl Fn(&Server<R>, &Switches) -> (T, Server<R>),
    ) -> T {
        let send_to = |mutant: Mutant, state: &Server<R>| {
            let applies = scopes(state).contains(&mutant.scope);
            command(state, &if applies { Switches::On(mutant.fault) } else { Switches::Off })
        };
        let (answer, next) = match self.only {
            Some(mutant) => send_to(mutant, &self.right),
            None => command(&self.right, &self.switches),
        };
        let mut newly_astray = Vec::new();
        let scopes = scopes(&self.right);
        for fault in self.switches.take_touched() {
            // The fault does the same in each of the scopes that hold here.
            let mut result = None;
            for &scope in &scopes {
                let mutant = Mutant { fault, scope };
                if self.struck_off.contains(&mutant) || self.astray.contains_key(&mutant) {
                    continue;
                }
                self.known.insert(mutant);
                let (its_answer, its_next) =
                    result.get_or_insert_with(|| send_to(mutant, &self.right));
                if *its_answer != answer {
                    self.struck_off.insert(mutant);
                } else if *its_next != next {
                    newly_astray.push((mutant, its_next.clone()));
                }
            }
        }
        for (mutant, state) in std::mem::take(&mut self.astray) {
            let (its_answer, its_next) = send_to(mutant, &state);
            if its_answer != answer {
                self.struck_off.insert(mutant);
            } else if its_next != next {
                newly_astray.push((mutant, its_next));
            }
        }
        self.astray.extend(newly_astray);
        self.right = next;
        answer
    }

    fn try_move(&mut self, mv: Option<&R::Move>) -> bool {
        self.send(|state, m| state.play(m, mv))
    }

    fn list(&mut self) -> Vec<R::Move> {
        let caches = match self.switches {
            Switches::Off => [Hits::NONE; 2],
            _ => [self.kept.visit(&self.right.game), self.cleared.visit(&self.right.game)],
        };
        self.send(|state, m| state.list(m, &caches))
    }

    fn standing(&mut self, question: Question) -> String {
        let answer = self.send(|state, m| {
            let (game, next) = state.answer(m, question);
            let [outcome, mover] = game.standing(m);
            (if question == Question::Outcome { outcome } else { mover }, next)
        });
        answer.map_or("none", |index| ["white", "black", "draw"][index]).into()
    }

    fn ask(&mut self, questions: &[Question]) {
        for &question in questions {
            match question {
                Question::List => drop(self.list()),
                _ => drop(self.standing(question)),
            }
        }
    }

    /// Runs `detour`, and then goes back to how things stood.
    fn and_return(&mut self, detour: impl FnOnce(&mut Self)) {
        let right = self.right.clone();
        let astray = self.astray.clone();
        detour(self);
        self.right = right;
        self.astray = astray;
        self.astray.retain(|mutant, _| !self.struck_off.contains(mutant));
    }

    /// Sends all that can be sent here, each as the first command after the last move: each question,
    /// every representable move with what it leads to, `undo`, and this very position.
    pub fn send_everything(&mut self, position: &str, lists_after_moves: bool) {
        use Question::*;
        let all = [Outcome, ToMove, List, List, Outcome];
        for first in [Outcome, ToMove, List] {
            self.and_return(|panel| panel.ask(&[&[first][..], &all].concat()));
        }
        for mv in self.right.game.every_move() {
            self.and_return(|panel| {
                if panel.try_move(Some(&mv)) {
                    panel.ask(&all[..if lists_after_moves { 3 } else { 2 }]);
                    panel.undo().unwrap();
                    panel.ask(&all[..2]);
                }
            });
        }
        self.and_return(|panel| {
            panel.try_move(None);
            panel.ask(&all);
            panel.undo().unwrap();
            panel.ask(&all);
            panel.set_position(position).unwrap();
            panel.ask(&all);
            panel.undo().unwrap();
        });
    }
}

impl<R: Rules> Engine for Panel<R> {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        self.cleared = Cache::new();
        Ok(self.send(|state, m| (true, state.new_game(m, game))))
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.list().iter().map(R::write).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        let Some(readings) = misread::readings(mv, self.right.game.last_row()) else {
            return Ok(self.try_move(R::read(mv).as_ref()));
        };
        let moves = readings.each_ref().map(|word| R::read(word));
        // A slip is switched on only where it gives a legal move, since elsewhere the word is refused anyway.
        let is_legal = |mv: &R::Move| self.right.game.play(&Switches::Off, mv).is_some();
        let slips: [usize; 5] =
            std::array::from_fn(
                |slip| if moves[slip].as_ref().is_some_and(is_legal) { slip } else { 0 },
            );
        Ok(self.send(|state, m| state.play(m, moves[m.vary(slips)].as_ref())))
    }

    fn to_move(&mut self) -> Answer<String> {
        Ok(self.standing(Question::ToMove))
    }

    fn outcome(&mut self) -> Answer<String> {
        Ok(self.standing(Question::Outcome))
    }

    fn undo(&mut self) -> Answer<bool> {
        Ok(self.send(|state, m| state.undo(m)))
    }

    fn set_position(&mut self, position: &str) -> Answer<bool> {
        Ok(self.send(|state, m| state.set_position(m, position)))
    }
}
