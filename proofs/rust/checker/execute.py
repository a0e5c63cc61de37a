"""Runs one exported function on all of its inputs at once."""

import re
from dataclasses import dataclass, replace

import arithmetic
from bitwuzla import Term
from counting import Counted, count_ones, lemmas, named, small_counts
from memory import Memory, address_of
from module import BITS, Instruction, Module
from state import State, merge
from terms import (
    FALSE,
    TRUE,
    Solver,
    Undecided,
    all_of,
    any_of,
    choose,
    constant,
    equals,
    extract,
    negate,
    number_of,
    same,
    unknown,
    widen,
)

LOOP_BOUND = 300
PANIC = "a panic"

# For each enclosing block, innermost first, the states that have branched to it.
Labels = list[list[State | None]]


class NeedsCase(Exception):
    """The harness called `case` once more than this run has answers."""


@dataclass
class Failure:
    cause: str
    when: Term
    # How many counts had been taken, since later ones cannot bear on it.
    counts_taken: int


@dataclass
class Input:
    word: Term
    is_read: Term


@dataclass
class Answer:
    """What `function_of` gave for a key."""

    key: list[Term]
    word: Term


class Execution:
    """`failures` says when the function traps or leaves the model; `end` is its state on return."""

    def __init__(self, module: Module, export: str, case: tuple[int, ...] = ()) -> None:
        self.module = module
        self.case = list(case)
        self.answers: dict[tuple[int, int], list[Answer]] = {}
        # For each assertion, the conditions under which it is reached.
        self.arrivals: dict[str, list[Term]] = {}
        self.inputs: list[Input] = []
        self.failures: list[Failure] = []
        self.counts: dict[Term, Counted] = {}
        self.solver = Solver()
        # It holds the inputs that last took a loop round again, which often do so once more.
        self.example: Solver | None = None
        self.memory = Memory(module, self.solver, self.fail)
        first_globals = [constant(value, 32) for value in module.globals]
        start = State(path=(), stack=[], locals=[], globals=first_globals, memory={})
        self.end = self.call(start, module.exports[export])

    def fail(self, state: State, cause: str, when: Term) -> None:
        if when != FALSE:
            self.failures.append(Failure(cause, all_of([*state.path, when]), len(self.counts)))

    def call(self, state: State, index: int) -> State | None:
        function = self.module.functions[index]
        if isinstance(function, str):
            return self.call_import(state, function)
        kept = len(state.stack) - function.parameters
        zeros = [constant(0, bits) for bits in function.local_bits]
        entry = replace(state, stack=[], locals=state.stack[kept:] + zeros)
        end = self.run_block(entry, function.results, function.body, [])
        if end is None:
            return None
        return replace(end, stack=state.stack[:kept] + end.stack, locals=state.locals.copy())

    def call_import(self, state: State, name: str) -> State | None:
        if name == "reject":
            return None
        if ":" in name:
            self.arrivals.setdefault(name, []).append(all_of(state.path))
            return state
        if name == "case":
            if not self.case:
                raise NeedsCase
            word = constant(self.case.pop(0), 64)
        elif name == "function_of":
            word = self.function_of(state)
        else:
            word = unknown(64)
        self.inputs.append(Input(word, is_read=all_of(state.path)))
        state.stack.append(word)
        return state

    def function_of(self, state: State) -> Term:
        """Any word, unless this name has been given this key before."""
        length = number_of(state.stack.pop())
        start = state.stack.pop()
        name = number_of(state.stack.pop())
        key = [self.memory.load(state, address_of(start, 8 * at), 8, 8) for at in range(length)]
        answers = self.answers.setdefault((name, length), [])
        word = unknown(64)
        for earlier in answers:
            word = choose(all_of(map(same, key, earlier.key)), earlier.word, word)
        answers.append(Answer(key, word))
        return word

    def run_block(
        self, state: State, results: int, body: list[Instruction], labels: Labels
    ) -> State | None:
        below = state.stack.copy()
        exits: list[State | None] = []
        last = self.run(state, body, [exits, *labels])
        return gather([*exits, last], below, results)

    def run_loop(
        self, state: State, results: int, body: list[Instruction], labels: Labels
    ) -> State | None:
        below = state.stack.copy()
        exits: list[State | None] = []
        # Facts about counts that are taken within the loop cost much, and seldom end it.
        facts = lemmas(list(self.counts.values()))
        for _ in range(LOOP_BOUND):
            path = state.path
            repeats: list[State | None] = []
            exits.append(self.run(state, body, [repeats, *labels]))
            again = gather(repeats, below, 0)
            if again is None or (again.path != path and not self.can_reach(again, facts)):
                return gather(exits, below, results)
            state = again
        self.fail(state, "a loop passes its bound", TRUE)
        return gather(exits, below, results)

    def can_reach(self, state: State, facts: list[Term]) -> bool:
        """Whether some input may get here. A wrong yes only costs another round of a loop."""
        if self.example is not None and all(map(self.example.holds, state.path)):
            return True
        # A solver simplifies its facts before it starts, so a new one is far quicker here.
        solver = Solver([*state.path, *facts])
        if not solver.allows():
            return False
        self.example = solver
        return True

    def run(self, state: State, body: list[Instruction], labels: Labels) -> State | None:
        for instruction in body:
            after = self.run_one(state, instruction, labels)
            if after is None:
                return None
            state = after
        return state

    def run_one(self, state: State, instruction: Instruction, labels: Labels) -> State | None:
        """The state that goes on to the next instruction, if any does."""
        arguments = instruction.arguments
        results = len(arguments[1:])
        match instruction.name:
            case "block":
                return self.run_block(state, results, instruction.body, labels)
            case "loop":
                return self.run_loop(state, results, instruction.body, labels)
            case "call":
                return self.call(state, int(arguments[0]))
            case "br_if":
                stays = equals(state.stack.pop(), 0)
                labels[int(arguments[0])].append(state.given(negate(stays)))
                return state.given(stays)
            case "br":
                labels[int(arguments[0])].append(state)
            case "return":
                labels[-1].append(state)
            case "br_table":
                index = state.stack.pop()
                cases = [equals(index, number) for number in range(len(arguments) - 1)]
                cases.append(negate(any_of(cases)))
                for label, condition in zip(arguments, cases, strict=True):
                    labels[int(label)].append(state.given(condition))
            case "unreachable":
                self.fail(state, PANIC, TRUE)
            case name:
                self.run_plain(state, name, arguments)
                return state
        return None

    def run_plain(self, state: State, name: str, arguments: list[str]) -> None:
        stack = state.stack
        kind, _, verb = name.partition(".")
        if kind in ("local", "global"):
            slots = state.locals if kind == "local" else state.globals
            if verb in ("set", "tee"):
                slots[int(arguments[0])] = stack.pop()
            if verb in ("get", "tee"):
                stack.append(slots[int(arguments[0])])
        elif name == "drop":
            stack.pop()
        elif name == "select":
            is_zero = equals(stack.pop(), 0)
            if_zero = stack.pop()
            stack.append(choose(is_zero, if_zero, stack.pop()))
        elif name in ("memory.copy", "memory.fill"):
            self.run_bulk(state, verb)
        elif kind not in BITS:
            raise Undecided(f"unknown instruction: {name}")
        elif verb == "const":
            stack.append(constant(int(arguments[0]), BITS[kind]))
        elif verb.startswith(("load", "store")):
            self.run_access(state, verb, BITS[kind], arguments)
        elif verb == "popcnt":
            stack.append(widen(self.count(widen(stack.pop(), 64)), BITS[kind]))
        elif verb in arithmetic.BINARY:
            right = stack.pop()
            left = stack.pop()
            self.fail(state, "a division traps", arithmetic.traps(verb, left, right))
            stack.append(arithmetic.binary(verb, left, right))
        else:
            stack.append(arithmetic.unary(verb, stack.pop(), BITS[kind]))

    def run_access(self, state: State, verb: str, bits: int, arguments: list[str]) -> None:
        size = int(re.sub(r"\D", "", verb) or bits) // 8
        settings = dict(argument.split("=") for argument in arguments)
        offset = int(settings.get("offset", 0))
        if verb.startswith("store"):
            value = state.stack.pop()
            data = [extract(value, 8 * index, 8) for index in range(size)]
            self.memory.store(state, address_of(state.stack.pop(), offset), data)
        else:
            address = address_of(state.stack.pop(), offset)
            value = self.memory.load(state, address, size, int(settings.get("align", size)))
            state.stack.append(widen(value, bits, signed=verb.endswith("_s")))

    def run_bulk(self, state: State, verb: str) -> None:
        size = number_of(state.stack.pop())
        source = state.stack.pop()
        target = address_of(state.stack.pop(), 0)
        if verb == "fill":
            self.memory.fill(state, target, extract(source, 0, 8), size)
        else:
            self.memory.copy(state, target, address_of(source, 0), size)

    def count(self, word: Term) -> Term:
        if word.is_value():
            return count_ones(word)
        if word not in self.counts:
            self.counts[word] = named(word)
            self.solver.add(small_counts(self.counts[word]))
        return self.counts[word].count


def gather(states: list[State | None], below: list[Term], results: int) -> State | None:
    """Merges the states that leave a block, each with its results on the stack from before it."""
    merged = None
    for state in reversed(states):
        if state is not None:
            left = replace(state, stack=below + state.stack[len(state.stack) - results :])
            merged = left if merged is None else merge(left, merged)
    return merged
