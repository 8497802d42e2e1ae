// The fake driver's copies and fills. Those that take no stream use the legacy stream.
#include "core/Error.h"
#include "tests/cuda/fake/Memory.h"
#include "tests/cuda/fake/Streams.h"

#include <cstring>

namespace lowtune::fake {
namespace {

enum class Waits : std::uint8_t { No, Yes };

/// Throws std::out_of_range.
std::byte *onDevice(Address address, std::size_t bytes) {
  return deviceMemory().bytesAt(mapped(address), bytes).data();
}

bool isDeviceAddress(Address address) { return deviceMemory().find(mapped(address)) != nullptr; }
bool isPinned(const void *pointer) { return isDeviceAddress(reinterpret_cast<Address>(pointer)); }

void transfer(const char *kind, std::size_t bytes) {
  gpu().log.push_back(concat(kind, " ", bytes));
  now() += FakeGpu::transferNanos;
}

/// The bytes at `checked` must be on the device when the call is made.
Result queue(const char *symbol, Handle handle, Address checked, std::size_t bytes, Waits waits,
             const std::function<void(Stream &)> &add) {
  return attempt(symbol, [&] {
    Stream &stream = streamAt(handle);
    require(stream.context->sticky == CudaSuccess, stream.context->sticky);
    if (bytes == 0)
      return;
    onDevice(checked, bytes);
    add(stream);
    if (waits == Waits::Yes && !stream.capture)
      stream.context->synchronize();
  });
}

/// Pageable memory has been read when the call returns, except in a capture: a graph reads it at
/// every launch.
Result upload(const char *symbol, Address to, const void *from, std::size_t bytes, Handle handle,
              Waits waits) {
  return queue(symbol, handle, to, bytes, waits, [&](Stream &stream) {
    require(from);
    const auto *start = static_cast<const std::byte *>(from);
    std::shared_ptr<const Bytes> staged;
    if (waits == Waits::No && !stream.capture && !isPinned(from))
      staged = std::make_shared<Bytes>(start, start + bytes);
    submit(stream, NodeType::Copy, [=] {
      std::memcpy(onDevice(to, bytes), staged ? staged->data() : start, bytes);
      transfer("upload", bytes);
    });
  });
}

/// A copy to pageable memory always waits.
Result download(const char *symbol, void *to, Address from, std::size_t bytes, Handle handle,
                Waits waits) {
  return queue(symbol, handle, from, bytes, Waits::No, [&](Stream &stream) {
    require(to);
    submit(stream, NodeType::Copy, [=] { std::memcpy(to, onDevice(from, bytes), bytes); });
    if (!stream.capture && (waits == Waits::Yes || !isPinned(to)))
      stream.context->synchronize();
  });
}

Result copy(const char *symbol, Address to, Address from, std::size_t bytes, Handle handle,
            Waits waits) {
  return queue(symbol, handle, to, bytes, waits, [&](Stream &stream) {
    onDevice(from, bytes);
    submit(stream, NodeType::Copy, [=] {
      std::memmove(onDevice(to, bytes), onDevice(from, bytes), bytes);
      if (tracedKind() != 0)
        gpu().activity.push_back({"memcpy", now(), now() + FakeGpu::transferNanos});
      transfer("copy", bytes);
    });
  });
}

Result copyByAddresses(const char *symbol, Address to, Address from, std::size_t bytes,
                       Handle handle, Waits waits) {
  // NOLINTBEGIN(performance-no-int-to-ptr): the caller passes host pointers as integers.
  if (!isDeviceAddress(from))
    return upload(symbol, to, reinterpret_cast<const void *>(from), bytes, handle, waits);
  if (!isDeviceAddress(to))
    return download(symbol, reinterpret_cast<void *>(to), from, bytes, handle, waits);
  // NOLINTEND(performance-no-int-to-ptr)
  return copy(symbol, to, from, bytes, handle, waits);
}

template <typename T>
Result fill(const char *symbol, Address to, T value, std::size_t count, Handle handle) {
  const std::size_t bytes = count * sizeof(T);
  return queue(symbol, handle, to, bytes, Waits::No, [&](Stream &stream) {
    require(to % sizeof(T) == 0);
    submit(stream, NodeType::Fill, [=] {
      std::fill_n(reinterpret_cast<T *>(onDevice(to, bytes)), count, value);
      // A driver may do this with a kernel of its own, which then shows in the trace.
      if (tracedKind() != 0)
        gpu().activity.push_back({"memset", now(), now() + FakeGpu::transferNanos});
      transfer("fill", bytes);
    });
  });
}

} // namespace

extern "C" {

Result cuMemcpyHtoD_v2(Address to, const void *from, std::size_t bytes) {
  return upload(__func__, to, from, bytes, nullptr, Waits::Yes);
}

Result cuMemcpyHtoDAsync_v2(Address to, const void *from, std::size_t bytes, Handle stream) {
  return upload(__func__, to, from, bytes, stream, Waits::No);
}

Result cuMemcpyDtoH_v2(void *to, Address from, std::size_t bytes) {
  return download(__func__, to, from, bytes, nullptr, Waits::Yes);
}

Result cuMemcpyDtoHAsync_v2(void *to, Address from, std::size_t bytes, Handle stream) {
  return download(__func__, to, from, bytes, stream, Waits::No);
}

Result cuMemcpyDtoD_v2(Address to, Address from, std::size_t bytes) {
  return copy(__func__, to, from, bytes, nullptr, Waits::No);
}

Result cuMemcpyDtoDAsync_v2(Address to, Address from, std::size_t bytes, Handle stream) {
  return copy(__func__, to, from, bytes, stream, Waits::No);
}

Result cuMemcpy(Address to, Address from, std::size_t bytes) {
  return copyByAddresses(__func__, to, from, bytes, nullptr, Waits::Yes);
}

Result cuMemcpyAsync(Address to, Address from, std::size_t bytes, Handle stream) {
  return copyByAddresses(__func__, to, from, bytes, stream, Waits::No);
}

Result cuMemsetD8_v2(Address to, unsigned char value, std::size_t count) {
  return fill(__func__, to, value, count, nullptr);
}

Result cuMemsetD16_v2(Address to, unsigned short value, std::size_t count) {
  return fill(__func__, to, value, count, nullptr);
}

Result cuMemsetD32_v2(Address to, unsigned value, std::size_t count) {
  return fill(__func__, to, value, count, nullptr);
}

Result cuMemsetD8Async(Address to, unsigned char value, std::size_t count, Handle stream) {
  return fill(__func__, to, value, count, stream);
}

Result cuMemsetD16Async(Address to, unsigned short value, std::size_t count, Handle stream) {
  return fill(__func__, to, value, count, stream);
}

Result cuMemsetD32Async(Address to, unsigned value, std::size_t count, Handle stream) {
  return fill(__func__, to, value, count, stream);
}

} // extern "C"
} // namespace lowtune::fake
