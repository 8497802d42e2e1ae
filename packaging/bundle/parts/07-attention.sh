# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part attention 8 "fused attention, by the threads, by mma.sync and by wgmma"

# Most are in f16 and short, where the output check is tight. The second has more tiles of queries
# than the card has multiprocessors, and the last splits its keys.
part_attention() {
  local unit shape files=() units=(threads)
  local shapes=('f16 3 200 333 72 none' 'f16 70 384 384 64 causal' 'f16 4 500 500 128 data'
    'bf16 2 150 150 32 causal' 'f16 6 1 900 64 none')
  if $small || $emulate; then shapes=('f16 1 20 40 16 causal'); fi
  for shape in "${shapes[@]}"; do
    files+=("$scratch/attention_${shape// /_}.mlir")
    # shellcheck disable=SC2086 # The shape is several words.
    attention $shape >"${files[-1]}"
  done
  if ((${architecture#sm_} >= 80)); then units+=(mma); fi
  if [[ $architecture == sm_90 ]]; then units+=(wgmma); fi
  for unit in "${units[@]}"; do
    begin "attention $unit"
    tunes_cleanly 180 "${files[@]}" --alternatives fuse_attention=yes --knob schedule=attention \
      --knob "attention_unit=$unit" --search random --trials "$trials" --json &&
      verdict ok "$(sum_of new_trials) new variants; the winners pass on harsh data"
  done
}
