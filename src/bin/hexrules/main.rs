//! The `hexrules` command.

mod child;
mod conform;
mod files;
mod group;
mod options;
mod output;
mod patience;
mod perft;
mod playout;
mod process;
mod replay;
mod reply;
mod seal;
mod signals;
mod verify;

use std::{
    env,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;
use hexrules::{escape, testing::conform::Referee};

use output::Stop;

/// The rules of DualHex and Annuvin: referee games, count them, and test other programs.
#[derive(Parser)]
#[command(name = "hexrules", version, after_help = EXIT_STATUS)]
enum Command {
    /// Referee the games in a file (text, JSON or Ludii's), and show each board and result
    Replay(replay::Args),
    /// Answer the engine protocol on standard input and output
    Engine {
        /// Treat a whole Annuvin turn as one move
        #[arg(long)]
        turns: bool,
    },
    /// Count the sequences of moves of a given length
    Perft(perft::Args),
    /// Play uniformly random games
    Playout(playout::Args),
    /// Check every law on seeded games
    Verify(verify::Args),
    /// Test another engine against the rules
    Conform(conform::Args),
}

const EXIT_STATUS: &str = "Exit status: 0 all is well; 1 a rule or law was broken; 2 the command could not do its job. \
    A command that is interrupted dies by that signal.";

fn bad_usage(error: &clap::Error) -> ! {
    if error.use_stderr() {
        // `conform --json` promises JSON even now, and clap gives nothing of a line that it refuses.
        let own = Vec::from_iter(env::args_os().skip(1).take_while(|word| word != "--"));
        if own.first().is_some_and(|word| word == "conform") && own.contains(&"--json".into()) {
            let cause = error.to_string();
            conform::write_no_verdict(&mut io::stdout(), cause.lines().next().unwrap_or_default());
        }
        // clap repeats what was typed, which may be a file's name.
        for line in error.to_string().lines() {
            let _ = writeln!(io::stderr(), "{}", escape(line, 300));
        }
        std::process::exit(2);
    }
    error.exit()
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout());
    let ran = match Command::try_parse().unwrap_or_else(|error| bad_usage(&error)) {
        Command::Replay(args) => replay::run(&args, out),
        Command::Engine { turns } => {
            let mut referee = if turns { Referee::with_whole_turns() } else { Referee::new() };
            referee.serve(io::stdin().lock(), out).map_err(Stop::from)
        }
        Command::Perft(args) => perft::run(&args, out),
        Command::Playout(args) => playout::run(&args, out),
        Command::Verify(args) => verify::run(&args, out),
        Command::Conform(args) => conform::run(&args, out),
    };
    let flushed = out.flush().map_err(Stop::from);
    signals::obey();
    match ran.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(stop) => ExitCode::from(stop.report()),
    }
}
