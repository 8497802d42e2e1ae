"""Atomics, and what people build from them."""

from collections import Counter

import numpy as np
from formats import FORMATS
from numpy.testing import assert_array_equal
from support import KernelTest, check_fault, launch, need_emulator, unwritten

OPERATIONS = {
    "add i32 u32 u64 f16 f32 f64 f16x2": lambda old, value: old + value,
    "sub i32": lambda old, value: old - value,
    "min i32 u32 i64": min,
    "max i32 u64": max,
    "and u32": lambda old, value: old & value,
    "or u64": lambda old, value: old | value,
    "xor u32": lambda old, value: old ^ value,
    "inc u32": lambda old, value: 0 if old >= value else old + 1,
    "dec u32": lambda old, value: value if old == 0 or old > value else old - 1,
    "exch f32 u64": lambda old, value: value,
}
BY_CAS_LOOP = {
    "add bf16x2": lambda old, value: old + value,
    "mul u16 u32 u64": lambda old, value: old * value,
}


class Atomics(KernelTest):
    source = "atomics.cu"
    operations = OPERATIONS | BY_CAS_LOOP

    def check(self, space, name, type_name, function):
        """In whatever order the threads ran, each found what another left, or the first value."""
        t, width = FORMATS[type_name.removesuffix("x2")], 2 if type_name.endswith("x2") else 1
        if "f" in type_name:
            numbers, fit = map(t.round, self.random.normal(size=97 * width).tolist()), t.round
        else:
            numbers, fit = t.samples(self.random, 97), t.wrap
        numbers = [number | 1 if name == "mul" else number for number in numbers]
        first, values = numbers[:width], numbers[width:]
        cell, found = t.encode(first), unwritten(len(values), t.dtype)
        shape = {"grid": 2, "block": 48} if space == "global" else {"block": 96}
        self.module.launch(f"{space}_{name}_{type_name}", cell, found, t.encode(values), **shape)
        left = map(fit, map(function, t.decode(found), values))
        self.assertEqual(Counter([*first, *left]), Counter(t.decode(found) + t.decode(cell)))

    def test_each_operation(self):
        for key, function in self.operations.items():
            name, *type_names = key.split()
            for type_name in type_names:
                for space in "global", "shared":
                    with self.subTest(f"{space}_{name}_{type_name}"):
                        self.check(space, name, type_name, function)

    def test_only_global_memory_flushes_subnormal_numbers(self):
        tiny = np.full(32, 2.0**-140, np.float32)
        for space, expected in ("global", 0), ("shared", 2.0**-135):
            cell = np.zeros(1, np.float32)
            self.module.launch(f"{space}_add_f32", cell, np.empty_like(tiny), tiny, block=32)
            self.assertEqual(cell, expected)

    def test_histogram(self):
        data, counts = self.random.integers(0, 256, 3000, np.uint8), np.zeros(256, np.uint32)
        self.module.launch("histogram", counts, data, len(data), grid=3, block=96)
        assert_array_equal(counts, np.bincount(data, minlength=256))

    def test_spin_lock(self):
        x, (total, lock) = self.ints(128), np.zeros((2, 1), np.int32)
        self.module.launch("sum_under_spin_lock", total, lock, x, grid=2, block=64)
        self.assertEqual((total, lock), (x.sum(), 0))

    def test_release_and_acquire(self):
        received, (message, ready) = unwritten(32, np.int32), np.zeros((2, 1), np.int32)
        self.module.launch("pass_message", received, message, ready, 42, block=96)
        assert_array_equal(received, 42)

    def test_last_block_adds_up(self):
        for blocks in 7, 20:
            x, total = self.ints(32 * blocks), unwritten(1, np.int32)
            of_block = unwritten(blocks, np.int32)
            self.module.launch("sum_in_last_block", total, of_block, x, grid=blocks, block=32)
            self.assertEqual(total, x.sum())


class Debug(Atomics):
    flags = ["-G"]
    # With the CAS in a function of its own, the emulator takes the loop's first read for a race.
    operations = OPERATIONS


class Hopper(Atomics):
    sm = 90

    def test_vectors(self):
        x, total = self.ints((40, 4)).astype(np.float32), np.zeros(4, np.float32)
        found = unwritten(x.shape, np.float32)
        self.module.launch("add_vectors", total, found, x, block=40)
        assert_array_equal(total, x.sum(axis=0))
        assert_array_equal(np.sort([0 * total, *found + x], 0), np.sort([*found, total], 0))


class Faults(KernelTest):
    source = "atomics.cu"

    def test_a_lock_without_fences_is_a_race(self):
        need_emulator()
        ptx = self.ptx.replace("membar.gl;", "")
        arguments = *np.zeros((2, 1), np.int32), self.ints(64)
        check_fault(self, ": race: ", launch, ptx, "sum_under_spin_lock", arguments, 64)

    def test_a_relaxed_flag_is_a_race(self):
        need_emulator()
        ptx = self.ptx.replace("st.release.", "st.relaxed.")
        arguments = self.ints(32), *np.zeros((2, 1), np.int32), 42
        check_fault(self, ": race: ", launch, ptx, "pass_message", arguments, 96)
