"""Integer operators and intrinsics, against Python's unbounded integers."""

from formats import INTEGERS, Integer
from support import KernelTest


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def parts(word, bits, signed):
    return [Integer(bits, signed).wrap(word >> i) for i in range(0, 32, bits)]


def joined(values, bits):
    return sum(value % (1 << bits) << i * bits for i, value in enumerate(values))


def by_parts(function, bits):
    return lambda t, a, b, c: joined(
        map(function, parts(a, bits, t.signed), parts(b, bits, t.signed)), bits
    )


def dot(xs, ys):
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def permute(t, a, b, selectors):
    """The top bit of a selector spreads the byte's sign."""
    source = parts(a, 8, True) + parts(b, 8, True)
    return joined([source[s & 7] >> s // 8 * 7 for s in parts(selectors, 4, False)[:4]], 8)


def nth_set_bit(t, a, b, c):
    places = [i for i in range(b & 31, 32) if a >> i & 1]
    return (places + [-1] * 8)[c & 7]


OPERATORS = {
    "mad": lambda t, a, b, c: a * b + c,
    "sub": lambda t, a, b, c: a - b,
    "div": lambda t, a, b, c: quotient(a, b),
    "rem": lambda t, a, b, c: a - quotient(a, b) * b,
    "div7": lambda t, a, b, c: quotient(a, 7),
    "shl": lambda t, a, b, c: a << b % t.bits,
    "shr": lambda t, a, b, c: a >> b % t.bits,
    "min": lambda t, a, b, c: min(a, b),
    "logic": lambda t, a, b, c: (a & b) ^ (~a | c),
    "field": lambda t, a, b, c: a >> 3 & 15,
}

INTRINSICS = {
    "popc u32 u64": lambda t, a, b, c: a.bit_count(),
    "clz u32 u64": lambda t, a, b, c: t.bits - a.bit_length(),
    "ffs u32 u64": lambda t, a, b, c: (a & -a).bit_length(),
    "brev u32 u64": lambda t, a, b, c: int(f"{a:0{t.bits}b}"[::-1], 2),
    "mulhi i32 u32 i64 u64": lambda t, a, b, c: a * b >> t.bits,
    "mul24 i32 u32": lambda t, a, b, c: parts(a, 24, t.signed)[0] * parts(b, 24, t.signed)[0],
    "sad i32 u32": lambda t, a, b, c: abs(a - b) + c,
    "hadd i32": lambda t, a, b, c: (a + b) >> 1,
    "abs i64": lambda t, a, b, c: abs(a | 1),
    "dp4a i32 u32": lambda t, a, b, c: dot(parts(a, 8, t.signed), parts(b, 8, t.signed)) + c,
    "dp2a_lo i32": lambda t, a, b, c: dot(parts(a, 16, True), parts(b, 8, True)[:2]) + c,
    "dp2a_hi u32": lambda t, a, b, c: dot(parts(a, 16, False), parts(b, 8, False)[2:]) + c,
    "byte_perm u32": lambda t, a, b, c: permute(t, a, b, c & 0x7777),
    "funnel_l u32": lambda t, a, b, c: (b << 32 | a) << (c & 31) >> 32,
    "funnel_r u32": lambda t, a, b, c: (b << 32 | a) >> (c & 31),
    "funnel_lc u32": lambda t, a, b, c: (b << 32 | a) << min(c & 63, 32) >> 32,
    "funnel_rc u32": lambda t, a, b, c: (b << 32 | a) >> min(c & 63, 32),
    "rotate u64": lambda t, a, b, c: a << 13 | a >> 51,
    "fns u32": nth_set_bit,
    "vadd4 u32": by_parts(lambda a, b: a + b, 8),
    "vaddss2 i32": by_parts(lambda a, b: INTEGERS["i16"].clamp(a + b), 16),
    "vmaxs4 i32": by_parts(max, 8),
    "vabsdiff4 u32": by_parts(lambda a, b: abs(a - b), 8),
    "vsad4 u32": lambda t, *abc: sum(parts(INTRINSICS["vabsdiff4 u32"](t, *abc), 8, False)),
    "vadd2 u32": by_parts(lambda a, b: a + b, 16),
    "vminu2 u32": by_parts(min, 16),
    "vsad2 u32": lambda t, a, b, c: abs(a % 65536 - b % 65536) + abs((a >> 16) - (b >> 16)),
    "vmax2_relu i32": by_parts(lambda a, b: max(a, b, 0), 16),
    "max3_relu i32": lambda t, a, b, c: max(a, b, c, 0),
    "lop3 u32": lambda t, a, b, c: a & b | a & c | b & c,
    "prmt u32": permute,
    "bfi u32": lambda t, a, b, c: b & ~(511 << 5) | (a & 511) << 5,
    "bfe i32": lambda t, a, b, c: Integer(9, True).wrap(a >> 5),
    "szext i32": lambda t, a, b, c: b & 31 and Integer(b & 31, True).wrap(a),
    "bfind i32": lambda t, a, b, c: max(a, ~a).bit_length() - 1,
    "add_sat i32": lambda t, a, b, c: t.clamp(a + b),
    "narrow_sat i32": lambda t, a, b, c: INTEGERS["i8"].clamp(a),
    "carry u32": lambda t, a, b, c: (a * b + c) >> 32,
}


class Integers(KernelTest):
    source = "integers.cu"

    def check(self, name, type_name, function, result=None):
        t = INTEGERS[type_name]
        result = result or t
        a, b, c = (t.samples(self.random, 128) for _ in range(3))
        if name in ("div", "rem"):
            b = [3 if y == 0 or (x, y) == (t.lowest, -1) else y for x, y in zip(a, b, strict=True)]
        with self.subTest(f"{name}_{type_name}"):
            out = self.map(f"{name}_{type_name}", result.dtype, *map(t.encode, (a, b, c)))
            for actual, *operands in zip(result.decode(out), a, b, c, strict=True):
                self.assertEqual(actual, result.wrap(function(t, *operands)), operands)

    def test_operators(self):
        for type_name in INTEGERS:
            for name, function in OPERATORS.items():
                self.check(name, type_name, function)
            self.check("widen", type_name, lambda t, a, b, c: a, INTEGERS["i64"])

    def test_intrinsics(self):
        for key, function in INTRINSICS.items():
            name, *type_names = key.split()
            for type_name in type_names:
                self.check(name, type_name, function)


class Debug(Integers):
    flags = ["-G"]


class Hopper(Integers):
    sm = 90
