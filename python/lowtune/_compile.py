"""`lowtune.compile`, which chooses a front end for the model."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lowtune import _torch_mlir, _weights
from lowtune._compiled import Budget, Compiled
from lowtune._core import InputError
from lowtune._engine import Options, Source
from lowtune._frontend import Frontend
from lowtune._mlir import MlirFile


def compile(
    model: Any,
    example_inputs: Any = None,
    *,
    time: str | float | None = None,
    trials: int | None = None,
    target: str = "auto",
    threads: int | None = None,
    precision: str = "default",
    alternatives: str = "",
    db: str | os.PathLike[str] = "lowtune.db",
    jobs: int | None = None,
    seed: int = 0,
    function: str = "",
    weights: _weights.Checkpoint | None = None,
) -> Compiled:
    """Compiles a torch module or function, an MLIR, ONNX or StableHLO file, or an export of JAX.

    `example_inputs` is a tuple of positional arguments, one array, or a dict of keyword arguments.
    With `time` or `trials` it searches at their shapes. Without, it takes the winners in `db`, or
    the nearest ones.
    """
    frontend = _frontend(model, function, weights)
    compiled = Compiled(frontend, Options(target, threads, precision, db, jobs, alternatives))
    call = None
    if isinstance(example_inputs, Mapping):
        call = compiled._flatten((), dict(example_inputs))
    elif isinstance(example_inputs, tuple | list):
        call = compiled._flatten(example_inputs, {})
    elif example_inputs is not None:
        call = compiled._flatten((example_inputs,), {})
    compiled._prepare(call, Budget(time, trials, seed))
    return compiled


def _frontend(model: Any, function: str, weights: _weights.Checkpoint | None) -> Frontend:
    is_path = isinstance(model, str | os.PathLike)
    if is_path and Path(model).suffix != ".onnx":
        return _mlir_frontend(Path(model), function, weights)
    if function:
        raise InputError("function= chooses among those of an MLIR file")
    frontend = _onnx_frontend(Path(model)) if is_path else _object_frontend(model)
    if weights is not None:
        frontend.weights.replace(weights)
    return frontend


def _mlir_frontend(path: Path, function: str, checkpoint: _weights.Checkpoint | None) -> Frontend:
    try:
        source = Source(path, function, contents=path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    weights = _weights.Weights() if checkpoint is None else _weights.from_checkpoint(checkpoint)
    if not _is_stablehlo(source.contents or b""):
        return MlirFile(source, weights)
    _torch_mlir.require("torch_mlir", "reading StableHLO")
    from lowtune._stablehlo import StableHloFile

    return StableHloFile(source, weights)


def _is_stablehlo(contents: bytes) -> bool:
    if contents.startswith(b"ML\xefR"):
        return b"stablehlo\0" in contents or b"vhlo\0" in contents
    is_op = re.compile(rb'^[^/"\n]*"?stablehlo\.\w', re.MULTILINE)
    return b"stablehlo." in contents and bool(is_op.search(contents))


def _onnx_frontend(path: Path) -> Frontend:
    for package in ("onnx", "torch_mlir"):
        _torch_mlir.require(package, "reading ONNX")
    from lowtune._onnx import OnnxFile

    return OnnxFile(path)


def _object_frontend(model: Any) -> Frontend:
    if "jax" in sys.modules and isinstance(model, sys.modules["jax"].export.Exported):
        _torch_mlir.require("torch_mlir", "compiling an export of JAX")
        from lowtune._jax import JaxExport

        return JaxExport(model)
    if not callable(model):
        raise InputError(
            f"cannot compile a {type(model).__name__}; give a torch module or function, the path "
            "of an MLIR, ONNX or StableHLO file, or a jax.export.Exported"
        )
    for package in ("torch", "torch_mlir"):
        _torch_mlir.require(package, "compiling a model of PyTorch")
    from lowtune._torch import TorchModel

    return TorchModel(model)
