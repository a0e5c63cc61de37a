"""Plants one fault at a time in a copy of the library, and shows that the checks find it."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import faults
import proved
from faults import Fault

ROOT = Path(__file__).resolve().parents[2]
PROOF_FAULTS = [*proved.FUNCTIONS.values(), *proved.PARTS]
PROPERTIES = ["cargo", "test", "--locked", "--profile=mutants", "--test=properties", "--"]


def output_of(command: list[str], copy: Path) -> str:
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


@contextmanager
def planted(copy: Path, fault: Fault) -> Iterator[None]:
    paths = [copy / "src" / edit.file for edit in fault.edits()]
    sources = {path: path.read_text() for path in paths}
    for path, edit in zip(paths, fault.edits(), strict=True):
        path.write_text(path.read_text().replace(edit.right, edit.wrong))
    yield
    for path, source in sources.items():
        path.write_text(source)


def laws_find(copy: Path, fault: Fault) -> bool:
    """Whether each of the laws fails one of its own tests, with a report that names it."""
    for law in fault.found_by.split():
        # The second test is for faults that show only on a large board. It runs only if the first passes.
        tests = [law.replace("-", "_") + kind for kind in ("::proptest", "::every_size")]
        outputs = (output_of([*PROPERTIES, "--exact", test], copy) for test in tests)
        if not any(f"# the law `{law}` " in output for output in outputs):
            return False
    return True


def fuzzer_finds(copy: Path, fault: Fault) -> bool:
    return "panicked at" in output_of(["fuzz/run", "60", fault.found_by], copy)


def proof_finds(copy: Path, fault: Fault) -> bool:
    """Whether the proof fails, and the native build panics on its counterexample."""
    output = output_of(["proofs/rust/check", "--exact", fault.found_by], copy)
    is_replayed = "panicked at" in output and "break an assumption" not in output
    return f"{fault.found_by}: FAILED" in output and is_replayed


KINDS = {
    "laws": (faults.LAWS, laws_find),
    "fuzz": (faults.FUZZ, fuzzer_finds),
    "proofs": (PROOF_FAULTS, proof_finds),
}


def check_tables() -> None:
    """Every fault can be planted, and every law and proof has one."""
    for fault in faults.LAWS + faults.FUZZ + PROOF_FAULTS:
        for edit in fault.edits():
            if (ROOT / "src" / edit.file).read_text().count(edit.right) != 1:
                sys.exit(f"{edit.file} must hold `{edit.right}` once")
    for function, fault in proved.FUNCTIONS.items():
        source = (ROOT / "src" / fault.file).read_text()
        enclosing = re.findall(r"\bfn (\w+)", source.partition(fault.right)[0] + fault.right)[-1]
        if not function.endswith(f"::{enclosing}"):
            sys.exit(f"the fault for {function} lies in {enclosing}")
    hooks = "".join(path.read_text() for path in (ROOT / "proofs/rust/hooks").glob("*.rs"))
    for loop in re.findall(r"Contract for (\w+)", hooks):
        if f"prove_round(start, {loop}::goes_on, {loop}::round)" not in hooks:
            sys.exit(f"nothing proves a round of {loop}")
    laws = "".join(path.read_text() for path in (ROOT / "src/testing/laws").rglob("*.rs"))
    names = re.findall(r'name: "([a-z-]+)"', laws)
    for path in (ROOT / "proofs/rust/src").glob("**/*.rs"):
        for listed in re.findall(
            r"^harnesses!\((.*?)\);", path.read_text(), re.MULTILINE | re.DOTALL
        ):
            names += re.findall(r"\w+", listed)
    covered = " ".join(fault.found_by for fault in faults.LAWS + PROOF_FAULTS).split()
    if not names or set(names) - set(covered):
        sys.exit(f"these have no planted fault: {set(names) - set(covered)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=KINDS, help="if absent, only checks the tables")
    parser.add_argument("names", nargs="*", help="only the faults for these checks")
    options = parser.parse_args()
    check_tables()
    if options.kind is None:
        return 0

    chosen, finds = KINDS[options.kind]
    if options.names:
        chosen = [fault for fault in chosen if set(options.names) & set(fault.found_by.split())]
    if not chosen:
        parser.error("no fault is chosen")

    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        skipped = shutil.ignore_patterns(".git", ".lake", "target", "corpus", "artifacts")
        shutil.copytree(ROOT, folder, ignore=skipped, dirs_exist_ok=True)
        for fault in chosen:
            began = time.monotonic()
            with planted(Path(folder), fault):
                is_found = finds(Path(folder), fault)
            missed += not is_found
            verdict = "found" if is_found else "NOT FOUND"
            seconds = time.monotonic() - began
            print(f"{fault.found_by}, in {fault.file}: {verdict} ({seconds:.0f} s)", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
