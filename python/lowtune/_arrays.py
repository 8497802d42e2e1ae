"""What NumPy arrays, torch tensors and other DLPack arrays have in common."""

import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

_DLPACK_CUDA = 2


class ArrayType(NamedTuple):
    dtype: str
    shape: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.dtype}[{', '.join(map(str, self.shape))}]"


def is_array(value: object) -> bool:
    return hasattr(type(value), "__dlpack__") and not isinstance(value, np.generic)


def is_tensor(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def is_on_gpu(value: Any) -> bool:
    return is_array(value) and bool(value.__dlpack_device__()[0] == _DLPACK_CUDA)


def target_for(target: str, values: Iterable[object]) -> str:
    if target != "auto":
        return target
    return "cuda" if any(map(is_on_gpu, values)) else "cpu"


def type_of(array: Any) -> ArrayType:
    if not hasattr(array, "dtype"):
        array = np.from_dlpack(array)
    return ArrayType(str(array.dtype).removeprefix("torch."), tuple(map(int, array.shape)))


def contiguous(value: Any) -> Any:
    """The value itself where it is row-major, or else a copy that is."""
    if is_tensor(value):
        return value.contiguous()
    if isinstance(value, np.ndarray) and not value.flags.c_contiguous:
        return value.copy()
    return value


def assign(array: Any, values: Any) -> None:
    (array.detach() if is_tensor(array) else array)[...] = values
