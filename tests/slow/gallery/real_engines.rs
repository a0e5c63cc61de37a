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

pub type Reply = Answer<String>;

pub fn send(engine: &mut dyn Engine, command: &str) -> Reply {
    Ok(match command.split_once(' ').unwrap_or((command, "")) {
        ("new_game", game) => engine.new_game(game)?.to_string(),
        ("play", mv) => engine.play(mv)?.to_string(),
        ("legal_moves", _) => engine.legal_moves()?.join(" "),
        ("to_move", _) => engine.to_move()?,
        ("undo", _) => engine.undo()?.to_string(),
        ("set_position", line) => engine.set_position(line)?.to_string(),
        _ => engine.outcome()?,
    })
}

pub fn adapted<E: Engine>(engine: E, adapter: impl FnMut(&mut E, &str) -> Reply) -> impl Engine {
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

    fn undo(&mut self) -> Answer<bool> {
        Ok(self.1(&mut self.0, "undo")? == "true")
    }

    fn set_position(&mut self, line: &str) -> Answer<bool> {
        Ok(self.1(&mut self.0, &format!("set_position {line}"))? == "true")
    }
}

fn failure(mut engine: impl Engine, game: &str) -> Failure {
    conform::check(&mut engine, &options(game)).unwrap_err()
}

/// A fresh engine that is sent just the script gives the reported answer to its last line.
pub fn assert_script_shows(engine: &mut dyn Engine, failure: &Failure) {
    let (last, earlier) = failure.script().split_last().unwrap();
    assert!(failure.script()[0].starts_with("new_game ") && last == failure.question());
    for line in earlier {
        send(engine, line).unwrap();
    }
    let Ok(reply) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| send(engine, last)))
    else {
        return assert!(failure.got().contains("panicked"), "{failure}");
    };
    let reply = reply.unwrap().replace("true", "accepted").replace("false", "refused");
    let mut words: Vec<&str> = reply.split(' ').collect();
    words.sort();
    assert_eq!(words.join(" "), failure.got(), "{failure}");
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
    let mut rules: Vec<_> = failure.faults().filter_map(|it| it.rule()).collect();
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
    options.list = false;
    options.refusals = false;
    options.long_games = false;
    let summary = conform::check(&mut limited(annuvin::Bug::None), &options).unwrap();
    assert!(summary.to_string().contains("Not checked: the list") && summary.refusals == 0);
    let straight = conform::check(&mut limited(annuvin::Bug::StraightOnly), &options).unwrap_err();
    assert_eq!(straight.got(), "refused");
    assert!(
        failure(limited(annuvin::Bug::None), "annuvin").to_string().contains("`Options::list` and")
    );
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
        (failure(Referee::with_whole_turns(), "annuvin"), "`Options::turns` on"),
        (failure(Referee::with_whole_turns(), "annuvin-ludii"), "`Options::turns` on"),
        (failure(mirrored, "annuvin"), "mirrored"),
        (failure(Annuvin::with(annuvin::Bug::CornersSwapped), "annuvin"), "colours swapped"),
    ] {
        assert!(failure.to_string().contains(hint), "{hint}: {failure}");
    }
}

#[test]
fn a_winner_that_is_settled_only_when_asked_is_caught() {
    let lazy = || {
        let mut settled = false;
        adapted(Referee::new(), move |engine, command| {
            let is_over = engine.outcome()? != "none";
            settled = (settled || command == "outcome") && is_over;
            if is_over && !settled && command.starts_with("play") {
                return Ok("true".into());
            }
            send(engine, command)
        })
    };
    let failure = failure(lazy(), "dualhex");
    assert!(failure.rule().is_none() && failure.script().len() <= 5, "{failure}");
    assert!(failure.to_string().contains("The engine was sent:\n    new_game"), "{failure}");
    assert_script_shows(&mut lazy(), &failure);
}

#[test]
fn the_report_names_the_one_refusal_that_does_harm() {
    let failure = failure(DualHex::with(Bug::RefusalCounts), "dualhex");
    assert!(failure.script().len() <= 5, "{failure}");
    assert!(failure.to_string().contains("The engine was sent:"), "{failure}");
}

#[test]
fn faults_in_the_further_checks_are_caught_only_when_asked_for() {
    let mut plain = options("annuvin");
    plain.long_games = false;
    let mut further = plain.clone();
    further.undo = true;
    further.set_position = true;
    further.malformed = true;
    for fault in ["undo", "set_position", "malformed"] {
        let faulty = || {
            adapted(Referee::new(), move |engine, command| match fault {
                "undo" if command == "undo" && engine.record().moves_text().ends_with("stop") => {
                    engine.undo()?;
                    send(engine, command)
                }
                "set_position" if command.contains("moving=") => Ok("true".into()),
                "malformed" if command == "play swap" => Ok("true".into()),
                _ => send(engine, command),
            })
        };
        let summary = conform::check(&mut faulty(), &plain).unwrap();
        assert!(summary.unchecked.iter().any(|what| what.contains(fault)), "{summary}");
        let failure = conform::check(&mut faulty(), &further).unwrap_err();
        assert!(failure.rule().is_none() && failure.script().len() < 40, "{failure}");
        assert_script_shows(&mut faulty(), &failure);
        let again = conform::check(&mut faulty(), &further).unwrap_err();
        assert_eq!(again.to_string(), failure.to_string());
        assert!(
            (0..200).any(|byte| conform::check_bytes(&mut faulty(), &further, &[byte]).is_err()),
            "{fault}"
        );
    }
    let unchecked = conform::check(&mut Referee::new(), &further).unwrap().unchecked;
    assert_eq!(unchecked, ["any other game or reading, and changing to one"]);
}

#[test]
fn advice_that_would_not_help_is_not_given() {
    let chokes_on_refusals =
        adapted(Referee::new(), |engine, command| match send(engine, command)?.as_str() {
            "false" => Err("it printed `\u{202E}Sorry`".into()),
            reply => Ok(reply.into()),
        });
    let report = failure(chokes_on_refusals, "dualhex").to_string();
    assert!(!report.contains("Options") && report.contains(r"\u{202e}Sorry"), "{report}");
}
