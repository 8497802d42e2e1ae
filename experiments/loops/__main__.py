"""Tunes loop programs, and times them in turns with clang -O3 and Polly on the same loops in C.

A ratio is the faster peer's time over lowtune's. Exits with 1 where lowtune gives other results.
Run it from the root of the repository, with NumPy: python3 -m experiments.loops
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from scripts.fixtures.affine import Size

from .bench import Bench, set_up_openmp
from .builds import SETTINGS, Cache, Library, Lowtune
from .programs import COMPUTATIONS, SUITES, Program

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path.home() / ".cache/lowtune/loops"
FAR_BEHIND = 1.5
Times = dict[str, list[float]]


@dataclass(frozen=True)
class Outcome:
    times: Times
    """Of each contestant, by round."""
    settings: dict[str, str]
    wrong: list[str]

    def microseconds(self, name: str) -> float:
        return 1e6 * statistics.median(self.times[name])

    def speed_up(self, over: str) -> float:
        rounds = zip(self.times[over], self.times["lowtune"], strict=False)
        return statistics.median(theirs / ours for theirs, ours in rounds)

    def faster_peer(self) -> str:
        return min(SETTINGS, key=self.microseconds)


def race(
    bench: Bench, libraries: dict[str, Library], rivals: list[str], seconds: float
) -> tuple[Times, list[str]]:
    """Times in rounds, and names the libraries whose results are wrong. One of the rivals that is
    far behind another drops out. Three rounds may take thrice the time."""
    times: Times = {name: [] for name in libraries}
    wrong = []
    for name, library in libraries.items():
        times[name].append(bench.turn(library))
        if not bench.holds_right_results():
            wrong.append(name)
    start, rounds = time.perf_counter() - sum(each[0] for each in times.values()), 1
    while time.perf_counter() - start < (3 * seconds if rounds < 3 else seconds):
        lead = min(min(times[name]) for name in rivals if name not in wrong)
        for name, library in libraries.items():
            margin = FAR_BEHIND * (1 if rounds > 1 else 2)
            if name not in rivals or min(times[name]) < margin * lead:
                times[name].append(bench.turn(library))
        rounds += 1
    return times, wrong


def fastest_settings(program: Program, cache: Cache, threads: int) -> dict[str, str]:
    """For each peer, of the settings that give right results. The cache keeps the answer."""
    path = cache.path(".json", program.c(), SETTINGS, threads)
    if not path.exists():
        bench, chosen = Bench(program, cache), {}
        for peer, settings in SETTINGS.items():
            built = {name: cache.peer(program, flags) for name, flags in settings.items()}
            distinct = {built[name].path.read_bytes(): name for name in reversed(built)}.values()
            times, wrong = race(bench, {n: built[n] for n in distinct}, list(distinct), 0.3)
            for name in wrong:
                print(f"{program.name}: {peer} is wrong with {name}", file=sys.stderr)
            chosen[peer] = min((statistics.median(times[n]), n) for n in times if n not in wrong)[1]
        path.write_text(json.dumps(chosen))
    return dict(json.loads(path.read_text()))


def contest(name: str, options: argparse.Namespace, cache: Cache, folder: Path) -> Outcome:
    program = Program.named(name, options.size)
    screened = Program.named(name, options.settings_of or options.size)
    settings = fastest_settings(screened, cache, options.threads)
    libraries = {peer: cache.peer(program, SETTINGS[peer][settings[peer]]) for peer in SETTINGS}
    pinned = [f"--alternatives={options.alternatives}"] if options.alternatives else []
    knobs = [f"--knob={knob}" for knob in options.knob]
    variants = [f"--variant={variant}" for variant in options.variant]
    ours = Lowtune(
        options.lowtune, options.threads, options.time, pinned + knobs, pinned + variants
    )
    libraries["lowtune"] = ours.build(program, folder)
    if options.other:
        other = Lowtune(options.other, options.threads, options.time, [], [])
        libraries["other"] = other.build(program, folder / "other")
    times, wrong = race(Bench(program, cache), libraries, list(SETTINGS), options.timing)
    return Outcome(times, settings, wrong)


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def report(options: argparse.Namespace, cache: Cache, folder: Path) -> bool:
    """Returns whether all results were right."""
    figures = ["lowtune, us", "clang, us", "Polly, us", "ratio"]
    figures += ["other, us", "ratio to other"] if options.other else []
    row("program", *figures, "faster peer")
    row("---", *["--:"] * len(figures), "---")
    ratios, is_right = {}, True
    for name in options.programs:
        outcome = contest(name, options, cache, folder)
        peer = outcome.faster_peer()
        ratios[name] = outcome.speed_up(peer)
        cells = [f"{outcome.microseconds(each):,.1f}" for each in ["lowtune", *SETTINGS]]
        cells.append(f"{ratios[name]:.2f}")
        if options.other:
            cells += [f"{outcome.microseconds('other'):,.1f}", f"{outcome.speed_up('other'):.2f}"]
        verdict = "".join(f"; WRONG RESULTS from {each}" for each in outcome.wrong)
        row(name, *cells, f"{peer}: {outcome.settings[peer]}{verdict}")
        is_right &= not outcome.wrong
    mean, worst = statistics.geometric_mean(ratios.values()), min(ratios, key=ratios.__getitem__)
    print(f"\ngeometric mean of {len(ratios)}: {mean:.2f}; lowest: {ratios[worst]:.2f}, {worst}")
    return is_right


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m experiments.loops", description=__doc__)
    add = parser.add_argument
    add("programs", nargs="*", default=["polybench"], help=f"names, or of {list(SUITES)}")
    add("--size", type=Size, default=Size.MEDIUM, help="mini, medium or large")
    add("--time", type=float, default=15, help="seconds of tuning for each program; 0 for none")
    add("--timing", type=float, default=0.7, help="seconds of timing for each program")
    add("--threads", type=int, default=2)
    add("--lowtune", type=Path, default=ROOT / "build/bin/lowtune")
    add("--other", type=Path, help="another build of lowtune, which is tuned and timed too")
    add("--alternatives", help="for tune and emit")
    add("--knob", action="append", default=[], help="for tune")
    add("--variant", action="append", default=[], help="for emit")
    add("--keep", type=Path, help="gets the databases and tune's output; --time 0 reuses them")
    add("--cache", type=Path, default=CACHE, help="keeps the peers")
    add("--settings-of", type=Size, help="the size at which the peers' settings are chosen")
    options = parser.parse_args()
    options.programs = [name for each in options.programs for name in SUITES.get(each, [each])]
    if unknown := [name for name in options.programs if name not in COMPUTATIONS]:
        parser.error(f"no program is named {unknown[0]}; there are {', '.join(COMPUTATIONS)}")
    return options


def main() -> int:
    options = parse_options()
    set_up_openmp(options.threads)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        return 0 if report(options, Cache(options.cache.resolve()), folder) else 1


if __name__ == "__main__":
    sys.exit(main())
