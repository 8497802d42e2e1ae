"""The weights that all shapes of a model share, and how a checkpoint replaces them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from lowtune import _core
from lowtune._arrays import assign, is_array, is_tensor
from lowtune._core import InputError
from lowtune._safetensors import FLOATS, Blob, File

Checkpoint: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

RESERVED = "lowtune/"  # Starts the names in a saved model that are not weights.


@dataclass
class Naming:
    aliases: dict[str, list[str]] = field(default_factory=dict)  # Other keys in a checkpoint.
    optional: list[str] = field(default_factory=list)  # What a checkpoint may lack.


class Weights:
    def __init__(self, file: File | None = None, naming: Naming | None = None) -> None:
        self.file = file
        self.naming = naming or Naming()
        self.model = _core.Model(self.path)
        self.state: dict[str, Any] = {}  # Passed as arguments, since calls may update them.

    @property
    def path(self) -> str:
        return self.file.path if self.file else ""

    def read(self) -> dict[str, Blob]:
        stored = self.file.read() if self.file else {}
        state = {name: Blob.of(array) for name, array in self.state.items()}
        return {name: b for name, b in stored.items() if not name.startswith(RESERVED)} | state

    def add(self, constants: Mapping[str, Blob]) -> None:
        known = self.read() if constants else {}
        if new := {name: blob for name, blob in constants.items() if name not in known}:
            self.use(File.temporary(known | new))
            self.naming.optional += new

    def use(self, file: File) -> None:
        if self.file:
            self.model.load_weights(file.path)
        else:  # What has been built so far has no weights to share.
            self.model = _core.Model(file.path)
        self.file = file

    def replace(self, checkpoint: Checkpoint) -> None:
        old = self.read()
        if not old:
            raise InputError("the model has no named weights to replace")
        given, file = _open(checkpoint)
        new = self._match(old, given)
        as_given = all(given.get(name) is blob for name, blob in new.items())
        self.use(file if file and as_given else File.temporary(new))
        for name, array in self.state.items():
            values = new[name].to_array()
            assign(array, _like(array, values) if is_tensor(array) else values)

    def _match(self, old: dict[str, Blob], given: dict[str, Blob]) -> dict[str, Blob]:
        new = {name: old[name] for name in self.naming.optional if name in old}
        for name, blob in old.items():
            for key in (name, *self.naming.aliases.get(name, ())):
                if key in given:
                    new[name] = _fit(key, given[key], blob)
                    break
        if missing := sorted(old.keys() - new.keys()):
            listed = ", ".join(missing[:5]) + (", ..." if len(missing) > 5 else "")
            raise InputError(f"the new weights lack {len(missing)} of {len(old)}: {listed}")
        return new


def _like(tensor: Any, values: Any) -> Any:
    import torch

    return torch.as_tensor(values, device=tensor.device)


def _fit(name: str, new: Blob, old: Blob) -> Blob:
    if new.type == old.type:
        return new
    if new.type.shape == old.type.shape and {new.type.dtype, old.type.dtype} <= set(FLOATS):
        return new.cast(old.type.dtype)
    raise InputError(f"the new {name} is {new.type}, but the model needs {old.type}")


def _open(checkpoint: Checkpoint) -> tuple[dict[str, Blob], File | None]:
    if isinstance(checkpoint, Mapping):
        return {name: Blob.of(part) for name, part in checkpoint.items() if is_array(part)}, None
    if not isinstance(checkpoint, str | os.PathLike):
        raise InputError(f"weights are a path or a state dict, not a {type(checkpoint).__name__}")
    path = Path(checkpoint)
    files = list(map(File, sorted(path.glob("*.safetensors")) if path.is_dir() else [path]))
    if not files:
        raise InputError(f"{path} has no .safetensors file")
    blobs = {name: blob for file in files for name, blob in file.read().items()}
    return blobs, files[0] if len(files) == 1 else None


def from_checkpoint(checkpoint: Checkpoint) -> Weights:
    blobs, file = _open(checkpoint)
    return Weights(file or File.temporary(blobs))
