"""Tunes and compiles models, and calls them on NumPy arrays and torch tensors."""

from lowtune._compile import compile
from lowtune._compiled import Compiled, load
from lowtune._core import InputError, __version__
from lowtune._decoder import Decoder
from lowtune._quantize import quantize
from lowtune._queries import (
    BestResult,
    CompareResult,
    Profile,
    Report,
    TuneResult,
    TuningError,
    best,
    compare,
    profile,
    report,
    tune,
)

__all__ = [
    "BestResult",
    "CompareResult",
    "Compiled",
    "Decoder",
    "InputError",
    "Profile",
    "Report",
    "TuneResult",
    "TuningError",
    "__version__",
    "best",
    "compare",
    "compile",
    "load",
    "profile",
    "quantize",
    "report",
    "tune",
]
