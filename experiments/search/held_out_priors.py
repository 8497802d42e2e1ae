#!/usr/bin/env python3
"""Scores the built-in priors on recorded tasks that they were not learnt from.

Tasks of one shape are held out together. The prior ranks each one's recorded trials, whose speeds
are fractions of the fastest one's. search_first_trials tries the prior on the CPU itself.
"""

import argparse

import numpy as np
from learn_priors import Feature, Vector, features_of, fit
from recorded_runs import FOLDERS, Series, read_all

FOLDS = 5
FEWEST_TRIALS = 16


def ranks(values: Vector) -> Vector:
    return np.argsort(np.argsort(values)).astype(float)


def score(series: Series, model: dict[Feature, float]) -> list[float]:
    speeds = np.array([1 / micros if micros else 0 for micros in series.micros.values()])
    speeds /= speeds.max()
    guesses = np.array(
        [sum(model.get(f, 0) for f in features_of(series, line)) for line in series.micros]
    )
    correlation = np.corrcoef(ranks(guesses), ranks(speeds))[0, 1]
    return [correlation, speeds.mean(), speeds[np.argsort(-guesses)[:3]].mean()]


def shape_of(series: Series) -> list[int]:
    return sorted(series.shape + series.inner_shape)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print("| target | tasks | rank correlation | mean speed | of the prior's first three |")
    print("| --- | --: | --: | --: | --: |")
    for target in FOLDERS:
        recorded = read_all(target)
        shapes = sorted({tuple(shape_of(series)) for series in recorded})
        scores = []
        for fold in range(FOLDS):
            held = [list(shape) for shape in shapes[fold::FOLDS]]
            model = fit([series for series in recorded if shape_of(series) not in held])
            scores += [
                score(series, model)
                for series in recorded
                if shape_of(series) in held and len(series.micros) >= FEWEST_TRIALS
            ]
        means = " | ".join(f"{mean:.2f}" for mean in np.mean(scores, axis=0))
        print(f"| {target} | {len(scores)} | {means} |")


if __name__ == "__main__":
    main()
