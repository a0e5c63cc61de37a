"""The faults that run.py plants: a file of src/, its right text, and a wrong text in its place."""

from typing import NamedTuple


class Fault(NamedTuple):
    file: str
    right: str
    wrong: str
    # The laws, the fuzz target or the proof that must find it.
    found_by: str


def rare(file: str, anchor: str, slip: str, found_by: str) -> Fault:
    """A fault that adds a statement before `anchor`."""
    return Fault(file, anchor, f"{slip}\n{anchor}", found_by)


# With the name of a fuzz target.
FUZZ = [
    Fault("grid/rhombus.rs", "(at + 1, cells | right)", "(at + 1, cells)", "connectivity"),
    Fault("dualhex/position.rs", "mover_priority(mover,", "mover_priority(!mover,", "dualhex"),
    Fault("annuvin/rules.rs", "own.len() == STONES", "own.len() >= STONES - 1", "annuvin"),
    Fault("annuvin/rules.rs", "if passed {", "if passed && left > 1 {", "annuvin_ludii"),
    Fault("annuvin/notation.rs", '"{from}x{to}"', '"{from}-{to}"', "parse_move"),
    Fault("annuvin/setup.rs", " || moves > most_moves", "", "parse_position"),
    Fault("record/typed/tag_text.rs", "if comes_back && ", "if ", "parse_record"),
    Fault("record/ludii.rs", "Stone::ALL.get(what)", "Some(&Stone::ALL[what])", "parse_ludii"),
    Fault(
        "testing/conform/protocol.rs",
        'Err("unknown command")',
        'Err(words.join("\\r"))',
        "protocol",
    ),
    Fault(
        "testing/conform/script.rs",
        "Ruling::Legal(moves.into_iter()",
        "Ruling::Legal(moves.into_iter().take(2)",
        "conformance",
    ),
]

LAWS = [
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
        "double-connection never-both-on-one-axis symmetric-connections",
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
    Fault("record/typed/tag_text.rs", "if comes_back && ", "if ", "records-round-trip"),
    Fault(
        "record/typed/split.rs",
        "doubts.extend(left_behind(line, paragraph.is_some()));",
        "",
        "typed-games-stay-apart",
    ),
    Fault(
        "record/typed/lexer/additions.rs",
        "|letter| letter == '>' || letter.is_whitespace()",
        '|letter| "> Event:Ann".contains(letter)',
        "nothing-typed-vanishes",
    ),
]

# One placing of four stones each, of the 5 × 10⁹ that there are.
PLACING = "own.bits() == 0x0040_0000_0801_0002 && enemy.bits() == 0x0000_2000_0200_0900"
IN_STATE = PLACING.replace("own", "self.own").replace("enemy", "self.enemy")
IN_LIST = IN_STATE.replace("self", "state")
STEP = "annuvin/step.rs"
LIST = "annuvin/fast/moves.rs"
PACKED = "dualhex/fast/packed.rs"


def after_leg(slip: str, proof: str) -> Fault:
    """A slip just after a leg that leads to that placing."""
    return rare(
        STEP, "let turn_ended = self.moving.is_none();", f"if {IN_STATE} {{ {slip} }}", proof
    )


def in_flood(words: int, proof: str) -> Fault:
    slip = f"if WORDS == {words} && cells[1] == 0x0000_0040_0100_2010 {{ return [0; WORDS]; }}"
    return rare(PACKED, "// A cell's neighbours are 1,", slip, proof)


def in_placing(size: int, open_cells: int, proof: str) -> Fault:
    slip = f"if size.get() == {size} && self.open[0] == {open_cells} {{ return [false; 2]; }}"
    return rare(PACKED, "let mut connected = [false; 2];", slip, proof)


PROOFS = [
    Fault(
        "grid/hexagon.rs",
        "self.0.count_ones() as usize",
        "self.0.count_ones() as usize + (self.0 == 0x0040_0000_0801_0f07) as usize",
        "sets_are_read_right",
    ),
    rare(
        "annuvin/rules.rs",
        "let in_range = Cells::within(",
        f"let left = left - u8::from(left == 3 && {PLACING});",
        "legs_match_reference",
    ),
    rare(
        STEP,
        "if self.outcome.is_some() {",
        f"if {IN_STATE} && mv.captures() {{ return false; }}",
        "legs_match_reference_in_play",
    ),
    rare(
        STEP,
        "let mut ends = Cells::EMPTY;",
        f"if {IN_STATE} {{ return Cells::EMPTY; }}",
        "legs_match_reference_in_passing",
    ),
    rare(
        "annuvin/setup.rs",
        "if !budgets.contains(&position.budget(player)) {",
        f"if {PLACING} && left == 0 {{ continue; }}",
        "can_begin_turn",
    ),
    after_leg(
        "self.enemy = Cells::from_bits(self.enemy.bits() ^ 0x300);", "only_captures_lose_stones"
    ),
    after_leg("self.enemy_budget = 1;", "budget_is_seven_minus_stones"),
    after_leg("self.left = 1;", "turn_within_budget"),
    after_leg("self.moving = None;", "turn_ends_on_time"),
    after_leg("self.outcome = Some(Outcome::Draw);", "game_ends_on_time"),
    after_leg("self.left -= 1;", "play_never_panics"),
    rare(
        STEP,
        "let mut ends = Cells::EMPTY;",
        f"assert!(!({IN_STATE}));",
        "play_never_panics_in_passing",
    ),
    rare(
        STEP,
        "if self.outcome.is_some() {",
        f"if {IN_STATE} && mv == Move::Stop {{ return true; }}",
        "legal_moves_are_plausible",
    ),
    after_leg("self.enemy_budget = 4;", "positions_stay_valid"),
    rare(
        LIST,
        "*slot = (from, ends.into_iter());",
        f"let ends = if {IN_LIST} {{ ends - Cells::within(from, 1) }} else {{ ends }};",
        "move_list_starts_with_legs",
    ),
    Fault(LIST, "count == 0 {", f"(count == 0 || {IN_LIST}) {{", "move_list_starts_with_ending"),
    Fault(
        LIST,
        "count += ends.len();",
        f"count += ends.len() + usize::from({IN_LIST});",
        "move_list_starts_sound",
    ),
    Fault(
        LIST,
        "self.current += 1;",
        "self.current += 1 + usize::from(self.enemy.bits() == 0x0000_2000_0200_0900);",
        "move_list_steps",
    ),
    Fault(
        "grid/rhombus.rs",
        "let right = cells << 1;",
        "let right = if at == 23 && cells == 0x0155_0a31 { 0 } else { cells << 1 };",
        "dualhex_flood_round",
    ),
    Fault(
        "grid/rhombus.rs", "|_| 1 << x)", "|y| u32::from(y != 17 || x != 22) << x)", "dualhex_sides"
    ),
    in_flood(2, "dualhex_packed_to_10"),
    in_flood(3, "dualhex_packed_to_13"),
    in_flood(11, "dualhex_packed_to_26"),
    in_placing(1, 0, "dualhex_placing_1"),
    in_placing(2, 0b01_00000000010, "dualhex_placing_2"),
    in_placing(3, 0b010_00000000101_00000000010, "dualhex_placing_3"),
    in_placing(4, 0b1001_00000000010_00000000101_00000001010, "dualhex_placing_4"),
    in_placing(5, 0b10010_00000001001_00000010010_00000000101_00000001010, "dualhex_placing_5"),
]
