#include "experiments/gpu/Emitted.h"

#include "core/Error.h"
#include "core/ScalarNames.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

#include <algorithm>
#include <filesystem>

namespace lowtune::suite {
namespace {

namespace json = llvm::json;

constexpr const char *remedy = "; write it with `lowtune emit --format cubin`";

struct BufferEntry {
  std::string role, element;
  std::int64_t size = 0;
  std::optional<std::int64_t> dataOffset;
};

/// In the terms of cuTensorMapEncodeTiled: bytes, and no stride for the innermost dimension.
struct TensorMapEntry {
  int buffer = 0, dataType = 0, swizzle = 0;
  std::int64_t offset = 0;
  std::vector<std::int64_t> sizes, strides, box;
};

struct LaunchEntry {
  std::string kernel;
  std::vector<std::int64_t> grid, block;
  std::int64_t sharedBytes = 0;
  std::vector<int> buffers;
  std::vector<TensorMapEntry> tensorMaps;
};

struct PlanFile {
  std::string target;
  std::vector<BufferEntry> buffers;
  std::vector<LaunchEntry> steps;
};

bool fromJSON(const json::Value &value, BufferEntry &entry, json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("role", entry.role) && keys.map("element", entry.element) &&
         keys.map("size", entry.size) && keys.map("data_offset", entry.dataOffset);
}

bool fromJSON(const json::Value &value, TensorMapEntry &entry, json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("buffer", entry.buffer) && keys.map("data_type", entry.dataType) &&
         keys.map("swizzle", entry.swizzle) && keys.map("offset", entry.offset) &&
         keys.map("sizes", entry.sizes) && keys.map("strides", entry.strides) &&
         keys.map("box", entry.box);
}

bool fromJSON(const json::Value &value, LaunchEntry &entry, json::Path path) {
  json::ObjectMapper keys(value, path);
  if (keys && value.getAsObject()->get("steps")) {
    path.report("a host loop, which no kernel of the suite needs");
    return false;
  }
  return keys && keys.map("kernel", entry.kernel) && keys.map("grid", entry.grid) &&
         keys.map("block", entry.block) && keys.map("dynamic_shared_bytes", entry.sharedBytes) &&
         keys.map("buffers", entry.buffers) && keys.mapOptional("tensor_maps", entry.tensorMaps);
}

bool fromJSON(const json::Value &value, PlanFile &plan, json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("target", plan.target) && keys.map("buffers", plan.buffers) &&
         keys.map("steps", plan.steps);
}

std::string contentsOf(const std::string &path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    throw InputError(concat(path, ": ", file.getError().message(), remedy));
  return (*file)->getBuffer().str();
}

Bytes bytesOf(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

Scalar elementNamed(const std::string &name, const std::string &path) {
  if (const std::optional<Scalar> type = scalarNamed(name))
    return *type;
  throw InputError(concat(path, ".plan.json: there is no element type ", name, remedy));
}

Buffer bufferOf(const BufferEntry &entry, const std::string &path) {
  Buffer buffer{.element = elementNamed(entry.element, path), .size = entry.size};
  if (entry.role == "argument" || entry.role == "result")
    buffer.role = BufferRole::Argument;
  if (entry.dataOffset) {
    buffer.role = BufferRole::Constant;
    buffer.data =
        Blob::of(bytesOf(contentsOf(path + ".data").substr(*entry.dataOffset, buffer.bytes())));
  }
  return buffer;
}

/// The inverse of TensorMap::forDriver.
TensorMap tensorMapOf(const TensorMapEntry &entry, const LaunchEntry &launch, const Plan &plan) {
  const Scalar element = plan.buffers.at(entry.buffer).element;
  const int bytes = byteSize(element);
  TensorMap map{.buffer = static_cast<int>(std::ranges::find(launch.buffers, entry.buffer) -
                                           launch.buffers.begin()),
                .element = element,
                .offset = entry.offset / bytes,
                .swizzleBytes = entry.swizzle == 0 ? 0 : 16 << entry.swizzle,
                .roundsToTf32 = entry.dataType == CudaTensorTf32};
  for (std::size_t d = 0; d < entry.sizes.size(); ++d)
    map.dimensions.push_back({.size = entry.sizes[d],
                              .stride = d == 0 ? 1 : entry.strides.at(d - 1) / bytes,
                              .box = entry.box.at(d)});
  return map;
}

Dim3 dim3(const std::vector<std::int64_t> &size) { return {size.at(0), size.at(1), size.at(2)}; }

} // namespace

Artifact readEmitted(const std::string &stem) {
  const std::string cubin = stem + ".cubin", ptx = stem + ".ptx";
  const bool hasPtx = std::filesystem::exists(ptx);
  const std::string &path = hasPtx && !std::filesystem::exists(cubin) ? ptx : cubin;
  Module code;
  if (path == cubin)
    code.binary = bytesOf(contentsOf(cubin));
  if (hasPtx)
    code.ptx = contentsOf(ptx);
  Artifact artifact{.target = {.kind = TargetKind::Cuda}, .modules = {std::move(code)}};
  auto plan = json::parse<PlanFile>(contentsOf(path + ".plan.json"));
  if (!plan)
    throw InputError(concat(path, ".plan.json: ", llvm::toString(plan.takeError())));
  llvm::StringRef(plan->target).split("sm_").second.consumeInteger(10, artifact.target.sm);
  for (const BufferEntry &entry : plan->buffers)
    artifact.plan.buffers.push_back(bufferOf(entry, path));
  for (const LaunchEntry &entry : plan->steps) {
    artifact.plan.steps.emplace_back(
        Launch{.kernel = static_cast<int>(artifact.kernels.size()), .buffers = entry.buffers});
    artifact.kernels.push_back({.name = entry.kernel,
                                .grid = dim3(entry.grid),
                                .block = dim3(entry.block),
                                .dynamicSharedBytes = entry.sharedBytes});
    for (const TensorMapEntry &map : entry.tensorMaps)
      artifact.kernels.back().tensorMaps.push_back(tensorMapOf(map, entry, artifact.plan));
  }
  return artifact;
}

} // namespace lowtune::suite
