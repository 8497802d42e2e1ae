"""Times fused attention on the CPU in turns with PyTorch's fused kernel, at f32."""

import argparse
import statistics
import tempfile
from functools import partial
from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention
from turns import in_turns

import lowtune

CASES = [(12, 64, False), (12, 64, True), (12, 32, False), (8, 128, True)]


def measure(
    shape: tuple[int, ...], is_causal: bool, options: argparse.Namespace, db: Path
) -> tuple[float, float]:
    """lowtune's seconds, and PyTorch's over those."""
    inputs = tuple(torch.randn(shape) for _ in range(3))

    def attend(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        return scaled_dot_product_attention(q, k, v, is_causal=is_causal)

    fast = lowtune.compile(
        attend, inputs, target="cpu", threads=options.threads, time=options.time, db=db
    )
    with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
        torch.testing.assert_close(fast(*inputs), attend(*inputs))
        runs = {"lowtune": partial(fast, *inputs), "pytorch": partial(attend, *inputs)}
        times = in_turns(runs, options.rounds)
    ratios = [b / a for a, b in zip(times["lowtune"], times["pytorch"], strict=True)]
    return statistics.median(times["lowtune"]), statistics.median(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", nargs="+", type=int, default=[512, 2048])
    parser.add_argument("--time", help="of each search; by default there is none")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.set_grad_enabled(False)
    print("| tokens | heads | head size | causal | ms | PyTorch |\n|" + " --: |" * 6)
    with tempfile.TemporaryDirectory() as folder:
        for tokens in options.tokens:
            for heads, size, is_causal in CASES:
                db = Path(folder, "lowtune.db")
                seconds, ratio = measure((1, heads, tokens, size), is_causal, options, db)
                case = f"{tokens} | {heads} | {size} | {'yes' if is_causal else 'no'}"
                print(f"| {case} | {seconds * 1e3:.2f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
