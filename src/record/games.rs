//! A file of games, in any of the three forms.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use super::{
    Problem, Record, RecordError, SIZE_LIMIT, Span, ludii,
    naming::{Settings, Words},
    text,
};
use crate::GameName;

/// An iterator over the games of a file, which checks each game when it is reached. [`Record::read_all`] makes one.
///
/// ```
/// use hexrules::record::Record;
///
/// // Keep the good games of a file, and say what is wrong with the others.
/// let file = b"game: annuvin\n1. g5-f4\n\ngame: annuvin\n1. g5-f9\n";
/// let (good, bad): (Vec<_>, Vec<_>) = Record::read_all(file, None)?.partition(Result::is_ok);
/// assert_eq!(good.len(), 1);
/// assert_eq!(bad[0].as_ref().unwrap_err().line(), Some(5));
/// # Ok::<(), hexrules::record::RecordError>(())
/// ```
#[derive(Debug)]
pub struct Games {
    text: String,
    form: Form,
    settings: Settings,
    /// Where the next game begins: its offset in the text, and its line.
    offset: usize,
    line: usize,
    count: usize,
    above: text::Above,
}

#[derive(Debug, PartialEq)]
enum Form {
    Text,
    Ludii,
    /// One object, or several in a row.
    Json,
    JsonList,
}

impl Games {
    pub(super) fn new(bytes: &[u8], fallback: Option<GameName>) -> Result<Self, RecordError> {
        if bytes.len() > SIZE_LIMIT {
            let reason = format!("larger than the limit of {} MiB", SIZE_LIMIT >> 20);
            return Err(Problem::Unreadable(reason).into());
        }
        let file = decode(bytes)?;
        let tidied = text::tidy(&file);
        let start = tidied.trim_start();
        let (form, text) = if text::begins_object(start.trim_start_matches('[')) {
            let form = if start.starts_with('[') { Form::JsonList } else { Form::Json };
            (form, file.into())
        } else if ludii::is_trial(&tidied) {
            (Form::Ludii, tidied)
        } else {
            (Form::Text, tidied)
        };
        let settings = Settings { games: Vec::from_iter(fallback), ..Settings::default() };
        Ok(Self {
            text,
            form,
            settings,
            offset: 0,
            line: 1,
            count: 0,
            above: text::Above::default(),
        })
    }

    /// Refuses a record of any other game than these. If a record leaves out its game or its size, it gets the one
    /// among these that fits. This takes the place of the fallback.
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// // A tournament of DualHex 7 takes no other game, and needs no size.
    /// let file = b"game: dualhex\nWX@a1\n\ngame: annuvin\ng5-f4\n";
    /// let mut games = Record::read_all(file, None)?.only(&["dualhex 7".parse()?]);
    /// assert_eq!(games.next().unwrap()?.game().to_string(), "dualhex 7");
    /// assert!(games.next().unwrap().unwrap_err().is_about_game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn only(mut self, games: &[GameName]) -> Self {
        self.settings.games = games.to_vec();
        self.settings.is_binding = true;
        self
    }

    /// Reads each item in the moves of an Annuvin game as a [`WholeTurn`](crate::annuvin::WholeTurn).
    ///
    /// ```
    /// use hexrules::record::Record;
    ///
    /// // A whole turn may list its captures in any order, and the record gets one that can be played.
    /// let file = b"position: annuvin white=a1 black=b2,d4,g7 mover=white\na1xd4xb2xg7";
    /// let record = Record::read_all(file, None)?.in_whole_turns().next().unwrap()?;
    /// assert_eq!(record.moves_text(), "a1xb2 b2xd4 d4xg7");
    /// # Ok::<(), hexrules::record::RecordError>(())
    /// ```
    #[must_use]
    pub fn in_whole_turns(mut self) -> Self {
        self.settings.words = Words::WholeTurns;
        self
    }
}

/// The text of a file. It must be UTF-8, except that Ludii writes the path in `game=` in the system's encoding.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, RecordError> {
    // UTF-16 may be valid UTF-8 too, but is full of NULs.
    if let Ok(file) = str::from_utf8(bytes)
        && !file.contains('\0')
    {
        return Ok(file.into());
    }
    let file = String::from_utf8_lossy(bytes);
    let is_trial = ludii::is_trial(&file);
    for (text, line) in bytes.split(|&byte| byte == b'\n').zip(1..) {
        let is_path = is_trial && text.trim_ascii_start().starts_with(b"game=");
        if text.contains(&0) || (!is_path && str::from_utf8(text).is_err()) {
            return Err(Span { text: "", line }.error("this is not UTF-8 text; save it as UTF-8"));
        }
    }
    Ok(file)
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
        let mut game = match self.form {
            Form::Text => text::take_game(&mut rest, &self.settings, &mut self.above),
            Form::Ludii => ludii::take_game(&mut rest, &self.settings),
            #[cfg(feature = "json")]
            Form::Json | Form::JsonList => {
                super::json::take_game(&mut rest, self.form == Form::JsonList, &self.settings)
            }
            #[cfg(not(feature = "json"))]
            Form::Json | Form::JsonList => {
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
