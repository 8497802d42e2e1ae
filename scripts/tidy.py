"""Runs clang-tidy on the C and C++ files given, except those that have passed as they are now.

Most of a run goes to reading headers. So files with the same flags and no name in common are
checked as one text. Those that fail there, perhaps through a neighbour, are checked again alone.

usage: tidy.py BUILD_FOLDER FILE...
"""

import bisect
import functools
import hashlib
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lowtune" / "tidy"
FILES_IN_BATCH = 12
# Roughly, what a line that is not indented declares. A miss costs only time.
DECLARED = re.compile(
    r"^(?!namespace|using namespace)\w[^(={;\n]*?[ *&](\w+) ?(?:[(={;\[]|: )", re.M
)


@dataclass(frozen=True)
class Unit:
    """An entry of compile_commands.json."""

    file: Path
    directory: str
    command: str

    def flags(self) -> tuple[str, ...]:
        words = shlex.split(self.command)
        return tuple(words[1 : words.index("-o")])


def output_of(command: list[str], directory: str) -> bytes:
    return subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, check=True).stdout


@functools.cache
def settings_in(folder: Path) -> bytes:
    version = output_of([TIDY, "--version"], str(folder))
    return version + b"\0" + output_of([TIDY, "--dump-config", "any.cpp", "--"], str(folder))


def fingerprint(unit: Unit) -> str:
    """Hashes all that the verdict depends on, but not where the checkout lies."""
    # The header behind a precompiled one is named too, so its text is still read.
    command = shlex.split(re.sub(r'-Xclang -include-pch -Xclang ("[^"]*"|\S+)', "", unit.command))
    command[command.index("-o") + 1] = "-"
    parts = [
        unit.command.encode(),
        # Unlike plain -E, this keeps macros and NOLINT comments.
        output_of([*command, "-E", "-frewrite-includes", "-w"], unit.directory),
        settings_in(unit.file.parent),
    ]
    return hashlib.sha256(b"\0".join(parts).replace(bytes(ROOT), b"")).hexdigest()


def stamp_of(unit: Unit) -> Path | None:
    try:
        return PASSED / fingerprint(unit)
    except subprocess.CalledProcessError:
        return None  # The tool has said why.


def passing_together(units: list[Unit]) -> list[Unit]:
    if len(units) < 2:
        return []
    texts = [unit.file.read_text() for unit in units]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(texts)
        joined.flush()
        command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", joined.name, "--"]
        command += [*units[0].flags(), *{f"-iquote{unit.file.parent}" for unit in units}]
        tidy = subprocess.run(command, cwd=units[0].directory, capture_output=True, text=True)
    if tidy.returncode == 0:
        return units
    ends = list(itertools.accumulate(text.count("\n") for text in texts))
    lines = re.findall(rf"^{re.escape(joined.name)}:(\d+):\d+: error", tidy.stdout, re.M)
    blamed = {bisect.bisect_left(ends, int(line)) for line in lines}
    others = [unit for i, unit in enumerate(units) if i not in blamed]
    return passing_together(others) if len(others) < len(units) else []


def passes(unit: Unit, build: str) -> bool:
    command = [TIDY, "--quiet", "-p", build, str(unit.file)]
    tidy = subprocess.run(command, capture_output=True, text=True, check=False)
    if tidy.returncode != 0:
        print(tidy.stdout + tidy.stderr, flush=True)
    return tidy.returncode == 0


def count_faulty(batch: list[Unit], stamps: dict[Unit, Path], build: str) -> int:
    together = passing_together(batch)
    passed = [unit for unit in batch if unit in together or passes(unit, build)]
    for unit in passed:
        stamps[unit].touch()
    return len(batch) - len(passed)


@dataclass
class Batch:
    kind: object
    units: list[Unit] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def batches_of(units: list[Unit]) -> list[list[Unit]]:
    batches: list[Batch] = []
    for unit in units:
        kind = unit.flags() if unit.file.suffix == ".cpp" else unit.file
        names = set(DECLARED.findall(unit.file.read_text()))
        with_room = (b for b in batches if b.kind == kind and len(b.units) < FILES_IN_BATCH)
        batch = next((b for b in with_room if b.names.isdisjoint(names)), None)
        if batch is None:
            batches.append(batch := Batch(kind))
        batch.units.append(unit)
        batch.names |= names
    return sorted((batch.units for batch in batches), key=len, reverse=True)


def is_linted(file: Path) -> bool:
    """The C outside runtime/ is faulty on purpose, or stands in for the C library."""
    return file.suffix == ".cpp" or (file.suffix == ".c" and file.is_relative_to(ROOT / "runtime"))


def main(build: str, *names: str) -> int:
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    units = [Unit(Path(e["file"]).resolve(), e["directory"], e["command"]) for e in entries]
    files = set(filter(is_linted, (Path(name).resolve() for name in names)))
    chosen = {unit.file: unit for unit in units if unit.file in files}
    for file in sorted(files - chosen.keys()):
        print(f"{file}: not checked, because this build does not compile it")
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        found = zip(chosen.values(), pool.map(stamp_of, chosen.values()), strict=True)
        stamps = {unit: stamp for unit, stamp in found if stamp}
        batches = batches_of([unit for unit, stamp in stamps.items() if not stamp.exists()])
        faulty = sum(pool.map(lambda batch: count_faulty(batch, stamps, build), batches))
    faulty += len(chosen) - len(stamps)
    print(f"clang-tidy found fault with {faulty} of {len(chosen)} files")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
