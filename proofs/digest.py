"""Keeps the digest of all that a proof run reads, so that CI can tell whether it must run again."""

import argparse
import hashlib
import os
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Run(NamedTuple):
    """A run reads every file under `reads`, new ones too, except those under `ignores`."""

    digest_file: str
    reads: list[str]
    ignores: list[str]


# These would steer cargo if they were added.
CARGO_SETTINGS = [".cargo/config", ".cargo/config.toml", "rust-toolchain", "rust-toolchain.toml"]

RUNS = {
    "lean": Run(
        digest_file="proofs/passed.sha256",
        reads=["proofs", "spec/vectors", "src", "Cargo.toml", "Cargo.lock", "build.rs"],
        ignores=["proofs/rust", "src/bin"],
    ),
    "rust": Run(
        digest_file="proofs/rust/passed.sha256",
        reads=["proofs/rust", "proofs/digest.py", ".ci/tools", "src"],
        # The proofs build the library with no feature, and these need one.
        ignores=[
            "src/annuvin/whole_turn.rs",
            "src/bin",
            "src/record",
            "src/reference.rs",
            "src/serialize.rs",
            "src/shown.rs",
            "src/spec.rs",
            "src/testing",
        ],
    ),
}

BUILD_FOLDERS = {".lake", ".mypy_cache", ".ruff_cache", "__pycache__", "target"}


def inputs(run: Run, root: Path) -> list[str]:
    """The files that the run reads, as sorted paths from the root."""
    found = []
    pending = [root / path for path in run.reads + CARGO_SETTINGS]
    while pending:
        path = pending.pop()
        name = path.relative_to(root).as_posix()
        if name in run.ignores or name == run.digest_file:
            continue
        if path.is_dir():
            if name.startswith("src/") or path.name not in BUILD_FOLDERS:
                pending += path.iterdir()
        elif path.is_file() and path.suffix != ".md":
            found.append(name)
    return sorted(found)


def digest(run: Run, root: Path) -> str:
    listing = hashlib.sha256()
    for name in inputs(run, root):
        content = hashlib.sha256((root / name).read_bytes()).hexdigest()
        listing.update(f"{content}  {name}\n".encode())
    return listing.hexdigest()


def is_fresh(run: Run, root: Path) -> bool:
    path = root / run.digest_file
    return path.is_file() and path.read_text().strip() == digest(run, root)


def record(run: Run, root: Path, before: str, compiled: list[Path]) -> None:
    """Writes the digest of a run that passed. `compiled` are cargo's lists of the files it read."""
    covered = {root / name for name in inputs(run, root)}
    for listing in compiled:
        _, _, sources = listing.read_text().partition(": ")
        # Cargo writes a space within a path as a backslash and a space.
        for source in sources.replace("\\ ", "\0").split():
            path = Path(os.path.realpath(source.replace("\0", " ")))
            if path not in covered:
                sys.exit(f"The run read {path}, which proofs/digest.py does not cover.")
    if digest(run, root) != before:
        sys.exit("The files changed during the run, so it proves nothing of them. Run it again.")
    (root / run.digest_file).write_text(before + "\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=RUNS)
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("print", help="prints the digest of the files as they are")
    actions.add_parser("is-fresh", help="succeeds if a whole run has passed on these files")
    recording = actions.add_parser("record", help="for the check scripts, once a run has passed")
    recording.add_argument("before", help="the digest from before the run")
    recording.add_argument("compiled", nargs="*", type=Path, help="cargo's .d files")
    options = parser.parse_args()

    run = RUNS[options.run]
    if options.action == "print":
        print(digest(run, ROOT))
    elif options.action == "record":
        record(run, ROOT, options.before, options.compiled)
    elif not is_fresh(run, ROOT):
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
