# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part counters 1 "hardware counters of an f16 product"

part_counters() {
  local side=512 counter figures=''
  if $small; then side=32; fi
  begin counters
  needs_gpu || return
  product f16 $side $side $side >"$scratch/counted.mlir"
  tunes_cleanly 90 "$scratch/counted.mlir" --trials 1 --counters --json || return
  if grep -q ERR_NVGPUCTRPERM "$log"; then
    verdict skipped "this user may not read the counters (ERR_NVGPUCTRPERM)"
    return
  elif grep -q 'counters were collected' "$log"; then
    verdict FAILED "$(grep -m1 'counters were collected' "$log" | cut -c10-300)"
    return
  fi
  for counter in achieved_occupancy l2_bytes tensor_use; do
    if ! values_of $counter | grep -qE '^[0.]*[1-9]'; then
      verdict FAILED "$counter is 0 or missing"
      return
    fi
    figures+="${figures:+, }$counter $(printf %.3g "$(values_of $counter)")"
  done
  verdict ok "" "$figures"
}
