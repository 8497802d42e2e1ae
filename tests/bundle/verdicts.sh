#!/usr/bin/env bash
# verdicts.sh CHECKOUT: what the acceptance script makes of a GPU host, played by stand-in programs.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir bin traps
cp -r "$1"/packaging/bundle/{accept,steps.sh,programs.sh,goals.sh,parts} .
mkdir -p configs/kernels/gpu
cp "$1"/configs/kernels/gpu/{chain_64m,matmul_4096,matmul_f16_1024}.mlir configs/kernels/gpu
touch traps/one.mlir

cat >bin/lowtune <<'END'
#!/usr/bin/env bash
if [[ $1 == doctor ]]; then
  architecture=sm_90
  [[ $FAULT == ampere ]] && architecture=sm_80
  printf '%s  found  %s\n' gpu "Stand-in H1, $architecture, driver CUDA 13.0" ptxas stand-in
  [[ $FAULT == no_compiler ]] || echo 'cc  found  stand-in'
  exit
fi
[[ $FAULT == hang ]] && trap '' TERM && sleep 600
[[ $FAULT == crash ]] && exit 1
[[ $FAULT == wrong ]] && echo 'lowtune: task 1: 1 of 8 new trials failed; with wrong_result' >&2
[[ $FAULT == harsh ]] && echo 'lowtune: task 1: a variant that had passed was retracted, with a NaN' >&2
[[ $* =~ --db\ ([^ ]+) ]] && touch "${BASH_REMATCH[1]}"
[[ $1 == space ]] && echo 'wgmma_depth wgmma_store' && exit
if [[ $* =~ ^run.*--output-dir\ ([^ ]+) ]]; then
  folder=${BASH_REMATCH[1]} last='\0\0\0\0'
  case $FAULT:$folder in
  misplaced:*/tile) last='\0\0\200\77' ;;
  unwritten:*/tile) last='\377\377\377\377' ;;
  rounded:*/tile) last='\0\0\0\60' ;;
  stuck:*/ring) exit 124 ;;
  sticky:*/tile) echo 'lowtune: error: CUDA_ERROR_ILLEGAL_INSTRUCTION' && exit 1 ;;
  esac
  mkdir -p "$folder"
  printf "<f4%16380s$last" | tr ' ' '\0' >"$folder/result0.npy"
  exit
fi
if [[ $* =~ ^emit.*\ -o\ ([^ ]+) ]]; then
  blocks=100000 types=(f16.f16 bf16.bf16 tf32.tf32)
  [[ $FAULT == few_blocks ]] && blocks=99999
  [[ $FAULT == no_bf16 ]] && unset 'types[1]'
  printf 'mma.sync.aligned.row.col.f32.%s.f32\n' "${types[@]}" >"${BASH_REMATCH[1]}"
  printf '"grid": [\n  %s,\n' $blocks >"${BASH_REMATCH[1]}.plan.json"
  exit
fi
micros=1.0e+02 schedule=mma tensor_use=0.25
[[ $* == *"timer events"* ]] && micros=104.25 && [[ $FAULT == events ]] && micros=208.5
[[ $* == *cupti-concurrent* ]] && micros=300 && [[ $FAULT == concurrent ]] && micros=50
[[ $FAULT == no_mma ]] && schedule=staged
[[ $FAULT == idle_cores ]] && tensor_use=0
[[ $FAULT == denied ]] && echo 'lowtune: no counters were collected: (ERR_NVGPUCTRPERM)'
[[ $FAULT == uncounted ]] && echo 'lowtune: no counters were collected: CUPTI error 15'
[[ $FAULT == unchecked ]] || echo 'lowtune: f.mlir: the tuned program agrees with the original'
echo 'Times measured on a stand-in:'
printf '  "%s": %s,\n' config "\"index_bits=32,schedule=$schedule\"" default_us $micros new_trials 8 \
  achieved_occupancy 0.5 l2_bytes 4096 tensor_use $tensor_use
END
cat >bin/compute-sanitizer <<'END'
#!/usr/bin/env bash
[[ $FAULT == overrun ]] && echo '========= Invalid __global__ write of size 4 bytes'
[[ $FAULT == race ]] && echo '========= Error: Race reported between Write access at k+0x70'
[[ $FAULT == unstarted ]] && exit 255
while [[ $1 != */lowtune ]]; do shift; done
"$@"
END
cat >bin/gpu_benchmark <<'END'
#!/usr/bin/env bash
name=$(basename "$3" .mlir)
theirs=18.0
[[ $FAULT == slower && $name == sum_64m ]] && theirs=9.0
[[ $FAULT == peer && $name == chain_64m ]] && exit 1
[[ -f $2/$name.cubin ]] && echo "| $name | 20.0 | 7.5 GB/s | copy | $theirs | 0.90 | other 1.10 | 1% |"
END
cat >bin/gpu_library_check <<'END'
#!/usr/bin/env bash
[[ $FAULT != "$1" ]]
END
chmod +x bin/*

# expect FAULT STATUS PATTERN [OPTION...]
expect() {
  local status=0
  FAULT=$1 PATH=$PWD/bin:$PATH ./accept "${@:4}" "$1" >output 2>&1 || status=$?
  ((status == $2)) && grep -qE "$3" output && return
  echo "FAILED: with '$1', expected status $2 and /$3/, but got $status and:"
  cat output
  exit 1
}

expect none 0 '^[0-9]+ ok, 0 failed, 0 skipped, on the GPU'
[[ $(grep -oE '^[a-z]+:' output | head -3 | xargs) == 'hopper: attention: timers:' ]]
for part in hopper attention timers kernel tensor quantized model library counters values loops trap recipe memcheck; do
  grep -q "^ok  *$part" none/summary.txt
done
grep -q '^| on Stand-in H1, tuned' none/summary.txt
[[ $(sed -n 's/^|.* | 0.900 | //p' none/summary.txt | xargs) == \
  '10 of 10 | met | 10 of 10 | missed | 1 of 1 | met | 8 of 8 | met |' ]]
[[ $(grep -oE '^ok +kernel [^ ]+' output | sed -n '1,4s/.* //p;$s/.* //p' | xargs) == \
  'matmul_bf16_4096 matmul_bf16_4096_gelu matmul_4096 transpose_8192 matmul_f16_1024' ]]
grep -E '100000 blocks +cupti 100.000 us, concurrent 300.000 us, events 104.250 us' none/summary.txt
grep -E 'matmul_4096 +8 variants, schedule=mma: 20.0 us, 7.5 GB/s; copy 18.0 us; 0.90 of its speed; other 1.10' none/summary.txt
[[ $(echo none/*) == 'none/log.txt none/lowtune.db none/summary.txt' ]]
expect none 2 'not an empty folder'
expect usage 2 'takes a whole number' --trials 0
expect usage 2 "no part 'tenser'; choose from: hopper attention timers" --parts timers,tenser
expect usage 2 "no goal 'f64'; choose from: products gelu" --goals f32,f64
expect chosen 0 '^2 ok, 0 failed' --parts traps,model
[[ $(grep -oE '^[a-z]+:' output | xargs) == 'model: traps:' ]]

expect ampere 0 '^skipped +hopper +only sm_90 has wgmma, and this card is sm_80' --parts hopper
hopper=(--parts hopper --small)
expect misplaced 1 '^FAILED +hopper tile .*: 1 of 4096 results are wrong; .63, 63. is 1 instead of 0' "${hopper[@]}"
expect unwritten 1 '^FAILED +hopper tile .*nan instead of 0' "${hopper[@]}"
expect rounded 0 '^ok +hopper tile' "${hopper[@]}"
expect sticky 1 '^FAILED +hopper tile .*ILLEGAL_INSTRUCTION' "${hopper[@]}"
grep -q '^ok  *hopper tma_store  *tile with store=tma' output
# Of the inherited knobs, those that the program has.
[[ $(grep -oE 'wgmma_[a-z_]+=[a-z0-9]+' sticky/log.txt | sort -u | xargs) == \
  'wgmma_depth=64 wgmma_store=threads wgmma_store=tma' ]]
# A hang costs one case, and those that build on it wait for the others.
cat >parts/06-cases.sh <<'END'
hopper_cases() {
  printf '%s\n' 'tile - TYPE=f16 M=64 N=64 K=64' 'ring tile K=832' 'stages ring stages=5' 'other tile depth=32'
}
END
expect stuck 1 '^FAILED +hopper ring +tile with K=832: out of time' --parts hopper
[[ $(sed -n 's/^ok  *hopper \([^ ]*\).*/\1/p' output | xargs) == 'tile other stages' ]]

memory=(--parts kernels --goals memory)
expect slower 0 '^\| memory.* \| 0.9 \| 0.825 \| 8 of 8 \| missed' "${memory[@]}"
grep -q '^| f32 .* |  | 0 of 1 | not measured' output
expect peer 1 '^FAILED +kernel chain_64m +exit status 1' "${memory[@]}"
grep -q '^| memory.* | 7 of 8 | incomplete' output
expect hurried 0 '^skipped +kernel chain_64m +too little time' "${memory[@]}" --seconds 15
expect shrunk 0 '^\| f32 .* not measured' --parts kernels --goals f32 --small
expect harsh 1 '^FAILED +kernel matmul_4096 .*retracted.*20.0 us' --parts kernels --goals f32
rm -r harsh

expect wrong 1 '^FAILED +trap one .*wrong_result' --parts traps
expect harsh 1 '^FAILED +values f16 .*retracted' --parts values
rm -r wrong
expect wrong 1 '^FAILED +attention wgmma .*wrong_result' --parts attention
rm -r wrong
expect wrong 1 '^FAILED +loops histogram atomics .*wrong_result' --parts loops
expect crash 1 '^FAILED +trap one +exit status 1' --parts traps
expect events 1 '^FAILED +timers .*events 208.500 us' --parts timers
expect concurrent 1 '^FAILED +timers .*concurrent 50.000 us' --parts timers
expect few_blocks 1 '^FAILED +timers .*only 99999 blocks' --parts timers
expect no_mma 1 '^FAILED +tensor f16 .*no variant of schedule=mma' --parts tensor
expect no_bf16 1 '^FAILED +tensor bf16 .*no tensor-core instruction' --parts tensor
expect unchecked 1 '^FAILED +model' --parts model
expect graph 1 '^FAILED +library graph' --parts library
expect no_compiler 0 '^skipped +library .*C compiler' --parts library
expect denied 0 '^skipped +counters' --parts counters
expect uncounted 1 '^FAILED +counters .*error 15' --parts counters
expect idle_cores 1 '^FAILED +counters +tensor_use is 0' --parts counters
expect overrun 1 '^FAILED +memcheck .*Invalid __global__ write' --parts sanitizer
expect race 1 '^FAILED +racecheck .*Race reported' --parts sanitizer
expect unstarted 1 '^FAILED +memcheck +lowtune did not finish' --parts sanitizer
expect hang 1 '^FAILED +racecheck +out of time' --seconds 10
