//! Laws about records as people type them, in many layouts.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Check, Law, Verdict};
use crate::{
    AnyMove, Game, Player,
    random::Dice,
    record::{Record, RecordError},
    seeded,
};

laws! {
    typed_games_stay_apart {
        name: "typed-games-stay-apart",
        claim: "Typed games that read well alone read the same one after another, or the reader says \
            that it is in doubt.",
        why: "A game ends at its result, and a game's name, a repeated tag or a first turn begins \
            another. Lines that could belong to either draw a warning.",
        catches: "two games read as one, or a tag or result that goes to the wrong game.",
        check: Check::Game(typed_games_stay_apart),
    }
    nothing_typed_vanishes {
        name: "nothing-typed-vanishes",
        claim: "Deleting a move, a tag or a result from a file that reads well changes what is read, \
            or what is said.",
        why: "Every word belongs to one game, and a title that holds something which could count \
            draws a warning.",
        catches: "a resignation between two games that is passed over as a title.",
        check: Check::Game(nothing_typed_vanishes),
    }
}

/// Part of a typed file.
#[derive(Clone)]
struct Piece {
    text: String,
    /// Whether it says something that the rest of the file does not.
    counts: bool,
}

/// All that the reader makes of a file.
#[derive(Debug, PartialEq)]
struct Read {
    games: Vec<Result<Record, RecordError>>,
    warnings: Vec<String>,
}

impl Read {
    fn of(pieces: &[Piece]) -> Result<Self, String> {
        let mut file = Record::read_all(text_of(pieces).as_bytes(), None)
            .map_err(|error| error.to_string())?;
        let mut read = Self { games: Vec::new(), warnings: Vec::new() };
        while let Some(game) = file.next() {
            read.games.push(game);
            read.warnings.extend(file.take_warnings());
        }
        Ok(read)
    }

    fn is_quiet(&self) -> bool {
        self.warnings.is_empty() && self.games.iter().all(Result::is_ok)
    }
}

fn text_of(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.text.as_str()).collect()
}

/// Types games in layouts that a seed chooses.
struct Typist<R> {
    random: R,
    pieces: Vec<Piece>,
}

impl<R: FnMut() -> u64> Typist<R> {
    fn below(&mut self, bound: usize) -> usize {
        Dice((self.random)()).below(bound)
    }

    fn choose(&mut self, options: &[&'static str]) -> &'static str {
        options[self.below(options.len())]
    }

    fn put(&mut self, text: &str, counts: bool) {
        self.pieces.push(Piece { text: text.into(), counts });
    }

    /// The first few moves of `record`, or a few from its middle, with tags and perhaps a resignation.
    fn game(&mut self, record: &Record) -> Vec<Piece> {
        let skipped = if self.below(4) == 0 { self.below(record.moves().len() + 1) } else { 0 };
        let start = *record.prefix(skipped).position();
        let count = self.below(7).min(record.moves().len() - skipped);
        let end = *record.prefix(skipped + count).position();

        let title =
            self.choose(&["", "", "Club night\n", "1. First table\n\n", "# Notes\n", "```\n"]);
        self.put(title, false);
        let tags_lead = self.below(3) == 0;
        if tags_lead {
            self.tags();
        }
        let name = if start == record.game().start() {
            self.choose(&["game: @\n", "GAME : @\n\n", "[Game \"@\"]\n", "Game:,@\n"])
                .replace('@', &record.game().to_string())
        } else {
            format!("position: {start}\n")
        };
        self.put(&name, false);
        if !tags_lead {
            self.tags();
        }
        self.moves(&record.moves()[skipped..skipped + count]);
        if let Some(mover) = end.mover()
            && self.below(2) == 0
        {
            self.resignation(mover);
        }
        let gap = self.choose(&["", "", "\n", "\n\n", "---\n"]);
        self.put(gap, false);
        core::mem::take(&mut self.pieces)
    }

    fn tags(&mut self) {
        let layout =
            self.choose(&["KEY: TEXT\n", "[KEY \"TEXT\"]\n", "KEY:,TEXT\n", "> KEY: TEXT\n"]);
        for key in ["Event", "White", "Black"] {
            if self.below(2) == 0 {
                let text = self.choose(&["Ann", "Club B", "North team", "Open 2026"]);
                self.put(&layout.replace("KEY", key).replace("TEXT", text), true);
            }
        }
        let gap = self.choose(&["", "", "\n"]);
        self.put(gap, false);
    }

    fn moves(&mut self, moves: &[AnyMove]) {
        let before = self.choose(&["", "", "N. ", "N) ", "> N. "]);
        let after = self.choose(&["\n", " ", ", ", "!?\n", " {good}\n", " # good\n"]);
        let after = if before.starts_with('>') { "\n" } else { after };
        for (index, mv) in moves.iter().enumerate() {
            self.put(&before.replace('N', &(index + 1).to_string()), false);
            // The opponent's next move implies a `stop` or a `pass`.
            let word = mv.to_string();
            self.put(&word, !matches!(word.as_str(), "stop" | "pass"));
            self.put(after, false);
        }
        self.put("\n", false);
    }

    fn resignation(&mut self, loser: Player) {
        let layout = self.choose(&[
            "LOSER resigns\n",
            "\nLOSER resigned\n",
            "result: WINNER wins by resignation\n",
            "\n[Result \"WINNER won on time\"]\n",
        ]);
        let text = layout.replace("LOSER", &loser.to_string());
        self.put(&text.replace("WINNER", &(!loser).to_string()), true);
    }
}

fn two_games(record: &Record) -> [Vec<Piece>; 2] {
    let mut typist = Typist { random: seeded(record.position().key()), pieces: Vec::new() };
    [typist.game(record), typist.game(record)]
}

fn typed_games_stay_apart(record: &Record) -> Verdict {
    let games = two_games(record);
    let mut alone = Vec::new();
    for game in &games {
        let read = Read::of(game)?;
        if !read.is_quiet() {
            return Ok(0);
        }
        alone.extend(read.games);
    }
    let file = games.concat();
    let together = Read::of(&file)?;
    if !together.is_quiet() {
        return Ok(0);
    }
    ensure_eq!(together.games, alone, "the games read from {:?}", text_of(&file));
    Ok(1)
}

fn nothing_typed_vanishes(record: &Record) -> Verdict {
    let file = two_games(record).concat();
    let whole = Read::of(&file)?;
    // Where the reader has already named a fault or a doubt, a deletion may add nothing to it.
    if !whole.is_quiet() {
        return Ok(0);
    }
    let mut deletions = 0;
    for (index, piece) in file.iter().enumerate() {
        if !piece.counts {
            continue;
        }
        let mut shorter = file.clone();
        shorter.remove(index);
        if Read::of(&shorter)? == whole {
            return Err(format!("{:?} reads the same without {:?}", text_of(&file), piece.text));
        }
        deletions += 1;
    }
    Ok(deletions)
}
