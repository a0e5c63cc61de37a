//! DualHex as a game server would have it: `play` validates by its own clauses.

use std::collections::VecDeque;

use super::{Rules, Scope, field, switches::Switches};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DualHex {
    size: i32,
    /// 0 to 3 are WD, WX, BD and BX.
    cells: Vec<Option<u8>>,
    placed: i32,
    mover: usize,
    first: Option<u8>,
    winner: Option<usize>,
}

const KINDS: [&str; 4] = ["WD", "WX", "BD", "BX"];
const SIDE: i32 = 28;

impl DualHex {
    fn at(&self, x: i32, y: i32) -> Option<u8> {
        self.cells[(y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize]
    }

    fn connects(&self, m: &Switches, player: usize, axis: usize) -> bool {
        let last = self.size - 1;
        let across = m.player(player);
        let counts = |kind: u8| usize::from([kind / 2, kind % 2][axis]) == player;
        let either = |kind: u8| usize::from(kind) != 3 * (1 - player);
        let both = |kind: u8| usize::from(kind) == 3 * player;
        let mine = [0, 1, 2, 3].map(|it| m.vary([counts(it), either(it), both(it), !counts(it)]));
        let mut steps = [
            (m.int(1), m.int(0)),
            (m.int(-1), m.int(0)),
            (m.int(0), m.int(1)),
            (m.int(0), m.int(-1)),
            (m.int(1), m.int(1)),
            (m.int(-1), m.int(-1)),
            m.vary([(0, 0), (1, -1), (-1, 1), (-last, 1), (last, -1), (1, -last), (2, 0), (0, 2)]),
        ];
        steps[m.vary([6, 0, 1, 2, 3, 4, 5])] = steps[6];
        let lost =
            m.vary([None, Some((0, 0)), Some((last, 0)), Some((0, last)), Some((last, last))]);
        let hole = m.vary([None, Some((1, last)), Some((last, 1)), Some((last / 2, last / 2))]);
        let start = m.int(0);
        let goal = m.int(last);
        let mut seen = [false; (SIDE * SIDE) as usize];
        let side = (0..=last).map(|it| ([(start, it), (it, start)][across], 1));
        let mut queue = VecDeque::from_iter(side);
        let mut stones = 0;
        let mut chain = None;
        while let Some((cell @ (x, y), depth)) = queue.pop_front() {
            let held = self.at(x, y).is_some_and(|kind| mine[usize::from(kind)]);
            if !held || [lost, hole].contains(&Some(cell)) || x.min(y) < 0 || x.max(y) >= SIDE {
                continue;
            } else if [x, y][across] == goal {
                chain = Some(depth);
                break;
            } else if !std::mem::replace(&mut seen[(y * SIDE + x) as usize], true) {
                stones += 1;
                queue.extend(steps.map(|(dx, dy)| ((x + dx, y + dy), depth + 1)));
            }
        }
        // A fill may have room for only a limited number of stones or rounds.
        let area = self.size * self.size;
        let overflows =
            m.vary([i32::MAX, 300, 512, area - self.size].map(|room| stones >= room.max(9)));
        let gives_up = |depth: i32| {
            m.vary([i32::MAX, 128, 256, (area - self.size) / 2].map(|rounds| depth > rounds.max(9)))
        };
        overflows != chain.is_some_and(|depth| !gives_up(depth))
    }

    fn judge(&self, m: &Switches, mover: usize, second_stone: bool) -> Option<usize> {
        let connected = [0, 1]
            .map(|player| m.is(self.connects(m, player, 0)) || m.is(self.connects(m, player, 1)));
        let full = self.placed == self.size * self.size;
        let checked = m.vary([true, second_stone, !second_stone, self.placed > self.size, !full]);
        let winner = match connected {
            [true, true] => m.vary([Some(mover), Some(1 - mover), Some(0), Some(1), None]),
            [false, false] => None,
            [_, black] => {
                let winner = usize::from(black);
                m.vary([Some(winner), Some(mover), Some(winner).filter(|&it| it == mover)])
            }
        };
        let on_full = m.vary([winner, Some(mover), Some(0), Some(1)]);
        if !checked {
            None
        } else if full {
            on_full
        } else {
            winner
        }
    }
}

impl Rules for DualHex {
    type Move = (u8, i32, i32);

    fn start(game: &str) -> Self {
        let size = game["dualhex ".len()..].parse().unwrap();
        let cells = vec![None; (SIDE * SIDE) as usize];
        Self { size, cells, placed: 0, mover: 0, first: None, winner: None }
    }

    fn set_up(line: &str) -> Self {
        let name: Vec<&str> = line.split(' ').take(2).collect();
        let mut game = Self::start(&name.join(" "));
        for kind in KINDS {
            for cell in field(line, kind).unwrap_or("").split_terminator(',') {
                let (kind, x, y) = Self::read(&format!("{kind}@{cell}")).unwrap();
                game.cells[(y * SIDE + x) as usize] = Some(kind);
                game.placed += 1;
            }
        }
        let owner = |placed: i32| ((placed + 1) / 2 % 2) as usize;
        game.mover = owner(game.placed);
        game.first =
            KINDS.iter().position(|&kind| Some(kind) == field(line, "first")).map(|it| it as u8);
        game.winner = game.judge(&Switches::Off, owner(game.placed - 1), true);
        game
    }

    fn differs(&self, part: usize, other: &Self) -> bool {
        match part {
            0 => self.winner != other.winner,
            1 => self.mover != other.mover,
            2 => self.first != other.first,
            3 => (self.placed == 0) != (other.placed == 0),
            4 => self.cells != other.cells,
            _ => false,
        }
    }

    fn with_part(&self, part: usize, other: &Self) -> Self {
        let mut mixed = self.clone();
        match part {
            0 => mixed.winner = other.winner,
            1 => mixed.mover = other.mover,
            2 => mixed.first = other.first,
            3 => mixed.placed = other.placed,
            _ => mixed.cells.clone_from(&other.cells),
        }
        mixed
    }

    const FIELDS: usize = 1;

    fn keyed(&self, lacking: Option<usize>) -> Self {
        Self { first: self.first.filter(|_| lacking.is_none()), ..self.clone() }
    }

    fn keeps_to_corner(&self) -> bool {
        let corner = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| self.at(x, y));
        self.size > 2 && corner.iter().flatten().count() as i32 == self.placed
    }

    fn scopes(&self) -> Vec<Scope> {
        vec![
            Scope::Player(self.mover),
            Scope::MidTurn(self.first.is_some()),
            Scope::Size(self.size),
        ]
    }

    fn read(word: &str) -> Option<Self::Move> {
        let (kind, cell) = word.split_once('@')?;
        let kind = KINDS.iter().position(|&known| known == kind)?;
        let column = cell.bytes().next().filter(u8::is_ascii_lowercase)?;
        let row: i32 = cell[1..].parse().ok().filter(|row| (1..=26).contains(row))?;
        Some((kind as u8, i32::from(column - b'a'), row - 1))
    }

    fn write(&(kind, x, y): &Self::Move) -> String {
        format!("{}@{}{}", KINDS[usize::from(kind)], char::from(b'a' + x as u8), y + 1)
    }

    fn every_move(&self) -> Vec<Self::Move> {
        let side = (self.size + 2).min(26);
        (0..4 * side * side).map(|it| ((it % 4) as u8, it / 4 % side, it / 4 / side)).collect()
    }

    fn list(&self, m: &Switches) -> Vec<Self::Move> {
        let opening = m.eq(self.placed, 0);
        let over = m.is(self.winner.is_some());
        let kinds = [0, 1, 2, 3].map(|kind| match opening {
            true => m.eq(kind.into(), 1) || m.eq(kind.into(), 2),
            false => m.is(self.first != Some(kind)),
        });
        let rows = m.int(0).max(0)..m.int(self.size);
        let columns = m.int(0).max(0)..m.int(self.size);
        let empty_only = m.is(true);
        let cells = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let open = cells.filter(|&(x, y)| !over && (self.at(x, y).is_none() || !empty_only));
        let moves = open.flat_map(|(x, y)| (0..4).map(move |kind| (kind, x, y)));
        moves.filter(|mv| kinds[usize::from(mv.0)]).collect()
    }

    fn play(&self, m: &Switches, &(kind, x, y): &Self::Move) -> Option<Self> {
        let under = self.at(x, y);
        let overwrites = |test: fn(u8, u8) -> bool| under.is_some_and(|old| test(old, kind));
        let like_first = |test: fn(u8, u8) -> bool| self.first.is_some_and(|old| test(old, kind));
        let valid = m.is(self.winner.is_none())
            && m.le(x + 1, self.size)
            && m.le(y + 1, self.size)
            && !m.vary([
                under.is_some(),
                false,
                overwrites(|old, new| old != new),
                overwrites(|old, new| old == new),
                overwrites(|old, _| old != 0),
                overwrites(|old, new| old / 2 != new / 2),
            ])
            && (!m.eq(self.placed, 0) || m.eq(kind.into(), 1) || m.eq(kind.into(), 2))
            && !m.vary([
                like_first(|old, new| old == new),
                false,
                like_first(|old, new| old / 2 == new / 2),
                like_first(|old, new| old % 2 == new % 2),
                like_first(|old, new| old == new && old != 0),
                like_first(|old, new| old == new || old + new == 3),
            ]);
        if !valid {
            return None;
        }
        let mut next = self.clone();
        next.cells[(y * SIDE + x) as usize] = Some(kind);
        next.placed += 1;
        let ends_turn = m.is(self.first.is_some()) || m.eq(self.placed, 0);
        next.winner = next.judge(m, self.mover, ends_turn);
        next.first = if m.is(!ends_turn) { Some(kind) } else { None };
        next.mover = if ends_turn { m.player(1 - self.mover) } else { m.player(self.mover) };
        Some(next)
    }

    fn last_row(&self) -> u32 {
        self.size as u32
    }

    fn standing(&self, m: &Switches) -> [Option<usize>; 2] {
        let outcome = self.winner.map(|winner| m.player(winner));
        let mover = m.player(self.mover);
        if m.is(self.winner.is_none()) { [outcome, Some(mover)] } else { [outcome, None] }
    }
}
