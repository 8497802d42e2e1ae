# shellcheck shell=bash disable=SC2154 # accept sets the variables.
# The goals for speed on a card, each with its kernels of configs/kernels/gpu, the most telling first.

goals=()
declare -A goal_ratios goal_titles goal_kernels
# By kernel: the microseconds of its peer and of lowtune, where they were measured.
declare -A kernel_times

# goal NAME RATIO TITLE KERNEL...: the geometric mean of the peer's time over lowtune's should be RATIO.
goal() {
  goals+=("$1")
  goal_ratios[$1]=$2 goal_titles[$1]=$3 goal_kernels[$1]=${*:4}
}
goal products 0.9 "bf16 and f16 products against cuBLASLt" \
  matmul_{bf16,f16}_{4096,bert_up,llama,bert_down,bert_projection}
goal gelu 1.05 "products with bias and GELU against cuBLASLt and a kernel" \
  matmul_{bf16,f16}_{4096,bert_up,llama,bert_down,bert_projection}_gelu
goal f32 0.9 "f32 without TF32 against cuBLASLt" matmul_4096
goal memory 0.9 "memory-bound kernels against a device copy" \
  {transpose,gemv}_8192 softmax_32768x1024 layer_norm_8192x4096 {sum,chain}_64m stencil_{2d_8192,3d_384}

# A goal is judged only where all its kernels were measured, at their full size.
report_goals() {
  local goal name where="on $card, tuned, at equal precision"
  if $emulate || $made_up; then where='with no GPU'; fi
  report "" "| $where | target | geometric mean | kernels | verdict |" "| --- | --: | --: | --: | --- |"
  for goal in "${goals[@]}"; do
    report "| ${goal_titles[$goal]} | ${goal_ratios[$goal]} | $(
      for name in ${goal_kernels[$goal]}; do echo "${kernel_times[$name]:-}"; done |
        awk -v target="${goal_ratios[$goal]}" '
          $1 > 0 && $2 > 0 { logs += log($1 / $2); ++known }
          END {
            mean = known ? sprintf("%.3f", exp(logs / known)) : ""
            verdict = !known ? "not measured" : known < NR ? "incomplete" : mean + 0 >= target ? "met" : "missed"
            printf "%s | %d of %d | %s", mean, known, NR, verdict
          }'
    ) |"
  done
}
