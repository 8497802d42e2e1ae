"""Gives each value of an ONNX graph its shape, once those of the inputs are fixed.

Exporters compute sizes by ops on small tensors, which ONNX's inference and torch-mlir follow only
in part. So those ops are evaluated here, in one pass with the inference.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from lowtune._core import InputError

_LARGEST_FOLDED = 4096  # Elements.


def shape_of(value_type: Any) -> tuple[int | None, ...] | None:
    if not value_type.tensor_type.HasField("shape"):
        return None
    dims = value_type.tensor_type.shape.dim
    return tuple(
        d.dim_value if d.HasField("dim_value") and d.dim_value >= 0 else None for d in dims
    )


class Folder:
    def __init__(self, model: Any, inputs: Iterable[Any]) -> None:
        self._model = model
        self._opsets = {entry.domain: entry.version for entry in model.opset_import}
        self.types = {value.name: value.type for value in inputs}
        self.constants: dict[str, Any] = {}
        self.nodes: list[Any] = []
        self._take(model.graph)

    def _take(self, graph: Any) -> None:
        for tensor in graph.initializer:
            self._define(tensor)
        for node in graph.node:
            if node.op_type == "If" and node.input[0] in self.constants:
                self._take_branch(node)
                continue
            self._infer(node)
            if (values := self._evaluate(node)) is None:
                self.nodes.append(node)
                continue
            for name, value in zip(node.output, values, strict=False):
                self._define(numpy_helper.from_array(np.asarray(value), name))

    def _take_branch(self, node: Any) -> None:
        holds = numpy_helper.to_array(self.constants[node.input[0]]).item()
        branch = helper.get_node_attr_value(node, "then_branch" if holds else "else_branch")
        self._take(branch)
        pairs = zip(branch.output, node.output, strict=True)
        copies = [helper.make_node("Identity", [inner.name], [outer]) for inner, outer in pairs]
        self._take(helper.make_graph(copies, "", [], []))

    def _define(self, tensor: Any) -> None:
        self.constants[tensor.name] = tensor
        self.types[tensor.name] = helper.make_tensor_type_proto(tensor.data_type, tensor.dims)

    def _infer(self, node: Any) -> None:
        names = list(filter(None, node.input))
        version = self._opsets.get(node.domain, 0)
        if not onnx.defs.has(node.op_type, version, node.domain):
            raise InputError(f"{node.domain}.{node.op_type} is not a standard op of ONNX")
        if node.op_type.startswith("Random") or node.op_type in ("Bernoulli", "Multinomial"):
            raise InputError(f"{node.op_type} draws random numbers")
        has_body = any(attribute.HasField("g") for attribute in node.attribute)
        if has_body or not all(name in self.types for name in names):
            return
        schema = onnx.defs.get_schema(node.op_type, version, node.domain)
        types = {name: self.types[name] for name in names}
        data = {name: self.constants[name] for name in names if name in self.constants}
        try:
            self.types |= onnx.shape_inference.infer_node_outputs(
                schema, node, types, data, opset_imports=list(self._model.opset_import)
            )
        except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError) as error:
            raise InputError(f"{node.name or node.op_type}: {error}") from None

    def _static_shape(self, name: str) -> Any:
        shape = shape_of(self.types[name]) if name in self.types else None
        return None if shape is None or None in shape else shape

    def _evaluate(self, node: Any) -> list[Any] | None:
        names = list(filter(None, node.input))
        if (
            node.op_type in ("Shape", "Size")
            and (shape := self._static_shape(names[0])) is not None
        ):
            operands = {names[0]: np.broadcast_to(np.float32(0), shape)}
        elif all(name in self.constants for name in names) and self._is_small(node):
            operands = {name: numpy_helper.to_array(self.constants[name]) for name in names}
        else:
            return None
        inputs = [helper.make_value_info(name, self.types[name]) for name in operands]
        outputs = [helper.make_empty_tensor_value_info(name) for name in node.output]
        graph = helper.make_graph([node], "", inputs, outputs)
        return list(ReferenceEvaluator(graph, opsets=self._opsets).run(None, operands))

    def _is_small(self, node: Any) -> bool:
        shapes = list(map(self._static_shape, node.output))
        return node.op_type == "Constant" or all(
            shape is not None and math.prod(shape) <= _LARGEST_FOLDED for shape in shapes
        )
