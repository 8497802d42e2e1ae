#include "api/model/SavedFunction.h"

#include "api/Installation.h"

#include "llvm/Support/xxhash.h"

namespace lowtune {

static constexpr std::string_view mark = "lowtune function\n";

std::string CompiledFunction::save() const {
  FunctionImage image = state->image;
  for (Buffer &buffer : image.program.artifact.plan.buffers)
    if (buffer.data && buffer.data->file)
      buffer.data = Blob::of({buffer.data->bytes().begin(), buffer.data->bytes().end()});
  const std::string body = wire::encode(buildIdentity(), image);
  return std::string(mark) + wire::encode(llvm::xxh3_64bits(body)) + body;
}

std::optional<FunctionImage> readSavedFunction(std::string_view saved) {
  if (!saved.starts_with(mark) || saved.size() < mark.size() + sizeof(std::uint64_t))
    throw InputError("this is not a function that lowtune saved");
  saved.remove_prefix(mark.size());
  if (const auto sum = wire::take<std::uint64_t>(saved); sum != llvm::xxh3_64bits(saved))
    throw InputError("the saved function is cut short or damaged");
  if (wire::take<std::string>(saved) != buildIdentity())
    return std::nullopt;
  return wire::take<FunctionImage>(saved);
}

} // namespace lowtune
