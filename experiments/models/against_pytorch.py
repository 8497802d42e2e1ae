"""Tunes a model from export.py for CUDA, and holds the emitted library against PyTorch's output.

It runs on the first GPU, or on the tests' fake driver where that is on LD_LIBRARY_PATH. Needs NumPy
and a C compiler. Further options go to `lowtune tune`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from emitted import Array, lowtune_runner

# Of the largest output. Sums of f32 in another order stay well below it, and TF32 does not.
TOLERANCE = 1e-5


def tune(lowtune: Path, model: Path, folder: Path, options: list[str]) -> Path:
    """Gives the library. Exits unless the whole program passed its check."""
    command = [str(lowtune), "tune", str(model), "--target", "cuda", "--json"]
    command += ["--emit", "so", "--output-dir", str(folder), *options]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(f"lowtune tune ended with status {done.returncode}")
    result = json.loads(done.stdout)
    tasks, program = result["tasks"], result["programs"][0]
    print(f"device: {tasks[0]['device']}")
    print(f"{len(tasks)} tasks, {sum(task['trials'] for task in tasks)} trials")
    print(f"the whole program against the {program['reference']} one: {program['check']}")
    if program["check"] != "passed":
        sys.exit("the tuned program did not pass lowtune's own check")
    return folder / f"{model.stem}.so"


def agrees(call: str, got: Array, expected: Array) -> bool:
    difference, largest = np.abs(got - expected).max(), np.abs(expected).max()
    print(
        f"{call}: differs from PyTorch by at most {difference:.2g}, in values up to {largest:.2g}; "
        f"class {got.argmax()}, and PyTorch's is {expected.argmax()}"
    )
    return bool(difference <= TOLERANCE * largest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("lowtune", type=Path, help="the program")
    parser.add_argument("model", type=Path, help="NAME.mlir, beside NAME.input.npy and .output.npy")
    options, for_tune = parser.parse_known_args()
    try:
        image = np.load(options.model.with_suffix(".input.npy"))
        expected = np.load(options.model.with_suffix(".output.npy"))
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing; export.py writes it")

    with tempfile.TemporaryDirectory() as folder:
        output = np.empty_like(expected)
        run = lowtune_runner(
            tune(options.lowtune, options.model, Path(folder), for_tune), image, output
        )
        # The first call alone uploads and prepares the weights.
        for call in ("first call", "second call"):
            output.fill(np.nan)
            if not agrees(call, run(), expected):
                sys.exit(f"that is more than {TOLERANCE:g} of the largest value")


if __name__ == "__main__":
    main()
