#include "api/compare/Pairing.h"

#include "llvm/ADT/STLExtras.h"

#include <filesystem>
#include <set>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

/// What a program is called, wherever its checkout lies.
struct Name {
  explicit Name(const Source &source)
      : file(fs::path(source.path).stem()), function(source.function),
        recipe(fs::path(source.recipe).filename()),
        arguments(source.arguments.begin(), source.arguments.end()) {}
  bool operator==(const Name &) const = default;

  std::string file, function, recipe;
  std::set<std::string> arguments;
};

/// How many of the folders above the two files have the same names, from the innermost on.
std::ptrdiff_t commonFolders(const fs::path &one, const fs::path &other) {
  const fs::path a = one.parent_path(), b = other.parent_path();
  const std::vector<fs::path> above(a.begin(), a.end()), aboveOther(b.begin(), b.end());
  return std::mismatch(above.rbegin(), above.rend(), aboveOther.rbegin(), aboveOther.rend()).first -
         above.rbegin();
}

/// The greater is the better match.
struct Likeness {
  bool hasName = false;
  /// False where the second has the program only because it began as a copy of the first. What was
  /// tuned since, in another checkout, is what has to be judged.
  bool isNew = false;
  std::ptrdiff_t folders = 0;
  bool hasPrecision = false, hasTasks = false;

  auto operator<=>(const Likeness &) const = default;
};

using Matches = std::multimap<Likeness, Pair<ProgramEntry>, std::greater<>>;

void addMatches(const ProgramEntry &program, const Sides &sides, Matches &matches) {
  const Name name(program.source);
  // Beside bert/model.mlir, only its folder tells what resnet/model.mlir is.
  const bool needsFolder = llvm::any_of(sides.first.programs, [&](const ProgramEntry &other) {
    return other.source.path != program.source.path && Name(other.source) == name;
  });
  for (const ProgramEntry &other : sides.second.programs) {
    const bool hasName = !program.isWithheld && !other.isWithheld && Name(other.source) == name;
    const bool hasTasks = !program.launches.empty() && program.launches == other.launches;
    if (!hasName && !hasTasks)
      continue;
    const std::ptrdiff_t folders = commonFolders(program.source.path, other.source.path);
    if (hasTasks || !needsFolder || folders > 0)
      matches.insert({{hasName, program.runUid != other.runUid, folders,
                       program.precision == other.precision, hasTasks},
                      {&program, &other}});
  }
}

} // namespace

std::vector<Pair<TaskEntry>> pairTasks(const Sides &sides) {
  std::vector<Pair<TaskEntry>> pairs;
  std::multimap<std::string_view, std::size_t> unpaired;
  for (const auto &[key, task] : sides.first.tasks) {
    const auto same = sides.second.tasks.find(key);
    if (same == sides.second.tasks.end())
      unpaired.emplace(task.source, pairs.size());
    pairs.push_back({&task, same == sides.second.tasks.end() ? nullptr : &same->second});
  }
  for (const auto &[key, task] : sides.second.tasks) {
    if (sides.first.tasks.contains(key))
      continue;
    if (const auto alike = unpaired.extract(task.source))
      pairs[alike.mapped()].second = &task;
    else
      pairs.push_back({nullptr, &task});
  }
  return pairs;
}

std::vector<Pair<ProgramEntry>> pairPrograms(const Sides &sides) {
  Matches matches;
  for (const ProgramEntry &program : sides.first.programs)
    addMatches(program, sides, matches);
  std::map<const ProgramEntry *, const ProgramEntry *> partners;
  for (const auto &[first, second] : llvm::make_second_range(matches)) {
    if (partners.contains(first) || partners.contains(second))
      continue;
    partners[first] = second;
    partners[second] = first;
  }
  std::vector<Pair<ProgramEntry>> pairs;
  pairs.reserve(sides.first.programs.size());
  for (const ProgramEntry &program : sides.first.programs)
    pairs.push_back({&program, partners[&program]});
  for (const ProgramEntry &program : sides.second.programs)
    if (!partners.contains(&program))
      pairs.push_back({nullptr, &program});
  return pairs;
}

} // namespace lowtune
