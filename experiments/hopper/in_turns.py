"""Times lowtune's CUDA libraries in turns with PyTorch, on its tensors and in its stream.

Each round runs the contenders in random order, each between two CUDA events and behind a fill of
more than L2, which also hides the time that the host takes to launch it. A contender's time is the
median.
"""

import ctypes
import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import torch

TYPES = {"bf16": torch.bfloat16, "f16": torch.float16, "f32": torch.float32}

Contender = Callable[[], torch.Tensor]


def emit(lowtune: Path, database: Path | None, program: Path, variant: str, library: Path) -> Path:
    command = [lowtune, "emit", program, "--target", "cuda", "--variant", variant, "--format", "so"]
    done = subprocess.run(
        [*map(str, command), "-o", library, *(["--db", str(database)] if database else [])],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return library


def contender(library: Path, name: str, inputs: list[torch.Tensor], out: torch.Tensor) -> Contender:
    entry = ctypes.CDLL(str(library))[f"lowtune_{name}_device"]
    out.fill_(torch.nan)

    def call() -> torch.Tensor:
        pointers = [tensor.data_ptr() for tensor in (*inputs, out)]
        if entry(*map(ctypes.c_void_p, [*pointers, torch.cuda.current_stream().cuda_stream])):
            sys.exit(f"{library} failed")
        return out

    return call


def micros_in_turns(contenders: dict[str, Contender], rounds: int) -> dict[str, float]:
    filler = torch.empty(1 << 29, dtype=torch.int8, device="cuda")
    events = []
    for _ in range(rounds):
        for name in random.sample(list(contenders), len(contenders)):
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            filler.zero_()
            start.record()
            contenders[name]()
            end.record()
            events.append((name, start, end))
    torch.cuda.synchronize()
    return {
        name: 1000 * statistics.median(a.elapsed_time(b) for own, a, b in events if own == name)
        for name in contenders
    }
