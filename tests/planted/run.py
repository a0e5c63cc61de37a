"""Plants faults in a copy of the library, and shows that the laws and fuzz targets find them.

`python3 tests/planted/run.py laws` requires every law to fail on some fault. `fuzz [TARGET...]`
requires each target to find its fault within a minute, from its seeds alone.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Fault(NamedTuple):
    file: str
    right: str
    wrong: str
    target: str = ""


FAULTS = [
    Fault("grid/rhombus.rs", "(at + 1, cells | right)", "(at + 1, cells)", "connectivity"),
    Fault("grid/rhombus.rs", "(at + 1, cells | right)", "(at + 1, cells | left | right)"),
    Fault("grid/rhombus.rs", "(*row & !(1 << cell.x))", "(*row & !(3 << cell.x))"),
    Fault("dualhex/fast/packed.rs", "connected[player] |=", "connected[player] ="),
    Fault("dualhex/fast/packed.rs", "line + 1 == size.get()", "line == size.get()"),
    Fault("dualhex/fast/packed.rs", "[0, first, size.get(), 0]", "[0, 0, size.get(), 0]"),
    Fault("dualhex/fast/packed.rs", " ^ hash(shape, 2)", ""),
    Fault("dualhex/fast/moves.rs", "cells * kinds + 1", "cells * kinds + 1 - cells / 9 % 2"),
    Fault("dualhex/fast/playout.rs", "as u32 > max_moves", "as u32 >= max_moves"),
    Fault("dualhex/position.rs", "mover_priority(mover,", "mover_priority(!mover,", "dualhex"),
    Fault("dualhex/position.rs", "self.placed > 0 ||", "self.size.get() > 4 || self.placed > 0 ||"),
    Fault("dualhex/rules.rs", "WhiteCross | Stone::BlackDisc", "WhiteCross | Stone::BlackCross"),
    Fault("annuvin/rules.rs", "(1, 1), (0, 2)]", "(1, 1), (1, 2)]"),
    Fault("annuvin/rules.rs", "add(captured.into())", "add((captured && budget < 5).into())"),
    Fault("annuvin/rules.rs", "if passed {", "if passed && left > 1 {", "annuvin_ludii"),
    Fault("annuvin/rules.rs", "sub(from.distance(to))", "sub(from.distance(to).min(3))"),
    Fault("annuvin/rules.rs", "enemy - Cells::only(to)", "enemy - Cells::within(to, 1)"),
    Fault("annuvin/rules.rs", "own.len() == STONES", "own.len() >= STONES - 1", "annuvin"),
    Fault(
        "annuvin/rules.rs",
        "Published => in_range,",
        "Published => in_range - setup(Player::Black),",
    ),
    Fault("annuvin/position.rs", "self.leg_ends(at)).then", "rules::board()).then"),
    Fault("annuvin/fast/turns.rs", "[over][left][captures]", "[over][left][captures & 1]"),
    Fault("annuvin/fast/images.rs", "(0..COUNT).map(packed)", "(0..COUNT - 1).map(packed)"),
    Fault("annuvin/notation.rs", '"{from}x{to}"', '"{from}-{to}"', "parse_move"),
    Fault("annuvin/setup.rs", " && moves <= most_moves", "", "parse_position"),
    Fault("record/typed/quoting.rs", " && tokens::first_move(text).is_none()", "", "parse_record"),
    Fault("record/ludii.rs", "Stone::ALL.get(what)", "Some(&Stone::ALL[what])", "parse_ludii"),
    Fault(
        "testing/conform/protocol.rs",
        'Err("unknown command")',
        'Err(words.join("\\r"))',
        "protocol",
    ),
    Fault("testing/conform/offers.rs", " && !is_forgivable(position, mv)", "", "conformance"),
]


@contextmanager
def planted(copy: Path, fault: Fault) -> Iterator[None]:
    path = copy / "src" / fault.file
    source = path.read_text()
    if source.count(fault.right) != 1:
        sys.exit(f"{fault.file} must hold `{fault.right}` once")
    path.write_text(source.replace(fault.right, fault.wrong))
    yield
    path.write_text(source)


def verdicts(copy: Path) -> dict[str, bool]:
    """Whether each law holds."""
    run = ["cargo", "run", "--features=testing", "--profile=mutants", "--bin=verdicts"]
    run += ["--config", "profile.mutants.opt-level=1"]
    report = subprocess.check_output(run, cwd=copy, text=True, stderr=subprocess.DEVNULL)
    return {name: verdict == "holds" for name, verdict in map(str.split, report.splitlines())}


def laws(copy: Path) -> bool:
    shutil.copy(copy / "tests/planted/verdicts.rs", copy / "src/bin")
    before = verdicts(copy)
    if not before or not all(before.values()):
        sys.exit("the laws must hold before a fault is planted")
    unbroken = list(before)
    for fault in FAULTS:
        if not unbroken:
            break
        with planted(copy, fault):
            broken = [name for name, holds in verdicts(copy).items() if not holds]
        print(f"{fault.file}, `{fault.wrong}`: {' '.join(broken)}", flush=True)
        unbroken = [name for name in unbroken if name not in broken]
    print("Laws that never failed:", " ".join(unbroken) or "none")
    return not unbroken


def fuzz(copy: Path, *targets: str) -> bool:
    all_found = True
    for fault in (fault for fault in FAULTS if fault.target):
        if targets and fault.target not in targets:
            continue
        with planted(copy, fault):
            build = ["cargo", "fuzz", "build", "--sanitizer=none", fault.target]
            subprocess.run(build, cwd=copy, check=True, capture_output=True)
            began = time.monotonic()
            run = ["fuzz/run", "60", fault.target]
            log = subprocess.run(run, cwd=copy, capture_output=True, text=True, check=False).stderr
        found = "panicked at" in log
        print(
            f"{fault.target}: {f'{time.monotonic() - began:.0f} s' if found else 'not found'}",
            flush=True,
        )
        all_found &= found
    return all_found


if __name__ == "__main__":
    if sys.argv[1:] != ["laws"] and sys.argv[1:2] != ["fuzz"]:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        skipped = shutil.ignore_patterns(".*", "target", "corpus", "artifacts")
        shutil.copytree(ROOT, folder, ignore=skipped, dirs_exist_ok=True)
        copy = Path(folder)
        sys.exit(not (laws(copy) if sys.argv[1] == "laws" else fuzz(copy, *sys.argv[2:])))
