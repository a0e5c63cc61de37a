"""Rare faults for the proofs. A function is called proved only if it has one in FUNCTIONS."""

from faults import Fault

ANNUVIN_RULES = "annuvin/rules.rs"
ANNUVIN = "annuvin/position.rs"
STEP = "annuvin/step.rs"
LIST = "annuvin/fast/moves.rs"
DUALHEX_RULES = "dualhex/rules.rs"
DUALHEX = "dualhex/position.rs"
PACKED = "dualhex/fast/packed.rs"

# One placing of four stones each, of the 5 × 10⁹ that there are.
OWN = "own.bits() == 0x0040_0000_0801_0002"
ENEMY = "enemy.bits() == 0x0000_2000_0200_0900"
PLACING = f"{OWN} && {ENEMY}"
IN_STATE = PLACING.replace("own", "self.own").replace("enemy", "self.enemy")
IN_LIST = IN_STATE.replace("self", "state")
IN_POSITION = IN_STATE.replace("self", "self.state")

# A DualHex board of 23 with stones on two given cells.
RARE_BOARD = (
    "board.size().get() == 23 && board.occupied().contains(crate::Cell { x: 21, y: 4 })"
    " && board.occupied().contains(crate::Cell { x: 2, y: 19 })"
)
RARE_EMPTY = f"let board = on; if {RARE_BOARD} {{ return Cells::EMPTY; }}"


def before(file: str, anchor: str, slip: str, proof: str) -> Fault:
    return Fault(file, anchor, f"{slip}\n{anchor}", proof)


def on_entry(file: str, signature: str, slip: str, proof: str) -> Fault:
    """`signature` is the end of a function's signature, without its brace."""
    return Fault(file, f"{signature} {{", f"{signature} {{ {{ {slip} }}", proof)


def gives(file: str, signature: str, when: str, result: str, proof: str) -> Fault:
    return on_entry(file, signature, f"if {when} {{ return {result}; }}", proof)


def annuvin_rule(signature: str, when: str, result: str, group: str) -> Fault:
    return gives(ANNUVIN_RULES, signature, when, result, f"annuvin_rules_of_{group}")


def dualhex_rule(signature: str, when: str, result: str, group: str) -> Fault:
    return gives(DUALHEX_RULES, signature, when, result, f"dualhex_rules_{group}")


def after_leg(slip: str, proof: str) -> Fault:
    """A slip just after a leg that leads to that placing."""
    anchor = "let turn_ended = self.moving.is_none();"
    return before(STEP, anchor, f"if {IN_STATE} {{ {slip} }}", proof)


FUNCTIONS = {
    "dualhex::Position::new": Fault(
        DUALHEX, "placed: 0,", "placed: u16::from(size.get() == 23),", "dualhex_start"
    ),
    "dualhex::Position::board": gives(
        DUALHEX,
        "fn board(&self) -> Board",
        "self.placed == 301",
        "Board::new(self.size)",
        "dualhex_board_to_26",
    ),
    "dualhex::Position::mover": gives(
        DUALHEX,
        "fn mover(&self) -> Option<Player>",
        "self.placed == 77",
        "Some(Player::White)",
        "dualhex_placing_to_10",
    ),
    "dualhex::Position::outcome": gives(
        DUALHEX,
        "fn outcome(&self) -> Option<Outcome>",
        "self.placed == 100",
        "None",
        "dualhex_placing_to_10",
    ),
    "dualhex::Position::is_legal": gives(
        DUALHEX,
        "fn is_legal(&self, mv: Move) -> bool",
        "self.placed == 613 && mv.cell.x == 24",
        "false",
        "dualhex_placing_to_26",
    ),
    "dualhex::Position::play_in_place": before(
        DUALHEX,
        "self.check(mv)?;",
        "if self.placed == 130 && !self.is_legal(mv) { self.first_stone = None; }",
        "dualhex_placing_to_13",
    ),
    "dualhex::Position::play": Fault(
        DUALHEX,
        "Packed::UpTo10(planes), connected)",
        "Packed::UpTo10(planes), connected.map(|it| it & (self.placed != 77)))",
        "dualhex_play_to_10",
    ),
    "dualhex::Position::legal_moves": before(
        DUALHEX,
        "Moves::new(self.stones.open_cells(),",
        "let open = if self.placed == 411 { open / 2 } else { open };",
        "dualhex_move_list_to_26",
    ),
    "dualhex::Cells::reachable_from": Fault(
        "grid/rhombus.rs",
        "u32::from(row != 0)",
        "u32::from(row != 0 && row != 0x0155_0a31)",
        "dualhex_rules_fill",
    ),
    "dualhex::rules::board": dualhex_rule(
        "fn board(size: Size) -> Cells", "size.get() == 23", "Cells::EMPTY", "of_cells"
    ),
    "dualhex::rules::sides": dualhex_rule(
        "player: Player) -> [Cells; 2]",
        "size.get() == 23 && player == Player::Black",
        "[Cells::row(size, 0); 2]",
        "of_cells",
    ),
    "dualhex::rules::empty_cells": on_entry(
        DUALHEX_RULES, "fn empty_cells(on: &Board) -> Cells", RARE_EMPTY, "dualhex_rules_of_cells"
    ),
    "dualhex::rules::counts_for": dualhex_rule(
        "axis: Axis) -> Player", "stone as u8 == 2 && axis as u8 == 1", "Player::Black", "of_turns"
    ),
    "dualhex::rules::opening": dualhex_rule(
        "fn opening(stone: Stone) -> bool", "stone as u8 == 3", "true", "of_turns"
    ),
    "dualhex::rules::turn": dualhex_rule(
        "second: Stone) -> bool", "first as u8 == 3 && second as u8 == 1", "false", "of_turns"
    ),
    "dualhex::rules::turn_owner": dualhex_rule(
        "(placed: usize) -> Player", "placed == 613", "Player::White", "of_turns"
    ),
    "dualhex::rules::mover_priority": dualhex_rule(
        "-> bool) -> Option<Player>", "connected(Player::White)", "Some(Player::White)", "of_turns"
    ),
    "dualhex::rules::colour_win": dualhex_rule(
        "fn colour_win(board: &Board, player: Player) -> bool", RARE_BOARD, "false", "colour_win"
    ),
    "dualhex::rules::shape_win": dualhex_rule(
        "fn shape_win(board: &Board, player: Player) -> bool", RARE_BOARD, "true", "shape_win"
    ),
    "dualhex::rules::immediate_end": before(
        DUALHEX_RULES,
        "mover_priority(mover, |player| colour_win(",
        f"let mover = if {RARE_BOARD} {{ !mover }} else {{ mover }};",
        "dualhex_rules_immediate_end",
    ),
    "annuvin::Position::new": gives(
        ANNUVIN,
        "fn new(reading: Reading) -> Self",
        "reading == Reading::Ludii",
        "Self { state: State { moves: 1, ..State::start(reading) } }",
        "annuvin_rules_of_stones",
    ),
    "annuvin::Position::mover": gives(
        ANNUVIN, "fn mover(&self) -> Option<Player>", IN_POSITION, "None", "mover_and_outcome"
    ),
    "annuvin::Position::outcome": gives(
        ANNUVIN, "fn outcome(&self) -> Option<Outcome>", IN_POSITION, "None", "mover_and_outcome"
    ),
    "annuvin::Position::is_legal": gives(
        ANNUVIN,
        "fn is_legal(&self, mv: Move) -> bool",
        f"{IN_POSITION} && mv.captures()",
        "false",
        "legs_match_reference_in_play",
    ),
    "annuvin::Position::play_in_place": before(
        ANNUVIN,
        "self.check(mv)?;",
        f"if {IN_POSITION} && !self.is_legal(mv) {{ self.state.left = 1; }}",
        "play_never_panics",
    ),
    "annuvin::Position::play": before(
        "game.rs",
        "next.play_in_place(mv)?;",
        "if self.outcome() == Some(Outcome::Draw) { return Ok(next); }",
        "play_never_panics",
    ),
    "annuvin::Position::legal_moves": Fault(
        ANNUVIN,
        "Moves::new(&self.state)",
        f"Moves::new(&State {{ left: self.state.left / (1 + u8::from({IN_POSITION})), ..self.state }})",
        "move_list_starts_with_legs",
    ),
    "annuvin::rules::board": Fault(
        ANNUVIN_RULES, "Cells::BOARD", "Cells::BOARD - Cells::from_bits(8)", "sets_are_read_right"
    ),
    "annuvin::rules::setup": Fault(
        ANNUVIN_RULES, "(1, 1), (0, 2)]", "(1, 1), (1, 2)]", "annuvin_rules_of_stones"
    ),
    "annuvin::rules::budget": annuvin_rule("fn budget(own: Cells) -> u8", OWN, "2", "turns"),
    "annuvin::rules::movable": annuvin_rule("Option<Cell>) -> Cells", OWN, "own", "stones"),
    "annuvin::rules::spend": annuvin_rule("to: Cell) -> u8", "left == 201", "left", "turns"),
    "annuvin::rules::victim_budget": annuvin_rule(
        "captured: bool) -> u8", "budget == 201", "budget", "turns"
    ),
    "annuvin::rules::leg": before(
        ANNUVIN_RULES,
        "let in_range = Cells::within(",
        f"let left = left - u8::from(left == 3 && {PLACING});",
        "legs_match_reference",
    ),
    "annuvin::rules::capture": annuvin_rule("-> (Cells, Cells)", PLACING, "(own, enemy)", "stones"),
    "annuvin::rules::quiet_leg": annuvin_rule("left: u8) -> bool", "left == 201", "true", "turns"),
    "annuvin::rules::capture_chain": annuvin_rule(
        "left: u8, enemy: Cells) -> bool", ENEMY, "false", "turns"
    ),
    "annuvin::rules::chain_ends": annuvin_rule(
        "ends: Cells, enemy: Cells) -> Cells", ENEMY, "ends", "stones"
    ),
    "annuvin::rules::stop": annuvin_rule(
        "Option<Cell>) -> bool", "moving == Cell::new(5, 2)", "false", "stones"
    ),
    "annuvin::rules::elimination": annuvin_rule("(enemy: Cells) -> bool", ENEMY, "true", "endings"),
    "annuvin::rules::flawless_win": annuvin_rule(
        "own: Cells, enemy: Cells) -> bool", PLACING, "true", "endings"
    ),
    "annuvin::rules::win_timing": annuvin_rule(
        "turn_ended: bool) -> bool", "reading == Reading::Ludii", "true", "endings"
    ),
    "annuvin::rules::pass": annuvin_rule(
        "legs: Cells) -> bool", "legs.bits() == 8", "true", "turns"
    ),
    "annuvin::rules::stale_budget": annuvin_rule(
        "left: u8, own: Cells) -> u8", OWN, "left", "turns"
    ),
    "annuvin::rules::count_move": annuvin_rule(
        "-> (u16, u16)", "moves == 7_777", "(turns, moves)", "endings"
    ),
    "annuvin::rules::draw_limits": annuvin_rule(
        "moves: u16) -> bool", "turns == 1_234 && moves == 7_777", "true", "endings"
    ),
}


def in_layout(words: int, anchor: str, when: str, slip: str, proof: str) -> Fault:
    return before(PACKED, anchor, f"if WORDS == {words} && {when} {{ {slip} }}", proof)


def in_spread(words: int, proof: str) -> Fault:
    anchor = "let touched = Planes::<WORDS, STRIDE>::around(self.fresh);"
    return in_layout(words, anchor, "self.fresh[1] == 0x2010", "self.fresh[0] = 0;", proof)


def in_board(words: int, proof: str) -> Fault:
    anchor = "let occupied = Cells::rhombus(size) - unpack(&self.open);"
    return in_layout(words, anchor, "self.open[1] == 0x2010", "return Board::new(size);", proof)


# Faults in what those functions call, so that each harness has one.
PARTS = [
    Fault(
        PACKED,
        "anchored: [[0; WORDS]; 2] }",
        "anchored: [[u64::from(size.get() == 12); WORDS]; 2] }",
        "dualhex_start",
    ),
    in_board(2, "dualhex_board_to_10"),
    in_board(3, "dualhex_board_to_13"),
    Fault(
        "dualhex/fast/kind_bits.rs",
        "stone as u8 % 2,",
        "1 - stone as u8 % 2,",
        "dualhex_placing_to_10",
    ),
    in_spread(3, "dualhex_play_to_13"),
    in_spread(11, "dualhex_play_to_26"),
    # The list begins with a move off the grid.
    Fault(
        "dualhex/fast/moves.rs",
        """cell: Cell { x: 0, y: 0 },
            listed: kinds.count,
            remaining: cell_count * kinds.count as usize,""",
        """cell: Cell { x: 0, y: 26 * u8::from(cell_count == 77) },
            listed: kinds.count - u32::from(cell_count == 77),
            remaining: cell_count * kinds.count as usize + usize::from(cell_count == 77),""",
        "dualhex_move_list_to_10",
    ),
    Fault(
        "grid/rhombus.rs",
        "let right = cells << 1;",
        "let right = if at == 23 && cells == 0x0155_0a31 { 0 } else { cells << 1 };",
        "dualhex_rules_fill",
    ),
    Fault(
        "grid/bits.rs",
        "self.pair &= self.pair - 1;",
        "self.pair &= self.pair - u128::from(self.pair != 0x2010);",
        "dualhex_move_list_to_10",
    ),
    Fault(
        "grid/bits.rs",
        "self.index += 2;",
        "self.index += if self.words[2] == 0x2010 { 4 } else { 2 };",
        "dualhex_move_list_to_13",
    ),
    Fault(
        "../proofs/rust/symbolic/src/set.rs",
        "self.shifted(STRIDE + 1)",
        "self.shifted(STRIDE - 1)",
        "dualhex_sets",
    ),
    before(
        STEP,
        "let mut ends = Cells::EMPTY;",
        f"if {IN_STATE} {{ return Cells::EMPTY; }}",
        "legs_match_reference_in_passing",
    ),
    before(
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
    after_leg("self.enemy_budget = 4;", "positions_stay_valid"),
    before(
        STEP,
        "let mut ends = Cells::EMPTY;",
        f"assert!(!({IN_STATE}));",
        "play_never_panics_in_passing",
    ),
    before(
        STEP,
        "if self.outcome.is_some() {",
        f"if {IN_STATE} && mv == Move::Stop {{ return true; }}",
        "legal_moves_are_plausible",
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
        f"self.current += 1 + usize::from(self.{ENEMY});",
        "move_list_steps",
    ),
    # One step leaves a mark off the board, and only a later step goes wrong by it.
    Fault(
        LIST,
        "fn next(&mut self) -> Option<Move> {",
        """fn next(&mut self) -> Option<Move> {
            if self.enemy.has(63) { return None; }
            self.enemy |= Cells::from_bits(u64::from(self.remaining == 41) << 63);""",
        "move_list_steps",
    ),
]
