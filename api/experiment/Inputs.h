// The inputs of an experiment, and the programs that they come to.
#pragma once

#include "lowtune/Tune.h"

#include <map>

namespace lowtune {

/// A file, a folder or a glob.
struct PathPattern {
  std::string folder; ///< What it is relative to. This is never a glob.
  std::string text;
  std::string origin; ///< For messages: "study.toml:3".
};

/// Each file is tuned with each set of arguments and each recipe.
struct InputGroup {
  std::vector<PathPattern> patterns;
  std::string function;
  std::vector<std::vector<std::string>> argumentSets{1};
  std::vector<std::string> samples;
  std::string weights;
  std::vector<std::string> recipes{""}; ///< Empty stands for lowtune's own schedules.
  /// Where the file sets each argument, by name, and the function.
  std::map<std::string, std::string> argumentOrigins;
  std::string functionOrigin;
};

struct ExperimentInputs {
  std::string path; ///< Of the experiment file.
  std::vector<InputGroup> groups;
  InputGroup common; ///< What it says of all inputs; this has no patterns.
};

/// Each program that the request stands for, once. Throws InputError.
std::vector<Source> sourcesOf(const TuneRequest &request);

/// Puts the experiment file's line before an error of the import that is about one of its settings.
std::string withOrigin(const TuneRequest &request, const Source &source, const std::string &error);

} // namespace lowtune
