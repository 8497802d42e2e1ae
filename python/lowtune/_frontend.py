"""What a front end is given, and what it hands to the engine."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from lowtune import _tree
from lowtune._arrays import is_array, type_of
from lowtune._core import InputError
from lowtune._engine import Source
from lowtune._tree import Fields, Items, Tree
from lowtune._weights import Weights


@dataclass(frozen=True)
class Call:
    tree: Tree  # Of (args, kwargs).
    leaves: Sequence[Any]

    def __str__(self) -> str:
        text = describe_call(self.tree, [type_of(x) if is_array(x) else x for x in self.leaves])
        return textwrap.shorten(text, 400, placeholder=" ...)")


def describe_call(tree: Tree, leaves: Sequence[object]) -> str:
    match tree:
        case Items(items=(Items(items=args), Fields(entries=kwargs))):
            parts = [_tree.describe(part, leaves) for part in args]
            for key, part in kwargs:
                parts.append(f"{_tree.builder(key)(())}={_tree.describe(part, leaves)}")
            return f"({', '.join(parts)})"
    return _tree.describe(tree, leaves)


def positional(count: int) -> Tree:
    return _tree.with_slots((_tree.slots(count), {}))


class StrayIndexError(InputError, IndexError):
    pass


def check_indices(verdict: Any) -> None:
    """Not on a GPU, where the call would have to wait for the work."""
    if (isinstance(verdict, np.ndarray) or getattr(verdict, "is_cpu", False)) and verdict:
        raise StrayIndexError("an index is out of range, such as a token id beyond the vocabulary")


@dataclass(frozen=True)
class Program:
    """A model at one set of shapes. It takes the leaves of a call, and then the state."""

    source: Source
    # Its slots count the results from the start, and the leaves of the call from the end.
    # None: the only result, or else a tuple of all.
    outputs: Tree | None = None
    state: tuple[str, ...] = ()
    is_checked: bool = False  # A last result says whether an index was out of range.
    # Values of integer arguments, to build in if the function cannot be built without.
    integers: tuple[str, ...] = ()


class Frontend(Protocol):
    weights: Weights
    parameters: Sequence[str]  # The names of those that may be given by position.
    takes_scalars: bool  # Numbers are passed at run time, and do not specialise the code.

    def example(self) -> Call | None:
        """A call with the shapes that the model declares. None where only the engine knows them."""

    def convert(self, call: Call | None) -> Program: ...
