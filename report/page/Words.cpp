#include "report/page/Words.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <array>
#include <iomanip>

namespace lowtune::report {

std::string formatNumber(double value) {
  return value < 999.5 ? concat(std::setprecision(3), value)
                       : concat(std::fixed, std::setprecision(0), value);
}

std::string withPrefix(double value, const char *unit) {
  constexpr std::array prefixes{"n", "µ", "m", "", "k", "M", "G", "T", "P"};
  std::size_t step = 0;
  for (value *= 1e9; value >= 999.5 && step + 1 < prefixes.size(); ++step)
    value /= 1e3;
  return concat(formatNumber(value), "\u00a0", prefixes[step], unit);
}

std::string formatFactor(double factor) {
  return concat(std::fixed, std::setprecision(factor < 9.995 ? 2 : 1), factor, "×");
}

std::string formatCount(std::int64_t count) { return llvm::formatv("{0:N}", count); }

std::string counted(std::int64_t count, const char *noun) {
  return concat(formatCount(count), " ", noun, count == 1 ? "" : "s");
}

Html configOf(const std::string &config) {
  Html line;
  for (const llvm::StringRef setting : llvm::split(config, ','))
    line += {Html::verbatim(line.empty() ? "" : ",<wbr>"), setting.str()};
  return wrap("code.config", line);
}

Html recipeLabel(const std::string &recipe) {
  if (recipe.empty())
    return {};
  return {" ", tag("span.recipe", {{"title", recipe}},
                   {"recipe ", wrap("bdi", llvm::sys::path::filename(recipe).str())})};
}

Html leftOut(std::size_t shown, std::size_t all, const char *noun) {
  if (shown >= all)
    return {};
  return wrap(
      "p.note omitted",
      {concat("Showing ", shown, " of ", counted(static_cast<std::int64_t>(all), noun), ". "),
       wrap("code", "--json"), " has all, and ", wrap("code", "--run"), " narrows the report."});
}

} // namespace lowtune::report
