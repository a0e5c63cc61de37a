//! Engines as they really are: with several faults, missing features, and state that lingers.

use hexrules::{
    Rule,
    testing::conform::{self, Answer, Engine, Failure, Referee},
};

use super::{
    annuvin::{self, Annuvin},
    dualhex::{Bug, DualHex},
    options,
};

/// An engine behind an adapter that sees each command, and may answer it or pass it on.
struct Adapted<E, F>(E, F);

type Reply = Answer<String>;

fn send(engine: &mut dyn Engine, command: &str) -> Reply {
    Ok(match command.split_once(' ').unwrap_or((command, "")) {
        ("new_game", game) => engine.new_game(game)?.to_string(),
        ("play", mv) => engine.play(mv)?.to_string(),
        ("legal_moves", _) => engine.legal_moves()?.join(" "),
        ("to_move", _) => engine.to_move()?,
        _ => engine.outcome()?,
    })
}

fn adapted<E: Engine>(engine: E, adapter: impl FnMut(&mut E, &str) -> Reply) -> impl Engine {
    Adapted(engine, adapter)
}

impl<E, F: FnMut(&mut E, &str) -> Reply> Engine for Adapted<E, F> {
    fn new_game(&mut self, game: &str) -> Answer<bool> {
        Ok(self.1(&mut self.0, &format!("new_game {game}"))? == "true")
    }

    fn legal_moves(&mut self) -> Answer<Vec<String>> {
        Ok(self.1(&mut self.0, "legal_moves")?.split_whitespace().map(Into::into).collect())
    }

    fn play(&mut self, mv: &str) -> Answer<bool> {
        Ok(self.1(&mut self.0, &format!("play {mv}"))? == "true")
    }

    fn to_move(&mut self) -> Reply {
        self.1(&mut self.0, "to_move")
    }

    fn outcome(&mut self) -> Reply {
        self.1(&mut self.0, "outcome")
    }
}

fn failure(mut engine: impl Engine, game: &str) -> Failure {
    conform::check(&mut engine, &options(game)).unwrap_err()
}

#[test]
fn keep_going_reports_each_fault_once() {
    let mut options = options("dualhex 4");
    options.keep_going = true;
    let mut engine = adapted(DualHex::with(Bug::TieToWhite), |engine, command| {
        let reply = send(engine, command)?;
        Ok(match command {
            "legal_moves"
                if reply.len() == 32 * 6 - 1 && !reply.contains("WD") && !reply.contains("BX") =>
            {
                reply + " WD@a1"
            }
            "play WX@e1" => "true".into(),
            _ => reply,
        })
    });
    let failure = conform::check(&mut engine, &options).unwrap_err();
    let mut rules: Vec<_> = failure.each().filter_map(|it| it.rule()).collect();
    rules.sort();
    assert_eq!(
        rules,
        [Rule::Board, Rule::GameOver, Rule::Opening, Rule::MoverPriority],
        "{failure}"
    );
}

#[test]
fn an_engine_that_cannot_list_or_refuse_is_still_tested() {
    let limited = |bug| {
        adapted(Annuvin::with(bug), move |engine, command| match command {
            "legal_moves" => Err("unknown command".into()),
            _ => send(engine, command)
                .inspect(|reply| assert!(bug != annuvin::Bug::None || reply != "false")),
        })
    };
    let mut options = options("annuvin");
    (options.list, options.refusals, options.long_games) = (false, false, false);
    let summary = conform::check(&mut limited(annuvin::Bug::None), &options).unwrap();
    assert!(summary.to_string().contains("Not checked: the list") && summary.refusals == 0);
    let straight = conform::check(&mut limited(annuvin::Bug::StraightOnly), &options).unwrap_err();
    assert_eq!(straight.rule(), Some(Rule::Leg));
    assert!(failure(limited(annuvin::Bug::None), "annuvin").to_string().contains("--no-list"));
}

#[test]
fn stones_kept_across_games_are_a_fault_of_protocol() {
    let mut begun = false;
    let engine = adapted(Referee::new(), |engine, command| {
        let ignored = command.starts_with("new_game") && std::mem::replace(&mut begun, true);
        if ignored { Ok("true".into()) } else { send(engine, command) }
    });
    let failure = failure(engine, "dualhex");
    assert!(failure.rule().is_none() && failure.to_string().contains("reset"), "{failure}");
}

#[test]
fn a_panic_while_playing_is_shrunk() {
    let engine = adapted(Referee::new(), |engine, command| {
        let reply = send(engine, command)?;
        assert!(reply != "true" || engine.outcome()? != "black", "no such player");
        Ok(reply)
    });
    let failure = failure(engine, "dualhex 7");
    assert!(failure.got().contains("no such player (at tests"), "{failure}");
    assert!(failure.record().moves().len() <= 12, "{failure}");
}

#[test]
fn a_wrong_outcome_is_not_shrunk_to_one_cell() {
    let engine = adapted(Referee::new(), |engine, command| {
        Ok(send(engine, command)?
            .replace("white", if command == "outcome" { "none" } else { "white" }))
    });
    assert_eq!(failure(engine, "dualhex").record().game().to_string(), "dualhex 2");
}

#[test]
fn the_report_names_what_would_help() {
    let only_nine = adapted(Referee::new(), |engine, command| {
        send(engine, if command.starts_with("new_game") { "new_game dualhex 9" } else { command })
    });
    let flip = |text: &str| -> String {
        let row = |digit: u32| char::from_digit(8 - digit, 10).unwrap();
        text.chars().map(|letter| letter.to_digit(10).map_or(letter, row)).collect()
    };
    let mirrored =
        adapted(Referee::new(), |engine, command| Ok(flip(&send(engine, &flip(command))?)));
    for (failure, hint) in [
        (failure(only_nine, "dualhex"), "It plays size 9. If the engine lacks some sizes"),
        (failure(Referee::with_whole_turns(), "annuvin"), "use --turns"),
        (failure(Referee::with_whole_turns(), "annuvin-ludii"), "use --turns"),
        (failure(mirrored, "annuvin"), "mirrored"),
        (failure(Annuvin::with(annuvin::Bug::CornersSwapped), "annuvin"), "colours swapped"),
    ] {
        assert!(failure.to_string().contains(hint), "{hint}: {failure}");
    }
}
