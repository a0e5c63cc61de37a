//! A file of games, in any of the three forms.

use alloc::{format, string::String, vec::Vec};

use super::{
    Problem, Record, RecordError, SIZE_LIMIT, Span, ludii,
    naming::Settings,
    text::{self, Words},
};
use crate::GameName;

/// The games of a file, each refereed when it is reached. [`Record::read_all`] makes one.
#[derive(Debug)]
pub struct Games {
    text: String,
    form: Form,
    settings: Settings,
    /// Where the next game begins: its offset in the text, and its line.
    offset: usize,
    line: usize,
    count: usize,
}

#[derive(Debug)]
enum Form {
    /// With any fault that the last game shares with the next.
    Text(Option<RecordError>),
    Ludii,
    Json,
}

impl Games {
    pub(super) fn new(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        if bytes.len() > SIZE_LIMIT {
            let reason = format!("larger than the limit of {} MiB", SIZE_LIMIT >> 20);
            return Err(Problem::Unreadable(reason).into());
        }
        // UTF-16 may be valid UTF-8 too, but is full of NULs.
        let Some(file) = str::from_utf8(bytes).ok().filter(|file| !file.contains('\0')) else {
            let good = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let line =
                1 + good.chars().take_while(|&it| it != '\0').filter(|&it| it == '\n').count();
            return Err(Span { text: "", line }.error("this is not UTF-8 text; save it as UTF-8"));
        };
        let tidied = text::tidy(file);
        let (form, text) = if text::begins_object(tidied.trim_start().trim_start_matches('[')) {
            (Form::Json, file.into())
        } else {
            (if ludii::is_trial(&tidied) { Form::Ludii } else { Form::Text(None) }, tidied)
        };
        let settings = Settings { games: Vec::from_iter(fallback), ..Settings::default() };
        Ok(Self { text, form, settings, offset: 0, line: 1, count: 0 })
    }

    /// Refuses a record of any other game than these. One that leaves out its game or its size is
    /// the one among them that fits. This takes the place of the fallback.
    #[must_use]
    pub fn only(mut self, games: &[GameName]) -> Self {
        self.settings.games = games.to_vec();
        self.settings.is_binding = true;
        self
    }

    /// Reads each word of an Annuvin game as a [`WholeTurn`](crate::annuvin::WholeTurn).
    #[must_use]
    pub fn in_whole_turns(mut self) -> Self {
        self.settings.words = Words::WholeTurns;
        self
    }
}

impl Iterator for Games {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let file = &self.text;
        let mut rest = Span { text: &file[self.offset..], line: self.line };
        // Even an empty file has one game, whose fault is that it is not there.
        if self.count > 0 && rest.text.is_empty() {
            return None;
        }
        let mut game = match &mut self.form {
            Form::Text(dispute) => text::take_game(&mut rest, &self.settings, dispute),
            Form::Ludii => ludii::take_game(&mut rest, &self.settings),
            #[cfg(feature = "json")]
            Form::Json => super::json::take_game(&mut rest, file, &self.settings),
            #[cfg(not(feature = "json"))]
            Form::Json => {
                rest.text = "";
                Err(rest.error("JSON records need the feature `json`"))
            }
        };
        self.offset = file.len() - rest.text.len();
        self.line = rest.line;
        self.count += 1;
        if let Err(error) = &mut game
            && (self.count > 1 || !rest.text.is_empty())
        {
            error.game = Some(self.count);
        }
        Some(game)
    }
}
