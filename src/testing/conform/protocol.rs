//! The referee as an engine that answers the protocol.

use std::io::{self, BufRead, Read, Write};

use super::{
    engine::{Answer, Engine},
    referee::Referee,
};
use crate::{Game, GameName};

const LONGEST_LINE: u64 = 1 << 16;

const COMMANDS: [&str; 15] = [
    "new_game",
    "legal_moves",
    "play",
    "to_move",
    "outcome",
    "quit",
    "position",
    "set_position",
    "undo",
    "showboard",
    "name",
    "version",
    "protocol_version",
    "known_command",
    "list_commands",
];

impl Referee {
    /// Answers the [protocol](crate::spec::protocol) until `quit` or the end of the input, as `hexrules engine` does.
    /// You do not need this to test an engine.
    ///
    /// ```
    /// use hexrules::testing::conform::Referee;
    ///
    /// let mut replies = Vec::new();
    /// Referee::new().serve("new_game annuvin\nto_move\n".as_bytes(), &mut replies)?;
    /// assert_eq!(replies, b"= \n\n= white\n\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It fails if reading or writing fails. A bad command only gets a `?` reply.
    pub fn serve(&mut self, mut input: impl BufRead, out: &mut impl Write) -> io::Result<()> {
        loop {
            let mut bytes = Vec::new();
            let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
            if length == 0 {
                return Ok(());
            }
            let too_long = length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n");
            if too_long {
                input.skip_until(b'\n')?;
            }
            let mut line = String::from_utf8_lossy(&bytes).to_lowercase();
            line.retain(|letter| letter == '\t' || !letter.is_control());
            let uncommented = line.trim_start_matches('\u{FEFF}').split('#').next().unwrap_or("");
            let tokens: Vec<&str> = uncommented.split_whitespace().collect();
            let (id, tokens) = match tokens.split_first() {
                Some((id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
                None if !too_long => continue,
                _ => ("", &tokens[..]),
            };
            match if too_long { Err("the line is too long".into()) } else { answer(self, tokens) } {
                Ok(reply) => write!(out, "={id} {reply}\n\n")?,
                Err(reason) => write!(out, "?{id} {reason}\n\n")?,
            }
            out.flush()?;
            if tokens == ["quit"] && !too_long {
                return Ok(());
            }
        }
    }
}

fn answer(referee: &mut Referee, tokens: &[&str]) -> Answer<String> {
    Ok(match tokens {
        ["new_game", name @ ..] => {
            referee.new_game(&name.join(" ").parse::<GameName>()?.to_string())?;
            String::new()
        }
        ["legal_moves"] => {
            let mut moves = referee.legal_moves()?;
            moves.sort();
            moves.join(" ")
        }
        ["play", move_text] => referee.try_play(move_text).map(|()| String::new())?,
        ["to_move"] => referee.to_move()?,
        ["outcome"] => referee.outcome()?,
        ["quit"] => String::new(),
        ["position"] => referee.record().position().to_string(),
        ["set_position", text @ ..] => {
            referee.start_at(text.join(" ").parse()?);
            String::new()
        }
        ["undo"] if referee.undo()? => String::new(),
        ["undo"] => Err("cannot undo")?,
        ["showboard"] => format!("\n{}", referee.record().position().diagram()),
        ["name"] => "hexrules".into(),
        ["version"] => env!("CARGO_PKG_VERSION").into(),
        ["protocol_version"] => "2".into(),
        ["known_command", name] => COMMANDS.contains(name).to_string(),
        ["list_commands"] => COMMANDS.join("\n"),
        [name, ..] if COMMANDS.contains(name) => {
            Err(format!("wrong number of arguments for {name}"))?
        }
        _ => Err("unknown command")?,
    })
}
