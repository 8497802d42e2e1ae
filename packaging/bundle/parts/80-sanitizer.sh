# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part sanitizer 3 "an f16 product, the network, loop programs and the traps under compute-sanitizer"

part_sanitizer() {
  local tool sanitizer last=$part_end
  sanitizer=$(PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin command -v compute-sanitizer)
  product f16 203 136 330 >"$scratch/product.mlir"
  network "$(network_side)" >"$scratch/network.mlir"
  part_end=$(((SECONDS + last) / 2))
  for tool in memcheck racecheck; do
    begin "$tool"
    if $emulate || $made_up; then
      verdict skipped "needs a GPU; the emulator has made its own checks of bounds and races"
    elif [[ -z $sanitizer ]]; then
      verdict skipped "compute-sanitizer is not installed"
    else
      sanitize "$sanitizer" "$tool"
    fi
    part_end=$last
  done
}

# A search starts with the default config and the winners under other circumstances, so two trials
# by events run the winners of earlier parts. They go into a copy, since their times mean nothing.
sanitize() {
  rm -f "$scratch"/lowtune.db*
  if [[ -f $database ]]; then cp "$database"* "$scratch"; fi
  # The kernels run in workers, which lowtune ends by a signal: the sanitizer's exit status cannot
  # tell that from a finding, so its report decides.
  within "$seconds" "$1" --tool "$2" --target-processes all --report-api-errors no \
    "$lowtune" tune "$scratch"/{product,network}.mlir "${traps[@]}" "${target[@]}" --timer events \
    "$bundle"/mini/{polybench/lu,loops/histogram,loops/prefix_sum}.mlir \
    --trials 2 --db "$scratch/lowtune.db"
  local status=$? finding='^=+ +(Invalid|Misaligned|Out.of.range|Illegal|.*Race reported'
  finding+='|.*hazard detected|.*not supported|.*[Ii]nternal [Ss]anitizer)'
  finding+="|$failed_trial|^lowtune: error"
  if grep -qE "$finding" "$log"; then
    verdict FAILED "$(grep -m1 -E "$finding" "$log" | cut -c-300)"
  elif ((status == 124)); then
    verdict FAILED "out of time; see log.txt"
  elif grep -q '^Times measured' "$log"; then
    verdict ok "no finding"
  else
    verdict FAILED "lowtune did not finish; see log.txt"
  fi
}
