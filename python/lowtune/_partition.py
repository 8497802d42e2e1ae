"""Cuts a trace into the runs of ops that lowtune compiles, and the ops between them."""

import contextlib
import logging
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, fx

from lowtune import _core, _lowering
from lowtune._arrays import contiguous
from lowtune._backend_outputs import restrided
from lowtune._binding import Argument
from lowtune._core import InputError
from lowtune._frontend import check_indices
from lowtune._trace import Trace

_log = logging.getLogger("lowtune")


@dataclass(eq=False)
class Segment:
    inputs: list[fx.Node]
    outputs: list[fx.Node]
    text: bytes
    saved: bytes = b""  # From which each set of weights gets its own function.


@dataclass
class Plan:
    trace: Trace
    bound: Mapping[fx.Node, Argument]  # The weights and constants.
    build: Callable[[Segment], None]
    steps: list[Segment | fx.Node] = field(default_factory=list)
    is_whole: bool = False  # One segment, which also writes the updates.

    def segment(self, nodes: Sequence[fx.Node], *, whole: bool = False) -> Segment:
        inside = set(nodes)
        updates = self.trace.updates if whole else {}
        ends = [*self.trace.results, *(() if whole else self.trace.updates.values())]
        read = [operand for node in nodes for operand in node.all_input_nodes]
        read += [*updates, *updates.values()]
        outside = dict.fromkeys(node for node in read if node not in inside)
        inputs = [node for node in outside if node not in self.bound]
        later = {o for n in self.trace.nodes if n not in inside for o in n.all_input_nodes}
        outputs = [node for node in nodes if node in later or node in ends]
        arguments = {node: self.bound.get(node) or _lowering.passed(node) for node in outside}
        return Segment(inputs, outputs, _lowering.lower(nodes, arguments, outputs, updates))

    def make_whole(self) -> bool:
        with contextlib.suppress(InputError):
            if self.trace.nodes:
                self._add(self.segment(self.trace.nodes, whole=True))
                self.is_whole = True
        return self.is_whole

    def make_parts(self) -> None:
        refused = _lowering.refused(self.trace.nodes)
        run: list[list[fx.Node]] = []
        for group in _groups(self.trace.nodes):
            if group[0] in refused or group[0].op == "get_attr":
                self._compile(run, refused)
                self.steps += group
                run = []
            else:
                run.append(group)
        self._compile(run, refused)
        for name, reason in {_lowering.op_name(n): why for n, why in refused.items()}.items():
            _log.warning("%s stays in PyTorch, since it %s", name, reason)

    def _add(self, segment: Segment) -> None:
        self.build(segment)
        self.steps.append(segment)

    def _compile(self, run: list[list[fx.Node]], refused: dict[fx.Node, str]) -> None:
        """What fails although torch-mlir takes each op alone is found by halving."""
        if not run:
            return
        try:
            self._add(self.segment([node for group in run for node in group]))
        except InputError as error:
            if len(run) == 1:
                refused[run[0][0]] = f"cannot be compiled ({error})"
                self.steps += run[0]
            else:
                self._compile(run[: len(run) // 2], refused)
                self._compile(run[len(run) // 2 :], refused)

    def compiled_nodes(self) -> list[fx.Node]:
        left = set(self.steps)
        return [node for node in self.trace.nodes if node not in left]

    def run(
        self, functions: Mapping[Segment, _core.Function], inputs: Sequence[Tensor]
    ) -> list[Any]:
        values = self.trace.held | dict(zip(self.trace.arguments, inputs, strict=True))
        for step in self.steps:
            if isinstance(step, Segment):
                results = _call(functions[step], [values[node] for node in step.inputs])
                values.update(zip(step.outputs, results, strict=True))
            else:
                values[step] = _interpret(step, values)
        if not self.is_whole:
            news = [values[new].clone() for new in self.trace.updates.values()]
            for node, new in zip(self.trace.updates, news, strict=True):
                values[node].copy_(new)
        results = [values[node] for node in self.trace.results]
        if self.trace.is_checked:
            check_indices(results.pop())
        return results


def _groups(nodes: Sequence[fx.Node]) -> list[list[fx.Node]]:
    needed = set(nodes)
    return [
        [part for part in _lowering.with_parts(node) if part in needed]
        for node in nodes
        if node.target is not operator.getitem
    ]


def _call(function: _core.Function, arguments: list[Tensor]) -> list[Tensor]:
    copies = list(map(contiguous, arguments))
    results = function(*copies)
    for port, argument, copy in zip(function.arguments, arguments, copies, strict=True):
        if port.is_written and copy is not argument:
            argument.copy_(copy)
    return list(map(torch.as_tensor, results))  # They are NumPy's where there is no argument.


def _interpret(node: fx.Node, values: Mapping[fx.Node, Any]) -> Any:
    if node.op == "get_attr":
        return operator.attrgetter(node.target)(node.graph.owning_module)
    args, kwargs = fx.map_arg((node.args, node.kwargs), lambda n: _as_traced(values[n], n))
    return node.target(*args, **kwargs)


def _as_traced(value: Any, node: fx.Node) -> Any:
    """With the strides on which ops such as as_strided rely."""
    traced = node.meta.get("val")
    is_plain = isinstance(traced, Tensor) and _lowering.is_static(traced)
    return restrided(value, traced.stride()) if is_plain else value
