"""A graph of Dynamo, which is compiled for each set of real shapes when it is first called."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, fx, nn

from lowtune import _backend_outputs, _core, _engine, _lowering, _trace
from lowtune._arrays import target_for, type_of
from lowtune._backend_gradients import Recomputed
from lowtune._backend_outputs import View, storage
from lowtune._backend_weights import Instances
from lowtune._binding import Argument, Weight
from lowtune._compiled import Budget
from lowtune._engine import Options, Source
from lowtune._partition import Plan, Segment
from lowtune._torch_mlir import ConversionError

_log = logging.getLogger("lowtune")

_EMPTY = b"func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> { return %a : tensor<1xf32> }"


@dataclass
class _Specialised:
    plan: Plan
    outputs: list[Any]
    weights: dict[str, int]  # Their places among the tensors.
    written: list[int]


def _is_held(placeholder: fx.Node, value: Any) -> bool:
    """Whether it is a parameter or a buffer whose changes can be seen."""
    if not isinstance(value, Tensor) or value.is_inference():
        return False
    is_buffer = "_dynamo_static_input_type" in placeholder.meta.get("tensor_dict", {})
    return isinstance(value, nn.Parameter) or is_buffer


def _needs_gradient(output: Any) -> bool:
    traced = output.meta.get("example_value") if isinstance(output, fx.Node) else None
    return bool(getattr(traced, "requires_grad", False))


def _example(tensor: Tensor) -> Tensor:
    if type(tensor) not in (Tensor, nn.Parameter) or tensor.layout != torch.strided:
        raise ConversionError(f"an input is a {type(tensor).__name__} of layout {tensor.layout}")
    if tensor.device.type not in ("cpu", "cuda"):
        raise ConversionError(f"an input is on the device {tensor.device}")
    return tensor.new_empty_strided(tensor.shape, tensor.stride(), requires_grad=False)


class Graph:
    def __init__(self, module: fx.GraphModule, options: Options, budget: Budget) -> None:
        self._module = module
        self._options = options
        self._budget = budget
        self._placeholders = module.graph.find_nodes(op="placeholder")
        self._differentiable = list(map(_needs_gradient, module.graph.output_node().args[0]))
        self._instances = Instances()
        self._lock = threading.RLock()
        self._shapes: dict[tuple[Any, ...], _Specialised | None] = {}
        self._reasons: set[str] = set()

    def __call__(self, *inputs: Any) -> Sequence[Any]:
        tensors = [x for x in inputs if isinstance(x, Tensor)]
        with self._lock:
            shape = self._specialised(inputs)
            if shape is None or not self._can_run(shape, tensors):
                shape = None
            else:
                functions = self._instances.find({n: tensors[i] for n, i in shape.weights.items()})
        if shape is None:
            return list(self._module(*inputs))
        plan = shape.plan
        if any(self._differentiable):
            eager = self._on_tensors(inputs, [])
            bases = Recomputed.apply(lambda *xs: plan.run(functions, xs), eager, *tensors)
        else:
            with torch.no_grad():
                bases = plan.run(functions, tensors)
        arrays = [*bases, *inputs]
        outputs = [out.of(arrays) if isinstance(out, View) else out for out in shape.outputs]
        pairs = zip(outputs, self._differentiable, strict=True)
        return [
            x.detach() if not wanted and getattr(x, "requires_grad", 0) else x
            for x, wanted in pairs
        ]

    def _tell(self, reason: str) -> None:
        if reason not in self._reasons:
            self._reasons.add(reason)
            _log.warning("a whole graph stays in PyTorch, since %s", reason)

    def _can_run(self, shape: _Specialised, tensors: list[Tensor]) -> bool:
        if shape.written:
            storages = list(map(storage, tensors))
            if any(storages.count(storages[position]) > 1 for position in shape.written):
                self._tell("it updates an input that shares memory with another")
                return False
        return True

    def _specialised(self, inputs: Sequence[Any]) -> _Specialised | None:
        key = tuple(
            (x.shape, x.stride() if x.layout == torch.strided else ())
            if isinstance(x, Tensor)
            else x
            for x in inputs
        )
        known = self._shapes.get(key)
        if key in self._shapes and (
            not known or all(map(self._instances.is_steady, known.weights))
        ):
            return known
        try:
            self._shapes[key] = self._compile(inputs)
        except ConversionError as error:
            self._tell(str(error))
            self._shapes[key] = None
        return self._shapes[key]

    def _on_tensors(self, inputs: Sequence[Any], outputs: list[Any]) -> Callable[..., list[Tensor]]:
        """The graph from its tensors to the bases of its outputs, whose views go to `outputs`."""
        others = {i: x for i, x in enumerate(inputs) if not isinstance(x, Tensor)}
        count = len(inputs)

        def run(*tensors: Tensor) -> list[Tensor]:
            rest = iter(tensors)
            given = [others[i] if i in others else next(rest) for i in range(count)]
            bases, outputs[:] = _backend_outputs.split(self._module(*given), given)
            return bases

        return run

    def _traced(self, inputs: Sequence[Any], outputs: list[Any]) -> _trace.Trace:
        switches = self._module.graph.find_nodes(
            op="call_function", target=torch._C._set_grad_enabled
        )
        if switches and switches[-1].args[0] != torch.is_grad_enabled():
            raise ConversionError("it switches autograd on or off for the code after it")
        examples = [_example(x) for x in inputs if isinstance(x, Tensor)]
        try:
            return _trace.trace(self._on_tensors(inputs, outputs), examples, {})
        except ConversionError:
            raise
        except Exception as error:  # If the fault is the model's, PyTorch will raise it again.
            first_line = str(error).strip().partition("\n")[0]
            raise ConversionError(f"it cannot be traced: {first_line}") from error

    def _compile(self, inputs: Sequence[Any]) -> _Specialised:
        outputs: list[Any] = []
        trace = self._traced(inputs, outputs)
        given = [
            pair
            for pair in zip(self._placeholders, inputs, strict=True)
            if isinstance(pair[1], Tensor)
        ]
        tensors = [tensor for _, tensor in given]
        self._check(trace, tensors)
        bound: dict[fx.Node, Argument] = {
            node: _lowering.constant(tensor, self._instances.constants)
            for node, tensor in trace.held.items()
        }
        weights = {}
        for position, (node, (source, tensor)) in enumerate(
            zip(trace.arguments, given, strict=True)
        ):
            is_fixed = node not in trace.updates and self._instances.is_steady(source.name)
            if is_fixed and _is_held(source, tensor) and not _has_open_size(source):
                bound[node] = Weight(source.name, type_of(tensor).dtype)
                weights[source.name] = position
        plan = self._plan(trace, bound, {name: tensors[i] for name, i in weights.items()}, tensors)
        return _Specialised(plan, outputs, weights, list(map(trace.arguments.index, trace.updates)))

    def _check(self, trace: _trace.Trace, tensors: list[Tensor]) -> None:
        if not trace.updates.keys() <= set(trace.arguments):
            raise ConversionError("it updates a tensor that is not among its inputs")
        if len({tensor.device for tensor in tensors}) > 1:
            raise ConversionError("its inputs are on several devices")
        if not (torch.is_grad_enabled() and any(tensor.requires_grad for tensor in tensors)):
            return
        remedy = "; for inference, call model.eval() and use torch.no_grad()"
        if trace.updates:
            raise ConversionError(f"it needs gradients and updates a tensor in place{remedy}")
        if any(map(_trace.is_random, trace.nodes)):
            raise ConversionError(f"it needs gradients and draws random numbers{remedy}")

    def _plan(
        self,
        trace: _trace.Trace,
        bound: dict[fx.Node, Argument],
        weights: dict[str, Tensor],
        tensors: list[Tensor],
    ) -> Plan:
        options = replace(self._options, target=target_for(self._options.target, tensors))
        if not self._shapes:  # A bad option is an error here, and not a reason to leave out ops.
            _engine.build(_core.Model(), Source("options", contents=_EMPTY), options)
        instance = self._instances.find(weights)

        def build(segment: Segment) -> None:
            source = Source("graph.mlir", contents=segment.text)
            instance[segment] = _engine.build(instance.weights.model, source, options)
            segment.saved = instance[segment].save()

        plan = Plan(trace, bound, build)
        plan.make()
        if self._budget and (nodes := plan.compiled_nodes()):
            text = plan.segment(nodes, whole=plan.is_whole).text
            source = Source("graph.mlir", contents=text, weights=instance.weights.path)
            self._budget.search(source, options)
            self._budget = Budget()
            for step in plan.steps:
                if isinstance(step, Segment):
                    build(step)
        return plan


def _has_open_size(placeholder: fx.Node) -> bool:
    return not _lowering.is_static(placeholder.meta.get("example_value"))
