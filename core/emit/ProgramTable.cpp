#include "core/emit/ProgramTable.h"

#include "core/CpuNeeds.h"
#include "core/Error.h"
#include "core/PlanGraph.h"
#include "core/WeightsFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace lowtune {
namespace {

bool isPersistent(const Buffer &buffer) {
  return !buffer.isExternal() && (buffer.role != BufferRole::Temporary || buffer.isPrepared);
}

bool isWeight(const Buffer &buffer) { return buffer.named && buffer.named->isApart; }

std::string digestOf(std::span<const std::byte> bytes) {
  const llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits({reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size()});
  return concat(hash.high64, " ", hash.low64);
}

/// Whether the layout skips an element between its first and its last.
bool hasGaps(const Parameter &parameter) {
  std::int64_t stride = 1;
  for (std::size_t d = parameter.shape.size(); d-- > 0; stride *= parameter.shape[d])
    if (parameter.shape[d] > 1 && parameter.strides[d] != stride)
      return true;
  return false;
}

} // namespace

std::vector<std::optional<int>> PersistentNumbers::assign(const Plan &plan) {
  std::vector<std::optional<int>> assigned(plan.buffers.size());
  const auto numberOf = [&](const auto &self, int index) -> int {
    if (assigned[index])
      return *assigned[index];
    const Buffer &buffer = plan.buffers[index];
    std::string identity;
    if (isWeight(buffer)) {
      identity =
          concat("weight ", weightType(buffer.element, buffer.named->shape), buffer.named->name);
    } else if (buffer.role == BufferRole::Constant) {
      identity = "constant " + digestOf(*plan.initialContents(index));
    } else if (buffer.role == BufferRole::State && buffer.named) {
      identity = concat("global ", digestOf(*plan.initialContents(index)), " ", buffer.named->name);
    } else if (buffer.preparation) {
      identity = "prepared " + buffer.preparation->work;
      for (const int source : buffer.preparation->sources)
        identity += concat(" ", self(self, source));
    } else {
      identity = concat("unshared ", numbers.size());
    }
    return assigned[index].emplace(numbers.try_emplace(identity, numbers.size()).first->second);
  };
  for (int index = 0; index < std::ssize(plan.buffers); ++index)
    if (isPersistent(plan.buffers[index]))
      numberOf(numberOf, index);
  return assigned;
}

std::string labelOf(const Signature &signature, std::size_t position) {
  if (position >= signature.arguments.size())
    return concat("result ", position - signature.arguments.size());
  return concat("argument ", position, " (", signature.arguments[position].name, ")");
}

ProgramTable::ProgramTable(const LibraryProgram &program, PersistentNumbers &numbers)
    : artifact(program.artifact), plan(artifact.plan), signature(program.signature),
      targetName(artifact.target.name()), features(requiredFeatures(artifact.target.cpu)) {
  const bool onGpu = artifact.target.isCuda();
  arena = layOutArena(
      plan, onGpu ? int{LowtuneDeviceAlignment} : int{LowtuneHostAlignment},
      [&](const Buffer &buffer) { return buffer.isExternal() ? onGpu : !isPersistent(buffer); });
  for (const Parameter &parameter :
       llvm::concat<const Parameter>(signature.arguments, signature.results))
    addExternal(parameter, static_cast<int>(externals.size()));
  const std::vector<LowtuneOperand> places = placeBuffers(numbers);
  steps.emplace(plan, places, externals.size() + 1 + persistentBuffers.size());
  if (onGpu)
    addGpuCode();
}

std::vector<LowtuneOperand> ProgramTable::placeBuffers(PersistentNumbers &numbers) {
  const std::int64_t arenaSlot = std::ssize(externals);
  std::vector<LowtuneOperand> places;
  for (const std::optional<int> number : numbers.assign(plan)) {
    const int index = static_cast<int>(places.size());
    if (number)
      persistentBuffers.push_back(persistentOf(index, *number));
    if (index < arenaSlot)
      places.push_back({.slot = index});
    else if (number)
      places.push_back({.slot = arenaSlot + std::ssize(persistentBuffers)});
    else
      places.push_back({arenaSlot, *arena.offsets[index]});
  }
  for (const Step &step : plan.onceSteps()) {
    const std::optional<int> buffer = std::get<Launch>(step).prepares;
    prepares.push_back(buffer ? static_cast<int>(places[*buffer].slot - arenaSlot - 1) : -1);
  }
  return places;
}

LowtunePersistent ProgramTable::persistentOf(int index, int number) {
  const Buffer &buffer = plan.buffers[index];
  LowtunePersistent persistent{.kind = LowtunePrepared, .number = number, .bytes = buffer.bytes()};
  if (isWeight(buffer)) {
    persistent.kind = LowtuneWeight;
    persistent.name = buffer.named->name.c_str();
    persistent.type = keep(weightType(buffer.element, buffer.named->shape));
  } else if (const auto contents = plan.initialContents(index)) {
    persistent.kind = buffer.role == BufferRole::State ? LowtuneGlobal : LowtuneConstant;
    persistent.data = contents->data();
  }
  return persistent;
}

void ProgramTable::addExternal(const Parameter &parameter, int position) {
  const Buffer &buffer = plan.buffers[position];
  const bool isResult = position >= std::ssize(signature.arguments);
  const bool isUsed = buffer.read || buffer.written;
  const std::int64_t width = byteSize(parameter.element);
  // Even an argument that is only written goes in: kernels may leave some elements alone.
  const LowtuneExternal &external = externals.emplace_back(LowtuneExternal{
      .home = arena.offsets[position].value_or(0),
      .start = parameter.offset * width,
      .bytes = std::max<std::int64_t>(parameter.span() - parameter.offset, 0) * width,
      .elementBytes = width,
      .layout = {static_cast<int>(parameter.shape.size()), parameter.offset, parameter.shape.data(),
                 parameter.strides.data()},
      .hasGaps = hasGaps(parameter),
      .isByValue = !isResult && parameter.kind == ParameterKind::Scalar,
      .isUploaded = !isResult && isUsed,
      .isDownloaded = isResult || buffer.written});
  if (external.bytes == 0 || external.isByValue || (!isResult && !isUsed))
    return;
  touched.insert(external.isDownloaded ? touched.begin() + written++ : touched.end(),
                 {keep(labelOf(signature, position)), position, external.start, external.bytes,
                  width, external.layout, isResult || parameter.kind == ParameterKind::Tensor});
}

void ProgramTable::addGpuCode() {
  for (const Module &module : artifact.modules)
    modules.push_back({.cubin = module.binary.empty() ? nullptr : module.binary.data(),
                       .ptx = module.ptx.empty() ? nullptr : module.ptx.c_str()});
  for (const Kernel &kernel : artifact.kernels) {
    std::vector<LowtuneTensorMap> &maps = tensorMaps.emplace_back();
    for (const TensorMap &map : kernel.tensorMaps)
      maps.push_back(map.forDriver());
    kernels.push_back({.name = kernel.name.c_str(),
                       .module = kernel.module,
                       .grid = {kernel.grid.x, kernel.grid.y, kernel.grid.z},
                       .block = {kernel.block.x, kernel.block.y, kernel.block.z},
                       .dynamicSharedBytes = kernel.dynamicSharedBytes,
                       .tensorMaps = maps.data(),
                       .tensorMapCount = static_cast<int>(maps.size())});
  }
}

LowtuneFootprints ProgramTable::footprints() const {
  return {touched.data(), static_cast<int>(touched.size()), written};
}

LowtunePersistents ProgramTable::persistents() const {
  return {persistentBuffers.data(), static_cast<int>(persistentBuffers.size()), prepares.data()};
}

LowtuneCpuProgram ProgramTable::forCpu() const {
  const CpuNeeds needs = cpuNeedsOf(artifact);
  return {.name = signature.name.c_str(),
          .processor = artifact.target.cpu.name.c_str(),
          .features = features.c_str(),
          .code = {.plan = steps->view(), .threads = needs.threads, .stackBytes = needs.stackBytes},
          .persistents = persistents(),
          .scratchBytes = static_cast<std::size_t>(arena.bytes),
          .hasGlobals = std::ranges::count(plan.buffers, BufferRole::State, &Buffer::role) > 0};
}

LowtuneGpuProgram ProgramTable::forGpu() const {
  return {.name = signature.name.c_str(),
          .target = targetName.c_str(),
          .code = {.plan = steps->view(),
                   .modules = modules.data(),
                   .kernels = kernels.data(),
                   .moduleCount = static_cast<int>(modules.size()),
                   .kernelCount = static_cast<int>(kernels.size()),
                   .graphNodes = static_cast<int>(graphLaunches(plan))},
          .persistents = persistents(),
          .externals = externals.data(),
          .arenaBytes = static_cast<std::size_t>(arena.bytes),
          .readsBack = readsBack(plan.callSteps())};
}

} // namespace lowtune
