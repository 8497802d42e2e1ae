"""Emits a dense layer as a library for the CPU or the fake GPU, and calls it."""

import contextlib
import ctypes
import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

TARGET = os.environ["TARGET"]
MACHINE = ["--target", TARGET, *(["--threads", "1"] if TARGET == "cpu" else [])]
on_cpu = unittest.skipUnless(TARGET == "cpu", "it is about the CPU's code, or about no target")
# Only the CPU packs weights, and only large ones are worth sharing. The fake GPU is slow.
K, N = (96, 192) if TARGET == "cpu" else (32, 32)

LAYER = f"""
!x = tensor<?x{K}xf32>
!y = tensor<?x{N}xf32>
func.func @f(%x: !x) -> !y {{
  %w = arith.constant dense_resource<"fc.weight"> : tensor<{K}x{N}xf32>
  %b = arith.constant dense_resource<bias> : tensor<{N}xf32>
  %root = math.sqrt %b : tensor<{N}xf32>
  %zero = arith.constant 0 : index
  %rows = tensor.dim %x, %zero : !x
  %empty = tensor.empty(%rows) : !y
  %start = linalg.broadcast ins(%root : tensor<{N}xf32>) outs(%empty : !y) dimensions = [0]
  %y = linalg.matmul ins(%x, %w : !x, tensor<{K}x{N}xf32>) outs(%start : !y) -> !y
  return %y : !y
}}
"""


def draw(*shape, seed=0):
    return np.random.default_rng(seed).uniform(0.5, 1.5, shape).astype(np.float32)


def weights(seed):
    return {"fc.weight": draw(K, N, seed=seed), "bias": draw(N, seed=seed + 1)}


def expected(x, given):
    return x.astype(np.float64) @ given["fc.weight"] + np.sqrt(given["bias"])


def with_resources(text, given):
    blobs = (f'"{name}": "0x04000000{array.tobytes().hex()}"' for name, array in given.items())
    return text + "{-# dialect_resources: { builtin: { " + ", ".join(blobs) + " } } #-}\n"


def save(path, given, **json_options):
    header, data = {"__metadata__": {"note": 'a "quoted" \\ \u00e9'}}, b""
    for name, array in given.items():
        span = [len(data), len(data) + array.nbytes]
        dtype = f"F{8 * array.itemsize}"
        header[name] = {"data_offsets": span, "shape": array.shape, "dtype": dtype}
        data += array.tobytes()
    text = json.dumps(header, **json_options).encode()
    Path(path).write_bytes(struct.pack("<Q", len(text)) + text + data)


def read(path):
    file = Path(path).read_bytes()
    start = 8 + struct.unpack_from("<Q", file)[0]
    header = json.loads(file[8:start])
    del header["__metadata__"]
    return {
        name: np.frombuffer(file[start:][slice(*at["data_offsets"])], "f4").reshape(at["shape"])
        for name, at in header.items()
    }


def pointer(array):
    return ctypes.c_void_p(array.ctypes.data)


def descriptor(array):
    strides = [stride // array.itemsize for stride in array.strides]
    words = [array.ctypes.data, array.ctypes.data, 0, *array.shape, *strides]
    return (ctypes.c_int64 * len(words))(*words)


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.enterContext(contextlib.chdir(self.folder))
        Path("f.mlir").write_text(LAYER)
        self.weights = weights(1)
        save("w.safetensors", self.weights)

    def lowtune(self, *words, status=0):
        """Gives what it said on standard error."""
        done = subprocess.run([os.environ["LOWTUNE"], *words], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.printed = done.stdout
        return done.stderr

    def emit(self, *words, rows=4, file="f.mlir", output="f.so", status=0):
        flags = ["--arg", f"x={rows}x{K}", "--format", "so", "-o", output]
        return self.lowtune("emit", file, *flags, *MACHINE, *words, status=status)

    def load(self, path="f.so"):
        return ctypes.CDLL(str(self.folder / path))

    def complaint(self, function, *arguments):
        """What a call that fails prints."""
        with tempfile.TemporaryFile() as said:
            before = os.dup(2)
            os.dup2(said.fileno(), 2)
            status = function(*arguments)
            os.dup2(before, 2)
            os.close(before)
            self.assertEqual(status, 1)
            said.seek(0)
            return said.read().decode()

    def assert_computes(self, library, given, rows=4, sizes=()):
        x, y = draw(rows, K), np.zeros((rows, N), np.float32)
        sizes = map(ctypes.c_int64, sizes)
        self.assertEqual(library.lowtune_f(pointer(x), pointer(y), *sizes), 0)
        np.testing.assert_allclose(y, expected(x, given), rtol=1e-5)
