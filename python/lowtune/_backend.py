"""The backend of `torch.compile(model, backend="lowtune")`."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lowtune import _torch_mlir
from lowtune._compiled import Budget
from lowtune._core import InputError
from lowtune._engine import Options


def backend(
    graph: Any,
    example_inputs: Sequence[Any],
    *,
    mode: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> Callable[..., Any]:
    """Compiles nothing yet, since the sizes here may be symbolic."""
    _torch_mlir.require("torch_mlir", "the backend of torch.compile")
    from lowtune._backend_graph import Graph

    if mode not in (None, "default"):
        raise InputError(f'lowtune has no mode {mode}; to search, give options={{"time": "1m"}}')
    given = dict(options or {})
    names = [[field.name for field in dataclasses.fields(kind)] for kind in (Budget, Options)]
    budget, settings = ({n: given.pop(n) for n in group if n in given} for group in names)
    if given:
        known = ", ".join(name for group in names for name in group)
        raise InputError(f"lowtune has no option {next(iter(given))}; it has {known}")
    return Graph(graph, Options(**settings), Budget(**budget)).__call__
