#include "cli/Table.h"

#include "core/Error.h"

#include <iomanip>
#include <iostream>
#include <sys/ioctl.h>
#include <unistd.h>

namespace lowtune::cli {
namespace {

std::size_t lineWidth() {
  constexpr std::size_t ofAPipe = 100;
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : ofAPipe;
}

/// Prints text that starts in column `indent`, with a break after a `separator` where it is too
/// long.
void printWrapped(std::string_view text, char separator, std::size_t indent) {
  constexpr std::size_t narrowest = 30;
  const std::size_t room = std::max(lineWidth(), indent + narrowest) - indent;
  while (text.size() > room) {
    std::size_t end = text.rfind(separator, room - 1);
    if (end == std::string_view::npos)
      end = text.find(separator);
    if (end == std::string_view::npos)
      break;
    std::cout << text.substr(0, separator == ' ' ? end : end + 1) << '\n'
              << std::string(indent, ' ');
    text.remove_prefix(end + 1);
  }
  std::cout << text << '\n';
}

} // namespace

void Table::print() const {
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths(rows.front().cells.size());
  for (const Row &row : rows)
    for (std::size_t c = 0; c < widths.size(); ++c)
      widths[c] = std::max(widths[c], row.cells[c].size() + gap);
  for (const auto &[cells, config] : rows) {
    std::string start;
    for (std::size_t c = 0; c + 1 < widths.size(); ++c)
      start += cells[c] + std::string(widths[c] - cells[c].size(), ' ');
    std::cout << start;
    printWrapped(cells.back(), ' ', start.size());
    if (!config.empty()) {
      std::cout << std::string(widths.front(), ' ');
      printWrapped(config, ',', widths.front());
    }
  }
}

std::string formatFactor(double factor) {
  return concat(std::fixed, std::setprecision(2), factor, "x");
}

std::string formatPercent(double fraction, int decimals) {
  return concat(std::fixed, std::setprecision(decimals), 100 * fraction, "%");
}

} // namespace lowtune::cli
