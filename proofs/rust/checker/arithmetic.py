"""WebAssembly's instructions on integers, as terms."""

import re

from bitwuzla import Kind, Term
from terms import (
    FALSE,
    Undecided,
    any_of,
    apply,
    as_number,
    choose,
    constant,
    equals,
    extract,
    has_bit,
    widen,
    width,
)

OPERATORS = {
    "add": Kind.BV_ADD,
    "sub": Kind.BV_SUB,
    "mul": Kind.BV_MUL,
    "div_u": Kind.BV_UDIV,
    "div_s": Kind.BV_SDIV,
    "rem_u": Kind.BV_UREM,
    "rem_s": Kind.BV_SREM,
    "and": Kind.BV_AND,
    "or": Kind.BV_OR,
    "xor": Kind.BV_XOR,
}
SHIFTS = {
    "shl": Kind.BV_SHL,
    "shr_u": Kind.BV_SHR,
    "shr_s": Kind.BV_ASHR,
    "rotl": Kind.BV_ROL,
    "rotr": Kind.BV_ROR,
}
COMPARISONS = {
    "eq": Kind.EQUAL,
    "ne": Kind.DISTINCT,
    "lt_u": Kind.BV_ULT,
    "lt_s": Kind.BV_SLT,
    "le_u": Kind.BV_ULE,
    "le_s": Kind.BV_SLE,
    "gt_u": Kind.BV_UGT,
    "gt_s": Kind.BV_SGT,
    "ge_u": Kind.BV_UGE,
    "ge_s": Kind.BV_SGE,
}
BINARY = OPERATORS | SHIFTS | COMPARISONS


def binary(verb: str, left: Term, right: Term) -> Term:
    if verb in SHIFTS:
        right = apply(Kind.BV_AND, right, constant(width(right) - 1, width(right)))
    result = apply(BINARY[verb], left, right)
    return as_number(result, 32) if verb in COMPARISONS else result


def traps(verb: str, left: Term, right: Term) -> Term:
    if verb == "div_s":
        return any_of([equals(right, 0), apply(Kind.BV_SDIV_OVERFLOW, left, right)])
    return equals(right, 0) if verb in ("div_u", "rem_u", "rem_s") else FALSE


def unary(verb: str, word: Term, bits: int) -> Term:
    if verb == "eqz":
        return as_number(equals(word, 0), 32)
    if verb == "wrap_i64":
        return extract(word, 0, 32)
    if found := re.fullmatch(r"extend(?:_i)?(\d+)_([us])", verb):
        return widen(extract(word, 0, int(found[1])), bits, signed=found[2] == "s")
    if verb in ("ctz", "clz"):
        result = constant(bits, bits)
        for zeros in reversed(range(bits)):
            place = zeros if verb == "ctz" else bits - 1 - zeros
            result = choose(has_bit(word, place), constant(zeros, bits), result)
        return result
    raise Undecided(f"unknown instruction: {verb}")
