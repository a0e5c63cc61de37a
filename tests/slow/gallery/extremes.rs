//! Engines that are right until something that they size, count or recurse on reaches its extreme.

use std::collections::{BTreeMap, BTreeSet};

use hexrules::{
    Game, Player, Rule,
    dualhex::{Axis, Cells, Position, Size, rules},
    reference::Graph,
    seeded,
    testing::conform::{self, Options, Referee},
};

use super::{
    options,
    real_engines::{adapted, assert_script_shows, send},
};

/// What a fill from one of a player's sides meets: its stones, the shortest winning chain, and the count of
/// all groups on that axis.
fn measure(position: &Position, player: Player, axis: Axis, side: usize) -> [usize; 3] {
    let board = position.board();
    let stones = board.counting_for(player, axis);
    let sides = rules::sides(board.size(), player);
    let mut chain = 0;
    if position.winning_chain(axis).is_some() {
        let graph = Graph::new(stones);
        let distances = (stones & sides[0]).iter().flat_map(|from| graph.distances(from));
        let across = distances.filter(|&(to, _)| sides[1].contains(to));
        chain = across.map(|(_, steps)| steps + 1).min().unwrap_or(0);
    }
    let mut groups = 0;
    for mut left in Player::ALL.map(|owner| board.counting_for(owner, axis)) {
        while let Some(cell) = left.iter().next() {
            left -= left.reachable_from(Cells::from(cell));
            groups += 1;
        }
    }
    [stones.reachable_from(sides[side]).len(), chain, groups]
}

#[test]
fn a_default_run_meets_the_largest_group_the_longest_chain_and_the_most_groups() {
    let mut most: BTreeMap<_, [usize; 3]> = BTreeMap::new();
    let mut engine = adapted(Referee::new(), |engine, command| {
        let position = Position::try_from(*engine.record().position()).unwrap();
        let side = usize::from(position.size().get());
        let placed = engine.record().moves().len();
        let is_end = command == "outcome" && position.outcome().is_some();
        let is_scattered = command.starts_with("play") && placed == side * side * 2 / 3;
        for way in 0..if is_end || is_scattered { 8 } else { 0 } {
            let found = measure(&position, Player::ALL[way % 2], Axis::ALL[way / 2 % 2], way / 4);
            let most = most.entry((side, way)).or_default();
            *most = [0, 1, 2].map(|index| most[index].max(found[index]));
        }
        send(engine, command)
    });
    conform::check(&mut engine, &options("dualhex")).unwrap();
    drop(engine);

    let chains = std::fs::read_to_string("spec/vectors/designed/chains.txt").unwrap();
    for (size, chain) in Size::all().zip(chains.lines()).skip(2) {
        let side = usize::from(size.get());
        let length = chain.split(' ').count();
        assert!(2 * length > side * side - side, "{size}");
        let ways = Vec::from_iter((0..8).map(|way| most[&(side, way)]));
        let count = |index: usize, least| ways.iter().filter(|it| it[index] >= least).count();
        let fewest = if side == 26 { 8 } else { 4 };
        assert!(count(0, side * side - side + 1) >= fewest, "{size}: {ways:?}");
        assert!(count(1, length) >= fewest, "{size}: {ways:?}");
        assert!(count(2, side * side * 2 / 3) > 0, "{size}: {ways:?}");
    }
}

/// A refusal in this state, or a question, brings the draw one move nearer.
fn miscounting(counts: impl Fn(&Referee, &str, &str) -> bool) -> impl conform::Engine {
    let mut is_ahead = false;
    adapted(Referee::new(), move |engine, command| {
        let reply = send(engine, command)?;
        is_ahead =
            (is_ahead || counts(engine, command, &reply)) && !command.starts_with("new_game");
        let is_drawn = is_ahead && engine.record().moves().len() == 9_999;
        Ok(if is_drawn && command == "outcome" { "draw".into() } else { reply })
    })
}

#[test]
fn whatever_is_counted_towards_a_limit_shows_and_its_report_is_short() {
    let kinds: [fn(&Referee, &str, &str) -> bool; 3] = [
        |_, _, reply| reply == "false",
        |engine, command, reply| {
            reply == "false"
                && command == "play stop"
                && engine.record().mover() == Some(Player::Black)
        },
        |engine, command, _| command == "legal_moves" && engine.record().moves().len() == 5_000,
    ];
    for counts in kinds {
        let failure =
            conform::check(&mut miscounting(counts), &options("annuvin-ludii")).unwrap_err();
        assert_script_shows(&mut miscounting(counts), &failure);
        let report = failure.to_string();
        assert!(failure.script().len() > 10_000 && report.lines().count() <= 100, "{report}");
        for part in ["    new_game annuvin-ludii\n", "    outcome\n", "\n1. ", "`Failure::script`"]
        {
            assert!(report.contains(part), "{part}: {report}");
        }
    }
}

#[test]
fn a_parser_that_chokes_is_caught() {
    let chokers: [fn(&str) -> bool; 4] = [
        |word| word == "é-a1",
        |word| word.len() > 2 && !word.is_char_boundary(2),
        |word| word.ends_with('٣'),
        |word| word.len() > 1024,
    ];
    for game in ["dualhex 3", "annuvin", "annuvin turns"] {
        let mut options = options(game);
        options.malformed = true;
        for chokes in chokers {
            let referee = if options.turns { Referee::with_whole_turns() } else { Referee::new() };
            let mut engine = adapted(referee, |engine, command| {
                assert!(!command.strip_prefix("play ").is_some_and(chokes), "it choked");
                send(engine, command)
            });
            let failure = conform::check(&mut engine, &options).unwrap_err();
            assert!(failure.got().contains("it choked"), "{failure}");
        }
    }
}

fn rules_met_by_bytes(options: &Options, inputs: impl Iterator<Item = Vec<u8>>) -> BTreeSet<Rule> {
    let mut met = BTreeSet::new();
    for bytes in inputs {
        met.extend(conform::check_bytes(&mut Referee::new(), options, &bytes).unwrap().rules_met);
    }
    met
}

#[test]
fn a_few_thousand_of_a_fuzzers_inputs_meet_every_rule_and_so_do_the_shortest() {
    for game in ["dualhex", "annuvin", "annuvin-ludii"] {
        let options = options(game);
        let rules = Rule::ALL.iter().copied().filter(|rule| rule.applies_to(game.parse().unwrap()));
        let rules = BTreeSet::from_iter(rules);
        let mut random = seeded(options.seed);
        let inputs = (0..2000).map(|index| (0..index % 40).map(|_| random() as u8).collect());
        assert_eq!(rules_met_by_bytes(&options, inputs), rules, "{game}");
        let shortest = (0..=u8::MAX).map(|byte| vec![byte]);
        assert!(
            rules_met_by_bytes(&options, shortest).contains(&Rule::DrawLimits)
                == rules.contains(&Rule::DrawLimits)
        );
    }
}
