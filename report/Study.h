// The lowering study: what changing one knob, and nothing else, does to a task's time.
#pragma once

#include "db/Survey.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace lowtune::report {

/// Time with one value of a knob over time with another.
struct Effect {
  enum class Verdict : std::uint8_t { SameCode, Faster, Slower, Unclear };

  /// The geometric mean over tasks, of that over each task's distinct pairs of code.
  double ratio = 1;
  /// 95%, across tasks; across pairs for a lone task; absent for a lone pair.
  std::optional<Interval> interval;
  std::optional<double> ratioWhereCodeDiffers;
  std::int64_t tasks = 0, pairs = 0, sameCode = 0;

  Verdict verdict() const;
};

struct Contrast {
  struct OfTask {
    std::string key;
    double ratio = 1;
  };

  std::string value, against;
  Effect effect; ///< Of the pairs in which both passed.
  std::map<std::string, Effect> byKind;
  OfTask least, most;
  std::int64_t onlyValueFailed = 0, onlyAgainstFailed = 0;
};

/// How the fastest trial with a value did, in tasks where another value passed too.
struct Standing {
  std::string value;
  std::int64_t tasks = 0, fastestIn = 0;
  double bestRatio = 1; ///< Its time over the least of any value, as a geometric mean.
};

struct KnobStudy {
  std::string name;
  std::string baseline; ///< The value that is in most pairs. It is always the one compared against.
  std::vector<Standing> values;
  std::vector<Contrast> contrasts;
  std::string recipe = {}; ///< Whose knob it is; empty for one of lowtune's schedules.
};

class Study {
public:
  /// All trials are under one setup. Of a config that was tried twice, the first counts.
  void add(const Survey::Task &task, const std::vector<Survey::Trial> &trials);
  /// Each knob of which some task has tried two values, in the order of a config's line.
  std::vector<KnobStudy> results() const;

  /// What one task says of two values. Logarithms are of the first's time over the second's.
  struct Share {
    int task = 0;
    std::int64_t pairs = 0, sameCode = 0, distinct = 0, distinctDiffering = 0;
    double meanLog = 0, variance = 0;
  };

private:
  /// A knob with one of its values.
  struct Setting {
    int knob = 0;
    std::string value;
    std::uint64_t hash = 0;
    std::int64_t tasks = 0, fastestIn = 0;
    double logBestRatios = 0;
  };
  struct Tally {
    std::vector<Share> shares;
    std::int64_t onlyFirstFailed = 0, onlySecondFailed = 0;
  };
  struct Variant;
  struct Pair;

  int intern(llvm::StringRef setting);
  std::vector<Variant> variantsOf(const std::vector<Survey::Trial> &trials);
  void addProjections(std::vector<Variant> &variants) const;
  void addPairs(std::vector<Pair> &pairs);
  Contrast contrastOf(int value, int against) const;

  llvm::StringMap<int> knobIds, settingIds;
  std::vector<std::string> knobNames;
  std::vector<Setting> settings;
  std::vector<Survey::Task> tasks;
  llvm::DenseMap<std::pair<int, int>, Tally> tallies; ///< By two settings, the lesser first.
};

} // namespace lowtune::report
