// One line of CSV for standard output.
#pragma once

#include "core/Error.h"
#include "lowtune/values/Readings.h"

#include <iomanip>
#include <optional>

namespace lowtune::cli {

/// Each cell comes with its column's name, so that the heading cannot get out of step.
class CsvRow {
public:
  /// Text that a spreadsheet would take for a formula gets a leading apostrophe.
  CsvRow &text(const std::string &column, const std::string &value) {
    const std::size_t first = value.find_first_not_of(" \t\r\n");
    const bool isFormula = first != std::string::npos &&
                           std::string_view("=+-@").find(value[first]) != std::string::npos;
    return cell(column, concat(std::quoted((isFormula ? "'" : "") + value, '"', '"')));
  }

  /// An absent number leaves its cell empty.
  CsvRow &number(const std::string &column, std::optional<double> value) {
    return cell(column, value ? concat(std::setprecision(15), *value) : "");
  }

  /// The columns NAME_low_us and NAME_high_us.
  CsvRow &bounds(const std::string &name, const std::optional<Interval> &interval) {
    number(name + "_low_us", interval ? std::optional(interval->low) : std::nullopt);
    return number(name + "_high_us", interval ? std::optional(interval->high) : std::nullopt);
  }

  const std::string &heading() const { return columns; }
  const std::string &line() const { return cells; }

private:
  CsvRow &cell(const std::string &column, const std::string &value) {
    const char *separator = columns.empty() ? "" : ",";
    columns += concat(separator, column);
    cells += separator + value;
    return *this;
  }

  std::string columns, cells;
};

} // namespace lowtune::cli
