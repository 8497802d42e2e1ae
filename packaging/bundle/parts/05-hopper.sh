# shellcheck shell=bash disable=SC2154 # accept sets the variables.
part hopper 5 "schedule=wgmma, one mechanism after another"

# A case is the one that it builds on, with a few changes. So where it fails and that one has passed,
# the changes name the cause. Keys in capitals describe the program, as `product` takes them. The
# others are the knobs wgmma_KEY. One that is only inherited lapses where a program has no such choice.
hopper_cases() {
  cat <<'END'
tile          -            TYPE=f16 M=64 N=64 K=64 A=mk B=nk rows=64 columns=64 depth=64 stages=2 consumers=one blocks=0 band=1 split=1 feed_a=tma feed_b=tma store=threads
tma_store     tile         store=tma
swizzle_64    tile         depth=32
swizzle_32    tile         depth=16
ring          tile         K=832
stages        ring         stages=5
deep          ring         K=896 depth=128
b_major_n     ring         B=kn
b_major_n_64  b_major_n    N=32 columns=32
b_major_n_32  b_major_n    N=16
a_major_m     ring         A=km
threads_a     ring         feed_a=threads
threads_b     b_major_n    feed_b=threads
grid          b_major_n    M=256 N=768 K=320 store=tma
columns_96    grid         columns=96
columns_256   grid         columns=256
rows_128      grid         rows=128
cooperative   rows_128     consumers=cooperative
ragged        grid         M=200 N=136 K=328
odd_strides   ragged       M=203 N=135 K=331 feed_a=threads feed_b=threads
packed        odd_strides  feed_a=packed feed_b=packed
convolution   threads_a    M=192 K=64 WINDOW=3
gelu          grid         EPILOGUE=gelu
narrowed      grid         EPILOGUE=f16
bf16          ring         TYPE=bf16
tf32          ring         TYPE=f32 PRECISION=tf32 depth=32
tf32_major_n  tf32         B=kn feed_b=threads
int8          ring         TYPE=i8 K=896 depth=128
e4m3_widened  ring         TYPE=f8E4M3FN feed_a=threads feed_b=threads
e5m2_widened  e4m3_widened TYPE=f8E5M2
e4m3          int8         TYPE=f8E4M3FN PRECISION=tf32
e5m2          e4m3         TYPE=f8E5M2
split         ring         K=1024 split=4
band          grid         band=2
persistent    grid         M=896 K=192 blocks=78
pingpong      persistent   consumers=pingpong
fullest       cooperative  TYPE=bf16 M=1400 N=1800 K=200 EPILOGUE=gelu columns=256 stages=3 blocks=78 band=4
END
}

part_hopper() {
  begin hopper
  if [[ $architecture != sm_90 ]]; then
    verdict skipped "only sm_90 has wgmma, and this card is $architecture"
    return
  fi
  local name base changes postponed=() count=-0
  if $small || { $emulate && ((${#wanted_parts[@]} == 0)); }; then count=2; fi
  local -A settings=([-]='') hung=()
  while read -r name base changes; do
    settings[$name]="${settings[$base]} $changes"
    # It would most likely hang too, so the cases that can tell something new go first.
    if [[ -v hung[$base] ]]; then
      hung[$name]=1 postponed+=("$name $base $changes")
    else
      hopper_case "$name" "$base" "$changes"
    fi
  done < <(hopper_cases | head -n $count)
  for name in "${postponed[@]}"; do
    read -r name base changes <<<"$name"
    hopper_case "$name" "$base" "$changes"
  done
  if ((${#hung[@]} == 0)); then hopper_random_variants; fi
}

# hopper_case NAME BASE CHANGES. `run` builds one config and nothing else, where `tune` would also try
# the default. The CPU's results for the same inputs are the reference.
hopper_case() {
  local setting folder=$scratch/hopper/$1 deadline=20 reference wrong what="$2 with $3" own=$3
  local -A keys=([PRECISION]=default)
  if [[ $2 == - ]]; then what='the simplest' own=''; fi
  if $emulate || $made_up; then deadline=120; fi
  begin "hopper $1"
  has_time 5 "give --parts hopper" || return
  for setting in ${settings[$1]}; do keys[${setting%=*}]=${setting#*=}; done
  prepare_reference || return
  within "$deadline" "$lowtune" run "$reference/program.mlir" "${target[@]}" --db "$database" \
    --precision "${keys[PRECISION]}" --variant "$(wgmma_config "$own")" --output-dir "$folder" \
    --input "$reference"/inputs/result*.npy
  case $? in
  0) ;;
  124) hung[$1]=1 && verdict FAILED "$what: out of time" && return ;;
  *) verdict FAILED "$what: $(tail -1 "$log" | sed 's|.*/program.mlir: ||' | cut -c-300)" && return ;;
  esac
  wrong=$(differences "$folder/result0.npy" "$reference/result0.npy" "${keys[M]}" "${keys[N]}")
  if [[ -z $wrong ]]; then verdict ok "$what"; else verdict FAILED "$what: $wrong"; fi
}

# Sets `reference` to a folder with the text, knobs, inputs and result of the program in `keys`.
prepare_reference() {
  local key words=() cpu=(--target cpu --threads 1 --variant default --db "$database")
  for key in TYPE M N K A B WINDOW EPILOGUE; do words+=("${keys[$key]:-}"); done
  reference=$scratch/hopper/$(printf '%s_' "${words[@]}")${keys[PRECISION]}
  [[ ! -f $reference/result0.npy ]] || return 0
  mkdir -p "$reference"
  product "${words[@]}" >"$reference/program.mlir"
  small_integers_for "$reference/program.mlir" >"$reference/inputs.mlir"
  attempt 30 "$lowtune" space "$reference/program.mlir" --target cuda:sm_90 \
    --precision "${keys[PRECISION]}" || return
  grep -oE '\bwgmma_[a-z_]+' "$log" >"$reference/knobs"
  attempt 30 "$lowtune" run "$reference/inputs.mlir" "${cpu[@]}" --output-dir "$reference/inputs" &&
    attempt 30 "$lowtune" run "$reference/program.mlir" "${cpu[@]}" --output-dir "$reference" \
      --input "$reference"/inputs/result*.npy
}

# wgmma_config CHANGES: the knobs in `keys`. lowtune refuses one of the CHANGES that it cannot make.
wgmma_config() {
  local key
  printf schedule=wgmma
  for key in "${!keys[@]}"; do
    if [[ $key == [a-z]* && " $1" == *" $key="* ]] || grep -qx "wgmma_$key" "$reference/knobs"; then
      printf ',wgmma_%s=%s' "$key" "${keys[$key]}"
    fi
  done
}

# elements FILE COUNT: those of a .npy file, one a line. An f16 is given by its bits.
elements() {
  local format
  format=$(head -c 64 "$1" | grep -aoE '<[fi][24]' | sed 's/<//; s/i/d/; s/f2/u2/')
  tail -c $(($2 * ${format:1})) "$1" | od -An -v -w"${format:1}" -t "$format"
}

# differences GOT EXPECTED ROWS COLUMNS: says where two .npy files differ, if they do. Sums of small
# integers are exact in every type and order, so the tolerance serves GELU alone.
differences() {
  cmp -s "$1" "$2" && return
  paste <(elements "$1" $(($3 * $4))) <(elements "$2" $(($3 * $4))) |
    awk -v columns="$4" -v count=$(($3 * $4)) '
      NF != 2 || /nan|inf/ || ($1 - $2) ^ 2 > 1e-10 * (1 + $2 ^ 2) {
        if (!wrong++)
          first = sprintf("[%d, %d] is %s instead of %s", int((NR - 1) / columns), (NR - 1) % columns, $1, $2)
      }
      END { if (wrong || NR != count) printf "%d of %d results are wrong; %s", wrong, count, first }'
}

# With tune's own checks: on fractions that have to be rounded, and on harsh data.
hopper_random_variants() {
  local type types=(f16 bf16 f32 i8 f8E4M3FN) shape=(328 264 400) precision
  if $small || $emulate; then types=(f16) shape=(72 40 80); fi
  for type in "${types[@]}"; do
    begin "hopper random $type"
    has_time 10 "give --parts hopper" || continue
    precision=default
    if [[ $type == f32 ]]; then precision=tf32; fi
    product "$type" "${shape[@]}" >"$scratch/product.mlir"
    tunes_cleanly 60 "$scratch/product.mlir" --precision $precision --knob schedule=wgmma \
      --search random --trials "$trials" --json && verdict ok "$(sum_of new_trials) new variants"
  done
}
