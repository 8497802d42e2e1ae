"""Runs torch-mlir's passes in a process of their own, since some graphs make them abort."""

import importlib.util
import re
import subprocess
from pathlib import Path

from lowtune._core import InputError

TO_LINALG = "torch-backend-to-linalg-on-tensors-backend-pipeline"


class ConversionError(InputError):
    """A graph that is valid, but that lowtune cannot be given."""


def require(package: str, purpose: str) -> Path:
    spec = importlib.util.find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        name = package.replace("_", "-")
        raise ModuleNotFoundError(f"{purpose} needs {name}: pip install {name}", name=package)
    return Path(next(iter(spec.submodule_search_locations)))


def run_passes(module: bytes, *passes: str) -> str:
    tool = require("torch_mlir", "converting a model") / "_mlir_libs" / "torch-mlir-opt"
    pipeline = f"--pass-pipeline=builtin.module({','.join(passes)})"
    flags = ["--mlir-print-debuginfo", "--mlir-print-op-on-diagnostic=false"]
    done = subprocess.run([tool, pipeline, *flags], input=module, capture_output=True, check=False)
    if done.returncode == 0:
        return done.stdout.decode()
    raise ConversionError(f"torch-mlir: {_reason(done)}")


def _reason(done: subprocess.CompletedProcess[bytes]) -> str:
    said = re.search(r"(?:error: |Assertion |ERROR: )(.*)", done.stderr.decode(errors="replace"))
    if not said:
        return f"it ended with status {done.returncode}"
    if unknown := re.search(
        r'name = "([\w.]+)"|legalize operation \'(?!torch.operator)(.*?)\'', said[1]
    ):
        return f"no lowering of {unknown[1] or unknown[2]}"
    return said[1][:300]
