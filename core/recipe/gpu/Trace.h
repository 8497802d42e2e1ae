// All launches of one call of a program, in order, with the values of their parameters.
#pragma once

#include "core/Artifact.h"

#include <utility>
#include <variant>

namespace lowtune::offload {

/// Of every buffer of a plan; see Kernel.
inline constexpr std::int64_t bufferAlignment = 256;

struct KernelId {
  int image = 0;
  std::string name;
  auto operator<=>(const KernelId &) const = default;
};

struct Address {
  int buffer = 0;
  std::int64_t offset = 0;
};

/// A value that the host does not know. It lies in a buffer, from which the kernel has to load it.
struct Stored : Address {};

using Argument = std::variant<std::int64_t, Address, Stored>;

/// Null for a plain value.
inline const Address *addressIn(const Argument &argument) {
  const Address *stored = std::get_if<Stored>(&argument);
  return stored ? stored : std::get_if<Address>(&argument);
}
inline Address *addressIn(Argument &argument) {
  return const_cast<Address *>(addressIn(std::as_const(argument)));
}

/// A copy that only carries a buffer to or from the kernels.
struct Transfer {
  Address to, from;
  std::int64_t bytes = 0;
};

struct TracedLaunch {
  KernelId kernel;
  Dim3 grid, block;
  std::int64_t dynamicSharedBytes = 0;
  std::vector<Argument> arguments;
  std::optional<Transfer> transfer; ///< What the kernel does, if it is one.
};

struct Trace {
  std::vector<Buffer> buffers;
  /// For each buffer, the first one that the same instruction allocated.
  std::vector<int> origins;
  std::vector<TracedLaunch> launches;
  /// Some buffer holds pointers, so a kernel may reach any buffer, whatever its arguments.
  bool hasHiddenUses = false;
};

/// Drops the transfers to and from each temporary that can as well be the buffer that it stages.
/// The external buffers after the first `argumentCount` are results, and start undefined.
void removeStaging(Trace &trace, std::span<const Module> images, std::size_t argumentCount);

/// Lets the temporaries that an allocation in a loop has made share buffers.
void reuseTemporaries(Trace &trace);

/// Names the kernels, and runs ptxas. Buffers that no launch uses are left out, unless they are
/// external. Throws VariantFailure.
Artifact artifactOf(const Trace &trace, std::span<const Module> images, const Target &target);

} // namespace lowtune::offload
