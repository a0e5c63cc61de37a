"""Measures hexrules beside OpenSpiel's C++ Hex, in one run. Needs `pip install open-spiel`.

Each round times the yardstick and then us, back to back, so that both meet the same noise. A ratio
is the median over the rounds. The output is the table in docs/performance.md.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyspiel

Rate = Callable[[], float]

ROOT = Path(__file__).resolve().parent.parent
SECONDS = 0.2


def build(*arguments: str) -> str:
    """Builds one target in release mode, and returns its executable."""
    command = ["cargo", "build", "--release", "--locked", "--message-format=json", *arguments]
    lines = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    built = [json.loads(line) for line in lines]
    named = [each for each in built if each.get("target", {}).get("name") == arguments[-1]]
    return str(next(each["executable"] for each in named if each.get("executable")))


def openspiel(size: int) -> float:
    """Random games of Hex a second, all inside C++."""
    rollouts = 2000
    game = pyspiel.load_game("hex", {"board_size": size})
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, max(2, 200 // size**2), 1000, False, 1, False)
    began = time.perf_counter()
    root = bot.mcts_search(game.new_initial_state())
    return float(root.explore_count * rollouts / (time.perf_counter() - began))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=41)
    rounds = parser.parse_args().rounds
    bench = build("--bench", "speed")
    command = build("--features", "cli", "--bin", "hexrules")

    def ours(how: str, game: str, moves: bool = False) -> float:
        rates = subprocess.check_output([bench, "--rate", how, game, str(SECONDS)], text=True)
        return float(rates.split()[moves])

    def threads(count: int, processes: int = 1) -> float:
        options = ["--games", str(1_000_000 * count), "--threads", str(count), "--json"]
        line = [command, "playout", "dualhex", *options]
        running = [subprocess.Popen(line, stdout=subprocess.PIPE) for _ in range(processes)]
        reports = [json.loads(process.communicate()[0]) for process in running]
        return float(sum(report["games"] / report["seconds"] for report in reports))

    def row(name: str, measured: Rate, yardstick: Rate) -> None:
        pairs = [(yardstick(), measured()) for _ in range(rounds)]
        ratios = [rate / base for base, rate in pairs]
        base, rate = (statistics.median(column) for column in zip(*pairs, strict=True))
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        cells = [name, f"{rate:,.0f}", f"{base:,.0f}", f"{statistics.median(ratios):.2f}", spread]
        print("|", " | ".join(cells), "|", flush=True)

    print("| Workload | A second | Yardstick, a second | Ratio | Range |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for size in [7, 9, 11, 13]:
        many = partial(ours, "playouts", f"dualhex {size}")
        row(f"DualHex {size} × {size}, `playouts`", many, partial(openspiel, size))
    hex_9 = partial(openspiel, 9)
    for how in ["playout", "play_in_place", "play"]:
        row(f"DualHex 9 × 9, `{how}`", partial(ours, how, "dualhex 9"), hex_9)
    row("`annuvin-ludii`, `playouts`", partial(ours, "playouts", "annuvin-ludii"), hex_9)
    annuvin, ludii = (partial(ours, "playout", game, True) for game in ["annuvin", "annuvin-ludii"])
    row("`annuvin` moves, against `annuvin-ludii`", annuvin, ludii)
    row("Two threads, against one", partial(threads, 2), partial(threads, 1))
    row("Two threads, against two processes", partial(threads, 2), partial(threads, 1, 2))


if __name__ == "__main__":
    main()
