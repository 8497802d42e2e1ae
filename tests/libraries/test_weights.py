"""Weights that come from a file, and libraries that map theirs."""

import concurrent.futures
import ctypes
import os
import subprocess
from pathlib import Path

import numpy as np
from harness import (
    LAYER,
    MACHINE,
    Case,
    K,
    N,
    draw,
    expected,
    on_cpu,
    pointer,
    read,
    save,
    weights,
    with_resources,
)

GIVEN = ("--weights", "w.safetensors")

SAME_NAME = """
func.func @f() -> tensor<2xf32> {
  %own = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %a = arith.constant dense_resource<weight_0> : tensor<2xf32>
  %b = arith.constant dense_resource<weight_1> : tensor<2xf32>
  %given = arith.addf %a, %b : tensor<2xf32>
  %sum = arith.addf %own, %given : tensor<2xf32>
  return %sum : tensor<2xf32>
}
"""

TWO_GLOBALS = """
memref.global @k : memref<2xf32> = dense_resource<start>
memref.global @v : memref<2xf32> = dense_resource<start>
func.func @f() -> f32 {
  %k = memref.get_global @k : memref<2xf32>
  %v = memref.get_global @v : memref<2xf32>
  %total = affine.load %k[0] : memref<2xf32>
  %step = affine.load %v[1] : memref<2xf32>
  %next = arith.addf %total, %step : f32
  affine.store %next, %k[0] : memref<2xf32>
  affine.store %next, %k[1] : memref<2xf32>
  return %next : f32
}
"""


class Weights(Case):
    def test_weights_apart_are_replaced_without_compiling(self):
        self.emit(*GIVEN, "--weights-apart")
        self.assertEqual(self.printed.split(), ["f.so", "f.h", "f.safetensors"])
        self.assertNotIn(self.weights["bias"].tobytes(), Path("f.so").read_bytes())
        library = self.load()
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        self.assert_computes(library, self.weights)
        save("next.safetensors", weights(7), indent=2)
        self.assertEqual(library.lowtune_f_load_weights(b"next.safetensors"), 0)
        self.assert_computes(library, weights(7))

    @on_cpu
    def test_a_file_that_does_not_fit_leaves_the_weights_as_they_were(self):
        self.emit(*GIVEN, "--weights-apart")
        library = self.load()
        self.assert_computes(library, self.weights)
        save("lacks", {"bias": draw(N)})
        save("turned", {**self.weights, "fc.weight": draw(N, K)})
        save("wide", {**self.weights, "bias": draw(N).astype(np.float64)})
        Path("cut").write_bytes(Path("w.safetensors").read_bytes()[:-1])
        Path("empty").touch()
        Path("lfs").write_text("version https://git-lfs.github.com/spec/v1\n")
        for name, cause in {
            "lacks": f"lacks the weight 'fc.weight', F32[{K}, {N}]",
            "turned": f"as F32[{N}, {K}], but the program takes F32[{K}, {N}]",
            "wide": f"'bias' as F64[{N}]",
            "cut": "lacks the data of 'bias'",
            "empty": "is not a safetensors file",
            "f.mlir": "is not a safetensors file",
            "lfs": "Git LFS pointer",
            "absent": "No such file",
        }.items():
            with self.subTest(name):
                self.assertIn(cause, self.complaint(library.lowtune_f_load_weights, name.encode()))
                self.assertIn(cause, self.emit("--weights", name, output="g.so", status=2))
        self.assert_computes(library, self.weights)

    @on_cpu
    def test_a_damaged_header_is_refused_or_read(self):
        self.emit(*GIVEN, "--weights-apart")
        load, whole = self.load().lowtune_f_load_weights, Path("w.safetensors").read_bytes()
        for length in range(whole.index(b"}}") + 2 - 8):
            Path("short").write_bytes(length.to_bytes(8, "little") + whole[8:])
            self.assertIn("header is damaged", self.complaint(load, b"short"))

    @on_cpu
    def test_a_call_sees_one_set_of_weights(self):
        self.emit(*GIVEN, "--weights-apart")
        library, x = self.load(), draw(4, K)
        save("next.safetensors", weights(7))
        allowed = [expected(x, self.weights), expected(x, weights(7))]

        def call():
            y = np.zeros((4, N), np.float32)
            for _ in range(500):
                assert library.lowtune_f(pointer(x), pointer(y)) == 0
                assert any(np.allclose(y, right, rtol=1e-5) for right in allowed)

        with concurrent.futures.ThreadPoolExecutor() as pool:
            calls = [pool.submit(call) for _ in range(2)]
            for name in 100 * [b"next.safetensors", b"w.safetensors"]:
                self.assertEqual(library.lowtune_f_load_weights(name), 0)
            for done in calls:
                done.result()

    @on_cpu
    def test_names_with_escapes(self):
        name = 'a "b" \\ \u00e9\u4e2d\U0001f600'
        quoted = "".join(f"\\{byte:02X}" for byte in name.encode())
        Path("f.mlir").write_text(LAYER.replace("<bias>", f'<"{quoted}">'))
        save("w.safetensors", {name: self.weights["bias"], "fc.weight": self.weights["fc.weight"]})
        self.emit(*GIVEN, "--weights-apart")
        self.assertIn(name, read("f.safetensors"))
        self.assert_computes(self.load(), self.weights)

    @on_cpu
    def test_a_made_up_name_is_not_taken_for_a_weight(self):
        Path("g.mlir").write_text(SAME_NAME)
        save("w.safetensors", dict.fromkeys(["weight_0", "weight_1"], np.float32([10, 20])))
        flags = ["--format", "so", "-o", "f.so", *GIVEN, "--weights-apart", *MACHINE]
        self.lowtune("emit", "g.mlir", *flags)
        y = (ctypes.c_float * 2)()
        self.assertEqual(self.load().lowtune_f(y), 0)
        self.assertEqual(list(y), [21, 42])

    @on_cpu
    def test_globals_that_start_alike_stay_apart(self):
        Path("g.mlir").write_text(with_resources(TWO_GLOBALS, {"start": np.float32([1, 2])}))
        self.lowtune("emit", "g.mlir", "--format", "so", "-o", "f.so", *MACHINE)
        library, y = self.load(), ctypes.c_float()
        for right in [3, 5]:
            self.assertEqual(library.lowtune_f(ctypes.byref(y)), 0)
            self.assertEqual(y.value, right)

    @on_cpu
    def test_a_printed_import_names_no_file_to_read(self):
        flags = ["--arg", f"x=4x{K}", *MACHINE]
        self.lowtune("emit", "f.mlir", *flags, *GIVEN, "--print-ir-after", "import")
        Path("g.mlir").write_text(self.printed)
        self.assertIn("lowtune.file", self.lowtune("space", "g.mlir", *MACHINE, status=2))

    @on_cpu
    def test_no_checkpoint_is_overwritten(self):
        save("f.safetensors", {**self.weights, "unused": draw(3)})
        before = Path("f.safetensors").read_bytes()
        self.assertIn("lowtune did not write", self.emit(*GIVEN, "--weights-apart", status=2))
        self.emit("--weights", "f.safetensors", "--weights-apart")
        self.assertEqual(Path("f.safetensors").read_bytes(), before)
        self.assert_computes(self.load(), self.weights)

    def test_without_its_file_a_call_fails_until_that_is_back(self):
        self.emit(*GIVEN, "--weights-apart")
        os.rename("f.safetensors", "away")
        library, x, y = self.load(), draw(4, K), draw(4, N)
        self.assertIn("f.safetensors", self.complaint(library.lowtune_f, pointer(x), pointer(y)))
        os.rename("away", "f.safetensors")
        self.assert_computes(library, self.weights)

    @on_cpu
    def test_text_bytecode_and_a_file_of_weights_give_the_same_tasks(self):
        Path("g.mlir").write_text(with_resources(LAYER, self.weights))
        opt = Path(os.environ["LLVM_TOOLS"]) / "mlir-opt"
        subprocess.run([opt, "--emit-bytecode", "g.mlir", "-o", "g.mlirbc"], check=True)
        tune = ["tune", "g.mlirbc", "--arg", f"0=4x{K}", "--trials", "1", *MACHINE]
        self.assertIn("agrees with the original", self.lowtune(*tune))
        for number, words in enumerate([("g.mlirbc",), ("g.mlir",), ("f.mlir", *GIVEN)]):
            for apart in [(), ("--weights-apart",)]:
                output = f"lib{number}{len(apart)}.so"
                flags = ["--arg", f"0=4x{K}", "--format", "so", "-o", output, *MACHINE, *apart]
                self.assertNotIn("no winner", self.lowtune("emit", *words, *flags))
                self.assert_computes(self.load(output), self.weights)
            self.assertEqual(read(f"lib{number}1.safetensors").keys(), self.weights.keys())

    @on_cpu
    def test_run_and_recipes_take_weights(self):
        np.save("x.npy", draw(4, K))
        for recipe in [(), ("--recipe", "stock")]:
            flags = ["--input", "x.npy", "--output-dir", "out", *MACHINE, *GIVEN, *recipe]
            self.lowtune("run", "f.mlir", *flags)
            right = expected(draw(4, K), self.weights)
            np.testing.assert_allclose(np.load("out/result0.npy"), right, rtol=1e-5)

    @on_cpu
    def test_a_program_with_more_weights_than_a_frame_on_the_stack_holds(self):
        kind, given = "tensor<4xf32>", {f"w{i}": draw(4, seed=i) for i in range(100)}
        body = "".join(
            f"%w{i} = arith.constant dense_resource<w{i}> : {kind}\n"
            f"%x{i + 1} = arith.addf %x{i}, %w{i} : {kind}\n"
            for i in range(100)
        )
        Path("g.mlir").write_text(
            f"func.func @f(%x0: {kind}) -> {kind} {{{body} return %x100 : {kind} }}"
        )
        save("w.safetensors", given)
        self.lowtune("emit", "g.mlir", "--format", "so", "-o", "f.so", *GIVEN, *MACHINE)
        y = (ctypes.c_float * 4)()
        self.assertEqual(self.load().lowtune_f((ctypes.c_float * 4)(), y), 0)
        np.testing.assert_allclose(y, sum(given.values()), rtol=1e-5)
