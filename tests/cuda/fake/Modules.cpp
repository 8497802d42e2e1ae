// Loads PTX into the emulator. The fake driver cannot run a cubin, and says that it has no binary
// for its GPU.
#include "core/Error.h"
#include "core/GpuLimits.h"
#include "measure/emulator/machine/Code.h"
#include "tests/cuda/fake/Kernels.h"
#include "tests/cuda/fake/Memory.h"

#include <cstdio>
#include <cstring>
#include <fstream>

namespace lowtune::fake {
namespace {

struct LoadedModule {
  const Context *context;
  std::shared_ptr<emulator::PtxModule> ptx; ///< Null for a module of host kernels.
  std::size_t codeHash = 0;
  std::map<std::string, Handle> functions = {};
};

/// The options of a load. Only those for logs mean anything here.
struct JitOptions {
  unsigned count = 0;
  const int *keys = nullptr;
  void **values = nullptr;

  static constexpr int infoLog = 3, errorLog = 5; ///< The next key gives the log's size.
  void write(int log, const std::string &text) const {
    const auto valueOf = [&](int key) {
      const int *found = std::find(keys, keys + count, key);
      return found == keys + count ? nullptr : values[found - keys];
    };
    if (void *buffer = valueOf(log))
      std::snprintf(static_cast<char *>(buffer), reinterpret_cast<std::uintptr_t>(valueOf(log + 1)),
                    "%s", text.c_str());
  }
};

[[noreturn]] void refusePtx(const std::string &reason, const JitOptions &options = {}) {
  std::fprintf(stderr, "fake GPU: cannot load the PTX: %s\n", reason.c_str());
  options.write(JitOptions::errorLog, reason);
  throw Result(error::INVALID_PTX);
}

bool startsWith(const char *image, const char *start) {
  return std::strncmp(image, start, std::strlen(start)) == 0;
}

std::shared_ptr<emulator::PtxModule> readPtx(const char *ptx, const JitOptions &options) {
  constexpr const char *directive = "\n.target sm_";
  if (const char *target = std::strstr(ptx, directive))
    if (const long sm = std::strtol(target + std::strlen(directive), nullptr, 10); sm > FakeGpu::sm)
      refusePtx(concat("it is for sm_", sm, ", and the GPU is sm_", FakeGpu::sm), options);
  try {
    return std::make_shared<emulator::PtxModule>(ptx, deviceMemory());
  } catch (const VariantFailure &failure) {
    refusePtx(failure.what(), options);
  }
}

Handle load(const Context &context, const void *start, const JitOptions &options) {
  constexpr const char *elf = "\177ELF", *fatBinary = "\x50\xed\x55\xba";
  const auto *image = static_cast<const char *>(start);
  require(image);
  require(!startsWith(image, elf) && !startsWith(image, fatBinary), error::NO_BINARY_FOR_GPU);
  options.write(JitOptions::infoLog, "");
  options.write(JitOptions::errorLog, "");
  const auto module = std::make_shared<LoadedModule>(
      LoadedModule{&context, startsWith(image, "HOST") ? nullptr : readPtx(image, options)});
  if (module->ptx)
    module->codeHash = std::hash<std::string_view>()(image);
  gpu().lastImage.assign(image, strnlen(image, 5));
  ++gpu().loadedModules;
  return Handles<LoadedModule>::add(module);
}

Result loadData(const char *symbol, Handle *module, const void *image, const JitOptions &options) {
  return inContext(symbol, [&](Context &context) { *module = load(context, image, options); });
}

Result unload(const char *symbol, Handle module) {
  return attempt(symbol, [&] {
    finishWork();
    for (const auto &[name, function] : Handles<LoadedModule>::find(module)->functions)
      Handles<Function>::remove(function);
    Handles<LoadedModule>::remove(module);
    --gpu().loadedModules;
  });
}

Function hostFunction(const LoadedModule &module, const std::string &name) {
  require(gpu().kernels.contains(name), error::NOT_FOUND);
  Function function{.context = module.context, .name = name};
  for (int i = 0; i < gpu().kernels.at(name).parameters; ++i)
    function.parameters.push_back({std::size_t{8} * i, 8});
  return function;
}

/// A kernel's instructions are decoded here, as a driver that loads lazily compiles them.
Function ptxFunction(const LoadedModule &module, const std::string &name) try {
  const emulator::KernelCode *code = module.ptx->findKernel(name);
  require(code, error::NOT_FOUND);
  const std::span<const emulator::ParameterPlace> places = emulator::parametersOf(*code);
  Function function{.context = module.context,
                    .name = name,
                    .module = module.ptx,
                    .code = code,
                    .parameters = {places.begin(), places.end()},
                    .staticSharedBytes = static_cast<int>(emulator::staticSharedBytesOf(*code)),
                    .requiredBlock = code->requiredBlock};
  if (const std::optional<Dim3> block =
          code->requiredBlock ? code->requiredBlock : code->largestBlock)
    function.mostThreads = std::min<std::int64_t>(function.mostThreads, block->count());
  return function;
} catch (const VariantFailure &failure) {
  refusePtx(failure.what());
}

Result getFunction(const char *symbol, Handle *handle, Handle moduleHandle, const char *name) {
  return inContext(symbol, [&](Context &) {
    require(name);
    LoadedModule &module = *Handles<LoadedModule>::find(moduleHandle);
    if (!module.functions.contains(name)) {
      Function function = module.ptx ? ptxFunction(module, name) : hostFunction(module, name);
      function.mostDynamicSharedBytes =
          std::max(0, GpuLimits::staticSharedBytes - function.staticSharedBytes);
      function.codeHash = module.codeHash;
      module.functions[name] = Handles<Function>::add(std::make_shared<Function>(function));
    }
    *handle = module.functions.at(name);
  });
}

constexpr int lastFunctionAttribute = 15;

/// By the values of CUfunction_attribute. No registers are allotted, so their count is made up.
int attributeOf(const Function &function, int attribute) {
  const std::map<int, int> values{
      {0, function.mostThreads},
      {1, function.staticSharedBytes},
      {4, 32},          // registers
      {5, FakeGpu::sm}, // the PTX's architecture
      {6, FakeGpu::sm}, // the binary's
      {CudaFunctionMaxDynamicSharedBytes, function.mostDynamicSharedBytes},
      {9, -1}}; // no preferred share of L1
  require(attribute >= 0 && attribute <= lastFunctionAttribute);
  return values.contains(attribute) ? values.at(attribute) : 0;
}

} // namespace

extern "C" {

Result cuModuleLoad(Handle *module, const char *path) {
  return inContext(__func__, [&](Context &context) {
    std::string image;
    require(path && std::getline(std::ifstream(path, std::ios::binary), image, '\0'),
            error::FILE_NOT_FOUND);
    *module = load(context, image.c_str(), {});
  });
}

Result cuModuleLoadData(Handle *module, const void *image) {
  return loadData(__func__, module, image, {});
}

Result cuModuleLoadDataEx(Handle *module, const void *image, unsigned count, int *keys,
                          void **values) {
  return loadData(__func__, module, image, {count, keys, values});
}

Result cuModuleUnload(Handle module) { return unload(__func__, module); }

Result cuModuleGetFunction(Handle *function, Handle module, const char *name) {
  return getFunction(__func__, function, module, name);
}

Result cuModuleGetGlobal_v2(Address *address, std::size_t *bytes, Handle handle, const char *name) {
  return inContext(__func__, [&](Context &) {
    const LoadedModule &module = *Handles<LoadedModule>::find(handle);
    const auto found = module.ptx && name ? module.ptx->findVariable(name) : std::nullopt;
    require(found.has_value(), error::NOT_FOUND);
    if (address)
      *address = *found;
    if (bytes)
      *bytes = deviceMemory().find(*found)->bytes.size();
  });
}

// A library is a module of the context that is current when it is loaded.

Result cuLibraryLoadData(Handle *library, const void *image, int *keys, void **values,
                         unsigned count, int *, void **, unsigned) {
  return loadData(__func__, library, image, {count, keys, values});
}

Result cuLibraryUnload(Handle library) { return unload(__func__, library); }

Result cuLibraryGetModule(Handle *module, Handle library) {
  return attempt(__func__, [&] { *module = Handles<LoadedModule>::find(library).get(); });
}

Result cuLibraryGetKernel(Handle *kernel, Handle library, const char *name) {
  return getFunction(__func__, kernel, library, name);
}

Result cuKernelGetFunction(Handle *function, Handle kernel) {
  return attempt(__func__, [&] { *function = Handles<Function>::find(kernel).get(); });
}

Result cuFuncGetAttribute(int *value, int attribute, Handle function) {
  return attempt(__func__,
                 [&] { *value = attributeOf(*Handles<Function>::find(function), attribute); });
}

/// The attributes after that for shared memory are hints, or for clusters.
Result cuFuncSetAttribute(Handle handle, int attribute, int value) {
  return inContext(__func__, [&](Context &) {
    Function &function = *Handles<Function>::find(handle);
    require(attribute >= CudaFunctionMaxDynamicSharedBytes && attribute <= lastFunctionAttribute);
    if (attribute != CudaFunctionMaxDynamicSharedBytes)
      return;
    require(value >= 0 &&
            value <= gpuLimits(FakeGpu::sm).sharedBytesPerBlock - function.staticSharedBytes);
    function.mostDynamicSharedBytes = value;
  });
}

Result cuFuncSetCacheConfig(Handle function, int) {
  return attempt(__func__, [&] { Handles<Function>::find(function); });
}

Result cuFuncGetParamInfo(Handle function, std::size_t index, std::size_t *offset,
                          std::size_t *bytes) {
  return attempt(__func__, [&] {
    const emulator::ParameterPlace place = Handles<Function>::find(function)->parameters.at(index);
    *offset = place.offset;
    if (bytes)
      *bytes = place.bytes;
  });
}

} // extern "C"
} // namespace lowtune::fake
