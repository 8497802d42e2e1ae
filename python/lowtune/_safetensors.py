"""Safetensors files as raw bytes, since NumPy has no bfloat16 and torch may be absent."""

import json
import mmap
import os
import tempfile
import weakref
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import safetensors

from lowtune._arrays import ArrayType, is_tensor, type_of
from lowtune._core import InputError

_DTYPES = {
    "BOOL": "bool",
    "BF16": "bfloat16",
    "C64": "complex64",
    "F8_E4M3": "float8_e4m3fn",
    "F8_E5M2": "float8_e5m2",
    **{f"F{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"I{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"U{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
}
FLOATS = ("bfloat16", "float16", "float32", "float64")


@dataclass(frozen=True)
class Blob:
    type: ArrayType
    data: npt.NDArray[np.uint8]

    @staticmethod
    def of(array: Any) -> "Blob":
        """Shares the memory of a row-major array on the host."""
        if not is_tensor(array):
            array = np.asarray(array)
            return Blob(type_of(array), array.ravel().view(np.uint8))
        import torch

        flat = array.detach().cpu().resolve_conj().contiguous().as_strided([array.numel()], [1])
        return Blob(type_of(array), flat.view(torch.uint8).numpy())

    def to_array(self) -> Any:
        """A copy: a NumPy array, or a torch tensor for the types that NumPy lacks."""
        dtype, shape = self.type
        if not dtype.startswith(("bfloat", "float8")):
            return self.data.copy().view(dtype).reshape(shape)
        import torch

        return torch.from_numpy(self.data.copy()).view(getattr(torch, dtype)).reshape(shape)

    def cast(self, dtype: str) -> "Blob":
        """From one of FLOATS to another, rounding to nearest even."""
        values: npt.NDArray[Any]
        if self.type.dtype == "bfloat16":
            values = (self.data.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
        else:
            values = self.data.view(self.type.dtype)
        if dtype == "bfloat16":
            bits = values.astype(np.float32).view(np.uint32)
            rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
            values = np.where(np.isnan(values), 0x7FC0, rounded).astype(np.uint16)
        else:
            values = values.astype(dtype, copy=False)
        return Blob(ArrayType(dtype, self.type.shape), values.view(np.uint8))


def write(path: Path, blobs: Mapping[str, Blob], metadata: dict[str, str] | None = None) -> None:
    specs = {
        name: safetensors.TensorSpec(
            dtype=blob.type.dtype,
            shape=blob.type.shape,
            data_ptr=blob.data.ctypes.data,
            data_len=blob.data.nbytes,
        )
        for name, blob in blobs.items()
    }
    try:
        safetensors.serialize_file(specs, path, metadata=metadata)
    except safetensors.SafetensorError as error:
        raise OSError(f"cannot write {path}: {error}") from error


class File:
    """An open file. `path` leads to it even after it has been replaced or removed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            self._descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        weakref.finalize(self, os.close, self._descriptor)
        self.path = f"/proc/self/fd/{self._descriptor}"
        try:
            with safetensors.safe_open(path, framework="np") as checked:
                self.metadata: dict[str, str] = checked.metadata() or {}
        except (safetensors.SafetensorError, OSError) as error:
            raise InputError(f"{path} is damaged, or not a safetensors file: {error}") from error

    @staticmethod
    def temporary(blobs: Mapping[str, Blob]) -> "File":
        with tempfile.TemporaryDirectory(prefix="lowtune-") as folder:
            path = Path(folder, "weights.safetensors")
            write(path, blobs)
            return File(path)

    def read(self) -> dict[str, Blob]:
        """Maps the tensors, for as long as one of them lives."""
        data = np.frombuffer(mmap.mmap(self._descriptor, 0, access=mmap.ACCESS_READ), np.uint8)
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        header = json.loads(data[8:start].tobytes())
        return {
            name: Blob(
                ArrayType(_DTYPES[entry["dtype"]], tuple(entry["shape"])),
                data[start:][slice(*entry["data_offsets"])],
            )
            for name, entry in header.items()
            if name != "__metadata__" and entry["dtype"] in _DTYPES
        }
