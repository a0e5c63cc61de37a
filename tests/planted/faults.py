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
