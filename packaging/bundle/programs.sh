# shellcheck shell=bash
# The programs that the acceptance script makes for itself. Each function prints one.

# sum_type TYPE: the type in which products of TYPE are summed.
sum_type() { if [[ $1 == i8 ]]; then echo i32; else echo f32; fi; }

# product TYPE M N K [mk|km [kn|nk [WINDOW [gelu|f16]]]]: a matrix product, with the layouts of A and B
# and an epilogue. With a WINDOW it is a convolution from K channels to N, on M pixels in rows of 8.
product() {
  local sum zero=0.0 result=%c bias='' epilogue='' layout_a=${5:-mk} layout_b=${6:-kn} window=${7:-}
  sum=$(sum_type "$1")
  local -A extent=([m]=$2 [n]=$3 [k]=$4)
  local a="tensor<${extent[${layout_a:0:1}]}x${extent[${layout_a:1}]}x$1>"
  local b="tensor<${extent[${layout_b:0:1}]}x${extent[${layout_b:1}]}x$1>" c="tensor<$2x$3x$sum>"
  local op="matmul indexing_maps = [affine_map<(m, n, k) -> (${layout_a:0:1}, ${layout_a:1})>,
      affine_map<(m, n, k) -> (${layout_b:0:1}, ${layout_b:1})>, affine_map<(m, n, k) -> (m, n)>]"
  if [[ -n $window ]]; then
    a="tensor<1x$(($2 / 8 + window - 1))x$((window + 7))x$4x$1>" b="tensor<$3x${window}x${window}x$4x$1>"
    c="tensor<1x$(($2 / 8))x8x$3x$sum>" op=conv_2d_nhwc_fhwc
  fi
  if [[ $sum == i32 ]]; then zero=0; fi
  local y=$c
  case ${8:-} in
  gelu) bias="tensor<$3xf32>" result=%y epilogue=$(bias_and_gelu "$bias" "$c") ;;
  f16) y=${c/f32/f16} result=%y epilogue="  %y = arith.truncf %c : $c to $y" ;;
  esac
  cat <<END
func.func @product(%a: $a, %b: $b${bias:+, %bias: $bias}) -> $y {
  %zero = arith.constant $zero : $sum
  %empty = tensor.empty() : $c
  %init = linalg.fill ins(%zero : $sum) outs(%empty : $c) -> $c
  %c = linalg.$op
      ins(%a, %b : $a, $b) outs(%init : $c) -> $c
$epilogue
  return $result : $y
}
END
}

# bias_and_gelu BIAS_TYPE TYPE: the ops from the matrix %c to %y.
bias_and_gelu() {
  cat <<END
  %half = arith.constant 0.5 : f32
  %root = arith.constant 0.70710678 : f32
  %rows = linalg.broadcast ins(%bias : $1) outs(%empty : $2) dimensions = [0]
  %y = linalg.map ins(%c, %rows : $2, $2) outs(%empty : $2) (%sum: f32, %shift: f32, %out: f32) {
    %x = arith.addf %sum, %shift : f32
    %scaled = arith.mulf %x, %root : f32
    %erf = math.erf %scaled : f32
    %halved = arith.mulf %x, %half : f32
    %gelu = math.fma %halved, %erf, %halved : f32
    linalg.yield %gelu : f32
  }
END
}

# small_integers_for FILE: returns, for each argument of the function in FILE, a hash of its indices
# from -3 to 3. Every type holds those exactly.
small_integers_for() {
  local arguments type count=0 results='' list
  mapfile -t arguments < <(sed -n '1s/) -> .*//p' "$1" | grep -oE 'tensor<[^>]*>')
  list=$(IFS=, && echo "${arguments[*]}")
  echo "func.func @inputs() -> ($list) {"
  for type in "${arguments[@]}"; do
    small_integers "%input$count" "$type" $((count * 1000 + 1))
    results+="${results:+, }%input$((count++))"
  done
  printf '  return %s : %s\n}\n' "$results" "$list"
}

# small_integers NAME TYPE SEED
small_integers() {
  local element=${2##*x} extents=${2//[^x]/} i block='' conversion=arith.sitofp
  element=${element%>}
  if [[ $element == i* ]]; then conversion=arith.trunci; fi
  for ((i = 0; i < ${#extents}; ++i)); do block+="${block:+, }%d$i: index"; done
  cat <<END
  $1 = tensor.generate {
  ^bb0($block):
    %h0 = arith.constant $3 : i32
    %odd = arith.constant 1540483477 : i32
    %shift = arith.constant 15 : i32
    %three = arith.constant 3 : i32
    %seven = arith.constant 7 : i32
END
  for ((i = 0; i < ${#extents}; ++i)); do
    cat <<END
    %i$i = arith.index_cast %d$i : index to i32
    %sum$i = arith.addi %h$i, %i$i : i32
    %spread$i = arith.muli %sum$i, %odd : i32
    %high$i = arith.shrui %spread$i, %shift : i32
    %h$((i + 1)) = arith.xori %spread$i, %high$i : i32
END
  done
  cat <<END
    %rest = arith.remui %h$i, %seven : i32
    %whole = arith.subi %rest, %three : i32
    %value = $conversion %whole : i32 to $element
    tensor.yield %value : $element
  } : $2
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

# attention TYPE HEADS QUERIES KEYS SIZE none|causal|data: with that mask. One of data shows each
# query the keys up to a share of its own position, which is an argument.
attention() {
  local q="tensor<$2x$3x$5x$1>" k="tensor<$2x$4x$5x$1>" flags="tensor<$2x$3x$4xi1>" shares='' mask=''
  local test='%shows = arith.cmpi sle, %key, %query : index'
  if [[ $6 == data ]]; then
    shares=", %shares: tensor<$3xf32>"
    test="%share = tensor.extract %shares[%query] : tensor<$3xf32>
    %size = math.absf %share : f32
    %query32 = arith.index_cast %query : index to i32
    %key32 = arith.index_cast %key : index to i32
    %own = arith.sitofp %query32 : i32 to f32
    %place = arith.sitofp %key32 : i32 to f32
    %end = arith.mulf %size, %own : f32
    %shows = arith.cmpf ole, %place, %end : f32"
  fi
  [[ $6 == none ]] || mask="%mask = tensor.generate {
  ^bb0(%head: index, %query: index, %key: index):
    $test
    tensor.yield %shows : i1
  } : $flags"
  cat <<END
func.func @attention(%q: $q, %k: $k, %v: $k$shares) -> $q {
  $mask
  %empty = tensor.empty() : $q
  %out = tm_tensor.attention ins(%q, %k, %v${mask:+, %mask} : $q, $k, $k${mask:+, $flags})
      outs(%empty : $q) -> $q
  return %out : $q
}
END
}

# quantized i4|i8 TYPE M N GROUPS: a product with signed weights, and a scale for each 32 of them.
quantized() {
  local w="tensor<$4x$5x32x$1>" s="tensor<$4x$5x$2>" x="tensor<$3x$5x32x$2>" wide="tensor<$4x$5x32x$2>"
  local y="tensor<$3x$4xf32>"
  cat <<END
func.func @quantized(%w: $w, %s: $s, %x: $x) -> $y {
  %empty = tensor.empty() : $wide
  %scales = linalg.broadcast ins(%s : $s) outs(%empty : $wide) dimensions = [2]
  %whole = arith.sitofp %w : $w to $wide
  %weights = arith.mulf %whole, %scales : $wide
  %zero = arith.constant dense<0.0> : $y
  %y = linalg.contract indexing_maps = [affine_map<(m, n, g, k) -> (m, g, k)>,
      affine_map<(m, n, g, k) -> (n, g, k)>, affine_map<(m, n, g, k) -> (m, n)>]
      ins(%x, %weights : $x, $wide) outs(%zero : $y) -> $y
  return %y : $y
}
END
}

# sweeps STEPS N: Gauss-Seidel sweeps over a copy of a vector.
sweeps() {
  local vector="memref<$2xf32>"
  cat <<END
func.func @sweeps(%x: $vector) -> $vector {
  %half = arith.constant 0.5 : f32
  %y = memref.alloc() : $vector
  memref.copy %x, %y : $vector to $vector
  affine.for %t = 0 to $1 {
    affine.for %i = 1 to $(($2 - 1)) {
      %left = affine.load %y[%i - 1] : $vector
      %right = affine.load %y[%i + 1] : $vector
      %sum = arith.addf %left, %right : f32
      %mean = arith.mulf %sum, %half : f32
      affine.store %mean, %y[%i] : $vector
    }
  }
  return %y : $vector
}
END
}
