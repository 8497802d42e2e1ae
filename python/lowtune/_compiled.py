"""The callable that `compile` and `load` return."""

import logging
import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from lowtune import _core, _engine, _saved, _tree
from lowtune._arrays import ArrayType, assign, contiguous, is_array, is_on_gpu, target_for
from lowtune._core import InputError
from lowtune._frontend import Call, Frontend, Program, check_indices, describe_call, positional
from lowtune._tree import Builder, Tree
from lowtune._weights import Checkpoint

_log = logging.getLogger("lowtune")


@dataclass(frozen=True)
class Budget:
    time: str | float | None = None
    trials: int | None = None
    seed: int = 0

    def __bool__(self) -> bool:
        return self.time is not None or self.trials is not None

    def search(self, source: _engine.Source, options: _engine.Options) -> None:
        _engine.search(source, options, time=self.time, trials=self.trials, seed=self.seed)


@dataclass
class Variant:
    inputs: Tree
    program: Program
    function: _core.Function

    @cached_property
    def rebuild(self) -> Builder:
        count = len(self.function.results) - self.program.is_checked
        slots = _tree.slots(count)
        plain = _tree.with_slots(slots[0] if count == 1 else slots or None)
        build = _tree.builder(self.program.outputs or plain)

        def checked(values: Sequence[Any]) -> Any:
            check_indices(values[count])
            return build(values)

        return checked if self.program.is_checked else build

    def __str__(self) -> str:
        ports = self.function.arguments
        return describe_call(
            self.inputs, [p.dtype if p.is_scalar else ArrayType(p.dtype, p.shape) for p in ports]
        )


class _Table:
    """The variants that take arguments of one structure."""

    def __init__(self) -> None:
        self.variants: list[Variant] = []
        self.dispatch = _core.Dispatcher()

    def add(self, variant: Variant) -> None:
        self.variants.append(variant)
        self.dispatch.add(variant.function)


def _is_array_or_number(value: object) -> bool:
    return is_array(value) or isinstance(value, int | float | complex | np.generic)


class Compiled:
    """A compiled model. Call it as you would call the model."""

    def __init__(self, frontend: Frontend, options: _engine.Options) -> None:
        self._frontend = frontend
        self._weights = frontend.weights
        self._options = options
        self._is_leaf = _is_array_or_number if frontend.takes_scalars else is_array
        self._lock = threading.RLock()
        self._has_copied = False
        self._variants: list[Variant] = []
        self._tables: dict[Tree, _Table] = {}
        # By the count of positional arguments and the keywords, where all of them are leaves: the
        # table, the order in which it takes the keywords, and the state.
        self._shortcuts: dict[tuple[int | str, ...], tuple[_Table, list[str], list[Any]]] = {}

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if shortcut := self._shortcuts.get((len(args), *kwargs)):
            table, keywords, state = shortcut
            leaves = (*args, *map(kwargs.__getitem__, keywords)) if keywords else args
            try:
                found = table.dispatch(*leaves, *state) if state else table.dispatch(*leaves)
            except (InputError, TypeError):  # Nothing has run. The long way mends or explains it.
                found = None
            if found:
                return table.variants[found[0]].rebuild(found[1] + leaves)
        return self._call(args, kwargs)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a compiled model cannot be pickled or copied; use save and lowtune.load")

    @property
    def shapes(self) -> list[str]:
        """The arguments that it has been compiled for."""
        return list(map(str, self._variants))

    def tune(
        self,
        /,
        *args: Any,
        time: str | float | None = None,
        trials: int | None = None,
        seed: int = 0,
        **kwargs: Any,
    ) -> None:
        """Searches at the shapes of these inputs, or of the examples, and uses the winners."""
        if not (budget := Budget(time, trials, seed)):
            raise InputError('tune needs a budget, such as time="2m" or trials=60')
        with self._lock:
            call = self._flatten(args, kwargs)
            if known := self._find(call) if args or kwargs else self._variants[0]:
                self._add(Variant(known.inputs, *self._build(known.program, call, budget)))
            else:
                self._prepare(call, budget)

    def mlir(self, /, *args: Any, **kwargs: Any) -> bytes:
        """The program for these inputs, for the command line. A saved model has its weights."""
        return self._variant(self._flatten(args, kwargs)).program.source.contents or b""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the weights, and the code of each shape so far, to one file for `lowtune.load`."""
        with self._lock:
            shapes = [_saved.Shape(v.inputs, v.program, v.function.save()) for v in self._variants]
            _saved.write(path, self._frontend, self._options, shapes)

    def load_weights(self, weights: Checkpoint) -> None:
        """Takes a safetensors file, a folder of them or a state dict. Compiles nothing."""
        with self._lock:
            self._weights.replace(weights)

    def _keywords(self, count: int, kwargs: dict[str, Any]) -> tuple[list[str], list[str]]:
        """Those that could have been given by position after `count` others, and the rest."""
        following = []
        for name in self._frontend.parameters[count:]:
            if name not in kwargs:
                break
            following.append(name)
        return following, sorted(kwargs.keys() - following)

    def _flatten(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Call:
        following, rest = self._keywords(len(args), kwargs)
        args = (*args, *(kwargs[name] for name in following))
        return Call(*_tree.flatten((args, {name: kwargs[name] for name in rest}), self._is_leaf))

    def _call(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        call = self._flatten(args, kwargs)
        variant = self._variant(call)
        arguments = self._arguments(variant, call)
        results = self._run(variant.function, arguments)
        shortcuts, table = self._shortcuts, self._tables.get(call.tree)
        is_flat = all(map(self._is_leaf, (*args, *kwargs.values())))
        if is_flat and table and any(known is variant for known in table.variants):
            following, rest = self._keywords(len(args), kwargs)
            shortcuts[(len(args), *kwargs)] = table, following + rest, arguments[len(call.leaves) :]
        return variant.rebuild((*results, *call.leaves))

    def _arguments(self, variant: Variant, call: Call) -> list[Any]:
        return [*call.leaves, *(self._state(name, call) for name in variant.program.state)]

    def _state(self, name: str, call: Call) -> Any:
        state = self._weights.state
        if any(map(is_on_gpu, call.leaves)) and not is_on_gpu(state[name]):
            import torch

            state[name] = torch.as_tensor(state[name], device="cuda")
        return state[name]

    def _run(self, function: _core.Function, arguments: list[Any]) -> tuple[Any, ...]:
        try:
            return function(*arguments)
        except InputError as error:
            if "stride" not in str(error):
                raise
        copies = list(map(contiguous, arguments))
        results = function(*copies)
        for port, argument, copy in zip(function.arguments, arguments, copies, strict=True):
            if port.is_written and copy is not argument:
                assign(argument, copy)
        if not self._has_copied:
            self._has_copied = True
            _log.warning("an input is not contiguous, so it is copied in each call")
        return results

    def _find(self, call: Call) -> Variant | None:
        table = self._tables.get(call.tree)
        for variant in reversed(table.variants if table else ()):
            if variant.function.accepts(*self._arguments(variant, call)):
                return variant
        return None

    def _variant(self, call: Call) -> Variant:
        if variant := self._find(call):
            return variant
        with self._lock:
            return self._find(call) or self._prepare(call, Budget())

    def _prepare(self, call: Call | None, budget: Budget) -> Variant:
        with self._lock:
            call = call or self._frontend.example()
            program = self._frontend.convert(call)
            target = target_for(self._options.target, call.leaves if call else ())
            self._options = replace(self._options, target=target)
            # Only a build tells whether a file takes these inputs, and a search may be long.
            is_file = program.outputs is None
            program, function = self._build(program, call, Budget() if is_file else budget)
            inputs = call.tree if call else positional(len(function.arguments))
            variant = Variant(inputs, program, function)
            if call and not function.accepts(*self._arguments(variant, call)):
                takes = Variant(positional(len(function.arguments)), program, function)
                raise InputError(f"the model takes {takes}, not {call}")
            if is_file and budget:
                variant = Variant(inputs, *self._build(program, call, budget))
            self._add(variant)
            return variant

    def _build(
        self, program: Program, call: Call | None, budget: Budget
    ) -> tuple[Program, _core.Function]:
        try:
            if budget:
                budget.search(replace(program.source, weights=self._weights.path), self._options)
            return program, _engine.build(self._weights.model, program.source, self._options)
        except InputError as error:
            if "--arg" not in str(error):
                raise
            if not program.integers:
                given = call or "no example inputs"
                raise InputError(f"cannot compile for {given}: {error}") from error
        source = replace(program.source, arguments=(*program.source.arguments, *program.integers))
        return self._build(replace(program, source=source, integers=()), call, budget)

    def _add(self, variant: Variant) -> None:
        # Code that was built before a buffer turned out to be updated takes it for a weight.
        current = [old for old in self._variants if old.program.state == variant.program.state]
        self._variants = list({(v.inputs, v.program): v for v in [*current, variant]}.values())
        tables: dict[Tree, _Table] = {}
        for kept in self._variants:
            tables.setdefault(kept.inputs, _Table()).add(kept)
        self._tables, self._shortcuts = tables, {}


def load(path: str | os.PathLike[str], *, db: str | os.PathLike[str] = "lowtune.db") -> Compiled:
    """Reads what `Compiled.save` wrote. It holds machine code: load only files you trust."""
    frontend, options, shapes = _saved.read(path)
    compiled = Compiled(frontend, replace(options, db=db))
    for shape in shapes:
        program, function = shape.program, frontend.weights.model.restore(shape.code)
        if function is None:
            _log.warning("%s is from another lowtune or processor, so it is compiled again", path)
            program, function = compiled._build(program, None, Budget())
        compiled._add(Variant(shape.inputs, program, function))
    if isinstance(frontend, _saved.Sealed):
        frontend.shapes = compiled.shapes
    return compiled
