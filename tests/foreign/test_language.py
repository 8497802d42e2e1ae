"""Calls, control flow, variables and parameters."""

import driver
import numpy as np
from numpy.testing import assert_array_equal
from support import KernelTest, check_fault, in_new_process, launch, unwritten

RECORD = np.dtype(
    {
        "names": ["tag", "weight", "counts", "point"],
        "formats": ["i1", "f8", "3i2", "2f4"],
        "offsets": [0, 8, 16, 24],
    }
)
A_RECORD = np.array([(-5, 1.25, [10, -20, 30], [0.5, 7])], RECORD)[0]


def descend(above, depth):
    own = [above[1], above[2], above[0] + depth]
    return own[0] if depth == 0 else descend(own, depth - 1) + own[depth % 3]


def collatz(n):
    return 0 if n == 1 else 1 + collatz(3 * n + 1 if n % 2 else n // 2)


def print_and_count(ptx):
    count = unwritten(1, np.int32)
    driver.Module(ptx).launch("print", count, np.float64(3.14159), block=1)
    assert count == 6, "a kernel's printf returns the number of arguments"


class Language(KernelTest):
    source = "language.cu"
    flags = ["--jump-table-density=50"]

    def check(self, kernel, function, dtype=np.int32):
        inputs = self.ints((3, 128))
        expected = np.array([function(*abc) for abc in inputs.T.tolist()], dtype)
        self.check_map(kernel, expected, *inputs)

    def test_local_array(self):
        x = self.ints((40, 12))
        expected = np.sort(x)
        self.module.launch("insertion_sort", x, block=40)
        assert_array_equal(x, expected)

    def test_recursion(self):
        self.check("recursion", lambda a, b, c: [0, 1, 1, 2, 3, 5, 8, 13][a & 7])
        self.check("recursion_with_arrays", lambda a, b, c: descend([a, b, c], a & 3))

    def test_indirect_calls(self):
        self.check("function_pointer", lambda a, b, c: [a + b, a - b, a * b][c % 2**32 % 3])
        self.check("virtual_call", lambda a, b, c: a * a if c > 0 else a * b)

    def test_switch(self):
        def choose(a, b, c):
            cases = [a + b, a - b, a * b, a & b, a | b, a ^ b, min(a, b), max(a, b), a >> 2, abs(b)]
            return (cases + [-1] * 6)[c & 15]

        self.check("switch_table", choose)

    def test_divergent_loop(self):
        self.check("collatz", lambda a, b, c: collatz(abs(a) + 1))

    def test_initialised_variables(self):
        weights, offsets = [0.5, -2, 8, 0.25], [-7, 300]
        self.check("constants", lambda a, b, c: weights[a & 3] * 1.5 + offsets[b & 1] + 120, float)
        primes, text = [11, 13, 17, 19], b"lowtune\0"
        self.check("initialised_pointer", lambda a, b, c: primes[a & 3] + text[b & 7])

    def test_a_variable_lasts_as_long_as_its_module(self):
        count = unwritten(1, np.int32)
        for module, expected in (self.module, 1), (self.module, 2), (driver.Module(self.ptx), 1):
            module.launch("count_launches", count, block=1)
            self.assertEqual(count, expected)

    def test_struct_by_value(self):
        out, expected = unwritten(8, RECORD), np.full(8, A_RECORD)
        self.module.launch("struct_by_value", out, np.int8(-4), A_RECORD, block=8)
        steps = np.arange(-4, 4, dtype=np.int8)
        expected["tag"] += steps
        expected["weight"] *= 2
        expected["counts"][np.arange(8), steps % 3] = steps
        expected["point"][1::2] = A_RECORD["point"][::-1]
        assert_array_equal(out, expected)

    def test_generic_pointers(self):
        x, out = self.ints(3).astype(np.int16), unwritten((6, 3), np.int32)
        self.module.launch("generic_pointers", out, x, A_RECORD, block=3)
        assert_array_equal(out[:4, ::-1], [x, 2 * x, -x, A_RECORD["counts"]])
        assert_array_equal(out[4:], [[-7, 300, -7], [1, 2, 4]])

    def test_dynamic_shared_memory(self):
        x, y = self.random.normal(size=64), unwritten(64, np.float64)
        self.module.launch("dynamic_shared", y, x, block=64, shared=64 * 12)
        assert_array_equal(y[::-1], x - x.astype(np.float32) + (x > 0))

    def test_three_dimensions(self):
        out = unwritten((24, 60, 4), np.uint8)
        self.module.launch("coordinates", out, grid=(2, 3, 4), block=(5, 4, 3))
        block, thread = np.indices((24, 60))
        assert_array_equal(out, np.dstack([block, thread, thread % 32, np.full_like(block, 4)]))

    def test_cache_hints(self):
        x, y = self.random.random((64, 4), np.float32), unwritten((64, 4), np.float32)
        self.module.launch("cache_hints", y, x, block=64)
        assert_array_equal(y, x[:, ::-1])

    def test_the_clock_advances(self):
        elapsed = np.zeros(1, np.int64)
        self.module.launch("waits_for_the_clock", elapsed, block=1)
        self.assertGreaterEqual(elapsed, 1000)

    def test_printf(self):
        status, printed, errors = in_new_process(print_and_count, self.ptx)
        self.assertEqual((status, printed), (0, "-3  3.14 text 10000000000 z|7   |%\n"), errors)

    def test_assert(self):
        x = np.ones(40, np.int32)
        self.module.launch("assert_positive", x, block=40)
        x[37] = 0
        reason = r"(?s)(?=.*37, ?0, ?0).*x\[threadIdx.x\] > 0"
        check_fault(self, reason, launch, self.ptx, "assert_positive", [x], 40)


class Debug(Language):
    flags = ["-G"]
