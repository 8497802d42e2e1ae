"""Counts how often the other value of `conversion` or of `indexing` gives other code.

For random configs of each file, it compiles all four routes and compares the assembly or the PTX.
"""

import argparse
import itertools
import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VALUES = {"conversion": ("affine", "scf"), "indexing": ("affine", "memref")}
NAMES = (
    "kernels/matmul_256 kernels/conv_3x3_14 kernels/depthwise_3x3_56 kernels/softmax_1536x128 "
    "kernels/transpose_2048 kernels/sum_32m polybench/gemm polybench/gesummv polybench/heat_3d "
    "polybench/syrk"
)
PROGRAMS = [ROOT / f"configs/{name}.mlir" for name in NAMES.split()]


def codes_by_route(emit: list[str], seed: int, stage: str) -> dict[tuple[str, ...], str]:
    def output(*flags: str) -> str:
        return subprocess.run([*emit, *flags], capture_output=True, text=True, check=True).stdout

    with tempfile.NamedTemporaryFile() as scratch:
        drawn = output("--variant=random", f"--seed={seed}", "--json", "-o", scratch.name)
    codes = {}
    for route in itertools.product(*VALUES.values()):
        start = ",".join(f"{knob}={value}" for knob, value in zip(VALUES, route, strict=True))
        variants = [
            f"--variant={task['key']}:"
            + re.sub(r"conversion=\w+,indexing=\w+", start, task["config"])
            for task in json.loads(drawn)["tasks"]
        ]
        # Comments name the blocks of the IR.
        codes[route] = re.sub(r"(#|//).*", "", output(*variants, "--print-ir-after", stage))
    return codes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, default=PROGRAMS)
    parser.add_argument("--lowtune", default=ROOT / "build/bin/lowtune")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    for target, stage in (("cpu:x86-64-v4", "asm"), ("cuda:sm_90", "ptx")):
        pairs, differing = Counter[str](), Counter[str]()
        for program, seed in itertools.product(options.programs, range(options.seeds)):
            emit = [options.lowtune, "emit", program, "--target", target, "--threads", "2"]
            codes = codes_by_route([*map(str, emit), "--format", "mlir"], seed, stage)
            for a, b in itertools.combinations(codes, 2):
                changed = [knob for knob, x, y in zip(VALUES, a, b, strict=True) if x != y]
                if len(changed) == 1:
                    pairs[changed[0]] += 1
                    differing[changed[0]] += codes[a] != codes[b]
        for knob in VALUES:
            print(f"{target}: {knob} changes the code in {differing[knob]} of {pairs[knob]} pairs")


if __name__ == "__main__":
    main()
