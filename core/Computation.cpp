#include "lowtune/values/Computation.h"

#include "core/Scalar.h"

#include "core/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <array>

namespace lowtune {
namespace {

// Databases hold these names.
constexpr auto formNames =
    std::to_array<std::string_view>({"map", "reduction", "contraction", "loops"});
constexpr auto kindNames = std::to_array<std::string_view>({"map",
                                                            "reduction",
                                                            "contraction",
                                                            "loops",
                                                            "fill",
                                                            "copy",
                                                            "pad",
                                                            "transpose",
                                                            "elementwise",
                                                            "gather",
                                                            "scatter",
                                                            "stencil",
                                                            "scan",
                                                            "pooling",
                                                            "softmax",
                                                            "layer norm",
                                                            "RMS norm",
                                                            "matrix-vector product",
                                                            "matmul",
                                                            "batched matmul",
                                                            "convolution",
                                                            "grouped convolution",
                                                            "depthwise convolution",
                                                            "attention",
                                                            "separable convolution"});
static_assert(kindNames.size() == static_cast<std::size_t>(TaskKind::SeparableConvolution) + 1);

template <typename Enum>
std::optional<Enum> named(llvm::ArrayRef<std::string_view> names, std::string_view name) {
  const auto *found = llvm::find(names, name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

std::string shapeOf(const std::vector<std::int64_t> &extents) {
  auto print = [](std::int64_t extent) { return extent == 0 ? "?" : std::to_string(extent); };
  return extents.empty() ? "1" : llvm::join(llvm::map_range(extents, print), "x");
}

std::string describe(std::string_view name, const Computation &computation) {
  const std::vector<std::int64_t> &inner = computation.innerExtents;
  return concat(name, " ", shapeOf(computation.extents),
                inner.empty() ? "" : " over " + shapeOf(inner), ", ", nameOf(computation.element));
}

} // namespace

std::string_view nameOf(LoopForm form) { return formNames.at(static_cast<int>(form)); }
std::string_view nameOf(TaskKind kind) { return kindNames.at(static_cast<int>(kind)); }

std::optional<LoopForm> loopFormNamed(std::string_view name) {
  return named<LoopForm>(formNames, name);
}

std::optional<TaskKind> taskKindNamed(std::string_view name) {
  return named<TaskKind>(kindNames, name);
}

std::string titleOf(const Computation &computation) {
  Computation shown = computation;
  // These write a result for each step of their inner loops too.
  if (llvm::is_contained({TaskKind::Softmax, TaskKind::LayerNorm, TaskKind::RmsNorm}, shown.kind))
    llvm::append_range(shown.extents, std::exchange(shown.innerExtents, {}));
  return describe(nameOf(shown.kind), shown);
}

std::string summaryOf(const Computation &computation) {
  return describe(nameOf(computation.form), computation);
}

} // namespace lowtune
