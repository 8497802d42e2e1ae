"""The runtimes that lowtune is set against. Each has some settings, of which its fastest counts."""

import copy
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import torch._inductor.codecache
from zoo import Case

# Both would report their use over the network, from the import on.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import onnxruntime  # noqa: E402
import openvino  # noqa: E402

# Gives the model's outputs.
Run = Callable[[], Any]


@dataclass(frozen=True)
class Bench:
    case: Case
    threads: int
    folder: Path  # This model's exports.

    def cached(self, name: str, write: Callable[[Path], object]) -> Path:
        """A file that an interrupted `write` leaves is not taken for a whole one."""
        path, done = self.folder / name, self.folder / f"{name}.done"
        if not done.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            write(path)
            done.touch()
        return path

    def arrays(self) -> list[Any]:
        return [tensor.numpy() for tensor in self.case.inputs]


def calling(model: Any, inputs: tuple[Any, ...]) -> Run:
    return lambda: model(*inputs)


def eager(bench: Bench) -> Run:
    return calling(bench.case.model, bench.case.inputs)


def eager_channels_last(bench: Bench) -> Run | None:
    if bench.case.inputs[0].ndim != 4:
        return None
    model = copy.deepcopy(bench.case.model).to(memory_format=torch.channels_last)
    return calling(model, (bench.case.inputs[0].to(memory_format=torch.channels_last),))


def freezing() -> Any:
    """Not for the whole process, since it also changes the graphs that lowtune's backend gets."""
    return torch._inductor.config.patch(freezing=True)


def inductor_just_in_time(bench: Bench) -> Run:
    """Its cache keeps the C++ kernels, but with freezing the graph is lowered in each process."""
    run = calling(torch.compile(bench.case.model), bench.case.inputs)
    with freezing():
        run()
    with torch.compiler.set_stance("fail_on_recompile"):
        run()
    return run


def inductor_ahead_of_time(bench: Bench) -> Run:
    def write(path: Path) -> None:
        program = torch.export.export(bench.case.model, bench.case.inputs)
        with freezing():
            torch._inductor.aoti_compile_and_package(program, package_path=str(path))

    path = bench.cached(f"{bench.threads}_threads.pt2", write)
    return calling(torch._inductor.aoti_load_package(str(path)), bench.case.inputs)


def onnx_file(bench: Bench) -> Path:
    case = bench.case
    return bench.cached(
        "model.onnx", lambda path: torch.onnx.export(case.model, case.inputs, path, verbose=False)
    )


def fused_onnx_file(bench: Bench) -> Path:
    """With attention, norms and the like as ONNX Runtime's own operators, where they are found."""

    def write(path: Path) -> None:
        from onnxscript import ir
        from onnxscript.rewriter import ort_fusions

        model, _ = ort_fusions.optimize_for_ort(ir.load(onnx_file(bench)))
        ir.save(model, path, external_data=f"{path.name}.data")

    return bench.cached("fused.onnx", write)


def onnx_runtime(bench: Bench, path: Path) -> Run:
    settings = onnxruntime.SessionOptions()
    settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    settings.intra_op_num_threads = bench.threads
    session = onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"])
    feed = dict(zip((port.name for port in session.get_inputs()), bench.arrays(), strict=True))
    return lambda: session.run(None, feed)


def openvino_file(bench: Bench) -> Path:
    def write(path: Path) -> None:
        model = openvino.convert_model(torch.export.export(bench.case.model, bench.case.inputs))
        model.reshape({i: list(tensor.shape) for i, tensor in enumerate(bench.case.inputs)})
        openvino.save_model(model, path, compress_to_fp16=False)

    return bench.cached("model.xml", write)


def open_vino(bench: Bench, path: Path) -> Run:
    settings = {
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_PRECISION_HINT": "f32",
        "EXECUTION_MODE_HINT": "ACCURACY",
        "INFERENCE_NUM_THREADS": bench.threads,
        "ENABLE_HYPER_THREADING": True,
    }
    request = openvino.Core().compile_model(path, "CPU", settings).create_infer_request()
    arrays = bench.arrays()
    return lambda: request.infer(arrays, share_inputs=True, share_outputs=True).to_tuple()


# By peer and setting. None says that a setting does not apply to the model.
PEERS: dict[str, dict[str, Callable[[Bench], Run | None]]] = {
    "pytorch": {"plain": eager, "channels-last": eager_channels_last},
    "inductor": {"jit": inductor_just_in_time, "aot": inductor_ahead_of_time},
    "onnxruntime": {
        "unfused": lambda bench: onnx_runtime(bench, onnx_file(bench)),
        "fused": lambda bench: onnx_runtime(bench, fused_onnx_file(bench)),
    },
    "openvino": {
        "from-onnx": lambda bench: open_vino(bench, onnx_file(bench)),
        "from-pytorch": lambda bench: open_vino(bench, openvino_file(bench)),
    },
}
