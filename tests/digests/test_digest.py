"""A change to anything that a proof run reads makes its digest stale."""

import shutil
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "proofs"))

from digest import RUNS, digest, is_fresh, record

# Each file, and the runs that read it. Some of the files do not exist yet.
READERS = {
    "proofs/Proofs/HexTheorem.lean": {"lean"},
    "proofs/Proofs/New.lean": {"lean"},
    "proofs/Model/Annuvin.lean": {"lean"},
    "proofs/Audit.lean": {"lean"},
    "proofs/check": {"lean"},
    "proofs/compare.rs": {"lean"},
    "proofs/lean-toolchain": {"lean"},
    "spec/vectors/cases.jsonl": {"lean"},
    "src/testing/generate/mod.rs": {"lean"},
    "Cargo.lock": {"lean"},
    "proofs/rust/check": {"rust"},
    "proofs/rust/tools": {"rust"},
    "proofs/rust/checker/execute.py": {"rust"},
    "proofs/rust/hooks/packed.rs": {"rust"},
    "proofs/rust/src/annuvin/play.rs": {"rust"},
    "proofs/rust/symbolic/src/set.rs": {"rust"},
    ".ci/tools": {"rust"},
    "src/game.rs": {"lean", "rust"},
    "src/dualhex/fast/packed.rs": {"lean", "rust"},
    "src/annuvin/new.rs": {"lean", "rust"},
    "src/target/mod.rs": {"lean", "rust"},
    ".cargo/config.toml": {"lean", "rust"},
    "proofs/README.md": set(),
    "proofs/.lake/build/anything": set(),
    "src/bin/hexrules/main.rs": set(),
}


class Digests(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve() / "a checkout"
        skipped = shutil.ignore_patterns(".git", ".lake", "target", "fuzz", "tests")
        shutil.copytree(ROOT, self.root, ignore=skipped)

    def pass_every_run(self):
        for run in RUNS.values():
            record(run, self.root, digest(run, self.root), [])

    def change(self, name):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(" ")

    def test_a_change_makes_just_its_readers_stale(self):
        for name, readers in READERS.items():
            self.pass_every_run()
            self.change(name)
            stale = {key for key, run in RUNS.items() if not is_fresh(run, self.root)}
            self.assertEqual(stale, readers, name)

    def test_a_missing_digest_is_stale(self):
        self.pass_every_run()
        for run in RUNS.values():
            (self.root / run.digest_file).unlink()
            self.assertFalse(is_fresh(run, self.root))

    def test_a_change_during_the_run_is_not_recorded(self):
        run = RUNS["rust"]
        before = digest(run, self.root)
        self.change("src/game.rs")
        with self.assertRaisesRegex(SystemExit, "changed during the run"):
            record(run, self.root, before, [])
        self.assertFalse(is_fresh(run, self.root))

    def test_a_compiled_file_must_be_covered(self):
        run = RUNS["rust"]
        listing = self.root / "harnesses.d"
        escaped = str(self.root).replace(" ", "\\ ")
        listing.write_text(f"out.wasm: {escaped}/src/game.rs\n")
        record(run, self.root, digest(run, self.root), [listing])
        listing.write_text(f"out.wasm: {escaped}/src/game.rs {escaped}/src/shown.rs\n")
        with self.assertRaisesRegex(SystemExit, "shown.rs"):
            record(run, self.root, digest(run, self.root), [listing])
