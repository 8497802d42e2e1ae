#include "core/emit/PlanSource.h"

#include "core/Arena.h"
#include "core/Error.h"
#include "core/PlanGraph.h"
#include "core/emit/CRuntime.h"
#include "core/emit/CText.h"

#include <algorithm>

namespace lowtune {
namespace {

constexpr std::int64_t hostAlignment = 64;
constexpr std::int64_t deviceAlignment = 256;

/// What both targets share: the blob, and the walk over the steps.
class PlanWriter {
public:
  virtual ~PlanWriter() = default;

protected:
  explicit PlanWriter(const Artifact &artifact) : artifact(artifact), plan(artifact.plan) {}

  virtual void writeLaunch(const Launch &launch) = 0;
  /// Sets `variable` to the first i64 of a buffer.
  virtual void writeRead(const std::string &variable, int buffer) = 0;

  template <typename... Parts>
  void line(const Parts &...parts) {
    source.code += concat(parts..., '\n');
  }

  /// Returns a pointer to the bytes, as C.
  std::string embed(std::span<const std::byte> bytes) {
    const std::int64_t offset = blobBytes;
    source.blob.push_back({offset, bytes});
    blobBytes += (std::ssize(bytes) + hostAlignment - 1) / hostAlignment * hostAlignment;
    return concat("blob + ", offset);
  }

  std::string embedData(int index) {
    const Buffer &buffer = plan.buffers[index];
    if (!buffer.data || std::ssize(*buffer.data) != buffer.bytes())
      throw InternalError(concat("buffer ", index, " needs ", buffer.bytes(), " bytes of data"));
    return embed(*buffer.data);
  }

  static std::vector<std::string> countersOf(const Launch &launch) {
    std::vector<std::string> names;
    names.reserve(launch.counters.size());
    for (int counter : launch.counters)
      names.push_back(concat("counter", counter));
    return names;
  }

  void writeSteps(std::span<const Step> steps) {
    for (const Step &step : steps) {
      if (const auto *launch = std::get_if<Launch>(&step))
        writeLaunch(*launch);
      else
        writeRepeat(std::get<Repeat>(step));
    }
  }

  const Artifact &artifact;
  const Plan &plan;
  PlanSource source;

private:
  void writeRepeat(const Repeat &repeat) {
    const std::string counter = concat("counter", repeat.counter);
    line("{");
    if (repeat.whileBuffer) {
      line("for (;;) {");
      writeBound("again", {.buffer = repeat.whileBuffer});
      line("if (!again) break;");
    } else {
      writeBound(counter, repeat.begin);
      writeBound("end", repeat.end);
      line("for (; ", counter, " < end; ++", counter, ") {");
    }
    writeSteps(repeat.body);
    line("}}");
  }

  void writeBound(const std::string &variable, const Bound &bound) {
    line("int64_t ", variable, " = ", integerLiteral(bound.constant), ";");
    if (bound.buffer)
      writeRead(variable, *bound.buffer);
  }

  std::int64_t blobBytes = 0;
};

class CpuWriter final : PlanWriter {
public:
  explicit CpuWriter(const Artifact &artifact) : PlanWriter(artifact) {}

  PlanSource write() && {
    const Arena arena = layOutArena(plan, hostAlignment, [](const Buffer &buffer) {
      return (buffer.role == BufferRole::Temporary && !buffer.isPrepared) ||
             buffer.role == BufferRole::State;
    });
    const Arena prepared = layOutArena(plan, hostAlignment, &Buffer::isPrepared);
    for (int i = 0; i < std::ssize(plan.buffers); ++i) {
      if (plan.buffers[i].isExternal())
        pointers.push_back(concat("external[", i, "]"));
      else if (prepared.offsets[i])
        pointers.push_back(concat("prepared + ", *prepared.offsets[i]));
      else if (arena.offsets[i])
        pointers.push_back(concat("arena + ", *arena.offsets[i]));
      else
        pointers.push_back(concat("(void *)(", embedData(i), ")"));
    }
    // A hidden declaration also keeps the kernel out of the library's exports.
    for (std::size_t k = 0; k < artifact.kernels.size(); ++k)
      line("HIDDEN void kernel", k, "(void *const *, const int64_t *) __asm__(",
           stringLiteral(artifact.kernels[k].name), ");");
    line("enum { hugePage = ", hugePage, ", hugeArena = ", hugeArena, " };", cpuRuntime);
    line("static void prepare(char *arena) {");
    writeSteps(plan.onceSteps());
    line("}");
    line("static int runSteps(void *const *external, char *arena) {");
    if (!plan.onceSteps().empty())
      line("TRY(prepareOnce(arena, ", prepared.bytes, "));");
    writeSteps(plan.callSteps());
    line("return 0; }");

    if (std::ranges::count(plan.buffers, BufferRole::State, &Buffer::role) > 0)
      writeRunInTurns(arena);
    else if (arena.bytes > 0)
      writeRunFromPool(arena);
    else
      line("static int run(void *const *external) { return runSteps(external, NULL); }");
    return std::move(source);
  }

private:
  void writeLaunch(const Launch &launch) override {
    std::vector<std::string> buffers, counters = countersOf(launch);
    buffers.reserve(launch.buffers.size() + 1);
    for (int buffer : launch.buffers)
      buffers.push_back(pointers[buffer]);
    // C has no empty arrays.
    buffers.emplace_back("NULL");
    counters.emplace_back("0");
    line("{ kernel", launch.kernel, "((void *const[]){", joined(buffers), "}, (const int64_t[]){",
         joined(counters), "}); }");
  }

  void writeRead(const std::string &variable, int buffer) override {
    line("memcpy(&", variable, ", ", pointers[buffer], ", 8);");
  }

  void writeRunFromPool(const Arena &arena) {
    line("static int run(void *const *external) {");
    line("void *arena; TRY(takeArena(&arena, ", arena.bytes, "));");
    line("int failed = runSteps(external, arena); returnArena(arena); return failed; }");
  }

  /// Mutable globals exist once, so callers take turns.
  void writeRunInTurns(const Arena &arena) {
    line("static char *arena;");
    line("static int setUp(void) { void *memory; TRY(allocateArena(&memory, ", arena.bytes, "));");
    line("arena = memory;");
    for (int i = 0; i < std::ssize(plan.buffers); ++i)
      if (plan.buffers[i].role == BufferRole::State)
        line("memcpy(", pointers[i], ", ", embedData(i), ", ", plan.buffers[i].bytes(), ");");
    line("return 0; }");
    line("static int run(void *const *external) { pthread_mutex_lock(&lock);");
    line("int failed = (!arena && setUp()) || runSteps(external, arena);");
    line("pthread_mutex_unlock(&lock); return failed; }");
  }

  std::vector<std::string> pointers;
};

/// Whether the layout reaches every element from its first to its last.
bool hasNoGaps(const Parameter &parameter) {
  std::int64_t stride = 1;
  for (std::size_t d = parameter.shape.size(); d-- > 0; stride *= parameter.shape[d])
    if (parameter.shape[d] > 1 && parameter.strides[d] != stride)
      return false;
  return true;
}

class GpuWriter final : PlanWriter {
public:
  GpuWriter(const Artifact &artifact, const Signature &signature)
      : PlanWriter(artifact), signature(signature),
        arena(layOutArena(plan, deviceAlignment, [](const Buffer &) { return true; })) {}

  PlanSource write() && {
    line("#define TARGET ", stringLiteral(artifact.target.name()));
    line("enum { moduleCount = ", artifact.modules.size(),
         ", kernelCount = ", artifact.kernels.size(), ", externalCount = ", externalCount(),
         ", firstOnDevice = ", firstOnDevice(), ", nodeCount = ", graphLaunches(plan),
         ", readsBack = ", readsBack(plan.callSteps()), " };");
    line(cudaDriverRuntime, cudaLaunchRuntime, cudaCallRuntime);
    writeLoadPlan();
    line("static int walkSteps(Walk *walk, const Address *external) {");
    line("const Address arena = walk->instance->arena;");
    writeSteps(plan.callSteps());
    line("return 0; }");
    writeRunFromHost();
    writeRunOnDevice();
    return std::move(source);
  }

private:
  /// Where the elements of an external buffer lie, as C.
  struct Extent {
    std::string host, device;
    std::int64_t bytes;
  };

  int externalCount() const {
    return std::ssize(signature.arguments) + std::ssize(signature.results);
  }
  /// In the `_device` entry, only scalar arguments are on the host.
  bool staysOnHost(int buffer) const {
    return buffer < std::ssize(signature.arguments) &&
           signature.arguments[buffer].kind == ParameterKind::Scalar;
  }
  /// -1 if there is none.
  int firstOnDevice() const {
    for (int i = 0; i < externalCount(); ++i)
      if (!staysOnHost(i) && plan.buffers[i].size > 0)
        return i;
    return -1;
  }
  std::string home(int buffer) const { return concat("arena + ", *arena.offsets[buffer]); }
  std::string address(int buffer) const {
    return plan.buffers[buffer].isExternal() ? concat("external[", buffer, "]") : home(buffer);
  }

  void writeRunSteps(std::vector<std::string> addresses) {
    addresses.emplace_back("0"); // C has no empty arrays.
    line("TRY(runSteps(call, (const Address[]){", joined(addresses), "}));");
  }

  void beginCall(const char *function) {
    line("static int ", function, "(const Call *call) {");
    line("void *const *const external = call->external;");
    line("const Address arena = call->instance->arena;");
  }

  void writeRunFromHost() {
    const int arguments = std::ssize(signature.arguments);
    beginCall("runFromHost");
    // Even an argument that is only written goes in: kernels may leave some elements alone.
    for (int i = 0; i < arguments; ++i)
      if (plan.buffers[i].read || plan.buffers[i].written)
        writeUpload(i, signature.arguments[i]);
    std::vector<std::string> addresses(externalCount());
    for (int i = 0; i < externalCount(); ++i)
      addresses[i] = home(i);
    writeRunSteps(addresses);
    line("CUDA(cuStreamSynchronize, call->stream);");
    for (int i = 0; i < arguments; ++i)
      if (plan.buffers[i].written)
        writeDownload(i, signature.arguments[i]);
    for (int i = 0; i < std::ssize(signature.results); ++i)
      writeDownload(arguments + i, signature.results[i]);
    line("return 0; }");
  }

  void writeRunOnDevice() {
    beginCall("runOnDevice");
    std::vector<std::string> addresses(externalCount());
    for (int i = 0; i < externalCount(); ++i) {
      addresses[i] = staysOnHost(i) ? home(i) : concat("(Address)external[", i, "]");
      if (staysOnHost(i) && plan.buffers[i].read)
        line("TRY(setScalar(", home(i), ", external[", i, "], ", plan.buffers[i].bytes(),
             ", call->stream));");
    }
    writeRunSteps(addresses);
    line("return 0; }");
  }

  Extent extentOf(int buffer, const Parameter &parameter) const {
    const std::int64_t start = parameter.offset * byteSize(parameter.element);
    return {.host = concat("(char *)external[", buffer, "] + ", start),
            .device = concat(home(buffer), " + ", start),
            .bytes = parameter.span() * byteSize(parameter.element) - start};
  }

  void writeUpload(int buffer, const Parameter &parameter) {
    if (const Extent at = extentOf(buffer, parameter); at.bytes > 0)
      line("CUDA(cuMemcpyHtoD_v2, ", at.device, ", ", at.host, ", ", at.bytes, ");");
  }

  void writeDownload(int buffer, const Parameter &parameter) {
    const Extent at = extentOf(buffer, parameter);
    if (at.bytes <= 0)
      return;
    if (hasNoGaps(parameter))
      line("CUDA(cuMemcpyDtoH_v2, ", at.host, ", ", at.device, ", ", at.bytes, ");");
    else
      line("TRY(downloadStrided(", at.host, ", ", at.device, ", ", at.bytes, ", ",
           byteSize(parameter.element), ", ", parameter.shape.size(), ", ",
           arrayLiteral(parameter.shape), ", ", arrayLiteral(parameter.strides), "));");
  }

  /// The cubin and the PTX, as C.
  std::string embedImages(const Module &code) {
    const std::string cubin = code.binary.empty() ? "NULL" : embed(code.binary);
    const std::span ptx(code.ptx.c_str(), code.ptx.size() + 1);
    return concat(cubin, ", ", code.ptx.empty() ? "NULL" : embed(std::as_bytes(ptx)));
  }

  void writeLoadPlan() {
    line("static int loadPlan(Walk *walk) {");
    line("void **const modules = walk->instance->modules, **const kernels = "
         "walk->instance->kernels;");
    for (std::size_t m = 0; m < artifact.modules.size(); ++m)
      line("TRY(loadModule(&modules[", m, "], ", embedImages(artifact.modules[m]), "));");
    for (std::size_t k = 0; k < artifact.kernels.size(); ++k) {
      const Kernel &kernel = artifact.kernels[k];
      line("TRY(findKernel(&kernels[", k, "], modules[", kernel.module, "], ",
           stringLiteral(kernel.name), ", ", kernel.dynamicSharedBytes, "));");
    }
    line("TRY(allocateArena(&walk->instance->arena, ", arena.bytes, "));");
    line("const Address arena = walk->instance->arena;");
    for (int i = 0; i < std::ssize(plan.buffers); ++i) {
      const Buffer &buffer = plan.buffers[i];
      if (!buffer.isExternal() && buffer.role != BufferRole::Temporary && buffer.size > 0)
        line("CUDA(cuMemcpyHtoDAsync_v2, ", home(i), ", ", embedData(i), ", ", buffer.bytes(),
             ", walk->stream);");
    }
    writeSteps(plan.onceSteps());
    line("return 0; }");
  }

  void writeLaunch(const Launch &launch) override {
    std::vector<std::string> values;
    values.reserve(launch.buffers.size());
    for (int buffer : launch.buffers)
      values.push_back(address(buffer));
    std::ranges::move(countersOf(launch), std::back_inserter(values));
    const Kernel &kernel = artifact.kernels[launch.kernel];
    const Dim3 grid = kernel.grid, block = kernel.block;
    const bool usesExternal = std::ranges::any_of(
        launch.buffers, [&](int buffer) { return plan.buffers[buffer].isExternal(); });
    line("TRY(launch(walk, ", launch.kernel, ", ",
         arrayLiteral({grid.x, grid.y, grid.z, block.x, block.y, block.z}), ", ",
         kernel.dynamicSharedBytes, ", ", usesExternal, ", ", values.size(), ", ",
         values.empty() ? "NULL" : concat("(Address[]){", joined(values), "}"), "));");
  }

  void writeRead(const std::string &variable, int buffer) override {
    line("CUDA(cuMemcpyDtoHAsync_v2, &", variable, ", ", address(buffer), ", 8, walk->stream);");
    line("CUDA(cuStreamSynchronize, walk->stream);");
  }

  const Signature &signature;
  const Arena arena;
};

} // namespace

PlanSource planSource(const Artifact &artifact, const Signature &signature) {
  return artifact.target.isCuda() ? GpuWriter(artifact, signature).write()
                                  : CpuWriter(artifact).write();
}

} // namespace lowtune
