"""`lowtune profile`, and the profiles that a database keeps. No test depends on a real time."""

import csv
import io
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import CPU, Case, rows

# Line 7 runs only in the first call. Lines 8 to 10 are one launch, and so are lines 11 and 12.
NET = """#inner = loc("block.1")
func.func @net(%x: tensor<8x16xf32>, %bias: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %w = arith.constant dense_resource<__elided__> : tensor<16x16xf32>
  %e = tensor.empty() : tensor<8x16xf32>
  %f = tensor.empty() : tensor<16x16xf32>
  %v = linalg.mul ins(%w, %w : !w, !w) outs(%f : !w) -> !w loc("prepare")
  %0 = linalg.fill ins(%zero : f32) outs(%e : !x) -> !x loc("fill")
  %1 = linalg.matmul ins(%x, %v : !x, !w) outs(%0 : !x) -> !x loc(#outer)
  %2 = linalg.add ins(%1, %bias : !x, !x) outs(%e : !x) -> !x loc("bias")
  %3 = linalg.fill ins(%zero : f32) outs(%e : !x) -> !x
  %4 = linalg.matmul ins(%2, %w : !x, !w) outs(%3 : !x) -> !x loc(callsite(#inner at "main"))
  return %4 : !x
} loc("net")
#outer = loc(fused["m.py":3:1, "=<b>block.0"("m.py":4:1)])
""".replace("!x", "tensor<8x16xf32>").replace("!w", "tensor<16x16xf32>")

# Two launches in a host loop whose count is an argument.
STEPS = """func.func @steps(%a: memref<64xf32>, %b: memref<64xf32>, %n: index) {
  affine.for %t = 0 to %n {
    affine.for %i = 0 to 64 {
      %v = affine.load %a[63 - %i] : memref<64xf32>
      affine.store %v, %b[%i] : memref<64xf32>
    }
    affine.for %i = 0 to 64 {
      %v = affine.load %b[63 - %i] : memref<64xf32>
      %w = affine.load %b[%i] : memref<64xf32>
      %s = arith.addf %v, %w : f32
      affine.store %s, %a[%i] : memref<64xf32>
    }
  }
  return
}
"""

# One task, which launches nearly 2,000 wavefronts when its tiles are small.
SWEEPS = """func.func @sweeps(%a: memref<48xf32>) {
  affine.for %t = 0 to 3000 {
    affine.for %i = 1 to 47 {
      %left = affine.load %a[%i - 1] : memref<48xf32>
      %right = affine.load %a[%i + 1] : memref<48xf32>
      %sum = arith.addf %left, %right : f32
      affine.store %sum, %a[%i] : memref<48xf32>
    }
  }
  return
}
"""
LAYERS = {"=<b>block.0": "net.mlir:9", "block.1": "net.mlir:12"}


def places(profile):
    return {entry["layer"]: entry["location"] for entry in profile["entries"]}


def launches(profile):
    return {row["name"]: row["launches"] for row in profile["rows"]}


class Profiles(Case):
    def setUp(self):
        super().setUp()
        Path("net.mlir").write_text(NET)
        Path("steps.mlir").write_text(STEPS)

    def profile(self, *words, **options):
        return self.lowtune("profile", *words, "--json", **options)

    def test_a_launch_has_the_line_and_layer_of_its_main_operation(self):
        profile = self.profile("net.mlir", *CPU)
        self.assertEqual(places(profile), LAYERS)
        self.assertEqual((profile["by"], profile["evidence"]), ("layer", "measured"))
        self.assertEqual({row["kind"] for row in profile["rows"]}, {"matmul"})
        self.assertAlmostEqual(sum(row["share"] for row in profile["rows"]), 1)
        self.assertAlmostEqual(sum(row["time_us"] for row in profile["rows"]), profile["sum_us"])
        last = profile["entries"][-1]
        self.assertEqual((last["flops"], last["bytes"]), (2 * 8 * 16 * 16, 4 * (128 + 256 + 128)))
        roofs = profile["roofs"]
        (bandwidth,) = roofs["bandwidths"]
        least = max(
            last["flops"] / roofs["f32_flops_per_s"], last["bytes"] / bandwidth["bytes_per_s"]
        )
        self.assertAlmostEqual(last["roof_us"], 1e6 * least)
        self.assertFalse(profile["stored"] or Path("lowtune.db").exists())

    def test_names_change_no_task_and_come_through_bytecode(self):
        Path("plain.mlir").write_text(re.sub(r"(#\w+ =)? loc\(.*", "", NET))
        plain = self.profile("plain.mlir", *CPU, "--by", "layer", says="so the rows are lines")
        self.assertEqual(launches(plain), {"plain.mlir:9": 1, "plain.mlir:12": 1})
        opt = Path(os.environ["LLVM_TOOLS"], "mlir-opt")
        subprocess.run([opt, "net.mlir", "--emit-bytecode", "-o", "net.mlirbc"], check=True)
        named = self.profile("net.mlirbc", *CPU)
        self.assertEqual(named["tasks"], plain["tasks"])
        self.assertEqual(places(named), {"=<b>block.0": "m.py:3", "block.1": "net.mlirbc"})

    def test_the_table_and_the_csv(self):
        table = self.lowtune("profile", "net.mlir", *CPU, "--by", "kind", says="Roofs, measured")
        self.assertRegex(table, r"\nmatmul +\S+ \w+ +100.0% +2 ")
        text = self.lowtune("profile", "net.mlir", *CPU, "--csv", "--variant", "default")
        lines = [line for line in text.splitlines() if not line.startswith("lowtune:")]
        names = {row["name"] for row in csv.DictReader(io.StringIO("\n".join(lines)))}
        self.assertEqual(names, {"'=<b>block.0", "block.1"})
        self.lowtune("profile", "net.mlir", *CPU, "--by", "file", status=2, says="--by")
        self.lowtune("profile", "net.mlir", *CPU, "--input", "no.npy", status=2, says="no.npy")

    def test_a_task_with_host_loops_of_its_own_counts_once(self):
        Path("sweeps.mlir").write_text(SWEEPS)
        tiles = "schedule=polyhedral,tile_steps=2,tile_columns=8"
        for machine, config in (
            (["--target", "cpu", "--threads", "2"], f"{tiles},tile_threads=2"),
            (["--target", "cuda", "--emulate"], f"{tiles},one_block=no,tile_threads=32"),
        ):
            (entry,) = self.profile("sweeps.mlir", *machine, "--variant", config)["entries"]
            self.assertEqual((entry["launches"], entry["flops"]), (1, 3000 * 46))

    def test_host_loops_are_summed(self):
        for machine, evidence in (
            (CPU, "measured"),
            (["--target", "cuda", "--emulate"], "estimated"),
        ):
            profile = self.profile("steps.mlir", "--arg", "n=5", *machine)
            self.assertEqual(launches(profile), {"steps.mlir:5": 5, "steps.mlir:11": 5})
            self.assertEqual(profile["evidence"], evidence)
        self.assertAlmostEqual(profile["call_us"], profile["sum_us"])

    def test_a_recipe_has_one_row(self):
        words = ["steps.mlir", "--arg", "n=5", *CPU, "--recipe", "stock"]
        self.assertEqual(launches(self.profile(*words, says="has one row")), {"steps.mlir": 1})

    def test_a_gpu_has_a_record_for_each_kernel(self):
        """The fake driver gives a kernel 5 us, and the gap after it 1 us."""
        self.environment["LD_LIBRARY_PATH"] = os.environ["FAKE_CUDA"]
        for timer, each in (("cupti", 5), ("events", 6)):
            tune = ["tune", "steps.mlir", "--arg", "n=5", "--target", "cuda", "--trials", 1]
            self.lowtune(*tune, "--alternatives=own_loops=none", "--timer", timer, "--db", timer)
            found = rows(timer, "SELECT location, launches, round(time_us, 3) FROM v_profiles")
            self.assertEqual(found, [("steps.mlir:5", 5, 5 * each), ("steps.mlir:11", 5, 5 * each)])

    def test_the_latest_profile_with_the_winners_is_kept(self):
        def stored(database="lowtune.db"):
            sql = "SELECT taken_at, call_us, layer, location, time_us, roof_us FROM v_profiles"
            return rows(database, sql)

        self.lowtune("tune", "net.mlir", *CPU, "--trials", 1)
        first = stored()
        self.assertEqual({row[2]: row[3] for row in first}, LAYERS)
        shutil.copyfile("lowtune.db", "earlier.db")
        for other in (["--variant", "default"], ["--precision", "strict"]):
            self.assertFalse(self.profile("net.mlir", *CPU, *other)["stored"])
        self.assertEqual(stored(), first)

        profile = self.profile("net.mlir", *CPU, says="is stored in lowtune.db")
        latest = stored()
        (section,) = self.lowtune("report", "--json")["sections"]
        self.assertEqual(section["programs"][0]["profile"]["entries"], profile["entries"])

        self.lowtune("db", "merge", "earlier.db")
        self.lowtune("db", "prune")
        self.lowtune("db", "export", "--all", "-o", "all.jsonl")
        for database in ("earlier.db", "new.db"):
            self.lowtune("db", "import", "all.jsonl", "--db", database)
        self.assertEqual([stored(), stored("earlier.db"), stored("new.db")], [latest] * 3)
        self.assertNotIn("block.1", self.lowtune("db", "export", "--winners"))

        self.lowtune("db", "check")
        rows("lowtune.db", "DELETE FROM program_tasks")
        self.lowtune("db", "check", status=1, says="which its program lacks")
