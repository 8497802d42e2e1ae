"""Bytecode of torch-mlir's MLIR, which is later than lowtune's."""

from pathlib import Path

import numpy as np
from torch_mlir import ir

import lowtune

PROGRAM = """
#sum = affine_map<(i, j) -> (2 * i + j floordiv 2 + j mod 2 + j ceildiv 3)>
func.func @f(%x: tensor<16xi8>, %y: tensor<4x3xf32>, %z: tensor<4xf32>) -> tensor<3x4xf32> {
  %empty = tensor.empty() : tensor<3x4xf32>
  %result = linalg.generic {
      indexing_maps = [#sum, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %y, %z : tensor<16xi8>, tensor<4x3xf32>, tensor<4xf32>)
      outs(%empty : tensor<3x4xf32>) {
  ^bb0(%a: i8, %b: f32, %c: f32, %out: f32):
    %wide = arith.extui %a : i8 to i32
    %real = arith.uitofp %wide : i32 to f32
    %narrow = arith.truncf %c : f32 to f8E4M3FN
    %back = arith.extf %narrow : f8E4M3FN to f32
    %product = arith.mulf %b, %back : f32
    %total = arith.addf %real, %product : f32
    linalg.yield %total : f32
  } -> tensor<3x4xf32>
  return %result : tensor<3x4xf32>
}"""

STRIDED = """
func.func @f(%x: memref<3xf32, strided<[2], offset: 1>>, %y: memref<3xf32>) {
  affine.for %i = 0 to 3 {
    affine.if affine_set<(i) : (i >= 0, i - 1 == 0)>(%i) {
      %a = affine.load %x[%i] : memref<3xf32, strided<[2], offset: 1>>
      affine.store %a, %y[%i] : memref<3xf32>
    }
  }
  return
}"""


def compiled(text):
    with ir.Context(), Path("f.mlirbc").open("wb") as file:
        ir.Module.parse(text).operation.write_bytecode(file)
    return lowtune.compile("f.mlirbc", threads=1)


def test_maps_casts_and_small_floats():
    x, z = np.arange(16, dtype=np.int8) * 3, np.float32([1, 2, 3, 20])
    y = np.arange(12, dtype=np.float32).reshape(4, 3)
    i, j = np.indices((3, 4))
    right = x[2 * i + j // 2 + j % 2 - (-j // 3)] + y.T * z
    np.testing.assert_array_equal(compiled(PROGRAM)(x, y, z), right)


def test_sets_and_layouts():
    y = np.zeros(3, np.float32)
    compiled(STRIDED)(np.arange(6, dtype=np.float32)[1::2], y)
    assert y.tolist() == [0, 3, 0]
