"""Long calls of the native module, with notes in the log, a progress line and Ctrl-C."""

import logging
import os
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from lowtune import _core
from lowtune._progress import Progress, ProgressLine
from lowtune._results import TuneResult

T = TypeVar("T")
StrPath = str | os.PathLike[str]

log = logging.getLogger("lowtune")
# In the order of lowtune::Note::Level. Unless it is set up, logging shows only warnings and errors.
_LEVELS = (logging.INFO, logging.WARNING, logging.WARNING, logging.ERROR)
_SECONDS_BETWEEN_LOOKS = 0.2


@dataclass(frozen=True)
class Source:
    path: StrPath
    function: str = ""
    arguments: Sequence[str] = ()
    contents: bytes | None = None
    weights: StrPath = ""
    recipe: StrPath = ""


@dataclass(frozen=True)
class Options:
    """What a search and a build have in common."""

    target: str = "auto"
    threads: int | None = None
    precision: str = "default"
    db: StrPath = "lowtune.db"
    jobs: int | None = None
    alternatives: str = ""


class TuningError(RuntimeError):
    """A run has failed. Its finished trials are stored, and `result` has the best so far."""

    def __init__(self, result: TuneResult) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        causes = "".join(f"\n{error}" for error in self.result.errors)
        return f"run {self.result.run} in {self.result.db} has failed{causes}"


@dataclass(frozen=True)
class _Note:
    level: int
    text: str


# None says that the call has ended.
_Events = queue.SimpleQueue[_Note | Progress | None]


def _relay(events: _Events, line: ProgressLine) -> None:
    while True:
        with suppress(queue.Empty):
            match events.get(timeout=_SECONDS_BETWEEN_LOOKS):
                case _Note(level, text) if log.isEnabledFor(level):
                    line.clear()
                    log.log(level, "%s", text)
                case Progress() as progress:
                    line.progress = progress
                case None:
                    return
        line.show()


def run(activity: str, call: Callable[[_core.Control], T]) -> T:
    """Python handles signals only between bytecodes, so the call gets a thread, and this one waits.

    Whatever ends the wait cancels the call, and is raised once the call's workers have ended.
    """
    events = _Events()
    control = _core.Control(
        lambda level, text: events.put(_Note(_LEVELS[level], text)),
        lambda *fields: events.put(Progress(*fields)),
    )
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call(control))
        except BaseException as error:
            outcome.set_exception(error)
        events.put(None)

    thread = threading.Thread(target=work, name="lowtune")
    line = ProgressLine(activity)
    try:
        thread.start()
        _relay(events, line)
    finally:
        control.cancel()
        line.clear()
        if thread.is_alive():
            thread.join()
    return outcome.result()


def run_tuning(call: Callable[[_core.Control], TuneResult]) -> TuneResult:
    result = run("tuning", call)
    if result.status != "done":
        raise TuningError(result)
    return result


def build(model: _core.Model, source: Source, options: Options) -> _core.Function:
    """Compiles with stored or nearest winners, and does not search."""
    return run("compiling", lambda control: model.build(control, source, **vars(options)))


def search(
    source: Source, options: Options, *, time: str | float | None, trials: int | None, seed: int = 0
) -> None:
    """Stores winners for `build` to take."""
    run_tuning(
        lambda control: _core.tune(
            control, sources=[source], time=time, trials=trials, seed=seed, **vars(options)
        )
    )
