#include "core/emit/PlanSource.h"

#include "core/Error.h"
#include "core/emit/CText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace lowtune {
namespace {

template <typename T, typename Spell>
std::string arrayOf(const char *type, const T *items, std::size_t count, const Spell &spell) {
  std::vector<std::string> literals;
  for (const T &item : std::span(items, count))
    literals.push_back(spell(item));
  return arrayLiteral(type, literals);
}

std::string listOf(const auto &numbers) {
  std::string text;
  for (const auto &number : numbers)
    text += concat(number, ", ");
  return concat("{", text, "}");
}

std::string footprintLiteral(const LowtuneFootprint &footprint) {
  const auto &[what, external, start, bytes, elementBytes, layout, isValue] = footprint;
  return listOf(std::array{stringLiteral(what), concat(external), concat(start), concat(bytes),
                           concat(elementBytes), layoutLiteral(layout), concat(isValue)});
}

std::string externalLiteral(const LowtuneExternal &external) {
  const auto &[home, start, bytes, elementBytes, layout, hasGaps, isByValue, isUploaded,
               isDownloaded] = external;
  return listOf(std::array{concat(home), concat(start), concat(bytes), concat(elementBytes),
                           layoutLiteral(layout), concat(hasGaps), concat(isByValue),
                           concat(isUploaded), concat(isDownloaded)});
}

std::string tensorMapLiteral(const LowtuneTensorMap &map) {
  const auto &[buffer, type, rank, swizzle, offset, sizes, strides, box] = map;
  return listOf(std::array{concat(buffer), concat(type), concat(rank), concat(swizzle),
                           concat(offset), listOf(sizes), listOf(strides), listOf(box)});
}

std::string kernelLiteral(const LowtuneGpuKernel &kernel) {
  const auto &[name, module, grid, block, sharedBytes, maps, mapCount] = kernel;
  return listOf(std::array{
      stringLiteral(name), concat(module), listOf(grid), listOf(block), concat(sharedBytes),
      arrayOf("LowtuneTensorMap", maps, mapCount, tensorMapLiteral), concat(mapCount)});
}

class Writer {
public:
  explicit Writer(const LibraryContents &library) : library(library) {}

  PlanSource write() && {
    const bool onGpu = library.target().isCuda();
    includeRuntime(onGpu);
    line(onGpu ? "static LowtuneGpuLibrary library = LOWTUNE_GPU_LIBRARY;"
               : "static LowtuneCpuLibrary library;");
    PersistentNumbers numbers;
    std::vector<std::string> persistents;
    for (auto [i, program] : llvm::enumerate(library.programs)) {
      const ProgramTable &table = source.tables.emplace_back(program, numbers);
      if (onGpu)
        writeForGpu(i, table.forGpu(), program.artifact);
      else
        writeForCpu(i, table.forCpu(), program.artifact);
      const auto [all, count, written] = table.footprints();
      line("static const LowtuneFootprints footprints", i, " = {",
           arrayOf("LowtuneFootprint", all, count, footprintLiteral), ", ", count, ", ", written,
           "};");
      persistents.push_back(concat("&program", i, ".persistents"));
    }
    if (!library.weightsFile.empty())
      line("static const LowtuneWeightsFile weightsFile = {",
           stringLiteral(library.signature().name), ", ", stringLiteral(library.weightsFile),
           ", &library.weights, ", arrayLiteral("LowtunePersistents *const", persistents), ", ",
           persistents.size(), "};");
    return std::move(source);
  }

private:
  template <typename... Parts>
  void line(const Parts &...parts) {
    source.code += concat(parts..., '\n');
  }

  /// One translation unit compiles faster than several, and lets the compiler inline across them.
  void includeRuntime(bool onGpu) {
    std::vector<const char *> files{"Plan",
                                    "library/Checks",
                                    "library/Overlap",
                                    "library/Weights",
                                    "library/Safetensors",
                                    "library/Persistent"};
    if (onGpu)
      files.insert(files.end(), {"Driver", "Gpu", "library/Contexts", "library/Transfers",
                                 "library/Residences", "library/GpuLibrary"});
    else
      files.insert(files.end(), {"Cores", "Team", "Stack", "Cpu", "Processor", "library/Workplaces",
                                 "library/CpuLibrary"});
    if (!library.weightsFile.empty())
      files.push_back("library/WeightsFile");
    for (const char *file : files)
      line("#include \"runtime/", file, ".c\"");
    line("#include \"runtime/library/PrintFailures.h\"");
    line("extern const char blob[] __asm__(\"lowtune.blob\") "
         "__attribute__((visibility(\"hidden\")));");
  }

  /// Returns a pointer to them, as C.
  template <typename T>
  std::string embed(const char *type, const T *items, std::size_t count) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would vary between builds");
    if (count == 0)
      return "NULL";
    source.blob.push_back({blobBytes, std::as_bytes(std::span(items, count))});
    blobBytes += llvm::alignTo(count * sizeof(T), LowtuneHostAlignment);
    return concat("(const ", type, " *)(blob + ", source.blob.back().offset, ")");
  }

  /// The steps go into the blob, so that a long plan takes no longer to compile.
  std::string planLiteral(const LowtunePlan &plan) {
    const std::string steps = embed("LowtuneStep", plan.steps, plan.stepCount);
    const std::string operands = embed("LowtuneOperand", plan.operands, plan.operandCount);
    return concat(
        "{.steps = ", steps, ", .operands = ", operands, ", .stepCount = ", plan.stepCount,
        ", .operandCount = ", plan.operandCount, ", .preparationSteps = ", plan.preparationSteps,
        ", .slotCount = ", plan.slotCount, ", .externalCount = ", plan.externalCount, "}");
  }

  std::string persistentLiteral(const LowtunePersistent &buffer) {
    if (buffer.data && !embedded.contains(buffer.number))
      embedded[buffer.number] = embed("void", static_cast<const char *>(buffer.data), buffer.bytes);
    return concat(
        "{", buffer.kind, ", ", buffer.number, ", ", buffer.bytes, ", ",
        buffer.data ? embedded[buffer.number] : "NULL",
        buffer.name ? ", " + stringLiteral(buffer.name) + ", " + stringLiteral(buffer.type) : "",
        "}");
  }

  void writeSharedMembers(const LowtunePlan &plan, const LowtunePersistents &persistents) {
    line(".name = ", stringLiteral(library.signature().name), ", .library = &library,");
    line(".code.plan = ", planLiteral(plan), ",");
    line(".persistents.buffers = ",
         arrayOf("LowtunePersistent", persistents.buffers, persistents.count,
                 std::bind_front(&Writer::persistentLiteral, this)),
         ", .persistents.count = ", persistents.count, ",");
    line(".persistents.prepares = ", embed("int32_t", persistents.prepares, plan.preparationSteps),
         ",");
  }

  /// A hidden declaration also keeps the kernel out of the library's exports.
  std::vector<std::string> declareKernels(const Artifact &artifact) {
    std::vector<std::string> literals;
    for (const Kernel &kernel : artifact.kernels) {
      const auto [name, isNew] = kernels.try_emplace(kernel.name, concat("kernel", kernels.size()));
      if (isNew)
        line("__attribute__((visibility(\"hidden\"))) void ", name->second,
             "(void *const *, const int64_t *, int64_t) __asm__(", stringLiteral(kernel.name),
             ");");
      literals.push_back(concat("{", name->second, ", ", kernel.grid.x, "}"));
    }
    return literals;
  }

  void writeForCpu(std::size_t i, const LowtuneCpuProgram &program, const Artifact &artifact) {
    const std::vector<std::string> functions = declareKernels(artifact);
    line("static uint64_t addresses", i, "[", program.persistents.count + 1, "];");
    line("static LowtuneCpuState state", i, " = {addresses", i, "};");
    line("static const LowtuneCpuProgram program", i, " = {.state = &state", i, ",");
    writeSharedMembers(program.code.plan, program.persistents);
    line(".processor = ", stringLiteral(program.processor), ",");
    line(".features = ", stringLiteral(program.features), ",");
    line(".code.kernels = ", arrayLiteral("LowtuneCpuKernel", functions), ",");
    line(".code.threads = ", program.code.threads, ", .code.stackBytes = ", program.code.stackBytes,
         ",");
    line(".scratchBytes = ", program.scratchBytes, ", .hasGlobals = ", program.hasGlobals, "};");
  }

  void writeForGpu(std::size_t i, const LowtuneGpuProgram &program, const Artifact &artifact) {
    std::vector<std::string> modules;
    for (const Module &code : artifact.modules) {
      const std::string cubin = embed("void", code.binary.data(), code.binary.size());
      const std::string ptx =
          embed("char", code.ptx.c_str(), code.ptx.empty() ? 0 : code.ptx.size() + 1);
      modules.push_back(concat("{.cubin = ", cubin, ", .ptx = ", ptx, "}"));
    }
    const LowtuneGpuCode &code = program.code;
    line("static const LowtuneGpuProgram program", i, " = {");
    writeSharedMembers(code.plan, program.persistents);
    line(".target = ", stringLiteral(program.target), ",");
    line(".code.modules = ", arrayLiteral("LowtuneGpuModule", modules),
         ", .code.moduleCount = ", code.moduleCount, ",");
    line(".code.kernels = ",
         arrayOf("LowtuneGpuKernel", code.kernels, code.kernelCount, kernelLiteral),
         ", .code.kernelCount = ", code.kernelCount, ", .code.graphNodes = ", code.graphNodes, ",");
    line(".externals = ",
         arrayOf("LowtuneExternal", program.externals, code.plan.externalCount, externalLiteral),
         ",");
    line(".arenaBytes = ", program.arenaBytes, ", .readsBack = ", program.readsBack, "};");
  }

  const LibraryContents &library;
  PlanSource source;
  std::int64_t blobBytes = 0;
  std::map<int, std::string> embedded;        ///< By the number of the persistent buffer.
  std::map<std::string, std::string> kernels; ///< The identifier for each symbol.
};

} // namespace

PlanSource planSource(const LibraryContents &library) { return Writer(library).write(); }

} // namespace lowtune
