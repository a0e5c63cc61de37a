"""Lets `hexrules conform` test a game written in Python. Copy this file.

Give your game the four methods of `Game`, then call `serve` with a function that starts one.
Print your own messages to standard error: standard output carries the protocol.
"""

import sys
from collections.abc import Callable, Iterable
from typing import Protocol


class Game(Protocol):
    """One game in progress, in canonical notation."""

    def legal_moves(self) -> Iterable[str]:
        """Each legal move once; none when the game is over."""

    def play(self, move: str) -> None:
        """Play a move, or raise ValueError and change nothing."""

    def to_move(self) -> str | None:
        """Return "white", "black", or None when the game is over."""

    def outcome(self) -> str | None:
        """Return "white", "black", "draw", or None while the game goes on."""


def serve(new_game: Callable[[str], Game]) -> None:
    """Answer the protocol. `new_game` takes a name such as "dualhex 9", or raises ValueError."""
    game: Game | None = None
    for line in sys.stdin:
        command, _, argument = line.strip().partition(" ")
        reply = ""
        try:
            if not command:
                continue
            elif command == "new_game":
                game = new_game(argument)
            elif command == "quit":
                pass
            elif game is None:
                raise ValueError("no game has been started")
            elif command == "legal_moves":
                reply = " ".join(game.legal_moves())
            elif command == "play":
                game.play(argument)
            elif command == "to_move":
                reply = game.to_move() or "none"
            elif command == "outcome":
                reply = game.outcome() or "none"
            else:
                raise ValueError("unknown command")
            print(f"= {reply}\n", flush=True)
        except ValueError as error:
            print(f"? {error}\n", flush=True)
        if command == "quit":
            return
