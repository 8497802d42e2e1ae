#!/usr/bin/env python3
"""Tunes CPU tasks with the default search, and with five times as many random trials.

Each tuning has a database of its own in the work folder, so none learns from another, and the
same command goes on after an interruption. The winners of a task are then timed again together.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parents[2]
KERNELS = ("matmul_256", "depthwise_3x3_56", "layer_norm_512x768")


def output_of(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def winner(args: argparse.Namespace, kernel: Path, search: str, trials: int, seed: int) -> str:
    name = f"{kernel.stem}-{args.threads}t-{search}-{trials}-{seed}"
    result = args.work / f"{name}.json"
    if not result.exists():
        print(name, file=sys.stderr)
        command = [args.bin / "lowtune", "tune", kernel, "--db", args.work / f"{name}.db"]
        command += ["--target", "cpu", "--threads", args.threads, "--json"]
        result.write_text(
            output_of(*command, "--search", search, "--trials", trials, "--seed", seed)
        )
    return str(json.loads(result.read_text())["tasks"][0]["config"])


def compare(args: argparse.Namespace, kernel: Path) -> str:
    configs = [""]  # The default.
    for seed in range(args.seeds):
        configs.append(winner(args, kernel, "model", args.trials, seed))
        configs.append(winner(args, kernel, "random", args.random_trials, seed))
    lines = output_of(args.bin / "search_retime", kernel, args.threads, args.rounds, *configs)
    default, *micros = map(float, lines.split()[::2])
    model, drawn = micros[0::2], micros[1::2]
    cells = [kernel.stem, f"{default:.1f}"]
    cells += [f"{geometric_mean(t):.1f} ({min(t):.1f} to {max(t):.1f})" for t in (model, drawn)]
    cells += [f"{geometric_mean(model) / geometric_mean(drawn):.3f}"]
    cells += [f"{max(model) / min(model) - 1:.1%}"]
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kernels = [ROOT / f"configs/kernels/{name}.mlir" for name in KERNELS]
    parser.add_argument("kernels", nargs="*", type=Path, default=kernels, help="one task each")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--random-trials", type=int, default=500)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=31, help="of the joint timing")
    parser.add_argument("--work", type=Path, default=ROOT / "build/against-random")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)

    print(
        f"| task | default, us | model at {args.trials}, us | random at {args.random_trials}, us "
        "| model / random | model's slowest over its fastest |\n| --- |" + " --: |" * 5
    )
    for kernel in args.kernels:
        print(compare(args, kernel), flush=True)


if __name__ == "__main__":
    main()
