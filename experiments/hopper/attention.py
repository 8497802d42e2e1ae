"""Times lowtune's attention beside PyTorch's fused kernels, on the first GPU.

Each file is emitted as a library, with the winner that the database holds, and called on PyTorch's
tensors in PyTorch's stream. All contenders must first agree with attention in f32. Each round then
runs them in random order, each between two CUDA events and behind a fill of more than L2, which
also hides the time that the host takes to launch it. A contender's time is the median.

It needs PyTorch for CUDA, and exits with 1 where a result is wrong or a ratio is below the target.
"""

import argparse
import ctypes
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

TARGET = 0.8
PEERS = {
    "cuDNN": SDPBackend.CUDNN_ATTENTION,
    "flash": SDPBackend.FLASH_ATTENTION,
    "efficient": SDPBackend.EFFICIENT_ATTENTION,
}
TYPES = {"bf16": torch.bfloat16, "f16": torch.float16, "f32": torch.float32}

Contender = Callable[[], torch.Tensor]


@dataclass(frozen=True)
class Inputs:
    q: torch.Tensor
    k: torch.Tensor
    v: torch.Tensor
    is_causal: bool

    @staticmethod
    def of(program: Path) -> "Inputs":
        """For a function of q, k and v, whose mask, if it has one, is causal."""
        text = program.read_text()
        q, k, v = (
            torch.randn(*map(int, shape.split("x")), dtype=TYPES[element], device="cuda")
            for shape, element in re.findall(r"%[qkv]: tensor<([\dx]+)x(\w+)>", text)
        )
        return Inputs(q, k, v, "%mask" in text)

    def exact(self) -> torch.Tensor:
        wide = (operand.float() for operand in (self.q, self.k, self.v))
        return Inputs(*wide, self.is_causal).by_torch(SDPBackend.MATH)

    def by_torch(self, backend: SDPBackend) -> torch.Tensor:
        with sdpa_kernel(backend):
            return scaled_dot_product_attention(self.q, self.k, self.v, is_causal=self.is_causal)

    def by_library(self, library: Path, name: str) -> Contender:
        entry = ctypes.CDLL(str(library))[f"lowtune_{name}_device"]
        out = torch.full_like(self.q, torch.nan)

        def call() -> torch.Tensor:
            pointers = [tensor.data_ptr() for tensor in (self.q, self.k, self.v, out)]
            if entry(*map(ctypes.c_void_p, [*pointers, torch.cuda.current_stream().cuda_stream])):
                sys.exit(f"{library} failed")
            return out

        return call


def emit(options: argparse.Namespace, program: Path, variant: str, library: Path) -> Path:
    database = ["--db", options.db] if options.db else []
    command = [options.lowtune, "emit", program, "--target", "cuda", "--variant", variant]
    done = subprocess.run(
        [*command, *database, "--format", "so", "-o", library],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(done.stderr)
    return library


def supported_peers(inputs: Inputs) -> dict[str, Contender]:
    peers: dict[str, Contender] = {}
    for name, backend in PEERS.items():
        try:
            inputs.by_torch(backend)
        except RuntimeError:
            continue
        peers[name] = partial(inputs.by_torch, backend)
    return peers


def check(contenders: dict[str, Contender], inputs: Inputs) -> None:
    exact = inputs.exact()
    limit = max(torch.finfo(inputs.q.dtype).eps / 2, 1e-5)
    for name, call in contenders.items():
        error = float((call().float() - exact).norm() / exact.norm())
        if not error <= limit:
            sys.exit(f"{name} is off by {error:.2g} of the result, and the limit is {limit:.2g}")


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


def compare(options: argparse.Namespace, program: Path, folder: Path) -> bool:
    """Prints a row of the table for each variant, and tells whether all meet the target."""
    variants: list[str] = options.variant or ["best"]
    paths = [folder / f"lib{program.stem}_{i}.so" for i in range(len(variants))]
    with ThreadPoolExecutor() as pool:
        libraries = list(pool.map(partial(emit, options, program), variants, paths))
    inputs = Inputs.of(program)
    peers = supported_peers(inputs)
    own = {v: inputs.by_library(p, program.stem) for v, p in zip(variants, libraries, strict=True)}
    check(own | peers, inputs)
    micros = micros_in_turns(own | peers, options.rounds)
    fastest = min(micros[name] for name in peers)
    theirs = " | ".join(f"{micros[name]:.1f}" if name in peers else "" for name in PEERS)
    for variant in variants:
        ratio = fastest / micros[variant]
        print(f"| `{program.stem}` | {variant} | {micros[variant]:.1f} | {theirs} | {ratio:.2f} |")
    return all(fastest / micros[variant] >= TARGET for variant in variants)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs="+", help="configs/kernels/gpu/attention_*")
    parser.add_argument("--lowtune", type=Path, default=Path("lowtune"))
    parser.add_argument("--db", type=Path, help="the database that holds the winners")
    parser.add_argument("--variant", action="append", help="as for emit; may be repeated")
    parser.add_argument("--rounds", type=int, default=50)
    options = parser.parse_args()
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}; microseconds\n")
    print(f"| kernel | variant | lowtune | {' | '.join(PEERS)} | the fastest over lowtune |")
    print("| --- | --- |" + " --: |" * (len(PEERS) + 2))
    with tempfile.TemporaryDirectory() as folder:
        met = [compare(options, program, Path(folder)) for program in options.programs]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
