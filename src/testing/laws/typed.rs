//! Laws about records as people type them, in many layouts.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{Check, Law, Verdict};
use crate::{
    AnyMove, Game, Outcome, Player,
    random::Dice,
    record::{Ending, Record, RecordError, Tag},
    seeded,
};

laws! {
    typed_games_stay_apart {
        name: "typed-games-stay-apart",
        claim: "Plain games, typed one after another, are read as they were meant and draw no warning. \
            Any others draw a warning or are refused.",
        why: "The reader knows what is plain, and speaks up about everything else.",
        catches: "two games read as one in silence, or a reader that warns of everything.",
        check: Check::Game(typed_games_stay_apart),
    }
    nothing_typed_vanishes {
        name: "nothing-typed-vanishes",
        claim: "A plain file draws no warning, and deleting a move, a tag or a result from it changes \
            what is read.",
        why: "Every word of a plain file belongs to one game.",
        catches: "a tag or a resignation that is passed over as if it were a comment.",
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
    may_stray: bool,
    is_plain: bool,
    pieces: Vec<Piece>,
    meant: Vec<Record>,
}

impl<R: FnMut() -> u64> Typist<R> {
    fn below(&mut self, bound: usize) -> usize {
        Dice((self.random)()).below(bound)
    }

    /// Any of the plain ways; or, once in a file that may stray, one of the others.
    fn choose(&mut self, plain: &[&'static str], others: &[&'static str]) -> &'static str {
        if self.may_stray && self.is_plain && !others.is_empty() && self.below(8) == 0 {
            self.is_plain = false;
            return others[self.below(others.len())];
        }
        plain[self.below(plain.len())]
    }

    fn put(&mut self, text: &str, counts: bool) {
        self.pieces.push(Piece { text: text.into(), counts });
    }

    /// The first few moves of `record`, or a few from its middle, with tags and perhaps a resignation.
    fn game(&mut self, record: &Record) {
        let skipped = if self.below(4) == 0 { self.below(record.moves().len() + 1) } else { 0 };
        let start = *record.prefix(skipped).position();
        let count = self.below(7).min(record.moves().len() - skipped);
        let mut game = Record::from_position(start);

        let titles = ["Club night\n", "1. First table\n\n", "---\n"];
        let title = self.choose(&["", "", "# Notes\n"], &titles);
        self.put(title, false);
        let name = self.choose(&["game: @\n", "GAME : @\n", "[Game \"@\"]\n", "Game:,@\n"], &[]);
        self.put(&name.replace('@', &record.game().to_string()), false);
        if start != record.game().start() {
            self.put(&format!("position: {start}\n"), true);
        }
        self.tags(&mut game);
        self.moves(&record.moves()[skipped..skipped + count], &mut game);
        if let Some(loser) = game.mover()
            && self.below(2) == 0
        {
            self.resignation(loser, &mut game);
        }
        let tail = self.choose(&[""], &["Round: 2\nRound: 3\n", "[Elo \"1500\"]\n", "* * *\n"]);
        self.put(tail, false);
        self.meant.push(game);
    }

    fn tags(&mut self, game: &mut Record) {
        let layouts = ["KEY: TEXT\n", "[KEY \"TEXT\"]\n", "KEY:,TEXT\n\n", "> KEY: TEXT\n"];
        for tag in [Tag::Event, Tag::White, Tag::Black] {
            if self.below(2) == 0 {
                let layout = self.choose(&layouts, &["KEY: TEXT, Site: Oslo\n", "KEY: TEXT 1-0\n"]);
                let text = self.choose(&["Ann", "Club B", "North team", "Open 2026"], &[]);
                self.put(&layout.replace("KEY", &tag.to_string()).replace("TEXT", text), true);
                game.set_tag(tag, text);
            }
        }
    }

    fn moves(&mut self, moves: &[AnyMove], game: &mut Record) {
        let before = self.choose(&["", "", "N. ", "N) ", "> N. "], &[]);
        let after = self.choose(&["\n", " ", ", ", "!?\n", " {good}\n", " # good\n"], &[]);
        let after = if before.starts_with('>') { "\n" } else { after };
        let first_number = [1, 1, 0, 17][self.below(4)];
        for (number, &mv) in (first_number..).zip(moves) {
            self.put(&before.replace('N', &format!("{number}")), false);
            // The opponent's next move implies a `stop` or a `pass`.
            let word = mv.to_string();
            self.put(&word, !matches!(word.as_str(), "stop" | "pass"));
            self.put(after, false);
            game.push(mv).expect("these are a record's moves");
        }
        self.put("\n", false);
    }

    fn resignation(&mut self, loser: Player, game: &mut Record) {
        let plain = [
            "LOSER resigns\n",
            "\nLOSER resigned.\n",
            "result: WINNER wins by resignation\n",
            "\n[Result \"WINNER by resignation\"]\n",
        ];
        let others = ["Result: LOSER (Team 1) resigned\n", "WINNER won (LOSER resigned)\n"];
        let text = self.choose(&plain, &others).replace("LOSER", &loser.to_string());
        self.put(&text.replace("WINNER", &(!loser).to_string()), true);
        game.end(Ending::Resignation, Outcome::Win(!loser)).expect("the game goes on");
    }
}

fn two_games(record: &Record, may_stray: bool) -> Typist<impl FnMut() -> u64> {
    let random = seeded(record.position().key());
    let mut typist =
        Typist { random, may_stray, is_plain: true, pieces: Vec::new(), meant: Vec::new() };
    typist.game(record);
    let gap = typist.choose(&["\n", "\n```\n# Next\n", ",,\n"], &["---\n", "\nSite: Oslo\n"]);
    typist.put(gap, false);
    typist.game(record);
    typist
}

fn typed_games_stay_apart(record: &Record) -> Verdict {
    let file = two_games(record, true);
    let read = Read::of(&file.pieces)?;
    let text = text_of(&file.pieces);
    if file.is_plain {
        let meant = Read { games: file.meant.into_iter().map(Ok).collect(), warnings: Vec::new() };
        ensure_eq!(read, meant, "what is read from {text:?}");
    } else if read.is_quiet() {
        return Err(format!("{text:?} is not plain, and is read in silence"));
    }
    Ok(1)
}

fn nothing_typed_vanishes(record: &Record) -> Verdict {
    let file = two_games(record, false).pieces;
    let whole = Read::of(&file)?;
    if !whole.is_quiet() {
        return Err(format!("{:?} is plain, but gives {whole:?}", text_of(&file)));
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
