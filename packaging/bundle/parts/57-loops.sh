# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part loops 6 "loop programs: wavefronts, time tiles, histograms, a scan and an argmax"

# A program of configs/, and what keeps the search on the code in question. No program comes twice,
# since its earlier trials would count.
loop_cases() {
  cat <<'END'
polybench/lu --knob schedule=polyhedral
loops/histogram --knob scatter_by=atomics
END
  # The emulator takes all of them only where it is asked for this part.
  if $small || { $emulate && ((${#wanted_parts[@]} == 0)); }; then return; fi
  cat <<'END'
irregular/weighted_histogram --knob scatter_by=copies
irregular/embedding_gradient --knob scatter_by=atomics
loops/prefix_sum --knob schedule=rows
loops/argmax --knob schedule=rows
polybench/cholesky --knob schedule=polyhedral
polybench/trmm --knob schedule=polyhedral
polybench/trisolv --knob schedule=polyhedral
polybench/floyd_warshall --knob schedule=polyhedral
polybench/nussinov --knob schedule=polyhedral
polybench/seidel_2d --knob schedule=polyhedral
polybench/jacobi_2d --knob schedule=polyhedral --alternatives own_loops=all
loops/alignment --knob schedule=polyhedral
END
}

part_loops() {
  local line words cases folder=$bundle/configs
  if $small || $emulate; then folder=$bundle/mini; fi
  mapfile -t cases < <(loop_cases)
  for line in "${cases[@]}"; do
    read -ra words <<<"$line"
    begin "loops ${words[0]#*/} ${words[2]#*=}"
    has_time 2 "run it with --parts loops" || continue
    tunes_cleanly 60 "$folder/${words[0]}.mlir" "${words[@]:1}" --search random --trials "$trials" \
      --json && verdict ok "$(sum_of new_trials) new variants"
  done
  check_wavefronts_in_a_library
}

# A task's own launches become nodes of the library's graph, or of the caller's.
check_wavefronts_in_a_library() {
  local way file=$scratch/sweeps.mlir
  begin "loops library"
  needs_gpu || return
  if ! host_has cc; then
    verdict skipped "emit --format so needs a C compiler, and none is on PATH"
    return
  fi
  sweeps 32 100 >"$file"
  lowtune_does 60 emit "$file" --variant one_block=no,tile_steps=8,tile_columns=16,tile_threads=32 \
    --format so -o "$scratch/gpu.so" || return
  attempt 60 "$lowtune" emit "$file" --target cpu --threads 1 --variant default --db "$database" \
    --format so -o "$scratch/cpu.so" || return
  for way in host graph; do
    attempt 30 "$bundle/bin/gpu_library_check" "$way" "$scratch/gpu.so" "$scratch/cpu.so" \
      --function sweeps --inputs 100 --outputs 100 || return
  done
  verdict ok "it agrees with the CPU's"
}
