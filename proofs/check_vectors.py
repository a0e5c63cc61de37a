"""Runs a folder of vectors against an engine: check_vectors.py FOLDER COMMAND...

Beyond the protocol, the engine must answer `perft DEPTH` with a count.
"""

import json
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def ask(self, command: str) -> str:
        print(command, file=self.input, flush=True)
        reply = self.output.readline()
        self.output.readline()
        if not reply.startswith("="):
            raise ValueError(f"`{command}` got {reply!r}")
        return reply[1:].strip()

    def legal_moves(self) -> list[str]:
        return sorted(self.ask("legal_moves").split())


def answers(engine: Engine, vector: dict[str, Any]) -> dict[str, Any]:
    """The engine's version of each field that the vector has an answer in."""
    engine.ask(f"new_game {vector['game']}")
    movers, counts, checksums = "", [], []
    for move in vector["moves"].split():
        legal = engine.legal_moves()
        movers += engine.ask("to_move")[0]
        counts.append(len(legal))
        checksums.append(zlib.crc32(" ".join(legal).encode()))
        engine.ask(f"play {move}")
    if "nodes" in vector:
        depths = range(1, len(vector["nodes"]) + 1)
        return {"nodes": [int(engine.ask(f"perft {depth}")) for depth in depths]}
    end = {name: engine.ask(name) for name in ["to_move", "outcome"]}
    end["legal"] = " ".join(engine.legal_moves())
    return {"movers": movers, "legal_counts": counts, "legal_crc32": checksums, "end": end}


def main(folder: str, *command: str) -> int:
    passed = failed = 0
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        engine = Engine(process)
        for path in sorted(Path(folder).glob("*.jsonl")):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                vector = json.loads(line)
                wrong = [key for key, got in answers(engine, vector).items() if got != vector[key]]
                if wrong:
                    print(f"{path.name}:{number}: wrong {', '.join(wrong)}")
                passed, failed = passed + (not wrong), failed + bool(wrong)
    print(f"vectors: {passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
