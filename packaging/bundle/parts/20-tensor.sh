# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part tensor 2 "f16, bf16 and TF32 products on the tensor cores"

part_tensor() {
  local type shape shapes=('1024 1024 1024' '203 136 330')
  if $small || $emulate; then shapes=('40 24 48'); fi
  for type in f16 bf16 tf32; do
    for shape in "${shapes[@]}"; do
      begin "tensor $type ${shape// /x}"
      # shellcheck disable=SC2086 # The shape is three words.
      product "${type#t}" $shape >"$scratch/product.mlir"
      check_tensor_cores "$type" "$scratch/product.mlir"
    done
  done
}

# tune names the fastest config within the knobs. That has run and agreed with the original, and so
# has an instruction in its PTX.
check_tensor_cores() {
  local program=("$2") config instruction
  if [[ $1 == tf32 ]]; then program+=(--precision tf32); fi
  tunes_cleanly 60 "${program[@]}" --knob schedule=mma --search random --trials "$trials" --json ||
    return
  config=$(grep -m1 -oE '[a-z_0-9=,]+,schedule=mma(,[a-z_]+=[a-z0-9]+)*' "$log")
  if [[ -z $config ]]; then
    verdict FAILED "no variant of schedule=mma passed"
    return
  fi
  lowtune_does 30 emit "${program[@]}" --variant "$config" --format ptx -o "$scratch/product.ptx" ||
    return
  if instruction=$(grep -m1 -oE "mma\.sync[.a-z0-9]*\.$1\.$1\.f32" "$scratch/product.ptx"); then
    verdict ok "$(sum_of new_trials) new variants; the fastest has $instruction"
  else
    verdict FAILED "the fastest variant has no tensor-core instruction for $1"
  fi
}
