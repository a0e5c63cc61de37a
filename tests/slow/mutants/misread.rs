//! A careless parser, which takes a row that is off the board for one that is on it.

/// What a parser may make of a word: the word itself; then with only the first digit of each such row, or only
/// the last; then with row 0 as the last row, or as the first. It is `None` if no row is off the board.
pub fn readings(word: &str, last_row: u32) -> Option<[String; 5]> {
    let is_off_board =
        |row: &str| matches!(row.parse(), Ok(row @ ..100_u32) if row == 0 || row > last_row);
    let mut rows = word.split(|letter: char| !letter.is_ascii_digit());
    if !rows.any(is_off_board) {
        return None;
    }
    let mut readings: [String; 5] = Default::default();
    let letters = Vec::from_iter(word.chars());
    for run in letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        let run = String::from_iter(run);
        let mut read = [&*run; 5].map(String::from);
        if run == "0" {
            read[3] = last_row.to_string();
            read[4] = "1".into();
        } else if run.len() == 2 && is_off_board(&run) {
            read[1] = run[..1].into();
            read[2] = run[1..].into();
        }
        for (reading, part) in readings.iter_mut().zip(read) {
            *reading += &part;
        }
    }
    Some(readings)
}
