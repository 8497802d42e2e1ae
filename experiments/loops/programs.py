"""The programs of the benchmark, and their data."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scripts.fixtures import irregular, loops, polybench
from scripts.fixtures.affine import Argument, Kernel, Size

Array = NDArray[Any]
SUITES = {"polybench": polybench.KERNELS, "loops": loops.KERNELS, "irregular": irregular.KERNELS}
COMPUTATIONS = polybench.KERNELS | loops.KERNELS | irregular.KERNELS


@dataclass(frozen=True)
class Program:
    name: str
    kernel: Kernel

    @staticmethod
    def named(name: str, size: Size) -> "Program":
        kernel = Kernel(size)
        COMPUTATIONS[name](kernel)
        return Program(name, kernel)

    def mlir(self) -> str:
        return self.kernel.mlir("", self.name)

    def c(self) -> str:
        return self.kernel.c(self.name)

    def data(self) -> list[Array]:
        """An array for each argument, of rank 0 for a scalar."""
        random = np.random.default_rng(0)
        return [drawn(argument, random) for argument in self.kernel.arguments]


def drawn(argument: Argument, random: np.random.Generator) -> Array:
    data = argument.data
    values: Array
    if argument.type.is_float:
        values = np.asarray(random.uniform(data.low, data.high, argument.shape))
    else:
        values = random.integers(int(data.low), int(data.high), argument.shape, endpoint=True)
    if data.ascending:
        values.sort()
        values[0], values[-1] = data.low, data.high
    if data.diagonal:
        values[np.diag_indices(min(argument.shape))] += data.diagonal
    return values.astype(argument.type.numpy)


def aligned(values: Array) -> Array:
    """A copy that starts at a cache line, as the tuner's buffers do."""
    memory = np.zeros(values.nbytes + 64, np.uint8)
    start = -memory.ctypes.data % 64
    copy = memory[start : start + values.nbytes].view(values.dtype).reshape(values.shape)
    copy[...] = values
    return copy
