# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part kernels 16 "the kernels of configs/kernels/gpu, tuned, beside cuBLASLt or a device-to-device copy"

part_kernels() {
  local name file queue limit time folder=$bundle/configs/kernels/gpu
  # Drawing and checking a quarter of a gigabyte takes the host many seconds.
  local least=20
  local end=$((SECONDS + share - least))
  mapfile -t queue < <(kernels_in_order "$folder")
  if $small || $emulate; then queue=("${queue[@]:0:${#chosen_goals[@]}}") least=0; fi
  local left=${#queue[@]}
  for name in "${queue[@]}"; do
    file=$folder/$name.mlir time=$(((end > SECONDS ? end - SECONDS : 0) * 2 / 3 / left-- + 1))
    limit=(--time "${time}s")
    if $small || $emulate; then
      name=${name}_shrunk limit=(--trials "$trials") time=$seconds
      sed -E 's/([=<x])(8192|4096)/\132/g' "$file" >"$scratch/$name.mlir"
      file=$scratch/$name.mlir
    fi
    begin "kernel $name"
    # lowtune would wait for hours on so large a default config that hangs.
    has_time "$least" "give --parts kernels or --goals" &&
      lowtune_does $((2 * time + 40)) tune "$file" "${limit[@]}" --json && compare_kernel "$file"
  done
  report_goals
}

# kernels_in_order FOLDER: the goals take turns, so that a short run has something for each. Without
# --goals, the kernels that belong to none follow.
kernels_in_order() {
  local goal name turn
  for goal in "${chosen_goals[@]}"; do
    turn=0
    for name in ${goal_kernels[$goal]}; do echo "$((turn++)) $name"; done
  done | sort -sn | cut -d' ' -f2
  ((${#wanted_goals[@]} == 0)) || return 0
  for name in "$1"/*.mlir; do
    name=$(basename "$name" .mlir)
    # The peer of attention is PyTorch, which experiments/hopper/attention.py runs.
    [[ " ${goal_kernels[*]} " == *" $name "* || $name == attention_* ]] || echo "$name"
  done
}

# A variant that failed fails the step, but the winner has passed, and still gives its figure.
compare_kernel() {
  local name format formats=(ptx) samples=50 ours rate peer theirs ratio others figures
  local outcome=ok detail
  name=$(basename "$1" .mlir)
  detail="$(sum_of new_trials) variants, $(grep '"config"' "$log" | grep -m1 -oE 'schedule=[a-z]+')"
  if grep -qE "$failed_trial" "$log"; then outcome=FAILED detail=$(first_failed_trial); fi
  if $emulate; then
    verdict $outcome "$detail; not compared"
    return
  fi
  if host_has ptxas; then formats+=(cubin); fi
  if $small; then samples=3; fi
  for format in "${formats[@]}"; do
    lowtune_does 30 emit "$1" --format "$format" -o "$scratch/$name.$format" || return
  done
  attempt 60 "$bundle/bin/gpu_benchmark" --cubins "$scratch" "$1" --samples $samples || return
  IFS='|' read -r _ _ ours rate peer theirs ratio others _ < <(grep -m1 "^| $name |" "$log" | sed 's/ *| */|/g')
  # shellcheck disable=SC2004,SC2034 # It is goals.sh's associative array.
  $made_up || kernel_times[$name]="$theirs $ours"
  figures="$ours us, $rate; $peer $theirs us; $ratio of its speed${others:+; $others}"
  verdict $outcome "$detail" "$figures"
}
