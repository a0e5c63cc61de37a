"""Which assertions a harness must reach. They are read from the source, since the compiler drops dead code."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# On the line above an assertion, this excuses it.
EXPECTED = "// May be unreached:"


@dataclass
class Function:
    name: str
    words: set[str] = field(default_factory=set)
    # Its assertions, as "FILE:LINE".
    sites: list[str] = field(default_factory=list)


def read_functions(folder: Path) -> list[Function]:
    """Each function at the top level or in an `impl`, taken to run until the next one."""
    functions = []
    for path in [*folder.glob("src/**/*.rs"), *folder.glob("symbolic/src/*.rs")]:
        function = Function("")
        is_excused = False
        for number, line in enumerate(path.read_text().splitlines(), 1):
            code = line.partition("//")[0]
            if found := re.match(r"(?:    )?(?:pub )?fn (\w+)", code):
                function = Function(found[1])
                functions.append(function)
            function.words.update(re.findall(r"\w+", code))
            if re.search(r"\bassert\w*!", code) and not is_excused:
                function.sites.append(f"{path.relative_to(folder).as_posix()}:{number}")
            is_excused = EXPECTED in line
    return functions


def unreached(folder: Path, harness: str, reached: set[str]) -> list[str]:
    """The assertions not reached, in the functions that the harness enters and all that those name."""
    functions = read_functions(folder)
    used = [it for it in functions if it.name == harness or reached.intersection(it.sites)]
    for function in used:
        used += [it for it in functions if it.name in function.words and it not in used]
    return sorted(site for function in used for site in function.sites if site not in reached)
