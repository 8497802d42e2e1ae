#include "api/SharedConstants.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace lowtune {

void shareConstants(Plan &plan) {
  constexpr std::size_t fewestBytes = 64 << 10, alignment = 64;
  std::vector<std::pair<Blob *, std::size_t>> offsets;
  std::size_t total = 0;
  for (Buffer &buffer : plan.buffers) {
    if (buffer.role != BufferRole::Constant || !buffer.data || !buffer.data->own ||
        buffer.data->own->size() < fewestBytes)
      continue;
    offsets.emplace_back(&*buffer.data, total);
    total += llvm::alignTo(buffer.data->own->size(), alignment);
  }
  if (offsets.empty())
    return;
  std::string contents(total, '\0');
  for (const auto &[blob, offset] : offsets)
    std::ranges::copy(blob->bytes(), reinterpret_cast<std::byte *>(&contents[offset]));
  const SharedFile file = SharedFile::copyOf(contents);
  for (const auto &[blob, offset] : offsets)
    *blob = {.file = file,
             .offset = static_cast<std::int64_t>(offset),
             .size = std::ssize(blob->bytes())};
}

} // namespace lowtune
