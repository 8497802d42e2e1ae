#!/usr/bin/env python3
"""Fits the built-in priors to the recorded runs, and writes them to search/priors.

search/BuiltInPrior.h has the model. It is fitted by ridge regression with an intercept for each
task, so only the differences among a task's own trials count.
"""

import argparse
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from recorded_runs import FOLDERS, ROOT, Config, Series, parse_config, read_all

RIDGE = 10.0
SHARPNESS = 3  # A config 25% behind the best has half its merit.
FEWEST_TASKS = 2
LEAST_WEIGHT = 0.003

Feature = tuple[str, str]  # A section, and the terms of a line in it.
Vector = NDArray[np.float64]


def terms_of(config: Config, default: Config) -> Iterator[str]:
    for knob, value in config.items():
        usual = default.get(knob, value)
        if value != usual and value.isdigit() and usual.isdigit():
            yield knob + ("<" if int(value) < int(usual) else ">")
        if value != usual:
            yield knob + "!"
    # A number of threads means something else on each machine.
    settings = [f"{k}={v}" for k, v in config.items() if not k.endswith("threads")]
    yield from settings
    # Knobs that act together, such as the sides of a register block, are declared together.
    yield from map(" ".join, itertools.pairwise(settings))


def features_of(series: Series, line: str) -> list[Feature]:
    sections = ("*", series.kind, f"{series.kind}/{len(series.shape)}")
    terms = terms_of(parse_config(line), parse_config(series.default_line))
    return list(itertools.product(sections, terms))


def usable_features(recorded: list[Series]) -> list[Feature]:
    """Those that tell the trials of several tasks apart."""
    tasks = Counter[Feature]()
    for series in recorded:
        counts = Counter(f for line in series.micros for f in features_of(series, line))
        tasks.update(f for f, count in counts.items() if count < len(series.micros))
    return sorted(f for f, count in tasks.items() if count >= FEWEST_TASKS)


def merits_of(series: Series) -> list[float]:
    best = min(micros for micros in series.micros.values() if micros)
    return [(best / micros) ** SHARPNESS if micros else 0 for micros in series.micros.values()]


class Regression:
    """A sparse matrix of ones, with a row for each trial and a column for each feature."""

    def __init__(self, recorded: list[Series], features: list[Feature]) -> None:
        column = {feature: i for i, feature in enumerate(features)}
        trials = [(series, line) for series in recorded for line in series.micros]
        ones = [
            (row, column[feature])
            for row, trial in enumerate(trials)
            for feature in features_of(*trial)
            if feature in column
        ]
        self.rows, self.columns = np.array(ones).T
        self.width = len(features)
        self.sizes = np.array([len(series.micros) for series in recorded])
        self.task = np.repeat(np.arange(len(recorded)), self.sizes)
        self.merits = np.concatenate([merits_of(series) for series in recorded])

    def predict(self, weights: Vector) -> Vector:
        return np.asarray(np.bincount(self.rows, weights[self.columns], len(self.task)), float)

    def pull(self, values: Vector) -> Vector:
        """The transposed product, without each task's mean. A long search counts for less."""
        centred = values - (np.bincount(self.task, values) / self.sizes)[self.task]
        weighted = centred / np.sqrt(self.sizes)[self.task]
        return np.asarray(np.bincount(self.columns, weighted[self.rows], self.width), float)

    def solve(self, steps: int = 40) -> Vector:
        """By conjugate gradients on the normal equations."""
        weights = np.zeros(self.width)
        direction = residual = self.pull(self.merits)
        for _ in range(steps):
            image = self.pull(self.predict(direction)) + RIDGE * direction
            size = residual @ residual
            stride = size / (direction @ image)
            weights = weights + stride * direction
            residual = residual - stride * image
            direction = residual + (residual @ residual) / size * direction
        return weights


def fit(recorded: list[Series]) -> dict[Feature, float]:
    features = usable_features(recorded)
    weights = Regression(recorded, features).solve()
    return {f: w for f, w in zip(features, weights, strict=True) if abs(w) >= LEAST_WEIGHT}


def text_of(model: dict[Feature, float]) -> str:
    sections = defaultdict(list)
    for (section, terms), weight in model.items():
        sections[section].append(f"{weight:.3f} {terms}\n")
    return "# Written by experiments/search/learn_priors.py.\n" + "".join(
        f"[{section}]\n" + "".join(lines) for section, lines in sections.items()
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for target in FOLDERS:
        recorded = read_all(target)
        model = fit(recorded)
        (ROOT / f"search/priors/{target}.txt").write_text(text_of(model))
        trials = sum(len(series.micros) for series in recorded)
        print(f"{target}: {len(model)} weights from {trials} trials of {len(recorded)} tasks")


if __name__ == "__main__":
    main()
