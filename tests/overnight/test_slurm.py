"""`lowtune submit`, on a real Slurm."""

import os
import shlex
import signal
from pathlib import Path

from harness import Case, program, rows, trials_in, until
from slurm import cluster

EXPERIMENT = """
inputs = ["*.mlir"]
target = "cpu"
threads = 1
db = "all.db"

[search]
trials = 12

[slurm]
shards = 3
sbatch = ["--partition all"]
"""
COUNTS = "SELECT key, count(*), count(DISTINCT config) FROM v_trials GROUP BY key"


class Submit(Case):
    def setUp(self):
        super().setUp()
        self.home = self.folder / 'it\'s 100%j "é" $(touch run) `touch run`; *\n#SBATCH -N9'
        self.home.mkdir()
        (self.home / "$HOME a.mlir").write_text(program(8, 16, 24))
        (self.home / "b.mlir").write_text(program(24, 32))
        self.experiment = self.home / "suite.toml"
        self.experiment.write_text(EXPERIMENT)

    def test_three_shards_with_one_killed_match_one_machine(self):
        slurm = self.enterContext(cluster(self.folder / "slurm", self.environment))
        self.lowtune(
            "submit", self.experiment, "--sbatch=--partition=nowhere", status=1, says="nowhere"
        )
        self.assertFalse((self.home / "all.db.jobs").exists())
        # Trials that are stored already count, as they do on one machine.
        self.lowtune("tune", "--config", self.experiment, "--trials", 2, "--seed", 1)
        jobs = self.lowtune("submit", self.experiment, "--json")
        folder = Path(jobs["folder"])

        def tuner_of_shard_two():
            for pid, name in self.processes().items():
                if name == "lowtune" and b"2/3" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    return pid

        def has_added_a_trial():
            assert slurm("squeue", "-h"), (self.folder / "slurm/daemons.log").read_text()
            return len(trials_in(folder / "shard-2.db")) > 8

        until(has_added_a_trial, "shard 2")
        os.kill(tuner_of_shard_two(), signal.SIGKILL)
        until(lambda: not slurm("squeue", "-h"), "the jobs to end")

        logs = "".join(log.read_text() for log in sorted(folder.glob("*.log")))
        merge = slurm("scontrol", "show", "job", str(jobs["merge_job"]))
        self.assertIn("JobState=COMPLETED", merge, logs)
        self.assertIn("requeueing", (folder / "shard-2.log").read_text())
        merged = self.home / "all.db"
        self.assertEqual(
            rows(merged, "SELECT status FROM v_runs WHERE settings LIKE '%2/3%' ORDER BY run"),
            [("running",), ("done",)],
        )
        self.lowtune("tune", "--config", self.experiment, "--db", "one.db")
        self.assertEqual(rows(merged, COUNTS), rows("one.db", COUNTS))
        self.assertEqual([row[1:] for row in rows(merged, COUNTS)], [(12, 12)] * 4)
        self.assertEqual(rows(merged, "SELECT confirmed FROM v_best"), [(1,)] * 4)
        last = "SELECT check_status FROM v_assemblies WHERE run = (SELECT max(run) FROM v_runs)"
        self.assertEqual(rows(merged, last), [("passed",)] * 2)
        self.assertEqual(list(self.folder.rglob("run")), [])

    def test_a_dry_run_asks_for_what_the_experiment_needs(self):
        submit = ["submit", self.experiment, "--dry-run", "--target", "cuda", "--time", "100m"]
        words = shlex.split(self.lowtune(*submit))
        for word in ("--array=1-3", "--gres=gpu:1", "--time=120", "--partition=all"):
            self.assertIn(word, words)
        self.assertIn("--cpus-per-task=4", words)
        self.assertIn("--cpus-per-task=8", self.lowtune(*submit, "--devices", "0,1"))
        self.assertIn("--cpus-per-task=2", self.lowtune(*submit, "--jobs", 2))
        self.assertNotIn("--cpus-per-task", self.lowtune(*submit, "--sbatch=--cpus-per-gpu=6"))
        self.assertNotIn("--gres", self.lowtune(*submit, "--sbatch=--gpus=4"))
        words = shlex.split(self.lowtune(*submit, "--sbatch=--dependency=afterok:5"))
        self.assertEqual(words[-2], "--dependency=afterany:ARRAY_JOB")
        self.lowtune(*submit, "--sbatch=--array=1-2", status=2, says="--shards")

    def test_bad_input_is_refused_before_anything_is_sent(self):
        (self.home / "c.mlir").write_text("func.func @f(")
        self.lowtune("submit", self.experiment, "--dry-run", status=2, says="c.mlir:1")
        self.assertFalse((self.home / "all.db.jobs").exists())
