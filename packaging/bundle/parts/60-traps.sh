# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part traps 5 "random variants of each trap, checked against the original"

part_traps() {
  local file
  for file in "${traps[@]}"; do
    begin "trap $(basename "$file" .mlir)"
    tunes_cleanly 60 "$file" --search random --trials "$trials" --json &&
      verdict ok "$(sum_of new_trials) new variants"
  done
}
