"""Times lowtune's attention beside PyTorch's fused kernels, on the first GPU.

Each file is emitted as a library, with the winner that the database holds. All contenders must
first agree with attention in f32, and are then timed as in_turns.py says.

It needs PyTorch for CUDA, and exits with 1 where a result is wrong or a ratio is below the target.
"""

import argparse
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from in_turns import TYPES, Contender, contender, emit, micros_in_turns
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

TARGET = 0.8
PEERS = {
    "cuDNN": SDPBackend.CUDNN_ATTENTION,
    "flash": SDPBackend.FLASH_ATTENTION,
    "efficient": SDPBackend.EFFICIENT_ATTENTION,
}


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
        wide = Inputs(self.q.float(), self.k.float(), self.v.float(), self.is_causal)
        return wide.by_torch(SDPBackend.MATH)

    def by_torch(self, backend: SDPBackend) -> torch.Tensor:
        with sdpa_kernel(backend):
            return scaled_dot_product_attention(self.q, self.k, self.v, is_causal=self.is_causal)

    def by_library(self, library: Path, name: str) -> Contender:
        return contender(library, name, [self.q, self.k, self.v], torch.empty_like(self.q))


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


def compare(options: argparse.Namespace, program: Path, folder: Path) -> bool:
    """Prints a row of the table for each variant, and tells whether all meet the target."""
    variants: list[str] = options.variant or ["best"]
    paths = [folder / f"lib{program.stem}_{i}.so" for i in range(len(variants))]
    with ThreadPoolExecutor() as pool:
        libraries = list(
            pool.map(partial(emit, options.lowtune, options.db, program), variants, paths)
        )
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
