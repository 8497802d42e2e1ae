#include "search/SummaryRows.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <algorithm>
#include <cmath>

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
  if (word.starts_with("total ") || word.ends_with(" total"))
    return Statistic::Total;
  return llvm::StringSwitch<Statistic>(word)
      .Cases({"total", "totals", "subtotal"}, Statistic::Total)
      .Case("sum", Statistic::Sum)
      .Cases({"average", "avg", "mean"}, Statistic::Mean)
      .Case("median", Statistic::Median)
      .Cases({"min", "minimum", "best", "fastest"}, Statistic::Least)
      .Cases({"max", "maximum", "worst", "slowest"}, Statistic::Most)
      .Case("count", Statistic::Count)
      .Cases({"std", "stdev", "stddev", "std dev"}, Statistic::Deviation)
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
  bool hasOwnWord = false; ///< One that no other row has in that column.
  bool isOnlyWord = false; ///< And the column has no other word.
};

std::vector<Row> rowsOf(const Recording &recording) {
  std::vector<Row> rows(recording.configs.size());
  for (const auto [k, knob] : llvm::enumerate(recording.knobs)) {
    auto isWord = [](const KnobValue &value) {
      return std::holds_alternative<std::string>(value) && value != KnobValue("");
    };
    const auto words = llvm::count_if(knob.values, isWord);
    std::vector<Statistic> claims(knob.values.size());
    std::ranges::transform(knob.values, claims.begin(), statisticNamed);
    std::vector<std::size_t> uses(knob.values.size());
    for (const Config &config : recording.configs)
      ++uses[config.choices[k]];
    for (auto [row, config] : llvm::zip_equal(rows, recording.configs)) {
      const int choice = config.choices[k];
      row.filled += knob.values[choice] != KnobValue("");
      if (!isWord(knob.values[choice]) || uses[choice] > 1)
        continue;
      row.hasOwnWord = true;
      row.isOnlyWord |= words == 1;
      if (row.claim == Statistic::None)
        row.claim = claims[choice];
    }
  }
  return rows;
}

} // namespace

std::vector<std::size_t> findSummaryRows(const Recording &recording) {
  std::vector<Row> rows = rowsOf(recording);
  if (rows.empty())
    return {};
  // A sum may also have a label in another language, or none.
  Row &last = rows.back();
  const bool isJustALabel = last.hasOwnWord && last.filled == 1 && recording.knobs.size() > 1;
  if (last.claim == Statistic::None && (last.filled == 0 || last.isOnlyWord || isJustALabel))
    last.claim = Statistic::Sum;

  std::vector<double> plain;
  for (const auto [row, time] : llvm::zip_equal(rows, recording.times))
    if (row.claim == Statistic::None && time)
      plain.push_back(*time);
  const Times times(std::move(plain));
  std::vector<std::size_t> found;
  for (const auto [i, row, time] : llvm::enumerate(rows, recording.times))
    if ((row.claim == Statistic::Total && (row.filled == 1 || &row == &last)) ||
        (time && times.have(row.claim, *time)))
      found.push_back(i);
  return found;
}

} // namespace lowtune
