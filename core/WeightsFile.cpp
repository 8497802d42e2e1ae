#include "core/WeightsFile.h"

#include "core/Error.h"
#include "core/Json.h"
#include "core/RuntimeFailure.h"
#include "runtime/Cpu.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace lowtune {

static const char *dtypeOf(Scalar element) {
  constexpr std::array dtypes{"BOOL", "I8",  "I16", "I32",     "I64",    "F16",
                              "BF16", "F32", "F64", "F8_E4M3", "F8_E5M2"};
  return dtypes.at(static_cast<std::size_t>(element));
}

static std::string listOf(std::span<const std::int64_t> numbers) {
  return "[" + llvm::join(llvm::map_range(numbers, llvm::itostr), ", ") + "]";
}

std::string weightType(Scalar element, std::span<const std::int64_t> shape) {
  return dtypeOf(element) + listOf(shape);
}

WeightsFile::WeightsFile(SharedFile file, const std::string &path) : file(std::move(file)) {
  const std::string_view bytes = this->file.contents();
  LowtuneSafetensors *index = nullptr;
  requireOfRuntime<InputError>(
      lowtuneIndexSafetensors(path.c_str(), bytes.data(), bytes.size(), &index));
  tensors.reset(index, lowtuneFreeSafetensors);
}

Blob WeightsFile::find(const std::string &name, Scalar element,
                       std::span<const std::int64_t> shape) const {
  std::int64_t bytes = byteSize(element);
  for (const std::int64_t extent : shape)
    bytes *= extent;
  const void *data = nullptr;
  requireOfRuntime<InputError>(
      lowtuneFindTensor(index(), name.c_str(), weightType(element, shape).c_str(), bytes, &data));
  return {.file = file,
          .offset = static_cast<const char *>(data) - file.contents().data(),
          .size = bytes};
}

/// The loaders of transformers want a format.
static constexpr std::string_view mark = R"({"__metadata__":{"format":"pt","writer":"lowtune"})";

void writeWeights(std::span<const Buffer *const> weights, std::ostream &stream) {
  // The format allows no gaps. In this order each weight is as well aligned as its size.
  std::vector<const Buffer *> sorted(weights.begin(), weights.end());
  std::ranges::sort(sorted, {}, [](const Buffer *weight) {
    return std::pair(LowtuneHostAlignment / llvm::MinAlign(weight->bytes(), LowtuneHostAlignment),
                     std::string_view(weight->named->name));
  });
  std::string header(mark);
  llvm::raw_string_ostream text(header);
  std::int64_t offset = 0;
  for (const Buffer *weight : sorted) {
    text << "," << llvm::json::Value(jsonText(weight->named->name)) << R"(:{"dtype":")"
         << dtypeOf(weight->element) << R"(","shape":)" << listOf(weight->named->shape)
         << R"(,"data_offsets":)" << listOf(std::array{offset, offset + weight->bytes()}) << "}";
    offset += weight->bytes();
  }
  text << "}";
  std::uint64_t length = 0;
  length = llvm::alignTo(sizeof length + header.size(), LowtuneHostAlignment) - sizeof length;
  header.resize(length, ' ');
  stream.write(reinterpret_cast<const char *>(&length), sizeof length) << header;
  for (const Buffer *weight : sorted)
    stream.write(reinterpret_cast<const char *>(weight->data->bytes().data()), weight->bytes());
}

bool wasWrittenByLowtune(std::istream &stream) {
  std::string start(mark.size(), '\0');
  stream.ignore(sizeof(std::uint64_t)).read(start.data(), std::ssize(start));
  return start == mark;
}

} // namespace lowtune
