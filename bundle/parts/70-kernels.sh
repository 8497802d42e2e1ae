# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part kernels 8 "the kernels of configs/kernels/gpu, tuned, beside cuBLAS or a device-to-device copy"

part_kernels() {
  local name folder=$bundle/configs/kernels/gpu limit=(--time "$((share / 2 + 1))s")
  if $small || $emulate; then
    mkdir "$scratch/kernels"
    for name in gemv_8192 matmul_4096 matmul_f16_1024 transpose_8192; do
      sed -E 's/([=<x])(8192|4096|1024)/\164/g' "$folder/$name.mlir" \
        >"$scratch/kernels/${name%_*}_64.mlir"
    done
    folder=$scratch/kernels limit=(--trials "$trials")
  fi
  begin "kernels tune"
  # The winners are worth timing even where some variant has failed.
  tunes_cleanly "$seconds" "$folder" "${limit[@]}" && verdict ok ""
  report_figures '^Times '
  begin "kernels benchmark"
  needs_gpu && run_benchmark "$folder"/*.mlir
}

run_benchmark() {
  local file format formats=(ptx)
  if host_has ptxas; then formats+=(cubin); fi
  for file in "$@"; do
    for format in "${formats[@]}"; do
      lowtune_does 30 emit "$file" --format "$format" \
        -o "$scratch/$(basename "$file" .mlir).$format" || return
    done
  done
  attempt 200 "$bundle/bin/gpu_benchmark" --cubins "$scratch" "$@" &&
    verdict ok "$# kernels agree with cuBLAS or with plain loops"
  report_figures '^- GPU: '
}
