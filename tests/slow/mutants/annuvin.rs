//! Annuvin as a game server would have it: `play` validates by its own clauses.

use super::{Rules, Scope, field, switches::Switches};

pub type Cell = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    Leg(Cell, Cell, bool),
    Stop,
    Pass,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Annuvin {
    pub ludii: bool,
    pub stones: [u64; 2],
    pub budget: [i32; 2],
    pub mover: usize,
    pub moving: Option<Cell>,
    pub turn: i32,
    pub moves: i32,
    /// 2 is a draw.
    pub result: Option<usize>,
}

const STEPS: [Cell; 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)];

pub fn bit((x, y): Cell) -> u64 {
    if (0..8).contains(&x) && (0..8).contains(&y) { 1 << (8 * y + x) } else { 0 }
}

pub fn cells(set: u64) -> impl Iterator<Item = Cell> {
    (0..64).filter(move |place| set >> place & 1 == 1).map(|place| (place % 8, place / 8))
}

pub fn distance((x, y): Cell, (u, v): Cell) -> i32 {
    (x - u).abs().max((y - v).abs()).max((x - u - y + v).abs())
}

pub fn on_board((x, y): Cell) -> bool {
    (0..7).contains(&x) && (0..7).contains(&y) && (x - y).abs() <= 3
}

pub fn name((x, y): Cell) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

pub fn read_cell(text: &str) -> Option<Cell> {
    match *text.as_bytes() {
        [x @ b'a'..=b'z', y @ b'1'..=b'9'] => Some((i32::from(x - b'a'), i32::from(y - b'1'))),
        _ => None,
    }
}

impl Annuvin {
    fn holds(&self, player: usize, cell: Cell) -> bool {
        self.stones[player] & bit(cell) != 0
    }

    fn count(&self, player: usize) -> i32 {
        self.stones[player].count_ones() as i32
    }

    fn ends(&self, m: &Switches, from: Cell) -> Vec<Cell> {
        let own = self.mover;
        let enemy = 1 - self.mover;
        let left = self.budget[m.player(self.mover)];
        let mut ends = Vec::new();
        if self.ludii {
            let lost = m.vary([6, 0, 1, 2, 3, 4, 5]);
            for (_, (dx, dy)) in (0..).zip(STEPS).filter(|(index, _)| *index != lost) {
                for length in m.int(1)..=m.vary([left, left + 1, left - 1, left.min(5), 1]) {
                    let to = (from.0 + length * dx, from.1 + length * dy);
                    ends.push(to);
                    let foe = self.holds(enemy, to);
                    let friend = self.holds(own, to);
                    if m.vary([foe, false, foe || friend, foe && length == 1]) {
                        break;
                    }
                }
            }
        } else {
            ends.extend(cells(u64::MAX).filter(|&to| m.le(distance(from, to), left)));
            ends.retain(|&to| m.is(self.moving.is_none()) || m.is(self.holds(enemy, to)));
        }
        ends.retain(|&to| bit(to) != 0 && m.is(on_board(to)) && !m.is(self.holds(own, to)));
        ends
    }

    fn is_stuck(&self) -> bool {
        let free = |to| on_board(to) && !self.holds(self.mover, to);
        let open = |(x, y): Cell, (dx, dy): Cell| {
            (1..=self.budget[self.mover]).any(|k| free((x + k * dx, y + k * dy)))
        };
        self.moving.is_some_and(|at| !STEPS.into_iter().any(|step| open(at, step)))
    }

    fn allows_leg(&self, m: &Switches, from: Cell, to: Cell, captures: bool) -> bool {
        let own = self.mover;
        let enemy = 1 - self.mover;
        let dx = to.0 - from.0;
        let dy = to.1 - from.1;
        let left = self.budget[own];
        let mine = self.holds(own, from);
        let theirs = self.holds(enemy, from);
        let a = dx.abs();
        let b = dy.abs();
        let c = (dx - dy).abs();
        let length = m.vary([a.max(b).max(c), a.max(b), a.max(c), b.max(c), a + b]);
        let passed = |k: i32| (from.0 + k * dx.signum(), from.1 + k * dy.signum());
        m.vary([mine, true, !theirs, mine || theirs, mine || (captures && !theirs)])
            && self.moving.is_none_or(|at| {
                let same = at == from;
                m.vary([same, true, same || captures, same || !captures, same || length > 1])
            })
            && m.le(to.0, 6)
            && m.le(to.1, 6)
            && m.le(to.0 - to.1, 3)
            && m.le(to.1 - to.0, 3)
            && m.le(1, length)
            && (from == to || !m.is(self.holds(own, to)))
            && match captures {
                true => m.is(self.holds(enemy, to)) && m.le(length, left),
                false => !self.holds(enemy, to) && m.le(length, left),
            }
            && m.le(length, m.vary([left, 7 - self.count(own), left.min(5)]))
            && match self.ludii {
                false => m.is(captures) || m.is(self.moving.is_none()),
                true => {
                    let straight = m.eq(dx, 0) || m.eq(dy, 0) || m.eq(dx, dy);
                    let last = m.vary([length, length - 1, length + 1, length.min(3)]);
                    let blocks = |cell| {
                        let foe = self.holds(enemy, cell);
                        let friend = self.holds(own, cell);
                        m.vary([foe, false, foe || friend, foe && captures, foe && !captures])
                    };
                    m.vary([straight, straight || dx == -dy, straight || captures])
                        && !(m.int(1)..last).map(passed).any(blocks)
                }
            }
    }

    /// Moves a stone, and says whether the turn goes on.
    fn travel(&mut self, m: &Switches, from: Cell, to: Cell) -> bool {
        let own = self.mover;
        let enemy = 1 - self.mover;
        let captures = self.holds(enemy, to);
        self.stones[own] &= !m.vary([bit(from), 0]);
        self.stones[own] |= bit(to);
        self.stones[enemy] &= !m.vary([bit(to), 0]);
        let length = distance(from, to);
        self.budget[own] -=
            m.vary([length, length + 1, length - 1, 1, length * i32::from(!captures)]);
        if captures {
            self.budget[enemy] += m.int(1);
        }
        self.moving = Some(m.vary([to, from]));
        let left = self.budget[own];
        if self.ludii {
            m.le(1, left) && m.vary([true, captures, !captures, self.stones[enemy] != 0])
        } else {
            m.is(captures) && cells(self.stones[enemy]).any(|it| m.le(distance(to, it), left))
        }
    }

    fn judge(&self, m: &Switches, goes_on: bool) -> Option<usize> {
        let own = self.count(self.mover);
        let enemy = self.count(1 - self.mover);
        let won = m.eq(enemy, 0) || (m.eq(own, 6) && m.eq(enemy, 1));
        let drawn = m.is(self.ludii) && (m.le(2500, self.turn) || m.le(10_000, self.moves));
        let wins = won && m.is(!goes_on) && m.vary([true, !drawn]);
        let draws = drawn && m.vary([true, !goes_on, goes_on]);
        if wins {
            Some(m.player(self.mover))
        } else if draws {
            Some(2)
        } else {
            None
        }
    }
}

impl Rules for Annuvin {
    type Move = Move;

    fn start(game: &str) -> Self {
        let corner = |at| cells(u64::MAX).filter(move |&it| on_board(it) && distance(it, at) <= 2);
        let six = |at| corner(at).filter(|&(x, y)| !(3..10).contains(&(x + y))).map(bit).sum();
        let ludii = game == "annuvin-ludii";
        let stones = [six((6, 6)), six((0, 0))];
        Self {
            ludii,
            stones,
            budget: [1; 2],
            mover: 0,
            moving: None,
            turn: 1,
            moves: 0,
            result: None,
        }
    }

    fn set_up(line: &str) -> Self {
        let stones = ["white", "black"]
            .map(|key| field(line, key).unwrap().split(',').filter_map(read_cell).map(bit).sum());
        let (white_budget, black_budget) = field(line, "budgets").unwrap().split_once(',').unwrap();
        let count = |key| field(line, key).map_or(0, |count| count.parse().unwrap());
        let mut game = Self {
            ludii: line.starts_with("annuvin-ludii"),
            stones,
            budget: [white_budget.parse().unwrap(), black_budget.parse().unwrap()],
            mover: usize::from(field(line, "mover") == Some("black")),
            moving: field(line, "moving").and_then(read_cell),
            turn: count("turns"),
            moves: count("moves"),
            result: None,
        };
        let goes_on = game.moving.is_some();
        game.result = Self { mover: 1 - game.mover, ..game.clone() }.judge(&Switches::Off, goes_on);
        game.turn += i32::from(!goes_on);
        game
    }

    fn differs(&self, part: usize, other: &Self) -> bool {
        self.with_part(part, other) != *self
    }

    fn with_part(&self, part: usize, other: &Self) -> Self {
        let mut mixed = self.clone();
        match part {
            0 => mixed.result = other.result,
            1 => mixed.mover = other.mover,
            2 => mixed.moving = other.moving,
            3 => mixed.budget[self.mover] = other.budget[self.mover],
            4 => mixed.budget[1 - self.mover] = other.budget[1 - self.mover],
            5 => mixed.stones[1 - self.mover] = other.stones[1 - self.mover],
            _ => {}
        }
        mixed
    }

    const FIELDS: usize = 4;

    fn keyed(&self, lacking: Option<usize>) -> Self {
        let mut keyed = Self { turn: 0, moves: 0, ..self.clone() };
        match lacking {
            Some(player @ (0 | 1)) => keyed.budget[player] = 0,
            Some(2) => keyed.moving = None,
            Some(_) => keyed.mover = 0,
            None => {}
        }
        keyed
    }

    fn keeps_to_corner(&self) -> bool {
        let is_home = |cell| distance(cell, (0, 0)) <= 2 || distance(cell, (6, 6)) <= 2;
        cells(self.stones[0] | self.stones[1]).all(is_home)
    }

    fn scopes(&self) -> Vec<Scope> {
        let stones = Scope::Stones(self.count(self.mover));
        vec![Scope::Player(self.mover), Scope::MidTurn(self.moving.is_some()), stones]
    }

    fn read(word: &str) -> Option<Move> {
        match word {
            "stop" => Some(Move::Stop),
            "pass" => Some(Move::Pass),
            _ => {
                let (from, to) = word.split_once(['-', 'x'])?;
                Some(Move::Leg(read_cell(from)?, read_cell(to)?, word.contains('x')))
            }
        }
    }

    fn write(&mv: &Move) -> String {
        match mv {
            Move::Leg(from, to, x) => name(from) + if x { "x" } else { "-" } + &name(to),
            Move::Stop => "stop".into(),
            Move::Pass => "pass".into(),
        }
    }

    /// Forgivable spellings are left out, since an engine may take them or not.
    fn every_move(&self) -> Vec<Move> {
        let may_end = self.moving.is_some() && (!self.ludii || self.is_stuck());
        let origins = cells(u64::MAX).filter(|&from| !may_end || !self.holds(1 - self.mover, from));
        let legs = origins.flat_map(|from| cells(u64::MAX).map(move |to| (from, to)));
        let legs = legs.flat_map(|(from, to)| [false, true].map(|x| Move::Leg(from, to, x)));
        legs.chain([Move::Stop, Move::Pass]).collect()
    }

    fn list(&self, m: &Switches) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in cells(self.stones[m.player(self.mover)]) {
            if self.moving.is_none_or(|at| m.is(at == from)) {
                let leg = |to| Move::Leg(from, to, m.is(self.holds(1 - self.mover, to)));
                moves.extend(self.ends(m, from).into_iter().map(leg));
            }
        }
        if m.is(self.ludii) && m.is(moves.is_empty()) {
            moves.push(Move::Pass);
        }
        if m.is(!self.ludii) && m.is(self.moving.is_some()) {
            moves.push(Move::Stop);
        }
        let live = m.vary([self.result.is_none(), true, self.result.is_none_or(|it| it == 2)]);
        if live { moves } else { Vec::new() }
    }

    fn play(&self, m: &Switches, &mv: &Move) -> Option<Self> {
        let live = self.result.is_none();
        let mid_turn = self.moving.is_some();
        let valid = m.vary([live, true, live || self.result == Some(2), self.result != Some(2)])
            && match mv {
                Move::Leg(from, to, captures) => self.allows_leg(m, from, to, captures),
                Move::Stop => m.is(!self.ludii) && m.is(mid_turn),
                Move::Pass => m.is(self.ludii) && m.vary([self.is_stuck(), mid_turn, true, false]),
            };
        if !valid {
            return None;
        }
        let mut next = self.clone();
        let goes_on = match mv {
            Move::Leg(from, to, _) => next.travel(m, from, to),
            Move::Stop | Move::Pass => false,
        };
        // Only Ludii's rules read the counters. Elsewhere a miscount could never show, and would only be slow.
        let counting = if self.ludii { m } else { &Switches::Off };
        next.moves += counting.vary([1, 0, 2, i32::from(mv != Move::Pass), i32::from(!goes_on)]);
        next.result = next.judge(m, goes_on);
        if !goes_on {
            if m.is(mv != Move::Pass) {
                next.budget[self.mover] = m.int(7) - next.count(m.player(self.mover));
            }
            if next.moving.is_some() && m.is(true) {
                next.moving = None;
            }
            next.mover = m.player(1 - self.mover);
            next.turn += counting.vary([1, 0, 2, i32::from(mv != Move::Pass)]);
        }
        Some(next)
    }

    fn after_refusal(&self, m: &Switches) -> Option<Self> {
        if !self.ludii {
            return None;
        }
        let (turns, moves) = m.vary([(0, 0), (1, 0), (0, 1)]);
        let counted = Self { turn: self.turn + turns, moves: self.moves + moves, ..self.clone() };
        Some(counted).filter(|counted| counted != self)
    }

    fn standing(&self, m: &Switches) -> [Option<usize>; 2] {
        let outcome = m.vary([self.result, self.result.filter(|&it| it != 2)]);
        let mover = m.player(self.mover);
        if m.is(self.result.is_none()) { [outcome, Some(mover)] } else { [outcome, None] }
    }
}
