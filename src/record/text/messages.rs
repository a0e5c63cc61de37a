//! The messages of refusals. tests/records/refusals.rs follows the advice of each one, and shows that it works.

use alloc::{format, string::String};

use super::search::may_hold_move;

/// A message about text that may be only a remark, and that a comment or quotes would then set aside.
#[derive(Clone, Copy)]
pub struct Remark {
    cause: &'static str,
    set_aside: &'static str,
}

impl Remark {
    /// If `text` holds a move, setting it aside would lose that move, so the advice is how to write one.
    pub fn about(self, text: &str) -> String {
        let advice = if may_hold_move(text) { HOW_TO_WRITE_MOVES } else { self.set_aside };
        format!("{}{advice}", self.cause)
    }
}

pub const HOW_TO_WRITE_MOVES: &str =
    "; a line of moves holds only moves and turn numbers, as in `1. g5-f4` or `2. BX@c3 BD@e4`";
const OR_HASH: &str = ", or put `# ` before this, with the space";

// Free text.
pub const NO_HEADER_BELOW: Remark =
    Remark { cause: "a title needs a header below it; write `game:` there", set_aside: OR_HASH };
pub const IN_OPEN_GAME: Remark = Remark {
    cause: "free text cannot stand in a game that has not ended; write a move, \
        a turn number such as `2.` or a result such as `White resigns`",
    set_aside: OR_HASH,
};
pub const HOLDS_RECORD: Remark = Remark {
    cause: "free text may not hold a header, a move, a result or a side; write those on lines of their own",
    set_aside: OR_HASH,
};
pub const NUMBERED: Remark = Remark {
    cause: "free text may not begin with a number, which could be a turn's; correct the move",
    set_aside: OR_HASH,
};
pub const UNKNOWN_KEY: Remark = Remark {
    cause: "this is no key; the keys are game, position, size, white, black, date, \
        event, site, round, result and ending; use one",
    set_aside: OR_HASH,
};
pub const SEMICOLON: Remark = Remark {
    cause: "`;` may begin a comment here, as it does in PGN; delete the `;`",
    set_aside: ", or write a comment in {braces}",
};
pub const OPEN_COMMENT: &str = "this comment is not closed; end it with } before any other {";
pub const JSON_IN_TEXT: &str = "put JSON and text in different files";

// Headers.
pub const NEEDS_OWN_LINE: &str = "give this header a line of its own";
pub const FOLLOWS_HEADER: &str = "this follows a header; give it a line of its own";
pub const MISPLACED: &str = "this header stands once, above the moves and any bare result; move it there, \
    or begin another game with a blank line and `game:`";
pub const CONTRADICTS: &str = "this contradicts the game or size above it; make them agree";
pub const NOT_READ: &str =
    "a variant or a start is not read in this form; use `game:` or `position:`";
pub const NO_TAG_NAME: &str =
    "this is no PGN tag, whose name begins with a letter; name it, or write moves without brackets";
pub const UNPAIRED: &str =
    r#"expected text in double quotes, with \" for a quote and \\ for a backslash"#;
pub const DOUBTFUL_TAG: Remark = Remark {
    cause: "this tag holds a header, a move, a result or several cells; give each a line of its own",
    set_aside: ", or put the tag's text in double quotes",
};
pub const HEADER_OF_EITHER_GAME: &str = "this header could belong to either of two games; \
    put it directly below the `game:` or `position:` of its own game";

// Moves and turn numbers.
/// This follows the text that says what a move of the game looks like.
pub const OR_ELSE: Remark = Remark {
    cause: ", a turn number such as `2.` or a result such as `White resigns`",
    set_aside: "; put a remark in {braces}",
};
pub const BELOW_RULE: &str =
    "no move may follow a rule in its game; delete the rule, or write `game:` below it";
pub const FALSE_MATE: Remark = Remark {
    cause: "this move does not end the game, so `#` cannot mark it; delete the `#`",
    set_aside: ", or put a space before it to begin a comment",
};
pub const BARE_NUMBER: &str = "this number is no move; write a turn's number as in `2.`";
pub const NUMBER_OUT_OF_ORDER: &str =
    "this is not the next turn's number; count up by one, or begin a game with `game:`";
pub const FIRST_NUMBER_TOO_LATE: &str =
    "turn 1 cannot follow a move; number the moves above it, or begin a game with `game:`";
pub const NUMBER_IN_TURN: &str = "this number stands between the two stones of a turn; add the missing \
    stone, or number each turn, or number every stone";

// The end of a game.
pub const NO_RESULT: &str = "expected a result such as `1-0`, `White resigns`, `Black won on time`, \
    `draw by agreement` or `unfinished`";
pub const NO_ENDING: &str = "expected an ending: `resignation`, `time`, `agreement` or `limit`";
pub const SECOND_RESULT: &str = "a second, different result or ending; give one";
pub const EITHER_GAME: &str = "this could belong to either of two games; put a blank line below it, \
    or move it below its own `game:`";
pub const PAST_THE_END: &str =
    "the game goes on after it has ended; to begin another, write `game:` above this";
pub const PAST_NO_RESULT: &str =
    "this stands below a line that closes the record, such as `result: none`; delete that line";
pub const NO_MOVE: &str = "this game has no `game:` and no move; give it one, or delete it";
pub const EMPTY_GAME: &str = "this game is empty, and may be only a heading; put `# ` before each of \
    its lines, or give it `result: none`";
