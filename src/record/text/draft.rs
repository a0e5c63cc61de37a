//! One game, as far as its lines have been read.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::mem;

use super::{
    free_text::{check_title, take_tag},
    headers::{Key, parts_headers, take_game, take_heading, take_position, take_size},
    kind::Kind,
    line::Line,
    phrases::{self, Claim},
    play::play_word,
    words::{separates, take_moves, take_number},
};
use crate::{
    AnyPosition, Game, GameName, Rule,
    error::Objection,
    record::{Problem, Record, RecordError, Settings, Span, Tag, naming::every_game},
};

const OR_ELSE: &str = ", a turn number such as 2. or a result such as \"White resigns\"; \
    put a remark or a variation in {braces}";
const STRAY_TITLE: &str =
    "a title needs a header below it; write `game:` there, or put # before this";
const MISPLACED: &str = "this header stands once, above the moves and any bare result; \
    begin another game with a blank line and `game:`";
const PAST_THE_END: &str =
    "the game goes on after it has ended; to begin another, write `game:` above this";
const UNPAIRED: &str =
    r#"expected text in double quotes, with \" for a quote and \\ for a backslash"#;
const DOUBTFUL: &str = "this tag holds a header, a move, a result or several cells; \
    give each a line of its own, or put the tag's text in double quotes";

/// The parts of a game, in order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Stage {
    #[default]
    Titles,
    Headers,
    Moves,
    Ended,
}

#[derive(Default)]
pub struct Draft<'a> {
    settings: Settings,
    pub stage: Stage,
    /// The first fault. Later lines are read only to find where the game ends.
    pub fault: Option<RecordError>,
    pub has_game: bool,
    pub has_position: bool,
    /// The games that fit its headers, and the last such header or else its first line.
    fitting: Vec<GameName>,
    named_at: Span<'a>,
    /// A title that has no header below it yet. It may be moves that were mistyped.
    title: Option<Span<'a>>,
    position: Option<AnyPosition>,
    tags: BTreeMap<Tag, String>,
    doubtful_tag: Option<Span<'a>>,
    is_pgn: bool,
    last_number: Option<u32>,
    /// From the first move or turn number on.
    pub record: Option<Record>,
    claim: Claim,
    pub claimed_at: Option<Span<'a>>,
    last_line: &'a str,
}

impl<'a> Draft<'a> {
    pub fn new(settings: &Settings, line: usize) -> Self {
        let named_at = Span { text: "", line };
        Self { settings: settings.clone(), fitting: every_game(), named_at, ..Self::default() }
    }

    pub fn is_named(&self) -> bool {
        self.has_game || self.has_position
    }

    pub fn read(&mut self, line: &mut Line<'a>, kind: Kind) {
        let read = match (kind, self.stage) {
            (Kind::Blank | Kind::Nothing, _) => return,
            (Kind::Title | Kind::Rule, Stage::Titles) => {
                self.title = Some(line.rest());
                check_title(line)
            }
            (Kind::Rule, _) => Err(line.rest().error(STRAY_TITLE)),
            _ => self.read_line(line, kind),
        };
        self.fault = self.fault.take().or(read.err());
        // The rest of a faulty line may have held the result.
        if self.fault.is_some() && self.stage == Stage::Moves {
            self.stage = Stage::Ended;
        }
    }

    fn read_line(&mut self, line: &mut Line<'a>, kind: Kind) -> Result<(), RecordError> {
        self.last_line = line.cursor.rest.trim();
        if self.stage == Stage::Titles && matches!(kind, Kind::Header(_)) {
            self.stage = Stage::Headers;
            self.title = None;
        } else if self.stage < Stage::Moves && matches!(kind, Kind::Moves | Kind::Result) {
            self.stage = Stage::Moves;
        }
        let mut last_key = None;
        let mut is_first = true;
        while line.skip_gap()? {
            let before = *line;
            if !(is_first && kind == Kind::Result)
                && let Some(key) = take_heading(&mut line.cursor)
            {
                let is_parted = parts_headers(before.taken().trim_end_matches('"')) || self.is_pgn;
                let may_follow = match key {
                    Key::Game | Key::Position => false,
                    _ => is_parted || matches!(key, Key::Result | Key::Ending),
                };
                if !is_first && !may_follow {
                    return Err(before.rest().error("give this header a line of its own"));
                }
                last_key = Some(key);
                self.read_header(line, key, &before).map_err(|it| before.rest().error(it))?;
            } else if last_key.is_some_and(|key| key != Key::Game) {
                return Err(line.rest().error("this follows a header; give it a line of its own"));
            } else if self.fault.is_some() {
                break;
            } else if self.is_pgn && line.has_semicolon {
                return Err(line.rest().error("in PGN `;` begins a comment; write it in {braces}"));
            } else if let Some(claim) = phrases::take(&mut line.cursor, None) {
                self.stage = Stage::Ended;
                self.add_claim(claim, before.rest()).map_err(|it| before.rest().error(it))?;
            } else {
                self.read_word(line, is_first && kind == Kind::Moves)?;
            }
            is_first = false;
        }
        Ok(())
    }

    /// A bare number is a turn number only if it is the next, or `begins_moves`.
    fn read_word(&mut self, line: &mut Line<'a>, begins_moves: bool) -> Result<(), RecordError> {
        let before = *line;
        if self.stage < Stage::Moves {
            self.stage = Stage::Moves;
        } else if self.stage == Stage::Ended && take_moves(&mut { line.cursor }).is_some() {
            let objection = Objection::new(Rule::GameOver, PAST_THE_END);
            return Err(line.rest().error(Problem::Breaks(objection)));
        }
        let record = match &mut self.record {
            Some(record) => record,
            None => self.record.insert(self.begin()?),
        };
        let Some(number) = take_number(&mut line.cursor) else {
            return play_word(line, record, self.settings.words, OR_ELSE);
        };
        let reason = match self.last_number.replace(number.value) {
            last if last.unwrap_or(0).checked_add(1) == Some(number.value) => return Ok(()),
            Some(last) if number.value == last && number.continues() => return Ok(()),
            None if !number.is_bare || begins_moves => return Ok(()),
            None => "this number is no move; write a turn's number as in `2.`".into(),
            Some(last) => {
                format!("this follows turn {last}; count up by one, or begin a game with `game:`")
            }
        };
        Err(line.since(&before).error(Problem::Unreadable(reason)))
    }

    /// `before` is the line at the header's key.
    fn read_header(
        &mut self,
        line: &mut Line<'a>,
        key: Key,
        before: &Line<'a>,
    ) -> Result<(), Problem> {
        let at = before.rest();
        let is_pgn = { before.cursor }.take("[");
        let mut is_repeated = false;
        self.is_pgn |= is_pgn;
        if !matches!(key, Key::Tag(_)) {
            line.cursor.take_while(separates);
        }
        let games = match key {
            Key::Game => {
                is_repeated = mem::replace(&mut self.has_game, true);
                take_game(&mut line.cursor)?
            }
            Key::Position => {
                is_repeated = mem::replace(&mut self.has_position, true);
                vec![self.position.insert(take_position(&mut line.cursor)?).game()]
            }
            Key::Size => vec![take_size(&mut line.cursor)?],
            Key::Result | Key::Ending => {
                if self.stage == Stage::Moves {
                    self.stage = Stage::Ended;
                }
                let claim = phrases::take(&mut line.cursor, Some(key)).ok_or(phrases::EXPECTED)?;
                return self.add_claim(claim, at);
            }
            Key::Tag(tag) => {
                let given = take_tag(&mut line.cursor, before.taken(), is_pgn).ok_or(UNPAIRED)?;
                if given.is_doubtful && self.fault.is_none() && self.stage < Stage::Moves {
                    self.doubtful_tag.get_or_insert(at);
                }
                is_repeated = tag.is_some_and(|tag| self.tags.insert(tag, given.text).is_some());
                Vec::new()
            }
            Key::Refused => return Err("this tag is not read; use `game:` or `position:`".into()),
        };
        if is_repeated || self.stage >= Stage::Moves {
            return Err(MISPLACED.into());
        } else if !games.is_empty() {
            let _ = is_pgn && (line.cursor.take("\" ]") || line.cursor.take("]"));
            self.named_at = at;
            self.fitting.retain(|game| games.contains(game));
        }
        if self.fitting.is_empty() {
            return Err("this contradicts the game or size above it; make them agree".into());
        }
        Ok(())
    }

    fn add_claim(&mut self, claim: Claim, at: Span<'a>) -> Result<(), Problem> {
        self.claimed_at = Some(at);
        self.claim.add(claim).ok_or("a second, different result or ending; give one".into())
    }

    /// The record before its first move.
    fn begin(&self) -> Result<Record, RecordError> {
        let game = self.settings.choose(&self.fitting, self.is_named());
        let game = game.map_err(|problem| self.named_at.error(problem))?;
        if let Some(title) = self.title {
            return Err(title.error(STRAY_TITLE));
        }
        Ok(Record::from_position(self.position.unwrap_or_else(|| game.start())))
    }

    pub fn finish(mut self) -> Result<Record, RecordError> {
        // The writer leaves some such tags without quotes. Its last line tells its files from typed ones.
        let result = self.last_line.strip_prefix("result: ");
        let is_written = matches!(result, Some("white" | "black" | "draw" | "none"));
        let doubt = self.doubtful_tag.filter(|_| !is_written).map(|tag| tag.error(DOUBTFUL));
        if let Some(fault) = doubt.or(self.fault.take()) {
            return Err(fault);
        }
        let mut record = self.record.take().map_or_else(|| self.begin(), Ok)?;
        for (&tag, text) in &self.tags {
            record.set_tag(tag, text);
        }
        let Some(at) = self.claimed_at else { return Ok(record) };
        let Claim { result, ending, manners } = self.claim;
        record.conclude(ending.flatten(), result).map_err(|problem| at.error(problem))?;
        for manner in manners {
            let diagram = record.position.diagram().to_string();
            let standing = diagram.lines().last().unwrap_or_default();
            if !standing.contains(manner) {
                let reason = format!("`{manner}` is false; the moves give \"{standing}\"");
                return Err(at.error(Problem::WrongResult(reason)));
            }
        }
        Ok(record)
    }
}
