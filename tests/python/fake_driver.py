"""Arguments on a GPU. CTest runs this file alone, with the fake driver on LD_LIBRARY_PATH."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, byref, c_int, c_int32, c_int64, c_uint64, c_void_p

import numpy as np
import programs
import pytest
from programs import build

from lowtune import InputError

cuda = ctypes.CDLL("libcuda.so.1")
new_capsule = ctypes.pythonapi.PyCapsule_New
new_capsule.argtypes, new_capsule.restype = [c_void_p, ctypes.c_char_p, c_void_p], ctypes.py_object
# A capsule only points to its name.
EXCHANGE, VERSIONED = b"dlpack_exchange_api", b"dltensor_versioned"
DLPACK_CUDA, DLPACK_FLOAT32 = 2, (2, 32, 1, 0)
A = np.arange(6, dtype=np.float32).reshape(2, 3)


def call(function, *arguments):
    assert getattr(cuda, function)(*arguments) == 0, function


def made_by(function, *arguments):
    handle = c_void_p()
    call(function, byref(handle), *arguments)
    return handle


call("cuInit", 0)
call("cuCtxSetCurrent", made_by("cuDevicePrimaryCtxRetain", 0))
STREAM = made_by("cuStreamCreate", 1)


class Tensor(ctypes.Structure):
    _fields_ = [
        ("data", c_void_p),
        ("device", c_int32 * 2),
        ("rank", c_int32),
        ("type", ctypes.c_uint8 * 4),
        ("shape", POINTER(c_int64)),
        ("strides", c_void_p),
        ("offset", c_uint64),
    ]


class Managed(ctypes.Structure):
    _fields_ = [
        ("version", c_int32 * 2),
        ("context", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
        ("tensor", Tensor),
    ]


class Plain:
    """A float32 array on the GPU, which lives to the end, and has nothing but __dlpack__."""

    by_address = {}

    def __init__(self, values, gpu=0):
        self.shape, self.streams = values.shape, []
        size = ctypes.c_size_t(values.nbytes)
        self.data = made_by("cuMemAlloc_v2", size)
        call("cuMemcpyHtoD_v2", self.data, c_void_p(values.ctypes.data), size)
        shape = (c_int64 * values.ndim)(*values.shape)
        tensor = Tensor(self.data, (DLPACK_CUDA, gpu), values.ndim, DLPACK_FLOAT32, shape)
        self.managed = Managed(version=(1, 3), tensor=tensor)
        self.address = ctypes.addressof(self.managed)
        Plain.by_address[self.address] = self

    def __dlpack__(self, stream=None, max_version=None):
        self.streams.append(stream)
        return new_capsule(self.address, VERSIONED, None)

    def tolist(self):
        values = np.empty(self.shape, np.float32)
        call("cuCtxSynchronize")
        size = ctypes.c_size_t(values.nbytes)
        call("cuMemcpyDtoH_v2", c_void_p(values.ctypes.data), self.data, size)
        return values.tolist()


@CFUNCTYPE(c_int, POINTER(Tensor), POINTER(c_void_p), c_void_p, c_void_p)
def allocate(prototype, out, context, fail):
    assert tuple(prototype[0].device) == (DLPACK_CUDA, 0)
    out[0] = Exchanged(np.zeros(prototype[0].shape[: prototype[0].rank], np.float32)).address
    return 0


@CFUNCTYPE(c_int, ctypes.py_object, POINTER(c_void_p))
def from_object(array, out):
    out[0] = array.address
    return 0


@CFUNCTYPE(c_int, c_void_p, POINTER(c_void_p))
def to_object(address, out):
    array = Plain.by_address[address]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(array))
    out[0] = id(array)
    return 0


@CFUNCTYPE(c_int, c_int32, c_int32, POINTER(c_void_p))
def current_stream(kind, gpu, out):
    out[0] = STREAM.value
    return 0


FUNCTIONS = [allocate, from_object, to_object, None, current_stream]
TABLE = (c_void_p * 7)(1 | 3 << 32, None, *(ctypes.cast(f, c_void_p) for f in FUNCTIONS))


class Exchanged(Plain):
    """As PyTorch's tensors, it also has DLPack's C exchange API."""

    __dlpack_c_exchange_api__ = new_capsule(TABLE, EXCHANGE, None)


@pytest.fixture(scope="module")
def add():
    return build(programs.add(), target="cuda")


@pytest.fixture(scope="module")
def scale():
    return build(programs.SCALE_IN_PLACE, target="cuda")


def test_results_stay_on_the_device(add):
    plain = Plain(A + 1)
    (total,) = add(plain, Exchanged(A))
    assert type(total) is Exchanged and total.tolist() == (2 * A + 1).tolist()
    assert plain.streams[-1] == STREAM.value


def test_work_goes_to_the_callers_stream(scale):
    x = Exchanged(np.ones(4, np.float32))
    scale(x, 2.0, 1)
    call("cuStreamBeginCapture_v2", STREAM, 0)
    scale(x, 10.0, 0)
    graph = c_void_p()
    call("cuStreamEndCapture", STREAM, byref(graph))
    assert x.tolist() == [3] * 4
    call("cuGraphLaunch", made_by("cuGraphInstantiateWithFlags", graph, c_uint64(0)), STREAM)
    assert x.tolist() == [30] * 4


def test_a_plain_producer_is_written_but_gets_no_results(add, scale):
    x = Plain(np.ones(4, np.float32))
    scale(x, 2.0, 1)
    assert x.tolist() == [3] * 4
    with pytest.raises(InputError, match="__dlpack_c_exchange_api__"):
        add(Plain(A), Plain(A))


def test_host_arrays(add):
    assert add(A, A)[0].tolist() == (2 * A).tolist()


def test_arguments_in_the_wrong_place(add):
    with pytest.raises(InputError, match="argument 2 is on GPU 1"):
        add(Exchanged(A), Exchanged(A, gpu=1))
    with pytest.raises(InputError, match="GPU|device"):
        add(Exchanged(A), A)
    with pytest.raises(InputError, match="GPU|device"):
        build(programs.add())(Exchanged(A), Exchanged(A))
