"""Makes the files in stored/, with the lowtune that $LOWTUNE names.

    python3 stored_files.py version4.db    a database, for a new version of the schema
    python3 stored_files.py release        version1.db and release/, with the first release

A database holds the paths of its inputs, so they are tuned in /tmp/models, which must not exist.
"""

import contextlib
import json
import shutil
import sqlite3
import struct
import subprocess
import sys
from pathlib import Path

from harness import LOWTUNE, rows

STORED = Path(__file__).resolve().with_name("stored")
RELEASE = STORED / "release"
INPUTS = ("net.mlir", "experiment.toml")

ROWS = 96
X = [float(i % 7) for i in range(4 * ROWS)]
W = [float(i % 3) for i in range(16)]
NET = f"net.mlir --arg x={ROWS}x4"
ON_CPU = f"{NET} --target cpu --threads 1"
ON_GPU = f"{NET} --target cuda:sm_90 --emulate"

# In an order in which they work on a copy of version1.db. Each takes --json.
COMMANDS = {
    "space": f"space {ON_CPU}",
    "best": f"best {ON_CPU} --top 3",
    "best of all": "best",
    "nearest": "best net.mlir --arg x=80x4 --target cpu --threads 1 --nearest",
    "stale": f"best {ON_GPU} --run 3 --stale",
    "compare": "compare 1 2",
    "run": f"run {ON_CPU} --input x.npy w.npy --output-dir out",
    "emit": f"emit {ON_CPU} --format mlir -o tuned.mlir",
    "report": "report -o report.html",
    "reproduce": "reproduce 1",
    "write config": "reproduce 2 --write-config again.toml",
    "submit": "submit experiment.toml --dry-run",
    "check": "db check",
    "merge": "db merge lowtune.db --db merged.db",
    "import": "db import export.jsonl --db imported.db",
    "replay": "replay space.csv --trials 3 --seeds 2",
    "tune": "tune --config experiment.toml --trials 14",
}


def write_arrays():
    for name, values in (("x", X), ("w", W)):
        shape = (len(values) // 4, 4)
        header = repr({"descr": "<f4", "fortran_order": False, "shape": shape}).ljust(117) + "\n"
        start = b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode()
        Path(f"{name}.npy").write_bytes(start + struct.pack(f"<{len(values)}f", *values))


def key_paths(value, path=""):
    """The path of every key in a JSON value, such as ".tasks[].config"."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path + "[]")}
    if not isinstance(value, dict):
        return set()
    own = {f"{path}.{key}": item for key, item in value.items()}
    return set(own).union(*(key_paths(item, name) for name, item in own.items()))


def lowtune(line):
    return subprocess.run([LOWTUNE, *line.split()], check=True, stdout=subprocess.PIPE).stdout


def make_database(name):
    """Runs 1 and 2 are on the CPU, at two precisions, and run 3 is emulated."""
    lowtune("tune --config experiment.toml")
    lowtune("tune --config experiment.toml --precision strict --trials 2")
    lowtune(f"tune {ON_GPU} --trials 6 --jobs 1")
    with contextlib.closing(sqlite3.connect("lowtune.db")) as connection:
        connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")
        connection.execute("PRAGMA journal_mode = WAL")
    shutil.copyfile("lowtune.db", STORED / name)


def make_release():
    make_database("version1.db")
    ((key,),) = rows("lowtune.db", "SELECT key FROM v_trials WHERE run = 1 AND position = 1")
    lowtune("db export --all -o export.jsonl")
    lowtune(f"db export --task {key} --target cpu -o space.csv")
    for name in ("export.jsonl", "space.csv"):
        shutil.copyfile(name, RELEASE / name)
    write_arrays()
    keys = {
        name: " ".join(sorted(key_paths(json.loads(lowtune(f"{line} --json")))))
        for name, line in COMMANDS.items()
    }
    (RELEASE / "keys.json").write_text(json.dumps(keys, indent=2) + "\n")


def main(what):
    folder = Path("/tmp/models")
    folder.mkdir()
    try:
        for name in INPUTS:
            shutil.copyfile(RELEASE / name, folder / name)
        with contextlib.chdir(folder):
            if what == "release":
                make_release()
            else:
                make_database(what)
    finally:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main(sys.argv[1])
