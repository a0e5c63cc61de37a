"""The machine's state along some paths through a harness."""

from dataclasses import dataclass

from bitwuzla import Term
from terms import FALSE, TRUE, all_of, any_of, choose, constant, negate

ZERO_BYTE = constant(0, 8)


@dataclass
class State:
    # The conditions under which execution is here. Those of two live states never both hold.
    path: tuple[Term, ...]
    stack: list[Term]
    locals: list[Term]
    globals: list[Term]
    # The bytes that have been stored, by address. States share it, so it is copied before a change.
    memory: dict[int, Term]

    def given(self, condition: Term) -> "State | None":
        """A copy for the paths on which the condition holds, unless plainly there are none."""
        if condition == FALSE or negate(condition) in self.path:
            return None
        path = self.path
        if condition != TRUE and condition not in path:
            path = (*path, condition)
        return State(path, self.stack.copy(), self.locals.copy(), self.globals.copy(), self.memory)


def merge(first: State, second: State) -> State:
    """One state for the paths of both."""
    shared = set(first.path) & set(second.path)
    in_first = all_of(condition for condition in first.path if condition not in shared)
    in_second = all_of(condition for condition in second.path if condition not in shared)
    path = [condition for condition in first.path if condition in shared]
    in_either = any_of([in_first, in_second])
    if in_either != TRUE:
        path.append(in_either)

    def pick(ours: list[Term], theirs: list[Term]) -> list[Term]:
        return [choose(in_first, our, their) for our, their in zip(ours, theirs, strict=True)]

    memory = first.memory
    if first.memory is not second.memory:
        memory = {}
        for address in first.memory | second.memory:
            ours = first.memory.get(address, ZERO_BYTE)
            theirs = second.memory.get(address, ZERO_BYTE)
            memory[address] = choose(in_first, ours, theirs)
    return State(
        path=tuple(path),
        stack=pick(first.stack, second.stack),
        locals=pick(first.locals, second.locals),
        globals=pick(first.globals, second.globals),
        memory=memory,
    )
