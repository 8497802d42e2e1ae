"""Writes FOLDER/triton.NAME.ptx and .json for each kernel here. It needs no GPU."""

import json
import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def reduction(total, x, n):
    sums = tl.zeros([256], tl.float32)
    for start in range(tl.program_id(0) * 256, n, tl.num_programs(0) * 256):
        i = start + tl.arange(0, 256)
        sums += tl.load(x + i, mask=i < n, other=0)
    tl.atomic_add(total, tl.sum(sums))


@triton.jit
def softmax(y, x, columns):
    i = tl.arange(0, 512)
    start = tl.program_id(0) * columns
    row = tl.load(x + start + i, mask=i < columns, other=-float("inf"))
    powers = tl.exp(row - tl.max(row))
    tl.store(y + start + i, powers / tl.sum(powers), mask=i < columns)


@triton.jit
def matmul(c, a, b, m, n, k, tile: tl.constexpr, precision: tl.constexpr):
    rows = tl.program_id(1) * tile + tl.arange(0, tile)[:, None]
    columns = tl.program_id(0) * tile + tl.arange(0, tile)[None, :]
    sums = tl.zeros([tile, tile], tl.float32)
    for start in range(0, k, tile):
        i = start + tl.arange(0, tile)
        a_tile = tl.load(a + rows * k + i[None, :], mask=(rows < m) & (i[None, :] < k), other=0)
        b_tile = tl.load(
            b + i[:, None] * n + columns, mask=(i[:, None] < k) & (columns < n), other=0
        )
        sums = tl.dot(a_tile, b_tile, sums, input_precision=precision)
    tl.store(c + rows * n + columns, sums, mask=(rows < m) & (columns < n))


def write(name, kernel, types, constants=None, stages=1, aligned=False):
    """With `aligned`, Triton is told that every argument is a multiple of 16."""
    constants = constants or {}
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(constants), strict=True))
    hints = {(i,): [["tt.divisibility", 16]] for i in range(len(types)) if aligned}
    compiled = triton.compile(
        ASTSource(kernel, signature, constants, hints),
        target=GPUTarget("cuda", 80, 32),
        options={"num_warps": 4, "num_stages": stages, "enable_fp_fusion": True},
    )
    folder = Path(sys.argv[1])
    launch = {"entry": compiled.name, "shared": compiled.metadata.shared}
    (folder / f"triton.{name}.json").write_text(json.dumps(launch))
    (folder / f"triton.{name}.ptx").write_text(compiled.asm["ptx"])


sizes = ["i32"] * 3
write("reduction", reduction, ["*fp32", "*fp32", "i32"])
write("softmax", softmax, ["*fp32", "*fp32", "i32"])
write("tiled_matmul", matmul, ["*fp32"] * 3 + sizes, {"tile": 16, "precision": "ieee"})
write(
    "mma_matmul",
    matmul,
    ["*fp32", "*fp16", "*fp16"] + sizes,
    {"tile": 32, "precision": None},
    stages=3,
    aligned=True,
)
