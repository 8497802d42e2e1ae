"""The math library against NumPy."""

import itertools
import math

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from support import KernelTest

ANY, POSITIVE, UNIT = (-8, 8), (0.01, 30), (-1, 1)
DOMAINS = {
    **dict.fromkeys("divide cbrt hypot exp exp2 expm1 sin cos tan arctan2".split(), ANY),
    **dict.fromkeys("sinh cosh tanh arcsinh erf erfc".split(), ANY),
    **dict.fromkeys("sqrt rsqrt log log2 log10 log1p gamma".split(), POSITIVE),
    **dict.fromkeys("arcsin arccos".split(), UNIT),
    "power": (0.1, 6),
}
EXACT = "fmod floor ceil trunc rint fmin fmax copysign nextafter".split()
EXACT += "isfinite isnan signbit less_equal not_equal".split()
NOT_IN_NUMPY = {
    "rsqrt": lambda a: 1 / np.sqrt(a),
    "erf": np.vectorize(math.erf),
    "erfc": np.vectorize(math.erfc),
    "gamma": np.vectorize(math.gamma),
}
TYPES = {"f32": np.float32, "f64": np.float64}


def reference(name, a, b):
    function = NOT_IN_NUMPY.get(name) or getattr(np, name)
    with np.errstate(all="ignore"):
        return function(a, b) if getattr(function, "nin", 1) == 2 else function(a)


class Math(KernelTest):
    source = "math.cu"

    def check(self, name, suffix, a, b):
        with self.subTest(f"{name}_{suffix}"):
            actual = self.map(f"{name}_{suffix}", a.dtype, a, b)
            expected = reference(name, a.astype(float), b.astype(float))
            assert_allclose(actual, expected, rtol=10 * np.finfo(a.dtype).eps)

    def test_functions(self):
        for (name, domain), (suffix, dtype) in itertools.product(DOMAINS.items(), TYPES.items()):
            self.check(name, suffix, *self.random.uniform(*domain, (2, 128)).astype(dtype))

    def test_large_angles(self):
        for name, (suffix, dtype) in itertools.product(["sin", "cos", "tan"], TYPES.items()):
            self.check(name, suffix, *(10 ** self.random.uniform(5, 30, (2, 128))).astype(dtype))

    def test_exact_functions(self):
        values = [
            0,
            0.5,
            -1.5,
            2.5,
            -7.3,
            1e-40,
            3e9,
            np.inf,
            -np.inf,
            np.nan,
            1,
            -1,
            0.7,
            9,
            5,
            -4,
        ]
        for name, (suffix, dtype) in itertools.product(EXACT, TYPES.items()):
            a, b = np.array(list(itertools.product(values, values)), dtype).T.copy()
            self.check_map(f"{name}_{suffix}", reference(name, a, b).astype(dtype), a, b)

    def test_pairs_of_halves(self):
        for name in "divide sqrt exp exp2 log sin tanh".split():
            a, b = self.random.uniform(0.1, 3, (2, 256)).astype(np.float16)
            with self.subTest(name):
                out = self.map(f"{name}_f16", np.uint32, a.view(np.uint32), b.view(np.uint32))
                expected = reference(name, a.astype(float), b.astype(float))
                assert_allclose(out.view(np.float16), expected, rtol=2**-9)


class Debug(Math):
    flags = ["-G"]


class FastMath(KernelTest):
    source = "math.cu"
    flags = ["--use_fast_math"]

    def test_functions(self):
        for name, domain in DOMAINS.items():
            a, b = self.random.uniform(*UNIT if name == "tan" else domain, (2, 128)).astype("f4")
            with self.subTest(name):
                expected = reference(name, a.astype(float), b.astype(float))
                actual = self.map(f"{name}_f32", np.float32, a, b)
                assert_allclose(
                    actual, expected, rtol=2**-10 if name == "tanh" else 2e-5, atol=2e-6
                )

    def test_subnormal_numbers_are_flushed(self):
        tiny, ones = np.full(128, 1e-40, np.float32), np.ones(128, np.float32)
        assert_array_equal(self.map("ceil_f32", np.float32, tiny), 0)
        assert_array_equal(self.map("not_equal_f32", np.float32, tiny, -tiny), 0)
        assert_array_equal(self.map("divide_f32", np.float32, 1e-30 * ones, 1e10 * ones), 0)
