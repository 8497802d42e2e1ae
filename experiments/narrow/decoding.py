"""Times a decoding step in turns with a plain read of as many bytes as its weights have."""

import argparse
import ctypes
import mmap
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM

import lowtune

sys.path.append(str(Path(__file__).parents[1] / "models"))
from turns import in_turns

DTYPES = {"f32": torch.float32, "bf16": torch.bfloat16, "int8": torch.float32}
PROMPT = list(range(100, 132))


def reader(size: int, threads: int, folder: Path) -> Callable[[], object]:
    """Reads `size` bytes, which lie in huge pages where the system has them."""
    source, library = Path(__file__).with_name("read.c"), folder / "read.so"
    if not library.exists():
        flags = ["-O3", "-march=native", "-fopenmp", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", library], check=True)
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    memory.madvise(mmap.MADV_HUGEPAGE)
    data = torch.frombuffer(memory, dtype=torch.uint8).fill_(1)
    read = ctypes.CDLL(str(library)).readAll
    return lambda: read(ctypes.c_void_p(data.data_ptr()), ctypes.c_size_t(size), threads)


def streamed_bytes(model: Any) -> int:
    """Of all weights but the table of embeddings, of which a step reads one row."""
    table = model.get_input_embeddings()
    layers = (layer for layer in model.modules() if layer is not table)
    return sum(
        t.nbytes for layer in layers for t in (*layer.parameters(False), *layer.buffers(False))
    )


def measure(weights: str, options: argparse.Namespace, folder: Path) -> str:
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype=DTYPES[weights]).eval()
    if weights == "int8":
        lowtune.quantize(model)
    settings = {"threads": options.threads, "time": options.time, "db": folder / "lowtune.db"}
    decoder = lowtune.Decoder(model, options.max_tokens, options.chunk, target="cpu", **settings)
    decoder.prefill(PROMPT)

    def step() -> Any:
        decoder.length = len(PROMPT)
        return decoder.step(42)

    expected = model(torch.tensor([[*PROMPT, 42]])).logits[0, -1].float().numpy()
    error = abs(step() - expected).max() / abs(expected).max()
    size = streamed_bytes(model)
    times = in_turns({"step": step, "read": reader(size, options.threads, folder)}, options.rounds)
    share = statistics.median(b / a for a, b in zip(times["step"], times["read"], strict=True))
    own, read = (statistics.median(times[name]) for name in ("step", "read"))
    speeds = f"{size / own / 1e9:.1f} | {size / read / 1e9:.1f} | {share:.2f}"
    return f"| {weights} | {size / 1e6:.0f} | {own * 1e3:.2f} | {speeds} | {error:.1e} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--weights", nargs="+", default=list(DTYPES), choices=list(DTYPES))
    parser.add_argument("--max-tokens", type=int, default=128)
    parser.add_argument("--chunk", type=int, default=1, help="1 compiles the step alone")
    parser.add_argument("--time", help="of each search; by default there is none")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.set_grad_enabled(False)
    print("| weights | MB | ms | GB/s | read GB/s | share | error |\n| --- |" + " --: |" * 6)
    with tempfile.TemporaryDirectory() as folder:
        for weights in options.weights:
            print(measure(weights, options, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
