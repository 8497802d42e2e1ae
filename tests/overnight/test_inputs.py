"""The models that a database holds: stored once, pruned, kept from shards and from exports."""

import json
import random
import shutil
import subprocess
from pathlib import Path

from harness import CPU, Case, rows, trials_in
from stored_files import STORED

TUNE = ["tune", "secret.mlir", *CPU, "--jobs", 1]
COUNT = 1 << 18
WEIGHTS = 4 * COUNT


def write_model(seed, edits=0):
    """Gives its text."""
    weights = bytearray(random.Random(seed).randbytes(WEIGHTS))
    weights[3::4] = b"\x3f" * COUNT
    kind = f"memref<{COUNT}xf32>"
    text = "// An edit.\n" * edits
    text += f"""memref.global "private" constant @w : {kind} = dense<"0x{weights.hex()}">
func.func @secret(%x: {kind}, %y: memref<8xf32>) {{
  %w = memref.get_global @w : {kind}
  affine.for %i = 0 to {COUNT} {{
    %a = affine.load %w[%i] : {kind}
    %b = affine.load %x[%i] : {kind}
    %c = arith.mulf %a, %b : f32
    affine.store %c, %x[%i] : {kind}
  }}
  affine.for %i = 0 to 8 {{
    %c = arith.constant 0.8125 : f32
    affine.store %c, %y[%i] : memref<8xf32>
  }}
  return
}}
"""
    Path("secret.mlir").write_text(text)
    return text


def size(path="lowtune.db"):
    return Path(path).stat().st_size


class Inputs(Case):
    def stored_model(self, run, database="lowtune.db"):
        self.lowtune("reproduce", run, "--write-config", "again.toml", "--db", database)
        text = Path("again.inputs/secret.mlir").read_text()
        shutil.rmtree("again.inputs")
        Path("again.toml").unlink()
        return text

    def test_edits_share_their_weights_wherever_they_go(self):
        texts = []
        for edits in range(4):
            texts.append(write_model(0, edits))
            self.lowtune(*TUNE, "--trials", 1)
        Path("secret.mlir").unlink()
        self.lowtune("db", "merge", "lowtune.db", "--db", "merged.db")
        self.lowtune("db", "export", "--all", "-o", "all.jsonl")
        self.lowtune("db", "import", "all.jsonl", "--db", "imported.db")
        for database in ("lowtune.db", "merged.db", "imported.db"):
            self.assertLess(size(database), 1.5 * WEIGHTS)
            self.assertTrue([self.stored_model(run, database) for run in range(1, 5)] == texts)
        rows("lowtune.db", "DELETE FROM files WHERE rowid = 3")
        self.lowtune("db", "check", status=1, says="input file is damaged")

    def test_prune_drops_earlier_edits_and_no_result(self):
        for seed in range(3):
            latest = write_model(seed)
            self.lowtune(*TUNE, "--trials", 1 + seed)
        shutil.copyfile("lowtune.db", "whole.db")
        trials, winners = trials_in("lowtune.db"), self.lowtune("best", "--json")
        planned = self.lowtune("db", "prune", "--dry-run", "--json")
        self.assertEqual(Path("lowtune.db").read_bytes(), Path("whole.db").read_bytes())
        pruned = self.lowtune("db", "prune", "--json")
        self.assertEqual(pruned, planned)
        self.assertEqual(
            pruned,
            {"dropped_files": 2, "kept_files": 1}
            | {"bytes_before": size("whole.db"), "bytes_after": size()},
        )
        self.assertLess(size(), 1.3 * WEIGHTS)
        self.lowtune("reproduce", 1, status=2, says="holds no copy of")
        Path("secret.mlir").unlink()
        self.assertTrue(self.stored_model(3) == latest)
        rows("lowtune.db", "UPDATE setups SET llvm = llvm || ' of old'")
        shutil.copyfile("lowtune.db", "stale.db")
        self.assertEqual(self.lowtune("recheck", "--db", "stale.db", "--json")["skipped"], [])
        rows("lowtune.db", "UPDATE setups SET llvm = replace(llvm, ' of old', '')")

        self.lowtune("db", "prune", "--all-inputs", says="dropped 1, kept 0")
        self.assertLess(size(), 0.2 * WEIGHTS)
        self.lowtune("db", "check")
        self.assertEqual(
            (trials_in("lowtune.db"), self.lowtune("best", "--json")), (trials, winners)
        )
        second = write_model(1)
        self.assertTrue(self.stored_model(2) == second)
        self.lowtune("db", "merge", "whole.db")
        self.assertTrue(self.stored_model(3) == latest)
        self.lowtune("db", "prune", "--db", "missing.db", status=2, says="does not exist")
        self.assertFalse(Path("missing.db").exists())

    def test_prune_and_export_take_a_file_of_each_version(self):
        sql = "SELECT key, target, config, best_us, default_us, confirmed, rounds FROM v_best"
        for stored in STORED.glob("version*.db"):
            shutil.copyfile(stored, "lowtune.db")
            trials, winners = trials_in("lowtune.db"), set(rows("lowtune.db", sql))
            self.lowtune("db", "export", "--winners", "-o", "winners.jsonl")
            self.lowtune("db", "import", "winners.jsonl", "--db", stored.name)
            self.assertEqual(set(rows(stored.name, sql)), winners)
            self.lowtune("db", "prune", says="dropped 0, kept 1")
            self.assertEqual(trials_in("lowtune.db"), trials)

    def test_no_shard_holds_the_model(self):
        write_model(0)
        self.lowtune(*TUNE, "--trials", 1)
        text = write_model(1)
        Path("e.toml").write_text('inputs = ["secret.mlir"]\ntarget = "cpu"\nthreads = 1\n')
        submit = ["submit", "e.toml", "--trials", 2, "--jobs", 1, "--dry-run", "--json"]
        folder = Path(self.lowtune(*submit)["folder"])
        for script, shard in (("shard.sh", "1"), ("shard.sh", "2"), ("merge.sh", "")):
            environment = {**self.environment, "SLURM_ARRAY_TASK_ID": shard}
            subprocess.run(
                ["sh", folder / script], env=environment, check=True, capture_output=True
            )
        self.assertEqual(
            {file.name: size(file) < 0.2 * WEIGHTS for file in folder.glob("*.db")},
            dict.fromkeys(["start.db", "shard-1.db", "shard-2.db"], True),
        )
        self.lowtune("reproduce", 2, "--db", folder / "shard-1.db")
        Path("secret.mlir").unlink()
        self.assertEqual(len(trials_in("lowtune.db")), 4)
        self.assertTrue(self.stored_model(2) == text)

    def test_a_later_export_of_winners_takes_the_place_of_an_earlier_one(self):
        write_model(0)
        sql = "SELECT key, config, best_us, default_us, confirmed FROM v_best"
        for trials in (2, 4):
            self.lowtune(*TUNE, "--trials", trials)
            self.lowtune("db", "export", "--winners", "-o", "winners.jsonl")
            self.lowtune("db", "import", "winners.jsonl", "--db", "theirs.db")
            self.assertEqual(set(rows("theirs.db", sql)), set(rows("lowtune.db", sql)))

    def test_an_export_of_winners_serves_without_giving_the_model_away(self):
        write_model(0)
        self.lowtune(*TUNE, "--trials", 4, "--alternatives", "as_written=no")
        quoted = "status = 'crash', reason = 'in arith.mulf', time_us = NULL"
        loser = "SELECT max(id) FROM trials WHERE NOT is_default AND id NOT IN"
        rows(
            "lowtune.db",
            f"UPDATE trials SET {quoted} WHERE id = ({loser} (SELECT trial_id FROM winners))",
        )
        self.lowtune("db", "export", "--winners", "-o", "winners.jsonl")
        text = Path("winners.jsonl").read_text()
        self.assertLess(len(text), 20_000)
        self.assertIn("crash", text)
        ((file_hash,),) = rows("lowtune.db", "SELECT file_hash FROM programs")
        for word in ("secret", self.folder.name, file_hash, "memref<", "arith", "8.125", "hex"):
            self.assertNotIn(word, text)

        self.lowtune("db", "import", "winners.jsonl", "--db", "theirs.db")
        self.lowtune("db", "merge", "theirs.db", "--db", "merged.db")
        self.lowtune("report", "--db", "merged.db", "-o", "report.html")
        self.lowtune("best", "--run", 1, "secret.mlir", "--db", "merged.db")
        self.lowtune("reproduce", 1, "--db", "merged.db", status=2, says="holds no model")
        self.assertEqual(
            len(self.lowtune("compare", 1, 1, "--db", "merged.db", "--json")["tasks"]), 2
        )
        emit = ["emit", "secret.mlir", *CPU, "--format", "mlir", "-o", "tuned.mlir", "--db"]
        ours, theirs = (self.lowtune(*emit, name, "--json") for name in ("lowtune.db", "merged.db"))
        self.assertEqual(theirs, ours)
        self.assertNotIn("no winner", self.lowtune(*emit, "merged.db"))

        # The whole database fills the gaps, and the export takes nothing from it.
        def everything(database):
            lines = map(
                json.loads, self.lowtune("db", "export", "--all", "--db", database).splitlines()
            )
            return [n for n in lines if n.get("table") in ("runs", "programs", "files")]

        whole = everything("lowtune.db")
        self.lowtune("db", "import", "winners.jsonl", says="trials 0")
        self.lowtune("db", "merge", "lowtune.db", "--db", "merged.db")
        for database in ("lowtune.db", "merged.db"):
            self.assertTrue(everything(database) == whole)
            self.assertEqual(rows(database, "SELECT key FROM tasks WHERE source = ''"), [])

        rows("theirs.db", "UPDATE setups SET llvm = '1.0'")
        self.lowtune("recheck", "--db", "theirs.db", says="holds no model")

        rows("lowtune.db", "UPDATE assemblies SET status = 'failed', verdict = NULL")
        self.lowtune("db", "export", "--winners", "-o", "winners.jsonl")
        self.lowtune("db", "import", "winners.jsonl", "--db", "vetoed.db")
        self.lowtune(*emit, "vetoed.db", status=1, says="failed its check")
