# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part model 2 "a small network, tuned and then checked as a whole"

part_model() {
  begin model
  network "$(network_side)" >"$scratch/network.mlir"
  tunes_cleanly 200 "$scratch/network.mlir" --trials "$trials" || return
  if grep -q 'the tuned program agrees with the original' "$log"; then
    verdict ok "it agrees with the original"
    $made_up || report "$(sed -n '/^Times /,$s/^/        /p' "$log")"
  else
    verdict FAILED "it was not checked against the original; see log.txt"
  fi
}
