"""Loads and stores, at addresses that may depend on the inputs."""

from collections.abc import Callable
from dataclasses import dataclass

from bitwuzla import Kind, Term
from module import Module
from state import ZERO_BYTE, State
from terms import (
    Solver,
    apply,
    at_most,
    choose,
    concatenate,
    constant,
    equals,
    has_bit,
    negate,
    number_of,
    widen,
)

# One more than an address has, so that adding an offset never wraps.
ADDRESS_BITS = 33
# An address made of so few inputs, such as a size and a move, has few values, and they are listed.
FEW_INPUTS = 4
OUT_OF_BOUNDS = "an access out of bounds"


def address_of(base: Term, offset: int) -> Term:
    return apply(Kind.BV_ADD, widen(base, ADDRESS_BITS), constant(offset, ADDRESS_BITS))


def inputs_of(term: Term) -> set[Term]:
    """The unknowns in a term; if they are more than a few, only enough to show that."""
    found: set[Term] = set()
    seen: set[Term] = set()
    waiting = [term]
    while waiting and len(found) <= FEW_INPUTS:
        term = waiting.pop()
        if term not in seen:
            seen.add(term)
            waiting += term.children()
            if term.is_const():
                found.add(term)
    return found


@dataclass
class Memory:
    module: Module
    solver: Solver
    # Notes a failure: in which state, why, and on what condition.
    fail: Callable[[State, str, Term], None]

    def check(self, state: State, address: Term, size: int, is_store: bool) -> int:
        """Notes when an access traps or leaves the model. Gives the last address at which it may start."""
        traps = negate(at_most(address, self.module.memory_end - size))
        self.fail(state, OUT_OF_BOUNDS, traps)
        last = (self.module.stack_end if is_store else self.module.data_end) - size
        cause = "a store beyond the stack" if is_store else "a load beyond the data"
        self.fail(state, cause, negate(at_most(address, last)))
        return last

    def load(self, state: State, address: Term, size: int, alignment: int) -> Term:
        last = self.check(state, address, size, is_store=False)
        value = constant(0, 8 * size)
        last_on_stack = self.module.stack_end - 1
        is_listed = len(inputs_of(address)) <= FEW_INPUTS
        if not is_listed and self.solver.allows(negate(at_most(address, last_on_stack))):
            # The table has only aligned entries, so the compiler's claim of alignment is checked.
            excess = apply(Kind.BV_AND, address, constant(alignment - 1, ADDRESS_BITS))
            self.fail(state, "a misaligned load", negate(equals(excess, 0)))
            value = self.look_up(address, size, alignment)
        for place in self.places(state, address, last if is_listed else last_on_stack):
            value = choose(equals(address, place), self.word_at(place, size, state.memory), value)
        return value

    def store(self, state: State, address: Term, data: list[Term]) -> None:
        last = self.check(state, address, len(data), is_store=True)
        state.memory = state.memory.copy()
        for place in self.places(state, address, last):
            for at, byte in enumerate(data, place):
                old = state.memory.get(at, ZERO_BYTE)
                state.memory[at] = choose(equals(address, place), byte, old)

    def fill(self, state: State, target: Term, byte: Term, size: int) -> None:
        if self.check(state, target, size, is_store=True) >= 0:
            self.store(state, target, [byte] * size)

    def copy(self, state: State, target: Term, source: Term, size: int) -> None:
        self.check(state, source, size, is_store=False)
        if self.check(state, target, size, is_store=True) >= 0:
            sources = [apply(Kind.BV_ADD, source, constant(at, ADDRESS_BITS)) for at in range(size)]
            self.store(state, target, [self.load(state, address, 1, 1) for address in sources])

    def word_at(self, place: int, size: int, stored: dict[int, Term]) -> Term:
        pieces = []
        for at in range(place, place + size):
            pieces.append(stored[at] if at in stored else constant(self.module.data.get(at, 0), 8))
        return concatenate(pieces)

    def look_up(self, address: Term, size: int, alignment: int) -> Term:
        """The constant data, as a tree of choices on the address's bits."""
        last = self.module.data_end - size

        def subtree(start: int, length: int) -> Term:
            if length <= alignment:
                return self.word_at(start, size, {})
            half = length // 2
            lower = subtree(start, half)
            if start + half > last:
                return lower
            upper = subtree(start + half, half)
            return choose(has_bit(address, half.bit_length() - 1), upper, lower)

        return subtree(0, 1 << last.bit_length())

    def places(self, state: State, address: Term, last: int) -> list[int]:
        """Every value up to `last` that the address can have here."""
        if address.is_value():
            return [number_of(address)] if number_of(address) <= last else []
        found: list[int] = []
        # An address in a table is plainly off the stack, and the path would only slow the solver.
        if not self.solver.allows(at_most(address, last)):
            return found
        conditions = [*state.path, at_most(address, last)]
        solver = self.solver
        inputs = inputs_of(address)
        if len(inputs) <= FEW_INPUTS:
            # Leaving conditions out can only add places.
            solver = Solver(it for it in conditions if inputs_of(it) <= inputs)
            conditions = []
        while solver.allows(*conditions):
            found.append(solver.number(address))
            conditions.append(negate(equals(address, found[-1])))
        return found
