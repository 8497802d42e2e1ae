"""Number formats by the names that the kernels use, with exact arithmetic as the reference."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

TO_INTEGER = {"rn": round, "rz": math.trunc, "ru": math.ceil, "rd": math.floor}


@dataclass
class Integer:
    bits: int
    signed: bool

    @property
    def lowest(self):
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def highest(self):
        return self.lowest + (1 << self.bits) - 1

    @property
    def dtype(self):
        return np.dtype(f"V{self.bits // 8}")

    def wrap(self, value):
        return (value - self.lowest) % (1 << self.bits) + self.lowest

    def clamp(self, value):
        return min(max(value, self.lowest), self.highest)

    def round(self, value, mode):
        return TO_INTEGER[mode](self.clamp(value))

    def encode(self, values):
        data = b"".join(v.to_bytes(self.bits // 8, "little", signed=self.signed) for v in values)
        return np.frombuffer(data, self.dtype).copy()

    def decode(self, array):
        return [int.from_bytes(item.tobytes(), "little", signed=self.signed) for item in array]

    def samples(self, random, count):
        """Of every length, and one in four from the ends of the range or near zero."""
        edges = [0, 1, -1, self.lowest, self.highest]
        values = []
        for _ in range(count):
            value = int.from_bytes(random.bytes(self.bits // 8), "little", signed=True)
            value >>= int(random.integers(self.bits) * random.integers(2))
            values.append(self.wrap(edges[random.integers(5)] if random.random() < 0.25 else value))
        return values


@dataclass
class Float:
    dtype: type
    precision: int
    highest_exponent: int

    def round(self, value, mode="rn"):
        """The float that an exact number rounds to."""
        if value == 0 or isinstance(value, float) and not math.isfinite(value):
            return float(value)
        value = Fraction(value)
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        exponent -= abs(value) < Fraction(2) ** exponent
        step = Fraction(2) ** (max(exponent, 1 - self.highest_exponent) - self.precision + 1)
        size, sign = abs(TO_INTEGER[mode](value / step) * step), 1 if value > 0 else -1
        if size < 2 ** (self.highest_exponent + 1):
            return sign * float(size)
        if mode in ("rn", "ru" if value > 0 else "rd"):
            return sign * math.inf
        return sign * math.ldexp(2 - 2.0 ** (1 - self.precision), self.highest_exponent)

    def encode(self, values):
        return np.array(values, self.dtype)

    def decode(self, array):
        return array.view(self.dtype).tolist()

    def samples(self, random, count):
        """Finite and not zero: near 1, halves of integers, up to 2^70, and of any size at all."""
        top = self.highest_exponent
        values = []
        while len(values) < count:
            exponents = [(-3, 3), (-30, 70), (-top - self.precision, top)][random.integers(3)]
            value = math.ldexp(random.uniform(-2, 2), int(random.integers(*exponents)))
            value = self.round(random.integers(-9999, 9999) / 2 if random.random() < 0.2 else value)
            if value != 0 and math.isfinite(value):
                values.append(value)
        return values


class BFloat(Float):
    def encode(self, values):
        return (np.array(values, np.float32).view(np.uint32) >> 16).astype(np.uint16)

    def decode(self, array):
        return (array.view(np.uint16).astype(np.uint32) << 16).view(np.float32).tolist()


INTEGERS = {
    f"{letter}{bits}": Integer(bits, letter == "i")
    for bits in (8, 16, 32, 64, 128)
    for letter in "iu"
}
FORMATS = INTEGERS | {
    "f16": Float(np.float16, 11, 15),
    "bf16": BFloat(np.uint16, 8, 127),
    "f32": Float(np.float32, 24, 127),
    "f64": Float(np.float64, 53, 1023),
}
