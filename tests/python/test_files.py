"""lowtune.compile on MLIR, StableHLO and ONNX files."""

from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import pytest
import safetensors.numpy
from numpy.testing import assert_allclose

import lowtune

X = np.arange(12, dtype=np.float32).reshape(4, 3)
W = np.arange(6, dtype=np.float32).reshape(3, 2) - 2

PRODUCT = """
func.func @product(%x: tensor<?x3xf32>, %start: f32) -> tensor<?x2xf32> {
  %w = arith.constant dense_resource<"layer.w"> : tensor<3x2xf32>
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x3xf32>
  %empty = tensor.empty(%rows) : tensor<?x2xf32>
  %full = linalg.fill ins(%start : f32) outs(%empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  %y = linalg.matmul ins(%x, %w : tensor<?x3xf32>, tensor<3x2xf32>)
                     outs(%full : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}
"""

ONES = """
func.func @ones(%count: index) -> tensor<?xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty(%count) : tensor<?xf32>
  %full = linalg.fill ins(%one : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %full : tensor<?xf32>
}
"""

STABLEHLO = """
func.func @main(%x: tensor<ROWSx3xf32>, %w: tensor<3x2xf32>) -> tensor<ROWSx2xf32> {
  %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
      : (tensor<ROWSx3xf32>, tensor<3x2xf32>) -> tensor<ROWSx2xf32>
  %z = stablehlo.abs %y : tensor<ROWSx2xf32>
  return %z : tensor<ROWSx2xf32>
}
"""

ONNX = """
<ir_version: 8, opset_import: ["" : 17]>
net (float[N, 3] x) => (float[N, 1, 2] y) <int64[2] tail = {1, -1}> {
  product = MatMul(x, w)
  rows = Shape<end = 1>(x)
  sizes = Concat<axis = 0>(rows, tail)
  y = Reshape(product, sizes)
}
"""


def written(name, text):
    Path(name).write_text(text)
    return name


def test_open_sizes_come_from_the_inputs_even_after_loading():
    safetensors.numpy.save_file({"layer.w": W}, "w.safetensors")
    fast = lowtune.compile(written("p.mlir", PRODUCT), (X, 1.0), weights="w.safetensors")
    assert_allclose(fast(X, 2.0), X @ W + 2)
    fast.save("saved")
    Path("p.mlir").unlink()
    loaded = lowtune.load("saved")
    loaded.load_weights({"layer.w": 2 * W})
    assert_allclose(loaded(X[:2], 0.5), X[:2] @ W * 2 + 0.5)
    assert len(loaded.shapes) == 2


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (None, "no example inputs"),
        ((X.astype(np.float64), 1.0), r"takes \(float32\[4, 3\], float32\), not \(float64"),
        ((X[0], 1.0), r"float32\[3\]"),
        ((X,), r"not \(float32\[4, 3\]\)"),
        ({"x": X}, "by position"),
    ],
)
def test_inputs_that_do_not_fit(inputs, message):
    with pytest.raises(lowtune.InputError, match=message):
        lowtune.compile(written("p.mlir", PRODUCT), inputs, weights={"layer.w": W})


def test_an_integer_that_is_a_size_is_built_in():
    fast = lowtune.compile(written("ones.mlir", ONES), (2,))
    assert [fast(count).tolist() for count in (2, 3, 2)] == [[1, 1], [1, 1, 1], [1, 1]]


def test_static_stablehlo_needs_no_examples():
    fast = lowtune.compile(written("f.mlir", STABLEHLO.replace("ROWS", "4")))
    assert_allclose(fast(X, W), abs(X @ W))
    with pytest.raises(lowtune.InputError, match=r"tensor<4x3xf32>.*not \(float32\[2, 3\]"):
        fast(X[:2], W)


def test_dynamic_stablehlo():
    fast = lowtune.compile(written("f.mlir", STABLEHLO.replace("ROWS", "?")), (X, W))
    for x in (X, X[:2]):
        assert_allclose(fast(x, W), abs(x @ W))


def test_stablehlo_with_a_loop_a_branch_and_a_composite():
    text = """
    func.func private @twice(%x: tensor<3xf32>) -> tensor<3xf32> {
      %y = stablehlo.add %x, %x : tensor<3xf32>
      return %y : tensor<3xf32>
    }
    func.func @main(%x: tensor<3xf32>, %n: tensor<i32>) -> tensor<3xf32> {
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %one = stablehlo.constant dense<1> : tensor<i32>
      %end:2 = stablehlo.while(%i = %zero, %v = %x) : tensor<i32>, tensor<3xf32>
      cond {
        %more = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      } do {
        %j = stablehlo.add %i, %one : tensor<i32>
        %w = stablehlo.composite "my.twice" %v {decomposition = @twice}
            : (tensor<3xf32>) -> tensor<3xf32>
        stablehlo.return %j, %w : tensor<i32>, tensor<3xf32>
      }
      %y = "stablehlo.case"(%n) ({
        %negated = stablehlo.negate %x : tensor<3xf32>
        stablehlo.return %negated : tensor<3xf32>
      }, {
        stablehlo.return %end#1 : tensor<3xf32>
      }) : (tensor<i32>) -> tensor<3xf32>
      return %y : tensor<3xf32>
    }"""
    fast = lowtune.compile(written("f.mlir", text))
    for count, factor in ((0, -1), (1, 2), (3, 8)):
        assert_allclose(fast(X[1], np.array(count, np.int32)), X[1] * factor)


def test_onnx_with_a_dynamic_axis_and_named_weights():
    model = onnx.parser.parse_model(ONNX)
    model.graph.initializer.append(onnx.numpy_helper.from_array(W, "w"))
    onnx.save(model, "net.onnx")
    fast = lowtune.compile("net.onnx", {"x": X})
    assert_allclose(fast(X), (X @ W)[:, None])
    fast.load_weights({"w": -W})
    assert_allclose(fast(x=X[:2]), -(X[:2] @ W)[:, None])
    with pytest.raises(lowtune.InputError, match=r"takes \(x: float32\[\?, 3\]\), not \(int32"):
        fast(X.astype(np.int32))
    with pytest.raises(lowtune.InputError, match="give example inputs"):
        lowtune.compile("net.onnx")


def test_onnx_of_an_old_opset_has_its_indices_checked():
    text = """<ir_version: 8, opset_import: ["" : 11]>
        net (float[4, 3] x, int64[2] i) => (float[1, 2, 3] y) {
          rows = Gather(x, i)
          y = Unsqueeze<axes = [0]>(rows)
        }"""
    onnx.save(onnx.parser.parse_model(text), "net.onnx")
    fast = lowtune.compile("net.onnx")
    assert_allclose(fast(X, np.array([3, -4])), X[None, [3, -4]])
    for stray in (4, -5, 10**9):
        with pytest.raises(IndexError, match="out of range"):
            fast(X, np.array([0, stray]))


@pytest.mark.parametrize("name", ["bad.onnx", "bad.mlir"])
def test_files_that_are_missing_or_no_models(name):
    with pytest.raises(lowtune.InputError, match=name):
        lowtune.compile(name)
    with pytest.raises(lowtune.InputError, match=name):
        lowtune.compile(written(name, "not a model"))
