"""The front end for PyTorch's modules and functions."""

import functools
import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, fx, nn

from lowtune import _lowering, _trace, _tree
from lowtune._arrays import is_on_gpu, type_of
from lowtune._binding import Argument, Weight
from lowtune._core import InputError
from lowtune._engine import Source
from lowtune._frontend import Call, Program
from lowtune._safetensors import Blob, File
from lowtune._torch_mlir import ConversionError
from lowtune._weights import Naming, Weights


def _modules(model: Callable[..., Any]) -> dict[str, nn.Module]:
    """The modules that it is or refers to, by the prefix of their weights' names."""
    owner = getattr(model, "__self__", model)
    if isinstance(owner, nn.Module):
        return {"": owner}
    if isinstance(model, functools.partial):
        return _modules(model.func)
    if not inspect.isfunction(function := inspect.unwrap(model)):
        return {}
    variables = inspect.getclosurevars(function)
    seen = {**variables.globals, **variables.nonlocals}
    found = {name: value for name, value in seen.items() if isinstance(value, nn.Module)}
    return {"": found.popitem()[1]} if len(found) == 1 else found


def _parameters(model: Callable[..., Any]) -> list[str]:
    try:
        signature = inspect.signature(model.forward if isinstance(model, nn.Module) else model)
    except (TypeError, ValueError):  # A built-in function has none.
        return []
    ordered = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return [name for name, entry in signature.parameters.items() if entry.kind in ordered]


def _require_inference(modules: dict[str, nn.Module]) -> None:
    for prefix, module in modules.items():
        for name, layer in module.named_modules(prefix=prefix):
            drops = isinstance(layer, nn.modules.dropout._DropoutNd) and layer.p > 0
            if layer.training and (drops or getattr(layer, "track_running_stats", False)):
                raise InputError(
                    f"{name or 'the model'} is a {type(layer).__name__} in training mode, and "
                    "lowtune compiles for inference; call model.eval() first"
                )


def _named_tensors(modules: dict[str, nn.Module]) -> Iterator[tuple[str, Tensor]]:
    for prefix, module in modules.items():
        yield from module.named_parameters(prefix, remove_duplicate=False)
        yield from module.named_buffers(prefix, remove_duplicate=False)


def _naming(modules: dict[str, nn.Module], names: dict[int, str]) -> Naming:
    aliases: dict[str, list[str]] = {name: [] for name in names.values()}
    # A checkpoint of transformers may be of the model with its head, or of that without.
    base = getattr(modules.get(""), "base_model_prefix", "")
    for name, tensor in _named_tensors(modules):
        others = [name.removeprefix(f"{base}."), f"{base}.{name}"] if base else []
        aliases[names[id(tensor)]] += [name, *others]
    stored = {
        names.get(id(value))
        for module in modules.values()
        for value in module.state_dict(keep_vars=True).values()
    }
    return Naming(aliases, [name for name in names.values() if name not in stored])


def _example(array: Any) -> Tensor:
    """A new tensor, so that the trace relies on no strides, and on no two inputs being one."""
    dtype, shape = type_of(array)
    if not isinstance(found := getattr(torch, dtype, None), torch.dtype):
        raise InputError(f"PyTorch has no dtype {dtype}")
    return torch.empty(shape, dtype=found, device="cuda" if is_on_gpu(array) else "cpu")


def _shared(tensor: Tensor) -> Any:
    """As a NumPy array where it can be, since one tensor among the arguments gives tensors."""
    is_plain = tensor.is_cpu and not type_of(tensor).dtype.startswith(("bfloat", "float8"))
    return tensor.detach().numpy() if is_plain else tensor.detach()


class TorchModel:
    takes_scalars = False

    def __init__(self, model: Callable[..., Any]) -> None:
        if isinstance(model, torch.export.ExportedProgram):
            model = model.module()
        self._model = model = getattr(model, "_orig_mod", model)  # From inside torch.compile's.
        self._name = getattr(model, "__name__", type(model).__name__)
        self._modules = _modules(model)
        self.parameters: Sequence[str] = _parameters(model)
        # A later shape is traced as the first was, wherever its call happens to be.
        self._autocast = [
            (device, torch.get_autocast_dtype(device), torch.is_autocast_enabled(device))
            for device in ("cpu", "cuda")
        ]
        _require_inference(self._modules)
        with _trace.lock:
            tensors = dict(_named_tensors(self._modules))
            names = {id(tensor): name for name, tensor in reversed(tensors.items())}
            naming = _naming(self._modules, names)
        for name, tensor in tensors.items():
            if tensor.is_meta or nn.parameter.is_lazy(tensor):
                raise InputError(f"{name} has no data yet; load or initialise the model first")
        blobs = {name: Blob.of(tensors[name]) for name in names.values()}
        self._types = {name: blob.type for name, blob in blobs.items()}
        self.weights = Weights(File.temporary(blobs) if blobs else None, naming)

    def example(self) -> Call | None:
        return Call(*_tree.flatten(((), {})))

    def convert(self, call: Call | None) -> Program:
        assert call
        _require_inference(self._modules)
        trace, outputs = self._traced(call)
        constants: dict[str, Blob] = {}
        arguments, updates, state = self._arguments(trace, constants)
        try:
            text = _lowering.lower(trace.nodes, arguments, trace.results, updates)
        except ConversionError as error:
            raise InputError(self._explain(trace, error)) from None
        self.weights.add(constants)
        self.weights.state = state
        source = Source(f"{self._name}.mlir", contents=text)
        return Program(source, outputs, tuple(state), trace.is_checked)

    def _traced(self, call: Call) -> tuple[_trace.Trace, _tree.Tree]:
        outputs = []

        def flat(*leaves: Tensor) -> list[Tensor]:
            args, kwargs = _tree.builder(call.tree)(leaves)
            result = self._model(*args, **kwargs)
            tree, after = _tree.flatten((args, kwargs))
            if tree != call.tree or list(map(id, after)) != list(map(id, leaves)):
                raise InputError(
                    "it changes a list, dict or object that it is given; for a growing cache of "
                    "keys and values, use lowtune.Decoder"
                )
            tree, results = _tree.flatten_results(result, leaves)
            outputs.append(tree)
            return results

        try:
            with torch.autocast(*self._autocast[0]), torch.autocast(*self._autocast[1]):
                trace = _trace.trace(flat, list(map(_example, call.leaves)), self._modules)
        except Exception as error:  # The model's own code may raise anything.
            raise InputError(f"cannot trace {self._name}{call}: {_summary(error)}") from error
        return trace, outputs[-1]

    def _arguments(
        self, trace: _trace.Trace, constants: dict[str, Blob]
    ) -> tuple[dict[fx.Node, Argument], dict[fx.Node, fx.Node], dict[str, Any]]:
        with _trace.lock:
            names = {id(t): name for name, t in reversed(list(_named_tensors(self._modules)))}
        state = dict(self.weights.state)
        held: dict[fx.Node, Argument] = {}
        nodes = {}
        for node, tensor in trace.held.items():
            name = names.get(id(tensor))
            if name is None and node in trace.updates:
                raise InputError(f"{self._name} updates a tensor that is no input and no buffer")
            if name is None:
                held[node] = _lowering.constant(tensor, constants)
            elif self._types.get(name) != type_of(tensor):
                raise InputError(
                    f"{name} has changed to {type_of(tensor)}; compile the model again"
                )
            elif node in trace.updates or name in state or tensor.is_complex():
                # The engine has no complex weights.
                state.setdefault(name, _shared(tensor))
                nodes[name] = node
            else:
                held[node] = Weight(name, type_of(tensor).dtype)
        passed = itertools.chain(trace.arguments, (nodes[name] for name in state))
        return {node: _lowering.passed(node) for node in passed} | held, trace.updates, state

    def _explain(self, trace: _trace.Trace, error: ConversionError) -> str:
        remedy = 'torch.compile(model, backend="lowtune") leaves such ops in PyTorch'
        for node, reason in _lowering.refused(trace.nodes).items():
            if _trace.is_random(node) and any(m.training for m in self._modules.values()):
                remedy = "call model.eval() first"
            layer = node.meta.get("layer") or self._name
            return f"{_lowering.op_name(node)} in {layer} {reason}; {remedy}"
        return f"{self._name} cannot be imported ({error}); {remedy}"


def _summary(error: Exception) -> str:
    if "DataDependent" in type(error).__name__:
        return 'its control flow depends on data; use torch.compile(model, backend="lowtune")'
    return str(error).strip().partition("\n")[0] or type(error).__name__
