#include "measure/cuda/Driver.h"

#include "core/Error.h"

#include <dlfcn.h>
#include <filesystem>

namespace lowtune::cuda {
namespace {

/// These ruin the context, and with it the process.
bool isKernelFault(Result result) {
  switch (result) {
  case CudaIllegalAddress:
  case CudaLaunchTimeout:
  case CudaAssert:
  case CudaHardwareStackError:
  case CudaIllegalInstruction:
  case CudaMisalignedAddress:
  case CudaInvalidAddressSpace:
  case CudaInvalidPc:
  case CudaLaunchFailed:
  case CudaTensorMemoryLeak:
    return true;
  default:
    return false;
  }
}

const char *remedyFor(Result result) {
  if (result == CudaOutOfMemory)
    return "; the GPU has too little free memory, so use smaller shapes or stop what else uses it";
  if (lowtuneIsUnfit(result))
    return "; check that --target names this GPU, and that ptxas is not newer than the driver";
  return "";
}

} // namespace

Driver Driver::load(const char *library) {
  void *handle = dlopen(library, RTLD_NOW);
  if (!handle)
    throw std::runtime_error(concat("no NVIDIA driver was found (", dlerror(), ")"));
  Driver driver{};
  if (const char *missing = lowtuneBindDriver(&driver, handle))
    throw std::runtime_error(concat("the NVIDIA driver lacks ", missing, "; update it"));

  const Result result = driver.init(0);
  if (result == CudaStubLibrary)
    throw std::runtime_error(concat(libraryOf(reinterpret_cast<void *>(driver.init)),
                                    " is the toolkit's stub, not a driver; take its folder off "
                                    "LD_LIBRARY_PATH"));
  if (result == CudaNoDevice)
    throw std::runtime_error("the NVIDIA driver sees no GPU; check CUDA_VISIBLE_DEVICES");
  if (result != CudaSuccess)
    throw std::runtime_error("the NVIDIA driver does not start: " + driver.describe(result));
  driver.check(driver.driverGetVersion(&driver.version), "asking for the driver's version");
  if (driver.version < 12000)
    throw std::runtime_error("the NVIDIA driver is older than CUDA 12; install 525 or later");
  return driver;
}

std::string Driver::describe(Result result) const {
  return concat(lowtuneResultName(this, result), " (", static_cast<int>(result), ")");
}

void Driver::check(Result result, std::string_view action) const {
  if (result == CudaSuccess)
    return;
  if (isKernelFault(result))
    throw VariantFailure(FailureKind::Crash, "a kernel failed with " + describe(result));
  throw std::runtime_error(concat(describe(result), " while ", action, remedyFor(result)));
}

void Driver::synchronize() const { check(streamSynchronize(nullptr), "waiting for the GPU"); }

std::string libraryOf(const void *symbol) {
  Dl_info info{};
  std::error_code gone;
  return dladdr(symbol, &info) ? std::filesystem::canonical(info.dli_fname, gone).string() : "";
}

} // namespace lowtune::cuda
