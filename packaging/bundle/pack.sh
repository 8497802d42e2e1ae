#!/usr/bin/env bash
# pack.sh BUILD ARCHIVE PROGRAM...: packs lowtune, the programs, the inputs and the acceptance script.
set -euo pipefail
build=$1 archive=$2
shift 2
checkout=$(dirname "$(realpath "$0")")/../..
scratch=$(mktemp -d "$archive.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
bundle=$scratch/lowtune-gpu

cmake --install "$build" --component standalone --prefix "$bundle" >/dev/null
for program; do cp "$program" "$bundle/bin"; done
cp -r "$checkout"/{packaging/bundle/{accept,steps.sh,programs.sh,goals.sh,parts},configs,docs,tests/inputs/traps} "$bundle"
env -C "$checkout" python3 -B -m scripts.fixtures --mini "$(realpath "$bundle")/mini"

tar -C "$scratch" --owner=0 --group=0 -c lowtune-gpu |
  xz --threads=0 --x86 --lzma2=preset=3 >"$scratch/archive"
size=$(stat -c %s "$scratch/archive")
if ((size > 50 << 20)); then
  echo "the GPU bundle takes $size bytes, more than its limit of 50 MiB; its largest files:" >&2
  du -ak "$bundle" | sort -rn | head >&2
  exit 1
fi
mv "$scratch/archive" "$archive"
