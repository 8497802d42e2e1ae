"""Measures what the Python package adds: to a call, to a start, and to memory for each shape.

Needs lowtune[torch], transformers, timm and a C compiler. Takes the winners of suite.py.
"""

import argparse
import gc
import json
import multiprocessing
import os
import re
import statistics
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import lowtune

LENGTHS = range(128, 0, -16)
CALLS, REPEATS = 20_000, 9
ADD = """
func.func @add(%a: tensor<16xf32>, %b: tensor<16xf32>) -> tensor<16xf32> {
  %sum = arith.addf %a, %b : tensor<16xf32>
  return %sum : tensor<16xf32>
}"""
Figures = dict[str, float]


@dataclass(frozen=True)
class Bench:
    scratch: Path
    db: Path
    threads: int

    def compile(self, model: Any, inputs: Any, **options: Any) -> lowtune.Compiled:
        return lowtune.compile(
            model, inputs, target="cpu", threads=self.threads, db=self.db, **options
        )


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def micros_from_c(file: Path, db: Path) -> float:
    folder = file.parent
    lowtune.tune(file, target="cpu", threads=1, trials=1, db=db, emit="so", output_dir=folder)
    sources = [Path(__file__).with_name("calls.c"), file.with_suffix(".so")]
    subprocess.run(["cc", "-O2", *sources, "-o", folder / "calls"], check=True)
    command = [str(folder / "calls"), str(CALLS)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(REPEATS))


def calls(bench: Bench) -> Figures:
    import torch

    def micros(model: Any, x: Any) -> float:
        add = lowtune.compile(model, (x, x), target="cpu", threads=1, db=db)
        times = timeit.repeat("add(x, x)", globals=locals(), number=CALLS, repeat=REPEATS)
        assert add(x, x).tolist() == [2] * 16
        return statistics.median(times) / CALLS * 1e6

    file, db = bench.scratch / "add.mlir", bench.scratch / "add.db"
    file.write_text(ADD)
    return {
        "a call from C, us": micros_from_c(file, db),
        "a call with NumPy arrays, us": micros(file, np.ones(16, np.float32)),
        "a call with tensors, us": micros(file, torch.ones(16)),
        "a call with tensors, compiled from PyTorch, us": micros(
            lambda a, b: a + b, torch.ones(16)
        ),
    }


def compiling(bench: Bench) -> Figures:
    import torch
    from zoo import MODELS

    case = MODELS["minilm"]()
    # The first export in a process imports much of PyTorch.
    export = seconds_of(lambda: torch.export.export(case.model, case.inputs))
    start = time.perf_counter()
    fast = bench.compile(case.model, case.inputs)
    whole = time.perf_counter() - start
    file, saved = bench.scratch / "minilm.mlir", bench.scratch / "minilm.lowtune"
    file.write_bytes(fast.mlir(*case.inputs))
    fast.save(saved)
    found = lowtune.best(file, weights=saved, target="cpu", threads=bench.threads, db=bench.db)
    return {
        "MiniLM's tasks with a stored winner": len(found.rankings),
        "torch.export, the first in a process, s": export,
        "lowtune.compile, with its own export, s": whole,
        "lowtune.compile from the exported MLIR, s": seconds_of(
            lambda: bench.compile(file, None, weights=saved)
        ),
    }


def resident_mebibytes() -> float:
    """Proportional, so that a page that is mapped twice counts once."""
    gc.collect()
    return (
        int(re.findall(r"^Pss:\s*(\d+)", Path("/proc/self/smaps_rollup").read_text(), re.M)[0])
        / 1024
    )


def shapes(bench: Bench, lengths: Sequence[int]) -> Figures:
    """Compiles, calls and saves MiniLM at each length."""
    from zoo import MODELS, minilm_inputs

    model, inputs = MODELS["minilm"]().model, list(map(minilm_inputs, lengths))
    fast = bench.compile(model, inputs[0])
    for given in inputs:
        fast(*given)
    memory = resident_mebibytes()
    fast.save(bench.scratch / f"{len(lengths)}.lowtune")
    return {f"{len(lengths)} compiled, with PyTorch, MiB": memory}


def loading(bench: Bench, lengths: Sequence[int]) -> Figures:
    before, start = resident_mebibytes(), time.perf_counter()
    fast = lowtune.load(bench.scratch / f"{len(lengths)}.lowtune", db=bench.db)
    loaded = time.perf_counter() - start
    inputs = [np.ones((1, length), np.int64) for length in lengths]
    first = seconds_of(lambda: fast(inputs[0], inputs[0]))
    for ones in inputs:
        fast(ones, ones)
    return {
        f"{len(lengths)} loaded, s": loaded,
        f"{len(lengths)} loaded, the first call, s": first,
        f"{len(lengths)} loaded and called, MiB more": resident_mebibytes() - before,
    }


def apart(measure: Callable[..., Figures], *arguments: object) -> Figures:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        figures = pool.submit(measure, *arguments).result()
    for name, value in figures.items():
        print(f"{value:10.3f}  {name}", flush=True)
    return figures


def memory(bench: Bench) -> Figures:
    print("MiniLM at one shape and at eight, activations included:")
    one, eight = (
        apart(shapes, bench, x) | apart(loading, bench, x) for x in (LENGTHS[:1], LENGTHS)
    )
    ratios = {
        f"eight over one,{name.removeprefix('1').rpartition(',')[0]}": more / one[name]
        for name, more in zip(one, eight.values(), strict=True)
        if "MiB" in name
    }
    for name, value in ratios.items():
        print(f"{value:10.3f}  {name}")
    return one | eight | ratios


PARTS: dict[str, Callable[[Bench], Figures]] = {
    "calls": lambda bench: apart(calls, bench),
    "compiling": lambda bench: apart(compiling, bench),
    "shapes": memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="by default all")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="as given to suite.py")
    add("--folder", type=Path, default=Path("build/models"), help="as given to suite.py")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    figures: Figures = {}
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        bench = Bench(Path(scratch).resolve(), options.folder / "lowtune.db", options.threads)
        for part in options.parts:
            figures |= PARTS[part](bench)
    (options.folder / "overheads.json").write_text(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
