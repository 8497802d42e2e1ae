#!/usr/bin/env python3
"""Reads the recorded runs that priors are learnt from. As a command, it records databases.

A recording has the rows of `lowtune db dump`, or only those columns of them that are used here.
"""

import argparse
import json
import lzma
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {"cpu": ROOT / "experiments/search/recorded", "cuda": ROOT / "experiments/gpu/recorded"}
FEWEST_TRIALS = 8
COLUMNS = {
    "tasks": "id, kind, shape, inner_shape, recipe_id",
    "trials": "task_id, setup_id, config, is_default, round(time_us, 3) AS time_us, "
    "round(drift, 3) AS drift, same_as NOT NULL AS same_as",
}

Config = dict[str, str]


@dataclass
class Series:
    """The trials of one task under one setup."""

    kind: str
    shape: list[int]
    inner_shape: list[int]
    default_line: str = ""
    micros: dict[str, float | None] = field(default_factory=dict)  # By config; None for a failure.


def parse_config(line: str) -> Config:
    return dict(setting.split("=") for setting in line.split(","))


def read(path: Path) -> list[Series]:
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    with lzma.open(path) as lines:
        for entry in map(json.loads, lines):
            if "row" in entry:
                tables[entry["table"]].append(entry["row"])
    tasks = {task["id"]: task for task in tables["tasks"]}
    found: dict[tuple[int, int], Series] = {}
    for trial in tables["trials"]:
        task = tasks[trial["task_id"]]
        if task["recipe_id"] or trial["same_as"]:
            continue
        series = found.setdefault(
            (task["id"], trial["setup_id"]),
            Series(task["kind"], json.loads(task["shape"]), json.loads(task["inner_shape"])),
        )
        micros = trial["time_us"] and trial["time_us"] / trial["drift"]
        series.micros.setdefault(trial["config"], micros)
        if trial["is_default"] and micros:
            series.default_line = trial["config"]
    return [s for s in found.values() if s.default_line and len(s.micros) >= FEWEST_TRIALS]


def read_all(target: str) -> list[Series]:
    return [series for path in sorted(FOLDERS[target].glob("*.jsonl.xz")) for series in read(path)]


def record(database: Path, output: Path) -> None:
    with closing(sqlite3.connect(database)) as source, lzma.open(output, "wt") as lines:
        source.row_factory = sqlite3.Row
        for table, columns in COLUMNS.items():
            for row in source.execute(f"SELECT {columns} FROM {table} ORDER BY id"):
                print(json.dumps({"row": dict(row), "table": table}), file=lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("output", type=Path, help=f"NAME.jsonl.xz, in {FOLDERS['cpu']} for a CPU")
    args = parser.parse_args()
    if not args.database.is_file():
        parser.error(f"there is no file {args.database}")
    record(args.database, args.output)


if __name__ == "__main__":
    main()
