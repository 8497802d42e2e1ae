// Turns --target, --emulate and --threads into a machine, and a machine into a setup.
#pragma once

#include "db/Database.h"
#include "lowtune/Common.h"
#include "measure/Bench.h"

namespace lowtune {

enum class Need : std::uint8_t {
  Code,     ///< Code for the target, which need not be able to run here.
  GpuCode,  ///< Likewise, but `auto` means a GPU even where there is none.
  Execution ///< The code runs, so a GPU target takes that GPU or --emulate.
};

/// Says what `auto` chose. Throws InputError.
Machine chooseMachine(const MachineOptions &options, Need need);

/// For a question about stored results: options narrow the answer only where they are given.
std::vector<Mismatch> mismatches(const MachineOptions &options, const Setup &setup);
/// Throws InputError for a target that does not exist.
void checkTarget(const MachineOptions &options);

/// The machine must be able to run code.
Setup setupOf(Bench &bench);

/// Which stored results answer for a machine.
struct Circumstances {
  explicit Circumstances(const Machine &machine);

  /// False for a GPU that is not in this computer, for which any card of the architecture will do.
  bool canRun;
  Setup setup; ///< As much of the machine's own as is known.
  Wanted wanted;
};

} // namespace lowtune
