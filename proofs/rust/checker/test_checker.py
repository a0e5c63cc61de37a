"""The checker agrees with wasmtime, and says "proved" of nothing that it has not proved."""

import random
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import arithmetic
import counting
import memory
import wasmtime
from execute import Execution
from module import read_module
from prove import LEMMAS, decide
from prove_all import decide_within
from terms import FALSE, Solver, all_of, any_of, equals

MODULE = r"""(module
  (import "env" "any" (func $any (result i64)))
  (import "env" "case" (func $case (result i64)))
  (import "env" "reject" (func $reject))
  (import "env" "function_of" (func $function_of (param i32 i32 i32) (result i64)))
  (import "reached" "src/a.rs:2" (func $line_2))
  (import "reached" "src/a.rs:7" (func $line_7))
  (memory 1)
  (global $top (mut i32) (i32.const 64))
  (data (i32.const 64) "\01\80\ff\7f\"(;\\ ;;\00\10\20\30\c3\a9 abcdefghijklmnopqrstu")
  (func $mix (param i64 i64) (result i64)
    (block (br_if 0 (i64.lt_u (local.get 0) (local.get 1))) (return (local.get 1)))
    (i64.sub (local.get 0) (local.get 1)))
  (func (export "harness") RESULT (local $a i64) (local $b i64) (local $c i64) (local $n i32)
    (local.set $a (call $any)) (local.set $b (call $any))
    BODY))"""

EDGES = [0, 1, 2, 31, 32, 63, 64, 2**31, 2**32 - 1, 2**63, 2**63 - 1, 2**64 - 1]
# Around the start of memory, the ends of the stack, of the data and of memory, and where addresses wrap.
BORDERS = [at + by for at in [8, 64, 104, 2**16, 2**32 - 9] for by in [-8, -4, -1, 0, 1, 8]]
A = "(local.get $a)"
B = "(local.get $b)"


def fails_if(condition):
    return f"(block (br_if 0 (i32.eqz {condition})) (unreachable))"


def assume(condition):
    return f"(block (br_if 0 {condition}) (call $reject))"


class Programs:
    """Random programs of every instruction that the checker knows."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def word(self):
        return self.random.choice([*EDGES, *(self.random.getrandbits(64) for _ in range(8))])

    def address(self, mask, depth):
        return f"(i32.and {self.value('i32', depth)} (i32.const {mask}))"

    def value(self, kind, depth):
        choose = self.random.choice
        if depth <= 0:
            leaf = choose([A, B, "(local.get $c)", f"(i64.const {self.word()})"])
            return leaf if kind == "i64" else f"(i32.wrap_i64 {leaf})"
        form = choose(["binary", "binary", "compare", "unary", "select", "load", "convert"])
        if form == "binary":
            verb = choose([*arithmetic.OPERATORS, *arithmetic.SHIFTS])
            return f"({kind}.{verb} {self.value(kind, depth - 1)} {self.value(kind, 0)})"
        if form == "unary":
            verb = choose(["clz", "ctz", "popcnt", "extend8_s", "extend16_s"])
            return f"({kind}.{verb} {self.value(kind, depth - 1)})"
        if form == "select":
            options = f"{self.value(kind, depth - 1)} {self.value(kind, 0)}"
            return f"(select {options} {self.address(1, depth - 1)})"
        if form == "load":
            verb = choose(["load", "load8_u", "load8_s", "load16_u", "load16_s"])
            offset = choose([0, 40, 64])
            return f"({kind}.{verb} offset={offset} align=1 {self.address(27, depth - 1)})"
        if kind == "i64":
            if form == "compare":
                return f"(call $mix {self.value(kind, depth - 1)} {self.value(kind, 0)})"
            return f"(i64.extend_i32_{choose('us')} {self.value('i32', depth - 1)})"
        operand = choose(["i32", "i64"])
        if form == "convert":
            return f"({operand}.eqz {self.value(operand, depth - 1)})"
        verb = choose(list(arithmetic.COMPARISONS))
        return f"({operand}.{verb} {self.value(operand, depth - 1)} {self.value(operand, 0)})"

    def statement(self, depth):
        choose = self.random.choice
        simple = ["set", "set", "store", "bulk"]
        form = choose([*simple, "if", "table", "trap"] if depth else simple)
        if form == "set":
            return f"(local.set ${choose('abc')} {self.value('i64', 2)})"
        if form == "store":
            verb = choose(["store", "store8", "store16", "store32"])
            return f"(i64.{verb} offset=40 {self.address(9, 0)} {self.value('i64', 1)})"
        if form == "bulk":
            operands = f"{self.address(40, 0)} {self.address(72, 0)} (i32.const 5)"
            return f"(memory.{choose(['copy', 'fill'])} {operands})"
        if form == "trap":
            return fails_if(f"(i32.eqz {self.address(7, 1)})")
        inner = self.statement(depth - 1)
        if form == "if":
            return f"(block (br_if 0 {self.address(1, 1)}) {inner})"
        jump = f"(br_table 0 1 2 1 {self.address(7, 0)})"
        return f"(block (block (block {jump}) {inner}) {self.statement(0)})"

    def border(self):
        """An address near a border: a constant, or one that the inputs may move a little."""
        at = f"(i32.const {self.random.choice(BORDERS)})"
        return self.random.choice([at, f"(i32.add {at} {self.address(3, 0)})"])

    def body_at_borders(self):
        """An access of any kind near a border, on some inputs or none, and then a look at memory."""
        choose = self.random.choice
        size = f"(i32.const {choose([0, 0, 1, 8, 64, 65, 200, 2**16, 2**16 + 1, 2**32 - 1])})"
        offset = f"offset={choose([0, 0, 0, 4, 2**16 - 8, 2**32 - 1])} align=1"
        access = choose(
            [
                f"(local.set $c (i64.{choose(['load', 'load8_u'])} {offset} {self.border()}))",
                f"(i64.{choose(['store', 'store8'])} {offset} {self.border()} {B})",
                f"(memory.fill {self.border()} (i32.const 7) {size})",
                f"(memory.copy {self.border()} {self.border()} {size})",
            ]
        )
        never = f"(i64.gt_u (i64.and {A} {B}) {A})"
        guard = choose([self.address(1, 0), never, "(i32.const 1)"])
        looks = "(i64.add (i64.load (i32.const 56)) (i64.load (i32.const 64)))"
        return f"(block (br_if 0 (i32.eqz {guard})) {access}) (i64.add (local.get $c) {looks})"

    def body(self):
        count = "(local.tee $n (i32.sub (local.get $n) (i32.const 1)))"
        loop = f"""(local.set $n (i32.add {self.address(1, 0)} (i32.const 1)))
            (loop {self.statement(1)} (br_if 0 {count}))"""
        stored = "(i64.xor (i64.load (i32.const 40)) (i64.load (i32.const 8)))"
        result = f"(i64.add (i64.xor {A} (local.get $c)) (i64.add {B} {stored}))"
        return f"{self.statement(2)} {loop} {self.statement(2)} {result}"


class CheckerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "harness.wasm"

    def compile(self, body, result=""):
        text = MODULE.replace("RESULT", result).replace("BODY", body)
        self.path.write_bytes(wasmtime.wat2wasm(text))
        return self.path

    def verdict(self, body, source=""):
        sources = self.path.parent
        (sources / "src").mkdir(exist_ok=True)
        (sources / "src/a.rs").write_text(source)
        return decide(self.compile(body), "harness", sources)

    def run_in_wasmtime(self, inputs):
        """The result, or None for a trap."""
        store = wasmtime.Store()
        words = iter(inputs)
        gives_word = wasmtime.FuncType([], [wasmtime.ValType.i64()])
        read = wasmtime.Func(store, gives_word, lambda: (next(words) + 2**63) % 2**64 - 2**63)
        module = wasmtime.Module.from_file(store.engine, self.path)
        unused = [wasmtime.Func(store, it.type, self.fail) for it in module.imports[2:]]
        instance = wasmtime.Instance(store, module, [read, read, *unused])
        try:
            return instance.exports(store)["harness"](store) % 2**64
        except wasmtime.Trap:
            return None

    def compare_with_wasmtime(self, seeds, body_of):
        """Gives the results of the runs that stayed within the checker's model of memory."""
        results = []
        for seed in seeds:
            programs = Programs(seed)
            module = read_module(self.compile(body_of(programs), "(result i64)"))
            # Half of the programs take each of the two ways to look a table up.
            with mock.patch.object(memory, "FEW_INPUTS", 4 * (seed % 2)):
                execution = Execution(module, "harness")
            counts = execution.counts.values()
            true_counts = [counting.same(it.count, counting.count_ones(it.word)) for it in counts]
            leaves = any_of(it.when for it in execution.failures if "beyond" in it.cause)
            traps = any_of(it.when for it in execution.failures if "beyond" not in it.cause)
            returns = all_of(execution.end.path) if execution.end else FALSE
            for _ in range(4):
                inputs = [programs.word(), programs.word()]
                given = [equals(it.word, word) for it, word in zip(execution.inputs, inputs)]
                solver = Solver(given + true_counts)
                self.assertTrue(solver.allows())
                expected = self.run_in_wasmtime(inputs)
                self.assertEqual(solver.holds(traps), expected is None, (seed, inputs))
                if expected is not None:
                    if solver.holds(leaves):
                        continue
                    self.assertTrue(solver.holds(returns), (seed, inputs))
                    found = solver.number(execution.end.stack[0])
                    self.assertEqual(found, expected, (seed, inputs))
                results.append(expected)
        return results

    def test_random_programs_give_what_wasmtime_gives(self):
        results = self.compare_with_wasmtime(range(150), Programs.body)
        self.assertEqual(len(results), 600)
        self.assertGreater(results.count(None), 30)
        self.assertGreater(len(set(results)), 200)

    def test_accesses_at_the_borders_of_memory_trap_as_in_wasmtime(self):
        results = self.compare_with_wasmtime(range(1500), Programs.body_at_borders)
        self.assertGreater(results.count(None), 1000)
        self.assertGreater(len(set(results)), 30)

    def test_an_assertion_that_no_input_reaches_is_rejected(self):
        source = "fn harness() {\nassert!(a);\nhelper();\n}\nfn helper() {\nMARK\nassert!(b);\n}"
        never = f"(block (br_if 0 (i64.le_u (i64.and {A} {B}) {A})) (call $line_7))"
        in_one_case = "(block (br_if 0 (i64.eqz (call $case))) (call $line_7))"
        for second, mark, word in [
            (in_one_case, "", "proved"),
            (never, "", "VACUOUS"),
            # The compiler has dropped it.
            ("", "", "VACUOUS"),
            (never, "// May be unreached: for this test.", "proved"),
        ]:
            verdict = self.verdict(f"(call $line_2) {second}", source.replace("MARK", mark))
            self.assertEqual(verdict.word, word, second)

    def test_a_function_gives_the_same_word_just_for_the_same_name_and_key(self):
        def call(name, key):
            arguments = f"(i32.const {name}) (i32.const 8) (i32.const 1)"
            return f"(i64.store (i32.const 8) {key}) (call $function_of {arguments})"

        are_equal = assume(f"(i64.eq {A} {B})")
        for premise, second, word in [
            (are_equal, call(0, B), "proved"),
            ("", call(0, B), "FAILED"),
            (are_equal, call(1, B), "FAILED"),
        ]:
            body = f"{call(0, A)} {second} (local.set $c (i64.xor)) {premise}"
            body += fails_if("(i64.ne (local.get $c) (i64.const 0))")
            self.assertEqual(self.verdict(body).word, word, body)

    def test_a_true_statement_is_proved(self):
        body = fails_if(f"(i64.gt_u (i64.and {A} {B}) {A})")
        self.assertEqual(self.verdict(body).word, "proved")

    def test_a_failure_on_one_input_is_found(self):
        verdict = self.verdict(fails_if(f"(i64.eq (i64.mul {A} (i64.const 3)) (i64.const 3003))"))
        self.assertEqual((verdict.word, verdict.inputs[0]), ("FAILED", 1001))

    def test_a_failure_in_only_the_last_case_is_found(self):
        verdict = self.verdict(fails_if("(i32.wrap_i64 (i64.and (call $case) (call $case)))"))
        self.assertEqual((verdict.word, verdict.inputs[2:]), ("FAILED", [1, 1]))

    def test_a_counterexample_has_true_counts(self):
        verdict = self.verdict(fails_if(f"(i64.eq (i64.popcnt {A}) (i64.const 41))"))
        self.assertEqual(verdict.inputs[0].bit_count(), 41)
        few = f"(i64.popcnt (i64.and {A} (i64.const 511)))"
        self.assertEqual(self.verdict(fails_if(f"(i64.gt_u {few} (i64.const 9))")).word, "proved")

    def test_a_vacuous_harness_is_rejected(self):
        for body in [
            "(call $reject)",
            assume(f"(i64.lt_u {A} {B})") + assume(f"(i64.lt_u {B} {A})") + "(unreachable)",
            assume(f"(i64.gt_u (i64.popcnt (i64.and {A} (i64.const 511))) (i64.const 9))"),
            assume("(i64.eqz (call $case))"),
        ]:
            self.assertEqual(self.verdict(body).word, "VACUOUS", body)

    @mock.patch.object(memory, "FEW_INPUTS", 0)
    def test_leaving_the_model_is_a_failure(self):
        counts_up = "(local.tee $n (i32.add (local.get $n) (i32.const 1)))"
        low = f"(i32.and (i32.wrap_i64 {A}) (i32.const 9))"
        for body, cause in [
            (f"(loop (br_if 0 (i32.lt_u {counts_up} (i32.const 301))))", "a loop passes its bound"),
            ("(loop (br 0))", "a loop passes its bound"),
            (f"(i64.store offset=56 {low} {B})", "a store beyond the stack"),
            ("(drop (i32.load offset=4294967295 (i32.const 8)))", "an access out of bounds"),
            ("(drop (i32.load (i32.const 200)))", "a load beyond the data"),
            (f"(drop (i64.load offset=64 {low}))", "a misaligned load"),
            (f"(drop (i64.rem_u {A} {B}))", "a division traps"),
        ]:
            verdict = self.verdict(body)
            self.assertEqual((verdict.word, verdict.cause), ("FAILED", cause))

    def test_an_unknown_instruction_is_rejected(self):
        for body in [
            "(drop (f64.const 1))",
            "(drop (memory.grow (i32.const 1)))",
            f"(if (i64.eqz {A}) (then (unreachable)))",
            f"(memory.fill (i32.const 0) (i32.const 0) (i32.wrap_i64 {A}))",
        ]:
            self.assertEqual(self.verdict(body).word, "UNDECIDED", body)

    def test_a_time_out_or_a_crash_is_rejected(self):
        # Splitting a product of two large primes.
        low = "(i64.const 4294967295)"
        product = f"(i64.mul (i64.and {A} {low}) (i64.and {B} {low}))"
        path = self.compile(fails_if(f"(i64.eq {product} (i64.const {3037000493 * 2971215073}))"))
        verdict = decide_within(1, path, "harness")
        self.assertEqual((verdict.word, verdict.cause), ("UNDECIDED", "out of time after 1 s"))
        self.assertEqual(decide_within(60, path, "absent").word, "UNDECIDED")

    def test_a_false_lemma_is_not_proved(self):
        def all_alike(first, second):
            return counting.same(first.count, second.count)

        with mock.patch.object(counting, "near_counts", all_alike):
            self.assertEqual(decide(self.path, LEMMAS).word, "FAILED")
