// The output check: what a right variant leaves in its buffers, and how far it may stray.
#pragma once

#include "core/Recurrence.h"
#include "measure/TestData.h"

namespace lowtune {

/// What the check needs to know of a task or of a whole program.
struct CheckSubject {
  std::vector<Buffer> buffers;
  Precision precision = Precision::Default;
  std::int64_t reductionLength = 1;
  Scalar narrowestFloat = Scalar::F64;
  bool sampled = false;     ///< The reference computes only some outputs.
  bool probesNoise = false; ///< Sets Expectation::roundingNoise, for one more run of the reference.
  std::shared_ptr<const HostBuffers> samples = {}; ///< As in DataRecipe.
  std::optional<Recurrence> recurrence = {};
  /// A recurrence cannot be sampled, and the reference of this one takes seconds.
  bool isSlow = false;
};
CheckSubject subjectOf(const Task &task, bool sampled);
CheckSubject subjectOf(const Program &program);
/// Scalar operations and accesses in one call.
double operationsOf(const Program &program);

/// A float passes within `relative * |expected| + absolute`.
struct ExpectedBuffer {
  Bytes contents; ///< Empty where the buffer is never written.
  double relative = 0, absolute = 0;
};

struct Expectation {
  CheckSubject subject;
  DataRecipe recipe;
  std::vector<ExpectedBuffer> buffers;
  /// The reference fails its own check once the last bits of its inputs change, so a mismatch shows
  /// nothing. A layer norm of equal values is an example: only rounding errors are left of them.
  bool roundingNoise = false;
  /// The reference left every buffer as it was.
  bool changesNothing = false;
};

using RunReference = std::function<void(HostBuffers &)>;

/// Runs `reference` on test data: once, on other data if its results are not finite or a recurrence
/// is unstable, and on perturbed data where sums may cancel.
Expectation expect(const CheckSubject &subject, std::uint64_t seed, const RunReference &reference);

/// How far rounding takes the plain loops from their results in a wider float type.
struct RoundingErrors {
  HostBuffers exact; ///< The wider results, rounded once.
  /// For each buffer, largest first, without those that the tolerance covers anyway.
  std::vector<std::vector<double>> errors;
};
/// Each error is the largest of its rank among all of `plain`, in so many `draws`: the
/// expectation's data, and then that with other last bits.
RoundingErrors measureRounding(const Expectation &expectation, std::span<const RunReference> plain,
                               const RunReference &wide, int draws);

/// Why `outputs` is not what a right variant makes of `inputs`, the data of the recipe.
///
/// With `rounding`, floats that miss the tolerance are judged by their distances from the exact
/// results instead: the n-th largest may be four times the n-th largest error of the plain loops.
/// It is called only where nothing else is wrong.
std::optional<std::string>
findMismatch(const Expectation &expectation, const HostBuffers &inputs, const HostBuffers &outputs,
             const std::function<const RoundingErrors &()> &rounding = {});

} // namespace lowtune
