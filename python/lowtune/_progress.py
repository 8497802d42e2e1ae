"""Shows on standard error how a long call is getting on."""

import sys
import time
from dataclasses import dataclass

from lowtune import _core

SECONDS_BEFORE_FIRST_LINE = 1.0
SECONDS_BETWEEN_PLAIN_LINES = 15.0


@dataclass(frozen=True)
class Progress:
    """lowtune::Progress, in the order of its fields."""

    task: int
    tasks: int
    trials: int
    trial_limit: int | None
    best_us: float | None
    estimated: bool
    new_trials: int
    seconds_left: float | None

    def __str__(self) -> str:
        limit = "" if self.trial_limit is None else f"/{self.trial_limit}"
        parts = [f"task {self.task + 1}/{self.tasks}", f"trial {self.trials}{limit}"]
        if self.best_us is not None:
            evidence = " (estimated)" if self.estimated else ""
            parts.append(f"best {_core.format_micros(self.best_us)}{evidence}")
        if self.seconds_left is not None:
            parts.append(f"ETA {_core.format_seconds(self.seconds_left)}")
        return "  ".join(parts)


def _can_redraw() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class ProgressLine:
    """One line that is redrawn in a terminal or a notebook. A log gets a search's now and then."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._redraws = _can_redraw()
        self._start = self._logged = time.monotonic()
        self._shown = ""
        self.progress: Progress | None = None

    def show(self) -> None:
        now = time.monotonic()
        state = self.progress or _core.format_seconds(now - self._start)
        line = f"lowtune: {self._activity}  {state}"
        if self._redraws:
            if now - self._start >= SECONDS_BEFORE_FIRST_LINE:
                self._draw(line)
        elif self.progress and now - self._logged >= SECONDS_BETWEEN_PLAIN_LINES:
            self._logged = now
            print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if line != self._shown:
            # Notebooks know the carriage return, but not the escape that erases a line.
            blank = " " * len(self._shown)
            print(f"\r{blank}\r{line}", end="", file=sys.stderr, flush=True)
            self._shown = line
