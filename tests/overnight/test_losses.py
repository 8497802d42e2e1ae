"""Databases that are deleted, replaced, copied or named for output, and runs that were merged."""

import contextlib
import os
import shutil
import signal
import sqlite3
import time
from pathlib import Path

from harness import CPU, Case, program, rows, trials_in, until
from stored_files import STORED

TUNE = ["tune", "f.mlir", *CPU, "--jobs", 1]


class Losses(Case):
    def setUp(self):
        super().setUp()
        Path("f.mlir").write_text(program(8))

    def lose(self, harm, says, database="lowtune.db"):
        """Does the harm while a tuner stands still between two commits. Gives the saved file."""
        Path("log").write_text("")
        before = len(trials_in(database))
        tuner = self.start(*TUNE, "--time", "1h", "--db", database)
        until(lambda: len(trials_in(database)) > before + 1, "trials")

        def is_paused():
            tuner.send_signal(signal.SIGSTOP)
            os.waitpid(tuner.pid, os.WUNTRACED)
            log = Path(f"{database}-wal").stat()
            index = f":{Path(f'{database}-shm').stat().st_ino} 12"
            locks = Path("/proc/locks").read_text().splitlines()
            # A transaction locks one of the bytes from 120 to 127 of the log's index.
            if log.st_size == 0 and all(index not in n or f"{index}8" in n for n in locks):
                return True
            tuner.send_signal(signal.SIGCONT)

        until(is_paused, "a moment between commits")
        seen = trials_in(database)
        self.tuner = tuner
        harm()
        tuner.send_signal(signal.SIGCONT)
        output = tuner.stdout.read()
        self.assertEqual(tuner.wait(), 1)
        saved = output.split(" in ")[-1].removesuffix(".\n")
        self.assertIn(f"{says} during this run, whose trials are saved in {saved};", self.log())
        self.assertLessEqual(set(seen), set(trials_in(saved)))
        self.assertEqual(rows(saved, "SELECT status FROM v_runs")[-1], ("failed",))
        self.lowtune("db", "check", saved)
        return saved

    def log(self):
        return Path("log").read_text()

    def test_a_run_outlives_its_database_and_goes_on(self):
        self.lowtune(*TUNE, "--trials", 2)
        saved = self.lose(Path("lowtune.db").unlink, "deleted or moved")
        self.assertEqual(list(Path().glob("lowtune.db*")), [])
        self.lowtune("db", "merge", saved)
        (task,) = self.lowtune(*TUNE, "--trials", len(trials_in(saved)) + 1, "--json")["tasks"]
        self.assertEqual((task["new_trials"], task["confirmed"]), (1, True))
        self.lowtune("reproduce", 2, "--trial", 1)

    def test_a_run_outlives_the_folder_of_its_database(self):
        Path("out").mkdir()
        saved = self.lose(lambda: shutil.rmtree("out"), "deleted or moved", "out/t.db")
        self.assertEqual(Path(saved).parent, self.folder)

    def test_a_database_that_takes_the_place_of_another_stays_as_it_is(self):
        self.lowtune(*TUNE, "--trials", 3, "--db", "other.db")
        other = Path("other.db").read_bytes()
        for name, put, says in (
            ("copied.db", shutil.copyfile, "overwritten"),
            ("moved.db", os.replace, "replaced"),
        ):
            self.lose(lambda put=put, name=name: put("other.db", name), says, name)
            self.assertEqual(self.lowtune("db", "check", name, "--json")["trials"], 3)
            self.assertEqual(Path(name).read_bytes(), other)

    def test_a_trial_that_waits_for_the_lock_is_not_stored_in_another_file(self):
        self.lowtune(*TUNE, "--trials", 1, "--db", "other.db")
        other = Path("other.db").read_bytes()

        def overwrite_while_locked():
            with contextlib.closing(sqlite3.connect("lowtune.db")) as writer:
                writer.execute("BEGIN IMMEDIATE")
                self.tuner.send_signal(signal.SIGCONT)
                time.sleep(1)  # A tuner that has not come to the lock by then passes too.
                Path("lowtune.db").write_bytes(other)

        self.lose(overwrite_while_locked, "overwritten")
        self.assertEqual(Path("lowtune.db").read_bytes(), other)

    def test_an_emptied_database_is_noticed(self):
        self.lose(lambda: os.truncate("lowtune.db", 0), "overwritten")
        self.assertEqual(Path("lowtune.db").read_bytes(), b"")

    def test_a_killed_runs_file_is_whole_without_its_log(self):
        tuner = self.start(*TUNE, "--time", "1h")
        until(lambda: len(trials_in("lowtune.db")) > 3, "trials")
        until(lambda: Path("lowtune.db-wal").stat().st_size == 0, "a checkpoint")
        tuner.kill()
        tuner.wait()
        shutil.copyfile("lowtune.db", "copy.db")
        self.lowtune("db", "merge", "copy.db", "--db", "all.db", says="its run 1 did not end")
        self.assertGreater(len(trials_in("all.db")), 3)
        self.assertNotIn("warning", self.lowtune("db", "merge", "lowtune.db", "--db", "all.db"))

    def test_a_file_that_had_everything_in_its_log_is_not_empty_in_silence(self):
        rows("copy.db", "PRAGMA journal_mode = WAL")
        self.lowtune("db", "merge", "copy.db", says="copy.db has no runs")
        self.lowtune("best", "--db", "copy.db", status=1, says="-wal file")

    def test_no_command_writes_over_a_database(self):
        self.lowtune(*TUNE, "--trials", 1)
        other = (STORED / "version1.db").read_bytes()
        Path("out").mkdir()
        for name in ("other.db", "out/f.mlir", "f.ptx.plan.json"):
            Path(name).write_bytes(other)
        Path("link").symlink_to("other.db")
        emit = ["emit", "f.mlir", "--format"]
        for command in (
            ["report"],
            ["db", "export"],
            ["db", "export", "--all"],
            ["db", "export", "--winners"],
            [*emit, "mlir", *CPU],
            [*emit, "so", *CPU],
        ):
            for name in ("other.db", "other.db-wal", "link"):
                self.lowtune(*command, "-o", name, status=2, says="does not overwrite")
        self.lowtune("reproduce", 1, "--write-config", "other.db", status=2)
        self.lowtune(*emit, "ptx", "-o", "f.ptx", status=2, says="does not overwrite")
        tune = [*TUNE, "--trials", 1, "--emit", "mlir", "--output-dir", "out"]
        self.lowtune(*tune, status=1, says="does not overwrite")
        for name in ("other.db", "out/f.mlir", "f.ptx.plan.json"):
            self.assertEqual(Path(name).read_bytes(), other)

    def tune_apart(self, name, *options):
        (task,) = self.lowtune(*TUNE, *options, "--db", name, "--json")["tasks"]
        return task["best_us"], task["trials"]

    def compared(self, database, first, second):
        (task,) = self.lowtune("compare", first, second, "--db", database, "--json")["tasks"]
        self.assertNotEqual(task["verdict"], "shared")
        return [(task[side]["best_us"], task[side]["trials"]) for side in ("first", "second")]

    def test_an_earlier_run_keeps_the_winner_that_it_named(self):
        def winner(*options):
            (task,) = self.lowtune("best", *options, "--json")["tasks"]
            return task["config"], task["best_us"]

        self.lowtune(*TUNE, "--trials", 4)
        named = winner()
        self.lowtune(*TUNE, "--trials", 6)
        self.assertEqual(winner("--run", 1), named)

        # The default takes a tie, though it is not the fastest.
        ((config,),) = rows("lowtune.db", "SELECT config FROM trials WHERE is_default")
        rows("lowtune.db", "DELETE FROM finals WHERE run_id = 1")
        rows(
            "lowtune.db",
            """INSERT INTO finals
              (run_id, trial_id, time_us, spread, samples_us, low_us, high_us, tied)
            SELECT 1, id, iif(is_default, 2, 1.99), 0, '[2]', 1, 3, 1
            FROM trials WHERE run_id = 1""",
        )
        self.assertEqual(winner("--run", 1), (config, 2))

    def test_merged_runs_keep_their_own_times(self):
        for name, micros in (("a.db", 11.4), ("b.db", 14.5)):
            self.tune_apart(name, "--trials", 1)
            rows(name, "UPDATE trials SET time_us = ?", (micros,))
            rows(name, "UPDATE winners SET best_us = ?1, default_us = ?1", (micros,))
        self.lowtune("db", "merge", "a.db", "b.db", "--db", "all.db")
        self.assertEqual(self.compared("all.db", 1, 2), [(11.4, 1), (14.5, 1)])
        (task,) = self.lowtune("best", "--run", 2, "--db", "all.db", "--json")["tasks"]
        self.assertEqual(task["best_us"], 14.5)

        # As an older version would have merged them.
        shutil.copyfile(STORED / "version3.db", "old.db")
        with contextlib.closing(sqlite3.connect("old.db")) as old, old:
            old.execute("ATTACH 'all.db' AS new")
            listed = "SELECT name FROM main.sqlite_master WHERE type = 'table'"
            tables = [name for (name,) in old.execute(listed)]
            for table in tables:
                old.execute(f"DELETE FROM main.{table}")
            for table in set(tables) - {"tallies"}:
                names = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
                old.execute(f"INSERT INTO main.{table} SELECT {names} FROM new.{table}")
        self.assertEqual(self.compared("old.db", 1, 2), [(11.4, 1), (14.5, 1)])

        # A run that adds nothing has the time of its own file, not of the latest run.
        self.tune_apart("a.db", "--trials", 1)
        self.lowtune("db", "merge", "a.db", "--db", "b.db")
        self.lowtune("db", "merge", "b.db", "--db", "later.db")
        self.assertEqual(self.compared("later.db", 2, 3), [(14.5, 1), (11.4, 1)])
