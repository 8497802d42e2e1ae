#include "core/emit/PlanSource.h"

#include "core/Arena.h"
#include "core/CpuNeeds.h"
#include "core/Error.h"
#include "core/PlanGraph.h"
#include "core/emit/CText.h"
#include "runtime/library/CpuLibrary.h"
#include "runtime/library/GpuLibrary.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace lowtune {
namespace {

constexpr std::int64_t deviceAlignment = 256;

/// What both targets share: the blob, and in it the data and the steps.
class PlanWriter {
protected:
  PlanWriter(const Artifact &artifact, const Signature &signature)
      : artifact(artifact), plan(artifact.plan), signature(signature),
        externalCount(signature.arguments.size() + signature.results.size()) {}

  template <typename... Parts>
  void line(const Parts &...parts) {
    source.code += concat(parts..., '\n');
  }

  /// One translation unit compiles faster than several, and lets the compiler inline across them.
  void includeRuntime(std::initializer_list<const char *> files) {
    for (const char *file : files)
      line("#include \"runtime/", file, ".c\"");
    line("extern const char blob[] __asm__(\"lowtune.blob\") "
         "__attribute__((visibility(\"hidden\")));");
  }

  /// Returns their offset.
  std::int64_t embed(std::span<const std::byte> bytes) {
    const std::int64_t offset = blobBytes;
    source.blob.push_back({offset, bytes});
    blobBytes += llvm::alignTo(bytes.size(), LowtuneHostAlignment);
    return offset;
  }

  /// Returns a pointer to them, as C.
  template <typename T>
  std::string embedArray(const char *type, const T *items, std::size_t count) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would vary between builds");
    if (count == 0)
      return "NULL";
    return concat("(const ", type, " *)(blob + ", embed(std::as_bytes(std::span(items, count))),
                  ")");
  }

  /// A LowtunePlan. The steps go into the blob, so that a long plan takes no longer to compile.
  std::string planLiteral(std::span<const LowtuneOperand> places, int ownSlots) {
    source.table = std::make_unique<PlanTable>(plan, places, externalCount + ownSlots);
    const LowtunePlan view = source.table->view();
    const std::string steps = embedArray("LowtuneStep", view.steps, view.stepCount);
    const std::string operands = embedArray("LowtuneOperand", view.operands, view.operandCount);
    return concat("{.steps = ", steps, ", .operands = ", operands,
                  ", .stepCount = ", view.stepCount, ", .operandCount = ", view.operandCount,
                  ", .preparationSteps = ", view.preparationSteps,
                  ", .slotCount = ", view.slotCount, ", .externalCount = ", externalCount, "}");
  }

  /// A LowtuneData, with the initial values of the buffers that lie in the arena.
  std::string dataLiteral(const Arena &arena) {
    std::vector<std::string> values;
    for (std::size_t i = externalCount; i < plan.buffers.size(); ++i) {
      const auto contents = arena.offsets[i] ? plan.initialContents(i) : std::nullopt;
      if (contents && !contents->empty())
        values.push_back(concat("{.from = ", embed(*contents), ", .to = ", *arena.offsets[i],
                                ", .bytes = ", contents->size(), "}"));
    }
    return concat("{.start = blob, .initialValues = ", arrayLiteral("LowtuneInitialValue", values),
                  ", .initialValueCount = ", values.size(), "}");
  }

  const Artifact &artifact;
  const Plan &plan;
  const Signature &signature;
  const int externalCount;
  PlanSource source;

private:
  std::int64_t blobBytes = 0;
};

bool isLasting(const Buffer &buffer) {
  return buffer.isPrepared || buffer.role == BufferRole::State;
}
bool isScratch(const Buffer &buffer) {
  return buffer.role == BufferRole::Temporary && !buffer.isPrepared;
}

class CpuWriter final : PlanWriter {
public:
  CpuWriter(const Artifact &artifact, const Signature &signature)
      : PlanWriter(artifact, signature),
        scratch(layOutArena(plan, LowtuneHostAlignment, isScratch)),
        lasting(layOutArena(plan, LowtuneHostAlignment, isLasting)) {}

  PlanSource write() && {
    includeRuntime({"Plan", "Cores", "Team", "Stack", "Cpu", "Processor", "library/Checks",
                    "library/Overlap", "library/Workplaces", "library/CpuLibrary"});
    const std::vector<std::string> kernels = declareKernels();
    line("static const LowtuneCpuProgram program = {");
    line(".name = ", stringLiteral(signature.name), ",");
    line(".processor = ", stringLiteral(artifact.target.cpu.name), ",");
    line(".features = ", stringLiteral(requiredFeatures(artifact.target.cpu)), ",");
    line(".code.plan = ", planLiteral(placeBuffers(), LowtuneCpuSlotCount), ",");
    line(".code.kernels = ", arrayLiteral("LowtuneCpuKernel", kernels), ",");
    const CpuNeeds needs = cpuNeedsOf(artifact);
    line(".code.threads = ", needs.threads, ", .code.stackBytes = ", needs.stackBytes, ",");
    line(".data = ", dataLiteral(lasting), ",");
    line(".scratchBytes = ", scratch.bytes, ", .lastingBytes = ", lasting.bytes, ",");
    line(".hasGlobals = ", std::ranges::count(plan.buffers, BufferRole::State, &Buffer::role) > 0);
    line("};");
    return std::move(source);
  }

private:
  /// A hidden declaration also keeps the kernel out of the library's exports.
  std::vector<std::string> declareKernels() {
    std::vector<std::string> literals;
    for (const Kernel &kernel : artifact.kernels) {
      const std::string name = concat("kernel", literals.size());
      line("__attribute__((visibility(\"hidden\"))) void ", name,
           "(void *const *, const int64_t *, int64_t) __asm__(", stringLiteral(kernel.name), ");");
      literals.push_back(concat("{", name, ", ", kernel.grid.x, "}"));
    }
    return literals;
  }

  /// Constants are read where they lie in the blob.
  std::vector<LowtuneOperand> placeBuffers() {
    std::vector<LowtuneOperand> places;
    for (int i = 0; i < std::ssize(plan.buffers); ++i) {
      if (i < externalCount)
        places.push_back({.slot = i});
      else if (scratch.offsets[i])
        places.push_back({externalCount + LowtuneScratchSlot, *scratch.offsets[i]});
      else if (lasting.offsets[i])
        places.push_back({externalCount + LowtuneLastingSlot, *lasting.offsets[i]});
      else
        places.push_back({externalCount + LowtuneDataSlot, embed(*plan.initialContents(i))});
    }
    return places;
  }

  const Arena scratch, lasting;
};

/// Whether the layout skips an element between its first and its last.
bool hasGaps(const Parameter &parameter) {
  std::int64_t stride = 1;
  for (std::size_t d = parameter.shape.size(); d-- > 0; stride *= parameter.shape[d])
    if (parameter.shape[d] > 1 && parameter.strides[d] != stride)
      return true;
  return false;
}

std::string sizeLiteral(Dim3 size) { return concat("{", size.x, ", ", size.y, ", ", size.z, "}"); }

class GpuWriter final : PlanWriter {
public:
  GpuWriter(const Artifact &artifact, const Signature &signature)
      : PlanWriter(artifact, signature),
        arena(layOutArena(plan, deviceAlignment, [](const Buffer &) { return true; })) {}

  PlanSource write() && {
    includeRuntime({"Plan", "Driver", "Gpu", "library/Checks", "library/Overlap",
                    "library/Contexts", "library/Transfers", "library/GpuLibrary"});
    line("static const LowtuneGpuProgram program = {");
    line(".name = ", stringLiteral(signature.name), ",");
    line(".target = ", stringLiteral(artifact.target.name()), ",");
    line(".code.plan = ", planLiteral(placeBuffers(), LowtuneGpuSlotCount), ",");
    line(".code.modules = ", modulesLiteral(), ", .code.moduleCount = ", artifact.modules.size(),
         ",");
    line(".code.kernels = ", kernelsLiteral(), ", .code.kernelCount = ", artifact.kernels.size(),
         ",");
    line(".code.graphNodes = ", graphLaunches(plan), ",");
    line(".data = ", dataLiteral(arena), ",");
    line(".externals = ", externalsLiteral(), ",");
    line(".arenaBytes = ", arena.bytes, ", .readsBack = ", readsBack(plan.callSteps()));
    line("};");
    line("static LowtuneGpuState state = LOWTUNE_GPU_STATE;");
    return std::move(source);
  }

private:
  std::vector<LowtuneOperand> placeBuffers() const {
    std::vector<LowtuneOperand> places(plan.buffers.size());
    for (int i = 0; i < std::ssize(places); ++i)
      places[i] = i < externalCount
                      ? LowtuneOperand{.slot = i}
                      : LowtuneOperand{externalCount + LowtuneArenaSlot, *arena.offsets[i]};
    return places;
  }

  std::string modulesLiteral() {
    std::vector<std::string> modules;
    for (const Module &code : artifact.modules) {
      const std::string cubin = embedArray("void", code.binary.data(), code.binary.size());
      const std::string ptx =
          embedArray("char", code.ptx.c_str(), code.ptx.empty() ? 0 : code.ptx.size() + 1);
      modules.push_back(concat("{.cubin = ", cubin, ", .ptx = ", ptx, "}"));
    }
    return arrayLiteral("LowtuneGpuModule", modules);
  }

  static std::string tensorMapsLiteral(const Kernel &kernel) {
    const auto list = [](const auto &numbers) {
      std::string text;
      for (const auto number : numbers)
        text += concat(number, ", ");
      return concat("{", text, "}");
    };
    std::vector<std::string> maps;
    for (const TensorMap &planned : kernel.tensorMaps) {
      const auto [buffer, type, rank, swizzle, offset, sizes, strides, box] = planned.forDriver();
      maps.push_back(concat("{.buffer = ", buffer, ", .type = ", type, ", .rank = ", rank,
                            ", .swizzle = ", swizzle, ", .offset = ", offset,
                            ", .sizes = ", list(sizes), ", .strides = ", list(strides),
                            ", .box = ", list(box), "}"));
    }
    return arrayLiteral("LowtuneTensorMap", maps);
  }

  std::string kernelsLiteral() const {
    std::vector<std::string> kernels;
    kernels.reserve(artifact.kernels.size());
    for (const Kernel &kernel : artifact.kernels)
      kernels.push_back(
          concat("{.name = ", stringLiteral(kernel.name), ", .module = ", kernel.module,
                 ", .grid = ", sizeLiteral(kernel.grid), ", .block = ", sizeLiteral(kernel.block),
                 ", .dynamicSharedBytes = ", kernel.dynamicSharedBytes, ", .tensorMaps = ",
                 tensorMapsLiteral(kernel), ", .tensorMapCount = ", kernel.tensorMaps.size(), "}"));
    return arrayLiteral("LowtuneGpuKernel", kernels);
  }

  std::string externalLiteral(int index, const Parameter &parameter) const {
    const Buffer &buffer = plan.buffers[index];
    const bool isArgument = index < std::ssize(signature.arguments);
    const std::int64_t width = byteSize(parameter.element);
    // Even an argument that is only written goes in: kernels may leave some elements alone.
    return concat(
        "{.home = ", *arena.offsets[index], ", .start = ", parameter.offset * width,
        ", .bytes = ", std::max<std::int64_t>(parameter.span() - parameter.offset, 0) * width,
        ", .elementBytes = ", width, ", .layout = ", layoutLiteral(parameter),
        ", .hasGaps = ", hasGaps(parameter),
        ", .isByValue = ", isArgument && parameter.kind == ParameterKind::Scalar,
        ", .isUploaded = ", isArgument && (buffer.read || buffer.written),
        ", .isDownloaded = ", !isArgument || buffer.written, "}");
  }

  std::string externalsLiteral() const {
    std::vector<std::string> externals;
    for (const auto *parameters : {&signature.arguments, &signature.results})
      for (const Parameter &parameter : *parameters)
        externals.push_back(externalLiteral(externals.size(), parameter));
    return arrayLiteral("LowtuneExternal", externals);
  }

  const Arena arena;
};

} // namespace

PlanSource planSource(const Artifact &artifact, const Signature &signature) {
  return artifact.target.isCuda() ? GpuWriter(artifact, signature).write()
                                  : CpuWriter(artifact, signature).write();
}

} // namespace lowtune
