#include "search/SummaryRows.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace lowtune {
namespace {

enum class Statistic : std::uint8_t {
  None,
  Total,
  Sum,
  Mean,
  Median,
  Least,
  Most,
  Count,
  Deviation
};

Statistic statisticNamed(const KnobValue &value) {
  const std::string lower = llvm::StringRef(toString(value)).rtrim(":. ").lower();
  const llvm::StringRef word = lower;
  if (word.ends_with(" total"))
    return Statistic::Total;
  return llvm::StringSwitch<Statistic>(word.split(' ').first)
      .Cases({"total", "totals", "subtotal"}, Statistic::Total)
      .Case("sum", Statistic::Sum)
      .Cases({"average", "avg", "mean", "geomean"}, Statistic::Mean)
      .Case("median", Statistic::Median)
      .Cases({"min", "minimum", "best", "fastest"}, Statistic::Least)
      .Cases({"max", "maximum", "worst", "slowest"}, Statistic::Most)
      .Case("count", Statistic::Count)
      .Cases({"std", "stdev", "stddev"}, Statistic::Deviation)
      .Default(Statistic::None);
}

/// The times of the rows that are surely configs.
class Times {
public:
  explicit Times(std::vector<double> times) : sorted(std::move(times)), sum(llvm::sum_of(sorted)) {
    std::ranges::sort(sorted);
    for (const double time : sorted)
      squares += std::pow(time - sum / count(), 2);
  }

  /// What is computed may have been rounded when it was saved.
  bool have(Statistic statistic, double value) const {
    if (sorted.size() < 2)
      return false;
    auto isNear = [&](double exact) { return std::abs(value - exact) <= 0.01 * exact; };
    switch (statistic) {
    case Statistic::Total:
    case Statistic::Sum:
      return isNear(sum);
    case Statistic::Mean:
      return isNear(sum / count());
    case Statistic::Median:
      return isNear((sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2);
    case Statistic::Least:
      return value == sorted.front();
    case Statistic::Most:
      return value == sorted.back();
    case Statistic::Count:
      return value == count();
    case Statistic::Deviation:
      return isNear(std::sqrt(squares / (count() - 1))) || isNear(std::sqrt(squares / count()));
    case Statistic::None:
      break;
    }
    return false;
  }

private:
  double count() const { return static_cast<double>(sorted.size()); }

  std::vector<double> sorted;
  double sum, squares = 0;
};

struct Row {
  Statistic claim = Statistic::None;
  int filled = 0;          ///< Its knobs that have a value.
  bool isOnlyWord = false; ///< It has the only word of some column.
  /// Of several knobs it has none, or only a word that stands in no row with more.
  bool isLabel = false;
  bool isAmongNumbers = false; ///< A label, in a column whose only words are labels.
};

std::vector<Row> rowsOf(const Recording &recording) {
  auto isWord = [](const KnobValue &value) {
    return std::holds_alternative<std::string>(value) && value != KnobValue("");
  };
  std::vector<Row> rows(recording.configs.size());
  for (auto [row, config] : llvm::zip_equal(rows, recording.configs)) {
    for (const auto [knob, choice] : llvm::zip_equal(recording.knobs, config.choices))
      row.filled += knob.values[choice] != KnobValue("");
    row.isLabel = row.filled == 0;
  }
  for (const auto [k, knob] : llvm::enumerate(recording.knobs)) {
    const auto words = llvm::count_if(knob.values, isWord);
    std::vector<Statistic> claims(knob.values.size());
    std::ranges::transform(knob.values, claims.begin(), statisticNamed);
    std::vector<std::size_t> uses(knob.values.size());
    std::set<int> wordsOfConfigs;
    for (const auto [row, config] : llvm::zip_equal(rows, recording.configs)) {
      const int choice = config.choices[k];
      ++uses[choice];
      if (isWord(knob.values[choice]) && (row.filled > 1 || recording.knobs.size() == 1))
        wordsOfConfigs.insert(choice);
    }
    for (auto [row, config] : llvm::zip_equal(rows, recording.configs)) {
      const int choice = config.choices[k];
      if (!isWord(knob.values[choice]))
        continue;
      row.isLabel = !wordsOfConfigs.contains(choice);
      row.isAmongNumbers = wordsOfConfigs.empty();
      row.isOnlyWord |= words == 1 && uses[choice] == 1;
      if (row.claim == Statistic::None && (uses[choice] == 1 || row.isLabel))
        row.claim = claims[choice];
    }
  }
  return rows;
}

/// By its label alone, whatever its time. The least or the most may well be a knob's value.
bool isSurelySummary(const Row &row, bool isLast) {
  if (row.claim == Statistic::Total)
    return row.filled == 1 || isLast;
  return row.isAmongNumbers &&
         !llvm::is_contained({Statistic::None, Statistic::Least, Statistic::Most}, row.claim);
}

} // namespace

std::vector<std::size_t> findSummaryRows(const Recording &recording) {
  const std::vector<Row> rows = rowsOf(recording);
  // In the rows at the foot, a label may also be in another language, or missing.
  std::size_t foot = rows.size();
  while (foot > 0 && (rows[foot - 1].isLabel || (foot == rows.size() && rows.back().isOnlyWord)))
    --foot;

  std::vector<double> plain;
  for (const auto [i, row, time] : llvm::enumerate(rows, recording.times))
    if (i < foot && row.claim == Statistic::None && time)
      plain.push_back(*time);
  const Times times(std::move(plain));
  std::vector<std::size_t> found;
  bool isPastSummary = false;
  for (const auto [i, row, time] : llvm::enumerate(rows, recording.times)) {
    const auto is = [&](Statistic statistic) { return time && times.have(statistic, *time); };
    const bool isAtFoot = i >= foot;
    if (isSurelySummary(row, i + 1 == rows.size()) || is(row.claim) || isPastSummary ||
        (isAtFoot && is(Statistic::Sum)) || (isAtFoot && row.filled == 0 && is(Statistic::Mean))) {
      found.push_back(i);
      isPastSummary = isAtFoot;
    }
  }
  return found;
}

} // namespace lowtune
