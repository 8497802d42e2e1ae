// The one rule for which stored winner applies. `best`, `emit`, `run`, `recheck` and Lookup all ask
// here. It is part of liblowtune, so it uses no code of LLVM's, and reads every schema version.
//
//  1. A winner applies if its setup has every circumstance that is wanted.
//  2. A named CPU fixes the code, so for it a winner from any processor applies.
//  3. Of those that apply, one from the wanted device comes first, and then the latest.
//  4. Winners that failed a whole program's check are vetoed for as long as they all stay chosen.
#pragma once

#include "db/Records.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

/// Of a name that Target::name gave.
inline bool isNamedCpu(const std::string &target) { return target.starts_with("cpu:"); }

/// CUDA lowering 1 had one kind of CUPTI record, whose name "cupti" stands for either of today's.
bool isSameTimer(const std::string &wanted, const std::string &stored);

/// The circumstances that a winner is asked for. What is absent rules nothing out.
struct Wanted {
  std::string target;
  bool estimated = false;
  /// A processor may go without the architecture that follows its name: "AMD EPYC 9B14 (znver4)".
  std::optional<std::string> device = {};
  std::optional<std::string> driver = {}, llvm = {}, ptxas = {};
  std::optional<int> loweringVersion = {}, threads = {};
  std::optional<std::string> cache = {}, timer = {};
};

/// For a machine that is here.
Wanted wantedFor(const Setup &setup);
/// For a GPU that is not: any card of the architecture, and any ptxas or timer if none is named.
Wanted wantedOnAnyCard(const Setup &setup);
/// Whatever else there is to a setup, with the LLVM and the lowering of this build.
Wanted wantedOfThisBuild(const std::string &target, bool estimated);

enum class Mismatch : std::uint8_t {
  Target,
  Evidence,
  Device,
  Threads,
  Precision, ///< It is the winner of the same loops under another key.
  Timer,
  Cache,
  Driver,
  Toolchain, ///< LLVM, the lowering or ptxas.
};

/// Empty where the setup applies. What follows from another is left out, such as the device of
/// another target.
std::vector<Mismatch> mismatches(const Wanted &wanted, const Setup &setup);
/// Whether only an upgrade keeps the setup from applying, so that its winners are worth a recheck.
bool isStale(const Wanted &wanted, const Setup &setup);
/// "LLVM 21.1.0, now 22.1.0"; empty where the toolchain and the driver are the wanted ones.
std::string stalenessOf(const Wanted &wanted, const Setup &setup);

struct Alternative {
  Winner winner;
  std::vector<Mismatch> mismatches;
};

struct Selection {
  std::optional<Winner> winner;
  std::vector<Alternative> alternatives; ///< Those that do not apply, the fewest mismatches first.

  void addAlternative(Alternative alternative);
};

/// From the winners of one task, the latest first.
Selection selectWinner(const Wanted &wanted, std::vector<Winner> winners);

/// The record that counts of a program with these configs: the latest that failed or was timed,
/// else the latest. One that failed is a veto.
std::optional<Assembly> selectAssembly(const SQLite::Database &db, const Wanted &wanted,
                                       const std::string &assemblyKey);

/// Whether the task's chosen winner is part of some program that is vetoed with its chosen winners.
bool isVetoed(const SQLite::Database &db, const Wanted &wanted, const std::string &taskKey);

} // namespace lowtune
