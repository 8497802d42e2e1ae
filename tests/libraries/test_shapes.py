"""Libraries of several shapes, shapes that have no winner, and arguments updated in place."""

import ctypes
import json
import subprocess
from pathlib import Path

import numpy as np
from harness import MACHINE, Case, K, N, descriptor, draw, expected, on_cpu, pointer, save, weights

SWEEP = f"""
inputs = ["f.mlir"]
weights = "w.safetensors"
sweep.rows = [3, 24]
args.x = "{{rows}}x{K}"
"""

COUNTER = """
memref.global @calls : memref<i64> = dense<0>
func.func @f(%n: index) -> i64 {
  %calls = memref.get_global @calls : memref<i64>
  %one = arith.constant 1 : i64
  affine.for %i = 0 to %n {
    %old = affine.load %calls[] : memref<i64>
    %new = arith.addi %old, %one : i64
    affine.store %new, %calls[] : memref<i64>
  }
  %total = affine.load %calls[] : memref<i64>
  return %total : i64
}
"""

CACHE = """
!cache = tensor<512x8xf32>
func.func @f(%cache: memref<512x8xf32>, %at: tensor<1x1xi64>, %row: tensor<1x1x8xf32>)
    -> tensor<8xf32> {
  %old = bufferization.to_tensor %cache restrict writable : memref<512x8xf32> to !cache
  %new = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(true)
      ins(%row, %at : tensor<1x1x8xf32>, tensor<1x1xi64>) outs(%old : !cache) {
  ^bb0(%update: f32, %before: f32):
    tm_tensor.yield %update : f32
  } -> !cache
  %doubled = linalg.add ins(%new, %new : !cache, !cache) outs(%new : !cache) -> !cache
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %sums = linalg.reduce { arith.addf } ins(%SEEN : !cache) outs(%zeros : tensor<8xf32>)
      dimensions = [0]
  bufferization.materialize_in_destination %new in writable %cache
      : (!cache, memref<512x8xf32>) -> ()
  return %sums : tensor<8xf32>
}
"""


class Shapes(Case):
    def sweep(self, *words, text=SWEEP, status=0):
        Path("sweep.toml").write_text(text)
        flags = ["--trials", "1", "--emit", "so", "--output-dir", ".", *MACHINE]
        return self.lowtune("tune", "--config", "sweep.toml", *flags, *words, status=status)

    def test_a_sweep_gives_one_library(self):
        self.sweep("--weights-apart")
        library = self.load()
        for given in [self.weights, weights(5)]:
            for rows in [3, 24, 3]:
                self.assert_computes(library, given, rows, sizes=[rows])
            save("next", weights(5))
            self.assertEqual(library.lowtune_f_load_weights(b"next"), 0)

        x, y = draw(24, K), np.zeros((24, N), np.float32)
        self.assertEqual(library.lowtune_f_checked(descriptor(x), descriptor(y)), 0)
        np.testing.assert_allclose(y, expected(x, weights(5)), rtol=1e-5)
        result = descriptor(y[:1])
        library._mlir_ciface_f(result, descriptor(x))
        self.assertEqual(result[3:5], [24, N])

        refusal = f"f: has no code for x=5x{K}; the library was built for x=3x{K}, x=24x{K}\n"
        self.assertEqual(
            self.complaint(library.lowtune_f, pointer(x), pointer(y), ctypes.c_int64(5)), refusal
        )
        checked = library.lowtune_f_checked
        self.assertEqual(self.complaint(checked, descriptor(x[:5]), descriptor(y)), refusal)
        self.assertIn(
            "result 0 has size 3", self.complaint(checked, descriptor(x), descriptor(y[:3]))
        )
        self.assertIn("null pointer", self.complaint(checked, None, descriptor(y)))
        subprocess.run(["cc", "-Wall", "-Werror", "-fsyntax-only", "-xc", "f.h"], check=True)

    @on_cpu
    def test_shapes_share_weights(self):
        self.sweep()
        self.assertEqual(Path("f.so").read_bytes().count(self.weights["fc.weight"].tobytes()), 1)

    @on_cpu
    def test_values_pick_the_code_and_globals_are_shared(self):
        Path("f.mlir").write_text(COUNTER)
        self.sweep(text='inputs = ["f.mlir"]\nargs.n = [2, 5]')
        call, total = self.load().lowtune_f, ctypes.c_int64()
        for n, right in [(2, 2), (5, 7), (2, 9)]:
            self.assertEqual(call(ctypes.c_int64(n), ctypes.byref(total)), 0)
            self.assertEqual(total.value, right)
        self.assertIn(
            "no code for n=3", self.complaint(call, ctypes.c_int64(3), ctypes.byref(total))
        )

    @on_cpu
    def test_a_library_of_one_shape_can_check_it(self):
        self.emit("--weights", "w.safetensors")
        x, y = draw(8, K), draw(8, N)
        said = self.complaint(self.load().lowtune_f_checked, descriptor(x), descriptor(y))
        self.assertIn(
            "argument 0 (x) has size 8 in dimension 0, but the library was built for 4", said
        )

    def test_a_cache_is_updated_in_place(self):
        for seen, copies in [("doubled", False), ("old", True)]:
            Path("g.mlir").write_text(CACHE.replace("SEEN", seen))
            self.lowtune("emit", "g.mlir", "--format", "so", "-o", f"{seen}.so", *MACHINE)
            self.lowtune("space", "g.mlir", "--json", *MACHINE)
            tasks = [task["summary"] for task in json.loads(self.printed)["tasks"]]
            self.assertEqual("map 4096, f32" in tasks, copies, tasks)
            old, row, sums = draw(512, 8), 100 * draw(8), draw(8)
            cache, new, at = old.copy(), old.copy(), np.array([17])
            new[17] = row
            call = self.load(f"{seen}.so").lowtune_f
            self.assertEqual(call(*map(pointer, [cache, at, row, sums])), 0)
            np.testing.assert_array_equal(cache, new)
            np.testing.assert_allclose(sums, (old if copies else 2 * new).sum(0), rtol=1e-5)
