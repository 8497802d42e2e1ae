#include "core/emit/CText.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>

namespace lowtune {

std::string stringLiteral(const std::string &text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    // `?` could start a trigraph, and `*` could open or close a comment.
    if (llvm::isPrint(c) && !llvm::StringRef("\"\\?*").contains(c))
      literal += c;
    else
      literal += {'\\', char('0' + (c >> 6)), char('0' + (c >> 3 & 7)), char('0' + (c & 7))};
  }
  return literal + '"';
}

std::string identifierPart(std::string text, char replacement) {
  for (char &c : text)
    if (!llvm::isAlnum(c) && c != '_')
      c = replacement;
  return text;
}

std::string joined(const std::vector<std::string> &items, const char *separator) {
  return llvm::join(items, separator);
}

std::string arrayLiteral(const std::string &type, const std::vector<std::string> &items) {
  return items.empty() ? "NULL" : concat("(const ", type, "[]){", joined(items, ",\n"), "}");
}

static std::string integersLiteral(const std::int64_t *values, int count) {
  std::vector<std::string> items(count);
  std::transform(values, values + count, items.begin(), concat<std::int64_t>);
  return arrayLiteral("int64_t", items);
}

std::string layoutLiteral(const LowtuneLayout &layout) {
  return concat("{.rank = ", layout.rank, ", .offset = ", layout.offset,
                ", .sizes = ", integersLiteral(layout.sizes, layout.rank),
                ", .strides = ", integersLiteral(layout.strides, layout.rank), "}");
}

} // namespace lowtune
