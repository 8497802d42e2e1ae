// Runs plain loops in interval arithmetic, to learn every result that a right variant may give.
//
// On harsh data no tolerance tells right from wrong. The sum 3e38 + 3e38 - 3e38 is infinite in one
// order and finite in another, while 1 + inf + 1 is infinite in all, and maximumf(-0, +0) has just
// one answer. Here the first may be anything, and the others only inf and +0.
#pragma once

#include "core/Program.h"

namespace lowtune {

/// The floats from `lo` to `hi`, where -0 lies below +0, and perhaps a NaN.
struct FloatRange {
  double lo = 0, hi = 0; ///< There is no number if `lo` is above `hi`.
  bool nan = false;

  bool hasNumbers() const { return lo <= hi; }
  bool contains(double value) const;
};

/// What an element has to hold. An integer is sign-extended.
struct AllowedResult {
  int buffer = 0;
  std::int64_t index = 0;
  std::variant<std::int64_t, FloatRange> value;
};

namespace ir {
struct Function;
} // namespace ir

class IntervalReference {
public:
  /// Of a task, as many points are run as some 10^5 operations allow, corners first. Where a
  /// recipe's program does not lift into the loop IR, every buffer needs mild data.
  explicit IntervalReference(const Task &task);
  /// A program is run in full, so it has to be small.
  explicit IntervalReference(const Program &program);

  /// Whether harsh data in this external buffer could make the loops trap, hang or leave an array.
  bool needsMildData(int buffer) const { return mild[buffer]; }

  /// Leaves out the results that may be anything, and those that take too long to work out.
  std::vector<AllowedResult> run(std::span<const Bytes> inputs) const;

private:
  std::shared_ptr<const ir::Function> function;
  Precision precision;
  std::int64_t mostSteps;
  std::vector<bool> mild;
};

} // namespace lowtune
