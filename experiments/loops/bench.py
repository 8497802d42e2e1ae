"""Calls the libraries of one program on the same arrays, and times them."""

import ctypes
import os
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from .builds import IN_ORDER, SETTINGS, Cache, Library
from .programs import Array, Program, aligned

TURN_SECONDS = 0.012
IDLE_SECONDS = 0.004  # lowtune's idle threads spin for half of this.
WARM_UP_BELOW_SECONDS = 0.02
OMP_PAUSE_SOFT = 1
TOLERANCES = {np.dtype(np.float32): 1e-4, np.dtype(np.float64): 1e-9}
CORES = os.sched_getaffinity(0)


def stopwatch(program: Program) -> str:
    """C that times one call, since a call from Python takes longer than some programs."""
    arguments = program.kernel.arguments
    types = ["void *" if each.shape else each.type.c for each in arguments]
    values = [f"a[{n}]" if e.shape else f"*({e.type.c} *)a[{n}]" for n, e in enumerate(arguments)]
    return f"""#include <time.h>
        double seconds(void (*entry)({", ".join(types)}), void **a) {{
          struct timespec start, end;
          clock_gettime(CLOCK_MONOTONIC, &start);
          entry({", ".join(values)});
          clock_gettime(CLOCK_MONOTONIC, &end);
          return (end.tv_sec - start.tv_sec) + 1e-9 * (end.tv_nsec - start.tv_nsec);
        }}"""


def set_up_openmp(threads: int) -> None:
    """Bound threads that spin between the calls of a turn."""
    os.environ.update(OMP_NUM_THREADS=str(threads), OMP_PROC_BIND="close", KMP_BLOCKTIME="200")


@contextmanager
def threads_of(library: Library, loaded: ctypes.CDLL) -> Iterator[None]:
    """Afterwards the library's threads sleep, and ours is free to move again."""
    if library.uses_openmp:
        os.sched_setaffinity(0, CORES)
        loaded.omp_get_num_places()  # libomp takes its places from the mask at its first call.
        os.sched_setaffinity(0, {min(CORES)})
    yield
    if library.uses_openmp:
        loaded.omp_pause_resource_all(OMP_PAUSE_SOFT)
        os.sched_setaffinity(0, CORES)
    time.sleep(IDLE_SECONDS)


class Bench:
    def __init__(self, program: Program, cache: Cache) -> None:
        self.inputs = program.data()
        self.arrays = [aligned(each) for each in self.inputs]
        self.pointers = (ctypes.c_void_p * len(self.arrays))(*(a.ctypes.data for a in self.arrays))
        self.stopwatch = ctypes.CDLL(str(cache.compiled(stopwatch(program), ["-O2"]))).seconds
        self.stopwatch.restype = ctypes.c_double
        self.reference = cache.peer(program, SETTINGS["clang"][IN_ORDER])
        self.written = list(range(len(self.arrays)))
        self.expected = self.results(self.reference, self.inputs)
        self.written = [n for n in self.written if np.any(self.expected[n] != self.inputs[n])]
        if not self.written or not all(map(is_mild, self.expected)):
            raise ValueError(f"{program.name} gives no results, or infinite or subnormal ones")

    def call(self, library: Library, loaded: ctypes.CDLL) -> float:
        return float(self.stopwatch(loaded[library.symbol], self.pointers))

    def fill(self, inputs: list[Array]) -> None:
        for array, values in zip(self.arrays, inputs, strict=True):
            array[...] = values

    def results(self, library: Library, inputs: list[Array]) -> list[Array]:
        self.fill(inputs)
        loaded = ctypes.CDLL(str(library.path))
        with threads_of(library, loaded):
            self.call(library, loaded)
        results = [each.copy() for each in self.arrays]
        self.fill(self.inputs)
        return results

    def turn(self, library: Library) -> float:
        """The median time of a call. It leaves the results in the arrays."""
        loaded = ctypes.CDLL(str(library.path))

        def sample() -> float:
            for n in self.written:
                self.arrays[n][...] = self.inputs[n]
            return self.call(library, loaded)

        with threads_of(library, loaded):
            first = sample()
            times = [sample() if first < WARM_UP_BELOW_SECONDS else first]
            end = time.perf_counter() + TURN_SECONDS - times[0]
            while time.perf_counter() < end:
                times.append(sample())
        return statistics.median(times)

    def holds_right_results(self) -> bool:
        """Results that change with the last bits of the inputs are noise, and are left out, as long
        as they are the smaller part of their array."""
        wrong = list(map(differences, self.arrays, self.expected))
        if not any(map(np.any, wrong)):
            return True
        shaken = self.results(self.reference, list(map(nudged, self.inputs)))
        noise = map(differences, shaken, self.expected)
        return all(n.mean() < 0.5 and not np.any(w & ~n) for w, n in zip(wrong, noise, strict=True))


def is_mild(values: Array) -> bool:
    if values.dtype not in TOLERANCES:
        return True
    is_normal = np.isfinite(values) & (np.abs(values) >= np.finfo(values.dtype).tiny)
    return bool(np.all(is_normal | (values == 0)))


def nudged(values: Array) -> Array:
    return np.asarray(np.nextafter(values, np.inf)) if values.dtype in TOLERANCES else values


def differences(actual: Array, expected: Array) -> Array:
    if expected.dtype not in TOLERANCES:
        return np.asarray(actual != expected)
    size = np.abs(expected)
    limit = TOLERANCES[expected.dtype] * (size + size.mean())
    return np.asarray(~(np.abs(actual - expected) <= limit))
