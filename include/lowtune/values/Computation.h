// What a task computes, as recognised from its loops and subscripts.
#pragma once

#include "lowtune/values/Scalar.h"

#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace lowtune {

/// The form of a task's loops. It decides which schedules apply, so tasks of one form can learn
/// from each other's trials.
enum class LoopForm : std::uint8_t {
  Map,         ///< Parallel loops only.
  Reduction,   ///< Some inner loop combines values in any order.
  Contraction, ///< A matrix product, also a batched one or a convolution.
  Loops,       ///< Anything else.
};

/// The main operation of a task, whatever elementwise work was fused into it. The first four say no
/// more than the form does. core/analysis/Recognition.h defines the others.
enum class TaskKind : std::uint8_t {
  Map,
  Reduction,
  Contraction,
  Loops,
  Fill,
  Copy,
  Pad,
  Transpose,
  Elementwise,
  Gather,
  Scatter,
  Stencil,
  Scan,
  Pooling,
  Softmax,
  LayerNorm,
  RmsNorm,
  MatrixVector,
  Matmul,
  BatchedMatmul,
  Convolution,
  GroupedConvolution,
  DepthwiseConvolution,
  Attention,
  SeparableConvolution,
};

struct Computation {
  TaskKind kind = TaskKind::Loops;
  LoopForm form = LoopForm::Loops;
  Scalar element = Scalar::F32; ///< Of the results.
  /// Of the outer parallel loops, and of the largest nest of loops inside them; outermost first.
  /// 0 stands for one that depends on data.
  std::vector<std::int64_t> extents = {}, innerExtents = {};

  bool operator==(const Computation &) const = default;
};

/// "map", "reduction", "contraction" or "loops".
std::string_view nameOf(LoopForm form);
/// "softmax", "layer norm", "depthwise convolution".
std::string_view nameOf(TaskKind kind);
std::optional<LoopForm> loopFormNamed(std::string_view name);
std::optional<TaskKind> taskKindNamed(std::string_view name);

/// For tables and messages: "softmax 512x1024, f32", "matmul 400x400 over 400, f32".
std::string titleOf(const Computation &computation);
/// By its form: "reduction 512 over 1024, f32". Programs read this text, so it must not change.
std::string summaryOf(const Computation &computation);

/// What the legality analysis decided about one loop of a task.
struct LoopVerdict {
  std::string location;    ///< "file.mlir:12"
  std::int64_t extent = 0; ///< 0 where the trip count depends on data.
  enum class Kind : std::uint8_t { Parallel, Reduction, Sequential } kind = Kind::Sequential;
  std::string reason; ///< Why it is not parallel.
};

} // namespace lowtune
#pragma GCC visibility pop
