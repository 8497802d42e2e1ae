# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part quantized 2 "products with weights of 4 and 8 bits, and scales for their groups"

part_quantized() {
  local bits rows files types=(i4 i8) heights=(1 16 200) size='384 16'
  if $small || $emulate; then types=(i4) heights=(2) size='16 2'; fi
  for bits in "${types[@]}"; do
    begin "quantized $bits"
    files=()
    for rows in "${heights[@]}"; do
      files+=("$scratch/quantized_$rows.mlir")
      # shellcheck disable=SC2086 # The size is two words.
      quantized "$bits" f16 "$rows" $size >"${files[-1]}"
    done
    tunes_cleanly 60 "${files[@]}" --search random --trials "$trials" --json &&
      verdict ok "$(sum_of new_trials) new variants"
  done
}
