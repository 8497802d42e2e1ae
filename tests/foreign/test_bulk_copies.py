"""Bulk copies of boxes and of plain bytes, and the driver's checks of a tensor map."""

import unittest

import driver
import numpy as np
from driver import TensorMap
from hopper import swizzled
from numpy.testing import assert_array_equal
from support import KernelTest, check_fault, need_emulator, need_hopper, unwritten

# The type, the tensor's shape, the box and the swizzle.
TENSORS = [
    (np.uint32, (45,), (16,), 0),
    (np.uint8, (11, 75), (8, 32), 32),
    (np.uint16, (13, 51), (16, 32), 64),
    (np.uint64, (3, 9, 21), (2, 8, 16), 128),
    (np.uint32, (3, 4, 5, 14), (2, 3, 2, 12), 0),
    (np.uint16, (2, 3, 2, 5, 27), (2, 2, 1, 4, 16), 32),
]


def copy_box(ptx, kernel, image, tensor, corner, offset=0, grid=1):
    """`image` is the box in shared memory, where it starts at `offset`."""
    corner = np.array([len(corner), *reversed(corner), 0, 0, 0, 0][:6], np.int32).view("V24")[0]
    arguments = image, tensor, corner, offset, image.nbytes
    driver.Module(ptx).launch(kernel, *arguments, grid=grid, block=64, shared=8192)


def copy_bytes(ptx, size, waits_for_writes):
    source = np.arange(size).astype(np.uint8)
    target, last = unwritten(size, np.uint8), unwritten(1, np.uint8)
    arguments = target, source, last, size, waits_for_writes
    driver.Module(ptx).launch("copy_bytes", *arguments, block=64, shared=8192)
    assert_array_equal(np.append(target, last), np.append(source, source[-1]))


class BulkCopies(KernelTest):
    source = "bulk_copies.cu"
    sm = 90

    def cases(self):
        """Boxes at both ends of each tensor, whose rows are padded; and their bytes' places."""
        for dtype, shape, box, swizzle in TENSORS:
            size = np.dtype(dtype).itemsize
            padded = (*shape[:-1], -(-shape[-1] // 16) * 16)
            unit = 16 // size
            last = (*(extent - 1 for extent in shape[:-1]), shape[-1] // unit * unit)
            for corner, offset in [((0,) * len(shape), 0), (last, 384)]:
                array = self.random.integers(1, 250, padded).astype(dtype)
                places = swizzled(offset + np.arange(np.prod(box) * size), swizzle) - offset
                yield TensorMap(array, box, swizzle, shape), corner, offset, places

    def check_load(self, tensor, corner, offset, places):
        inside = tensor.array[tuple(map(slice, tensor.shape))]
        indices = np.indices(tensor.box) + np.reshape(corner, (-1,) + (1,) * inside.ndim)
        clipped = np.array(
            [np.clip(i, 0, n - 1) for i, n in zip(indices, inside.shape, strict=True)]
        )
        expected = inside[tuple(clipped)] * (clipped == indices).all(axis=0)
        image = unwritten(len(places), np.uint8)
        kernel = "load_box_by_pointer" if tensor.by_pointer else "load_box"
        copy_box(self.ptx, kernel, image, tensor, corner, offset)
        assert_array_equal(image[places], expected.ravel().view(np.uint8))

    def test_loads_fill_with_zeros(self):
        for tensor, corner, offset, places in self.cases():
            self.check_load(tensor, corner, offset, places)
            tensor.by_pointer = True
            before = (*(-1 for _ in corner[1:]), -16 // tensor.array.itemsize)
            self.check_load(tensor, before, offset, places)

    def test_stores_are_clipped_to_whole_chunks(self):
        for tensor, corner, offset, places in self.cases():
            image = self.random.integers(0, 256, len(places), np.uint8)
            expected = tensor.array.copy()
            unit = 16 // expected.itemsize
            reach = (*tensor.shape[:-1], -(-tensor.shape[-1] // unit) * unit)
            inside = expected[tuple(map(slice, corner, reach))][tuple(map(slice, tensor.box))]
            box = image[places].view(expected.dtype).reshape(tensor.box)
            inside[...] = box[tuple(map(slice, inside.shape))]
            copy_box(self.ptx, "store_box", image, tensor, corner, offset)
            assert_array_equal(tensor.array, expected)

    def test_tf32_is_rounded_to_nearest(self):
        given = np.float32([1 + 0.4 / 1024, 1 + 0.6 / 1024, -2 + 0.4 / 1024, np.inf])
        image = unwritten(4, np.float32)
        copy_box(self.ptx, "load_box", image, TensorMap(given, (4,), rounds_to_tf32=True), (0,))
        assert_array_equal(image, [1, 1 + 1 / 1024, -2, np.inf])

    def test_plain_bytes(self):
        copy_bytes(self.ptx, 1040, waits_for_writes=True)

    def test_faults(self):
        need_emulator()
        image, tensor = np.zeros(512, np.uint8), TensorMap(np.zeros((8, 32), np.uint32), (8, 16))
        for reason, *arguments in [
            ("misaligned: a box's shared address", "load_box", image, tensor, (0, 0), 64),
            ("misaligned: a box's innermost coordinate", "load_box", image, tensor, (0, 1)),
            ("out of bounds: writes 512 bytes", "load_box", image, tensor, (0, 0), 7808),
            ("wrong rank", "load_box", image, tensor, (0,)),
            ("no tensor map", "load_box_by_pointer", image, image, (0, 0)),
            ("out of bounds: .* negative coordinate -1", "store_box", image, tensor, (-1, 0)),
            ("race: writes offset 0 of allocation", "store_box", image, tensor, (0, 0), 0, 2),
        ]:
            with self.subTest(reason):
                check_fault(self, reason, copy_box, self.ptx, *arguments)
        tensor.shape = (9, 32)
        check_fault(
            self, "out of bounds: reads", copy_box, self.ptx, "load_box", image, tensor, (2, 0)
        )
        check_fault(self, "misaligned: a bulk copy's size", copy_bytes, self.ptx, 24, True)
        check_fault(self, "missing wait: reads offset 31", copy_bytes, self.ptx, 32, False)


class Encoding(unittest.TestCase):
    def test_what_the_driver_refuses(self):
        need_hopper()
        driver.open_device()
        array = np.zeros((512, 512), np.uint16)
        start = driver.upload(array).value
        TensorMap(array, (256, 64), 128).encode(driver.c_uint64(start + 16))
        for name, tensor, offset in [
            ("address", TensorMap(array, (8, 64)), 8),
            ("stride", TensorMap(np.zeros((8, 68), np.uint16), (8, 64)), 0),
            ("no size", TensorMap(array, (8, 64), shape=(0, 512)), 0),
            ("huge size", TensorMap(array, (8, 64), shape=(2**32 + 1, 512)), 0),
            ("tall box", TensorMap(array, (257, 64)), 0),
            ("empty box", TensorMap(array, (0, 64)), 0),
            ("part of a chunk", TensorMap(array, (8, 12)), 0),
            ("wider than the swizzle", TensorMap(array, (8, 64), 64), 0),
        ]:
            with self.subTest(name), self.assertRaisesRegex(driver.DriverError, "INVALID_VALUE"):
                tensor.encode(driver.c_uint64(start + offset))
