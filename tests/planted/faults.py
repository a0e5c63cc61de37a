"""Faults for the laws and fuzz targets: a file of src/, its right text, and a wrong text for it."""

from typing import NamedTuple


class Edit(NamedTuple):
    file: str
    right: str
    wrong: str


class Fault(NamedTuple):
    file: str
    right: str
    wrong: str
    # The laws, the fuzz target or the proof that must find it.
    found_by: str
    # Further edits, for a fault that lies in several places.
    also: tuple[Edit, ...] = ()

    def edits(self) -> list[Edit]:
        return [Edit(self.file, self.right, self.wrong), *self.also]


# A win is noticed in mid-turn when a limit is reached, where there should be a draw.
WIN_AT_A_LIMIT = (
    "rules::win_timing(reading, turn_ended)",
    "rules::win_timing(reading, turn_ended || rules::draw_limits(reading, self.turns, self.moves))",
)

# Every stone counts for the other player, in every place that says for whom a stone counts.
STONES_REVERSED = Fault(
    "dualhex/rules.rs",
    "match (axis, stone) {",
    "match (axis, Stone::ALL[3 - stone as usize]) {",
    "connections-match-reference first-connection-ends-game",
    also=(
        Edit(
            "dualhex/stone.rs",
            "match (by_colour, by_shape) {",
            "match (Player::ALL[1 - by_colour as usize], Player::ALL[1 - by_shape as usize]) {",
        ),
        Edit("dualhex/fast/kind_bits.rs", "if bit == 0 {", "if bit == 1 {"),
        Edit(
            "dualhex/fast/kind_bits.rs",
            "[2 * by_colour as usize +",
            "[3 - 2 * by_colour as usize -",
        ),
    ),
)

# With the name of a fuzz target.
FUZZ = [
    Fault("grid/rhombus.rs", "(at + 1, cells | right)", "(at + 1, cells)", "connectivity"),
    Fault("dualhex/position.rs", "mover_priority(mover,", "mover_priority(!mover,", "dualhex"),
    Fault("annuvin/rules.rs", "own.len() == STONES", "own.len() >= STONES - 1", "annuvin"),
    Fault("annuvin/rules.rs", "if passed {", "if passed && left > 1 {", "annuvin_ludii"),
    Fault("annuvin/fast/moves.rs", "&& count == 0", "&& count <= 1", "plain_step"),
    Fault("annuvin/notation.rs", '"{from}x{to}"', '"{from}-{to}"', "parse_move"),
    Fault("annuvin/setup.rs", " || moves > most_moves", "", "parse_position"),
    Fault("annuvin/step.rs", *WIN_AT_A_LIMIT, "parse_position"),
    Fault("record/text/write.rs", "|| is_cut", "", "parse_record"),
    Fault("record/ludii.rs", "Stone::ALL.get(what)", "Some(&Stone::ALL[what])", "parse_ludii"),
    Fault(
        "testing/conform/protocol.rs",
        'Err("unknown command")',
        'Err(tokens.join("\\r"))',
        "protocol",
    ),
    Fault(
        "testing/conform/script.rs",
        "Ruling::Legal(played.moves().iter()",
        "Ruling::Legal(played.moves().iter().take(2)",
        "conformance",
    ),
]

LAWS = [
    STONES_REVERSED,
    Fault("annuvin/step.rs", *WIN_AT_A_LIMIT, "game-ends-on-time"),
    # A turn that is not finished does not count towards the limit.
    Fault(
        "annuvin/step.rs",
        "rules::draw_limits(reading, self.turns, self.moves)",
        "rules::draw_limits(reading, self.turns.saturating_sub((!turn_ended).into()), self.moves)",
        "game-ends-on-time",
    ),
    Fault("annuvin/fast/turns.rs", "new || near_limit", "new", "turns-are-complete"),
    Fault("annuvin/fast/turns.rs", "<= LONGEST_TURN;", "< LONGEST_TURN;", "turns-are-complete"),
    Fault(
        "grid/rhombus.rs",
        "(at + 1, cells | right)",
        "(at + 1, cells)",
        "connections-match-reference first-connection-ends-game one-winner-by-colour one-winner-by-shape",
    ),
    Fault(
        "grid/rhombus.rs",
        "(at + 1, cells | right)",
        "(at + 1, cells | left | right)",
        "never-both-on-one-axis symmetric-connections",
    ),
    Fault(
        "dualhex/rules.rs",
        "[mover, !mover].into_iter()",
        "Player::ALL.into_iter()",
        "double-connection",
    ),
    Fault(
        "grid/rhombus.rs",
        "(*row & !(1 << cell.x))",
        "(*row & !(3 << cell.x))",
        "connections-survive stones-are-placed",
    ),
    Fault(
        "dualhex/fast/packed.rs",
        "line + 1 == size.get()",
        "line == size.get()",
        "no-draw live-has-a-move play-follows-rules symmetric-games",
    ),
    Fault("dualhex/fast/packed.rs", " ^ hash(shape, 2)", "", "keys-tell-positions-apart"),
    Fault("dualhex/fast/packed.rs", "symmetry.map_stone(stone) as", "stone as", "canonical-keys"),
    Fault(
        "dualhex/fast/moves.rs",
        "remaining.saturating_sub(skipped)",
        "remaining.saturating_sub(skipped.min(30))",
        "move-list-is-exact",
    ),
    Fault(
        "dualhex/fast/playout.rs", "as u32 > max_moves", "as u32 >= max_moves", "playout-replays"
    ),
    Fault(
        "dualhex/position.rs",
        "self.placed > 0 ||",
        "self.size.get() > 4 || self.placed > 0 ||",
        "moves-agree",
    ),
    Fault(
        "dualhex/rules.rs",
        "WhiteCross | Stone::BlackDisc",
        "WhiteCross | Stone::BlackCross",
        "legal-placements turn-pattern",
    ),
    Fault("annuvin/rules.rs", "(1, 1), (0, 2)]", "(1, 1), (1, 2)]", "start-position"),
    Fault(
        "annuvin/rules.rs",
        "add(captured.into())",
        "add((captured && budget < 5).into())",
        "budget-is-seven-minus-stones positions-round-trip",
    ),
    Fault("annuvin/rules.rs", "if passed {", "if passed && left > 1 {", "budget-after-pass"),
    Fault(
        "annuvin/rules.rs",
        "sub(from.distance(to))",
        "sub(from.distance(to).min(3))",
        "turn-within-budget turn-ends-on-time",
    ),
    Fault(
        "annuvin/rules.rs",
        "enemy - Cells::only(to)",
        "enemy - Cells::within(to, 1)",
        "only-captures-lose-stones",
    ),
    Fault(
        "annuvin/rules.rs", "own.len() == STONES", "own.len() >= STONES - 1", "game-ends-on-time"
    ),
    Fault(
        "annuvin/rules.rs",
        "Published => in_range,",
        "Published => in_range - setup(Player::Black),",
        "legs-match-reference twelve-symmetries readings-relate",
    ),
    Fault(
        "annuvin/fast/turns.rs",
        "[over][left][captures]",
        "[over][left][captures & 1]",
        "turns-are-complete",
    ),
    Fault("record/text/write.rs", "|| is_cut", "", "records-round-trip"),
]

# Faults in what the core promises besides the rules: notation, equality, keys, validation and counting.
LAWS += [
    Fault(
        "any/mod.rs",
        "either!(self, position => position.read_move(text).map(Into::into))",
        "text.trim().parse()",
        "any-position-agrees",
    ),
    Fault(
        "any/mod.rs",
        "position => position.canonical_key()",
        "position => position.key()",
        "any-position-agrees",
    ),
    Fault(
        "any/mod.rs",
        "position.move_index(mv),\n            _ => None",
        "position.move_index(mv),\n            _ => Some(0)",
        "any-position-agrees",
    ),
    # The mover's budget comes first, both when it is written and when it is read.
    Fault(
        "annuvin/notation.rs",
        'write!(out, " budgets={white_budget},{black_budget}")?;',
        'write!(out, " budgets={},{}", self.budget(mover), self.budget(!mover))?;',
        "notation-is-as-specified",
        also=(
            Edit(
                "annuvin/notation.rs",
                "setup.white_budget = white.parse()",
                "let is_black = setup.mover == Player::Black;"
                " let (white, black) = if is_black { (black, white) } else { (white, black) };"
                " setup.white_budget = white.parse()",
            ),
        ),
    ),
    Fault(
        "dualhex/notation.rs",
        '["WD", "WX", "BD", "BX"][self',
        '["WX", "WD", "BX", "BD"][self',
        "notation-is-as-specified",
        also=(
            Edit(
                "dualhex/notation.rs",
                '["WD", "WX", "BD", "BX", "mo',
                '["WX", "WD", "BX", "BD", "mo',
            ),
        ),
    ),
    Fault(
        "dualhex/notation.rs",
        "Some(stated) if position.mover() != Some(stated)",
        "Some(stated) if position.mover().is_some_and(|mover| mover != stated)",
        "valid-positions",
    ),
    Fault(
        "annuvin/notation.rs",
        "Some(mv) if cursor.rest.is_empty() =>",
        "Some(mv) =>",
        "notation-is-as-specified",
    ),
    Fault("annuvin/notation.rs", 'Some(" W")', 'Some(" B")', "notation-is-as-specified"),
    Fault(
        "annuvin/whole_turn.rs",
        "if link.captures { 'x' } else { '-' }",
        "'-'",
        "whole-turns-are-as-specified",
    ),
    Fault(
        "dualhex/position.rs",
        "#[derive(Clone, Copy, PartialEq, Eq)]",
        "#[derive(Clone, Copy, Eq)]",
        "equality-covers-each-field",
        also=(
            Edit(
                "dualhex/position.rs",
                "impl Sealed for Position {}",
                "impl Sealed for Position {} impl PartialEq for Position {"
                " fn eq(&self, other: &Self) -> bool {"
                " self.size == other.size && self.stones == other.stones } }",
            ),
        ),
    ),
    Fault(
        "annuvin/position.rs",
        "left, enemy_budget, moving, 0, 0]",
        "left, 0, moving, 0, 0]",
        "equality-covers-each-field",
    ),
    Fault(
        "annuvin/position.rs",
        "[ANNUVIN, reading as u8,",
        "[ANNUVIN, 0,",
        "equality-covers-each-field",
    ),
    Fault(
        "annuvin/position.rs",
        "hexagon::place_of) as u8;",
        "hexagon::place_of) as u8 / 8;",
        "equality-covers-each-field",
    ),
    Fault("dualhex/position.rs", "&& self.size.holds(mv.cell)", "", "moves-agree"),
    Fault(
        "grid/hexagon.rs", "(cell.x | cell.y) < 8", "cell.y < 7 && cell.x < 16", "cells-form-sets"
    ),
    Fault(
        "dualhex/moves.rs",
        "if place < size.area()",
        "if place <= size.area()",
        "moves-agree",
    ),
    # The index has the column first, in both directions.
    Fault(
        "dualhex/moves.rs",
        "usize::from(self.cell.y) * usize::from(size.get()) + usize::from(self.cell.x)",
        "usize::from(self.cell.x) * usize::from(size.get()) + usize::from(self.cell.y)",
        "moves-agree",
        also=(
            Edit(
                "dualhex/moves.rs",
                "x: (place % side) as u8, y: (place / side) as u8",
                "y: (place % side) as u8, x: (place / side) as u8",
            ),
        ),
    ),
    Fault(
        "dualhex/moves.rs",
        "(place / side) as u8",
        "place as u8 / side as u8",
        "moves-agree",
    ),
    # A blocked leg in mid-turn is said to be too long.
    Fault("annuvin/conditions.rs", "left && !fits_full", "left || !fits_full", "moves-agree"),
    Fault("annuvin/setup.rs", "1..=full - 1", "1..=full", "valid-positions"),
    Fault(
        "annuvin/setup.rs", "if won_too_early {", "if won_too_early && !ludii {", "valid-positions"
    ),
    Fault(
        "annuvin/setup.rs", "moves > most_moves", "moves >= most_moves.max(1)", "valid-positions"
    ),
    Fault(
        "dualhex/position.rs",
        "|| first_stone.is_some_and(|kind| board.stones(kind).is_empty())",
        "",
        "valid-positions",
    ),
    Fault(
        "annuvin/symmetry.rs",
        "mirrored: index >= 6,",
        "mirrored: index > 6,",
        "symmetries-are-as-listed",
    ),
    Fault(
        "annuvin/symmetry.rs", "if self.mirrored {\n", "if false {\n", "symmetries-are-as-listed"
    ),
    Fault(
        "dualhex/symmetry.rs",
        "Self::SwapAxes, Self::Both]",
        "Self::SwapAxes, Self::SwapAxes]",
        "symmetries-are-as-listed canonical-keys",
    ),
    Fault("grid/cell.rs", "y < Self::LIMIT", "y <= Self::LIMIT", "cells-form-sets"),
    Fault(
        "grid/rhombus.rs",
        "self.0.iter().map(|row| row.count_ones()",
        "self.0.iter().map(|&row| (row as u16).count_ones()",
        "cells-form-sets",
    ),
    Fault(
        "playout.rs",
        "self.draw += other.draw;",
        "self.unfinished += other.draw;",
        "playout-replays",
    ),
    Fault(
        "playout.rs",
        "Player::Black => self.black",
        "Player::Black => self.games() - self.white",
        "playout-replays",
    ),
    Fault(
        "dualhex/fast/playout.rs",
        "dice.below(time) % CELLS",
        "dice.below(time.min(256)) % CELLS",
        "playouts-are-uniform",
    ),
    Fault(
        "dualhex/fast/playout.rs",
        "dice.below(PAIRS.len())",
        "dice.below(PAIRS.len() - 1)",
        "playouts-are-uniform",
    ),
    Fault(
        "annuvin/fast/playout.rs",
        "dice.below(movable.count)",
        "dice.below(movable.count.min(5))",
        "playouts-are-uniform",
    ),
    Fault(
        "annuvin/whole_turn.rs",
        "captures.len() != self.captures().count()",
        "captures.len() > self.captures().count()",
        "whole-turns-are-as-specified",
    ),
    Fault(
        "annuvin/whole_turn.rs",
        "for in_order in [true, false]",
        "for in_order in [false]",
        "whole-turns-are-as-specified",
    ),
    Fault(
        "annuvin/whole_turn.rs",
        "queue.pop_front()",
        "queue.pop_back()",
        "whole-turns-are-as-specified",
    ),
    Fault(
        "annuvin/whole_turn.rs",
        "!self.is_well_formed()",
        "!self.is_well_formed() || self.links.windows(2).any(|pair| pair[0].to == pair[1].to)",
        "whole-turns-are-as-specified",
    ),
    Fault("game.rs", "self.moves() == other.moves() && ", "", "turns-are-complete"),
    Fault("game.rs", " && self.position == other.position", "", "equality-covers-each-field"),
]
