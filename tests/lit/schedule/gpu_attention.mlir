// The GPU's `attention`: two products and an online softmax in one kernel, and a second kernel for
// what that leaves.

func.func @causal(%q: tensor<2x256x64xf16>, %k: tensor<2x256x64xf16>, %v: tensor<2x256x64xf16>)
    -> tensor<2x256x64xf16> {
  %mask = tensor.generate {
  ^bb0(%head: index, %query: index, %key: index):
    %shows = arith.cmpi sle, %key, %query : index
    tensor.yield %shows : i1
  } : tensor<2x256x256xi1>
  %empty = tensor.empty() : tensor<2x256x64xf16>
  %out = tm_tensor.attention ins(%q, %k, %v, %mask : tensor<2x256x64xf16>, tensor<2x256x64xf16>,
      tensor<2x256x64xf16>, tensor<2x256x256xi1>) outs(%empty : tensor<2x256x64xf16>)
      -> tensor<2x256x64xf16>
  return %out : tensor<2x256x64xf16>
}

// DEFINE: %{emit} = lowtune emit %s --db %t.db --format mlir -o %t.mlir --print-ir-after schedule

// The weights reach wgmma in registers, and the softmax runs while the sums are in flight.
// RUN: %{emit} --target cuda:sm_90 --variant attention_unit=wgmma,attention_consumers=2,attention_wgmma_keys=64,attention_skip=yes,attention_split=1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WGMMA
// WGMMA:         kernel blocks(b[[#]] in 0..4) threads(t[[#]] in 0..384) registers 168
// WGMMA:           set_registers(count = 224, raise = 1)
// WGMMA:           for k[[#]] in 1 .. 4 - 2*(b[[#]]%2) {
// WGMMA-COUNT-4:     wgmma(&priv{{.*}}, &smem{{.*}}, &smem{{.*}}, columns = 64,
// WGMMA-COUNT-4:     wgmma(&priv{{.*}}, &priv{{.*}}, &smem{{.*}}, a_line = 0,
// WGMMA:             wait_for_wgmmas({{.*}}, pending = 1)
// WGMMA-COUNT-32:    fast_exp2
// WGMMA:             wait_for_wgmmas({{.*}}, pending = 0)
// WGMMA:           store_box
// WGMMA:           load_box
// WGMMA:         kernel
// WGMMA:           if cmpf<uno>

// Slices of the keys leave their sums to a kernel with a warp for each query.
// RUN: %{emit} --target cuda:sm_80 --variant attention_split=2 2>&1 | FileCheck %s --check-prefix=MMA
// MMA:         temporary tmp[[#]]: f32[65536]
// MMA:         kernel blocks(b[[#]] in 0..16) threads(t[[#]] in 0..128)
// MMA:           async smem
// MMA:           mma<f32x4>
// MMA:           fast_exp2
// MMA:           mma<f32x4>
// MMA:         kernel blocks(b[[#]] in 0..128) threads(t[[#]] in 0..128)

// Before sm_80 the threads multiply, in f32.
// RUN: %{emit} --target cuda:sm_75 --variant schedule=attention 2>&1 \
// RUN:   | FileCheck %s --check-prefix=THREADS --implicit-check-not=mma --implicit-check-not=async
// THREADS:     shared smem[[#]]: f32
// THREADS:       shuffle_xor
// THREADS:       exp(
