"""Exports a pretrained image model of timm to MLIR, with an input and PyTorch's output.

Needs torch, timm and torch-mlir.
"""

import argparse
from pathlib import Path

import numpy as np
import timm
import torch
from torch_mlir import fx


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="its name in timm, such as resnet50.a1_in1k")
    parser.add_argument("folder", type=Path, help="gets NAME.mlir, .input.npy, .output.npy")
    parser.add_argument("--size", type=int, help="the image's side; by default the model's own")
    options = parser.parse_args()
    name = options.model.split(".")[0]
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)

    model = timm.create_model(options.model, pretrained=True).eval()
    torch.manual_seed(0)
    channels, height, width = model.pretrained_cfg["input_size"]
    image = torch.randn(1, channels, options.size or height, options.size or width)
    with torch.no_grad():
        np.save(folder / f"{name}.input.npy", image.numpy())
        np.save(folder / f"{name}.output.npy", model(image).numpy())

    program = torch.export.export(model, (image,))
    module = fx.export_and_import(program, output_type="linalg-on-tensors", func_name=name)
    (folder / f"{name}.mlir").write_text(str(module))


if __name__ == "__main__":
    main()
