"""`compare` as a gate. Stored times are planted; what is timed again differs many times over."""

import csv
import functools
import io
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import CPU, LOWTUNE, Case, program, rows

GATE = ["--fail-if-slower", "5%"]
EMULATED = ["--target", "cuda:sm_90", "--emulate"]
MATMUL = """func.func @f(%a: memref<96x96xf32>, %b: memref<96x96xf32>, %c: memref<96x96xf32>) {
  linalg.matmul ins(%a, %b : memref<96x96xf32>, memref<96x96xf32>) outs(%c : memref<96x96xf32>)
  return
}"""
WAVEFRONT = Path(__file__).resolve().parents[1] / "inputs/traps/wavefront_stencil.mlir"
# Any tile that is smaller than the wavefront changes its results.
TILES = """pipeline = "builtin.module(func.func(affine-loop-tile{tile-size=${tile}}))"
knobs.tile = [64, 4]"""


@functools.cache
def tuned(text, *options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "net.mlir").write_text(text)
        words = [LOWTUNE, "tune", "net.mlir", "--trials", "1", *options]
        subprocess.run(words, cwd=folder, check=True, capture_output=True)
        return Path(folder, "lowtune.db").read_bytes()


def make(name, text, path="/main/net.mlir", machine=CPU):
    """As if it was tuned by itself. Each measured task takes 100 us, and each program 200."""
    Path(name).write_bytes(tuned(text, *machine))
    rows(name, "UPDATE runs SET uid = ?", [name])
    rows(name, "UPDATE programs SET path = ?", [path])
    if machine is CPU:
        rows(name, "UPDATE winners SET best_us = 100, default_us = 300")
        plant_program(name, 200, 198, 202)


def plant_program(name, micros, low, high, default=600):
    sql = """UPDATE assemblies SET verdict = 'faster', tuned_us = ?, tuned_low_us = ?,
             tuned_high_us = ?, all_default_us = ? WHERE verdict NOT NULL"""
    rows(name, sql, [micros, low, high, default])


class Gate(Case):
    def setUp(self):
        super().setUp()
        make("a.db", program(4, 8))
        make("b.db", program(4, 8), "/branch/net.mlir")

    def compare(self, *words, status=0, says=""):
        return self.lowtune("compare", "a.db", "b.db", *words, "--json", status=status, says=says)

    def assert_finds(self, expected, *words, says=""):
        """Each regression is a cause and a subject."""
        result = self.compare(*(words or GATE), status=1 if expected else 0, says=says)
        found = [
            " ".join([entry["cause"], *(k for k in ("task", "program") if entry[k] is not None)])
            for entry in result["regressions"]
        ]
        self.assertEqual(found, expected)
        return result

    def test_a_loss_fails_and_noise_does_not(self):
        for times, fails in [
            ((240, 238, 242), True),
            ((212, 210, 214), True),
            ((210, 208, 212), False),
            ((220, 190, 260), False),
            ((150, 148, 152), False),
        ]:
            with self.subTest(times):
                plant_program("b.db", *times)
                self.assert_finds(["slower program"] if fails else [])
        plant_program("b.db", 206, 204, 208)
        self.assert_finds(["slower program"], "--fail-if-slower", "0%")
        self.assertEqual(self.compare()["programs"][0]["verdict"], "slower")

    def test_one_slow_round_of_the_first_hides_no_loss(self):
        plant_program("a.db", 200, 198, 400)
        plant_program("b.db", 240, 236, 480)
        self.assert_finds(["slower program"], says="20.0% slower (200 us, then 240 us)")

    def test_times_with_no_interval(self):
        rows("b.db", "UPDATE winners SET best_us = 110 WHERE task_id = 1")
        self.assert_finds([], says="may be noise")
        rows("b.db", "UPDATE winners SET best_us = 120 WHERE task_id = 1")
        result = self.assert_finds(["slower task"])
        self.assertEqual(
            result["tasks"][result["regressions"][0]["task"]]["second"]["best_us"], 120
        )
        self.assert_finds([], "--fail-if-slower", "25%")

    def test_a_slower_machine_is_told_by_the_default_code(self):
        rows("b.db", "UPDATE winners SET best_us = 130, default_us = 390")
        plant_program("b.db", 260, 258, 262, default=780)
        self.assert_finds([], says="default code is 30.0% slower too")
        rows("b.db", "UPDATE trials SET code_hash = 'other' || id")
        self.assert_finds(["slower program", "slower task", "slower task"])

    def test_what_ships_is_what_counts(self):
        rows("b.db", "UPDATE assemblies SET verdict = 'slower', tuned_us = 900")
        self.assertEqual(self.compare()["programs"][0]["second"]["time_us"], 600)

    def test_what_is_wrong_or_missing_fails(self):
        self.assert_finds(["not_compared"], *GATE, "--model", "other")
        rows("b.db", "DELETE FROM winners WHERE task_id = 1")
        self.assert_finds(["missing task"])
        rows("b.db", "UPDATE assemblies SET status = 'failed'")
        self.assert_finds(["failed_check program", "missing task"])
        make("b.db", program(8), "/branch/other.mlir")
        self.assert_finds(["missing program", "missing task"])

    def test_an_edited_program_is_judged_as_a_whole(self):
        make("b.db", program(8), "/branch/net.mlir")
        (pair,) = self.assert_finds([], says="no longer have 1 of the tasks")["programs"]
        self.assertEqual((pair["second"]["path"], pair["speedup"]), ("/branch/net.mlir", 2))
        rows("a.db", "UPDATE assemblies SET verdict = NULL")
        self.assert_finds(["not_compared program"], says="has changed")

    def test_a_copy_of_the_first_is_judged_by_what_was_tuned_since(self):
        plant_program("b.db", 300, 298, 302)
        rows("b.db", "UPDATE assemblies SET key = 'edited'")
        self.lowtune("db", "merge", "a.db", "--db", "b.db")
        self.assert_finds(["slower program"], says="/branch/net.mlir is 50.0% slower")

    def test_files_of_one_name_pair_by_their_folders(self):
        make("a.db", program(4, 8), "/main/bert/model.mlir")
        make("c.db", program(8), "/main/vit/model.mlir")
        self.lowtune("db", "merge", "c.db", "--db", "a.db")
        make("b.db", program(4, 8), "/branch/vit/model.mlir")
        pairs = {p["path"]: p["second"] and p["second"]["path"] for p in self.compare()["programs"]}
        self.assertEqual(
            pairs, {"/main/bert/model.mlir": None, "/main/vit/model.mlir": "/branch/vit/model.mlir"}
        )

    def test_runs_have_programs_too_and_csv_shows_them(self):
        plant_program("b.db", 300, 298, 302)
        self.lowtune("db", "merge", "b.db", "--db", "a.db")
        words = [LOWTUNE, "compare", "1", "2", "--db", "a.db", *GATE, "--csv"]
        done = subprocess.run(words, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        lines = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual([line["subject"] for line in lines], ["task", "task", "program"])
        self.assertEqual(
            [lines[2][name] for name in ("first_us", "second_us", "second_path", "regression")],
            ["200", "300", "/branch/net.mlir", "slower"],
        )

    def test_circumstances(self):
        shutil.copyfile("b.db", "one.db")
        rows("b.db", "UPDATE setups SET threads = 8")
        self.assert_finds([], says="thread count differs")
        rows("one.db", "UPDATE runs SET uid = 'one'")
        self.lowtune("db", "merge", "one.db", "--db", "b.db")
        self.lowtune("compare", "a.db", "b.db", status=2, says="under 2 circumstances")
        self.assertEqual(self.compare("--threads", "1")["differences"], [])
        self.lowtune("compare", "a.db", "b.db", "--threads", "3", status=2, says="has no run that")
        self.assertEqual(self.lowtune("compare", "b.db", "a.db", "--json")["differences"], [])

    def test_estimates_have_no_noise_and_stand_beside_no_measurement(self):
        make("b.db", program(8), machine=EMULATED)
        self.lowtune("compare", "a.db", "b.db", status=2, says="a.db is measured and b.db is estim")
        make("a.db", program(8), machine=EMULATED)
        self.assert_finds([], "--fail-if-slower", "0")
        rows("b.db", "UPDATE winners SET best_us = 1.06 * best_us")
        self.assert_finds(["slower program", "slower task"], says="6.0% slower by estimate")

    def test_bad_input(self):
        Path("text.db").write_text("This is long enough to be taken for the start of a database.")
        rows("foreign.db", "CREATE TABLE t (x)")
        for words, says in [
            ("a.db missing.db", "missing.db does not exist"),
            ("text.db a.db", "not an SQLite database"),
            ("a.db foreign.db", "belongs to another program"),
            ("a.db 1", "not one of each"),
            ("a.db b.db --db a.db", "--db is for two run ids"),
            ("a.db b.db --fail-if-slower 5", "could mean 5% or 500%"),
            ("a.db b.db --fail-if-slower 0.05", "could mean 0.05% or 5%"),
            ("a.db b.db --fail-if-slower=-5%", "not a percentage"),
            ("a.db b.db --fail-if-slower nan%", "not a percentage"),
            ("a.db b.db --fail-if-slower %", "not a percentage"),
        ]:
            self.lowtune("compare", *words.split(), status=2, says=says)
        self.assertFalse(Path("missing.db").exists())

    def test_retime_finds_the_same_code_whatever_was_stored_and_writes_nothing(self):
        rows("b.db", "UPDATE winners SET best_us = 200")
        before = {file: file.read_bytes() for file in Path().glob("*.db*")}
        result = self.assert_finds([], *GATE, "--retime")
        self.assertEqual(
            [(p["verdict"], p["retimed"]["rounds"]) for p in result["tasks"] + result["programs"]],
            [("tie", 0)] * 3,
        )
        self.assertEqual({file: file.read_bytes() for file in Path().glob("*.db*")}, before)

    def test_retime_finds_a_bad_config_and_names_a_stale_one(self):
        make("a.db", MATMUL)
        make("b.db", MATMUL)
        rows("b.db", "UPDATE trials SET config = 'schedule=loops,vector=1,vectors=1,rows=1'")
        (task,) = self.assert_finds(["slower program", "slower task"], *GATE, "--retime")["tasks"]
        self.assertGreaterEqual(task["retimed"]["rounds"], 6)
        self.assertLess(task["speedup_interval"][1], 1)

        rows("b.db", "UPDATE trials SET config = 'bygone=1'")
        expected = ["not_compared program", "not_compared task"]
        self.assert_finds(expected, *GATE, "--retime", says="unknown knob 'bygone'")
        self.compare("--retime", status=1, says="lowtune recheck --db b.db")

    def test_retime_checks_and_times_an_edited_program(self):
        make("b.db", program(4, 2000), "/branch/net.mlir")
        agrees = "/branch/net.mlir: the tuned program agrees with the original"
        self.assert_finds(["slower program"], *GATE, "--retime", says=agrees)

    def test_retime_times_nothing_that_is_wrong(self):
        Path("tiles.toml").write_text(TILES)
        make("a.db", WAVEFRONT.read_text(), machine=[*CPU, "--recipe", self.folder / "tiles.toml"])
        shutil.copyfile("a.db", "b.db")
        rows("b.db", "UPDATE trials SET config = 'tile=4'")
        expected = ["failed_check program", "failed_check task"]
        result = self.assert_finds(
            expected, *GATE, "--retime", says="in b.db, it failed with wrong"
        )
        self.assertIsNone(result["tasks"][0]["speedup"])

    def test_an_export_of_winners_is_a_baseline_that_cannot_be_built(self):
        self.lowtune("db", "export", "--winners", "--db", "a.db", "-o", "winners.jsonl")
        Path("a.db").unlink()
        self.lowtune("db", "import", "winners.jsonl", "--db", "a.db")
        plant_program("b.db", 300, 298, 302)
        self.assert_finds(["slower program"])
        self.lowtune("compare", "a.db", "b.db", "--retime", status=2, says="holds no model")
