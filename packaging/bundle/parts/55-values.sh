# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part values 2 "functions and products on infinities, NaNs, signed zeros and subnormal numbers"

# tune checks each winner on harsh data. The emulator only approximates what the card's special
# function units and tensor cores make of it.
part_values() {
  local type types=(f16 bf16 f32 f64)
  if $small || $emulate; then types=(f32); fi
  for type in "${types[@]}"; do
    begin "values $type"
    extremes "$type" >"$scratch/extremes.mlir"
    product "$type" 40 24 50 >"$scratch/product.mlir"
    tunes_cleanly 60 "$scratch"/{extremes,product}.mlir --trials 2 &&
      verdict ok "the winners pass on harsh data"
  done
}
