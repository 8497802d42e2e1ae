"""Makes lookups safe whose indices come from the inputs, or are constants out of range.

The engine has no assertions. So each index is clamped, and a last result says if one had to be.
"""

import operator
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, fx

aten = torch.ops.aten


def _is_repeatable(node: fx.Node) -> bool:
    is_op = isinstance(node.target, torch._ops.OpOverload) or node.target is operator.getitem
    return is_op and torch.Tag.nondeterministic_seeded not in getattr(node.target, "tags", ())


class Guard:
    def __init__(
        self, nodes: Iterable[fx.Node], inputs: Iterable[fx.Node], held: Mapping[fx.Node, Tensor]
    ) -> None:
        self.verdict: fx.Node | None = None  # True where an index was out of range.
        self._varying = set(inputs)
        self._values: dict[fx.Node, Any] = dict(held)
        for node in nodes:
            if not self._varying.isdisjoint(node.all_input_nodes) or not _is_repeatable(node):
                self._varying.add(node)
            self._node = node
            with node.graph.inserting_before(node):
                self._guard(node)

    def _guard(self, node: fx.Node) -> None:
        if node.target == aten.embedding.default:
            node.update_arg(1, self._clamp(node.args[1], axis=0))
        elif node.target in (aten.index_select.default, aten.gather.default):
            node.update_arg(2, self._clamp(node.args[2], axis=node.args[1]))
        elif node.target == aten.index.Tensor:
            dtypes = {index.meta["val"].dtype for index in node.args[1] if index}
            if dtypes <= {torch.int32, torch.int64}:
                indices = enumerate(node.args[1])
                node.update_arg(1, [self._clamp(x, axis, wraps=True) for axis, x in indices])

    def _clamp(self, index: fx.Node | None, axis: int, *, wraps: bool = False) -> fx.Node | None:
        size = (self._node.args[0].meta["val"].shape or [1])[axis]
        if index is None or not isinstance(size, int) or size == 0:
            return index
        limits = -size if wraps else 0, size - 1
        if index not in self._varying and (known := self._value(index)).equal(known.clamp(*limits)):
            return index
        safe = self._emit(aten.clamp.default, index, *limits)
        strays = self._emit(aten.any.default, self._emit(aten.ne.Tensor, index, safe))
        if self.verdict:
            strays = self._emit(aten.logical_or.default, self.verdict, strays)
        self.verdict = strays
        return safe

    def _value(self, node: fx.Node) -> Any:
        """Of a node that no input affects, such as the positions of a sequence."""
        waiting = [node]
        while waiting:
            last = waiting.pop()
            if missing := [x for x in last.all_input_nodes if x not in self._values]:
                waiting += [last, *missing]
            elif last not in self._values:
                args, kwargs = fx.map_arg((last.args, last.kwargs), self._values.__getitem__)
                with torch.no_grad():
                    self._values[last] = last.target(*args, **kwargs)
        return self._values[node]

    def _emit(self, op: Any, *args: Any) -> fx.Node:
        node = self._node.graph.call_function(op, args)
        with self._node.meta["val"].fake_mode:
            value = op(*fx.map_arg(args, lambda operand: operand.meta["val"]))
        node.meta = {"val": value, "layer": self._node.meta.get("layer")}
        return node
