# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part recipe 1 "stock passes on a loop of launches, with host code and scalars between them"

# Each step adds to a row the maximum of the one before, found by the host, times a scalar argument.
scaled_rows() {
  cat <<'END'
func.func @scaled_rows(%alpha: f32, %x: memref<4x256xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %t = 1 to 4 {
    %most = affine.for %i = 0 to 256 iter_args(%s = %zero) -> f32 {
      %v = affine.load %x[%t - 1, %i] : memref<4x256xf32>
      %next = arith.maximumf %s, %v : f32
      affine.yield %next : f32
    }
    affine.parallel (%i) = (0) to (256) {
      %v = affine.load %x[%t, %i] : memref<4x256xf32>
      %w = arith.mulf %most, %alpha : f32
      %u = arith.addf %v, %w : f32
      affine.store %u, %x[%t, %i] : memref<4x256xf32>
    }
  }
  return
}
END
}

tiled_pipeline() {
  cat <<'END'
pipeline = [
  "lower-affine",
  "func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=${block}})",
  "func.func(gpu-map-parallel-loops,convert-parallel-loops-to-gpu)",
]
[knobs]
block = [32, 128]
END
}

part_recipe() {
  begin "recipe"
  scaled_rows >"$scratch/scaled_rows.mlir"
  tiled_pipeline >"$scratch/tiled.toml"
  tunes_cleanly 60 "$scratch/scaled_rows.mlir" --recipe "$scratch/tiled.toml" --trials 2 --json &&
    verdict ok "$(sum_of new_trials) new variants"
}
