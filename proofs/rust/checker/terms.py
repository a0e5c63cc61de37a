"""Bit-vector terms, and the solver that decides them."""

from collections.abc import Iterable
from functools import cache

from bitwuzla import Bitwuzla, Kind, Option, Options, Result, Term, TermManager

MANAGER = TermManager()
TRUE: Term = MANAGER.mk_true()
FALSE: Term = MANAGER.mk_false()

# It holds no assertion, so all it does is fold constants and rewrite.
REWRITER = Bitwuzla(MANAGER, Options())


class Undecided(Exception):
    """The checker cannot say whether a harness holds."""


def apply(kind: Kind, *operands: Term, indices: Iterable[int] = ()) -> Term:
    return REWRITER.simplify_term(MANAGER.mk_term(kind, list(operands), list(indices)))


@cache
def constant(number: int, bits: int) -> Term:
    return MANAGER.mk_bv_value(MANAGER.mk_bv_sort(bits), number % 2**bits)


def unknown(bits: int) -> Term:
    return MANAGER.mk_const(MANAGER.mk_bv_sort(bits))


def width(word: Term) -> int:
    return int(word.sort().bv_size())


def number_of(word: Term) -> int:
    if not word.is_value():
        raise Undecided("a value that must be constant depends on the inputs")
    return int(word.value(10))


def extract(word: Term, lowest: int, bits: int) -> Term:
    return apply(Kind.BV_EXTRACT, word, indices=(lowest + bits - 1, lowest))


def widen(word: Term, bits: int, signed: bool = False) -> Term:
    kind = Kind.BV_SIGN_EXTEND if signed else Kind.BV_ZERO_EXTEND
    return apply(kind, word, indices=[bits - width(word)])


def concatenate(lowest_first: list[Term]) -> Term:
    word = lowest_first[0]
    for piece in lowest_first[1:]:
        word = apply(Kind.BV_CONCAT, piece, word)
    return word


def same(left: Term, right: Term) -> Term:
    return apply(Kind.EQUAL, left, right)


def equals(word: Term, number: int) -> Term:
    return same(word, constant(number, width(word)))


def at_most(word: Term, number: int) -> Term:
    if number < 0:
        return FALSE
    return apply(Kind.BV_ULE, word, constant(min(number, 2 ** width(word) - 1), width(word)))


def has_bit(word: Term, place: int) -> Term:
    return equals(extract(word, place, 1), 1)


def negate(condition: Term) -> Term:
    return apply(Kind.NOT, condition)


def all_of(conditions: Iterable[Term]) -> Term:
    result = TRUE
    for condition in conditions:
        result = apply(Kind.AND, result, condition)
    return result


def any_of(conditions: Iterable[Term]) -> Term:
    return negate(all_of(negate(condition) for condition in conditions))


def choose(condition: Term, if_true: Term, if_false: Term) -> Term:
    return if_true if if_true == if_false else apply(Kind.ITE, condition, if_true, if_false)


def as_number(condition: Term, bits: int) -> Term:
    return choose(condition, constant(1, bits), constant(0, bits))


class Solver:
    def __init__(self, facts: Iterable[Term] = ()) -> None:
        options = Options()
        options.set(Option.PRODUCE_MODELS, True)
        options.set(Option.ABSTRACTION, False)
        self.bitwuzla = Bitwuzla(MANAGER, options)
        for fact in facts:
            self.add(fact)

    def add(self, fact: Term) -> None:
        self.bitwuzla.assert_formula(fact)

    def allows(self, *conditions: Term) -> bool:
        result = self.bitwuzla.check_sat(*conditions)
        if result not in (Result.SAT, Result.UNSAT):
            raise Undecided("the solver gave no answer")
        return bool(result == Result.SAT)

    def number(self, word: Term) -> int:
        """The word's value in the example that `allows` last found."""
        return number_of(self.bitwuzla.get_value(word))

    def holds(self, condition: Term) -> bool:
        return bool(self.bitwuzla.get_value(condition).is_true())
