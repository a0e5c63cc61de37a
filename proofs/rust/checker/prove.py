"""prove.py WASM NAME: decides one harness, or the lemmas, and prints the verdict as JSON."""

import json
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

from assertions import unreached
from counting import count_ones, lemmas, prove_lemmas
from execute import PANIC, Execution, NeedsCase
from module import Module, read_module
from terms import Solver, Undecided, any_of, same

LEMMAS = "counting_lemmas"
SOURCES = Path(__file__).resolve().parents[1]


@dataclass
class Verdict:
    # "proved", "FAILED", "VACUOUS" or "UNDECIDED".
    word: str
    cause: str = ""
    # Of a failure: what the harness read, in order.
    inputs: list[int] = field(default_factory=list)


def prove(module: Module, name: str, reached: set[str], case: tuple[int, ...] = ()) -> Verdict:
    """Adds to `reached` each assertion that some input reaches."""
    try:
        return judge(Execution(module, name, case), reached)
    except NeedsCase:
        verdict = prove(module, name, reached, (*case, 0))
        return prove(module, name, reached, (*case, 1)) if verdict.word == "proved" else verdict


def judge(execution: Execution, reached: set[str]) -> Verdict:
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
    arrivals = {site: any_of(paths) for site, paths in execution.arrivals.items()}
    for site, is_reached in reversed(arrivals.items()):
        if site not in reached and (solver := Solver([is_reached, *true_counts])).allows():
            reached.update(other for other in arrivals if solver.holds(arrivals[other]))
    return Verdict("proved")


def decide(wasm: Path, name: str, sources: Path = SOURCES) -> Verdict:
    try:
        if name == LEMMAS:
            return Verdict("proved") if prove_lemmas() else Verdict("FAILED", "a lemma is false")
        reached: set[str] = set()
        verdict = prove(read_module(wasm), name, reached)
        if verdict.word == "proved" and (missed := unreached(sources, name, reached)):
            return Verdict("VACUOUS", f"no input reaches the assertion at {', '.join(missed)}")
        return verdict
    except Undecided as error:
        return Verdict("UNDECIDED", str(error))


if __name__ == "__main__":
    print(json.dumps(asdict(decide(Path(sys.argv[1]), sys.argv[2]))))
