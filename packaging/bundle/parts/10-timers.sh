# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part timers 2 "both kinds of CUPTI record against CUDA events"

part_timers() {
  local name blocks=100000 kernels=(matmul_256 matmul_1024)
  if $small; then blocks=10 kernels=(); fi
  begin "timers $blocks blocks"
  needs_gpu || return
  write_grid "$blocks" "$scratch/grid.mlir" && compare_timers "$scratch/grid.mlir"
  for name in "${kernels[@]}"; do
    begin "timers $name"
    compare_timers "$bundle/configs/kernels/$name.mlir"
  done
}

# write_grid BLOCKS FILE: grows a program until its default config launches at least so many.
write_grid() {
  local each grid
  for each in 512 1024 2048 4096; do
    doubling $(($1 * each)) >"$2"
    lowtune_does 30 emit "$2" --variant default --format ptx -o "$scratch/grid.ptx" || return
    grid=$(sed -n '/"grid"/{n;s/[ ,]//g;p;q}' "$scratch/grid.ptx.plan.json")
    ((grid < $1)) || return 0
  done
  verdict FAILED "the default config launches only $grid blocks"
  return 1
}

compare_timers() {
  local timer times
  for timer in cupti cupti-concurrent events; do
    tunes_cleanly 40 "$1" --timer "$timer" --trials 1 --json || return
  done
  mapfile -t times < <(values_of default_us | xargs -r printf '%.3f\n')
  local figures="cupti ${times[0]:-no} us, concurrent ${times[1]:-no} us, events ${times[2]:-no} us"
  if ((${#times[@]} == 3)) && timers_agree "${times[@]/./}"; then
    verdict ok "" "$figures"
  else
    verdict FAILED "they disagree" "$figures"
  fi
}

# In nanoseconds. Serial records and events take in a cost of their own, of some microseconds.
# Concurrent records instrument each block, so they may read much more.
timers_agree() {
  local serial=$((10#$1)) concurrent=$((10#$2)) events=$((10#$3))
  local kernel=$((serial < concurrent ? serial : concurrent))
  local least=$((kernel * 90 / 100 - 1000)) most=$((kernel * 110 / 100 + 10000))
  ((kernel > 0 && serial <= most && events >= least && events <= most))
}
