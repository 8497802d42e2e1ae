"""The commands tune, best, compare, profile and report.

A keyword means what the flag of its name means, and None gives the command line's default.
"""

from collections.abc import Sequence
from typing import Literal

from lowtune import _core, _engine
from lowtune._core import InputError
from lowtune._engine import Source, StrPath, TuningError
from lowtune._results import (
    BestResult,
    CompareResult,
    Grouping,
    Precision,
    Profile,
    Report,
    TuneResult,
)

__all__ = [
    "BestResult",
    "CompareResult",
    "Profile",
    "Report",
    "TuneResult",
    "TuningError",
    "best",
    "compare",
    "profile",
    "report",
    "tune",
]


def tune(
    *files: StrPath,
    config: StrPath | None = None,
    time: str | float | None = None,
    trials: int | None = None,
    search: str | None = None,
    seed: int | None = None,
    knobs: Sequence[str] | None = None,
    function: str | None = None,
    args: Sequence[str] | None = None,
    precision: Precision | None = None,
    alternatives: str | None = None,
    recipe: StrPath | None = None,
    weights: StrPath | None = None,
    inputs: Sequence[StrPath] | None = None,
    target: str | None = None,
    emulate: bool | None = None,
    threads: int | None = None,
    timer: str | None = None,
    devices: str | None = None,
    counters: bool | None = None,
    jobs: int | None = None,
    shard: str | None = None,
    emit: Literal["mlir", "ptx", "cubin", "so", "llvm", "asm", "recipe"] | None = None,
    output_dir: StrPath | None = None,
    weights_apart: bool | None = None,
    store_inputs: bool | None = None,
    db: StrPath | None = None,
) -> TuneResult:
    """Searches each task of the MLIR files, or of the experiment file `config`.

    `time` is in seconds, or as in "2m". After Ctrl-C or a TuningError the finished trials are in
    the database, and the same call goes on from them.
    """
    fields = dict(locals())
    if (emit is None) != (output_dir is None):
        raise InputError("emit and output_dir need each other; give both, or neither")
    fields["sources"] = [Source(file) for file in fields.pop("files")]
    return _engine.run_tuning(lambda control: _core.tune(control, **fields))


def best(
    file: StrPath | None = None,
    *,
    function: str = "",
    args: Sequence[str] = (),
    alternatives: str = "",
    recipe: StrPath = "",
    weights: StrPath = "",
    precision: Precision | None = None,
    target: str | None = None,
    emulate: bool | None = None,
    threads: int | None = None,
    timer: str | None = None,
    model: str | None = None,
    task: str | None = None,
    device: str | None = None,
    run: int | None = None,
    top: int | None = None,
    stale: bool = False,
    nearest: bool = False,
    db: StrPath | None = None,
) -> BestResult:
    """The stored winners: those that `file` would be compiled with here, or else all that match."""
    fields = dict(locals())
    if file is not None:
        fields["source"] = Source(file, function, args, weights=weights, recipe=recipe)
    elif function or args or recipe or weights:
        raise InputError("function, args, recipe and weights describe a file; name the file")
    elif alternatives:
        raise InputError("alternatives are those of a file; name the file")
    return _engine.run("looking up", lambda control: _core.best(control, **fields))


def compare(
    first: int | StrPath,
    second: int | StrPath,
    *,
    fail_if_slower: str | None = None,
    retime: bool = False,
    model: str | None = None,
    task: str | None = None,
    precision: Precision | None = None,
    device: str | None = None,
    target: str | None = None,
    emulate: bool | None = None,
    threads: int | None = None,
    timer: str | None = None,
    jobs: int | None = None,
    db: StrPath | None = None,
) -> CompareResult:
    """Sets two runs of `db`, or two databases, side by side.

    `fail_if_slower` is a percentage, as in "5%". A regression raises nothing; see `has_failed`.
    """
    fields = dict(locals())
    return _engine.run("comparing", lambda control: _core.compare(control, **fields))


def profile(
    file: StrPath,
    *,
    by: Grouping | None = None,
    inputs: Sequence[StrPath] | None = None,
    variants: Sequence[str] | None = None,
    seed: int | None = None,
    function: str = "",
    args: Sequence[str] = (),
    alternatives: str = "",
    recipe: StrPath = "",
    weights: StrPath = "",
    precision: Precision | None = None,
    target: str | None = None,
    emulate: bool | None = None,
    threads: int | None = None,
    timer: str | None = None,
    jobs: int | None = None,
    db: StrPath | None = None,
) -> Profile:
    """Times a call of the program in an MLIR file, launch by launch."""
    fields = dict(locals())
    fields["source"] = Source(file, function, args, weights=weights, recipe=recipe)
    return _engine.run("profiling", lambda control: _core.profile(control, **fields))


def report(
    output: StrPath | None = None, *, runs: Sequence[int] | None = None, db: StrPath | None = None
) -> Report:
    """What the database holds, as a page and as JSON. The page is also written to `output`."""
    fields = dict(locals())
    return _engine.run("reporting", lambda control: _core.report(control, **fields))
