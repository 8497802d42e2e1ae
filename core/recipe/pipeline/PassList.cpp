#include "core/recipe/pipeline/PassList.h"

#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

using llvm::StringRef;

/// At the commas that lie outside all brackets and quotes.
std::vector<StringRef> splitElements(StringRef text) {
  std::vector<StringRef> elements;
  int depth = 0;
  char quote = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0 || c == '"' || c == '\'')
      quote = quote == 0 ? c : (quote == c ? '\0' : quote);
    else if (c == '(' || c == '{' || c == ')' || c == '}')
      depth += c == '(' || c == '{' ? 1 : -1;
    else if (c == ',' && depth == 0)
      elements.push_back(text.slice(std::exchange(start, i + 1), i).trim());
  }
  elements.push_back(text.substr(start).trim());
  return elements;
}

struct Element {
  std::string name;                  ///< A pass with its options, or the op that anchors `nested`.
  std::optional<std::string> nested; ///< The passes in its brackets.
};

Element elementOf(StringRef text) {
  const auto [anchor, rest] = text.split('(');
  if (rest.ends_with(")") && !anchor.contains('{'))
    return {anchor.trim().str(), rest.drop_back().str()};
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  return {llvm::join(words, " "), std::nullopt};
}

std::string tidy(StringRef passes, int depth) {
  constexpr int deepest = 32;
  if (depth > deepest)
    return passes.str();
  std::vector<Element> elements;
  for (const StringRef text : splitElements(passes)) {
    Element element = elementOf(text);
    if (element.nested)
      element.nested = tidy(*element.nested, depth + 1);
    if (element.nested.value_or(element.name).empty())
      continue;
    if (element.nested && !elements.empty() && elements.back().nested &&
        elements.back().name == element.name)
      *elements.back().nested += "," + *element.nested;
    else
      elements.push_back(std::move(element));
  }
  return llvm::join(llvm::map_range(elements,
                                    [](const Element &e) {
                                      return e.nested ? e.name + "(" + *e.nested + ")" : e.name;
                                    }),
                    ",");
}

} // namespace

std::string joinPasses(const std::vector<std::string> &parts) {
  std::string all;
  for (const std::string &part : parts) {
    for (const StringRef text : splitElements(part)) {
      const Element element = elementOf(text);
      const bool isAnchor = element.name == "builtin.module" || element.name == "any";
      all += (isAnchor && element.nested ? *element.nested : text.str()) + ",";
    }
  }
  return "builtin.module(" + tidy(all, 0) + ")";
}

} // namespace lowtune
