"""Keeps the outputs of a graph sharing memory with its inputs, and with each other, as in PyTorch.

Only the bases of such views are compiled. The views are taken of those again in each call.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor

from lowtune._torch_mlir import ConversionError


@dataclass(frozen=True)
class View:
    base: int  # Among the bases, or from the end among the inputs.
    layout: tuple[Sequence[int], Sequence[int], int] | None  # Sizes, strides and offset.

    def of(self, arrays: Sequence[Tensor]) -> Tensor:
        base = arrays[self.base]
        if self.layout is None:
            return base
        sizes, strides, offset = self.layout
        return base.as_strided(sizes, strides, base.storage_offset() + offset)


def storage(tensor: Tensor) -> int:
    return int(tensor.untyped_storage()._cdata)


def split(outputs: Sequence[Any], inputs: Sequence[Any]) -> tuple[list[Tensor], list[Any]]:
    """The bases, and for each output its View, or itself if it is not a tensor."""
    owners = {
        storage(x): (position - len(inputs), x)
        for position, x in enumerate(inputs)
        if isinstance(x, Tensor)
    }
    sharers = Counter(storage(output) for output in outputs if isinstance(output, Tensor))
    bases: list[Tensor] = []

    def view(output: Tensor) -> View:
        key = storage(output)
        if key not in owners:
            is_shared = sharers[key] > 1 and output._base is not None
            bases.append(output._base if is_shared else output)
            owners[key] = len(bases) - 1, bases[-1]
        position, base = owners[key]
        if output is base:
            return View(position, None)
        if output.dtype != base.dtype or output.is_conj() or output.is_neg():
            raise ConversionError("an output is a view of another dtype")
        offset = output.storage_offset() - base.storage_offset()
        return View(position, (tuple(output.shape), output.stride(), offset))

    def entry(output: Any) -> Any:
        if isinstance(output, Tensor):
            return view(output)
        if not isinstance(output, bool | int | float | None):
            raise ConversionError(f"an output is a {type(output).__name__}")
        return output

    return bases, list(map(entry, outputs))
