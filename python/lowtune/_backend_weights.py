"""The parameters that Dynamo passes in each call, held as weights so that they are packed once."""

import ctypes
import logging
import weakref
from collections import Counter
from collections.abc import Mapping

from torch import Tensor, nn
from torch.optim.optimizer import Optimizer, register_optimizer_step_post_hook

from lowtune import _core
from lowtune._partition import Segment
from lowtune._safetensors import Blob, File
from lowtune._weights import Weights

_log = logging.getLogger("lowtune")

_MOST_CHANGES = 2  # Of a buffer, before it counts as an input.

_steps: dict[int, int] = {}  # Of the optimisers, by the id of each parameter.


def _count_step(optimiser: Optimizer, *_: object) -> None:
    for group in optimiser.param_groups:
        for parameter in group["params"]:
            _steps[id(parameter)] = _steps.get(id(parameter), 0) + parameter.requires_grad


register_optimizer_step_post_hook(_count_step)


def _stamp(tensor: Tensor) -> object:
    """Fused optimisers, batch norm's statistics and writes through `.data` keep the version."""
    address = tensor.data_ptr()
    first = ctypes.string_at(address, tensor.itemsize) if tensor.is_cpu and tensor.numel() else b""
    return id(tensor), tensor._version, address, _steps.get(id(tensor), 0), first


class Instance(dict[Segment, _core.Function]):
    """The functions for the weights of one module."""

    def __init__(self) -> None:
        self.weights = Weights()
        self.stamps: dict[str, object] = {}
        self.constants: set[str] = set()
        # Alive, so that no new tensor gets the id and the address of an old one.
        self.buffers: list[Tensor] = []

    def __missing__(self, segment: Segment) -> _core.Function:
        function = self.weights.model.restore(segment.saved)
        assert function, "this process has built it"
        self[segment] = function
        return function


class Instances:
    """Dynamo gives one graph to all modules of a class, so there is an instance for each."""

    def __init__(self) -> None:
        self.constants: dict[str, Blob] = {}
        self._changes: Counter[str] = Counter()
        self._instances: dict[tuple[int, ...], Instance] = {}
        self._has_told = False

    def is_steady(self, name: str) -> bool:
        return self._changes[name] <= _MOST_CHANGES

    def find(self, tensors: Mapping[str, Tensor]) -> Instance:
        parameters = [x for x in tensors.values() if isinstance(x, nn.Parameter)]
        key = tuple(map(id, parameters))
        instance = self._instances.get(key)
        if instance is None:
            instance = self._instances[key] = Instance()
            for parameter in parameters:
                weakref.finalize(parameter, _forget, weakref.ref(self), key).atexit = False
        stamps = {name: _stamp(tensor) for name, tensor in tensors.items()}
        if (
            not stamps.items() <= instance.stamps.items()
            or instance.constants != self.constants.keys()
        ):
            self._note_changes(instance, stamps, tensors)
            blobs = {name: Blob.of(tensor) for name, tensor in tensors.items()}
            instance.weights.use(File.temporary(instance.weights.read() | self.constants | blobs))
            instance.stamps, instance.constants = stamps, set(self.constants)
            instance.buffers = [x for x in tensors.values() if not isinstance(x, nn.Parameter)]
        return instance

    def _note_changes(
        self, instance: Instance, stamps: Mapping[str, object], tensors: Mapping[str, Tensor]
    ) -> None:
        changed = [name for name, old in instance.stamps.items() if stamps.get(name, old) != old]
        self._changes.update(
            name for name in changed if not isinstance(tensors[name], nn.Parameter)
        )
        if changed and not self._has_told:
            self._has_told = True
            _log.warning("weights have changed; they are loaded and packed again each time they do")


def _forget(owner: weakref.ref[Instances], key: tuple[int, ...]) -> None:
    if instances := owner():
        instances._instances.pop(key, None)
