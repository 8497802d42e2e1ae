// The passes that turn a lifted program into kernels, by name and in order.
#pragma once

#include "core/Alternatives.h"
#include "core/IrDump.h"
#include "core/Target.h"
#include "core/ir/Stmt.h"

#include <span>

namespace lowtune::ir {

struct PassOptions {
  Precision precision = Precision::Default;
  Alternatives alternatives = {};
};

struct Pass {
  std::string_view name;
  enum class Input : std::uint8_t {
    Loops, ///< Statements in program order, with no Nest.
    Nests, ///< Only Nests, and host loops around them.
  } input = Input::Loops;
  void (*run)(Function &program, const PassOptions &options) = nullptr;
};

std::span<const Pass> partitionPasses();

/// Why a valid function is not what the pass takes. This includes what the verifier has no time
/// for: a proof that the points of each Nest are independent.
std::optional<std::string> whyUnfit(const Pass &pass, const Function &program);

/// Runs and verifies every pass. Leaves the body as Nests and host loops.
void partition(Function &program, const PassOptions &options, IrDumper &dumper);

} // namespace lowtune::ir
