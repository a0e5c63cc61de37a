//! Laws about how things are written. A round trip cannot see a mistake that is made in both directions, so these
//! compare the text with what spec/notation.md says.

use std::{collections::BTreeMap, fmt, str::FromStr};

use super::{
    Check, Law, Verdict,
    fields::{AnnuvinFields, Fields, MoveOf, cell_name, with_fields},
    literal,
};
use crate::{
    AnyMove, AnyPosition, Cell, Game, GameName, Outcome, Player, Rule,
    annuvin::{self, Reading},
    dualhex::{Axis, Size},
    reference::square,
    testing::random::Random,
};

laws! {
    NOTATION_IS_AS_SPECIFIED {
        name: "notation-is-as-specified",
        claim: "Positions, moves, names and diagrams are written as the notation says, each spelling that it allows is \
            read, and other text is refused.",
        why: "The notation is written out here a second time.",
        catches: "two fields that change places in both the writer and the reader.",
        check: Check::Position(|position| with_fields!(position, notation_is_as_specified)),
    }
}

/// The value prints as `text`, with any padding that is asked for, and is read from it in any letter case.
pub(super) fn is_spelt<T>(value: T, text: &str) -> Result<(), String>
where
    T: fmt::Display + fmt::Debug + FromStr<Err: fmt::Debug> + PartialEq,
{
    let width = text.len() + 3;
    ensure_eq!(value.to_string(), text, "the text of {value:?}");
    ensure_eq!(
        format!("{value:<width$}|{value:*>width$}|{value:^width$}|{value:1}"),
        format!("{text}   |***{text}| {text}  |{text}"),
        "the padded text"
    );
    for spelling in [text, &text.to_uppercase(), &text.to_lowercase()] {
        let read = spelling.parse::<T>().ok();
        ensure_eq!(read.as_ref(), Some(&value), "the value of `{spelling}`");
    }
    is_refused::<T>(&format!("{text}?"))
}

fn is_refused<T: FromStr + fmt::Debug>(text: &str) -> Result<(), String> {
    match text.parse::<T>() {
        Ok(value) => Err(format!("`{text}` is read as {value:?}")),
        Err(_) => Ok(()),
    }
}

fn notation_is_as_specified<F: Fields>(position: &F::Position, fields: &F) -> Verdict {
    let mut random = Random::new(position.key());
    lines_are_read(position, fields, &mut random)?;
    let moves = fields.indexed_moves();
    let mut chosen =
        vec![moves[random.below(moves.len())], moves[moves.len() - 1 - random.below(2)]];
    chosen.extend(position.legal_moves().nth(random.below(position.legal_moves().len())));
    chosen.extend(fields.stray_moves(&mut random).last());
    for mv in chosen {
        move_is_read::<F>(position, mv)?;
    }
    if let AnyPosition::Annuvin(at) = (*position).into() {
        dashes_are_read_as_meant(&at)?;
    }
    ensure_eq!(
        position.diagram().to_string(),
        diagram(fields) + &fields.caption(position),
        "the diagram"
    );
    names_are_read(&mut random)?;
    Ok(1)
}

fn lines_are_read<F: Fields>(
    position: &F::Position,
    fields: &F,
    random: &mut Random,
) -> Result<(), String> {
    let mut parts = fields.parts();
    let line = parts.join(" ");
    is_spelt(*position, &line)?;
    is_spelt(position.game(), &parts[0])?;
    ensure_eq!(format!("{position:?}"), line, "the text for debugging");
    if let AnyPosition::DualHex(at) = (*position).into() {
        let stones =
            parts.iter().filter(|part| !part.starts_with("mover") && !part.starts_with("first"));
        is_spelt(at.board(), &Vec::from_iter(stones.cloned()).join(" "))?;
        let drawn = at.board().diagram().to_string();
        ensure_eq!(drawn, diagram(fields), "the board's diagram");
    }
    if parts.len() > 1 {
        is_refused::<F::Position>(&format!("{line} {}", parts[parts.len() - 1]))?;
    }
    is_refused::<F::Position>(&format!("{line} colour=white"))?;
    random.shuffle(&mut parts[1..]);
    parts.retain(|part| !fields.is_default(part));
    let shortest = format!(" {}\n", parts.join("  "));
    ensure_eq!(shortest.parse(), Ok(*position), "the position `{shortest}`");
    Ok(())
}

fn move_is_read<F: Fields>(position: &F::Position, mv: MoveOf<F>) -> Result<(), String> {
    let text = F::move_text(mv);
    is_spelt(mv, &text)?;
    is_spelt::<AnyMove>(mv.into(), &text)?;
    ensure_eq!(format!("{mv:?}"), text, "the text for debugging");
    let full_width = text.chars().filter_map(|letter| char::from_u32(u32::from(letter) + 0xFEE0));
    let mut spellings = vec![full_width.collect(), text.replace('-', "–"), text.replace('-', "−")];
    if !text.contains('@') {
        // The last letters of the alphabet name columns too, so only the sign between the cells is changed.
        let sign = text.find(|letter: char| letter.is_ascii_digit()).and_then(|digit| {
            Some(digit + text[digit..].find(|letter: char| !letter.is_ascii_digit())?)
        });
        if let Some(sign) = sign.filter(|&sign| text[sign..].starts_with('x')) {
            spellings.extend(
                [":", "×"].map(|other| format!("{}{other}{}", &text[..sign], &text[sign + 1..])),
            );
        }
    }
    for spelling in spellings {
        ensure_eq!(spelling.parse(), Ok(mv), "the move `{spelling}`");
    }
    if position.is_legal(mv) {
        ensure_eq!(position.read_move(&format!(" {text}\n")), Ok(mv), "the move as it was typed");
    }
    let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    for row in ["0", "01", "27", "257"] {
        is_refused::<MoveOf<F>>(&format!("{stem}{row}"))?;
    }
    is_refused::<MoveOf<F>>(&format!("{} {}", &text[..2], &text[2..]))?;
    is_refused::<MoveOf<F>>(&text[1..])
}

/// `read_move` takes a dash for a capture, but never an `x` for a quiet leg.
fn dashes_are_read_as_meant(position: &annuvin::Position) -> Result<(), String> {
    let annuvin::Setup { mover, .. } = (*position).into();
    let stones = position.stones(Player::White) | position.stones(Player::Black);
    for from in stones.iter().take(4) {
        for to in stones.iter().chain(Cell::new(3, 3)) {
            let captures =
                position.stones(mover).contains(from) && position.stones(!mover).contains(to);
            let capture = annuvin::Move::Capture { from, to };
            let quiet = annuvin::Move::Quiet { from, to };
            let dashed = AnnuvinFields::move_text(quiet);
            ensure_eq!(
                position.read_move(&dashed),
                Ok(if captures { capture } else { quiet }),
                "`{dashed}`"
            );
            ensure_eq!(position.read_move(&dashed.replace('-', "x")), Ok(capture), "{capture}");
        }
    }
    Ok(())
}

/// Each cell is four characters wide, and each row starts two to the left of the one below. A row's number stands
/// where one more cell would on its left, and a column's letter where one more would below it.
fn diagram(fields: &impl Fields) -> String {
    let mut items: BTreeMap<(i32, i32), String> = BTreeMap::new();
    let mut put = |x: i32, y: i32, text: String| items.insert((-y, 4 * x - 2 * y), text);
    let is_off_board =
        |x: i32, y: i32| x < 0 || y < 0 || fields.mark(Cell { x: x as u8, y: y as u8 }).is_none();
    for cell in square(26) {
        let Some(mark) = fields.mark(cell) else { continue };
        let x = i32::from(cell.x());
        let y = i32::from(cell.y());
        put(x, y, mark.into());
        if is_off_board(x - 1, y) {
            put(x - 1, y, (y + 1).to_string());
        }
        if is_off_board(x, y - 1) {
            put(x, y - 1, cell_name(cell)[..1].into());
        }
    }
    let margin = items.keys().map(|&(_, place)| place).min().unwrap_or(0);
    let mut lines: BTreeMap<i32, String> = BTreeMap::new();
    for ((row, place), text) in items {
        let line = lines.entry(row).or_default();
        let width = (place - margin + 2) as usize - line.len();
        *line += &format!("{text:>width$}");
    }
    lines.into_values().map(|line| line + "\n").collect()
}

fn names_are_read(random: &mut Random) -> Result<(), String> {
    let side = random.below(28) as u8;
    let size = Size::new(side);
    ensure_eq!(
        size.map(Size::get),
        Some(side).filter(|side| (1..=26).contains(side)),
        "the size {side}"
    );
    ensure_eq!(Size::try_from(side).ok(), size, "the size from {side}");
    ensure_eq!(format!("{side}x{side}").parse().ok(), size, "the size {side}x{side}");
    ensure_eq!(
        format!("dualhex {side}").parse().ok(),
        size.map(GameName::DualHex),
        "dualhex {side}"
    );
    is_refused::<Size>(&format!("{side}x{}", side + 1))?;
    ensure!(Size::all().map(Size::get).eq(1..=26), "the sizes are not 1 to 26");
    ensure_eq!("dualhex".parse().ok(), Size::new(9).map(GameName::DualHex), "plain dualhex");
    match random.below(4) {
        0 => {
            for player in [Player::White, Player::Black] {
                is_spelt(player, literal::name(player))?;
                is_spelt(Outcome::Win(player), literal::name(player))?;
            }
            is_spelt(Outcome::Draw, "draw")
        }
        1 => is_spelt(Axis::Colour, "colour").and(is_spelt(Axis::Shape, "shape")),
        2 => is_spelt(Reading::Published, "annuvin").and(is_spelt(Reading::Ludii, "annuvin-ludii")),
        _ => rule_is_named(Rule::ALL[random.below(Rule::ALL.len())]),
    }
}

/// A rule's name is its variant's, in lower case and with hyphens. It applies to the games whose page has a section of
/// that name, but three of Annuvin's are Ludii's alone.
fn rule_is_named(rule: Rule) -> Result<(), String> {
    let mut name = String::new();
    for letter in format!("{rule:?}").chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('-');
        }
        name.push(letter.to_ascii_lowercase());
    }
    is_spelt(rule, &name)?;
    ensure_eq!(rule.name(), name, "the rule's name");
    let heading = format!("\n## {name}\n");
    let in_dualhex = include_str!("../../../spec/dualhex.md").contains(&heading);
    let in_ludii = include_str!("../../../spec/annuvin.md").contains(&heading);
    let in_published =
        in_ludii && !["pass", "stale-budget", "draw-limits"].contains(&name.as_str());
    let games = [
        GameName::DualHex(Size::default()),
        GameName::Annuvin(Reading::Published),
        GameName::Annuvin(Reading::Ludii),
    ];
    ensure_eq!(
        games.map(|game| rule.applies_to(game)),
        [in_dualhex, in_published, in_ludii],
        "the games of {name}"
    );
    Ok(())
}
