// Columns of text on standard output.
#pragma once

#include <string>
#include <vector>

namespace lowtune::cli {

/// Lines are at most as wide as the terminal, or 100 columns, where a break can make them so.
class Table {
public:
  using Cells = std::vector<std::string>;

  explicit Table(Cells heading) { add(std::move(heading)); }

  /// The last cell breaks at spaces. `config` gets lines of its own below the row, from the second
  /// column on, and breaks at commas.
  void add(Cells cells, std::string config = "") {
    rows.push_back({std::move(cells), std::move(config)});
  }
  bool isEmpty() const { return rows.size() == 1; }
  void print() const;

private:
  struct Row {
    Cells cells;
    std::string config;
  };
  std::vector<Row> rows;
};

/// "1.25x".
std::string formatFactor(double factor);
/// "12.5%".
std::string formatPercent(double fraction, int decimals);

} // namespace lowtune::cli
