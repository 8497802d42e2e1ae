"""Runs every experiment in configs/ at a small budget, and sees that they cover every input there.

usage: run_all.py LOWTUNE CONFIGS
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

lowtune, configs = sys.argv[1], Path(sys.argv[2]).resolve()
tuned = set()
with tempfile.TemporaryDirectory() as scratch:
    for experiment in sorted(configs.rglob("*.toml")):
        if experiment.parent.name == "recipes":
            continue
        if experiment.parent.name == "study":
            inputs = tomllib.loads(experiment.read_text())["inputs"]
            assert all((experiment.parent / path).exists() for path in inputs), experiment
            flags = [str(configs / "kernels/matmul_batched.mlir"), "--trials", "1"]
            flags += ["--emulate"] * experiment.stem.endswith("_gpu")
        else:
            flags = ["--target", "cpu", "--trials", "1", "--time", "1s"]
            if experiment.stem == "gpu_kernels":
                flags.append(str(configs / "kernels/gpu/matmul_f16_1024.mlir"))
            if experiment.stem == "polybench_large":
                flags.append(str(configs / "polybench_large/trisolv.mlir"))
        command = [lowtune, "tune", "--config", str(experiment), "--json", *flags]
        print(*command, flush=True)
        result = json.loads(subprocess.check_output(command, cwd=scratch))
        assert result["tasks"] and all(task["config"] for task in result["tasks"]), experiment
        tuned |= {Path(program["path"]).resolve() for program in result["programs"]}

# These fill a large GPU, and would take minutes on a CPU or in the emulator.
large = {*configs.glob("kernels/gpu/*.mlir"), *configs.glob("polybench_large/*.mlir")}
for kernel in large:
    assert b"gpu.launch" in subprocess.check_output(
        [
            lowtune,
            "emit",
            kernel,
            "--target=cuda:sm_90",
            "--variant=default",
            "--format=mlir",
            "-o-",
        ]
    ), kernel

missed = set(configs.rglob("*.mlir")) - tuned - large - set(configs.glob("recipes/*"))
assert not missed, f"no experiment tunes {missed}"
