"""Writes an MLIR function op by op, and works out its results with NumPy on the way."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


@dataclass
class Value:
    name: str
    data: Array
    container: str = "tensor"

    @property
    def type(self) -> str:
        return f"{self.container}<{''.join(f'{extent}x' for extent in self.data.shape)}f32>"


def box(offsets: Sequence[int], sizes: Sequence[int]) -> tuple[str, tuple[slice, ...]]:
    """A slice in MLIR's spelling, and in NumPy's."""
    text = f"{list(offsets)} {list(sizes)} {[1] * len(sizes)}"
    return text, tuple(slice(at, at + size) for at, size in zip(offsets, sizes, strict=True))


class Program:
    def __init__(self) -> None:
        self.arguments: list[Value] = []
        self.inputs: list[Array] = []
        self.results: list[Value] = []
        self.lines: list[str] = []
        self.random = np.random.default_rng(0)

    def argument(self, *shape: int, container: str = "tensor") -> Value:
        """Whoever writes to a memref keeps its `data` up to date."""
        self.inputs.append(self.random.uniform(-1, 1, shape).astype(np.float32))
        self.arguments.append(Value(f"%a{len(self.arguments)}", self.inputs[-1].copy(), container))
        return self.arguments[-1]

    def line(self, text: str) -> None:
        self.lines.append(text)

    def scalar(self, op: str) -> str:
        name = f"%v{len(self.lines)}"
        self.line(f"{name} = {op}")
        return name

    def tensor(self, op: str, data: Array) -> Value:
        """`op` is the text up to the type of the result."""
        return Value(self.scalar(f"{op} {Value('', data).type}"), data)

    def empty(self, *shape: int) -> Value:
        return self.tensor("tensor.empty() :", np.zeros(shape, np.float32))

    def binary(self, name: str, a: Value, b: Value) -> Value:
        compute = {"add": np.add, "sub": np.subtract, "maximum": np.maximum, "minimum": np.minimum}
        op = f"tosa.{name} {a.name}, {b.name} : ({a.type}, {b.type}) ->"
        return self.tensor(op, compute[name](a.data, b.data))

    def row_maximum(self, x: Value) -> Value:
        op = f"tosa.reduce_max {x.name} {{axis = 1 : i32}} : ({x.type}) ->"
        return self.tensor(op, x.data.max(axis=1, keepdims=True))

    def expand(self, x: Value, rows: int) -> Value:
        data = x.data.reshape(rows, -1)
        op = f"tensor.expand_shape {x.name} [[0, 1]] output_shape {list(data.shape)}"
        return self.tensor(f"{op} : {x.type} into", data)

    def collapse(self, x: Value) -> Value:
        return self.tensor(
            f"tensor.collapse_shape {x.name} [[0, 1]] : {x.type} into", x.data.ravel()
        )

    def transpose(self, x: Value) -> Value:
        op = f"tosa.transpose {x.name} {{perms = array<i32: 1, 0>}} : ({x.type}) ->"
        return self.tensor(op, x.data.T)

    def extract(self, x: Value, offsets: Sequence[int], sizes: Sequence[int]) -> Value:
        text, part = box(offsets, sizes)
        return self.tensor(f"tensor.extract_slice {x.name}{text} : {x.type} to", x.data[part])

    def insert(self, x: Value, into: Value, offsets: Sequence[int]) -> Value:
        text, part = box(offsets, x.data.shape)
        data = into.data.copy()
        data[part] = x.data
        return self.tensor(
            f"tensor.insert_slice {x.name} into {into.name}{text} : {x.type} into", data
        )

    def concat(self, parts: Sequence[Value], axis: int) -> Value:
        names, types = ", ".join(p.name for p in parts), ", ".join(p.type for p in parts)
        data = np.concatenate([part.data for part in parts], axis)
        return self.tensor(f"tensor.concat dim({axis}) {names} : ({types}) ->", data)

    def pad(self, x: Value, low: int, high: int, fill: float) -> Value:
        constant = self.scalar(f"arith.constant {fill:.1f} : f32")
        region = f"{{ ^bb0(%i: index): tensor.yield {constant} : f32 }}"
        op = f"tensor.pad {x.name} low[{low}] high[{high}] {region} : {x.type} to"
        return self.tensor(op, np.pad(x.data, (low, high), constant_values=fill))

    def text(self) -> str:
        arguments = ", ".join(f"{a.name}: {a.type}" for a in self.arguments)
        names, types = (
            ", ".join(r.name for r in self.results),
            ", ".join(r.type for r in self.results),
        )
        ending = f"return {names} : {types}" if self.results else "return"
        return "\n".join([f"func.func @f({arguments}) -> ({types}) {{", *self.lines, ending, "}\n"])
