"""Votes, shuffles, barriers, and the algorithms and libraries that are made of them."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from support import KernelTest, check_fault, launch, need_emulator, unwritten

LANES = np.arange(32)


def across(size, operation, x):
    """What each thread has once groups of `size` have combined their elements."""
    return operation.reduce(x.reshape(-1, size), axis=1).repeat(size)


def masks(flags):
    return (flags << LANES).sum(axis=-1).astype(np.uint32).ravel()


def equal_lanes(x):
    return x.reshape(-1, 32, 1) == x.reshape(-1, 1, 32)


def sums_by_label(x, labels):
    return (equal_lanes(labels) * x.reshape(-1, 1, 32)).sum(axis=2, dtype=np.int32).ravel()


class Warps(KernelTest):
    source = "warps.cu"

    def voters(self):
        """A mixed block, with a warp all for and one all against; then two unanimous blocks."""
        return np.r_[self.ints(64, 4), [3] * 32, [-2] * 32, [1] * 128, [0] * 128].astype(np.int32)

    def test_votes(self):
        x = self.voters()
        some, every = (across(32, f, x > 0).astype(np.int32) for f in (np.maximum, np.minimum))
        self.check_map("ballot", masks((x > 0).reshape(-1, 32)).repeat(32), x)
        self.check_map("vote_any", some, x)
        self.check_map("vote_all", every, x)
        self.check_map("vote_uniform", (some == every).astype(np.int32), x)

    def test_barriers_that_vote(self):
        x = self.voters()
        for name, f in {"count": np.add, "and": np.minimum, "or": np.maximum}.items():
            self.check_map(f"block_{name}", across(128, f, x > 0).astype(np.int32), x)

    def test_matches(self):
        x = self.voters()
        peers = masks(equal_lanes(x))
        self.check_map("match_any", peers, x)
        self.check_map("match_any_wide", peers, x)
        self.check_map("match_all", np.where(peers == 2**32 - 1, peers - 1, 0).astype("u4"), x)

    def test_reductions(self):
        x = self.ints(128)
        self.check_map("redux_add", across(32, np.add, x).astype(np.int32), x)
        self.check_map("redux_min", across(32, np.minimum, x), x)
        self.check_map("redux_max_unsigned", across(32, np.maximum, x.view(np.uint32)), x)
        self.check_map("redux_by_parity", sums_by_label(x, x & 1), x)
        x = x & 0x0F0F | 0x1010
        for name in "and", "or", "xor":
            self.check_map(f"redux_{name}", across(32, getattr(np, f"bitwise_{name}"), x), x)

    def test_shuffles(self):
        x = self.random.normal(size=128)
        sources = {
            "index": LANES // 16 * 16 + 5 * LANES % 16,
            "up": np.where(LANES % 8 >= 3, LANES - 3, LANES),
            "down": np.where(LANES % 8 < 5, LANES + 3, LANES),
            "xor": LANES ^ 21,
        }
        for name, source in sources.items():
            self.check_map(f"shuffle_{name}", x.reshape(-1, 32)[:, source], x)

    def test_compaction_by_active_lanes(self):
        x, kept, count = self.ints(200), unwritten(200, np.int32), np.zeros(1, np.int32)
        self.module.launch("compact", kept, count, x, grid=2, block=100)
        assert_array_equal(np.sort(kept[: count[0]]), np.sort(x[x > 0]))

    def test_scan(self):
        x, sums = self.ints(1024), unwritten(1024, np.int32)
        self.module.launch("scan_by_shuffles", sums, x, block=1024)
        assert_array_equal(sums, x.cumsum())

    def test_bitonic_sort(self):
        x = self.random.normal(size=256).astype(np.float32)
        expected = np.sort(x)
        self.module.launch("bitonic_sort", x, block=256, shared=x.nbytes)
        assert_array_equal(x, expected)

    def test_transpose(self):
        x, y = self.ints((45, 70)).astype(np.int16), unwritten((70, 45), np.int16)
        self.module.launch("transpose", y, x, *x.shape, grid=(3, 2), block=(32, 8))
        assert_array_equal(y, x.T)

    def test_named_barriers(self):
        x, y = self.ints((5, 32)), unwritten((5, 32), np.int32)
        self.module.launch("producer_and_consumer", y, x, len(x), block=128)
        assert_array_equal(y, x[:, ::-1])

    def test_volatile_sum(self):
        x, total = self.ints(32), unwritten(1, np.int32)
        self.module.launch("volatile_sum", total, x, block=32)
        self.assertEqual(total, x.sum())

    def test_volatile_sum_by_lanes_in_step(self):
        need_emulator()
        x, total = self.ints(32), unwritten(1, np.int32)
        self.module.launch("volatile_sum_in_step", total, x, block=32)
        self.assertEqual(total, x.sum())

    def test_lanes_may_store_to_one_word_only_if_they_agree(self):
        need_emulator()
        x = self.ints(4).repeat(32)
        self.check_map("store_together", x[::-1], x)
        x[45] += 1
        arguments = unwritten(128, np.int32), x, x, x
        check_fault(self, ": race: ", launch, self.ptx, "store_together", arguments, 128)


class Libraries(KernelTest):
    source = "libraries.cu"

    def test_tiles(self):
        x = self.ints(128)
        self.check_map("tile_sum", across(8, np.add, x).astype(np.float32), x.astype(np.float32))
        self.check_map("tile_max", across(16, np.maximum, x), x)
        self.check_map("tile_scan", x.reshape(-1, 32).cumsum(axis=1, dtype=np.int32), x)
        self.check_map("partition_sum", sums_by_label(x, x & 3), x)

    def test_memcpy_async(self):
        x, y = self.ints((128, 4)), unwritten((128, 4), np.int32)
        self.module.launch("reverse_by_async_copy", y, x, block=128)
        assert_array_equal(y, x[::-1])

    def test_block_reduce(self):
        for suffix, dtype in ("f32", np.float32), ("f64", np.float64):
            x, total = self.random.random(128, dtype), unwritten(1, dtype)
            self.module.launch(f"cub_sum_{suffix}", total, x, block=128)
            assert_allclose(total, x.sum(), rtol=8 * np.finfo(dtype).eps)

    def test_block_scan(self):
        for suffix, dtype, limit in ("i32", np.int32, 2**20), ("i64", np.int64, 2**50):
            x, sums = self.random.integers(-limit, limit, 128, dtype), unwritten(128, dtype)
            self.module.launch(f"cub_scan_{suffix}", sums, x, block=128)
            assert_array_equal(sums, x.cumsum())

    def test_block_radix_sort(self):
        x = self.random.normal(size=256).astype(np.float32)
        expected = np.sort(x)
        self.module.launch("cub_sort", x, block=128)
        assert_array_equal(x, expected)


class DebugWarps(Warps):
    flags = ["-G"]


class DebugLibraries(Libraries):
    flags = ["-G"]
