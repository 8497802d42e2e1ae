#!/usr/bin/env bash
# fake_driver.sh CHECKOUT PROGRAMS: the acceptance script's path for a GPU, on small sizes. The fake
# driver and the fake cuBLASLt are on LD_LIBRARY_PATH.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$1"/packaging/bundle/{accept,steps.sh,programs.sh,goals.sh,parts} .
ln -s "$1"/{configs,tests/inputs/traps} .
ln -s "$2" bin
env -C "$1" python3 -B -m scripts.fixtures --mini "$scratch/mini"

fail() {
  echo "FAILED: $*"
  cat results/log.txt
  exit 1
}

./accept --small --trials 2 results || fail "the acceptance script"
summary=results/summary.txt
grep -q '^NO GPU WAS USED.*fake driver' $summary || fail "the summary does not say that no GPU ran"
! grep '^skipped' $summary | grep -vE 'memcheck|racecheck' || fail "a step was skipped"
(($(grep -c '| 0 of [0-9]* | not measured |$' $summary) == 4)) || fail "a goal has a verdict"
! grep -v '| not measured |$' $summary | grep -E '[0-9] [mnu]s\b|/s\b|measured|tensor_use' ||
  fail "the summary has made-up figures"

# The benchmark launches a kernel with the tensor maps of its plan.
sed -E 's/([=<x])4096/\172/g' configs/kernels/gpu/matmul_f16_4096_gelu.mlir >mapped.mlir
bin/lowtune emit mapped.mlir --target cuda --variant schedule=wgmma --format ptx -o mapped.ptx
grep -q tensor_maps mapped.ptx.plan.json || fail "the plan has no tensor map"
bin/gpu_benchmark --cubins . mapped.mlir --samples 1 >/dev/null || fail "the benchmark, with tensor maps"

# The library check tells one program from another.
# shellcheck source=/dev/null
source programs.sh
doubling 64 >doubles.mlir
sed s/addf/mulf/ doubles.mlir >squares.mlir
bin/lowtune emit doubles.mlir --target cuda --variant default --format so -o gpu.so
bin/lowtune emit squares.mlir --target cpu --variant default --format so -o cpu.so
for way in host device in-place small-stack graph-first; do
  ! bin/gpu_library_check $way ./gpu.so ./cpu.so --function doubling --inputs 64 --outputs 64 2>error ||
    fail "a wrong library passes on $way"
  grep "call 1 differs from the CPU's" error
done
