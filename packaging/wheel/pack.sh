#!/usr/bin/env bash
# pack.sh BUILD PYTHON: makes BUILD/lowtune-VERSION-*.whl for that Python, and prints its path.
# The target standalone must have been built.
set -euo pipefail
build=$(realpath "$1") python=$2
checkout=$(realpath "$(dirname "$0")/../..")
PATH=$checkout/.deps/python/bin:$PATH
scratch=$(mktemp -d "$build/wheel.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

uv build --quiet --wheel --no-python-downloads --python "$python" --out-dir "$scratch" \
  --config-setting "cmake.define.LOWTUNE_ENGINE=$build" "$checkout"
# There is no library to graft. This finds the oldest manylinux that has all the symbols.
auditwheel repair --wheel-dir "$scratch/tagged" "$scratch"/*.whl 2>"$scratch/said" ||
  { cat "$scratch/said" >&2 && exit 1; }
wheel=("$scratch"/tagged/*.whl)
rm -f "$build"/lowtune-*.whl
mv "${wheel[0]}" "$build"
echo "$build/${wheel[0]##*/}"
