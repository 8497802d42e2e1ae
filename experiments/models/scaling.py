"""Shows how the time and memory of `lowtune space` grow with a model's depth.

usage, from the root of the repository: python3 -m experiments.models.scaling build/bin/lowtune
"""

import argparse
import tempfile
from pathlib import Path

from experiments.cost import cost_of
from scripts.fixtures.linalg import Function
from scripts.fixtures.vision import bottleneck

LAYERS_PER_BLOCK = 3


def residual_network(blocks: int) -> str:
    function = Function()
    x = function.argument(1, 256, 56, 56)
    for _ in range(blocks):
        x = bottleneck(function, x, 64, 1)
    return function.text("", "network", x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lowtune", type=Path)
    parser.add_argument("--blocks", type=int, nargs="+", default=[2, 20, 200])
    options = parser.parse_args()
    print("convolutions  CPU s    MiB")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "network.mlir"
        for blocks in options.blocks:
            model.write_text(residual_network(blocks))
            seconds, memory = cost_of([str(options.lowtune), "space", "--target=cpu", str(model)])
            print(f"{LAYERS_PER_BLOCK * blocks:12}  {seconds:5.2f}  {memory:5.0f}", flush=True)


if __name__ == "__main__":
    main()
