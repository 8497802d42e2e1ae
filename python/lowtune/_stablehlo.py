"""The front end for StableHLO, as text, bytecode or a portable artifact."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from torch_mlir import ir
from torch_mlir._mlir_libs import _stablehlo

from lowtune import _stablehlo_control, _torch_mlir
from lowtune._arrays import type_of
from lowtune._core import InputError
from lowtune._engine import Source
from lowtune._frontend import Call, Program
from lowtune._mlir import require_positional
from lowtune._torch_mlir import ConversionError
from lowtune._weights import Weights


class StableHloFile:
    parameters: Sequence[str] = ()
    takes_scalars = False

    def __init__(self, source: Source, weights: Weights) -> None:
        self._source = source
        self.weights = weights

    def example(self) -> Call | None:
        return None

    def convert(self, call: Call | None) -> Program:
        if call:
            require_positional(call, self._source.path)
        return Program(lower(self._source, call))


def lower(source: Source, call: Call | None) -> Source:
    module = _parse(source.contents or b"", source)
    _stablehlo_control.inline_composites(module)
    if call:
        _fix_arguments(_entry(module, source), call)
    if re.search(r"tensor<[\dx]*\?", str(module)):
        passes = (
            "stablehlo-refine-shapes",
            "func.func(stablehlo-aggressive-simplification)",
            "canonicalize",
        )
        module = _parse(_torch_mlir.run_passes(_text(module), *passes).encode(), source)
    _drop_assertions(module, call)
    _stablehlo_control.to_scf(module)
    text = _torch_mlir.run_passes(
        _text(module),
        "func.func(stablehlo-legalize-deprecated-ops)",
        "stablehlo-legalize-to-linalg",
        "canonicalize",
        "symbol-dce",
    )
    if left := re.search(r'(?:= |^ *)"?((?:stable|c)hlo\.\w+(?: @[\w.]+)?)', text, re.MULTILINE):
        hint = "" if call else "; if a size is open, give example inputs"
        raise ConversionError(f"{source.path}: torch-mlir cannot lower {left[1]}{hint}")
    return replace(source, contents=text.encode())


def _parse(contents: bytes, source: Source) -> Any:
    context = ir.Context()
    _stablehlo.register_dialect(context)
    context.allow_unregistered_dialects = True
    try:
        if contents.startswith(b"ML\xefR") and b"StableHLO_v" in contents[:32]:
            return _stablehlo.deserialize_portable_artifact(context, contents)
        return ir.Module.parse(contents, context)
    except (ir.MLIRError, ValueError) as error:
        raise InputError(f"{source.path}: {error}") from None


def _text(module: Any) -> bytes:
    return str(module.operation.get_asm(enable_debug_info=True)).encode()


def _entry(module: Any, source: Source) -> Any:
    functions = {
        op.attributes["sym_name"].value: op
        for op in module.body.operations
        if op.operation.name == "func.func"
    }
    name = source.function or (next(iter(functions)) if len(functions) == 1 else "main")
    if name not in functions:
        raise InputError(f"{source.path} has no @{name}; function= takes {', '.join(functions)}")
    return functions[name]


def _fix_arguments(function: Any, call: Call) -> None:
    block = function.regions[0].blocks[0]
    declared = [argument.type for argument in block.arguments]
    shapes = [type_of(leaf).shape for leaf in call.leaves]
    if len(shapes) != len(declared) or not all(map(_fits, declared, shapes)):
        raise InputError(f"the model takes ({', '.join(map(str, declared))}), not {call}")
    with function.location:
        for argument, old, shape in zip(block.arguments, declared, shapes, strict=True):
            if not old.has_static_shape:
                argument.set_type(ir.RankedTensorType.get(list(shape), old.element_type))
                with ir.InsertionPoint.at_block_begin(block):
                    opened = ir.Operation.create("stablehlo.convert", [old], [argument])
                argument.replace_all_uses_except(opened.result, opened)
        results = function.attributes["function_type"].value.results
        fixed = ir.FunctionType.get([argument.type for argument in block.arguments], results)
        function.attributes["function_type"] = ir.TypeAttr.get(fixed)


def _fits(tensor: Any, shape: tuple[int, ...]) -> bool:
    if not isinstance(tensor, ir.RankedTensorType) or tensor.rank != len(shape):
        return False
    return all(tensor.is_dynamic_dim(i) or tensor.shape[i] == n for i, n in enumerate(shape))


def _drop_assertions(module: Any, call: Call | None) -> None:
    """JAX checks its symbolic sizes by custom calls, whose conditions are constants by now."""
    for op in _stablehlo_control.find(module, "stablehlo.custom_call"):
        if op.attributes["call_target_name"].value != "shape_assertion":
            continue
        if "dense<false>" in str(op.operands[0].owner):
            raise InputError(
                f"the model does not take {call}: {op.attributes['error_message'].value}"
            )
        op.erase()
