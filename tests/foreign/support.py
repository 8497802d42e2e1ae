"""Compiling the kernels, and running them."""

import functools
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import driver
import numpy as np

KERNELS = Path(__file__).parent / "kernels"
TRITON_PYTHON = Path(__file__).parents[2] / ".deps/tests/bin/python"
BLOCK = 128


@functools.cache
def nvcc(source, *flags, sm=80):
    if not shutil.which("nvcc"):
        raise unittest.SkipTest("nvcc is not on PATH")
    with tempfile.NamedTemporaryFile("r", suffix=".ptx") as ptx:
        command = ["nvcc", "-std=c++20", f"-arch=sm_{sm}", "-ptx", "-o", ptx.name, *flags]
        subprocess.run([*command, KERNELS / source], check=True)
        return ptx.read()


def run_triton(test_class, script, stdin=""):
    """Runs a script of kernels/, and gives the folder that it has written to."""
    if not TRITON_PYTHON.exists():
        raise unittest.SkipTest("Triton is not in .deps/tests, where ./dev test installs it")
    folder = Path(test_class.enterClassContext(tempfile.TemporaryDirectory()))
    command = [TRITON_PYTHON, "-B", KERNELS / script, folder]
    environment = os.environ | {"TRITON_HOME": folder}
    subprocess.run(command, check=True, env=environment, input=stdin, text=True)
    return folder


def in_new_process(function, *arguments):
    """A fault ruins its process's context, and the driver gives the reason on stderr."""
    script = "import pickle, sys; f, arguments = pickle.load(sys.stdin.buffer); f(*arguments)"
    ended = subprocess.run(
        [sys.executable, "-B", "-c", script],
        input=pickle.dumps((function, arguments)),
        capture_output=True,
    )
    return ended.returncode, ended.stdout.decode(), ended.stderr.decode()


def check_fault(test, reason, function, *arguments):
    _, _, errors = in_new_process(function, *arguments)
    test.assertRegex(errors, "DriverError: cu(LaunchKernel|StreamSynchronize)")
    test.assertRegex(errors, reason)


def need_emulator():
    if not driver.is_fake():
        raise unittest.SkipTest("a card does not report races")


def need_hopper():
    if not driver.is_fake() and driver.architecture() != 90:
        raise unittest.SkipTest("the card is not of sm_90")


def launch(ptx, kernel, arguments, block):
    driver.Module(ptx).launch(kernel, *arguments, block=block)


def unwritten(shape, dtype):
    """An output array, of bytes that no kernel is likely to write."""
    array = np.empty(shape, dtype)
    array.view(np.uint8).fill(0xA5)
    return array


class KernelTest(unittest.TestCase):
    """A subclass names a file of kernels/, and its own subclasses other options for nvcc."""

    source = ""
    flags = ()
    sm = 80

    @classmethod
    def setUpClass(cls):
        if not driver.is_fake() and driver.architecture() < cls.sm:
            raise unittest.SkipTest(f"the card is older than sm_{cls.sm}")
        cls.ptx = nvcc(cls.source, *cls.flags, sm=cls.sm)
        cls.module = driver.Module(cls.ptx)

    def setUp(self):
        self.random = np.random.default_rng(1)

    def ints(self, shape, limit=1000):
        return self.random.integers(-limit, limit, shape, np.int32)

    def map(self, kernel, dtype, *inputs):
        """Runs a kernel that kernel.cuh's MAP made, on up to three arrays."""
        count = len(inputs[0])
        assert count % BLOCK == 0
        out = unwritten(count, dtype)
        self.module.launch(kernel, out, *(inputs * 3)[:3], grid=count // BLOCK, block=BLOCK)
        return out

    def check_map(self, kernel, expected, *inputs):
        with self.subTest(kernel):
            actual = self.map(kernel, expected.dtype, *inputs)
            np.testing.assert_array_equal(actual, expected.ravel())
