#!/usr/bin/env bash
# wheel.sh BUILD PYTHON: the README's example runs from the wheel, with no LLVM and no compiler.
set -euo pipefail
build=$1 python=$2
checkout=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
venv="$scratch/new café"

fail() {
  echo "FAILED: $*"
  exit 1
}

wheel=$("$checkout/packaging/wheel/pack.sh" "$build" "$python")
[[ $wheel =~ manylinux_2_([0-9]+)_x86_64 ]] || fail "$wheel is not for manylinux"
((BASH_REMATCH[1] <= 35)) || fail "$wheel is not for Ubuntu 22.04"

cd "$scratch"
"$python" -m venv --without-pip "$venv"
"$checkout/.deps/python/bin/uv" pip install --quiet --python "$venv" "${wheel}[torch]" \
  --constraints "$checkout/tests/python/requirements.txt"

# alone COMMAND...: runs it with only the environment's programs, and notes the files that it uses.
alone() {
  strace -f --seccomp-bpf -qq -z -e trace=openat,execve -e signal=none -A -o opened \
    env -i PATH="$venv/bin" HOME="$scratch" "$@"
}

awk '/^```/ && within { exit } within; /^```python$/ { within = 1 }' "$checkout/README.md" >example.py
grep -q lowtune example.py || fail "the README has no Python example"
# Each of these has an LLVM of its own.
printf '\nimport torch_mlir.ir, triton\n' >>example.py
alone python example.py

cp "$checkout/configs/kernels/matmul_256.mlir" .
alone lowtune tune matmul_256.mlir --target cpu --trials 2 --db command.db
alone python -c '
import lowtune
[ranking] = lowtune.best(db="command.db").rankings
assert ranking.winner.task.kind == "matmul", ranking'

grep -q 'site-packages/lowtune/.*lowtune-worker' opened || fail "the trace lacks the workers"
! grep -E 'llvm-[0-9]|libLLVM|libMLIR\.so|libtoml' opened || fail "it reaches for the system's LLVM"
! grep -F -e "$checkout/" -e "$build/" opened || fail "it reaches for the checkout"
! grep -E 'execve\("[^"]*/(cc|c\+\+|gcc|g\+\+|clang[^/"]*|as|ld(\.[a-z]+)?)"' opened || fail "it runs a compiler"
