"""Takes nested arguments and results apart into arrays and a tree, and puts them together again.

Unlike a pytree of torch, a tree needs no registry and no torch, and can be saved as JSON.
"""

import enum
import importlib
import operator
import sys
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from lowtune._arrays import is_array
from lowtune._core import InputError

_DEEPEST = 64


@dataclass(frozen=True)
class Slot:
    index: int


@dataclass(frozen=True)
class Constant:
    key: str  # Tells apart what == does not: 1, 1.0 and True, or 0.0 and -0.0.
    value: Any = field(compare=False)


@dataclass(frozen=True)
class Global:
    """A class or a dtype. In a loaded model only its name is known."""

    module: str
    name: str
    value: Any = field(default=None, compare=False)

    def find(self) -> Any:
        """None where the program has not imported its package, which may be slow or absent."""
        if self.value is not None or self.module.partition(".")[0] not in sys.modules:
            return self.value
        try:
            return operator.attrgetter(self.name)(importlib.import_module(self.module))
        except (ImportError, AttributeError):
            return None


@dataclass(frozen=True)
class Items:
    """A tuple or a list."""

    kind: Global
    items: tuple["Tree", ...]


@dataclass(frozen=True)
class Fields:
    """A dict, an object, or what is both, as the outputs of transformers are."""

    kind: Global
    entries: tuple[tuple["Tree", "Tree"], ...]
    attributes: tuple[tuple[str, "Tree"], ...]


Tree: TypeAlias = Slot | Constant | Global | Items | Fields
Builder: TypeAlias = Callable[[Sequence[Any]], Any]


class Record(dict[Any, Any]):
    """Stands in for an object whose class has not been imported."""

    def __missing__(self, position: object) -> Any:
        if isinstance(position, int | slice):
            return tuple(self.values())[position]
        raise KeyError(position)


def _global(kind: type) -> Global:
    return Global(kind.__module__, kind.__qualname__, kind)


def _constant(value: object) -> Tree:
    kind = _global(type(value))
    if isinstance(value, type):
        return _global(value)
    if kind == Global("torch", "dtype"):
        return Global("torch", str(value).removeprefix("torch."), value)
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    return Constant(f"<{kind.name} at {id(value):#x}>" if callable(value) else repr(value), value)


def _walk(value: Any, slot_of: Callable[[Any], Slot | None], depth: int = 0) -> Tree:
    def walk(part: object) -> Tree:
        return _walk(part, slot_of, depth + 1)

    if slot := slot_of(value):
        return slot
    if depth > _DEEPEST:
        raise InputError(f"a {type(value).__name__} contains itself; use tensors, tuples and dicts")
    if isinstance(value, tuple | list):
        return Items(_global(type(value)), tuple(map(walk, value)))
    is_object = hasattr(value, "__dict__") and not callable(value)
    if not isinstance(value, dict) and (not is_object or isinstance(value, enum.Enum)):
        return _constant(value)
    entries = value.items() if isinstance(value, dict) else ()
    return Fields(
        _global(type(value)),
        tuple((walk(key), walk(part)) for key, part in entries),
        tuple((name, walk(part)) for name, part in getattr(value, "__dict__", {}).items()),
    )


def flatten(value: object, is_leaf: Callable[[Any], bool] = is_array) -> tuple[Tree, list[Any]]:
    leaves: list[Any] = []

    def slot_of(part: object) -> Slot | None:
        if not is_leaf(part):
            return None
        leaves.append(part)
        return Slot(len(leaves) - 1)

    return _walk(value, slot_of), leaves


def flatten_results(value: object, arguments: Sequence[Any] = ()) -> tuple[Tree, list[Any]]:
    """Lists an array once. Those among `arguments` get negative slots, and are not listed."""
    leaves: list[Any] = []
    slots = {id(array): Slot(i - len(arguments)) for i, array in enumerate(arguments)}

    def slot_of(part: object) -> Slot | None:
        if id(part) not in slots and is_array(part):
            slots[id(part)] = Slot(len(leaves))
            leaves.append(part)
        return slots.get(id(part))

    return _walk(value, slot_of), leaves


def with_slots(value: object) -> Tree:
    """The tree of a value that has slots in place of its arrays."""
    return _walk(value, lambda part: part if isinstance(part, Slot) else None)


def slots(count: int) -> tuple[Slot, ...]:
    return tuple(map(Slot, range(count)))


def builder(tree: Tree) -> Builder:
    match tree:
        case Slot():
            return operator.itemgetter(tree.index)
        case Items():
            return _items_builder(tree)
        case Fields():
            return _fields_builder(tree)
    value = tree.find() if isinstance(tree, Global) else tree.value
    return lambda _: value


def _items_builder(tree: Items) -> Builder:
    kind = tree.kind.find() or tuple
    make = getattr(kind, "_make", kind)
    parts = list(map(builder, tree.items))
    return lambda leaves: make([part(leaves) for part in parts])


def _fields_builder(tree: Fields) -> Builder:
    kind: Any = tree.kind.find() or Record
    store: Any = OrderedDict.__setitem__ if issubclass(kind, OrderedDict) else dict.__setitem__
    entries = [(builder(key)(()), builder(part)) for key, part in tree.entries]
    attributes = [(name, builder(part)) for name, part in tree.attributes]

    # No constructor runs: its arguments are unknown, and that of a ModelOutput is slow.
    def build(leaves: Sequence[Any]) -> Any:
        result = kind.__new__(kind)
        for key, part in entries:
            store(result, key, part(leaves))
        for name, part in attributes:
            result.__dict__[name] = part(leaves)
        return result

    return build


def describe(tree: Tree, leaves: Sequence[object]) -> str:
    match tree:
        case Slot():
            return str(leaves[tree.index])
        case Constant():
            return tree.key
        case Global():
            return f"{tree.module}.{tree.name}"
        case Items():
            return f"({', '.join(describe(item, leaves) for item in tree.items)})"
    if tree.kind != _global(dict):
        return tree.kind.name
    pairs = (f"{describe(key, leaves)}: {describe(part, leaves)}" for key, part in tree.entries)
    return f"{{{', '.join(pairs)}}}"


def to_json(tree: Tree) -> list[Any]:
    match tree:
        case Slot():
            return ["slot", tree.index]
        case Global():
            return ["global", tree.module, tree.name]
        case Items():
            return ["items", to_json(tree.kind), list(map(to_json, tree.items))]
        case Fields():
            entries = [[to_json(key), to_json(part)] for key, part in tree.entries]
            attributes = [[name, to_json(part)] for name, part in tree.attributes]
            return ["fields", to_json(tree.kind), entries, attributes]
    if _global(type(tree.value)) == Global("torch", "device"):
        return ["constant", tree.key, str(tree.value)]
    if not isinstance(tree.value, bool | int | float | str | None):
        raise InputError(f"{tree.key} is among the arguments or results, and cannot be saved")
    return ["constant", tree.key, tree.value]


def from_json(data: object) -> Tree:
    match data:
        case ["slot", int(index)]:
            return Slot(index)
        case ["constant", str(key), value]:
            return Constant(key, value)
        case ["global", str(module), str(name)]:
            return Global(module, name)
        case ["items", ["global", str(module), str(name)], list(items)]:
            return Items(Global(module, name), tuple(map(from_json, items)))
        case ["fields", ["global", str(module), str(name)], list(entries), list(attributes)]:
            return Fields(
                Global(module, name),
                tuple((from_json(key), from_json(part)) for key, part in entries),
                tuple((name, from_json(part)) for name, part in attributes),
            )
    raise ValueError(f"{data!r} is not a tree")
