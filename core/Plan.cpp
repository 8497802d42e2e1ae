#include "core/Plan.h"

#include "core/Error.h"

#include <algorithm>

namespace lowtune {

std::vector<int> Repeat::controlBuffers() const {
  std::vector<int> buffers;
  for (const std::optional<int> &buffer : {begin.buffer, end.buffer, whileBuffer})
    if (buffer)
      buffers.push_back(*buffer);
  return buffers;
}

std::span<const Step> Plan::onceSteps() const {
  return {steps.begin(), std::ranges::find_if_not(steps, [](const Step &step) {
            const auto *launch = std::get_if<Launch>(&step);
            return launch && launch->once;
          })};
}

std::optional<std::span<const std::byte>>
Plan::initialContents(std::size_t index, std::span<const Bytes> external) const {
  const Buffer &buffer = buffers.at(index);
  if (buffer.role == BufferRole::Temporary)
    return std::nullopt;
  std::optional<std::span<const std::byte>> contents;
  if (!buffer.isExternal() && buffer.data)
    contents = buffer.data->bytes();
  if (buffer.isExternal() && index < external.size())
    contents = external[index];
  if (!contents || std::ssize(*contents) != buffer.bytes())
    throw InternalError(concat("buffer ", index, " needs ", buffer.bytes(), " bytes of data"));
  return contents;
}

void traverse(std::span<const Step> steps, const StepVisitor &visitor) {
  for (const Step &step : steps) {
    if (const auto *repeat = std::get_if<Repeat>(&step))
      visitor.repeat(*repeat, [&] { traverse(repeat->body, visitor); });
    else
      visitor.launch(std::get<Launch>(step));
  }
}

} // namespace lowtune
