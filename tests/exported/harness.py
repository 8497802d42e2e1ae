"""Emits a program, builds it with the commands of docs/emit.md, and calls the library."""

import ctypes
import functools
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from stock_tools import FILES, ROOT, Call, Entry, documented, shell

INPUTS = ROOT / "tests/inputs"


class Case(unittest.TestCase):
    target: tuple[str, ...]
    device: str

    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.random = np.random.default_rng(13)

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def write(self, text):
        path = self.folder() / "in.mlir"
        path.write_text(text)
        return path

    def lowtune(self, command, program, *flags, status=0):
        words = [os.environ["LOWTUNE"], command, INPUTS / program, *self.target, *flags]
        done = subprocess.run(words, cwd=self.scratch, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def emit(self, program, *flags, form="mlir"):
        return self.lowtune("emit", program, "--format", form, "-o", "-", *flags)

    def families(self, program):
        (task,) = json.loads(self.lowtune("space", program, "--json"))["tasks"]
        return next(knob["values"] for knob in task["knobs"] if knob["name"] == "schedule")

    def build(self, program, *flags, form="mlir", script=None):
        """Gives the folder in which the commands ran, and the entry."""
        folder, mlir = self.folder(), self.emit(program, *flags)
        code = mlir if form == "mlir" else self.emit(program, *flags, form=form)
        (folder / FILES[form]).write_text(code)
        shell(script or documented(f"{self.device}-{form}"), folder)
        return folder, Entry.parse(mlir)

    def draw(self, entry):
        """Small whole numbers, whose sums and products are exact in any order."""
        arrays = []
        for parameter in entry.arguments:
            values = self.random.integers(0, 5, parameter.shape or ())
            is_bfloat = parameter.dtype == np.uint16
            arrays.append(to_bfloat(values) if is_bfloat else np.asarray(values, parameter.dtype))
        return arrays

    def call(self, folder, entry, arrays):
        """Gives the results, and then the arguments as they have become."""
        if self.device == "gpu":
            load_gpu_runtime()
        return Call(folder / "tuned.so", entry, [array.copy() for array in arrays]).outputs()

    def run_in_lowtune(self, program, entry, arrays, *flags):
        """Gives what `call` should."""
        folder = self.folder()
        inputs = [folder / f"{i}.npy" for i in range(len(arrays))]
        for path, array in zip(inputs, arrays, strict=True):
            np.save(path, array)
        self.lowtune("run", program, *flags, "--output-dir", folder, "--input", *inputs)
        results = [np.load(folder / f"result{i}.npy") for i in range(len(entry.results))]
        # Only memrefs are written back.
        written = [folder / f"arg{i}.npy" for i in range(len(arrays))]
        after = [np.load(p) if p.exists() else a for p, a in zip(written, arrays, strict=True)]
        return [a.view(np.uint16) if a.dtype.kind == "V" else a for a in results + after]

    def expect_same(self, found, wanted):
        for a, b in zip(found, wanted, strict=True):
            np.testing.assert_array_equal(a, b)
            if a.dtype.kind == "f":
                np.testing.assert_array_equal(np.signbit(a[a == 0]), np.signbit(b[b == 0]))

    def expect_as_run(self, program, *flags, forms=("mlir",), arrays=None):
        wanted = None
        for form in forms:
            with self.subTest(program=program, flags=flags, form=form):
                folder, entry = self.build(program, *flags, form=form)
                arrays = arrays or self.draw(entry)
                wanted = wanted or self.run_in_lowtune(program, entry, arrays, *flags)
                self.expect_same(self.call(folder, entry, arrays), wanted)


def to_bfloat(values):
    return np.asarray(np.asarray(values, np.float32).view(np.uint32) >> 16, np.uint16)


@functools.cache
def load_gpu_runtime():
    return ctypes.CDLL(os.environ["GPU_RUNTIME"], ctypes.RTLD_GLOBAL)


def ptx_in(folder):
    """Of the gpu.binary ops that mlir-opt left."""
    texts = re.findall(r'assembly = "(.*?)"', (folder / "lowered.mlir").read_text())
    return re.sub(r"\\([0-9A-F]{2})", lambda code: chr(int(code[1], 16)), "".join(texts))
