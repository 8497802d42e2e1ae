"""Times the default configs of products with narrow weights, on the first GPU.

The weights are 16,384 x 8,192, and integers have a scale for each 128. The peers are a copy that
moves as many bytes, read plus written, as the weights and scales hold, and PyTorch's product with
weights that were widened beforehand. It needs PyTorch for CUDA.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import torch
from in_turns import TYPES, contender, emit, micros_in_turns

COLUMNS, GROUPS, GROUP = 16384, 64, 128


@dataclass(frozen=True)
class Product:
    weights: str
    inputs: str
    rows: int

    def text(self) -> str:
        w, wide = (f"tensor<{COLUMNS}x{GROUPS}x{GROUP}x{t}>" for t in (self.weights, self.inputs))
        s = f"tensor<{COLUMNS}x{GROUPS}x{self.inputs}>"
        x = f"tensor<{self.rows}x{GROUPS}x{GROUP}x{self.inputs}>"
        y = f"tensor<{self.rows}x{COLUMNS}xf32>"
        widening = f"""
  %empty = tensor.empty() : {wide}
  %scales = linalg.broadcast ins(%s : {s}) outs(%empty : {wide}) dimensions = [2]
  %whole = arith.uitofp %w : {w} to {wide}
  %wide = arith.mulf %whole, %scales : {wide}"""
        is_float = self.weights in TYPES
        return f"""
func.func @product(%w: {w}, %s: {s}, %x: {x}) -> {y} {{ {"" if is_float else widening}
  %zero = arith.constant dense<0.0> : {y}
  %y = linalg.contract indexing_maps = [affine_map<(m, n, g, k) -> (m, g, k)>,
      affine_map<(m, n, g, k) -> (n, g, k)>, affine_map<(m, n, g, k) -> (m, n)>]
      ins(%x, {"%w" if is_float else "%wide"} : {x}, {w if is_float else wide})
      outs(%zero : {y}) -> {y}
  return %y : {y}
}}
"""

    def draw_weights(self, scales: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """As they are stored, and widened."""
        if self.weights in TYPES:
            stored = torch.randn(COLUMNS, GROUPS, GROUP, dtype=TYPES[self.weights], device="cuda")
            return stored, stored.to(scales.dtype)
        size = (COLUMNS, GROUPS, GROUP // 2 if self.weights == "i4" else GROUP)
        whole = stored = torch.randint(256, size, dtype=torch.uint8, device="cuda")
        if self.weights == "i4":
            whole = torch.stack([stored & 15, stored >> 4], -1).flatten(2)
        return stored, whole * scales.unsqueeze(-1)


PRODUCTS = [
    *(Product(weights, "f32", 1) for weights in ("bf16", "i8", "i4")),
    *(Product(weights, "f16", rows) for rows in (1, 16, 512) for weights in ("f16", "i8", "i4")),
]


def compare(lowtune: Path, product: Product, folder: Path) -> None:
    program = folder / "product.mlir"
    program.write_text(product.text())
    library = emit(lowtune, folder / "lowtune.db", program, "default", folder / "libproduct.so")
    dtype = TYPES[product.inputs]
    scales = torch.rand(COLUMNS, GROUPS, dtype=dtype, device="cuda") / 256
    stored, wide = product.draw_weights(scales)
    x = torch.randn(product.rows, GROUPS * GROUP, dtype=dtype, device="cuda")
    exact = x.double() @ wide.flatten(1).double().T
    out = torch.empty_like(exact, dtype=torch.float32)
    own = contender(library, "product", [stored, scales, x], out)
    if not (own() - exact).norm() <= 1e-4 * exact.norm():
        sys.exit(f"{product} is wrong")

    size = stored.nbytes + (0 if product.weights in TYPES else scales.nbytes)
    source, target = torch.randint(256, (2, size // 2), dtype=torch.uint8, device="cuda")
    micros = micros_in_turns(
        {"own": own, "copy": lambda: target.copy_(source), "torch": lambda: x @ wide.flatten(1).T},
        rounds=30,
    )
    ratios = " | ".join(f"{micros[peer] / micros['own']:.2f}" for peer in ("copy", "torch"))
    kind = f"{product.rows} | {product.inputs} | {product.weights}"
    print(f"| {kind} | {micros['own']:.1f} | {ratios} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lowtune", type=Path, default=Path("lowtune"))
    options = parser.parse_args()
    print(f"{torch.cuda.get_device_name()}; each peer's time over lowtune's\n")
    print("| rows | inputs | weights | microseconds | copy | PyTorch, widened |")
    print("| --: | --- | --- | --: | --: | --: |")
    with tempfile.TemporaryDirectory() as scratch:
        for number, product in enumerate(PRODUCTS):
            folder = Path(scratch, str(number))
            folder.mkdir()
            compare(options.lowtune, product, folder)


if __name__ == "__main__":
    main()
