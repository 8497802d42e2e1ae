"""The front end for ONNX files. Initializers become weights, under their own names."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.inliner
import onnx.version_converter
from google.protobuf.message import DecodeError
from onnx import helper, numpy_helper
from torch_mlir import ir
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.extras import onnx_importer

from lowtune import _binding, _onnx_bounds, _torch_mlir
from lowtune._arrays import type_of
from lowtune._binding import Argument, Passed, Weight
from lowtune._core import InputError
from lowtune._engine import Source
from lowtune._frontend import Call, Program, positional
from lowtune._onnx_shapes import Folder, shape_of
from lowtune._safetensors import Blob, File
from lowtune._torch_mlir import ConversionError
from lowtune._weights import Weights

# Ops whose later operands are settings, which torch-mlir must see.
_CONFIGURED = ("Resize", "Upsample", "OneHot", "Pad", "Tile", "Reshape", "Slice", "Split", "Expand")
_LONGEST_LIST_OF_SIZES = 64
_OLDEST_OPSET = 17  # torch-mlir lacks the older forms of many ops.


def _dtype(value: Any) -> str:
    return str(helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type).name)


def _declared(value: Any) -> str:
    sizes = ("?" if size is None else str(size) for size in shape_of(value.type) or ())
    return f"{value.name}: {_dtype(value)}[{', '.join(sizes)}]"


def _fits(value: Any, array: Any) -> bool:
    dtype, shape = type_of(array)
    declared = shape_of(value.type)
    declared = shape if declared is None else declared
    sizes = zip(declared, shape, strict=False)
    return (_dtype(value), len(declared)) == (dtype, len(shape)) and all(
        expected in (None, size) for expected, size in sizes
    )


def _is_weight(tensor: Any, settings: set[str]) -> bool:
    is_integer = tensor.data_type in (onnx.TensorProto.INT64, onnx.TensorProto.INT32)
    smallest = _LONGEST_LIST_OF_SIZES + 1 if is_integer else 1
    return bool(tensor.dims) and math.prod(tensor.dims) >= smallest and tensor.name not in settings


def _take_weights(graph: Any) -> tuple[list[Any], Weights]:
    settings = {
        name for node in graph.node if node.op_type in _CONFIGURED for name in node.input[1:]
    }
    taken = [tensor for tensor in graph.initializer if _is_weight(tensor, settings)]
    values = [helper.make_tensor_value_info(t.name, t.data_type, t.dims) for t in taken]
    blobs = {tensor.name: Blob.of(numpy_helper.to_array(tensor)) for tensor in taken}
    for position in reversed(range(len(graph.initializer))):
        if graph.initializer[position].name in blobs:
            del graph.initializer[position]
    return values, Weights(File.temporary(blobs) if blobs else None)


def _modernised(model: Any, weights: list[Any]) -> Any:
    """A new message, since Protobuf frees deleted weights only with the whole of the old one."""
    declared = {value.name for value in model.graph.input}
    model.graph.input.extend(value for value in weights if value.name not in declared)
    model = onnx.inliner.inline_local_functions(model)
    if any(not entry.domain and entry.version < _OLDEST_OPSET for entry in model.opset_import):
        return onnx.version_converter.convert_version(model, _OLDEST_OPSET)
    return model


class OnnxFile:
    takes_scalars = False

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            model = onnx.load(path)
        except (DecodeError, OSError, onnx.checker.ValidationError) as error:
            raise InputError(f"cannot read {path} as ONNX: {error}") from None
        if not model.graph.output:
            raise InputError(f"{path} is not an ONNX model with outputs")
        initialized = {tensor.name for tensor in model.graph.initializer}
        self._held, self.weights = _take_weights(model.graph)
        try:
            self._model = _modernised(model, self._held)
        except RuntimeError as error:
            raise InputError(f"cannot bring {path} to opset {_OLDEST_OPSET}: {error}") from None
        self._inputs = [value for value in self._model.graph.input if value.name not in initialized]
        self.parameters: Sequence[str] = [value.name for value in self._inputs]

    def _takes(self) -> str:
        return f"{self._path} takes ({', '.join(map(_declared, self._inputs))})"

    def example(self) -> Call | None:
        shapes: list[Any] = [shape_of(value.type) for value in self._inputs]
        if any(shape is None or None in shape for shape in shapes):
            raise InputError(f"{self._takes()}; give example inputs for the open sizes")
        arrays = map(np.empty, shapes, map(_dtype, self._inputs))
        return Call(positional(len(shapes)), list(arrays))

    def convert(self, call: Call | None) -> Program:
        assert call
        is_complete = call.tree == positional(len(self._inputs))
        if not is_complete or not all(map(_fits, self._inputs, call.leaves)):
            raise InputError(f"{self._takes()}, not {call}")
        model = self._fixed(call)
        is_checked = _onnx_bounds.guard(model.graph)
        model = onnx.shape_inference.infer_shapes(model)
        passes = ("torch-onnx-to-torch-backend-pipeline", _torch_mlir.TO_LINALG)
        text = _torch_mlir.run_passes(_import(model), *passes)
        arguments: list[Argument] = [
            *(Passed(_dtype(value)) for value in self._inputs),
            *(Weight(value.name, _dtype(value)) for value in self._held),
        ]
        results = [Passed(_dtype(value)) for value in model.graph.output]
        source = Source(f"{self._path}.mlir", contents=_binding.bind(text, arguments, results))
        return Program(source, is_checked=is_checked)

    def _fixed(self, call: Call) -> Any:
        inputs = [
            helper.make_tensor_value_info(v.name, v.type.tensor_type.elem_type, type_of(leaf).shape)
            for v, leaf in zip(self._inputs, call.leaves, strict=True)
        ] + self._held
        try:
            folded = Folder(self._model, inputs)
        except InputError as error:
            raise InputError(f"cannot compile {self._path} for {call}: {error}") from None
        outputs = [
            helper.make_value_info(value.name, folded.types.get(value.name, value.type))
            for value in self._model.graph.output
        ]
        types = [helper.make_value_info(name, known) for name, known in folded.types.items()]
        constants = list(folded.constants.values())
        graph = helper.make_graph(
            folded.nodes, "main", inputs, outputs, constants, value_info=types
        )
        return helper.make_model(graph, opset_imports=self._model.opset_import)


def _import(model: Any) -> bytes:
    context = ir.Context()
    torch_dialect.register_dialect(context)
    info = onnx_importer.ModelInfo(model)
    module = info.create_module(context=context).operation
    try:
        onnx_importer.NodeImporter.define_function(info.main_graph, module).import_all()
    except onnx_importer.OnnxImportError as error:
        raise ConversionError(f"torch-mlir: {error}") from error
    return str(module.get_asm(enable_debug_info=True)).encode()
