"""Databases that are shared, locked, full, merged, exported and old."""

import contextlib
import json
import resource
import shutil
import signal
import sqlite3
from pathlib import Path

from harness import CPU, Case, program, rows, trials_in, until

STORED = sorted(Path(__file__).resolve().with_name("stored").glob("version*.db"))


def views(database):
    names = rows(database, "SELECT name FROM sqlite_master WHERE type = 'view'")
    return {name: sorted(map(repr, rows(database, f"SELECT * FROM {name}"))) for (name,) in names}


class Databases(Case):
    def setUp(self):
        super().setUp()
        Path("f.mlir").write_text(program(8, 24))

    def test_eight_tuners_and_a_reader_share_a_new_file(self):
        tuners = [
            self.start("tune", "f.mlir", *CPU, "--trials", 4, "--seed", i, "--jobs", 1, "--json")
            for i in range(8)
        ]
        until(lambda: trials_in("lowtune.db"), "a trial")
        while any(tuner.poll() is None for tuner in tuners):
            self.lowtune("best")
        self.assertEqual([tuner.wait() for tuner in tuners], [0] * 8, Path("log").read_text())
        results = [json.load(tuner.stdout) for tuner in tuners]
        self.assertEqual(
            {r["run"]: sum(task["new_trials"] for task in r["tasks"]) for r in results},
            dict(rows("lowtune.db", "SELECT run, trials FROM v_runs WHERE status = 'done'")),
        )
        self.assertEqual(self.lowtune("db", "check", "--json")["runs"], 8)

    def test_ctrl_c_ends_the_wait_for_a_lock(self):
        tuner = self.start("tune", "f.mlir", *CPU, "--time", "1h")
        until(lambda: len(trials_in("lowtune.db")) > 2, "trials")
        with contextlib.closing(sqlite3.connect("lowtune.db", timeout=60)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            self.lowtune("best")
            until(lambda: "waiting for another" in Path("log").read_text(), "the notice")
            tuner.send_signal(signal.SIGINT)
            self.assertIn("speedup", tuner.stdout.read())
        self.assertEqual(tuner.wait(), 1)
        self.assertNotIn("locked", Path("log").read_text())

    def test_a_disk_that_fills_up_loses_nothing(self):
        self.lowtune("tune", "f.mlir", *CPU, "--trials", 1)
        first, most = trials_in("lowtune.db"), Path("lowtune.db").stat().st_size + 4096

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

        self.lowtune(
            "tune", "f.mlir", *CPU, "--trials", 90, status=1, says="disk is full", preexec_fn=limit
        )
        before = trials_in("lowtune.db")
        self.assertLess(set(first), set(before))
        self.assertEqual(rows("lowtune.db", "SELECT DISTINCT status FROM v_trials"), [("ok",)])
        self.lowtune("db", "check")
        self.lowtune("tune", "f.mlir", *CPU, "--trials", len(before) + 1)
        self.assertLess(set(before), set(trials_in("lowtune.db")))

    def test_shards_cover_the_tasks_once_however_they_are_numbered(self):
        Path("f.mlir").write_text(program(8, 16, 24, 32))

        def keys(shard):
            done = self.lowtune("tune", "f.mlir", *CPU, "--trials", 1, "--shard", shard, "--json")
            return {task["key"] for task in done["tasks"]}

        first, second = keys("1/2"), keys("2/2")
        self.assertEqual((len(first), len(second), len(first | second)), (2, 2, 4))
        self.assertEqual(keys("0/2"), second)
        self.assertEqual(keys("5/5"), set())
        for bad in ("3/2", "1", "1/0", "-1/2", "a/b"):
            self.lowtune("tune", "f.mlir", f"--shard={bad}", status=2, says="--shard takes I/N")

    def test_merge_export_and_import(self):
        for seed, name in enumerate(("a.db", "b.db")):
            self.lowtune("tune", "f.mlir", *CPU, "--trials", 3, "--seed", seed, "--db", name)
        before = Path("a.db").read_bytes()
        added = self.lowtune("db", "merge", "a.db", "b.db", "--db", "ab.db", "--json")
        self.assertEqual(added, {"new_runs": 2, "new_tasks": 2, "new_trials": 12})
        self.lowtune("db", "merge", "b.db", "a.db", "b.db", "--db", "ba.db")
        self.lowtune("db", "merge", "ab.db", "ba.db", "--db", "ba.db", says="trials 0")
        self.assertEqual(views("ab.db"), views("ba.db"))
        self.assertEqual(Path("a.db").read_bytes(), before)
        self.assertTrue(self.lowtune("reproduce", 2, "--db", "ab.db", "--json")["identical_code"])
        done = self.lowtune("tune", "f.mlir", *CPU, "--trials", 1, "--db", "ba.db", "--json")
        self.assertEqual({(t["new_trials"], t["confirmed"]) for t in done["tasks"]}, {(0, True)})

        self.lowtune("db", "export", "--all", "--db", "ba.db", "-o", "all.jsonl")
        text = Path("all.jsonl").read_text()
        Path("all.jsonl").write_text(text, encoding="utf-8-sig", newline="\r\n")
        self.lowtune("db", "import", "all.jsonl", "--db", "copy.db")
        self.assertEqual(views("copy.db"), views("ba.db"))
        self.lowtune("db", "check", "copy.db")

        lines = text.splitlines(keepends=True)
        for broken, says in (
            (lines[:-1], "cut short"),
            (lines[:3] + lines[4:], "missing"),
            (lines[:3] + lines[2:], "bad.jsonl:4"),
            (['{"lowtune_schema": 99}'], "version 99"),
            (["[" * 1_000_000], "too deep"),
            (["tile,time_us\n"], "not JSON"),
        ):
            Path("bad.jsonl").write_text("".join(broken))
            self.lowtune("db", "import", "bad.jsonl", "--db", "no.db", status=2, says=says)
        for source, says in (("f.mlir", "not an SQLite"), ("gone.db", "no such file")):
            self.lowtune("db", "merge", "a.db", source, "--db", "no.db", status=2, says=says)
        self.assertFalse(Path("no.db").exists())

    def test_check_finds_damage(self):
        for sql, says in (
            ("UPDATE files SET zstd = x'00'", "input file is damaged"),
            ("DELETE FROM files", "input file is damaged"),
            ("DELETE FROM runs", "missing rows of runs"),
            ("DELETE FROM tallies", "count of the trials"),
            ("DROP TABLE counters", "counters is missing"),
        ):
            shutil.copyfile(STORED[-1], "lowtune.db")
            rows("lowtune.db", sql)
            self.lowtune("db", "check", status=1, says=says)
            self.lowtune("db", "merge", "lowtune.db", "--db", "no.db", status=2, says=says)

    def test_a_stored_file_of_each_version_opens_whole(self):
        self.lowtune("tune", "f.mlir", *CPU, "--trials", 1, "--db", "new.db")
        ((newest,),) = rows("new.db", "PRAGMA user_version")
        self.assertEqual([f.stem for f in STORED], [f"version{v + 1}" for v in range(newest)])
        for stored in STORED:
            shutil.copyfile(stored, "old.db")
            sql = "SELECT key, config, best_us FROM v_best"
            winners, trials = set(rows("old.db", sql)), trials_in("old.db")
            tasks = self.lowtune("best", "--db", "old.db", "--json")["tasks"]
            self.assertEqual({(t["key"], t["config"], t["best_us"]) for t in tasks}, winners)
            self.lowtune("report", "--db", "old.db", "-o", "report.html")
            self.lowtune("db", "merge", "old.db", "--db", "new.db", says=f"trials {len(trials)}")
            self.lowtune("tune", "f.mlir", *CPU, "--trials", 1, "--db", "old.db")
            self.lowtune("db", "check", "old.db")
            self.assertLess(set(trials), set(trials_in("old.db")))
            self.assertLess(winners, set(rows("old.db", sql)))
