"""Proves harnesses, one to a core, and replays each failure natively."""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from module import read_module
from prove import LEMMAS, Verdict

PROVER = Path(__file__).with_name("prove.py")


def decide_within(seconds: float, wasm: Path, name: str) -> Verdict:
    try:
        command = [sys.executable, str(PROVER), str(wasm), name]
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        return Verdict("UNDECIDED", f"out of time after {seconds:g} s")
    if done.returncode != 0:
        return Verdict("UNDECIDED", f"the checker ended with {done.returncode}: {done.stderr}")
    return Verdict(**json.loads(done.stdout))


def report(name: str, wasm: Path, options: argparse.Namespace) -> bool:
    began = time.monotonic()
    verdict = decide_within(options.seconds, wasm, name)
    lines = [f"{name}: {verdict.word} ({time.monotonic() - began:.0f} s)"]
    if verdict.cause:
        lines.append(verdict.cause)
    if verdict.inputs:
        command = [options.replay, name, *map(str, verdict.inputs)]
        quiet = os.environ | {"RUST_BACKTRACE": "0"}
        replay = subprocess.run(command, capture_output=True, text=True, env=quiet, check=False)
        lines += filter(None, (replay.stdout + replay.stderr).splitlines())
    print("\n    ".join(lines), flush=True)
    return verdict.word == "proved"


def main() -> int:
    parser = argparse.ArgumentParser(prog="proofs/rust/check", description=__doc__)
    parser.add_argument("--wasm", type=Path, action="append", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--replay", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--seconds", type=float, default=1800, help="the limit for each proof")
    parser.add_argument("--exact", action="store_true", help="take each NAME as a whole name")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="a harness, or how its name begins"
    )
    options = parser.parse_args()

    harnesses = {name: wasm for wasm in options.wasm for name in read_module(wasm).exports}
    chosen: dict[str, Path] = {}
    for asked in options.names or [""]:
        asked = asked.replace("-", "_")
        names = [name for name in harnesses if name.startswith(asked)]
        if options.exact:
            names = [name for name in names if name == asked]
        if not names:
            parser.error(f"no harness is called {asked}; there are: {', '.join(harnesses)}")
        chosen |= {name: harnesses[name] for name in names}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        proved = sum(pool.map(lambda name: report(name, chosen[name], options), chosen))
    # A counterexample does not rest on the lemmas, and a proof does.
    if proved and not report(LEMMAS, options.wasm[0], options):
        proved = 0
    print(f"{proved} of {len(chosen)} proved")
    return 0 if proved and proved == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
