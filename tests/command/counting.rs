use hexrules::{Game, record::Record};

use crate::{run, run_with};

#[test]
fn perft_counts_and_divides() {
    for (line, nodes) in [
        ("perft dualhex --depth 2", 51_840),
        ("perft dualhex --size 3 --depth 4 --threads 2", 281_088),
        ("perft dualhex --size 1 --depth 2", 0),
        ("perft annuvin --depth 0", 1),
        (
            "perft annuvin-ludii --moves g5-f4,c1-d2,f4-e3,d2-e3,e7-e5,e3-e4,g7-e7,e4xe5 --depth 3",
            5056,
        ),
    ] {
        assert_eq!(run(&format!("{line} --json")).json(0)["nodes"], nodes, "{line}");
        assert_eq!(run(line).out, format!("{nodes}\n"));
    }
    assert_eq!(run("perft dualhex --size 1 --depth 1 --divide").out, "BD@a1 1\nWX@a1 1\n2\n");
    run_with(&["perft", "annuvin", "--moves", "g5-f4 f4-e3", "--depth", "1"], "")
        .assert_fails(1, "`budget`");
}

#[test]
fn playouts_are_the_same_games_on_any_number_of_threads() {
    for game in ["dualhex --size 5", "annuvin --max-moves 100", "annuvin-ludii"] {
        let line = format!("playout {game} --games 1100 --seed 5");
        let records = run(&format!("{line} --records")).out;
        assert_eq!(run(&format!("{line} --records --threads 3")).out, records);
        let games: Vec<Record> = records.lines().map(|line| line.parse().unwrap()).collect();
        for threads in [1, 3] {
            let tally = run(&format!("{line} --json --threads {threads}")).json(0);
            assert_eq!(tally["games"], games.len());
            assert_eq!(
                tally["actions"],
                games.iter().map(|game| game.moves().len()).sum::<usize>()
            );
            for result in ["white", "black", "draw", "unfinished"] {
                let name = |game: &Record| {
                    game.position().outcome().map_or("unfinished".into(), |end| end.to_string())
                };
                assert_eq!(tally[result], games.iter().filter(|game| name(game) == result).count());
            }
        }
        assert_ne!(run(&format!("{line}0 --records")).out, records);
    }
}

#[test]
fn win_rates_have_wilson_intervals() {
    // White wins every game on one cell. For 10 of 10, the interval starts at 10 / (10 + 1.96²).
    let report = run("playout dualhex --size 1 --games 10").out;
    assert!(report.contains("72.25% to 100.00%") && report.contains("0.00% to 27.75%"), "{report}");
    assert_eq!(run("playout annuvin --games 0 --json").json(0)["intervals"]["white"][1], 1.0);
}

#[test]
fn perft_and_playout_start_from_any_position() {
    let from = |line: &str, position| {
        run_with(&[line.split(' ').collect(), vec!["--position", position]].concat(), "")
    };
    let ending = "annuvin white=c3 black=a1,d4 mover=white";
    assert_eq!(from("perft --depth 1", ending).out, "36\n");
    assert_eq!(from("perft annuvin --moves c3xa1 --depth 1", ending).out, "2\n");
    let record: Record = from("playout --games 1 --records", ending).out.parse().unwrap();
    assert_eq!(record.start(), ending.parse().unwrap());
    from("perft dualhex --depth 1", ending).assert_fails(2, "not one of dualhex");
    from("playout", "dualhex 3 WD=a1").assert_fails(2, "opened the game");
}
