"""Times several runtimes in one process, in turns, so that the machine's drift hits all alike."""

import statistics
import time
from collections.abc import Callable, Mapping

SECONDS_PER_TURN = 0.15
FEWEST_CALLS = 2


def wait_until_idle() -> None:
    """A runtime leaves threads spinning after a call, which would take cores from the next."""
    pause, deadline = 0.02, time.monotonic() + 5
    while time.monotonic() < deadline:
        before = time.process_time()
        time.sleep(pause)
        if time.process_time() - before < pause / 10:
            return
    raise RuntimeError("threads keep spinning; unset OMP_WAIT_POLICY and GOMP_SPINCOUNT")


def turn(run: Callable[[], object]) -> float:
    """The median seconds of a call, with threads awake and caches as the model leaves them."""
    wait_until_idle()
    run()
    times: list[float] = []
    end = time.perf_counter() + SECONDS_PER_TURN
    while len(times) < FEWEST_CALLS or time.perf_counter() < end:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_turns(runs: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, list[float]]:
    """The seconds of a call in each round. Each round starts with another runtime."""
    names = list(runs)
    times: dict[str, list[float]] = {name: [] for name in names}
    for first in range(rounds):
        for place in range(len(names)):
            name = names[(first + place) % len(names)]
            times[name].append(turn(runs[name]))
    return times
