// The check on harsh data. It holds a variant to what no legal order of a sum and no fused
// multiply-add can change: it sees a zero of the wrong sign, a flushed subnormal number, or an
// infinity that has become a NaN.
#pragma once

#include "core/interval/IntervalReference.h"
#include "measure/HarshData.h"

namespace lowtune {

inline constexpr int mostHarshSets = 12;

class HarshCheck {
public:
  /// The check runs a variant once for each set of data, the most telling first.
  HarshCheck(const Task &task, std::uint64_t seed, int mostSets = mostHarshSets);
  /// For a small program; see IntervalReference.
  HarshCheck(const Program &program, std::uint64_t seed, int mostSets = mostHarshSets);

  /// Why the code that `run` executes is wrong. `mild` is the data of the output check, which stays
  /// in the buffers that hold subscripts, bounds or divisors.
  std::optional<std::string> findFault(const HostBuffers &mild,
                                       const std::function<void(HostBuffers &)> &run);

  /// How many results each variant so far was held to.
  std::size_t resultsCompared() const;

private:
  /// One buffer may have another mix than the rest.
  struct DataSet {
    std::string name;
    Mix mix = Mix::Everything;
    int oddBuffer = -1;
    Mix oddMix = Mix::Mild;
    std::optional<std::vector<AllowedResult>> allowed = std::nullopt;
  };

  void plan(int mostSets);

  IntervalReference reference;
  std::vector<Buffer> buffers;
  std::int64_t terms = 1;
  std::uint64_t seed;
  std::vector<int> harshBuffers;
  std::vector<DataSet> sets;
};

} // namespace lowtune
