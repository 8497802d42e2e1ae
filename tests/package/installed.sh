#!/usr/bin/env bash
# installed.sh tree|deb BUILD LLVM_TOOLS: a moved tree, or the unpacked package, works on its own.
set -euo pipefail
kind=$1 build=$2 llvm_tools=$3
checkout=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
prefix="$scratch/moved café"

fail() {
  echo "FAILED: $*"
  exit 1
}

if [[ $kind == tree ]]; then
  cmake --install "$build" --prefix "$scratch/first" >/dev/null
  mv first "$prefix"
else
  cpack --config "$build/CPackConfig.cmake" -B "$scratch"
  depends=$(dpkg-deb --field lowtune_*.deb Depends)
  for package in libllvm libmlir libsqlite3 'libstdc++'; do
    [[ $depends == *"$package"* ]] || fail "$package is not among: $depends"
  done
  [[ $depends != *-dev* ]] || fail "it depends on development files: $depends"
  dpkg-deb -x lowtune_*.deb unpacked
  mv unpacked/usr "$prefix"
fi
lowtune=$prefix/bin/lowtune
kernel=$prefix/share/lowtune/configs/kernels/matmul_256.mlir

strace -f -qq -e trace=%file -o opened "$lowtune" tune "$kernel" --target cpu --threads 2 --trials 2
! grep -F -e "$checkout/" -e "$build/" opened | grep -v execve || fail "it reaches for the checkout"
grep -q lowtune-worker opened || fail "the trace lacks the workers"
! grep -rlF -e "$checkout" -e "$scratch/first" "$prefix/lib/cmake" || fail "a path is fixed"

"$lowtune" emit "$kernel" --target cpu --threads 2 --format so -o libtuned.so
"$lowtune" emit "$kernel" --target cpu --threads 2 --format mlir -o emitted.mlir
"$llvm_tools/mlir-opt" --load-pass-plugin="$prefix/lib/lowtune-plugin.so" "$kernel" \
  --pass-pipeline='builtin.module(lowtune-apply{target=cpu threads=2})' -o applied.mlir
"$llvm_tools/mlir-opt" emitted.mlir | diff - applied.mlir || fail "the plugin differs from emit"

! ldd "$prefix/lib/liblowtune.so" | grep -E 'LLVM|MLIR' || fail "the library needs LLVM"
if [[ $kind == tree ]]; then
  cmake -S "$checkout/lookup/example" -B ask -G Ninja -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CXX_COMPILER="$llvm_tools/clang++" >/dev/null
  cmake --build ask
  answer=$(ask/ask lowtune.db matmul_256)
  "$lowtune" best --csv >best.csv
  [[ $answer == *:*=* ]] || fail "the library found no winner"
  grep -F "\"${answer#*:}\"" best.csv || fail "the library and best differ"

  # Another program hosts the engine. GCC builds it, as it would for most users.
  cp -r "$checkout/api/example" embed
  cmake -S embed -B embed/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER=g++ \
    -DCMAKE_CXX_FLAGS='-Wall -Werror' >/dev/null
  cmake --build embed/build
  (cd embed && build/embed "$kernel" libembedded.so >said 2>&1) || fail "$(cat embed/said)"
  "$llvm_tools/FileCheck" --match-full-lines --implicit-check-not='{{.}}' <(
    cat <<'END'
CHECK: cancelled run 1
CHECK-NEXT: {{.*}}, f32: {{.*}} after 8 trials, with conversion={{.*}}
CHECK-NEXT: wrote libembedded.so
CHECK-NEXT: wrote libembedded.h
END
  ) <embed/said

  # An upgrade does not reach the workers of a tuner that is running.
  mkfifo late.toml
  "$lowtune" tune "$kernel" --target cpu --trials 2 --db upgraded.db --config late.toml &
  library=$(realpath "$prefix/lib/liblowtune-api.so")
  { rm "$library" && echo broken >"$library"; } >late.toml # This waits until the tuner reads it.
  wait $! || fail "an upgrade broke a running tuner"
fi
