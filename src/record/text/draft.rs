//! One game, as far as its lines have been read.

use alloc::{collections::BTreeMap, string::String};

use super::{
    free_text::{begins_like_a_move, check_free_text, is_lone_number, unknown_key_or},
    headers::{Key, separates_headers, take_heading, take_moves_label},
    kind::Kind,
    line::Line,
    messages,
    numbers::Numbering,
    phrases::{self, Claim},
    play::play_word,
    start::Start,
    tag_text::{Doubt, take_tag},
    words::{separates, take_moves, take_number},
};
use crate::{
    Game, Rule,
    error::Objection,
    record::{Problem, Record, RecordError, Span, Stated, Tag, naming::Settings},
};

/// The parts of a game, in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    /// Above the first header. A result or an ending does not count as that.
    Titles,
    Headers,
    Moves,
    /// A result or an ending stands below the moves.
    Results,
}

pub struct Draft<'a> {
    settings: Settings,
    follows_a_game: bool,
    stage: Stage,
    /// The first fault. Later lines are read only to find where the game ends.
    fault: Option<RecordError>,
    layout: Layout<'a>,
    start: Start<'a>,
    tags: Tags<'a>,
    play: Play<'a>,
    end: End<'a>,
}

/// What the lines so far say about how the game is laid out.
#[derive(Default)]
struct Layout<'a> {
    is_pgn: bool,
    /// Free text that has no header below it yet. It may be moves that were mistyped.
    title: Option<Span<'a>>,
    /// A horizontal rule, which no move may follow.
    rule: Option<Span<'a>>,
    /// The last line that held a header, a move or a result.
    last_line: &'a str,
}

#[derive(Default)]
struct Tags<'a> {
    texts: BTreeMap<Tag, String>,
    /// The first tag that can be taken whole only if a program wrote the game.
    doubtful: Option<Span<'a>>,
}

#[derive(Default)]
struct Play<'a> {
    /// Whether a move or a turn number has been met, even a faulty one.
    has_begun: bool,
    numbering: Numbering<'a>,
    /// The record exists from the first move or turn number on.
    record: Option<Record>,
}

/// What the game says about its end, and where it last said so.
#[derive(Default)]
struct End<'a> {
    claim: Claim,
    at: Option<Span<'a>>,
}

impl<'a> Draft<'a> {
    /// A game that begins on this line of its file.
    pub fn new(settings: &Settings, line: usize, follows_a_game: bool) -> Self {
        Self {
            settings: settings.clone(),
            follows_a_game,
            stage: Stage::Titles,
            fault: None,
            layout: Layout::default(),
            start: Start::new(line),
            tags: Tags::default(),
            play: Play::default(),
            end: End::default(),
        }
    }

    /// A game that takes only further moves.
    pub fn going_on(record: Record, settings: &Settings) -> Self {
        let mut draft = Self::new(settings, 1, false);
        draft.stage = Stage::Moves;
        draft.play.record = Some(record);
        draft
    }

    /// An empty game below this one.
    pub fn next_game<'b>(&self, line: usize) -> Draft<'b> {
        Draft::new(&self.settings, line, true)
    }

    pub fn has_game(&self) -> bool {
        self.start.has_game
    }

    pub fn has_position(&self) -> bool {
        self.start.has_position
    }

    pub fn has_play(&self) -> bool {
        self.play.has_begun
    }

    /// Whether it states a result, even that there is none.
    pub fn has_result(&self) -> bool {
        self.end.claim.result != Stated::Unsaid
    }

    pub fn is_named_by_caller(&self) -> bool {
        !self.settings.games.is_empty()
    }

    /// Whether it has a name or a move. Until then, no other game can begin.
    pub fn has_begun(&self) -> bool {
        self.start.is_named() || self.play.has_begun
    }

    pub fn has_first_header(&self) -> bool {
        self.stage > Stage::Titles
    }

    pub fn is_past_headers(&self) -> bool {
        self.stage > Stage::Headers
    }

    /// Whether a result stands below its moves, or the rules have ended it.
    pub fn has_ended(&self) -> bool {
        let position = self.play.record.as_ref().map(|record| &record.position);
        let position = position.or(self.start.position.as_ref());
        let is_over = position.is_some_and(|position| position.outcome().is_some());
        // The rest of a faulty line may have held the result.
        let may_have_result = self.fault.is_some() && self.is_past_headers();
        is_over || may_have_result || (self.stage == Stage::Results && self.has_result())
    }

    pub fn fault(&self) -> Option<&RecordError> {
        self.fault.as_ref()
    }

    /// Notes a fault, unless there is an earlier one.
    pub fn refuse(&mut self, fault: Option<RecordError>) {
        if self.fault.is_none() {
            self.fault = fault;
        }
    }

    pub fn read(&mut self, line: &mut Line<'a>, kind: Kind) {
        let is_result = matches!(kind, Kind::Result | Kind::Header(Key::Result | Key::Ending));
        let read = match kind {
            Kind::Blank | Kind::Nothing => Ok(()),
            Kind::Rule => {
                self.layout.rule = Some(line.rest());
                Ok(())
            }
            Kind::Semicolon => Err(line.rest().error(messages::SEMICOLON.about(line.cursor.rest))),
            Kind::FreeText => self.read_free_text(line),
            // result: White resigns      Below another game, this could be the result of either.
            // game: annuvin
            _ if is_result && self.follows_a_game && self.stage == Stage::Titles => {
                Err(line.rest().error(messages::EITHER_GAME))
            }
            Kind::Header(_) if !is_result && self.stage == Stage::Titles => {
                self.stage = Stage::Headers;
                self.layout.title = None;
                self.layout.rule = None;
                self.read_line(line, kind)
            }
            Kind::Header(_) | Kind::Moves | Kind::Result => self.read_line(line, kind),
        };
        self.refuse(read.err());
    }

    /// Free text is dropped only where no game is open.
    fn read_free_text(&mut self, line: &mut Line<'a>) -> Result<(), RecordError> {
        if self.stage == Stage::Titles {
            // Club night         It is dropped once a header follows.
            // game: annuvin
            self.layout.title = Some(line.rest());
            check_free_text(line)
        } else if self.has_ended() && !is_lone_number(*line) {
            // White resigns
            // Thanks!            It is dropped.
            check_free_text(line)
        } else if begins_like_a_move(*line) {
            // 1. g5-f4
            // 2. c1-d            It is read as moves, so that the refusal names the word.
            self.read_line(line, Kind::FreeText)
        } else {
            // 1. g5-f4
            // A short one.       It is refused.
            Err(line.rest().error(unknown_key_or(messages::IN_OPEN_GAME, line.cursor.rest)))
        }
    }

    /// Reads the headers, moves and results of one line.
    fn read_line(&mut self, line: &mut Line<'a>, kind: Kind) -> Result<(), RecordError> {
        self.layout.last_line = line.whole();
        let mut last_key = None;
        let mut is_first = true;
        while line.skip_gap()? {
            let before = *line;
            let is_bare_result = is_first && kind == Kind::Result;
            let key = if is_bare_result { None } else { take_heading(&mut line.cursor) };
            let is_among_moves = key.is_none() || self.play.has_begun;
            if (self.layout.is_pgn && line.has_semicolon)
                || (is_among_moves && line.has_spaced_semicolon)
            {
                self.play.has_begun |= kind == Kind::Moves;
                return Err(before.rest().error(messages::SEMICOLON.about(before.cursor.rest)));
            }
            if let Some(key) = key {
                if !is_first && !self.may_share_line(key, &before) {
                    return Err(before.rest().error(messages::NEEDS_OWN_LINE));
                }
                last_key = Some(key);
                self.read_header(line, key, &before).map_err(|it| before.rest().error(it))?;
            } else if last_key.is_some_and(|key| key != Key::Game) {
                return Err(line.rest().error(messages::FOLLOWS_HEADER));
            } else if (is_first || !self.play.has_begun) && take_moves_label(&mut line.cursor) {
                continue;
            } else if let Some(claim) = phrases::take(&mut line.cursor, None) {
                self.stage = Stage::Results;
                self.add_claim(claim, before.rest()).map_err(|it| before.rest().error(it))?;
            } else {
                self.play.has_begun = true;
                if self.stage < Stage::Moves {
                    self.stage = Stage::Moves;
                }
                if self.fault.is_some() {
                    break;
                }
                self.read_word(line, is_first && kind == Kind::Moves)?;
            }
            is_first = false;
        }
        Ok(())
    }

    /// Whether a header may follow other text on its line. `before` is the line at its key.
    fn may_share_line(&self, key: Key, before: &Line<'_>) -> bool {
        match key {
            Key::Game | Key::Position => false,
            Key::Result | Key::Ending => true,
            _ => self.layout.is_pgn || separates_headers(before.taken().trim_end_matches('"')),
        }
    }

    /// Reads a move or a turn number. `begins_moves` says that it is the first word of a line of moves.
    fn read_word(&mut self, line: &mut Line<'a>, begins_moves: bool) -> Result<(), RecordError> {
        let before = *line;
        if self.stage == Stage::Results && take_moves(&mut { line.cursor }).is_some() {
            let is_unfinished = self.end.claim.result == Stated::Absent;
            let reason =
                if is_unfinished { messages::PAST_NO_RESULT } else { messages::PAST_THE_END };
            return Err(line.rest().error(Problem::Breaks(Objection::new(Rule::GameOver, reason))));
        }
        let record = match &mut self.play.record {
            Some(record) => record,
            None => self.play.record.insert(self.begin()?),
        };
        if let Some(rule) = self.layout.rule {
            return Err(rule.error(messages::BELOW_RULE));
        }
        if let Some(number) = take_number(&mut line.cursor) {
            let at = line.since(&before);
            return self.play.numbering.take_number(&number, at, &record.position, begins_moves);
        }
        play_word(line, record, self.settings.words, Some(messages::OR_ELSE))?;
        self.play.numbering.take_move()
    }

    /// Reads what follows a key. `before` is the line at that key.
    fn read_header(
        &mut self,
        line: &mut Line<'a>,
        key: Key,
        before: &Line<'a>,
    ) -> Result<(), Problem> {
        let at = before.rest();
        let is_pgn = { before.cursor }.take("[");
        self.layout.is_pgn |= is_pgn;
        if !matches!(key, Key::Tag(_)) {
            line.cursor.take_while(separates);
        }
        match key {
            Key::Game | Key::Position | Key::Size => {
                let read = self.start.read(key, &mut line.cursor, at, &self.settings);
                if !self.is_past_headers() {
                    read?;
                }
                if is_pgn && !line.cursor.take("\" ]") {
                    line.cursor.take("]");
                }
            }
            Key::Result | Key::Ending => return self.read_result(line, key, at),
            Key::Tag(tag) => self.read_tag(line, tag, before)?,
            Key::Refused(reason) => return Err(reason.into()),
        }
        if self.is_past_headers() { Err(messages::MISPLACED.into()) } else { Ok(()) }
    }

    /// Reads the text of a tag. `tag` is `None` for a PGN tag that a record does not keep.
    fn read_tag(
        &mut self,
        line: &mut Line<'a>,
        tag: Option<Tag>,
        before: &Line<'a>,
    ) -> Result<(), Problem> {
        let at = before.rest();
        let given = take_tag(&mut line.cursor, before, tag).ok_or(messages::UNPAIRED)?;
        match given.doubt {
            _ if self.is_past_headers() || self.fault.is_some() => {}
            Doubt::None => {}
            Doubt::UnlessWritten => self.tags.doubtful = self.tags.doubtful.or(Some(at)),
            Doubt::Always => return Err(messages::DOUBTFUL_TAG.about(at.text).into()),
        }
        let is_repeated = tag.is_some_and(|tag| self.tags.texts.insert(tag, given.text).is_some());
        if is_repeated { Err(messages::MISPLACED.into()) } else { Ok(()) }
    }

    /// Reads what follows `result:` or `ending:`.
    fn read_result(&mut self, line: &mut Line<'a>, key: Key, at: Span<'a>) -> Result<(), Problem> {
        if phrases::take_empty_value(&mut line.cursor) {
            return Ok(());
        }
        if self.stage == Stage::Moves {
            self.stage = Stage::Results;
        }
        match phrases::take(&mut line.cursor, Some(key)) {
            Some(claim) => self.add_claim(claim, at),
            None if key == Key::Result => Err(messages::NO_RESULT.into()),
            None => Err(messages::NO_ENDING.into()),
        }
    }

    fn add_claim(&mut self, claim: Claim, at: Span<'a>) -> Result<(), Problem> {
        self.end.at = Some(at);
        self.end.claim.add(claim).ok_or(messages::SECOND_RESULT.into())
    }

    /// The record before its first move.
    fn begin(&self) -> Result<Record, RecordError> {
        let start = self.start.decide(&self.settings)?;
        if let Some(title) = self.layout.title {
            return Err(title.error(unknown_key_or(messages::NO_HEADER_BELOW, title.text)));
        }
        Ok(Record::from_position(start))
    }

    /// The record of a draft that was made by [`going_on`](Self::going_on), and any fault.
    pub fn into_moves(self) -> (Record, Option<RecordError>) {
        let result = self.end.at.map(|at| at.error("expected a move, and no result"));
        (self.play.record.expect("it was given one"), result.or(self.fault))
    }

    pub fn finish(mut self, is_only_game: bool) -> Result<Record, RecordError> {
        let result = self.layout.last_line.strip_prefix("result: ");
        let ends_as_written = matches!(result, Some("white" | "black" | "draw" | "none"));
        if let Some(tag) = self.tags.doubtful
            && !ends_as_written
        {
            return Err(tag.error(messages::DOUBTFUL_TAG.about(tag.text)));
        }
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let mut record = self.play.record.take().map_or_else(|| self.begin(), Ok)?;
        if record.moves().is_empty() && !self.start.is_named() {
            return Err(self.start.named_at.error(messages::NO_MOVE));
        }
        let is_empty =
            record.moves().is_empty() && !self.start.has_position && self.end.at.is_none();
        if is_empty && !is_only_game {
            return Err(self.start.named_at.error(messages::EMPTY_GAME));
        }
        for (&tag, text) in &self.tags.texts {
            record.set_tag(tag, text);
        }
        if let Some(at) = self.end.at {
            self.end.claim.apply_to(&mut record).map_err(|problem| at.error(problem))?;
        }
        Ok(record)
    }
}
