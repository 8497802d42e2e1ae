# shellcheck shell=bash
# The programs that the acceptance script makes for itself. Each function prints one.

# product TYPE M N K: a matrix product, summed in f32.
product() {
  local a="tensor<$2x$4x$1>" b="tensor<$4x$3x$1>" c="tensor<$2x$3xf32>"
  cat <<END
func.func @product(%a: $a, %b: $b) -> $c {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : $c
  %init = linalg.fill ins(%zero : f32) outs(%empty : $c) -> $c
  %c = linalg.matmul ins(%a, %b : $a, $b) outs(%init : $c) -> $c
  return %c : $c
}
END
}

# doubling N: next to no work for each of N elements.
doubling() {
  cat <<END
func.func @doubling(%x: tensor<$1xf32>) -> tensor<$1xf32> {
  %y = arith.addf %x, %x : tensor<$1xf32>
  return %y : tensor<$1xf32>
}
END
}

# extremes TYPE: element-wise operations that special values can upset, each with a result of its own.
extremes() {
  local op type="tensor<1000x$1>" results='' types='' body=''
  for op in 'arith.'{maximumf,minimumf,divf}' %x, %y' 'math.'{exp,expm1,log,log1p,tanh,erf,sqrt,rsqrt}' %x'; do
    body+="  %${op%% *} = $op : $type"$'\n'
    results+="${results:+, }%${op%% *}" types+="${types:+, }$type"
  done
  printf 'func.func @extremes(%%x: %s, %%y: %s) -> (%s) {\n' "$type" "$type" "$types"
  printf '%s  return %s : %s\n}\n' "$body" "$results" "$types"
}

# weight NAME SHAPE: random numbers with a magnitude from 1/32 to 1/8.
weight() {
  local count
  printf '  %%%s = "tosa.const"() <{values = dense<"0x' "$1"
  for ((count = ${2//x/*}; count > 0; --count)); do
    printf '%04X%02X%02X' $RANDOM $((RANDOM % 256)) $((RANDOM % 2 ? 0x3d : 0xbd))
  done
  printf '"> : tensor<%sxf32>}> : () -> tensor<%sxf32>\n' "$2" "$2"
}

# network SIDE: a residual network with its weights, from SIDE x SIDE x 3 numbers to 10.
network() {
  local half=$(($1 / 2)) zero='tensor<1xf32>' bias='tensor<16xf32>'
  local image="tensor<1x$1x$1x3xf32>" wide="tensor<1x$1x$1x16xf32>"
  local narrow="tensor<1x${half}x${half}x16xf32>" point='tensor<1x1x1x16xf32>'
  local scores='tensor<1x1x1x10xf32>' relu='{min_val = 0.0 : f32, max_val = 6.0 : f32}'
  local plain='acc_type = f32, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>'
  local padded='pad = array<i64: 1, 1, 1, 1>' bare='pad = array<i64: 0, 0, 0, 0>'
  RANDOM=1
  echo "func.func @network(%image: $image) -> $scores {"
  weight w1 16x3x3x3 && weight w2 16x3x3x16 && weight w3 10x1x1x16
  weight b1 16 && weight b2 16 && weight b3 10
  cat <<END
  %z = "tosa.const"() <{values = dense<0.0> : $zero}> : () -> $zero
  %0 = tosa.conv2d %image, %w1, %b1, %z, %z {$plain, $padded}
      : ($image, tensor<16x3x3x3xf32>, $bias, $zero, $zero) -> $wide
  %1 = tosa.clamp %0 $relu : ($wide) -> $wide
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, $bare}
      : ($wide) -> $narrow
  %3 = tosa.conv2d %2, %w2, %b2, %z, %z {$plain, $padded}
      : ($narrow, tensor<16x3x3x16xf32>, $bias, $zero, $zero) -> $narrow
  %4 = tosa.add %3, %2 : ($narrow, $narrow) -> $narrow
  %5 = tosa.clamp %4 $relu : ($narrow) -> $narrow
  %6 = tosa.reduce_max %5 {axis = 1 : i32} : ($narrow) -> tensor<1x1x${half}x16xf32>
  %7 = tosa.reduce_sum %6 {axis = 2 : i32} : (tensor<1x1x${half}x16xf32>) -> $point
  %8 = tosa.conv2d %7, %w3, %b3, %z, %z {$plain, $bare}
      : ($point, tensor<10x1x1x16xf32>, tensor<10xf32>, $zero, $zero) -> $scores
  return %8 : $scores
}
END
}

# The side of the network's image in this run.
network_side() { if ${small:?} || ${emulate:?}; then echo 8; else echo 64; fi; }
