"""Tunes argmax in the forms of several front ends, and times each in turns with the maximum alone.

A ratio is the maximum's time over that of the argmax. Exits with 1 where a result is not NumPy's.
Run it from the root of the repository, with NumPy: python3 -m experiments.loops.argmax
"""

import argparse
import ctypes
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from .bench import IDLE_SECONDS
from .builds import Cache, output_of
from .programs import aligned

ROOT = Path(__file__).resolve().parents[2]
ALONE = "maximum"
ROUNDS, CALLS = 25, 200
# Each makes %m2 and %k2 of the maximum %m, its position %k, the element %x and its position %n.
FORMS = {
    ALONE: "%m2 = arith.maximumf %x, %m : f32",
    "torch": """%m2 = arith.maximumf %x, %m : f32
        %c = arith.cmpf ogt, %x, %m : f32
        %k2 = arith.select %c, %n, %k : i32""",
    "tosa": """%greater = arith.cmpf ugt, %x, %m : f32
        %number = arith.cmpf ord, %m, %m : f32
        %c = arith.andi %greater, %number : i1
        %m2 = arith.select %c, %x, %m : f32
        %k2 = arith.select %c, %n, %k : i32""",
    "jax": """%greater = arith.cmpf ogt, %m, %x : f32
        %nan = arith.cmpf une, %m, %m : f32
        %stays = arith.ori %greater, %nan : i1
        %tie = arith.cmpf oeq, %m, %x : f32
        %earlier = arith.cmpi slt, %k, %n : i32
        %wins = arith.andi %tie, %earlier : i1
        %c = arith.ori %stays, %wins : i1
        %m2 = arith.select %stays, %m, %x : f32
        %k2 = arith.select %c, %k, %n : i32""",
    "c": """%c = arith.cmpf ogt, %x, %m : f32
        %m2, %k2 = scf.if %c -> (f32, i32) { scf.yield %x, %n : f32, i32 }
                   else { scf.yield %m, %k : f32, i32 }""",
}
STOPWATCH = f"""#include <time.h>
    double seconds(void (*entry)(void *, void *, void *), void *x, void *m, void *k) {{
      struct timespec start, end;
      clock_gettime(CLOCK_MONOTONIC, &start);
      for (int call = 0; call < {CALLS}; ++call)
        entry(x, m, k);
      clock_gettime(CLOCK_MONOTONIC, &end);
      return ((end.tv_sec - start.tv_sec) + 1e-9 * (end.tv_nsec - start.tv_nsec)) / {CALLS};
    }}"""


def mlir(form: str, rows: int, length: int) -> str:
    matrix = f"memref<{rows}x{length}xf32>"
    return f"""
    func.func @{form}(%xs: {matrix}, %ms: memref<{rows}xf32>, %ks: memref<{rows}xi32>) {{
      %least = arith.constant 0xFF800000 : f32
      %zero = arith.constant 0 : i32
      affine.for %r = 0 to {rows} {{
        %e:2 = affine.for %i = 0 to {length} iter_args(%m = %least, %k = %zero) -> (f32, i32) {{
          %x = affine.load %xs[%r, %i] : {matrix}
          %n = arith.index_cast %i : index to i32
          {FORMS[form]}
          affine.yield %m2, {"%k" if form == ALONE else "%k2"} : f32, i32
        }}
        affine.store %e#0, %ms[%r] : memref<{rows}xf32>
        affine.store %e#1, %ks[%r] : memref<{rows}xi32>
      }}
      return
    }}"""


def build(form: str, options: argparse.Namespace, folder: Path) -> ctypes.CDLL:
    source, db, library = (folder / f"{form}.{end}" for end in ["mlir", "db", "so"])
    source.write_text(mlir(form, options.rows, options.length))
    common = [str(source), "--target=cpu", f"--threads={options.threads}", f"--db={db}"]
    if options.time:
        output_of(options.lowtune, "tune", *common, f"--time={options.time:g}s")
    output_of(options.lowtune, "emit", *common, "--format=so", "-o", library)
    return ctypes.CDLL(str(library))


def report(options: argparse.Namespace, folder: Path) -> bool:
    """Returns whether all results were right."""
    entries = {form: build(form, options, folder)[f"lowtune_{form}"] for form in FORMS}
    stopwatch = ctypes.CDLL(str(Cache(folder).compiled(STOPWATCH, ["-O2"]))).seconds
    stopwatch.restype = ctypes.c_double
    x = aligned(
        np.random.default_rng(0).standard_normal((options.rows, options.length), np.float32)
    )
    m, k = aligned(np.zeros(options.rows, np.float32)), aligned(np.zeros(options.rows, np.int32))
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in (x, m, k)]
    times: dict[str, list[float]] = {form: [] for form in FORMS}
    wrong = set()
    for _ in range(ROUNDS):
        for form, entry in entries.items():
            m[...], k[...] = np.nan, -1
            stopwatch(entry, *pointers)  # It wakes the threads.
            times[form].append(stopwatch(entry, *pointers))
            time.sleep(IDLE_SECONDS)
            if np.any(m != x.max(1)) or (form != ALONE and np.any(k != x.argmax(1))):
                wrong.add(form)
    print("| form | us | ratio |\n| --- | --: | --: |")
    for form, own in times.items():
        ratio = statistics.median(a / b for a, b in zip(times[ALONE], own, strict=True))
        verdict = "; WRONG RESULTS" if form in wrong else ""
        print(f"| {form}{verdict} | {1e6 * statistics.median(own):,.2f} | {ratio:.2f} |")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser("python3 -m experiments.loops.argmax", description=__doc__)
    add = parser.add_argument
    add("--rows", type=int, default=1)
    add("--length", type=int, default=32000)
    add("--time", type=float, default=15, help="seconds of tuning for each form; 0 for none")
    add("--threads", type=int, default=2)
    add("--lowtune", type=Path, default=ROOT / "build/bin/lowtune")
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if report(parser.parse_args(), Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main())
