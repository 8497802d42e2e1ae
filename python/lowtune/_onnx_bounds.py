"""Clamps the indices of an ONNX graph's lookups, as `_bounds` does those of PyTorch."""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from lowtune._onnx_shapes import shape_of


def guard(graph: Any) -> bool:
    """Whether it has added an output, which is true where an index was out of range."""
    types = {value.name: value.type for value in graph.value_info}
    constants = {tensor.name for tensor in graph.initializer}
    nodes: list[Any] = []

    def emit(op: str, *inputs: str, **attributes: object) -> str:
        name = f"lowtune.check{len(nodes)}"
        nodes.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def number(value: int) -> str:
        return emit("Constant", value=numpy_helper.from_array(np.array(value, np.int64)))

    counts = []
    for node in graph.node:
        is_lookup = node.op_type in ("Gather", "GatherElements") and node.input[1] not in constants
        if is_lookup and (size := _axis_size(node, types)):
            index = emit("Cast", node.input[1], to=TensorProto.INT64)
            node.input[1] = emit("Min", emit("Max", index, number(-size)), number(size - 1))
            strays = emit("Not", emit("Equal", index, node.input[1]))
            counts.append(emit("ReduceSum", emit("Cast", strays, to=TensorProto.FLOAT), keepdims=0))
        nodes.append(node)
    if counts:
        verdict = emit("Cast", emit("Sum", *counts), to=TensorProto.BOOL)
        graph.output.append(helper.make_tensor_value_info(verdict, TensorProto.BOOL, []))
        ordered = helper.make_graph(nodes, "", [], []).node
        del graph.node[:]
        graph.node.extend(ordered)
    return bool(counts)


def _axis_size(node: Any, types: dict[str, Any]) -> int | None:
    shape = shape_of(types[node.input[0]]) if node.input[0] in types else None
    axis: int = next((entry.i for entry in node.attribute if entry.name == "axis"), 0)
    return shape[axis] if shape else None
