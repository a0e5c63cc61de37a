"""The three games in plain Python, to show the adapter at work.

Try it: hexrules conform dualhex -- python3 examples/python/engine.py
"""

from functools import cache

from adapter import Game, serve

Cell = tuple[int, int]

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)]
OTHER = {"white": "black", "black": "white"}
OWNER = {"W": "white", "D": "white", "B": "black", "X": "black"}
HEXAGON = {(x, y) for x in range(7) for y in range(7) if abs(x - y) <= 3}


@cache
def name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


@cache
def parse(text: str) -> Cell:
    return ord(text[0]) - ord("a"), int(text[1:]) - 1


def distance(a: Cell, b: Cell) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return max(abs(dx), abs(dy), abs(dx - dy))


@cache
def within(start: Cell, steps: int) -> set[Cell]:
    return {cell for cell in HEXAGON if distance(start, cell) <= steps}


@cache
def rays(start: Cell, steps: int) -> list[list[Cell]]:
    lengths = range(1, steps + 1)
    return [[(start[0] + k * dx, start[1] + k * dy) for k in lengths] for dx, dy in STEPS]


class TwoPlayers:
    def __init__(self) -> None:
        self.mover = "white"
        self.result: str | None = None

    def to_move(self) -> str | None:
        return None if self.result else self.mover

    def outcome(self) -> str | None:
        return self.result


class DualHex(TwoPlayers):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size
        self.placed = 0
        # For each letter of a kind, the group that each stone with that letter belongs to.
        self.groups: dict[str, dict[Cell, set[Cell]]] = {letter: {} for letter in "WBDX"}
        self.sides = {
            "white": [{(x, y) for y in range(size)} for x in (0, size - 1)],
            "black": [{(x, y) for x in range(size)} for y in (0, size - 1)],
        }
        self.empty = {name((x, y)) for x in range(size) for y in range(size)}
        self.kinds = ["WX", "BD"]

    def legal_moves(self) -> list[str]:
        return [f"{kind}@{cell}" for kind in self.kinds for cell in self.empty]

    def play(self, move: str) -> None:
        kind, _, cell = move.partition("@")
        if kind not in self.kinds or cell not in self.empty:
            raise ValueError("illegal move")
        self.empty.remove(cell)
        self.placed += 1
        winners = [OWNER[letter] for letter in kind if self.connects(letter, parse(cell))]
        if winners:
            self.result = self.mover if self.mover in winners else winners[0]
        self.kinds = [] if self.result else ["WD", "WX", "BD", "BX"]
        if self.placed % 2:
            self.mover = OTHER[self.mover]
        elif not self.result:
            self.kinds.remove(kind)

    def connects(self, letter: str, stone: Cell) -> bool:
        """Merge the groups round a new stone, and say whether they join their owner's sides."""
        groups = self.groups[letter]
        group = groups[stone] = {stone}
        for dx, dy in STEPS:
            other = groups.get((stone[0] + dx, stone[1] + dy), group)
            if other is not group:
                smaller, group = sorted([other, group], key=len)
                group |= smaller
                groups.update(dict.fromkeys(smaller, group))
        return not any(group.isdisjoint(side) for side in self.sides[OWNER[letter]])


class Annuvin(TwoPlayers):
    def __init__(self, ludii: bool) -> None:
        super().__init__()
        self.ludii = ludii
        self.stones = {
            "white": set(map(parse, ["g5", "f6", "g6", "e7", "f7", "g7"])),
            "black": set(map(parse, ["a1", "b1", "c1", "a2", "b2", "a3"])),
        }
        self.budget = {"white": 1, "black": 1}
        self.moving: Cell | None = None
        self.turn = 1
        self.moves = 0
        self.legal = self.find_moves()

    def ends(self, start: Cell) -> set[Cell]:
        left, enemy = self.budget[self.mover], self.stones[OTHER[self.mover]]
        if not self.ludii:
            near = within(start, left)
            return near & enemy if self.moving else near - self.stones[self.mover]
        ends = set()
        for ray in rays(start, left):
            for cell in ray:
                ends.add(cell)
                if cell in enemy:
                    break
        return (ends & HEXAGON) - self.stones[self.mover]

    def legal_moves(self) -> list[str]:
        return self.legal

    def find_moves(self) -> list[str]:
        if self.result:
            return []
        enemy = self.stones[OTHER[self.mover]]
        legs = [
            f"{name(start)}{'x' if end in enemy else '-'}{name(end)}"
            for start in ([self.moving] if self.moving else self.stones[self.mover])
            for end in self.ends(start)
        ]
        if self.ludii:
            return legs or ["pass"]
        return [*legs, "stop"] if self.moving else legs

    def play(self, move: str) -> None:
        if move not in self.legal:
            raise ValueError("illegal move")
        mover, other = self.mover, OTHER[self.mover]
        own, enemy = self.stones[mover], self.stones[other]
        goes_on = False
        if move not in ("stop", "pass"):
            start, self.moving = parse(move[:2]), parse(move[3:])
            own.remove(start)
            own.add(self.moving)
            enemy.discard(self.moving)
            self.budget[mover] -= distance(start, self.moving)
            self.budget[other] += move[2] == "x"
            can_chain = move[2] == "x" and bool(self.ends(self.moving))
            goes_on = self.budget[mover] > 0 if self.ludii else can_chain
        self.moves += 1
        if not goes_on and (not enemy or (len(own), len(enemy)) == (6, 1)):
            self.result = mover
        elif self.ludii and (self.turn == 2500 or self.moves == 10_000):
            self.result = "draw"
        if not goes_on:
            if move != "pass":
                self.budget[mover] = 7 - len(own)
            self.mover, self.moving, self.turn = other, None, self.turn + 1
        self.legal = self.find_moves()


def new_game(game: str) -> Game:
    match game.split():
        case ["dualhex", size]:
            return DualHex(int(size))
        case ["annuvin" | "annuvin-ludii"]:
            return Annuvin(ludii=game.endswith("ludii"))
    raise ValueError("unknown game")


if __name__ == "__main__":
    serve(new_game)
