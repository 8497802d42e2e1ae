"""Runs clang-tidy on the C and C++ files given, except those that have passed as they are now.

usage: tidy.py BUILD_FOLDER FILE...
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lowtune" / "tidy"


@dataclass(frozen=True)
class Unit:
    """An entry of compile_commands.json."""

    file: Path
    directory: str
    command: str


def output_of(command: list[str], directory: str) -> bytes:
    return subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, check=True).stdout


def fingerprint(unit: Unit) -> str:
    """Hashes all that the verdict depends on, but not where the checkout lies."""
    # The header behind a precompiled one is named too, so its text is still read.
    command = shlex.split(re.sub(r'-Xclang -include-pch -Xclang ("[^"]*"|\S+)', "", unit.command))
    command[command.index("-o") + 1] = "-"
    parts = [
        unit.command.encode(),
        # Unlike plain -E, this keeps macros and NOLINT comments.
        output_of([*command, "-E", "-frewrite-includes", "-w"], unit.directory),
        output_of([TIDY, "--version"], unit.directory),
        output_of([TIDY, "--dump-config", str(unit.file), "--"], unit.directory),
    ]
    return hashlib.sha256(b"\0".join(parts).replace(bytes(ROOT), b"")).hexdigest()


def passes(unit: Unit, build: str) -> bool:
    try:
        stamp = PASSED / fingerprint(unit)
    except subprocess.CalledProcessError:
        return False  # The tool has said why.
    if stamp.exists():
        return True
    command = [TIDY, "--quiet", "-p", build, str(unit.file)]
    tidy = subprocess.run(command, capture_output=True, text=True, check=False)
    if tidy.returncode != 0:
        print(tidy.stdout + tidy.stderr, flush=True)
        return False
    stamp.touch()
    return True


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
        verdicts = list(pool.map(lambda unit: passes(unit, build), chosen.values()))
    print(f"clang-tidy found fault with {verdicts.count(False)} of {len(verdicts)} files")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
