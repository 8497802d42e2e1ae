"""Gives the outputs of a graph the strides and the shared memory that they have in PyTorch.

Only the bases of views are compiled. The views are taken of those again in each call.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from torch import Tensor

from lowtune._torch_mlir import ConversionError


def storage(tensor: Tensor) -> int:
    return int(tensor.untyped_storage()._cdata)


def restrided(tensor: Tensor, strides: Sequence[int]) -> Tensor:
    axes = list(zip(tensor.shape, strides, tensor.stride(), strict=True))
    if all(size == 1 or wanted == actual for size, wanted, actual in axes):
        return tensor
    distinct = tensor[tuple(slice(None) if stride else slice(1) for stride in strides)]
    copy = tensor.new_empty_strided(distinct.shape, strides).copy_(distinct)
    return copy if all(strides) else copy.expand(tensor.shape)


@dataclass(frozen=True)
class _View:
    base: int  # Among the bases, or from the end among the inputs.
    layout: tuple[Sequence[int], Sequence[int], int] | None  # Sizes, strides and offset.

    def of(self, arrays: Sequence[Tensor]) -> Tensor:
        base = arrays[self.base]
        if self.layout is None:
            return base
        sizes, strides, offset = self.layout
        return base.as_strided(sizes, strides, base.storage_offset() + offset)


def _view(output: Tensor, position: int, base: Tensor) -> _View:
    if output is base:
        return _View(position, None)
    if output.dtype != base.dtype or output.is_conj() or output.is_neg():
        raise ConversionError("an output is a view of another dtype")
    offset = output.storage_offset() - base.storage_offset()
    return _View(position, (tuple(output.shape), output.stride(), offset))


def _common_base(sharers: list[Tensor]) -> Tensor | None:
    """A tensor that has each element of their storage."""
    bases = [*sharers, *(x._base for x in sharers if x._base is not None)]
    size = sharers[0].untyped_storage().nbytes()
    covering = (x for x in bases if x.numel() * x.element_size() == size and all(x.stride()))
    return next(covering, None) if len(sharers) > 1 else None


class Outputs:
    def __init__(self) -> None:
        self._strides: list[Sequence[int]] = []
        self._entries: list[Any] = []

    def split(self, outputs: Sequence[Any], inputs: Sequence[Any]) -> list[Tensor]:
        """Gives the bases, and notes how to get from them to the outputs."""
        count = len(inputs)
        owners = {storage(x): (i - count, x) for i, x in enumerate(inputs) if isinstance(x, Tensor)}
        tensors = [output for output in outputs if isinstance(output, Tensor)]
        bases: list[Tensor] = []

        def entry(output: Any) -> Any:
            if isinstance(output, bool | int | float | None):
                return output
            if not isinstance(output, Tensor):
                raise ConversionError(f"an output is a {type(output).__name__}")
            if (key := storage(output)) not in owners:
                base = _common_base([x for x in tensors if storage(x) == key])
                bases.append(output if base is None else base)
                if base is None:
                    return _View(len(bases) - 1, None)
                owners[key] = len(bases) - 1, base
            return _view(output, *owners[key])

        self._entries = list(map(entry, outputs))
        self._strides = [base.stride() for base in bases]
        return bases

    def lay_out(self, bases: Sequence[Tensor]) -> list[Tensor]:
        return list(map(restrided, bases, self._strides))

    def join(self, bases: Sequence[Tensor], inputs: Sequence[Any]) -> list[Any]:
        arrays = [*bases, *inputs]
        return [entry.of(arrays) if isinstance(entry, _View) else entry for entry in self._entries]
