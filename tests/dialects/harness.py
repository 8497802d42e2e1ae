"""Runs the programs in inputs/ with `lowtune run`, to hold their results against NumPy's."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

INPUTS = Path(__file__).parent / "inputs"
CPU = ("--target", "cpu")
GPU = ("--target", "cuda:sm_90", "--emulate")


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.random = np.random.default_rng(12)

    def draw(self, *shape, dtype=np.float32):
        """Small whole numbers, whose sums and products are exact in any order."""
        values = self.random.integers(-9, 10, shape)
        if np.issubdtype(dtype, np.complexfloating):
            values = values + 1j * self.random.integers(-9, 10, shape)
        return np.asarray(values, dtype)

    def lowtune(self, command, program, *flags, status=0):
        """`program` is a name in inputs/, or MLIR text. Gives all that is printed."""
        path = INPUTS / f"{program}.mlir"
        if " " in program:
            path = self.folder / "in.mlir"
            path.write_text(program)
        done = subprocess.run(
            [os.environ["LOWTUNE"], command, path, *map(str, flags)],
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr + done.stdout

    def expect(
        self, program, inputs, results=(), function=None, targets=(CPU, GPU), rtol=0, **args
    ):
        """`args` are the memrefs afterwards, as arg1=.... Gives the notes."""
        flags = ["--function", function] if function else []
        for i, array in enumerate(inputs):
            np.save(self.folder / f"{i}.npy", array)
            flags += ["--input", f"{i}.npy"]
        expected = {f"result{i}": result for i, result in enumerate(results)} | args
        for target in targets:
            out = Path(tempfile.mkdtemp(dir=self.folder))
            said = self.lowtune("run", program, *target, *flags, "--output-dir", out)
            self.assertEqual(len(list(out.glob("result*"))), len(results))
            for name, wanted in expected.items():
                with self.subTest(target=target[1], output=name):
                    found = np.load(out / f"{name}.npy")
                    self.assertEqual(found.shape, np.shape(wanted))
                    if rtol:
                        np.testing.assert_allclose(found, wanted, rtol=rtol)
                    else:
                        np.testing.assert_array_equal(found, wanted)
        return said

    def refusal(self, program, *flags):
        return self.lowtune("space", program, *CPU, *flags, status=2)
