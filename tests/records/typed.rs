//! Games as people type them, in seeded layouts.

use std::sync::LazyLock;

use hexrules::{
    AnyMove, Game, Outcome, Player,
    record::{Ending, Record, RecordError, Tag},
    seeded,
    testing::generate,
};

/// Part of a typed file.
#[derive(Clone)]
struct Piece {
    text: String,
    /// Whether it says something that the rest of the file does not.
    counts: bool,
    /// Whether it is a move or a result.
    is_play: bool,
}

fn read(pieces: &[Piece]) -> Result<Vec<Record>, RecordError> {
    Record::read_all(text_of(pieces).as_bytes(), None)?.collect()
}

fn text_of(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.text.as_str()).collect()
}

/// Types games in layouts that a seed chooses.
struct Typist<R> {
    random: R,
    may_stray: bool,
    has_strayed: bool,
    pieces: Vec<Piece>,
    meant: Vec<Record>,
}

impl<R: FnMut() -> u64> Typist<R> {
    fn below(&mut self, bound: usize) -> usize {
        (self.random)() as usize % bound
    }

    /// Any of the plain ways; or, once in a file that may stray, one that the grammar refuses.
    fn choose(&mut self, plain: &[&'static str], others: &[&'static str]) -> &'static str {
        if self.may_stray && !self.has_strayed && !others.is_empty() && self.below(8) == 0 {
            self.has_strayed = true;
            return others[self.below(others.len())];
        }
        plain[self.below(plain.len())]
    }

    fn put(&mut self, text: &str, counts: bool) {
        self.pieces.push(Piece { text: text.into(), counts, is_play: false });
    }

    fn put_play(&mut self, text: &str, counts: bool) {
        self.pieces.push(Piece { text: text.into(), counts, is_play: true });
    }

    /// The first few moves of `record`, or a few from its middle, with tags and perhaps a resignation.
    fn game(&mut self, record: &Record) {
        let skipped = if self.below(4) == 0 { self.below(record.moves().len()) } else { 0 };
        let start = *record.prefix(skipped).position();
        let count = (1 + self.below(6)).min(record.moves().len() - skipped);
        let mut game = Record::from_position(start);

        let titles = ["", "", "# Notes\n", "Club night\n", "# 1. First table\n\n", "---\n"];
        let title = self.choose(&titles, &["White to play\n", "Final, 1-0\n", "1. First table\n"]);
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
        let tail = self.choose(&[""], &["Round: 2\nRound: 3\n", "[FEN \"8\"]\n"]);
        self.put(tail, false);
        self.meant.push(game);
    }

    fn tags(&mut self, game: &mut Record) {
        let layouts = ["KEY: TEXT\n", "[KEY \"TEXT\"]\n", "KEY:,TEXT\n", "> KEY: TEXT\n"];
        for tag in [Tag::Event, Tag::White, Tag::Black] {
            if self.below(2) == 0 {
                let layout =
                    self.choose(&layouts, &["KEY: TEXT | Site: Oslo\n", "KEY: TEXT 1-0\n"]);
                let text = self.choose(&["Ann", "Club B", "North team", "Open 2026"], &[]);
                self.put(&layout.replace("KEY", &tag.to_string()).replace("TEXT", text), true);
                game.set_tag(tag, text);
            }
        }
    }

    fn moves(&mut self, moves: &[AnyMove], game: &mut Record) {
        let before = self.choose(&["", "", "N. ", "N) ", "> N. ", "- N. "], &[]);
        let after = self.choose(&["\n", "\n\n", " ", ", ", "!?\n", " {good}\n", " # good\n"], &[]);
        let after = if before.starts_with(['>', '-']) { "\n" } else { after };
        let first_number = [1, 1, 0, 17][self.below(4)];
        for (number, &mv) in (first_number..).zip(moves) {
            self.put(&before.replace('N', &format!("{number}")), false);
            // The opponent's next move implies a `stop` or a `pass`.
            let word = mv.to_string();
            self.put_play(&word, !matches!(word.as_str(), "stop" | "pass"));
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
            "---\n- **Result:** LOSER resigned\n",
        ];
        let others = ["Result: LOSER (Team 1) resigned\n", "Winner: LOSER, resigned\n"];
        let text = self.choose(&plain, &others).replace("LOSER", &loser.to_string());
        self.put_play(&text.replace("WINNER", &(!loser).to_string()), true);
        game.end(Ending::Resignation, Outcome::Win(!loser)).expect("the game goes on");
    }
}

fn one_game(record: &Record, seed: u64, may_stray: bool) -> Typist<impl FnMut() -> u64> {
    let random = seeded(record.position().key() ^ seed);
    let mut typist =
        Typist { random, may_stray, has_strayed: false, pieces: Vec::new(), meant: Vec::new() };
    typist.game(record);
    typist
}

fn two_games(record: &Record, may_stray: bool) -> Typist<impl FnMut() -> u64> {
    let mut typist = one_game(record, 0, may_stray);
    let gap = typist.choose(&["\n", "\n```\n# Next\n", ",,\n"], &["\nSite: Oslo\n\n"]);
    typist.put(gap, false);
    typist.game(record);
    typist
}

fn games() -> impl Iterator<Item = &'static Record> {
    static GAMES: LazyLock<Vec<Record>> =
        LazyLock::new(|| (0..200).flat_map(generate::one_of_each).collect());
    GAMES.iter()
}

#[test]
fn typed_games_are_read_as_they_were_meant_or_refused() {
    let mut strays = 0;
    for record in games() {
        let file = two_games(record, true);
        let meant = if file.has_strayed { None } else { Some(file.meant) };
        assert_eq!(read(&file.pieces).ok(), meant, "{}", text_of(&file.pieces));
        strays += usize::from(file.has_strayed);
    }
    assert!((100..500).contains(&strays), "{strays} of 600 files strayed");
}

#[test]
fn deleting_a_move_a_tag_or_a_result_changes_what_is_read() {
    let mut deletions = 0;
    for record in games().take(150) {
        let file = two_games(record, false).pieces;
        let whole = read(&file);
        assert!(whole.is_ok(), "{}{whole:?}", text_of(&file));
        for index in (0..file.len()).filter(|&index| file[index].counts) {
            let mut shorter = file.clone();
            let piece = shorter.remove(index);
            assert_ne!(read(&shorter), whole, "{:?} in {}", piece.text, text_of(&file));
            deletions += 1;
        }
    }
    assert!(deletions > 1000, "{deletions}");
}

#[test]
fn joined_files_give_their_own_games_or_a_refusal() {
    const BETWEEN: [&str; 10] = [
        "\n",
        "\n",
        "\n",
        "---\n",
        "-- \n",
        "```\n",
        "Thanks!\n",
        "Board two\n",
        "Note: long\n",
        "# A\n",
    ];
    let mut read_whole = 0;
    let mut refused = 0;
    for record in games() {
        let mut joined = one_game(record, 1, false);
        let second = one_game(record, 2, false);
        for _ in 0..joined.below(5) {
            let line = joined.choose(&BETWEEN, &[]);
            joined.put(line, false);
        }
        joined.pieces.extend(second.pieces);
        joined.meant.extend(second.meant);
        match read(&joined.pieces) {
            Ok(games) => {
                assert_eq!(games, joined.meant, "{}", text_of(&joined.pieces));
                read_whole += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(read_whole > 300 && refused > 50, "{read_whole} were read, and {refused} refused");
}

/// The text with one letter or digit left out, replaced or doubled.
fn spoilt(text: &str, random: &mut impl FnMut() -> u64) -> String {
    let places = Vec::from_iter(text.match_indices(char::is_alphanumeric));
    let (place, letter) = places[random() as usize % places.len()];
    let slip = ["", "q", &letter.repeat(2)][random() as usize % 3].to_owned();
    [&text[..place], &slip, &text[place + 1..]].concat()
}

#[test]
fn a_spoilt_move_or_result_is_never_dropped() {
    let mut random = seeded(1);
    let mut refused = 0;
    for record in games().take(300) {
        let file = two_games(record, false);
        for index in (0..file.pieces.len()).filter(|&index| file.pieces[index].is_play) {
            let mut pieces = file.pieces.clone();
            pieces[index].text = spoilt(&pieces[index].text, &mut random);
            let Ok(games) = read(&pieces) else {
                refused += 1;
                continue;
            };
            // A slip may leave another legal move, or a word that means the same.
            assert_eq!(games.len(), file.meant.len(), "{}", text_of(&pieces));
            for (game, meant) in games.iter().zip(&file.meant) {
                let has_every_move = game.moves().len() >= meant.moves().len();
                assert!(has_every_move && game.ending() == meant.ending(), "{}", text_of(&pieces));
            }
        }
    }
    assert!(refused > 1500, "{refused}");
}
