#include "tests/compiler/AttentionProgram.h"

namespace lowtune {

using Mask = AttentionProgram::Mask;

/// From %scaled to %score. %at is the key, and %own the key on the query's diagonal.
static std::string maskingOf(Mask mask) {
  const std::string causal = R"(
    %shows = arith.cmpi sle, %at, %own : index
    %added = arith.select %shows, %zero, %hidden : f32)";
  const std::string lengths = R"(
    %at32 = arith.index_cast %at : index to i32
    %own32 = arith.index_cast %own : index to i32
    %place = arith.sitofp %at32 : i32 to f32
    %diagonal = arith.sitofp %own32 : i32 to f32
    %share = arith.addf %length, %most : f32
    %end = arith.mulf %share, %diagonal : f32
    %shows = arith.cmpf olt, %place, %end : f32
    %added = arith.select %shows, %zero, $H : f32
    %score = arith.addf %scaled, %added : f32)";
  switch (mask) {
  case Mask::None:
    return "%score = arith.addf %scaled, %zero : f32";
  case Mask::Causal:
    return causal + "\n%score = arith.addf %scaled, %added : f32";
  case Mask::Window:
    return R"(
    %width = arith.constant 40 : index
    %first = arith.subi %own, %width : index
    %early = arith.cmpi slt, %at, %first : index
    %late = arith.cmpi sgt, %at, %own : index
    %hides = arith.ori %early, %late : i1
    %score = arith.select %hides, %hidden, %scaled : f32)";
  case Mask::Bias:
    return "%score = arith.addf %scaled, %bias : f32";
  case Mask::Lengths:
    return fillIn(lengths, {{'H', "%hidden"}});
  case Mask::Lowest:
    return fillIn(lengths, {{'H', "%lowest"}});
  case Mask::Capped:
    return causal + R"(
    %cap = arith.constant 5.0 : f32
    %tanh = math.tanh %scaled : f32
    %capped = arith.mulf %tanh, %cap : f32
    %score = arith.addf %capped, %added : f32)";
  }
  return "";
}

static constexpr const char *pattern = R"(
!q = tensor<$Bx$Gx$Mx$Dx$T>
!k = tensor<$Bx$Kx$T>
!v = tensor<$Bx$Vx$T>
!o = tensor<$Bx$Gx$Mx$Cx$T>
!sums = tensor<$Bx$Gx$Mx$Cxf32>
!scores = tensor<$Bx$Gx$Mx$Nxf32>
!weights = tensor<$Bx$Gx$Mx$Nx$W>
!rows = tensor<$Bx$Gx$Mxf32>
#all = affine_map<(b, g, m, n) -> (b, g, m, n)>
#row = affine_map<(b, g, m, n) -> (b, g, m)>
#each = ["parallel", "parallel", "parallel", "parallel"]
#along = ["parallel", "parallel", "parallel", "reduction"]
#product = ["parallel", "parallel", "parallel", "parallel", "reduction"]
#left = affine_map<(b, g, m, n, k) -> (b, g, m, k)>
#result = affine_map<(b, g, m, n, k) -> (b, g, m, n)>
func.func @attention(%q: !q, %k: !k, %v: !v, %biases: tensor<$Mx$Nxf32>, %lengths: tensor<$Mxf32>,
                     %out: $O) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %most = arith.constant 0.9 : f32
  %scale = arith.constant 0.6 : f32
  %hidden = arith.constant 0xFF800000 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %offset = arith.constant $A : index
  %scores = tensor.empty() : !scores
  %rows = tensor.empty() : !rows
  %zeros = linalg.fill ins(%zero : f32) outs(%scores : !scores) -> !scores
  %products = linalg.generic {iterator_types = #product,
      indexing_maps = [#left, affine_map<(b, g, m, n, k) -> (b, $k)>, #result]}
      ins(%q, %k : !q, !k) outs(%zeros : !scores) {
  ^bb0(%a: $T, %b: $T, %sum: f32):
    %x = $E %a : $T to f32
    %y = $E %b : $T to f32
    %xs = arith.mulf %x, %scale : f32
    %ys = arith.mulf %y, %scale : f32
    %term = arith.mulf $F : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> !scores
  %masked = linalg.generic {iterator_types = #each, indexing_maps = [#all,
      affine_map<(b, g, m, n) -> (m, n)>, affine_map<(b, g, m, n) -> (m)>, #all]}
      ins(%products, %biases, %lengths : !scores, tensor<$Mx$Nxf32>, tensor<$Mxf32>)
      outs(%scores : !scores) {
  ^bb0(%product: f32, %bias: f32, %length: f32, %unused: f32):
    %query = linalg.index 2 : index
    %at = linalg.index 3 : index
    %own = arith.addi %query, %offset : index
    %scaled = arith.mulf %product, %scale : f32
    $S
    linalg.yield %score : f32
  } -> !scores
  %least = linalg.fill ins($L : f32) outs(%rows : !rows) -> !rows
  %peaks = linalg.reduce {arith.maximumf} ins(%masked : !scores) outs(%least : !rows) dimensions = [3]
  %powers = linalg.generic {iterator_types = #each, indexing_maps = [#all, #row, #all]}
      ins(%masked, %peaks : !scores, !rows) outs(%scores : !scores) {
  ^bb0(%score: f32, %peak: f32, %unused: f32):
    %below = arith.subf %score, %peak : f32
    %power = math.exp %below : f32
    linalg.yield %power : f32
  } -> !scores
  %none = linalg.fill ins(%zero : f32) outs(%rows : !rows) -> !rows
  %totals = linalg.reduce {arith.addf} ins(%powers : !scores) outs(%none : !rows) dimensions = [3]
  %narrow = tensor.empty() : !weights
  %weights = linalg.generic {iterator_types = #each, indexing_maps = [#all, #row, #all]}
      ins(%powers, %totals : !scores, !rows) outs(%narrow : !weights) {
  ^bb0(%power: f32, %total: f32, %unused: $W):
    %guarded = arith.maximumf %total, %one : f32
    %share = arith.divf %power, $Z : f32
    %weight = $r %share : f32 to $W
    linalg.yield %weight : $W
  } -> !weights
  %empty = tensor.empty() : !sums
  %start = linalg.fill ins(%zero : f32) outs(%empty : !sums) -> !sums
  %sums = linalg.generic {iterator_types = #product,
      indexing_maps = [#left, affine_map<(b, g, m, n, k) -> (b, $v)>, #result]}
      ins(%weights, %v : !weights, !v) outs(%start : !sums) {
  ^bb0(%a: $W, %b: $T, %sum: f32):
    %x = $e %a : $W to f32
    %y = $E %b : $T to f32
    %term = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> !sums
  %before = bufferization.to_tensor %out restrict writable : $O to !o
  %results = linalg.generic {iterator_types = #each, indexing_maps = [#all, #all]}
      ins(%sums : !sums) outs(%before : !o) {
  ^bb0(%sum: f32, %old: $T):
    %result = $R %sum : f32 to $T
    %both = arith.addf %old, %result : $T
    linalg.yield $Y : $T
  } -> !o
  bufferization.materialize_in_destination %results in writable %out : (!o, $O) -> ()
  return
})";

std::string AttentionProgram::summary() const {
  return concat(batch, " x ", group, " x ", queries, " queries, ", keys, " keys, ", depth, " to ",
                channels, " of ", element, ", mask ", static_cast<int>(mask),
                guardsEmptyRows ? ", guarded" : "", roundsWeights ? "" : ", weights in f32",
                transposesKeys ? ", transposed keys" : "",
                transposesValues ? ", transposed values" : "",
                scalesOperands ? ", scaled operands" : "", accumulates ? ", accumulating" : "");
}

std::string AttentionProgram::text() const {
  const std::string weight = roundsWeights ? element : "f32";
  const auto cast = [](const std::string &type, const char *op) {
    return type == "f32" ? "arith.bitcast" : op;
  };
  return fillIn(pattern,
                {{'B', concat(batch)},
                 {'G', concat(group)},
                 {'M', concat(queries)},
                 {'N', concat(keys)},
                 {'D', concat(depth)},
                 {'C', concat(channels)},
                 {'A', concat(keys - queries)},
                 {'T', element},
                 {'W', weight},
                 {'O', concat("memref<", batch, "x", group, "x", queries, "x", channels, "x",
                              element, ">")},
                 {'K', transposesKeys ? concat(depth, "x", keys) : concat(keys, "x", depth)},
                 {'k', transposesKeys ? "k, n" : "n, k"},
                 {'V', transposesValues ? concat(channels, "x", keys) : concat(keys, "x", channels)},
                 {'v', transposesValues ? "n, k" : "k, n"},
                 {'E', cast(element, "arith.extf")},
                 {'R', cast(element, "arith.truncf")},
                 {'e', cast(weight, "arith.extf")},
                 {'r', cast(weight, "arith.truncf")},
                 {'F', scalesOperands ? "%xs, %ys" : "%x, %y"},
                 {'S', maskingOf(mask)},
                 {'L', guardsEmptyRows ? "%lowest" : "%hidden"},
                 {'Z', guardsEmptyRows ? "%guarded" : "%total"},
                 {'Y', accumulates ? "%both" : "%result"}});
}

} // namespace lowtune
