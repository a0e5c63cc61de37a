"""Facts about counting bits.

A solver is slow on the adders that count bits. So each count gets a name, and the solver is told only
the facts here. `prove_lemmas` proves them, in every run.
"""

from dataclasses import dataclass
from itertools import combinations, pairwise

from bitwuzla import Kind, Term
from terms import (
    Solver,
    all_of,
    any_of,
    apply,
    as_number,
    at_most,
    constant,
    equals,
    extract,
    negate,
    same,
    unknown,
    widen,
    width,
)

COUNT_BITS = 7
MOST_STONES = 6


@dataclass(frozen=True)
class Counted:
    """A 64-bit word, and what stands for the number of its ones."""

    word: Term
    count: Term


def named(word: Term) -> Counted:
    return Counted(word, unknown(COUNT_BITS))


def count_ones(word: Term) -> Term:
    half = width(word) // 2
    if half == 0:
        return word
    low = count_ones(extract(word, 0, half))
    high = count_ones(extract(word, half, half))
    return apply(Kind.BV_ADD, widen(low, width(low) + 1), widen(high, width(low) + 1))


def exactly(word: Term) -> Counted:
    return Counted(word, count_ones(word))


def without_lowest(word: Term) -> Term:
    return apply(Kind.BV_AND, word, apply(Kind.BV_DEC, word))


def only_in(word: Term, other: Term) -> Term:
    return apply(Kind.BV_AND, word, apply(Kind.BV_NOT, other))


def small_counts(it: Counted, up_to: int = MOST_STONES) -> Term:
    """The count is at most k exactly if dropping k ones leaves none."""
    facts = [at_most(it.count, 64)]
    rest = it.word
    for dropped in range(up_to + 1):
        facts.append(apply(Kind.IFF, at_most(it.count, dropped), equals(rest, 0)))
        rest = without_lowest(rest)
    return all_of(facts)


def near_counts(first: Counted, second: Counted) -> Term:
    """If each word has at most one bit that the other lacks, the counts differ by just those."""
    premises = []
    totals = []
    for this, other in [(first, second), (second, first)]:
        lacking = only_in(other.word, this.word)
        premises.append(equals(without_lowest(lacking), 0))
        one_more = as_number(negate(equals(lacking, 0)), COUNT_BITS)
        totals.append(apply(Kind.BV_ADD, this.count, one_more))
    return apply(Kind.IMPLIES, all_of(premises), same(*totals))


def lemmas(counts: list[Counted]) -> list[Term]:
    facts = [small_counts(it) for it in counts]
    return facts + [near_counts(first, second) for first, second in combinations(counts, 2)]


def step(larger: Counted, smaller: Counted) -> Term:
    """`near_counts`, where one word is part of the other."""
    is_part = equals(only_in(smaller.word, larger.word), 0)
    return apply(Kind.IMPLIES, is_part, near_counts(larger, smaller))


def follows(claim: Term, premises: list[Term]) -> bool:
    return not Solver([*premises, negate(claim)]).allows()


def prove_lemmas() -> bool:
    first = unknown(64)
    second = unknown(64)

    # Two facts are proved of true counts: `step`, one bit at a time, and when a count is zero.
    true_step = step(exactly(first), exactly(second))
    masks = [0] + [1 << place for place in range(64)]
    cases = [same(first, apply(Kind.BV_OR, second, constant(mask, 64))) for mask in masks]
    proofs = [follows(true_step, [case]) for case in [*cases, negate(any_of(cases))]]
    proofs.append(follows(small_counts(exactly(first), up_to=0), []))

    # The lemmas follow from those two, for any counts of which they hold.
    left = named(first)
    right = named(second)
    common = named(apply(Kind.BV_AND, first, second))
    proofs.append(follows(near_counts(left, right), [step(left, common), step(right, common)]))

    chain = [left]
    for _ in range(MOST_STONES):
        chain.append(named(without_lowest(chain[-1].word)))
    steps = [step(larger, smaller) for larger, smaller in pairwise(chain)]
    zeros = [small_counts(it, up_to=0) for it in chain]
    proofs.append(follows(small_counts(left), steps + zeros))
    return all(proofs)
