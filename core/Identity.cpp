#include "core/Identity.h"

#include "core/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/xxhash.h"

namespace lowtune {
namespace {

/// Steps are taken apart by structured bindings, so that a new field fails to compile here until
/// somebody has decided whether it belongs to the key.
class Encoder {
public:
  void u8(bool value) { number(value, 1); }
  void i32(int value) { number(value, 4); }
  void i64(std::int64_t value) { number(value, 8); }
  void u64(std::uint64_t value) { number(value, 8); }

  void string(std::string_view text) {
    u64(text.size());
    bytes += text;
  }

  void dimensions(const Dim3 &sizes) {
    for (const std::int64_t size : {sizes.x, sizes.y, sizes.z})
      i64(size);
  }

  void tensorMap(const TensorMap &map) {
    const auto &[buffer, element, offset, dimensions, swizzleBytes, roundsToTf32, isStored] = map;
    i32(buffer);
    i32(byteSize(element));
    i64(offset);
    u64(dimensions.size());
    for (const auto &[size, stride, box] : dimensions) {
      i64(size);
      i64(stride);
      i64(box);
    }
    i32(swizzleBytes);
    u8(roundsToTf32);
  }

  void steps(const std::vector<Step> &all) {
    u64(all.size());
    for (const Step &held : all)
      std::visit([this](const auto &alternative) { this->step(alternative); }, held);
  }

  llvm::ArrayRef<std::uint8_t> encoded() const { return llvm::arrayRefFromStringRef(bytes); }

private:
  void number(std::uint64_t value, int size) {
    for (int byte = 0; byte < size; ++byte)
      bytes += static_cast<char>(value >> 8 * byte);
  }

  void list(const std::vector<int> &values) {
    u64(values.size());
    for (const int value : values)
      i32(value);
  }

  void optional(std::optional<int> value) {
    u8(value.has_value());
    if (value)
      i32(*value);
  }

  void bound(const Bound &end) {
    const auto &[constant, buffer] = end;
    i64(constant);
    optional(buffer);
  }

  void step(const Launch &launch) {
    // The last three change nothing of what runs.
    const auto &[kernel, buffers, counters, once, arguments, prepares, location, layer] = launch;
    u64(0);
    i32(kernel);
    list(buffers);
    list(counters);
    u8(once);
    if (!arguments)
      return;
    u64(arguments->size());
    for (const auto &[buffer, value] : *arguments) {
      optional(buffer);
      i64(value);
    }
  }

  void step(const Repeat &repeat) {
    const auto &[counter, begin, end, body, whileBuffer] = repeat;
    u64(1);
    i32(counter);
    bound(begin);
    bound(end);
    steps(body);
    optional(whileBuffer);
  }

  std::string bytes;
};

char digitOf(Precision precision) {
  switch (precision) {
  case Precision::Strict:
    return '0';
  case Precision::Default:
    return '1';
  case Precision::Tf32:
    return '2';
  case Precision::Relaxed:
    return '3';
  }
  throw InternalError("unknown precision");
}

std::string_view codeOf(const Module &module) {
  if (module.binary.empty())
    return module.ptx;
  return {reinterpret_cast<const char *>(module.binary.data()), module.binary.size()};
}

} // namespace

std::string taskKey(std::string_view source, Precision precision,
                    const std::map<int, IntRange> &steeringRanges) {
  std::string text = std::string(source) + digitOf(precision);
  for (const auto &[buffer, range] : steeringRanges)
    text += " " + std::to_string(buffer) + "=" + std::to_string(range.lo) + ".." +
            std::to_string(range.hi);
  return llvm::toHex(llvm::BLAKE3::hash<8>(llvm::arrayRefFromStringRef(text)), /*LowerCase=*/true);
}

std::string codeHash(const Artifact &artifact) {
  Encoder encoder;
  for (const Module &module : artifact.modules)
    encoder.string(codeOf(module));
  for (const Kernel &kernel : artifact.kernels) {
    encoder.i32(kernel.module);
    encoder.dimensions(kernel.grid);
    encoder.dimensions(kernel.block);
    encoder.i64(kernel.dynamicSharedBytes);
    for (const TensorMap &map : kernel.tensorMaps)
      encoder.tensorMap(map);
  }
  encoder.steps(artifact.plan.steps);
  return llvm::toHex(llvm::BLAKE3::hash<16>(encoder.encoded()), /*LowerCase=*/true);
}

std::string assemblyKey(const Program &program, const std::vector<std::string> &configs) {
  Encoder encoder;
  encoder.steps(program.plan.steps);
  for (auto [task, config] : llvm::zip_equal(program.tasks, configs)) {
    encoder.string(task.key);
    encoder.string(config);
  }
  return llvm::utohexstr(llvm::xxh3_64bits(encoder.encoded()), /*LowerCase=*/true, 16);
}

} // namespace lowtune
