"""tune, best, compare and report, with their notes, progress and Ctrl-C."""

import json
import logging
import os
import pickle
import pty
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import programs
import pytest

import lowtune
from lowtune import InputError


@pytest.fixture
def file(in_empty_folder):
    path = Path("matmul.mlir")
    path.write_text(programs.matmul(16))
    return path


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "matmul.mlir"
    path.write_text(programs.matmul(16))
    options = {"target": "cpu", "threads": 1, "db": path.with_name("tuned.db")}
    return [lowtune.tune(path, trials=3, precision=p, **options) for p in ("default", "strict")]


def test_tune(runs):
    first = runs[0]
    assert (first.run, first.status, first.setup.evidence) == (1, "done", "measured")
    [product] = [task for task in first.tasks if task.task.kind == "matmul"]
    assert product.new_trials == 3
    assert 0 < product.winner.best_us <= product.winner.default_us
    assert [(p.function, p.check) for p in first.programs] == [("matmul", "passed")]
    assert pickle.loads(pickle.dumps(first)) == first


def test_best(runs):
    strict = runs[1]
    path, winners = strict.programs[0].path, {t.task.key: t.winner.config for t in strict.tasks}
    found = lowtune.best(path, target="cpu", threads=1, precision="strict", top=2, db=strict.db)
    assert {r.winner.task.key: r.winner.config for r in found.rankings} == winners
    assert max(len(ranking.places) for ranking in found.rankings) == 2
    assert len(lowtune.best(db=strict.db).rankings) == 2 * len(winners)


def test_compare(runs):
    compared = lowtune.compare(1, 2, db=runs[0].db)
    assert ("precision", "default", "strict") in [
        (difference.name, difference.first, difference.second)
        for difference in compared.differences
    ]
    assert len(compared.tasks) == len(runs[0].tasks)
    for task in compared.tasks:
        assert task.speedup == pytest.approx(task.first.best_us / task.second.best_us)


def test_the_gate(runs, file):
    db = runs[0].db
    options = {"fail_if_slower": "5%", "precision": "default", "target": "cpu", "threads": 1}
    same = lowtune.compare(db, shutil.copy(db, "copy.db"), retime=True, **options)
    assert not same.has_failed and same.regressions == []
    assert [(p.outcome, p.retiming.has_same_code) for p in same.programs] == [("tie", True)]

    file.with_name("other.mlir").write_text(programs.add())
    lowtune.tune("other.mlir", target="cpu", threads=1, trials=1, db="other.db")
    other = lowtune.compare(db, Path("other.db"), **options)
    assert other.has_failed and "missing" in {regression.cause for regression in other.regressions}
    with pytest.raises(InputError, match="fail_if_slower cannot be 0.05"):
        lowtune.compare(1, 2, db=db, fail_if_slower=0.05)


def test_profile(runs):
    path = runs[0].programs[0].path
    profile = lowtune.profile(path, by="kind", target="cpu", threads=1, db=runs[0].db)
    assert (profile.by, profile.function, profile.stored) == ("kind", "matmul", True)
    [product] = [row for row in profile.rows if row.name == "matmul"]
    assert product.flops_per_s * product.time_us / 1e6 == pytest.approx(2 * 16**3, rel=0.05)
    assert sum(row.share for row in profile.rows) == pytest.approx(1)


def test_report(runs):
    report = lowtune.report("page.html", runs=[2], db=runs[0].db)
    assert Path("page.html").read_text() == report.page and "matmul" in report.page
    assert "strict" in report.json and json.loads(report.json)
    assert report.json != lowtune.report(db=runs[0].db).json


def test_keywords_override_an_experiment_file(file):
    Path("study.toml").write_text(f'inputs = ["{file}"]\nthreads = 1\n[search]\ntrials = 50\n')
    result = lowtune.tune(config="study.toml", trials=1, target="cpu", emit="llvm", output_dir="o")
    assert result.setup.threads == 1 and {task.trials for task in result.tasks} == {1}
    assert "define" in Path(result.outputs[0]).read_text()


@pytest.mark.parametrize(
    "options, message",
    [
        ({"trials": 0}, "--trials takes a whole number from 1"),
        ({"trials": "3"}, "trials cannot be '3'"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"time": "soon"}, "soon"),
        ({"time": float("nan")}, "--time takes a length of time"),
        ({"args": "a=1"}, "args cannot be 'a=1'"),
        ({"db": "a\0b"}, "db cannot be"),
        ({"precision": "fast"}, "precision must be one of .*'strict'"),
        ({"emit": "so"}, "output_dir"),
    ],
)
def test_bad_keywords(file, options, message):
    with pytest.raises(InputError, match=message):
        lowtune.tune(file, **options)
    assert os.listdir() == [file.name]


def test_chatter_goes_to_the_log_alone(file, caplog, capfd):
    with caplog.at_level(logging.INFO, "lowtune"):
        lowtune.tune(file, target="cpu", trials=1)
    assert ("lowtune", logging.INFO) in [(r.name, r.levelno) for r in caplog.records]
    assert capfd.readouterr().out == ""


INTERRUPTED = """
import os, sys, lowtune
try:
    lowtune.tune(sys.argv[1], target="cpu", time="1h")
except KeyboardInterrupt:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        print("no worker is left")
"""


def test_progress_in_a_terminal_and_ctrl_c(file):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", INTERRUPTED, file]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, text=True, process_group=0
    ) as tuner:
        os.close(terminal)
        shown = b""
        while b"best" not in shown:
            shown += os.read(screen, 1000)
        os.killpg(tuner.pid, signal.SIGINT)
        assert tuner.stdout.read() == "no worker is left\n"
    os.close(screen)
    assert b"\rlowtune: tuning  task " in shown
    with closing(sqlite3.connect("lowtune.db")) as db:
        assert db.execute("SELECT status FROM runs").fetchall() == [("interrupted",)]
    assert lowtune.best().rankings
