"""Lowers ATen ops to linalg. Weights go through torch-mlir as arguments, without their data."""

import hashlib
import operator
import re
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, fx
from torch_mlir import ir
from torch_mlir.dialects import torch as torch_dialect
from torch_mlir.extras.fx_importer import FxImporter

from lowtune import _binding, _torch_mlir, _trace
from lowtune._arrays import type_of
from lowtune._binding import Argument, Passed, Result, Update, Weight
from lowtune._safetensors import Blob
from lowtune._torch_mlir import ConversionError

_LARGEST_LITERAL = 16384  # Bytes.
_PASSES = (
    "func.func(torch-match-quantized-custom-ops)",
    "torchdynamo-export-to-torch-backend-pipeline",
    _torch_mlir.TO_LINALG,
)


def passed(node: fx.Node) -> Passed:
    return Passed(type_of(node.meta["val"]).dtype)


def constant(tensor: Tensor, weights: dict[str, Blob]) -> Argument:
    """A tensor without a name: in the text if it is small, or else added to `weights`."""
    blob = Blob.of(tensor)
    if blob.data.nbytes <= _LARGEST_LITERAL or tensor.is_complex():
        return blob
    name = f"constant.{blob.type}.{hashlib.sha256(blob.data.data).hexdigest()[:32]}"
    weights[name] = blob
    return Weight(name, blob.type.dtype)


def op_name(node: fx.Node) -> str:
    ops = [part for part in (node.target, *node.args) if isinstance(part, torch._ops.OpOverload)]
    return str(ops[0] if ops else getattr(node.target, "__name__", node.target))


def lower(
    nodes: Sequence[fx.Node],
    arguments: Mapping[fx.Node, Argument],
    results: Sequence[fx.Node],
    updates: Mapping[fx.Node, fx.Node],
) -> bytes:
    for node in nodes:
        if reason := _obstacle(node):
            raise ConversionError(f"{op_name(node)} {reason}")
    used = {operand for node in nodes for operand in node.all_input_nodes}
    used.update(results, updates.values())
    kept = {n: role for n, role in arguments.items() if n in used or isinstance(role, Passed)}
    text = _to_linalg(nodes, list(kept), [*results, *updates.values()])
    layers = [node.meta.get("layer") or op_name(node) for node in nodes]
    text = re.sub(r'"fx-node":(\d+):0', lambda found: _binding.quote(layers[int(found[1])]), text)
    roles: list[Result] = [*map(passed, results), *(Update(list(kept).index(n)) for n in updates)]
    return _binding.bind(text, list(kept.values()), roles)


def is_static(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(part is None or is_static(part) for part in value)
    if not isinstance(value, Tensor):
        return False
    return value.layout == torch.strided and all(isinstance(size, int) for size in value.shape)


def _obstacle(node: fx.Node) -> str | None:
    if _trace.is_random(node):
        return "draws random numbers"
    if not isinstance(node.target, torch._ops.OpOverload) and node.target is not operator.getitem:
        return "is not a pure op on tensors"
    if not all(is_static(part.meta.get("val")) for part in (node, *node.all_input_nodes)):
        return "has a size or a number that depends on data"
    return None


def _to_linalg(nodes: Sequence[fx.Node], inputs: list[fx.Node], outputs: list[fx.Node]) -> str:
    graph = fx.Graph()
    copies = {}
    for node in inputs:
        copies[node] = graph.placeholder(node.name)
        copies[node].meta = {"val": node.meta["val"]}
    for position, node in enumerate(nodes):
        copies[node] = graph.node_copy(node, copies.__getitem__)
        # The importer makes a location of this, by which `lower` finds the node again.
        place = f'File "fx-node", line {position},'
        copies[node].meta = {"val": node.meta["val"], "stack_trace": place}
    graph.output([copies[node] for node in outputs])
    return _torch_mlir.run_passes(_import(graph), *_PASSES)


def _import(graph: fx.Graph) -> bytes:
    context = ir.Context()
    torch_dialect.register_dialect(context)
    importer = FxImporter(context=context)
    try:
        importer.import_stateless_graph(fx.GraphModule({}, graph).graph)
    except Exception as error:  # It has no class of its own for what it lacks.
        raise ConversionError(f"torch-mlir: {str(error)[:300]}") from error
    return str(importer.module.operation.get_asm(enable_debug_info=True)).encode()


def with_parts(node: fx.Node) -> list[fx.Node]:
    """The op, and the nodes that pick from its results if it has several."""
    return [node, *(user for user in node.users if user.target is operator.getitem)]


def refused(nodes: Sequence[fx.Node]) -> dict[fx.Node, str]:
    """The ops that cannot be lowered on their own, each with the reason."""
    verdicts: dict[str, str | None] = {}
    reasons = {}
    for node in nodes:
        if node.target is operator.getitem or node.op == "get_attr":
            continue
        operands = fx.map_arg((node.args, node.kwargs), lambda operand: operand.meta.get("val"))
        key = f"{node.target}{operands}"
        if key not in verdicts:
            verdicts[key] = _obstacle(node) or _try_alone(node)
        if reason := verdicts[key]:
            reasons[node] = reason
    return reasons


def _try_alone(node: fx.Node) -> str | None:
    group = with_parts(node)
    try:
        _to_linalg(group, node.all_input_nodes, group[1:] or group)
    except ConversionError as error:
        return f"cannot be imported ({error})"
    return None
