"""Shows what it costs to emit each kind of long program, and one ten times as long.

usage, from the root of the repository: python3 -m experiments.growth.benchmark build/bin/lowtune
"""

import argparse
import tempfile
from pathlib import Path

from experiments.cost import cost_of
from experiments.growth.kinds import KINDS

TARGETS = ["cpu", "cuda:sm_90"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lowtune", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS), metavar="KIND")
    options = parser.parse_args()
    headings = ["kind", "length", *(f"{t}: {what}" for t in TARGETS for what in ("s", "x 10"))]
    print("|", " | ".join([*headings, "MiB", "x 10"]), "|")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / "short.mlir", Path(folder) / "long.mlir"]
        for name in options.kinds:
            kind = KINDS[name]
            for file, length in zip(files, [kind.length, 10 * kind.length], strict=True):
                file.write_text(kind.program(length).text())
            command = [str(options.lowtune), "emit", "--variant=default", "--format=so"]
            command += ["-o", f"{folder}/library.so"]
            costs = [cost_of([*command, "--target", t, str(f)]) for t in TARGETS for f in files]
            cells = [f"`{name}`", str(kind.length), *(f"{cost.seconds:.2f}" for cost in costs)]
            cells += [f"{max(cost.mebibytes for cost in costs[i::2]):.0f}" for i in (0, 1)]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
