"""Stock tools make the code that was timed of what `emit` writes."""

import ctypes
import itertools
import json
import re
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from harness import Case, load_gpu_runtime, ptx_in, to_bfloat
from stock_tools import Call, documented, shell

ROUTES = [
    f"conversion={conversion},indexing={indexing}"
    for conversion, indexing in itertools.product(("affine", "scf"), ("affine", "memref"))
]
FORMS = ("mlir", "llvm", "asm")
PRODUCT, TRANSPOSE = "kinds/matmul_f16.mlir", "kinds/batched_transpose.mlir"
# Large enough for two threads.
LARGE_PRODUCT = """
  func.func @f(%a: memref<200x190xf32>, %b: memref<190x210xf32>, %c: memref<200x210xf32>) {
    linalg.matmul ins(%a, %b : memref<200x190xf32>, memref<190x210xf32>)
                  outs(%c : memref<200x210xf32>)
    return
  }"""
TWO_PRODUCTS = """
  !m = tensor<160x160xf32>
  func.func @f(%a: !m, %b: !m) -> !m {
    %zero = arith.constant dense<0.0> : !m
    %c = linalg.matmul ins(%a, %b : !m, !m) outs(%zero : !m) -> !m
    %d = linalg.matmul ins(%c, %b : !m, !m) outs(%zero : !m) -> !m
    return %d : !m
  }"""
# Of six vectors and one lane.
SOFTMAX = """
  !row = tensor<97xbf16>
  !one = tensor<1xbf16>
  func.func @f(%x: !row, %out: memref<97xbf16>) {
    %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %exp = tosa.exp %x : (!row) -> !row
    %sum = tosa.reduce_sum %exp {axis = 0 : i32} : (!row) -> !one
    %inverse = tosa.reciprocal %sum : (!one) -> !one
    %y = tosa.mul %exp, %inverse, %shift : (!row, !one, tensor<1xi8>) -> !row
    bufferization.materialize_in_destination %y in writable %out : (!row, memref<97xbf16>) -> ()
    return
  }"""
BFLOAT = """
  func.func @f(%x: tensor<97xbf16>, %y: tensor<97xbf16>) -> tensor<97xbf16> {
    %p = arith.mulf %x, %y : tensor<97xbf16>
    %m = arith.maximumf %p, %x : tensor<97xbf16>
    return %m : tensor<97xbf16>
  }"""

FLOAT8 = """
  func.func @f(%x: tensor<256xf8E5M2>, %y: tensor<4xf32>) -> (tensor<256xf16>, tensor<4xf8E4M3FN>) {
    %wide = arith.extf %x : tensor<256xf8E5M2> to tensor<256xf16>
    %narrow = arith.truncf %y : tensor<4xf32> to tensor<4xf8E4M3FN>
    return %wide, %narrow : tensor<256xf16>, tensor<4xf8E4M3FN>
  }"""


def elementwise(op, name="f", size=40):
    kind = f"tensor<{size}xf64>"
    return f"func.func @{name}(%x: {kind}) -> {kind} {{ %y = {op} %x : {kind} return %y : {kind} }}"


def features(ptx):
    words = r"ld\.global(?:\.nc)?|(?:cp\.async|ldmatrix|mma)\.[.\w]*|\.extern \.shared|maxntid \d+"
    return set(re.findall(words, ptx) + re.findall(r"\bsetp\.\w+\.[sub](64)", ptx))


def narrowest_accesses(ptx):
    narrowest = {}
    accesses = r"\b((?:ld|st)\.(?:global|shared))(?:\.nc)?(?:\.v(\d))?\.\w(\d+)"
    for kind, lanes, width in re.findall(accesses, ptx):
        bits = int(lanes or 1) * int(width)
        narrowest[kind] = min(bits, narrowest.get(kind, bits))
    return narrowest


class Both:
    def expect_right(self, program, config):
        """Of PRODUCT or TRANSPOSE, against NumPy. Gives the folder of the build."""
        folder, entry = self.build(program, "--variant", config)
        arrays = self.draw(entry)
        found = self.call(folder, entry, arrays)
        if program == PRODUCT:
            a, b, bias = (array.astype(np.float32) for array in arrays)
            np.testing.assert_array_equal(found[0], np.maximum(a @ b + bias, 0))
        else:
            np.testing.assert_array_equal(found[1], arrays[0].transpose(0, 2, 1) + arrays[1])
        return folder

    def test_every_family_on_every_route(self):
        programs = {name: path for path in (PRODUCT, TRANSPOSE) for name in self.families(path)}
        self.assertEqual(set(programs), self.all_families)
        for (family, program), route in itertools.product(programs.items(), ROUTES):
            with self.subTest(family=family, route=route):
                config = f"{route},schedule={family}"
                folder = self.expect_right(program, config)
                text = (folder / "tuned.mlir").read_text()
                has_maps = re.search(r"affine\.(vector_)?(load|store)", text) is not None
                self.assertEqual(has_maps, "indexing=affine" in route)
                self.expect_like_timed(folder, program, config)

    def test_atomic_updates(self):
        """With an instruction, and by compare-and-swap."""
        is_cpu = self.device == "cpu"
        forms = FORMS if is_cpu else ("mlir",)
        knobs = "scatter_threads=2,scatter_by=atomics" if is_cpu else "scatter_by=copies"
        self.expect_as_run("scatters/statistics_by_group.mlir", f"--variant={knobs}", forms=forms)

    def expect_like_timed(self, folder, program, config):
        pass

    def test_8_bit_floats(self):
        # An f8E5M2 is the upper half of an f16.
        bits = np.arange(256, dtype=np.uint8)
        halves = (bits.astype(np.uint16) << 8).view(np.float16)
        folder, entry = self.build(self.write(FLOAT8))
        wide, narrow = self.call(folder, entry, [bits, np.float32([-1.5, 464, 465, 2**-9])])[:2]
        self.expect_same([wide], [halves])
        self.assertEqual(list(narrow), [0xBC, 0x7E, 0x7F, 0x01])

    def test_signed_zeros(self):
        x = np.resize(np.float32([0.0, -0.0, np.nan, 1]), 36)
        y = np.resize(np.float32([-0.0, 0.0, 2, np.nan]), 36)
        folder, entry = self.build("values/signed_zero_minmax.mlir")
        high, low = (np.resize([zero, zero, np.nan, np.nan], 36) for zero in (0.0, -0.0))
        self.expect_same(self.call(folder, entry, [x, y])[:2], [high, low])


class Cpu(Both, Case):
    target, device = ("--target", "cpu", "--threads", "2"), "cpu"
    all_families = {"loops", "packed", "transpose", "plain"}

    def test_kinds_of_program(self):
        for name in ("constant_weights", "padded_conv", "until_small", "matmul_i8"):
            self.expect_as_run(f"kinds/{name}.mlir", forms=FORMS)
        self.expect_as_run("traps/time_stepped_stencil.mlir", "--precision=strict", forms=FORMS)

    def test_threads(self):
        program = self.write(LARGE_PRODUCT)
        for form, route in [*itertools.product(FORMS, ROUTES[:1]), ("mlir", ROUTES[3])]:
            with self.subTest(form=form, route=route):
                folder, entry = self.build(program, "--variant", route, form=form)
                self.assertIn(b"__kmpc_fork_call", (folder / "tuned.so").read_bytes())
                a, b, c = arrays = self.draw(entry)
                np.testing.assert_array_equal(self.call(folder, entry, arrays)[2], a @ b + c)

    def test_calls_at_once_do_not_share_temporaries(self):
        self.target = ("--target", "cpu", "--threads", "1")
        folder, entry = self.build(self.write(TWO_PRODUCTS))
        self.assertIn("@f_scratch", (folder / "tuned.mlir").read_text())

        def calls_are_right(arrays):
            a, b = arrays
            call, wanted = Call(folder / "tuned.so", entry, arrays), a @ b @ b
            return all(np.array_equal(call.outputs()[0], wanted) for _ in range(200))

        with ThreadPoolExecutor(4) as pool:
            self.assertTrue(all(pool.map(calls_are_right, [self.draw(entry) for _ in range(4)])))

    def test_every_function_has_the_bits_of_the_timed_code(self):
        x = np.linspace(-1, 1, 37, dtype=np.float32) ** 9
        arrays = [x, np.arange(37, dtype=np.int32), np.zeros((35, 37), np.float32)]
        arrays.append(np.zeros((8, 37), np.int32))
        program = "kinds/every_function.mlir"
        self.expect_as_run(program, "--precision=strict", forms=FORMS, arrays=arrays)

    def test_softmax_calls_no_libm(self):
        folder, entry = self.build("traps/tosa_softmax.mlir")
        self.assertNotIn(b"expf", (folder / "tuned.so").read_bytes())
        self.assertRegex((folder / "lowered.ll").read_text(), r"_body\(ptr noalias %0, ptr noalias")
        arrays = self.draw(entry)
        x = arrays[0].transpose(0, 2, 1).reshape(21, 67)
        wanted = np.exp(x) / np.exp(x).sum(-1, keepdims=True)
        np.testing.assert_allclose(self.call(folder, entry, arrays)[0], wanted, rtol=1e-5)

    def test_bfloat_keeps_subnormal_numbers(self):
        x, y = to_bfloat(np.full(97, 2.0**-130)), to_bfloat(np.full(97, 3))
        for form in FORMS:
            folder, entry = self.build(self.write(BFLOAT), form=form)
            found = self.call(folder, entry, [x, y])[0]
            np.testing.assert_array_equal(found, to_bfloat(np.full(97, 3 * 2.0**-130)))

    @unittest.skipUnless("avx512bw" in Path("/proc/cpuinfo").read_text(), "needs AVX-512")
    def test_a_lone_lane_stays_inside_its_buffer(self):
        program = self.write(SOFTMAX)
        for form in FORMS:
            folder, entry = self.build(program, "--variant=vector=16,vectors=1", form=form)
            padded = np.full(98, 7, np.uint16)
            Call(folder / "tuned.so", entry, [np.zeros(97, np.uint16), padded[:97]])()
            self.assertEqual(padded[97], 7)
            np.testing.assert_allclose(padded[:97], to_bfloat(1 / 97), atol=1)

    def test_a_program_without_kernels(self):
        program = self.write("func.func @f(%x: memref<4xf32>) { return }")
        self.expect_as_run(program, forms=FORMS)

    def test_assembly_has_the_timed_instructions(self):
        def instructions(text):
            body = re.search(r"^task_\w+_body:(.*?)\.Lfunc_end", text, re.M | re.S)[1]
            return re.findall(r"^\t([a-z]\w+)", body, re.M)

        program = "traps/tosa_softmax.mlir"
        timed = instructions(self.lowtune("emit", program, "--print-ir-after", "asm"))
        self.assertGreater(len(timed), 50)
        self.assertEqual(instructions(self.emit(program, form="asm")), timed)

    def test_the_entry_cannot_have_the_name_of_what_it_calls(self):
        program = self.write(elementwise("math.erf", "erf"))
        said = self.lowtune("emit", program, "--format", "mlir", "-o", "-", status=2)
        self.assertIn("rename the entry", said)


class Gpu(Both, Case):
    target, device = ("--target", "cuda:sm_90", "--emulate"), "gpu"
    all_families = {"loops", "rows", "transpose", "staged", "mma", "wgmma"}

    def expect_like_timed(self, folder, program, config):
        ptx, timed = ptx_in(folder), self.emit(program, "--variant", config, form="ptx")
        self.assertEqual(features(ptx), features(timed))
        # LLVM's full pipeline may join accesses.
        for kind, bits in narrowest_accesses(timed).items():
            self.assertGreaterEqual(narrowest_accesses(ptx)[kind], bits, kind)

    def test_index_width(self):
        widest = {}
        for bits in (32, 64):
            ptx = ptx_in(self.expect_right(PRODUCT, f"schedule=mma,index_bits={bits}"))
            widest[bits] = max(map(int, re.findall(r"\bsetp\.\w+\.[sub](\d+)", ptx)))
        self.assertEqual(widest, {32: 32, 64: 64})

    def test_the_pipeline_that_overrides_the_index_width(self):
        script = re.sub(r"--convert-\S+| kernel-bare-ptr\S+tion", "", documented("gpu-mlir"))
        for family in ("staged", "mma", "wgmma"):
            folder, entry = self.build(PRODUCT, "--variant", f"schedule={family}", script=script)
            arrays = self.draw(entry)
            wanted = self.run_in_lowtune(PRODUCT, entry, arrays)
            self.expect_same(self.call(folder, entry, arrays), wanted)

    def test_a_librarys_tensor_maps_follow_its_pointers(self):
        """Split-K makes two kernels, so the second call updates a graph."""
        program = self.write("""
            func.func @f(%a: memref<64x256xf16>, %b: memref<256x64xf16>, %c: memref<64x64xf32>) {
              linalg.matmul ins(%a, %b : memref<64x256xf16>, memref<256x64xf16>)
                  outs(%c : memref<64x64xf32>)
              return
            }""")
        variant = "--variant=schedule=wgmma,wgmma_split=2"
        self.lowtune("emit", program, variant, "--format", "so", "-o", "f.so")
        load_gpu_runtime()
        cuda, library = ctypes.CDLL("libcuda.so.1"), ctypes.CDLL(str(self.scratch / "f.so"))
        context = ctypes.c_void_p()
        self.assertEqual(cuda.cuInit(0), 0)
        self.assertEqual(cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0), 0)
        self.assertEqual(cuda.cuCtxSetCurrent(context), 0)

        def upload(array):
            address, size = ctypes.c_void_p(), ctypes.c_size_t(array.nbytes)
            self.assertEqual(cuda.cuMemAlloc_v2(ctypes.byref(address), size), 0)
            self.assertEqual(cuda.cuMemcpyHtoD_v2(address, array.ctypes, size), 0)
            return address

        for _ in range(2):
            a, b = (self.random.integers(0, 5, s).astype("f2") for s in ((64, 256), (256, 64)))
            c = np.zeros((64, 64), "f4")
            result = upload(c)
            self.assertEqual(library.lowtune_f_device(upload(a), upload(b), result, None), 0)
            self.assertEqual(cuda.cuMemcpyDtoH_v2(c.ctypes, result, ctypes.c_size_t(c.nbytes)), 0)
            np.testing.assert_array_equal(c, a.astype("f4") @ b.astype("f4"))

    def test_kinds_of_program(self):
        for name in ("constant_weights", "until_small", "matmul_bf16_transposed", "never_true"):
            self.expect_as_run(f"kinds/{name}.mlir")
        self.expect_as_run("kinds/elimination.mlir", "--precision=strict")

    def test_square_roots_are_exact(self):
        text = elementwise("math.sqrt").replace("f64", "f32")
        folder, _ = self.build(self.write(text))
        self.assertIn("sqrt.rn.f32", ptx_in(folder))

    def test_llvm_gives_the_timed_ptx_and_a_plan(self):
        program, folder = "kinds/constant_weights.mlir", self.folder()
        plans = []
        for form, name in (("llvm", "tuned.ll"), ("asm", "timed.ptx")):
            self.lowtune("emit", program, "--format", form, "-o", folder / name)
            plans.append(json.loads((folder / f"{name}.plan.json").read_text()))
        self.assertEqual(plans[0], plans[1])
        self.assertEqual((folder / "timed.ptx").read_text(), self.emit(program, form="ptx"))
        shell(documented("gpu-llvm"), folder)
        built, timed = (
            re.findall(r"^\t([a-z][.\w]+)", (folder / name).read_text(), re.M)
            for name in ("tuned.ptx", "timed.ptx")
        )
        self.assertGreater(len(timed), 50)
        self.assertEqual(built, timed)
