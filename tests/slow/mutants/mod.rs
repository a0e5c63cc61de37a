//! The conformance kit, judged by faults that nobody chose. docs/conformance.md has the figures.
//!
//! Each fault of [`switches`] is tried everywhere, and confined to each [`Scope`]. The mutants that
//! survive a default run then face a far longer comparison, which must tell none from the original.

mod annuvin;
mod dualhex;
mod panel;
mod switches;

use hexrules::{
    GameName,
    dualhex::Size,
    record::Record,
    testing::{
        conform::{self, Engine, Options},
        generate,
    },
};
use panel::{Mutant, Panel};
use switches::Switches;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Everywhere,
    Player(usize),
    MidTurn(bool),
    Stones(i32),
    Size(i32),
}

/// A game's state, in an engine that owes nothing to hexrules.
trait Rules: Clone + PartialEq {
    type Move: Copy + Ord;

    fn start(game: &str) -> Self;
    fn scopes(&self) -> Vec<Scope>;
    fn read(word: &str) -> Self::Move;
    fn write(mv: Self::Move) -> String;
    fn every_move(&self) -> Vec<Self::Move>;
    fn list(&self, m: &Switches) -> Vec<Self::Move>;
    fn play(&self, m: &Switches, mv: Self::Move) -> Option<Self>;
    /// The outcome and the mover.
    fn standing(&self, m: &Switches) -> [Option<usize>; 2];
}

fn seeded(mut options: Options) -> Options {
    options.seed = std::env::var("HEXRULES_SEED").map_or(0, |seed| seed.parse().unwrap());
    options
}

/// The mutants that the run passes, and that asking everything in `games` tells from the original.
fn missed<R: Rules>(options: &Options, games: &[Record]) -> Vec<Mutant> {
    let name = games[0].game().to_string();
    let mut panel = Panel::<R>::new(&name, None);
    conform::check(&mut panel, options).unwrap();
    let (caught, mut positions) = (panel.struck_off.clone(), 0);
    for game in games {
        panel.new_game(&game.game().to_string()).unwrap();
        let length = game.moves().len();
        // Of a long game, some positions and the last few. A large board has thousands of moves.
        let is_large = matches!(game.game(), GameName::DualHex(size) if size.get() > 7);
        let (some, few) = if is_large { (4, 3) } else { (50, 10) };
        for played in 0..=length {
            if played % ((length / some) | 1) == 0 || played + few > length {
                panel.ask_everything(name.starts_with("annuvin"));
                positions += 1;
            }
            game.moves().get(played).inspect(|mv| assert!(panel.play(&mv.to_string()).unwrap()));
        }
    }
    let missed: Vec<Mutant> = panel.struck_off.difference(&caught).copied().collect();
    println!(
        "{name}: {} mutants, {} caught, {} missed, {} the same at {positions} positions",
        panel.known.len(),
        caught.len(),
        missed.len(),
        panel.known.len() - panel.struck_off.len(),
    );
    // The panel's verdict is that of a run on the mutant by itself.
    for &mutant in caught.iter().filter(|(_, scope)| *scope == Scope::Everywhere).step_by(60) {
        let alone = conform::check(&mut Panel::<R>::new(&name, Some(mutant)), options);
        assert!(alone.is_err(), "{mutant:?}");
    }
    missed
}

fn games(game: GameName, count: u64) -> Vec<Record> {
    (0..count).map(|seed| generate::game(game, 1000 + seed)).collect()
}

fn annuvin_misses_none(name: &str, count: u64) {
    let game = name.parse().unwrap();
    assert_eq!(missed::<annuvin::Annuvin>(&seeded(Options::new(game)), &games(game, count)), []);
}

#[test]
fn dualhex_at_one_size() {
    let game = "dualhex 7".parse().unwrap();
    assert_eq!(missed::<dualhex::DualHex>(&seeded(Options::new(game)), &games(game, 7)), []);
}

#[test]
fn annuvin_briefly() {
    annuvin_misses_none("annuvin", 4);
}

#[test]
fn the_comparison_finds_what_a_weaker_run_misses() {
    let game = "dualhex 3".parse().unwrap();
    let mut options = Options::new(game);
    options.refusals = false;
    assert!(missed::<dualhex::DualHex>(&options, &games(game, 7)).len() > 20);
}

#[test]
#[ignore = "takes minutes"]
fn dualhex_in_full() {
    let count = |size: Size| (4000 / u64::from(size.get()).pow(2)).clamp(7, 200);
    let all = Size::all().flat_map(|size| games(GameName::DualHex(size), count(size)));
    assert_eq!(
        missed::<dualhex::DualHex>(&seeded(Options::dualhex()), &all.collect::<Vec<_>>()),
        []
    );
}

#[test]
#[ignore = "takes minutes"]
fn annuvin_in_full() {
    annuvin_misses_none("annuvin", 400);
}

#[test]
#[ignore = "takes minutes"]
fn annuvin_ludii_in_full() {
    annuvin_misses_none("annuvin-ludii", 400);
}
