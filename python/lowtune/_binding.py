"""Gives the arguments of a lowered function their roles, in its text.

    func.func @main(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
      ...
      return %new : tensor<4xf32>

becomes, where %arg0 is updated and %arg1 is the weight "w",

    func.func @main(%arg0_given: memref<4xf32>) -> () {
      %arg0 = bufferization.to_tensor %arg0_given restrict writable : ...
      %arg1 = arith.constant dense_resource<"w"> : tensor<4xf32>
      ...
      bufferization.materialize_in_destination %new in writable %arg0_given : ...
      return
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from lowtune._safetensors import Blob
from lowtune._torch_mlir import ConversionError


@dataclass(frozen=True)
class Passed:
    dtype: str


@dataclass(frozen=True)
class Weight:
    name: str
    dtype: str


@dataclass(frozen=True)
class Update:
    argument: int


Argument: TypeAlias = Passed | Weight | Blob
Result: TypeAlias = Passed | Update

_HEADER = re.compile(r"^  func\.func @main\(.*\{$", re.MULTILINE)
_RETURN = re.compile(r"^    return\b.*$", re.MULTILINE)
# The front ends check indices themselves, and the engine would warn that it drops these.
_INDEX_CHECK = re.compile(r'^ *cf\.assert %\w+, "index must be .*\n', re.MULTILINE)
_TENSOR = r"tensor<[^ ,()]*>"


def quote(text: str) -> str:
    plain = (
        chr(b) if 32 <= b < 127 and chr(b) not in '"\\' else f"\\{b:02X}" for b in text.encode()
    )
    return f'"{"".join(plain)}"'


def bind(text: str, arguments: Sequence[Argument], results: Sequence[Result]) -> bytes:
    header = _HEADER.search(text)
    end = _RETURN.search(text, header.end()) if header else None
    if not header or not end:
        raise ConversionError("torch-mlir gave no function @main")
    types = re.findall(rf"%arg\d+: ({_TENSOR})", header[0])
    returned = list(zip(re.findall(r"%[\w#]+", end[0]), re.findall(_TENSOR, end[0]), strict=False))
    if (len(types), len(returned)) != (len(arguments), len(results)):
        raise ConversionError("an argument or a result is not a tensor")

    editor = _Editor({result.argument for result in results if isinstance(result, Update)})
    for position, (argument, tensor) in enumerate(zip(arguments, types, strict=True)):
        editor.take(position, argument, tensor)
    for position, (result, (value, tensor)) in enumerate(zip(results, returned, strict=True)):
        role = arguments[result.argument] if isinstance(result, Update) else result
        dtype = role.type.dtype if isinstance(role, Blob) else role.dtype
        editor.give(f"%result{position}", result, value, tensor, _signed_as(tensor, dtype))
    body = _INDEX_CHECK.sub("", text[header.end() : end.start()])
    return (
        text[: header.start()] + editor.top() + body + editor.end() + text[end.end() :]
    ).encode()


def _signed_as(tensor: str, dtype: str) -> str:
    """torch-mlir drops the signs of integers, which the caller's arrays have."""
    return re.sub(r"(?<=[<x])i(\d+)>$", r"ui\1>", tensor) if dtype.startswith("uint") else tensor


def _memref(tensor: str) -> str:
    return "memref" + tensor.removeprefix("tensor")


def _cast(value: str, old: str, new: str) -> str:
    return f"builtin.unrealized_conversion_cast {value} : {old} to {new}"


def _literal(blob: Blob) -> str:
    if blob.type.dtype == "bool":
        return str(blob.to_array().tolist()).lower()
    return f'"0x{blob.data.tobytes().hex()}"'


class _Editor:
    def __init__(self, updated: set[int]) -> None:
        self.updated = updated
        self.parameters: list[str] = []
        self.prologue: list[str] = []
        self.epilogue: list[str] = []
        self.values: list[str] = []
        self.types: list[str] = []

    def take(self, position: int, argument: Argument, tensor: str) -> None:
        name = f"%arg{position}"
        if isinstance(argument, Blob):
            self.prologue.append(f"{name} = arith.constant dense<{_literal(argument)}> : {tensor}")
        elif isinstance(argument, Weight):
            resource = f"dense_resource<{quote(argument.name)}>"
            self.prologue.append(f"{name} = arith.constant {resource} : {tensor}")
        else:
            self._pass(name, tensor, _signed_as(tensor, argument.dtype), position in self.updated)

    def _pass(self, name: str, tensor: str, outer: str, is_updated: bool) -> None:
        value = name if outer == tensor else f"{name}_unsigned"
        if is_updated:
            self.parameters.append(f"{name}_given: {_memref(outer)}")
            self.prologue.append(
                f"{value} = bufferization.to_tensor {name}_given restrict writable"
                f" : {_memref(outer)} to {outer}"
            )
        else:
            self.parameters.append(f"{value}: {outer}")
        if outer != tensor:
            self.prologue.append(f"{name} = {_cast(value, outer, tensor)}")

    def give(self, name: str, result: Result, value: str, tensor: str, outer: str) -> None:
        if outer != tensor:
            self.epilogue.append(f"{name} = {_cast(value, tensor, outer)}")
            value = name
        if isinstance(result, Update):
            self.epilogue.append(
                f"bufferization.materialize_in_destination {value} in writable"
                f" %arg{result.argument}_given : ({outer}, {_memref(outer)}) -> ()"
            )
        else:
            self.values.append(value)
            self.types.append(outer)

    def top(self) -> str:
        header = f"  func.func @main({', '.join(self.parameters)}) -> ({', '.join(self.types)}) {{"
        return "\n    ".join([header, *self.prologue])

    def end(self) -> str:
        returned = f" {', '.join(self.values)} : {', '.join(self.types)}" if self.values else ""
        return "\n".join(f"    {line}" for line in [*self.epilogue, f"return{returned}"])
