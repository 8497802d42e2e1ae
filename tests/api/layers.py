"""Holds every #include against the drawing in docs/architecture.md."""

import re
import sys
from pathlib import Path

# A folder may include its own headers and those of the rows below it.
ROWS = [
    ["cli", "plugin", "python", "tools"],
    ["api", "lookup"],
    ["search", "report"],
    ["measure", "db"],
    ["core"],
    ["values", "runtime"],
]
ROW_OF = {folder: row for row, folders in enumerate(ROWS) for folder in folders}
# These reach the engine through its public headers alone, and share some headers of plumbing.
CLIENTS = {"cli", "plugin"}
PLUMBING = {"core/Error.h", "core/Json.h", "core/ProfileJson.h"}


def folder_of(path):
    path = path.removeprefix("include/")
    if path == "lowtune/Lookup.h":
        return "lookup"
    if path.startswith("lowtune/"):
        return "values" if path.startswith("lowtune/values/") else "api"
    return path.split("/")[0]


def is_allowed(file, header):
    own, other = folder_of(file), folder_of(header)
    is_public = header.startswith("lowtune/")
    if file.startswith("include/") and not is_public:
        return False
    if own == "python":  # The wheel builds it apart, on the public headers alone.
        return is_public or "/" not in header
    if own == other or other in ("isl", "llvm", "llvm-c", "mlir"):
        return True
    if own in CLIENTS and not is_public and header not in PLUMBING:
        return False
    return ROW_OF.get(other, -1) > ROW_OF[own]


assert not is_allowed("core/Plan.h", "db/Records.h")
assert not is_allowed("db/Database.h", "lowtune/Tune.h")
assert not is_allowed("report/Report.cpp", "search/Driver.h")
assert not is_allowed("cli/Main.cpp", "api/Frontend.h")
assert not is_allowed("python/bindings/Call.cpp", "core/Error.h")
assert not is_allowed("include/lowtune/Tune.h", "core/Error.h")

root = Path(sys.argv[1])
includes = [
    (str(file.relative_to(root)), header)
    for folder in [*ROW_OF, "include"]
    for file in (root / folder).rglob("*")
    if file.suffix in (".c", ".cpp", ".h")
    for header in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE)
]
assert len(includes) > 1000, "the sources were not found"
faults = [f"{file} includes {header}" for file, header in includes if not is_allowed(file, header)]
sys.exit("\n".join(faults) or None)
