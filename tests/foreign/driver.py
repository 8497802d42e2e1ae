"""The few calls of the CUDA driver API that the tests need, on whichever libcuda.so.1 is found."""

import ctypes
import functools
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p

import numpy as np

COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR = 75, 76


class DriverError(Exception):
    pass


@functools.cache
def library():
    return ctypes.CDLL("libcuda.so.1")


def call(function, *arguments):
    if status := getattr(library(), function)(*arguments):
        name = c_char_p()
        library().cuGetErrorName(status, byref(name))
        raise DriverError(f"{function}: {name.value}")


@functools.cache
def open_device():
    device, context = c_int(), c_void_p()
    call("cuInit", 0)
    call("cuDeviceGet", byref(device), 0)
    call("cuDevicePrimaryCtxRetain", byref(context), device)
    call("cuCtxSetCurrent", context)
    return device


def is_fake():
    name = ctypes.create_string_buffer(256)
    call("cuDeviceGetName", name, len(name), open_device())
    return b"fake" in name.value.lower()


def architecture():
    major, minor = c_int(), c_int()
    call("cuDeviceGetAttribute", byref(major), COMPUTE_CAPABILITY_MAJOR, open_device())
    call("cuDeviceGetAttribute", byref(minor), COMPUTE_CAPABILITY_MINOR, open_device())
    return 10 * major.value + minor.value


def upload(array):
    assert array.flags.c_contiguous
    address = c_uint64()
    call("cuMemAlloc_v2", byref(address), c_size_t(array.nbytes))
    call("cuMemcpyHtoD_v2", address, c_void_p(array.ctypes.data), c_size_t(array.nbytes))
    return address


def download_and_free(array, address):
    call("cuMemcpyDtoH_v2", c_void_p(array.ctypes.data), address, c_size_t(array.nbytes))
    call("cuMemFree_v2", address)


def pass_by_value(argument):
    if isinstance(argument, int):
        return c_int(argument)
    return ctypes.create_string_buffer(argument.tobytes())


def dimensions(size):
    return (*np.atleast_1d(size).tolist(), 1, 1)[:3]


class Module:
    def __init__(self, ptx):
        open_device()
        self.handle = c_void_p()
        call("cuModuleLoadData", byref(self.handle), ptx.encode())

    def launch(self, kernel, *arguments, grid=1, block, shared=0):
        """Arrays are copied to the device and back. An int is a C int; NumPy scalars go as is."""
        function = c_void_p()
        call("cuModuleGetFunction", byref(function), self.handle, kernel.encode())
        values = [upload(a) if isinstance(a, np.ndarray) else pass_by_value(a) for a in arguments]
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        shape = *dimensions(grid), *dimensions(block), shared
        call("cuLaunchKernel", function, *shape, None, pointers, None)
        call("cuStreamSynchronize", None)
        for argument, value in zip(arguments, values, strict=True):
            if isinstance(argument, np.ndarray):
                download_and_free(argument, value)
