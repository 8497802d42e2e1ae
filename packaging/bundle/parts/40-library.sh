# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part library 1 "that network as a library: on host memory, on device memory and in a caller's graph"

part_library() {
  local way side file=$scratch/network.mlir
  side=$(network_side)
  begin "library emit"
  needs_gpu || return
  if ! host_has cc; then
    verdict skipped "emit --format so needs a C compiler, and none is on PATH"
    return
  fi
  network "$side" >"$file"
  lowtune_does 60 emit "$file" --format so -o "$scratch/gpu.so" || return
  attempt 60 "$lowtune" emit "$file" --target cpu --threads 1 --variant default --db "$database" \
    --format so -o "$scratch/cpu.so" || return
  verdict ok ""
  for way in host device in-place small-stack graph graph-first; do
    begin "library $way"
    attempt 30 "$bundle/bin/gpu_library_check" "$way" "$scratch/gpu.so" "$scratch/cpu.so" \
      --function network --inputs $((side * side * 3)) --outputs 10 &&
      verdict ok "it agrees with the CPU's"
  done
}
