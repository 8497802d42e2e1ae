"""Times bf16 and int8 products on the CPU in turns with PyTorch, which takes them to oneDNN."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

import lowtune

sys.path.append(str(Path(__file__).parents[1] / "models"))
from turns import in_turns

SHAPES = ["1024x1024x1024", "512x3072x768", "128x768x3072", "32x4096x1024", "197x1000x390"]
KINDS = ["bf16-mm", "bf16-linear", "int8-mm", "int8-linear"]

# A function for lowtune, its arguments, and each of PyTorch's ways to the same result.
Case = tuple[Callable[..., Tensor], tuple[Tensor, ...], list[Callable[[], Tensor]]]


def bf16_case(is_linear: bool, m: int, n: int, k: int) -> Case:
    a = torch.randn(m, k).bfloat16()
    if not is_linear:
        b = (torch.randn(k, n) / k**0.5).bfloat16()
        return lambda x, y: x @ y, (a, b), [lambda: a @ b]
    layer = torch.nn.Linear(k, n, dtype=torch.bfloat16).eval()
    ops = torch.ops.mkldnn
    packed = ops._reorder_linear_weight(layer.weight, m)
    ways = [lambda: layer(a), lambda: ops._linear_pointwise(a, packed, layer.bias, "none", [], "")]
    return layer, (a,), ways


def int8_case(is_linear: bool, m: int, n: int, k: int) -> Case:
    a, b = (torch.randint(-128, 128, shape, dtype=torch.int8) for shape in ((m, k), (k, n)))
    if not is_linear:
        return lambda x, y: torch._int_mm(x, y), (a, b), [lambda: torch._int_mm(a, b)]
    weight, scales, zeros = b.T.contiguous(), torch.rand(n) / k, torch.zeros(n, dtype=torch.int64)

    def layer(x: Tensor) -> Tensor:
        return torch._int_mm(x, weight.T) * scales

    ops = torch.ops.onednn
    packed = ops.qlinear_prepack(weight, [m, k])
    rest = (packed, scales, zeros, None, 1.0, 0, torch.float32, "none", (), "")
    # On signed activations it falls back to oneDNN's reference code.
    unsigned = (a.int() + 128).to(torch.uint8)
    ways = [
        lambda: layer(a),
        lambda: ops.qlinear_pointwise(unsigned, 1.0, 128, *rest),
    ]
    return layer, (a,), ways


def measure(case: Case, options: argparse.Namespace, db: Path) -> tuple[float, float]:
    """lowtune's seconds, and those of PyTorch's fastest way over them."""
    function, inputs, ways = case
    fast = lowtune.compile(
        function, inputs, target="cpu", threads=options.threads, time=options.time, db=db
    )
    result = fast(*inputs)
    tolerance = 0.02 if result.is_floating_point() else 0
    for way in ways:
        torch.testing.assert_close(result, way(), atol=tolerance, rtol=tolerance)
    runs = {str(number): way for number, way in enumerate(ways)}
    times = in_turns({"lowtune": partial(fast, *inputs), **runs}, options.rounds)
    own = times.pop("lowtune")
    peer = min(times.values(), key=statistics.median)
    return statistics.median(own), statistics.median(b / a for a, b in zip(own, peer, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", default=SHAPES, help="as MxNxK")
    parser.add_argument("--kinds", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--time", help="of each search; by default there is none")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.set_grad_enabled(False)
    print("| kind | M x N x K | µs | GOP/s | PyTorch |\n| --- | --- |" + " --: |" * 3)
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for kind in options.kinds:
            make = bf16_case if kind.startswith("bf16") else int8_case
            for shape in options.shapes:
                m, n, k = map(int, shape.split("x"))
                case = make(kind.endswith("linear"), m, n, k)
                seconds, ratio = measure(case, options, Path(folder, "lowtune.db"))
                ratios.append(ratio)
                speed = f"{seconds * 1e6:.0f} | {2e-9 * m * n * k / seconds:.0f}"
                print(f"| {kind} | {shape} | {speed} | {ratio:.2f} |", flush=True)
    print(f"\ngeometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}")


if __name__ == "__main__":
    main()
