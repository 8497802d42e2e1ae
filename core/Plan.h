// A launch plan: the buffers of a program or task, and the order in which kernels run on them.
#pragma once

#include "core/Blob.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>

namespace lowtune {

enum class BufferRole : std::uint8_t {
  Argument,  ///< The caller's. A scalar is a buffer of one element.
  Result,    ///< Handed to the caller.
  Constant,  ///< Holds `data` and is never written.
  State,     ///< A mutable global: starts as `data` and keeps its values between calls.
  Temporary, ///< Undefined at the start of a call.
};

/// What a file of weights, or the input, calls a constant or a global.
struct ConstantName {
  std::string name;
  std::vector<std::int64_t> shape;
  bool isApart = false; ///< Its values came from a file of weights.
};

/// How a prepared buffer is made. Two hold the same values if the work and the sources are equal.
struct Preparation {
  std::string work;         ///< A digest.
  std::vector<int> sources; ///< Indices into Plan::buffers.
};

/// A flat array. Distinct buffers never overlap.
struct Buffer {
  Scalar element = Scalar::F32;
  std::int64_t size = 0; ///< In elements; may be 0.
  BufferRole role = BufferRole::Temporary;
  bool read = false;    ///< Values that it held before the plan may be read.
  bool written = false; ///< Some elements, not necessarily all, may be written.
  /// The integers that test data must stay within, because they index or bound something.
  std::optional<IntRange> range;
  std::optional<Blob> data;
  /// A temporary that only launches with `once` write. It keeps its values between calls.
  bool isPrepared = false;
  std::optional<ConstantName> named = {};
  std::optional<Preparation> preparation = {}; ///< Of a prepared buffer, in an artifact.
  bool ascends = false; ///< Test data rises through `range`, as the offsets of sparse rows do.

  std::int64_t bytes() const { return size * byteSize(element); }
  bool isExternal() const { return role == BufferRole::Argument || role == BufferRole::Result; }
};

/// A kernel's parameter of up to 64 bits: `value`, plus the address of a buffer if it names one.
struct LaunchArgument {
  std::optional<int> buffer; ///< Index into Launch::buffers.
  std::int64_t value = 0;
};

struct Launch {
  int kernel = 0;            ///< Index into Artifact::kernels, or into Program::tasks.
  std::vector<int> buffers;  ///< Indices into Plan::buffers.
  std::vector<int> counters; ///< Counters of enclosing host loops, by Repeat::counter.
  /// It depends on constants alone, so later calls may skip it. Such launches come first in a plan.
  bool once = false;
  /// For a GPU kernel that a recipe made: its parameters, in place of the buffers and counters.
  std::optional<std::vector<LaunchArgument>> arguments = std::nullopt;
  /// With `once`, in the artifact of a program: a buffer that it helps to prepare.
  std::optional<int> prepares = {};
  /// In a program: where its main operation stands ("model.mlir:12"), and the name that the front
  /// end gave that place ("encoder.layer.0.output"). Either may be empty.
  std::string location = {}, layer = {};
};

/// A constant, or the i64 that an earlier kernel left in the first element of a buffer.
struct Bound {
  std::int64_t constant = 0;
  std::optional<int> buffer;
};

struct Repeat;
using Step = std::variant<Launch, Repeat>;

/// A loop on the host over [begin, end). The bounds are read once, on entry.
struct Repeat {
  int counter = 0;
  Bound begin, end;
  std::vector<Step> body;
  /// With empty bounds: the body repeats for as long as this buffer's first i64 is not 0.
  std::optional<int> whileBuffer = std::nullopt;

  /// The buffers from which the host reads the bounds or the condition.
  std::vector<int> controlBuffers() const;
};

/// External buffers come first: arguments in order, then results.
struct Plan {
  std::vector<Buffer> buffers;
  std::vector<Step> steps;

  /// The launches with `once`, and the steps that follow them.
  std::span<const Step> onceSteps() const;
  std::span<const Step> callSteps() const { return std::span(steps).subspan(onceSteps().size()); }

  /// What a buffer holds before the first call: its entry of `external`, or its data; nothing for
  /// a temporary. Throws InternalError unless that fills the buffer exactly.
  std::optional<std::span<const std::byte>>
  initialContents(std::size_t index, std::span<const Bytes> external = {}) const;
};

struct StepVisitor {
  std::function<void(const Launch &)> launch = [](const Launch &) {};
  /// Calls `visitBody` where the steps inside the loop are to be visited.
  std::function<void(const Repeat &, const std::function<void()> &visitBody)> repeat =
      [](const Repeat &, const std::function<void()> &visitBody) { visitBody(); };
};

/// Visits the steps as they are written, to translate or analyse them. To execute them, see
/// PlanTable.
void traverse(std::span<const Step> steps, const StepVisitor &visitor);

} // namespace lowtune
