"""The front end for a jax.export.Exported."""

from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from lowtune import _stablehlo, _tree
from lowtune._arrays import type_of
from lowtune._core import InputError
from lowtune._engine import Source
from lowtune._frontend import Call, Program
from lowtune._weights import Weights


class JaxExport:
    parameters: Sequence[str] = ()
    takes_scalars = False

    def __init__(self, exported: Any) -> None:
        self._exported = exported
        self.weights = Weights()

    def example(self) -> Call | None:
        declared = self._exported.in_avals
        if not all(isinstance(size, int) for aval in declared for size in aval.shape):
            raise InputError(f"{self._exported.fun_name} has symbolic sizes; give example inputs")
        arrays = [np.empty(aval.shape, aval.dtype) for aval in declared]
        args, kwargs = self._exported.in_tree.unflatten(arrays)
        return Call(*_tree.flatten((args, kwargs)))

    def convert(self, call: Call | None) -> Program:
        assert call
        name = self._exported.fun_name
        outputs = []

        # Through JAX, which checks the inputs and knows what its module does not take.
        def flat(*leaves: Any) -> list[Any]:
            args, kwargs = _tree.builder(call.tree)(leaves)
            results, structure = jax.tree.flatten(self._exported.call(*args, **kwargs))
            slots = [_tree.Slot(index) for index in range(len(results))]
            outputs.append(_tree.with_slots(structure.unflatten(slots)))
            return list(results)

        types = [jax.ShapeDtypeStruct(shape, dtype) for dtype, shape in map(type_of, call.leaves)]
        try:
            traced = jax.jit(flat, keep_unused=True).trace(*types)
            lowered = traced.lower(lowering_platforms=self._exported.platforms[:1])
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} does not take {call}: {error}") from error
        source = Source(f"{name}.mlir", contents=lowered.as_text().encode())
        return Program(_stablehlo.lower(source, call), outputs[-1])
