"""Writes games.jsonl beside it, from the Python example engine alone.

It plays the Annuvin games in spec/vectors/ again, and lists the whole turns at each position.
Run it with PYTHONPATH=examples/python.
"""

import json
import zlib
from copy import copy
from pathlib import Path

from engine import Annuvin

VECTORS = Path(__file__).resolve().parents[1]


def spell(origin: str, captures: list[str], destination: str) -> str:
    word = "x".join([origin, *captures])
    return word if captures[-1:] == [destination] else f"{word}-{destination}"


def word_for(moves: list[str], in_order: bool) -> str:
    legs = [move for move in moves if move not in ("stop", "pass")]
    captures = [leg[3:] for leg in legs if leg[2] == "x"]
    return spell(legs[0][:2], captures if in_order else sorted(captures), legs[-1][3:])


def after(game: Annuvin, move: str) -> Annuvin:
    result = copy(game)
    result.stones = {player: set(cells) for player, cells in game.stones.items()}
    result.budget = dict(game.budget)
    result.play(move)
    return result


def legal_turns(game: Annuvin) -> list[str]:
    """Each turn once, by the least of its words that have their captures sorted."""
    words: dict[object, str] = {}
    seen = set()
    routes: list[tuple[Annuvin, list[str]]] = [(game, [])]
    for here, route in routes:
        for move in here.legal_moves():
            there = after(here, move)
            stones = tuple(frozenset(cells) for cells in there.stones.values())
            word = word_for([*route, move], in_order=False)
            if there.to_move() != game.mover:
                words[stones] = min(word, words.get(stones, word))
            elif (word, there.budget[game.mover]) not in seen:
                seen.add((word, there.budget[game.mover]))
                routes.append((there, [*route, move]))
    return sorted(words.values())


def in_turns(name: str, moves: list[str]) -> dict[str, object]:
    game = Annuvin(ludii=name == "annuvin-ludii")
    words = []
    lists = [legal_turns(game)]
    turn = []
    for move in moves:
        mover = game.mover
        game.play(move)
        turn.append(move)
        if game.to_move() != mover:
            words.append(word_for(turn, in_order=True))
            lists.append(legal_turns(game))
            turn.clear()
    # A game that stops in mid-turn is cut back to that turn's start, which has the same mover.
    end = {
        "to_move": game.to_move() or "none",
        "outcome": game.outcome() or "none",
        "legal": " ".join(lists.pop()),
    }
    return {
        "game": name,
        "moves": " ".join(words),
        "legal_counts": [len(legal) for legal in lists],
        "legal_crc32": [zlib.crc32(" ".join(legal).encode()) for legal in lists],
        "end": end,
        "source": "model",
    }


if __name__ == "__main__":
    lines = []
    for name in ["cases.jsonl", "games.jsonl"]:
        for vector in map(json.loads, (VECTORS / name).read_text().splitlines()):
            if vector["game"].startswith("annuvin"):
                lines.append(json.dumps(in_turns(vector["game"], vector["moves"].split())) + "\n")
    (VECTORS / "turns" / "games.jsonl").write_text("".join(lines))
