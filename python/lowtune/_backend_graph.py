"""A graph of Dynamo, which is compiled for each set of real shapes when it is first called."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, fx, nn

from lowtune import _core, _engine, _lowering, _trace
from lowtune._arrays import target_for, type_of
from lowtune._backend_gradients import Recomputed
from lowtune._backend_outputs import Outputs, storage
from lowtune._backend_weights import Instance, Instances
from lowtune._binding import Argument, Weight
from lowtune._compiled import Budget
from lowtune._engine import Options, Source
from lowtune._partition import Plan, Segment
from lowtune._torch_mlir import ConversionError

_log = logging.getLogger("lowtune")

_TRIVIAL = b"func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> { return %a : tensor<1xf32> }"


@dataclass
class _Specialised:
    plan: Plan
    outputs: Outputs
    weights: dict[str, int]  # Their places among the tensors.
    written: list[int]

    def has_overlap(self, tensors: list[Tensor]) -> bool:
        storages = list(map(storage, tensors)) if self.written else []
        return any(storages.count(storages[position]) > 1 for position in self.written)


def _is_float(placeholder: fx.Node) -> bool:
    """Dynamo passes a float that may vary as a tensor, and takes it out again in the graph."""
    is_wrapped = getattr(placeholder.meta.get("grapharg"), "pass_arg_as_tensor", False)
    return is_wrapped and all(user.target == "item" for user in placeholder.users)


def _is_weight(placeholder: fx.Node, tensor: Tensor) -> bool:
    """Whether it is a parameter or a buffer, of one size, whose changes can be seen."""
    if tensor.is_inference() or not _lowering.is_static(placeholder.meta.get("example_value")):
        return False
    if tensor.is_complex():  # The engine has no such weights.
        return False
    is_buffer = "_dynamo_static_input_type" in placeholder.meta.get("tensor_dict", {})
    return isinstance(tensor, nn.Parameter) or is_buffer


def _needs_gradient(output: Any) -> bool:
    traced = output.meta.get("example_value") if isinstance(output, fx.Node) else None
    return bool(getattr(traced, "requires_grad", False))


def _detached(output: Any) -> Any:
    return output.detach() if isinstance(output, Tensor) and output.requires_grad else output


def _key(value: Any) -> object:
    if not isinstance(value, Tensor):
        return repr(value)
    return value.shape, value.stride() if value.layout == torch.strided else ()


def _example(tensor: Tensor) -> Tensor:
    if type(tensor) not in (Tensor, nn.Parameter) or tensor.layout != torch.strided:
        raise ConversionError(f"an input is a {type(tensor).__name__} of layout {tensor.layout}")
    if tensor.device.type not in ("cpu", "cuda"):
        raise ConversionError(f"an input is on the device {tensor.device}")
    return tensor.new_empty_strided(tensor.shape, tensor.stride(), requires_grad=False)


def _check(trace: _trace.Trace, tensors: list[Tensor]) -> None:
    if not trace.updates.keys() <= set(trace.arguments):
        raise ConversionError("it updates a tensor that is not among its inputs")
    if len({tensor.device for tensor in tensors}) > 1:
        raise ConversionError("its inputs are on several devices")
    if not (torch.is_grad_enabled() and any(tensor.requires_grad for tensor in tensors)):
        return
    remedy = "for inference, call model.eval() and use torch.no_grad()"
    if trace.updates:
        raise ConversionError(f"it needs gradients and updates a tensor in place; {remedy}")
    if any(map(_trace.is_random, trace.nodes)):
        raise ConversionError(f"it needs gradients and draws random numbers; {remedy}")


class Graph:
    def __init__(self, module: fx.GraphModule, options: Options, budget: Budget) -> None:
        self._module = module
        self._options = options
        self._budget = budget
        self._placeholders = module.graph.find_nodes(op="placeholder")
        self._floats = [i for i, node in enumerate(self._placeholders) if _is_float(node)]
        self._differentiable = list(map(_needs_gradient, module.graph.output_node().args[0]))
        self._instances = Instances()
        self._lock = threading.RLock()
        self._shapes: dict[tuple[object, ...], _Specialised | None] = {}
        self._reasons: set[str] = set()

    def __call__(self, *given: Any) -> Sequence[Any]:
        inputs = list(given)
        for position in self._floats:
            inputs[position] = np.array(inputs[position].item())[()]  # It has `item` too.
        tensors = [x for x in inputs if isinstance(x, Tensor)]
        with self._lock:
            shape = self._specialised(inputs)
            if shape and shape.has_overlap(tensors):
                self._tell("it updates an input that shares memory with another")
                shape = None
            if shape:
                instance = self._instances.find({n: tensors[i] for n, i in shape.weights.items()})
        if not shape:
            return list(self._module(*given))
        outputs = shape.outputs.join(self._bases(shape, instance, inputs, tensors), inputs)
        pairs = zip(outputs, self._differentiable, strict=True)
        return [output if wanted else _detached(output) for output, wanted in pairs]

    def _bases(
        self, shape: _Specialised, instance: Instance, inputs: list[Any], tensors: list[Tensor]
    ) -> Any:
        def fast(*tensors: Tensor) -> list[Tensor]:
            return shape.outputs.lay_out(shape.plan.run(instance, tensors))

        if any(self._differentiable):
            return Recomputed.apply(fast, self._on_tensors(inputs, Outputs()), *tensors)
        with torch.no_grad():
            return fast(*tensors)

    def _tell(self, reason: str) -> None:
        if reason not in self._reasons:
            self._reasons.add(reason)
            _log.warning("a whole graph stays in PyTorch, since %s", reason)

    def _specialised(self, inputs: Sequence[Any]) -> _Specialised | None:
        key = tuple(map(_key, inputs))
        known = self._shapes.get(key)
        is_stale = known and not all(map(self._instances.is_steady, known.weights))
        if is_stale or key not in self._shapes:
            try:
                known = self._compile(inputs)
            except ConversionError as error:
                self._tell(str(error))
                known = None
            self._shapes[key] = known
        return known

    def _on_tensors(self, inputs: Sequence[Any], outputs: Outputs) -> Callable[..., list[Tensor]]:
        """The graph as a function from its tensors to the bases of its outputs."""
        others = {i: x for i, x in enumerate(inputs) if not isinstance(x, Tensor)}
        count = len(inputs)

        def run(*tensors: Tensor) -> list[Tensor]:
            rest = iter(tensors)
            given = [others[i] if i in others else next(rest) for i in range(count)]
            return outputs.split(self._module(*given), given)

        return run

    def _traced(self, inputs: Sequence[Any], outputs: Outputs) -> _trace.Trace:
        graph = self._module.graph
        switches = graph.find_nodes(op="call_function", target=torch._C._set_grad_enabled)
        if switches and switches[-1].args[0] != torch.is_grad_enabled():
            raise ConversionError("it switches autograd on or off for the code after it")
        examples = [_example(x) for x in inputs if isinstance(x, Tensor)]
        try:
            return _trace.trace(self._on_tensors(inputs, outputs), examples, {})
        except Exception as error:  # If the fault is the model's, PyTorch will raise it again.
            first_line = str(error).strip().partition("\n")[0]
            raise ConversionError(f"it cannot be traced: {first_line}") from error

    def _compile(self, inputs: Sequence[Any]) -> _Specialised:
        outputs = Outputs()
        trace = self._traced(inputs, outputs)
        places = [position for position, x in enumerate(inputs) if isinstance(x, Tensor)]
        tensors = [inputs[place] for place in places]
        _check(trace, tensors)
        constants = self._instances.constants
        bound = {node: _lowering.constant(x, constants) for node, x in trace.held.items()}
        weights = {}
        for position, node in enumerate(trace.arguments):
            source, tensor = self._placeholders[places[position]], tensors[position]
            is_fixed = node not in trace.updates and self._instances.is_steady(source.name)
            if is_fixed and _is_weight(source, tensor):
                bound[node] = Weight(source.name, type_of(tensor).dtype)
                weights[source.name] = position
        instance = self._instances.find({name: tensors[i] for name, i in weights.items()})
        plan = self._plan(trace, bound, instance, target_for(self._options.target, tensors))
        return _Specialised(plan, outputs, weights, list(map(trace.arguments.index, trace.updates)))

    def _plan(
        self, trace: _trace.Trace, bound: dict[fx.Node, Argument], instance: Instance, target: str
    ) -> Plan:
        options = replace(self._options, target=target)

        def build(segment: Segment) -> None:
            source = Source("graph.mlir", contents=segment.text)
            instance[segment] = _engine.build(instance.weights.model, source, options)
            segment.saved = instance[segment].save()

        plan = Plan(trace, bound, build)
        if not plan.make_whole():
            # Raises where the options are at fault, which is no reason to leave ops out.
            _engine.build(_core.Model(), Source("options", contents=_TRIVIAL), options)
            plan.make_parts()
        if self._budget and (nodes := plan.compiled_nodes()):
            text = plan.segment(nodes, whole=plan.is_whole).text
            source = Source("graph.mlir", contents=text, weights=instance.weights.path)
            self._budget.search(source, options)
            self._budget = Budget()
            for step in plan.steps:
                if isinstance(step, Segment):
                    build(step)
        return plan
