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


def address_of(base: Term, offset: int) -> Term:
    return apply(Kind.BV_ADD, widen(base, ADDRESS_BITS), constant(offset, ADDRESS_BITS))


@dataclass
class Memory:
    module: Module
    solver: Solver
    # Notes a failure: in which state, why, and on what condition.
    fail: Callable[[State, str, Term], None]

    def load(self, state: State, address: Term, size: int, alignment: int) -> Term:
        last = self.module.data_end - size
        self.fail(state, "a load beyond the data", negate(at_most(address, last)))
        if address.is_value():
            return self.word_at(number_of(address), size, state.memory)

        value = constant(0, 8 * size)
        last_on_stack = self.module.stack_end - 1
        if self.solver.allows(negate(at_most(address, last_on_stack))):
            # The table has only aligned entries, so the compiler's claim of alignment is checked.
            excess = apply(Kind.BV_AND, address, constant(alignment - 1, ADDRESS_BITS))
            self.fail(state, "a misaligned load", negate(equals(excess, 0)))
            value = self.look_up(address, size, alignment)
        for place in self.places(state, address, last_on_stack):
            value = choose(equals(address, place), self.word_at(place, size, state.memory), value)
        return value

    def store(self, state: State, address: Term, data: list[Term]) -> None:
        last = self.module.stack_end - len(data)
        self.fail(state, "a store beyond the stack", negate(at_most(address, last)))
        state.memory = state.memory.copy()
        for place in self.places(state, address, last):
            for at, byte in enumerate(data, place):
                old = state.memory.get(at, ZERO_BYTE)
                state.memory[at] = choose(equals(address, place), byte, old)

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
            return [number_of(address)]
        found: list[int] = []
        # An address in a table is plainly off the stack, and the path would only slow the solver.
        if not self.solver.allows(at_most(address, last)):
            return found
        conditions = [*state.path, at_most(address, last)]
        while self.solver.allows(*conditions):
            found.append(self.solver.number(address))
            conditions.append(negate(equals(address, found[-1])))
        return found
