#include "measure/GuardedBuffer.h"

#include "core/Error.h"

#include "llvm/Support/MathExtras.h"

#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

namespace lowtune {

GuardedBuffer::GuardedBuffer(std::size_t size, std::size_t padding, int tag) : tag(tag) {
  constexpr std::size_t fence = 1 << 20; // Wide enough for an overrun by whole rows.
  const std::size_t page = getpagesize();
  const std::size_t tail = llvm::alignTo(size + padding, 64);
  const std::size_t open = llvm::alignTo(tail, page) + page;
  void *start = mmap(nullptr, open + 2 * fence, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start != MAP_FAILED)
    mapping = {static_cast<std::byte *>(start), Unmap{open + 2 * fence}};
  if (!mapping || mprotect(mapping.get() + fence, open, PROT_READ | PROT_WRITE) != 0)
    throw std::system_error(errno, std::generic_category(),
                            concat("cannot allocate a buffer of ", size, " bytes"));
  const std::span all(mapping.get() + fence, open);
  before = all.first(open - tail);
  contents = all.subspan(open - tail, size);
  after = all.last(tail - size);
  for (std::span zone : {before, after})
    for (std::byte &byte : zone)
      byte = guardAt(&byte);
}

void GuardedBuffer::populate() const {
  constexpr int populateWrite = 23; // MADV_POPULATE_WRITE. Linux before 5.14 refuses it.
  madvise(before.data(), before.size() + contents.size() + after.size(), populateWrite);
}

void GuardedBuffer::Unmap::operator()(std::byte *start) const { munmap(start, size); }

/// Pairs of bytes from 0xfff0 to 0xfffe are a NaN in every float type.
std::byte GuardedBuffer::guardAt(const std::byte *address) const {
  return static_cast<std::byte>((address - mapping.get()) % 2 ? 0xff : 0xf0 + tag % 15);
}

bool GuardedBuffer::guardsAreIntact() const {
  for (std::span zone : {before, after})
    for (const std::byte &byte : zone)
      if (byte != guardAt(&byte))
        return false;
  return true;
}

} // namespace lowtune
