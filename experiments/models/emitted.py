"""Calls a library from `lowtune emit --format so` that takes one float32 tensor and gives one."""

import ctypes
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


def lowtune_runner(path: Path, image: Array, output: Array) -> Callable[[], Array]:
    header = path.with_suffix(".h")
    entry = re.search(r"int (lowtune_\w+)\(const float \*\w+, float \*\w+\)", header.read_text())
    if not entry:
        sys.exit(f"{header}: declares no function from one float32 tensor to one")
    function = ctypes.CDLL(str(path.resolve()))[entry[1]]

    def run() -> Array:
        if function(ctypes.c_void_p(image.ctypes.data), ctypes.c_void_p(output.ctypes.data)):
            sys.exit(f"{path}: the call failed")
        return output

    return run
