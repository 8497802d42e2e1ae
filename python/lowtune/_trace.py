"""Traces Python code on tensors into a graph of ATen ops that mutate nothing."""

import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, fx
from torch.export.graph_signature import InputKind, OutputKind

from lowtune import _decompositions
from lowtune._bounds import Guard
from lowtune._core import InputError

# While it traces, torch.export changes global state, and the parameters of the modules.
lock = threading.RLock()

_SAME_TYPED = ("linear", "matmul", "mm", "bmm", "addmm", "conv1d", "conv2d", "conv3d")


@dataclass
class Trace:
    nodes: list[fx.Node]  # The ops, in order.
    arguments: list[fx.Node]
    held: dict[fx.Node, Tensor]  # Parameters, buffers and constants.
    results: list[fx.Node]
    updates: dict[fx.Node, fx.Node]  # The new value of each of those that is mutated.
    is_checked: bool = False  # A last result says whether an index was out of range.


class _Root(torch.nn.Module):  # type: ignore[misc]
    def __init__(
        self, function: Callable[..., list[Tensor]], modules: Mapping[str, torch.nn.Module]
    ) -> None:
        super().__init__()
        self.function = function
        self.parts = torch.nn.ModuleList(modules.values())

    def forward(self, *arguments: Tensor) -> list[Tensor]:
        return self.function(*arguments)


def trace(
    function: Callable[..., list[Tensor]],
    examples: Sequence[Tensor],
    modules: Mapping[str, torch.nn.Module],
) -> Trace:
    """`modules` are those that the function calls, by the prefix of their layers' names."""
    root = _Root(function, modules)
    with lock, torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        program = torch.export.export(root, tuple(examples), strict=False)
        _check_types(program.graph)
        _decompositions.share_heads(program.graph_module)
        program = program.run_decompositions(_decompositions.table())
    _name_layers(program.graph, list(modules))
    return _read(program, root)


def _check_types(graph: fx.Graph) -> None:
    """PyTorch's kernels refuse these, and tracing does not."""
    for node in graph.nodes:
        name = getattr(node.target, "__name__", "").partition(".")[0]
        if name in _SAME_TYPED:
            values = [operand.meta["val"] for operand in node.all_input_nodes]
            dtypes = sorted({str(value.dtype).removeprefix("torch.") for value in values})
            if len(dtypes) > 1 and not torch.is_autocast_enabled(values[0].device.type):
                raise InputError(f"{name} needs operands of one dtype, not {' and '.join(dtypes)}")


def _name_layers(graph: fx.Graph, prefixes: list[str]) -> None:
    for node in graph.nodes:
        paths = [path for path, _ in node.meta.get("nn_module_stack", {}).values()]
        match (paths[-1] if paths else "").split("."):
            case ["parts", position, *rest]:
                node.meta["layer"] = ".".join(filter(None, [prefixes[int(position)], *rest]))


def _read(program: Any, root: torch.nn.Module) -> Trace:
    signature = program.graph_signature
    tensors = {
        **program.constants,
        **dict(root.named_parameters(remove_duplicate=False)),
        **dict(root.named_buffers(remove_duplicate=False)),
    }
    result = Trace([], [], {}, [], {})
    inputs: dict[str, fx.Node] = {}
    firsts: dict[int, fx.Node] = {}
    placeholders = program.graph.find_nodes(op="placeholder")
    for node, spec in zip(placeholders, signature.input_specs, strict=True):
        if spec.kind == InputKind.USER_INPUT:
            inputs[node.name] = node
            result.arguments.append(node)
        elif isinstance(tensor := tensors.get(spec.target), Tensor):
            inputs[spec.target] = first = firsts.setdefault(id(tensor), node)
            result.held[first] = tensor
            node.replace_all_uses_with(first)
        elif spec.kind == InputKind.TOKEN:  # It orders the ops that have side effects.
            result.held[node] = torch.empty(0)
        else:
            raise InputError("it uses an object of TorchScript")
    for node, spec in zip(program.graph.output_node().args[0], signature.output_specs, strict=True):
        if spec.kind == OutputKind.USER_OUTPUT:
            result.results.append(node)
        elif spec.kind != OutputKind.TOKEN:
            result.updates[inputs[spec.target]] = node
    varying = [*result.arguments, *result.updates]
    if verdict := Guard(_needed(program.graph), varying, result.held).verdict:
        result.results.append(verdict)
        result.is_checked = True
    result.nodes = _needed(program.graph, *result.results)
    return result


def is_random(node: fx.Node) -> bool:
    return torch.Tag.nondeterministic_seeded in getattr(node.target, "tags", ())


def _needed(graph: fx.Graph, *more: fx.Node) -> list[fx.Node]:
    """Without dead code, and without assertions, which the engine would drop."""
    needed = {*graph.output_node().all_input_nodes, *more}
    for node in reversed(graph.nodes):
        if node in needed:
            needed.update(node.all_input_nodes)
    return [node for node in graph.nodes if node in needed and node.op != "placeholder"]
