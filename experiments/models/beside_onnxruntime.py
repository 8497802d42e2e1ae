"""Times a library from `lowtune emit --format so` in turns with ONNX Runtime's CPU provider.

The model takes one float32 tensor and gives one. Needs NumPy and onnxruntime.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from emitted import Array, lowtune_runner


def onnx_runner(path: Path, threads: int, image: Array) -> Callable[[], Array]:
    settings = onnxruntime.SessionOptions()
    settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    settings.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"])
    feed = {session.get_inputs()[0].name: image}
    return lambda: session.run(None, feed)[0]


def wait_until_idle() -> None:
    """Both runtimes leave threads spinning after a call, which would take cores from the other."""
    pause, deadline = 0.02, time.monotonic() + 5
    while time.monotonic() < deadline:
        before = time.process_time()
        time.sleep(pause)
        if time.process_time() - before < pause / 10:
            return
    sys.exit("threads keep spinning between calls; unset OMP_WAIT_POLICY and GOMP_SPINCOUNT")


def turn(run: Callable[[], Array], calls: int) -> float:
    """The median seconds of a call, with threads awake and caches as the model leaves them."""
    wait_until_idle()
    run()
    times = []
    for _ in range(calls):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("onnx", type=Path)
    parser.add_argument("input", type=Path, help="a .npy file")
    parser.add_argument("--threads", type=int, required=True, help="as given to lowtune emit")
    parser.add_argument("--expected", type=Path, help="the framework's output, a .npy file")
    parser.add_argument("--rounds", type=int, default=15, help="turns for each (default 15)")
    parser.add_argument("--calls", type=int, default=7, help="timed calls a turn (default 7)")
    options = parser.parse_args()
    if min(options.threads, options.rounds, options.calls) < 1:
        parser.error("--threads, --rounds and --calls take numbers from 1")

    image = np.ascontiguousarray(np.load(options.input), np.float32)
    peer = onnx_runner(options.onnx, options.threads, image)
    references = {"ONNX Runtime": peer()}
    if options.expected:
        references["the framework"] = np.load(options.expected)
    tuned = lowtune_runner(options.library, image, np.full_like(peer(), np.nan))

    rounds = [
        (turn(tuned, options.calls), turn(peer, options.calls)) for _ in range(options.rounds)
    ]
    ours, theirs = (statistics.median(times) for times in zip(*rounds, strict=True))
    ratios = sorted(peer_time / own_time for own_time, peer_time in rounds)
    print(f"lowtune: {ours * 1e3:.2f} ms")
    print(f"ONNX Runtime {onnxruntime.__version__}: {theirs * 1e3:.2f} ms")
    print(
        f"lowtune's share of its speed on {options.threads} threads: "
        f"{statistics.median(ratios):.3f} (rounds from {ratios[0]:.3f} to {ratios[-1]:.3f})"
    )
    for name, reference in references.items():
        print(
            f"largest difference from {name}: {np.abs(tuned() - reference).max():.2g}, "
            f"in values up to {np.abs(reference).max():.2g}"
        )


if __name__ == "__main__":
    main()
