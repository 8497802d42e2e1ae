#include "tests/compiler/AttentionPrograms.h"

#include "tests/compiler/Harness.h"

#include <array>

namespace lowtune {

AttentionProgram AttentionProgram::random(std::mt19937_64 &random) {
  auto upTo = [&](std::uint64_t most) { return static_cast<std::int64_t>(1 + random() % most); };
  return {.heads = upTo(3),
          .group = upTo(2),
          .queries = upTo(random() % 3 == 0 ? 2 : 70),
          .keys = 1 + upTo(random() % 2 == 0 ? 20 : 300),
          .depth = 1 + upTo(40),
          .channels = 1 + upTo(90),
          .type = std::array{"f32", "f32", "bf16", "f16"}[random() % 4],
          .mask = static_cast<Mask>(random() % 5),
          .guard = static_cast<Guard>(random() % 4),
          .keysAreTransposed = random() % 4 == 0};
}

static constexpr std::string_view skeleton = R"(
#each = affine_map<(h, g, m, n) -> (h, g, m, n)>
#row = affine_map<(h, g, m, n) -> (h, g, m)>
#pair = affine_map<(h, g, m, n) -> (m, n)>
#left = affine_map<(h, g, m, n, k) -> (h, g, m, k)>
#right = affine_map<(h, g, m, n, k) -> (h, k, n)>
#turned = affine_map<(h, g, m, n, k) -> (h, n, k)>
#sum = affine_map<(h, g, m, n, k) -> (h, g, m, n)>
!scores = memref<$Hx$Gx$Mx$Nxf32>
!rows = memref<$Hx$Gx$Mxf32>
!sums = memref<$Hx$Gx$Mx$Exf32>
func.func @f(%q: memref<$Hx$Gx$Mx$Dx$T>, %k: memref<$Hx$Kx$T>, %v: memref<$Hx$Nx$Ex$T>,
             %added: memref<$Mx$Nxf32>, %flags: memref<$Mx$Nxi1>, %o: memref<$Hx$Gx$Mx$Ex$T>) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %scale = arith.constant 0.25 : f32
  %hidden = arith.constant 0xff800000 : f32
  %lowest = arith.constant -3.40282347e+38 : f32
  %true = arith.constant true
  %reach = arith.constant 20 : index
  %s = memref.alloc() : !scores
  %w = memref.alloc() : memref<$Hx$Gx$Mx$Nx$T>
  %peaks = memref.alloc() : !rows
  %totals = memref.alloc() : !rows
  %empty = memref.alloc() : memref<$Hx$Gx$Mxi1>
  %sums = memref.alloc() : !sums
  linalg.fill ins(%zero : f32) outs(%s : !scores)
  linalg.contract indexing_maps = [#left, $O, #sum]
      ins(%q, %k : memref<$Hx$Gx$Mx$Dx$T>, memref<$Hx$Kx$T>) outs(%s : !scores)
  linalg.generic {indexing_maps = [#pair, #pair, #each], iterator_types = [$P, "parallel"]}
      ins(%added, %flags : memref<$Mx$Nxf32>, memref<$Mx$Nxi1>) outs(%s : !scores) {
  ^bb0(%bias: f32, %flag: i1, %x: f32):
    %m = linalg.index 2 : index
    %n = linalg.index 3 : index
    %scaled = arith.mulf %x, %scale : f32
    $A
  }
  linalg.fill ins($L : f32) outs(%peaks : !rows)
  linalg.fill ins(%true : i1) outs(%empty : memref<$Hx$Gx$Mxi1>)
  linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = [$P, "reduction"]}
      ins(%s : !scores) outs(%peaks, %empty : !rows, memref<$Hx$Gx$Mxi1>) {
  ^bb0(%x: f32, %peak: f32, %all: i1):
    %higher = arith.maximumf %x, %peak : f32
    %isHidden = arith.cmpf oeq, %x, %hidden : f32
    %still = arith.andi %all, %isHidden : i1
    linalg.yield %higher, %still : f32, i1
  }
  linalg.fill ins(%zero : f32) outs(%totals : !rows)
  linalg.generic {indexing_maps = [#row, #each, #row], iterator_types = [$P, "reduction"]}
      ins(%peaks : !rows) outs(%s, %totals : !scores, !rows) {
  ^bb0(%peak: f32, %x: f32, %total: f32):
    %below = arith.subf %x, %peak : f32
    %power = math.exp %below : f32
    %more = arith.addf %total, %power : f32
    linalg.yield %power, %more : f32, f32
  }
  linalg.generic {indexing_maps = [#each, #row, #row, #each], iterator_types = [$P, "parallel"]}
      ins(%s, %totals, %empty : !scores, !rows, memref<$Hx$Gx$Mxi1>)
      outs(%w : memref<$Hx$Gx$Mx$Nx$T>) {
  ^bb0(%power: f32, %total: f32, %isEmpty: i1, %old: $T):
    $B
    $Y
  }
  linalg.fill ins(%zero : f32) outs(%sums : !sums)
  linalg.contract indexing_maps = [#left, #right, #sum]
      ins(%w, %v : memref<$Hx$Gx$Mx$Nx$T>, memref<$Hx$Nx$Ex$T>) outs(%sums : !sums)
  linalg.copy ins(%sums : !sums) outs(%o : memref<$Hx$Gx$Mx$Ex$T>)
  return
})";

static constexpr std::array masks{
    "linalg.yield %scaled : f32",
    R"(%seen = arith.cmpi sle, %n, %m : index
       %r = arith.select %seen, %scaled, %hidden : f32
       linalg.yield %r : f32)",
    R"(%twice = arith.addi %m, %m : index
       %far = arith.addi %twice, %reach : index
       %after = arith.cmpi sge, %n, %twice : index
       %before = arith.cmpi slt, %n, %far : index
       %seen = arith.andi %after, %before : i1
       %bar = arith.select %seen, %zero, %hidden : f32
       %r = arith.addf %scaled, %bar : f32
       linalg.yield %r : f32)",
    "%r = arith.addf %scaled, %bias : f32\n linalg.yield %r : f32",
    "%r = arith.select %flag, %lowest, %scaled : f32\n linalg.yield %r : f32"};

static constexpr std::array weights{
    "%r = arith.divf %power, %total : f32",
    "%least = arith.maximumf %total, %one : f32\n %r = arith.divf %power, %least : f32",
    "%share = arith.divf %power, %total : f32\n %r = arith.select %isEmpty, %zero, %share : f32",
    R"(%share = arith.divf %power, %total : f32
       %isNan = arith.cmpf uno, %share, %share : f32
       %r = arith.select %isNan, %zero, %share : f32)"};

std::string AttentionProgram::text() const {
  using std::to_string;
  return fillIn(skeleton, {{'H', to_string(heads)},
                           {'G', to_string(group)},
                           {'M', to_string(queries)},
                           {'N', to_string(keys)},
                           {'D', to_string(depth)},
                           {'E', to_string(channels)},
                           {'T', type},
                           {'K', keysAreTransposed ? to_string(depth) + "x" + to_string(keys)
                                                   : to_string(keys) + "x" + to_string(depth)},
                           {'O', keysAreTransposed ? "#right" : "#turned"},
                           {'P', R"("parallel", "parallel", "parallel")"},
                           {'A', masks[static_cast<int>(mask)]},
                           {'L', guard == Guard::Clamps ? "%lowest" : "%hidden"},
                           {'B', weights[static_cast<int>(guard)]},
                           {'Y', type == "f32" ? "linalg.yield %r : f32"
                                               : "%t = arith.truncf %r : f32 to " + type +
                                                     "\n linalg.yield %t : " + type}});
}

} // namespace lowtune
