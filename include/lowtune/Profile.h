// Times a call of a tuned program, launch by launch. See docs/profile.md.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/values/CallProfile.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct ProfileRequest {
  /// Its `samples` stand for --input. Without them the program runs on test data.
  Source source;
  Precision precision = Precision::Default;
  std::string db = defaultDatabase;
  MachineOptions machine = {};
  VariantOptions variants = {};
  std::optional<int> jobs = {};
};

struct ProfileResult {
  Setup setup;
  std::string function;
  std::vector<TaskConfig> tasks;
  CallProfile profile;           ///< `summarize` sums it by line, layer, task or kind.
  bool stored = false;           ///< The database knew the program, and now has this profile of it.
  std::string alternatives = {}; ///< That it took. Empty: the defaults.
};

ProfileResult profile(const ProfileRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
