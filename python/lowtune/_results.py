"""What `tune`, `best`, `compare` and `report` give. The native module makes these by name.

Times are in microseconds, and `Setup.evidence` says whether they were measured.
"""

from dataclasses import dataclass, field
from typing import Literal

Precision = Literal["strict", "default", "tf32"]
Interval = tuple[float, float]


@dataclass(frozen=True)
class Setup:
    """The circumstances of a time. Times are compared only within one setup."""

    target: str
    evidence: Literal["measured", "estimated"]
    device: str
    driver: str
    llvm: str
    ptxas: str
    lowering_version: int
    threads: int
    cache: str
    timer: str


@dataclass(frozen=True)
class Task:
    key: str
    title: str
    kind: str
    precision: Precision
    count: int
    recipe: str | None


@dataclass(frozen=True)
class Winner:
    task: Task
    setup: Setup
    config: str
    best_us: float
    default_us: float | None
    as_written_us: float | None
    best_interval_us: Interval | None
    default_interval_us: Interval | None
    confirmed: bool
    trials: int
    rounds: int
    ties: int


@dataclass(frozen=True)
class ProgramTimes:
    """A whole program with its winners, beside the same with default configs."""

    verdict: Literal["faster", "tie", "slower"]
    rounds: int
    tuned_us: float
    all_default_us: float
    tuned_interval_us: Interval | None
    all_default_interval_us: Interval | None
    timer: str


@dataclass(frozen=True)
class ProgramResult:
    path: str
    function: str
    args: list[str]
    recipe: str | None
    setup: Setup
    check: Literal["passed", "skipped", "failed"]
    times: ProgramTimes | None
    as_written_us: float | None


@dataclass(frozen=True)
class TaskResult:
    task: Task
    winner: Winner | None
    trials: int
    new_trials: int
    drift: float


@dataclass(frozen=True)
class Counters:
    """A GPU's hardware counters over one launch of a finalist."""

    key: str
    config: str
    is_winner: bool
    is_default: bool
    achieved_occupancy: float
    dram_bytes: float
    l2_bytes: float
    tensor_use: float


@dataclass(frozen=True)
class TuneResult:
    run: int
    db: str
    setup: Setup
    status: Literal["done", "interrupted", "failed"]
    errors: list[str]
    tasks: list[TaskResult]
    programs: list[ProgramResult]
    counters: list[Counters]
    outputs: list[str]


@dataclass(frozen=True)
class Ranking:
    """The best configs of one task under one setup."""

    places: list[Winner]
    models: list[str]
    staleness: str | None

    @property
    def winner(self) -> Winner:
        return self.places[0]


@dataclass(frozen=True)
class Untested:
    """A legal config, made from a similar task's winner, and neither checked nor timed."""

    task: Task
    setup: Setup
    config: str
    origin: Winner


@dataclass(frozen=True)
class BestResult:
    rankings: list[Ranking]
    untested: list[Untested]
    programs: list[ProgramResult]


@dataclass(frozen=True)
class ComparedRun:
    id: int
    started_at: str
    setup: Setup


@dataclass(frozen=True)
class Difference:
    name: str
    first: object
    second: object


@dataclass(frozen=True)
class ComparedTask:
    first: Winner | None
    second: Winner | None
    speedup: float | None
    speedup_interval: Interval | None
    outcome: Literal["faster", "slower", "tie", "shared", "unknown", "only_first", "only_second"]


@dataclass(frozen=True)
class CompareResult:
    first: ComparedRun
    second: ComparedRun
    differences: list[Difference]
    tasks: list[ComparedTask]


@dataclass(frozen=True)
class Report:
    """`page` is HTML, and empty where the database has no run."""

    page: str = field(repr=False)
    json: str = field(repr=False)
