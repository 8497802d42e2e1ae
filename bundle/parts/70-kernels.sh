# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part kernels 8 "the kernels of configs/kernels/gpu, tuned, beside cuBLAS or a device-to-device copy"

# One kernel after another, the products first, so that a short run still gives whole results.
part_kernels() {
  local file files limit folder=$bundle/configs/kernels/gpu end=$((SECONDS + share))
  # Drawing and checking a quarter of a gigabyte takes the host many seconds.
  local least=30
  if $small || $emulate; then
    shrink_kernels "$folder" "$scratch/kernels"
    folder=$scratch/kernels least=0
  fi
  mapfile -t files < <(
    grep -l 'benchmark: matmul' "$folder"/*.mlir
    grep -L 'benchmark: matmul' "$folder"/*.mlir
  )
  local left=${#files[@]}
  for file in "${files[@]}"; do
    begin "kernel $(basename "$file" .mlir)"
    limit=(--time "$(((end > SECONDS ? end - SECONDS : 0) * 2 / 3 / left-- + 1))s")
    if $small || $emulate; then limit=(--trials "$trials"); fi
    if ((part_end - SECONDS < least)); then
      verdict skipped "too little time is left; give --parts kernels, or more --seconds"
    elif tunes_cleanly "$seconds" "$file" "${limit[@]}"; then
      if $emulate; then verdict ok "tuned, and not compared"; else compare_kernel "$file"; fi
    fi
  done
}

# shrink_kernels FROM TO
shrink_kernels() {
  local name
  mkdir "$2"
  for name in gemv_8192 matmul_4096 matmul_f16_1024 transpose_8192; do
    sed -E 's/([=<x])(8192|4096|1024)/\132/g' "$1/$name.mlir" >"$2/${name%_*}_32.mlir"
  done
}

compare_kernel() {
  local name format formats=(ptx) samples=50 ours rate peer theirs ratio
  name=$(basename "$1" .mlir)
  if host_has ptxas; then formats+=(cubin); fi
  if $small; then samples=3; fi
  for format in "${formats[@]}"; do
    lowtune_does 30 emit "$1" --format "$format" -o "$scratch/$name.$format" || return
  done
  attempt 60 "$bundle/bin/gpu_benchmark" --cubins "$scratch" "$1" --samples $samples || return
  IFS='|' read -r _ _ ours rate peer theirs ratio _ < <(grep -m1 "^| $name |" "$log" | sed 's/ *| */|/g')
  verdict ok "" "$ours us, $rate; $peer $theirs us; $ratio of its speed"
}
