#include "tests/hunt/Generators.h"

#include <span>

namespace lowtune {
namespace {

struct Loop {
  std::string name;
  int extent;
};
using Loops = std::vector<Loop>;

Loops operator+(Loops outer, const Loops &inner) {
  outer.insert(outer.end(), inner.begin(), inner.end());
  return outer;
}

class ProductWriter : Writer {
public:
  explicit ProductWriter(std::uint64_t seed) : Writer(seed) {}

  GeneratedProgram write() {
    drawTypes();
    drawLoops();
    for (const Loop &loop : batch + rows + columns)
      open(loop);
    finish(sum(steps, define("arith.constant ", isInteger() ? "0 : " : "0.0 : ", sumType)));
    while (depth > 1)
      close();
    const bool allowsTf32 = leftType == "f32" || (leftType.starts_with("f8") && chance(60));
    return {text(), allowsTf32 ? Precision::Tf32 : Precision::Default};
  }

private:
  bool isInteger() const { return leftType == "i8"; }

  void drawTypes() {
    leftType = pick<std::string>({"f16", "f16", "bf16", "bf16", "f32", "i8", "f8E4M3FN", "f8E5M2"});
    rightType = leftType.starts_with("f8") ? pick<std::string>({"f8E4M3FN", "f8E5M2"}) : leftType;
    sumType = isInteger() ? "i32" : "f32";
  }

  int extent(int least, int most) {
    const int drawn = between(least, most), multiple = pick<int>({1, 2, 16, 16, 16, 64});
    return (drawn + multiple - 1) / multiple * multiple;
  }

  /// A block takes several tiles only where there are many, and those have a short depth.
  void drawLoops() {
    const int kind = between(0, 9);
    if (kind < 2) {
      rows = {{"%y", between(3, 20)}, {"%x", between(3, 20)}};
      columns = {{"%n", extent(2, 100)}};
      steps = {{"%ky", 3}, {"%kx", between(2, 3)}, {"%k", extent(2, 40)}};
    } else if (kind < 5) {
      batch = {{"%b", between(5, 9)}, {"%h", between(6, 12)}};
      rows = {{"%m", extent(8, 140)}};
      columns = {{"%n", extent(8, 70)}};
      steps = {{"%k", extent(8, 70)}};
    } else {
      batch = chance(20) ? Loops{{"%b", 2}} : Loops{};
      rows = {{"%m", extent(2, 300)}};
      columns = {{"%n", extent(2, 300)}};
      steps = {{"%k", extent(2, chance(30) ? 900 : 200)}};
    }
  }

  void open(const Loop &loop) {
    line("affine.for ", loop.name, " = 0 to ", loop.extent, " {");
    ++depth;
  }
  void close() {
    --depth;
    line("}");
  }

  /// Adds an array, and gives its element: "%a[%m, %k + 16] : memref<8x48xf16>". Its rows may be
  /// longer than what is used of them.
  std::string element(const std::string &name, const Loops &loops, const std::string &type) {
    const int shift = chance(15) ? pick<int>({1, 16}) : 0, multiple = chance(40) ? 16 : 1;
    std::string subscripts, shape;
    for (const Loop &loop : loops) {
      const bool isLast = &loop == &loops.back();
      subscripts += isLast ? concat(loop.name, " + ", shift) : loop.name + ", ";
      shape += concat(
          isLast ? (loop.extent + shift + multiple - 1) / multiple * multiple : loop.extent, "x");
    }
    addParameter(name, concat("memref<", shape, type, ">"));
    return concat(name, "[", subscripts, "] : memref<", shape, type, ">");
  }

  /// Heads of attention lie between the two other dimensions.
  Loops layout(const Loops &outer, const Loops &inner) {
    if (batch.size() == 2 && chance(50))
      return Loops{batch[0]} + outer + Loops{batch[1]} + inner;
    return batch + outer + inner;
  }

  std::string loadMatrix(const std::string &name, const Loops &mn, const std::string &type) {
    return define("affine.load ",
                  element(name, chance(50) ? layout(mn, steps) : layout(steps, mn), type));
  }

  /// Of a convolution with a stride, or with a border of zeros.
  std::string loadWindow() {
    const int stride = between(1, 2), height = rows[0].extent, width = rows[1].extent;
    if (chance(50))
      return define("affine.load ",
                    element("%a",
                            {{concat("%y * ", stride, " + %ky"), height * stride + 2},
                             {concat("%x * ", stride, " + %kx"), width * stride + 2},
                             steps[2]},
                            leftType));
    const std::string nothing =
        define("arith.constant ", isInteger() ? "0 : " : "0.0 : ", leftType);
    const std::string value =
        define("affine.if affine_set<(y, x, i, j) : (y + i >= 1, y + i <= ", height,
               ", x + j >= 1, x + j <= ", width, ")>(%y, %x, %ky, %kx) -> ", leftType, " {");
    const Loops inside{{"%y + %ky - 1", height}, {"%x + %kx - 1", width}, steps[2]};
    line("affine.yield ", define("affine.load ", element("%a", inside, leftType)), " : ", leftType);
    line("} else { affine.yield ", nothing, " : ", leftType, " }");
    return value;
  }

  std::string widened(const std::string &value, const std::string &type) {
    return type == sumType ? value
                           : define(isInteger() ? "arith.extsi " : "arith.extf ", value, " : ",
                                    type, " to ", sumType);
  }
  std::string combined(const char *forFloats, const char *forIntegers, const std::string &a,
                       const std::string &b, const std::string &type) {
    return define("arith.", isInteger() ? forIntegers : forFloats, " ", a, ", ", b, " : ", type);
  }

  std::string product() {
    std::string left = rows.size() > 1 ? loadWindow() : loadMatrix("%a", rows, leftType);
    if (!leftType.starts_with("f8") && chance(15))
      left =
          combined("maximumf", "maxsi", left,
                   define("affine.load ", element("%floor", {steps.back()}, leftType)), leftType);
    left = widened(left, leftType);
    const std::string right = widened(loadMatrix("%w", columns, rightType), rightType);
    return combined("mulf", "muli", left, right, sumType);
  }

  std::string sum(std::span<const Loop> loops, const std::string &start) {
    if (loops.empty())
      return combined("addf", "addi", start, product(), sumType);
    const std::string carried = fresh(),
                      total = define("affine.for ", loops[0].name, " = 0 to ", loops[0].extent,
                                     " iter_args(", carried, " = ", start, ") -> ", sumType, " {");
    ++depth;
    line("affine.yield ", sum(loops.subspan(1), carried), " : ", sumType);
    close();
    return total;
  }

  void finish(std::string value) {
    if (chance(40))
      value = combined("addf", "addi", value,
                       define("affine.load ", element("%bias", columns, sumType)), sumType);
    if (chance(10))
      line("affine.store ", value, ", ", element("%early", layout(rows, columns), sumType));
    if (chance(30))
      value = combined("maximumf", "maxsi", value,
                       define("affine.load ", element("%least", rows, sumType)), sumType);
    const std::string type = isInteger() ? pick<std::string>({"i32", "i32", "i16", "i8"})
                                         : pick<std::string>({"f32", "f16", "bf16"});
    const std::string output =
        element("%c", chance(10) ? layout(columns, rows) : layout(rows, columns), type);
    if (chance(25))
      value =
          combined("addf", "addi", value, widened(define("affine.load ", output), type), sumType);
    if (type != sumType)
      value = define(isInteger() ? "arith.trunci " : "arith.truncf ", value, " : ", sumType, " to ",
                     type);
    line("affine.store ", value, ", ", output);
  }

  std::string leftType, rightType, sumType;
  Loops batch, rows, columns, steps;
};

} // namespace

GeneratedProgram generateProductProgram(std::uint64_t seed) { return ProductWriter(seed).write(); }

} // namespace lowtune
