#!/usr/bin/env python3
"""Times `lowtune report` and `lowtune best FILE` on a large database of made-up trials."""

import argparse
import contextlib
import itertools
import json
import math
import os
import random
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

KERNEL = Path(__file__).resolve().parents[2] / "configs/kernels/matmul_256.mlir"
TASKS_PER_PROGRAM = 20
SIZES = ["1", "2", "4", "8", "16", "32", "64", "128"]
KNOBS = {
    "conversion": ["affine", "scf"],
    "indexing": ["affine", "memref"],
    "mapping": ["direct", "collapsed", "flat"],
    "layout": ["blocked", "cyclic"],
    **dict.fromkeys(["block_x", "block_y", "tile_x", "tile_y"], SIZES),
    **dict.fromkeys(["vector", "grid_stride", "unroll", "split", "rows", "stages"], SIZES[:4]),
}


def configs(rng: random.Random) -> Iterator[tuple[str, ...]]:
    """Goes through the space in order, which gives the study far more pairs than a search does."""
    names = rng.sample(list(KNOBS), len(KNOBS))
    places = [names.index(name) for name in KNOBS]
    seen = set()
    for settings in itertools.product(*([f"{n}={v}" for v in KNOBS[n]] for n in names)):
        config = tuple(settings[place] for place in places)
        if "mapping=flat" in config:
            config = tuple(s for s in config if not s.startswith(("block_y", "tile_y")))
        if config not in seen:
            seen.add(config)
            yield config


def add_trials(
    db: sqlite3.Connection, run: int, setup: int, task: int, count: int, timed: bool
) -> None:
    rng = random.Random(task)
    costs = {f"{n}={v}": rng.gauss(0, 0.2) for n, values in KNOBS.items() for v in values}
    scale = 10 ** rng.uniform(1, 4)
    (last,) = db.execute("SELECT max(position) FROM trials WHERE run_id = ?", (run,)).fetchone()

    def rows() -> Iterator[tuple[object, ...]]:
        for index, config in enumerate(itertools.islice(configs(rng), count)):
            line = ",".join(config)
            start = (run, (last or 0) + index + 1, task, setup, line, timed and index == 0)
            if not timed or (index > 0 and rng.random() < 0.03):
                yield (*start, "crash", f"synthetic failure {index}", None, None, None)
                continue
            micros = scale * math.exp(sum(map(costs.__getitem__, config)) + rng.gauss(0, 0.03))
            samples = "[" + ",".join([f"{micros:.6g}"] * 20) + "]"
            yield (*start, "ok", None, micros, samples, f"{rng.getrandbits(128):032x}")

    db.executemany(
        """INSERT INTO trials (run_id, position, task_id, setup_id, config, is_default, status,
                               reason, time_us, samples_us, code_hash, compile_s, measure_s)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)""",
        rows(),
    )


def insert(db: sqlite3.Connection, table: str, **values: object) -> int:
    marks = ", ".join("?" * len(values))
    sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})"
    return db.execute(sql, list(values.values())).lastrowid or 0


def add_setup(db: sqlite3.Connection, number: int) -> int:
    blanks = dict.fromkeys(["driver", "llvm", "ptxas", "cache", "timer"], "")
    device = f"SYNTHETIC device {number}: every time is made up"
    return insert(
        db,
        "setups",
        target="synthetic",
        evidence="estimated",
        device=device,
        lowering_version=0,
        threads=1,
        **blanks,
    )


def add_task(db: sqlite3.Connection, rng: random.Random) -> int:
    blanks = dict.fromkeys(["source", "structure", "parallel_extents", "inner_extents"], "")
    flops = 10 ** rng.uniform(5, 8)
    return insert(
        db,
        "tasks",
        key=f"{rng.getrandbits(64):016x}",
        summary="synthetic task",
        kind="loops",
        precision="default",
        operations=flops,
        flops=flops,
        bytes=flops / 10 ** rng.uniform(-1, 2),
        **blanks,
    )


def fill(db: sqlite3.Connection, tasks: int, each: int) -> None:
    """The one real task gets failures only, so that no made-up time passes for a measurement."""
    run, setup, task = db.execute("SELECT run_id, setup_id, task_id FROM trials").fetchone()
    add_trials(db, run, setup, task, each, timed=False)
    rng = random.Random(0)
    setups = [add_setup(db, number) for number in (1, 2, 3)]
    for index in range(tasks - 1):
        if index % TASKS_PER_PROGRAM == 0:
            setup = setups[index // TASKS_PER_PROGRAM % len(setups)]
            settings = json.dumps({"search": "exhaustive"})
            run = insert(db, "runs", setup_id=setup, settings=settings, status="done")
            program = insert(db, "programs", run_id=run, path=f"synthetic{run}", function="f")
        task = add_task(db, rng)
        insert(db, "program_tasks", task_id=task, program_id=program, count=1)
        add_trials(db, run, setup, task, each, timed=True)
        db.execute(
            """INSERT INTO winners (task_id, setup_id, trial_id, best_us, default_us, confirmed)
               SELECT ?1, ?2, id, min(time_us),
                      (SELECT time_us FROM trials WHERE task_id = ?1 AND is_default), 1
               FROM trials WHERE task_id = ?1""",
            (task, setup),
        )


def timings(command: list[str | Path], repeats: int) -> str:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds.append(time.perf_counter() - start)
        if status != 0:
            raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return (
        f"median {statistics.median(seconds):.3f} s of {repeats}, "
        f"{min(seconds):.3f} to {max(seconds):.3f}; {usage.ru_maxrss // 1024} MiB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lowtune", type=Path)
    parser.add_argument("--trials", type=int, default=1_000_000)
    parser.add_argument("--tasks", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder to keep the database in, and reuse")
    parser.add_argument("--make-only", action="store_true", help="with --keep: time nothing")
    options = parser.parse_args()
    lowtune = options.lowtune.resolve()
    with tempfile.TemporaryDirectory(prefix="lowtune-synthetic-") as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        path = folder / f"synthetic-{options.trials}-{options.tasks}.db"
        page = path.with_suffix(".html")
        real = [KERNEL, "--target", "cpu", "--db", path]
        is_new = not path.exists()
        if is_new:
            subprocess.run([lowtune, "tune", *real, "--trials=1"], check=True, capture_output=True)
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            if is_new:
                fill(db, options.tasks, options.trials // options.tasks)
            (count,) = db.execute("SELECT count(*) FROM trials").fetchone()
        print(f"{count} synthetic trials of {options.tasks} tasks, {path.stat().st_size >> 20} MiB")
        if options.make_only:
            return
        print("report:", timings([lowtune, "report", "--db", path, "-o", page], 3))
        print(f"page: {page.stat().st_size >> 10} KiB")
        print("best FILE:", timings([lowtune, "best", *real], 20))
        print("--version:", timings([lowtune, "--version"], 20))


if __name__ == "__main__":
    main()
