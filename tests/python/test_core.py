"""The native module: arrays in and out, dispatch, saving and weights."""

import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import programs
import pytest
import torch
from programs import build
from safetensors.numpy import save_file

from lowtune import InputError, _core

A = np.arange(6, dtype=np.float32).reshape(2, 3)
KINDS = {
    "3xi1": "bool",
    "3xi8": "int8",
    "3xui8": "uint8",
    "3xi32": "int32",
    "3xi64": "int64",
    "3xf16": "float16",
    "3xbf16": "bfloat16",
    "3xf8E4M3FN": "float8_e4m3fn",
    "3xf64": "float64",
    "3xcomplex<f32>": "complex64",
}


@pytest.fixture(scope="module")
def add():
    return build(programs.add())


@pytest.fixture(scope="module")
def scale():
    return build(programs.SCALE_IN_PLACE)


@pytest.fixture(scope="module")
def every_type():
    return build(programs.identities(*KINDS))


class Plain:
    """A producer that has nothing but __dlpack__."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)


class Unversioned(Plain):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def test_ports(scale, add):
    ports = [(p.dtype, p.shape, p.is_scalar, p.is_written) for p in scale.arguments]
    assert ports == [
        ("float32", (4,), False, True),
        ("float32", (), True, False),
        ("int8", (), True, False),
    ]
    assert [(p.dtype, p.shape) for p in add.results] == [("float32", (2, 3))]
    assert add.target == "cpu"


@pytest.mark.parametrize("wrap", [np.copy, read_only, Plain, Unversioned])
def test_numpy_results(add, wrap):
    (total,) = add(wrap(A), A)
    assert type(total) is np.ndarray and total.flags.writeable
    assert total.ctypes.data % 64 == 0
    np.testing.assert_array_equal(total, 2 * A)


def test_one_tensor_makes_the_results_tensors(add):
    (total,) = add(A, torch.nn.Parameter(torch.ones(2, 3)))
    assert type(total) is torch.Tensor and not total.requires_grad
    assert total.data_ptr() % 64 == 0
    assert total.tolist() == (A + 1).tolist()


def test_a_view_is_read_at_its_offset(add):
    rows = torch.arange(12.0).reshape(4, 3)
    assert add(rows[2:], rows.numpy()[1:3])[0].tolist() == (rows[2:] + rows[1:3]).tolist()


def test_results_outlive_the_function_and_each_other():
    function = build(programs.add())
    results = [function(A, A + i)[0] for i in range(3)]
    del function
    assert [result[0, 0] for result in results] == [0, 1, 2]


@pytest.mark.parametrize("make", [np.copy, torch.tensor])
def test_no_argument_is_kept(add, make):
    good, bad = make(A), make(A[:1])
    add(good, good)
    with pytest.raises(InputError):
        add(good, bad)
    left = [weakref.ref(good), weakref.ref(bad)]
    del good, bad
    assert [reference() for reference in left] == [None, None]


def test_every_element_type(every_type):
    names = list(KINDS.values())
    assert [port.dtype for port in every_type.arguments] == names
    arrays = [np.array([0, 1, 3]).astype(getattr(ml_dtypes, name, name)) for name in names]
    tensors = [torch.tensor([0, 1, 3]).to(getattr(torch, name)) for name in names]
    for given in (arrays, tensors):
        seen = [(result.dtype, result.tolist()) for result in every_type(*given)]
        assert seen == [(array.dtype, array.tolist()) for array in given]


def test_no_dimensions():
    same = build(programs.identities("f32"))
    for given in (np.array(1.5, np.float32), np.float32(1.5), torch.tensor(1.5)):
        (result,) = same(given)
        assert result.shape == () and result == 1.5
    assert not same.accepts(np.float64(1.5))


@pytest.mark.parametrize("factor, offset", [(2.0, -3), (2, np.int64(-3)), (torch.tensor(2.0), -3)])
def test_numbers_and_writing_in_place(scale, factor, offset):
    x = np.arange(4, dtype=np.float32)
    assert scale(x, factor, offset) == ()
    assert x.tolist() == [-3, -1, 1, 3]


@pytest.mark.parametrize("offset", [1.5, 128, 2**70, "1", None])
def test_a_number_is_not_cut_to_fit(scale, offset):
    x = np.ones(4, np.float32)
    assert not scale.accepts(x, 2.0, offset)
    with pytest.raises(InputError, match="argument 3 .* a number that fits int8"):
        scale(x, 2.0, offset)
    assert x.tolist() == [1] * 4


def test_read_only_memory_is_not_written(scale):
    with pytest.raises(InputError, match="read.only"):
        scale(read_only(np.ones(4, np.float32)), 2.0, 0)


def test_autograd_hears_of_a_write(scale):
    x = torch.ones(4)
    loss = (torch.ones(4, requires_grad=True) * x).sum()
    scale(x, 2.0, 0)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with torch.inference_mode():
        x = torch.ones(4)
        scale(x, 2.0, 0)
    assert x.tolist() == [2] * 4


@pytest.mark.parametrize(
    "second, message",
    [
        (A[:1], "1x3"),
        (A.astype(np.float64), "f64|float64"),
        (np.asfortranarray(A), "stride"),
        (np.broadcast_to(np.float32(1), (2, 3)), "stride"),
        (torch.ones(3, 2).T, "stride"),
        (np.frombuffer(bytes(25), np.float32, offset=1).reshape(2, 3), "align"),
        (A.astype(">f4"), "argument 2: .* no element type >f4"),
        (A.astype(object), "argument 2: .* no element type object"),
        (A.tolist(), "argument 2 .* takes an array of float32, not list"),
        (1.0, "takes an array of float32, not 1.0"),
        (torch.ones(2, 3, device="meta"), "argument 2"),
        (torch.ones(2, 3).to_sparse(), "argument 2"),
        (torch._neg_view(torch.ones(2, 3)), "resolve_neg"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_misfits(add, second, message):
    with pytest.raises(InputError, match=message):
        add(A, second)


def test_a_conjugate_view_is_refused(every_type):
    with pytest.raises(InputError, match="resolve_conj"):
        every_type(torch.ones(3, dtype=torch.complex64).conj())


def test_the_number_of_arguments(add):
    assert not add.accepts(A)
    with pytest.raises(InputError, match="takes 2 arguments, not 1"):
        add(A)


def test_dispatch(add):
    dispatcher = _core.Dispatcher()
    assert dispatcher(A, A) is None
    for function in (add, build(programs.add("3")), add):
        dispatcher.add(function)
    position, (row,) = dispatcher(A[1], A[1])
    assert (position, row.tolist()) == (1, [6, 8, 10])
    assert dispatcher(A, A)[0] == 2
    assert dispatcher(A[:1], A[:1]) is None


def test_threads_share_a_function(add):
    with ThreadPoolExecutor(4) as pool:
        totals = list(pool.map(lambda i: add(A, A + i)[0][1, 2], range(400)))
    assert totals == [10 + i for i in range(400)]


def test_a_call_lets_other_threads_run():
    function, x = build(programs.matmul(256)), np.ones((256, 256), np.float32)
    go, has_run = threading.Event(), []
    other = threading.Thread(target=lambda: has_run.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now only a call that lets go of the GIL ends this thread's turn.
    try:
        go.set()
        assert any(function(x, x, x) and has_run for _ in range(5000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch sees no GPU")
def test_cuda_tensors():
    add = build(programs.add(), target="cuda")
    with torch.cuda.stream(torch.cuda.Stream()):
        x = torch.zeros(2, 3, device="cuda")
        torch.cuda._sleep(10**8)  # Work in any other stream would overtake the next line.
        x += 1
        (total,) = add(x, x)
        assert total.device == x.device and total.tolist() == [[2] * 3] * 2


WEIGHTED = """
func.func @shift(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %bias = arith.constant dense_resource<"layer.bias"> : tensor<2x3xf32>
  %sum = arith.addf %a, %bias : tensor<2x3xf32>
  return %sum : tensor<2x3xf32>
}"""


def test_weights_and_saving():
    for name, bias in {"ones": A * 0 + 1, "twos": A * 0 + 2, "short": A[0]}.items():
        save_file({"layer.bias": bias}, name)
    model = _core.Model("ones")
    function = build(WEIGHTED, model)
    restored = _core.Model(Path("twos")).restore(function.save())
    assert (function(A)[0][0, 0], restored(A)[0][0, 0]) == (1, 2)
    with pytest.raises(InputError, match="layer.bias"):
        model.load_weights("short")
    assert function(A)[0][0, 0] == 1
    model.load_weights("twos")
    assert function(A)[0][0, 0] == 2


def test_errors_keep_their_text():
    with pytest.raises(InputError, match="caf\udce9"):
        _core.Model("caf\udce9")
    with pytest.raises(ValueError, match="test.mlir:1"):
        build("func.func @")
