"""Reads a WebAssembly module, by way of wasm2wat's text. Whatever is not known here is refused."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from terms import Undecided

BITS = {"i32": 32, "i64": 64}
PAGE = 65536
IMPORTED_FUNCTION = (
    r'import ("env" "(?P<hook>any|case|function_of|reject)"|"reached" "(?P<place>.*:\d+)") \(func'
)


@dataclass
class Instruction:
    name: str
    arguments: list[str]
    # Of a block or a loop.
    body: list["Instruction"] = field(default_factory=list)


@dataclass
class Function:
    parameters: int
    results: int
    local_bits: list[int]
    body: list[Instruction]


@dataclass
class Module:
    """The stack lies first in memory, and all after it is constant."""

    # An imported function is its name. That of an assertion's marker is "FILE:LINE".
    functions: list[Function | str] = field(default_factory=list)
    globals: list[int] = field(default_factory=list)
    exports: dict[str, int] = field(default_factory=dict)
    data: dict[int, int] = field(default_factory=dict)
    stack_end: int = 0
    data_end: int = 0
    memory_end: int = 0


def read_module(path: Path) -> Module:
    text = subprocess.check_output(["wasm2wat", "--no-debug-names", path], text=True)
    string_or_comment = r'("(?:[^"\\]|\\.)*")| ?(\(;.*?;\)|;;.*)'
    text = re.sub(string_or_comment, lambda found: found[1] or "", text)

    module = Module()
    types: list[str] = []
    for item in text.split("\n  (")[1:]:
        head, *lines = item.strip().split("\n")
        if head.startswith("type"):
            types.append(head)
        elif found := re.match(IMPORTED_FUNCTION, head):
            module.functions.append(found["hook"] or found["place"])
        elif found := re.match(r"func \(type (\d+)\)", head):
            module.functions.append(read_function(types[int(found[1])], lines))
        elif found := re.match(r"global .*\(i32.const (\d+)\)", head):
            module.globals.append(int(found[1]))
        elif found := re.match(r'export "(\w+)" \(func (\d+)', head):
            module.exports[found[1]] = int(found[2])
        elif found := re.match(r'data \(i32.const (\d+)\) "(.*)"', head):
            letters = re.sub(r"\\(..)", lambda escape: chr(int(escape[1], 16)), found[2])
            module.data.update(enumerate(map(ord, letters), int(found[1])))
        elif not module.memory_end and (found := re.match(r"memory ([1-9]\d*)\)", head)):
            module.memory_end = int(found[1]) * PAGE
        elif not head.startswith(("export", "table", "elem")):
            raise Undecided(f"unknown section: {head[:60]}")

    module.stack_end = module.globals[0]
    end = max(module.stack_end, max(module.data, default=0) + 1)
    module.data_end = end + -end % 8
    if min(module.data, default=end) < module.stack_end or module.data_end > module.memory_end:
        raise Undecided("memory is not laid out as a stack and then constants")
    return module


def read_function(signature: str, lines: list[str]) -> Function:
    def types_after(keyword: str, text: str) -> list[int]:
        names = " ".join(re.findall(rf"\({keyword} (.*?)\)", text)).split()
        if not set(names) <= set(BITS):
            raise Undecided(f"unknown type: {text.strip()}")
        return [BITS[name] for name in names]

    local_bits = types_after("local", lines.pop(0)) if lines and "(local" in lines[0] else []
    words = (re.sub("[()]", "", line).split() for line in lines)
    return Function(
        parameters=len(types_after("param", signature)),
        results=len(types_after("result", signature)),
        local_bits=local_bits,
        body=read_body(words),
    )


def read_body(lines: Iterator[list[str]]) -> list[Instruction]:
    body = []
    for name, *arguments in filter(None, lines):
        if name == "end":
            break
        if name in ("if", "else") or "param" in arguments:
            raise Undecided(f"unknown instruction: {name} {' '.join(arguments)}")
        inner = read_body(lines) if name in ("block", "loop") else []
        body.append(Instruction(name, arguments, inner))
    return body
