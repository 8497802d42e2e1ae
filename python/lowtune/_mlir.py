"""The front end for files that the engine reads as they are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lowtune._arrays import is_array, type_of
from lowtune._core import InputError
from lowtune._engine import Source
from lowtune._frontend import Call, Program, positional
from lowtune._weights import Weights


def require_positional(call: Call, name: object) -> None:
    if call.tree != positional(len(call.leaves)):
        raise InputError(f"{name} takes arrays and numbers by position, not {call}")


class MlirFile:
    parameters: Sequence[str] = ()
    takes_scalars = True

    def __init__(self, source: Source, weights: Weights) -> None:
        self.source = source
        self.weights = weights

    def example(self) -> Call | None:
        return None

    def convert(self, call: Call | None) -> Program:
        if call is None:
            return Program(self.source)
        require_positional(call, self.source.path)
        shapes, integers = [], []
        for position, leaf in enumerate(call.leaves):
            if is_array(leaf) and (shape := type_of(leaf).shape):
                shapes.append(f"arg{position}={'x'.join(map(str, shape))}")
            elif isinstance(leaf, int | np.integer) and not isinstance(leaf, bool):
                integers.append(f"arg{position}={leaf}")
        return Program(replace(self.source, arguments=tuple(shapes)), integers=tuple(integers))
