"""A saved model: one safetensors file, whose tensors are the weights, the MLIR and the code."""

import hashlib
import json
import os
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from lowtune import _safetensors, _tree
from lowtune._core import InputError
from lowtune._engine import Options, Source
from lowtune._frontend import Call, Frontend, Program
from lowtune._mlir import MlirFile
from lowtune._safetensors import Blob, File
from lowtune._weights import RESERVED, Naming, Weights

VERSION = "1"
_VERSION_KEY = "lowtune_format"
_MANIFEST = RESERVED + "manifest"


@dataclass(frozen=True)
class Shape:
    inputs: _tree.Tree
    program: Program
    code: bytes


@dataclass
class Sealed:
    """The front end of a loaded model whose source was not saved."""

    weights: Weights
    parameters: Sequence[str]
    takes_scalars: bool
    shapes: list[str] = field(default_factory=list)

    def example(self) -> Call | None:
        return None

    def convert(self, call: Call | None) -> Program:
        raise InputError(
            f"the model was saved for {' and '.join(self.shapes)}, not for {call or '()'}; "
            "call it with these shapes before you save it"
        )


class _Writer:
    def __init__(self) -> None:
        self.blobs: dict[str, Blob] = {}

    def bytes_(self, data: bytes, name: str = "") -> str:
        name = name or RESERVED + hashlib.sha256(data).hexdigest()
        self.blobs[name] = Blob.of(np.frombuffer(data, np.uint8))
        return name

    def source(self, source: Source) -> dict[str, Any]:
        return {
            "path": Path(source.path).name,
            "function": source.function,
            "arguments": source.arguments,
            "contents": self.bytes_(source.contents or b""),
        }

    def shape(self, shape: Shape) -> dict[str, Any]:
        outputs = shape.program.outputs
        return {
            "inputs": _tree.to_json(shape.inputs),
            "outputs": _tree.to_json(outputs) if outputs else None,
            "source": self.source(shape.program.source),
            "is_checked": shape.program.is_checked,
            "code": self.bytes_(shape.code),
        }


def write(
    path: str | os.PathLike[str], frontend: Frontend, options: Options, shapes: list[Shape]
) -> None:
    target = Path(path).resolve()
    if target.exists() and not _is_saved_model(target):
        raise InputError(f"{path} exists and is not a saved model; remove it, or save elsewhere")
    if not target.parent.is_dir():
        raise InputError(f"cannot save {path}: there is no folder {target.parent}")
    writer = _Writer()
    # A lowtune from before there were alternatives still reads a model that forces none.
    kept = ["target", "threads", "precision", *(["alternatives"] if options.alternatives else [])]
    manifest = {
        "options": {key: getattr(options, key) for key in kept},
        "parameters": frontend.parameters,
        "takes_scalars": frontend.takes_scalars,
        "naming": asdict(frontend.weights.naming),
        "state": shapes[0].program.state,
        "source": writer.source(frontend.source) if type(frontend) is MlirFile else None,
        "shapes": list(map(writer.shape, shapes)),
    }
    writer.bytes_(json.dumps(manifest).encode(), _MANIFEST)
    # Renaming leaves the old file to the models that have it mapped.
    with tempfile.TemporaryDirectory(prefix=".lowtune-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch()
        mode = draft.stat().st_mode  # By the umask, where safetensors would make it private.
        _safetensors.write(draft, frontend.weights.read() | writer.blobs, {_VERSION_KEY: VERSION})
        draft.chmod(mode)
        draft.replace(target)


def _is_saved_model(path: Path) -> bool:
    try:
        return path.is_file() and _VERSION_KEY in File(path).metadata
    except InputError:
        return False


def read(path: str | os.PathLike[str]) -> tuple[Frontend, Options, list[Shape]]:
    file = File(path)
    version = file.metadata.get(_VERSION_KEY)
    if version is None:
        raise InputError(f"{path} is not a saved model; load_weights reads plain weights")
    if version != VERSION:
        raise InputError(f"{path} has format {version}, and this lowtune reads format {VERSION}")
    try:
        return _parse(file)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error}") from error


def _parse(file: File) -> tuple[Frontend, Options, list[Shape]]:
    blobs = file.read()
    manifest = json.loads(blobs[_MANIFEST].data.tobytes())
    state = tuple(manifest["state"])

    def bytes_(name: str) -> bytes:
        data = blobs[name].data.tobytes()
        if name != RESERVED + hashlib.sha256(data).hexdigest():
            raise ValueError("its code does not match its checksum")
        return data

    def source(entry: dict[str, Any]) -> Source:
        arguments = tuple(entry["arguments"])
        return Source(entry["path"], entry["function"], arguments, bytes_(entry["contents"]))

    def shape(entry: dict[str, Any]) -> Shape:
        outputs = _tree.from_json(entry["outputs"]) if entry["outputs"] else None
        program = Program(source(entry["source"]), outputs, state, entry["is_checked"])
        return Shape(_tree.from_json(entry["inputs"]), program, bytes_(entry["code"]))

    weights = Weights(file, Naming(**manifest["naming"]))
    weights.state = {name: blobs[name].to_array() for name in state}
    frontend: Frontend = Sealed(weights, manifest["parameters"], manifest["takes_scalars"])
    if manifest["source"]:
        frontend = MlirFile(source(manifest["source"]), weights)
    return frontend, Options(**manifest["options"]), list(map(shape, manifest["shapes"]))
