// Asks a lowtune database for the best config of a task on a device. Needs C++17.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace lowtune {

/// The file is not a lowtune database that this library can read, or a question is ambiguous.
struct LookupError : std::runtime_error {
  using runtime_error::runtime_error;
};

struct TunedTask {
  std::string key;
  std::string summary; ///< "contraction 400x400 over 400, f32"
};

struct Question {
  std::string task; ///< A task's key, or enough of its start to tell it from the others.
  /// A GPU's name as its driver gives it, or a processor's model name. Empty: this processor.
  std::string device = {};
  int threads = 0;         ///< Of CPU kernels. 0: whatever the latest winner was tuned for.
  bool estimated = false;  ///< Asks for an estimate, on a device such as "emulated sm_90".
  bool allowStale = false; ///< Where there is no other winner, take one of another toolchain.
};

struct BestConfig {
  std::string key, config; ///< `lowtune emit --variant KEY:CONFIG` builds it.
  std::string target, device;
  int threads = 1;
  double micros = 0;                   ///< For one launch.
  std::optional<double> defaultMicros; ///< Absent where the default config failed.
  bool estimated = false;
  bool confirmed = false; ///< False where tuning stopped before its finals.
  bool stale = false;     ///< Of another LLVM or lowering version than this library's.
};

/// Never writes, and sees what tuners add while it is open. Threads may share one. Every call may
/// throw LookupError.
class Lookup {
public:
  explicit Lookup(const std::string &databasePath);
  Lookup(Lookup &&) noexcept;
  Lookup &operator=(Lookup &&) noexcept;
  ~Lookup();

  /// The tasks of every tuned program whose entry function has this name, in the order of their
  /// keys.
  std::vector<TunedTask> tasksOf(const std::string &function) const;
  /// "softmax", "matmul". Nothing for an unknown key, or in a file of schema version 1 or 2.
  std::optional<std::string> kindOf(const std::string &key) const;
  /// The latest winner that fits, if there is one. Winners that `lowtune emit` refuses, because a
  /// whole program failed its check with them, do not fit; nor do those of a named CPU.
  std::optional<BestConfig> best(const Question &question) const;
  /// Likewise for one target. For a named CPU, such as "cpu:x86-64-v3", a winner from another
  /// processor fits where the question's has none.
  std::optional<BestConfig> bestFor(const std::string &target, const Question &question) const;

private:
  struct File;
  std::unique_ptr<File> file;
};

} // namespace lowtune
#pragma GCC visibility pop
