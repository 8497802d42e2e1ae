"""Times what stock tools make of `lowtune emit`'s output, in turns with `--format so`.

Exits with 1 where a library gives other results, or takes more than 10% longer.
"""

import argparse
import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from stock_tools import FILES, ROOT, Array, Call, Entry, Parameter, documented, shell

PROGRAMS = [
    ROOT / "configs/kernels/matmul_400.mlir",
    ROOT / "configs/kernels/conv_3x3_14.mlir",
    ROOT / "configs/kernels/softmax_1536x128.mlir",
    ROOT / "configs/polybench/jacobi_2d.mlir",
]
MOST_RATIO = 1.1
SPIN_MILLISECONDS = 2  # As long as the idle threads of lowtune's libraries spin.
TURN_SECONDS = 0.02


def aligned(parameter: Parameter) -> Array:
    """Zeros that start at a cache line, as the tuner's buffers do."""
    size = int(np.prod(parameter.shape or ())) * parameter.dtype.itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(parameter.dtype).reshape(parameter.shape or ())


class Contest:
    """The libraries of one program on so many threads. All work on the same arrays."""

    def __init__(
        self, options: argparse.Namespace, program: Path, threads: int, folder: Path
    ) -> None:
        self.options, self.folder = options, folder
        self.common = [str(program.resolve()), "--target", "cpu", "--threads", str(threads)]
        self.recipe = ["--recipe", options.recipe] if options.recipe else []
        self.lowtune("tune", "--trials", str(options.trials), *self.recipe)
        self.entry = Entry.parse(self.lowtune("emit", "--format", "mlir", "-o", "-"))
        self.arrays = [aligned(parameter) for parameter in self.entry.arguments]
        if options.recipe:
            self.arrays += [aligned(parameter) for parameter in self.entry.results]
            self.calls = self.calls_of_recipe()
        else:
            self.calls = {form: Call(self.build(form), self.entry, self.arrays) for form in FILES}

    def lowtune(self, command: str, *flags: str) -> str:
        db = self.options.db or self.folder / "lowtune.db"
        words = [self.options.lowtune, command, *self.common, "--db", db, *flags]
        done = subprocess.run(words, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def build(self, form: str) -> Path:
        folder = self.folder / form
        folder.mkdir()
        self.lowtune("emit", "--format", form, "-o", str(folder / FILES[form]), *self.recipe)
        if form != "so":
            shell(documented(f"cpu-{form}"), folder)
        return folder / "tuned.so"

    def calls_of_recipe(self) -> dict[str, Call]:
        """A recipe's library takes its results as arguments, and so does `lowtune_NAME`."""
        self.lowtune("emit", "--format", "recipe", "-o", str(self.folder / "best"), *self.recipe)
        shell("sh best.sh", self.folder)
        filling = Entry(self.entry.name, self.entry.arguments + self.entry.results, [])
        library = self.build("so")
        tuned = Call(library, filling, self.arrays)
        tuned.function = ctypes.CDLL(str(library))[f"lowtune_{filling.name}"]
        tuned.passed = [
            passed if parameter.shape is None else ctypes.c_void_p(array.ctypes.data)
            for passed, parameter, array in zip(
                tuned.passed, filling.arguments, self.arrays, strict=True
            )
        ]
        return {"recipe": Call(self.folder / "best.so", filling, self.arrays), "so": tuned}

    def refill(self) -> None:
        random = np.random.default_rng(0)
        for array in self.arrays:
            array[...] = random.random(array.shape)

    def agrees(self, form: str) -> bool:
        outputs = []
        for name in (form, "so"):
            self.refill()
            outputs.append(self.calls[name].outputs())
        return all(np.allclose(a, b, rtol=1e-5, atol=0) for a, b in zip(*outputs, strict=True))

    def turn(self, call: Callable[[], None]) -> float:
        """The median time of a call, once the last library's threads have gone to sleep."""
        self.refill()
        time.sleep(3e-3 * SPIN_MILLISECONDS)
        call()
        times: list[float] = []
        while len(times) < 3 or sum(times) < TURN_SECONDS:
            start = self.options.clock()
            call()
            times.append(self.options.clock() - start)
        return statistics.median(times)

    def times(self) -> dict[str, list[float]]:
        times: dict[str, list[float]] = {form: [] for form in self.calls}
        for _ in range(self.options.rounds):
            for form, call in self.calls.items():
                times[form].append(self.turn(call))
        return times


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, default=PROGRAMS)
    parser.add_argument("--lowtune", default=ROOT / "build/bin/lowtune")
    parser.add_argument("--db", help="keeps the trials for another run")
    parser.add_argument("--recipe", help="times `--format recipe` of this recipe instead")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument(
        "--cpu-time",
        dest="clock",
        action="store_const",
        const=time.thread_time,
        default=time.perf_counter,
        help="counts the calling thread's CPU time, for one thread on a busy computer",
    )
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    os.environ["KMP_BLOCKTIME"] = str(SPIN_MILLISECONDS)
    os.environ["OMP_NUM_THREADS"] = str(max(options.threads))
    print("| program | threads | `so`, us | format | time over `so` |")
    print("| --- | --: | --: | --- | --: |")
    holds = True
    for program in options.programs:
        for threads in options.threads:
            with tempfile.TemporaryDirectory() as folder:
                contest = Contest(options, program, threads, Path(folder))
            times = contest.times()
            tuned = times.pop("so")
            for form, own in times.items():
                ratio = statistics.median(a / b for a, b in zip(own, tuned, strict=True))
                agrees = contest.agrees(form)
                holds &= agrees and ratio <= MOST_RATIO
                cells = [program.stem, threads, f"{1e6 * statistics.median(tuned):.0f}", form]
                cells.append(f"{ratio:.2f}" if agrees else "wrong results")
                print("|", " | ".join(map(str, cells)), "|", flush=True)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
