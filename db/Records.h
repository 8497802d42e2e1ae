// What the database stores, as values.
#pragma once

#include "core/Error.h"
#include "core/Target.h"
#include "lowtune/values/Results.h"

#include <optional>
#include <vector>

namespace lowtune {

struct Times {
  std::vector<double> samples; ///< Microseconds.
  double micros = 0;           ///< Their median.
  double spread = 0;
  std::optional<GpuClocks> clocks = std::nullopt;
};

/// Of a GPU variant's kernels, the worst figure of each kind.
struct GpuFigures {
  int registers = 0;
  int spillBytes = 0;
  std::int64_t sharedBytes = 0;
  double occupancy = 0;
};

/// An attempt to time loops as they are written.
struct PlainTiming {
  std::optional<double> micros; ///< Absent where the seconds were too few.
  double allowedSeconds = 0;
};

/// The outcome of one config.
struct Trial {
  std::int64_t id = 0; ///< Given by the database.
  std::string config;
  std::optional<FailureKind> failure;
  std::string reason;
  Times times;          ///< Where there is no failure.
  std::string codeHash; ///< Empty where nothing was compiled.
  std::string sameAs;   ///< The earlier config with the same code, whose outcome this repeats.
  std::optional<GpuFigures> figures;
  double compileSeconds = 0, measureSeconds = 0;
  /// What the default config took at about the same moment, over what it took in its own trial.
  double drift = 1;

  /// The time as it would have been when the default was tried. Trials are ranked by this.
  double correctedMicros() const { return times.micros / drift; }
};

} // namespace lowtune
