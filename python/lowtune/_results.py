"""The results of the functions in _queries. The native module makes these by name.

Times are in microseconds, and `Setup.evidence` says whether they were measured.
"""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

Precision = Literal["strict", "default", "tf32", "relaxed"]
Check = Literal["passed", "skipped", "failed"]
Grouping = Literal["line", "layer", "task", "kind"]
Interval = tuple[float, float]
Side = TypeVar("Side")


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
class Contest:
    """Two partitions of a program, or with a `key` two finalists of a task, timed in turns.

    `outcome` is what the challenger is, which takes over only if it is faster.
    """

    key: str | None
    run: int
    incumbent: str
    challenger: str
    outcome: Literal["faster", "tie", "slower", "failed"]
    rounds: int
    incumbent_us: float | None
    challenger_us: float | None
    reason: str | None


@dataclass(frozen=True)
class ProgramResult:
    path: str
    function: str
    args: list[str]
    recipe: str | None
    setup: Setup
    check: Check
    times: ProgramTimes | None
    as_written_us: float | None
    alternatives: str | None = None
    contests: list[Contest] = field(default_factory=list)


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
    retimed_on: Setup | None


@dataclass(frozen=True)
class Difference:
    name: str
    first: object
    second: object


@dataclass(frozen=True)
class Retiming:
    has_same_code: bool
    rounds: int
    first_us: float | None
    second_us: float | None
    problem: str | None


@dataclass(frozen=True)
class ProgramStanding:
    """A whole program as one side of a comparison has it."""

    path: str
    function: str
    args: list[str]
    precision: Precision
    run: int
    check: Check | None
    time_us: float | None
    interval_us: Interval | None
    timer: str


@dataclass(frozen=True)
class Pair(Generic[Side]):
    """`speedup` is the first time over the second, and `outcome` what the second is."""

    first: Side | None
    second: Side | None
    speedup: float | None
    speedup_interval: Interval | None
    outcome: Literal["faster", "slower", "tie", "shared", "unknown", "only_first", "only_second"]
    retiming: Retiming | None


@dataclass(frozen=True)
class Regression:
    """`task` and `program` are positions in the result's lists."""

    cause: Literal["slower", "failed_check", "missing", "not_compared"]
    message: str
    task: int | None
    program: int | None


@dataclass(frozen=True)
class CompareResult:
    """`has_failed` is true where the command would exit with 1."""

    first: ComparedRun
    second: ComparedRun
    differences: list[Difference]
    tasks: list[Pair[Winner]]
    programs: list[Pair[ProgramStanding]]
    regressions: list[Regression]
    has_failed: bool


@dataclass(frozen=True)
class ProfileRow:
    """`roof_fraction` is the least time that the roofs allow, over the time taken."""

    name: str
    tasks: list[str]
    launches: int
    time_us: float
    share: float
    flops_per_s: float | None
    bytes_per_s: float | None
    roof_fraction: float | None
    roof: Literal["arithmetic", "bandwidth"] | None


@dataclass(frozen=True)
class Roofs:
    """Each of `bandwidths` is a working set in bytes, and its bytes per second."""

    f32_flops_per_s: float
    f64_flops_per_s: float
    bandwidths: list[tuple[int, float]]


@dataclass(frozen=True)
class Profile:
    """Where the time of a call goes, the slowest row first."""

    function: str
    setup: Setup
    call_us: float
    calls: int
    by: Grouping
    rows: list[ProfileRow]
    roofs: Roofs | None
    stored: bool


@dataclass(frozen=True)
class Report:
    """`page` is HTML, and empty where the database has no run."""

    page: str = field(repr=False)
    json: str = field(repr=False)
