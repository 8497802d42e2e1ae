#!/usr/bin/env python3
"""Runs the experiments of configs/study, and prints the tables of docs/study.md in Markdown.

Each experiment keeps its database and its result in the work folder, so the same command goes on
after an interruption. GPU times are the emulator's estimates for sm_90 unless --card is given.
"""

import argparse
import itertools
import json
import sqlite3
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Config = dict[str, str]


@dataclass(frozen=True)
class Trial:
    config: Config
    micros: float
    code: str


class Grid:
    """The values that an experiment lists. A default config is tried even outside them."""

    def __init__(self, experiment: Path) -> None:
        knobs = tomllib.loads(experiment.read_text())["knobs"]
        self.listed = {knob: values for knob, values in knobs.items() if isinstance(values, list)}

    def has(self, settings: Iterable[tuple[str, str]]) -> bool:
        return all(value in map(str, self.listed.get(knob, [value])) for knob, value in settings)


@dataclass(frozen=True)
class Study:
    """The experiments for one target."""

    lowtune: Path
    work: Path
    target: str
    flags: list[str]

    def output_of(self, *words: object) -> str:
        done = subprocess.run([self.lowtune, *map(str, words)], capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def tune(self, experiment: str, recipe: str) -> Path:
        """Gives the database. The JSON of the run, beside it, marks the run as done."""
        name = f"{experiment}_{self.target}"
        db, result = self.work / f"{name}.db", self.work / f"{name}-{recipe}.json"
        if not result.exists():
            start = time.monotonic()
            words = ["--config", ROOT / f"configs/study/{name}.toml", "--recipe", recipe]
            result.write_text(self.output_of("tune", *words, "--db", db, "--json", *self.flags))
            print(f"{result.stem}: {time.monotonic() - start:.0f} s", file=sys.stderr)
        return db


def print_table(header: list[str], text_columns: int, rows: Iterable[list[str]]) -> None:
    rule = ["---"] * text_columns + ["--:"] * (len(header) - text_columns)
    for row in [header, rule, *rows]:
        print("| " + " | ".join(row) + " |")
    print()


def rounded(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def parse_config(line: str) -> Config:
    return dict(setting.split("=") for setting in line.split(","))


def config_line(config: Config) -> str:
    return ",".join(f"{knob}={value}" for knob, value in config.items())


def conversion_rows(programs: dict[str, list[Trial]]) -> list[list[str]]:
    """Each conversion has knobs that the other lacks, so the report pairs few of their variants.

    Here a pair has the same indexing, tiles and vectors, and the loops in their own order. Each
    side takes the best of its own knobs. Without tiles the two make different launches.
    """
    shared = {"indexing": "", "tile0": "0", "tile1": "0", "vector": "1"}
    shared |= {"block_dims": "1", "block0": "1", "block1": "1"}
    ratios, pairs, same_code = [], 0, 0
    for trials in programs.values():
        sides: dict[tuple[str, ...], dict[str, Trial]] = {}
        for trial in sorted(trials, key=lambda trial: trial.micros):
            blocks = {trial.config[knob] for knob in ("block0", "block1") if knob in trial.config}
            if trial.config.get("order", "ijk") == "ijk" and blocks != {"1"}:
                key = tuple(trial.config.get(knob, idle) for knob, idle in shared.items())
                sides.setdefault(key, {}).setdefault(trial.config["conversion"], trial)
        paired = [(side["scf"], side["affine"]) for side in sides.values() if len(side) == 2]
        pairs += len(paired)
        same_code += sum(scf.code == affine.code for scf, affine in paired)
        distinct = {(scf.code, affine.code): scf.micros / affine.micros for scf, affine in paired}
        if distinct:
            ratios.append(geometric_mean(distinct.values()))
    if not ratios:
        return []
    counts = map(str, (len(ratios), pairs, same_code))
    ends = f"{rounded(min(ratios))} to {rounded(max(ratios))}"
    return [["`conversion`: scf, affine", *counts, rounded(geometric_mean(ratios)), "", ends]]


def print_effects(section: dict[str, Any], programs: dict[str, list[Trial]], grid: Grid) -> None:
    """The report's paired ratios."""
    rows = conversion_rows(programs)
    for knob in section["knobs"]:
        for effect in knob["effects"]:
            settings = {(knob["name"], effect[side]) for side in ("value", "against")}
            if effect["pairs"] == 0 or knob["name"] == "conversion" or not grid.has(settings):
                continue
            values = f"`{knob['name']}`: {effect['value']}, {effect['against']}"
            counts = [str(effect[key]) for key in ("tasks", "pairs", "same_code")]
            # Two programs say next to nothing of others.
            interval = " to ".join(map(rounded, effect["interval"] if effect["tasks"] > 2 else []))
            ends = " to ".join(rounded(effect[end]["ratio"]) for end in ("least", "most"))
            rows.append([values, *counts, rounded(effect["ratio"]), interval, ends])
    header = ["values", "programs", "pairs", "with the same code", "ratio", "95% interval"]
    print_table([*header, "range over programs"], 1, rows)


def trials_by_program(db: Path) -> dict[str, list[Trial]]:
    query = """SELECT DISTINCT path, config, time_us, code_hash
               FROM v_trials JOIN v_programs USING (key)
               WHERE status = 'ok' ORDER BY path, position"""
    programs: dict[str, list[Trial]] = {}
    with closing(sqlite3.connect(db)) as connection:
        for path, config, micros, code in connection.execute(query):
            trial = Trial(parse_config(config), micros, code)
            programs.setdefault(Path(path).stem, []).append(trial)
    return programs


@dataclass(frozen=True)
class Start:
    """One choice of knobs for all programs that have its route."""

    ratios: list[float]  # Of each program's time to its fastest on any route.
    legal: int
    config: Config

    def rank(self) -> tuple[float, int]:
        return round(geometric_mean(self.ratios), 2), -self.legal


def route_of(config: Config) -> tuple[str, str]:
    return config["conversion"], config["indexing"]


def judge(choice: Config, programs: dict[str, list[Trial]]) -> Start:
    """A program for which the choice is not legal takes the nearest config of the route."""
    ratios, legal = [], 0
    used: set[str] = set()
    for trials in programs.values():
        on_route = [trial for trial in trials if route_of(trial.config) == route_of(choice)]
        if not on_route:
            continue
        # A config has only the knobs that apply to its program.
        taken = min(on_route, key=lambda trial: len(trial.config.items() - choice.items()))
        if taken.config.items() <= choice.items():
            legal += 1
            used |= taken.config.keys()
        ratios.append(taken.micros / min(trial.micros for trial in trials))
    return Start(ratios, legal, {knob: value for knob, value in choice.items() if knob in used})


def print_starts(programs: dict[str, list[Trial]], grid: Grid) -> None:
    """The best single choice of knobs on each route."""
    values: dict[str, dict[str, None]] = {}
    for trial in itertools.chain(*programs.values()):
        for knob, value in trial.config.items():
            if grid.has([(knob, value)]):
                values.setdefault(knob, {})[value] = None
    best: dict[tuple[str, str], Start] = {}
    for chosen in itertools.product(*values.values()):
        choice = dict(zip(values, chosen, strict=True))
        start, route = judge(choice, programs), route_of(choice)
        if start.legal and (route not in best or start.rank() < best[route].rank()):
            best[route] = start
    rows = []
    for start in sorted(best.values(), key=Start.rank):
        varied = {knob: value for knob, value in start.config.items() if len(values[knob]) > 1}
        cells = [f"`{config_line(varied)}`", str(len(start.ratios)), str(start.legal)]
        rows.append([*cells, rounded(geometric_mean(start.ratios)), rounded(max(start.ratios))])
    header = ["config", "programs with the route", "legal as it is", "over each program's best"]
    print_table([*header, "at worst"], 1, rows)


def print_distances(programs: list[dict[str, Any]]) -> None:
    """The tuned stock recipe between the loops as written, on the CPU, and lowtune's schedules."""
    columns = {"as_written_us": "as written", "recipe_us": "stock", "lowtune_us": "lowtune's"}
    keys = [key for key in columns if any(program[key] for program in programs)]
    ratios: dict[tuple[str, str], list[float]] = {pair: [] for pair in itertools.pairwise(keys)}
    rows = []
    for program in sorted(programs, key=lambda program: Path(program["path"]).parts):
        winner = parse_config(program["recipe_config"])
        row = [f"`{Path(program['path']).stem}`", f"{winner['conversion']}, {winner['indexing']}"]
        row += [rounded(program[key]) for key in keys]
        for (slow, fast), found in ratios.items():
            ratio = program[slow] / program[fast] if program[slow] and program[fast] else None
            found += [ratio] if ratio else []
            row.append(rounded(ratio))
        rows.append(row)
    means = [rounded(geometric_mean(found)) for found in ratios.values()]
    header = ["program", "winner's conversion, indexing", *(f"{columns[key]}, µs" for key in keys)]
    header += [f"{columns[slow]} / {columns[fast]}" for slow, fast in ratios]
    print_table(header, 2, [*rows, ["geometric mean", *[""] * (len(keys) + 1), *means]])


def print_study(study: Study) -> None:
    routes = study.tune("routes", "stock")
    section = json.loads(study.output_of("report", "--db", routes, "--json"))["sections"][0]
    failed = sum(cause["trials"] for cause in section["failures"])
    print(f"### {section['evidence'].capitalize()}: {section['target']}, {section['device']}\n")
    print(f"{section['trials']} trials of the routes, of which {failed} failed.\n")
    programs = trials_by_program(routes)
    grid = Grid(ROOT / f"configs/study/routes_{study.target}.toml")
    print_effects(section, programs, grid)
    print_starts(programs, grid)
    study.tune("tuned", "stock")
    tuned = study.tune("tuned", "none")
    print_distances(json.loads(study.output_of("best", "--db", tuned, "--json"))["side_by_side"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["cpu", "gpu"])
    parser.add_argument("--card", action="store_true", help="measure on this computer's GPU")
    parser.add_argument("--lowtune", type=Path, default=ROOT / "build/bin/lowtune")
    parser.add_argument("--work", type=Path, default=ROOT / "build/study")
    parser.add_argument("flags", nargs="*", help="for `lowtune tune`, after --: files, --trials")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    emulated = [] if args.card else ["--target", "cuda:sm_90", "--emulate"]
    for target, flags in {"cpu": [], "gpu": emulated}.items():
        if args.only in (None, target):
            print_study(Study(args.lowtune, args.work, target, [*flags, *args.flags]))


if __name__ == "__main__":
    main()
