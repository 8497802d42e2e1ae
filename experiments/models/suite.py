"""Checks real models against PyTorch, and times them in turns with other runtimes: CPU, f32.

Needs lowtune[torch,onnx] and what requirements.txt names. Exits with 1 if lowtune fails on a model.
"""

import argparse
import importlib.metadata
import json
import logging.handlers
import math
import multiprocessing
import os
import statistics
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from peers import PEERS, Bench, Run, calling
from turns import in_turns
from zoo import MODELS

import lowtune

# Of an output's largest value. Sums of f32 in another order stay below it, and TF32 does not.
TOLERANCE = 1e-4
ENTRIES = ["lowtune.compile", "torch.compile"]
PACKAGES = ["lowtune", "torch", "torch-mlir", "transformers", "timm", "onnxruntime", "openvino"]
ROUNDS_TO_CHOOSE = 2


@dataclass
class Outcome:
    """Of one runtime at one setting."""

    runtime: str
    setting: str = ""
    failure: str | None = None
    difference: float | None = None  # From PyTorch, as a share of the largest value.
    # lowtune's, which say what has stayed in PyTorch.
    warnings: list[str] = field(default_factory=list)
    setup_seconds: float = 0
    round_seconds: list[float] = field(default_factory=list)


def difference(outputs: Any, expected: Any) -> float:
    worst = 0.0
    leaves = (map(np.asarray, torch.utils._pytree.tree_leaves(x)) for x in (outputs, expected))
    for got, want in zip(*leaves, strict=True):
        if (got.shape, got.dtype) != (want.shape, want.dtype) or not np.isfinite(got).all():
            return math.inf
        worst = max(worst, float(np.abs(got - want).max() / np.abs(want).max()))
    return worst


def through_lowtune(bench: Bench, options: argparse.Namespace, entry: str) -> Run:
    """The second entry does not search. It takes what the first has stored, or the nearest."""
    model, inputs = bench.case.model, bench.case.inputs
    settings = {"target": "cpu", "threads": bench.threads, "db": options.folder / "lowtune.db"}
    settings["precision"] = options.precision
    if entry == "lowtune.compile":
        return calling(lowtune.compile(model, inputs, time=options.time, **settings), inputs)
    return calling(torch.compile(model, backend="lowtune", options=settings), inputs)


def contenders(
    bench: Bench, options: argparse.Namespace
) -> Iterator[tuple[Outcome, Callable[[], Run | None]]]:
    for name in options.runtimes:
        if name in ENTRIES:
            yield Outcome(name), partial(through_lowtune, bench, options, name)
        for setting, make in PEERS.get(name, {}).items():
            if setting not in options.without:
                yield Outcome(name, setting), partial(make, bench)


def checked(outcome: Outcome, make: Callable[[], Run | None], expected: Any) -> Run | None:
    """Gives the run if it is right, also when it is repeated."""
    start = time.perf_counter()
    try:
        if (run := make()) is None:
            return None
        first = difference(run(), expected)
        outcome.setup_seconds = time.perf_counter() - start
        worst = max(first, difference(run(), expected))
    except Exception as error:
        traceback.print_exc(limit=-3)
        outcome.failure = f"{type(error).__name__}: {error}"
        return None
    outcome.difference = worst if math.isfinite(worst) else None
    if worst > TOLERANCE:
        outcome.failure = f"differs from PyTorch by {worst:.2g} of the largest value"
    return None if outcome.failure else run


def fastest(settings: dict[str, Run]) -> str:
    if len(settings) == 1:
        return next(iter(settings))
    times = in_turns(settings, ROUNDS_TO_CHOOSE)
    return min(times, key=lambda setting: min(times[setting]))


def measure(model: str, options: argparse.Namespace) -> list[Outcome]:
    torch.set_num_threads(options.threads)
    torch.set_grad_enabled(False)
    bench = Bench(MODELS[model](), options.threads, options.folder / model)
    expected = bench.case.model(*bench.case.inputs)
    outcomes: dict[tuple[str, str], Outcome] = {}
    right: dict[str, dict[str, Run]] = {}
    said = logging.handlers.BufferingHandler(sys.maxsize)
    logging.getLogger("lowtune").addHandler(said)
    for outcome, make in contenders(bench, options):
        print(f"{model}: {outcome.runtime} {outcome.setting}", file=sys.stderr, flush=True)
        if run := checked(outcome, make, expected):
            right.setdefault(outcome.runtime, {})[outcome.setting] = run
        outcome.warnings = [record.getMessage() for record in said.buffer]
        said.flush()
        if run or outcome.failure:
            outcomes[outcome.runtime, outcome.setting] = outcome
    if not (options.only_check or options.prepare):
        chosen = {name: fastest(settings) for name, settings in right.items()}
        runs = {name: right[name][setting] for name, setting in chosen.items()}
        for name, times in in_turns(runs, options.rounds).items():
            outcomes[name, chosen[name]].round_seconds = times
    return list(outcomes.values())


def measure_apart(model: str, options: argparse.Namespace) -> list[Outcome]:
    """In a process of its own, so that no model inherits threads or memory from another."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        if error := (future := pool.submit(measure, model, options)).exception():
            return [Outcome(name, failure=repr(error)) for name in options.runtimes]
        return future.result()


def difference_cell(runtime: str, outcomes: list[Outcome]) -> str:
    own = [o for o in outcomes if o.runtime == runtime]
    shown = max(own, key=lambda o: (bool(o.round_seconds), not o.failure), default=None)
    return "FAILED" if not shown or shown.failure else f"{shown.difference:.1e}"


def time_cell(runtime: str, outcomes: list[Outcome]) -> str:
    times = {o.runtime: o.round_seconds for o in outcomes if o.round_seconds}
    if runtime not in times:
        return "FAILED"
    cell = f"{statistics.median(times[runtime]) * 1e3:.2f}"
    if runtime == ENTRIES[0] or ENTRIES[0] not in times:
        return cell
    ratios = [theirs / ours for theirs, ours in zip(times[runtime], times[ENTRIES[0]], strict=True)]
    return f"{cell} ({statistics.median(ratios):.2f})"


def print_table(
    results: dict[str, list[Outcome]], runtimes: list[str], cell: Callable[..., str]
) -> None:
    rows = [["model", *runtimes], ["---", *("--:" for _ in runtimes)]]
    rows += [[model, *(cell(name, found) for name in runtimes)] for model, found in results.items()]
    for row in rows:
        print("|", " | ".join(text.rjust(15) for text in row), "|")


def print_results(results: dict[str, list[Outcome]], options: argparse.Namespace) -> None:
    print(f"\nLargest difference from PyTorch, over the largest value; at most {TOLERANCE:g}:\n")
    print_table(results, options.runtimes, difference_cell)
    if not (options.only_check or options.prepare):
        print(f"\nMilliseconds on {options.threads} threads (times those of {ENTRIES[0]}):\n")
        print_table(results, options.runtimes, time_cell)
    for model, outcomes in results.items():
        for o in outcomes:
            for text in filter(None, [o.failure, *o.warnings]):
                print(f"\n{model}, {o.runtime} {o.setting}: {text.splitlines()[0]}")


def write_json(results: dict[str, list[Outcome]], options: argparse.Namespace) -> None:
    record = {
        "versions": {name: importlib.metadata.version(name) for name in PACKAGES},
        "threads": options.threads,
        "time": options.time,
        "precision": options.precision,
        "tolerance": TOLERANCE,
        "models": {model: list(map(asdict, found)) for model, found in results.items()},
    }
    (options.json or options.folder / "results.json").write_text(json.dumps(record, indent=1))


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add, runtimes = parser.add_argument, [*ENTRIES, *PEERS]
    add("--models", nargs="+", choices=MODELS, default=list(MODELS), help="by default all")
    add("--runtimes", nargs="+", choices=runtimes, help="by default all")
    settings = [setting for peer in PEERS.values() for setting in peer]
    add("--without", nargs="+", choices=settings, default=[], help="peers' settings to leave out")
    add("--time", help="of each model's search: 2m by default, or none for the stored winners")
    add("--precision", default="default", help="lowtune's, such as relaxed")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="by default the cores")
    add("--rounds", type=int, default=9, help="turns for each runtime (default 9)")
    add("--folder", type=Path, default=Path("build/models"), help="keeps exports and the database")
    add("--json", type=Path, help="by default results.json in the folder")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--only-check", action="store_true", help="check both entries; by default with no search")
    mode("--prepare", action="store_true", help="fill the folder for the peers, and time nothing")
    options = parser.parse_args()
    if min(options.threads, options.rounds) < 1:
        parser.error("--threads and --rounds take numbers from 1")
    usual = ENTRIES if options.only_check else list(PEERS) if options.prepare else runtimes
    options.runtimes = [name for name in runtimes if name in (options.runtimes or usual)]
    budget = options.time or ("none" if options.only_check else "2m")
    options.time = None if budget == "none" else budget
    return options


def main() -> int:
    options = read_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(options.folder.resolve() / "inductor")
    results: dict[str, list[Outcome]] = {}
    for model in options.models:
        results[model] = measure_apart(model, options)
        write_json(results, options)
    print_results(results, options)
    outcomes = [outcome for found in results.values() for outcome in found]
    return int(any(outcome.failure for outcome in outcomes if outcome.runtime in ENTRIES))


if __name__ == "__main__":
    sys.exit(main())
