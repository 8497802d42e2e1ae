"""Tunes and compiles models, and calls them on NumPy arrays and torch tensors."""

from lowtune._compile import compile
from lowtune._compiled import Compiled, load
from lowtune._core import InputError, __version__
from lowtune._decoder import Decoder
from lowtune._queries import (
    BestResult,
    CompareResult,
    Report,
    TuneResult,
    TuningError,
    best,
    compare,
    report,
    tune,
)

__all__ = [
    "BestResult",
    "CompareResult",
    "Compiled",
    "Decoder",
    "InputError",
    "Report",
    "TuneResult",
    "TuningError",
    "__version__",
    "best",
    "compare",
    "compile",
    "load",
    "report",
    "tune",
]
