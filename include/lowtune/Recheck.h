// After an upgrade of LLVM, ptxas, the driver or lowtune's lowering, checks and times the stored
// winners again. It needs nothing but the database.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/values/RecheckedWinner.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct RecheckRequest {
  std::string db = defaultDatabase;
  /// Each winner is rechecked for its own target and threads. What is given here narrows the
  /// winners, as it does for `best`, and `devices` chooses the GPUs.
  MachineOptions machine = {};
  std::optional<int> jobs = {};
};

/// The stale winners of one precision, under the setup that has taken the place of theirs.
struct RecheckedSetup {
  Setup setup;
  Precision precision = Precision::Default;
  std::optional<std::int64_t> run = {}; ///< Absent where earlier runs have done all the work.
  std::vector<RecheckedWinner> winners = {};
  std::vector<ProgramResult> programs = {};
};

/// Stale winners that were left as they are.
struct SkippedProgram {
  Source source;
  Setup setup;
  std::string reason; ///< Such as a GPU that is not here.
};

struct RecheckResult {
  /// Failed where a program no longer imports, fails its check, or has a task with no winner. An
  /// old winner that fails is no failure of the call, since another config takes its place.
  RunStatus status = RunStatus::Done;
  std::vector<RecheckedSetup> setups;
  std::vector<SkippedProgram> skipped;
};

/// Each stored program is tuned as by `tune`, but with no search: only the default config and the
/// stale winners are tried. The old rows stay. Throws InputError for a missing or unfit database.
RecheckResult recheck(const RecheckRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
