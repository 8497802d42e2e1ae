#include "measure/cuda/DeviceBuffers.h"

#include "core/Error.h"

namespace lowtune::cuda {
namespace {

/// A multiple of 256, so that a buffer keeps the alignment of its allocation.
constexpr std::int64_t guardBytes = 16 << 10;

/// A NaN in every float type. It differs between neighbouring buffers, or a copy that overruns
/// both its source and its destination would leave the guard zone as it was.
std::uint16_t poisonOf(int buffer) { return 0xfff0 + buffer % 15; }

std::size_t guardedSize(const Buffer &buffer) {
  return (buffer.bytes() + 1) / 2 * 2 + 2 * guardBytes;
}

} // namespace

void DeviceMemory::resize(std::size_t bytes) {
  if (bytes == length)
    return;
  release();
  if (bytes == 0)
    return;
  Address allocated = 0;
  driver.check(driver.memAlloc(&allocated, bytes), concat("allocating ", bytes, " bytes"));
  start = allocated;
  length = bytes;
}

void DeviceMemory::release() {
  if (length > 0)
    driver.memFree(start);
  start = length = 0;
}

void DeviceMemory::fill(std::uint16_t pattern) const {
  driver.check(driver.memsetD16(start, pattern, length / 2), "filling device memory");
}

void DeviceBuffers::allocate(const Plan &plan) {
  // Everything that cannot be kept goes first, so that two plans never need memory at once.
  while (slots.size() > plan.buffers.size())
    slots.pop_back();
  for (std::size_t i = 0; i < slots.size(); ++i)
    if (slots[i].guarded.size() != guardedSize(plan.buffers[i])) {
      slots[i].guarded.release();
      slots[i].saved.release();
    }
  while (slots.size() < plan.buffers.size())
    slots.emplace_back(driver);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    slots[i].guarded.resize(guardedSize(plan.buffers[i]));
    slots[i].bytes = plan.buffers[i].bytes();
  }
}

void DeviceBuffers::load(const Plan &plan, const HostBuffers &external) {
  allocate(plan);
  for (int i = 0; i < std::ssize(slots); ++i) {
    slots[i].guarded.fill(poisonOf(i));
    if (const auto contents = plan.initialContents(i, external); contents && !contents->empty())
      driver.check(driver.memcpyHtoD(address(i), contents->data(), contents->size()),
                   "copying to the GPU");
  }
}

Address DeviceBuffers::address(int buffer) const {
  return slots.at(buffer).guarded.address() + guardBytes;
}

void DeviceBuffers::download(HostBuffers &external) const {
  for (int i = 0; i < std::ssize(external); ++i)
    if (!external[i].empty())
      driver.check(driver.memcpyDtoH(external[i].data(), address(i), external[i].size()),
                   "copying from the GPU");
}

void DeviceBuffers::checkGuard(int buffer, std::int64_t offset) const {
  std::vector<std::uint8_t> zone(guardBytes);
  driver.check(driver.memcpyDtoH(zone.data(), address(buffer) + offset, zone.size()),
               "reading a guard zone");
  const std::uint16_t poison = poisonOf(buffer);
  for (std::int64_t at = offset; at < offset + guardBytes; ++at)
    if (zone[at - offset] != (at % 2 == 0 ? poison & 0xff : poison >> 8))
      throw VariantFailure(FailureKind::WrongResult,
                           concat("a kernel wrote outside buffer ", buffer, ", at byte ", at,
                                  " of ", slots[buffer].bytes));
}

void DeviceBuffers::checkGuards() const {
  for (int i = 0; i < std::ssize(slots); ++i) {
    checkGuard(i, -guardBytes);
    checkGuard(i, slots[i].bytes);
  }
}

void DeviceBuffers::save(const Plan &plan) {
  for (int i = 0; i < std::ssize(slots); ++i) {
    const Buffer &buffer = plan.buffers[i];
    DeviceMemory &saved = slots[i].saved;
    saved.resize(buffer.read && buffer.written && !buffer.isPrepared ? buffer.bytes() : 0);
    if (saved.size() > 0)
      driver.check(driver.memcpyDtoD(saved.address(), address(i), saved.size()), "saving a buffer");
  }
}

void DeviceBuffers::restore() const {
  for (int i = 0; i < std::ssize(slots); ++i)
    if (const DeviceMemory &saved = slots[i].saved; saved.size() > 0)
      driver.check(driver.memcpyDtoD(address(i), saved.address(), saved.size()),
                   "restoring a buffer");
}

} // namespace lowtune::cuda
