//! Reads one reply of the protocol.

use std::io::{self, BufRead};

/// Far more than the longest list of legal moves.
const LONGEST_REPLY: u64 = 1 << 20;

/// The start of some output, short enough for a message.
pub fn start_of(text: &str) -> String {
    text.trim().chars().take(80).collect()
}

/// Gives the text after `=`, or else the text after `?`. All that is read stays in `heard`, in case the reply
/// never ends.
pub fn read_reply(output: impl BufRead, heard: &mut String) -> io::Result<Result<String, String>> {
    let mut limited = output.take(LONGEST_REPLY);
    let mut began = false;
    loop {
        let mut bytes = Vec::new();
        let read = limited.read_until(b'\n', &mut bytes);
        let mut line = String::from_utf8_lossy(&bytes).into_owned();
        // As GTP says.
        line.retain(|letter| matches!(letter, '\n' | '\t') || !letter.is_control());
        heard.push_str(&line);
        read?;
        let text = line.trim_start_matches('\u{FEFF}').trim();
        if limited.limit() == 0 {
            return Err(io::Error::other(format!(
                "it flooded its output with over {LONGEST_REPLY} bytes"
            )));
        } else if str::from_utf8(&bytes).is_err() {
            return Err(io::Error::other(format!(
                "it printed invalid UTF-8: `{}`",
                start_of(text)
            )));
        } else if !began && !text.is_empty() && !text.starts_with(['=', '?']) {
            let advice = "A reply begins with = or ?, and anything else belongs on standard error";
            return Err(io::Error::other(format!("it printed `{}`. {advice}", start_of(text))));
        } else if !bytes.ends_with(b"\n") {
            return Err(io::ErrorKind::UnexpectedEof.into());
        } else if began && text.is_empty() {
            let (sign, reply) =
                heard.trim_start_matches('\u{FEFF}').trim().split_at_checked(1).unwrap_or_default();
            return Ok(if sign == "=" {
                Ok(reply.trim().into())
            } else {
                Err(reply.trim().into())
            });
        }
        began |= !text.is_empty();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(output: &[u8]) -> Result<Result<String, String>, String> {
        read_reply(output, &mut String::new()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_reply_runs_from_its_sign_to_an_empty_line() {
        assert_eq!(read(b"\r\n\x07= a\0\r\nb\r\n\r\n"), Ok(Ok("a\nb".into())));
        assert_eq!(read("\u{FEFF}? no\n\n".as_bytes()), Ok(Err("no".into())));
        assert!(read(b"= a\n").unwrap_err().contains("end of file"));
        assert!(read(b"ready\n= a\n\n").unwrap_err().contains("printed `ready`"));
    }
}
