#!/usr/bin/env bash
# unpacked.sh ARCHIVE: the bundle passes its acceptance script, without this machine's LLVM.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/an empty folder"
cd "$scratch/an empty folder"
tar -xf "$1"
bundle=$PWD/lowtune-gpu

fail() {
  echo "FAILED: $*"
  exit 1
}

newest=$(objdump -T "$bundle"/{bin,lib}/* | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
[[ $(printf '%s\n' "$newest" GLIBC_2.35 | sort -V | tail -1) == GLIBC_2.35 ]] ||
  fail "the bundle needs $newest"

# What a tuning run and its workers open. Without a PATH they cannot start Python.
strace -f -qq -z -e trace=openat,execve -o "$scratch/opened" -E PATH=/none "$bundle/bin/lowtune" tune \
  "$bundle/traps/prime_extents.mlir" --target cuda:sm_90 --emulate --trials 2 --db "$scratch/db"
grep -q 'lowtune-gpu/.*lowtune-worker' "$scratch/opened" || fail "the trace lacks the workers"
! grep -E 'llvm-[0-9]|libLLVM|libMLIR' "$scratch/opened" || fail "it reaches for LLVM"
! grep -E '/lib[^/]*\.so' "$scratch/opened" | grep -vF "$bundle/" |
  grep -vE '/lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|cu[a-z]+|nv[a-z-]+)\.so' ||
  fail "it loads a library that a GPU host may lack"

# Without libdevice, GPU code cannot call exp and the like.
if ! "$bundle/bin/lowtune" doctor | grep -E '^libdevice +found' >/dev/null; then
  echo "there is no libdevice, so the traps with math functions are left out"
  grep -lE 'math\.|tosa\.exp' "$bundle"/traps/*.mlir | xargs -d '\n' rm
fi

CUDA_VISIBLE_DEVICES='' \
  "$bundle/accept" --trials 2 results || fail "the acceptance script"
traps=("$bundle"/traps/*.mlir)
(($(grep -c '^ok  *trap ' results/summary.txt) == ${#traps[@]})) || fail "a trap was left out"
(($(find results -type f | wc -l) <= 8)) || fail "it leaves more than 8 files"
grep -q '^NO GPU WAS USED' results/summary.txt || fail "the summary does not say that no GPU ran"
grep -q 'Times estimated, not measured' results/summary.txt || fail "the summary has no winner"
"$bundle/bin/lowtune" best --db results/lowtune.db --json >"$scratch/best"
grep -q '"estimated"' "$scratch/best" || fail "the database has no estimates"
! grep '"measured"' "$scratch/best" || fail "the database has measurements"
