#include "db/Outline.h"

#include "core/recipe/RecipeTask.h"
#include "db/StoredFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

namespace lowtune {

/// The names of values go too, since those of constants spell them. The digits of f32 or exp2 stay.
static std::string withoutNumbers(llvm::StringRef source) {
  std::string text;
  bool inName = false;
  for (const char c : source) {
    inName = c == '%' || (inName && (llvm::isAlnum(c) || c == '_' || c == '-'));
    const bool inWord = !text.empty() && llvm::isAlnum(text.back());
    if (!inName && (inWord || !llvm::isDigit(c)))
      text += c;
  }
  return text;
}

Outline outlineOf(const Program &program, std::size_t index) {
  const Task &task = program.tasks[index];
  Outline outline{.form = task.computation.form,
                  .element = task.computation.element,
                  .structure = llvm::utohexstr(llvm::xxh3_64bits(withoutNumbers(task.source)))};
  if (task.recipe)
    outline.recipe = hashOfFile(task.recipe->recipe.text);
  if (index < program.loops.size())
    for (const LoopVerdict &loop : program.loops[index])
      (loop.kind == LoopVerdict::Kind::Parallel ? outline.parallelExtents : outline.innerExtents)
          .push_back(static_cast<double>(std::max<std::int64_t>(loop.extent, 1)));
  return outline;
}

/// Loops are matched from the innermost, since one of extent 1, such as a batch, is not listed.
static double distance(const std::vector<double> &a, const std::vector<double> &b) {
  auto logAt = [](const std::vector<double> &extents, std::size_t back) {
    return back < extents.size() ? std::log2(extents[extents.size() - 1 - back]) : 0;
  };
  double apart = 0, total = 0;
  for (std::size_t back = 0; back < std::max(a.size(), b.size()); ++back) {
    apart += std::abs(logAt(a, back) - logAt(b, back));
    total += logAt(a, back) - logAt(b, back);
  }
  return (apart + std::abs(total)) / 2;
}

double distance(const Outline &a, const Outline &b) {
  // The lengths of sums matter less to tiles and mappings than the shape of the result does.
  return distance(a.parallelExtents, b.parallelExtents) +
         distance(a.innerExtents, b.innerExtents) / 2 + (a.structure == b.structure ? 0 : 1) +
         (a.form == b.form && a.element == b.element ? 0 : 3);
}

} // namespace lowtune
