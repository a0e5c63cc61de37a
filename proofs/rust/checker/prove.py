"""prove.py WASM NAME: decides one harness, or the lemmas, and prints the verdict as JSON."""

import json
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

from counting import count_ones, lemmas, prove_lemmas
from execute import PANIC, Execution, NeedsCase
from module import Module, read_module
from terms import Solver, Undecided, any_of, same

LEMMAS = "counting_lemmas"


@dataclass
class Verdict:
    # "proved", "FAILED", "VACUOUS" or "UNDECIDED".
    word: str
    cause: str = ""
    # Of a failure: what the harness read, in order.
    inputs: list[int] = field(default_factory=list)


def prove(module: Module, name: str, case: tuple[int, ...] = ()) -> Verdict:
    try:
        return judge(Execution(module, name, case))
    except NeedsCase:
        verdict = prove(module, name, (*case, 0))
        return prove(module, name, (*case, 1)) if verdict.word == "proved" else verdict


def judge(execution: Execution) -> Verdict:
    counts = list(execution.counts.values())
    true_counts = [same(it.count, count_ones(it.word)) for it in counts]

    # Asking about each panic by itself is far quicker than asking about all at once.
    groups = [[it] for it in execution.failures if it.cause == PANIC]
    groups.append([it for it in execution.failures if it.cause != PANIC])
    for group in filter(None, groups):
        facts = lemmas(counts[: group[-1].counts_taken])
        fails = any_of(failure.when for failure in group)
        # The lemmas alone are tried first. A counterexample must then stand with the true counts.
        solver = Solver([fails, *facts])
        if not solver.allows():
            continue
        if not all(solver.holds(fact) for fact in true_counts):
            solver = Solver([fails, *facts, *true_counts])
            if not solver.allows():
                continue
        cause = next(it.cause for it in group if solver.holds(it.when))
        inputs = [solver.number(it.word) for it in execution.inputs if solver.holds(it.is_read)]
        return Verdict("FAILED", cause, inputs)

    if execution.end is None or not Solver([*execution.end.path, *true_counts]).allows():
        return Verdict("VACUOUS", "no input meets the assumptions")
    return Verdict("proved")


def decide(wasm: Path, name: str) -> Verdict:
    try:
        if name == LEMMAS:
            return Verdict("proved") if prove_lemmas() else Verdict("FAILED", "a lemma is false")
        return prove(read_module(wasm), name)
    except Undecided as error:
        return Verdict("UNDECIDED", str(error))


if __name__ == "__main__":
    print(json.dumps(asdict(decide(Path(sys.argv[1]), sys.argv[2]))))
