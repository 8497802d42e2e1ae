#include "api/experiment/Inputs.h"

#include "core/Error.h"
#include "core/recipe/RecipeCompiler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <filesystem>
#include <fnmatch.h>
#include <set>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

/// As in a shell, `**` stands for any depth of folders, and a wildcard for no leading dot.
void match(const fs::path &base, const fs::path::iterator &part, const fs::path::iterator &end,
           std::set<std::string> &found) {
  std::error_code ignored;
  if (part == end) {
    found.insert(base);
  } else if (fs::exists(base / *part, ignored)) {
    match(base / *part, std::next(part), end, found);
  } else {
    const bool anyDepth = *part == "**" && std::next(part) != end;
    if (anyDepth)
      match(base, std::next(part), end, found);
    for (const fs::directory_entry &entry :
         fs::directory_iterator(base.empty() ? "." : base, ignored)) {
      const fs::path name = entry.path().filename();
      if (fnmatch(part->c_str(), name.c_str(), FNM_PERIOD) == 0 &&
          !(anyDepth && entry.is_symlink()))
        match(base / name, anyDepth ? part : std::next(part), end, found);
    }
  }
}

std::vector<std::string> pathsOf(const InputGroup &group) {
  std::vector<std::string> paths;
  for (const PathPattern &pattern : group.patterns) {
    const fs::path parts = pattern.text;
    std::set<std::string> found;
    match(pattern.folder, parts.begin(), parts.end(), found);
    if (found.empty())
      throw InputError(concat(pattern.origin, ": no file matches '", pattern.text,
                              "'; paths are relative to the experiment file, in ",
                              fs::absolute(fs::path(pattern.folder) / ".").parent_path().string()));
    llvm::append_range(paths, found);
  }
  return paths;
}

/// A folder stands for the MLIR files in it and in its subfolders.
std::set<std::string> filesIn(const std::string &path) {
  if (path.ends_with(".toml"))
    throw InputError(path + ": is an experiment file; give it with --config");
  if (std::error_code ignored; !fs::is_directory(path, ignored))
    return {path};
  std::set<std::string> found;
  for (const fs::path parts : {"**/*.mlir", "**/*.mlirbc"})
    match(path, parts.begin(), parts.end(), found);
  if (found.empty())
    throw InputError(path + ": is a directory with no .mlir or .mlirbc file in it");
  return found;
}

std::vector<std::string> overridden(std::vector<std::string> arguments,
                                    const std::vector<std::string> &flags) {
  // An argument can have both a shape and a range.
  auto subject = [](llvm::StringRef argument) {
    return std::pair(argument.split('=').first.trim().ltrim('%'), argument.contains(".."));
  };
  for (const std::string &flag : flags)
    std::erase_if(arguments, [&](const std::string &own) { return subject(own) == subject(flag); });
  llvm::append_range(arguments, flags);
  return arguments;
}

} // namespace

std::vector<Source> sourcesOf(const TuneRequest &request) {
  const ExperimentInputs experiment = request.experiment ? *request.experiment : ExperimentInputs();
  std::vector<Source> sources;
  auto add = [&](const InputGroup &group, const Source &given) {
    if (given.contents && !fs::path(given.path).has_stem())
      throw InputError(concat("a source with contents still needs the name of a file, which '",
                              given.path, "' is not"));
    const std::string &function = !request.function.empty()
                                      ? request.function
                                      : (given.function.empty() ? group.function : given.function);
    const std::vector<std::string> &samples =
        !request.samples.empty() ? request.samples
                                 : (given.samples.empty() ? group.samples : given.samples);
    const std::string &weights = !request.weights.empty()
                                     ? request.weights
                                     : (given.weights.empty() ? group.weights : given.weights);
    const std::string &named = request.recipe.empty() ? given.recipe : request.recipe;
    for (const std::string &path : given.contents ? std::set{given.path} : filesIn(given.path))
      for (const std::vector<std::string> &arguments : group.argumentSets)
        for (const std::string &recipe : named.empty() ? group.recipes : std::vector{named}) {
          Source source{path,
                        function,
                        overridden(overridden(arguments, given.arguments), request.arguments),
                        given.contents,
                        samples,
                        recipe == noRecipe ? "" : recipe,
                        recipe == given.recipe ? given.recipeContents : std::nullopt,
                        weights,
                        given.alternatives};
          if (!llvm::is_contained(sources, source))
            sources.push_back(std::move(source));
        }
  };
  for (const Source &given : request.sources)
    add(experiment.common, given);
  if (request.sources.empty())
    for (const InputGroup &group : experiment.groups)
      for (const std::string &path : pathsOf(group))
        add(group, {path});
  if (sources.empty())
    throw InputError(experiment.path.empty()
                         ? "FILE or --config is required; see `lowtune tune --help`"
                         : experiment.path +
                               ": there are no inputs; add inputs = [\"FILE.mlir\"] at the top");
  return sources;
}

std::string withOrigin(const TuneRequest &request, const Source &source, const std::string &error) {
  if (!request.experiment)
    return error;
  std::vector<InputGroup> groups = request.experiment->groups;
  groups.push_back(request.experiment->common);
  const llvm::StringRef text = error;
  for (const InputGroup &group : groups) {
    for (const std::string &argument : source.arguments)
      if (text.contains("--arg " + argument) &&
          llvm::any_of(group.argumentSets,
                       [&](const auto &set) { return llvm::is_contained(set, argument); }))
        return concat(group.argumentOrigins.at(argument.substr(0, argument.find('='))), ": ",
                      error);
    if (!source.function.empty() && group.function == source.function &&
        text.contains("--function"))
      return concat(group.functionOrigin, ": ", error);
  }
  return error;
}

} // namespace lowtune
