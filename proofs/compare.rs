//! Compares the crate with the Lean model, by digests. `Digests.lean` is the other side, and
//! `proofs/check` runs them. The arguments are a count of sampled positions, then the model's command.

use std::{
    collections::HashSet,
    env,
    fmt::Write as _,
    io::{BufRead, BufReader, BufWriter, Write},
    process::{self, Command, Stdio},
    sync::mpsc,
    thread,
    time::Instant,
};

use hexrules::{
    AnyMove, AnyPosition, Cell, Game, GameName, Outcome, Player,
    annuvin::{self, Cells, Reading, Setup, Symmetry},
    dualhex::{self, Size},
    testing::generate,
};

fn mix(key: u64, value: u64) -> u64 {
    let bits = (key ^ value).wrapping_mul(0xBF58_476D_1CE4_E5B9).wrapping_add(1);
    (bits ^ (bits >> 29)).wrapping_mul(0x94D0_49BB_1331_11EB)
}

fn total(digests: impl IntoIterator<Item = u64>) -> u64 {
    digests.into_iter().fold(0, u64::wrapping_add)
}

fn cell_code(cell: Cell) -> u64 {
    32 * u64::from(cell.y()) + u64::from(cell.x())
}

fn player_code(player: Option<Player>) -> u64 {
    player.map_or(2, |player| player as u64)
}

fn outcome_code(outcome: Option<Outcome>) -> u64 {
    match outcome {
        Some(Outcome::Win(player)) => player as u64,
        None => 2,
        Some(Outcome::Draw) => 3,
    }
}

/// Numbers cells as they lie once a symmetry has been undone.
type Codes = [u64; 256];

fn codes_undoing(symmetry: Symmetry) -> Codes {
    let mut codes = [0; 256];
    for cell in annuvin::rules::board() {
        codes[cell_code(symmetry.map_cell(cell).expect("on the board")) as usize] = cell_code(cell);
    }
    codes
}

fn dualhex_code(mv: dualhex::Move) -> u64 {
    4 * cell_code(mv.cell) + mv.stone as u64
}

fn annuvin_code(mv: annuvin::Move, codes: &Codes) -> u64 {
    let Some((from, to)) = mv.leg() else { return (mv == annuvin::Move::Pass).into() };
    let [from, to] = [from, to].map(|cell| codes[cell_code(cell) as usize]);
    2 + 2 * (256 * from + to) + u64::from(mv.captures())
}

fn dualhex_state(position: &dualhex::Position) -> u64 {
    let board = position.board();
    let stones = board
        .occupied()
        .iter()
        .filter_map(|cell| Some(dualhex::Move { stone: board.get(cell)?, cell }));
    let first = position.first_stone().map_or(4, |stone| stone as u64);
    let standing = [first, player_code(position.mover()), outcome_code(position.outcome())];
    standing.into_iter().fold(total(stones.map(|mv| mix(1, dualhex_code(mv)))), mix)
}

fn annuvin_state(position: &annuvin::Position, codes: &Codes) -> u64 {
    let Setup { mover, moving, turns, moves, .. } = (*position).into();
    let code = |cell| codes[cell_code(cell) as usize];
    let side = |player, key| total(position.stones(player).iter().map(|cell| mix(key, code(cell))));
    let standing = [
        position.budget(mover).into(),
        position.budget(!mover).into(),
        moving.map_or(255, code),
        mover as u64,
        player_code(position.mover()),
        outcome_code(position.outcome()),
        16384 * u64::from(turns) + u64::from(moves),
    ];
    standing.into_iter().fold(side(mover, 1).wrapping_add(side(!mover, 257)), mix)
}

fn with_successors<G: Game>(
    at: &G,
    state: impl Fn(&G) -> u64,
    code: impl Fn(G::Move) -> u64,
) -> u64 {
    let each = at.legal_moves().map(|mv| mix(state(&at.play(mv).expect("it is listed")), code(mv)));
    state(at).wrapping_add(total(each))
}

fn fail(what: impl std::fmt::Display) -> ! {
    eprintln!("The crate and the model differ: {what}");
    process::exit(1)
}

/// Sends a request, with the digest that the model must give and a position to name if it does not.
type Ask<'a> = &'a mut dyn FnMut(&[u64], u64, AnyPosition);

fn every_dualhex_position(ask: Ask<'_>) -> usize {
    fn visit(at: dualhex::Position, line: &mut Vec<u64>, seen: &mut HashSet<u64>, ask: Ask<'_>) {
        if !seen.insert(at.key()) {
            return;
        }
        ask(line, with_successors(&at, dualhex_state, dualhex_code), at.into());
        for mv in at.legal_moves() {
            line.push(dualhex_code(mv));
            visit(at.play(mv).expect("it is listed"), line, seen, ask);
            line.pop();
        }
    }
    let mut seen = HashSet::new();
    for size in Size::all().take(3) {
        visit(dualhex::Position::new(size), &mut vec![0, size.get().into()], &mut seen, ask);
    }
    seen.len()
}

/// Every valid position with these stones. The counters are those of a game's first turn.
fn positions_with(white: Cells, black: Cells) -> impl Iterator<Item = annuvin::Position> {
    let starts = Reading::ALL.iter().flat_map(move |&reading| {
        Player::ALL.map(|mover| Setup::new(reading, white, black, mover))
    });
    let setups = starts.flat_map(move |start| {
        let moving = (white | black).iter().map(Some).chain([None]);
        moving.flat_map(move |moving| {
            (0..49).map(move |budgets| {
                let mut setup = start;
                let begun = moving.is_some() && start.reading == Reading::Ludii;
                setup.white_budget = 1 + budgets / 7;
                setup.black_budget = 1 + budgets % 7;
                setup.moving = moving;
                setup.turns = begun.into();
                setup.moves = begun.into();
                setup
            })
        })
    });
    setups.filter_map(|setup| setup.try_into().ok())
}

/// The model plays one placing of stones from each class of symmetric ones, which is enough by the
/// theorem `twelve_symmetries`. The crate plays them all, and must agree on each.
fn every_small_annuvin_position(ask: Ask<'_>) -> usize {
    let board = annuvin::rules::board();
    let pairs = board.iter().flat_map(|one| {
        board.iter().filter(move |&other| other >= one).map(move |other| [one, other])
    });
    let sides: Vec<Cells> = pairs.map(Cells::from_iter).chain([Cells::EMPTY]).collect();
    let all_codes = Symmetry::ALL.map(codes_undoing);
    let mut count = 0;
    for (&white, &black) in
        sides.iter().flat_map(|white| sides.iter().map(move |black| (white, black)))
    {
        let map = |by: Symmetry, cells: Cells| {
            cells.iter().filter_map(|cell| by.map_cell(cell)).collect::<Cells>()
        };
        let images = Symmetry::ALL.map(|by| (map(by, white), map(by, black)));
        if white.meets(black) || images.iter().any(|&image| image < (white, black)) {
            continue;
        }
        let distinct: Vec<usize> =
            (0..12).filter(|&index| !images[..index].contains(&images[index])).collect();
        for position in positions_with(white, black) {
            let digest = |index: usize| {
                let image = Symmetry::ALL[index].map_position(&position);
                let codes = &all_codes[index];
                with_successors(&image, |at| annuvin_state(at, codes), |mv| annuvin_code(mv, codes))
            };
            let expected = digest(0);
            if let Some(&index) = distinct[1..].iter().find(|&&index| digest(index) != expected) {
                fail(format_args!(
                    "at {} or at {position}",
                    Symmetry::ALL[index].map_position(&position)
                ));
            }
            let Setup { reading, mover, moving, .. } = position.into();
            let [own, enemy] = [mover, !mover].map(|player| position.stones(player));
            let mut request = vec![1, reading as u64, mover as u64];
            request.extend([mover, !mover].map(|player| u64::from(position.budget(player))));
            request.extend([moving.map_or(255, cell_code), own.len() as u64]);
            request.extend(own.iter().chain(enemy).map(cell_code));
            ask(&request, expected, position.into());
            count += distinct.len();
        }
    }
    count
}

/// The model is slow on large boards, so a size's share falls with its cube.
fn generated_games(positions: usize, ask: Ask<'_>) -> usize {
    let sizes = Size::all().map(|size| {
        let share = positions * 4 / usize::from(size.get()).pow(3);
        (GameName::DualHex(size), share.min(positions * usize::from(size.get()) / 100))
    });
    let readings =
        Reading::ALL.iter().map(|&reading| (GameName::Annuvin(reading), positions * 42 / 100));
    let codes = &codes_undoing(Symmetry::ALL[0]);
    let mut count = 0;
    let code = |mv| match mv {
        AnyMove::DualHex(mv) => dualhex_code(mv),
        AnyMove::Annuvin(mv) => annuvin_code(mv, codes),
        other => fail(format_args!("the model has no move {other}")),
    };
    for (game, share) in sizes.chain(readings) {
        let goal = count + share;
        let mut seeds = 0..;
        while count < goal
            && let Some(seed) = seeds.next()
        {
            let record = generate::game(game, seed);
            let expected = record.positions().fold(0, |key, at| {
                let state = match &at {
                    AnyPosition::DualHex(at) => dualhex_state(at),
                    AnyPosition::Annuvin(at) => annuvin_state(at, codes),
                    other => fail(format_args!("the model has no position {other}")),
                };
                total([mix(key, 0), state, total(at.legal_moves().map(|mv| mix(0, code(mv))))])
            });
            let mut request = match game {
                GameName::DualHex(size) => vec![2, size.get().into()],
                _ => vec![3, (game == GameName::Annuvin(Reading::Ludii)).into()],
            };
            request.extend(record.moves().iter().copied().map(code));
            ask(&request, expected, *record.position());
            count += record.moves().len() + 1;
        }
    }
    count
}

/// Runs one comparison, with the model in a process of its own.
fn compare(name: &str, command: &[String], requests: impl FnOnce(Ask<'_>) -> usize) {
    let mut model = Command::new(&command[0]);
    model.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut model =
        model.spawn().unwrap_or_else(|error| fail(format_args!("it did not start: {error}")));
    let mut input = BufWriter::new(model.stdin.take().expect("it is piped"));
    let mut replies = BufReader::new(model.stdout.take().expect("it is piped")).lines();
    let (sender, expectations) = mpsc::channel::<(u64, String, AnyPosition)>();
    let reader = thread::spawn(move || {
        for (expected, request, position) in expectations {
            if replies.next().and_then(|reply| reply.ok()?.parse().ok()) != Some(expected) {
                fail(format_args!(
                    "at {position}, or on the way there. The request was: {request}"
                ));
            }
        }
    });
    let began = Instant::now();
    let count = requests(&mut |numbers, expected, position| {
        let mut request = String::new();
        numbers
            .iter()
            .for_each(|number| write!(request, "{number} ").expect("a string takes any text"));
        writeln!(input, "{}", request.trim_end()).unwrap_or_else(|error| fail(error));
        sender.send((expected, request, position)).expect("the reader outlives the requests");
    });
    drop((input, sender));
    if reader.join().is_err() || !model.wait().is_ok_and(|status| status.success()) {
        fail("the model did not finish");
    }
    println!("{name}: {count} positions agree ({} s)", began.elapsed().as_secs());
}

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let (Some(Ok(sampled)), 2..) = (args.first().map(|count| count.parse()), args.len()) else {
        eprintln!("usage: compare POSITIONS COMMAND…");
        process::exit(2);
    };
    compare("Generated games", &args[1..], |ask| generated_games(sampled, ask));
    compare("All of DualHex up to 3 × 3", &args[1..], every_dualhex_position);
    compare("All of Annuvin up to two stones a side", &args[1..], every_small_annuvin_position);
}
