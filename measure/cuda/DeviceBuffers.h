// The buffers of a plan in device memory, each between two guard zones.
#pragma once

#include "measure/Runner.h"
#include "measure/cuda/Driver.h"

#include <deque>

namespace lowtune::cuda {

/// Owns one allocation.
class DeviceMemory {
public:
  explicit DeviceMemory(const Driver &driver) : driver(driver) {}
  DeviceMemory(const DeviceMemory &) = delete;
  DeviceMemory &operator=(const DeviceMemory &) = delete;
  ~DeviceMemory() { release(); }

  /// Keeps the allocation where it has this size already. The contents are undefined.
  void resize(std::size_t bytes);
  void release();
  void fill(std::uint16_t pattern) const;

  Address address() const { return start; }
  std::size_t size() const { return length; }

private:
  const Driver &driver;
  Address start = 0;
  std::size_t length = 0;
};

/// Allocations are kept from one plan to the next, since the variants of a task share most sizes.
class DeviceBuffers {
public:
  explicit DeviceBuffers(const Driver &driver) : driver(driver) {}

  /// Uploads external buffers, constants and state, and poisons temporaries and guard zones.
  void load(const Plan &plan, const HostBuffers &external);
  Address address(int buffer) const;
  void download(HostBuffers &external) const;
  /// Throws VariantFailure where a guard zone was written.
  void checkGuards() const;

  /// Copies the buffers that the plan both reads and writes, for `restore`.
  void save(const Plan &plan);
  void restore() const;

private:
  struct Slot {
    explicit Slot(const Driver &driver) : guarded(driver), saved(driver) {}
    DeviceMemory guarded, saved;
    std::size_t bytes = 0;
  };

  void allocate(const Plan &plan);
  void checkGuard(int buffer, std::int64_t offset) const;

  const Driver &driver;
  std::deque<Slot> slots;
};

} // namespace lowtune::cuda
