"""Shared libraries of a program: from clang, from Polly and from lowtune."""

import hashlib
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .programs import Program

CLANG = "clang-22"
FUSED = ["-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno", "-fno-trapping-math"]
# What lowtune's default precision allows. The driver takes the first only with the second.
REORDERED = [*FUSED, "-fassociative-math", "-fno-signed-zeros"]
WIDE = [*REORDERED, "-mprefer-vector-width=512"]
IN_ORDER = "sums in order"


def polly(*options: str) -> list[str]:
    return [*WIDE, *(word for option in ["-polly", *options] for word in ["-mllvm", option])]


def threaded_polly(*options: str) -> list[str]:
    threads = ["-polly-parallel", "-polly-omp-backend=LLVM", "-polly-scheduling=static"]
    return [*polly(*threads, *options), "-l:libomp.so.5"]


# Each peer takes part at the fastest of its settings.
SETTINGS = {
    "clang": {
        "512 bits": WIDE,
        "256 bits": [*REORDERED, "-mprefer-vector-width=256"],
        IN_ORDER: [*FUSED, "-mprefer-vector-width=512"],
    },
    "Polly": {
        "threads": threaded_polly(),
        "threads, stripmine": threaded_polly("-polly-vectorizer=stripmine"),
        "threads, no tiles": threaded_polly("-polly-tiling=false"),
        "one thread": polly(),
        "one thread, stripmine": polly("-polly-vectorizer=stripmine"),
    },
}


@dataclass(frozen=True)
class Library:
    path: Path
    symbol: str
    uses_openmp: bool = False


def output_of(*words: str | Path, text: str | None = None) -> str:
    done = subprocess.run(words, input=text, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, words))} failed:\n{done.stderr}")
    return done.stdout


class Cache:
    """Files that last between runs, by the hash of all that decides them."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.compiler = output_of(CLANG, "-march=native", "-dM", "-E", "-xc", "-", text="")

    def path(self, suffix: str, *inputs: object) -> Path:
        digest = hashlib.sha256(repr([self.compiler, *inputs]).encode()).hexdigest()
        return self.folder / f"{digest[:20]}{suffix}"

    def compiled(self, source: str, flags: list[str]) -> Path:
        path = self.path(".so", source, flags)
        if not path.exists():
            output_of(CLANG, *flags, "-shared", "-fPIC", "-xc", "-", "-lm", "-o", path, text=source)
        return path

    def peer(self, program: Program, flags: list[str]) -> Library:
        path = self.compiled(program.c(), flags)
        return Library(path, f"kernel_{program.name}", b"__kmpc_fork_call" in path.read_bytes())


@dataclass(frozen=True)
class Lowtune:
    binary: Path
    threads: int
    seconds: float
    """Of tuning; 0 for none."""
    tune_flags: list[str]
    emit_flags: list[str]

    def build(self, program: Program, folder: Path) -> Library:
        """Leaves the input, the database and the output of `tune` in the folder."""
        folder.mkdir(parents=True, exist_ok=True)
        source, db, library = (folder / f"{program.name}.{end}" for end in ["mlir", "db", "so"])
        source.write_text(program.mlir())
        common = [str(source), "--target=cpu", f"--threads={self.threads}", f"--db={db}"]
        if self.seconds:
            for stale in folder.glob(f"{db.name}*"):
                stale.unlink()
            budget = f"--time={self.seconds:g}s"
            log = output_of(self.binary, "tune", *common, budget, *self.tune_flags)
            source.with_suffix(".txt").write_text(log)
        output_of(self.binary, "emit", *common, "--format=so", "-o", library, *self.emit_flags)
        return Library(library, f"lowtune_kernel_{program.name}")
