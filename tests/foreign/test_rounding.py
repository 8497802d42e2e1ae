"""Operations on floats that are defined to the last bit, against exact fractions."""

import math
import re
from fractions import Fraction

import numpy as np
from formats import FORMATS, TO_INTEGER, Float
from numpy.testing import assert_array_equal
from support import KernelTest


def square_root(a):
    """Exact, or strictly between two numbers that are far closer than any floats."""
    scaled = int(abs(a) * 4**1200)
    root = math.isqrt(scaled)
    return Fraction(2 * root + (root * root != scaled), 2**1201)


ARITHMETIC = {
    "add": lambda a, b, c: a + b,
    "sub": lambda a, b, c: a - b,
    "mul": lambda a, b, c: a * b,
    "fma": lambda a, b, c: a * b + c,
    "div": lambda a, b, c: a / b,
    "rcp": lambda a, b, c: 1 / a,
    "sqrt": lambda a, b, c: square_root(a),
}
ON_HALVES = {name: ARITHMETIC[name] for name in ("add", "sub", "mul", "fma")} | {
    "fma_relu": lambda a, b, c: max(a * b + c, 0),
    "add_sat": lambda a, b, c: min(max(a + b, 0), 1),
    "neg_abs": lambda a, b, c: -abs(a),
    "max": lambda a, b, c: max(a, b),
    "min_nan": lambda a, b, c: min(a, b),
    "less": lambda a, b, c: int(a < b),
    "not_less": lambda a, b, c: int(a >= b),
    "floor": lambda a, b, c: math.floor(a),
}


class Rounding(KernelTest):
    source = "rounding.cu"

    def apply(self, kernel, source, result, operands, width=1):
        """With a width of 2, each thread takes and gives pairs."""
        arrays = [source.encode(values) for values in operands]
        arrays = [array.view(f"V{array.itemsize * width}") for array in arrays]
        out = self.map(kernel, f"V{np.dtype(result.dtype).itemsize * width}", *arrays)
        return result.decode(out.view(result.dtype))

    def check(self, kernel, source, result, function, mode="rn", width=1):
        operands = [source.samples(self.random, 128 * width) for _ in range(3)]
        with self.subTest(kernel):
            out = self.apply(kernel, source, result, operands, width)
            for actual, *abc in zip(out, *operands, strict=True):
                self.assertEqual(actual, result.round(function(*map(Fraction, abc)), mode), abc)

    def conversions(self):
        found = re.findall(r"\.entry ((\w+)_to_(\w+)_(r.))\(", self.ptx)
        self.assertEqual(len(found), 19 * 4 + 3)
        return [(kernel, FORMATS[a], FORMATS[b], mode) for kernel, a, b, mode in found]

    def test_arithmetic_in_each_mode(self):
        for name, function in ARITHMETIC.items():
            for t in "f32", "f64":
                for mode in TO_INTEGER:
                    self.check(f"{name}_{t}_{mode}", FORMATS[t], FORMATS[t], function, mode)

    def test_conversions_round_and_saturate(self):
        for kernel, source, result, mode in self.conversions():
            self.check(kernel, source, result, lambda a, b, c: a, mode)

    def test_conversions_of_zeros_infinities_and_nan(self):
        specials = [0.0, -0.0, math.inf, -math.inf, math.nan]
        for kernel, source, result, mode in self.conversions():
            if not isinstance(source, Float):
                continue
            expected = specials
            if not isinstance(result, Float):
                # PTX gives 0 for NaN, but the top bit where either type has 64 bits.
                wide = result.bits == 64 or source.dtype is np.float64
                expected = [result.round(value, mode) for value in specials[:4]]
                expected.append(result.wrap(1 << result.bits - 1) if wide else 0)
            with self.subTest(kernel):
                out = self.apply(kernel, source, result, [(specials * 26)[:128]])
                self.assertEqual(repr(out[:5]), repr(expected))

    def test_saturation(self):
        f32 = FORMATS["f32"]
        self.check("saturate", f32, f32, lambda a, b, c: min(max(a, 0), 1))
        self.assertEqual(self.apply("saturate", f32, f32, [[math.nan] * 128])[0], 0)

    def test_halves_and_pairs_of_them(self):
        for name, function in ON_HALVES.items():
            for t in "f16", "bf16":
                self.check(f"{name}_{t}", FORMATS[t], FORMATS[t], function)
                self.check(f"{name}_{t}x2", FORMATS[t], FORMATS[t], function, width=2)

    def test_nan_in_halves(self):
        expected = {"max": 2.0, "min_nan": math.nan, "less": 0.0, "not_less": 1.0}
        for name, value in expected.items():
            for t in "f16", "bf16":
                operands = [[math.nan, 2] * 128, [2, math.nan] * 128]
                out = self.apply(f"{name}_{t}x2", FORMATS[t], FORMATS[t], operands, width=2)
                self.assertEqual(repr(out[:2]), repr([value] * 2), (name, t))

    def test_fused_multiply_add_rounds_a_tie_once(self):
        bf16, operands = FORMATS["bf16"], [[0.4375] * 128, [122] * 128, [-(2**-70), 2**-70] * 64]
        self.assertEqual(self.apply("fma_bf16", bf16, bf16, operands)[:2], [53.25, 53.5])

    def test_8_bit_floats(self):
        for name, fraction_bits, bias, finite in ("e4m3", 3, 7, 127), ("e5m2", 2, 15, 124):
            codes = np.arange(256, dtype=np.uint8)
            exponents, fractions = np.divmod(np.arange(finite), 2**fraction_bits)
            sizes = np.where(
                exponents, 1 + fractions / 2**fraction_bits, 2 * fractions / 2**fraction_bits
            )
            sizes *= 2.0 ** (exponents - bias)
            out = self.map(f"f32_of_{name}", np.uint64, codes.view(np.uint16)).view(np.float32)
            assert_array_equal(out.reshape(2, 128)[:, :finite], [sizes, -sizes])
            self.assertTrue(np.isnan(out[127]))

            ties = (sizes[1:] + sizes[:-1]) / 2
            x = np.resize(np.r_[sizes, ties, ties * 0.99, ties * 1.01, 6e4, np.inf], 512)
            for suffix, dtype in ("f32", np.float32), ("f16", np.float16):
                both = np.r_[x, -x].astype(dtype)
                distances = abs(np.minimum(both[:512, None], sizes[-1]) - sizes)
                nearest = (distances * (1 + 1e-9 * (codes[:finite] % 2))).argmin(axis=1)
                pairs = both.view(f"V{2 * both.itemsize}")
                out = self.map(f"{name}_of_{suffix}", np.uint16, pairs).view(np.uint8)
                assert_array_equal(out, np.r_[nearest, nearest + 128], (name, suffix))

    def test_packing_puts_the_first_below(self):
        pairs = self.random.normal(size=(128, 2)).astype(np.float32)
        for t in "f16", "bf16":
            out = self.map(f"pack_{t}", np.uint32, *pairs.T.copy())
            self.assertEqual(
                FORMATS[t].decode(out), list(map(FORMATS[t].round, pairs.ravel().tolist()))
            )


class Debug(Rounding):
    flags = ["-G"]


class Hopper(Rounding):
    sm = 90
