#!/usr/bin/env python3
"""Tunes a CPU task with several seeds, and shows how far apart their winners are.

Each seed has an empty database. The winners and the default are then timed in turns.
"""

import argparse
import tempfile
from pathlib import Path

from against_random import ROOT, output_of, winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    depthwise = ROOT / "configs/kernels/depthwise_3x3_56.mlir"
    parser.add_argument("kernel", nargs="?", type=Path, default=depthwise, help="of one task")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(5))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=31, help="of the joint timing")
    parser.add_argument("--work", type=Path, help="keeps the tunings, and resumes from them")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        args.work = args.work or Path(scratch)
        args.work.mkdir(parents=True, exist_ok=True)
        configs = [winner(args, args.kernel, "model", args.trials, seed) for seed in args.seeds]
    retime = [args.bin / "search_retime", args.kernel, args.threads, args.rounds]
    times = [float(word) for word in output_of(*retime, "", *configs).split()]
    columns = {"all turns": times[0::2], "the quietest tenth": times[1::2]}
    print(f"| seed | {', us | '.join(columns)}, us | config |\n| --- | --: | --: | --- |")
    names = ["default", *args.seeds]
    for name, usual, quiet, config in zip(names, *columns.values(), ["", *configs], strict=True):
        print(f"| {name} | {usual:.1f} | {quiet:.1f} | {config} |")
    for name, (_, *micros) in columns.items():
        print(f"In {name} the slowest winner is {max(micros) / min(micros) - 1:.1%} behind.")


if __name__ == "__main__":
    main()
